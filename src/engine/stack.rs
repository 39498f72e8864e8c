//! The stack, which is the blocks that have locked on the board, in the form that the bots' search for moves
//! copies and rates.
//!
//! A [`Stack`] holds each block twice, as a bit of its row and as a bit of its column, because some questions
//! are quickest by rows and others by columns. Rows are numbered up from the floor, and columns from the
//! left. A *row mask* is a `u64` in which bit `y` stands for row `y`.
//!
//! A [`Placement`] is a piece at a position: `x` is its leftmost column and `y` its lowest row. A
//! [`ShapeTable`] gives the piece's cells relative to that corner, both as points and as four rows of bits.

use std::array;

use super::bitboard::{Bitboard, FULL_ROW};
use super::shapes::{Placement, ShapeTable};
use crate::game::board::BUFFER_ROWS;
use crate::game::{Block, Board, HEIGHT, WIDTH};

pub const COLUMNS: usize = WIDTH as usize;
/// The number of rows in which there can be blocks: the visible board and the space above it.
const BOARD_ROWS: usize = (HEIGHT + BUFFER_ROWS) as usize;
/// The number of rows that are stored. The rows beyond [`BOARD_ROWS`] are spare, so that a piece's four rows
/// of bits are in bounds even at the top of the board.
const STORED_ROWS: usize = 48;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stack {
    /// The blocks of each row, with the left column in the lowest bit.
    pub rows: [u16; STORED_ROWS],
    /// The blocks of each column, as a row mask.
    pub columns: [u64; COLUMNS],
    /// The number of rows from the floor up to and including the highest block.
    pub height: usize,
}

/// Removes row `y` from a row mask, and moves the rows above it down by one, as a line clear does.
#[inline(always)]
pub fn without_row(row_mask: u64, y: u32) -> u64 {
    let rows_below = (1 << y) - 1;
    (row_mask & rows_below) | ((row_mask >> 1) & !rows_below)
}

/// Does [`without_row`] for each row of the row mask `removed`.
#[inline(always)]
pub fn without_rows(mut row_mask: u64, mut removed: u64) -> u64 {
    while removed != 0 {
        // The highest row goes first, so that the others keep their numbers.
        let y = removed.ilog2();
        row_mask = without_row(row_mask, y);
        removed ^= 1 << y;
    }
    row_mask
}

/// Keeps track of which rows of an original board have been cleared, although each clear renumbers the rows.
///
/// `cleared_before` is a row mask of the original board. `newly_cleared` is a row mask of the board that
/// those earlier clears have left. Returns both together, as a row mask of the original board. For example,
/// once row 0 has been cleared (`0b001`), a clear of the new row 1 (`0b010`) removes the original row 2
/// (`0b101`).
pub fn merge_cleared_row_masks(cleared_before: u64, mut newly_cleared: u64) -> u64 {
    let mut cleared = cleared_before;
    let mut remaining_rows = !cleared_before;
    while newly_cleared != 0 {
        // The lowest bits of the two masks stand for the same row. Both are dropped once it has been copied.
        let original_y = remaining_rows.trailing_zeros();
        cleared |= (newly_cleared & 1) << original_y;
        remaining_rows &= remaining_rows - 1;
        newly_cleared >>= 1;
    }
    cleared
}

impl Stack {
    /// Builds a stack from rows of bits, starting at the floor. Rows past the top of the board are ignored.
    pub fn from_rows(rows: impl IntoIterator<Item = u16>) -> Stack {
        let mut stack = Stack { rows: [0; STORED_ROWS], columns: [0; COLUMNS], height: 0 };
        for (y, row) in rows.into_iter().take(BOARD_ROWS).enumerate() {
            if row == 0 {
                continue;
            }
            stack.rows[y] = row;
            stack.height = y + 1;
            for (x, column) in stack.columns.iter_mut().enumerate() {
                *column |= u64::from((row >> x) & 1) << y;
            }
        }
        stack
    }

    pub fn from_board(board: &Board) -> Stack {
        // The game's board lists its rows from the top down.
        Stack::from_cells(board.stack().iter().rev())
    }

    /// Builds a stack from rows of cells, starting at the floor. Any cell that is `Some` is a block.
    pub fn from_cells<'a, T: 'a>(rows: impl Iterator<Item = &'a [Option<T>; COLUMNS]>) -> Stack {
        let row_to_bits = |row: &[Option<T>; COLUMNS]| {
            row.iter().rfold(0, |bits, cell| (bits << 1) | u16::from(cell.is_some()))
        };
        Stack::from_rows(rows.map(row_to_bits))
    }

    /// Converts the stack to one of the game's boards, on which every block is grey.
    pub fn to_board(self) -> Board {
        let has_block = |bits: u16, x: usize| (bits >> x) & 1 == 1;
        let bits_to_row = |&bits: &u16| array::from_fn(|x| has_block(bits, x).then_some(Block::GREY));
        let rows_from_top: Vec<_> = self.rows[..self.height].iter().rev().map(bits_to_row).collect();
        Board::new(&rows_from_top)
    }

