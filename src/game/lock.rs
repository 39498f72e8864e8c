//! When a piece that rests locks.

use super::Piece;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LockRule {
    /// When a fall step is blocked.
    WhenBlocked,
    /// After resting for some ticks. A move or a turn restarts the count, so many times.
    Delay { ticks: u32, restarts: u32 },
}

/// Kicks can lift a piece before any tick finds it resting, again and again. After this many it is dropped.
const MAX_LIFTS: u32 = 30;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LockCounter {
    count: u32,
    restarts_used: u32,
    lifts: u32,
    has_rested: bool,
    lowest_row: i32,
}

impl LockCounter {
    pub const NEW: LockCounter =
        LockCounter { count: 0, restarts_used: 0, lifts: 0, has_rested: false, lowest_row: i32::MIN };

    /// Starts the count again, after a move or a turn that succeeded.
    pub fn restart(&mut self, lifted: bool) {
        self.lifts += u32::from(lifted);
        if self.has_rested {
            self.count = 0;
            self.restarts_used += 1;
        }
    }

    /// Takes note of any change of place: a new lowest row gives the restarts back.
    pub fn follow(&mut self, piece: &Piece) {
        let lowest_row = piece.bounds().bottom;
        if lowest_row > self.lowest_row {
            *self = LockCounter { lowest_row, has_rested: self.has_rested, ..LockCounter::NEW };
        }
    }

    /// At the end of a tick: whether the piece locks.
    pub fn tick(&mut self, resting: bool, ticks: u32, restarts: u32) -> bool {
        self.has_rested |= resting;
        self.count += u32::from(resting);
        resting && (self.count >= ticks || self.restarts_used >= restarts) || self.lifts > MAX_LIFTS
    }
}
