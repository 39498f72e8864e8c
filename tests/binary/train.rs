//! Tests of `modoki train`, which offers exercises that are not saved as games.
//!
//! These tests cover what needs the real program: its arguments, its files and the way in from a game. The
//! screens themselves are tested in `src/app/screens/tests`.
//!
//! Lesson and replay files begin with their format and its version. In both, `queue` lists the first pieces,
//! and each `row` is a row of the stack with `X` for a block. A replay's line `1 leftmost` is a tick and the
//! action taken on it, here a move to the left wall.

use crate::fixtures::as_windows_text;
use crate::home::{CONFIG_FILE, RECORDS_FILE, TestHome};
use crate::keys::{DOWN, ENTER, ESC, HARD_DROP, LEFT, PAUSE, RESTART, RIGHT, UP};
use crate::pty_session::PtySession;

/// The file with one line for each attempt, relative to the home directory.
const RESULTS_FILE: &str = ".local/share/modoki/training.jsonl";

/// The first entry of the course, which shows that the list is open.
const FIRST_LESSON_TITLE: &str = "1. Moving";

/// A lesson file, in which an O must move one column left to clear a line. The `say` line has the
/// instructions, in which `{left}` and `{drop}` stand for the player's keys. The `keys` line is the solution
/// that a hint shows.
const CUSTOM_LESSON: &str = "\
modoki lesson 1
title A gap
say Go {left}, then {drop}.
queue O
row XXX..XXXXX
goal lines 1
keys left drop
";

/// Waits for the start of the course's first lesson, and solves it. Its first piece goes three columns to the
/// left, and its second three to the right.
#[track_caller]
fn solve_first_lesson(terminal: &mut PtySession) -> &mut PtySession {
    terminal.wait_for_text("2 pieces left");
    terminal.send(&LEFT.repeat(3)).send(HARD_DROP).wait_for_text("1 piece left");
    terminal.send(&RIGHT.repeat(3)).send(HARD_DROP).wait_for_text("LESSON COMPLETE")
}

#[test]
fn a_solved_lesson_is_remembered_but_is_not_saved_as_a_game() {
    let home = TestHome::new();
    let mut terminal = home.launch(&["train"]);
    // The row above the first lesson introduces the pieces.
    terminal.wait_for_text(FIRST_LESSON_TITLE).send(DOWN).send(ENTER);
    solve_first_lesson(&mut terminal).send(ENTER).wait_for_text("Each press of");
    terminal.quit().assert_restored();

    let mut terminal = home.launch(&["train"]);
    terminal.wait_for_text("✓  1. Moving").wait_for_text("▸  2. Rotating");
    assert_eq!(terminal.send(ESC).wait_for_exit(), 0);

    assert_eq!(home.read(RESULTS_FILE).lines().count(), 1);
    // The records file has the results of real games.
    assert!(!home.path(RECORDS_FILE).exists());
    home.assert_nothing_to_resume();
}

#[test]
fn training_opens_from_the_menu_and_leaves_the_paused_game_unchanged() {
    let home = TestHome::new();
    let mut terminal = home.start_game(&["--record", "game"]);
    terminal.send(HARD_DROP).send(PAUSE);
    terminal.open_from_menu(&["Learn", "Course"]).wait_for_text(FIRST_LESSON_TITLE);
    terminal.send(DOWN).send(ENTER);
    solve_first_lesson(&mut terminal);
    // Esc goes back to the list with its tabs, and then to the menu.
    terminal.send(ESC).wait_for_text("Openers");
    terminal.send(ESC).wait_for_text("New game");
    terminal.quit();

    // `--record` has written the paused game's replay to this file.
    assert_eq!(home.replay_actions("game"), ["drop"]);
    assert_eq!(home.read(RECORDS_FILE).lines().count(), 1);
}

#[test]
fn a_custom_lesson_names_the_players_own_keys_and_keeps_its_results_when_renamed() {
    const REBOUND_LEFT: &str = "a";
    let home = TestHome::new();
    home.write("gap.lesson", as_windows_text(CUSTOM_LESSON));
    home.write(CONFIG_FILE, format!("[keys]\nleft = [\"{REBOUND_LEFT}\"]\n"));

    // Fail once, and then succeed.
    let mut terminal = home.launch(&["train", "gap.lesson"]);
    terminal.wait_for_text("Go [a], then [space].");
    terminal.send(HARD_DROP).wait_for_text("You cleared 0 lines");
    terminal.send(RESTART).wait_for_text("1 piece left");
    terminal.send(REBOUND_LEFT).send(HARD_DROP).wait_for_text("SOLVED");
    terminal.quit();

    home.write("renamed", CUSTOM_LESSON);
    home.launch(&["train", "renamed"]).wait_for_text("solved 1 of your last 2").quit();
}

