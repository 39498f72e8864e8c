//! Reads the player's saved games from the disk, together with what the coach has recorded about them.
//!
//! The *coach* grades the moves of a game, and the result is called a *review*. A summary of each review is
//! saved. The Progress tab charts those summaries, and a *drill* has the player retry the mistakes that
//! they list. Both screens start by loading a [`PlayerHistory`].
//!
//! Whatever reads the disk here must be called on a worker thread, because the main loop never waits.

use super::context::App;
use super::store_handle::PendingStore;
use crate::coach::{self, RECENT_GAME_COUNT};
use crate::game::Rules;
use crate::replay::{ProgressCallback, Replay};
use crate::store::{CoachHistory, DiskJob, Record, Records, SavedReview, Store, StoreError};
use crate::support::text::percent;
use crate::view::Tone;

/// Each game counts as 100 steps of the progress bar, one for each per cent of its pieces.
const PROGRESS_STEPS_PER_GAME: u32 = 100;

/// Why the coach cannot work on a saved game.
#[derive(Debug, thiserror::Error)]
pub enum LoadError {
    #[error(transparent)]
    Store(#[from] StoreError),
    #[error("{}", coach::unsupported_message(.rules))]
    UnsupportedRules { rules: &'static Rules },
}

/// Reads the replay (the setup and every input) of a saved game, and checks that the coach supports its
/// rules.
pub fn load_replay_for_coach(store: &Store, game_id: &str) -> Result<Replay, LoadError> {
    let replay = store.load_replay(game_id)?;
    let rules = replay.setup.rules;
    if !rules.has_coach() {
        return Err(LoadError::UnsupportedRules { rules });
    }
    Ok(replay)
}

/// Reviews a saved game, and returns the summary to save. Returns `None` if the game cannot be loaded, or if
/// `report_progress` stops the review by returning `false`.
pub fn review_saved_game(
    store: &Store,
    game_id: &str,
    report_progress: ProgressCallback,
) -> Option<SavedReview> {
    let replay = load_replay_for_coach(store, game_id).ok()?;
    let review = coach::review(&replay, report_progress)?;
    Some(review.to_saved(game_id))
}

/// A snapshot of the player's saved games and reviews, to which new reviews can be added.
pub struct PlayerHistory {
    pub store: Store,
    /// The result of each game.
    pub records: Records,
    /// The summaries of reviews, and the results of drills.
    pub coach_history: CoachHistory,
    /// Warnings about damaged files that no run of the program has shown yet.
    warnings: Vec<String>,
    /// The reviews that were added to `coach_history` but have yet to be saved.
    unsaved_reviews: Vec<SavedReview>,
}

impl PlayerHistory {
    /// Reads the history from the disk. It first waits until the writes that were queued before
    /// `pending_store` was made have finished, so that the latest game is included.
    pub fn load(pending_store: PendingStore) -> PlayerHistory {
        let store = pending_store.wait();
        // Each read gives the data as `value`, and warnings about any damaged lines. The warnings about the
        // records are dropped here, because they were shown when the program started.
        let records = store.records().value;
        let coach_history_read = store.coach_history();
        let warnings = store.take_unseen_warnings(&coach_history_read.warnings);
        PlayerHistory {
            store,
            records,
            coach_history: coach_history_read.value,
            warnings,
            unsaved_reviews: Vec::new(),
        }
    }

    /// Adds a review in memory. [`PlayerHistory::save_reviews_and_show_warnings`] saves it.
    pub fn add_review(&mut self, review: SavedReview) {
        self.coach_history.add(review.clone());
        self.unsaved_reviews.push(review);
    }

    /// Queues the new reviews to be saved, and shows any warnings from loading in one notice. This does not
    /// wait for the disk, and is called on the main loop.
    pub fn save_reviews_and_show_warnings(&mut self, app: &mut App) {
        for review in self.unsaved_reviews.drain(..) {
            app.store.send(DiskJob::AddReview(review));
        }
        if !self.warnings.is_empty() {
            app.notify(self.warnings.join(". Also "), Tone::Bad);
            self.warnings.clear();
        }
    }

    fn has_review(&self, game: &Record) -> bool {
        self.coach_history.review_of(game).is_some()
    }

    /// Returns whether a game has rules that the coach supports, at least one placed piece, and a replay
    /// that is still on the disk.
    fn is_reviewable(&self, game: &Record) -> bool {
        coach::is_reviewable_game(game) && self.store.has_replay(&game.id)
    }

    /// Returns the games that the coach can review, the latest first.
    pub fn reviewable_games(&self) -> impl Iterator<Item = &Record> {
        self.records.games.iter().rev().filter(|game| self.is_reviewable(game))
    }

    /// Returns the ids of the games that the Progress tab charts but that have no review, the oldest
    /// first. The screen leaves out restarted games, and modes without high scores, such as practice.
    pub fn unreviewed_charted_game_ids(&self) -> Vec<String> {
        let charted_games = self
            .records
            .games
            .iter()
            .filter(|game| coach::counts_towards_progress(game) && !game.was_ended_by_restart());
        // Most games have a review, so that is checked before the disk is asked for the replay.
        let unreviewed_games =
            charted_games.filter(|game| !self.has_review(game) && self.is_reviewable(game));
        unreviewed_games.map(|game| game.id.clone()).collect()
    }

    /// Reviews those of the [`RECENT_GAME_COUNT`] latest games that were played here, and of as many imported
    /// ones, that have no review. Restarted games and practice games are included, because their mistakes are
    /// worth drilling too.
    pub fn review_recent_games(&mut self, report_progress: ProgressCallback) {
        let latest_games = |is_imported: bool| {
            let of_origin =
                self.records.games.iter().rev().filter(move |game| game.is_imported() == is_imported);
            of_origin.filter(|game| self.is_reviewable(game)).take(RECENT_GAME_COUNT)
        };
        let recent_games = [false, true].into_iter().flat_map(latest_games);
        let game_ids: Vec<String> =
            recent_games.filter(|game| !self.has_review(game)).map(|game| game.id.clone()).collect();

        let total_steps = game_ids.len() as u32 * PROGRESS_STEPS_PER_GAME;
        for (games_done, game_id) in (0..).zip(&game_ids) {
            let report_progress_within_game = |pieces_done, piece_count| {
                let steps_done = games_done * PROGRESS_STEPS_PER_GAME + percent(pieces_done, piece_count);
                report_progress(steps_done, total_steps)
            };
            if let Some(review) = review_saved_game(&self.store, game_id, &report_progress_within_game) {
                self.add_review(review);
            }
        }
    }
}
