//! The *interval counter*, which times the repeats of a held key.

use std::time::Duration;

use crate::game::Action;

/// Counts down to the next repeat of one held key.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct IntervalCounter {
    pub action: Action,
    /// The time until the next repeat. For left and right it starts as the initial delay (DAS).
    pub time_left: Duration,
    /// The time between two repeats. Zero means that the piece moves all the way at once.
    pub interval: Duration,
}

impl IntervalCounter {
    /// Lets `elapsed` time pass, and returns how often the key repeats in it. Time that is left over counts
    /// towards the next repeat, so an interval need not be a whole number of the game's ticks.
    ///
    /// If the interval is zero, this only counts down the initial delay and returns 0. The caller checks
    /// [`IntervalCounter::is_instant`] to know when such a key moves the piece.
    pub fn advance(&mut self, elapsed: Duration) -> u32 {
        let mut repeats = 0;
        while self.time_left <= elapsed && !self.interval.is_zero() {
            self.time_left += self.interval;
            repeats += 1;
        }
        self.time_left = self.time_left.saturating_sub(elapsed);
        repeats
    }

    /// Returns whether the key's initial delay is over and its interval is zero. Such a key moves the piece
    /// all the way whenever the piece can move.
    pub fn is_instant(&self) -> bool {
        self.time_left.is_zero() && self.interval.is_zero()
    }
}
