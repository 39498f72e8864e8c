//! The inputs that take a piece to a placement, and the ways in which a player can move a piece sideways.
//!
//! Under most rule sets a key acts at once, and a list of taps is enough. The NES rules read the keys once
//! per frame while the piece keeps falling, so there each press and release has a time.
//!
//! DAS (delayed auto shift) is the repeat of a left or right key that is held down. Under the NES rules a
//! counter, the DAS *charge*, goes up on each frame, and the piece moves when it is full. The charge carries
//! over from one piece to the next.

use super::shapes::Placement;
use crate::game::{Action, Input, NesController};

/// The longest sideways move takes an upright I five columns from its spawn to a wall. The first step comes
/// with the key press, so only the other four take time.
const REPEATS_TO_REACH_WALL: u32 = 4;

/// How a player moves pieces under the NES rules. A player may both use DAS and tap.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct InputStyle {
    /// Whether the player moves a piece by holding a key.
    pub uses_das: bool,
    /// The number of frames from one tap to the next, or `None` if the player does not move pieces by
    /// tapping.
    pub tap_interval_frames: Option<u32>,
    /// Whether the player can tuck a piece: shift or rotate it once more after it has landed.
    pub can_tuck: bool,
}

impl InputStyle {
    /// The style of a player who holds keys and never taps quickly.
    pub const DAS: InputStyle = InputStyle { uses_das: true, tap_interval_frames: None, can_tuck: true };

    /// Returns the fewest frames from one sideways move to a new press of left or right. A player who does
    /// not tap is assumed to need as long as DAS takes to charge from zero.
    pub(super) fn frames_between_presses(self) -> u32 {
        self.tap_interval_frames.unwrap_or(NesController::FULL_DAS_CHARGE)
    }

    /// Returns the number of frames that the longest sideways move takes at best.
    pub fn frames_to_reach_wall(self) -> u32 {
        let mut frames_per_step = self.frames_between_presses();
        if self.uses_das {
            // A repeat takes away only part of the charge, and the next comes when that has been regained.
            let das_repeat_frames = NesController::FULL_DAS_CHARGE - NesController::DAS_CHARGE_AFTER_REPEAT;
            frames_per_step = frames_per_step.min(das_repeat_frames);
        }
        REPEATS_TO_REACH_WALL * frames_per_step
    }
}

/// How an input sequence moves its piece sideways.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ShiftMethod {
    /// By keeping down a key that is already held, which keeps its DAS charge.
    KeepHolding,
    /// By pressing a key and holding it, so that DAS charges from zero.
    PressAndHold,
    /// By tapping a key once for each column.
    Tap,
}

/// A press or release of a key at a given time.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TimedInput {
    /// The number of ticks, which here are frames, that the game has run before the input. The input takes
    /// effect on the following tick.
    pub tick: u32,
    pub input: Input,
}

/// One way to lock a piece in a placement.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct InputSequence {
    pub placement: Placement,
    /// The keys to tap, ending with the drop. If there are timed inputs, this only summarises what they do:
    /// the rotations, one shift for each column, any move after landing, and the drop.
    pub keys: Vec<Action>,
    /// The timed presses and releases, up to the lock, after which no key is down. It is empty under rules
    /// whose keys act at once.
    pub timed_inputs: Vec<TimedInput>,
    /// How the timed inputs move the piece sideways before it lands, or `None` if they do not.
    pub shift_method: Option<ShiftMethod>,
    /// The DAS charge that the timed inputs leave for the next piece.
    pub das_charge: u32,
}

impl InputSequence {
    /// Returns a sequence of taps that need no timing.
    pub fn untimed(placement: Placement, keys: Vec<Action>) -> InputSequence {
        InputSequence { placement, keys, timed_inputs: Vec::new(), shift_method: None, das_charge: 0 }
    }

    /// Returns the left or right key that the player is holding and must release so that the piece stays in
    /// its column. Returns `None` if no such key is held, or if the piece is meant to move sideways.
    pub fn key_to_release(&self) -> Option<Action> {
        if self.shift_method.is_some() {
            return None;
        }
        // If the first input of left or right is a release, that key was still down from the previous piece.
        let mut inputs = self.timed_inputs.iter().map(|timed| timed.input);
        match inputs.find(|input| matches!(input.action(), Action::Left | Action::Right))? {
            Input::Release(key) => Some(key),
            Input::Press(_) | Input::Tap(_) => None,
        }
    }
}
