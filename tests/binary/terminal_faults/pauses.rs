//! Tests that the game pauses whenever the player cannot play it, and that a pause costs no game time.
//!
//! The interruptions are a lost focus, a terminal that accepts no output, Ctrl-Z, a stopped process and a
//! window that is too small.
//!
//! Each test runs the real program ([`MODOKI`]) on a pseudo-terminal, in a temporary home directory
//! ([`TestHome`]). `assert_restored` checks that the program has undone all its changes to the terminal.

use std::time::{Duration, Instant};

use rustix::process::Signal;

use crate::home::{MODOKI, TestHome};
use crate::keys::{
    CTRL_Z, DOWN, ENABLE_KEY_RELEASES, FOCUS_LOST, HARD_DROP, PAUSE, QUIT, ROTATE_CLOCKWISE,
    ROTATE_COUNTER_CLOCKWISE,
};
use crate::pty_session::{DEFAULT_COLUMNS, DEFAULT_ROWS, PtySession};
use crate::steps::GHOST_CELL;

/// The length of one step of the game's clock.
const TICK: Duration = Duration::from_millis(10);

/// Returns how long the game's clock ran in the replay file named `game`, which `--record game` writes. The
/// subcommand `verify` plays that file back and reports its length.
fn recorded_game_time(home: &TestHome) -> Duration {
    let ticks = home.run_json(&["verify", "game"])["ticks"].as_u64().unwrap();
    TICK * u32::try_from(ticks).unwrap()
}

#[test]
fn a_pause_stops_the_clock_and_keys_pressed_in_it_are_not_played() {
    let home = TestHome::new();
    let launched_at = Instant::now();
    let mut terminal = home.start_game(&["--record", "game"]);
    terminal.send(PAUSE).wait_for_text("PAUSED");
    let time_before_pause = launched_at.elapsed();

    // Make the pause longer than the play, so that counting it would show. Keep pressing keys, because
    // each one wakes the program and would let a clock that was still running catch up.
    while launched_at.elapsed() < 3 * time_before_pause {
        terminal.send_all(&[ROTATE_CLOCKWISE, ROTATE_COUNTER_CLOCKWISE]);
        // This only moves the highlight in the pause menu, and waits for the screen to show it.
        terminal.select_menu_item("Quit").select_menu_item("Resume");
    }

    let unpaused_at = Instant::now();
    terminal.send(PAUSE).wait_until_gone("PAUSED");
    terminal.quit();
    let time_outside_pause = time_before_pause + unpaused_at.elapsed();
    assert!(recorded_game_time(&home) <= time_outside_pause);
    assert!(home.replay_actions("game").is_empty());
}

#[test]
fn losing_the_focus_pauses_the_game_and_releases_held_keys() {
    let home = TestHome::new();
    let mut terminal = home.start_game(&["--record", "game"]);
    // The game treats keys as taps until it has seen the terminal report a release. `ENABLE_KEY_RELEASES` is
    // such a report, so Down then counts as held.
    terminal.send(ENABLE_KEY_RELEASES).send(DOWN);
    terminal.send(FOCUS_LOST).wait_for_text("PAUSED");
    terminal.quit();
    // In a replay, `+` marks a key press and `-` its release.
    assert_eq!(home.replay_actions("game"), ["+down", "-down"]);
}

#[test]
fn a_terminal_that_accepts_no_output_pauses_the_game_and_is_redrawn_afterwards() {
    // The journal is the file in which a game in progress is saved. Each save ends with this comment.
    const CHECKPOINT_MARKER: &str = "# tick";
    let home = TestHome::new();
    let mut terminal = home.start_game(&[]);
    terminal.block_output().send(HARD_DROP);
    // The screen cannot show the pause yet. But the game saves once after its first piece, and again
    // when it pauses.
    terminal
        .wait_until("the pause to be saved", |_| home.journal_text().matches(CHECKPOINT_MARKER).count() > 1);

    terminal.unblock_output().wait_for_text("PAUSED");
    terminal.send(PAUSE).wait_until_gone("PAUSED");
    terminal.quit().assert_restored();
}

#[test]
fn ctrl_z_returns_to_a_working_shell_and_fg_brings_the_game_back_paused() {
    let home = TestHome::new();
    let env = [("PS1", "ready> "), ("GAME", MODOKI)];
    let mut shell = PtySession::open(&home, "sh", &["-i"], &env, (DEFAULT_COLUMNS, DEFAULT_ROWS));
    shell.wait_for_text("ready>");
    shell.send("$GAME\n").wait_for_text("SCORE");

    shell.send(CTRL_Z).wait_for_text("Stopped");
    shell.assert_restored();
    // The output differs from the typed text, so seeing it proves that the shell ran the command.
    shell.send("echo $((6 * 7))x\n").wait_for_text("42x");

    shell.send("fg\n").wait_for_text("PAUSED");
    // The ghost piece shows that play has resumed. On quitting, the program prints the score to the shell.
    shell.send(PAUSE).wait_for_text(GHOST_CELL);
    shell.send(QUIT).wait_for_text("Score 0");
    shell.assert_restored();
}

#[test]
fn a_stopped_process_comes_back_paused_without_catching_up() {
    // If the game wakes up to 700 ms late, it catches up by playing the ticks that it missed. If it is later
    // than that, it pauses instead. Only a real sleep can test that.
    const STOP_DURATION: Duration = Duration::from_millis(850);
    let home = TestHome::new();
    let launched_at = Instant::now();
    // The delay is counted from when the game meant to wake up. At this level that is every 30 ms, as the
    // piece falls, so nearly all of the stop counts.
    let mut terminal = home.start_game(&["--record", "game", "--level", "15"]);

    terminal.signal(Signal::STOP);
    std::thread::sleep(STOP_DURATION);
    terminal.signal(Signal::CONT).wait_for_text("PAUSED");
    let time_outside_stop = launched_at.elapsed() - STOP_DURATION;

    terminal.quit().assert_restored();
    assert!(recorded_game_time(&home) <= time_outside_stop);
}

/// The smallest window that a game fits in, as the message in a smaller window states it.
const MINIMUM_SIZE: &str = "22x12";

#[test]
fn shrinking_the_window_too_far_pauses_the_game_and_shows_the_size_that_it_needs() {
    let home = TestHome::new();
    let mut terminal = home.start_game(&[]);
    let too_few_columns = 20;
    let too_few_rows = 5;
    terminal.resize(too_few_columns, too_few_rows).wait_for_text(MINIMUM_SIZE);
    terminal.resize(DEFAULT_COLUMNS, DEFAULT_ROWS).wait_for_text("PAUSED");
    // These show that the panels on both sides of the board are back.
    terminal.send(PAUSE).wait_for_statistic("LEVEL", "1").wait_for_text("all keys");
}

#[test]
fn a_game_that_starts_in_too_small_a_window_starts_paused() {
    let home = TestHome::new();
    let too_few_columns = 10;
    let too_few_rows = 11;
    let mut terminal = home.launch_with_size(&[], too_few_columns, too_few_rows);
    terminal.wait_for_text(MINIMUM_SIZE);
    terminal.resize(DEFAULT_COLUMNS, DEFAULT_ROWS).wait_for_text("PAUSED");
}

#[test]
fn a_window_of_one_character_shows_what_fits_and_can_be_quit() {
    let home = TestHome::new();
    let mut terminal = home.launch_with_size(&[], 1, 1);
    let first_character_of_message = &MINIMUM_SIZE[..1];
    terminal.wait_for_text(first_character_of_message);
    terminal.quit().assert_restored();
}
