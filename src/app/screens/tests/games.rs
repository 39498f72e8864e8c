//! Tests of the All games tab of the History screen, and of the screens that it leads to.
//!
//! In the list, Enter resumes or watches the selected game, `v` reviews it (has its moves graded) and `s`
//! shares it. Left and Right filter the list, and `r` hides restarted games, which the player gave up to
//! start another. A row names a game's rules and mode, as in "modern endless".
//!
//! A game is saved as a replay and a [`Record`], the one-line summary that the list shows. A [`Session`] runs
//! screens without a terminal.

use std::fs;
use std::time::Duration;

use super::harness::{PIECES_IN_SHORT_GAME, Session, TestHome, play_game, play_lost_game, record_for};
use super::past_games::{CURRENT_GAME_ID, home_with_many_games, home_with_records, open_history, sprint};
use crate::app::screens::history::HistoryStart;
use crate::app::screens::loading::LoadingScreen;
use crate::app::screens::share::ShareScreen;
use crate::game::mode::{ENDLESS, MARATHON};
use crate::store::{Ending, PROTECTED_UNFINISHED_GAME_COUNT, Record};
use crate::view::Size;

/// Returns a directory of saved games with a lost marathon, and a later endless game that was left after
/// three pieces. Their ids are `lost` and `unfinished`.
fn home_with_two_games() -> TestHome {
    let home = TestHome::new();
    home.save_game(&play_lost_game("lost", &MARATHON));
    home.save_game(&play_game("unfinished", &ENDLESS, PIECES_IN_SHORT_GAME));
    home
}

fn open_all_games(home: &TestHome) -> Session {
    open_history(home, HistoryStart::AllGames, &ENDLESS)
}

