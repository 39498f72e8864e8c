//! Every setting: its name, its meaning and what it allows.

use super::keymap::PRESETS;
use crate::game::rules::MAX_LEVEL;
use crate::game::{MAX_OPPONENT, Mode, Rules};

pub const THEMES: [&str; 4] = ["default", "colourblind", "patterns", "ascii"];
/// The value of a number that is left to the rule set.
pub const AUTO: u32 = u32::MAX;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Setting {
    Das,
    Arr,
    SoftDrop,
    Theme,
    Ghost,
    Grid,
    Previews,
    Effects,
    Rules,
    Mode,
    Level,
    Opponent,
    ReplayLimit,
    Preset,
}

/// Every value is held as a number: a name as its place in the list, a switch as 0 or 1.
pub enum Allowed {
    Names(Vec<&'static str>),
    Switch,
    Number {
        min: u32,
        max: u32,
        step: u32,
    },
    /// A number, or `auto`.
    Milliseconds,
}

const MAX_MILLISECONDS: u32 = 1000;

impl Setting {
    pub const ALL: [Setting; 14] = {
        use Setting::*;
        [
            Das,
            Arr,
            SoftDrop,
            Theme,
            Ghost,
            Grid,
            Previews,
            Effects,
            Rules,
            Mode,
            Level,
            Opponent,
            ReplayLimit,
            Preset,
        ]
    };

    /// Its name in the file, its label in the menu, and its meaning.
    pub fn words(self) -> (&'static str, &'static str, &'static str) {
        match self {
            Setting::Das => {
                ("das", "Repeat delay (DAS)", "Milliseconds before a held move repeats; auto is 150.")
            }
            Setting::Arr => (
                "arr",
                "Repeat interval (ARR)",
                "Milliseconds between repeats; 0 is instant, auto is 20 in modern, else 40.",
            ),
            Setting::SoftDrop => (
                "soft_drop",
                "Soft drop",
                "Milliseconds a row while held; 0 is instant, auto is 20 in modern, else 30.",
            ),
            Setting::Theme => ("theme", "Theme", "How the pieces look."),
            Setting::Ghost => ("ghost", "Ghost", "Show where the piece will land."),
            Setting::Grid => ("grid", "Grid", "Show a dot in each empty cell."),
            Setting::Previews => ("previews", "Previews", "Show the next pieces."),
            Setting::Effects => ("effects", "Effects", "Animate cleared rows."),
            Setting::Rules => ("rules", "Start with rules", "The rule set that a bare `modoki` starts."),
            Setting::Mode => ("mode", "Start with mode", "The mode that a bare `modoki` starts."),
            Setting::Level => ("level", "Start at level", "The level that a bare `modoki` starts at."),
            Setting::ReplayLimit => (
                "replay_limit",
                "Replays kept (MB)",
                "Megabytes of replays; past that the oldest ordinary ones go. Bests stay.",
            ),
            Setting::Opponent => ("opponent", "Start with opponent", "The bot's level in versus."),
            Setting::Preset => ("preset", "Keys", "The set of keys to start from."),
        }
    }

    pub fn name(self) -> &'static str {
        self.words().0
    }

    pub fn allowed(self) -> Allowed {
        match self {
            Setting::Das | Setting::Arr | Setting::SoftDrop => Allowed::Milliseconds,
            Setting::Theme => Allowed::Names(THEMES.into()),
            Setting::Ghost | Setting::Grid | Setting::Previews | Setting::Effects => Allowed::Switch,
            Setting::Rules => Allowed::Names(crate::support::names::all::<&Rules>()),
            Setting::Mode => Allowed::Names(crate::support::names::all::<&Mode>()),
            Setting::Level => Allowed::Number { min: 1, max: MAX_LEVEL, step: 1 },
            Setting::ReplayLimit => Allowed::Number { min: 0, max: 1_000_000, step: 100 },
            Setting::Opponent => Allowed::Number { min: 1, max: MAX_OPPONENT, step: 1 },
            Setting::Preset => Allowed::Names(PRESETS.into()),
        }
    }

    pub fn default_value(self) -> u32 {
        match self {
            Setting::Das | Setting::Arr | Setting::SoftDrop => AUTO,
            Setting::ReplayLimit => 500,
            Setting::Theme | Setting::Rules | Setting::Mode | Setting::Preset => 0,
            Setting::Ghost
            | Setting::Grid
            | Setting::Previews
            | Setting::Effects
            | Setting::Level
            | Setting::Opponent => 1,
        }
    }
}

impl Allowed {
    pub fn describe(&self) -> String {
        match self {
            Allowed::Names(names) => format!("one of \"{}\"", names.join("\", \"")),
            Allowed::Switch => "true or false".to_owned(),
            Allowed::Number { min, max, .. } => format!("a whole number from {min} to {max}"),
            Allowed::Milliseconds => format!("a whole number from 0 to {MAX_MILLISECONDS}, or \"auto\""),
        }
    }

    pub fn read(&self, word: &str) -> Option<u32> {
        let word = word.trim().to_lowercase();
        let number = |min: u32, max: u32| word.parse().ok().filter(|number| (min..=max).contains(number));
        match (self, word.as_str()) {
            (Allowed::Names(names), word) => Some(names.iter().position(|&name| name == word)? as u32),
            (Allowed::Switch, "true" | "on" | "yes") => Some(1),
            (Allowed::Switch, "false" | "off" | "no") => Some(0),
            (Allowed::Switch, _) => None,
            (Allowed::Number { min, max, .. }, _) => number(*min, *max),
            (Allowed::Milliseconds, "auto") => Some(AUTO),
            (Allowed::Milliseconds, _) => number(0, MAX_MILLISECONDS),
        }
    }

    /// As the menu shows it.
    pub fn label(&self, value: u32) -> String {
        match (self, value) {
            (Allowed::Names(names), _) => names[value as usize].to_owned(),
            (Allowed::Switch, _) => ["off", "on"][value as usize].to_owned(),
            (Allowed::Milliseconds, AUTO) => "auto".to_owned(),
            (Allowed::Milliseconds, _) => format!("{value} ms"),
            (Allowed::Number { .. }, _) => value.to_string(),
        }
    }

    /// The next value, or the one before. Lists go round; `auto` comes before 0.
    pub fn step(&self, value: u32, forward: bool) -> u32 {
        let within = |min: u32, max: u32, step: u32| {
            if forward { value + step } else { value.saturating_sub(step) }.clamp(min, max)
        };
        match (self, value, forward) {
            (Allowed::Names(names), ..) => {
                (value + if forward { 1 } else { names.len() as u32 - 1 }) % names.len() as u32
            }
            (Allowed::Switch, ..) => 1 - value,
            (Allowed::Number { min, max, step }, ..) => within(*min, *max, *step),
            (Allowed::Milliseconds, AUTO, true) => 0,
            (Allowed::Milliseconds, AUTO | 0, false) => AUTO,
            (Allowed::Milliseconds, ..) => within(0, MAX_MILLISECONDS, 10),
        }
    }
}
