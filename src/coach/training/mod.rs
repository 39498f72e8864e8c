//! The training exercises: what each one asks the player to do, and how an attempt at it is judged.
//!
//! An [`Exercise`] is one thing to practise. There are five kinds of it, listed in [`ExerciseKind`]:
//!
//! | kind | the task | file |
//! |---|---|---|
//! | lesson | reach a goal from a fixed position | `lesson.rs`, `goal.rs`, `lesson_file/` |
//! | opener | build a known shape from the first pieces of a game | `opener.rs`, `fumen_opener.rs` |
//! | perfect clear | empty the board | `perfect_clear.rs` |
//! | finesse | place a piece with the fewest key presses | `finesse.rs` |
//! | combo | clear a line with every piece | `combo.rs` |
//!
//! [`syllabus()`] returns the built-in exercises, grouped in [`Section`]s that the screen shows as tabs. An
//! [`ExerciseIndex`] is an exercise's position among those. `course.rs` builds the course of lessons,
//! most of which have two boards, and `custom.rs` makes an exercise from the player's own file or board. An
//! exercise's instructions are a series of [`InstructionPart`]s, each of which is plain text or a placeholder
//! for one of the player's keys. The words that a beginner would not know are explained as [`Term`]s.
//!
//! This module has no clock and does no I/O; the training screen in `app` drives it. The screen asks an
//! exercise for an [`AttemptStart`], which is the starting position of one attempt, and lets the player play
//! from there. After each piece it passes the recording of the attempt back and gets an [`AttemptStatus`].
//! That says whether the attempt is solved, failed or still in progress, and what to show as a hint. A status
//! is always worked out afresh from the recording, so undo needs no support here. [`PiecesLeft`] tells the
//! screen where an exercise's own queue ends, so that it can hide the random pieces that follow.
//!
//! The screen saves the result of each attempt in the training log. The log in turn decides the success rate
//! ([`SuccessRate`]), how much of an opener's shape is marked on the board as a help ([`Guidance`]), and
//! which exercise is recommended ([`recommend`]).
//!
//! Start reading at `exercise.rs`, and then `combo.rs` for the simplest kind of exercise.

mod attempt;
mod combo;
mod course;
mod course_lessons;
mod custom;
mod exercise;
mod finesse;
mod fumen_opener;
mod glossary;
mod goal;
mod guidance;
mod instructions;
mod lesson;
mod lesson_file;
mod opener;
mod perfect_clear;
mod picture;
mod recommendation;
mod success;
mod syllabus;
#[cfg(test)]
mod tests;

pub use attempt::{AttemptOutcome, AttemptStart, AttemptStatus, PiecesLeft};
pub use course::LessonBoard;
pub use custom::ExerciseError;
pub use exercise::{Exercise, ExerciseKind};
pub use glossary::Term;
pub use guidance::Guidance;
pub use instructions::InstructionPart;
pub use lesson_file::is_lesson;
pub use picture::ExercisePicture;
pub use recommendation::{ExerciseIndex, recommend};
pub use success::SuccessRate;
pub use syllabus::{COURSE_SECTION, Section, heading_above, syllabus};
