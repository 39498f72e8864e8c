//! Tests of `modoki train`, which offers exercises that are not saved as games.
//!
//! Its list of exercises has four tabs: a course of lessons, *openers* (set patterns for the first pieces),
//! *perfect clears* (emptying the board), and two skills, *finesse* (placing a piece with the fewest keys)
//! and *combos* (clearing lines with consecutive pieces). A player can also train on a file of their own.
//! An attempt counts as solved only if it used no hint and no undo, and `Solved 1 of 3` counts attempts.
//!
//! Lesson and replay files begin with their format and its version. In both, `queue` lists the first pieces,
//! and each `row` is a row of the stack with `X` for a block. A replay's line `1 leftmost` is a tick and the
//! action taken on it, here a move to the left wall.

use crate::fixtures::{as_windows_text, assert_contains};
use crate::home::{CONFIG_FILE, RECORDS_FILE, TestHome};
use crate::keys::{
    DOWN, ENTER, ESC, HARD_DROP, HINT, HOLD, LEFT, PAUSE, RESTART, RIGHT, SHIFT_DOWN, SHIFT_LEFT,
    SHIFT_RIGHT, UNDO, UP,
};
use crate::pty_session::{DEFAULT_COLUMNS, PtySession};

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
    terminal.send(&RIGHT.repeat(3)).send(HARD_DROP).wait_for_text("Done!")
}

/// Asserts that the list marks the exercise with this title as the one to do next.
#[track_caller]
fn assert_marked_as_next(terminal: &PtySession, title: &str) {
    let screen = terminal.text();
    let entry = screen.lines().find(|line| line.contains(title)).unwrap();
    assert_contains(entry, "next");
}

/// Starts training, and moves to the last tab. There Finesse is selected, and Combos is below it.
#[track_caller]
fn open_skills_tab(home: &TestHome) -> PtySession {
    let mut terminal = home.launch(&["train"]);
    terminal.wait_for_text(FIRST_LESSON_TITLE);
    terminal.send(&RIGHT.repeat(3)).wait_for_text("Combos");
    terminal
}

/// Returns the keys that a hint on the screen lists before its final hard drop, or `None` if no hint is
/// showing. A hint looks like `The T: x, shift+←, space`.
fn hinted_keys(terminal: &PtySession) -> Option<String> {
    const TEXT_PANEL_LEFT_COLUMN: u16 = 48;
    const TEXT_PANEL_WIDTH: u16 = 32;
    // A hint may be wrapped over several rows of the panel beside the board.
    let panel_rows = terminal.screen().rows(TEXT_PANEL_LEFT_COLUMN, TEXT_PANEL_WIDTH);
    let panel_text: String = panel_rows.map(|row| format!("{} ", row.trim())).collect();

    let (_, hint) = panel_text.rsplit_once("The ")?;
    let (_piece, all_keys) = hint.split_once(": ")?;
    let (keys_before_drop, _) = all_keys.split_once("space")?;
    Some(keys_before_drop.to_owned())
}

/// Waits for a hint, and places one piece by typing the keys that it shows.
#[track_caller]
fn follow_hint(terminal: &mut PtySession) -> &mut PtySession {
    terminal.wait_until("a hint", |terminal| hinted_keys(terminal).is_some());
    let key_names = hinted_keys(terminal).unwrap();
    for key_name in key_names.split([',', ' ']).filter(|name| !name.is_empty()) {
        let input = match key_name {
            "←" => LEFT,
            "→" => RIGHT,
            "↓" => DOWN,
            "shift+←" => SHIFT_LEFT,
            "shift+→" => SHIFT_RIGHT,
            "shift+↓" => SHIFT_DOWN,
            letter => letter,
        };
        terminal.send(input);
    }
    terminal.send(HARD_DROP)
}

#[test]
fn a_solved_lesson_is_remembered_but_is_not_saved_as_a_game() {
    let home = TestHome::new();
    let mut terminal = home.launch(&["train"]);
    // Wait for a lesson far down the list, and for the mark on the one to do next.
    terminal.wait_for_text("14. Tucks").wait_for_text("next");
    assert_marked_as_next(&terminal, FIRST_LESSON_TITLE);
    terminal.send(ENTER);
    solve_first_lesson(&mut terminal).wait_for_text("Solved 1 of 1");
    terminal.send(ENTER).wait_for_text("2. Turning");
    terminal.quit().assert_restored();

    let mut terminal = home.launch(&["train"]);
    terminal.wait_for_text("1 of 1 (100%)");
    assert_marked_as_next(&terminal, "2. Turning");
    assert_eq!(terminal.send(ESC).wait_for_exit(), 0);

    assert_eq!(home.read(RESULTS_FILE).lines().count(), 1);
    // The records file has the results of real games.
    assert!(!home.path(RECORDS_FILE).exists());
    home.assert_nothing_to_resume();
}

