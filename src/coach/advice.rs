//! A move that the coach (the built-in adviser) recommends, as a hint during play or as the better move in
//! its review of a past game.

use super::lookahead::LookaheadSearch;
use super::wording::count_in_words;
use crate::engine::{InputSequence, Placement};
use crate::game::Action;

/// A recommended move, with the keys that play it and the reason for it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Advice {
    /// The recommended placement, followed by those that the coach plans for the next pieces. It is never
    /// empty.
    pub placements: Vec<Placement>,
    /// How many of `placements` it takes to make the point of the advice, such as the T-spin that the first
    /// one sets up. It is 1 if the first placement is better by itself.
    pub pieces_until_payoff: usize,
    /// The keys that play the first placement, with their timing if that matters. There are none if the
    /// player cannot reach that placement.
    pub inputs: InputSequence,
    /// What the move is good for, as a phrase such as "makes the stack flatter".
    pub purpose: String,
}

impl Advice {
    /// Creates the advice to play `placements`, the last of which empties the board. `keys` are the keys for
    /// the first of them. If that move covers cells (leaves them empty with a block above them), the purpose
    /// says so. `lookahead` is the coach's search from the current board, and is used only to count those.
    pub fn for_perfect_clear(
        lookahead: &LookaheadSearch,
        keys: Vec<Action>,
        placements: Vec<Placement>,
    ) -> Advice {
        let first_placement = placements[0];
        let covered_cells = lookahead.effect(first_placement).newly_covered_cells.count();
        let pieces = count_in_words(placements.len() as u32, "piece");
        let purpose = if placements.len() == 1 {
            "scores a perfect clear".to_owned()
        } else if covered_cells == 0 {
            format!("leads to a perfect clear in {pieces}")
        } else {
            let holes = count_in_words(covered_cells, "hole");
            format!("makes {holes}, but leads to a perfect clear in {pieces}")
        };
        let inputs = InputSequence::untimed(first_placement, keys);
        Advice { pieces_until_payoff: placements.len(), placements, inputs, purpose }
    }

    /// Returns the placement that is recommended for the current piece.
    pub fn recommended_placement(&self) -> Placement {
        self.placements[0]
    }
}
