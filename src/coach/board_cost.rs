//! Scores what is wrong with a stack of blocks, using only faults that a player can see.
//!
//! The coach compares moves by the [`BoardCost`] of the boards that they lead to. A clean, low stack costs
//! almost nothing, wherever its well is. A *covered cell* is an empty cell with a block somewhere above it in
//! the same column.
//!
//! All costs are in hundredths of a *point*, the coach's own unit, which has nothing to do with the game's
//! score. The functions are inlined because they are part of the review's inner loop.

use std::ops::Range;

use super::hole_cost::HoleCost;
use super::surface_cost::surface_cost;
use crate::engine::{SearchNode, Stack};
use crate::game::WIDTH;

/// The cost that equals one point, the unit in which the player is told how much worse a move was than the
/// best one. A single enclosed hole costs about three points.
pub const COST_PER_POINT: i32 = 100;

const COLUMNS: usize = WIDTH as usize;
/// The columns in which new pieces appear.
const SPAWN_COLUMNS: Range<usize> = 3..7;

/// The cost that is multiplied by the square of the number of rows above the safe height.
const EXCESS_HEIGHT_COST: i32 = 4;
/// The greatest number of rows above the safe height that add to the cost.
const MAX_EXCESS_ROWS: u32 = 20;
/// The cost that is multiplied by the square of the height of a tower in the spawn columns.
const TOWER_COST: i32 = 6;
/// The number of rows by which the spawn columns may exceed the mean height before they count as a tower.
const TOWER_ALLOWANCE_ROWS: u32 = 2;

/// The cost of a board, split by cause. Lower is better, and no part is negative.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct BoardCost {
    /// The cost of the covered cells, apart from the holes of garbage rows.
    pub holes: i32,
    /// The cost of the rows that must be cleared to reach the covered cells, and of the garbage itself.
    pub burial: i32,
    /// The cost of an uneven surface, on which pieces do not fit.
    pub surface: i32,
    /// The cost of the risk of topping out, which comes from a high stack or a tower in the middle.
    pub top_out_risk: i32,
}

impl BoardCost {
    /// Scores the board of `node`, a state of the game that the search for moves has reached. A stack of up
    /// to `safe_height` rows is not penalised for its height. Each row of garbage adds `garbage_row_cost`.
    #[inline(always)]
    pub fn new(node: &SearchNode, safe_height: u32, garbage_row_cost: i32) -> BoardCost {
        let garbage_rows = garbage_rows(node);
        let HoleCost { holes, burial } = HoleCost::new(&node.stack, garbage_rows);
        BoardCost {
            holes,
            burial: burial + garbage_row_cost * garbage_rows.count_ones() as i32,
            surface: surface_cost(&node.stack),
            top_out_risk: danger_cost(node, safe_height),
        }
    }

    #[inline(always)]
    pub fn total(&self) -> i32 {
        self.holes + self.burial + self.surface + self.top_out_risk
    }
}

/// Returns the rows that are garbage with a single hole, as a mask in which bit 0 is the bottom row.
///
/// The grey rows of a custom board can have any shape, and the others of them count as the player's own.
#[inline(always)]
pub fn garbage_rows(node: &SearchNode) -> u64 {
    let mut rows_with_a_gap = 0;
    let mut rows_with_several_gaps = 0;
    for column in node.stack.columns {
        rows_with_several_gaps |= rows_with_a_gap & !column;
        rows_with_a_gap |= !column;
    }
    node.garbage_row_mask & !rows_with_several_gaps
}

/// Returns the height of the highest of the columns in which new pieces appear.
#[inline(always)]
pub fn spawn_area_height(stack: &Stack) -> u32 {
    stack.column_heights()[SPAWN_COLUMNS].iter().copied().fold(0, u32::max)
}

/// Returns the cost of the stack's height. Height in the spawn columns counts a second time, because that is
/// where a game is lost.
#[inline(always)]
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
