//! Writes the lengths of time and the moments that a review mentions.

use std::time::Duration;

/// Formats a length of time as `1.9 s` or `30.8 min`.
pub fn format_seconds(time: Duration) -> String {
    const SECONDS_PER_MINUTE: f64 = 60.0;
    const MAX_SHOWN_SECONDS: f64 = 200.0;
    let seconds = time.as_secs_f64();
    if seconds < MAX_SHOWN_SECONDS {
        format!("{seconds:.1} s")
    } else {
        format!("{:.1} min", seconds / SECONDS_PER_MINUTE)
    }
}

/// Formats a moment of a game in whole seconds, as in `1:05`.
pub fn format_moment(time: Duration) -> String {
    format!("{}:{:02}", time.as_secs() / 60, time.as_secs() % 60)
}
