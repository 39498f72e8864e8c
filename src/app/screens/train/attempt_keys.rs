//! The keys that are listed during an attempt at a training exercise, and the help about it.

use super::attempt::SKIP_KEY_NAME;
use super::draw_attempt::AttemptContext;
use super::wording;
use crate::app::hud::keys::{help_key_label, key_label};
use crate::app::screens::ScreenHelp;
use crate::coach::training::{AttemptOutcome, ExerciseKind, LessonBoard};
use crate::config::Command::{self, Piece, RotateInDefaultDirection};
use crate::game::Action::{
    HardDrop, Hold, Left, Right, RotateCcw, RotateCw, SoftDrop, ToFloor, ToLeftWall, ToRightWall,
};
use crate::game::rules::MODERN;
use crate::view::{LegendEntry, legend};

/// The commands of each entry in the legend of the keys that move a piece. Rotating by 180 degrees works too,
/// but no built-in exercise needs it.
const MOVEMENT_KEYS: [(&[Command], &str); 7] = [
    (&[Piece(Left), Piece(Right)], "move"),
    (&[RotateInDefaultDirection, Piece(RotateCw)], "rotate"),
    (&[Piece(RotateCcw)], "rotate left"),
    (&[Piece(HardDrop)], "hard drop"),
    (&[Piece(Hold)], "hold"),
    (&[Piece(ToLeftWall), Piece(ToRightWall)], "to wall"),
    (&[Piece(SoftDrop), Piece(ToFloor)], "soft drop"),
];

/// Returns the legend of the keys that move the piece. In the course it has only those that have been taught,
/// and on a lesson's second board it is empty.
pub fn movement_legend(context: &AttemptContext) -> Vec<LegendEntry> {
    let AttemptContext { attempt, exercise, app, .. } = *context;
    if !attempt.is_in_progress() || exercise.lesson_board() == Some(LessonBoard::Unaided) {
        return Vec::new();
    }
    let mut entries = Vec::new();
    for (commands, description) in MOVEMENT_KEYS {
        let is_usable = commands != [Piece(Hold)] || attempt.can_hold(exercise);
        if is_usable && commands.iter().any(|&command| context.knows(command)) {
            entries.extend(legend(&[(&key_label(commands, app), description)]));
        }
    }
    entries
}

/// Returns what Enter does after a solved attempt.
pub fn next_step(context: &AttemptContext) -> &'static str {
    if context.exercise.lesson_board() == Some(LessonBoard::Guided) {
        "second board"
    } else if context.attempt.has_missed_check_mark(context.exercise, context.log) {
        "try without help"
    } else if context.exercise.is_lesson() {
        if context.list.following_exercise().is_some() { "next lesson" } else { "continue" }
    } else if context.attempt.has_used_help() {
        "same pieces"
    } else {
        "new pieces"
    }
}

/// Returns what the restart key does. A lesson always has the same pieces, and the other exercises draw new
/// ones.
fn restart_description(context: &AttemptContext) -> &'static str {
    if context.exercise.is_lesson() { "restart" } else { "new pieces" }
}

/// Returns the legend of the keys for hints, undo, restarting and leaving.
pub fn command_legend(context: &AttemptContext) -> Vec<LegendEntry> {
    let AttemptContext { attempt, exercise, app, .. } = *context;
    let hint_key = key_label(&[Command::ShowHint], app);
    let restart_key = key_label(&[Command::Restart], app);
    let undo_key = key_label(&[Command::Undo], app);
    let help_key = help_key_label(app);
    let restart = (restart_key.as_str(), restart_description(context));
    let undo = (undo_key.as_str(), "undo");

    let mut entries = Vec::new();
    match attempt.status.outcome {
        AttemptOutcome::InProgress => {
            entries.push((hint_key.as_str(), if attempt.is_hint_shown { "hide hint" } else { "hint" }));
            if !matches!(exercise.kind, ExerciseKind::Finesse) {
                entries.extend([undo, restart]);
            }
        }
        AttemptOutcome::Solved => {
            entries.push(("enter", next_step(context)));
            if attempt.has_missed_check_mark(exercise, context.log) {
                entries.push((SKIP_KEY_NAME, "skip lesson"));
            } else if exercise.is_lesson() || attempt.has_used_help() {
                entries.push(restart);
            }
        }
        AttemptOutcome::Failed => {
            entries.extend([("enter", "try again"), (hint_key.as_str(), "hint"), undo]);
            if !exercise.is_lesson() {
                entries.push(restart);
            }
        }
    }
    if context.can_switch_board {
        entries.push(("tab", "other board"));
    }
    entries.extend([(help_key.as_str(), "help"), ("esc", "list")]);
    legend(&entries)
}

pub fn help(context: &AttemptContext) -> ScreenHelp {
    let AttemptContext { exercise, app, .. } = *context;
    let counting_rule = if exercise.allows_help() {
        "Hints and undo are free on this board."
    } else {
        "It counts as solved once you do it without a hint or undo."
    };
    let summary = format!("{} The piece waits until you hard drop it. {counting_rule}", exercise.summary);
    let hint_key = key_label(&[Command::ShowHint], app);
    let undo_key = key_label(&[Command::Undo], app);
    let restart_key = key_label(&[Command::Restart], app);
    let switch_key = if context.can_switch_board { "tab" } else { "" };
    let skip_key =
        if context.attempt.has_missed_check_mark(exercise, context.log) { SKIP_KEY_NAME } else { "" };
    let keys = [
        (hint_key.as_str(), "show or hide a hint"),
        (undo_key.as_str(), "take the last piece back"),
        (restart_key.as_str(), restart_description(context)),
        ("enter", "go on after a result"),
        (skip_key, "go on to the next lesson without the check mark"),
        (switch_key, "change to the other board"),
        ("esc", "back to the list"),
    ];
    let terms = wording::terms_for_help(exercise, app);
    ScreenHelp::new(&exercise.title, summary, &keys).with_terms(&terms).with_piece_keys(&MODERN)
}
