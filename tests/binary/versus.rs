//! Tests of versus mode, in which the player faces the built-in bot or an external one.
//!
//! The built-in bot has strengths from 1 to 10. An external bot is any shell command given with
//! `--opponent-command` that speaks TBP, the standard protocol for falling-block bots: one JSON message a
//! line, on its standard input and output. In replays and in JSON output, the opponent is called `rival`.
//!
//! A *round* is one game of a match. `--record game` writes the last round to the replay file `game`, and
//! `modoki verify` plays a replay and reports how it ends.

use std::fs;
use std::ops::Range;

use serde_json::json;

use crate::fixtures::{assert_contains, assert_not_contains};
use crate::home::{EXIT_BAD_INPUT, MODOKI, RECORDS_FILE, TestHome};
use crate::keys::{ENTER, HARD_DROP, PAUSE, RESTART, TAB, YES};
use crate::pty_session::{DEFAULT_ROWS, PtySession};
use crate::steps::{BOARD_BOTTOM_ROW, COLUMNS_PER_CELL, MAIN_MENU};

/// The screen columns of the opponent's board, on a terminal of the default size.
const OPPONENT_BOARD_COLUMNS: Range<u16> = 59..79;

/// The start of a replay of a round against an external bot, which is written as `opponent 0`. The bot's
/// command is never saved. Further lines may set the `level`, fix the first pieces (`queue`), add a `row` to
/// the starting board, or give an input with its tick, as in `1 drop`.
const EXTERNAL_BOT_SETUP: &str = "modoki replay 1\nrules modern\nmode versus\nopponent 0\n";

/// The file in which a [`fake_bot_command`] writes the process id of its child.
const CHILD_PID_FILE: &str = "child";

/// Returns a shell command for an external bot that completes the TBP greeting and then runs `script`.
///
/// It first starts a long-lived child process, so that a test can check that the game ends the bot's
/// children too. The shell's `wait` waits for that child, and so makes the bot hang.
fn fake_bot_command(script: &str) -> String {
    let start_child = format!("sleep 100 >/dev/null & echo $! > {CHILD_PID_FILE}");
    let greet = r#"echo '{"type":"info"}'; echo '{"type":"ready"}'"#;
    format!("{start_child}; {greet}; {script}")
}

/// Returns whether the child process of a [`fake_bot_command`] is still running.
fn is_bots_child_running(home: &TestHome) -> bool {
    let pid = home.read(CHILD_PID_FILE);
    let Ok(stat) = fs::read_to_string(format!("/proc/{}/stat", pid.trim())) else {
        return false;
    };
    // The state follows the command's name, which is in brackets. A zombie has already ended.
    let is_zombie = stat.contains(") Z");
    !is_zombie
}

#[track_caller]
fn wait_for_opponents_first_piece(terminal: &mut PtySession) {
    terminal.wait_until("the opponent's first piece", |terminal| {
        OPPONENT_BOARD_COLUMNS.into_iter().any(|column| terminal.has_block_at(column, BOARD_BOTTOM_ROW))
    });
}

#[test]
fn a_round_against_the_bot_is_saved_resumed_lost_watched_and_reviewed() {
    let home = TestHome::new();
    let mut terminal = home.start_game(&["--mode", "versus", "--opponent", "9"]);
    // The key legend has room to show under the two boards.
    terminal.wait_for_text("computer level 9").wait_for_text("space hard drop");
    wait_for_opponents_first_piece(&mut terminal);
    terminal.send(HARD_DROP).quit();

    let mut terminal = home.launch(&["resume", "--record", "game"]);
    terminal.wait_for_text("PAUSED").wait_for_text("computer level 9");
    terminal.send(ENTER).lose_game().quit();
    let outcome = home.run_json(&["verify", "game"]);
    assert_eq!(outcome["over"], true, "{outcome}");
    assert_eq!(outcome["won"], false, "{outcome}");
    assert!(outcome["rival"]["pieces"].as_u64().unwrap() > 0, "{outcome}");

    // "? help" is in the status line of the replay viewer.
    home.launch(&["watch"]).wait_for_text("computer level 9").wait_for_text("? help").quit();
    assert_eq!(home.run_json(&["review"])["pieces"], outcome["pieces"]);
}

