//! How gravity and soft drop lower the piece, and when it locks by itself.

use super::Simulator;
use super::locking::LockCause;
use crate::import::tetrio::falling_piece::FallingPiece;
use crate::import::tetrio::score;

/// Above this many rows per frame, a piece is on the stack at all times. Players call that 20G.
const INSTANT_GRAVITY: f64 = 20.0;
/// The rows per frame of an instant soft drop.
const INSTANT_SOFT_DROP_SPEED: f64 = 400.0;
/// The least distance of a soft drop in any span of time, as a multiple of the soft drop factor.
const MIN_SOFT_DROP_ROWS: f64 = 0.05;
/// The extra rows per frame that a piece falls for each rotation beyond those that are free.
const STALLING_PENALTY_SPEED: f64 = 0.5;
/// After a piece has locked by itself, hard drops are ignored until time has passed this many times.
const SAFE_LOCK_COUNT: u32 = 7;

impl Simulator<'_> {
    /// Returns whether the piece drops to the stack after each step, and as it spawns.
    pub(super) fn is_at_20g(&self) -> bool {
        let handling = self.options.handling;
        let gravity = self.gravity.rows_per_frame;
        let is_soft_drop_instant =
            handling.has_instant_soft_drop() || gravity * handling.soft_drop_factor > INSTANT_GRAVITY;
        let is_by_soft_drop = self.is_soft_dropping() && handling.prefers_soft_drop && is_soft_drop_instant;
        is_by_soft_drop || (gravity > INSTANT_GRAVITY && self.options.movement.has_instant_gravity)
    }

    /// Returns the rows that the piece would fall in this time if nothing were in its way.
    fn fall_distance(&self, falling: &FallingPiece, frames: f64) -> f64 {
        let factor = self.options.handling.soft_drop_factor;
        let by_gravity = self.gravity.rows_per_frame * frames;
        let distance = if falling.is_out_of_resets() && falling.is_resting(&self.board) {
            INSTANT_GRAVITY
        } else if !self.is_soft_dropping() {
            by_gravity
        } else if self.options.handling.has_instant_soft_drop() {
            INSTANT_SOFT_DROP_SPEED * frames
        } else {
            (by_gravity * factor).max(MIN_SOFT_DROP_ROWS * factor)
        };
        distance + STALLING_PENALTY_SPEED * frames * f64::from(falling.excess_rotations())
    }

    pub(super) fn fall(&mut self, frames: f64) {
        self.safe_lock_counter = self.safe_lock_counter.saturating_sub(1);
        let Some(mut falling) = self.falling.take() else { return };
        let row_before = falling.piece.position.y;

        let mut distance = self.fall_distance(&falling, frames);
        let mut must_lock = false;
        while distance > 0.0 {
            let rows = distance.min(1.0);
            distance -= rows;
            if !falling.descend(&self.board, rows) {
                falling.lock_timer += frames;
                must_lock =
                    falling.lock_timer > self.options.movement.lock_time || falling.is_out_of_resets();
                break;
            }
        }

        if self.is_soft_dropping() {
            self.add_points((falling.piece.position.y - row_before) as u32 * score::SOFT_DROP_POINTS_PER_ROW);
        }
        self.falling = Some(falling);
        if must_lock {
            if self.options.handling.has_safe_lock {
                self.safe_lock_counter = SAFE_LOCK_COUNT;
            }
            self.log_position();
            self.lock(LockCause::Delay);
        }
    }
}
