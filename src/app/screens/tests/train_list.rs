//! Tests of the list of training exercises: its tabs, its check marks and the introduction to the course.

use super::harness::{Session, TestHome};
use crate::app::screens::{TrainingStart, start_training};
use crate::coach::training::syllabus;
use crate::game::rules::MODERN;
use crate::game::tests::custom_setup;
use crate::store::TrainingAttempt;

/// The results of a player who solved lessons 1 to 4 and 7 when each lesson had one board.
const RELEASED_RESULTS: &str = include_str!("../../../../tests/golden/training.jsonl");

pub fn open_training(home: &TestHome, start: TrainingStart) -> Session {
    home.open(|app| start_training(start, app))
}

/// Returns a home that has the training results in `text`, which has a line of JSON for each.
pub fn home_with_results(text: &str) -> TestHome {
    let home = TestHome::new();
    for line in text.lines() {
        home.store.append_entry(&serde_json::from_str::<TrainingAttempt>(line).unwrap()).unwrap();
    }
    home
}

/// Returns a home in which each of the exercises with these ids has been solved once.
pub fn home_with_solved(ids: &[&str]) -> TestHome {
    let line =
        |id| format!(r#"{{"version":1,"exercise":"{id}","date":"2026-01-01T00:00:00Z","solved":true}}"#);
    home_with_results(&ids.iter().map(line).collect::<Vec<String>>().join("\n"))
}

#[test]
fn a_new_player_meets_the_pieces_and_the_rules_before_the_first_lesson() {
    let home = TestHome::new();
    let mut session = open_training(&home, TrainingStart::List);
    session.check_screen("train_list_new_player");

    session.press("enter");
    session.assert_shows("Classic");
    session.check_screen("train_introduction");

    session.press("esc");
    session.assert_shows("0 of 21 lessons done");
    session.press("enter enter");
    session.assert_shows("Goal: fill the marked cells");
}

#[test]
fn lessons_that_were_solved_with_one_board_have_check_marks() {
    let home = home_with_results(RELEASED_RESULTS);
    let mut session = open_training(&home, TrainingStart::Course);
    for text in ["5 of 21 lessons done", "✓  4. Steps", "▸  5. A flat", "○  6. Keeping", "✓  7. Quads"]
    {
        session.assert_shows(text);
    }
    session.assert_does_not_show("%");
    session.check_screen("train_list_course");
}

#[test]
fn a_lesson_whose_first_board_is_solved_is_half_done() {
    let home = home_with_solved(&["lesson-quad-guided"]);
    let mut session = open_training(&home, TrainingStart::Course);
    session.assert_shows("0 of 21 lessons done");
    session.assert_shows("●  7. Quads");

    session.click("●  7. Quads");
    session.assert_shows("✓ 1: guided");
    session.assert_does_not_show("✓ 2");
    session.click("●  7. Quads");
    session.assert_shows("Board 2 of 2");
}

#[test]
fn the_other_tabs_explain_their_terms_and_show_the_results() {
    let home = home_with_solved(&["tki", "tki"]);
    let mut session = open_training(&home, TrainingStart::Skills);
    session.assert_shows("TKI: An opener");
    session.check_screen("train_list_openers");
    session.press("up");
    session.assert_shows("You solved 2 of your last 2 tries.");

    session.press("tab");
    session.check_screen("train_list_perfect_clears");
    session.press("right");
    session.check_screen("train_list_skills");
    session.click("Your own");
    session.check_screen("train_list_your_own");
    session.press("enter shift+tab");
    session.assert_shows("Finesse: Placing");
}

#[test]
fn every_row_of_the_list_fits_and_explains_its_new_terms_in_a_window_of_the_default_size() {
    let home = TestHome::new();
    let mut session = open_training(&home, TrainingStart::Course);
    session.press("down");
    for section in syllabus() {
        for exercise in section.exercises {
            for term in exercise.terms {
                session.assert_shows(&format!("{}: ", term.name()));
            }
            session.assert_does_not_show("…");
            session.press("down");
        }
        session.press("tab");
    }
}

#[test]
fn a_practice_board_that_cannot_be_cleared_is_explained_on_the_last_tab() {
    let home = TestHome::new();
    let board = custom_setup(&MODERN, "", &["X........."]);
    let mut session = open_training(&home, TrainingStart::ListWithBoard(Box::new(board)));
    session.click("Your own");
    session.assert_shows("Your practice board cannot be used here");
}

#[test]
fn the_list_has_help_and_esc_leaves_it() {
    let home = TestHome::new();
    let mut session = open_training(&home, TrainingStart::Skills);
    session.press("?");
    session.assert_shows("Learn the game in the course");
    session.press("esc esc");
    assert!(session.has_exited());
}

#[test]
fn the_page_is_named_after_the_menu_entry_that_leads_to_its_tab() {
    let home = TestHome::new();
    let mut session = open_training(&home, TrainingStart::Course);
    session.assert_shows("modoki  Course");
    session.press("tab");
    session.assert_shows("modoki  Training");
}

#[test]
fn the_openers_have_plain_headings_and_the_first_names_the_lesson_that_it_needs() {
    let home = TestHome::new();
    let mut session = open_training(&home, TrainingStart::Skills);
    session.assert_shows("lesson 15");
    assert_eq!(session.row_with("Two big attacks") + 1, session.row_with("DT cannon"));
    session.click("DT cannon");
    session.assert_shows("This one takes longer");
    session.click("Course");
    session.assert_shows("15. T-spin doubles");
}
