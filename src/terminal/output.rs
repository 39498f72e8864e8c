//! Writing to a terminal that may have stopped reading, without waiting for it.

use std::io::{self, ErrorKind};
use std::sync::Mutex;
use std::time::{Duration, Instant};

use crate::support::sync::lock;

/// How long a write waits for a terminal that is only busy.
const BUSY_WAIT: Duration = Duration::from_millis(20);

struct Backlog {
    bytes: Vec<u8>,
    /// When the terminal stopped taking them.
    since: Option<Instant>,
}

/// Global, so that a panic on any thread can put the terminal back.
static BACKLOG: Mutex<Backlog> = Mutex::new(Backlog { bytes: Vec::new(), since: None });

impl Backlog {
    fn write(&mut self, patience: Duration) -> io::Result<()> {
        while !self.bytes.is_empty() {
            match system::write(&self.bytes) {
                Ok(written) => _ = self.bytes.drain(..written),
                Err(error) if !matches!(error.kind(), ErrorKind::WouldBlock | ErrorKind::Interrupted) => {
                    self.bytes.clear();
                    return Err(error);
                }
                Err(_) if system::has_room_within(patience) => {}
                Err(_) => {
                    self.since.get_or_insert_with(Instant::now);
                    return Ok(());
                }
            }
        }
        self.since = None;
        Ok(())
    }
}

/// What the terminal does not take now is sent first the next time.
pub fn send(bytes: &[u8]) -> io::Result<()> {
    send_patiently(bytes, BUSY_WAIT)
}

pub fn send_patiently(bytes: &[u8], patience: Duration) -> io::Result<()> {
    let mut backlog = lock(&BACKLOG);
    backlog.bytes.extend_from_slice(bytes);
    backlog.write(patience)
}

/// Sends what the terminal takes at once of what it is behind with.
pub fn catch_up() -> io::Result<()> {
    lock(&BACKLOG).write(Duration::ZERO)
}

/// Waits for as long as it takes. The shell could show nothing before then either.
pub fn drain() {
    let _ = lock(&BACKLOG).write(Duration::MAX);
}

/// Since when the terminal has been behind, if it is. A frame sent meanwhile would only pile up.
pub fn stalled_since() -> Option<Instant> {
    lock(&BACKLOG).since
}

#[cfg(unix)]
mod system {
    use std::io;
    use std::time::Duration;

    use rustix::event::{PollFd, PollFlags, Timespec, poll};
    use rustix::io::ioctl_fionbio;
    use rustix::stdio::stdout;

    /// The shell shares the flag that keeps a write from waiting, so a kill must not find it set.
    pub fn write(bytes: &[u8]) -> io::Result<usize> {
        ioctl_fionbio(stdout(), true)?;
        let written = rustix::io::write(stdout(), bytes);
        ioctl_fionbio(stdout(), false)?;
        Ok(written?)
    }

    pub fn has_room_within(patience: Duration) -> bool {
        let mut watched = [PollFd::from_borrowed_fd(stdout(), PollFlags::OUT)];
        poll(&mut watched, Timespec::try_from(patience).ok().as_ref()) != Ok(0)
    }
}

/// A write to a Windows console always waits.
#[cfg(not(unix))]
mod system {
    use std::io::{self, Write};
    use std::time::Duration;

    pub fn write(bytes: &[u8]) -> io::Result<usize> {
        let mut out = io::stdout().lock();
        out.write_all(bytes).and_then(|()| out.flush()).map(|()| bytes.len())
    }

    pub fn has_room_within(_: Duration) -> bool {
        true
    }
}
