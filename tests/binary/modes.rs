//! Tests of the game modes under the `modern` rules, and of how the board adapts to the window's size.
//!
//! A *sprint* is a race to clear 40 lines, *dig* is a race through rows of garbage, and *practice* has no
//! gravity and no ranking. *Finesse* is placing a piece with the fewest key presses. Each combination of
//! rules, mode, goal and chosen seed has a high-score table of its own. A *record* is the saved result of one
//! game, and a *replay* is a file of its setup and inputs, which `modoki verify` plays and reports on.

use vt100::Color;

use crate::fixtures::{SPRINT_REPLAY, assert_contains, assert_not_contains, json_array};
use crate::home::{CONFIG_FILE, RECORDS_FILE, TestHome};
use crate::keys::{
    ENABLE_KEY_RELEASES, ENTER, HARD_DROP, HOLD, LEFT, NO, PAUSE, RESTART, RIGHT, ROTATE_CLOCKWISE,
    SHIFT_DOWN, SHIFT_LEFT, SHIFT_RIGHT, TAB, kitty,
};
use crate::pty_session::{DEFAULT_COLUMNS, PtySession};
use crate::steps::MAIN_MENU;

/// The arguments for a game with the same pieces as [`SPRINT_REPLAY`], recorded to the file `game`.
pub const SEEDED_SPRINT_ARGS: &[&str] =
    &["--rules", "modern", "--mode", "sprint", "--seed", "1", "--record", "game"];

/// How many actions [`play_winning_sprint`] sends before it waits for them to be read. Sending all at
/// once could fill the pseudo-terminal's buffers in both directions, and block both sides.
const ACTIONS_PER_BATCH: usize = 50;

/// How the terminal reports a key stroke.
#[derive(Clone, Copy, PartialEq)]
pub enum KeyReporting {
    /// It sends a single event, as most terminals do.
    Taps,
    /// It sends a press and a release, in the kitty keyboard protocol.
    PressesAndReleases,
}

/// Returns the input for one action of [`SPRINT_REPLAY`], or `None` if the text is not an action.
fn input_for_action(action: &str, reporting: KeyReporting) -> Option<String> {
    // The press of an arrow key is the same sequence with and without the kitty protocol.
    let (tap, press, release) = match action {
        "left" => (LEFT, LEFT, kitty::LEFT_RELEASE),
        "right" => (RIGHT, RIGHT, kitty::RIGHT_RELEASE),
        "cw" => (ROTATE_CLOCKWISE, kitty::X_PRESS, kitty::X_RELEASE),
        "drop" => (HARD_DROP, kitty::SPACE_PRESS, kitty::SPACE_RELEASE),
        _ => return None,
    };
    Some(match reporting {
        KeyReporting::Taps => tap.to_owned(),
        KeyReporting::PressesAndReleases => [press, release].concat(),
    })
}

/// Types the keys of [`SPRINT_REPLAY`], which win a game that was started with [`SEEDED_SPRINT_ARGS`].
pub fn play_winning_sprint(terminal: &mut PtySession, reporting: KeyReporting) {
    let mut inputs = Vec::new();
    for line in SPRINT_REPLAY.lines() {
        if let Some((_tick, action)) = line.split_once(' ') {
            inputs.extend(input_for_action(action, reporting));
        }
    }
    for batch in inputs.chunks(ACTIONS_PER_BATCH) {
        terminal.send(&batch.concat()).wait_until_input_is_read();
    }
}

#[test]
fn a_sprint_is_won_with_and_without_key_releases_and_is_compared_with_the_best_on_its_seed() {
    let home = TestHome::new();
    for (game_number, reporting) in [(1, KeyReporting::Taps), (2, KeyReporting::PressesAndReleases)] {
        let mut terminal = home.start_game(SEEDED_SPRINT_ARGS);
        if reporting == KeyReporting::PressesAndReleases {
            terminal.send(ENABLE_KEY_RELEASES);
        }
        terminal.wait_for_countdown_to_end();
        play_winning_sprint(&mut terminal, reporting);

        terminal.wait_for_text("YOU WIN! Try Again ? [y/n] ");
        if game_number == 1 {
            terminal.wait_for_text("This is now your time to beat");
        } else {
            terminal.wait_for_any_text(&["faster than your old best", "Equal to your best", "Rank 2 of 2"]);
        }
        // Tab hides the card with the result, and shows the statistics.
        let screen = terminal.send(TAB).wait_for_text("tab result").text();
        for statistic in ["PIECES/S", "KEYS/PIECE", "FINESSE"] {
            assert_contains(&screen, statistic);
        }
        assert_not_contains(&screen, "GAME OVER");
        // Only the second game has an earlier one to be compared with.
        let shows_comparison = screen.contains("AHEAD") || screen.contains("BEHIND");
        assert_eq!(shows_comparison, game_number == 2);

        assert_eq!(terminal.send(NO).wait_for_text("Goal reached in").wait_for_exit(), 0);
        assert_eq!(home.run_json(&["verify", "game"])["won"], true);
    }
    assert!(home.high_scores().iter().all(|game| game["seed"] == 1));

    // Those times count only for their seed. "BEST" can show only once the records have been loaded in the
    // background. A notice about any unfinished game appears at that moment, so leave one to wait for.
    home.start_game(&[]).send(HARD_DROP).quit();
    let shows_best_time =
        |args| home.start_game(args).wait_for_text("You have an unfinished game").text().contains("BEST");
    assert!(shows_best_time(SEEDED_SPRINT_ARGS));
    assert!(!shows_best_time(&["--rules", "modern", "--mode", "sprint"]));
}

