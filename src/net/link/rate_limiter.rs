//! The limit on how many lines of text the other player's program may send during a network match. It bounds
//! the work and the memory that a faulty or hostile program can cause.

use std::time::{Duration, Instant};

use crate::net::connection::LinkError;

/// The time that each line costs, which allows 200 lines per second in the long run.
const COST_PER_LINE: Duration = Duration::from_millis(5);

/// The greatest backlog that is tolerated, which allows a burst of 2,000 lines.
const MAX_BACKLOG: Duration = Duration::from_secs(10);

/// A leaky bucket, measured in time: each line adds [`COST_PER_LINE`] to a backlog, which drains in real
/// time.
pub struct RateLimiter {
    /// The time at which the backlog will be empty if no more lines arrive.
    backlog_empty_at: Instant,
}

impl RateLimiter {
    pub fn new(now: Instant) -> RateLimiter {
        RateLimiter { backlog_empty_at: now }
    }

    /// Counts a line that has arrived, and returns an error if it exceeds the limit.
    pub fn count_line(&mut self, now: Instant) -> Result<(), LinkError> {
        self.backlog_empty_at = self.backlog_empty_at.max(now) + COST_PER_LINE;
        if self.backlog_empty_at > now + MAX_BACKLOG {
            return Err(LinkError::RateLimitExceeded);
        }
        Ok(())
    }
}
