//! Recognises T-spin slots on a stack, finished or not, so that the evaluation can reward building them.
//!
//! A slot is a gap in the shape of a T. It also needs a *roof*, an overhang that the T can only get under by
//! rotating. In the diagrams below, `T` marks the slot's cells, `X` a block, `R` the roof, `.` an empty cell
//! and `?` any cell. Mirror images count too.
//!
//! Each column is a `u64` with bit `y` for row `y`, counted up from the floor. So a few shifts test a shape
//! at every height at once: `column << 1` has bit `y` set if there is a block one row below `y`, and
//! `column >> 1` if there is one a row above. Each resulting mask, such as `has_notch`, has bit `y` set if
//! its condition holds for a T whose centre is in row `y`.

use super::stack::{COLUMNS, Stack};
use crate::game::CELLS_PER_PIECE;

/// A slot is graded by the number of blocks, besides the T, that are missing from the lines that its spin
/// would clear. Any number above this one counts as this one.
const MAX_MISSING_BLOCKS: u32 = 7;
const NO_SLOT: u32 = 0;
const FIRST_UNROOFED_GRADE: u32 = 1;
const FIRST_ROOFED_GRADE: u32 = FIRST_UNROOFED_GRADE + MAX_MISSING_BLOCKS + 1;
/// The number of different grades; see [`SlotGrades`].
pub const SLOT_GRADE_COUNT: u32 = FIRST_ROOFED_GRADE + MAX_MISSING_BLOCKS + 1;

const LINES_PER_DOUBLE: usize = 2;
const LINES_PER_TRIPLE: usize = 3;

/// How close the stack is to a T-spin double and to a T-spin triple.
///
/// A grade is 0 if there is no slot, 1 to 8 for a slot without a roof, and 9 to 16 for one with a roof.
/// Within each range it rises as the lines that the spin would clear fill up.
pub struct SlotGrades {
    pub double: u32,
    pub triple: u32,
}

/// The slots of one shape, as masks of the rows in which the T's centre would be.
#[derive(Default)]
struct Slots {
    all: u64,
    roofed: u64,
}

/// Grades the slots of a stack. `walled_columns` holds the stack's columns between two solid ones.
#[inline(always)]
pub fn grade_t_slots(stack: &Stack, walled_columns: &[u64; COLUMNS + 2]) -> SlotGrades {
    let mut doubles = Slots::default();
    let mut triples = Slots::default();
    for x in 1..COLUMNS + 1 {
        let left = walled_columns[x - 1];
        let middle = walled_columns[x];
        let right = walled_columns[x + 1];
        doubles.add_doubles(left, middle, right);
        triples.add_triples(left, middle, right);
        triples.add_triples(right, middle, left);
    }
    SlotGrades {
        double: doubles.grade(stack, LINES_PER_DOUBLE),
        triple: triples.grade(stack, LINES_PER_TRIPLE),
    }
}

/// Returns a mask of the rows above the highest block of a column. It is empty for a side wall of the board.
#[inline(always)]
fn rows_open_to_sky(column: u64) -> u64 {
    let is_wall = column == u64::MAX;
    let height = u64::BITS - column.leading_zeros();
    if is_wall { 0 } else { u64::MAX << height }
}

impl Slots {
    /// Adds the slots for a T-spin double that span these three columns.
    ///
    /// ```text
    /// R . .
    /// T T T     row y
    /// X T X
    /// ```
    #[inline(always)]
    fn add_doubles(&mut self, left: u64, middle: u64, right: u64) {
        let has_notch_below = (left & right & rows_open_to_sky(middle)) << 1;
        let has_room_for_arms = !left & !right;
        let has_way_in = rows_open_to_sky(left) | rows_open_to_sky(right);
        let slots = has_notch_below & has_room_for_arms & has_way_in;
        let has_roof = (left | right) >> 1;
        self.all |= slots;
        self.roofed |= slots & has_roof;
    }

    /// Adds the slots for a T-spin triple in which the T stands upright in the `middle` column and points
    /// into the `front` column. It gets in from above that column. The roof needs both `R` blocks.
    ///
    /// ```text
    /// front  middle  back
    ///   .      R      ?
    ///   .      .      R
    ///   X      T      X
    ///   T      T      ?     row y
    ///   X      T      ?
    ///   ?      X      ?     or the floor
    /// ```
    #[inline(always)]
    fn add_triples(&mut self, front: u64, middle: u64, back: u64) {
        /// The row of the centre of an upright T that stands on the floor, as a mask.
        const STANDS_ON_FLOOR: u64 = 1 << 1;
        let empty = !middle;
        let has_shaft = (empty << 1) & empty & (empty >> 1) & (empty >> 2);
        let has_support = (middle << 2) | STANDS_ON_FLOOR;
        let has_notch = (front << 1) & !front & (front >> 1);
        let has_way_in = rows_open_to_sky(front) >> 2;
        let has_back_wall = back >> 1;
        let slots = has_shaft & has_support & has_notch & has_way_in & has_back_wall;
        let has_roof = (middle >> 3) & (back >> 2);
        self.all |= slots;
        self.roofed |= slots & has_roof;
    }

    /// Grades the lowest slot with a roof, or else the lowest without. A spin there clears `line_count`
    /// lines.
    #[inline(always)]
    fn grade(&self, stack: &Stack, line_count: usize) -> u32 {
        let has_roof = self.roofed != 0;
        let centre_rows = if has_roof { self.roofed } else { self.all };
        if centre_rows == 0 {
            return NO_SLOT;
        }
        let lowest_centre_row = centre_rows.trailing_zeros() as usize;
        let bottom_row = lowest_centre_row - 1;
        let lines = &stack.rows[bottom_row..bottom_row + line_count];
        let block_count: u32 = lines.iter().map(|row| row.count_ones()).sum();
        let blocks_needed = (COLUMNS * line_count) as u32 - CELLS_PER_PIECE;
        let missing_blocks = blocks_needed.saturating_sub(block_count).min(MAX_MISSING_BLOCKS);
        let first_grade = if has_roof { FIRST_ROOFED_GRADE } else { FIRST_UNROOFED_GRADE };
        first_grade + MAX_MISSING_BLOCKS - missing_blocks
    }
}
