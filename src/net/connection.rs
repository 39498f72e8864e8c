//! One TCP connection as lines of text.

use std::fmt::Display;
use std::io::{self, BufRead, BufReader, ErrorKind, Read, Write};
use std::net::{Shutdown, TcpStream};
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::{Duration, Instant};

use super::message::Message;

/// In bytes, with its line end.
pub const LONGEST_LINE: u64 = 1024;
/// The system's buffer holds minutes of play, so a write that has to wait has nobody reading it.
const LONGEST_WRITE: Duration = Duration::from_millis(1);
const MOST_UNREAD: usize = 256;

/// Tells the main loop, from any thread, that there is something to look at.
pub type Waker = Arc<dyn Fn() + Send + Sync>;

/// Why a link broke.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Trouble {
    Closed,
    Silence,
    Nonsense,
    Flood,
    /// The other side talks, and does not read.
    Deaf,
    /// The other side's game is seconds behind.
    Behind,
    /// This side stood still, as after Ctrl-Z.
    Stalled,
}

pub fn read_line(from: &mut impl BufRead) -> Result<String, Trouble> {
    let mut line = String::new();
    match from.take(LONGEST_LINE).read_line(&mut line).map_err(|error| error.kind()) {
        Ok(_) if line.ends_with('\n') => Ok(line.trim_end().to_owned()),
        Ok(length) if length as u64 == LONGEST_LINE => Err(Trouble::Nonsense),
        Err(ErrorKind::InvalidData) => Err(Trouble::Nonsense),
        Err(ErrorKind::WouldBlock | ErrorKind::TimedOut) => Err(Trouble::Silence),
        _ => Err(Trouble::Closed),
    }
}

/// One deadline for all reads, so that a line that comes byte by byte gets no more time.
struct TimedStream {
    stream: TcpStream,
    deadline: Option<Instant>,
}

impl Read for TimedStream {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if let Some(deadline) = self.deadline {
            let left = deadline.checked_duration_since(Instant::now()).ok_or(ErrorKind::TimedOut)?;
            self.stream.set_read_timeout(Some(left))?;
        }
        self.stream.read(buffer)
    }
}

/// A connection during its greeting, which is read by waiting for it.
pub struct Connection(BufReader<TimedStream>);

impl Connection {
    pub fn new(stream: TcpStream, patience: Duration) -> io::Result<Connection> {
        stream.set_nodelay(true)?;
        stream.set_write_timeout(Some(LONGEST_WRITE))?;
        Ok(Connection(BufReader::new(TimedStream { stream, deadline: Some(Instant::now() + patience) })))
    }

    pub fn read_line(&mut self) -> Result<String, Trouble> {
        read_line(&mut self.0)
    }

    /// A failure shows at the next read.
    pub fn write_line(&mut self, line: impl Display) {
        let _ = self.0.get_mut().stream.write_all(format!("{line}\n").as_bytes());
    }

    pub fn into_wire(mut self, wake: Waker) -> io::Result<Wire> {
        let stream = self.0.get_ref().stream.try_clone()?;
        self.0.get_mut().deadline = None;
        stream.set_read_timeout(None)?;
        let (sender, inbox) = mpsc::sync_channel(MOST_UNREAD);
        thread::Builder::new().spawn(move || {
            loop {
                let message = self.read_line().and_then(|line| Message::read(&line).ok_or(Trouble::Nonsense));
                let is_last = message.is_err();
                let is_wanted = sender.send(message).is_ok();
                wake();
                if is_last || !is_wanted {
                    return;
                }
            }
        })?;
        Ok(Wire { stream, inbox })
    }
}

/// A connection after its greeting. A thread reads it.
pub struct Wire {
    stream: TcpStream,
    inbox: Receiver<Result<Message, Trouble>>,
}

impl Wire {
    /// Waits for the next line only if `until` is still to come.
    pub fn take(&self, until: Instant) -> Option<Result<Message, Trouble>> {
        self.inbox.recv_timeout(until.saturating_duration_since(Instant::now())).ok()
    }

    pub fn write(&mut self, lines: &str) -> Result<(), Trouble> {
        self.stream.write_all(lines.as_bytes()).map_err(|error| match error.kind() {
            ErrorKind::WouldBlock | ErrorKind::TimedOut => Trouble::Deaf,
            _ => Trouble::Closed,
        })
    }
}

impl Drop for Wire {
    /// Ends the reading thread too.
    fn drop(&mut self) {
        let _ = self.stream.shutdown(Shutdown::Both);
    }
}
