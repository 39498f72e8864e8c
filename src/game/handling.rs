//! How keys repeat, and what a player may change of that.

use std::time::Duration;

/// Delays are in ticks. An interval of 0 goes all the way at once.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Handling {
    pub move_delay_ticks: u32,
    pub move_interval: Duration,
    pub soft_drop_interval: Duration,
    pub rotate_interval: Option<Duration>,
}

impl Handling {
    pub fn with_overrides(self, tuning: HandlingOverrides) -> Handling {
        Handling {
            move_delay_ticks: tuning.move_delay_ticks.unwrap_or(self.move_delay_ticks),
            move_interval: tuning.move_interval.unwrap_or(self.move_interval),
            soft_drop_interval: tuning.soft_drop_interval.unwrap_or(self.soft_drop_interval),
            ..self
        }
    }
}

/// The parts of a rule set's [`Handling`] that a player has changed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct HandlingOverrides {
    pub move_delay_ticks: Option<u32>,
    pub move_interval: Option<Duration>,
    pub soft_drop_interval: Option<Duration>,
}

/// Help for a player's fingers. No rule set has any of its own, and a bot gets none.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct HandlingOptions {
    /// Ticks in which a hard drop is ignored, after a piece has locked by itself.
    pub drop_guard_ticks: u32,
    /// Ticks for which a held move pauses, after a turn or a new piece.
    pub das_cut_ticks: u32,
    /// With Down held, a quick move falls into a gap instead of flying over it.
    pub soft_drop_first: bool,
    /// A turn or hold that is held acts on every new piece.
    pub initial_keys: bool,
}

/// A key waits for a tick whose number its interval divides.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct KeyIntervals {
    pub moves: u32,
    pub rotations: u32,
}
