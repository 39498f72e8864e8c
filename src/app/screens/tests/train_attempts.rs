//! Tests of attempts at training exercises: the two boards of a lesson, praise, hints and undo.
//!
//! The keys are the default ones: `h` shows a hint, `u` is undo, `r` restarts and `c` is hold.

use std::time::Duration;

use super::harness::{Session, TestHome};
use super::train_list::{home_with_solved, open_training};
use crate::app::screens::TrainingStart;
use crate::coach::training::{COURSE_SECTION, Exercise, syllabus};
use crate::fumen;
use crate::game::rules::MODERN;
use crate::game::tests::custom_setup;
use crate::replay;
use crate::view::Size;

const HELP_WARNING: &str = "To earn the ✓, use no hint or undo.";
const SOLVE_FIRST_LESSON: &str = "left left left space right right right space";
const SOLVE_FIRST_QUAD_BOARD: &str = "right right space up shift+right space";
const SOLVE_SECOND_QUAD_BOARD: &str = "up up right right right space z left left space";

/// Opens the list, and starts the exercise that has `title` on the tab `section`.
fn start_exercise(home: &TestHome, section: &str, title: &str) -> Session {
    const MAX_ROWS: usize = 22;
    let mut session = open_training(home, TrainingStart::List);
    session.click(section);
    // The title of the selected exercise is repeated in the description beside the list.
    let is_selected = |session: &Session| session.screen_text().matches(title).count() > 1;
    for _ in 0..MAX_ROWS {
        if !is_selected(&session) {
            session.press("down");
        }
    }
    assert!(is_selected(&session), "{title:?} is not in the list");
    session.press("enter");
    session
}

fn start_custom(home: &TestHome, exercise: Exercise) -> Session {
    open_training(home, TrainingStart::Exercise(Box::new(exercise)))
}

/// Returns whether each saved attempt at an exercise was solved.
fn saved_results(home: &TestHome, exercise_id: &str) -> Vec<bool> {
    home.store.training_log().value.attempts(exercise_id).iter().map(|attempt| attempt.solved).collect()
}

/// Presses keys with a pause before each. Without it, a second hard drop would be taken for a held key.
fn play(session: &mut Session, key_names: &str) {
    for name in key_names.split(' ') {
        session.wait(Duration::from_secs(1));
        session.press(name);
    }
}

/// Places one piece with the keys of the hint on the screen, which reads like `Hint for the T: x, ←, space`.
#[track_caller]
fn follow_hint(session: &mut Session) {
    const TEXT_COLUMN: usize = 38;
    let screen = session.screen_text();
    let rows = screen.lines().map(|line| line.chars().skip(TEXT_COLUMN).collect::<String>());
    let text = rows.collect::<Vec<String>>().join(" ");
    let (_, hint) = text.split_once("Hint for the ").unwrap_or_else(|| panic!("no hint:\n{screen}"));
    let (_piece, keys) = hint.split_once(": ").unwrap();
    let (keys_before_drop, _) = keys.split_once("space").unwrap();
    for label in keys_before_drop.split([',', ' ']).filter(|label| !label.is_empty()) {
        play(session, &label.replace('←', "left").replace('→', "right").replace('↓', "down"));
    }
    play(session, "space");
}

#[test]
fn the_first_lesson_shows_only_what_it_teaches_and_praises_success() {
    let home = TestHome::new();
    let mut session = start_exercise(&home, "Course", "1. Moving");
    session.assert_does_not_show("HOLD");
    session.assert_does_not_show("rotate");
    session.check_screen("train_first_lesson");

    play(&mut session, SOLVE_FIRST_LESSON);
    session.check_screen("train_lesson_complete");
    assert!(!session.has_wake_up_planned());
    session.click("enter next lesson");
    session.assert_shows("Each press of [↑]");
}

#[test]
fn a_lesson_earns_its_check_mark_only_with_its_second_board() {
    let home = TestHome::new();
    let mut session = start_exercise(&home, "Course", "7. Quads");
    play(&mut session, "tab");
    session.assert_shows("Board 1 of 2: guided");
    play(&mut session, SOLVE_FIRST_QUAD_BOARD);
    session.check_screen("train_first_board_done");
    assert_eq!(saved_results(&home, "lesson-quad"), [false; 0]);

    play(&mut session, "enter");
    session.assert_shows("Board 2 of 2: on your own");
    session.assert_does_not_show("space");
    session.check_screen("train_second_board");
    play(&mut session, "tab");
    session.assert_shows("Board 1 of 2");

    play(&mut session, "tab space space");
    session.check_screen("train_failed");
    play(&mut session, "enter");
    play(&mut session, SOLVE_SECOND_QUAD_BOARD);
    session.assert_shows("LESSON COMPLETE");
    session.assert_shows("Next: 8. Skimming");
    assert_eq!(saved_results(&home, "lesson-quad"), [false, true]);

    play(&mut session, "esc");
    session.assert_shows("✓  7. Quads");
}

