//! Rates the covered cells of a stack, and the work that it will take to uncover them.
//!
//! A *covered cell* is an empty cell with a block somewhere above it. Its *roof* is the block directly on top
//! of it, if there is one. A *shaft* is a cell with a roof together with the empty cells straight below it,
//! all of which are uncovered at once.
//!
//! The holes of garbage rows are not the player's fault, so only the player's own rows above them cost
//! anything much. Costs are in hundredths of a *point*, the coach's own unit.
//!
//! A row of the stack is a bit mask with a bit for each column, and a column is a bit mask with a bit for
//! each row. Row 0 is at the bottom. The functions are inlined because they are part of the review's inner
//! loop.

use crate::engine::{FULL_ROW, Stack};
use crate::game::QUAD_LINES;

/// The cost of each covered cell in a row that has a roof.
const COVERED_CELL_COST: i32 = 40;
/// The cost of each roof.
const ROOF_COST: i32 = 90;
/// The cost of a row with a covered cell that cannot be reached from the side.
const SEALED_ROW_COST: i32 = 110;
/// The cost of a row whose covered cells can all be filled by sliding a piece in from the side.
const OVERHANG_ROW_COST: i32 = 40;
/// The cost of each cell of a shaft below its top.
const SHAFT_CELL_COST: i32 = 70;
/// The depth in rows beyond which a shaft costs no more, because one I piece fills no more of it.
pub const MAX_SHAFT_DEPTH: u32 = QUAD_LINES;

/// The cost of a roof that the player has put on a garbage hole, or that the hole has risen under.
const GARBAGE_ROOF_COST: i32 = 60;
/// The cost of each further row of the same garbage hole.
const GARBAGE_SHAFT_CELL_COST: i32 = 20;

/// The cost of each of the player's rows that must be cleared to uncover a shaft.
const BURYING_ROW_COST: i32 = 15;
/// The extra cost for each empty cell in such a row. A row that is nearly full is little work to clear, so
/// stacking cleanly for a quad on top of garbage costs almost nothing.
const BURYING_ROW_GAP_COST: i32 = 7;
/// The percentages of those two costs that count for the highest shaft, the second and the third. The player
/// has to dig them out in that order, and lower ones are too far off to plan for.
const BURIAL_PERCENTS: [i32; 3] = [100, 35, 15];
/// The percentage by which each row of a shaft below its top raises those costs, since a deep shaft keeps
/// more lines from being cleared.
const BURIAL_PERCENT_PER_DEPTH: i32 = 90;

/// The cost of the covered cells of a stack.
#[derive(Default)]
pub struct HoleCost {
    /// The cost of the covered cells in the player's own rows.
    pub holes: i32,
    /// The cost of the blocks that lie on top of covered cells of any row.
    pub burial: i32,
}

impl HoleCost {
    /// Scans the rows of `stack` from the top down. `garbage_rows` has a bit for each row of garbage.
    ///
    /// In this example `o` is under an overhang, where a piece can slide in from the side. `s` is a sealed
    /// shaft of depth 2, and three rows bury it.
    ///
    /// ```text
    /// XX......X.
    /// Xo.....XX.
    /// XXXXXXXXX.
    /// XXXXXXXXsX
    /// XXXXXXXXsX
    /// ```
    #[inline(always)]
    pub fn new(stack: &Stack, garbage_rows: u64) -> HoleCost {
        let is_garbage = |y: usize| garbage_rows >> y & 1 == 1;
        let mut cost = HoleCost::default();
        let mut row_above: u16 = 0;
        let mut columns_with_block_above: u16 = 0;
        let mut burial_percents = BURIAL_PERCENTS.into_iter();
        // This is the number of further rows in which the latest shaft adds to the cost.
        let mut shaft_rows_left = 0;
        for y in (0..stack.height).rev() {
            let row = stack.rows[y];
            let covered = columns_with_block_above & !row;
            let roofed = row_above & !row;
            if roofed != 0 {
                shaft_rows_left = MAX_SHAFT_DEPTH - 1;
                if !is_garbage(y) {
                    let open = FULL_ROW & !columns_with_block_above & !row;
                    cost.holes += roofed_row_cost(covered, roofed, open);
                } else if is_garbage(y + 1) {
                    // The hole is covered by other garbage, as it was when it arrived.
                    shaft_rows_left = 0;
                } else {
                    cost.burial += GARBAGE_ROOF_COST;
                }
                if let Some(percent) = burial_percents.next() {
                    let depth = shaft_depth(stack, roofed.trailing_zeros() as usize, y) as i32;
                    let depth_percent = 100 + BURIAL_PERCENT_PER_DEPTH * (depth - 1);
                    let work = burying_rows_cost(stack, covered, y, garbage_rows);
                    cost.burial += work * percent * depth_percent / (100 * 100);
                }
            } else if covered != 0 && shaft_rows_left > 0 {
                shaft_rows_left -= 1;
                if is_garbage(y) {
                    cost.burial += GARBAGE_SHAFT_CELL_COST;
                } else {
                    cost.holes += SHAFT_CELL_COST * covered.count_ones() as i32;
                }
            }
            row_above = row;
            columns_with_block_above |= row;
        }
        cost
    }
}

/// Returns the cost of one of the player's rows, given its cells that are covered, that have a roof, and that
/// are open to the sky.
#[inline(always)]
fn roofed_row_cost(covered: u16, roofed: u16, open: u16) -> i32 {
    let row_cost = if sealed_cells(covered, open) == 0 { OVERHANG_ROW_COST } else { SEALED_ROW_COST };
    row_cost + COVERED_CELL_COST * covered.count_ones() as i32 + ROOF_COST * roofed.count_ones() as i32
}

/// Returns those `covered` cells of a row that cannot be reached by sliding up to two columns from one of its
/// `open` cells, which have no block above them.
#[inline(always)]
pub fn sealed_cells(covered: u16, open: u16) -> u16 {
    let slide_one_column = |reached: u16| reached | ((reached << 1 | reached >> 1) & covered);
    covered & !slide_one_column(slide_one_column(open))
}

/// Counts the empty cells of column `x` from row `y` down to the next block, up to [`MAX_SHAFT_DEPTH`].
#[inline(always)]
pub fn shaft_depth(stack: &Stack, x: usize, y: usize) -> u32 {
    let rows_up_to_shaft = y as u32 + 1;
    let blocks_below = stack.columns[x] & ((1 << rows_up_to_shaft) - 1);
    let floor_height = u64::BITS - blocks_below.leading_zeros();
    (rows_up_to_shaft - floor_height).min(MAX_SHAFT_DEPTH)
}

/// Returns the cost of clearing the player's rows that have a block above the `covered` cells of row `y`.
#[inline(always)]
fn burying_rows_cost(stack: &Stack, covered: u16, y: usize, garbage_rows: u64) -> i32 {
    let mut rows_with_block: u64 = 0;
    for (x, column) in stack.columns.iter().enumerate() {
        if covered >> x & 1 == 1 {
            rows_with_block |= column;
        }
    }
    let rows_above = u64::MAX << (y + 1);
    let mut rows_left = rows_with_block & rows_above & !garbage_rows;
    let mut cost = 0;
    while rows_left != 0 {
        let row = stack.rows[rows_left.trailing_zeros() as usize];
        cost += BURYING_ROW_COST + BURYING_ROW_GAP_COST * (FULL_ROW ^ row).count_ones() as i32;
        // This removes the lowest row from the mask.
        rows_left &= rows_left - 1;
    }
    cost
}
