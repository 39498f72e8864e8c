//! A node of the search tree: the state of a game between two pieces, and how placing a piece changes it.
//!
//! A [`SearchNode`] is small enough to copy for every move that the search tries. It leaves out the queue of
//! pieces, which is the same for all nodes. Garbage is the grey rows that rise from the floor, either sent by
//! an opponent or set by a dig mode for the player to clear.
//!
//! A [`ShapeTable`] holds a rule set, with the cells and moves of each piece under it. The `y` of a
//! [`Placement`] is the piece's lowest row, counted up from the floor.

use super::movegen::generate_placements;
use super::stack::without_rows;
use super::{Placement, ShapeTable, Stack};
use crate::game::board::is_garbage_row;
use crate::game::garbage::MAX_RISING_ROWS;
use crate::game::{
    BUFFER_ROWS, Board, Clear, ClearStreak, Game, HEIGHT, LockFacts, PieceKind, RankedBy, Spin,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SearchNode {
    pub stack: Stack,
    /// The piece that pressing hold would bring instead of the next one. This is the piece in hold. If hold
    /// is empty, pressing it brings the first preview, so the search moves that piece from the queue to here.
    pub spare_piece: Option<PieceKind>,
    /// The state of the combo and of the back-to-back bonus.
    pub streak: ClearStreak,
    /// The number of rows of an opponent's garbage that are waiting to rise.
    pub incoming_garbage: u32,
    /// The number of rows of garbage that have risen since the search began. A player cannot know where their
    /// holes will be, so they are not part of the stack and only count as extra height.
    pub risen_garbage: u32,
    /// The rows of the stack that are garbage. Bit 0 stands for the row on the floor.
    pub garbage_row_mask: u64,
    /// The number of rows at the bottom of the stack that a dig mode asks the player to clear.
    pub rows_to_dig: u32,
    /// The number of lines left to clear in a mode that is ranked by time, or `None` in other modes. In a dig
    /// mode only rows of garbage count.
    pub lines_to_goal: Option<u32>,
}

impl SearchNode {
    /// Returns a node with this stack and nothing else: no spare piece, streak, garbage or goal.
    pub fn new(stack: Stack) -> SearchNode {
        let streak = ClearStreak::default();
        SearchNode {
            stack,
            spare_piece: None,
            streak,
            incoming_garbage: 0,
            risen_garbage: 0,
            garbage_row_mask: 0,
            rows_to_dig: 0,
            lines_to_goal: None,
        }
    }

    /// Returns the state of a game, without its falling piece.
    pub fn from_game(game: &Game) -> SearchNode {
        let is_race = game.mode.ranked_by == RankedBy::Time;
        SearchNode {
            stack: Stack::from_board(&game.board),
            spare_piece: game.hold,
            streak: game.streak,
            incoming_garbage: game.incoming_garbage.row_count(),
            risen_garbage: 0,
            garbage_row_mask: garbage_row_mask(&game.board),
            rows_to_dig: game.dig_garbage.rows_on_board,
            lines_to_goal: if is_race { game.remaining_to_goal() } else { None },
        }
    }

    /// Locks a piece, clears lines, and cancels or raises incoming garbage as the game would. Returns what
    /// the piece achieved. If it came out of hold, the caller must update [`SearchNode::spare_piece`].
    #[inline(always)]
    pub fn place(&mut self, shapes: &ShapeTable, placement: Placement) -> Clear {
        let cleared_row_mask = self.stack.place(shapes, placement);
        let lines = cleared_row_mask.count_ones();
        let is_board_empty = self.stack.height == 0 && self.risen_garbage == 0;
        let facts = LockFacts {
            kind: placement.kind,
            lines,
            spin: placement.spin,
            empties_board: is_board_empty,
            clears_garbage: cleared_row_mask & self.garbage_row_mask != 0,
        };
        self.garbage_row_mask = without_rows(self.garbage_row_mask, cleared_row_mask);
        let clear = shapes.rules.score_lock(&mut self.streak, facts);

        let dig_row_mask = (1 << self.rows_to_dig) - 1;
        let dug_rows = (cleared_row_mask & dig_row_mask).count_ones();
        if let Some(lines_to_goal) = &mut self.lines_to_goal {
            let counted_lines = if self.rows_to_dig > 0 { dug_rows } else { clear.lines };
            *lines_to_goal = lines_to_goal.saturating_sub(counted_lines);
        }
        self.rows_to_dig -= dug_rows;

        // An attack cancels incoming garbage, which only rises after a piece that clears nothing.
        let rising_rows = if cleared_row_mask == 0 { self.incoming_garbage.min(MAX_RISING_ROWS) } else { 0 };
        self.incoming_garbage = self.incoming_garbage.saturating_sub(clear.attack + rising_rows);
        self.risen_garbage += rising_rows;
        clear
    }

    /// Returns whether this is a race and its goal has been reached.
    #[inline(always)]
    pub fn is_won(&self) -> bool {
        self.lines_to_goal == Some(0)
    }

    /// Returns where a new piece is when the player gets control of it, or `None` if it has no room.
    #[inline(always)]
    pub fn spawn_placement(&self, shapes: &ShapeTable, kind: PieceKind) -> Option<Placement> {
        let mut spawn = shapes.spawns[kind as usize];
        // The stack is not raised by risen garbage, so the piece is lowered by as much instead.
        let risen_rows = u8::try_from(self.risen_garbage).unwrap_or(u8::MAX);
        if risen_rows > spawn.y {
            return None;
        }
        spawn.y -= risen_rows;
        if !self.stack.has_room(shapes, spawn) {
            return self.clutch_placement(shapes, spawn);
        }
        // Some rule sets drop a new piece by one row at once, if there is room.
        let initial_drop_rows = u8::from(shapes.rules.drops_on_spawn);
        let dropped = Placement { y: spawn.y.saturating_sub(initial_drop_rows), ..spawn };
        Some(if self.stack.has_room(shapes, dropped) { dropped } else { spawn })
    }

    /// Returns where a piece that has no room at `spawn` appears instead, if the rules let it appear higher.
    #[cold]
    fn clutch_placement(&self, shapes: &ShapeTable, spawn: Placement) -> Option<Placement> {
        let has_just_cleared = self.streak.consecutive_clears > 0;
        if !shapes.rules.top_out.has_clutch || !has_just_cleared {
            return None;
        }
        let highest_y = (HEIGHT + BUFFER_ROWS) as u8 - shapes.shape(spawn).height;
        let mut raised = (spawn.y..=highest_y).map(|y| Placement { y, ..spawn });
        raised.find(|&placement| self.stack.has_room(shapes, placement))
    }

    /// Returns where a piece is after it has fallen by `fall_rows`, or has landed before that.
    #[inline(always)]
    fn after_falling(&self, shapes: &ShapeTable, mut piece: Placement, fall_rows: u8) -> Placement {
        for y in (piece.y.saturating_sub(fall_rows)..piece.y).rev() {
            if !self.stack.has_room(shapes, Placement { y, ..piece }) {
                break;
            }
            piece.y = y;
            // A spin only counts if the piece's last movement was a rotation.
            piece.spin = Spin::None;
        }
        piece
    }

    /// Appends to `output` the positions in which a piece can lock, if it falls by `fall_rows` from `start`
    /// before the player begins to steer it.
    #[inline(always)]
    pub fn list_placements(
        &self,
        shapes: &ShapeTable,
        start: Placement,
        fall_rows: u8,
        output: &mut Vec<Placement>,
    ) {
        let blocks = self.stack.bitboard();
        let steered_from = self.after_falling(shapes, start, fall_rows);
        generate_placements(shapes, &blocks, self.stack.height, steered_from, Some(output));
    }

    /// Does [`SearchNode::list_placements`] for a new piece of the kind `next`, and then for the spare piece.
    /// Nothing is listed if `next` has no room to spawn, because the game ends before hold can be used.
    #[inline(always)]
    pub fn list_placements_with_hold(
        &self,
        shapes: &ShapeTable,
        next: PieceKind,
        fall_rows: u8,
        output: &mut Vec<Placement>,
    ) {
        let Some(next_spawn) = self.spawn_placement(shapes, next) else { return };
        let different_spare = self.spare_piece.filter(|&kind| kind != next);
        let spare_spawn = different_spare.and_then(|kind| self.spawn_placement(shapes, kind));
        for spawn in [Some(next_spawn), spare_spawn].into_iter().flatten() {
            self.list_placements(shapes, spawn, fall_rows, output);
        }
    }

    /// Returns whether a piece that locked at `placement`, with the result `clear`, is fatally high.
    ///
    /// If the rules have hidden rows, which keep blocks above the visible board, it is fatal for the whole
    /// piece to lie up there, since that ends the game. Under other rules any cell up there vanishes, and the
    /// search treats even one such cell as fatal. A piece that clears a line is never fatally high, and nor
    /// is any piece under rules without a lock-out.
    #[inline(always)]
    pub fn is_locked_out(&self, shapes: &ShapeTable, placement: Placement, clear: &Clear) -> bool {
        let top_row = placement.y + shapes.shape(placement).height - 1;
        let deciding_row = if shapes.rules.hidden_rows > 0 { placement.y } else { top_row };
        let is_too_high = clear.lines == 0 && u32::from(deciding_row) + self.risen_garbage >= HEIGHT as u32;
        is_too_high && shapes.rules.top_out.has_lock_out
    }
}

/// Returns the value of [`SearchNode::garbage_row_mask`] for a board.
fn garbage_row_mask(board: &Board) -> u64 {
    // The board lists its rows from the top down, so the row on the floor ends up in the lowest bit.
    board.stack().iter().fold(0, |mask, row| (mask << 1) | u64::from(is_garbage_row(row)))
}
