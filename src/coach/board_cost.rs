//! Scores what is wrong with a stack of blocks, using only faults that a player can see.
//!
//! The coach compares moves by the [`BoardCost`] of the boards that they lead to. A clean, low stack costs
//! almost nothing, wherever its well is.
//!
//! A *covered cell* is an empty cell with a block somewhere above it in the same column. A *well* is a gap
//! that is left open on purpose, usually so that an I piece can clear four lines in it. One well is
//! *free*: it adds nothing to the cost.
//!
//! All costs are in hundredths of a *point*, the coach's own unit, which has nothing to do with the game's
//! score. A row of the stack is a bit mask with a bit for each column, and a column is a bit mask with a bit
//! for each row. Row 0 is at the bottom.

use std::ops::Range;

use crate::engine::{FULL_ROW, SearchNode, Stack};
use crate::game::WIDTH;

/// The cost that equals one point, the unit in which the player is told how much worse a move was than the
/// best one. A single enclosed hole costs about three points.
pub const COST_PER_POINT: i32 = 100;

/// The depth in rows from which a gap in one column counts as a well, because only an I piece fills it.
pub const MIN_WELL_DEPTH: u32 = 3;

const COLUMNS: usize = WIDTH as usize;
/// The columns in which new pieces appear.
const SPAWN_COLUMNS: Range<usize> = 3..7;

/// The cost of each covered cell.
const COVERED_CELL_COST: i32 = 40;
/// The extra cost of a covered cell that has a block directly on top of it, which is called its roof.
const ROOF_COST: i32 = 110;
/// The cost of a row with a covered cell that cannot be reached from the side.
const SEALED_ROW_COST: i32 = 130;
/// The cost of a row whose covered cells can all be filled by sliding a piece in from the side.
const OVERHANG_ROW_COST: i32 = 90;

/// The cost of each row of blocks that is piled on top of a roof, and so buries the cell under it.
///
/// Burying the topmost holes costs the most, because the player has to dig those out first. The first entry
/// is for the highest row with roofed cells, the second for the next such row, and the last for all others.
const BURYING_ROW_COSTS: [i32; 3] = [45, 22, 10];
/// The greatest number of rows above a covered cell, its roof included, that add to the cost.
const MAX_BURYING_ROWS: u32 = 7;

/// The cost of a step between two neighbouring columns, indexed by their difference in height.
const STEP_COSTS: [i32; 5] = [0, 4, 14, 32, 52];
/// The extra cost for each row by which a step is higher than the last entry of [`STEP_COSTS`].
const HIGH_STEP_COST_PER_ROW: i32 = 20;
/// The cost of a gap that is one column wide and two rows deep, which only an L or a J fills cleanly.
const NARROW_GAP_COST: i32 = 20;
/// The cost of each well other than the free one.
pub const EXTRA_WELL_COST: i32 = 90;
/// The cost for each of the pieces O, S and Z that would cover a cell wherever it was dropped.
const UNPLACEABLE_PIECE_COST: i32 = 25;
/// The greatest width, in columns, of the free well.
const MAX_WELL_WIDTH: usize = 4;
/// The cost of a well that is wider than one column. It keeps a shallow dip from passing for a planned well.
const WIDE_WELL_COST: i32 = 30;

/// The cost that is multiplied by the square of the number of rows above the safe height.
const EXCESS_HEIGHT_COST: i32 = 5;
/// The greatest number of rows above the safe height that add to the cost.
const MAX_EXCESS_ROWS: u32 = 20;
/// The cost that is multiplied by the square of the height of a tower in the spawn columns.
const TOWER_COST: i32 = 9;
/// The number of rows by which the spawn columns may exceed the mean height before they count as a tower.
const TOWER_ALLOWANCE_ROWS: u32 = 2;

/// The cost of a board, split by cause. Lower is better, and no part is negative.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct BoardCost {
    /// The cost of the covered cells. It is zero exactly if there are none.
    pub holes: i32,
    /// The cost of the blocks that are piled above covered cells and must be cleared to reach them.
    pub burial: i32,
    /// The cost of an uneven surface, on which pieces do not fit.
    pub surface: i32,
    /// The cost of the risk of topping out, which comes from a high stack or a tower in the middle.
    pub top_out_risk: i32,
}

