//! Measures how quickly a player steers pieces, and which keys they use.
//!
//! The coach, which is the built-in adviser, only recommends moves that the player could have made at this
//! [`PlayerPace`] before gravity took the piece too far down. Times are in *ticks*, the fixed time steps of
//! the game. *DAS* (delayed auto shift) is the repetition of a held left or right key.

use std::time::Duration;

use super::piece_inputs::{PieceInputs, has_held_sideways_key, has_press, median_ticks};
use crate::game::rules::Gating;
use crate::game::{Action, Game, Setup};

/// The time from a piece's spawn to the first key that is assumed until the player has been measured.
const DEFAULT_REACTION_TIME: Duration = Duration::from_millis(200);
/// The time between two keys that is assumed until the player has been measured.
const DEFAULT_KEY_GAP: Duration = Duration::from_millis(80);
/// The number of keys that it takes to rotate a piece and tap it to a wall.
const KEYS_TO_REACH_WALL: u32 = 5;
/// Gravity counts as slow if a piece falls at most this many rows while the player steers it to a wall.
const MAX_SLOW_FALL_ROWS: u8 = 4;

/// A player's speed at the keyboard, and the optional keys that they use.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PlayerPace {
    /// The median number of ticks from a piece's spawn to the first key.
    pub reaction_ticks: u32,
    /// The median number of ticks between two keys.
    pub key_gap_ticks: u32,
    /// The speed at which one key takes a piece to the wall, or `None` if the player only moves by tapping.
    pub wall_move: Option<WallMove>,
    /// Whether the player uses the key that rotates by 180 degrees.
    pub uses_180: bool,
    pub uses_soft_drop: bool,
}

/// The timing of a move all the way to the wall. The default value is an instant move.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct WallMove {
    /// The number of ticks that the piece waits after moving its first column.
    pub delay_ticks: u32,
    /// The number of ticks that the piece waits after each later column.
    pub interval_ticks: u32,
}

impl PlayerPace {
    /// The pace of a player who uses every key, and so quickly that gravity has no time to act.
    pub const UNLIMITED: PlayerPace = PlayerPace {
        reaction_ticks: 0,
        key_gap_ticks: 0,
        wall_move: Some(WallMove { delay_ticks: 0, interval_ticks: 0 }),
        uses_180: true,
        uses_soft_drop: true,
    };

    /// Measures the pace in a game that was started with `setup`. `pieces` has the key presses for each
    /// piece.
    pub fn measure(pieces: &[PieceInputs], setup: &Setup) -> PlayerPace {
        let reaction_ticks = median_ticks(pieces.iter().filter_map(PieceInputs::reaction_ticks));
        let key_gap_ticks = median_ticks(pieces.iter().flat_map(PieceInputs::key_gap_ticks));
        PlayerPace {
            reaction_ticks: reaction_ticks.unwrap_or(setup.rules.ticks_in(DEFAULT_REACTION_TIME)),
            key_gap_ticks: key_gap_ticks.unwrap_or(setup.rules.ticks_in(DEFAULT_KEY_GAP)),
            wall_move: measure_wall_move(pieces, setup),
            uses_180: uses_any_action(pieces, &[Action::Rotate180]),
            uses_soft_drop: uses_any_action(pieces, &[Action::SoftDrop, Action::ToFloor]),
        }
    }

    /// Returns the number of rows that a piece falls in `game` while the player rotates it and taps it to a
    /// wall.
    pub fn rows_fallen_while_steering(&self, game: &Game) -> u8 {
        game.rows_fallen_in(self.reaction_ticks + KEYS_TO_REACH_WALL * self.key_gap_ticks)
    }

    /// Returns whether the player may be asked for a tuck, which is to soft drop a piece and then slide it
    /// under an overhang. A player who never uses soft drop is only asked while gravity is slow.
    pub fn allows_tucks(&self, game: &Game) -> bool {
        self.uses_soft_drop || self.rows_fallen_while_steering(game) <= MAX_SLOW_FALL_ROWS
    }
}

fn uses_any_action(pieces: &[PieceInputs], actions: &[Action]) -> bool {
    has_press(pieces, |input| actions.contains(&input.action()))
}

/// Returns the fastest way in which the player has moved a piece to the wall with one key, if they have.
fn measure_wall_move(pieces: &[PieceInputs], setup: &Setup) -> Option<WallMove> {
    if uses_any_action(pieces, &[Action::ToLeftWall, Action::ToRightWall]) {
        // These keys take the piece to the wall at once.
        return Some(WallMove::default());
    }
    if !has_held_sideways_key(pieces) {
        return None;
    }
    // A rule set's gating says when a key takes effect. Only if that is at once does the rule set have a DAS
    // delay and repeat interval, which the player's settings may override.
    let Gating::Immediate(default_handling) = setup.rules.gating else { return None };
    let handling = default_handling.with_overrides(setup.repeat_timing_overrides);
    let nanos_per_tick = u128::from(setup.rules.tick_nanos);
    let interval_ticks = handling.move_interval.as_nanos().div_ceil(nanos_per_tick) as u32;
    Some(WallMove { delay_ticks: handling.move_delay_ticks, interval_ticks })
}
