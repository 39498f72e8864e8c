//! What follows when a piece locks: the line clear, its attack and its points, or else rising garbage.

use super::Simulator;
use crate::game::imported::{LockStep, PiecePosition, Step};
use crate::game::{BUFFER_ROWS, LockFacts, QUAD_LINES, Spin};
use crate::import::ImportError;
use crate::import::limits::MAX_PIECES;
use crate::import::tetrio::attack::Streak;
use crate::import::tetrio::falling_piece::FallingPiece;
use crate::import::tetrio::options::Objective;
use crate::import::tetrio::score;

/// Whether a piece was hard-dropped, or locked because its lock delay ran out.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum LockCause {
    HardDrop,
    Delay,
}

impl Simulator<'_> {
    pub(super) fn add_points(&mut self, points: u32) {
        self.totals.score = self.totals.score.saturating_add(points);
    }

    pub(super) fn lock(&mut self, cause: LockCause) {
        let Some(FallingPiece { piece, spin, .. }) = self.falling.take() else { return };
        self.board.add_piece(&piece, BUFFER_ROWS);
        let garbage_rows = self.board.count_full_garbage_rows();
        let lines = self.board.clear_full_rows().count();
        let empties_board = self.board.stack().is_empty();
        let lock =
            LockFacts { kind: piece.kind, lines, spin, empties_board, clears_garbage: garbage_rows > 0 };
        self.totals.pieces += 1;
        self.totals.lines += lines;
        self.totals.garbage_rows += garbage_rows;
        self.totals.mini_quads += u32::from(spin == Spin::Mini && lines == QUAD_LINES);
        if self.totals.pieces > MAX_PIECES {
            self.exceeded_limit = Some(ImportError::TooManyPieces);
        }

        let streak_before = self.streak;
        self.streak = streak_before.after(&lock, &self.options.attack);
        let mut step =
            LockStep { position: PiecePosition::from_piece(&piece), spin, attack: None, cancelled_rows: 0 };
        if self.conditions.is_match && lines > 0 {
            self.send_attacks(&lock, streak_before, &mut step);
        }
        self.log.add_step(Step::Lock(step));
        self.score_lock(&lock);

        let has_reached_objective =
            matches!(self.options.objective, Objective::Lines(goal) if self.totals.lines >= goal);
        if (has_reached_objective && !self.conditions.is_match) || self.exceeded_limit.is_some() {
            return;
        }
        if lines == 0 {
            self.raise_garbage(cause);
        }
        self.spawn_next_piece();
    }

    /// Cancels garbage with the attacks of a line clear, sends the rest, and notes both in the `step`.
    fn send_attacks(&mut self, lock: &LockFacts, streak_before: Streak, step: &mut LockStep) {
        let waiting_before = self.garbage.waiting_rows();
        let mut total_rows: u32 = 0;
        for rows in self.attack.attacks(lock, streak_before, self.streak, &mut self.garbage.generator) {
            self.garbage.attack(rows, self.totals.pieces);
            total_rows = total_rows.saturating_add(rows);
        }
        self.totals.attack = self.totals.attack.saturating_add(total_rows);
        let cancelled_rows = waiting_before - self.garbage.waiting_rows();
        if let (Ok(total_rows), Ok(cancelled_rows)) = (total_rows.try_into(), cancelled_rows.try_into()) {
            step.attack = Some(total_rows);
            step.cancelled_rows = cancelled_rows;
        } else {
            let what = format!("a line clear that sends or cancels more than {} rows", u8::MAX);
            self.exceeded_limit = Some(ImportError::Unsupported(what));
        }
    }

    fn score_lock(&mut self, lock: &LockFacts) {
        let level_before = self.gravity.level;
        self.gravity.add_lines(lock.lines);
        // A clear that raises the level is scored at the new level.
        self.add_points(score::points(lock, self.streak).saturating_mul(self.gravity.level.into()));
        self.log.add_step(Step::Score(self.totals.score));
        if self.gravity.level != level_before {
            self.log.add_step(Step::Level(self.gravity.level));
        }
    }

    fn raise_garbage(&mut self, cause: LockCause) {
        let frame = match cause {
            LockCause::HardDrop => f64::from(self.frame),
            LockCause::Delay => f64::from(self.frame) - 1.0,
        };
        for hole_column in self.garbage.take_rising_rows(frame) {
            self.board.push_garbage_row(hole_column);
            self.log.add_step(Step::Rise { hole_column: hole_column as u8 });
        }
    }
}
