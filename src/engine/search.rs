//! The beam search that chooses a move, by looking ahead through the previews and hold.
//!
//! The search goes one piece deeper with each *layer*. It tries every placement of that piece, and of the
//! piece in hold, after each sequence of moves that it has kept. Then it keeps only the best few of the new
//! sequences. Those are the *beam*, and their number is its width. The state of the game after a sequence is
//! a *node*, and a node's *spare piece* is the one that pressing hold would bring.
//!
//! ```text
//!                            start               with a width of 2; (x) is dropped
//!                    .---------+---------.
//! falling piece      a         b        (c)
//!                 .--+--.   .--+--.
//! next piece     (a1)  a2   b1  (b2)
//!                   .--+    +--.
//! piece after    (a21)(a22) b11 b12              the ranking is b, a, c
//! ```
//!
//! A sequence is worth the rewards for its line clears plus the [evaluation](super::evaluation) of the board
//! that it leaves, where anything that comes later is discounted. All arithmetic is in integers, so the same
//! [`SearchBudget`] gives the same answer on every machine.

use std::cmp::Reverse;

use multiversion::multiversion;

use super::evaluation::{estimate_pieces_until_t, evaluate};
use super::features::EMPTY_HOLD;
use super::objective::DISCOUNT_SCALE;
use super::ranking::RankedMoves;
use super::{Placement, Position, SearchNode, ShapeTable, VALUE_UNIT, Weights};
use crate::game::PieceKind;

/// The value of a sequence that clears the last line of a race, such as a sprint. It exceeds any other. A
/// [`VALUE_UNIT`] is the reward for sending one row of garbage.
const WIN_VALUE: i32 = 1000 * VALUE_UNIT;
/// Roughly how many placements the next piece and the piece in hold have between them.
const TYPICAL_MOVE_COUNT: usize = 50;
/// Enough room for those placements on almost any board.
const MOVE_LIST_CAPACITY: usize = 128;
/// The usual number of previews, and so of layers after the first.
const TYPICAL_PREVIEW_COUNT: usize = 5;
/// The most pieces that are worth searching, however many are known.
pub const MAX_DEPTH: usize = 12;
/// The number of sequences that are extended between two checks of whether to stop.
const SEQUENCES_PER_STOP_CHECK: u32 = 16;
/// The size of [`Layer::transpositions`], as a multiple of the layer's width.
const TRANSPOSITION_ENTRIES_PER_WIDTH: usize = 8;

/// The limits on the size of a search.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SearchBudget {
    /// The number of sequences that are kept after each piece.
    pub beam_width: usize,
    /// The number of pieces to search, including the falling one, if that many are known.
    pub depth: usize,
}

impl SearchBudget {
    /// Returns a budget with which a search through five previews evaluates about `node_count` boards.
    pub const fn from_nodes(node_count: usize) -> SearchBudget {
        SearchBudget {
            beam_width: node_count.div_ceil(TYPICAL_PREVIEW_COUNT * TYPICAL_MOVE_COUNT),
            depth: MAX_DEPTH,
        }
    }
}

/// The parameters of a search. Running it changes nothing, so it can be run again with other first moves.
pub struct Search<'a> {
    /// The cells of each piece, and how it moves and rotates, under the rule set in play.
    pub shapes: &'a ShapeTable,
    /// The learnt numbers by which boards are evaluated.
    pub weights: &'a Weights,
    /// What the player can see, and what they are playing for.
    pub position: &'a Position,
    pub budget: SearchBudget,
}

/// A sequence of moves in the beam. Only its first move and its outcome are remembered.
#[derive(Clone, Copy)]
struct Sequence {
    node: SearchNode,
    /// The sum of the discounted rewards for its moves.
    reward: i32,
    /// The index of its first move in the list of first moves.
    first_placement_index: usize,
}

/// A sequence extended by one move, which competes for a place in the next beam.
///
/// It leaves out the resulting board, so that it is cheap to sort. The derived order puts the best one first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Candidate {
    value: Reverse<i32>,
    /// The index in the current beam of the sequence that it extends.
    parent_index: u32,
    placement: Placement,
}

