//! Converts the player's settings into the options that a game and its drawing code take.
//!
//! *Handling* is how held keys behave: DAS is the delay before a held move repeats, and ARR is the interval
//! between the repeats. The settings give these in milliseconds, while a game counts some of them in ticks,
//! its fixed steps of time.

use super::Config;
use super::settings::{BackgroundChoice, InitialKeys};
use crate::game::{HandlingOptions, RepeatTimingOverrides, Rules};
use crate::replay::Replay;
use crate::round::{Side, Venue};
use crate::view::{Appearance, Background, DisplayCapabilities};

impl Config {
    /// Writes the handling of each player at this keyboard into a game that has not begun, and returns it.
    ///
    /// Such a game is a [`Replay`] that has a setup (the rules, mode, seed and so on) but no key presses yet.
    /// A bare setup can be passed too.
    ///
    /// Handling can be adjusted only under rules that apply each key as soon as it arrives. Rules that read
    /// the keys at fixed intervals, such as the NES rules, have fixed timing, so their games are returned
    /// unchanged.
    pub fn apply_handling(&self, game: impl Into<Replay>) -> Replay {
        let mut replay = game.into();
        let rules = replay.setup.rules;
        if !rules.applies_keys_on_arrival() {
            return replay;
        }

        let handling_options = HandlingOptions {
            // The drop guard ignores a hard drop just after a piece has locked by itself.
            drop_guard_ticks: rules.ticks_in(self.drop_guard.duration),
            // The DAS cut pauses the repeats of a held move after a rotation or a spawn.
            das_cut_ticks: rules.ticks_in(self.das_cut.duration),
            // With this, a fast sideways move falls into gaps while soft drop is held.
            soft_drop_before_shift: self.soft_drop_first,
            // A rotate or hold key that is already down acts on every new piece, or else only on the first
            // one after a countdown.
            applies_held_keys_on_spawn: self.initial_keys == InitialKeys::Every,
        };
        replay.setup.repeat_timing_overrides = self.repeat_timing_overrides(Side::First, rules);
        replay.setup.handling_options = handling_options;

        // In a match between two people, a second player at this keyboard has their own repeat timing in the
        // settings, and shares the other options. One who plays over the network brings their own handling.
        if let Some(human_match) = &mut replay.human_match
            && human_match.venue == Venue::Keyboard
        {
            human_match.second_setup.repeat_timing_overrides =
                self.repeat_timing_overrides(Side::Second, rules);
            human_match.second_setup.handling_options = handling_options;
        }
        replay
    }

    /// Returns the repeat timing that the player on `side` of this keyboard has chosen. A setting of `auto`
    /// gives `None`, which leaves the rule set's own value in effect.
    pub fn repeat_timing_overrides(&self, side: Side, rules: &Rules) -> RepeatTimingOverrides {
        let (das, arr, soft_drop) = match side {
            Side::First => (self.das, self.arr, self.soft_drop),
            Side::Second => (self.second_das, self.second_arr, self.second_soft_drop),
        };
        RepeatTimingOverrides {
            move_delay_ticks: das.custom.map(|millis| rules.ticks_in(millis.duration)),
            move_interval: arr.custom.map(|millis| millis.duration),
            soft_drop_interval: soft_drop.custom.map(|millis| millis.duration),
        }
    }

    /// Returns how games are to be drawn, given what the terminal can display.
    pub fn appearance(&self, capabilities: DisplayCapabilities) -> Appearance {
        let background = match self.background {
            BackgroundChoice::Auto => capabilities.background,
            BackgroundChoice::Dark => Background::Dark,
            BackgroundChoice::Light => Background::Light,
        };
        Appearance {
            capabilities: DisplayCapabilities { background, ..capabilities },
            theme: self.theme,
            shows_block_edges: self.block_edges,
            shows_ghost: self.ghost,
            shows_grid: self.grid,
            max_previews: self.previews.count() as usize,
            shows_effects: self.effects,
            shows_live_statistics: self.live_statistics,
        }
    }
}
