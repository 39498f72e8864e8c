//! Tests of the finesse exercise (placing a piece with the fewest key presses) and of the combo exercise
//! (clearing a line with every piece).
//!
//! The combo exercise is played in a well of four columns between two walls, which are rebuilt to their full
//! height after every piece. An attempt ends when the combo breaks, and is solved if the combo had reached
//! the goal of 10.

use std::collections::HashMap;

use jiff::Timestamp;

use super::{SEED, TestAttempt, built_in, widely_spaced_seeds};
use crate::coach::training::{AttemptOutcome, AttemptStatus};
use crate::engine::find_keys_ignoring_spin;
use crate::game::Action;
use crate::store::TrainingLog;

#[test]
fn finesse_asks_for_every_placement_and_most_often_for_one_that_the_player_fails() {
    // A placement's id gives the piece, its clockwise rotations and its leftmost column, counted from 1. The
    // simulated player fails this placement and solves all others.
    const ALWAYS_FAILED: &str = "T0-1";
    // An empty board has 9 placements for O, 17 each for I, S and Z, and 34 each for T, J and L.
    const PLACEMENT_COUNT: usize = 162;
    const ATTEMPTS: u64 = 600;

    let exercise = built_in("finesse");
    let no_message = "";
    let solved = AttemptStatus::new(AttemptOutcome::Solved, no_message);
    let mut log = TrainingLog::default();
    let mut times_asked: HashMap<String, u32> = HashMap::new();
    for seed in 0..ATTEMPTS {
        // The exercise chooses the placement to ask for from the log of earlier results.
        let attempt_start = exercise.new_attempt(seed, &log);
        let mut entry = exercise.log_entry(&attempt_start, &solved, Timestamp::UNIX_EPOCH);
        let placement_id = entry.placement.clone().unwrap();
        entry.solved = placement_id != ALWAYS_FAILED;
        log.add(entry);
        *times_asked.entry(placement_id).or_default() += 1;
    }

    assert_eq!(times_asked.len(), PLACEMENT_COUNT);
    let times_for_failed = times_asked.remove(ALWAYS_FAILED).unwrap();
    assert!(times_asked.values().all(|&times| 10 * times < times_for_failed), "{times_for_failed}");
}

/// Returns the shortest sequence of keys that solves an attempt at the finesse exercise.
fn fewest_keys(attempt: &TestAttempt) -> Vec<Action> {
    let allows_180 = false;
    let required_placement = attempt.start.target.unwrap();
    find_keys_ignoring_spin(attempt.game(), required_placement, allows_180).unwrap()
}

#[test]
fn finesse_is_solved_by_the_fewest_keys() {
    let exercise = built_in("finesse");
    let seed = 1;
    let mut attempt = TestAttempt::new(&exercise, seed);
    let keys = fewest_keys(&attempt);
    assert_eq!(attempt.play_keys(&keys).outcome, AttemptOutcome::Solved);
}

#[test]
fn finesse_is_failed_by_extra_keys_and_then_shows_the_fewest() {
    let exercise = built_in("finesse");
    let seed = 1;
    let mut attempt = TestAttempt::new(&exercise, seed);
    let fewest = fewest_keys(&attempt);
    let with_detour = [&[Action::Left, Action::Right], &fewest[..]].concat();

    let status = attempt.play_keys(&with_detour);
    assert_eq!(status.outcome, AttemptOutcome::Failed);
    assert_eq!(status.suggested_keys, fewest);
}

/// The keys that drop a piece on top of the left wall of the combo exercise, where it clears no line.
const BREAK_COMBO: [Action; 2] = [Action::ToLeftWall, Action::HardDrop];

#[test]
fn every_combo_can_reach_the_goal_and_the_walls_never_run_out() {
    const WALL_ROWS: usize = 14;
    // A combo of this length clears the walls more than three times over. The test stops there.
    const LONG_COMBO: u32 = 45;
    const ATTEMPTS: u64 = 6;

    let exercise = built_in("combos");
    let mut longest_combo = 0;
    // Neighbouring seeds would often give the same queue, since the exercise searches upwards from its seed
    // for one that can reach the goal.
    for seed in widely_spaced_seeds(ATTEMPTS) {
        let mut attempt = TestAttempt::new(&exercise, seed);
        // The hint is a placement that continues the combo. There is none once the combo has to break.
        while !attempt.status.hint_placements.is_empty() && attempt.status.combo.unwrap() < LONG_COMBO {
            attempt.play_hint();
            assert_eq!(attempt.game().board.stack().len(), WALL_ROWS);
        }
        let final_status = attempt.play_keys(&BREAK_COMBO);
        assert_eq!(final_status.outcome, AttemptOutcome::Solved, "{}", final_status.message);
        longest_combo = longest_combo.max(final_status.combo.unwrap());
    }
    assert_eq!(longest_combo, LONG_COMBO);
}

#[test]
fn a_combo_that_breaks_before_the_goal_is_a_failure() {
    let exercise = built_in("combos");
    assert_eq!(TestAttempt::new(&exercise, SEED).play_keys(&BREAK_COMBO).outcome, AttemptOutcome::Failed);
}
