//! Extracts from a replay the keys that the player pressed for each piece, and when.
//!
//! The coach, which grades a player's moves, uses these to measure how fast the player is and whether they
//! tap or hold keys, so that it suggests only moves that they could make. Times are in *ticks*, the fixed
//! time steps of the game. In a replay of two players, only the first is measured.

use crate::engine::TimedInput;
use crate::game::{Action, Input};
use crate::replay::{PlayedPiece, Replay};
use crate::round::Side;

/// The keys that were pressed between the spawn of one piece and its lock.
#[derive(Clone)]
pub struct PieceInputs {
    /// The presses, in order. They include each [`Input::Tap`], which is a press whose release the terminal
    /// does not report. Releases are left out.
    presses: Vec<TimedInput>,
    /// For each press that steered the piece, the number of ticks since the previous one or, for the first,
    /// since the spawn. Every key except hard drop and soft drop counts as steering.
    steering_delays: Vec<u32>,
    /// What is known in place of the keys, or `None` unless the replay has no timing.
    pub untimed: Option<UntimedInputs>,
}

/// All that a replay without timing says about the keys for one piece.
#[derive(Clone, Copy)]
pub struct UntimedInputs {
    /// Whether the player is known to have had the choice of using hold.
    pub allows_hold: bool,
}

impl PieceInputs {
    /// Collects the first player's inputs for `played`, which must be one of the pieces of `replay`.
    pub fn new(played: &PlayedPiece, replay: &Replay) -> PieceInputs {
        let mut presses = Vec::new();
        let mut steering_delays = Vec::new();
        let mut previous_tick = played.game_before.ticks;
        let events_from_spawn_to_lock = &replay.events[played.events.clone()];
        for event in events_from_spawn_to_lock {
            let Some(input) = event.key_input(Side::First) else { continue };
            if matches!(input, Input::Release(_)) {
                continue;
            }
            presses.push(TimedInput { tick: event.tick, input });
            if !matches!(input.action(), Action::HardDrop | Action::SoftDrop) {
                steering_delays.push(event.tick - previous_tick);
                previous_tick = event.tick;
            }
        }
        let position = replay.move_position(played.game_before.pieces_locked);
        let untimed = position.map(|position| UntimedInputs { allows_hold: position.allows_hold });
        PieceInputs { presses, steering_delays, untimed }
    }

    /// Returns whether the player is known to have pressed no key at all.
    pub fn is_without_presses(&self) -> bool {
        self.presses.is_empty() && self.untimed.is_none()
    }

    /// Returns the number of ticks from the spawn to the first steering key, or `None` if there was none.
    pub fn reaction_ticks(&self) -> Option<u32> {
        self.steering_delays.first().copied()
    }

    /// Returns the number of ticks between each steering key and the next.
    pub fn key_gap_ticks(&self) -> impl Iterator<Item = u32> {
        self.steering_delays.iter().copied().skip(1)
    }

    /// Measures how fast the player taps sideways. Returns the mean number of ticks between presses, rounded
    /// up, in the first run of two or more presses in the same direction. Returns `None` if there is no such
    /// run.
    pub fn mean_sideways_tap_gap_ticks(&self) -> Option<u32> {
        let is_sideways = |press: &&TimedInput| matches!(press.input.action(), Action::Left | Action::Right);
        let sideways: Vec<&TimedInput> = self.presses.iter().filter(is_sideways).collect();
        let mut runs = sideways.chunk_by(|press, next| press.input.action() == next.input.action());
        let run = runs.find(|run| run.len() > 1)?;
        let gap_count = run.len() - 1;
        let total_ticks = run[gap_count].tick - run[0].tick;
        Some(total_ticks.div_ceil(gap_count as u32))
    }
}

/// Returns whether any press made for any of `pieces` satisfies `predicate`.
pub fn has_press(pieces: &[PieceInputs], predicate: impl Fn(Input) -> bool) -> bool {
    pieces.iter().flat_map(|piece| &piece.presses).any(|press| predicate(press.input))
}

/// Returns whether the player held down the left or the right key, as opposed to tapping it, for any of
/// `pieces`.
pub fn has_held_sideways_key(pieces: &[PieceInputs]) -> bool {
    has_press(pieces, |input| matches!(input, Input::Press(Action::Left | Action::Right)))
}

/// Returns the median of some measured times, or `None` if there are too few to rely on. Of the two middle
/// values of an even number, it returns the greater.
pub fn median_ticks(samples: impl Iterator<Item = u32>) -> Option<u32> {
    const MIN_SAMPLES: usize = 3;
    let mut samples: Vec<u32> = samples.collect();
    if samples.len() < MIN_SAMPLES {
        return None;
    }
    samples.sort_unstable();
    Some(samples[samples.len() / 2])
}
