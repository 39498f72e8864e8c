//! Works out what a move leads to over the next few pieces, if they are placed as a person would place them.
//!
//! [`LookaheadSearch::best_sequence_from`] runs a small beam search from a given first move, and returns the
//! cheapest [`MoveSequence`]. A move is graded by comparing the cost of its sequence with that of the best
//! move's. A cost is the [`BoardCost`] of the boards along the way less a reward for the lines cleared. It is
//! in hundredths of a *point*, a unit unrelated to the score: an enclosed hole costs about three points.
//!
//! A [`SearchNode`] is a board between two pieces. The *spare piece* is the piece that the hold key would
//! swap in: the held piece or, while hold is empty, the first piece of the queue. The *root node*, which is
//! the board before the first move, is an exception: it has no spare piece while hold is empty. A
//! [`MoveEffect`] describes what one placement does to a board. A *quad* is a clear of four lines, and a
//! *race* is a mode that ends after a number of lines, which is its *goal*.

use super::board_cost::{BoardCost, COST_PER_POINT};
use super::effect::{MoveEffect, is_big_clear};
use super::habits::PlayerHabits;
use super::later_pieces::LaterPieces;
use crate::engine::{Objective, Placement, Position, SearchNode, ShapeTable};
use crate::game::{Clear, Game, HEIGHT, PieceKind};

/// The weights, in tenths, of the boards after the first, second and third move of a sequence. The boards on
/// the way count too, so that a mess is not excused by a clever way out of it.
const BOARD_WEIGHTS_IN_TENTHS: [i32; 3] = [4, 3, 3];
/// The number of sequences that the search keeps after each piece.
const BEAM_WIDTH: usize = 5;

/// The cost of losing the game, which outweighs the cost of any ordinary board.
pub const GAME_OVER_COST: i32 = 100 * COST_PER_POINT;
/// The cost of finishing a race. It is negative, so that finishing is preferred to everything else.
const GOAL_COST: i32 = -GAME_OVER_COST;
/// The cost of each further piece that is needed to finish a race.
const COST_PER_PIECE_TO_GOAL: i32 = COST_PER_POINT / 2;

/// The reward for a quad, or for a T-spin of two lines or more. A T-spin single earns half of it.
const BIG_CLEAR_REWARD: i32 = 130;
/// The reward for a clear that leaves the board empty.
const PERFECT_CLEAR_REWARD: i32 = 200;
/// The cost of each line of any other clear, because that line can no longer be part of a quad or a T-spin.
const BURNT_LINE_COST: i32 = 12;
/// The factor on [`BIG_CLEAR_REWARD`] and [`BURNT_LINE_COST`] in games whose score comes mostly from quads.
const QUAD_SCORING_FACTOR: i32 = 3;
/// The cost of a T-spin slot that is still waiting for its T piece.
const UNFILLED_SLOT_COST: i32 = 40;

/// The height in rows up to which a stack is safe under slow gravity.
const MAX_SAFE_HEIGHT: u32 = 10;
/// The height in rows up to which a stack is safe however fast gravity is.
const MIN_SAFE_HEIGHT: u32 = 6;
/// The number of rows at the top of the board that a new piece needs in order to spawn and rotate.
const SPAWN_ROWS: u32 = 4;

/// A first move and the best moves that can follow it.
#[derive(Clone, Debug)]
pub struct MoveSequence {
    /// The placements in the order in which they are played. There is at least one.
    pub placements: Vec<Placement>,
    /// The cost in hundredths of a point. Lower is better.
    pub cost: i32,
    /// Whether the game is lost within the pieces searched, whatever follows the first move.
    pub is_loss_unavoidable: bool,
    /// Whether the last placement finishes a race.
    pub reaches_goal: bool,
}

impl MoveSequence {
    pub fn first_placement(&self) -> Placement {
        self.placements[0]
    }
}

/// A sequence that the beam search is still extending.
struct BeamEntry {
    sequence: MoveSequence,
    /// The board after the last placement of the sequence.
    node: SearchNode,
    /// The sum of the rewards for the sequence's line clears.
    reward: i32,
}

/// An evaluator of the moves in one position, for one player.
pub struct LookaheadSearch {
    /// The piece shapes of the game's rule set.
    pub shapes: &'static ShapeTable,
    /// The board, the falling piece and the queue before the move.
    pub position: Position,
    /// What the mode is played for, which decides the reward for a line clear.
    objective: Objective,
    /// The height in rows up to which a stack is safe at this speed of gravity.
    safe_height: u32,
    /// The generator of the placements that the player can be expected to find for the next pieces.
    later_pieces: LaterPieces,
}

