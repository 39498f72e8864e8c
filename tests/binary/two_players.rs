//! Tests of a match between two people at one keyboard, which `--players 2` starts.
//!
//! A match goes to the first to win two games, which are called *rounds*. The left player is named "player",
//! and the right player is named "friend" unless a flag says otherwise. The left player's keys are around
//! WASD and Space, and the right player's are around the arrows and Enter. Settings and flags call them the
//! *first* and the *second* player, and saved files call the right player `rival`.
//!
//! A [`MatchPlayer`] is one running copy of the program, with its terminal and its home directory.
//! `--record game` writes the replay of a round to the file `game`.

use serde_json::Value;

use crate::fixtures::{assert_contains, json_array};
use crate::home::{CONFIG_FILE, TestHome};
use crate::keys::{ENABLE_KEY_RELEASES, SPACE, UP, YES, kitty};
use crate::match_player::MatchPlayer;
use crate::pty_session::PtySession;

// These are the players' indices in the output of `modoki verify --json`, which reports on a saved round.
const LEFT_PLAYER: usize = 0;
const RIGHT_PLAYER: usize = 1;

// Each hard drop is followed by `;`, which does nothing. Without it, the game would take quick drops for
// the auto-repeat of a held key and ignore all but the first.
const LEFT_PLAYER_DROP: &str = " ;";
const RIGHT_PLAYER_DROP: &str = "\r;";

/// Part of the advice for a terminal that reports no key releases, on which only the key that was pressed
/// last repeats.
const HELD_KEY_ADVICE: &str = "only one of you can hold a key";

/// A number of hard drops in the middle of the board that is sure to lose a round.
const DROPS_TO_LOSE: usize = 30;

#[test]
fn each_player_has_their_own_keys_and_the_match_keeps_score() {
    const LEFT_PLAYER_MOVE_LEFT: &str = "a";
    const LEFT_PLAYER_TO_LEFT_WALL: &str = "z";
    const RIGHT_PLAYER_ROTATE: &str = UP;
    const RIGHT_PLAYER_TO_RIGHT_WALL: &str = ".";

    let mut program = MatchPlayer::run(&["--players", "2", "--second-name", "bo", "--record", "game"]);
    let terminal = &mut program.terminal;
    // The last row is drawn last, so the whole page is there by then.
    let screen = terminal.wait_for_text("esc menu").text();
    for legend_entry in ["a d  move", "← →  move", "z x  move to wall", ", .  move to wall"] {
        assert_contains(&screen, legend_entry);
    }
    assert_contains(&screen, " bo ");
    assert_contains(&screen, HELD_KEY_ADVICE);
    terminal.get_both_players_ready().wait_through_countdown();

    // The left player presses three keys, and the right player loses the round.
    terminal.send_all(&[LEFT_PLAYER_MOVE_LEFT, LEFT_PLAYER_TO_LEFT_WALL, SPACE]);
    terminal.send(RIGHT_PLAYER_ROTATE).send(RIGHT_PLAYER_TO_RIGHT_WALL);
    terminal.send(&RIGHT_PLAYER_DROP.repeat(DROPS_TO_LOSE));
    terminal.wait_for_text("player wins the round. Next round ?").wait_for_score(1, 0);

    // The right player loses the second round too, and a new match begins.
    terminal.send(YES).wait_through_countdown();
    terminal
        .send(&RIGHT_PLAYER_DROP.repeat(DROPS_TO_LOSE))
        .wait_for_text("player wins the match. Play again ?");
    // The screen shows the rounds won in this match, and the matches won so far.
    terminal.send(YES).wait_for_score(0, 0).wait_for_text("matches 1:0");
    // Quitting must put the terminal's modes back as they were.
    terminal.quit().assert_restored();

    // This gives the output of `verify --json` for each saved round.
    let first_round = &program.verify_rounds()[0];
    assert_eq!(first_round["winner"], LEFT_PLAYER);
    assert_eq!(first_round["keys"], 3, "only the left player's keys are counted here");
    assert_eq!(first_round["players"][RIGHT_PLAYER]["name"], "bo");
    assert_contains(&program.home.run(&["stats"]).stdout, "Rounds against bo: 2 won, 0 lost");
}

