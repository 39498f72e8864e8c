//! Looks through recent games for mistakes, then hands them to [`Retry`].

use std::time::Instant;

use rand::seq::SliceRandom;

use super::retry::Retry;
use super::verdict::draw_progress;
use super::{Next, Screen, list};
use crate::app::context::App;
use crate::app::task::Task;
use crate::coach::{Mistake, review};
use crate::replay::Replay;
use crate::terminal::KeyEvent;
use crate::view::Canvas;

/// No further game is looked at once there are so many mistakes.
const ENOUGH: usize = 15;

pub struct Drill(Task<Vec<Mistake>>);

impl Drill {
    /// Takes games as far as it needs them, the latest first. None is one that could not be read.
    pub fn new(games: impl ExactSizeIterator<Item = Option<Replay>> + Send + 'static, app: &App) -> Drill {
        Drill(Task::start(&app.workers, move |task| {
            let (mut mistakes, count) = (Vec::new(), games.len() as u32);
            for (number, game) in (0..).zip(games) {
                let goes_on =
                    |done: u32, total: u32| task.report(number * 100 + done * 100 / total, count * 100);
                if let Some(review) = game.and_then(|replay| review(&replay, &goes_on)) {
                    mistakes.extend(review.mistakes);
                }
                if mistakes.len() >= ENOUGH || task.is_abandoned() {
                    break;
                }
            }
            mistakes.shuffle(&mut rand::rng());
            mistakes
        }))
    }
}

impl Screen for Drill {
    fn key(&mut self, event: KeyEvent, app: &mut App) -> Next {
        list::leave(event, app)
    }

    fn draw(&self, canvas: &mut Canvas, app: &App) {
        draw_progress(canvas, app, "DRILL", self.0.percent());
    }

    fn advance(&mut self, _: Instant, app: &mut App) -> Next {
        match self.0.answer() {
            None => Next::Stay,
            Some(mistakes) if mistakes.is_empty() => {
                app.farewell.summary = Some("The coach found no mistakes in your recent games.".to_owned());
                Next::Quit
            }
            Some(mistakes) => Next::Replace(Box::new(Retry::new(mistakes, app))),
        }
    }
}
