//! Gathers everything that the main loop reacts to, so that the loop has a single place to wait.
//!
//! Input comes straight from the terminal. The threads that watch for signals and that access the disk send a
//! [`LoopEvent`] through an [`InboxSender`], which also wakes the loop.
//!
//! Threads that do slow work, such as a bot's search, or that serve a network connection send no event. They
//! only wake the loop, and the screen that is waiting for their result then polls for it.

use std::io;
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::Instant;

use crate::store::DiskReport;
use crate::terminal::{Reader, TerminalEvent, Waker};

pub enum LoopEvent {
    /// Input from the terminal, or a signal. A panic on another thread arrives as a signal to quit.
    Terminal(TerminalEvent),
    /// A message from the thread that reads and writes saved games.
    Disk(DiskReport),
}

/// The main loop's source of events.
pub struct Inbox {
    terminal: Reader,
    from_other_threads: Receiver<LoopEvent>,
}

/// Reaches the main loop from any thread.
#[derive(Clone)]
pub struct InboxSender {
    sender: Sender<LoopEvent>,
    waker: Waker,
}

impl Inbox {
    pub fn open() -> io::Result<(Inbox, InboxSender)> {
        let (terminal, waker) = Reader::open()?;
        let (sender, from_other_threads) = mpsc::channel();
        Ok((Inbox { terminal, from_other_threads }, InboxSender { sender, waker }))
    }

    /// Sleeps until there is an event, another thread wakes the loop, or `deadline` passes. `None` means no
    /// deadline. Returns all the events that have arrived, which may be none.
    pub fn wait(&mut self, deadline: Option<Instant>) -> Vec<LoopEvent> {
        // Input goes first, so that a signal to quit cannot overtake keys that have already been read.
        let input = self.terminal.wait(deadline).into_iter().map(LoopEvent::Terminal);
        input.chain(self.from_other_threads.try_iter()).collect()
    }
}

impl InboxSender {
    pub fn send(&self, event: LoopEvent) {
        // Sending fails only if the main loop has ended.
        let _ = self.sender.send(event);
        self.wake_loop();
    }

    pub fn wake_loop(&self) {
        self.waker.wake();
    }
}