#[test]
fn a_fumen_of_one_page_is_a_board_to_clear_and_one_of_several_pages_is_an_opener() {
    // A fumen is the community's format for diagrams. Exporting a replay as one gives a page for each piece
    // that was placed, or a single page if there was none.
    let home = TestHome::new();
    let four_rows = "row XXXXXX....\n".repeat(4);
    home.write("board.replay", format!("modoki replay 1\nrules modern\n{four_rows}"));
    home.write("two.replay", "modoki replay 1\nrules modern\nqueue IO\n0 drop\n1 leftmost\n2 drop\n");
    for name in ["board", "two"] {
        let fumen = home.run(&["export", &format!("{name}.replay")]).stdout;
        home.write(&format!("{name}.fumen"), fumen);
    }

    for file in ["board.replay", "board.fumen"] {
        home.launch(&["train", file])
            .wait_for_text("From your board")
            .wait_for_text("Clear 4 lines with 4 pieces.")
            .quit();
    }
    home.launch(&["train", "two.fumen"]).wait_for_text("Your opener").wait_for_text("2 pieces to go.").quit();
}

#[test]
fn a_file_that_cannot_be_trained_on_is_rejected_with_the_place_and_cause() {
    let home = TestHome::new();
    // The invalid number is the escape sequence that clears the screen, which must not be echoed.
    home.write("bad.lesson", CUSTOM_LESSON.replace("lines 1", "lines \x1b[2J"));
    // Pieces have four cells each, so they cannot clear a board with one block.
    home.write("odd.replay", "modoki replay 1\nrow X.........\n");
    let truncated_fumen = "v115@vhAAg";

    for (source, expected_error) in [
        ("bad.lesson", "bad.lesson:6: the number of a goal"),
        ("odd.replay", "multiple of 4"),
        (truncated_fumen, "cut short"),
        // This file does not exist.
        ("nowhere", "nowhere"),
    ] {
        let output = home.run(&["train", source]);
        output.assert_rejected(expected_error);
        assert!(!output.stderr.contains(ESC), "{output:?}");
    }
}

#[test]
fn unreadable_lines_in_the_results_file_do_not_affect_the_others() {
    let valid_line =
        r#"{"version":1,"exercise":"lesson-moving","date":"2026-01-01T00:00:00Z","solved":true}"#;
    let line_of_unknown_version = valid_line.replace("\"version\":1", "\"version\":2");
    let truncated_line = "{\"vers";
    let old_content = format!("{valid_line}\n{line_of_unknown_version}\n{truncated_line}");
    let home = TestHome::new();
    home.write(RESULTS_FILE, &old_content);

    // The valid line counts, and a warning names the file.
    let mut terminal = home.launch(&["train"]);
    terminal.wait_for_text("1 of 21 lessons done").wait_for_text("training.jsonl");
    // The list opens on the second lesson, because the first is solved.
    terminal.send(ENTER).wait_for_text("1 piece left");
    terminal.send_all(&[UP, LEFT, LEFT, HARD_DROP]).wait_for_text("LESSON COMPLETE").quit();

    assert!(home.read(RESULTS_FILE).starts_with(&old_content));
    home.launch(&["train"]).wait_for_text("2 of 21 lessons done").quit();
}

#[test]
fn a_practice_board_is_offered_as_a_perfect_clear() {
    let four_rows = "row XXXXXXXX..\n".repeat(4);
    let home = TestHome::new();
    home.write("board", format!("modoki replay 1\nrules modern\nmode practice\nqueue OIO\n{four_rows}"));
    // Resuming this replay opens it as a paused game in practice mode.
    let mut terminal = home.launch(&["resume", "board"]);
    terminal.wait_for_text("New game");
    terminal.open_from_menu(&["Learn", "Training"]).wait_for_text("From your board");
    terminal.send(ENTER).wait_for_text("with 2 pieces");
    terminal.quit();
}
