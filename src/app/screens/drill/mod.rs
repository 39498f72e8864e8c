//! The drill screen, on which the player retries a series of mistakes from their recent games.
//!
//! Each position is shown by a [`RetryScreen`]: the player places one piece, and sees how the coach (the
//! built-in adviser) grades it. A position is *solved* by a move that is graded better than the one in the
//! game, and is not itself a mistake. The result of the first attempt is saved, and decides when a later
//! drill shows the position again. A failed position is also repeated once at the end of this drill.
//!
//! The screen is opened by `modoki drill`, by Drill on the Coach page of the pause menu, or by Enter on the
//! progress screen. After an attempt, Enter continues with the next position. After the last position, or on
//! Esc, the screen closes and says how many positions were solved.

mod positions; // Chooses the mistakes for a drill. Each has a *card*, which names its game and piece.

use std::collections::VecDeque;
use std::time::Instant;

use jiff::Timestamp;

use super::retry::{AttemptResult, DrillProgress, RetryScreen};
use super::{Screen, Transition};
use crate::app::{App, KeyContext};
use crate::coach::Mistake;
// The trait `JsonLinesEntry` supplies `DrillResult::VERSION`, the version of the file format.
use crate::store::{DiskJob, DrillResult, JsonLinesEntry};
use crate::terminal::KeyEvent;
use crate::view::{Canvas, Size, Tone};
use positions::DrillPosition;
pub use positions::select_positions;

pub struct DrillScreen {
    /// The screen of the current position.
    retry: RetryScreen,
    /// The current position, for as long as its result has yet to be saved. It is `None` after the first
    /// attempt, and for a position that is being repeated.
    awaiting_result: Option<DrillPosition>,
    /// The positions that have not been shown yet.
    upcoming: VecDeque<DrillPosition>,
    /// The failed positions, which are repeated after all others.
    to_repeat: VecDeque<Mistake>,
    /// The number of the current position, counted from 1.
    position_number: usize,
    /// The number of positions that have had their first attempt.
    attempted_count: usize,
    /// The number of positions that were solved at the first attempt.
    solved_count: usize,
}

impl DrillScreen {
    /// Returns `None` if there are no positions.
    pub fn new(positions: Vec<DrillPosition>, app: &mut App) -> Option<DrillScreen> {
        let mut upcoming = VecDeque::from(positions);
        let first = upcoming.pop_front()?;
        let mut drill = DrillScreen {
            retry: RetryScreen::new(first.mistake.clone(), app),
            awaiting_result: Some(first),
            upcoming,
            to_repeat: VecDeque::new(),
            position_number: 1,
            attempted_count: 0,
            solved_count: 0,
        };
        drill.update_position_counter();
        Some(drill)
    }

    /// Saves the result of the current position, if its first attempt has just ended.
    fn save_first_result(&mut self, app: &App) {
        let Some(result) = self.retry.first_result else { return };
        let Some(position) = self.awaiting_result.take() else { return };
        app.store.send(DiskJob::AddDrillResult(DrillResult {
            version: DrillResult::VERSION,
            id: position.card.game_id,
            piece: position.card.piece_number,
            date: Timestamp::now(),
            solved: result == AttemptResult::Solved,
        }));
        self.attempted_count += 1;
        match result {
            AttemptResult::Solved => self.solved_count += 1,
            AttemptResult::Failed => self.to_repeat.push_back(position.mistake),
        }
        self.update_position_counter();
    }

    /// Updates the counter, such as `3/10`, that the retry screen shows.
    fn update_position_counter(&mut self) {
        let positions_left = self.upcoming.len() + self.to_repeat.len();
        self.retry.drill_progress = Some(DrillProgress {
            position_number: self.position_number,
            position_count: self.position_number + positions_left,
        });
    }

    /// Shows the next position, or closes the screen if there is none.
    fn go_to_next_position(&mut self, app: &mut App) -> Transition {
        self.awaiting_result = self.upcoming.pop_front();
        let next_mistake = match &self.awaiting_result {
            Some(position) => Some(position.mistake.clone()),
            None => self.to_repeat.pop_front(),
        };
        let Some(mistake) = next_mistake else { return Transition::Back };
        self.retry = RetryScreen::new(mistake, app);
        self.position_number += 1;
        self.update_position_counter();
        Transition::Stay
    }
}

impl Screen for DrillScreen {
    fn handle_key(&mut self, event: KeyEvent, app: &mut App) -> Transition {
        if self.retry.is_continue_key(event) {
            return self.go_to_next_position(app);
        }
        let transition = self.retry.handle_key(event, app);
        self.save_first_result(app);
        transition
    }

    fn draw(&self, canvas: &mut Canvas, app: &App) {
        self.retry.draw(canvas, app);
    }

    fn key_context(&self) -> KeyContext {
        self.retry.key_context()
    }

    fn min_size(&self) -> Size {
        self.retry.min_size()
    }

    fn advance(&mut self, now: Instant, app: &mut App) -> Transition {
        // A piece can also lock as time passes, so an attempt may end without a key.
        self.retry.advance(now, app);
        self.save_first_result(app);
        Transition::Stay
    }

    fn wake_at(&self) -> Option<Instant> {
        self.retry.wake_at()
    }

    fn pause_for_interruption(&mut self, app: &mut App) {
        self.retry.pause_for_interruption(app);
    }

    fn close(&mut self, app: &mut App) {
        if self.attempted_count > 0 {
            let summary =
                format!("Better than in the game: {} of {}.", self.solved_count, self.attempted_count);
            app.notify(&summary, Tone::Plain);
            // After `modoki drill` the program ends here, so the summary is also printed in the shell.
            app.exit_report.summary = Some(summary);
        }
    }
}
