//! Tests of what is saved in practice mode, where a player can undo pieces and edit the board.
//!
//! Each test runs the program in a [`TestHome`], a temporary home directory. Every game that the program
//! saves there adds one file to its `replays` directory.
//!
//! `--record game` also writes the replay to a file named `game`, which the tests read. It lists the inputs
//! that have not been undone, and has one `row` line for each row of an edited board, top first, with `X` for
//! a block and `.` for an empty cell. `copy_unfinished_game_to_file` writes the same file from the game that
//! `modoki resume` would continue.
//!
//! The editor's cursor starts in the bottom left cell, and Enter applies the edit.

use serde_json::json;

use super::copy_unfinished_game_to_file;
use crate::fixtures::{assert_contains, assert_not_contains};
use crate::home::TestHome;
use crate::keys::{
    BACKSPACE, EDITOR_FILL_ROW, ENTER, HARD_DROP, LEFT, OPEN_EDITOR, PAUSE, REDO, RESTART, RIGHT,
    ROTATE_CLOCKWISE, SPACE, UNDO, UP,
};

/// The arguments for a practice game.
pub const PRACTICE_ARGS: &[&str] = &["--rules", "modern", "--mode", "practice"];

/// The arguments for a practice game with fixed pieces, which is recorded to the file `game`.
pub const RECORDED_PRACTICE_ARGS: &[&str] =
    &["--rules", "modern", "--mode", "practice", "--seed", "1", "--record", "game"];

#[test]
fn undo_and_redo_step_through_the_pieces_until_a_new_one_is_placed() {
    let home = TestHome::new();
    let mut terminal = home.start_game(RECORDED_PRACTICE_ARGS);
    terminal.send_all(&[HARD_DROP, LEFT, HARD_DROP, RIGHT, HARD_DROP]);
    // The fourth undo has nothing to undo. Two redos and one more undo leave just the first piece.
    terminal.send_all(&[&UNDO.repeat(4), &REDO.repeat(2), UNDO]);
    // After a new piece there is nothing to redo.
    terminal.send_all(&[ROTATE_CLOCKWISE, HARD_DROP, REDO]);
    terminal.quit();

    assert_eq!(home.replay_actions("game"), ["drop", "cw", "drop"]);
    assert_eq!(home.data_files("replays").len(), 1);
}

/// Returns the keys of a complete edit, which draws two rows and sets the queue to S and Z.
fn keys_of_an_edit() -> String {
    // Filling a row leaves a gap at the cursor, Space draws one block, and letters type the queue.
    let draw_two_rows = [RIGHT, EDITOR_FILL_ROW, UP, SPACE].concat();
    let type_queue_with_a_correction = ["sl", BACKSPACE, "z"].concat();
    [OPEN_EDITOR, &draw_two_rows, &type_queue_with_a_correction, ENTER].concat()
}

#[test]
fn an_edited_board_and_queue_come_back_after_a_restart() {
    let home = TestHome::new();
    home.start_game(RECORDED_PRACTICE_ARGS).send(&keys_of_an_edit()).send(HARD_DROP).send(RESTART).quit();
    let replay = home.read("game");
    assert_contains(&replay, "queue SZ");
    assert_contains(&replay, "row .X........\nrow X.XXXXXXXX\n");
}

#[test]
fn one_undo_takes_back_a_whole_edit() {
    let home = TestHome::new();
    home.start_game(RECORDED_PRACTICE_ARGS).send(HARD_DROP).send(&keys_of_an_edit()).send(UNDO).quit();
    assert_not_contains(&home.read("game"), "row");
    assert_eq!(home.replay_actions("game"), ["drop"]);
}

#[test]
fn an_edited_board_is_saved_as_one_game_through_restarts_and_further_edits() {
    let home = TestHome::new();
    let mut terminal = home.start_game(PRACTICE_ARGS);
    terminal.send_all(&[OPEN_EDITOR, EDITOR_FILL_ROW, ENTER]);
    terminal.send(RESTART);
    terminal.send_all(&[OPEN_EDITOR, UP, EDITOR_FILL_ROW, ENTER]);
    terminal.quit();

    copy_unfinished_game_to_file(&home);
    // `modoki verify` plays a replay and reports how the game stands at its end.
    assert_eq!(home.run_json(&["verify", "game"])["board"], json!([".XXXXXXXXX", ".XXXXXXXXX"]));
    assert_eq!(home.data_files("replays").len(), 1);
}

#[test]
fn an_edited_board_can_be_resumed_even_if_the_edit_was_not_accepted_or_was_undone() {
    // Each case is what the player does between filling a row in the editor and quitting.
    let cases: [(&str, &[&str]); 2] = [
        ("quit with the editor open", &[]),
        ("place a piece, and undo both it and the edit", &[ENTER, HARD_DROP, UNDO, UNDO]),
    ];
    for (description, later_keys) in cases {
        let home = TestHome::new();
        home.start_game(PRACTICE_ARGS).send_all(&[OPEN_EDITOR, EDITOR_FILL_ROW, &later_keys.concat()]).quit();
        copy_unfinished_game_to_file(&home);
        assert!(home.read("game").contains("row .XXXXXXXXX"), "{description}");
    }
}

#[test]
fn an_edited_board_can_be_resumed_after_another_game_was_started() {
    let home = TestHome::new();
    let mut terminal = home.start_game(PRACTICE_ARGS);
    terminal.send_all(&[OPEN_EDITOR, EDITOR_FILL_ROW, ENTER, HARD_DROP]);
    // The board's frame names the mode only if it is not endless.
    terminal.send(PAUSE).set_up_new_game("Modern", "Endless").send(ENTER).wait_for_text("─ modern ─");
    terminal.quit();

    copy_unfinished_game_to_file(&home);
    assert_contains(&home.read("game"), "row .XXXXXXXXX");
}
