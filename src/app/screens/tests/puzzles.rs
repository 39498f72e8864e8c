//! Tests that the review opens a mistake as a puzzle, with the answer hidden, and shows an incident as one
//! entry.

use super::harness::{Session, TestHome, play_lost_game};
use super::review::{MISSED_T_SPIN, review_text};
use crate::app::screens::review::{GameReport, ReviewScreen};
use crate::coach::{self, Damage, Grade, Review};
use crate::game::mode::ENDLESS;
use crate::replay::Timeline;
use crate::view::Size;

/// Opens the review of a lost game that has a mistake at nearly every piece, after `adjust` has changed it.
fn review_lost_game(home: &TestHome, adjust: impl FnOnce(&mut Review)) -> Session {
    let replay = play_lost_game("lost", &ENDLESS).to_replay_with_result();
    let always_continue = |_done, _total| true;
    let mut review = coach::review(&replay, &always_continue).unwrap();
    adjust(&mut review);
    let report = GameReport::new(review, Timeline::new(replay, &always_continue), &home.store);
    home.open(|_app| ReviewScreen::new(report))
}

/// Replaces the incidents with ones that cover these pieces, each given by its first and last number from 1.
fn set_incidents(review: &mut Review, numbers: &[(usize, usize)]) {
    let template = review.incidents[0].clone();
    let mut incidents = Vec::new();
    for &(first, last) in numbers {
        let mut incident = template.clone();
        incident.blamed_piece = first - 1;
        incident.pieces = first - 1..=last - 1;
        incident.damage = if first == last {
            Damage::None
        } else if last == review.verdicts.len() {
            Damage::NeverRepaired
        } else {
            Damage::RepairedBy(last - 1)
        };
        review.verdicts[incident.blamed_piece].grade = Grade::Blunder;
        incidents.push(incident);
    }
    review.set_incidents(incidents);
}

#[track_caller]
pub fn assert_answer_is_hidden(session: &Session) {
    session.assert_shows("Answer hidden");
    for part_of_answer in ["Better move", "Better:", "Keys:", "what follows", "step through", "Then the"] {
        session.assert_does_not_show(part_of_answer);
    }
}

#[test]
fn a_mistake_hides_its_answer_however_it_is_reached() {
    let home = TestHome::new();
    for keys in ["enter", "tab", "shift+tab", ". ,", "tab backspace"] {
        let mut session = review_text(&home, MISSED_T_SPIN);
        session.press(keys);
        session.assert_shows("Your T piece");
        assert_answer_is_hidden(&session);
        // The coach's move would be captioned with the lines that it clears.
        session.assert_does_not_show("clears 2 lines");
    }
}

#[test]
fn an_answer_that_has_been_asked_for_stays_revealed_on_every_tab() {
    let home = TestHome::new();
    let mut session = review_text(&home, MISSED_T_SPIN);
    session.press("tab");
    session.check_screen("review_puzzle");
    session.press("s");
    session.assert_shows("Better move");
    session.assert_shows("Keys:");
    session.click("Every piece");
    session.press("down up");
    session.assert_shows("Better move");
}

#[test]
fn s_reveals_one_answer_and_a_reveals_them_all() {
    let home = TestHome::new();
    let mut session = review_lost_game(&home, |review| set_incidents(review, &[(4, 4), (7, 7), (8, 8)]));
    session.press("tab s down");
    assert_answer_is_hidden(&session);
    session.press("a");
    session.assert_shows("Better move");
    session.press("down");
    session.assert_shows("Better move");
}

#[test]
fn the_review_shows_an_answer_once_its_position_has_been_tried() {
    let home = TestHome::new();
    let mut session = review_text(&home, MISSED_T_SPIN);
    session.press("tab enter esc");
    assert_answer_is_hidden(&session);
    session.press("enter space esc");
    session.assert_shows("Better move");
}

#[test]
fn an_incident_is_one_entry_that_names_its_pieces_and_marks_them() {
    let home = TestHome::new();
    let mut session = review_lost_game(&home, |review| {
        let last_number = review.verdicts.len();
        set_incidents(review, &[(4, 7), (8, last_number), (2, 2)]);
    });
    session.press("tab");
    session.assert_shows("Mistakes 3");
    session.assert_does_not_show("Piece 5");
    session.assert_shows("It took 3 pieces to fix");
    session.press("down");
    session.assert_shows("It was never fixed.");
    session.press("down");
    session.assert_does_not_show("It took");

    session.press(". . . .");
    session.size = Size::new(170, 50);
    session.assert_shows("This follows the mistake at piece 4.");
    for marked in ["├ Piece 5", "├ Piece 6", "╰ Piece 7", "├ Piece 9"] {
        session.assert_shows(marked);
    }
    for unmarked in ["╰ Piece 2", "├ Piece 3", "├ Piece 4", "├ Piece 8"] {
        session.assert_does_not_show(unmarked);
    }
}

#[test]
fn the_mistakes_tab_lists_more_incidents_than_the_summary() {
    let home = TestHome::new();
    let numbers: Vec<(usize, usize)> = (2..=9).map(|number| (number, number)).collect();
    let mut session = review_lost_game(&home, |review| set_incidents(review, &numbers));
    session.press("tab");
    session.size = Size::new(170, 50);
    for (number, _) in numbers {
        session.assert_shows(&format!("Piece {number} "));
    }
}

#[test]
fn a_small_window_lists_several_mistakes_with_whole_grades() {
    let home = TestHome::new();
    let mut session = review_lost_game(&home, |review| set_incidents(review, &[(4, 4), (7, 7), (8, 8)]));
    session.size = Size::new(44, 14);
    session.press("tab");
    assert_eq!(session.screen_text().matches("blunder").count(), 3, "{}", session.screen_text());
}