#[test]
fn keys_held_in_the_countdown_act_on_the_first_piece_and_the_replay_stores_the_repeat_settings() {
    let home = TestHome::new();
    // `das` is the delay before a held move repeats, `arr` is the time between repeats, and `soft_drop` is
    // the time that a held soft drop takes for each row. All are in milliseconds.
    home.write(CONFIG_FILE, "das = 200\narr = 0\nsoft_drop = 14");
    let mut terminal = home.start_game(SEEDED_SPRINT_ARGS);
    // Press the rotate key and Left, and keep both down.
    terminal.send(ENABLE_KEY_RELEASES).send(kitty::X_PRESS).send(LEFT);
    terminal.wait_for_countdown_to_end().quit();

    // A replay counts in ticks of 10 ms. `charged` is how long the move had been held before tick 0. Two
    // settings are at their defaults: `drop-guard` is how long a hard drop is ignored after a piece locks by
    // itself, and `soft-drop-first` lets a moving piece drop into a gap instead of flying over it.
    let replay = home.read("game");
    assert_contains(&replay, "das 20\narr 0\nsoft-drop 14ms\ndrop-guard 10\nsoft-drop-first 1\ncharged ");
    // `0 +cw` means that the key for a clockwise rotation goes down at tick 0.
    assert_contains(&replay, "\n0 +cw\n0 +left\n");

    // The delay ran out during the countdown, so the piece went straight to the left wall.
    let outcome = home.run_json(&["verify", "game"]);
    let piece_columns = json_array(&outcome["piece"]["cells"]).iter().map(|cell| cell[0].as_u64().unwrap());
    assert_eq!(piece_columns.min(), Some(0));
}

/// Returns the background colour and visible text of every cell of the screen.
fn visible_cells(terminal: &PtySession) -> Vec<(Color, String)> {
    // Trimming makes a cell that was overwritten with a space equal to one that was never written.
    terminal.cells().map(|cell| (cell.bgcolor(), cell.contents().trim().to_owned())).collect()
}

#[test]
fn a_restart_leaves_nothing_of_the_previous_game_on_the_screen() {
    // Practice has no gravity, so the screen changes only when a key is pressed.
    let args = ["--rules", "modern", "--mode", "practice", "--seed", "2"];
    let home = TestHome::new();
    let mut terminal = home.start_game(&args);
    // "quit" is at the end of the key legend, so the first frame is complete once it shows.
    let first_frame = terminal.wait_for_text("quit").screen().contents_formatted();
    terminal.send_all(&[HOLD, HARD_DROP, SHIFT_LEFT, HARD_DROP, HARD_DROP]);
    terminal
        .wait_until("the screen to change", |terminal| terminal.screen().contents_formatted() != first_frame);

    let fresh_game = visible_cells(TestHome::new().start_game(&args).wait_for_text("quit"));
    terminal.send(RESTART).wait_until("a fresh game", |terminal| visible_cells(terminal) == fresh_game);
}

#[test]
fn practice_suggests_fewer_keys_and_shift_with_an_arrow_moves_all_the_way() {
    let home = TestHome::new();
    let mut terminal = home.start_game(&["--rules", "modern", "--mode", "practice", "--record", "game"]);
    terminal
        .send_all(&[&LEFT.repeat(5), HARD_DROP])
        .wait_for_text("Fewer keys:")
        .wait_for_text("shift+←, space");
    // The suggestion goes away after a piece that is placed with the fewest keys.
    terminal.send_all(&[SHIFT_RIGHT, SHIFT_DOWN]).send(HARD_DROP).wait_until_gone("Fewer keys:");
    terminal.quit();

    // The first piece took six actions. The second went to the right wall and then to the floor.
    assert_eq!(home.replay_actions("game")[6..], ["rightmost", "floor", "drop"]);
    assert!(home.high_scores().is_empty(), "practice is not ranked");
}

