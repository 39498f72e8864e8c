//! Training on the screen: its list, a lesson, the player's own files, and what is remembered.

use crate::home::{CONFIG, Home, MODOKI, RECORDS};
use crate::window::*;

const RESULTS: &str = ".local/share/modoki/training.jsonl";
const ESC: &str = "\x1b";
const LESSON: &str = "modoki lesson 1\ntitle A gap\nsay Go {left}, then {drop}.\nqueue O\nrow XXX..XXXXX\ngoal lines 1\nkeys left drop\n";

fn solve_the_first_lesson(window: &mut Window) -> &mut Window {
    window.until("2 pieces left").send(&LEFT.repeat(3)).send(DROP).until("1 piece left");
    window.send(&RIGHT.repeat(3)).send(DROP).until("Done!")
}

fn row_of(window: &Window, words: &str) -> String {
    window.text().lines().find(|line| line.contains(words)).unwrap().to_owned()
}

#[test]
fn a_solved_lesson_is_remembered_and_is_no_game() {
    let home = Home::new();
    let mut window = home.open(&["train"]);
    assert!(row_of(window.until("14. Tucks").until("next"), "1. Moving").contains("next"));
    solve_the_first_lesson(window.send("\r")).until("Solved 1 of 1").send("\r").until("2. Turning").quit();
    window.assert_restored();

    let mut window = home.open(&["train"]);
    assert!(row_of(window.until("1 of 1 (100%)"), "2. Turning").contains("next"));
    assert_eq!(window.send(ESC).status(), 0);
    assert_eq!(home.read(RESULTS).lines().count(), 1);
    assert!(!home.path(RECORDS).exists());
    assert_eq!(home.run(&["resume"]).status, 2);
}

#[test]
fn a_try_with_a_hint_or_an_undo_is_not_solved_and_one_key_restarts_it() {
    let home = Home::new();
    let mut window = home.open(&["train"]);
    window.until("1. Moving").send("\r").until("2 pieces left").send("h").until("The O: ←, ←, ←, space");
    assert!(window.text().contains("Not tried yet"));
    solve_the_first_lesson(&mut window).until("undo or hint").until("Solved 0 of 1");
    window.send("r").until("2 pieces left").send(&LEFT.repeat(3)).send(DROP).until("1 piece left").send("u");
    solve_the_first_lesson(&mut window).until("Solved 0 of 2");
    solve_the_first_lesson(window.send("r")).until("Solved 1 of 3").quit();
}

#[test]
fn training_is_in_the_menu_and_leaves_the_game_as_it_was() {
    let home = Home::new();
    let mut window = home.play(&["--record", "game"]);
    window.send(DROP).send("p").ask_coach("Train").until("1. Moving").send("\r");
    solve_the_first_lesson(&mut window).send(ESC).until("Openers").send(ESC).until("COACH").quit();
    assert_eq!(home.actions("game"), ["drop"]);
    assert_eq!(home.read(RECORDS).lines().count(), 1);
}

#[test]
fn a_misplaced_piece_of_an_opener_is_told_beside_its_outline_and_undone() {
    let home = Home::new();
    let mut window = home.open(&["train"]);
    window.until("1. Moving").send(RIGHT).until("DT cannon, mirrored").send(DOWN).send(DOWN).send("\r");
    // No piece of the DT cannon lies flat in the left corner but the O, and none goes there twice.
    window.until("15 pieces to go").send(&LEFT.repeat(5)).send(DROP).send(&LEFT.repeat(5)).send(DROP);
    assert!(window.until("does not go there").text().contains("[]"));
    window.send("u").until("pieces to go").until_gone("does not go there").quit();
}

#[test]
fn a_lesson_of_ones_own_names_ones_own_keys() {
    let home = Home::new();
    home.write("gap.lesson", format!("\u{feff}{}", LESSON.replace('\n', "\r\n")));
    home.write(CONFIG, "[keys]\nleft = [\"a\"]\n");
    let mut window = home.open(&["train", "gap.lesson"]);
    window.until("Go [a], then [space].").send(DROP).until("That cleared 0 of 1 row.");
    window.send("r").until("1 piece left").send("a").send(DROP).until("Done!").quit();
    home.write("renamed", LESSON).open(&["train", "renamed"]).until("Solved 1 of 2").quit();
}

#[test]
fn a_fumen_of_one_page_is_a_board_to_clear_and_one_of_many_an_opener() {
    let home = Home::new();
    home.write("board.replay", format!("modoki replay 1\nrules modern\n{}", "row XXXXXX....\n".repeat(4)));
    home.write("two.replay", "modoki replay 1\nrules modern\nqueue IO\n0 drop\n1 leftmost\n2 drop\n");
    for name in ["board", "two"] {
        home.write(&format!("{name}.fumen"), home.run(&["export", &format!("{name}.replay")]).out);
    }
    for file in ["board.replay", "board.fumen"] {
        home.open(&["train", file]).until("From your board").until("Clear 4 rows with 4 pieces.").quit();
    }
    home.open(&["train", "two.fumen"]).until("Your opener").until("2 pieces to go.").quit();
}