#[test]
fn a_match_against_the_bot_takes_two_rounds_to_win_and_a_rematch_keeps_the_count_of_matches_won() {
    let home = TestHome::new();
    let mut terminal = home.start_game(&["--mode", "versus"]);
    terminal.wait_for_text("first to 2").wait_for_text("ATTACK/MIN").wait_for_text("PIECES/S");

    terminal.lose_game().wait_for_score(0, 1).wait_for_text("You lose the round. Next round ?");
    // Tab hides the card with the result. "ROUND WON" and "MATCH WON" are then beside the bot's board.
    terminal.wait_for_text("ROUND LOST").send(TAB).wait_for_text("ROUND WON");
    terminal.send(YES).wait_until_gone("ROUND WON");
    terminal.lose_game().wait_for_score(0, 2).wait_for_text("You lose the match. Play again ?");
    terminal.wait_for_text("MATCH LOST").send(TAB).wait_for_text("MATCH WON");
    // The rounds start again from 0 : 0, and a second score counts the matches won.
    terminal.send(YES).wait_for_score(0, 0).wait_for_text("matches 0:1");

    // Restarting a round that has begun gives it to the bot.
    terminal.wait_for_countdown_to_end().send(HARD_DROP);
    terminal.send(RESTART).wait_for_score(0, 1);
    // The summary in the shell gives the rounds won by each side.
    terminal.quit().wait_for_text("you 0 : 1 computer level 1");
}

#[test]
fn versus_needs_the_modern_rules_and_an_opponent_needs_versus() {
    let home = TestHome::new();
    home.run(&["--mode", "versus", "--rules", "classic"]).assert_rejected("needs modern rules");
    home.run(&["--mode", "dig", "--opponent", "2"]).assert_rejected("no opponent");
}

#[test]
fn the_built_in_bot_can_play_as_an_external_bot() {
    let home = TestHome::new();
    let command = format!("{MODOKI} bot");
    let mut terminal = home.start_game(&["--opponent-command", &command, "--record", "game"]);
    // This is the name that the screen gives any external bot.
    terminal.wait_for_text("external bot");
    wait_for_opponents_first_piece(&mut terminal);
    terminal.quit();

    let replay = home.read("game");
    assert_contains(&replay, " rival drop\n");
    assert_not_contains(&replay, "forfeit");
}

#[test]
fn an_external_bot_that_crashes_hangs_or_cheats_forfeits_and_is_not_left_running() {
    let crash = "exit 1";
    let hang = "wait";
    let place_a_piece_in_mid_air = r#"echo '{"type":"suggestion","moves":[{"location":{"type":"T","orientation":"north","x":4,"y":9},"spin":"none"}]}'; wait"#;

    for (script, expected_reason) in
        [(crash, "exited before"), (hang, "within 3 s"), (place_a_piece_in_mid_air, "no legal move")]
    {
        let home = TestHome::new();
        let mut terminal =
            home.start_game(&["--opponent-command", &fake_bot_command(script), "--record", "game"]);
        terminal.wait_for_text("You win the round.").wait_for_text(expected_reason);
        terminal.wait_until("the bot's child to end", |_| !is_bots_child_running(&home));
        terminal.quit();
        assert_eq!(home.run_json(&["verify", "game"])["won"], true);
    }
}