/// A state that a layer has already reached, with the best reward collected on the way there.
#[derive(Clone, Copy)]
struct Transposition {
    /// The result of [`transposition_key`], or 0 for an unused entry.
    key: u64,
    reward: i32,
}

/// The working state for one piece of the search.
struct Layer {
    /// The piece that comes from the queue. A sequence may play its spare piece instead.
    piece: PieceKind,
    /// The number of pieces between this one and the next T. It affects what a T-spin slot is worth.
    pieces_until_t: u32,
    /// The factor, out of [`DISCOUNT_SCALE`], for the reward of this layer's move.
    reward_discount: i32,
    /// The factor for the evaluation of the board after that move.
    evaluation_discount: i32,
    /// The number of candidates to keep.
    width: usize,
    candidates: Vec<Candidate>,
    /// The value that a new candidate must exceed to have a chance of being kept.
    cutoff: i32,
    /// A hash table that keeps the beam from filling up with one state reached by different orders of moves.
    /// A new entry overwrites whatever is in its slot. The length is a power of two.
    transpositions: Vec<Transposition>,
    /// The number of boards that have been evaluated.
    node_count: u64,
}

impl<'a> Search<'a> {
    /// Prepares a search with the built-in weights for the position's objective.
    pub fn new(shapes: &'a ShapeTable, position: &'a Position, budget: SearchBudget) -> Search<'a> {
        Search { shapes, weights: Weights::built_in(position.objective), position, budget }
    }

    /// Lists the *first moves*: every placement of the falling piece, and then of the spare piece if that is
    /// of another kind. To allow for gravity, each piece falls by [`Position::rows_fallen_before_input`]
    /// before it can be steered.
    pub fn first_placements(&self) -> Vec<Placement> {
        let position = self.position;
        let mut moves = Vec::new();
        position.root_node.list_placements(
            self.shapes,
            position.falling_piece,
            position.rows_fallen_before_input,
            &mut moves,
        );
        if position.can_hold_now
            && let Some(spare_piece) = position.spare_piece()
            && spare_piece != position.falling_piece.kind
            && let Some(spawn) = position.root_node.spawn_placement(self.shapes, spare_piece)
        {
            position.root_node.list_placements(
                self.shapes,
                spawn,
                position.rows_fallen_before_input,
                &mut moves,
            );
        }
        moves
    }

    /// Ranks all first moves; see [`Search::rank_moves`].
    pub fn run(&self, should_stop: &dyn Fn() -> bool) -> RankedMoves {
        self.rank_moves(&self.first_placements(), should_stop)
    }

    /// Ranks the given first moves.
    ///
    /// `should_stop` is polled from the second layer on. Once it returns `true`, the ranking from the last
    /// complete layer is returned.
    pub fn rank_moves(&self, first_placements: &[Placement], should_stop: &dyn Fn() -> bool) -> RankedMoves {
        // Pressing hold while it is empty brings the first preview. That preview is then the spare piece, so
        // it is left out of the queue. Each of the other pieces gets one layer.
        let pieces = [&[self.position.falling_piece.kind], self.position.queue_after_spare_piece()].concat();
        let max_depth = pieces.len().min(self.budget.depth);
        let mut ranking = RankedMoves::unsearched(first_placements, max_depth);
        let root = SearchNode { spare_piece: self.position.spare_piece(), ..self.position.root_node };
        let mut beam = vec![Sequence { node: root, reward: 0, first_placement_index: 0 }];
        let mut discount = DISCOUNT_SCALE;

        'layers: for depth in 1..=max_depth {
            let is_first_layer = depth == 1;
            let width = if is_first_layer {
                // All first moves are kept for now, so that each gets a value.
                first_placements.len()
            } else if depth == max_depth {
                // The last layer is never extended, so it only needs enough to rank the first moves.
                self.budget.beam_width.min(TYPICAL_MOVE_COUNT)
            } else {
                self.budget.beam_width
            };
            let mut layer = self.new_layer(&pieces, depth, width, discount);
            let given_moves = is_first_layer.then_some(first_placements);
            for (parent_index, parent) in (0..).zip(&beam) {
                if !is_first_layer && parent_index % SEQUENCES_PER_STOP_CHECK == 0 && should_stop() {
                    break 'layers;
                }
                extend_sequence(self, &mut layer, parent, parent_index, given_moves);
            }
            layer.drop_worst_candidates();
            layer.candidates.sort_unstable();

            beam = self.next_beam(&layer, &beam, depth, &mut ranking);
            discount = layer.evaluation_discount;
            ranking.best_final_node = beam.first().map(|best| best.node);
            ranking.remaining_depth = max_depth - depth;
            ranking.node_count += layer.node_count;
            // The beam is empty if every sequence tops out.
            let is_lost_or_won = ranking.best_final_node.is_none_or(|node| node.is_won());
            if is_lost_or_won {
                ranking.remaining_depth = 0;
                break;
            }
        }
        ranking.sort();
        ranking
    }

    /// Returns an empty layer for piece number `depth` of `pieces`, counting from 1.
    fn new_layer(&self, pieces: &[PieceKind], depth: usize, width: usize, reward_discount: i32) -> Layer {
        let discount_per_piece = self.position.objective.discount_per_piece();
        let table_size = (TRANSPOSITION_ENTRIES_PER_WIDTH * width).next_power_of_two();
        Layer {
            piece: pieces[depth - 1],
            pieces_until_t: estimate_pieces_until_t(pieces, depth),
            reward_discount,
            evaluation_discount: reward_discount * discount_per_piece / DISCOUNT_SCALE,
            width,
            candidates: Vec::new(),
            cutoff: i32::MIN,
            transpositions: vec![Transposition { key: 0, reward: 0 }; table_size],
            node_count: 0,
        }
    }

    /// Turns the sorted candidates of a finished layer into sequences of `depth` moves, and rates their first
    /// moves. A first move's rating is the deepest layer in which one of its sequences was kept, and then its
    /// best value in that layer. The moves of `ranking` must still be in their original order.
    fn next_beam(
        &self,
        layer: &Layer,
        beam: &[Sequence],
        depth: usize,
        ranking: &mut RankedMoves,
    ) -> Vec<Sequence> {
        let mut next_beam = Vec::new();
        for candidate in &layer.candidates {
            let parent = &beam[candidate.parent_index as usize];
            let Some(mut sequence) = self.play_move(layer, parent, candidate.placement) else { continue };
            if depth == 1 {
                let index = ranking.moves.iter().position(|rated| rated.placement == candidate.placement);
                sequence.first_placement_index = index.unwrap_or(0);
            }
            // The candidates are sorted, so of those with the same first move, the earliest is the best.
            let rating = &mut ranking.moves[sequence.first_placement_index];
            if rating.depth < depth {
                rating.depth = depth;
                rating.value = candidate.value.0;
            }
            next_beam.push(sequence);
        }
        next_beam.truncate(self.budget.beam_width);
        next_beam
    }

    /// Returns `parent` extended by one move, or `None` if that move loses the game by locking too high.
    #[inline(always)]
    fn play_move(&self, layer: &Layer, parent: &Sequence, placement: Placement) -> Option<Sequence> {
        let mut sequence = *parent;
        let uses_hold = placement.kind != layer.piece;
        if uses_hold {
            sequence.node.spare_piece = Some(layer.piece);
        }
        let clear = sequence.node.place(self.shapes, placement);
        let garbage_rows_cleared = parent.node.rows_to_dig - sequence.node.rows_to_dig;
        let reward = self.position.objective.reward(&clear, garbage_rows_cleared);
        sequence.reward += reward * layer.reward_discount / DISCOUNT_SCALE;
        if sequence.node.is_locked_out(self.shapes, placement, &clear) { None } else { Some(sequence) }
    }

    /// Evaluates one move after `parent`, and adds it to the layer's candidates if it is good enough and new.
    #[inline(always)]
    fn try_move(&self, layer: &mut Layer, parent: &Sequence, parent_index: u32, placement: Placement) {
        let Some(sequence) = &self.play_move(layer, parent, placement) else { return };
        let value = if sequence.node.is_won() {
            WIN_VALUE
        } else {
            let board_value = evaluate(self.weights, self.position, &sequence.node, layer.pieces_until_t);
            sequence.reward + board_value * layer.evaluation_discount / DISCOUNT_SCALE
        };
        layer.node_count += 1;
        if value <= layer.cutoff {
            return;
        }

        let key = transposition_key(&sequence.node);
        // The high half of the key is the better mixed one.
        let high_half = (key >> 32) as usize;
        let slot = high_half & (layer.transpositions.len() - 1);
        let entry = &mut layer.transpositions[slot];
        if entry.key == key && entry.reward >= sequence.reward {
            return;
        }
        *entry = Transposition { key, reward: sequence.reward };

        layer.candidates.push(Candidate { value: Reverse(value), parent_index, placement });
        // Dropping candidates in bulk is cheaper than keeping them in order all the time.
        if layer.candidates.len() >= 2 * layer.width {
            layer.drop_worst_candidates();
        }
    }
}