#[test]
fn a_file_that_cannot_be_trained_says_where_and_why() {
    let home = Home::new();
    home.write("bad.lesson", LESSON.replace("lines 1", "lines \x1b[2J"));
    home.write("odd.replay", "modoki replay 1\nrow X.........\n");
    for (file, words) in [
        ("bad.lesson", "bad.lesson:6: the number of a goal"),
        ("odd.replay", "multiple of 4"),
        ("v115@vhAAg", "cut short"),
        ("nowhere", "nowhere"),
    ] {
        let output = home.run(&["train", file]);
        assert!(
            output.status == 2 && output.err.contains(words) && !output.err.contains('\x1b'),
            "{output:?}"
        );
    }
}

#[test]
fn a_damaged_line_costs_no_other_result() {
    let home = Home::new();
    let solved = r#"{"version":1,"exercise":"lesson-moving","date":"2026-01-01T00:00:00Z","solved":true}"#;
    let before = format!("{solved}\n{}\n{{\"vers", solved.replace("\"version\":1", "\"version\":2"));
    home.write(RESULTS, &before);
    let mut window = home.open(&["train"]);
    window.until("1 of 1 (100%)").until("training.jsonl").send(UP).send("\r");
    solve_the_first_lesson(&mut window).quit();
    assert!(home.read(RESULTS).starts_with(&before));
    home.open(&["train"]).until("2 of 2 (100%)").quit();
}

#[test]
fn a_try_shows_its_task_and_the_way_out_in_any_window() {
    let home = Home::new();
    home.write("gap.lesson", LESSON);
    for size in [(44, 12), (60, 24), (80, 20), (170, 50)] {
        let mut window = Window::open(&home, MODOKI, &["train", "gap.lesson"], &[], size);
        window.until("Go [←]").until("clear 1 row").until("u undo").until("esc list").quit();
    }
    // A low window leaves out empty rows sooner than halve the board.
    Window::open(&home, MODOKI, &["train", "gap.lesson"], &[], (80, 16))
        .until("└────── train ───────┘")
        .quit();
}

#[test]
fn a_fault_of_finesse_is_dealt_again_and_counted_once() {
    let home = Home::new();
    let mut window = home.open(&["train"]);
    window.until("1. Moving").send(&RIGHT.repeat(3)).until("Combos").send("\r").until("Not tried yet");
    for _ in 0..2 {
        window.send(LEFT).send(RIGHT).send(DROP).until_read().until("Once more");
    }
    play_the_hint(window.until("Solved 0 of 1").send("h")).until("Right, but with a hint").quit();
    assert_eq!(home.read(RESULTS).lines().count(), 1);
}

/// Types the keys that a hint shows for the next piece.
fn play_the_hint(window: &mut Window) -> &mut Window {
    let hint = |window: &Window| {
        let beside_the_board = window.screen().rows(48, 32).map(|row| format!("{} ", row.trim()));
        let words = beside_the_board.collect::<String>();
        let (_, keys) = words.rsplit_once("The ")?.1.split_once(": ")?;
        Some(keys.split_once("space")?.0.to_owned())
    };
    let keys = hint(window.wait("a hint", |window| hint(window).is_some())).unwrap();
    for key in keys.split([',', ' ']).filter(|key| !key.is_empty()) {
        let names = ["←", "→", "↓", "shift+←", "shift+→", "shift+↓"];
        let codes = [LEFT, RIGHT, DOWN, SHIFT_LEFT, SHIFT_RIGHT, SHIFT_DOWN];
        window.send(names.iter().position(|&name| name == key).map_or(key, |at| codes[at]));
    }
    window.send(DROP)
}

#[test]
fn a_hint_leads_through_a_combo_which_counts_as_it_stood_before_the_help() {
    let home = Home::new();
    let mut window = home.open(&["train"]);
    window.until("1. Moving").send(&RIGHT.repeat(3)).until("Combos").send(DOWN).send("\r");
    window.until("Clear a row").send("h");
    for combo in 0..=10 {
        play_the_hint(&mut window).until(&format!("Combo {combo} "));
    }
    window.send("r").until("Solved 0 of 1 (0%), best 0").quit();
}

#[test]
fn a_practice_board_is_offered_with_its_own_queue_first_and_undo_takes_back_a_hold() {
    let home = Home::new();
    let rows = "row XXXXXXXX..\n".repeat(4);
    home.write("board", format!("modoki replay 1\nrules modern\nmode practice\nqueue OIO\n{rows}"));
    let mut window = home.open(&["resume", "board"]);
    window.until("PAUSED").ask_coach("Train").until("From your board").send("\r").until("with 2 pieces");
    window.send("cu").send(&RIGHT.repeat(4)).send(DROP).until("with 1 piece");
    window.send("c").send(&RIGHT.repeat(4)).send(DROP).until("Perfect clear!").until("Solved 0 of 1").quit();
}
