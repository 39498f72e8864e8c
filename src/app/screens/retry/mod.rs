//! The retry screen, on which the player tries again at a position in which they misplaced a piece.
//!
//! The player first sees the position with the piece waiting, and no gravity. They place that piece or, if
//! the point of the better move takes several pieces, all of those. The coach (the built-in adviser) judges
//! each one in a [`RetryAttempt`](crate::coach::RetryAttempt), which decides when the attempt ends.
//!
//! A solved position is shown beside the coach's *answer*. After a wrong try the screen shows only what is
//! wrong with it, and the player can try again with the restart key or ask for the answer.
//!
//! It is opened by Enter on a mistake in the review of a game. Esc goes back there, and so does Enter after
//! an attempt. A *drill* is a series of retries, and the drill screen embeds this one for each of its
//! positions.

mod draw;
mod drill_progress;
mod feedback;
mod practice_board;

use std::time::Instant;

use super::comparison::{AnswerVisibility, Comparison, SHOW_KEY, SHOW_KEY_NAME};
use super::{Screen, ScreenHelp, Transition, list, terms};
use crate::app::hud::keys;
use crate::app::{App, KeyContext};
use crate::coach::{AttemptOutcome, Mistake, Verdict};
use crate::config::Command;
use crate::terminal::{KeyCode, KeyEvent, KeyEventKind};
use crate::view::{Canvas, MIN_COMPARISON_SIZE, Size, Tone};
pub use drill_progress::DrillProgress;
use practice_board::PracticeBoard;

/// Whether an attempt corrected the mistake.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum AttemptResult {
    Solved,
    Failed,
}

/// The stage of the current attempt.
enum Stage {
    /// The player is moving a piece.
    Placing,
    /// The attempt has ended, or the player has asked for the answer.
    Judged(Box<Comparison>),
}

pub struct RetryScreen {
    /// The game just before the piece was misplaced, and the coach's verdict on that move.
    mistake: Mistake,
    /// The practice game of the current attempt.
    board: PracticeBoard,
    stage: Stage,
    /// Whether this screen hides the answer. It is revealed by asking, and by solving the position.
    answer: AnswerVisibility,
    /// Whether the review that opened this screen hides the answer. Any attempt reveals it there.
    answer_in_review: AnswerVisibility,
    /// The result of the first attempt, or `None` until that has ended. It is the one that a drill counts.
    pub first_result: Option<AttemptResult>,
    /// The progress of the drill that this retry is part of, or `None` outside a drill.
    pub drill_progress: Option<DrillProgress>,
}

impl RetryScreen {
    pub fn new(mistake: Mistake, answer_in_review: AnswerVisibility, app: &mut App) -> RetryScreen {
        RetryScreen {
            board: PracticeBoard::start(&mistake, app),
            mistake,
            stage: Stage::Placing,
            answer: AnswerVisibility::new(answer_in_review.is_hidden()),
            answer_in_review,
            first_result: None,
            drill_progress: None,
        }
    }

    fn is_placing(&self) -> bool {
        matches!(self.stage, Stage::Placing)
    }

    /// Returns whether `event` is the press of Enter with which the player moves on after an attempt.
    pub fn is_continue_key(&self, event: KeyEvent) -> bool {
        !self.is_placing() && event.is_press() && event.key.code == KeyCode::Enter
    }

    fn restart_attempt(&mut self, app: &mut App) {
        // An attempt that is abandoned after a piece has been placed has not solved the position.
        if !self.board.attempt.moves.is_empty() {
            self.first_result.get_or_insert(AttemptResult::Failed);
        }
        self.board = PracticeBoard::start(&self.mistake, app);
        self.stage = Stage::Placing;
    }

    fn end_attempt(&mut self, result: AttemptResult, comparison: Comparison, app: &mut App) {
        self.first_result.get_or_insert(result);
        self.answer_in_review.reveal();
        self.stage = Stage::Judged(Box::new(comparison));
        self.board.live_round.stop(app);
    }

    /// Judges a piece that has just locked, and ends the attempt if that decides it or the game is lost.
    fn judge_if_finished(&mut self, app: &mut App) {
        self.board.judge_new_lock();
        let moves = &self.board.attempt.moves;
        if let Some(outcome) = self.board.attempt.outcome {
            let (result, shown_index) = match outcome {
                AttemptOutcome::Solved(_) => (AttemptResult::Solved, moves.len() - 1),
                AttemptOutcome::Failed { move_index, .. } => (AttemptResult::Failed, move_index),
            };
            if result == AttemptResult::Solved {
                self.answer.reveal();
            }
            let comparison = Comparison::for_moves(moves.clone(), shown_index, self.answer.clone());
            self.end_attempt(result, comparison, app);
        } else if self.board.has_topped_out() {
            app.notify("That ends the game: the piece has no room.", Tone::Bad);
            self.first_result.get_or_insert(AttemptResult::Failed);
            self.restart_attempt(app);
        }
    }

