//! Tests of the perfect clear exercises, whose task is to empty the board.
//!
//! Boards are drawn as rows from the top down, with `X` for a block and `.` for an empty cell. A
//! [`TestAttempt`] is one try at an exercise, and its hints give the next placement of a solution.

use std::collections::HashSet;

use super::{SEED, TestAttempt, built_in, widely_spaced_seeds};
use crate::coach::training::{AttemptOutcome, Exercise};
use crate::game::Action;
use crate::game::rules::MODERN;
use crate::game::tests::custom_setup;

/// Returns the exercise of clearing a board. The first attempt has the pieces in `queue`. If that is empty,
/// the exercise finds pieces of its own.
fn exercise_for_board(rows: &[&str], queue: &str) -> Exercise {
    Exercise::from_board(&custom_setup(&MODERN, queue, rows)).unwrap()
}

#[test]
fn every_attempt_gets_a_different_queue_that_can_empty_the_board() {
    const ATTEMPTS: u64 = 5;
    // Only two pieces of the same kind, such as two Os, can fill this gap.
    let two_columns_wide = exercise_for_board(&["XXXXXXXX.."; 4], "");
    let six_rows_high = exercise_for_board(&["XX........"; 6], "");
    let perfect_clear_opener = built_in("clear-pco");
    let empty_board = built_in("clear-empty");
    for exercise in [perfect_clear_opener, empty_board, two_columns_wide, six_rows_high] {
        // Neighbouring seeds often give the same queue, because an exercise counts up from its seed until it
        // finds a solvable one.
        let mut distinct_queues = HashSet::new();
        for seed in widely_spaced_seeds(ATTEMPTS) {
            let mut attempt = TestAttempt::new(&exercise, seed);
            distinct_queues.insert(attempt.game().upcoming_pieces(7));
            assert_eq!(attempt.follow_hints(), AttemptOutcome::Solved, "{}", exercise.id);
            assert!(attempt.game().board.stack().is_empty(), "{}", exercise.id);
        }
        assert_eq!(distinct_queues.len() as u64, ATTEMPTS, "{}", exercise.id);
    }
}

/// Returns the message after the first move on a board whose gap of 4 by 4 cells is to be filled with O
/// pieces.
fn message_after_first_o_piece(keys: &[Action]) -> String {
    let exercise = exercise_for_board(&["XXXXXX...."; 4], "OOOOO");
    TestAttempt::new(&exercise, SEED).play_keys(keys).message.clone()
}

#[test]
fn a_move_that_makes_the_clear_impossible_is_reported_at_once() {
    // The O lands in the middle of the gap, and leaves a single column on each side.
    let message = message_after_first_o_piece(&[Action::ToRightWall, Action::Left, Action::HardDrop]);
    assert_eq!(message, "The remaining pieces cannot make a perfect clear.");
}

#[test]
fn a_piece_above_the_lines_to_be_cleared_is_reported_at_once() {
    // The O lands on top of the stack, beside the gap.
    let message = message_after_first_o_piece(&[Action::ToLeftWall, Action::HardDrop]);
    assert!(message.contains("sticks out above the 4 lines"), "{message}");
}

/// Returns the message of the error for a board that cannot be made into an exercise.
fn rejection_message(rows: &[&str]) -> String {
    Exercise::from_board(&custom_setup(&MODERN, "", rows)).err().expect("the board is rejected").to_string()
}

#[test]
fn a_board_with_an_odd_number_of_blocks_is_rejected() {
    // Rows have 10 cells, so the number of empty cells is odd at any height, and pieces cannot fill them.
    assert!(rejection_message(&["X........."]).contains("multiple of 4"));
}

#[test]
fn a_board_that_no_queue_can_clear_is_rejected() {
    let scattered_holes = ["X.XXXXXXXX", "XXXX.XXXXX", "XXXXXX.XXX", "XXXXXXXX.X"];
    assert!(rejection_message(&scattered_holes).contains("no order of pieces"));
}