#[test]
fn help_is_free_on_the_first_board_but_not_on_the_second() {
    let home = TestHome::new();
    let mut session = start_exercise(&home, "Course", "7. Quads");
    session.assert_does_not_show(HELP_WARNING);
    play(&mut session, "right right space space h");
    follow_hint(&mut session);
    assert_eq!(saved_results(&home, "lesson-quad-guided"), [false, true]);

    play(&mut session, "enter");
    session.assert_shows(HELP_WARNING);
    play(&mut session, "h");
    session.assert_shows("this try stops counting");
    play(&mut session, SOLVE_SECOND_QUAD_BOARD);
    session.assert_shows("check mark");
    session.check_screen("train_solved_with_help");
    assert_eq!(saved_results(&home, "lesson-quad"), [false]);

    play(&mut session, "enter");
    session.assert_shows("Board 2 of 2");
    session.assert_does_not_show("Hint for");
    play(&mut session, SOLVE_SECOND_QUAD_BOARD);
    assert_eq!(saved_results(&home, "lesson-quad"), [false, true]);
}

#[test]
fn help_does_not_hold_up_a_lesson_that_has_its_check_mark() {
    let home = home_with_solved(&["lesson-moving"]);
    let mut session = open_training(&home, TrainingStart::Course);
    play(&mut session, "up enter");
    session.assert_does_not_show(HELP_WARNING);
    play(&mut session, "h");
    play(&mut session, SOLVE_FIRST_LESSON);
    play(&mut session, "enter");
    session.assert_shows("2. Rotating");
}

#[test]
fn an_attempt_with_a_hint_or_an_undo_does_not_count_as_solved() {
    let home = TestHome::new();
    let mut session = start_exercise(&home, "Course", "1. Moving");
    play(&mut session, "h");
    session.assert_shows("Hint for the O: ←, ←, ←, space");
    assert_eq!(saved_results(&home, "lesson-moving"), [false; 0]);
    play(&mut session, SOLVE_FIRST_LESSON);

    play(&mut session, "r left left left space u");
    play(&mut session, SOLVE_FIRST_LESSON);
    play(&mut session, "r");
    play(&mut session, SOLVE_FIRST_LESSON);
    assert_eq!(saved_results(&home, "lesson-moving"), [false, false, true]);
}

#[test]
fn hints_lead_through_the_whole_course_and_every_board_shows_its_new_terms() {
    const MAX_PIECES: usize = 5;
    let home = TestHome::new();
    let mut session = open_training(&home, TrainingStart::Course);
    play(&mut session, "enter enter");
    for lesson in &syllabus()[COURSE_SECTION].exercises {
        session.assert_shows(&lesson.title);
        for term in lesson.terms {
            session.assert_shows(&format!("{}: ", term.name()));
        }
        let board_count = if lesson.guided_board.is_some() { 2 } else { 1 };
        for board in 1..=board_count {
            let is_last_board = board == board_count;
            if is_last_board {
                session.assert_shows(HELP_WARNING);
            }
            play(&mut session, "h");
            for _ in 0..MAX_PIECES {
                if session.screen_text().contains("Hint for") {
                    follow_hint(&mut session);
                }
            }
            session.assert_shows("─ solved ─");
            play(&mut session, if is_last_board { "n" } else { "enter" });
        }
    }
    session.assert_shows("lessons done");
}

#[test]
fn the_last_lesson_completes_the_course_and_leads_to_the_openers() {
    let sections = syllabus();
    let mut ids: Vec<&str> =
        sections[COURSE_SECTION].exercises.iter().map(|lesson| lesson.id.as_str()).collect();
    ids.pop();
    ids.push("lesson-perfect-guided");
    let home = home_with_solved(&ids);
    let mut session = open_training(&home, TrainingStart::Course);

    play(&mut session, "enter up left space z right right space space");
    session.assert_shows("COURSE COMPLETE");
    play(&mut session, "enter");
    session.assert_shows("▸  TKI");
}

