//! Chooses the training exercise that the player should do next, from the log of their earlier attempts.
//!
//! Exercises are grouped in *sections*, which the training screen shows as tabs. A *lesson* is the kind of
//! exercise that has a fixed board and a fixed queue.

use super::exercise::Exercise;
use super::success::SuccessRate;
use super::syllabus::Section;
use crate::store::TrainingLog;
use crate::support::text::percent;

/// The position of an exercise in a list of sections.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct ExerciseIndex {
    /// The index of the section.
    pub section: usize,
    /// The index of the exercise within its section.
    pub exercise: usize,
}

/// How much an exercise needs practice. The derived order puts the variants from the least urgent to the
/// most.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Urgency {
    /// A lesson is the same every time, so solving it once is enough.
    SolvedLesson,
    /// An exercise other than a lesson has been attempted. Its urgency rises with the share of its recent
    /// attempts that failed. [`SuccessRate`] decides how many attempts count as recent.
    Attempted {
        percent_failed: u32,
    },
    /// An exercise other than a lesson has not been attempted yet.
    NotAttempted,
    UnsolvedLesson,
}

/// Returns the most urgent exercise. Of several that are equally urgent, it returns the first.
pub fn recommend(sections: &[Section], log: &TrainingLog) -> ExerciseIndex {
    let mut most_urgent = ExerciseIndex::default();
    let mut highest_urgency = None;
    for (section_index, section) in sections.iter().enumerate() {
        for (exercise_index, exercise) in section.exercises.iter().enumerate() {
            let urgency = rate_urgency(exercise, log);
            if highest_urgency.is_none_or(|highest| urgency > highest) {
                highest_urgency = Some(urgency);
                most_urgent = ExerciseIndex { section: section_index, exercise: exercise_index };
            }
        }
    }
    most_urgent
}

fn rate_urgency(exercise: &Exercise, log: &TrainingLog) -> Urgency {
    if exercise.is_lesson() {
        return if exercise.was_ever_solved(log) { Urgency::SolvedLesson } else { Urgency::UnsolvedLesson };
    }
    let results = SuccessRate::from_attempts(log.attempts(&exercise.id));
    if results.recent_attempts == 0 {
        return Urgency::NotAttempted;
    }
    let failures = results.recent_attempts - results.recent_solved;
    Urgency::Attempted { percent_failed: percent(failures, results.recent_attempts) }
}
