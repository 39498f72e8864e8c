//! Detects a *stall*: a time during which this process did not run, for example because the laptop was
//! asleep.
//!
//! After a stall the main loop pauses the game. Otherwise it would catch up on all the missed time at once,
//! and pieces would fall and lock before the player had seen them.

use std::time::{Duration, Instant, SystemTime};

/// A delay beyond this counts as a stall. It is longer than the delays that a merely busy machine causes.
pub const STALL_THRESHOLD: Duration = Duration::from_millis(700);

/// Measures one wait of the main loop, including any time for which the machine was asleep.
pub struct StallDetector {
    started_at: Instant,
    /// The same moment by the wall clock, which, unlike [`Instant`], keeps running while the machine sleeps.
    wall_clock_start: SystemTime,
}

impl StallDetector {
    pub fn start() -> StallDetector {
        StallDetector { started_at: Instant::now(), wall_clock_start: SystemTime::now() }
    }

    /// Returns the time at which the measurement started.
    pub fn started_at(&self) -> Instant {
        self.started_at
    }

    /// Returns whether the time at which the wait should have ended was more than [`STALL_THRESHOLD`] ago by
    /// either clock.
    pub fn has_stalled(&self, planned_wake_at: Instant) -> bool {
        // This is an error if the wall clock has been set back, which then counts as no time.
        let elapsed_by_wall_clock = self.wall_clock_start.elapsed().unwrap_or_default();
        let elapsed = self.started_at.elapsed().max(elapsed_by_wall_clock);
        self.started_at + elapsed > planned_wake_at + STALL_THRESHOLD
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn time_that_passed_only_on_the_wall_clock_counts_as_a_stall() {
        let mut detector = StallDetector::start();
        let planned_wake_at = detector.started_at + Duration::from_secs(600);
        assert!(!detector.has_stalled(planned_wake_at));

        // This is how the two clocks look after the machine has slept for an hour.
        detector.wall_clock_start -= Duration::from_secs(3600);
        assert!(detector.has_stalled(planned_wake_at));
    }
}