    /// Returns the blocks in the form that the move generator takes.
    #[inline(always)]
    pub fn bitboard(&self) -> Bitboard {
        let mut blocks = Bitboard::EMPTY;
        for (y, &row) in self.rows[..self.height].iter().enumerate() {
            blocks.add_to_row(y, row);
        }
        blocks
    }

    /// Returns whether a piece in this position overlaps no block. It must be between the walls.
    #[inline(always)]
    pub fn has_room(&self, shapes: &ShapeTable, placement: Placement) -> bool {
        let piece_rows = &shapes.shape(placement).rows;
        let stack_rows = &self.rows[placement.y.into()..];
        let mut overlap = 0;
        for (piece_row, stack_row) in piece_rows.iter().zip(stack_rows) {
            overlap |= (piece_row << placement.x) & stack_row;
        }
        overlap == 0
    }

    /// Locks a piece and clears any lines. Returns a row mask of those lines, numbered as before the clear.
    #[inline(always)]
    pub fn place(&mut self, shapes: &ShapeTable, placement: Placement) -> u64 {
        let shape = shapes.shape(placement);
        let bottom = usize::from(placement.y);
        let stack_rows = &mut self.rows[bottom..bottom + shape.rows.len()];
        let mut full_rows = 0;
        for (rows_up, (stack_row, piece_row)) in stack_rows.iter_mut().zip(shape.rows).enumerate() {
            *stack_row |= piece_row << placement.x;
            let is_full = *stack_row == FULL_ROW;
            full_rows |= u64::from(is_full) << (bottom + rows_up);
        }
        for cell in shape.cells {
            let x = usize::from(placement.x) + cell.x as usize;
            let y = bottom + cell.y as usize;
            self.columns[x] |= 1 << y;
        }
        self.height = self.height.max(bottom + usize::from(shape.height));
        if full_rows != 0 { self.clear_full_rows() } else { 0 }
    }

    /// Removes every full row, including any that the board started with. Returns a row mask of them.
    #[inline(always)]
    pub fn clear_full_rows(&mut self) -> u64 {
        let full_rows = self.columns.iter().fold(u64::MAX, |common, column| common & column);
        let mut rows_to_remove = full_rows;
        while rows_to_remove != 0 {
            // The highest row goes first, so that the others keep their numbers.
            let y = rows_to_remove.ilog2();
            self.columns = self.columns.map(|column| without_row(column, y));
            self.rows.copy_within(y as usize + 1..=self.height, y as usize);
            self.height -= 1;
            rows_to_remove ^= 1 << y;
        }
        full_rows
    }

    /// Returns the height of each column in rows, up to and including its highest block.
    #[inline(always)]
    pub fn column_heights(&self) -> [u32; COLUMNS] {
        self.columns.map(|column| u64::BITS - column.leading_zeros())
    }

    pub fn count_blocks(&self) -> u32 {
        self.columns.iter().map(|column| column.count_ones()).sum()
    }

    /// Returns the number of empty cells that have a block somewhere above them.
    #[inline(always)]
    pub fn count_covered_cells(&self) -> u32 {
        // A column's leading zeros are the empty cells above its highest block.
        self.columns.iter().fold(0, |total, column| total + column.count_zeros() - column.leading_zeros())
    }

    /// Returns for each column how many rows its top lies below the lower of its two neighbours, or 0 if it
    /// does not. A wall counts as a neighbour of unlimited height.
    #[inline(always)]
    pub fn well_depths(&self) -> [u32; COLUMNS] {
        let heights = self.column_heights();
        let height_or_wall = |x: usize| heights.get(x).copied().unwrap_or(u32::MAX);
        array::from_fn(|x| {
            // Left of column 0 the index wraps around, and so is out of range as it is at the right wall.
            let lower_neighbour = height_or_wall(x.wrapping_sub(1)).min(height_or_wall(x + 1));
            lower_neighbour.saturating_sub(heights[x])
        })
    }

    /// Returns the number of cells that lie so deep in a well, a gap one column wide, that only an I can fill
    /// them. The deepest well is left out, since a player keeps one open on purpose. Only the other wells
    /// need an *extra* I.
    #[inline(always)]
    pub fn count_cells_needing_extra_i(&self) -> u32 {
        /// The number of rows of a well that a J or an L can fill.
        const J_OR_L_REACH_ROWS: u32 = 2;
        let cells_by_well = self.well_depths().map(|depth| depth.saturating_sub(J_OR_L_REACH_ROWS));
        let cells_in_deepest_well = cells_by_well.into_iter().fold(0, u32::max);
        cells_by_well.iter().sum::<u32>() - cells_in_deepest_well
    }

    /// Returns a fast hash of the blocks, which is the same on every machine.
    #[inline(always)]
    pub fn hash(&self) -> u64 {
        /// 2^64 divided by the golden ratio, the usual multiplier for this kind of hash.
        const MULTIPLIER: u64 = 0x9E37_79B9_7F4A_7C15;
        /// A multiplication only mixes bits upwards, so each step also rotates the high bits down.
        const ROTATION_BITS: u32 = 23;
        let mix =
            |hash: u64, column: &u64| (hash.rotate_left(ROTATION_BITS) ^ column).wrapping_mul(MULTIPLIER);
        self.columns.iter().fold(0, mix)
    }
}