#[test]
fn a_win_by_forfeit_is_recorded_but_not_ranked() {
    let home = TestHome::new();
    // The bot exits once the file `go` exists. That lets the player place a piece first, without which
    // the round would not be saved.
    let command = fake_bot_command("until [ -e go ]; do sleep 0.05; done");
    let mut terminal = home.start_game(&["--opponent-command", &command]);
    terminal.wait_for_countdown_to_end().send(HARD_DROP).wait_until_input_is_read();
    home.write("go", "");
    terminal.wait_for_text("You win the round.").wait_for_text("Not ranked");
    terminal.quit();

    assert!(home.high_scores().is_empty());
    assert_contains(&home.read(RECORDS_FILE), r#""ending":"won""#);
}

#[test]
fn an_external_bot_that_never_gets_ready_prevents_the_match_and_its_last_errors_are_shown() {
    // This is wide enough that no error message is wrapped.
    const COLUMNS: u16 = 200;
    // This writes 9,999 lines of errors, and then one with the escape sequence that clears the screen. The
    // game should quote only the last few lines, joined by " / ", with the escape character made harmless.
    let noisy_failure = r"seq 9999 >&2; printf '\033[2Jno model' >&2";

    for (command, expected_error) in [
        ("nosuchbot", "nosuchbot: not found"),
        ("", "its command is empty"),
        (noisy_failure, r"9999 / \u{1b}[2Jno model"),
    ] {
        let home = TestHome::new();
        let mut terminal = home.launch_with_size(&["--opponent-command", command], COLUMNS, DEFAULT_ROWS);
        terminal.wait_for_text("the match cannot start").wait_for_text(expected_error);
        assert_eq!(terminal.wait_for_exit(), EXIT_BAD_INPUT);
        // No game was played, so there is no summary and nothing is saved.
        for summary in ["Score", "you 0 : 0"] {
            assert_not_contains(&terminal.text(), summary);
        }
        assert!(!home.has_saved_data());
    }
}

#[test]
fn an_external_bot_is_sent_stop_and_quit_and_is_given_time_to_exit() {
    let home = TestHome::new();
    // The bot logs its input, and then takes a moment to finish.
    let command = fake_bot_command("cat > received; sleep 0.1; touch finished");
    home.start_game(&["--opponent-command", &command]).wait_for_countdown_to_end().quit();

    let received = home.read("received");
    assert!(received.ends_with("{\"type\":\"stop\"}\n{\"type\":\"quit\"}\n"), "{received}");
    assert!(home.path("finished").exists());
}

#[test]
fn a_hung_external_bot_is_ended_when_the_player_quits() {
    let home = TestHome::new();
    let mut terminal = home.start_game(&["--opponent-command", &fake_bot_command("wait")]);
    terminal.wait_until("the bot's child to start", |_| {
        fs::read_to_string(home.path(CHILD_PID_FILE)).is_ok_and(|pid| pid.ends_with('\n'))
    });
    terminal.quit();
    terminal.wait_until("the bot's child to end", |_| !is_bots_child_running(&home));
}

#[test]
fn an_external_bots_first_choice_is_skipped_if_gravity_puts_it_out_of_reach() {
    // The bot always suggests an O at the left wall, or failing that at the right wall.
    let o_on_the_floor =
        |column| json!({"location": {"type": "O", "orientation": "north", "x": column, "y": 0}});
    let suggestion = json!({"type": "suggestion", "moves": [o_on_the_floor(0), o_on_the_floor(8)]});
    let command = fake_bot_command(&format!(
        "while read line; do case $line in *suggest*) echo '{suggestion}';; esac; done"
    ));

    // At level 20 a piece falls at once, so it cannot get over this tower to the left wall.
    let tower = "row ..X.......\n".repeat(12);
    let home = TestHome::new();
    home.write("game", format!("{EXTERNAL_BOT_SETUP}level 20\nqueue OOOOOOO\n{tower}"));

    let mut terminal = home.launch(&["resume", "game", "--opponent-command", &command, "--record", "match"]);
    terminal.wait_for_text("PAUSED").send(ENTER);
    let rightmost_cell_column = OPPONENT_BOARD_COLUMNS.end - COLUMNS_PER_CELL;
    terminal.wait_until("a piece at the right wall", |terminal| {
        terminal.has_block_at(rightmost_cell_column, BOARD_BOTTOM_ROW)
    });
    terminal.quit();
    // `rightmost` is the action that moves a piece all the way to the right.
    assert_contains(&home.read("match"), "rival rightmost");
}

#[test]
fn the_strongest_built_in_bot_replaces_an_external_bot_whose_command_is_not_given() {
    let home = TestHome::new();
    home.write("game", format!("{EXTERNAL_BOT_SETUP}1 drop"));
    let mut terminal = home.launch(&["resume", "game", "--record", "game"]);
    terminal.wait_for_text("Computer level 10 plays in place of the other bot");
    // The frame of the opponent's board has its name.
    terminal.send(ENTER).wait_for_text(" computer level 10 ");
    terminal.send(PAUSE).wait_for_text(MAIN_MENU);

    // The next round is saved as one against the built-in bot.
    terminal.send(RESTART).wait_until_gone(MAIN_MENU).wait_for_countdown_to_end();
    terminal.send(HARD_DROP).quit();
    assert_contains(&home.read("game"), "opponent 10\n");
}
