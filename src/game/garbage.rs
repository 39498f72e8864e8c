//! Grey rows that rise from the floor.

use std::collections::VecDeque;

use super::random::{Purpose, Stream};
use super::{Board, HEIGHT, RowSet, WIDTH};

const MOST_SHOWING: u32 = 10;
/// The most rows that rise after one piece of a match.
pub const MOST_RISING: u32 = 8;

/// The holes of the rows that wait to rise, oldest first.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Incoming(VecDeque<usize>);

impl Incoming {
    pub fn rows(&self) -> u32 {
        self.0.len() as u32
    }

    pub fn add(&mut self, rows: u32, hole: usize) {
        self.0.extend((0..rows).map(|_| hole));
    }

    /// Gives what is left of the attack.
    pub fn cancel(&mut self, attack: u32) -> u32 {
        let cancelled = attack.min(self.rows());
        self.0.drain(..cancelled as usize);
        attack - cancelled
    }

    /// False if that pushed a block past the hidden rows.
    pub fn rise(&mut self, board: &mut Board, hidden_rows: i32) -> bool {
        let mut had_room = true;
        for hole in self.0.drain(..MOST_RISING.min(self.rows()) as usize) {
            had_room &= board.raise(hole) && board.stack().len() as i32 <= HEIGHT + hidden_rows;
        }
        had_room
    }
}

/// The rows to be dug through. Those that show are always the lowest of the board.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Dig {
    holes: Stream,
    last_hole: usize,
    pub showing: u32,
    /// The rows that show, and those still to come.
    pub left: u32,
}

impl Dig {
    pub fn new(seed: u64, rows: u32) -> Dig {
        let mut holes = Stream::new(seed, Purpose::Garbage);
        Dig { last_hole: holes.below(WIDTH as usize), holes, showing: 0, left: rows }
    }

    pub fn count(&mut self, cleared: RowSet) {
        let dug = cleared.count_lowest(self.showing);
        self.showing -= dug;
        self.left -= dug;
    }

    /// No hole lies under the one before, or one piece would clear both rows.
    pub fn refill(&mut self, board: &mut Board) {
        while self.showing < self.left.min(MOST_SHOWING) {
            self.last_hole = (self.last_hole + 1 + self.holes.below(WIDTH as usize - 1)) % WIDTH as usize;
            board.raise(self.last_hole);
            self.showing += 1;
        }
    }
}
