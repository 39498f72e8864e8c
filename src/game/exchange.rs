//! How a [`Game`] sends attacks to its opponent, and receives the opponent's.
//!
//! An *attack* is rows of garbage that share one hole. A player's attack first *cancels* rows that are
//! waiting to rise on their own board, and only the rest is sent. The caller carries it to the other game.

use std::time::Duration;

use super::{Clear, Game};

impl Game {
    /// Adds an attack of the opponent to the garbage that is waiting.
    pub fn receive_attack(&mut self, rows: u32, hole_column: usize) {
        self.incoming_garbage.add(rows, hole_column, self.ticks + self.rules.garbage.wait_ticks);
    }

    /// Returns how many of the last `rows` rows that this game has sent belong to the first attack among
    /// them. A clear can make several attacks, which are delivered one at a time.
    pub fn next_undelivered_attack_rows(&self, rows: u32) -> u32 {
        let earlier_rows = self.garbage_sent - rows;
        match self.attack_boundaries.first_after(earlier_rows) {
            Some(boundary) => boundary - earlier_rows,
            None => rows,
        }
    }

    /// Returns whether the attack of this game includes surges. Another program has counted that of an
    /// imported game, perhaps without them.
    pub fn has_surge(&self) -> bool {
        self.rules.attack.surge().is_some() && self.imported.is_none_or(|imported| imported.rules.has_surge)
    }

    /// Returns the rows of the surge that the back-to-back chain has stored, which the next clear sends
    /// unless it extends the chain.
    pub fn stored_surge_rows(&self) -> u32 {
        if !self.has_surge() {
            return 0;
        }
        // Attacks only grow in versus.
        let time = if self.mode.is_versus() { self.time() } else { Duration::ZERO };
        self.rules.attack.surge_rows(self.streak.difficult_clears, time)
    }

    /// Returns how many of the waiting rows of garbage have waited for long enough to rise.
    pub fn ready_garbage_rows(&self) -> u32 {
        self.incoming_garbage.ready_row_count(self.ticks)
    }

    /// Counts the attack of a clear, cancels waiting garbage with it, and sends the rest.
    pub(super) fn send_attack(&mut self, clear: &Clear) {
        self.attack = self.attack.saturating_add(clear.attack);
        if !self.mode.is_versus() {
            self.cancel_and_send(clear.attack);
            return;
        }
        for rows in self.rules.attack.attacks_in_versus(clear, self.time()) {
            let sent_before_attack = self.garbage_sent;
            self.cancel_and_send(rows);
            if self.rules.attack.sends_separate_attacks() && self.garbage_sent > sent_before_attack {
                self.attack_boundaries.add(sent_before_attack);
            }
        }
    }

    fn cancel_and_send(&mut self, rows: u32) {
        let is_in_opener_phase = self.pieces_locked <= self.rules.garbage.opener_pieces;
        let cancels_twice = is_in_opener_phase && self.incoming_garbage.row_count() >= self.garbage_sent;
        self.garbage_sent = self.garbage_sent.saturating_add(self.incoming_garbage.cancel(rows));
        if cancels_twice {
            // What is left of this extra power is never sent.
            self.incoming_garbage.cancel(rows);
        }
    }
}
