//! The time until a held key acts again.

use std::time::Duration;

use crate::game::Action;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct IntervalCounter {
    pub action: Action,
    pub time_left: Duration,
    pub interval: Duration,
}

impl IntervalCounter {
    /// How often the key acts in a tick. What is left of the tick carries over, so an interval need
    /// not be a whole number of them.
    pub fn count(&mut self, tick: Duration) -> u32 {
        let mut repeats = 0;
        while self.time_left <= tick && !self.interval.is_zero() {
            self.time_left += self.interval;
            repeats += 1;
        }
        self.time_left = self.time_left.saturating_sub(tick);
        repeats
    }

    /// Its delay has run out and its interval is 0, so it goes all the way whenever it can.
    pub fn is_instant(&self) -> bool {
        self.time_left.is_zero() && self.interval.is_zero()
    }
}
