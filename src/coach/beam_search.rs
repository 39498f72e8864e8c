//! Finds the cheapest sequence of the next three moves, with a small beam search.
//!
//! The search goes one piece deeper at a time, and keeps only the cheapest few sequences, which are the
//! *beam*. The cost of a sequence after one of its moves is that of the board, less the value of the clears
//! so far. Its whole cost is a weighted mean of those, so that a mess is not excused by a clever way out of
//! it. Costs are in hundredths of a *point*, a unit unrelated to the score: an enclosed hole costs about
//! three points.
//!
//! A [`SearchNode`] is a board between two pieces. Its *spare piece* is the piece that the hold key would
//! swap in. A *race* is a mode that ends after a number of lines, which is its *goal*.

use multiversion::multiversion;

use super::board_cost::COST_PER_POINT;
use super::lookahead::LookaheadSearch;
use crate::engine::{Placement, SearchNode};
use crate::game::PieceKind;

/// The weights, in tenths, of the costs after the first, second and third move of a sequence.
const WEIGHTS_IN_TENTHS: [i32; 3] = [4, 3, 3];
/// The number of sequences that are kept after each piece, if there is a choice of first moves.
const BEAM_WIDTH: usize = 12;
/// The number that are kept if the first move is given.
const NARROW_BEAM_WIDTH: usize = 6;

/// The cost of a move that covers cells, on top of the cost of those cells. A later repair does not take it
/// back, so making a hole counts for more than failing to repair one.
const COVERING_COST: i32 = 120;
/// The same for the first move of a sequence. It is higher because a later move is only expected to cover
/// cells, and the pieces that have appeared by then may offer a way round.
const FIRST_COVERING_COST: i32 = 180;
/// The cost of losing the game, which outweighs the cost of any ordinary board.
pub const GAME_OVER_COST: i32 = 100 * COST_PER_POINT;
/// The cost of finishing a race. It is negative, so that finishing is preferred to everything else.
const GOAL_COST: i32 = -GAME_OVER_COST;
/// The cost of each further piece that is needed to finish a race.
const COST_PER_PIECE_TO_GOAL: i32 = COST_PER_POINT / 2;

/// A first move and the best moves that can follow it.
#[derive(Clone, Debug)]
pub struct MoveSequence {
    /// The placements in the order in which they are played. There is at least one.
    pub placements: Vec<Placement>,
    /// The cost in hundredths of a point. Lower is better.
    pub cost: i32,
    /// The cost after the last placement alone, without regard to the boards on the way.
    pub final_cost: i32,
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

/// A sequence that the search is still extending.
struct BeamEntry {
    /// In the cost of this sequence, the latest board stands in for those that are still to come.
    sequence: MoveSequence,
    /// The board after the last placement of the sequence.
    node: SearchNode,
    /// The value of the sequence's clears, less a [`COVERING_COST`] for each move that covered cells.
    gain: i32,
}

impl LookaheadSearch {
    /// Returns the cheapest sequence that starts with one of `first_placements`, or `None` if there are none.
    /// It has up to three placements, as far as the previews show the pieces.
    pub fn best_sequence(&self, first_placements: &[Placement]) -> Option<MoveSequence> {
        let mut beam: Vec<BeamEntry> =
            first_placements.iter().map(|&placement| self.first_entry(placement)).collect();
        beam.sort_by_key(|entry| entry.sequence.cost);
        beam.truncate(BEAM_WIDTH);
        (!beam.is_empty()).then(|| self.search(beam, BEAM_WIDTH))
    }

    /// Returns the cheapest sequence that starts with `first_placement`.
    pub fn best_sequence_from(&self, first_placement: Placement) -> MoveSequence {
        self.search(vec![self.first_entry(first_placement)], NARROW_BEAM_WIDTH)
    }

