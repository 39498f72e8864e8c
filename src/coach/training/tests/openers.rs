//! Tests of the opener exercises. An opener is a known shape for the first pieces of a game; TKI, the DT
//! cannon, MKO and PCO are the built-in ones. Players can also supply one as a fumen, which is a series of
//! board diagrams (pages) encoded as text.
//!
//! A [`TestAttempt`] plays one try at an exercise, and its `status` is what the training screen would show. A
//! *hint* is the next placement of a solution. A *review* grades each move of a game afterwards.

use std::collections::HashSet;

use super::{SEED, TestAttempt, built_in, exercises_in_section, widely_spaced_seeds};
use crate::coach::training::{AttemptOutcome, Exercise};
use crate::coach::{Grade, review};
use crate::engine::Placement;
use crate::engine::tests::play_placement;
use crate::fumen;
use crate::game::Action::{HardDrop, Left, Rotate180, RotateCw, ToLeftWall};
use crate::game::rules::MODERN;
use crate::game::tests::custom_setup;
use crate::game::{Action, PieceKind, Spin};
use crate::replay::Recording;

/// Returns the number of lines that a built-in opener clears.
fn expected_lines(exercise_id: &str) -> u32 {
    match exercise_id.trim_end_matches("-mirrored") {
        // A T-spin double.
        "tki" | "mko" => 2,
        // A T-spin double and a T-spin triple.
        "dt" => 5,
        // A perfect clear of four lines.
        "pco" => 4,
        other => panic!("unknown opener {other}"),
    }
}

#[test]
fn every_built_in_opener_gets_varied_queues_that_build_it_with_moves_that_a_review_recognises() {
    const ATTEMPTS: u64 = 6;
    for exercise in exercises_in_section("Openers") {
        let id = &exercise.id;
        let mut first_seven_pieces = HashSet::new();
        // An exercise searches upwards from its seed for a queue that can build the opener, so neighbouring
        // seeds would often give the same queue.
        for seed in widely_spaced_seeds(ATTEMPTS) {
            let mut attempt = TestAttempt::new(&exercise, seed);
            first_seven_pieces.insert(attempt.game().upcoming_pieces(7));
            assert!(
                attempt.start.setup.queue.is_empty(),
                "{id}: the pieces should be random, not a fixed queue"
            );
            let cells_to_fill = &attempt.status.target_outline;
            assert!(!cells_to_fill.is_empty(), "{id}");

            while attempt.is_in_progress() {
                let message = &attempt.play_hint().message;
                // The message says "slide" if the next piece has to be tucked under an overhang.
                assert!(!message.contains("slide"), "{id}: plain drops should be enough");
            }
            assert_eq!(attempt.status.outcome, AttemptOutcome::Solved, "{id}");
            assert_eq!(attempt.game().lines, expected_lines(id), "{id}");

            // A review gives the grade `Book` to the moves of an opener that it knows.
            let never_cancel = |_pieces_graded, _piece_count| true;
            let verdicts = review(&attempt.recording.replay, &never_cancel).unwrap().verdicts;
            assert!(verdicts.iter().all(|verdict| verdict.grade == Grade::Book), "{id}");
        }
        assert_eq!(first_seven_pieces.len() as u64, ATTEMPTS, "{id}");
    }
}

/// Plays the TKI opener with the given queue and the given keys for each piece. Checks that the attempt fails
/// on the last piece and no earlier, and returns the message about that.
fn tki_failure_message(queue: &str, keys_per_piece: &[&[Action]]) -> String {
    let tki = built_in("tki");
    let mut attempt = TestAttempt::new(&tki, SEED);
    let mut fixed_setup = attempt.start.setup.clone();
    fixed_setup.queue = queue.chars().filter_map(PieceKind::from_letter).collect();
    attempt.recording = Recording::new(fixed_setup);

    for keys in keys_per_piece {
        assert!(attempt.is_in_progress(), "{:?}", attempt.status);
        attempt.play_keys(keys);
    }
    assert_eq!(attempt.status.outcome, AttemptOutcome::Failed, "{}", attempt.status.message);
    attempt.status.message
}

#[test]
fn a_piece_in_the_wrong_place_fails_the_attempt_at_once() {
    assert_eq!(tki_failure_message("ILOZSJT", &[&[ToLeftWall, HardDrop]]), "The I does not go there.");
}

