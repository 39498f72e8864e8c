//! Ranks the placements that a piece can reach under the NES rules, which show only one preview.
//!
//! Two pieces are too few to play well, so the ranking has two stages. A search over the two known pieces
//! ranks all placements. The best few are then ranked again by their total value over each of the seven kinds
//! that the unknown third piece could be.
//!
//! Each search is a beam search. It looks `depth` pieces ahead, and keeps the best `beam_width` boards after
//! each piece.

use std::cmp::Reverse;

use super::input_sequence::{InputSequence, InputStyle};
use super::objective::Objective;
use super::position::Position;
use super::search::{Search, SearchBudget};
use super::shapes::{Placement, ShapeTable};
use crate::game::{Game, PieceKind};

/// The budget for the first stage, which is enough to try every pair of placements.
const KNOWN_PIECES_BUDGET: SearchBudget = SearchBudget { beam_width: 50, depth: 2 };
/// The number of placements that go on to the second stage.
const SHORTLIST_LENGTH: usize = 5;
/// The budget for one placement and one guess at the third piece.
const GUESSED_PIECE_BUDGET: SearchBudget = SearchBudget { beam_width: 4, depth: 3 };

/// The highest stack, in rows, on which it is safe to build for a quad (a clear of four lines). It replaces
/// the stricter limit in [`Position::from_game`], since a third piece of lookahead reduces the risk.
const MAX_QUAD_HEIGHT: usize = 7;
/// The [`Position::height_penalty`], which is the cost of a high stack, that goes with that limit.
const HEIGHT_PENALTY: i32 = 32;

/// Returns the placements of `sequences`, best first. Each sequence is the timed key presses that take the
/// falling piece to one placement. `position` is the search's view of `game`, and `input_style` says how fast
/// the player moves pieces, by DAS or by tapping.
pub fn rank_input_sequences(
    game: &Game,
    mut position: Position,
    input_style: InputStyle,
    sequences: &[InputSequence],
) -> Vec<Placement> {
    if Objective::for_game(game) == Objective::LineScore {
        // The objective is what the search plays for. `LineScore` plays for points, and so saves up for
        // quads. A stack that is high or has holes needs `Sprint`, which clears any line as soon as it can.
        let stack = &position.root_node.stack;
        let can_build_for_quad = stack.height <= MAX_QUAD_HEIGHT && stack.count_covered_cells() == 0;
        position.objective = if can_build_for_quad { Objective::LineScore } else { Objective::Sprint };
        position.height_penalty = HEIGHT_PENALTY;
    }
    // The pieces after the falling one are not simulated frame by frame. Each is assumed to fall for as long
    // as the player would need to move it to a wall, and then to move without gravity.
    position.rows_fallen_before_input = game.rows_fallen_in(input_style.frames_to_reach_wall());

    let shapes = ShapeTable::for_rules(game.rules);
    let never_stop = || false;
    let placements: Vec<Placement> = sequences.iter().map(|sequence| sequence.placement).collect();
    let search = Search::new(shapes, &position, KNOWN_PIECES_BUDGET);
    let mut ranked = search.rank_moves(&placements, &never_stop).placements();

    let guesses = PieceKind::ALL.map(|kind| {
        let mut guess = position.clone();
        guess.queue.push(kind);
        guess
    });
    let total_value_over_guesses = |placement: Placement| -> i32 {
        let searches = guesses.iter().map(|guess| Search::new(shapes, guess, GUESSED_PIECE_BUDGET));
        searches.map(|search| search.rank_moves(&[placement], &never_stop).best_value()).sum()
    };
    let shortlist = &mut ranked[..SHORTLIST_LENGTH.min(placements.len())];
    shortlist.sort_by_cached_key(|&placement| Reverse(total_value_over_guesses(placement)));
    ranked
}
