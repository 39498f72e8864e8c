//! Tests of each [`GradingRule`] of the coach, which is the built-in adviser. The
//! first rule that applies to a move decides its grade. As in chess, the grades are best, good, inaccuracy,
//! mistake and blunder, and a *book* move is one that follows a known opener.
//!
//! Each plays a move on a drawn board, in which `X` is a block and the last row lies on the floor. The first
//! letter of the queue is the piece that is played. A move *covers* a cell if it leaves it empty with a block
//! above it. A move's *cost* says how much worse the boards that it leads to are than those after the best
//! move. A rule charges the move a *loss*, which is usually at most that cost, and the grade follows from
//! that.
//!
//! [`CLASSIC`] is this program's default rule set, which has no hold, kicks or T-spins. It is not [`NES`].

use super::{first_verdict, review_replay};
use crate::coach::consequences::Consequences;
use crate::coach::grading::{GradingRule, MoveFacts, decide};
use crate::coach::{Grade, Verdict};
use crate::game::Action::{self, *};
use crate::game::rules::{CLASSIC, MODERN, NES};
use crate::game::tests::custom_setup;
use crate::game::{Input, Rules, Setup};
use crate::replay::{self, Recording};
use crate::round::{Event, Side};

/// A board on which J, O and J can fill the gap on the right, and so empty the board.
const PERFECT_CLEAR_BOARD: [&str; 2] = ["XXXX......", "XXXX......"];
const PERFECT_CLEAR_QUEUE: &str = "JOJSZS";

/// A board with a gap for an O, directly under the place where pieces spawn.
const GAP_FOR_O: &str = "XXXX..XXXX";

/// Taps `keys` in a game with the given queue and rows, and returns the verdict on the first piece: its
/// grade, the reason for that, and the coach's advice, which is the best move.
fn judge(rules: &'static Rules, queue: &str, rows: &[&str], keys: &[Action]) -> Verdict {
    first_verdict(custom_setup(rules, queue, rows), keys)
}

#[track_caller]
fn assert_decided(verdict: &Verdict, rule: GradingRule, grade: Grade) {
    assert_eq!(verdict.deciding_rule, rule);
    assert_eq!(verdict.grade, grade);
}

#[test]
fn a_move_of_a_known_opener_is_a_book_move() {
    // These four pieces begin the TKI opener:
    //
    //     L.....S...
    //     L.....SSOO
    //     LL.IIIISOO
    let keys = [
        &[HardDrop][..],
        &[RotateCw, ToLeftWall, HardDrop],
        &[ToRightWall, HardDrop],
        &[RotateCw, Right, Right, HardDrop],
    ];
    let verdict = judge(&MODERN, "ILOSZJT", &[], &keys.concat());
    assert_decided(&verdict, GradingRule::Opener, Grade::Book);
}

#[test]
fn a_move_that_keeps_a_perfect_clear_possible_is_best() {
    let verdict = judge(&MODERN, PERFECT_CLEAR_QUEUE, &PERFECT_CLEAR_BOARD, &[Right, HardDrop]);
    assert_decided(&verdict, GradingRule::KeepsPerfectClear, Grade::Best);
}

#[test]
fn a_hole_made_by_the_last_piece_before_time_runs_out_is_good() {
    let with_ending = |ending: &str| {
        let text = format!(
            "modoki replay 6\nrules league\nmode ultra\nsource tetrio-blitz\npieces TOSZJLI\nmilliseconds 1000\n\
            0 spawn 3 -3 0\n90 lock 0 17 2\n{ending}"
        );
        review_replay(&replay::parse(&text).unwrap()).verdicts.remove(0)
    };
    assert_decided(&with_ending("100 win\n"), GradingRule::TooLate, Grade::Good);
    assert_decided(&with_ending(""), GradingRule::Flawed, Grade::Mistake);
}

#[test]
fn an_otherwise_sound_move_that_gives_up_a_perfect_clear_is_an_inaccuracy() {
    let verdict = judge(&MODERN, PERFECT_CLEAR_QUEUE, &PERFECT_CLEAR_BOARD, &[ToLeftWall, HardDrop]);
    assert_decided(&verdict, GradingRule::MissesPerfectClear, Grade::Inaccuracy);
}

#[test]
fn the_best_move_has_no_loss() {
    let verdict = judge(&CLASSIC, "OOO", &[GAP_FOR_O; 17], &[HardDrop]);
    assert_decided(&verdict, GradingRule::NoVisibleFlaw, Grade::Best);
    assert_eq!(verdict.loss, 0);
}

#[test]
fn an_overhang_that_makes_a_t_spin_slot_is_not_blamed() {
    let rows = ["XX........", "XXX...XXXX", "XXXX.XXXXX"];
    let verdict = judge(&MODERN, "OTIJLS", &rows, &[Left, Left, HardDrop]);
    assert_decided(&verdict, GradingRule::PlanPaidOff, Grade::Best);
    assert_eq!(verdict.reason().unwrap(), "leaves an overhang that sets up a T-spin");
}

