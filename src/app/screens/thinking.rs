//! The wait for the coach, and what it is asked: a review, or the mistakes for a drill.

use std::time::Instant;

use rand::seq::SliceRandom;

use super::retry::Retry;
use super::review::ReviewScreen;
use super::{Next, Screen, list};
use crate::app::{App, Task};
use crate::coach::{Mistake, Review, review};
use crate::replay::Replay;
use crate::terminal::KeyEvent;
use crate::view::{Canvas, ListRow, Page, Size, Tone, progress_bar};

/// A drill looks at no further game once it has so many mistakes.
const ENOUGH: usize = 15;

enum Answer {
    Review(Option<Box<Review>>),
    Drill(Vec<Mistake>),
}

pub struct Thinking {
    title: &'static str,
    task: Task<Answer>,
}

impl Thinking {
    pub fn review(replay: Replay, app: &App) -> Thinking {
        let task = app.workers.start(move |task| {
            Answer::Review(review(&replay, &|done, all| task.report(done, all)).map(Box::new))
        });
        Thinking { title: "REVIEW", task }
    }

    /// Takes games as far as it needs them, the latest first. None is one that could not be read.
    pub fn drill(
        games: impl ExactSizeIterator<Item = Option<Replay>> + Send + 'static,
        app: &App,
    ) -> Thinking {
        let task = app.workers.start(move |task| {
            let (mut mistakes, count) = (Vec::new(), games.len() as u32);
            for (number, game) in (0..).zip(games) {
                let goes_on = |done: u32, all: u32| task.report(number * 100 + done * 100 / all, count * 100);
                if let Some(review) = game.and_then(|replay| review(&replay, &goes_on)) {
                    mistakes.extend(review.mistakes);
                }
                if mistakes.len() >= ENOUGH || task.is_abandoned() {
                    break;
                }
            }
            mistakes.shuffle(&mut rand::rng());
            Answer::Drill(mistakes)
        });
        Thinking { title: "DRILL", task }
    }
}

impl Screen for Thinking {
    fn key(&mut self, event: KeyEvent, app: &mut App) -> Next {
        list::leave(event, app)
    }

    fn draw(&self, canvas: &mut Canvas, _: &App) {
        let area = canvas.area().centre(Size::new(canvas.size.width.min(50), 6));
        let percent = self.task.percent();
        let bar = ListRow::new(progress_bar(percent, 100, area.width - 9), format!("{percent}%"));
        let rows = vec![ListRow::text("The coach is thinking.", Tone::Plain), ListRow::new("", ""), bar];
        Page { rows, ..Page::new(self.title, &["esc back"]) }.draw(canvas, area);
    }

    fn advance(&mut self, _: Instant, app: &mut App) -> Next {
        match self.task.answer() {
            None | Some(Answer::Review(None)) => Next::Stay,
            Some(Answer::Review(Some(review))) => Next::Replace(Box::new(ReviewScreen::new(*review))),
            Some(Answer::Drill(mistakes)) if mistakes.is_empty() => {
                app.farewell.summary = Some("The coach found no mistakes in your recent games.".to_owned());
                Next::Quit
            }
            Some(Answer::Drill(mistakes)) => Next::Replace(Box::new(Retry::new(mistakes, app))),
        }
    }
}
