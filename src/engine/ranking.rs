//! The result of a search: the moves of the falling piece, from the best to the worst.
//!
//! The search is a beam search, which follows only the best few sequences of moves from one piece to the
//! next. Each sequence begins with a *first move*, which places the falling piece. First moves are ranked by
//! how long their sequences stayed among the best, and then by those sequences' *value*: the search's score
//! for how good they are, where higher is better.

use std::cmp::Reverse;

use super::{Placement, SearchNode, VALUE_UNIT};

/// The value of a move or a position that loses the game. A [`VALUE_UNIT`] is the value of sending one line
/// of garbage to an opponent.
pub const LOSS_VALUE: i32 = -60 * VALUE_UNIT;

/// A first move, with the best outcome that the search found for it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RatedMove {
    pub placement: Placement,
    /// The number of pieces in the longest sequence that starts with this move and was among the best. It is
    /// 0 if the move loses at once, or if the search skipped it because another move leads to the same state.
    pub depth: usize,
    /// The value of the best sequence of that length.
    pub value: i32,
}

pub struct RankedMoves {
    /// The first moves, with the best one first.
    pub moves: Vec<RatedMove>,
    /// The state at the end of the best sequence, or `None` if every sequence loses.
    pub best_final_node: Option<SearchNode>,
    /// The number of pieces that were still to be searched when the search was stopped, or 0 if it finished.
    pub remaining_depth: usize,
    /// The number of boards that were evaluated.
    pub node_count: u64,
}

impl RankedMoves {
    /// Returns the ranking with which a search to `depth` pieces begins. Every move counts as a loss in it.
    pub(super) fn unsearched(first_placements: &[Placement], depth: usize) -> RankedMoves {
        let unrated = |&placement| RatedMove { placement, depth: 0, value: LOSS_VALUE };
        let moves = first_placements.iter().map(unrated).collect();
        RankedMoves { moves, best_final_node: None, remaining_depth: depth, node_count: 0 }
    }

    /// Puts the best move first. Moves that are rated the same keep their order.
    pub(super) fn sort(&mut self) {
        self.moves.sort_by_key(|rated| Reverse((rated.depth, rated.value)));
    }

    /// Returns the placements of the first moves, with the best one first.
    pub fn placements(&self) -> Vec<Placement> {
        self.moves.iter().map(|rated| rated.placement).collect()
    }

    /// Returns the value of the best sequence, or [`LOSS_VALUE`] if every sequence loses.
    pub fn best_value(&self) -> i32 {
        if self.best_final_node.is_none() {
            return LOSS_VALUE;
        }
        self.moves.first().map_or(LOSS_VALUE, |best| best.value)
    }
}