impl BoardCost {
    /// Scores the board of `node`, a state of the game that the search for moves has reached. A stack of up
    /// to `safe_height` rows is not penalised for its height.
    pub fn new(node: &SearchNode, safe_height: u32) -> BoardCost {
        let mut cost = BoardCost {
            holes: 0,
            burial: 0,
            surface: surface_cost(&node.stack),
            top_out_risk: danger_cost(node, safe_height),
        };
        cost.add_covered_cells(&node.stack);
        cost
    }

    pub fn total(&self) -> i32 {
        self.holes + self.burial + self.surface + self.top_out_risk
    }

    /// Adds the costs of the covered cells to `holes` and `burial`, scanning the rows from the top down.
    ///
    /// In this example `o` is under an overhang, where a piece can slide in from the side. `s` is sealed in,
    /// and two rows besides its roof bury it.
    ///
    /// ```text
    /// XX......X.
    /// Xo.....XX.
    /// XXXXXXXXX.
    /// XXXXXXXXsX
    /// ```
    fn add_covered_cells(&mut self, stack: &Stack) {
        let mut row_above: u16 = 0;
        let mut columns_with_block_above: u16 = 0;
        let mut higher_rows_with_roofed_cells = 0;
        for y in (0..stack.height).rev() {
            let row = stack.rows[y];
            let covered = columns_with_block_above & !row;
            let roofed = row_above & !row;
            if covered != 0 {
                let open = FULL_ROW & !columns_with_block_above & !row;
                self.holes += COVERED_CELL_COST * covered.count_ones() as i32;
                self.holes += ROOF_COST * roofed.count_ones() as i32;
                self.holes +=
                    if has_sealed_cell(covered, open) { SEALED_ROW_COST } else { OVERHANG_ROW_COST };
            }
            // Covered cells that are stacked in one column lie under the same blocks. Charging only in rows
            // that have a roof counts those blocks once.
            if roofed != 0 {
                let rows_including_roof = count_rows_above(stack, covered, y).min(MAX_BURYING_ROWS);
                let rows_on_roof = rows_including_roof - 1;
                let cost_index = higher_rows_with_roofed_cells.min(BURYING_ROW_COSTS.len() - 1);
                let cost_per_row = BURYING_ROW_COSTS[cost_index];
                self.burial += cost_per_row * rows_on_roof as i32;
                higher_rows_with_roofed_cells += 1;
            }
            row_above = row;
            columns_with_block_above |= row;
        }
    }
}

/// Returns whether one of the `covered` cells of a row cannot be reached by sliding up to two columns from
/// one of its `open` cells, which have no block above them.
fn has_sealed_cell(covered: u16, open: u16) -> bool {
    let slide_one_column = |reached: u16| reached | ((reached << 1 | reached >> 1) & covered);
    let reached = slide_one_column(slide_one_column(open));
    covered & !reached != 0
}

/// Counts the rows, from row `y` up, that have a block in one of the columns of `column_mask`.
fn count_rows_above(stack: &Stack, column_mask: u16, y: usize) -> u32 {
    let mut rows_with_block: u64 = 0;
    for (x, column) in stack.columns.iter().enumerate() {
        if column_mask & (1 << x) != 0 {
            rows_with_block |= column >> y;
        }
    }
    rows_with_block.count_ones()
}

/// Returns the height of the highest of the columns in which new pieces appear.
pub fn spawn_area_height(stack: &Stack) -> u32 {
    stack.column_heights()[SPAWN_COLUMNS].iter().copied().fold(0, u32::max)
}

/// Counts the gaps of one column that only an I piece fills.
pub fn count_wells(stack: &Stack) -> usize {
    stack.well_depths().into_iter().filter(|&depth| depth >= MIN_WELL_DEPTH).count()
}

/// Returns the cost of the stack's height. Height in the spawn columns counts a second time, because that is
/// where a game is lost.
fn danger_cost(node: &SearchNode, safe_height: u32) -> i32 {
    // Garbage that is waiting, or that has risen during the moves being scored, is not part of `node.stack`,
    // because the player cannot know where its holes will be. It counts only as extra height.
    let garbage_rows = node.risen_garbage + node.incoming_garbage;
    let height_cost = |height: u32| {
        let excess_rows = (height + garbage_rows).saturating_sub(safe_height).min(MAX_EXCESS_ROWS) as i32;
        EXCESS_HEIGHT_COST * excess_rows * excess_rows
    };
    let spawn_height = spawn_area_height(&node.stack);

    // A tower in the middle cuts the board in two, however low the rest of the stack is.
    let mean_height = node.stack.column_heights().iter().sum::<u32>() / COLUMNS as u32;
    let tower_rows = spawn_height.saturating_sub(mean_height + TOWER_ALLOWANCE_ROWS) as i32;

    height_cost(node.stack.height as u32) + height_cost(spawn_height) + TOWER_COST * tower_rows * tower_rows
}

