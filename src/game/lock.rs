//! Decides when a piece that has landed *locks*, which makes it part of the stack.
//!
//! A piece *rests* while it cannot fall any further. With a *lock delay*, the player can still move it for a
//! short time then. A *tick* is one step of the game's clock.

use super::Piece;

/// The rule by which a piece locks if the player does not hard-drop it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LockRule {
    /// The piece locks as soon as gravity tries to move it down and cannot.
    WhenBlocked,
    /// The piece locks after it has rested for `ticks`. A sideways move or a rotation restarts that time,
    /// which players call a move reset. After `restarts` of those, the piece locks as soon as it rests.
    Delay { ticks: u32, restarts: u32 },
}

/// The most *lifts* (rotations that move a piece upwards) that a piece is allowed. One more makes it drop to
/// the stack and lock. Without this limit, a player could keep a piece in the air for ever, because the lock
/// delay only runs while the piece rests.
const MAX_LIFTS: u32 = 30;

/// The state of the lock delay for the falling piece.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LockCounter {
    /// The ticks for which the piece has rested since the last restart.
    resting_ticks: u32,
    restarts_used: u32,
    /// The number of rotations that have moved the piece upwards.
    lifts: u32,
    /// Whether the piece has rested at any tick. Moves before that use up no restarts.
    has_rested: bool,
    /// The lowest row that the piece has reached. Row numbers grow downwards.
    lowest_row: i32,
}

impl LockCounter {
    /// The state for a piece that has just spawned.
    pub const NEW: LockCounter =
        LockCounter { resting_ticks: 0, restarts_used: 0, lifts: 0, has_rested: false, lowest_row: i32::MIN };

    /// Restarts the delay after a sideways move or a rotation.
    pub fn restart(&mut self) {
        if self.has_rested {
            self.resting_ticks = 0;
            self.restarts_used += 1;
        }
    }

    pub fn count_lift(&mut self) {
        self.lifts += 1;
    }

    /// Notes the piece's new position. If it is lower than it has ever been, its resting time, restarts and
    /// lifts go back to 0.
    pub fn update_position(&mut self, piece: &Piece) {
        let bottom_row = piece.bounds().bottom;
        if bottom_row > self.lowest_row {
            *self = LockCounter { lowest_row: bottom_row, has_rested: self.has_rested, ..LockCounter::NEW };
        }
    }

    /// Counts one tick, and returns whether the piece must lock now.
    pub fn tick(&mut self, is_resting: bool, delay_ticks: u32, max_restarts: u32) -> bool {
        if is_resting {
            self.has_rested = true;
            self.resting_ticks += 1;
        }
        let is_out_of_time = self.resting_ticks >= delay_ticks || self.restarts_used >= max_restarts;
        (is_resting && is_out_of_time) || self.lifts > MAX_LIFTS
    }
}
