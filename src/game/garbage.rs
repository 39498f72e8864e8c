//! *Garbage*: grey rows with one empty cell (the *hole*), which push the stack up from below.
//!
//! In versus, garbage comes from the opponent's line clears and waits in a [`GarbageQueue`]. In the dig mode,
//! the aim is to clear a set number of garbage rows, which [`DigGarbage`] supplies.

use std::collections::VecDeque;

use super::random::{RandomStream, StreamPurpose};
use super::{Board, HEIGHT, RowSet, WIDTH};

/// The most garbage rows that are on the board at one time in the dig mode.
const MAX_DIG_ROWS_ON_BOARD: u32 = 10;

/// The most garbage rows that rise after one piece in versus. The rest wait for the next piece.
pub const MAX_RISING_ROWS: u32 = 8;

/// The most garbage rows that can wait to rise. No game survives this many, so the limit changes no result.
/// It bounds the memory that a replay file full of attacks can take.
pub const MAX_WAITING_ROWS: u32 = 1000;

const COLUMN_COUNT: usize = WIDTH as usize;

/// How a rule set treats the garbage that an opponent has sent.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct GarbageRule {
    /// The ticks for which an attack waits before it can rise. It can be cancelled during that time.
    pub wait_ticks: u32,
    /// The number of pieces in the *opener phase*. An attack by one of a player's first pieces cancels twice
    /// its size, provided that at least as many rows are waiting as the player has sent so far.
    pub opener_pieces: u32,
}

/// The garbage that the opponent has sent, and that has not risen yet.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct GarbageQueue {
    /// The rows, with the oldest first.
    rows: VecDeque<WaitingRow>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct WaitingRow {
    hole_column: usize,
    /// Whether this is the last row of the attack that it came with.
    ends_attack: bool,
    /// The first tick on which the row can rise.
    ready_at_tick: u32,
}

impl GarbageQueue {
    pub fn row_count(&self) -> u32 {
        self.rows.len() as u32
    }

    /// Returns the number of rows that are left of each attack, with the oldest attack first.
    pub fn attack_sizes(&self) -> Vec<u32> {
        let mut sizes = Vec::new();
        let mut size = 0;
        for row in &self.rows {
            size += 1;
            if row.ends_attack {
                sizes.push(size);
                size = 0;
            }
        }
        sizes
    }

    /// Returns the number of rows that have waited for long enough to rise on this tick.
    pub fn ready_row_count(&self, tick: u32) -> u32 {
        self.rows.iter().take_while(|row| row.ready_at_tick <= tick).count() as u32
    }

    /// Adds the rows of one attack, which all have their hole in the same column.
    pub(super) fn add(&mut self, row_count: u32, hole_column: usize, ready_at_tick: u32) {
        for number in 1..=row_count {
            self.rows.push_back(WaitingRow { hole_column, ends_attack: number == row_count, ready_at_tick });
        }
    }

    /// Uses the player's own attack to remove waiting rows. Returns the rows of the attack that are left
    /// over.
    pub fn cancel(&mut self, attack_rows: u32) -> u32 {
        let cancelled_rows = attack_rows.min(self.row_count());
        self.rows.drain(..cancelled_rows as usize);
        attack_rows - cancelled_rows
    }

    /// Moves up to [`MAX_RISING_ROWS`] rows that are ready at `tick` on to the board. Returns `false` if that
    /// pushed a block more than `hidden_rows` above the visible board, which loses the game.
    pub fn rise(&mut self, board: &mut Board, hidden_rows: i32, tick: u32) -> bool {
        let rising_rows = self.ready_row_count(tick).min(MAX_RISING_ROWS);
        let mut had_room = true;
        for WaitingRow { hole_column, .. } in self.rows.drain(..rising_rows as usize) {
            // The board stores a limited number of rows, and loses any block that is pushed out of the top.
            let kept_all_blocks = board.push_garbage_row(hole_column);
            if !kept_all_blocks || board.stack().len() as i32 > HEIGHT + hidden_rows {
                had_room = false;
            }
        }
        had_room
    }
}

/// Where the latest attacks that a player has sent begin and end, so that each can be delivered separately.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct AttackBoundaries {
    /// For each attack, the total number of rows that had been sent before it. The oldest comes first.
    totals: VecDeque<u32>,
}

impl AttackBoundaries {
    /// An attack is delivered at once, or a network's delay later, so only the latest boundaries matter.
    const MAX_COUNT: usize = 32;

    pub(super) fn add(&mut self, total_rows_sent: u32) {
        if self.totals.len() == AttackBoundaries::MAX_COUNT {
            self.totals.pop_front();
        }
        self.totals.push_back(total_rows_sent);
    }

    /// Returns the first boundary after this many rows, as a total number of rows, if there is one.
    pub(super) fn first_after(&self, rows: u32) -> Option<u32> {
        self.totals.iter().copied().find(|&total| total > rows)
    }
}

/// The garbage of the dig mode. In other modes it has no rows.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct DigGarbage {
    random: RandomStream,
    last_hole_column: usize,
    /// The number of garbage rows on the board. They are always its lowest rows.
    pub rows_on_board: u32,
    /// The number of rows that remain to be cleared, including those on the board.
    pub rows_left: u32,
}

impl DigGarbage {
    pub fn new(seed: u64, total_rows: u32) -> DigGarbage {
        let mut random = RandomStream::new(seed, StreamPurpose::Garbage);
        let last_hole_column = random.next_below(COLUMN_COUNT);
        DigGarbage { random, last_hole_column, rows_on_board: 0, rows_left: total_rows }
    }

    /// Reduces `rows_on_board` and `rows_left` by the number of garbage rows that a piece has cleared.
    pub fn count_cleared(&mut self, cleared_rows: RowSet) {
        let garbage_rows = cleared_rows.count_lowest(self.rows_on_board);
        self.rows_on_board -= garbage_rows;
        self.rows_left -= garbage_rows;
    }

    /// Adds garbage rows to the board until it has as many as it may, or all that are left.
    pub fn refill(&mut self, board: &mut Board) {
        while self.rows_on_board < self.rows_left.min(MAX_DIG_ROWS_ON_BOARD) {
            // A hole is never directly under the previous one, or a single piece could clear both rows.
            let shift = 1 + self.random.next_below(COLUMN_COUNT - 1);
            self.last_hole_column = (self.last_hole_column + shift) % COLUMN_COUNT;
            board.push_garbage_row(self.last_hole_column);
            self.rows_on_board += 1;
        }
    }
}
