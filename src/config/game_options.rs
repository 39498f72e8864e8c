//! Converts the player's settings into the options that a game and its drawing code take.
//!
//! *Handling* is how held keys behave: DAS is the delay before a held move repeats, and ARR is the interval
//! between the repeats. The settings give these in milliseconds, while a game counts some of them in ticks,
//! its fixed steps of time.

use super::Config;
use super::settings::{ExactMillis, InitialKeys, TickMillis};
use crate::game::{HandlingOptions, HandlingOverrides, Rules};
use crate::replay::Replay;
use crate::round::Venue;
use crate::view::{Appearance, DisplayCapabilities};

impl Config {
    /// Writes the handling of each player at this keyboard into a game that has not begun, and returns it.
    ///
    /// Such a game is a [`Replay`] with a setup and no events. It is returned unchanged unless keys act at
    /// once under its rules. All other rules, such as the NES rules, have fixed timing.
    pub fn apply_handling(&self, game: impl Into<Replay>) -> Replay {
        let mut replay = game.into();
        let rules = replay.setup.rules;
        if !rules.has_immediate_keys() {
            return replay;
        }

        let handling_options = HandlingOptions {
            // The drop guard ignores a hard drop just after a piece has locked by itself.
            drop_guard_ticks: rules.ticks_in(self.drop_guard.0),
            das_cut_ticks: rules.ticks_in(self.das_cut.0),
            soft_drop_first: self.soft_drop_first,
            // This says whether a rotate or hold key that is already down acts on every new piece.
            initial_keys: self.initial_keys == InitialKeys::Every,
        };
        replay.setup.handling_overrides = handling_overrides(rules, self.das.0, self.arr.0, self.soft_drop.0);
        replay.setup.handling_options = handling_options;

        // A remote player brings their own handling, but one who shares this keyboard uses these settings.
        if let Some(human_match) = &mut replay.human_match
            && human_match.venue == Venue::Keyboard
        {
            human_match.second_setup.handling_overrides =
                handling_overrides(rules, self.second_das.0, self.second_arr.0, self.second_soft_drop.0);
            human_match.second_setup.handling_options = handling_options;
        }
        replay
    }

    /// Returns how games are to be drawn, given what the terminal can display.
    pub fn appearance(&self, capabilities: DisplayCapabilities) -> Appearance {
        Appearance {
            capabilities,
            theme: self.theme,
            shows_ghost: self.ghost,
            shows_grid: self.grid,
            max_previews: self.previews.count() as usize,
            shows_effects: self.effects,
        }
    }
}

/// Collects one player's repeat timing. Each `None` is a setting of `auto`, which leaves the rule set's own
/// value in effect.
fn handling_overrides(
    rules: &Rules,
    das: Option<TickMillis>,
    arr: Option<ExactMillis>,
    soft_drop: Option<ExactMillis>,
) -> HandlingOverrides {
    HandlingOverrides {
        move_delay_ticks: das.map(|millis| rules.ticks_in(millis.0)),
        move_interval: arr.map(|millis| millis.0),
        soft_drop_interval: soft_drop.map(|millis| millis.0),
    }
}