    /// Extends a sorted `beam` of first moves, which must not be empty, and returns the cheapest result.
    fn search(&self, mut beam: Vec<BeamEntry>, width: usize) -> MoveSequence {
        let queue = self.position.queue_after_spare_piece();
        for (depth, &next) in (1..WEIGHTS_IN_TENTHS.len()).zip(queue) {
            let cheapest = &beam[0].sequence;
            if cheapest.reaches_goal || cheapest.is_loss_unavoidable {
                break;
            }
            let following = queue.get(depth).copied();
            let extended = extend_beam(self, &beam, next, following, depth, width);
            if extended.is_empty() {
                // A small share of the cost so far ranks the losing moves among themselves.
                let cost = GAME_OVER_COST + cheapest.cost / 10;
                return MoveSequence { cost, is_loss_unavoidable: true, ..cheapest.clone() };
            }
            beam = extended;
        }
        beam.swap_remove(0).sequence
    }

    fn first_entry(&self, placement: Placement) -> BeamEntry {
        let first = self.effect(placement);
        let mut gain = self.clear_values.of_clear(&first.clear);
        if !first.newly_covered_cells.is_empty() {
            gain -= FIRST_COVERING_COST;
        }
        let reaches_goal = first.node_after.is_won();
        let is_loss_unavoidable = self.ends_game(&first);
        let cost = if reaches_goal {
            GOAL_COST
        } else if is_loss_unavoidable {
            // Losing at once is worse than losing a piece or two later.
            2 * GAME_OVER_COST
        } else {
            self.rate(&first.node_after).net_cost() - gain
        };
        BeamEntry {
            sequence: MoveSequence {
                placements: vec![placement],
                cost,
                final_cost: cost,
                is_loss_unavoidable,
                reaches_goal,
            },
            node: self.node_with_updated_spare(&first),
            gain,
        }
    }
}

/// Extends each entry of `beam`, which has `depth` placements, by a placement of `next` or of its spare
/// piece. Returns the `width` cheapest results, best first, or none if every placement loses the game.
/// `following` is the piece that spawns after that, if the previews show it.
///
/// This is the review's inner loop, so it is compiled both with and without the newer processor instructions
/// for counting bits.
#[multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))]
fn extend_beam(
    lookahead: &LookaheadSearch,
    beam: &[BeamEntry],
    next: PieceKind,
    following: Option<PieceKind>,
    depth: usize,
    width: usize,
) -> Vec<BeamEntry> {
    let remaining_weight_in_tenths: i32 = WEIGHTS_IN_TENTHS[depth..].iter().sum();
    let mut best: Vec<BeamEntry> = Vec::new();
    for parent in beam.iter().filter(|parent| !parent.sequence.is_loss_unavoidable) {
        let covered_before = parent.node.stack.count_covered_cells();
        for placement in lookahead.later_pieces.placements(&parent.node, next) {
            let mut node = parent.node;
            if placement.kind != next {
                // The spare piece was played, so `next` takes its place.
                node.spare_piece = Some(next);
            }
            let clear = node.place(lookahead.shapes, placement);
            let reaches_goal = node.is_won();
            // As a precaution, a later piece may not stick out of the top even under rules that allow it.
            if !reaches_goal && parent.node.is_locked_out(lookahead.shapes, placement, &clear) {
                continue;
            }
            if !reaches_goal && following.is_some_and(|kind| lookahead.leaves_no_room(&node, kind)) {
                continue;
            }

            let mut gain = parent.gain + lookahead.clear_values.of_clear(&clear);
            if node.stack.count_covered_cells() > covered_before {
                gain -= COVERING_COST;
            }
            let final_cost = lookahead.rate(&node).net_cost() - gain;
            let cost = if reaches_goal {
                // Once the goal is in reach, only the number of pieces that it takes matters.
                GOAL_COST + depth as i32 * COST_PER_PIECE_TO_GOAL
            } else {
                parent.sequence.cost
                    + (final_cost - parent.sequence.final_cost) * remaining_weight_in_tenths / 10
            };

            let rank = best.partition_point(|entry| entry.sequence.cost <= cost);
            // The same moves in another order often reach the same board, which is only kept once.
            if rank < width && best[..rank].iter().all(|entry| entry.node != node) {
                let placements = [&parent.sequence.placements[..], &[placement]].concat();
                let sequence =
                    MoveSequence { placements, cost, final_cost, is_loss_unavoidable: false, reaches_goal };
                best.retain(|entry| entry.node != node);
                best.insert(rank, BeamEntry { sequence, node, gain });
                best.truncate(width);
            }
        }
    }
    best
}
