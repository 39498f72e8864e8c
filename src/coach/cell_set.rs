//! [`CellSet`], a set of cells of a board, with which the coach (the part of the program that grades moves)
//! tracks holes and pieces as the board changes.
//!
//! A [`Stack`] is the locked blocks of a board as bit masks, and a [`Placement`] is a piece at a position.
//! Both count rows up from the floor, as a set does. Only a [`Point`] counts them down from the top.
//!
//! Sets of rows are passed as a `u64` here, in which bit 0 is the bottom row.

use super::hole_cost::sealed_cells;
use crate::engine::{FULL_ROW, Placement, ShapeTable, Stack, without_row};
use crate::game::{HEIGHT, Point, WIDTH};

/// A set of cells, stored as one integer for each column from the left. Bit 0 of each is the bottom row.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct CellSet {
    pub columns: [u64; WIDTH as usize],
}

/// Returns the positions of the set bits, in rising order.
fn set_bits(bits: u64) -> impl DoubleEndedIterator<Item = u32> {
    (0..u64::BITS).filter(move |position| bits >> position & 1 == 1)
}

impl CellSet {
    /// Returns the cells that a piece fills. `shapes` gives them as offsets from the placement's position.
    pub fn from_placement(shapes: &ShapeTable, placement: Placement) -> CellSet {
        let mut cells = CellSet::default();
        for offset in shapes.shape(placement).cells {
            let x = usize::from(placement.x) + offset.x as usize;
            let row = i32::from(placement.y) + offset.y;
            cells.columns[x] |= 1 << row;
        }
        cells
    }

    /// Creates a set from positions in the game's coordinates, in which y grows downwards.
    pub fn from_points(points: impl IntoIterator<Item = Point>) -> CellSet {
        let mut cells = CellSet::default();
        for point in points {
            let row = HEIGHT - 1 - point.y;
            cells.columns[point.x as usize] |= 1 << row;
        }
        cells
    }

    /// Returns the cells of `stack` that hold a block.
    pub fn blocks_in(stack: &Stack) -> CellSet {
        CellSet { columns: stack.columns }
    }

    /// Returns the *covered* cells of `stack`, which are the empty cells that have a block somewhere above
    /// them.
    pub fn covered_in(stack: &Stack) -> CellSet {
        let columns = stack.columns.map(|blocks| {
            let rows_above_top_block = blocks.leading_zeros();
            // In an empty column the shift would be by all 64 bits, which `checked_shr` refuses.
            let cells_up_to_top_block = u64::MAX.checked_shr(rows_above_top_block).unwrap_or(0);
            cells_up_to_top_block & !blocks
        });
        CellSet { columns }
    }

    /// Returns the covered cells of `stack` into which no piece can slide from the side.
    pub fn sealed_in(stack: &Stack) -> CellSet {
        let covered = CellSet::covered_in(stack).to_stack();
        let sealed_rows = (0..covered.height).map(|y| {
            let open = FULL_ROW & !stack.rows[y] & !covered.rows[y];
            sealed_cells(covered.rows[y], open)
        });
        CellSet::blocks_in(&Stack::from_rows(sealed_rows))
    }

    /// Returns the cells as positions in the game's coordinates.
    pub fn points(self) -> impl Iterator<Item = Point> {
        let points_in_column =
            |(x, column)| set_bits(column).map(move |row| Point::new(x, HEIGHT - 1 - row as i32));
        (0..).zip(self.columns).flat_map(points_in_column)
    }

    /// Returns a stack that has a block in each of these cells.
    pub fn to_stack(self) -> Stack {
        let row_bits = |y: u32| {
            let filled_columns = (0..self.columns.len()).filter(|&x| self.columns[x] >> y & 1 == 1);
            filled_columns.map(|x| 1 << x).sum()
        };
        Stack::from_rows((0..u64::BITS).map(row_bits))
    }

    pub fn count(self) -> u32 {
        self.columns.iter().map(|column| column.count_ones()).sum()
    }

    pub fn is_empty(self) -> bool {
        self == CellSet::default()
    }

    /// Returns the greatest number of cells that are in one column.
    pub fn max_per_column(self) -> u32 {
        self.columns.iter().map(|column| column.count_ones()).fold(0, u32::max)
    }

    /// Returns the rows in which every cell is in the set.
    pub fn full_rows(self) -> u64 {
        self.columns.into_iter().fold(u64::MAX, |rows, column| rows & column)
    }

    /// Returns the rows in which any cell is in the set.
    pub fn occupied_rows(self) -> u64 {
        self.columns.into_iter().fold(0, |rows, column| rows | column)
    }

    pub fn overlaps(self, other: CellSet) -> bool {
        !self.intersection(other).is_empty()
    }

    pub fn shares_column_with(self, other: CellSet) -> bool {
        self.columns.into_iter().zip(other.columns).any(|(own, others)| own != 0 && others != 0)
    }

    pub fn intersection(self, other: CellSet) -> CellSet {
        CellSet { columns: std::array::from_fn(|x| self.columns[x] & other.columns[x]) }
    }

    pub fn union(self, other: CellSet) -> CellSet {
        CellSet { columns: std::array::from_fn(|x| self.columns[x] | other.columns[x]) }
    }

    pub fn difference(self, other: CellSet) -> CellSet {
        CellSet { columns: std::array::from_fn(|x| self.columns[x] & !other.columns[x]) }
    }

    /// Swaps left and right.
    pub fn mirrored(mut self) -> CellSet {
        self.columns.reverse();
        self
    }

    pub fn moved_up(self, row_count: u32) -> CellSet {
        CellSet { columns: self.columns.map(|column| column << row_count) }
    }

    /// Returns where these cells are after `cleared_rows` have been removed. Cells in those rows disappear.
    pub fn after_clearing(mut self, cleared_rows: u64) -> CellSet {
        // The highest row goes first, because removing a row renumbers those above it.
        for row in set_bits(cleared_rows).rev() {
            self.columns = self.columns.map(|column| without_row(column, row));
        }
        self
    }

    /// Returns where these cells were before `cleared_rows` were removed.
    pub fn before_clearing(mut self, cleared_rows: u64) -> CellSet {
        for row in set_bits(cleared_rows) {
            let rows_below = (1 << row) - 1;
            self.columns = self.columns.map(|column| {
                let staying = column & rows_below;
                let rising = column & !rows_below;
                staying | (rising << 1)
            });
        }
        self
    }
}
