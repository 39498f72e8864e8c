//! Tests of playing lessons, which are exercises with a fixed board, a fixed queue and goals. The course is
//! the list of built-in lessons. In a lesson's text, the `say` lines are its instructions. Its *marks* are
//! empty cells that the player has to fill. A [`TestAttempt`] is one try at a lesson, and its hints give the
//! next placement of the author's solution.

use std::collections::HashSet;

use super::{SEED, TestAttempt, built_in, exercises_in_section};
use crate::coach::training::course_lessons::LESSONS;
use crate::coach::training::{AttemptOutcome, Exercise, ExerciseKind, InstructionPart};
use crate::game::Action;

/// Returns the one or two boards of each of `lessons`.
fn all_boards(lessons: &[Exercise]) -> impl Iterator<Item = &Exercise> {
    lessons.iter().flat_map(|lesson| lesson.guided_board.as_deref().into_iter().chain([lesson]))
}

/// Returns whether the instructions have a placeholder such as `{hint}`, which is shown as the player's key.
fn names_a_key(board: &Exercise) -> bool {
    board.instructions.iter().any(|part| matches!(part, InstructionPart::Key(_)))
}

#[test]
fn the_course_has_21_lessons_and_all_but_the_first_three_have_two_boards() {
    let lessons = exercises_in_section("Course");
    let has_two_boards: Vec<bool> = lessons.iter().map(|lesson| lesson.guided_board.is_some()).collect();
    assert_eq!(has_two_boards, [vec![false; 3], vec![true; 18]].concat());

    let ids: HashSet<&str> = all_boards(&lessons).map(|board| board.id.as_str()).collect();
    assert_eq!(ids.len(), 3 + 2 * 18);
}

#[test]
fn a_first_board_has_two_sentences_of_instructions_and_a_second_board_has_one() {
    let count_sentences =
        |file: &str| file.lines().filter(|line| line.starts_with("say ") && line.ends_with('.')).count();
    for source in LESSONS {
        assert_eq!(count_sentences(source.first_board), 2, "{}", source.name);
        assert!(source.second_board.is_none_or(|file| count_sentences(file) == 1), "{}", source.name);
    }
}

#[test]
fn a_first_board_names_keys_and_a_second_board_names_none() {
    for lesson in exercises_in_section("Course") {
        assert!(names_a_key(lesson.first_board()), "{}", lesson.id);
        assert_eq!(names_a_key(&lesson), lesson.guided_board.is_none(), "{}", lesson.id);
    }
}

#[test]
fn every_board_of_the_course_is_solved_by_following_its_hints() {
    for board in all_boards(&exercises_in_section("Course")) {
        assert_eq!(TestAttempt::new(board, SEED).follow_hints(), AttemptOutcome::Solved, "{}", board.id);
    }
}

#[test]
fn every_board_of_the_course_is_failed_by_dropping_each_piece_where_it_spawns() {
    for board in all_boards(&exercises_in_section("Course")) {
        let mut attempt = TestAttempt::new(board, SEED);
        assert!(attempt.is_in_progress(), "{}", board.id);
        while attempt.is_in_progress() {
            attempt.play_keys(&[Action::HardDrop]);
        }
        assert_eq!(attempt.status.outcome, AttemptOutcome::Failed, "{}", board.id);
    }
}

#[test]
fn the_keys_that_solve_a_first_board_do_not_solve_the_second() {
    let is_solution_line = |line: &&str| line.starts_with("keys ");
    for source in LESSONS {
        let Some(second_board) = source.second_board else { continue };
        let task = second_board.lines().filter(|line| !is_solution_line(line));
        let copied_keys = source.first_board.lines().filter(is_solution_line);
        let lines: Vec<&str> = task.chain(copied_keys).collect();

        // A lesson file is rejected unless its keys solve it.
        let Err(error) = Exercise::from_lesson(&lines.join("\n")) else { panic!("{}", source.name) };
        assert!(error.cause.to_string().contains("keys"), "{}: {error}", source.name);
    }
}

#[test]
fn hints_move_one_column_at_a_time_until_moving_to_a_wall_has_been_taught() {
    let lessons = exercises_in_section("Course");
    for board in all_boards(&lessons).take_while(|board| !board.id.starts_with("lesson-walls")) {
        let ExerciseKind::Lesson(lesson) = &board.kind else { panic!("{}", board.id) };
        assert!(lesson.hints_use_single_steps, "{}", board.id);
    }
}

#[test]
fn success_names_every_goal_and_a_constraint_is_not_achieved_before_the_end() {
    let lesson = built_in("lesson-steps");
    let mut attempt = TestAttempt::new(&lesson, SEED);
    assert!(attempt.play_hint().goals.iter().all(|goal| !goal.is_achieved));

    let status = attempt.play_hint();
    assert_eq!(status.message, "You cleared 1 line and left no holes.");
    assert_eq!(status.goals.iter().filter(|goal| goal.is_achieved).count(), 2);
}

/// Returns the message after the first piece of a built-in lesson is wasted at the left wall.
fn message_after_wasting_first_piece(lesson_id: &str) -> String {
    let lesson = built_in(lesson_id);
    TestAttempt::new(lesson.first_board(), SEED)
        .play_keys(&[Action::ToLeftWall, Action::HardDrop])
        .message
        .clone()
}

#[test]
fn a_lesson_ends_as_soon_as_too_few_pieces_are_left_to_fill_its_marks() {
    // In this lesson, which is about keeping a well, every piece is needed to fill the marks.
    assert!(message_after_wasting_first_piece("lesson-well").contains("too few pieces"));
}

#[test]
fn a_lesson_ends_as_soon_as_its_perfect_clear_is_impossible() {
    assert!(message_after_wasting_first_piece("lesson-perfect").contains("cannot make a perfect clear"));
}
