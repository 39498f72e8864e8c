//! Grey rows that rise from the floor.

use std::collections::VecDeque;

use super::random::{RandomStream, StreamPurpose};
use super::{Board, HEIGHT, RowSet, WIDTH};

const MOST_SHOWING: u32 = 10;
/// The most rows that rise after one piece of a match.
pub const MAX_RISING_ROWS: u32 = 8;

/// The holes of the rows that wait to rise, oldest first.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct GarbageQueue(VecDeque<usize>);

impl GarbageQueue {
    pub fn row_count(&self) -> u32 {
        self.0.len() as u32
    }

    pub fn add(&mut self, rows: u32, hole: usize) {
        self.0.extend((0..rows).map(|_| hole));
    }

    /// Gives what is left of the attack.
    pub fn cancel(&mut self, attack: u32) -> u32 {
        let cancelled = attack.min(self.row_count());
        self.0.drain(..cancelled as usize);
        attack - cancelled
    }

    /// False if that pushed a block past the hidden rows.
    pub fn rise(&mut self, board: &mut Board, hidden_rows: i32) -> bool {
        let mut had_room = true;
        for hole in self.0.drain(..MAX_RISING_ROWS.min(self.row_count()) as usize) {
            had_room &= board.push_garbage_row(hole) && board.stack().len() as i32 <= HEIGHT + hidden_rows;
        }
        had_room
    }
}

/// The rows to be dug through. Those that show are always the lowest of the board.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct DigGarbage {
    holes: RandomStream,
    last_hole: usize,
    pub rows_on_board: u32,
    /// The rows that show, and those still to come.
    pub rows_left: u32,
}

impl DigGarbage {
    pub fn new(seed: u64, rows: u32) -> DigGarbage {
        let mut holes = RandomStream::new(seed, StreamPurpose::Garbage);
        DigGarbage { last_hole: holes.next_below(WIDTH as usize), holes, rows_on_board: 0, rows_left: rows }
    }

    pub fn count(&mut self, cleared: RowSet) {
        let dug = cleared.count_lowest(self.rows_on_board);
        self.rows_on_board -= dug;
        self.rows_left -= dug;
    }

    /// No hole lies under the one before, or one piece would clear both rows.
    pub fn refill(&mut self, board: &mut Board) {
        while self.rows_on_board < self.rows_left.min(MOST_SHOWING) {
            self.last_hole =
                (self.last_hole + 1 + self.holes.next_below(WIDTH as usize - 1)) % WIDTH as usize;
            board.push_garbage_row(self.last_hole);
            self.rows_on_board += 1;
        }
    }
}
