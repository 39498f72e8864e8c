//! Tests of reading a lesson from a file. Each test edits one small valid lesson.
//!
//! A lesson is a training [`Exercise`] that sets a position and goals. The lines of its file are:
//!
//! - `say`: the instructions, in which a word such as `{left}` stands for the player's key.
//! - `queue`, `hold` and `row`: the pieces to come, the held piece and the board, on which `X` is a block.
//! - `goal`: `fill` the cells that are marked with `*`, clear some `lines` or a `quad` (four at once), or
//!   make a T-`spin` or a `perfect` clear.
//! - `pieces`: the most pieces that may be placed.
//! - `keys`: the keys of a solution, in which `drop` is a hard drop.

use super::{SEED, TestAttempt};
use crate::coach::training::{AttemptOutcome, Exercise};
use crate::game::{Action, PieceKind};

/// A valid lesson of seven lines. Two O pieces must fill the cells that are marked with `*`.
const LESSON: &str = "\
modoki lesson 1
title Lesson #1
say Go {left}.
queue OO
row X**XXXX**X
row X**XXXX**X
goal fill
";

/// Checks that [`LESSON`] is rejected once the first `old` in it is replaced by `new`, and that the error is
/// on `line`, counted from 1, and has `message_part` in its message.
#[track_caller]
fn assert_rejected(old: &str, new: &str, line: usize, message_part: &str) {
    let error = Exercise::from_lesson(&LESSON.replacen(old, new, 1)).err().expect("the lesson is rejected");
    assert_eq!(error.line, line, "{error}");
    assert!(error.cause.to_string().contains(message_part), "{error}");
}

#[test]
fn a_wrong_header_is_reported_on_the_first_line() {
    assert_rejected("lesson 1", "lesson 2", 1, "version 2 is newer");
    assert_rejected("modoki lesson 1", "hello", 1, "not a lesson");
}

#[test]
fn a_missing_line_is_reported_on_the_first_line() {
    assert_rejected("title Lesson #1", "", 1, "needs a `title`");
    assert_rejected("goal fill", "", 1, "needs a `goal`");
    assert_rejected("queue OO", "", 1, "needs a `queue`");
}

#[test]
fn an_unknown_repeated_or_excess_line_is_reported() {
    assert_rejected("goal fill", "goal fill\nseed 3", 8, "unknown line `seed`");
    assert_rejected("goal fill", "goal fill\nqueue I", 8, "already given on line 4");
    let goals_far_apart = format!("goal fill{}goal quad", "\n".repeat(1000));
    assert_rejected("goal fill", &goals_far_apart, 1007, "at most 1000 lines");
}

#[test]
fn a_mistake_in_the_instructions_is_reported_on_its_line() {
    assert_rejected("{left}", "{jump}", 3, "unknown key `jump`");
    assert_rejected("{left}", "{left", 3, "not closed");
    assert_rejected("Go", &"o".repeat(300), 3, "at most 300");
}

#[test]
fn a_mistake_in_the_position_is_reported_on_its_line() {
    assert_rejected("queue OO", "queue OQ", 4, "`Q` is not a piece");
    assert_rejected("queue OO", &format!("queue {}", "O".repeat(101)), 4, "at most 100");
    assert_rejected("row X**XXXX**X", "row X**X", 5, "not `X**X`");
    assert_rejected("row X**XXXX**X", "row XXXXXXXXXX", 5, "full already");
    // The rows start on line 5, so the 21st is on line 25.
    assert_rejected("row X**XXXX**X", &"row .XXXXXXXXX\n".repeat(21), 25, "at most 20 rows");
}

#[test]
fn a_mistake_in_the_goals_is_reported_on_its_line() {
    assert_rejected("goal fill", "goal lines 0", 7, "from 1 to 100");
    assert_rejected("goal fill", "goal spin quad", 7, "unknown goal");
    assert_rejected("row X**XXXX**X\nrow X**XXXX**X", "\n", 7, "needs cells marked");
    // The queue has only two pieces.
    assert_rejected("goal fill", "goal fill\npieces 3", 8, "from 1 to the 2");
}

#[test]
fn a_lesson_with_too_few_pieces_for_its_goal_is_reported_on_the_queue_line() {
    assert_rejected("queue OO", "queue O", 4, "too few pieces");
    assert_rejected("goal fill", "goal perfect\npieces 1", 4, "cannot make a perfect clear");
}

#[test]
fn a_mistake_in_the_solution_is_reported_on_its_line() {
    assert_rejected("goal fill", "goal fill\nkeys hop", 8, "unknown action");
    assert_rejected("goal fill", "goal quad\nkeys drop\nkeys drop", 9, "do not solve");
    // The first `keys` line uses up both pieces, which ends the lesson.
    assert_rejected("goal fill", "goal quad\nkeys drop drop\nkeys drop", 9, "after the lesson has ended");
}

/// Returns whether [`LESSON`] keeps its id, which the player's results are saved under, once the first `old`
/// in it is replaced by `new`.
fn keeps_id_after_edit(old: &str, new: &str) -> bool {
    let original = Exercise::from_lesson(LESSON).unwrap();
    let edited = Exercise::from_lesson(&LESSON.replacen(old, new, 1)).unwrap();
    edited.id == original.id
}

#[test]
fn a_lesson_keeps_its_id_when_only_its_instructions_or_formatting_change() {
    assert!(keeps_id_after_edit("Go", "Move"));
    assert!(keeps_id_after_edit("goal fill", "\n GOAL  Fill # all"));
}

#[test]
fn a_lesson_gets_a_new_id_when_its_task_changes() {
    assert!(!keeps_id_after_edit("fill", "quad"));
    assert!(!keeps_id_after_edit("**", ".*"));
    assert!(!keeps_id_after_edit("OO", "OO\nhold T"));
    assert!(!keeps_id_after_edit("OO", "OO\npieces 2"));
}

/// Returns [`LESSON`] in capitals, with comments, and with a T between its two O pieces.
fn lesson_in_capitals() -> Exercise {
    let edited = LESSON.replace("OO", "OTO").replace("fill", "fill # both");
    Exercise::from_lesson(&format!("# mine\n\n{}", edited.to_uppercase())).unwrap()
}

#[test]
fn a_lesson_may_be_in_capitals_and_have_comments_but_a_hash_in_its_title_starts_no_comment() {
    assert_eq!(lesson_in_capitals().title, "LESSON #1");
}

#[test]
fn the_held_piece_comes_out_by_itself_when_the_queue_has_run_out() {
    let lesson = lesson_in_capitals();
    // The seed of the random pieces does not matter, since only the lesson's own are played.
    let mut attempt = TestAttempt::new(&lesson, SEED);
    // The first O is held, the T is dropped out of the way, and the second O fills the left marks.
    attempt.play_keys(&[Action::Hold, Action::HardDrop]);
    attempt.play_keys(&[Action::ToLeftWall, Action::Right, Action::HardDrop]);

    assert_eq!(attempt.game().piece().unwrap().kind, PieceKind::O);
    assert_eq!(
        attempt.play_keys(&[Action::ToRightWall, Action::Left, Action::HardDrop]).outcome,
        AttemptOutcome::Solved
    );
}
