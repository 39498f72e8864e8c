//! Places a piece in a [`Game`] without any keys or time, to see which position a move leads to.

use super::{Game, Phase, Piece, RowSet, Spin};

impl Game {
    /// Locks `piece` with this `spin`, clears its lines, and spawns the next piece at once. `uses_hold` says
    /// whether `piece` was swapped in for the falling one. It does nothing if no piece is falling.
    ///
    /// An attack cancels waiting garbage as usual, but no garbage rises, because a player cannot know where
    /// its holes will be.
    pub fn place_without_rising_garbage(&mut self, piece: Piece, spin: Spin, uses_hold: bool) {
        let Some(falling) = self.piece() else { return };
        if uses_hold {
            let was_hold_empty = self.hold.replace(falling.kind).is_none();
            if was_hold_empty {
                self.queue.take_next();
            }
        }
        self.set_piece(piece, spin);
        let Some(full_rows) = self.add_piece_to_stack() else { return };
        self.board.remove_rows(full_rows);
        self.phase = Phase::BetweenPieces { cleared_rows: RowSet::default(), ticks_left: 0 };
        self.score_last_lock();
        self.count_cleared_lines(full_rows);
        self.win_if_goal_is_reached();
        if !self.is_over() {
            let next_piece = self.queue.take_next();
            self.spawn(next_piece);
        }
    }
}
