//! The Windows counterpart of `signals.rs`. All the functions here do nothing.
//!
//! Windows has no signals and no job control. Ctrl-C arrives as a key, and a closed console window shows as
//! a failure to read input.

use super::TerminalEvent;

pub fn watch_signals(_report: impl Fn(TerminalEvent) + Send + 'static) -> std::io::Result<()> {
    Ok(())
}

pub fn request_suspend() {}

pub fn suspend_process() {}
