//! Finds the piece from which a player had stopped playing, so that the pieces after it are not blamed.
//!
//! Pieces are identified by their index, counted from 0.

use super::piece_inputs::PieceInputs;
use crate::game::{Game, Phase};
use crate::replay::PlayedPiece;

/// The fewest pieces that a player must drop in a row, without steering them, to be seen to give up a round.
const MIN_DROPS_TO_GIVE_UP: usize = 3;

/// What the player did with one piece.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum PieceControl {
    /// No key was pressed, and the piece fell where it spawned.
    Untouched,
    /// The piece was dropped where it spawned.
    OnlyDropped,
    /// The piece was moved, rotated or held, or the keys are not known.
    Steered,
}

impl PieceControl {
    pub fn new(played: &PlayedPiece, inputs: &PieceInputs) -> PieceControl {
        if inputs.untimed.is_some() || inputs.reaction_ticks().is_some() || !has_fallen_straight(played) {
            PieceControl::Steered
        } else if inputs.is_without_presses() {
            PieceControl::Untouched
        } else {
            PieceControl::OnlyDropped
        }
    }
}

/// Returns the piece from which the player had stopped playing, or `None` if they played to the end.
/// `controls` has one entry for every piece. In versus, players also give up a round by dropping pieces until
/// they top out.
pub fn first_abandoned_piece(controls: &[PieceControl], final_game: &Game) -> Option<usize> {
    if final_game.phase == Phase::Won {
        return None;
    }
    let last_controls = || controls.iter().rev();
    let untouched_count = last_controls().take_while(|&&control| control == PieceControl::Untouched).count();
    let unsteered_count = last_controls().take_while(|&&control| control != PieceControl::Steered).count();
    let is_lost_round = final_game.mode.is_versus() && final_game.phase == Phase::Lost;
    let has_given_up = is_lost_round && unsteered_count >= MIN_DROPS_TO_GIVE_UP;
    let abandoned_count = if has_given_up { unsteered_count } else { untouched_count };
    (abandoned_count > 0).then(|| controls.len() - abandoned_count)
}

/// Returns whether a piece locked in the column and the orientation in which it spawned.
fn has_fallen_straight(played: &PlayedPiece) -> bool {
    let locked = &played.locked_piece.piece;
    played.game_before.piece().is_some_and(|spawned| {
        spawned.position.x == locked.position.x && spawned.orientation == locked.orientation
    })
}
