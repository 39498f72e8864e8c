//! Tests of the training exercises, with one file for each subject. This file has the helpers that they
//! share.
//!
//! `lessons` plays the built-in lessons, which are puzzles with a fixed board and queue, and `lesson_files`
//! parses lessons from text. `skills` covers the finesse and combo exercises. `results` covers what depends
//! on the player's earlier attempts, such as which exercise is recommended next. `terms` checks that every
//! word is explained before it is used.
//!
//! The [`syllabus`] is the list of all built-in exercises, in sections.

mod lesson_files;
mod lessons;
mod openers;
mod perfect_clears;
mod results;
mod skills;
mod terms;

use super::{AttemptOutcome, AttemptStart, AttemptStatus, Exercise, syllabus};
use crate::engine::{Placement, find_keys, find_keys_ignoring_spin};
use crate::game::{Action, Game};
use crate::replay::Recording;
use crate::store::TrainingLog;

/// The seed of the random pieces that most tests use.
const SEED: u64 = 0;

/// An attempt at an exercise, driven in the same way as the training screen drives it.
struct TestAttempt<'a> {
    exercise: &'a Exercise,
    /// The board and the pieces that the attempt began with.
    start: AttemptStart,
    /// The game in progress, with the keys that have been pressed in it.
    recording: Recording,
    /// The outcome, the message and the hint that the screen would show after the latest piece.
    status: AttemptStatus,
}

impl TestAttempt<'_> {
    /// Starts the first attempt of a player who has no earlier results.
    fn new(exercise: &Exercise, seed: u64) -> TestAttempt<'_> {
        let start = exercise.attempt_preferring_given_queue(seed, &TrainingLog::default());
        let recording = Recording::new(start.setup.clone());
        let status = exercise.status(&start, &recording);
        TestAttempt { exercise, start, recording, status }
    }

    fn game(&self) -> &Game {
        self.recording.game()
    }

    fn is_in_progress(&self) -> bool {
        self.status.outcome == AttemptOutcome::InProgress
    }

    /// Presses the keys for one piece, which must end with a hard drop, and returns the new status.
    fn play_keys(&mut self, keys: &[Action]) -> &AttemptStatus {
        for &key in keys {
            self.recording.tap(key);
        }
        self.status = self.exercise.status(&self.start, &self.recording);
        if self.is_in_progress() {
            // The combo exercise is played in a well between two walls of blocks. After each piece it
            // restores their height, and goes on from that position in a new game.
            if let Some(position) = self.exercise.position_after_refill(&self.recording) {
                self.recording = Recording::new(position);
            }
            // Once a lesson's queue has run out, hold is pressed for the player, so that they get the held
            // piece and not a random one.
            self.exercise.take_last_from_hold(&mut self.recording);
        }
        &self.status
    }

    /// Plays the first of the placements that a hint would show, and returns the new status.
    fn play_hint(&mut self) -> &AttemptStatus {
        let placement: Placement = self.status.hint_placements[0];
        let allows_180 = true;
        // A placement from the perfect clear solver never says that it is a spin, even if it has to be one.
        let keys = find_keys(self.game(), placement)
            .or_else(|| find_keys_ignoring_spin(self.game(), placement, allows_180));
        self.play_keys(&keys.expect("a hint can be reached"))
    }

    /// Follows the hints until the attempt ends, and returns how it ended.
    fn follow_hints(&mut self) -> AttemptOutcome {
        while self.is_in_progress() {
            self.play_hint();
        }
        self.status.outcome
    }
}

/// Returns the built-in exercise that has the given id.
fn built_in(id: &str) -> Exercise {
    let mut exercises = syllabus().into_iter().flat_map(|section| section.exercises);
    exercises.find(|exercise| exercise.id == id).expect("the exercise exists")
}

/// Returns the built-in exercises of the section that has the given title.
fn exercises_in_section(title: &str) -> Vec<Exercise> {
    syllabus().into_iter().find(|section| section.title == title).expect("the section exists").exercises
}

/// Returns `count` seeds that are far apart. An exercise searches upwards from its seed for a queue that
/// suits it, so neighbouring seeds would often lead to the same queue.
fn widely_spaced_seeds(count: u64) -> impl Iterator<Item = u64> {
    const SEED_DISTANCE: u64 = 1 << 32;
    (0..count).map(|index| index * SEED_DISTANCE)
}
