//! Tests of the review screen, which shows how the coach has graded one game.

use super::harness::{PIECES_IN_SHORT_GAME, Session, TestHome, play_game, play_lost_game, record_for};
use crate::app::screens::start_review;
use crate::game::mode::ENDLESS;
use crate::replay::{self, Replay};
use crate::store::Record;
use crate::view::Size;

/// A game whose first piece, a T, misses a T-spin double. The O is then dropped at the left wall.
pub const MISSED_T_SPIN: &str = "\
modoki replay 1
rules modern
queue TOSZLJ
row XXXX......
row XXX...XXXX
row XXXX.XXXXX
0 drop
9 leftmost
9 drop
";

/// A game without mistakes. The player waits three seconds before the third piece, and taps the second one to
/// the wall where one key would have done.
const CLEAN_GAME_WITH_PAUSE: &str = "\
modoki replay 1
rules classic
queue OOOOOO
20 leftmost
40 drop
60 right
70 right
80 right
90 right
100 drop
400 drop
";

fn parse(text: &str) -> Replay {
    replay::parse(text).unwrap()
}

/// Opens the review of a game that is not one of the player's saved games.
pub fn review_text(home: &TestHome, text: &str) -> Session {
    home.open(|app| start_review(parse(text), app))
}

fn review_lost_game(home: &TestHome) -> Session {
    let game = play_lost_game("lost", &ENDLESS);
    home.save_game(&game);
    home.open(|app| start_review(game.to_replay_with_result(), app))
}

#[test]
fn a_lost_game_names_its_turning_point_on_every_tab() {
    let home = TestHome::new();
    let mut session = review_lost_game(&home);
    session.assert_shows("The game turned at piece");
    session.check_screen("review_summary");
    session.press("c");
    session.check_screen("review_summary_rating");
    session.press("tab");
    session.check_screen("review_mistakes");
    session.press("right right end");
    session.check_screen("review_every_piece_high_stack");
}

#[test]
fn a_game_without_mistakes_is_praised_and_its_pause_and_wasted_keys_are_found() {
    let home = TestHome::new();
    let mut session = review_text(&home, CLEAN_GAME_WITH_PAUSE);
    session.assert_shows("You paused for 3.0 s");
    session.check_screen("review_summary_no_mistakes");
    session.press("tab");
    session.check_screen("review_no_mistakes");
    session.press("enter s down tab");
    session.assert_shows("You usually wait 0.2 s before a key");
    session.assert_shows("A pause at piece 3 cost the most time: 2.8 s, or 70% of the game.");
    session.assert_shows("3 extra keys");
    session.check_screen("review_speed");

    session.press("down");
    session.assert_shows("Finesse is using");
    session.press("enter");
    session.assert_shows("Fewer keys:");
}

#[test]
fn a_slow_piece_without_a_pause_is_listed_and_explained() {
    // The first piece has a key every half second, which is the usual wait in this game.
    let slow_piece = "50 left\n100 left\n150 left\n200 left\n250 drop\n";
    let game = format!("modoki replay 1\nrules classic\nqueue OOOO\n{slow_piece}300 drop\n350 drop\n");
    let home = TestHome::new();
    let mut session = review_text(&home, &game);
    session.click("Speed");
    session.click("took 2.5 s in all");
    session.assert_shows("This is not a pause");
    session.assert_does_not_show("Game's delays");
}

#[test]
fn the_lists_of_moves_are_never_cut_off_inside_a_phrase() {
    let home = TestHome::new();
    let mut session = review_lost_game(&home);
    for tab in ["Summary", "Mistakes"] {
        session.click(tab);
        for columns in [80, 100, 120, 170] {
            session.size = Size::new(columns, 30);
            session.assert_does_not_show("…");
        }
    }
}

#[test]
fn a_game_of_the_day_before_is_dated_yesterday() {
    let home = TestHome::new();
    let game = play_lost_game("lost", &ENDLESS);
    let record = record_for(&game);
    let date = record.date - jiff::SignedDuration::from_hours(24);
    home.save_game_with_record(&game, Record { date, ..record });
    home.open(|app| start_review(game.to_replay_with_result(), app)).assert_shows("yesterday 14:02");
}

#[test]
fn s_shows_the_answer_and_then_the_moves_that_follow_it() {
    let home = TestHome::new();
    let mut session = review_text(&home, MISSED_T_SPIN);
    session.press("s");
    session.assert_shows("Your T piece misses a");
    session.assert_shows("Better move");
    session.press("s");
    session.assert_shows("Move 2 of 3");
    session.assert_shows("Then the");
    session.press("backspace");
    session.assert_shows("Better move");
    session.press("s s s");
    session.assert_shows("Better move");
}

