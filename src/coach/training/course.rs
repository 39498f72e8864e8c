//! The course, which is the built-in lessons in the order that a new player needs them.
//!
//! Most lessons have two boards. The first is *guided*: its instructions name the keys to press, and hints
//! and undo are free. The second states only a goal, and can be played once the first is solved. Each board
//! is an [`Exercise`] with an id of its own.
//!
//! A lesson is complete once an attempt with the id `lesson-NAME` is solved. That is the id of its last
//! board, and the guided board has the id `lesson-NAME-guided`. Players have results under `lesson-NAME` from
//! releases in which every lesson had one board, so those lessons count as complete. Such a release in turn
//! ignores the results of guided boards.

use super::course_lessons::{LESSONS, LessonSource};
use super::exercise::Exercise;
use super::instructions::InstructionPart;
use crate::config::Command;

/// Which of a lesson's boards an exercise is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LessonBoard {
    /// The lesson has no other board.
    Only,
    /// This is the first of two boards, which names the keys.
    Guided,
    /// This is the second of two boards, which states only the goal.
    Unaided,
}

/// What a board of the course has in addition to other exercises.
#[derive(Clone)]
pub struct CourseDetails {
    pub board: LessonBoard,
    /// The sentence for a player who has completed the lesson.
    pub praise: &'static str,
    /// The commands whose keys this lesson or an earlier one has named.
    pub taught_commands: Vec<Command>,
    /// What the lesson teaches that the default rules lack, in words that follow "has no".
    missing_in_classic: Option<&'static str>,
}

impl CourseDetails {
    /// Returns a warning if what the lesson teaches does not work in the default game.
    pub fn rules_note(&self) -> Option<String> {
        let feature = self.missing_in_classic?;
        Some(format!("Choose the Modern rules to use this. Classic, the default, has no {feature}."))
    }
}

/// Returns the lessons of the course, with numbered titles. Each is represented by its last board.
pub fn course() -> Vec<Exercise> {
    let mut lessons = Vec::new();
    let mut taught_commands = Vec::new();
    for (number, source) in (1..).zip(LESSONS) {
        let first_board = read_board(source.first_board, number, source);
        taught_commands.extend(first_board.instructions.iter().filter_map(InstructionPart::command));
        let details = |board| CourseDetails {
            board,
            praise: source.praise,
            taught_commands: taught_commands.clone(),
            missing_in_classic: source.missing_in_classic,
        };

        let Some(second_board) = source.second_board else {
            lessons.push(Exercise { course: Some(details(LessonBoard::Only)), ..first_board });
            continue;
        };
        let guided_board = Exercise {
            id: format!("{}-guided", first_board.id),
            course: Some(details(LessonBoard::Guided)),
            ..first_board
        };
        lessons.push(Exercise {
            course: Some(details(LessonBoard::Unaided)),
            guided_board: Some(Box::new(guided_board)),
            ..read_board(second_board, number, source)
        });
    }
    lessons
}

/// Reads `text` as a board of the lesson that has the position `number` in the course, counted from 1.
fn read_board(text: &str, number: u32, source: &LessonSource) -> Exercise {
    let board = Exercise::from_lesson(text).expect("the built-in lessons are valid");
    Exercise {
        id: format!("lesson-{}", source.name),
        title: format!("{number}. {}", board.title),
        summary: source.summary,
        terms: source.new_terms,
        ..board
    }
}
