//! Draws an attempt at a training exercise: the board, and beside it the instructions, the status and the keys.
//!
//! Some kinds of exercise get their own wording. A *lesson* has a fixed position and queue. An *opener* is a
//! known shape to build from the first pieces. In *finesse*, one piece is to be placed with the fewest keys.

use super::attempt::Attempt;
use super::board_tiles::board_tiles;
use crate::app::App;
use crate::app::hud::keys;
use crate::coach::training::{Exercise, Guidance, Stock, Subject, Success, TryState, Word};
use crate::config::Command;
use crate::engine::{Placement, keys_by_steps, keys_to, keys_to_cells};
use crate::game::{Action, Game, Spin};
use crate::store::TrainingLog;
use crate::view::{Canvas, Desk, KeyHelp, Note, Scene, Tone, legend};

/// Returns the instructions of an exercise, with the player's own keys filled in.
pub fn instructions_text(exercise: &Exercise, app: &App) -> String {
    let to_text = |part: &Word| match part {
        Word::Text(text) => text.clone(),
        Word::Key(command) => keys::in_a_sentence(*command, app),
    };
    exercise.words.iter().map(to_text).collect()
}

/// Draws `attempt` over the whole window. `log` has the results of earlier attempts.
pub fn draw_attempt(
    attempt: &Attempt,
    exercise: &Exercise,
    log: &TrainingLog,
    canvas: &mut Canvas,
    app: &App,
) {
    // The game continues with random pieces after an exercise's fixed queue. Those are hidden from the player.
    let mut shown_game = attempt.live.game().clone();
    match exercise.stock(&attempt.live.recording) {
        Stock::Endless => {}
        Stock::Left(piece_count) => canvas.look.previews = piece_count,
        Stock::Overdrawn => {
            canvas.look.previews = 0;
            shown_game.hold = None;
        }
    }
    let mut scene = Scene::new(&shown_game, board_tiles(attempt, app));
    scene.title = "train".to_owned();

    let results = match Success::of(log.tries(&exercise.id)).words() {
        Some(summary) => format!("Solved {summary}"),
        None => "Not tried yet".to_owned(),
    };
    let view = Desk {
        scene,
        title: vec![Note::new(&exercise.title, Tone::Strong), Note::new(results, Tone::Quiet)],
        task: vec![Note::new(instructions_text(exercise, app), Tone::Plain)],
        status: status_notes(attempt, exercise, app),
        is_over: !attempt.is_in_progress() || attempt.previous_result.is_some(),
        play_keys: movement_legend(attempt, exercise, app),
        other_keys: command_legend(attempt, exercise, app),
    };
    view.draw(canvas);
}

/// Returns the notes that say how the attempt stands, and what the player should do next.
fn status_notes(attempt: &Attempt, exercise: &Exercise, app: &App) -> Vec<Note> {
    let shown_status = attempt.previous_result.as_ref().unwrap_or(&attempt.status);
    let tone = match shown_status.outcome {
        TryState::Open => Tone::Strong,
        TryState::Solved => Tone::Good,
        TryState::Failed => Tone::Bad,
    };
    // There are keys to show only after a piece took more of them than necessary.
    let fewest_keys = keys::spell(&shown_status.keys, app);
    let mut notes = vec![Note::new(&shown_status.words, tone), Note::new(fewest_keys, Tone::Strong)];

    match attempt.status.outcome {
        TryState::Open => {
            if attempt.is_hint_shown {
                notes.push(hint_note(attempt, exercise, app));
            } else if should_prompt_for_hold(attempt, exercise) {
                notes.push(hold_prompt(attempt.live.game(), app));
            }
        }
        TryState::Solved => {
            if attempt.has_used_help() {
                notes.push(Note::new("It counts once you do it with no undo or hint.", Tone::Plain));
            }
        }
        TryState::Failed => {}
    }
    notes.retain(|note| !note.text.is_empty());
    notes
}

/// Returns a note with the keys that take the piece from where it is to the next placement of a solution.
fn hint_note(attempt: &Attempt, exercise: &Exercise, app: &App) -> Note {
    let undo_key = keys::in_a_sentence(Command::Undo, app);
    let Some(&placement) = attempt.status.way.first() else {
        return Note::new(format!("No way on is known from here: {undo_key} goes back."), Tone::Bad);
    };
    let kind = placement.kind;
    match simplest_inputs(attempt.live.game(), placement, exercise) {
        Some(inputs) => Note::new(format!("The {kind}: {}", keys::spell(&inputs, app)), Tone::Good),
        None => Note::new(format!("The {kind} cannot get there from here: {undo_key} goes back."), Tone::Bad),
    }
}

