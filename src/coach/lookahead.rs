//! Rates the boards that the moves in one position lead to, for one player and one mode.
//!
//! A [`LookaheadSearch`] holds the position, and gives each later state of the game a [`Rating`]. Its
//! [beam search](super::beam_search) uses those to find the best next few moves. Costs and values are in
//! hundredths of a *point*, a unit unrelated to the score: an enclosed hole costs about three points.
//!
//! A [`SearchNode`] is a board between two pieces. The *spare piece* is the piece that the hold key would
//! swap in: the held piece or, while hold is empty, the first piece of the queue. The *root node*, which is
//! the board before the first move, is an exception: it has no spare piece while hold is empty. A
//! [`MoveEffect`] describes what one placement does to a board. A *quad* is a clear of four lines, and a
//! *race* is a mode that ends after a number of lines, which is its *goal*.

use super::board_cost::BoardCost;
use super::clear_value::{ClearValues, LINE_VALUE};
use super::effect::MoveEffect;
use super::habits::PlayerHabits;
use super::later_pieces::LaterPieces;
use crate::engine::{Objective, Placement, Position, SearchNode, ShapeTable};
use crate::game::{Game, HEIGHT, PieceKind};

/// The cost of a T-spin slot that is still waiting for its T piece.
const UNFILLED_SLOT_COST: i32 = 40;
/// The percentage of a T-spin's value that its finished slot has already.
const SLOT_VALUE_PERCENT: i32 = 70;
/// The cost of each row of garbage that a dig mode has left on the board.
const DIG_ROW_COST: i32 = 150;

/// The height in rows up to which a stack is safe under slow gravity.
const MAX_SAFE_HEIGHT: u32 = 10;
/// The height in rows up to which a stack is safe however fast gravity is.
const MIN_SAFE_HEIGHT: u32 = 6;
/// The number of rows at the top of the board that a new piece needs in order to spawn and rotate.
const SPAWN_ROWS: u32 = 4;

/// What is bad and what is good about a state of the game.
#[derive(Clone, Copy)]
pub struct Rating {
    pub cost: BoardCost,
    /// The value of the back-to-back chain, and of a T-spin that is ready.
    pub value: i32,
}

impl Rating {
    #[inline(always)]
    pub fn net_cost(&self) -> i32 {
        self.cost.total() - self.value
    }
}

/// An evaluator of the moves in one position, for one player.
pub struct LookaheadSearch {
    /// The piece shapes of the game's rule set.
    pub shapes: &'static ShapeTable,
    /// The board, the falling piece and the queue before the move.
    pub position: Position,
    /// What each kind of line clear is worth in this mode.
    pub clear_values: ClearValues,
    /// The cost of each row of garbage on the board.
    garbage_row_cost: i32,
    /// The height in rows up to which a stack is safe at this speed of gravity.
    pub safe_height: u32,
    /// Whether the player uses soft drop, and so may be planning to slide a piece under an overhang.
    pub is_player_used_to_tucks: bool,
    /// The generator of the placements that the player can be expected to find for the next pieces.
    pub later_pieces: LaterPieces,
}

impl LookaheadSearch {
    /// Creates a lookahead for the falling piece of `game`, or returns `None` if no piece is falling.
    /// `habits` are the player's speed and the keys that they use, which limit the placements searched.
    pub fn new(game: &Game, habits: &PlayerHabits) -> Option<LookaheadSearch> {
        let mut position = Position::from_game(game)?;
        // The engine's keys take no time. To allow for the time that the player needs, it lets each piece
        // fall that far before the first key.
        position.rows_fallen_before_input = habits.rows_fallen_while_steering(game);
        // Moves with hold are only considered if the rules have it and the player uses it.
        position.uses_hold &= habits.uses_hold;

        // The further a piece falls while it is steered, the lower the stack must be for it to pass over.
        let passable_height =
            (HEIGHT as u32 - SPAWN_ROWS).saturating_sub(position.rows_fallen_before_input.into());
        let objective = Objective::for_game(game);
        let garbage_row_cost = match objective {
            Objective::Dig => DIG_ROW_COST,
            // This makes up for the cost of burning the row, which the player did not have to build.
            Objective::Attack => LINE_VALUE,
            Objective::Score | Objective::LineScore | Objective::Sprint => 0,
        };
        Some(LookaheadSearch {
            shapes: ShapeTable::for_rules(game.rules),
            position,
            clear_values: ClearValues::new(objective, game.rules),
            garbage_row_cost,
            safe_height: passable_height.clamp(MIN_SAFE_HEIGHT, MAX_SAFE_HEIGHT),
            is_player_used_to_tucks: habits.pace.uses_soft_drop,
            later_pieces: LaterPieces::new(game, habits),
        })
    }

    /// Returns the number of moves that the player could plan, with the falling piece and the previews.
    pub fn visible_move_count(&self) -> usize {
        self.position.queue.len() + 1
    }

    /// Returns the effect of playing `placement` as the first move.
    pub fn effect(&self, placement: Placement) -> MoveEffect {
        MoveEffect::new(self.shapes, &self.position.root_node, placement)
    }

