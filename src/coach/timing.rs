//! Measures the time and the key presses that each piece of a game took.
//!
//! A piece's *hesitation* is the longest wait before one of its key presses. It is a *pause* if it is much
//! longer than is usual in that game, so a slow player is not told that every piece was a pause. The time
//! for which a held key moves the piece is never a pause, and nor is its fall after the last key. A piece is
//! *slow* if it has no pause, but its whole time is much longer than usual by the same measure.
//!
//! Times are in *ticks*, the fixed time steps of the game. Pieces are identified by their index, counted from
//! 0.

use std::cmp::Reverse;
use std::ops::RangeInclusive;
use std::time::Duration;

use crate::game::{Action, Game, Input, Piece, Point};
use crate::replay::{Playback, Replay};
use crate::round::{FINESSE_KEYS, Player, Side};
use crate::store::median;

/// A pause lasts at least this many times as long as the usual hesitation.
const MIN_PAUSE_FACTOR: u32 = 2;
/// A pause also exceeds the usual hesitation by the usual time of a whole piece, so that a fast player's
/// short stops are found. That excess is kept within these limits.
const PAUSE_EXCESS_LIMITS: RangeInclusive<Duration> = Duration::from_millis(200)..=Duration::from_millis(500);

/// The time and the keys that one piece took.
pub struct PieceTiming {
    pub lock_tick: u32,
    /// The time from the spawn to the first key press, or to the lock if no key was pressed.
    pub deciding_ticks: u32,
    /// The time from the first key press to the lock.
    pub moving_ticks: u32,
    /// The longest time before a press in which the player did nothing.
    pub hesitation_ticks: u32,
    pub key_presses: u32,
    pub used_hold: bool,
    /// The piece's finesse fault, or `None` unless the player used more moves and rotations than it needed.
    pub fault: Option<FinesseFault>,
}

/// The moves and rotations of a piece that fewer keys would have placed.
pub struct FinesseFault {
    /// The keys that the player pressed. One that was held until the piece was blocked is a move to the wall.
    pub pressed: Vec<Action>,
    pub shorter: &'static [Action],
    /// The number of presses beyond the fewest.
    pub extra_key_presses: u32,
}

impl PieceTiming {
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
    /// The median time from one press to the next on the same piece.
    pub usual_key_gap_ticks: u32,
}

impl GameTiming {
    /// Plays `replay` once and measures each piece.
    pub fn measure(replay: &Replay) -> GameTiming {
        let Measurements { pieces, key_gaps } = measure_pieces(replay);
        let rules = replay.setup.rules;
        let total_times: Vec<u32> = pieces.iter().map(PieceTiming::total_ticks).collect();
        let min_excess_ticks = median_ticks(&total_times)
            .clamp(rules.ticks_in(*PAUSE_EXCESS_LIMITS.start()), rules.ticks_in(*PAUSE_EXCESS_LIMITS.end()));

        let hesitations: Vec<u32> = pieces.iter().map(|piece| piece.hesitation_ticks).collect();
        let min_pause_ticks = least_unusual_time(&hesitations, min_excess_ticks);
        let mut slow_pieces = longest_first(&total_times, least_unusual_time(&total_times, min_excess_ticks));
        slow_pieces.retain(|&piece| hesitations[piece] < min_pause_ticks);
        GameTiming {
            pieces,
            pauses: longest_first(&hesitations, min_pause_ticks),
            slow_pieces,
            usual_hesitation_ticks: median_ticks(&hesitations),
            usual_key_gap_ticks: median_ticks(&key_gaps),
        }
    }

    /// Returns the time from the lock before `pieces`, or from the start of the game, to their last lock.
    pub fn ticks_over(&self, pieces: RangeInclusive<usize>) -> u32 {
        let start_tick = pieces.start().checked_sub(1).map_or(0, |previous| self.pieces[previous].lock_tick);
        self.pieces[*pieces.end()].lock_tick - start_tick
    }

    /// Returns the last piece that locked on or before `tick`, if any had.
    pub fn last_piece_locked_by(&self, tick: u64) -> Option<usize> {
        self.pieces.partition_point(|piece| u64::from(piece.lock_tick) <= tick).checked_sub(1)
    }

    pub fn keys_per_piece(&self) -> f64 {
        let key_presses: u32 = self.pieces.iter().map(|piece| piece.key_presses).sum();
        f64::from(key_presses) / self.pieces.len().max(1) as f64
    }

    /// Returns the number of pieces for which the player used hold.
    pub fn hold_count(&self) -> u32 {
        self.pieces.iter().filter(|piece| piece.used_hold).count() as u32
    }
}

fn median_ticks(times: &[u32]) -> u32 {
    median(times.iter().copied().map(u64::from).collect()).unwrap_or(0) as u32
}

/// Returns the shortest time that counts as much longer than the median of `times`.
fn least_unusual_time(times: &[u32], min_excess_ticks: u32) -> u32 {
    let usual_ticks = median_ticks(times);
    usual_ticks.saturating_mul(MIN_PAUSE_FACTOR).max(usual_ticks + min_excess_ticks)
}

/// Returns the indices of those `times` that are at least `min_ticks`, starting with the longest.
fn longest_first(times: &[u32], min_ticks: u32) -> Vec<usize> {
    let mut indices: Vec<usize> = (0..times.len()).filter(|&index| times[index] >= min_ticks).collect();
    indices.sort_by_key(|&index| Reverse(times[index]));
    indices
}

#[derive(Default)]
struct Measurements {
    pieces: Vec<PieceTiming>,
    /// Every time from one press to the next on the same piece.
    key_gaps: Vec<u32>,
}

