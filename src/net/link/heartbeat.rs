//! The pings and pongs of one connection in a network match.
//!
//! Each side sends a ping every second, and answers each ping of its peer (the other player's program) with
//! one pong. This shows that the connection is alive, measures the round-trip time, and acknowledges the
//! payloads (the numbered messages about the match) that were sent before the ping. Every message,
//! whether a ping, a pong or a payload, is one *line* of text.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use crate::net::connection::LinkError;
use crate::net::message::Message;

const PING_INTERVAL: Duration = Duration::from_secs(1);

/// The connection counts as broken if nothing at all arrives for this long.
const SILENCE_TIMEOUT: Duration = Duration::from_secs(3);

/// The connection counts as broken if a ping has no pong after this long, even if other lines arrive.
const PONG_TIMEOUT: Duration = Duration::from_secs(6);

/// A ping that we have sent, and whose pong has not arrived yet.
pub struct PendingPing {
    pub sent_at: Instant,
    /// The sequence number of the last payload that was sent before the ping, or 0 if there was none. The
    /// pong acknowledges the payloads up to this one.
    pub last_sequence_number: u64,
}

/// Decides when to send pings and pongs on one connection, and when that connection has timed out.
pub struct Heartbeat {
    /// Our unanswered pings, oldest first. Pongs arrive in the same order, so they need no identifier.
    pending_pings: VecDeque<PendingPing>,
    next_ping_at: Instant,
    /// The number of the peer's pings that we have not answered yet.
    pongs_to_send: usize,
    /// The time at which the last line of any kind arrived.
    last_received_at: Instant,
}

impl Heartbeat {
    /// Creates the heartbeat of a new connection. Its first ping is due at once.
    pub fn new(now: Instant) -> Heartbeat {
        Heartbeat {
            pending_pings: VecDeque::new(),
            next_ping_at: now,
            pongs_to_send: 0,
            last_received_at: now,
        }
    }

    /// Notes that a line of any kind has arrived, which restarts the timeout for silence.
    pub fn note_line_received(&mut self, now: Instant) {
        self.last_received_at = now;
    }

    /// Notes that the peer has sent a ping, which needs a pong.
    pub fn handle_ping(&mut self) {
        self.pongs_to_send += 1;
    }

    /// Returns the ping that a newly arrived pong answers. It is an error if no ping is waiting for one.
    pub fn handle_pong(&mut self) -> Result<PendingPing, LinkError> {
        self.pending_pings.pop_front().ok_or(LinkError::InvalidMessage)
    }

    /// Returns a ping if one is due, followed by a pong for each of the peer's unanswered pings.
    ///
    /// The caller must send them directly after its payload `last_sequence_number`.
    pub fn take_due_messages(&mut self, last_sequence_number: u64, now: Instant) -> Vec<Message> {
        let mut messages = Vec::new();
        if now >= self.next_ping_at {
            self.next_ping_at = now + PING_INTERVAL;
            self.pending_pings.push_back(PendingPing { sent_at: now, last_sequence_number });
            messages.push(Message::Ping);
        }
        messages.extend(std::iter::repeat_n(Message::Pong, self.pongs_to_send));
        self.pongs_to_send = 0;
        messages
    }

    /// Returns an error if the peer has been silent, or has left a ping unanswered, for too long.
    pub fn check_timeouts(&self, now: Instant) -> Result<(), LinkError> {
        if now >= self.last_received_at + SILENCE_TIMEOUT {
            return Err(LinkError::TimedOut);
        }
        if let Some(oldest_ping) = self.pending_pings.front()
            && now >= oldest_ping.sent_at + PONG_TIMEOUT
        {
            return Err(LinkError::PeerNotReading);
        }
        Ok(())
    }

    /// Returns the time at which the next ping is due or the silence becomes too long, whichever is first.
    pub fn next_deadline(&self) -> Instant {
        self.next_ping_at.min(self.last_received_at + SILENCE_TIMEOUT)
    }
}
