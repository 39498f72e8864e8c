//! Measures where the time and the key presses of a game went, piece by piece.
//!
//! A piece's *hesitation* is the longest wait before one of its key presses. It is a *pause* if it is much
//! longer than is usual in that game, so a slow player is not told that every piece was a pause. The time
//! that a piece falls after its last key is never a pause. A piece is *slow* if it has no pause, but its
//! whole time is much longer than usual by the same measure.
//!
//! Times are in *ticks*, the fixed time steps of the game. Pieces are identified by their index, counted from
//! 0.

use std::cmp::Reverse;
use std::time::Duration;

use crate::game::{Action, Input};
use crate::replay::{Playback, Replay};
use crate::round::Side;
use crate::store::median;

/// A pause lasts at least this many times as long as the usual hesitation.
const MIN_PAUSE_FACTOR: u32 = 2;
/// A pause also lasts at least this much longer than the usual hesitation.
const MIN_PAUSE_EXCESS: Duration = Duration::from_millis(500);

/// The time and the keys that one piece took.
pub struct PieceTiming {
    /// The time from the spawn to the first key press, or to the lock if no key was pressed.
    pub deciding_ticks: u32,
    /// The time from the first key press to the lock.
    pub moving_ticks: u32,
    /// The longest time from the spawn, or from the press or release of a key, to the next press.
    pub hesitation_ticks: u32,
    pub key_presses: u32,
    /// The presses beyond the fewest that would have placed the piece, which are its finesse faults.
    pub extra_key_presses: u32,
    /// The fewest moves and rotations that would have placed the piece, or `None` unless the player used
    /// more.
    pub shorter_sequence: Option<&'static [Action]>,
}

impl PieceTiming {
    /// Measures the piece that spawns and locks at these two moments of `replay`.
    fn between(at_spawn: &Playback, at_lock: &Playback, replay: &Replay) -> PieceTiming {
        let spawn_tick = at_spawn.round.ticks;
        let lock_tick = at_lock.round.ticks;
        let mut first_press_tick = lock_tick;
        let mut previous_tick = spawn_tick;
        let mut hesitation_ticks = 0;
        for event in &replay.events[at_spawn.events_played..at_lock.events_played] {
            let Some(input) = event.key_input(Side::First) else { continue };
            if !matches!(input, Input::Release(_)) {
                first_press_tick = first_press_tick.min(event.tick);
                hesitation_ticks = hesitation_ticks.max(event.tick - previous_tick);
            }
            previous_tick = event.tick;
        }
        let stats_before = &at_spawn.round.first_player().stats;
        let stats_after = &at_lock.round.first_player().stats;
        PieceTiming {
            deciding_ticks: first_press_tick - spawn_tick,
            moving_ticks: lock_tick - first_press_tick,
            hesitation_ticks,
            key_presses: stats_after.key_presses - stats_before.key_presses,
            extra_key_presses: stats_after.finesse_faults - stats_before.finesse_faults,
            shorter_sequence: stats_after.optimal_keys_after_fault,
        }
    }

    /// Returns the time from the spawn to the lock.
    pub fn total_ticks(&self) -> u32 {
        self.deciding_ticks + self.moving_ticks
    }
}

/// The timing of the first player's game in a replay.
pub struct GameTiming {
    /// The timing of each piece that was placed.
    pub pieces: Vec<PieceTiming>,
    /// The pieces that had a pause, starting with the longest pause.
    pub pauses: Vec<usize>,
    /// The pieces that took unusually long without a pause, starting with the slowest.
    pub slow_pieces: Vec<usize>,
    /// The median of the pieces' hesitations.
    pub usual_hesitation_ticks: u32,
    /// The time by which all pauses together exceeded the usual hesitation.
    pub ticks_lost_to_pauses: u32,
}

impl GameTiming {
    /// Plays `replay` and measures each piece.
    pub fn measure(replay: &Replay) -> GameTiming {
        let pieces = measure_pieces(replay);
        let min_excess_ticks = replay.setup.rules.ticks_in(MIN_PAUSE_EXCESS);

        let hesitations: Vec<u32> = pieces.iter().map(|piece| piece.hesitation_ticks).collect();
        let usual_hesitation_ticks = median_ticks(&hesitations);
        let pauses = find_unusually_long(&hesitations, min_excess_ticks);
        let ticks_lost_to_pauses =
            pauses.iter().map(|&piece| hesitations[piece] - usual_hesitation_ticks).sum();

        let total_times: Vec<u32> = pieces.iter().map(PieceTiming::total_ticks).collect();
        let mut slow_pieces = find_unusually_long(&total_times, min_excess_ticks);
        slow_pieces.retain(|piece| !pauses.contains(piece));
        GameTiming { pieces, pauses, slow_pieces, usual_hesitation_ticks, ticks_lost_to_pauses }
    }
}

fn median_ticks(times: &[u32]) -> u32 {
    median(times.iter().copied().map(u64::from).collect()).unwrap_or(0) as u32
}

/// Returns the indices of those `times` that are much longer than their median, starting with the longest.
fn find_unusually_long(times: &[u32], min_excess_ticks: u32) -> Vec<usize> {
    let usual_ticks = median_ticks(times);
    let min_ticks = usual_ticks.saturating_mul(MIN_PAUSE_FACTOR).max(usual_ticks + min_excess_ticks);
    let mut indices: Vec<usize> = (0..times.len()).filter(|&index| times[index] >= min_ticks).collect();
    indices.sort_by_key(|&index| Reverse(times[index]));
    indices
}

fn measure_pieces(replay: &Replay) -> Vec<PieceTiming> {
    let mut pieces = Vec::new();
    let mut playback = Playback::new(replay);
    loop {
        let at_spawn = playback.run_until(replay, |moment| moment.game().piece().is_some());
        let has_locked = |moment: &Playback| moment.game().pieces_locked > at_spawn.game().pieces_locked;
        playback = at_spawn.clone().run_until(replay, has_locked);
        if !has_locked(&playback) {
            return pieces;
        }
        pieces.push(PieceTiming::between(&at_spawn, &playback, replay));
    }
}