#[test]
fn an_opener_shows_each_pieces_letter_and_a_misplaced_piece_can_be_undone() {
    // Random pieces never bring ten O pieces, so this opener always gets the same queue.
    let placements = ["leftmost", "left\n0 left", "", "right\n0 right", "rightmost"].repeat(2);
    let to_events =
        |keys: &str| if keys.is_empty() { "0 drop\n".to_owned() } else { format!("0 {keys}\n0 drop\n") };
    let events: String = placements.into_iter().map(to_events).collect();
    let text = format!("modoki replay 1\nrules modern\nmode practice\nqueue OOOOOOOOOO\n{events}");
    let opener = Exercise::from_fumen(&fumen::export(&replay::parse(&text).unwrap())).unwrap();
    let home = TestHome::new();
    let mut session = start_custom(&home, opener);
    session.assert_shows("O O O O");
    session.check_screen("train_opener");

    play(&mut session, "left space");
    session.assert_shows("The O does not go there.");
    session.assert_shows("O O");
    play(&mut session, "u");
    session.assert_shows("10 pieces to go");
    session.assert_does_not_show("does not go there");
}

#[test]
fn an_attempt_shows_its_instructions_goal_and_keys_in_a_window_of_any_size() {
    let lesson = "modoki lesson 1\ntitle A gap\nsay Go {left}.\nqueue O\nrow XXX..XXXXX\ngoal lines 1\n";
    let home = TestHome::new();
    let mut session = start_custom(&home, Exercise::from_file(lesson).unwrap());
    for (columns, rows) in [(44, 12), (60, 24), (80, 20), (170, 50)] {
        session.size = Size::new(columns, rows);
        for text in ["Go [←]", "clear 1 line", "h hint", "u undo", "esc list"] {
            session.assert_shows(text);
        }
    }

    // A low window leaves out empty rows, and does not halve the size of the board.
    session.size = Size::new(80, 16);
    session.assert_shows("╰────────────────────╯");
}

#[test]
fn a_finesse_fault_repeats_the_placement_and_is_counted_once() {
    let home = TestHome::new();
    let mut session = start_exercise(&home, "Skills", "Finesse");
    // Moving left and back again wastes two keys, wherever the piece is meant to go.
    for _ in 0..2 {
        play(&mut session, "left right space");
        session.assert_shows("with:");
    }
    play(&mut session, "h");
    follow_hint(&mut session);
    session.assert_shows("That was right, but");
    assert_eq!(saved_results(&home, "finesse"), [false]);
}

#[test]
fn hints_lead_through_a_whole_combo_but_only_the_clears_before_the_first_hint_count() {
    const GOAL_COMBO: u32 = 10;
    let home = TestHome::new();
    let mut session = start_exercise(&home, "Skills", "Combos");
    play(&mut session, "h");
    for combo in 0..=GOAL_COMBO {
        follow_hint(&mut session);
        session.assert_shows(&format!("You are at combo {combo}."));
    }
    play(&mut session, "r");
    assert_eq!(saved_results(&home, "combos"), [false]);
    session.assert_shows("combo is 0.");
}

#[test]
fn a_practice_board_keeps_its_own_queue_and_undo_takes_back_a_hold() {
    // The two O pieces of this queue clear the board, if the I between them is held.
    let board = custom_setup(&MODERN, "OIO", &["XXXXXXXX.."; 4]);
    let home = TestHome::new();
    let mut session = open_training(&home, TrainingStart::ListWithBoard(Box::new(board)));
    play(&mut session, "enter c u shift+right space");
    session.assert_shows("with 1 piece");
    play(&mut session, "c shift+right space");
    session.assert_shows("SOLVED WITH HELP");

    play(&mut session, "enter shift+right space c shift+right space");
    session.assert_shows("You made a perfect clear.");
    session.assert_shows("You solved 1 of your last 2 tries.");
}

#[test]
fn the_help_of_an_attempt_returns_to_the_same_position() {
    let home = TestHome::new();
    let mut session = start_exercise(&home, "Course", "1. Moving");
    play(&mut session, "left left left space ?");
    session.assert_shows("Move a piece, drop it");
    play(&mut session, "esc right right right space");
    session.assert_shows("LESSON COMPLETE");
}

#[test]
fn the_target_of_a_lesson_is_one_tinted_area_on_which_the_ghost_stays_visible() {
    let home = TestHome::new();
    for size in [Size::new(80, 24), Size::new(170, 50)] {
        let mut session = start_exercise(&home, "Course", "Moving and dropping");
        session.size = size;
        let tinted_glyphs = |session: &Session| -> String {
            let canvas = session.canvas();
            let tint = canvas.appearance.outline_tint().unwrap();
            canvas.cells().iter().filter(|cell| cell.style.bg == tint).map(|cell| cell.glyph).collect()
        };
        let without_ghost = tinted_glyphs(&session);
        assert!(without_ghost.chars().all(|glyph| matches!(glyph, ' ' | '·')), "{without_ghost}");

        session.press("left left left");
        let with_ghost = tinted_glyphs(&session);
        assert!(with_ghost.contains('░'), "{with_ghost}");
        assert_eq!(with_ghost.chars().count(), without_ghost.chars().count());
    }
}
