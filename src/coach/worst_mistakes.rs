//! Selects the few mistakes that are shown to the player in a review, which grades each move of their game.
//!
//! The list holds the mistakes with the greatest loss, without repetitions and without those that were made
//! when the game could no longer be saved. In a lost game it starts with the *turning point*: the mistake
//! from which the player did not recover.
//!
//! A move is identified by the index of its piece, counted from 0. Its *loss* is how much worse it is than
//! the best move, and a board's *cost* measures its faults. Both are in hundredths of a *point*, a unit that
//! has nothing to do with the game's score. An enclosed hole costs about three points.

use std::cmp::Reverse;

use super::board_cost::COST_PER_POINT;
use super::verdict::Verdict;
use crate::game::Phase;

const MAX_LISTED_MISTAKES: usize = 5;
/// The distance in pieces within which two mistakes with the same explanation count as one.
const REPETITION_DISTANCE_PIECES: usize = 3;
/// The cost below which a board is tidy.
const TIDY_COST_LIMIT: i32 = 5 * COST_PER_POINT;
/// The cost from which a board is in trouble.
const TROUBLE_COST: i32 = 15 * COST_PER_POINT;
/// A game is past saving once every board until its end is both in trouble and at least this many rows high.
const HOPELESS_HEIGHT: usize = 15;
/// The length of the *decline*: the pieces just before the board got into trouble for the last time. The
/// turning point is most likely to be among them.
const DECLINE_LENGTH_PIECES: usize = 14;
/// In choosing the turning point, a mistake this many pieces away from the decline counts for half its loss.
const HALF_WEIGHT_DISTANCE_PIECES: usize = 6;

/// The state of the board when a piece spawned.
pub struct BoardSummary {
    /// The total cost of the board's faults, such as holes and height.
    pub cost: i32,
    /// The height of the stack in rows.
    pub height: usize,
}

/// The mistakes that a review shows.
pub struct WorstMistakes {
    /// The turning point, if there is one, followed by the other mistakes from the greatest loss down.
    pub listed: Vec<usize>,
    /// The mistake that lost the game, or `None` if the game was not lost or no mistake is to blame.
    pub turning_point: Option<usize>,
}

/// Selects the most important mistakes of a game. `final_phase` tells whether it was won, lost or left
/// unfinished. `verdicts`, the gradings of the moves, and `boards` each have one entry for every piece.
pub fn select_worst_mistakes(
    verdicts: &[Verdict],
    boards: &[BoardSummary],
    final_phase: Phase,
) -> WorstMistakes {
    let mistakes = mistakes_that_mattered(verdicts, boards, final_phase);
    let turning_point =
        if final_phase == Phase::Lost { find_turning_point(&mistakes, verdicts, boards) } else { None };

    let mut worst_first = mistakes;
    worst_first.sort_by_key(|&piece| Reverse(verdicts[piece].loss));
    let mut listed: Vec<usize> = turning_point.into_iter().collect();
    for piece in worst_first {
        if listed.len() == MAX_LISTED_MISTAKES {
            break;
        }
        // This also keeps the turning point from being listed twice.
        let is_repetition = listed.iter().any(|&other| {
            other.abs_diff(piece) <= REPETITION_DISTANCE_PIECES
                && verdicts[other].reason() == verdicts[piece].reason()
        });
        if !is_repetition {
            listed.push(piece);
        }
    }
    WorstMistakes { listed, turning_point }
}

/// Returns the mistakes, in order of play, that were made while the game could still be saved.
fn mistakes_that_mattered(verdicts: &[Verdict], boards: &[BoardSummary], final_phase: Phase) -> Vec<usize> {
    let can_be_saved = |board: &BoardSummary| board.cost < TROUBLE_COST || board.height < HOPELESS_HEIGHT;
    let piece_count = match boards.iter().rposition(can_be_saved) {
        Some(last_savable_piece) if final_phase != Phase::Won => last_savable_piece + 1,
        // Every move counts in a game that was won, or that looked hopeless from its first piece.
        Some(_) | None => verdicts.len(),
    };
    // A position `was_already_lost` if even the best move would not have survived the next pieces.
    (0..piece_count)
        .filter(|&piece| verdicts[piece].is_mistake() && !verdicts[piece].was_already_lost)
        .collect()
}

/// Returns the one among `mistakes` that is most to blame for a lost game.
///
/// Only mistakes since the board was last tidy qualify. Each is weighted by its loss, which counts in full
/// during the *decline*, the last pieces before the board got into trouble and stayed there, and less the
/// further it is from them:
///
/// ```text
///      last tidy board                last board not in trouble       game over
/// -----------|-----------[====== decline ======]--------------------------|
///   ignored   less weight       full weight             less weight
/// ```
///
/// The move that ended the game is only chosen if there is no other.
fn find_turning_point(mistakes: &[usize], verdicts: &[Verdict], boards: &[BoardSummary]) -> Option<usize> {
    // Garbage that the game started with is not the player's fault, so its cost is subtracted.
    let initial_cost = boards.first()?.cost;
    let last_board_below = |limit: i32| boards.iter().rposition(|board| board.cost - initial_cost < limit);
    let last_tidy = last_board_below(TIDY_COST_LIMIT)?;
    let decline_end = last_board_below(TROUBLE_COST)?;
    let decline_start = decline_end.saturating_sub(DECLINE_LENGTH_PIECES);

    let weight = |piece: usize| {
        let distance = piece.abs_diff(piece.clamp(decline_start, decline_end));
        verdicts[piece].loss as usize * HALF_WEIGHT_DISTANCE_PIECES / (HALF_WEIGHT_DISTANCE_PIECES + distance)
    };
    let candidates = mistakes.iter().copied().filter(|&piece| piece >= last_tidy);
    candidates.min_by_key(|&piece| (verdicts[piece].ends_game, Reverse(weight(piece))))
}
