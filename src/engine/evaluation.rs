//! The static evaluation, which estimates how good a board is without looking at any further move.
//!
//! The estimate is the sum of a learnt weight for each of the board's [features](super::features), less
//! penalties for height and for holes. The size of those penalties comes from the [`Position`], the input to
//! the bot's search. Higher is better, and [`VALUE_UNIT`](super::VALUE_UNIT) is the worth of sending one row
//! of garbage.

use super::features::{MAX_T_WAIT, WEIGHT_TABLE_SIZE, for_each_feature};
use super::{Position, SearchNode, Weights};
use crate::game::PieceKind;

/// The height, in rows, up to which a stack gets no height penalty.
const SAFE_HEIGHT: u32 = 7;
/// The number of rows above the safe height at which the height penalty stops growing.
const MAX_EXCESS_HEIGHT: u32 = 40;
/// The number of holes that an *extra-I cell* counts as. Such a cell lies so deep in a well (a gap one column
/// wide) that only an I can fill it. The deepest well is exempt, since a player keeps one open on purpose.
const HOLES_PER_EXTRA_I_CELL: u32 = 2;

/// Returns the value of `node`, a state of the game that a search from `position` has reached. `t_wait` is
/// the number of pieces that will come before the next T; see [`estimate_pieces_until_t`].
#[inline(always)]
pub fn evaluate(weights: &Weights, position: &Position, node: &SearchNode, t_wait: u32) -> i32 {
    let mut weight_sum = 0;
    for_each_feature(
        node,
        t_wait,
        // The remainder changes nothing, but lets the compiler leave out a bounds check.
        #[inline(always)]
        |feature| weight_sum += i32::from(weights.by_feature[feature % WEIGHT_TABLE_SIZE]),
    );

    // The stack includes neither the garbage that has risen during the search nor that which is yet to rise.
    let height_with_garbage = node.stack.height as u32 + node.risen_garbage + node.incoming_garbage;
    let excess_height = height_with_garbage.saturating_sub(SAFE_HEIGHT).min(MAX_EXCESS_HEIGHT) as i32;
    let height_cost = position.height_penalty * excess_height * excess_height;

    // Counting the holes takes time, so it is skipped when they cost nothing.
    let hole_cost = if position.hole_penalty == 0 {
        0
    } else {
        let holes = node.stack.count_covered_cells();
        let extra_i_cells = node.stack.count_cells_needing_extra_i();
        position.hole_penalty * (holes + HOLES_PER_EXTRA_I_CELL * extra_i_cells) as i32
    };
    weight_sum - height_cost - hole_cost
}

/// Returns how many pieces will come before the next T, once the first `used_count` of `pieces` have been
/// played. The result is at most [`MAX_T_WAIT`], since the features treat all longer waits alike.
pub fn estimate_pieces_until_t(pieces: &[PieceKind], used_count: usize) -> u32 {
    /// The average number of pieces between one T and the next.
    const PIECES_BETWEEN_TS: usize = PieceKind::ALL.len() - 1;

    let (used, upcoming) = pieces.split_at(used_count.min(pieces.len()));
    let is_t = |&kind: &PieceKind| kind == PieceKind::T;
    let wait = upcoming.iter().position(is_t).unwrap_or_else(|| {
        // No T is in sight, so guess that the next comes the usual number of pieces after the last. The guess
        // is cautious: it never counts on the first unknown piece being a T.
        let pieces_since_t = used.iter().rev().position(is_t);
        let usual_wait = pieces_since_t.map_or(0, |count| PIECES_BETWEEN_TS.saturating_sub(count));
        usual_wait.max(upcoming.len() + 1)
    });
    (wait as u32).min(MAX_T_WAIT)
}
