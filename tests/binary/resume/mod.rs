//! Tests that a game which is left unfinished is saved, and that `modoki resume` continues it.
//!
//! Every game with a piece placed is saved as a *record* (one line with its result) and a *replay* (a text
//! file of its setup and inputs). `modoki resume` opens the latest unfinished game, or a given file, with
//! the pause menu showing; Enter then continues it. The flag `--record FILE` writes a further copy of the
//! replay, which tests use to see what was resumed.
//!
//! Each test runs the program in a [`TestHome`], a temporary home directory that also holds the files that
//! the test names. A *timed* game is one that is played against the clock.
//!
//! [`recovery`] covers crashes and disk problems, and [`practice`] covers undo and edited boards.

mod practice;
mod recovery;

use std::collections::HashSet;
use std::fs;

use serde_json::Value;

use crate::fixtures::{assert_contains, assert_not_contains};
use crate::home::{CONFIG_FILE, RECORDS_FILE, TestHome};
use crate::keys::{ENTER, HARD_DROP, PAUSE, RESTART, ROTATE_CLOCKWISE};
use crate::steps::MAIN_MENU;

/// Resumes the latest unfinished game and quits at once, which writes its replay to the file `game`.
#[track_caller]
fn copy_unfinished_game_to_file(home: &TestHome) {
    home.launch(&["resume", "--record", "game"]).wait_for_text("PAUSED").quit();
}

#[test]
fn a_game_that_was_quit_is_offered_resumed_and_counted_once() {
    let home = TestHome::new();
    home.assert_nothing_to_resume();
    home.start_game(&["--record", "copy"]).send(HARD_DROP).send(HARD_DROP).quit();
    home.start_game(&[]).wait_for_text("You have an unfinished game").quit();

    // The file `copy` has the same moves as the saved game, so resuming it continues that game and does not
    // add a second one.
    home.launch(&["resume", "copy"]).wait_for_text("PAUSED").send(ENTER).send(HARD_DROP).quit();
    let high_scores = home.high_scores();
    assert_eq!(high_scores.len(), 1);
    assert_eq!(high_scores[0]["pieces"], 3);

    home.launch(&["resume"]).wait_for_text("PAUSED").send(ENTER).lose_game().quit();
    assert_eq!(home.high_scores().len(), 1);
    assert_eq!(home.data_files("replays").len(), 1);
    home.assert_nothing_to_resume();

    // The copy is now out of date, so resuming it starts a separate game.
    home.launch(&["resume", "copy"]).wait_for_text("PAUSED").quit();
    let endings: Vec<Value> = home.high_scores().iter().map(|game| game["ending"].clone()).collect();
    assert_eq!(endings, ["lost", "quit"], "an old copy must not overwrite the finished game");
}

#[test]
fn a_game_with_no_piece_placed_is_not_saved_except_by_the_record_flag() {
    let home = TestHome::new();
    let mut terminal = home.start_game(&["--record", "game"]);
    terminal.send(ROTATE_CLOCKWISE).send(PAUSE).wait_for_text("PAUSED");
    terminal.quit();
    assert!(!home.has_saved_data());
    assert_contains(&home.read("game"), "\nresult state=playing ");
}

#[test]
fn a_timed_game_that_is_resumed_is_marked_as_interrupted() {
    let home = TestHome::new();
    // Dig is a race through rows of garbage. A `mark` line in a replay notes a fact about how it was played:
    // here, that the player left the race and came back to it.
    home.start_game(&["--mode", "dig"]).wait_for_countdown_to_end().send(HARD_DROP).quit();
    copy_unfinished_game_to_file(&home);
    assert_contains(&home.read("game"), "mark interrupted");
    assert_contains(&home.read(RECORDS_FILE), "\"interrupted\":true");
}

#[test]
fn a_restart_leaves_a_game_resumable_only_if_it_is_untimed_and_five_pieces_were_placed() {
    let five_drops = HARD_DROP.repeat(5);
    let home = TestHome::new();
    // The first of these games is too short, and the second is timed.
    home.start_game(&[]).send(HARD_DROP).send(RESTART).quit();
    home.start_game(&["--mode", "ultra"]).wait_for_countdown_to_end().send(&five_drops).send(RESTART).quit();
    home.assert_nothing_to_resume();

    home.start_game(&[])
        .send(&five_drops)
        .send(RESTART)
        .wait_for_text("The game that you left is saved")
        .quit();
    copy_unfinished_game_to_file(&home);
    assert_eq!(home.replay_actions("game").len(), 5);
}

