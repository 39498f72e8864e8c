//! Tests of the retry screen, on which the player plays a position again, and of a drill, which is a series
//! of retries.

use std::time::Duration;

use super::harness::{Session, TestHome};
use super::review::{MISSED_T_SPIN, review_text};
use crate::app::screens::start_drill;
use crate::replay::{self, Recording, Replay};

/// The keys that rotate the T of [`MISSED_T_SPIN`] into its slot.
const PLAY_THE_T_SPIN: &str = "x shift+down x space";

/// Starts a drill whose only position is the missed T-spin.
fn open_drill(home: &TestHome) -> Session {
    let first_move_only = MISSED_T_SPIN.replace("9 leftmost\n9 drop\n", "");
    let game = Replay { id: Some("game".to_owned()), ..replay::parse(&first_move_only).unwrap() };
    home.save_game(&Recording::new(game));
    home.open(|app| start_drill(None, app))
}

#[test]
fn each_retry_of_a_mistake_is_judged_and_a_good_one_is_praised() {
    let home = TestHome::new();
    let mut session = review_text(&home, MISSED_T_SPIN);
    session.press("enter enter");
    session.assert_shows("Find a better");
    session.check_screen("retry_placing");
    session.press("space");
    session.assert_shows("The same placement as in the game.");
    session.check_screen("retry_failed");

    session.press("r");
    session.press(PLAY_THE_T_SPIN);
    session.assert_shows("Perfect! You found the coach's move.");
    session.check_screen("retry_solved");
    session.press("down");
    session.assert_shows("Move 2 of");
    session.press("enter");
    session.assert_shows("Summary");
}

#[test]
fn a_drill_repeats_a_failed_position_once_and_counts_only_the_first_attempt() {
    let home = TestHome::new();
    let mut session = open_drill(&home);
    session.assert_shows("1 of 1");
    session.press("space");
    session.assert_shows("position 1 of 1");
    session.assert_shows("This position will come");
    session.assert_shows("enter next position");
    session.press("enter");
    session.check_screen("drill_repeat_placing");
    session.press("space");
    session.assert_shows("repeat 1 of 1");
    session.assert_does_not_show("This position will come");
    session.press("r");
    session.press(PLAY_THE_T_SPIN);
    session.press("enter");
    session.assert_shows("You solved 0 of 1 at the first attempt.");
    session.check_screen("drill_result");
    assert!(!session.has_wake_up_planned());
    session.press("enter");
    assert!(session.has_exited());
}

#[test]
fn esc_shows_the_result_of_a_drill_once_a_position_has_been_attempted() {
    let home = TestHome::new();
    let mut session = open_drill(&home);
    session.press("esc");
    assert!(session.has_exited());

    let mut session = open_drill(&home);
    session.press(PLAY_THE_T_SPIN);
    session.press("esc");
    session.check_screen("drill_all_solved");
    session.press("esc");
    assert!(session.has_exited());
}

#[test]
fn a_failed_retry_is_compared_with_the_game_by_the_holes_that_it_makes() {
    // An I that lies on the tower makes holes in every other column that it covers.
    let tower = "row ...XX.....\n".repeat(4);
    let home = TestHome::new();
    let mut session =
        review_text(&home, &format!("modoki replay 1\nrules modern\nqueue IOOO\n{tower}0 right\n9 drop\n"));
    session.press("enter enter space");
    session.assert_shows("× 8 new holes");
    session.assert_shows("Fewer holes (8 instead of 12)");

    let mut session =
        review_text(&home, &format!("modoki replay 1\nrules modern\nqueue IOOO\n{tower}9 drop\n"));
    session.press("enter enter right space");
    session.assert_shows("More holes than in the game (12 instead of 8).");
}

#[test]
fn a_piece_that_rests_on_the_stack_waits_while_the_player_thinks() {
    let home = TestHome::new();
    let mut session = review_text(&home, MISSED_T_SPIN);
    session.press("enter enter x shift+down");
    session.wait(Duration::from_secs(5));
    session.press("x space");
    session.assert_shows("Perfect! You found the coach's move.");
}