/// Returns the cost of the steps and gaps in the surface of the stack, and of the pieces that do not fit it.
fn surface_cost(stack: &Stack) -> i32 {
    let heights = stack.column_heights();
    let step_costs: [i32; COLUMNS - 1] =
        std::array::from_fn(|x| step_cost(heights[x].abs_diff(heights[x + 1])));
    let depths_below_neighbours = stack.well_depths();
    let gap_costs = depths_below_neighbours.map(gap_cost);
    let roughness = step_costs.iter().sum::<i32>() + gap_costs.iter().sum::<i32>();

    roughness - free_well_refund(&heights, &step_costs, &gap_costs)
        + UNPLACEABLE_PIECE_COST * count_unplaceable_pieces(&heights)
}

/// Returns the cost of two neighbouring columns whose heights differ by `rows`.
fn step_cost(rows: u32) -> i32 {
    let rows = rows as usize;
    let highest_listed = STEP_COSTS.len() - 1;
    let further_rows = rows.saturating_sub(highest_listed) as i32;
    STEP_COSTS[rows.min(highest_listed)] + HIGH_STEP_COST_PER_ROW * further_rows
}

/// Returns the cost of a column that lies `depth` rows below the lower of its neighbours.
fn gap_cost(depth: u32) -> i32 {
    match depth {
        0 | 1 => 0,
        2 => NARROW_GAP_COST,
        MIN_WELL_DEPTH.. => EXTRA_WELL_COST,
    }
}

/// Returns the part of the surface's cost that is waived because one well is free, wherever it is and however
/// deep it is.
///
/// Any run of up to [`MAX_WELL_WIDTH`] columns with a higher column or a wall on each side may be that well.
/// The one that gives the greatest refund is chosen. `step_costs[x]` is the cost of the step between the
/// columns `x` and `x + 1`, and `gap_costs[x]` is the cost of column `x` as a gap.
fn free_well_refund(heights: &[u32; COLUMNS], step_costs: &[i32], gap_costs: &[i32]) -> i32 {
    let mut best_refund = 0;
    for left in 0..COLUMNS {
        let is_at_left_wall = left == 0;
        if !is_at_left_wall && heights[left - 1] <= heights[left] {
            continue;
        }
        let left_step = if is_at_left_wall { 0 } else { step_costs[left - 1] };
        for right in left..COLUMNS.min(left + MAX_WELL_WIDTH) {
            let is_at_right_wall = right == COLUMNS - 1;
            if !is_at_right_wall && heights[right + 1] <= heights[right] {
                continue;
            }
            let right_step = if is_at_right_wall { 0 } else { step_costs[right] };
            let refund = if left == right {
                left_step + right_step + gap_costs[left]
            } else {
                left_step + right_step - WIDE_WELL_COST
            };
            best_refund = best_refund.max(refund);
        }
    }
    best_refund
}

/// Counts how many of the pieces O, S and Z would cover a cell wherever they were dropped.
fn count_unplaceable_pieces(heights: &[u32; COLUMNS]) -> i32 {
    let fits_o = has_slope(heights, &[0]);
    // An S or a Z fits either upright on a step, or flat on two level columns beside a step.
    let fits_s = has_slope(heights, &[-1]) || has_slope(heights, &[0, 1]);
    let fits_z = has_slope(heights, &[1]) || has_slope(heights, &[-1, 0]);
    [fits_o, fits_s, fits_z].into_iter().filter(|&fits| !fits).count() as i32
}

/// Returns whether some neighbouring columns, read from left to right, change in height by exactly `rises`.
fn has_slope(heights: &[u32; COLUMNS], rises: &[i32]) -> bool {
    heights.windows(rises.len() + 1).any(|columns| {
        let actual_rises = columns.windows(2).map(|pair| pair[1] as i32 - pair[0] as i32);
        actual_rises.eq(rises.iter().copied())
    })
}
