//! Collects the end of what an external bot, which is another program, writes to its standard error.
//!
//! When the bot fails, its last lines there often say why, so they are added to the error message.

use std::io::{self, Read};
use std::sync::mpsc::{self, Receiver};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::Duration;

use crate::support::text::printable;

const MAX_TAIL_BYTES: usize = 400;
const MAX_REPORTED_LINES: usize = 3;
const READ_BUFFER_BYTES: usize = 4096;
/// The longest wait for the output to close. What a program wrote as it failed may arrive a moment after the
/// failure has been noticed.
const CLOSE_TIMEOUT: Duration = Duration::from_millis(200);

/// The last part of a stream that a background thread keeps reading.
pub struct ErrorOutput {
    tail: Arc<Mutex<Vec<u8>>>,
    /// A channel on which nothing is sent. It disconnects when the stream has closed.
    closed: Receiver<()>,
}

impl ErrorOutput {
    /// Starts a thread that reads all of `source`, so that the program never blocks on a full pipe.
    pub fn capture(source: impl Read + Send + 'static) -> io::Result<ErrorOutput> {
        let tail = Arc::new(Mutex::new(Vec::new()));
        let (open_marker, closed) = mpsc::channel();
        let shared_tail = Arc::clone(&tail);
        thread::Builder::new().spawn(move || {
            read_into_tail(source, &shared_tail);
            drop(open_marker);
        })?;
        Ok(ErrorOutput { tail, closed })
    }

    /// Returns the last few lines that are not blank, joined into one that is safe to print on a terminal.
    /// Returns `None` if there are no such lines.
    pub fn last_lines(&self) -> Option<String> {
        let _ = self.closed.recv_timeout(CLOSE_TIMEOUT);
        let text = String::from_utf8_lossy(&self.tail.lock().ok()?).into_owned();
        let lines: Vec<&str> = text.lines().map(str::trim).filter(|line| !line.is_empty()).collect();
        if lines.is_empty() {
            return None;
        }
        let first_reported = lines.len().saturating_sub(MAX_REPORTED_LINES);
        Some(printable(&lines[first_reported..].join(" / ")))
    }
}

/// Reads until `source` ends or fails, and keeps only the last [`MAX_TAIL_BYTES`] in `tail`.
fn read_into_tail(mut source: impl Read, tail: &Mutex<Vec<u8>>) {
    let mut buffer = [0; READ_BUFFER_BYTES];
    while let Ok(length) = source.read(&mut buffer)
        && length > 0
    {
        let Ok(mut tail) = tail.lock() else { return };
        tail.extend(&buffer[..length]);
        let excess = tail.len().saturating_sub(MAX_TAIL_BYTES);
        tail.drain(..excess);
    }
}