/// Returns whether the stack is low enough to be safe, unless gravity is fast.
pub fn is_stack_low(node: &SearchNode) -> bool {
    node.stack.height as u32 <= MAX_SAFE_HEIGHT
}

/// Returns whether the game is a race that has no lines left to clear.
pub fn has_reached_goal(node: &SearchNode) -> bool {
    node.lines_to_goal == Some(0)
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
        Some(LookaheadSearch {
            shapes: ShapeTable::for_rules(game.rules),
            position,
            objective: Objective::for_game(game),
            safe_height: passable_height.clamp(MIN_SAFE_HEIGHT, MAX_SAFE_HEIGHT),
            later_pieces: LaterPieces::new(game, habits),
        })
    }

    /// Returns the effect of playing `placement` as the first move.
    pub fn effect(&self, placement: Placement) -> MoveEffect {
        MoveEffect::new(self.shapes, &self.position.root_node, placement)
    }

    /// Returns the effect of each placement of `sequence` on the board that the one before it left.
    pub fn effects(&self, sequence: &MoveSequence) -> Vec<MoveEffect> {
        let mut effects = Vec::new();
        let mut node = self.position.root_node;
        for &placement in &sequence.placements {
            let effect = MoveEffect::new(self.shapes, &node, placement);
            node = effect.node_after;
            effects.push(effect);
        }
        effects
    }

    /// Returns the cost of a board.
    ///
    /// The overhang of a T-spin slot is built on purpose. So a board with a finished slot is scored as it
    /// will be after the T-spin, if that is cheaper.
    pub fn board_cost(&self, node: &SearchNode) -> BoardCost {
        let cost_now = BoardCost::new(node, self.safe_height);
        let Some(spin) = MoveEffect::available_t_spin(self.shapes, node) else { return cost_now };
        let mut cost_after_spin = BoardCost::new(&spin.node_after, self.safe_height);
        // Until the T arrives, the slot adds to the cost of an uneven surface, and the risk of topping out
        // stays as it is now.
        cost_after_spin.surface += UNFILLED_SLOT_COST;
        cost_after_spin.top_out_risk = cost_now.top_out_risk;
        if cost_after_spin.total() < cost_now.total() { cost_after_spin } else { cost_now }
    }

    /// Returns whether a first move loses the game at once, by locking above the top of the board or by
    /// leaving the next piece no room to spawn.
    pub fn ends_game(&self, first: &MoveEffect) -> bool {
        if has_reached_goal(&first.node_after) {
            return false;
        }
        // Under rules with no hidden rows, cells above the top are discarded and the game goes on.
        let can_lock_out = self.shapes.rules.hidden_rows > 0;
        if can_lock_out && self.position.root_node.is_locked_out(self.shapes, first.placement, &first.clear) {
            return true;
        }
        let Some(next) = self.piece_spawned_after(first) else { return false };
        let is_spawn_blocked = first.node_after.spawn_placement(self.shapes, next).is_none();
        // Under the NES rules, a piece that spawns overlapping the stack may still be steered clear of it.
        is_spawn_blocked && !self.later_pieces.can_escape_blocked_spawn(&first.node_after, next)
    }

    /// Returns the piece that spawns after a first move, or `None` if the previews do not show it.
    fn piece_spawned_after(&self, first: &MoveEffect) -> Option<PieceKind> {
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
    fn node_with_updated_spare(&self, first: &MoveEffect) -> SearchNode {
        let spare_before = self.position.spare_piece();
        let spare_piece =
            if self.is_swapped_in(first) { Some(self.position.falling_piece.kind) } else { spare_before };
        SearchNode { spare_piece, ..first.node_after }
    }

    /// Returns whether the game is played for a score that comes mostly from quads, as on the NES.
    pub fn is_played_for_quads(&self) -> bool {
        // `LineScore` means playing for points under rules that reward only lines, and not T-spins.
        self.objective == Objective::LineScore && self.shapes.rules.scoring.is_dominated_by_quads()
    }

    /// Returns the reward for a line clear, which is negative if the lines are wasted.
    fn clear_reward(&self, clear: &Clear) -> i32 {
        if clear.is_perfect_clear {
            return PERFECT_CLEAR_REWARD;
        }
        match self.objective {
            // In a race it does not matter how the lines are cleared.
            Objective::Sprint | Objective::Dig => 0,
            Objective::Attack | Objective::Score | Objective::LineScore => {
                let factor = if self.is_played_for_quads() { QUAD_SCORING_FACTOR } else { 1 };
                let is_quad_or_t_spin = is_big_clear(clear);
                if !is_quad_or_t_spin {
                    -factor * BURNT_LINE_COST * clear.lines as i32
                } else if clear.lines == 1 {
                    factor * BIG_CLEAR_REWARD / 2
                } else {
                    factor * BIG_CLEAR_REWARD
                }
            }
        }
    }

    /// Returns the cost of a first move by itself, without a look at the pieces that follow it.
    pub fn immediate_cost(&self, first: &MoveEffect) -> i32 {
        if has_reached_goal(&first.node_after) {
            GOAL_COST
        } else if self.ends_game(first) {
            // Losing at once is worse than losing a piece or two later.
            2 * GAME_OVER_COST
        } else {
            self.board_cost(&first.node_after).total() - self.clear_reward(&first.clear)
        }
    }

    /// Returns the cheapest sequence that the beam search finds after `first_placement`. It has up to three
    /// placements, as far as the previews show the pieces.
    pub fn best_sequence_from(&self, first_placement: Placement) -> MoveSequence {
        let first = self.effect(first_placement);
        let immediate_cost = self.immediate_cost(&first);
        let mut sequence = MoveSequence {
            placements: vec![first_placement],
            cost: immediate_cost,
            is_loss_unavoidable: self.ends_game(&first),
            reaches_goal: has_reached_goal(&first.node_after),
        };
        let queue = self.position.queue_after_spare_piece();
        if sequence.is_loss_unavoidable || sequence.reaches_goal || queue.is_empty() {
            return sequence;
        }

        sequence.cost = immediate_cost * BOARD_WEIGHTS_IN_TENTHS[0] / 10;
        let reward = self.clear_reward(&first.clear);
        let mut beam = vec![BeamEntry { sequence, node: self.node_with_updated_spare(&first), reward }];
        let last_depth = queue.len().min(BOARD_WEIGHTS_IN_TENTHS.len() - 1);
        for depth in 1..=last_depth {
            // With too few previews the sequence is shorter. Its last board then also takes the remaining
            // weights, so that they always add up to one.
            let weight_in_tenths = if depth == last_depth {
                BOARD_WEIGHTS_IN_TENTHS[depth..].iter().sum()
            } else {
                BOARD_WEIGHTS_IN_TENTHS[depth]
            };
            let extended = self.extend_beam(&beam, queue[depth - 1], weight_in_tenths);
            if extended.is_empty() {
                // A small share of the first board's cost ranks the losing moves among themselves.
                let cost = GAME_OVER_COST + immediate_cost / 10;
                return MoveSequence { cost, is_loss_unavoidable: true, ..beam.swap_remove(0).sequence };
            }
            beam = extended;
            if beam[0].sequence.reaches_goal {
                // Once the goal is in reach, only the number of pieces that it takes matters.
                let cost = GOAL_COST + depth as i32 * COST_PER_PIECE_TO_GOAL;
                return MoveSequence { cost, ..beam.swap_remove(0).sequence };
            }
        }
        beam.swap_remove(0).sequence
    }

    /// Extends each entry of `beam` by a placement of `next` or of its spare piece, and returns the
    /// [`BEAM_WIDTH`] cheapest results, best first. The result is empty if every placement loses the game.
    fn extend_beam(&self, beam: &[BeamEntry], next: PieceKind, weight_in_tenths: i32) -> Vec<BeamEntry> {
        let mut best: Vec<BeamEntry> = Vec::new();
        for parent in beam {
            for placement in self.later_pieces.placements(&parent.node, next) {
                let mut node = parent.node;
                if placement.kind != next {
                    // The spare piece was played, so `next` takes its place.
                    node.spare_piece = Some(next);
                }
                let clear = node.place(self.shapes, placement);
                let reaches_goal = has_reached_goal(&node);
                // As a precaution, a later piece may not stick out of the top even under rules that allow it.
                if !reaches_goal && parent.node.is_locked_out(self.shapes, placement, &clear) {
                    continue;
                }
                let reward = parent.reward + self.clear_reward(&clear);
                let cost = if reaches_goal {
                    GOAL_COST
                } else {
                    let net_board_cost = self.board_cost(&node).total() - reward;
                    parent.sequence.cost + net_board_cost * weight_in_tenths / 10
                };

                let rank = best.partition_point(|entry| entry.sequence.cost <= cost);
                if rank < BEAM_WIDTH {
                    let placements = [&parent.sequence.placements[..], &[placement]].concat();
                    let sequence =
                        MoveSequence { placements, cost, is_loss_unavoidable: false, reaches_goal };
                    best.insert(rank, BeamEntry { sequence, node, reward });
                    best.truncate(BEAM_WIDTH);
                }
            }
        }
        best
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