/// A board with an overhang on the left, under which an O can be slid after a soft drop.
const OVERHANG_BOARD: [&str; 3] = ["XXX.......", "X.........", "X.......XX"];

#[test]
fn a_move_with_no_flaw_that_the_player_could_see_is_good() {
    let great_foreseen_cost = 900;
    let facts =
        MoveFacts { has_visible_flaw: false, ..flawed_move(great_foreseen_cost, great_foreseen_cost) };
    let decision = decide(&facts);
    assert_eq!((decision.rule, decision.grade), (GradingRule::NoVisibleFlaw, Grade::Good));
}

#[test]
fn a_clear_that_is_only_put_off_by_a_piece_is_not_blamed() {
    let rows = [&["XX......X.", "XX...X..X."][..], &["XXXXXXXXX."; 12]].concat();
    let keys = [Hold, HardDrop, Hold, RotateCw, ToRightWall, HardDrop];
    let verdict = judge(&MODERN, "ISTJOLZ", &rows, &keys);
    assert_eq!(verdict.deciding_rule, GradingRule::SameResult);
    assert!(verdict.is_sound());
}

#[test]
fn a_move_that_loses_the_game_is_a_blunder() {
    // The O lands beside the gap, on a stack that leaves only three of the 20 rows free.
    let verdict = judge(&CLASSIC, "OOO", &[GAP_FOR_O; 17], &[Left, HardDrop]);
    assert_decided(&verdict, GradingRule::Flawed, Grade::Blunder);
}

#[test]
fn passing_up_a_clear_of_four_lines_is_a_mistake_under_the_nes_rules() {
    let mut recording = Recording::new(Setup { level: 18, ..custom_setup(&NES, "ITL", &["XXXXXXXXX."; 4]) });
    // These rules have no hard drop, so the I is steered to the wrong wall and left to fall.
    let only_player = Side::First;
    recording.apply(only_player, Event::Key(Input::Press(Left)));
    while recording.game().pieces_locked == 0 {
        recording.tick();
    }
    assert_decided(&review_replay(&recording.replay).verdicts[0], GradingRule::Flawed, Grade::Mistake);
}

#[test]
fn covering_a_cell_without_need_is_a_mistake() {
    let verdict = judge(&CLASSIC, "OTI", &[GAP_FOR_O], &[Left, HardDrop]);
    assert_decided(&verdict, GradingRule::Flawed, Grade::Mistake);
    assert_eq!(verdict.reason().unwrap(), "makes one hole");
}

#[test]
fn a_poor_move_that_does_little_harm_is_an_inaccuracy() {
    // The O is not slid under the overhang, but the gap there stays open for another piece.
    let verdict = judge(&MODERN, "OTSZJL", &OVERHANG_BOARD, &[HardDrop]);
    assert_decided(&verdict, GradingRule::Flawed, Grade::Inaccuracy);
    assert!(verdict.advice.inputs.keys.contains(&ToFloor));
}

#[test]
fn a_move_that_forces_the_next_piece_to_cover_a_cell_is_told_so() {
    // The T takes the last place that is flat enough for the O.
    let keys = [ToRightWall, RotateCcw, HardDrop, HardDrop];
    let verdict = judge(&CLASSIC, "TOZ", &["...X..XX..", "X.XX.XXXXX"], &keys);
    assert_eq!(verdict.deciding_rule, GradingRule::Flawed);
    assert_eq!(verdict.reason().unwrap(), "forces the next piece, the O, to make a hole");
}

/// Returns the facts about a move with a visible flaw, given what could be foreseen and what really followed.
fn flawed_move(foreseen_cost: i32, real_cost: i32) -> MoveFacts {
    MoveFacts {
        foreseen_cost,
        consequences: Some(Consequences { cost: real_cost, has_same_result: false }),
        plan: None,
        has_visible_flaw: true,
        keeps_perfect_clear: false,
        misses_perfect_clear: false,
        is_goal_near: false,
        is_too_late: false,
    }
}

#[test]
fn harm_that_could_not_be_foreseen_never_condemns_a_move() {
    let great_harm = 2000;
    for foreseen_cost in [0, 50, 150, 300, 600] {
        assert_eq!(decide(&flawed_move(foreseen_cost, great_harm)).grade, Grade::from_loss(foreseen_cost));
    }
}

#[test]
fn a_move_that_did_no_harm_is_a_mistake_only_if_it_took_a_great_risk() {
    let no_harm = 0;
    assert_eq!(decide(&flawed_move(600, no_harm)).grade, Grade::Inaccuracy);
    assert_eq!(decide(&flawed_move(1200, no_harm)).grade, Grade::Mistake);
}