#[test]
fn the_daily_sprint_accepts_neither_a_seed_nor_a_goal() {
    // The daily sprint is the same game for everyone on a given day.
    let home = TestHome::new();
    home.run(&["--mode", "daily", "--seed", "1"]).assert_rejected("always uses today's pieces");
    home.run(&["--mode", "daily", "--goal", "9"]).assert_rejected("--goal does not work in daily mode");
}

#[test]
fn a_custom_goal_has_its_own_table_and_a_record_version_that_older_releases_skip() {
    let home = TestHome::new();
    let mut terminal = home.start_game(&[SEEDED_SPRINT_ARGS, &["--goal", "20"]].concat());
    terminal.wait_for_text("0/20").wait_for_countdown_to_end();
    play_winning_sprint(&mut terminal, KeyReporting::Taps);
    terminal.wait_for_text("YOU WIN!").quit();

    // The last piece can clear up to four lines, and so overshoot the goal by up to three.
    let lines = home.run_json(&["verify", "game"])["lines"].as_u64().unwrap();
    assert!((20..24).contains(&lines), "{lines}");
    let record = &home.high_scores()[0];
    assert_eq!(record["goal"], 20);
    // Version 2 of the record format introduced `goal`.
    assert_eq!(record["version"], 2);
    assert!(home.run(&["scores"]).stdout.starts_with("modern sprint, 20 lines, seed 1\n"));

    // A goal without a mode means a sprint, here under the default rules, which are called `classic`. 40
    // lines is the usual goal, so the record leaves it out and can have version 1.
    let mut terminal = home.start_game(&["--goal", "40"]);
    terminal.wait_for_text("classic sprint").wait_for_countdown_to_end();
    terminal.send(HARD_DROP).quit();
    let records = home.read(RECORDS_FILE);
    assert!(records.lines().last().unwrap().starts_with("{\"version\":1,"), "{records}");
}

#[test]
fn the_goal_is_changed_in_the_menu() {
    let home = TestHome::new();
    // The screen of dig mode shows the number of rows that are left.
    let mut terminal = home.start_game(&["--mode", "dig", "--goal", "100"]);
    terminal.wait_for_text(" 100 ");
    terminal.send(PAUSE).set_up_new_game("Classic", "Dig").select_menu_item("Lines");
    terminal.send(LEFT).wait_for_text("Clear 40 lines of garbage");
    terminal.send(ENTER).wait_until_gone(MAIN_MENU).wait_for_text(" 40 ");
}

/// Returns whether the screen has a board of this inner width in columns, judging by the bottom edge of
/// its frame. That edge looks like `╰── modern ──╯`.
fn has_board_of_width(screen: &str, width: usize) -> bool {
    let is_edge_of_board = |after_corner: &str| {
        let distance_to_other_corner = after_corner.chars().position(|character| character == '╯');
        after_corner.contains("modern") && distance_to_other_corner == Some(width)
    };
    screen.lines().any(|line| line.split('╰').any(is_edge_of_board))
}

#[test]
fn the_board_adapts_to_a_resized_window_without_pausing() {
    let home = TestHome::new();
    // This is the fewest rows that have room for a full-size board. A new piece spawns partly above the
    // board, and must be visible even in this window.
    let window_rows = 23;
    let mut terminal = home.launch_with_size(&["--rules", "modern"], DEFAULT_COLUMNS, window_rows);
    terminal.wait_for_text("HOLD");
    let row_of_new_piece = 1;
    terminal.wait_until("the new piece", |terminal| {
        let mut columns_over_board = 24..44;
        columns_over_board.any(|column| terminal.has_block_at(column, row_of_new_piece))
    });

    // The board is 10 cells wide, and is drawn with 4, 2 or 1 columns for each.
    for (columns, rows, board_width) in [(120, 50, 40), (34, 24, 20), (80, 12, 10), (22, 12, 10)] {
        terminal.resize(columns, rows).wait_until("the resized board", |terminal| {
            let screen = terminal.text();
            has_board_of_width(&screen, board_width) && screen.contains("SCORE")
        });
        assert_not_contains(&terminal.text(), "PAUSED");
    }
}