#[test]
fn the_full_stop_and_the_comma_step_through_the_game_and_stop_at_its_ends() {
    let home = TestHome::new();
    let mut session = review_text(&home, MISSED_T_SPIN);
    session.press("s . .");
    session.assert_does_not_show("Your T piece misses");
    session.assert_shows("Piece 2");
    session.press(", ,");
    session.assert_shows("Your T piece misses");
}

#[test]
fn tabs_tiles_rows_and_the_coachs_board_can_be_clicked() {
    let home = TestHome::new();
    let mut session = review_text(&home, MISSED_T_SPIN);
    session.click("PIECES/S");
    session.assert_shows("Pace in pieces per second");
    session.click("Every piece");
    session.click("Answer hidden");
    session.click("Better move");
    session.assert_shows("Move 2 of 3");
    session.click("Piece 2");
    session.assert_does_not_show("Your T piece misses");
    session.click("Piece 1");
    session.click("Piece 1");
    session.assert_shows("Find a better");
}

#[test]
fn a_saved_game_is_compared_with_the_players_other_games() {
    let home = TestHome::new();
    let earlier_game = play_game("earlier", &ENDLESS, PIECES_IN_SHORT_GAME);
    let one_piece_per_second = Record { score: 900, pieces: 3, ticks: 300, ..record_for(&earlier_game) };
    home.save_game_with_record(&earlier_game, one_piece_per_second);
    let session = review_lost_game(&home);
    session.assert_shows("best 900");
    session.assert_shows("▲ usually 1.00");
    session.assert_shows("today 14:02");

    // A file may hold someone else's game.
    review_text(&home, MISSED_T_SPIN).assert_does_not_show("usually");
}

#[test]
fn the_best_game_is_marked_and_is_not_its_own_usual() {
    let home = TestHome::new();
    review_lost_game(&home).assert_does_not_show("usually");

    let earlier_game = play_game("earlier", &ENDLESS, PIECES_IN_SHORT_GAME);
    home.save_game(&earlier_game);
    drop(home.open(|app| start_review(earlier_game.to_replay_with_result(), app)));
    let session = review_lost_game(&home);
    session.assert_shows("★ your best");
    session.assert_shows("▼ usually");
}

#[test]
fn an_nes_game_shows_its_quads_and_no_finesse() {
    let home = TestHome::new();
    let mut session = review_text(&home, "modoki replay 4\nrules nes\nlevel 19\nend 300\n");
    session.assert_shows("IN QUADS");
    session.press("tab tab");
    session.assert_does_not_show("FINESSE");
    session.check_screen("review_speed_nes");
}

#[test]
fn o_reviews_the_other_player_of_a_match() {
    let home = TestHome::new();
    let players =
        "modoki replay 3\nrules modern\nmode versus\nqueue TOSZ\npeople keyboard\nseat 0\nfirst-to 1\n";
    let game = format!("{players}name Ann\nrival name Bo\n10 drop\n20 rival drop\n40 rival drop\n");
    let mut session = review_text(&home, &game);
    session.assert_shows("Ann's moves against Bo");
    session.assert_shows("over 1 piece:");
    session.check_screen("review_match");
    session.press("o");
    session.assert_shows("Bo's moves against Ann");
    session.assert_shows("over 2 pieces");
}

#[test]
fn a_game_without_pieces_has_nothing_to_review() {
    let home = TestHome::new();
    let mut session = review_text(&home, "modoki replay 1\nrules modern\n");
    session.press("tab enter s . down");
    session.check_screen("review_empty");
}

#[test]
fn the_boards_grow_in_a_large_window() {
    let home = TestHome::new();
    let mut session = review_text(&home, MISSED_T_SPIN);
    session.press("s");
    session.size = Size::new(170, 50);
    let bottom_edge_of_double_board = format!("╰{}", "─".repeat(10));
    session.assert_shows(&bottom_edge_of_double_board);
}

#[test]
fn the_help_key_explains_the_review() {
    let home = TestHome::new();
    let mut session = review_text(&home, MISSED_T_SPIN);
    session.press("?");
    session.assert_shows("The coach compares each of your moves");
}

#[test]
fn a_best_move_that_differs_from_the_coachs_is_called_equally_good() {
    let home = TestHome::new();
    // On an empty board the two walls are mirror images, so the coach can prefer at most one of them.
    let screens = ["leftmost", "rightmost"].map(|key| {
        let game = format!("modoki replay 1\nrules classic\nqueue OOOOOO\n20 {key}\n40 drop\n");
        let mut session = review_text(&home, &game);
        session.click("Every piece");
        session.assert_shows("Best: no move was better.");
        session.screen_text()
    });
    assert!(screens.iter().any(|text| text.contains("Equally good")));
    for text in screens {
        assert_ne!(text.contains("Equally good"), text.contains("The coach plays this too"), "{text}");
    }
}