/// Returns the rows of one player's board from the output of `verify --json`. A `.` is an empty cell.
fn board_rows(outcome: &Value, player_index: usize) -> Vec<&str> {
    json_array(&outcome["players"][player_index]["board"]).iter().map(|row| row.as_str().unwrap()).collect()
}

#[test]
fn both_players_held_keys_repeat_at_once_if_the_terminal_reports_releases() {
    let home = TestHome::new();
    // `second_arr` is the right player's time between repeats of a held move. G becomes the left player's
    // key for moving left.
    home.write(CONFIG_FILE, "second_arr = 0\n[two_players]\nfirst_left = 'g'");
    let mut terminal = home.launch(&["--players", "2", "--record", "game"]);
    terminal.wait_for_text("g d  move").wait_for_text(HELD_KEY_ADVICE);
    // This sends a key release. The program learns from it that the terminal reports them, and removes its
    // advice about held keys.
    terminal.send(ENABLE_KEY_RELEASES).wait_until_gone(HELD_KEY_ADVICE);
    terminal.get_both_players_ready().wait_through_countdown();

    // The players hold left and right until the clock has passed one second, and then both hard-drop. The
    // keys are in the kitty keyboard protocol, and Space's "long form" spells out its optional fields.
    terminal.send_all(&[kitty::G_PRESS, kitty::RIGHT_PRESS]).wait_for_text("0:01.");
    terminal.send_all(&[kitty::SPACE_PRESS_LONG_FORM, kitty::ENTER_PRESS]).wait_until_input_is_read();
    terminal.quit();

    let outcome = home.run_json(&["verify", "game"]);
    let first_touches_left_wall = board_rows(&outcome, LEFT_PLAYER).iter().any(|row| !row.starts_with('.'));
    let second_touches_right_wall = board_rows(&outcome, RIGHT_PLAYER).iter().any(|row| !row.ends_with('.'));
    assert!(first_touches_left_wall, "{outcome}");
    assert!(second_touches_right_wall, "{outcome}");
    // The replay saves the right player's `second_arr` setting.
    assert_contains(&home.read("game"), "\nrival arr 0\n");
}

#[test]
fn an_unfinished_round_is_resumed_with_both_boards() {
    let mut program = MatchPlayer::run(&["--players", "2", "--mode", "dig"]);
    program.terminal.get_both_players_ready().wait_through_countdown();
    program.terminal.send(RIGHT_PLAYER_DROP).wait_until_input_is_read().quit();

    let mut terminal = program.home.launch(&["resume"]);
    terminal.wait_for_text("The round continues");
    terminal.get_both_players_ready().wait_through_countdown();
    terminal.send(&LEFT_PLAYER_DROP.repeat(DROPS_TO_LOSE)).wait_for_text("friend wins the round.");
    terminal.quit();

    let rounds = program.verify_rounds();
    assert_eq!(rounds.len(), 1);
    assert_eq!(rounds[0]["winner"], RIGHT_PLAYER);
    assert_eq!(rounds[0]["rival"]["pieces"], 1, "the right player's piece from before the quit");
}

/// Returns the combined inner width of the two boards in columns, judging by the bottom edges of their
/// frames. Those look like `╰── player ──╯` and `╰── friend ──╯`.
fn total_board_width(terminal: &PtySession) -> usize {
    let screen = terminal.text();
    let bottom_edges = screen.lines().find(|line| line.contains(" friend ")).unwrap_or_default();
    bottom_edges.matches('─').count() + " player ".len() + " friend ".len()
}

#[test]
fn both_boards_are_double_size_in_a_large_window() {
    const LARGE_WINDOW_COLUMNS: u16 = 170;
    const LARGE_WINDOW_ROWS: u16 = 50;
    let mut program = MatchPlayer::run(&["--players", "2"]);
    let terminal = program.terminal.get_both_players_ready().wait_for_countdown();
    // Each board is 10 cells wide. A cell takes 2 columns, or 4 at double size.
    terminal.wait_until("two boards", |terminal| total_board_width(terminal) == 40);
    terminal
        .resize(LARGE_WINDOW_COLUMNS, LARGE_WINDOW_ROWS)
        .wait_until("two large boards", |terminal| total_board_width(terminal) == 80);
    terminal.quit();
}
