//! The finesse exercise. Finesse is the skill of placing a piece with the fewest key presses.
//!
//! An attempt is a single piece on an empty board, with an outline of where it must go. The exercise works
//! through all possible placements, and asks more often for those that the player has recently got wrong.

use std::collections::HashMap;

use super::attempt::{AttemptOutcome, AttemptStart, AttemptStatus, outline_cells, training_setup};
use crate::coach::cell_set::CellSet;
use crate::coach::effect::MoveEffect;
use crate::coach::opener_variation::placements_under_modern_rules;
use crate::engine::{Placement, SearchNode, ShapeTable, Stack, find_keys_ignoring_spin};
use crate::game::random::{RandomStream, StreamPurpose};
use crate::game::rules::MODERN;
use crate::game::{Block, Game, PieceKind, Setup, Spin};
use crate::replay::Recording;
use crate::store::TrainingAttempt;

/// How many of the latest attempts at a placement decide whether the player is weak at it. One failure among
/// them is enough.
const RECENT_ATTEMPTS: usize = 3;

/// Returns the name that a placement has in the training log (the saved results of all attempts), such as
/// `T0-1`: the piece kind, the number of clockwise rotations, and the leftmost column counted from 1. It is
/// saved, so its format must not change.
pub fn placement_id(placement: Placement) -> String {
    format!("{}{}-{}", placement.kind, placement.orientation, placement.x + 1)
}

/// Whether each attempt was solved, from the oldest to the newest, grouped by [`placement_id`].
struct History<'a>(HashMap<&'a str, Vec<bool>>);

impl History<'_> {
    fn new(attempts: &[TrainingAttempt]) -> History<'_> {
        let mut results: HashMap<&str, Vec<bool>> = HashMap::new();
        for attempt in attempts {
            if let Some(id) = &attempt.placement {
                results.entry(id).or_default().push(attempt.solved);
            }
        }
        History(results)
    }

    fn results(&self, placement: Placement) -> &[bool] {
        self.0.get(placement_id(placement).as_str()).map_or(&[], Vec::as_slice)
    }

    /// Returns each of `candidates` once for every time that it was recently failed, so that a random choice
    /// from the list favours the weakest.
    fn recently_failed(&self, candidates: &[Placement]) -> Vec<Placement> {
        let mut failed = Vec::new();
        for &placement in candidates {
            for &was_solved in self.results(placement).iter().rev().take(RECENT_ATTEMPTS) {
                if !was_solved {
                    failed.push(placement);
                }
            }
        }
        failed
    }

    /// Returns those of `candidates` that have had the fewest attempts.
    fn least_attempted(&self, candidates: &[Placement]) -> Vec<Placement> {
        let attempt_count = |placement: &Placement| self.results(*placement).len();
        let fewest = candidates.iter().map(attempt_count).min().unwrap_or(0);
        candidates.iter().copied().filter(|placement| attempt_count(placement) == fewest).collect()
    }
}

/// Sets up an attempt, given all earlier ones from the oldest to the newest.
///
/// Half of the time it asks for a placement that was recently failed, if there is one. Otherwise it asks for
/// one that has had the fewest attempts. It never asks for the same placement twice in a row.
pub fn new_attempt(seed: u64, earlier_attempts: &[TrainingAttempt]) -> AttemptStart {
    let previous_id = earlier_attempts.last().and_then(|attempt| attempt.placement.as_ref());
    let mut candidates = placements_on_empty_board();
    candidates.retain(|&placement| Some(&placement_id(placement)) != previous_id);

    let history = History::new(earlier_attempts);
    let recently_failed = history.recently_failed(&candidates);
    // The target decides the attempt's piece, so it is drawn from the random stream for pieces.
    let mut random = RandomStream::new(seed, StreamPurpose::Pieces);
    let prefers_failed = random.next_below(2) == 0;
    let pool = if prefers_failed && !recently_failed.is_empty() {
        recently_failed
    } else {
        history.least_attempted(&candidates)
    };

    let target = pool[random.next_below(pool.len())];
    let no_starting_rows = [];
    let setup = Setup { queue: [target.kind].into(), ..training_setup(&no_starting_rows, seed) };
    AttemptStart { setup, target: Some(target) }
}

/// Returns every placement of every piece kind on the floor of an empty board, under the modern rule set,
/// which all training uses.
fn placements_on_empty_board() -> Vec<Placement> {
    let empty_board = SearchNode::new(Stack::from_rows([]));
    let placements =
        PieceKind::ALL.into_iter().flat_map(|kind| placements_under_modern_rules(&empty_board, kind));
    // Only the cells matter here, so a target never asks for a spin.
    placements.map(|placement| Placement { spin: Spin::None, ..placement }).collect()
}

/// Judges the attempt that began with `start`. `recording` is its game so far, and `played` is its only move,
/// or `None` if that has not been made.
pub fn status(start: &AttemptStart, recording: &Recording, played: Option<&MoveEffect>) -> AttemptStatus {
    // Only the attempts at other exercises lack a target.
    let Some(target) = start.target else { return AttemptStatus::default() };
    let target_cells = CellSet::from_placement(ShapeTable::for_rules(&MODERN), target);
    let Some(played) = played else {
        let outline = outline_cells(target_cells, Block::from_kind(target.kind)).collect();
        let no_message = "";
        return AttemptStatus {
            target_outline: outline,
            hint_placements: vec![target],
            ..AttemptStatus::new(AttemptOutcome::InProgress, no_message)
        };
    };

    let has_wasted_keys = recording.round.first_player().stats.finesse_faults > 0;
    // The screen shows the suggested keys after the colon.
    let message = if played.cells != target_cells {
        "That missed the marked cells. Try it again with:"
    } else if has_wasted_keys {
        "There is a shorter way. Try it again with:"
    } else {
        return AttemptStatus::new(AttemptOutcome::Solved, "That was the shortest way.");
    };
    // Many players never rotate by 180 degrees, so the suggested keys do without it.
    let allows_180 = false;
    let fewest_keys =
        find_keys_ignoring_spin(&Game::new(&start.setup), target, allows_180).unwrap_or_default();
    AttemptStatus { suggested_keys: fewest_keys, ..AttemptStatus::new(AttemptOutcome::Failed, message) }
}
