//! Tests of what follows from the player's earlier results: how much of an opener's outline is shown, and
//! which exercise is recommended next.
//!
//! The *outline* is a picture on the board of the shape to build. [`Guidance`] says whether it is drawn in
//! the colours of the pieces, as a grey silhouette or not at all. The *syllabus* lists all exercises in
//! sections. Its first section, the *course*, has the lessons for new players.
//!
//! Results are written as text from the oldest attempt to the newest, with `+` for solved and `-` for failed.

use jiff::Timestamp;
use tempfile::TempDir;

use super::{built_in, exercises_in_section};
use crate::coach::training::{Guidance, Section, recommend, syllabus};
use crate::store::{JsonLinesEntry, Store, TrainingAttempt, TrainingLog};

/// Returns the entries of the training log for some results at one exercise.
fn log_entries(exercise_id: &str, results: &str) -> Vec<TrainingAttempt> {
    let to_entry = |result: char| TrainingAttempt {
        version: 1,
        exercise: exercise_id.into(),
        date: Timestamp::UNIX_EPOCH,
        solved: result == '+',
        // Only the exercises on finesse and on combos use these two fields.
        placement: None,
        combo: None,
    };
    results.chars().map(to_entry).collect()
}

fn guidance_after(results: &str) -> Guidance {
    Guidance::for_next_attempt(&log_entries("any", results))
}

#[test]
fn an_outline_fades_by_one_level_for_every_two_successes() {
    assert_eq!(guidance_after(""), Guidance::Colours);
    assert_eq!(guidance_after("+"), Guidance::Colours);
    assert_eq!(guidance_after("++"), Guidance::Silhouette);
    assert_eq!(guidance_after("++++"), Guidance::Nothing);
}

#[test]
fn an_outline_comes_back_by_one_level_after_a_failure() {
    assert_eq!(guidance_after("+++++++-"), Guidance::Silhouette);
    assert_eq!(guidance_after("++-"), Guidance::Colours);
}

fn add_results(log: &mut TrainingLog, exercise_id: &str, results: &str) {
    for entry in log_entries(exercise_id, results) {
        log.add(entry);
    }
}

/// Adds one solved attempt at every exercise in `sections`.
fn solve_all(log: &mut TrainingLog, sections: &[Section]) {
    for exercise in sections.iter().flat_map(|section| &section.exercises) {
        add_results(log, &exercise.id, "+");
    }
}

fn recommended_id<'a>(sections: &'a [Section], log: &TrainingLog) -> &'a str {
    let index = recommend(sections, log);
    &sections[index.section].exercises[index.exercise].id
}

#[test]
fn the_first_unsolved_lesson_is_recommended_then_an_untried_exercise_and_then_the_most_failed() {
    let sections = syllabus();
    let (course, other_sections) = sections.split_at(1);
    let mut log = TrainingLog::default();

    // The course starts with the lessons `moving` and `turning`.
    add_results(&mut log, "lesson-moving", "--");
    assert_eq!(recommended_id(&sections, &log), "lesson-moving");
    // Solving a lesson once is enough, even if it is failed afterwards.
    add_results(&mut log, "lesson-moving", "+-");
    assert_eq!(recommended_id(&sections, &log), "lesson-turning");

    // The opener `tki` is the first exercise after the course.
    solve_all(&mut log, course);
    assert_eq!(recommended_id(&sections, &log), "tki");

    // The opener `mko` becomes the only exercise, apart from lessons, that has been failed.
    solve_all(&mut log, other_sections);
    add_results(&mut log, "mko", "-");
    assert_eq!(recommended_id(&sections, &log), "mko");
}

#[test]
fn a_lesson_of_two_boards_is_complete_only_when_the_second_is_solved() {
    let lesson = built_in("lesson-quad");
    let mut log = TrainingLog::default();
    assert!(!lesson.is_half_done(&log));

    add_results(&mut log, &lesson.first_board().id, "+");
    add_results(&mut log, &lesson.id, "-");
    assert!(lesson.is_half_done(&log));
    assert!(!lesson.was_ever_solved(&log));

    add_results(&mut log, &lesson.id, "+");
    assert!(!lesson.is_half_done(&log));
    assert!(lesson.was_ever_solved(&log));
}

#[test]
fn lessons_that_were_solved_when_they_had_one_board_are_complete() {
    // The player of this file solved the lesson `steps` at the second try, and failed the lesson `flat`.
    let saved_results = include_str!("../../../../tests/golden/training.jsonl");
    let directory = TempDir::new().unwrap();
    std::fs::write(directory.path().join(TrainingAttempt::FILE_NAME), saved_results).unwrap();
    let log = Store::in_directory(directory.path().to_owned()).training_log();
    assert!(log.warnings.is_empty());

    let lessons = exercises_in_section("Course");
    let complete = lessons.iter().filter(|lesson| lesson.was_ever_solved(&log.value));
    let ids: Vec<&str> = complete.map(|lesson| lesson.id.as_str()).collect();
    assert_eq!(
        ids,
        ["lesson-moving", "lesson-turning", "lesson-turning-back", "lesson-steps", "lesson-quad"]
    );
    assert_eq!(recommended_id(&syllabus(), &log.value), "lesson-flat");
}
