//! One retry after another. The first try at each is noted, and a failed position comes once more.

use std::collections::VecDeque;
use std::time::Instant;

use jiff::Timestamp;

use super::retry::Retry;
use super::{Next, Screen};
use crate::app::study::DrillPosition;
use crate::app::{App, KeyUse};
use crate::store::{DrillResult, Entry, Job};
use crate::terminal::KeyEvent;
use crate::view::{Canvas, Figure, Size, Tone};

pub struct Drill {
    retry: Retry,
    /// The exercise in play, until it has had the try that counts.
    untried: Option<DrillPosition>,
    waiting: VecDeque<DrillPosition>,
    /// They come again once the others are done, and do not count then.
    failed: VecDeque<DrillPosition>,
    dealt: usize,
    /// For each exercise that has had its try, whether that solved it.
    results: Vec<bool>,
}

impl Drill {
    /// None if there is nothing to drill.
    pub fn new(mut waiting: VecDeque<DrillPosition>, app: &mut App) -> Option<Drill> {
        let first = waiting.pop_front()?;
        let (retry, (failed, results)) = (Retry::new(first.mistake.clone(), app), Default::default());
        let mut drill = Drill { retry, untried: Some(first), waiting, failed, dealt: 1, results };
        drill.follow_retry(app);
        Some(drill)
    }

    fn follow_retry(&mut self, app: &App) {
        if let Some(solved) = self.retry.first_try
            && let Some(exercise) = self.untried.take()
        {
            let (id, piece, date) = (exercise.card.id.clone(), exercise.card.piece, Timestamp::now());
            app.store.send(Job::AddDrillResult(DrillResult {
                version: DrillResult::VERSION,
                id,
                piece,
                date,
                solved,
            }));
            self.results.push(solved);
            if !solved {
                self.failed.push_back(exercise);
            }
        }
        let left = self.waiting.len() + self.failed.len();
        self.retry.counter = Some(Figure::Position.of(format!("{}/{}", self.dealt, self.dealt + left)));
        self.retry.then = if left == 0 { "done" } else { "next" };
    }

    /// False after the last.
    fn deal_next(&mut self, app: &mut App) -> bool {
        self.untried = self.waiting.pop_front();
        let next = self.untried.as_ref().map(|exercise| exercise.mistake.clone());
        let Some(mistake) = next.or_else(|| Some(self.failed.pop_front()?.mistake)) else { return false };
        (self.retry, self.dealt) = (Retry::new(mistake, app), self.dealt + 1);
        true
    }
}

impl Screen for Drill {
    fn handle_key(&mut self, event: KeyEvent, app: &mut App) -> Next {
        let next = match self.retry.is_done(event) {
            true if self.deal_next(app) => Next::Stay,
            true => Next::Back,
            false => self.retry.handle_key(event, app),
        };
        self.follow_retry(app);
        next
    }

    fn draw(&self, canvas: &mut Canvas, app: &App) {
        self.retry.draw(canvas, app);
    }

    fn key_use(&self) -> KeyUse {
        self.retry.key_use()
    }

    fn min_size(&self) -> Size {
        self.retry.min_size()
    }

    fn advance(&mut self, now: Instant, app: &mut App) -> Next {
        self.retry.advance(now, app);
        self.follow_retry(app);
        Next::Stay
    }

    fn wake_at(&self) -> Option<Instant> {
        self.retry.wake_at()
    }

    fn interrupt(&mut self, app: &mut App) {
        self.retry.interrupt(app);
    }

    fn close(&mut self, app: &mut App) {
        if !self.results.is_empty() {
            let solved = self.results.iter().filter(|&&solved| solved).count();
            let summary = format!("Better than in the game: {solved} of {}.", self.results.len());
            app.notify(&summary, Tone::Plain);
            app.exit_report.summary = Some(summary);
        }
    }
}
