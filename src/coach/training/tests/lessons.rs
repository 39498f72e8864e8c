//! Tests of playing lessons, which are exercises with a fixed board, a fixed queue and goals. The course is
//! the list of built-in lessons. In a lesson's text, the `say` lines are its instructions. Its *marks* are
//! empty cells that the player has to fill. A [`TestAttempt`] is one try at a lesson, and its hints give the
//! next placement of the author's solution.

use super::{SEED, TestAttempt, built_in, exercises_in_section};
use crate::coach::training::course::LESSONS;
use crate::coach::training::{AttemptOutcome, InstructionPart};
use crate::game::Action;

#[test]
fn the_course_has_21_lessons() {
    assert_eq!(exercises_in_section("Course").len(), 21);
}

#[test]
fn every_built_in_lesson_has_two_sentences_of_instructions() {
    for file in LESSONS {
        let sentences = file.text.lines().filter(|line| line.starts_with("say ") && line.ends_with('.'));
        assert_eq!(sentences.count(), 2, "{}", file.name);
    }
}

#[test]
fn the_instructions_of_every_built_in_lesson_name_a_key() {
    // A `Key` part is a placeholder such as `{hint}`, which is shown as the player's key for that command.
    for lesson in exercises_in_section("Course") {
        assert!(
            lesson.instructions.iter().any(|part| matches!(part, InstructionPart::Key(_))),
            "{}",
            lesson.id
        );
    }
}

#[test]
fn every_built_in_lesson_is_solved_by_following_its_hints() {
    for lesson in exercises_in_section("Course") {
        assert_eq!(TestAttempt::new(&lesson, SEED).follow_hints(), AttemptOutcome::Solved, "{}", lesson.id);
    }
}

#[test]
fn every_built_in_lesson_is_failed_by_dropping_each_piece_where_it_spawns() {
    for lesson in exercises_in_section("Course") {
        let mut attempt = TestAttempt::new(&lesson, SEED);
        assert!(attempt.is_in_progress(), "{}", lesson.id);
        while attempt.is_in_progress() {
            attempt.play_keys(&[Action::HardDrop]);
        }
        assert_eq!(attempt.status.outcome, AttemptOutcome::Failed, "{}", lesson.id);
    }
}

/// Returns the message after the first piece of a built-in lesson is wasted at the left wall.
fn message_after_wasting_first_piece(lesson_id: &str) -> String {
    let lesson = built_in(lesson_id);
    TestAttempt::new(&lesson, SEED).play_keys(&[Action::ToLeftWall, Action::HardDrop]).message.clone()
}

#[test]
fn a_lesson_ends_as_soon_as_too_few_pieces_are_left_to_fill_its_marks() {
    // In this lesson, which is about keeping a well, every piece is needed to fill the marks.
    assert!(message_after_wasting_first_piece("lesson-well").contains("cannot fill the marks"));
}

#[test]
fn a_lesson_ends_as_soon_as_its_perfect_clear_is_impossible() {
    assert!(message_after_wasting_first_piece("lesson-perfect").contains("No perfect clear"));
}
