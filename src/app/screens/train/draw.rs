//! Draws an attempt at a training exercise: the board, and beside it the instructions, the status and the
//! keys.
//!
//! Some kinds of exercise get their own wording. A *lesson* has a fixed position and queue. An *opener* is a
//! known shape to build from the first pieces. In *finesse*, one piece is to be placed with the fewest keys.
//!
//! An attempt's `status` is the exercise's judgement after the latest piece. Its `target_outline` is the
//! cells still to be filled, which are marked on the board, and its `hint_placements` are the next moves of a
//! solution, if one is known.

use super::attempt::Attempt;
use super::board_tiles::board_tiles;
use crate::app::App;
use crate::app::hud::keys;
use crate::coach::training::{
    AttemptOutcome, Exercise, ExerciseKind, Guidance, InstructionPart, PiecesLeft, SuccessRate,
};
use crate::config::Command;
use crate::engine::{Placement, find_keys, find_keys_ignoring_spin, find_single_step_keys};
use crate::game::{Action, Game, Spin};
use crate::store::TrainingLog;
use crate::view::{Canvas, LegendEntry, Note, Scene, Tone, TrainingView, legend};

/// Returns the instructions of an exercise, with the player's own keys filled in.
pub fn instructions_text(exercise: &Exercise, app: &App) -> String {
    let to_text = |part: &InstructionPart| match part {
        InstructionPart::Text(text) => text.clone(),
        InstructionPart::Key(command) => keys::bracketed_key_label(*command, app),
    };
    exercise.instructions.iter().map(to_text).collect()
}

/// Draws `attempt` over the whole window. `log` has the results of earlier attempts.
pub fn draw_attempt(
    attempt: &Attempt,
    exercise: &Exercise,
    log: &TrainingLog,
    canvas: &mut Canvas,
    app: &App,
) {
    // The game continues with random pieces after an exercise's fixed queue. Those are hidden from the
    // player.
    let mut shown_game = attempt.live_round.game().clone();
    match exercise.pieces_left(&attempt.live_round.recording) {
        PiecesLeft::Unlimited => {}
        PiecesLeft::Remaining(unspawned_count) => canvas.appearance.max_previews = unspawned_count,
        PiecesLeft::PastEndOfQueue => {
            // The queue has run out, and a random piece has spawned. If a lesson's last piece was in hold,
            // the two have been swapped automatically, so the random piece must be hidden in hold as well.
            canvas.appearance.max_previews = 0;
            shown_game.hold = None;
        }
    }
    let mut scene = Scene::new(&shown_game, board_tiles(attempt, app));
    scene.title = "train".to_owned();

    let results = SuccessRate::from_attempts(log.attempts(&exercise.id)).summary().unwrap_or_default();
    // Only finesse has a previous result. Its next attempt starts at once, and shows how the last one ended.
    let shows_a_result = !attempt.is_in_progress() || attempt.previous_result.is_some();
    let view = TrainingView {
        scene,
        title: vec![Note::new(&exercise.title, Tone::Strong), Note::new(results, Tone::Dim)],
        instructions: vec![Note::new(instructions_text(exercise, app), Tone::Plain)],
        status: status_notes(attempt, exercise, app),
        is_over: shows_a_result,
        play_keys: movement_legend(attempt, exercise, app),
        other_keys: command_legend(attempt, exercise, app),
    };
    view.draw(canvas);
}

/// Returns the notes that say how the attempt stands, and what the player should do next.
fn status_notes(attempt: &Attempt, exercise: &Exercise, app: &App) -> Vec<Note> {
    let shown_status = attempt.previous_result.as_ref().unwrap_or(&attempt.status);
    let tone = match shown_status.outcome {
        AttemptOutcome::InProgress => Tone::Strong,
        AttemptOutcome::Solved => Tone::Good,
        AttemptOutcome::Failed => Tone::Bad,
    };
    // If a piece took more keys than necessary, these are the fewest that would have done. Otherwise there
    // are none, and the empty note is removed below.
    let fewest_keys = keys::describe_actions(&shown_status.suggested_keys, app);
    let goals = shown_status.goals.iter().map(|goal| format!("Goal: {}.", goal.description));
    let mut notes: Vec<Note> = goals.map(|goal| Note::new(goal, Tone::Strong)).collect();
    notes.extend([Note::new(&shown_status.message, tone), Note::new(fewest_keys, Tone::Strong)]);

    match attempt.status.outcome {
        AttemptOutcome::InProgress => {
            if attempt.is_hint_shown {
                notes.push(hint_note(attempt, exercise, app));
            } else if should_prompt_for_hold(attempt, exercise) {
                notes.push(hold_prompt(attempt.live_round.game(), app));
            }
        }
        AttemptOutcome::Solved => {
            if attempt.has_used_help() {
                notes.push(Note::new("It counts once you do it with no undo or hint.", Tone::Plain));
            }
        }
        AttemptOutcome::Failed => {}
    }
    notes.retain(|note| !note.text.is_empty());
    notes
}

