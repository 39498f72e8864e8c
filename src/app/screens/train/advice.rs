//! The advice that is shown during an attempt: the keys of a hint, and a reminder to use hold.

use super::attempt::Attempt;
use super::wording::key_in_sentence;
use crate::app::App;
use crate::app::hud::input_advice;
use crate::coach::training::{Exercise, ExerciseKind, Guidance};
use crate::config::Command;
use crate::engine::{Placement, find_keys, find_keys_ignoring_spin, find_single_step_keys};
use crate::game::{Action, Game, Spin};
use crate::view::{Note, Sentence, Tone};

/// Returns the advice for an attempt that is in progress, if there is any.
pub fn advice(attempt: &Attempt, exercise: &Exercise, app: &App) -> Option<Sentence> {
    if attempt.is_hint_shown {
        Some(hint(attempt, exercise, app))
    } else if should_prompt_for_hold(attempt, exercise) {
        Some(hold_prompt(attempt.live_round.game(), app))
    } else {
        None
    }
}

/// Returns the keys that take the piece from where it is to the next placement of a solution.
fn hint(attempt: &Attempt, exercise: &Exercise, app: &App) -> Sentence {
    let suggest_undo = |problem: String| {
        vec![
            Note::new(problem, Tone::Warning),
            Note::new(" Undo with ", Tone::Plain),
            key_in_sentence(Command::Undo, app),
            Note::new(".", Tone::Plain),
        ]
    };
    let Some(&placement) = attempt.status.hint_placements.first() else {
        return suggest_undo("There is no hint from here.".to_owned());
    };
    let kind = placement.kind;
    match simplest_inputs(attempt.live_round.game(), placement, exercise) {
        Some(inputs) => vec![
            Note::new(format!("Hint for the {kind}: "), Tone::Good),
            Note::new(input_advice::describe_actions(&inputs, app), Tone::Accent),
        ],
        None => suggest_undo(format!("The {kind} cannot reach its cells from here.")),
    }
}

/// Finds inputs for `placement`, preferring those that a beginner knows. Returns `None` if it is out of
/// reach.
fn simplest_inputs(game: &Game, placement: Placement, exercise: &Exercise) -> Option<Vec<Action>> {
    // Hints in the early lessons move one column at a time, because moving straight to a wall is taught
    // later.
    let uses_single_steps =
        matches!(&exercise.kind, ExerciseKind::Lesson(lesson) if lesson.hints_use_single_steps);
    let beginner_inputs = if uses_single_steps {
        find_single_step_keys(game, placement)
    } else if placement.spin == Spin::None {
        let may_rotate_180 = false;
        find_keys_ignoring_spin(game, placement, may_rotate_180)
    } else {
        // A spin needs exactly the right keys, which `find_keys` looks for below.
        None
    };
    // Failing those, any inputs will do. The last resort fills the right cells, but not with the right spin.
    let may_rotate_180 = true;
    beginner_inputs
        .or_else(|| find_keys(game, placement))
        .or_else(|| find_keys_ignoring_spin(game, placement, may_rotate_180))
}

/// Returns whether to tell the player to use hold. That is done when an opener's next placement is not for
/// the falling piece and hold is available, but only while the player is new to the opener. Such a player
/// gets the most guidance, [`Guidance::Colours`], which marks each target cell in the colour of its piece.
fn should_prompt_for_hold(attempt: &Attempt, exercise: &Exercise) -> bool {
    let game = attempt.live_round.game();
    let Some(next_placement) = attempt.status.hint_placements.first() else { return false };
    let Some(falling_piece) = game.piece() else { return false };
    let is_fully_guided_opener = matches!(exercise.kind, ExerciseKind::Opener(_))
        && attempt.guidance == Guidance::Colours
        && !attempt.status.target_outline.is_empty();
    is_fully_guided_opener && next_placement.kind != falling_piece.kind && !game.has_used_hold
}

fn hold_prompt(game: &Game, app: &App) -> Sentence {
    let request = match game.hold {
        Some(held_kind) => format!("Bring the {held_kind} back with "),
        None => "Hold this piece with ".to_owned(),
    };
    let hold_key = key_in_sentence(Command::Piece(Action::Hold), app);
    vec![Note::new(request, Tone::Plain), hold_key, Note::new(".", Tone::Plain)]
}
