//! Ranks the placements that a piece can reach under the NES rules, which show only one preview.
//!
//! Two pieces are too few to play well, so the ranking has two stages. A search over the two known pieces ranks
//! all placements. The best few are then ranked again by their total value over each of the seven kinds that
//! the unknown third piece could be.

use std::cmp::Reverse;

use super::input_sequence::{Fingering, Route};
use super::objective::Aim;
use super::position::Position;
use super::search::{Budget, Search};
use super::shapes::{Placement, Shapes};
use crate::game::{Game, Kind};

/// The budget for the first stage, which is enough to try every pair of placements.
const KNOWN_PIECES_BUDGET: Budget = Budget { width: 50, depth: 2 };
/// The number of placements that go on to the second stage.
const SHORTLIST_LENGTH: usize = 5;
/// The budget for one placement and one guess at the third piece.
const GUESSED_PIECE_BUDGET: Budget = Budget { width: 4, depth: 3 };

/// The highest stack, in rows, on which it is safe to build for a quad (a clear of four lines). The extra piece
/// of lookahead allows more than [`Position::of`] does.
const MAX_QUAD_HEIGHT: usize = 7;
/// The [`Position::height_penalty`] that goes with that limit.
const HEIGHT_PENALTY: i32 = 32;

/// Returns the placements of `sequences`, best first, for a player who moves pieces with `input_style`.
pub fn rank_routes(
    game: &Game,
    mut position: Position,
    input_style: Fingering,
    sequences: &[Route],
) -> Vec<Placement> {
    if Aim::of(game) == Aim::Plain {
        let stack = &position.node.stack;
        let can_build_for_quad = stack.height <= MAX_QUAD_HEIGHT && stack.covered() == 0;
        position.aim = if can_build_for_quad { Aim::Plain } else { Aim::Sprint };
        position.height_penalty = HEIGHT_PENALTY;
    }
    // Later pieces are not simulated frame by frame. They are taken to fall for as long as the longest shift
    // takes, and then to move freely.
    position.fall = game.fall_in(input_style.frames_to_a_wall());

    let shapes = Shapes::of(game.rules);
    let never_stop = || false;
    let placements: Vec<Placement> = sequences.iter().map(|sequence| sequence.placement).collect();
    let search = Search::new(shapes, &position, KNOWN_PIECES_BUDGET);
    let mut ranked = search.among(&placements, &never_stop).placements();

    let guesses = Kind::ALL.map(|kind| {
        let mut guess = position.clone();
        guess.queue.push(kind);
        guess
    });
    let total_value_over_guesses = |placement: Placement| -> i32 {
        let searches = guesses.iter().map(|guess| Search::new(shapes, guess, GUESSED_PIECE_BUDGET));
        searches.map(|search| search.among(&[placement], &never_stop).value()).sum()
    };
    let shortlist = &mut ranked[..SHORTLIST_LENGTH.min(placements.len())];
    shortlist.sort_by_cached_key(|&placement| Reverse(total_value_over_guesses(placement)));
    ranked
}
