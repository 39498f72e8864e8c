//! Waits until one of several file descriptors is ready, on any Unix.
//!
//! This is `poll(2)`, except on macOS. There `poll` fails on `/dev/tty`, so `select(2)` is used instead. It
//! is called through the `filedescriptor` crate, because rustix's `select` is an `unsafe` function.

use std::io;
use std::os::fd::BorrowedFd;
use std::time::Duration;

#[derive(Clone, Copy)]
enum Direction {
    Read,
    Write,
}

/// A file descriptor to wait for.
pub struct Watched<'a> {
    fd: BorrowedFd<'a>,
    direction: Direction,
    /// Set by [`wait`] if a read or write would not block. That includes one that would fail at once.
    pub is_ready: bool,
}

impl<'a> Watched<'a> {
    pub fn for_reading(fd: BorrowedFd<'a>) -> Watched<'a> {
        Watched { fd, direction: Direction::Read, is_ready: false }
    }

    pub fn for_writing(fd: BorrowedFd<'a>) -> Watched<'a> {
        Watched { fd, direction: Direction::Write, is_ready: false }
    }
}

/// Blocks until one of the descriptors is ready or `timeout` has passed, and marks those that are ready.
/// `None` means no timeout. A signal ends the wait with [`io::ErrorKind::Interrupted`].
#[cfg(not(target_os = "macos"))]
pub fn wait(watched: &mut [Watched], timeout: Option<Duration>) -> io::Result<()> {
    use rustix::event::{PollFd, PollFlags, Timespec, poll};

    let mut poll_fds = Vec::new();
    for entry in watched.iter() {
        let flags = match entry.direction {
            Direction::Read => PollFlags::IN,
            Direction::Write => PollFlags::OUT,
        };
        poll_fds.push(PollFd::from_borrowed_fd(entry.fd, flags));
    }
    // A timeout that is too long for a `Timespec` counts as no timeout.
    let timeout = timeout.and_then(|timeout| Timespec::try_from(timeout).ok());
    poll(&mut poll_fds, timeout.as_ref())?;
    for (entry, poll_fd) in watched.iter_mut().zip(&poll_fds) {
        entry.is_ready = !poll_fd.revents().is_empty();
    }
    Ok(())
}

/// Blocks until one of the descriptors is ready or `timeout` has passed, and marks those that are ready.
/// `None` means no timeout. A signal ends the wait with [`io::ErrorKind::Interrupted`].
#[cfg(target_os = "macos")]
pub fn wait(watched: &mut [Watched], timeout: Option<Duration>) -> io::Result<()> {
    use std::os::fd::AsRawFd;

    use filedescriptor::{Error, POLLIN, POLLOUT, poll, pollfd};

    let mut poll_fds = Vec::new();
    for entry in watched.iter() {
        let events = match entry.direction {
            Direction::Read => POLLIN,
            Direction::Write => POLLOUT,
        };
        poll_fds.push(pollfd { fd: entry.fd.as_raw_fd(), events, revents: 0 });
    }
    // Despite its name, this function calls `select` on macOS.
    match poll(&mut poll_fds, timeout) {
        Ok(_) => {}
        Err(Error::Io(error) | Error::Poll(error)) => return Err(error),
        Err(error) => return Err(io::Error::other(error)),
    }
    for (entry, poll_fd) in watched.iter_mut().zip(&poll_fds) {
        entry.is_ready = poll_fd.revents != 0;
    }
    Ok(())
}