#[test]
fn resume_passes_over_a_later_game_in_practice_mode_but_the_menu_offers_it() {
    let home = TestHome::new();
    home.start_game(&["--mode", "marathon"]).send(HARD_DROP).quit();
    home.start_game(practice::RECORDED_PRACTICE_ARGS).send(HARD_DROP).quit();

    let mut terminal = home.launch(&["resume"]);
    terminal.wait_for_text("Paused: classic marathon").wait_for_text("You also have 1 unfinished game");
    terminal.open_from_menu(&["History", "Unfinished games"]).wait_until_gone(MAIN_MENU);
    let unfinished_games = terminal.wait_for_text("practice").text();
    assert_not_contains(&unfinished_games, "marathon");

    terminal.send(ENTER).wait_for_text("PAUSED");
    terminal.send(ENTER).wait_for_text("modern practice");
}

#[test]
fn a_game_that_is_open_in_another_window_is_not_resumed_twice() {
    let home = TestHome::new();
    home.start_game(&["--record", "game"]).send(HARD_DROP).quit();
    // While a game is open, the program saves its progress to a file, the journal, and keeps that file
    // locked. Another window sees from the lock that the game is in use.
    let mut first_terminal = home.launch(&["resume"]);
    first_terminal.wait_for_text("PAUSED").wait_until("the journal", |_| !home.journal_text().is_empty());

    // Try to resume the same game from the menu, from a file, and with the plain command.
    let mut second_terminal = home.start_game(&[]);
    second_terminal.send(PAUSE).wait_for_text("1 unfinished game");
    second_terminal
        .open_from_menu(&["History", "Unfinished games"])
        .send(ENTER)
        .wait_for_text("open in another window");
    drop(second_terminal);
    home.launch(&["resume", "game"]).wait_for_text("open in another window, so this is a copy").quit();
    home.launch(&["resume"]).wait_for_text("One game is open in another window");
}

#[test]
fn a_fumen_is_played_with_the_players_settings_but_a_replay_keeps_its_own_and_its_seed() {
    // A fumen is the community's format for sharing boards. It has no settings and no seed.
    const EMPTY_BOARD_FUMEN: &str = "v115@vhAAgH";
    let home = TestHome::new();
    // `das` is the delay before a held move repeats: in milliseconds here, and in 10 ms ticks in a replay.
    home.write(CONFIG_FILE, "das = 50");

    home.launch(&["resume", EMPTY_BOARD_FUMEN, "--record", "fumen"]).wait_for_text("PAUSED").quit();
    assert_contains(&home.read("fumen"), "\ndas 5\n");

    home.write("file", "modoki replay 1\nmode practice\nseed 0");
    home.launch(&["resume", "file", "--record", "game"]).wait_for_text("PAUSED").quit();
    // A `das` line would come between the seed and the `mark` line, which notes that the seed was not random.
    assert_contains(&home.read("game"), "\nseed 0\nmark");
}

/// Opens a shared board (a fumen), and places one piece in each of three games: on that board, after a
/// restart, and in an endless game that is started from the menu. The first two are in practice mode, so only
/// the third counts for the high scores.
fn play_three_games_from_a_fumen(extra_args: &[&str]) -> TestHome {
    const THREE_ROW_FUMEN: &str = "v115@HhD8FeC8CeH8AeE8JeAgH";
    let home = TestHome::new();
    let mut terminal = home.launch(&[&["resume", THREE_ROW_FUMEN], extra_args].concat());
    terminal.wait_for_text("PAUSED");
    terminal.send(ENTER).send(HARD_DROP);
    terminal.send(RESTART).send(HARD_DROP);
    terminal.send(PAUSE).set_up_new_game("Modern", "Endless");
    terminal.send(ENTER).send(HARD_DROP);
    terminal.quit();
    home
}

/// Returns how many different seeds the saved replays have. The seed decides the order of the pieces.
fn count_distinct_seeds(home: &TestHome) -> usize {
    let mut seeds = HashSet::new();
    for path in home.data_files("replays") {
        let replay = fs::read_to_string(path).unwrap();
        let seed = replay.lines().find_map(|line| line.strip_prefix("seed ")).unwrap();
        seeds.insert(seed.to_owned());
    }
    seeds.len()
}

#[test]
fn each_game_after_opening_a_fumen_has_a_new_random_seed() {
    let home = play_three_games_from_a_fumen(&[]);
    assert_eq!(count_distinct_seeds(&home), 3);
    // A record names its seed only if the player chose it.
    assert_eq!(home.high_scores()[0]["seed"], Value::Null);
}

#[test]
fn each_game_after_opening_a_fumen_keeps_a_chosen_seed() {
    let home = play_three_games_from_a_fumen(&["--seed", "7"]);
    assert_eq!(count_distinct_seeds(&home), 1);
    assert_eq!(home.high_scores()[0]["seed"], 7);
}