    /// Shows the answer or, if it is shown already, its next move. Asking in mid-attempt gives that up.
    fn show_answer(&mut self, app: &mut App) {
        match &mut self.stage {
            Stage::Judged(comparison) => comparison.show_more_of_answer(),
            Stage::Placing => {
                self.answer.reveal();
                let verdict = Verdict { advice: self.mistake.answer(), ..self.mistake.verdict.clone() };
                let comparison =
                    Comparison::new(self.mistake.game_before.clone(), verdict, self.answer.clone());
                self.end_attempt(AttemptResult::Failed, comparison, app);
            }
        }
    }

    fn title(&self) -> &'static str {
        if self.drill_progress.is_some() { "Drill" } else { "Retry" }
    }
}

impl Screen for RetryScreen {
    fn handle_key(&mut self, event: KeyEvent, app: &mut App) -> Transition {
        if self.is_continue_key(event) {
            return Transition::Back;
        }
        match &mut self.stage {
            Stage::Placing => {
                let was_taken_by_game = self.board.live_round.handle_key(event, app);
                if was_taken_by_game || self.board.live_round.is_piece_key(event.key, app) {
                    self.judge_if_finished(app);
                    return Transition::Stay;
                }
            }
            Stage::Judged(comparison) => {
                // Up and Down step through the coach's plan, which places this piece and the next few.
                let is_press_or_repeat = event.kind != KeyEventKind::Release;
                if is_press_or_repeat && event.key.code == KeyCode::Up {
                    comparison.step_back_in_plan();
                    return Transition::Stay;
                }
                if is_press_or_repeat && event.key.code == KeyCode::Down {
                    comparison.step_forward_in_plan();
                    return Transition::Stay;
                }
            }
        }
        if event.is_press() && app.command_for(event.key) == Some(Command::Restart) {
            self.restart_attempt(app);
            return Transition::Stay;
        }
        if event.is_press() && event.key.code == SHOW_KEY && app.command_for(event.key) != Some(Command::Quit)
        {
            self.show_answer(app);
            return Transition::Stay;
        }
        list::handle_back_or_quit(event, app)
    }

    fn help(&self, app: &App) -> Option<ScreenHelp> {
        let summary = "You made a mistake in this position. Play it again, and take as long as you like. If \
            the better move takes several pieces to pay off, you place them all, and any plan that achieves \
            as much counts. Waiting garbage can be cancelled here, but does not rise.";
        let restart_key = keys::key_label(&[Command::Restart], app);
        let keys = [
            (restart_key.as_str(), "start the position again"),
            (SHOW_KEY_NAME, "show the coach's answer"),
            ("↑↓", "step through the answer, beside your own moves"),
            ("enter", "after an attempt, continue"),
            ("esc", "back"),
        ];
        let help = ScreenHelp::new(self.title(), summary, &keys).with_terms(&[
            terms::HOLE,
            terms::STACK,
            terms::WELL,
            terms::QUAD,
            terms::T_SPIN,
            terms::PERFECT_CLEAR,
            terms::BACK_TO_BACK,
            terms::GARBAGE,
        ]);
        Some(help.with_piece_keys(self.mistake.game_before.rules))
    }

    fn draw(&self, canvas: &mut Canvas, app: &App) {
        match &self.stage {
            Stage::Placing => self.draw_placing(canvas, app),
            Stage::Judged(comparison) => self.draw_judged(comparison, canvas, app),
        }
    }

    /// Returns whether keys are to be read as those of a game or as those of a menu.
    fn key_context(&self) -> KeyContext {
        if self.is_placing() { KeyContext::Play } else { KeyContext::Menu }
    }

    fn min_size(&self) -> Size {
        MIN_COMPARISON_SIZE
    }

    fn advance(&mut self, now: Instant, app: &mut App) -> Transition {
        if self.is_placing() {
            self.board.live_round.advance(now, app);
            self.judge_if_finished(app);
        }
        Transition::Stay
    }

    fn wake_at(&self, _app: &App) -> Option<Instant> {
        // This screen has no timer or animation of its own to redraw.
        let ticks_until_redraw = None;
        self.board.live_round.wake_at(ticks_until_redraw)
    }

    /// Stops the clock when, for example, the terminal loses the focus.
    fn pause_for_interruption(&mut self, app: &mut App) {
        self.board.live_round.pause_for_interruption(app);
    }
}
