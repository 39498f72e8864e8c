//! The *next hole* of a board: the topmost covered cell, which the player has to dig out before any other.
//!
//! A cell is *covered* if it is empty and has a block somewhere above it. Players keep the column of the next
//! hole as low as they can, and care little about the holes further down.

use super::board_cost::garbage_rows;
use super::cell_set::CellSet;
use super::effect::MoveEffect;
use super::hole_cost::shaft_depth;
use super::played_move::{PlayedMove, index_of_repair};
use crate::engine::SearchNode;

/// The most blocks that may lie above a hole for it to count as near the surface.
const MAX_BLOCKS_ABOVE_NEAR_HOLE: u32 = 4;

/// The topmost covered cell of a board. Of several in one row, it is the leftmost.
#[derive(Clone, Copy)]
pub struct NextHole {
    /// A set that holds just that cell.
    pub cell: CellSet,
    /// Its column, counted from 0 on the left.
    column: usize,
    /// The number of empty cells from it downwards, up to the four that an I piece fills.
    pub depth: u32,
    /// The number of blocks above it.
    burying_blocks: u32,
    is_in_garbage: bool,
}

impl NextHole {
    /// Returns the next hole on the board of `node`, or `None` if no cell is covered.
    pub fn find(node: &SearchNode) -> Option<NextHole> {
        let covered = CellSet::covered_in(&node.stack);
        let row = covered.occupied_rows().checked_ilog2()?;
        let column = covered.columns.iter().position(|cells| cells >> row & 1 == 1)?;
        let mut cell = CellSet::default();
        cell.columns[column] = 1 << row;
        Some(NextHole {
            cell,
            column,
            depth: shaft_depth(&node.stack, column, row as usize),
            burying_blocks: (node.stack.columns[column] >> row).count_ones(),
            is_in_garbage: garbage_rows(node) >> row & 1 == 1,
        })
    }

    /// Returns whether the hole is near enough to the surface for a player to keep its column low.
    pub fn is_near_surface(&self) -> bool {
        self.burying_blocks <= MAX_BLOCKS_ABOVE_NEAR_HOLE
    }

    /// Counts the blocks that a move leaves above the hole. Those that its own clear removes do not count.
    pub fn count_blocks_added_by(&self, effect: &MoveEffect) -> u32 {
        if effect.still_covered(self.cell).is_empty() {
            return 0;
        }
        let rows_above = !(2 * self.cell.columns[self.column] - 1);
        (effect.cells.columns[self.column] & rows_above & !effect.cleared_rows).count_ones()
    }

    /// Returns the index of the first of `effects` after which the hole is open or filled, if there is one.
    pub fn index_of_opening(&self, effects: &[MoveEffect]) -> Option<usize> {
        index_of_repair(self.cell, &PlayedMove::hypothetical_line(effects))
    }

    /// Says what `effect` does to the hole, as in "open the hole in column 3", where `effect` is the move
    /// that [opens or fills](NextHole::index_of_opening) it. `verb_ending` is added to the verb.
    pub fn describe_opening(&self, effect: &MoveEffect, verb_ending: &str) -> String {
        let is_filled = effect.covered_cells_filled > 0 && !self.is_in_garbage;
        if is_filled {
            format!("fill{verb_ending} the gap in column {}", self.column + 1)
        } else {
            format!("open{verb_ending} {}", self.describe())
        }
    }

    /// Returns a name such as "the garbage hole in column 3". Players count the columns from 1.
    pub fn describe(&self) -> String {
        let noun = if self.is_in_garbage { "garbage hole" } else { "hole" };
        format!("the {noun} in column {}", self.column + 1)
    }
}
