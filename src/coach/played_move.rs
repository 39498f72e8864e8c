//! One move of a game, with what happened to the board just before it.
//!
//! A cell is *covered* if it is empty and has a block somewhere above it. A [`SearchNode`] is the state of a
//! game between two pieces, and a [`MoveEffect`] is what one move does to it.

use super::cell_set::CellSet;
use super::effect::MoveEffect;
use super::next_hole::NextHole;
use crate::engine::SearchNode;
use crate::game::WIDTH;

/// A row of garbage, which rises from the floor, is full apart from one hole.
const BLOCKS_PER_GARBAGE_ROW: u32 = WIDTH as u32 - 1;

/// One move of a game.
#[derive(Clone, Copy)]
pub struct PlayedMove {
    pub effect: MoveEffect,
    /// The number of garbage rows that rose between the previous move and this one.
    pub risen_garbage: u32,
    /// Whether the board was empty before the move.
    pub starts_empty: bool,
    /// The cells that the move covered or sealed. This and `buried_hole` refer to the board after the move,
    /// and are empty if the move is only imagined.
    pub damaged_cells: CellSet,
    /// The topmost hole of the board, if the move put blocks above it.
    pub buried_hole: CellSet,
}

impl PlayedMove {
    /// Describes a move that was played on the board `before`, and that followed the move `previous`.
    pub fn new(before: &SearchNode, effect: MoveEffect, previous: Option<&PlayedMove>) -> PlayedMove {
        // Blocks that have appeared since the previous move can only be garbage.
        let added_blocks = match previous {
            Some(previous) => {
                before.stack.count_blocks().saturating_sub(previous.effect.node_after.stack.count_blocks())
            }
            None => 0,
        };
        let buried_hole = NextHole::find(before).filter(|hole| hole.count_blocks_added_by(&effect) > 0);
        PlayedMove {
            effect,
            risen_garbage: added_blocks / BLOCKS_PER_GARBAGE_ROW,
            starts_empty: before.stack.height == 0,
            damaged_cells: effect.damaged_cells(&before.stack),
            buried_hole: buried_hole.map_or(CellSet::default(), |hole| effect.still_covered(hole.cell)),
        }
    }

    /// Describes a move that the coach only imagines. No garbage rises before it, and it starts no opener.
    pub fn hypothetical(effect: MoveEffect) -> PlayedMove {
        PlayedMove {
            effect,
            risen_garbage: 0,
            starts_empty: false,
            damaged_cells: CellSet::default(),
            buried_hole: CellSet::default(),
        }
    }

    /// Describes a series of moves that the coach only imagines.
    pub fn hypothetical_line(effects: &[MoveEffect]) -> Vec<PlayedMove> {
        effects.iter().copied().map(PlayedMove::hypothetical).collect()
    }

    /// Takes cells that were covered after the previous move, and returns those that still are after this
    /// one, in their new positions.
    pub fn still_covered(&self, covered: CellSet) -> CellSet {
        self.effect.still_covered(covered.moved_up(self.risen_garbage))
    }
}

/// Takes cells that are covered before `moves`, and returns the index of the move that fills or uncovers the
/// last of them. Returns `None` if some stay covered.
pub fn index_of_repair(mut covered: CellSet, moves: &[PlayedMove]) -> Option<usize> {
    moves.iter().position(|played| {
        covered = played.still_covered(covered);
        covered.is_empty()
    })
}
