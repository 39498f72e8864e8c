//! Tests that a move is judged together with the moves that followed it.
//!
//! A *quad* is a clear of four lines, and a *perfect clear* empties the board. A move *covers* a cell if it
//! leaves that cell empty with a block above it. A *tuck* slides a piece under such an overhang.

use super::review_replay;
use crate::coach::habits::PlayerHabits;
use crate::coach::judge::MoveJudge;
use crate::coach::plans::Plan;
use crate::coach::{GameAnalysis, Grade, Review};
use crate::game::Setup;
use crate::replay;

fn review_text(text: &str) -> Review {
    review_replay(&replay::parse(text).unwrap())
}

#[track_caller]
fn assert_no_mistakes(review: &Review) {
    for (piece, verdict) in review.verdicts.iter().enumerate() {
        assert!(!verdict.is_mistake(), "{}", review.describe_move(piece));
    }
}

#[test]
fn the_order_of_two_moves_is_free_if_they_end_on_the_same_board() {
    let review = review_text(include_str!("../../../tests/data/same-moves-other-order.replay"));
    assert_eq!(review.verdicts.len(), 2);
    assert!(review.verdicts.iter().all(|verdict| verdict.grade <= Grade::Good));
}

#[test]
fn an_opener_that_the_coach_does_not_know_is_not_blamed_if_its_spins_are_made() {
    let review = review_text(include_str!("../../../tests/data/hachispin.replay"));
    assert_no_mistakes(&review);
    assert_eq!(review.verdicts[1].plan, Some(Plan::Spin));
}

#[test]
fn a_perfect_clear_that_was_still_possible_when_the_game_stopped_is_not_blamed() {
    let review = review_text(include_str!("../../../tests/data/unfinished-perfect-clear.replay"));
    assert_no_mistakes(&review);
    assert!(review.verdicts.iter().any(|verdict| verdict.plan == Some(Plan::PerfectClear)));
}

/// A game whose first O lands on a tower, and covers two cells on its right.
const O_ON_TOWER: &str = "\
modoki replay 1
rules modern
queue OOOOOOOO
row XXXXX.....
row XXXXX.....
row .XXXXXXXXX
0 drop
";

#[test]
fn an_overhang_is_no_mistake_if_the_next_piece_is_tucked_under_it() {
    let tuck = "1 right\n2 right\n3 floor\n4 left\n5 drop\n";
    let verdict = &review_text(&format!("{O_ON_TOWER}{tuck}")).verdicts[0];
    assert_eq!(verdict.plan, Some(Plan::Tuck));
    assert!(verdict.is_sound());
}

#[test]
fn the_same_overhang_is_a_mistake_if_it_stays() {
    let elsewhere = "1 leftmost\n2 drop\n3 left\n4 left\n5 drop\n6 rightmost\n7 drop\n";
    assert!(review_text(&format!("{O_ON_TOWER}{elsewhere}")).verdicts[0].is_mistake());
}

#[test]
fn a_game_that_stops_is_not_credited_with_a_tuck_if_the_player_never_made_one() {
    assert!(review_text(O_ON_TOWER).verdicts[0].is_mistake());
}

#[test]
fn stacking_high_is_part_of_a_plan_only_if_a_long_combo_follows() {
    let plan_before_clears = |clear_count: usize| {
        let rows = "row XXXXXXXX..\n".repeat(14);
        let clears = "1 rightmost\n1 drop\n".repeat(clear_count);
        let text = format!("modoki replay 1\nrules modern\nqueue OOOOOOSZSZSZ\n{rows}0 drop\n{clears}");
        review_text(&text).verdicts[0].plan
    };
    assert_eq!(plan_before_clears(5), Some(Plan::Combo));
    assert_eq!(plan_before_clears(2), None);
}

#[test]
fn a_game_in_which_no_piece_was_steered_has_no_accuracy_and_is_summarised_as_that() {
    for mode in ["endless", "dig"] {
        let replay =
            replay::parse(&format!("modoki replay 3\nrules modern\nmode {mode}\nend 40000\n")).unwrap();
        let review = review_replay(&replay);
        assert_eq!(review.accuracy(), None, "{mode}");
        let summary = GameAnalysis::with_best_run(&replay, &review, &[]).summary;
        assert_eq!(summary, "You stopped steering at piece 1, so the stack reached the top.", "{mode}");
    }
}

#[test]
fn a_move_that_lets_in_garbage_is_told_so_in_a_retry_too() {
    let rows = "row XXXXXXXX..\n".repeat(11);
    let text = format!("modoki replay 1\nrules modern\nmode versus\nqueue OSZSZSZ\n{rows}");
    let mut game = replay::parse(&text).unwrap().play_to_end().first_player().game.clone();
    let hole_column = 0;
    game.receive_attack(4, hole_column);
    let uses_hold = false;
    let habits = PlayerHabits::estimate_near_piece(0, &[], &Setup::default(), None, uses_hold);
    let judge = MoveJudge::new(&game, &habits).unwrap();
    let straight_drop = judge.reachable[0].placement;
    let reason = judge.verdict_without_later_moves(straight_drop).reason().unwrap();
    assert!(reason.contains("lets in four rows of garbage"), "{reason}");
}
