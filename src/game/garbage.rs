//! Grey rows that rise from the floor.

use super::random::{Purpose, Stream};
use super::{Board, RowSet, WIDTH};

const MOST_SHOWING: u32 = 10;

/// The rows to be dug through. Those that show are always the lowest of the board.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Dig {
    holes: Stream,
    last_hole: usize,
    showing: u32,
    /// Showing or still to come.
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
