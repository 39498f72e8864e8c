//! *Handling*: how held keys repeat, and the options with which a player can adjust that.
//!
//! Players know the delay before a held move key repeats as DAS (delayed auto shift), and the time between
//! its repeats as ARR (auto repeat rate). A *tick* is one step of the game's clock.

use std::time::Duration;

/// The timing of held keys. An interval of zero moves the piece all the way at once.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct RepeatTiming {
    /// The delay before a held move key starts to repeat (DAS).
    pub move_delay_ticks: u32,
    /// The time between the repeats of a held move key (ARR).
    pub move_interval: Duration,
    /// The time that a held soft drop takes for each row.
    pub soft_drop_interval: Duration,
    /// The time between the repeats of a held rotate key, or `None` if it does not repeat.
    pub rotate_interval: Option<Duration>,
}

impl RepeatTiming {
    pub fn with_overrides(self, overrides: RepeatTimingOverrides) -> RepeatTiming {
        RepeatTiming {
            move_delay_ticks: overrides.move_delay_ticks.unwrap_or(self.move_delay_ticks),
            move_interval: overrides.move_interval.unwrap_or(self.move_interval),
            soft_drop_interval: overrides.soft_drop_interval.unwrap_or(self.soft_drop_interval),
            ..self
        }
    }
}

/// A player's own values for parts of a rule set's [`RepeatTiming`]. `None` keeps the rule set's value.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct RepeatTimingOverrides {
    pub move_delay_ticks: Option<u32>,
    pub move_interval: Option<Duration>,
    pub soft_drop_interval: Option<Duration>,
}

/// Optional help against slips of the fingers. All of it is off by default, and bots never get any.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct HandlingOptions {
    /// For how long a hard drop is ignored after a piece has locked by itself. A drop that was meant for that
    /// piece would otherwise hit the next one.
    pub drop_guard_ticks: u32,
    /// For how long a held move key stops repeating after a rotation or the spawn of a piece.
    pub das_cut_ticks: u32,
    /// Whether a fast sideways move with soft drop held falls into a gap, rather than flying over it.
    pub soft_drop_before_shift: bool,
    /// Whether a rotate or hold key that is already down acts on every new piece as it spawns.
    pub applies_held_keys_on_spawn: bool,
}

/// The key timing of the `console` rule set, in which a key does not act when it is pressed. It acts on the
/// next tick whose number is a multiple of the interval: with an interval of 15, on tick 15, 30 and so on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct KeyPollingIntervals {
    /// The interval for sideways moves.
    pub move_ticks: u32,
    /// The interval for rotations.
    pub rotation_ticks: u32,
}
