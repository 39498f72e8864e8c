//! The last exchange of a network match, when the local player leaves it.
//!
//! The leaving side sends `quit`, and the *peer* (the other player's program) answers `bye`, which is
//! [`Payload::QuitAcknowledged`]. Leaving forfeits the *round*, which is the game of the match that is in
//! play.
//!
//! Each side saves its own copy of the round, built from *reports*: the messages that say which inputs a
//! player made and which tick they have reached. The peer goes on sending reports until `quit` reaches it, so
//! the leaving side must read up to the answer for the two copies to be the same. Waiting also keeps the
//! connection open until `quit` has been read.

use std::thread;
use std::time::{Duration, Instant};

use super::remote_round::{LOCAL, RemoteRound};
use crate::app::App;
use crate::net::{Link, LinkEvent, Payload};
use crate::round::Side;

/// The time that the peer has to answer.
const ANSWER_TIMEOUT: Duration = Duration::from_secs(2);

/// How often [`Goodbye::wait`] looks for the answer.
const POLL_INTERVAL: Duration = Duration::from_millis(2);

/// How far the exchange has got.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Goodbye {
    /// `quit` has been sent, and the answer is due by the deadline.
    AwaitingAnswer { deadline: Instant },
    /// The peer has answered, or it is no use waiting any longer.
    Finished,
    /// The peer had sent its own `quit` before ours reached it.
    BothQuit,
    /// There was no connection to send `quit` on.
    NotSent,
}

impl Goodbye {
    /// Sends `quit`, after everything else that is queued on `link`, the connection to the peer.
    pub fn send(link: &mut Link, now: Instant) -> Goodbye {
        link.send(Payload::Quit);
        link.flush(now);
        if link.is_connected() {
            Goodbye::AwaitingAnswer { deadline: now + ANSWER_TIMEOUT }
        } else {
            Goodbye::NotSent
        }
    }

    /// Returns the time at which the wait for the answer ends, or `None` if it has ended.
    pub fn deadline(self) -> Option<Instant> {
        match self {
            Goodbye::AwaitingAnswer { deadline } => Some(deadline),
            Goodbye::Finished | Goodbye::BothQuit | Goodbye::NotSent => None,
        }
    }

    pub fn is_awaiting_answer(self) -> bool {
        self.deadline().is_some()
    }

    /// Reads what has arrived, without waiting. The peer's reports go to the `round` in play, if there is
    /// one.
    pub fn poll(&mut self, link: &mut Link, mut round: Option<&mut RemoteRound>, now: Instant) {
        let Some(deadline) = self.deadline() else { return };
        while let Some(event) = link.poll(now) {
            // Only messages matter here. Whether the connection has broken is checked after the loop.
            let LinkEvent::Received(payload) = event else { continue };
            if payload == Payload::Quit {
                *self = Goodbye::BothQuit;
                return;
            }
            let is_protocol_violation =
                round.as_mut().is_some_and(|round| round.handle_peer_payload(&payload).is_err());
            if payload == Payload::QuitAcknowledged || is_protocol_violation {
                *self = Goodbye::Finished;
                return;
            }
        }
        if !link.is_connected() || now >= deadline {
            *self = Goodbye::Finished;
        }
    }

    /// Polls until the wait for the answer has ended. This blocks, so it is only for a worker thread, or for
    /// the program's shutdown after the main loop has ended.
    pub fn wait(&mut self, link: &mut Link, mut round: Option<&mut RemoteRound>) {
        loop {
            self.poll(link, round.as_deref_mut(), Instant::now());
            if !self.is_awaiting_answer() {
                return;
            }
            thread::sleep(POLL_INTERVAL);
        }
    }

    /// Ends and saves the round that the local player has left. They lose it by forfeit, unless the peer has
    /// left too, which makes it a draw.
    pub fn end_round(self, round: &mut RemoteRound, link: &mut Link, app: &mut App) {
        match self {
            Goodbye::AwaitingAnswer { .. } | Goodbye::Finished => round.forfeit(&[LOCAL], link, app),
            Goodbye::BothQuit => round.forfeit(&Side::BOTH, link, app),
            // The peer cannot learn of a forfeit, and will save the round as unfinished. `abandon` does the
            // same on this side.
            Goodbye::NotSent => round.abandon(link, app),
        }
    }
}
