//! Converts the player's settings into the options that a game and its drawing code take.
//!
//! *Handling* is how held keys behave: DAS is the delay before a held move repeats, and ARR is the interval
//! between the repeats. The settings give these in milliseconds, while a game counts some of them in ticks,
//! its fixed steps of time.

use super::Config;
use super::settings::{ExactMillis, InitialKeys, TickMillis};
use crate::game::{Aids, Rules, Tuning};
use crate::replay::Replay;
use crate::round::Venue;
use crate::view::{Abilities, Look};

impl Config {
    /// Writes the handling of each player at this keyboard into a game that has not begun, and returns it.
    ///
    /// The game is returned unchanged if its rules have fixed timing, as the NES rules do.
    pub fn tuned(&self, game: impl Into<Replay>) -> Replay {
        let mut replay = game.into();
        let rules = replay.setup.rules;
        if !rules.has_instant_keys() {
            return replay;
        }

        let handling_options = Aids {
            drop_guard: rules.ticks_in(self.drop_guard.0),
            das_cut: rules.ticks_in(self.das_cut.0),
            soft_drop_first: self.soft_drop_first,
            initial_keys: self.initial_keys == InitialKeys::Every,
        };
        replay.setup.tuning = key_timing(rules, self.das.0, self.arr.0, self.soft_drop.0);
        replay.setup.aids = handling_options;

        // A remote player brings their own handling, but one who shares this keyboard uses these settings.
        if let Some(players) = &mut replay.people
            && players.venue == Venue::Keyboard
        {
            players.second.tuning =
                key_timing(rules, self.second_das.0, self.second_arr.0, self.second_soft_drop.0);
            players.second.aids = handling_options;
        }
        replay
    }

    /// Returns how games are to be drawn, given what the terminal can display.
    pub fn look(&self, abilities: Abilities) -> Look {
        Look {
            abilities,
            theme: self.theme,
            ghost: self.ghost,
            grid: self.grid,
            previews: self.previews.count() as usize,
            effects: self.effects,
        }
    }
}

/// Collects one player's repeat timing. Each `None` leaves the rule set's own value in effect.
fn key_timing(
    rules: &Rules,
    das: Option<TickMillis>,
    arr: Option<ExactMillis>,
    soft_drop: Option<ExactMillis>,
) -> Tuning {
    Tuning {
        move_delay: das.map(|millis| rules.ticks_in(millis.0)),
        move_interval: arr.map(|millis| millis.0),
        drop_interval: soft_drop.map(|millis| millis.0),
    }
}
