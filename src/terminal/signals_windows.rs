//! The Windows counterpart of `signals.rs`. All the functions here do nothing.
//!
//! Windows has no signals and no job control. Ctrl-C arrives as a key, and a closed console window shows as
//! a failure to read input.

use super::TerminalEvent;

/// On Unix, this starts a thread that reports each signal as an event.
pub fn watch_signals(_report: impl Fn(TerminalEvent) + Send + 'static) -> std::io::Result<()> {
    Ok(())
}

/// On Unix, this sends the signal of Ctrl-Z, which comes back as [`TerminalEvent::Suspend`].
pub fn request_suspend() {}

/// On Unix, this answers that event by stopping the process until the shell resumes it.
pub fn suspend_process() {}
