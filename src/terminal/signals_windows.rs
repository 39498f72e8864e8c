//! Windows has no signals or job control: Ctrl-C comes as a key, and a closed console fails its reader.

use super::TerminalEvent;

pub fn watch_signals(_report: impl Fn(TerminalEvent) + Send + 'static) -> std::io::Result<()> {
    Ok(())
}

pub fn suspend() {}

pub fn stop() {}
