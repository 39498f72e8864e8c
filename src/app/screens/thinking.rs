//! What the coach is asked, and waited for: a review, or the positions of a drill.

use jiff::Timestamp;

use super::Next;
use super::drill::Drill;
use super::review::ReviewScreen;
use super::wait::Wait;
use crate::app::App;
use crate::app::study::Study;
use crate::coach;
use crate::replay::{Replay, Timeline};
use crate::store::{Job, Weakness};
use crate::view::Tone;

const THINKING: &str = "The coach is thinking.";

/// The review is kept if the game has an id, so a game that is not on record must come without.
pub fn start_review(replay: Replay, app: &App) -> Wait {
    let store = app.store.for_worker();
    Wait::start("REVIEW", THINKING, app, move |task| {
        let review = coach::review(&replay, &|done, all| task.report(done, all))?;
        let news = replay.id.as_ref().map(|id| review.kept(id)).filter(|kept| store.lacks(kept));
        let timeline = Timeline::new(replay, &|_, _| !task.is_cancelled());
        Some(Box::new(|app| {
            if let Some(kept) = news {
                app.store.send(Job::AddReview(kept));
            }
            Next::Replace(Box::new(ReviewScreen::new(review, timeline)))
        }))
    })
}

pub fn start_drill(weakness: Option<Weakness>, app: &App) -> Wait {
    let store = app.store.after_queued_writes();
    Wait::start("DRILL", THINKING, app, move |task| {
        let mut study = Study::read(store);
        study.review_recent(&|done, all| task.report(done, all));
        let exercises = study.deal(weakness, Timestamp::now());
        Some(Box::new(move |app| {
            study.hand_in(app);
            match exercises {
                Ok(exercises) => Drill::new(exercises.into(), app)
                    .map_or(Next::Back, |drill| Next::Replace(Box::new(drill))),
                Err(why) => {
                    app.notify(&why, Tone::Plain);
                    app.exit_report.summary = Some(why);
                    Next::Back
                }
            }
        }))
    })
}
