//! The drill screen, on which the player retries a series of mistakes from their recent games.
//!
//! Each position is shown by a [`RetryScreen`]: the player places one or more pieces, and the coach (the
//! built-in adviser) judges them. A position counts as *solved* only if the first attempt solves all of it
//! without asking for the answer. That result is saved, and decides when a later drill shows the position
//! again. A failed position is also repeated once at the end of this drill.
//!
//! After an attempt, Enter continues with the next position. After the last one, a card says how many were
//! solved. Esc shows that card early, or closes the screen if no position has been attempted.

mod positions; // Chooses the mistakes for a drill. Each has a *card*, which names its game and piece.
mod result;

use std::collections::VecDeque;
use std::time::Instant;

use jiff::Timestamp;

use super::comparison::AnswerVisibility;
use super::retry::{AttemptResult, DrillProgress, RetryScreen};
use super::{Screen, ScreenHelp, Transition, list};
use crate::app::{App, KeyContext, hud};
use crate::coach::Mistake;
// The trait `JsonLinesEntry` supplies `DrillResult::VERSION`, the version of the file format.
use crate::store::{DiskJob, DrillResult, JsonLinesEntry};
use crate::terminal::{KeyCode, KeyEvent};
use crate::view::{Canvas, Page, Size};
use positions::DrillPosition;
pub use positions::select_positions;
use result::{count_solved, result_card};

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
    /// The number of positions, without repetitions.
    position_count: usize,
    /// The number of positions that have been shown, including repetitions and the current one.
    shown_count: usize,
    /// The result of the first attempt at each position so far.
    results: Vec<AttemptResult>,
    /// Whether the drill has ended, and shows its result.
    is_finished: bool,
}

fn start_retry(mistake: Mistake, app: &mut App) -> RetryScreen {
    let is_answer_hidden = true;
    RetryScreen::new(mistake, AnswerVisibility::new(is_answer_hidden), app)
}

impl DrillScreen {
    /// Returns `None` if there are no positions.
    pub fn new(positions: Vec<DrillPosition>, app: &mut App) -> Option<DrillScreen> {
        let position_count = positions.len();
        let mut upcoming = VecDeque::from(positions);
        let first = upcoming.pop_front()?;
        let mut drill = DrillScreen {
            retry: start_retry(first.mistake.clone(), app),
            awaiting_result: Some(first),
            upcoming,
            to_repeat: VecDeque::new(),
            position_count,
            shown_count: 1,
            results: Vec::new(),
            is_finished: false,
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
        self.results.push(result);
        if result == AttemptResult::Failed {
            self.to_repeat.push_back(position.mistake);
        }
        self.update_position_counter();
    }

    /// Updates the counter, such as `3 of 10`, that the retry screen shows.
    fn update_position_counter(&mut self) {
        // A position that is itself a repetition has no result of its own, and is not repeated again.
        let will_repeat_position = self.results.get(self.shown_count - 1) == Some(&AttemptResult::Failed);
        let is_repeating = self.shown_count > self.position_count;
        let position_number =
            if is_repeating { self.shown_count - self.position_count } else { self.shown_count };
        self.retry.drill_progress = Some(DrillProgress {
            is_repeating,
            position_number,
            position_count: if is_repeating {
                position_number + self.to_repeat.len()
            } else {
                self.position_count
            },
            has_more_positions: !self.upcoming.is_empty() || !self.to_repeat.is_empty(),
            will_repeat_position,
        });
    }

    /// Shows the next position, or the result if there is none.
    fn go_to_next_position(&mut self, app: &mut App) {
        self.awaiting_result = self.upcoming.pop_front();
        let next_mistake = match &self.awaiting_result {
            Some(position) => Some(position.mistake.clone()),
            None => self.to_repeat.pop_front(),
        };
        let Some(mistake) = next_mistake else {
            self.is_finished = true;
            return;
        };
        self.retry = start_retry(mistake, app);
        self.shown_count += 1;
        self.update_position_counter();
    }
}

impl Screen for DrillScreen {
    fn handle_key(&mut self, event: KeyEvent, app: &mut App) -> Transition {
        if self.is_finished {
            let is_enter = event.is_press() && event.key.code == KeyCode::Enter;
            return if is_enter { Transition::Back } else { list::handle_back_or_quit(event, app) };
        }
        if self.retry.is_continue_key(event) {
            self.go_to_next_position(app);
            return Transition::Stay;
        }
        let transition = self.retry.handle_key(event, app);
        self.save_first_result(app);
        if matches!(transition, Transition::Back) && !self.results.is_empty() {
            self.retry.pause_for_interruption(app);
            self.is_finished = true;
            return Transition::Stay;
        }
        transition
    }

    fn draw(&self, canvas: &mut Canvas, app: &App) {
        if self.is_finished {
            let body = Page::new("Drill", hud::keys::screen_legend(&[("enter", "done")], app)).draw(canvas);
            result_card(&self.results).draw(canvas, body);
        } else {
            self.retry.draw(canvas, app);
        }
    }

    fn help(&self, app: &App) -> Option<ScreenHelp> {
        if !self.is_finished {
            return self.retry.help(app);
        }
        let summary = "A drill repeats mistakes from your recent games. A position counts as solved if \
            your first attempt corrects the mistake, with all of its pieces and without asking for the \
            answer.";
        Some(ScreenHelp::new("Drill", summary, &[("enter esc", "close the drill")]))
    }

    fn key_context(&self) -> KeyContext {
        if self.is_finished { KeyContext::Menu } else { self.retry.key_context() }
    }

    fn min_size(&self) -> Size {
        self.retry.min_size()
    }

    fn advance(&mut self, now: Instant, app: &mut App) -> Transition {
        if self.is_finished {
            return Transition::Stay;
        }
        // A piece can also lock as time passes, so an attempt may end without a key.
        self.retry.advance(now, app);
        self.save_first_result(app);
        Transition::Stay
    }

    fn wake_at(&self, app: &App) -> Option<Instant> {
        if self.is_finished { None } else { self.retry.wake_at(app) }
    }

    fn pause_for_interruption(&mut self, app: &mut App) {
        self.retry.pause_for_interruption(app);
    }

    fn close(&mut self, app: &mut App) {
        if !self.results.is_empty() {
            let solved_count = count_solved(&self.results);
            let summary =
                format!("You solved {solved_count} of {} at the first attempt.", self.results.len());
            // After `modoki drill` the program ends here, so the summary is also printed in the shell.
            app.exit_report.summary = Some(summary);
        }
    }
}
