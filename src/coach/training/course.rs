//! The course: the built-in training lessons, in the order that a new player needs them.
//!
//! Each lesson is a text file in `lessons/`, which is compiled into the program. It has the same format as a
//! lesson that a player writes.

use super::exercise::Exercise;

/// One of the files in `lessons/`.
pub struct LessonSource {
    /// The name of the file without its extension. It is part of the exercise id under which the player's
    /// results are saved, so it must not change.
    pub name: &'static str,
    pub text: &'static str,
}

/// Includes the lesson files with the given names.
macro_rules! include_lessons {
    ($($name:literal),* $(,)?) => {
        &[$(LessonSource { name: $name, text: include_str!(concat!("lessons/", $name, ".lesson")) }),*]
    };
}

/// The lessons, in the order of the course. The `title` line of each file says what it teaches.
pub const LESSONS: &[LessonSource] = include_lessons![
    "moving",
    "turning",
    "turning-back",
    "steps",
    "flat",
    "well",
    "quad",
    "skimming",
    "mending",
    "hold",
    "saving",
    "walls",
    "tap-back",
    "tuck",
    "spin-double",
    "roof",
    "spin-triple",
    "back-to-back",
    "digging",
    "combos",
    "perfect",
];

/// Returns the lessons of the course as exercises, with numbered titles.
pub fn course() -> Vec<Exercise> {
    let mut exercises = Vec::new();
    for (number, source) in (1..).zip(LESSONS) {
        let mut exercise = Exercise::from_lesson(source.text).expect("the built-in lessons are valid");
        exercise.id = format!("lesson-{}", source.name);
        exercise.title = format!("{number}. {}", exercise.title);
        exercises.push(exercise);
    }
    exercises
}
