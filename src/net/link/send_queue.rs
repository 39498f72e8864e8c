//! The outgoing payloads of a network match: the messages about the match itself, such as key presses. Each
//! is stored until the peer (the other player's program) acknowledges it, so that it can be sent again if the
//! connection breaks.

use std::collections::VecDeque;

use crate::net::message::{Message, Payload};

/// Numbers the outgoing payloads from 1, and holds those that have not been acknowledged.
///
/// ```text
/// sequence number   1   2   3 | 4   5   6   7
///                    dropped  | `unacknowledged`
///                           ^               ^
///         `last_acknowledged`               `last_sequence_number()`
/// ```
#[derive(Default)]
pub struct SendQueue {
    /// The sequence number up to which the peer has acknowledged every payload, or 0 if it has acknowledged
    /// none.
    last_acknowledged: u64,
    /// The payloads after `last_acknowledged`, in order.
    unacknowledged: VecDeque<Payload>,
}

impl SendQueue {
    /// Adds a payload, and returns its sequence number.
    pub fn push(&mut self, payload: Payload) -> u64 {
        self.unacknowledged.push_back(payload);
        self.last_sequence_number()
    }

    /// Returns the sequence number of the newest payload, or 0 if there has been none.
    pub fn last_sequence_number(&self) -> u64 {
        self.last_acknowledged + self.unacknowledged.len() as u64
    }

    /// Returns the sequence number of the newest acknowledged payload, or 0 if there has been none.
    pub fn last_acknowledged(&self) -> u64 {
        self.last_acknowledged
    }

    /// Drops the payloads up to and including `sequence_number`, which must be in the range from
    /// [`SendQueue::last_acknowledged`] to [`SendQueue::last_sequence_number`].
    pub fn acknowledge(&mut self, sequence_number: u64) {
        let newly_acknowledged = (sequence_number - self.last_acknowledged) as usize;
        self.unacknowledged.drain(..newly_acknowledged);
        self.last_acknowledged = sequence_number;
    }

    /// Returns a message for each payload after `last_written`, the sequence number of the last one that the
    /// caller has written to the connection. That must be in the range from [`SendQueue::last_acknowledged`]
    /// to [`SendQueue::last_sequence_number`].
    pub fn messages_after(&self, last_written: u64) -> Vec<Message> {
        let first_index = (last_written - self.last_acknowledged) as usize;
        let payloads = self.unacknowledged.range(first_index..).cloned();
        (last_written + 1..)
            .zip(payloads)
            .map(|(sequence_number, payload)| Message::Numbered { sequence_number, payload })
            .collect()
    }
}
