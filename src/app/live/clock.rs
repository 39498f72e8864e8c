//! Converts real time into *ticks*, the fixed time steps in which a game advances. A tick lasts 10 ms under
//! most rule sets.

use std::time::{Duration, Instant};

use crate::game::Rules;

/// Counts the ticks that have become due since it was started.
///
/// Every tick is due a whole number of tick lengths after the start, however late the previous one was
/// taken, so late wake-ups do not make the game drift.
#[derive(Clone, Copy, Debug)]
pub struct Clock {
    tick_length: Duration,
    /// The time at which the last tick that has been taken was due, or the start if none has been taken.
    last_tick_at: Instant,
}

impl Clock {
    /// Starts a clock whose first tick is due one tick length after `now`.
    pub fn start(rules: &Rules, now: Instant) -> Clock {
        Clock { tick_length: rules.duration_of(1), last_tick_at: now }
    }

    /// Returns the number of ticks that have become due since the last call. The caller must run them.
    pub fn take_due_ticks(&mut self, now: Instant) -> u32 {
        let elapsed = now.saturating_duration_since(self.last_tick_at);
        let due_ticks = (elapsed.as_nanos() / self.tick_length.as_nanos()) as u32;
        self.last_tick_at += self.tick_length * due_ticks;
        due_ticks
    }

    /// Returns the time at which `ticks_ahead` more ticks will be due.
    pub fn deadline(&self, ticks_ahead: u32) -> Instant {
        self.last_tick_at + self.tick_length * ticks_ahead
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::rules::CLASSIC;

    #[test]
    fn late_wake_ups_do_not_make_the_clock_drift() {
        // Under `CLASSIC`, the default rules, a tick is 10 ms, so every other wake-up falls between ticks.
        const WAKE_INTERVAL: Duration = Duration::from_millis(15);
        const WAKE_UPS_PER_MINUTE: u32 = 4000;
        let start = Instant::now();
        let mut clock = Clock::start(&CLASSIC, start);

        let total_ticks: u32 =
            (1..=WAKE_UPS_PER_MINUTE).map(|count| clock.take_due_ticks(start + WAKE_INTERVAL * count)).sum();

        assert_eq!(total_ticks, 6000);
        let ticks_ahead = 1;
        assert_eq!(clock.deadline(ticks_ahead), start + Duration::from_millis(60_010));
    }
}
