//! Measures a player's *habits*: their speed and their way of using the keys, over the pieces just before and
//! after one move. The coach, which grades moves and gives hints, only recommends what those habits allow.
//!
//! Under most rule sets a key acts at once, and the player's [`PlayerPace`] (their reaction time and the time
//! between their keys) is enough to tell which placements they can reach. The NES rules read the keys once
//! per frame instead. There it also matters which keys were already down, and whether the player moves pieces
//! by tapping or with *DAS* (delayed auto shift, the repetition of a held key). Times are in *ticks*, the
//! fixed time steps of the game; an NES tick is a frame.

use std::time::Duration;

use super::pace::PlayerPace;
use super::piece_inputs::{PieceInputs, has_held_sideways_key, has_press, median_ticks};
use crate::engine::{InputContext, InputStyle};
use crate::game::{Action, Game, Input, NesController, Rules, Setup};

/// The number of pieces on each side of a move from which the habits are measured. They are not measured
/// over the whole game, because players speed up as gravity does.
pub const WINDOW_RADIUS_PIECES: usize = 20;
/// The time between two taps that is assumed until the player has been measured: six taps per second.
const DEFAULT_TAP_GAP: Duration = Duration::from_millis(167);

/// How a player plays at one point of a game.
#[derive(Clone)]
pub struct PlayerHabits {
    pub pace: PlayerPace,
    /// Whether the coach may expect the player to use hold.
    pub uses_hold: bool,
    /// Under the NES rules, the state of the keys when the piece spawned and the player's way of moving a
    /// piece sideways. It is `None` under other rules.
    pub nes_input_context: Option<InputContext>,
}

impl PlayerHabits {
    /// Measures the habits around the piece with the index `piece_index`, counted from 0.
    ///
    /// `inputs` has the timed key presses for each piece of the game that has locked. `controller` is the
    /// state of the NES controller when the piece spawned, or `None` under other rules. `uses_hold` says
    /// whether the player used hold at any time in the game.
    ///
    /// In a game without timing there is nothing to measure, so no speed or gravity limits the player.
    pub fn estimate_near_piece(
        piece_index: usize,
        inputs: &[PieceInputs],
        setup: &Setup,
        controller: Option<&NesController>,
        uses_hold: bool,
    ) -> PlayerHabits {
        if let Some(untimed) = inputs.get(piece_index).and_then(|piece| piece.untimed) {
            let uses_hold = untimed.allows_hold;
            return PlayerHabits { pace: PlayerPace::UNLIMITED, uses_hold, nes_input_context: None };
        }
        let start = piece_index.saturating_sub(WINDOW_RADIUS_PIECES);
        let end = inputs.len().min(piece_index + WINDOW_RADIUS_PIECES);
        let nearby = &inputs[start..end];
        let input_context = controller.map(|controller| InputContext {
            controller: controller.clone(),
            input_style: detect_input_style(nearby, setup.rules),
        });
        PlayerHabits { pace: PlayerPace::measure(nearby, setup), uses_hold, nes_input_context: input_context }
    }

    /// Returns the number of rows that a piece falls in `game` while the player steers it to a wall.
    pub fn rows_fallen_while_steering(&self, game: &Game) -> u8 {
        match &self.nes_input_context {
            Some(context) => game.rows_fallen_in(context.input_style.frames_to_reach_wall()),
            None => self.pace.rows_fallen_while_steering(game),
        }
    }
}

/// Works out whether the player moved `pieces` sideways with DAS, by tapping, or both, and how fast they tap.
fn detect_input_style(pieces: &[PieceInputs], rules: &Rules) -> InputStyle {
    // A piece has a tap gap, the mean time between presses, if one sideways key was pressed several times in
    // a row for it.
    let tap_gaps = pieces.iter().filter_map(PieceInputs::mean_sideways_tap_gap_ticks);
    // A terminal that reports key releases sends `Input::Press`, however briefly the key is down. Any other
    // sends `Input::Tap`, and makes DAS impossible.
    let has_tap_input = has_press(pieces, |input| matches!(input, Input::Tap(Action::Left | Action::Right)));
    if has_tap_input && !has_held_sideways_key(pieces) {
        return tapping_style(median_ticks(tap_gaps), rules);
    }
    // Presses that follow each other more slowly than DAS begins to repeat are corrections, not tapping.
    let das_delay_ticks = NesController::FULL_DAS_CHARGE;
    let fast_tap_gaps = tap_gaps.filter(|&gap_ticks| gap_ticks < das_delay_ticks);
    // The player uses DAS, and also taps if there are enough fast gaps to give a median.
    InputStyle { tap_interval_frames: median_ticks(fast_tap_gaps), ..InputStyle::DAS }
}

/// Returns the input style of a player who only taps. If `measured_gap_ticks` is `None`, they are assumed to
/// tap at an ordinary rate.
pub fn tapping_style(measured_gap_ticks: Option<u32>, rules: &Rules) -> InputStyle {
    let gap_ticks = measured_gap_ticks.unwrap_or(rules.ticks_in(DEFAULT_TAP_GAP));
    // To tuck is to shift or rotate a piece once more after it has landed, which a tap can do.
    InputStyle { uses_das: false, tap_interval_frames: Some(gap_ticks), can_tuck: true }
}