    /// Returns the effect of each of `placements` on the board that the one before it left.
    pub fn effects(&self, placements: &[Placement]) -> Vec<MoveEffect> {
        let mut effects = Vec::new();
        let mut node = self.position.root_node;
        for &placement in placements {
            let effect = MoveEffect::new(self.shapes, &node, placement);
            node = effect.node_after;
            effects.push(effect);
        }
        effects
    }

    /// Rates a state of the game.
    ///
    /// The overhang of a T-spin slot is built on purpose. So a board with a finished slot is rated as it will
    /// be after the T-spin, if that is better.
    #[inline(always)]
    pub fn rate(&self, node: &SearchNode) -> Rating {
        let rating = self.rate_as_it_is(node);
        // A slot has an overhang, which counts among the holes.
        if rating.cost.holes == 0 { rating } else { self.rate_with_t_spin(node, rating) }
    }

    #[inline(always)]
    fn rate_as_it_is(&self, node: &SearchNode) -> Rating {
        Rating {
            cost: BoardCost::new(node, self.safe_height, self.garbage_row_cost),
            value: self.clear_values.of_chain(node.streak),
        }
    }

    /// Returns the better of `rating_now` and the rating of `node` after a T-spin, if one is ready.
    fn rate_with_t_spin(&self, node: &SearchNode, rating_now: Rating) -> Rating {
        let Some(spin) = MoveEffect::available_t_spin(self.shapes, node) else { return rating_now };
        let mut rating = self.rate_as_it_is(&spin.node_after);
        rating.value += self.clear_values.of_clear(&spin.clear) * SLOT_VALUE_PERCENT / 100;
        // Until the T arrives, the slot adds to the cost of an uneven surface, and the risk of topping out
        // stays as it is now.
        rating.cost.surface += UNFILLED_SLOT_COST;
        rating.cost.top_out_risk = rating_now.cost.top_out_risk;
        if rating.net_cost() < rating_now.net_cost() { rating } else { rating_now }
    }

    /// Returns the cost of a board, in which the overhang of a finished T-spin slot does not count.
    pub fn board_cost(&self, node: &SearchNode) -> BoardCost {
        self.rate(node).cost
    }

    /// Returns whether a first move loses the game at once, by locking above the top of the board or by
    /// leaving the next piece no room to spawn.
    pub fn ends_game(&self, first: &MoveEffect) -> bool {
        if first.node_after.is_won() {
            return false;
        }
        // Under rules with no hidden rows, cells above the top are discarded and the game goes on.
        let can_lock_out = self.shapes.rules.hidden_rows > 0;
        if can_lock_out && self.position.root_node.is_locked_out(self.shapes, first.placement, &first.clear) {
            return true;
        }
        self.piece_spawned_after(first).is_some_and(|next| self.leaves_no_room(&first.node_after, next))
    }

    /// Returns whether the game is lost when a piece of this kind spawns on the board of `node`.
    #[inline(always)]
    pub fn leaves_no_room(&self, node: &SearchNode, kind: PieceKind) -> bool {
        let is_stack_low = node.stack.height as u32 + node.risen_garbage < HEIGHT as u32 - SPAWN_ROWS;
        if is_stack_low || node.spawn_placement(self.shapes, kind).is_some() {
            return false;
        }
        // Under the NES rules, a piece that spawns overlapping the stack may still be steered clear of it.
        !self.later_pieces.can_escape_blocked_spawn(node, kind)
    }

    /// Returns the piece that spawns after a first move, or `None` if the previews do not show it.
    pub fn piece_spawned_after(&self, first: &MoveEffect) -> Option<PieceKind> {
        // Pressing hold while it is empty takes the first piece out of the queue.
        let was_hold_empty = self.position.root_node.spare_piece.is_none();
        let index = if self.is_swapped_in(first) && was_hold_empty { 1 } else { 0 };
        self.position.queue.get(index).copied()
    }

    /// Returns whether a first move is made with the spare piece instead of the falling one.
    fn is_swapped_in(&self, first: &MoveEffect) -> bool {
        first.placement.kind != self.position.falling_piece.kind
    }

    /// Returns the board after a first move, together with the spare piece that is then left. A
    /// [`MoveEffect`] does not update the spare piece itself.
    pub fn node_with_updated_spare(&self, first: &MoveEffect) -> SearchNode {
        let spare_before = self.position.spare_piece();
        let spare_piece =
            if self.is_swapped_in(first) { Some(self.position.falling_piece.kind) } else { spare_before };
        SearchNode { spare_piece, ..first.node_after }
    }

    /// Returns whether, after a first move, the next piece or the spare piece can be placed without leaving
    /// an empty cell under a block. It returns `false` if the previews do not show the next piece.
    pub fn has_clean_follow_up(&self, first: &MoveEffect) -> bool {
        let Some(&next) = self.position.queue_after_spare_piece().first() else { return false };
        let node = self.node_with_updated_spare(first);
        let is_clean =
            |placement| MoveEffect::new(self.shapes, &node, placement).newly_covered_cells.count() == 0;
        self.later_pieces.placements(&node, next).into_iter().any(is_clean)
    }
}
