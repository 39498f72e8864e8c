//! The garbage of one player in a TETR.IO match: how it arrives, is cancelled and rises.
//!
//! An attack *arrives* and can be cancelled at once. The server *confirms* it a moment later, and it can rise
//! some frames after that. Two attacks that cross on their way cancel each other as they arrive.

use std::collections::VecDeque;

use jiff::Timestamp;

use super::events::IncomingAttack;
use super::options::GarbageOptions;
use super::random::Generator;
use crate::game::WIDTH;

/// From 2025-02-16, the opener phase is one piece longer than before.
const LONGER_OPENER_PHASE_SINCE: Timestamp = Timestamp::constant(1_739_664_000, 0);
/// From 2025-05-06 at 19:00 UTC, cancelling an attack draws the next hole as raising it would.
const NEWER_HOLE_RULE_SINCE: Timestamp = Timestamp::constant(1_746_558_000, 0);

struct WaitingAttack {
    id: u64,
    rows: u32,
    hole_column: Option<usize>,
    confirmed_at_frame: Option<u32>,
}

/// An attack of this player that the opponent may not have received yet.
struct SentAttack {
    /// Attacks are numbered from 1.
    number: u64,
    rows: u32,
}

pub struct Garbage<'a> {
    options: &'a GarbageOptions,
    opener_pieces: u32,
    has_newer_hole_rule: bool,
    waiting: VecDeque<WaitingAttack>,
    /// The sum of the rows of the waiting attacks.
    waiting_rows: u32,
    in_transit: VecDeque<SentAttack>,
    attacks_sent: u64,
    rows_sent: u32,
    /// The generator that chooses the holes.
    pub generator: Generator,
    /// The column of the next hole, or `None` before the first.
    hole_column: Option<usize>,
    /// Whether that column was chosen at the end of an attack, and no row has used it yet.
    is_hole_fresh: bool,
}

impl<'a> Garbage<'a> {
    /// Creates the state at the start of a game. Without a `date`, the latest rules apply.
    pub fn new(options: &'a GarbageOptions, seed: i64, date: Option<Timestamp>) -> Garbage<'a> {
        let is_before = |change: Timestamp| date.is_some_and(|date| date < change);
        Garbage {
            options,
            opener_pieces: options.opener_pieces.saturating_sub(is_before(LONGER_OPENER_PHASE_SINCE).into()),
            has_newer_hole_rule: !is_before(NEWER_HOLE_RULE_SINCE),
            waiting: VecDeque::new(),
            waiting_rows: 0,
            in_transit: VecDeque::new(),
            attacks_sent: 0,
            rows_sent: 0,
            generator: Generator::new(seed),
            hole_column: None,
            is_hole_fresh: false,
        }
    }

    pub fn waiting_rows(&self) -> u32 {
        self.waiting_rows
    }

    /// Receives an attack, and returns the number of its rows that are left to wait.
    pub fn receive(&mut self, attack: IncomingAttack) -> u32 {
        let mut rows = attack.rows;
        if let Some(acknowledged) = attack.acknowledged {
            while self.in_transit.front().is_some_and(|sent| sent.number <= acknowledged) {
                self.in_transit.pop_front();
            }
            while rows > 0
                && let Some(sent) = self.in_transit.front_mut()
            {
                let cancelled_rows = rows.min(sent.rows);
                rows -= cancelled_rows;
                sent.rows -= cancelled_rows;
                if sent.rows == 0 {
                    self.in_transit.pop_front();
                }
            }
        }
        if rows > 0 {
            let IncomingAttack { id, hole_column, .. } = attack;
            self.waiting.push_back(WaitingAttack { id, rows, hole_column, confirmed_at_frame: None });
            self.waiting_rows += rows;
        }
        rows
    }

    pub fn confirm(&mut self, id: u64, frame: u32) {
        if let Some(attack) = self.waiting.iter_mut().find(|attack| attack.id == id) {
            attack.confirmed_at_frame = Some(frame);
        }
    }

    /// Cancels waiting rows with an attack by the piece with this number, counted from 1, and sends the rest.
    pub fn attack(&mut self, rows: u32, piece_number: u32) {
        let cancels_twice = piece_number <= self.opener_pieces && self.waiting_rows >= self.rows_sent;
        let sent_rows = self.cancel(rows);
        if cancels_twice {
            self.cancel(rows);
        }
        if sent_rows > 0 {
            self.attacks_sent += 1;
            self.rows_sent = self.rows_sent.saturating_add(sent_rows);
            self.in_transit.push_back(SentAttack { number: self.attacks_sent, rows: sent_rows });
        }
    }

    /// Removes up to `rows` waiting rows, and returns how many more it could have removed.
    fn cancel(&mut self, mut rows: u32) -> u32 {
        while rows > 0
            && let Some(attack) = self.waiting.front_mut()
        {
            let cancelled_rows = rows.min(attack.rows);
            rows -= cancelled_rows;
            attack.rows -= cancelled_rows;
            self.waiting_rows -= cancelled_rows;
            if attack.rows == 0 {
                self.waiting.pop_front();
                if self.has_newer_hole_rule {
                    self.end_attack();
                }
            }
        }
        rows
    }

    /// Takes the rows that are ready at `frame` from the queue, up to the cap, and returns their holes.
    pub fn take_rising_rows(&mut self, frame: f64) -> Vec<usize> {
        // The sort is stable, and puts the attacks that are not confirmed last.
        self.waiting.make_contiguous().sort_by_key(|attack| attack.confirmed_at_frame.unwrap_or(u32::MAX));

        let mut holes = Vec::new();
        while holes.len() < self.options.cap as usize
            && let Some(attack) = self.waiting.front_mut()
        {
            let is_ready = attack
                .confirmed_at_frame
                .is_some_and(|confirmed| f64::from(confirmed) + self.options.wait <= frame);
            if !is_ready {
                break;
            }
            attack.rows -= 1;
            self.waiting_rows -= 1;
            let is_last_row = attack.rows == 0;
            let recorded_hole = attack.hole_column;
            holes.push(recorded_hole.unwrap_or_else(|| self.next_hole()));
            if is_last_row {
                self.waiting.pop_front();
                self.end_attack();
            }
        }
        holes
    }

    fn next_hole(&mut self) -> usize {
        let kept_column = self.hole_column.filter(|_| {
            // This number is drawn even when it cannot make a difference.
            let wants_change = self.generator.draw() < self.options.new_hole_within_attack;
            !wants_change || self.is_hole_fresh
        });
        self.is_hole_fresh = false;
        kept_column.unwrap_or_else(|| self.choose_column())
    }

    fn end_attack(&mut self) {
        if self.generator.draw() < self.options.new_hole_between_attacks {
            self.choose_column();
            self.is_hole_fresh = self.has_newer_hole_rule;
        }
    }

    fn choose_column(&mut self) -> usize {
        *self.hole_column.insert(self.generator.draw_below(WIDTH as usize))
    }
}
