//! Rates a *line*, which is a series of moves from one position, after each of its moves.
//!
//! The line that the player really played and the coach's best line are rated in the same way, so that they
//! can be compared. Costs and values are in hundredths of a *point*, the coach's own unit.

use super::lookahead::LookaheadSearch;
use super::played_move::PlayedMove;
use crate::engine::{SearchNode, Stack};

/// How a line stands after one of its moves.
#[derive(Clone, Copy)]
pub struct LineRating {
    /// The whole cost of the board.
    pub board_cost: i32,
    /// The part of that cost which is due to the player's own holes.
    pub hole_cost: i32,
    /// The value of the line's clears so far, of its back-to-back chain and of any T-spin that is ready.
    pub value: i32,
}

impl LineRating {
    pub fn net_cost(&self) -> i32 {
        self.board_cost - self.value
    }
}

/// Returns the rating after each of `moves`. Garbage that rose among them is taken off the boards again and
/// only the garbage that was waiting at the start counts as height, as on the boards of the best line.
pub fn rate_line(lookahead: &LookaheadSearch, moves: &[PlayedMove]) -> Vec<LineRating> {
    let mut ratings = Vec::new();
    let mut risen_rows = 0;
    let mut waiting_rows = lookahead.position.root_node.incoming_garbage;
    let mut value_of_clears = 0;
    for (index, PlayedMove { effect, risen_garbage, .. }) in moves.iter().enumerate() {
        if index > 0 {
            risen_rows += risen_garbage;
        }
        let risen_row_mask = (1 << risen_rows) - 1;
        risen_rows -= (effect.cleared_rows & risen_row_mask).count_ones();
        waiting_rows = waiting_rows.saturating_sub(effect.clear.attack);
        value_of_clears += lookahead.clear_values.of_clear(&effect.clear);

        let node = &effect.node_after;
        let rating = lookahead.rate(&SearchNode {
            stack: Stack::from_rows(node.stack.rows.into_iter().skip(risen_rows as usize)),
            garbage_row_mask: node.garbage_row_mask >> risen_rows,
            incoming_garbage: waiting_rows,
            risen_garbage: 0,
            ..*node
        });
        ratings.push(LineRating {
            board_cost: rating.cost.total(),
            hole_cost: rating.cost.holes,
            value: value_of_clears + rating.value,
        });
    }
    ratings
}