#[test]
fn an_attempt_with_a_hint_or_an_undo_does_not_count_as_solved() {
    let home = TestHome::new();
    let mut terminal = home.launch(&["train"]);
    terminal.wait_for_text(FIRST_LESSON_TITLE);

    // The first attempt uses a hint. Nothing is counted until the attempt ends.
    terminal.send(ENTER).wait_for_text("2 pieces left");
    terminal.send(HINT).wait_for_text("The O: ←, ←, ←, space");
    assert_contains(&terminal.text(), "Not tried yet");
    solve_first_lesson(&mut terminal).wait_for_text("undo or hint").wait_for_text("Solved 0 of 1");

    // The second attempt uses an undo.
    terminal.send(RESTART).wait_for_text("2 pieces left");
    terminal.send(&LEFT.repeat(3)).send(HARD_DROP).wait_for_text("1 piece left");
    terminal.send(UNDO);
    solve_first_lesson(&mut terminal).wait_for_text("Solved 0 of 2");

    // The third attempt uses neither.
    terminal.send(RESTART);
    solve_first_lesson(&mut terminal).wait_for_text("Solved 1 of 3");
    terminal.quit();
}

#[test]
fn training_opens_from_the_menu_and_leaves_the_paused_game_unchanged() {
    let home = TestHome::new();
    let mut terminal = home.start_game(&["--record", "game"]);
    terminal.send(HARD_DROP).send(PAUSE);
    // The pause menu has a page titled COACH, which leads to training and to the reviews of games.
    terminal.choose_from_coach_menu("Train").wait_for_text(FIRST_LESSON_TITLE);
    terminal.send(ENTER);
    solve_first_lesson(&mut terminal);
    // Esc goes back to the list with its tabs, and then to the menu.
    terminal.send(ESC).wait_for_text("Openers");
    terminal.send(ESC).wait_for_text("COACH");
    terminal.quit();

    // `--record` has written the paused game's replay to this file.
    assert_eq!(home.replay_actions("game"), ["drop"]);
    assert_eq!(home.read(RECORDS_FILE).lines().count(), 1);
}

#[test]
fn a_misplaced_piece_of_an_opener_is_reported_and_can_be_undone() {
    // The outline of the shape to build is drawn with this in each cell.
    const OUTLINE_CELL: &str = "[]";
    let home = TestHome::new();
    let mut terminal = home.launch(&["train"]);
    terminal.wait_for_text(FIRST_LESSON_TITLE);
    // The second tab lists openers and their mirror images. Its third entry is the DT cannon, unmirrored.
    terminal.send(RIGHT).wait_for_text("DT cannon, mirrored");
    terminal.send(DOWN).send(DOWN).send(ENTER).wait_for_text("15 pieces to go");

    // The pieces are random. But in this opener only the O lies flat in the left corner, and nothing goes
    // there twice, so one of these two drops is sure to be wrong.
    for _ in 0..2 {
        terminal.send(&LEFT.repeat(5)).send(HARD_DROP);
    }
    terminal.wait_for_text("does not go there");
    assert_contains(&terminal.text(), OUTLINE_CELL);

    terminal.send(UNDO).wait_for_text("pieces to go").wait_until_gone("does not go there");
    terminal.quit();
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
    terminal.send(HARD_DROP).wait_for_text("That cleared 0 of 1 row.");
    terminal.send(RESTART).wait_for_text("1 piece left");
    terminal.send(REBOUND_LEFT).send(HARD_DROP).wait_for_text("Done!");
    terminal.quit();

    home.write("renamed", CUSTOM_LESSON);
    home.launch(&["train", "renamed"]).wait_for_text("Solved 1 of 2").quit();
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
            .wait_for_text("Clear 4 rows with 4 pieces.")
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
    terminal.wait_for_text("1 of 1 (100%)").wait_for_text("training.jsonl");
    // The list opens on the second lesson, because the first is solved.
    terminal.send(UP).send(ENTER);
    solve_first_lesson(&mut terminal).quit();

    assert!(home.read(RESULTS_FILE).starts_with(&old_content));
    home.launch(&["train"]).wait_for_text("2 of 2 (100%)").quit();
}

