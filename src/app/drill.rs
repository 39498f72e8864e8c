//! Looks through recent games for mistakes, then hands them to [`Retry`].

use std::time::Instant;

use rand::seq::SliceRandom;

use super::list;
use super::retry::Retry;
use super::review::draw_progress;
use super::task::Task;
use super::{App, Next, Screen};
use crate::coach::review::{Mistake, review};
use crate::store::Store;
use crate::terminal::KeyEvent;
use crate::view::Canvas;

/// No further game is looked at once there are so many.
const ENOUGH: usize = 15;

pub struct Drill(Task<Vec<Mistake>>);

impl Drill {
    /// The ids of games, the latest first.
    pub fn new(games: Vec<String>, app: &App) -> Drill {
        Drill(Task::start(app, move |work| {
            let mut mistakes = Vec::new();
            for (number, id) in (0..).zip(&games) {
                if mistakes.len() >= ENOUGH || work.is_abandoned() {
                    break;
                }
                let goes_on = |done: u32, total: u32| {
                    work.report(number * 100 + done * 100 / total, games.len() as u32 * 100)
                };
                if let Some(review) =
                    Store::open().replay(id).ok().and_then(|replay| review(&replay, &goes_on))
                {
                    mistakes.extend(review.mistakes);
                }
            }
            mistakes.shuffle(&mut rand::rng());
            mistakes
        }))
    }
}

impl Screen for Drill {
    fn key(&mut self, event: KeyEvent, app: &mut App) -> Next {
        list::leave(list::navigate(event, &mut 0, 0), event, app)
    }

    fn draw(&self, canvas: &mut Canvas, app: &App) {
        draw_progress(canvas, app, "DRILL", self.0.percent());
    }

    fn advance(&mut self, _: Instant, app: &mut App) -> Next {
        match self.0.answer() {
            None => Next::Stay,
            Some(mistakes) if mistakes.is_empty() => {
                app.summary = Some("The coach found no mistakes in your recent games.".to_owned());
                Next::Quit
            }
            Some(mistakes) => Next::Replace(Box::new(|app| Ok(Box::new(Retry::new(mistakes, app))))),
        }
    }
}
