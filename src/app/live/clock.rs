//! Real time as ticks.

use std::time::{Duration, Instant, SystemTime};

use crate::game::Rules;

/// Longer than any hiccup of a busy machine.
pub const STALL_THRESHOLD: Duration = Duration::from_millis(700);

/// Counts against absolute deadlines, so that late wake-ups do not add up.
#[derive(Clone, Copy, Debug)]
pub struct Clock {
    tick: Duration,
    last_tick: Instant,
}

impl Clock {
    pub fn start(rules: &Rules, now: Instant) -> Clock {
        Clock { tick: rules.time_of(1), last_tick: now }
    }

    /// The ticks that have come due since the last call.
    pub fn take_due(&mut self, now: Instant) -> u32 {
        let due = (now.saturating_duration_since(self.last_tick).as_nanos() / self.tick.as_nanos()) as u32;
        self.last_tick += self.tick * due;
        due
    }

    pub fn deadline(&self, ticks_ahead: u32) -> Instant {
        self.last_tick + self.tick * ticks_ahead
    }
}

/// Notices that the process or the machine stood still.
pub struct StallWatch {
    began: Instant,
    /// The steady clock stands still while a laptop sleeps; the calendar does not.
    began_by_calendar: SystemTime,
}

impl StallWatch {
    pub fn start() -> StallWatch {
        StallWatch { began: Instant::now(), began_by_calendar: SystemTime::now() }
    }

    pub fn began(&self) -> Instant {
        self.began
    }

    pub fn overslept(&self, deadline: Instant) -> bool {
        let waited = self.began.elapsed().max(self.began_by_calendar.elapsed().unwrap_or_default());
        self.began + waited > deadline + STALL_THRESHOLD
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn late_wake_ups_do_not_add_up() {
        let start = Instant::now();
        let mut clock = Clock::start(&crate::game::rules::CLASSIC, start);
        let ticks: u32 = (1..=4000).map(|n| clock.take_due(start + Duration::from_millis(15) * n)).sum();
        assert_eq!((ticks, clock.deadline(1)), (6000, start + Duration::from_millis(60_010)));
    }

    #[test]
    fn a_sleep_that_only_the_calendar_saw_is_a_stall() {
        let mut watch = StallWatch::start();
        let deadline = watch.began + Duration::from_secs(600);
        assert!(!watch.overslept(deadline));
        watch.began_by_calendar -= Duration::from_secs(3600);
        assert!(watch.overslept(deadline));
    }
}
