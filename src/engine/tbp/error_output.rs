//! The end of what another program writes to its standard error.

use std::io::{self, Read};
use std::sync::mpsc::{self, Receiver};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::Duration;

use crate::support::text::printable;

const BYTES_KEPT: usize = 400;
const LINES_TOLD: usize = 3;
/// What a program wrote as it died may be a moment behind the news of its death.
const LAG: Duration = Duration::from_millis(200);

pub struct ErrorOutput {
    end: Arc<Mutex<Vec<u8>>>,
    /// Its sender is dropped when the output closes.
    closed: Receiver<()>,
}

impl ErrorOutput {
    /// Reads all of it, so that the program never waits to write.
    pub fn follow(mut source: impl Read + Send + 'static) -> io::Result<ErrorOutput> {
        let (end, (open, closed)) = (Arc::<Mutex<Vec<u8>>>::default(), mpsc::channel());
        let kept = end.clone();
        thread::Builder::new().spawn(move || {
            let (_open, mut bytes) = (open, [0; 4096]);
            while let Ok(length @ 1..) = source.read(&mut bytes)
                && let Ok(mut end) = kept.lock()
            {
                end.extend(&bytes[..length]);
                let excess = end.len().saturating_sub(BYTES_KEPT);
                end.drain(..excess);
            }
        })?;
        Ok(ErrorOutput { end, closed })
    }

    /// Its last lines as one, safe to print.
    pub fn last_words(&self) -> Option<String> {
        let _ = self.closed.recv_timeout(LAG);
        let text = String::from_utf8_lossy(&self.end.lock().ok()?).into_owned();
        let lines: Vec<&str> = text.lines().map(str::trim).filter(|line| !line.is_empty()).collect();
        (!lines.is_empty()).then(|| printable(&lines[lines.len().saturating_sub(LINES_TOLD)..].join(" / ")))
    }
}
