//! Tests of the screen that lists saved games, and of the screens that it leads to.
//!
//! In the list, Enter watches the selected game, Right resumes it, `v` reviews it (has its moves graded) and
//! `s` shares it. `m` filters by mode, and `r` hides restarted games, which the player gave up to start
//! another. A row names a game's rules and mode, as in "modern endless".
//!
//! A game is saved as a replay and a [`Record`], the one-line summary that the list shows. A [`Session`] runs
//! screens without a terminal.

use std::fs;

use super::harness::{PIECES_IN_SHORT_GAME, Session, TestHome, play_game, play_lost_game, record_for};
use crate::app::screens::games::GamesScreen;
use crate::game::mode::{ENDLESS, MARATHON};
use crate::store::{Ending, Record};

/// The id of the game that is being played. The list is opened from that game's pause menu.
const CURRENT_GAME_ID: &str = "open";

/// Returns a directory of saved games with a lost marathon, and a later endless game that was left after
/// three pieces. Their ids are `lost` and `unfinished`.
fn home_with_two_games() -> TestHome {
    let home = TestHome::new();
    home.save_game(&play_lost_game("lost", &MARATHON));
    home.save_game(&play_game("unfinished", &ENDLESS, PIECES_IN_SHORT_GAME));
    home
}

fn open_all_games(home: &TestHome) -> Session {
    home.open(|_app| GamesScreen::all(CURRENT_GAME_ID))
}

#[test]
fn an_empty_list_says_so_and_can_still_be_left() {
    let home = TestHome::new();
    let mut session = open_all_games(&home);
    session.press("down enter right v s");
    session.assert_shows("No games yet.");

    session.press("esc");
    assert!(session.has_exited());
}

#[test]
fn the_latest_game_is_listed_first() {
    let home = home_with_two_games();
    let session = open_all_games(&home);
    assert!(session.row_with("modern endless") < session.row_with("modern marathon"));
}

#[test]
fn the_mode_filter_steps_through_the_modes_that_have_games_and_then_lists_all_again() {
    let home = home_with_two_games();
    let mut session = open_all_games(&home);

    session.press("m");
    session.assert_shows("mode: endless");
    session.assert_does_not_show("modern marathon");

    session.press("m");
    session.assert_shows("mode: marathon");
    session.assert_does_not_show("modern endless");

    session.press("m");
    session.assert_shows("mode: all");
}

#[test]
fn restarted_games_can_be_hidden() {
    let home = TestHome::new();
    let game = play_game("restarted", &ENDLESS, PIECES_IN_SHORT_GAME);
    home.save_game_with_record(&game, Record { ending: Ending::Restarted, ..record_for(&game) });
    let mut session = open_all_games(&home);
    session.assert_shows("modern endless");

    session.press("r");
    // The list says this when its filters leave no game.
    session.assert_shows("No such game.");
}

#[test]
fn right_resumes_an_unfinished_game_and_leaves_it_paused() {
    let home = home_with_two_games();
    let mut session = open_all_games(&home);
    session.press("right");
    session.assert_shows("PAUSED");
}

#[test]
fn a_game_that_is_over_cannot_be_resumed() {
    let home = home_with_two_games();
    let mut session = open_all_games(&home);
    session.press("down right");
    session.assert_shows("That game is over.");
}

#[test]
fn the_list_of_unfinished_games_leaves_out_finished_games_and_the_current_one() {
    let home = home_with_two_games();
    home.save_game(&play_game(CURRENT_GAME_ID, &MARATHON, PIECES_IN_SHORT_GAME));
    let session = home.open(|_app| GamesScreen::unfinished(CURRENT_GAME_ID));
    session.assert_shows("modern endless");
    session.assert_does_not_show("modern marathon");
}

#[test]
fn a_game_whose_replay_was_deleted_gives_a_notice_and_the_list_stays_open() {
    let home = home_with_two_games();
    fs::remove_file(home.store.replay_path("lost")).unwrap();
    let mut session = open_all_games(&home);
    session.press("down enter");
    session.assert_shows("The replay of that game is no longer kept.");
    session.assert_shows("modern marathon");
}

#[test]
fn reviewing_a_game_shows_its_accuracy_and_saves_the_review() {
    let home = home_with_two_games();
    let mut session = open_all_games(&home);
    session.press("v");
    // This is the end of "Accuracy N% over 3 pieces".
    session.assert_shows("over 3 pieces");

    // Each read of the store returns its `value` together with any warnings about damaged lines.
    let records = home.store.records().value;
    let latest_game = records.games.last().unwrap();
    let saved_reviews = home.store.coach_history().value;
    assert!(saved_reviews.review_of(latest_game).is_some());
}

#[test]
fn sharing_a_game_copies_it_to_the_clipboard() {
    // This is how text in the fumen format starts, in which players exchange boards and moves.
    const FUMEN_PREFIX: &str = "v115@";
    let home = home_with_two_games();
    let mut session = open_all_games(&home);
    session.press("s");
    session.assert_shows("SHARE");
    assert!(session.clipboard_text().unwrap().starts_with(FUMEN_PREFIX));
}