#[test]
fn an_empty_list_says_so_and_can_still_be_left() {
    let home = TestHome::new();
    let mut session = open_all_games(&home);
    session.press("down enter right v s w");
    session.check_screen("history_games_empty");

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
fn the_filter_steps_through_the_played_modes_and_unfinished_games_and_then_lists_all_again() {
    let home = home_with_two_games();
    let mut session = open_all_games(&home);

    session.press("right");
    session.assert_shows("only endless");
    session.assert_does_not_show("modern marathon");

    session.press("m");
    session.assert_shows("only marathon");
    session.assert_does_not_show("modern endless");

    session.press("m");
    session.assert_shows("only unfinished ›");

    session.press("m");
    session.assert_shows("all modes");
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
    session.assert_shows("No games match");
}

#[test]
fn enter_resumes_an_unfinished_game_and_leaves_it_paused() {
    let home = home_with_two_games();
    let mut session = open_all_games(&home);
    session.press("enter");
    session.assert_shows("PAUSED");
}

#[test]
fn a_game_that_is_over_is_played_back_and_not_resumed() {
    let home = home_with_two_games();
    let mut session = open_all_games(&home);
    session.press("down enter");
    session.assert_shows("take over");
}

#[test]
fn the_list_of_unfinished_games_leaves_out_finished_games_and_the_current_one() {
    let home = home_with_two_games();
    home.save_game(&play_game(CURRENT_GAME_ID, &MARATHON, PIECES_IN_SHORT_GAME));
    let session = open_history(&home, HistoryStart::UnfinishedGames, &ENDLESS);
    session.assert_shows("modern endless");
    session.assert_does_not_show("modern marathon");
}

#[test]
fn a_game_whose_replay_was_deleted_gives_a_notice_and_the_list_stays_open() {
    let home = home_with_two_games();
    fs::remove_file(home.store.replay_path("lost")).unwrap();
    let mut session = open_all_games(&home);
    session.press("down enter");
    session.assert_shows("The replay of that game");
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
    session.assert_shows("unfinished.replay");
    assert!(!session.screens.top().unwrap().wants_mouse());
    assert!(session.clipboard_text().unwrap().starts_with(FUMEN_PREFIX));
}

#[test]
fn the_list_shows_how_each_game_ended() {
    let home = home_with_many_games();
    let mut session = open_all_games(&home);
    session.check_screen("history_games");
    session.press("u");
    session.check_screen("history_games_unfinished");
    session.press("?");
    session.assert_shows("Every game that you have played");
}

#[test]
fn without_unfinished_games_the_filter_says_how_a_game_gets_there() {
    let home = home_with_records(vec![sprint(60.0)]);
    let mut session = open_history(&home, HistoryStart::UnfinishedGames, &ENDLESS);
    session.check_screen("history_games_none_unfinished");
    session.press("r");
    session.assert_shows("No unfinished games");
}

#[test]
fn the_count_of_games_to_resume_agrees_with_their_list() {
    let unfinished = Record { ending: Ending::Quit, ..sprint(60.0) };
    let home = home_with_records(vec![unfinished; PROTECTED_UNFINISHED_GAME_COUNT + 2]);
    let mut session = open_all_games(&home);
    session.assert_shows("52 games, 50 to resume");
    session.press("u");
    session.assert_shows("50 games to resume");
}

#[test]
fn an_unfinished_game_can_also_be_watched() {
    let home = home_with_two_games();
    let mut session = open_all_games(&home);
    session.press("w");
    session.assert_shows("take over");
}

#[test]
fn a_click_selects_a_game_and_a_second_click_opens_it() {
    let home = home_with_two_games();
    let mut session = open_all_games(&home);
    session.click("modern marathon");
    session.assert_shows("enter watch");
    session.click("modern marathon");
    session.assert_shows("take over");
}

#[test]
fn the_open_game_is_not_loaded_a_second_time_or_shown() {
    let home = TestHome::new();
    home.save_game(&play_game(CURRENT_GAME_ID, &ENDLESS, PIECES_IN_SHORT_GAME));
    let mut session = open_all_games(&home);
    session.assert_does_not_show("to resume");
    session.size = Size::new(170, 50);
    session.assert_shows("The board is hidden");
    // The last keys try to watch the game from Best scores, and come back.
    for keys in ["v", "w", "shift+tab enter", "w tab"] {
        session.app().clear_notice();
        session.press(keys);
        session.assert_shows("That game is still being played.");
    }
    // Enter goes back to that game's menu, which this test does not have.
    session.press("enter");
    assert!(session.has_exited());
}

#[test]
fn both_ends_of_a_very_long_list_are_drawn_in_full() {
    let mut games = vec![sprint(70.0); 10_000];
    games[0] = sprint(99.0);
    let home = home_with_records(games);
    let mut session = open_all_games(&home);
    let visible_row_count = session.screen_text().matches("modern sprint").count();
    session.press("end");
    session.assert_shows("1:39.00");
    assert_eq!(session.screen_text().matches("modern sprint").count(), visible_row_count);
}

#[test]
fn a_large_window_shows_the_last_board_of_the_selected_game() {
    const BLOCK: &str = " ▕";
    let home = home_with_two_games();
    fs::remove_file(home.store.replay_path("lost")).unwrap();
    let mut session = open_all_games(&home);
    session.size = Size::new(170, 50);
    // The first frame asks for the board.
    session.assert_shows("Key presses");
    session.wait(Duration::ZERO);
    assert_eq!(session.screen_text().matches(BLOCK).count() as u32, 4 * PIECES_IN_SHORT_GAME);
    assert!(!session.has_wake_up_planned());

    session.press("down");
    session.assert_does_not_show(BLOCK);
    session.wait(Duration::ZERO);
    session.assert_shows("missing or cannot be read");
}

#[test]
fn the_share_screen_has_the_path_on_a_row_of_its_own() {
    const PATH: &str = "/home/ann/.local/share/modoki/replays/20270314-140200-0a1b2c3d.replay";
    let replay = play_game("shared", &ENDLESS, PIECES_IN_SHORT_GAME).to_replay_with_result();
    let home = TestHome::new();
    let mut session = home.open(|app| ShareScreen::open(replay, PATH.into(), app));
    assert!(session.screen_text().lines().any(|line| line.trim() == PATH));
    session.check_screen("share");
}

#[test]
fn the_loading_screen_shows_how_far_the_work_has_got() {
    let home = TestHome::new();
    let mut session = home.open(|app| {
        LoadingScreen::start("Replay", "Reading a long game.", app, |progress| {
            progress.report(2, 5);
            None
        })
    });
    session.check_screen("loading");
}
