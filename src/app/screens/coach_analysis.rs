//! Opens the two screens for which the coach (the part of the program that grades moves) must first analyse
//! games on a worker thread.
//!
//! A *review* grades every move of one game. A *drill* has the player retry mistakes from recent games. Each
//! function here returns a screen with a progress bar, which gives way to the real screen when it is ready.
//!
//! The closure that is given to [`LoadingScreen::start`] runs on the worker. It returns a second closure,
//! which runs on the main thread and opens the real screen, or `None` if the player has cancelled the work.

use jiff::Timestamp;

use super::Transition;
use super::drill::{DrillScreen, select_positions};
use super::loading::LoadingScreen;
use super::review::{GameReport, ReviewScreen};
use crate::app::App;
use crate::app::missing_reviews::redo_reviews_for_comparison;
use crate::app::player_history::{PlayerHistory, describe_failure_to_save};
use crate::coach::{self, FumenReplay};
use crate::fumen::FumenDocument;
use crate::replay::{Replay, Timeline};
use crate::store::{DiskJob, Weakness};
use crate::support::text::to_sentence;
use crate::view::Tone;

const LOADING_MESSAGE: &str = "The coach is grading your moves.";

/// Reviews the game in `replay`, and then opens the review screen.
///
/// If the replay has an id, which identifies a saved game, a summary of the review is saved for that game.
/// The caller must therefore remove the id from a replay that is not one of the player's saved games.
pub fn start_review(replay: Replay, app: &App) -> LoadingScreen {
    review_then_open(replay, None, app)
}

/// Works like [`start_review`], and shows `notice` when the review opens.
pub fn start_review_with_notice(replay: Replay, notice: String, app: &App) -> LoadingScreen {
    review_then_open(replay, Some(notice), app)
}

/// Reads the pages of a fumen as a game, and reviews that. If they are not a game, it goes back and shows the
/// reason.
pub fn start_fumen_review(document: FumenDocument, app: &App) -> LoadingScreen {
    LoadingScreen::start("Review", LOADING_MESSAGE, app, move |_progress| {
        let game = FumenReplay::new(&document);
        Some(Box::new(|app| match game {
            Ok(game) => {
                let assumptions = game.describe_assumptions();
                Transition::replace(start_review_with_notice(game.replay, assumptions, app))
            }
            Err(reason) => {
                app.notify(to_sentence(&reason.to_string()), Tone::Bad);
                Transition::Back
            }
        }))
    })
}

fn review_then_open(replay: Replay, notice: Option<String>, app: &App) -> LoadingScreen {
    // The game may have only just ended, and it is compared with the others by its saved result.
    let pending_store = app.store.after_queued_writes();
    LoadingScreen::start("Review", LOADING_MESSAGE, app, move |progress| {
        let review = coach::review(&replay, &|done, total| progress.report(done, total))?;
        let store = pending_store.wait();
        let summary = replay.id.as_ref().map(|game_id| review.to_saved(game_id));
        // Reviewing a game again must not save the same summary twice.
        let unsaved_summary = summary.filter(|summary| store.is_review_unsaved(summary));
        let redoing =
            redo_reviews_for_comparison(&store, &replay, &|done, total| progress.report(done, total));
        // The timeline has snapshots of the game, from which the screen can show the board at any piece. The
        // progress bar is full by now, so this step only checks for a cancellation.
        let should_continue = |_done, _total| !progress.is_cancelled();
        let timeline = Timeline::new(replay, &should_continue);
        let report = GameReport::new(review, timeline, &store);
        Some(Box::new(|app| {
            if let Some(summary) = unsaved_summary {
                app.store.send(DiskJob::AddReview(summary));
            }
            if let Some(notice) = notice {
                app.notify(notice, Tone::Plain);
            }
            if let Err(error) = redoing {
                app.notify(describe_failure_to_save(&error), Tone::Bad);
            }
            Transition::replace(ReviewScreen::new(report))
        }))
    })
}

/// Makes any reviews that the drill needs, and then opens a drill of their mistakes. If there is
/// nothing to drill, it goes back and shows the reason.
///
/// `weakness` limits the drill to one category of mistake. With `None` it has mistakes of every category.
pub fn start_drill(weakness: Option<Weakness>, app: &App) -> LoadingScreen {
    // The latest game may have only just ended. Loading from this store waits until that game has been saved.
    let pending_store = app.store.after_queued_writes();
    LoadingScreen::start("Drill", LOADING_MESSAGE, app, move |progress| {
        let mut history = PlayerHistory::load(pending_store);
        history.review_recent_games(&|done, total| progress.report(done, total));
        let mistakes_to_retry = select_positions(&history, weakness, Timestamp::now());
        Some(Box::new(move |app| {
            history.save_reviews_and_show_warnings(app);
            match mistakes_to_retry {
                Ok(mistakes) => {
                    // There is no screen for an empty list.
                    DrillScreen::new(mistakes, app).map_or(Transition::Back, Transition::replace)
                }
                Err(reason) => {
                    app.notify(reason.to_string(), Tone::Plain);
                    // After `modoki drill` there is no screen to go back to, so the reason is also
                    // printed when the program ends.
                    app.exit_report.summary = Some(reason.to_string());
                    Transition::Back
                }
            }
        }))
    })
}