fn measure_pieces(replay: &Replay) -> Measurements {
    let mut measurements = Measurements::default();
    let mut playback = Playback::new(replay);
    let mut falling: Option<FallingPiece> = None;
    let mut is_soft_dropping = false;
    loop {
        if falling.is_none() && playback.game().piece().is_some() {
            falling = Some(FallingPiece::new(playback.round.first_player(), playback.round.ticks));
        }
        let piece_before = playback.game().piece();
        let first_event = playback.events_played;
        if !playback.step(replay) {
            return measurements;
        }
        let events = &replay.events[first_event..playback.events_played];
        let input = events.first().and_then(|event| event.key_input(Side::First));
        if let Some(input) = input.filter(|input| input.action() == Action::SoftDrop) {
            is_soft_dropping = matches!(input, Input::Press(_));
        }

        let Some(piece) = &mut falling else { continue };
        let tick = playback.round.ticks;
        if let Some(input) = input {
            measurements.key_gaps.extend(piece.add_input(input, tick, piece_before));
        }
        let player = playback.round.first_player();
        if player.game.pieces_locked as usize > measurements.pieces.len() {
            measurements.pieces.extend(falling.take().map(|piece| piece.lock(player, tick)));
        } else {
            piece.add_movement(piece_before, &player.game, tick, is_soft_dropping);
        }
    }
}

/// What is known so far about a piece that has not locked yet.
struct FallingPiece {
    spawn_tick: u32,
    key_presses_at_spawn: u32,
    faults_at_spawn: u32,
    first_press_tick: Option<u32>,
    last_press_tick: Option<u32>,
    /// The last tick on which the piece spawned, a key went down or up, or a held key moved the piece.
    last_activity_tick: u32,
    hesitation_ticks: u32,
    used_hold: bool,
    /// The moves and rotations since the piece spawned or came out of hold.
    finesse_keys: Vec<Action>,
    last_move_key: Option<MoveKey>,
}

/// The press of a key that moves the piece sideways, and that may then be held.
struct MoveKey {
    /// The index of the key in [`FallingPiece::finesse_keys`].
    index: usize,
    direction: Point,
    /// The column of the piece before the press.
    start_column: i32,
}

impl FallingPiece {
    fn new(player: &Player, spawn_tick: u32) -> FallingPiece {
        FallingPiece {
            spawn_tick,
            key_presses_at_spawn: player.stats.key_presses,
            faults_at_spawn: player.stats.finesse_faults,
            first_press_tick: None,
            last_press_tick: None,
            last_activity_tick: spawn_tick,
            hesitation_ticks: 0,
            used_hold: false,
            finesse_keys: Vec::new(),
            last_move_key: None,
        }
    }

    /// Notes an input, which found the piece at `piece_before`. If it is a press that follows another, this
    /// returns the time between the two.
    fn add_input(&mut self, input: Input, tick: u32, piece_before: Option<Piece>) -> Option<u32> {
        let idle_ticks = tick - self.last_activity_tick;
        self.last_activity_tick = tick;
        if matches!(input, Input::Release(_)) {
            return None;
        }
        self.hesitation_ticks = self.hesitation_ticks.max(idle_ticks);
        self.first_press_tick.get_or_insert(tick);

        let action = input.action();
        if FINESSE_KEYS.contains(&action) {
            if let Some(direction) = action.direction() {
                let index = self.finesse_keys.len();
                let held_from = piece_before.filter(|_| matches!(input, Input::Press(_)));
                self.last_move_key =
                    held_from.map(|piece| MoveKey { index, direction, start_column: piece.position.x });
            }
            self.finesse_keys.push(action);
        }
        self.last_press_tick.replace(tick).map(|previous_tick| tick - previous_tick)
    }

    /// Notes what one step of the replay has done to the piece.
    fn add_movement(&mut self, piece_before: Option<Piece>, game: &Game, tick: u32, is_soft_dropping: bool) {
        if game.has_used_hold && !self.used_hold {
            self.used_hold = true;
            self.finesse_keys.clear();
            self.last_move_key = None;
        }
        let Some((before, after)) = piece_before.zip(game.piece()) else { return };
        let has_moved_sideways = after.position.x != before.position.x;
        if has_moved_sideways || (is_soft_dropping && after.position.y > before.position.y) {
            self.last_activity_tick = tick;
        }
        if has_moved_sideways && let Some(key) = &self.last_move_key {
            let has_repeated = (after.position.x - key.start_column) * key.direction.x > 1;
            if has_repeated && game.board.try_move(after, key.direction).is_none() {
                self.finesse_keys[key.index] = self.finesse_keys[key.index].to_wall_or_floor();
            }
        }
    }

    /// Returns the timing of the piece, which `player` has just locked.
    fn lock(self, player: &Player, lock_tick: u32) -> PieceTiming {
        let first_press_tick = self.first_press_tick.unwrap_or(lock_tick);
        let stats = &player.stats;
        let to_fault = |shorter| FinesseFault {
            pressed: self.finesse_keys,
            shorter,
            extra_key_presses: stats.finesse_faults - self.faults_at_spawn,
        };
        PieceTiming {
            lock_tick,
            deciding_ticks: first_press_tick - self.spawn_tick,
            moving_ticks: lock_tick - first_press_tick,
            hesitation_ticks: self.hesitation_ticks,
            key_presses: stats.key_presses - self.key_presses_at_spawn,
            used_hold: self.used_hold,
            fault: stats.optimal_keys_after_fault.map(to_fault),
        }
    }
}
