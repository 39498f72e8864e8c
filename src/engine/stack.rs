//! The locked cells as the search holds them: by rows and by columns, y up from the floor.

use super::bits::{Bitboard, FULL_ROW};
use super::shapes::{Placement, Shapes};
use crate::game::{Block, Board, WIDTH};

const COLUMNS: usize = WIDTH as usize;
/// The board's 40, and room for a piece's box past them.
const ROWS: usize = 48;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stack {
    pub rows: [u16; ROWS],
    pub columns: [u64; COLUMNS],
    pub height: usize,
}

/// A column with one row taken out, and what was above it one lower.
#[inline(always)]
pub fn without_row(column: u64, y: u32) -> u64 {
    let below = (1 << y) - 1;
    column & below | column >> 1 & !below
}

/// The rows of a first board that have gone, a bit each, once some of those that were left go too.
pub fn rows_gone(before: u64, full: u64) -> u64 {
    let (mut gone, mut left, mut full) = (before, !before, full);
    while full != 0 {
        gone |= (full & 1) << left.trailing_zeros();
        (left, full) = (left & (left - 1), full >> 1);
    }
    gone
}

impl Stack {
    /// From rows as bits, the floor's row first.
    pub fn from_rows(given: impl IntoIterator<Item = u16>) -> Stack {
        let mut stack = Stack { rows: [0; ROWS], columns: [0; COLUMNS], height: 0 };
        for (y, row) in given.into_iter().take(40).enumerate().filter(|&(_, row)| row != 0) {
            (stack.rows[y], stack.height) = (row, y + 1);
            for (x, column) in stack.columns.iter_mut().enumerate() {
                *column |= u64::from(row >> x & 1) << y;
            }
        }
        stack
    }

    pub fn of(board: &Board) -> Stack {
        Stack::of_cells(board.stack().iter().rev())
    }

    /// From rows of cells that are filled or not, the floor's row first.
    pub fn of_cells<'a, T: 'a>(rows: impl Iterator<Item = &'a [Option<T>; COLUMNS]>) -> Stack {
        Stack::from_rows(
            rows.map(|row| row.iter().rfold(0, |bits, cell| bits << 1 | u16::from(cell.is_some()))),
        )
    }

    /// With every block grey.
    pub fn board(&self) -> Board {
        let cells = |row: &u16| std::array::from_fn(|x| (row >> x & 1 == 1).then_some(Block::GREY));
        Board::new(&Vec::from_iter(self.rows[..self.height].iter().rev().map(cells)))
    }

    #[inline(always)]
    pub fn field(&self) -> Bitboard {
        let mut field = Bitboard::EMPTY;
        for (y, &row) in self.rows[..self.height].iter().enumerate() {
            field.add_row(y, row);
        }
        field
    }

    #[inline(always)]
    pub fn has_room(&self, shapes: &Shapes, placement: Placement) -> bool {
        let rows = shapes.shape(placement).rows.iter().zip(&self.rows[placement.y.into()..]);
        rows.fold(0, |overlap, (piece, row)| overlap | piece << placement.x & row) == 0
    }

    /// Gives the rows that went, a bit each.
    #[inline(always)]
    pub fn place(&mut self, shapes: &Shapes, placement: Placement) -> u64 {
        let (shape, y) = (shapes.shape(placement), usize::from(placement.y));
        let mut full = 0;
        for (up, (row, piece)) in self.rows[y..y + 4].iter_mut().zip(shape.rows).enumerate() {
            *row |= piece << placement.x;
            full |= u64::from(*row == FULL_ROW) << (y + up);
        }
        for cell in shape.cells {
            self.columns[usize::from(placement.x) + cell.x as usize] |= 1 << (y + cell.y as usize);
        }
        self.height = self.height.max(y + usize::from(shape.height));
        if full != 0 { self.clear() } else { 0 }
    }

    /// Also takes the full rows that a start board may have brought.
    #[inline(always)]
    pub fn clear(&mut self) -> u64 {
        let full = self.columns.iter().fold(u64::MAX, |full, column| full & column);
        let mut left = full;
        while left != 0 {
            let y = left.ilog2();
            self.columns = self.columns.map(|column| without_row(column, y));
            self.rows.copy_within(y as usize + 1..=self.height, y as usize);
            (self.height, left) = (self.height - 1, left ^ 1 << y);
        }
        full
    }

    #[inline(always)]
    pub fn heights(&self) -> [u32; COLUMNS] {
        self.columns.map(|column| u64::BITS - column.leading_zeros())
    }

    pub fn blocks(&self) -> u32 {
        self.columns.iter().map(|column| column.count_ones()).sum()
    }

    /// The empty cells that have a block over them.
    #[inline(always)]
    pub fn covered(&self) -> u32 {
        self.columns.iter().fold(0, |covered, column| covered + column.count_zeros() - column.leading_zeros())
    }

    /// How far each column lies under the lower of its neighbours.
    #[inline(always)]
    pub fn depths(&self) -> [u32; COLUMNS] {
        let heights = self.heights();
        let neighbour = |x: usize| heights.get(x).copied().unwrap_or(u32::MAX);
        std::array::from_fn(|x| neighbour(x.wrapping_sub(1)).min(neighbour(x + 1)).saturating_sub(heights[x]))
    }

    /// The cells that only an I can fill, outside the deepest well.
    #[inline(always)]
    pub fn stranded(&self) -> u32 {
        let beyond_a_hook = self.depths().map(|depth| depth.saturating_sub(2));
        beyond_a_hook.iter().sum::<u32>() - beyond_a_hook.into_iter().fold(0, u32::max)
    }

    #[inline(always)]
    pub fn hash(&self) -> u64 {
        let mix =
            |hash: u64, column: &u64| (hash.rotate_left(23) ^ column).wrapping_mul(0x9E37_79B9_7F4A_7C15);
        self.columns.iter().fold(0, mix)
    }
}
