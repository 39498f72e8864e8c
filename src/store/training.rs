//! The player's attempts at training exercises, which are saved in `training.jsonl`.
//!
//! Players already have such files, so the names of the JSON fields must not change.

use std::collections::HashMap;

use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use super::json_lines::JsonLinesEntry;
use super::{Store, WithWarnings};

/// The result of one attempt at an exercise.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct TrainingAttempt {
    /// The version of the file format.
    pub version: u32,
    /// The id of the exercise.
    pub exercise: String,
    pub date: Timestamp,
    /// Whether the player solved the exercise without an undo or a hint, unless the exercise allows those.
    pub solved: bool,
    /// The placement that was asked for, in the exercise on finesse (placing a piece with the fewest key
    /// presses). `T1-4` is a T rotated clockwise once, with its leftmost cell in column 4, counted from 1.
    #[serde(rename = "place", default, skip_serializing_if = "Option::is_none")]
    pub placement: Option<String>,
    /// The length that the combo reached, in the exercise on combos (clearing lines with consecutive pieces).
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub combo: Option<u32>,
}

impl JsonLinesEntry for TrainingAttempt {
    const FILE_NAME: &str = "training.jsonl";
    const NOUN: &str = "training result";
    const VERSION: u32 = 1;

    fn version(&self) -> u32 {
        self.version
    }
}

/// All attempts at training exercises, grouped by exercise.
#[derive(Default)]
pub struct TrainingLog {
    attempts_by_exercise: HashMap<String, Vec<TrainingAttempt>>,
}

impl TrainingLog {
    pub fn add(&mut self, attempt: TrainingAttempt) {
        self.attempts_by_exercise.entry(attempt.exercise.clone()).or_default().push(attempt);
    }

    /// Returns the attempts at one exercise, the oldest first.
    pub fn attempts(&self, exercise_id: &str) -> &[TrainingAttempt] {
        self.attempts_by_exercise.get(exercise_id).map_or(&[], Vec::as_slice)
    }
}

impl Store {
    /// Loads all attempts at training exercises, with a warning if any of the file could not be read.
    pub fn training_log(&self) -> WithWarnings<TrainingLog> {
        let attempts = self.load_entries::<TrainingAttempt>();
        let mut log = TrainingLog::default();
        for attempt in attempts.value {
            log.add(attempt);
        }
        WithWarnings { value: log, warnings: attempts.warnings }
    }
}
