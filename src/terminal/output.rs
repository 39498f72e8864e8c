//! Writes to the terminal without waiting for it.
//!
//! A terminal can stop reading, for example when an ssh connection hangs. An ordinary write would then block
//! the main loop, and with it the saving of the game. So on Unix, bytes that the terminal does not take at
//! once go into a backlog. While there is a backlog the terminal counts as *stalled*: the main loop sends no
//! new frames, and is woken to call [`write_pending_output`] whenever the terminal has room.
//!
//! Only [`send_with_timeout`] and [`wait_for_pending_output`] wait. They are for handing the terminal back to
//! the shell.

use std::io::{self, ErrorKind};
use std::sync::Mutex;
use std::time::{Duration, Instant};

use crate::support::sync::lock;

/// The output that the terminal has not taken yet.
struct Backlog {
    bytes: Vec<u8>,
    /// When a write first left bytes behind, or `None` if the terminal has taken everything.
    stalled_since: Option<Instant>,
}

/// The backlog is global so that, after a panic, any thread can write the commands that restore the terminal.
static BACKLOG: Mutex<Backlog> = Mutex::new(Backlog { bytes: Vec::new(), stalled_since: None });

impl Backlog {
    /// Writes bytes until none are left, or the terminal has had no room for `timeout`. `None` means no
    /// timeout.
    fn write(&mut self, timeout: Option<Duration>) -> io::Result<()> {
        while !self.bytes.is_empty() {
            match system::write(&self.bytes) {
                Ok(written) => {
                    self.bytes.drain(..written);
                }
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                Err(error) if error.kind() == ErrorKind::WouldBlock => {
                    if timeout == Some(Duration::ZERO) || !system::wait_for_room(timeout) {
                        self.stalled_since.get_or_insert_with(Instant::now);
                        return Ok(());
                    }
                }
                Err(error) => {
                    self.bytes.clear();
                    return Err(error);
                }
            }
        }
        self.stalled_since = None;
        Ok(())
    }
}

/// Writes as much as the terminal takes at once, and leaves the rest in the backlog.
pub fn send(bytes: &[u8]) -> io::Result<()> {
    send_with_timeout(bytes, Duration::ZERO)
}

/// Like [`send`], but gives up only when the terminal has had no room for `timeout`.
pub fn send_with_timeout(bytes: &[u8], timeout: Duration) -> io::Result<()> {
    let mut backlog = lock(&BACKLOG);
    backlog.bytes.extend_from_slice(bytes);
    backlog.write(Some(timeout))
}

/// Writes as much of the backlog as the terminal takes at once.
pub fn write_pending_output() -> io::Result<()> {
    send(&[])
}

/// Writes the whole backlog, however long that takes. Giving up would gain nothing, because a terminal that
/// takes no output could not show the shell's prompt either.
pub fn wait_for_pending_output() {
    let _ = lock(&BACKLOG).write(None);
}

/// Returns when the terminal fell behind, or `None` if there is no backlog.
pub fn output_stalled_since() -> Option<Instant> {
    lock(&BACKLOG).stalled_since
}

#[cfg(unix)]
mod system {
    use std::io;
    use std::time::Duration;

    use rustix::io::ioctl_fionbio;
    use rustix::stdio::stdout;

    use crate::terminal::poll::{self, Watched};

    /// Writes to standard output without blocking, and returns the number of bytes written.
    pub fn write(bytes: &[u8]) -> io::Result<usize> {
        // The non-blocking flag belongs to the open terminal, which the shell shares with this process. It is
        // set only for the length of the write, so that the shell does not find it set after a crash or kill.
        let set_non_blocking = |is_on: bool| ioctl_fionbio(stdout(), is_on);
        set_non_blocking(true)?;
        let written = rustix::io::write(stdout(), bytes);
        set_non_blocking(false)?;
        Ok(written?)
    }

    /// Waits until a write is worth trying again. Returns `false` if `timeout` passes first.
    pub fn wait_for_room(timeout: Option<Duration>) -> bool {
        let mut watched = [Watched::for_writing(stdout())];
        let was_interrupted_by_signal = poll::wait(&mut watched, timeout).is_err();
        was_interrupted_by_signal || watched[0].is_ready
    }
}

/// A write to a Windows console always blocks until it is complete, so there is never a backlog.
#[cfg(not(unix))]
mod system {
    use std::io::{self, Write};
    use std::time::Duration;

    pub fn write(bytes: &[u8]) -> io::Result<usize> {
        let mut stdout = io::stdout().lock();
        stdout.write_all(bytes)?;
        stdout.flush()?;
        Ok(bytes.len())
    }

    pub fn wait_for_room(_timeout: Option<Duration>) -> bool {
        true
    }
}
