//! Rates how badly the next pieces would fit on top of a stack.
//!
//! A *well* is a gap that is left open on purpose, usually so that an I piece can clear four lines in it. One
//! well is *free*: it adds nothing to the cost, wherever it is. Costs are in hundredths of a *point*, the
//! coach's own unit, in which an enclosed hole costs about three points.
//!
//! The functions are inlined because they are part of the review's inner loop.

use crate::engine::Stack;
use crate::game::WIDTH;

/// The depth in rows from which a gap in one column counts as a well, because only an I piece fills it.
pub const MIN_WELL_DEPTH: u32 = 3;

const COLUMNS: usize = WIDTH as usize;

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

/// Counts the gaps of one column that only an I piece fills.
pub fn count_wells(stack: &Stack) -> usize {
    stack.well_depths().into_iter().filter(|&depth| depth >= MIN_WELL_DEPTH).count()
}

/// Returns the cost of the steps and gaps in the surface of the stack, and of the pieces that do not fit it.
#[inline(always)]
pub fn surface_cost(stack: &Stack) -> i32 {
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
#[inline(always)]
fn step_cost(rows: u32) -> i32 {
    let rows = rows as usize;
    let highest_listed = STEP_COSTS.len() - 1;
    let further_rows = rows.saturating_sub(highest_listed) as i32;
    STEP_COSTS[rows.min(highest_listed)] + HIGH_STEP_COST_PER_ROW * further_rows
}

/// Returns the cost of a column that lies `depth` rows below the lower of its neighbours.
#[inline(always)]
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
#[inline(always)]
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
#[inline(always)]
fn count_unplaceable_pieces(heights: &[u32; COLUMNS]) -> i32 {
    let fits_o = has_slope(heights, &[0]);
    // An S or a Z fits either upright on a step, or flat on two level columns beside a step.
    let fits_s = has_slope(heights, &[-1]) || has_slope(heights, &[0, 1]);
    let fits_z = has_slope(heights, &[1]) || has_slope(heights, &[-1, 0]);
    [fits_o, fits_s, fits_z].into_iter().filter(|&fits| !fits).count() as i32
}

/// Returns whether some neighbouring columns, read from left to right, change in height by exactly `rises`.
#[inline(always)]
fn has_slope(heights: &[u32; COLUMNS], rises: &[i32]) -> bool {
    heights.windows(rises.len() + 1).any(|columns| {
        let actual_rises = columns.windows(2).map(|pair| pair[1] as i32 - pair[0] as i32);
        actual_rises.eq(rises.iter().copied())
    })
}