#[test]
fn a_piece_in_the_right_place_fails_the_attempt_if_the_next_pieces_cannot_finish_the_shape() {
    assert!(tki_failure_message("LTZJSIO", &[&[RotateCw, ToLeftWall, HardDrop]]).contains("but not yet"));
}

#[test]
fn a_t_that_is_dropped_into_its_slot_without_a_spin_fails_the_attempt() {
    assert!(
        tki_failure_message("ITLZSOJ", &[&[HardDrop], &[Rotate180, Left, Left, HardDrop]])
            .contains("rotate in")
    );
}

/// Checks that random queues can build the opener in `fumen`, and that it clears `lines` lines with T-spins.
fn assert_is_t_spin_opener(fumen: &str, lines: u32) {
    const ATTEMPTS: u64 = 3;
    let exercise = Exercise::from_fumen(fumen).unwrap();
    for seed in widely_spaced_seeds(ATTEMPTS) {
        let mut attempt = TestAttempt::new(&exercise, seed);
        assert!(attempt.start.setup.queue.is_empty(), "the pieces should be random, not a fixed queue");
        assert_eq!(attempt.follow_hints(), AttemptOutcome::Solved);
        assert_eq!(attempt.game().lines, lines);
        assert!(attempt.status.message.contains("T-spin"));
    }
}

#[test]
fn a_fumen_with_one_piece_on_each_page_is_an_opener() {
    let dt_cannon = built_in("dt");
    let mut attempt = TestAttempt::new(&dt_cannon, SEED);
    attempt.follow_hints();
    assert_is_t_spin_opener(&fumen::export(&attempt.recording.replay), expected_lines("dt"));
}

#[test]
fn a_fumen_whose_pages_draw_pieces_as_coloured_cells_is_an_opener() {
    // This was made with the npm package tetris-fumen. It draws two ways to build TKI, and the first of them
    // also has its T as the piece in play on a page.
    let fumen = "v115@Ahi0DeglBeBtg0Q4CeglCeBtR4RphlAezhQ4RpJeAg?HvhAFqBEhg0BeglBeBtAeQ4i0glxwQahWR4RpAeglwwxSQL?gHQ4RpJeAAA";
    assert_is_t_spin_opener(fumen, expected_lines("tki"));
}

#[test]
fn a_single_page_of_coloured_pieces_that_cannot_be_cleared_is_an_opener() {
    // A fumen of one page becomes a perfect-clear exercise if its board allows one. This page does not: it
    // shows TKI without its T.
    let exercise = Exercise::from_fumen("v115@Ahi0DeglBeBtg0Q4CeglCeBtR4RphlAezhQ4RpJeAg?H").unwrap();
    assert_eq!(TestAttempt::new(&exercise, SEED).status.message, "You have 6 pieces to go.");
}

#[test]
fn two_touching_pieces_of_one_colour_are_told_apart() {
    // The first page shows two L pieces that touch.
    let exercise = Exercise::from_fumen("v115@JhhlFejlFeglBeglPeAgHvhAAAA").unwrap();
    assert_eq!(TestAttempt::new(&exercise, SEED).follow_hints(), AttemptOutcome::Solved);
}

/// Returns a fumen of `count` pages that each place an O piece on the floor, from left to right. Every fifth
/// piece clears the board.
fn fumen_of_o_pieces(count: usize) -> String {
    let mut recording = Recording::new(custom_setup(&MODERN, &"O".repeat(count), &[]));
    for x in [0, 2, 4, 6, 8].into_iter().cycle().take(count) {
        play_placement(
            &mut recording,
            Placement { kind: PieceKind::O, orientation: 0, x, y: 0, spin: Spin::None },
        );
    }
    fumen::export(&recording.replay)
}

#[test]
fn a_shape_that_no_random_queue_can_build_gets_a_queue_that_can() {
    // The randomiser never brings five O pieces in a row.
    let piece_count = 5;
    let exercise = Exercise::from_fumen(&fumen_of_o_pieces(piece_count)).unwrap();
    assert_eq!(TestAttempt::new(&exercise, SEED).follow_hints(), AttemptOutcome::Solved);
}

#[test]
fn a_fumen_with_too_many_pieces_is_rejected_with_the_number_of_the_page() {
    let piece_count = 29;
    let error = Exercise::from_fumen(&fumen_of_o_pieces(piece_count)).err().expect("the fumen is rejected");
    assert!(error.to_string().contains("page 29 of the fumen: an opener has at most 28"), "{error}");
}