/// Returns a note with the keys that take the piece from where it is to the next placement of a solution.
fn hint_note(attempt: &Attempt, exercise: &Exercise, app: &App) -> Note {
    let undo_key = keys::bracketed_key_label(Command::Undo, app);
    let Some(&placement) = attempt.status.hint_placements.first() else {
        return Note::new(format!("No way on is known from here: {undo_key} goes back."), Tone::Bad);
    };
    let kind = placement.kind;
    match simplest_inputs(attempt.live_round.game(), placement, exercise) {
        Some(inputs) => {
            Note::new(format!("The {kind}: {}", keys::describe_actions(&inputs, app)), Tone::Good)
        }
        None => Note::new(format!("The {kind} cannot get there from here: {undo_key} goes back."), Tone::Bad),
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

fn hold_prompt(game: &Game, app: &App) -> Note {
    let hold_key = keys::bracketed_key_label(Command::Piece(Action::Hold), app);
    let text = match game.hold {
        Some(held_kind) => format!("{hold_key} brings the {held_kind} back."),
        None => format!("Hold this one with {hold_key}."),
    };
    Note::new(text, Tone::Plain)
}

/// Returns the legend of the keys that move the piece. It is empty once the attempt has ended.
fn movement_legend(attempt: &Attempt, exercise: &Exercise, app: &App) -> Vec<LegendEntry> {
    if !attempt.is_in_progress() {
        return Vec::new();
    }
    // Rotating by 180 degrees works, but no built-in exercise needs it.
    let mut unlisted_actions = vec![Action::Rotate180];
    if !attempt.can_hold(exercise) {
        unlisted_actions.push(Action::Hold);
    }
    keys::piece_legend_without(&unlisted_actions, attempt.live_round.game(), app)
}

/// Returns the legend of the keys for hints, undo, restarting and leaving.
fn command_legend(attempt: &Attempt, exercise: &Exercise, app: &App) -> Vec<LegendEntry> {
    let is_lesson = matches!(exercise.kind, ExerciseKind::Lesson(_));
    let is_finesse = matches!(exercise.kind, ExerciseKind::Finesse);

    let hint_key = keys::key_label(&[Command::ShowHint], app);
    let restart_key = keys::key_label(&[Command::Restart], app);
    let undo_key = keys::key_label(&[Command::Undo], app);
    let show_hint = (hint_key.as_str(), "show me");
    let toggle_hint = if attempt.is_hint_shown { (hint_key.as_str(), "hide") } else { show_hint };
    // A "new deal" is a new attempt with freshly drawn pieces. A lesson always has the same pieces.
    let restart = (restart_key.as_str(), if is_lesson { "again" } else { "new deal" });
    let undo = (undo_key.as_str(), "undo");
    let repeat = ("enter", "same again");
    let back = ("esc", "list");

    match attempt.status.outcome {
        AttemptOutcome::InProgress if is_finesse => legend(&[toggle_hint, back]),
        AttemptOutcome::InProgress => legend(&[toggle_hint, restart, undo, back]),
        AttemptOutcome::Solved if is_lesson => legend(&[("enter", "next lesson"), restart, back]),
        AttemptOutcome::Solved if attempt.has_used_help() => legend(&[repeat, restart, back]),
        AttemptOutcome::Solved => legend(&[("enter", "new deal"), back]),
        AttemptOutcome::Failed if is_lesson => legend(&[show_hint, restart, undo, back]),
        AttemptOutcome::Failed => legend(&[show_hint, repeat, restart, undo, back]),
    }
}
