//! Measures where the time and the key presses of a game went, piece by piece.
//!
//! A piece's *hesitation* is the longest wait before one of its key presses. It is a *pause* if it is much
//! longer than is usual in that game, so a slow player is not told that every piece was a pause. The time
//! that a piece falls after its last key is never a pause.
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
    /// The time by which all pauses together exceeded the usual hesitation.
    pub ticks_lost_to_pauses: u32,
}

impl GameTiming {
    /// Plays `replay` and measures each piece.
    pub fn measure(replay: &Replay) -> GameTiming {
        let pieces = measure_pieces(replay);
        let hesitations = pieces.iter().map(|piece| u64::from(piece.hesitation_ticks)).collect();
        let usual_ticks = median(hesitations).unwrap_or(0) as u32;
        let min_excess_ticks = replay.setup.rules.ticks_in(MIN_PAUSE_EXCESS);
        let min_pause_ticks =
            usual_ticks.saturating_mul(MIN_PAUSE_FACTOR).max(usual_ticks + min_excess_ticks);

        let hesitation_of = |piece: usize| pieces[piece].hesitation_ticks;
        let mut pauses: Vec<usize> =
            (0..pieces.len()).filter(|&piece| hesitation_of(piece) >= min_pause_ticks).collect();
        pauses.sort_by_key(|&piece| Reverse(hesitation_of(piece)));
        let ticks_lost_to_pauses = pauses.iter().map(|&piece| hesitation_of(piece) - usual_ticks).sum();
        GameTiming { pieces, pauses, ticks_lost_to_pauses }
    }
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