/// Tries each of `given_moves` after `parent`, or every possible move if none are given.
///
/// This is the search's inner loop. The evaluation is inlined into it, and it is compiled both with and
/// without the newer processor instructions for counting bits.
#[multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))]
fn extend_sequence(
    search: &Search<'_>,
    layer: &mut Layer,
    parent: &Sequence,
    parent_index: u32,
    given_moves: Option<&[Placement]>,
) {
    let mut moves = Vec::with_capacity(MOVE_LIST_CAPACITY);
    match given_moves {
        Some(given_moves) => moves.extend(given_moves),
        None => parent.node.list_placements_with_hold(
            search.shapes,
            layer.piece,
            search.position.rows_fallen_before_input,
            &mut moves,
        ),
    }
    for placement in moves {
        search.try_move(layer, parent, parent_index, placement);
    }
}

/// Returns a hash of a node's stack, its hold, and its streak (the combo and back-to-back). The lowest bit is
/// always set, because 0 marks an unused entry.
#[inline(always)]
fn transposition_key(node: &SearchNode) -> u64 {
    // The held piece takes three bits, with an empty hold as an eighth kind, and back-to-back takes one.
    // The combo takes twelve. The rest of the chain, which only rules with a surge count, goes above those.
    let held_piece = node.spare_piece.map_or(EMPTY_HOLD.into(), |kind| kind as u64);
    let hold_and_streak = held_piece
        | (u64::from(node.streak.was_last_clear_difficult()) << 3)
        | (u64::from(node.streak.consecutive_clears) << 4)
        | (u64::from(node.streak.difficult_clears.saturating_sub(1)) << 16);
    // They go into the high half of the key, which chooses the slot in the table.
    (node.stack.hash() ^ (hold_and_streak << 32)) | 1
}

impl Layer {
    /// Keeps the best [`Layer::width`] candidates, in no particular order, and raises the cutoff to match.
    fn drop_worst_candidates(&mut self) {
        if self.candidates.len() > self.width {
            let (_, best_dropped, _) = self.candidates.select_nth_unstable(self.width);
            self.cutoff = best_dropped.value.0;
            self.candidates.truncate(self.width);
        }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;
    use crate::engine::Stack;
    use crate::game::ClearStreak;

    #[test]
    fn nodes_that_differ_only_in_their_combo_or_the_length_of_their_chain_have_different_keys() {
        let mut keys = HashSet::new();
        for consecutive_clears in 0..30 {
            for difficult_clears in 0..30 {
                let streak = ClearStreak { consecutive_clears, difficult_clears };
                let node = SearchNode { streak, ..SearchNode::new(Stack::from_rows([0b11])) };
                assert!(keys.insert(transposition_key(&node)), "{streak:?}");
            }
        }
    }
}