/// Finds inputs for `placement`, preferring those that a beginner knows. Returns `None` if it is out of reach.
fn simplest_inputs(game: &Game, placement: Placement, exercise: &Exercise) -> Option<Vec<Action>> {
    // The early lessons come before the one that teaches moving a piece straight to a wall.
    let uses_single_steps = matches!(&exercise.subject, Subject::Lesson(lesson) if lesson.goes_by_steps);
    let beginner_inputs = if uses_single_steps {
        keys_by_steps(game, placement)
    } else if placement.spin == Spin::None {
        let may_rotate_180 = false;
        keys_to_cells(game, placement, may_rotate_180)
    } else {
        None
    };
    // Failing those, any inputs will do. The last resort fills the right cells, but not with the right spin.
    let may_rotate_180 = true;
    beginner_inputs
        .or_else(|| keys_to(game, placement))
        .or_else(|| keys_to_cells(game, placement, may_rotate_180))
}

/// Returns whether to tell the player to use hold. That is done in an opener that is still shown in full colour,
/// when its next placement is not for the falling piece.
fn should_prompt_for_hold(attempt: &Attempt, exercise: &Exercise) -> bool {
    let game = attempt.live.game();
    let Some(next_placement) = attempt.status.way.first() else { return false };
    let Some(falling_piece) = game.piece() else { return false };
    let is_fully_guided_opener = matches!(exercise.subject, Subject::Opener(_))
        && attempt.guidance == Guidance::Colours
        && !attempt.status.outline.is_empty();
    is_fully_guided_opener && next_placement.kind != falling_piece.kind && !game.has_held
}

fn hold_prompt(game: &Game, app: &App) -> Note {
    let hold_key = keys::in_a_sentence(Command::Play(Action::Hold), app);
    let text = match game.hold {
        Some(held_kind) => format!("{hold_key} brings the {held_kind} back."),
        None => format!("Hold this one with {hold_key}."),
    };
    Note::new(text, Tone::Plain)
}

/// Returns the legend of the keys that move the piece. It is empty once the attempt has ended.
fn movement_legend(attempt: &Attempt, exercise: &Exercise, app: &App) -> Vec<KeyHelp> {
    if !attempt.is_in_progress() {
        return Vec::new();
    }
    // Rotating by 180 degrees works, but no built-in exercise needs it.
    let mut unlisted_actions = vec![Action::Half];
    if !attempt.can_hold(exercise) {
        unlisted_actions.push(Action::Hold);
    }
    keys::of_play_without(&unlisted_actions, attempt.live.game(), app)
}

/// Returns the legend of the keys for hints, undo, restarting and leaving.
fn command_legend(attempt: &Attempt, exercise: &Exercise, app: &App) -> Vec<KeyHelp> {
    let is_lesson = matches!(exercise.subject, Subject::Lesson(_));
    let is_finesse = matches!(exercise.subject, Subject::Finesse);

    let hint_key = keys::label(&[Command::Hint], app);
    let restart_key = keys::label(&[Command::Restart], app);
    let undo_key = keys::label(&[Command::Undo], app);
    let show_hint = (hint_key.as_str(), "show me");
    let toggle_hint = if attempt.is_hint_shown { (hint_key.as_str(), "hide") } else { show_hint };
    let restart = (restart_key.as_str(), if is_lesson { "again" } else { "new deal" });
    let undo = (undo_key.as_str(), "undo");
    let repeat = ("enter", "same again");
    let back = ("esc", "list");

    match attempt.status.outcome {
        TryState::Open if is_finesse => legend(&[toggle_hint, back]),
        TryState::Open => legend(&[toggle_hint, restart, undo, back]),
        TryState::Solved if is_lesson => legend(&[("enter", "next lesson"), restart, back]),
        TryState::Solved if attempt.has_used_help() => legend(&[repeat, restart, back]),
        TryState::Solved => legend(&[("enter", "new deal"), back]),
        TryState::Failed if is_lesson => legend(&[show_hint, restart, undo, back]),
        TryState::Failed => legend(&[show_hint, repeat, restart, undo, back]),
    }
}