#[test]
fn an_attempt_shows_its_instructions_goal_and_keys_in_a_window_of_any_size() {
    let home = TestHome::new();
    home.write("gap.lesson", CUSTOM_LESSON);
    for (columns, rows) in [(44, 12), (60, 24), (80, 20), (170, 50)] {
        let mut terminal = home.launch_with_size(&["train", "gap.lesson"], columns, rows);
        terminal
            .wait_for_text("Go [←]")
            .wait_for_text("clear 1 row")
            .wait_for_text("u undo")
            .wait_for_text("esc list");
        terminal.quit();
    }
}

#[test]
fn a_low_window_crops_empty_rows_rather_than_halving_the_boards_size() {
    const LOW_WINDOW_ROWS: u16 = 16;
    const FULL_SIZE_BOARD_EDGE: &str = "└────── train ───────┘";
    let home = TestHome::new();
    home.write("gap.lesson", CUSTOM_LESSON);
    home.launch_with_size(&["train", "gap.lesson"], DEFAULT_COLUMNS, LOW_WINDOW_ROWS)
        .wait_for_text(FULL_SIZE_BOARD_EDGE)
        .quit();
}

#[test]
fn a_finesse_fault_repeats_the_placement_and_is_counted_once() {
    let home = TestHome::new();
    let mut terminal = open_skills_tab(&home);
    terminal.send(ENTER).wait_for_text("Not tried yet");

    // Moving left and back again wastes two keys, wherever the piece is meant to go.
    for _ in 0..2 {
        terminal.send(LEFT).send(RIGHT).send(HARD_DROP).wait_until_input_is_read().wait_for_text("Once more");
    }
    terminal.wait_for_text("Solved 0 of 1");
    terminal.send(HINT);
    follow_hint(&mut terminal).wait_for_text("Right, but with a hint");
    terminal.quit();
    assert_eq!(home.read(RESULTS_FILE).lines().count(), 1);
}

#[test]
fn hints_lead_through_a_whole_combo_but_only_the_clears_before_the_first_hint_count() {
    // The exercise is complete at this combo. The first clear is combo 0.
    const TARGET_COMBO: u32 = 10;
    let home = TestHome::new();
    let mut terminal = open_skills_tab(&home);
    terminal.send(DOWN).send(ENTER).wait_for_text("Clear a row");

    // After one press, each new piece has a hint.
    terminal.send(HINT);
    for combo in 0..=TARGET_COMBO {
        follow_hint(&mut terminal).wait_for_text(&format!("Combo {combo} "));
    }
    // `best` is the longest combo that counts.
    terminal.send(RESTART).wait_for_text("Solved 0 of 1 (0%), best 0");
    terminal.quit();
}

#[test]
fn a_practice_board_is_offered_as_a_perfect_clear_with_its_own_queue_and_undo_takes_back_a_hold() {
    // The two O pieces of this queue clear the board, if the I between them is held.
    let four_rows = "row XXXXXXXX..\n".repeat(4);
    let home = TestHome::new();
    home.write("board", format!("modoki replay 1\nrules modern\nmode practice\nqueue OIO\n{four_rows}"));
    // Resuming this replay opens it as a paused game in practice mode.
    let mut terminal = home.launch(&["resume", "board"]);
    terminal.wait_for_text("PAUSED");
    terminal.choose_from_coach_menu("Train").wait_for_text("From your board");
    terminal.send(ENTER).wait_for_text("with 2 pieces");

    // Hold the first O by mistake, and undo that.
    terminal.send_all(&[HOLD, UNDO]);
    terminal.send(&RIGHT.repeat(4)).send(HARD_DROP).wait_for_text("with 1 piece");
    terminal.send(HOLD).send(&RIGHT.repeat(4)).send(HARD_DROP).wait_for_text("Perfect clear!");
    // Because of the undo, the attempt does not count as solved.
    terminal.wait_for_text("Solved 0 of 1");
    terminal.quit();
}
