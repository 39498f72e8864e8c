//! The moves that followed a judged move, and what they show about it.
//!
//! A *tuck* slides a piece under an overhang. The *lookahead* is the coach's search in the position of the
//! judged move, and knows which pieces the player could see.

use super::effect::MoveEffect;
use super::lookahead::LookaheadSearch;
use super::played_move::PlayedMove;
use crate::engine::SearchNode;
use crate::game::Clear;

/// The number of moves, starting with the judged one, in which a tuck shows that the player had one in mind.
const TUCK_SEARCH_MOVES: usize = 8;

/// The moves of a game from a judged move onwards.
#[derive(Clone, Copy)]
pub struct LaterMoves<'a> {
    /// The moves, of which the first is the judged one.
    pub moves: &'a [PlayedMove],
    /// Whether the game was won, or its time ran out, after the last of them. The faults of its last board
    /// then did no more harm. In any other game they are taken to have stayed.
    pub ends_without_loss: bool,
    /// Whether the move after the judged one was really played. If not, no garbage is known to have risen.
    pub is_next_move_real: bool,
}

impl LaterMoves<'_> {
    /// Returns whether the player can be expected to slide a piece under an overhang. That is so if they use
    /// soft drop, or if fast gravity soon let them do it without.
    pub fn shows_tucks(&self, lookahead: &LookaheadSearch) -> bool {
        let mut next_moves = self.moves.iter().take(TUCK_SEARCH_MOVES);
        lookahead.is_player_used_to_tucks || next_moves.any(|played| played.effect.covered_cells_filled > 0)
    }

    /// Returns whether the player made a clear as good as `clear` with the pieces that they could see.
    pub fn includes_clear(&self, clear: &Clear, lookahead: &LookaheadSearch) -> bool {
        let mut clears =
            self.moves.iter().take(lookahead.visible_move_count()).map(|played| played.effect.clear);
        clears.any(|made| {
            let is_same_kind = made.lines >= clear.lines && made.spin as u8 >= clear.spin as u8;
            is_same_kind && (made.is_perfect_clear || !clear.is_perfect_clear)
        })
    }

    /// Returns the rows of waiting garbage that rose after the judged move, beyond those that `best_line`
    /// lets in too. If the game did not go on, they are those that would have risen.
    pub fn rows_let_in(&self, before: &SearchNode, best_line: &[MoveEffect]) -> u32 {
        let risen_rows = if self.is_next_move_real {
            self.moves[1].risen_garbage
        } else {
            self.moves[0].effect.node_after.risen_garbage
        };
        let unavoidable_rows = best_line.last().map_or(0, |last| last.node_after.risen_garbage);
        risen_rows.min(before.incoming_garbage).saturating_sub(unavoidable_rows)
    }
}
