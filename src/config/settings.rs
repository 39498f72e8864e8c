//! Every setting: its type, its default and its meaning.

use std::time::Duration;

use super::keymap::{Keymap, Preset};
use super::value::{Bounded, Listed, Value};
use crate::game::mode::ENDLESS;
use crate::game::rules::{CLASSIC, MAX_LEVEL};
use crate::game::{Mode, Rules, Tuning};
use crate::replay::Replay;
use crate::round::Opponent;
use crate::view::{Abilities, Look, Theme};

pub type StartLevel = Bounded<1, MAX_LEVEL>;
pub type BotNumber = Bounded<1, { Opponent::STRONGEST }>;
type Megabytes = Bounded<0, 1_000_000, 100>;

impl Listed for Theme {}
impl Listed for Preset {}
impl Listed for &'static Rules {}
impl Listed for &'static Mode {}

/// A field's name is its name in the file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Config {
    pub das: Option<Duration>,
    pub arr: Option<Duration>,
    pub soft_drop: Option<Duration>,
    pub theme: Theme,
    pub ghost: bool,
    pub grid: bool,
    pub previews: bool,
    pub effects: bool,
    pub rules: &'static Rules,
    pub mode: &'static Mode,
    pub level: StartLevel,
    pub opponent: BotNumber,
    pub replay_limit: Megabytes,
    pub preset: Preset,
    pub keys: Keymap,
}

impl Default for Config {
    fn default() -> Config {
        Config {
            das: None,
            arr: None,
            soft_drop: None,
            theme: Theme::Default,
            ghost: true,
            grid: true,
            previews: true,
            effects: true,
            rules: &CLASSIC,
            mode: &ENDLESS,
            level: Bounded(1),
            opponent: Bounded(1),
            replay_limit: Bounded(500),
            preset: Preset::Arrows,
            keys: Preset::Arrows.into(),
        }
    }
}

impl Config {
    /// Changes one setting. A new preset brings its keys.
    pub fn change<T>(&mut self, setting: &Setting, change: impl FnOnce(&mut dyn Value) -> T) -> T {
        let preset = self.preset;
        let result = change((setting.value_mut)(self));
        if self.preset != preset {
            self.keys = self.preset.into();
        }
        result
    }

    pub fn tuning(&self, rules: &Rules) -> Tuning {
        let [move_delay, move_interval, drop_interval] =
            [self.das, self.arr, self.soft_drop].map(|time| Some(rules.ticks_in(time?)));
        Tuning { move_delay, move_interval, drop_interval }
    }

    /// A game that has not begun, with the player's handling.
    pub fn tuned(&self, game: impl Into<Replay>) -> Replay {
        let mut replay = game.into();
        replay.setup.tuning = self.tuning(replay.setup.rules);
        replay
    }

    pub fn look(&self, abilities: Abilities) -> Look {
        let Config { theme, ghost, grid, previews, effects, .. } = *self;
        Look { abilities, theme, ghost, grid, previews, effects }
    }
}

/// A field of [`Config`] as the file and the menu present it.
pub struct Setting {
    pub name: &'static str,
    pub label: &'static str,
    pub meaning: &'static str,
    /// It is part of a replay, so a game in progress cannot take it up.
    pub waits_for_next_game: bool,
    pub value: fn(&Config) -> &dyn Value,
    value_mut: fn(&mut Config) -> &mut dyn Value,
}

macro_rules! settings {
    ($($field:ident, $waits:literal, $label:literal, $meaning:literal;)*) => {
        &[$(Setting {
            name: stringify!($field),
            label: $label,
            meaning: $meaning,
            waits_for_next_game: $waits,
            value: |config| &config.$field,
            value_mut: |config| &mut config.$field,
        }),*]
    };
}

pub const SETTINGS: &[Setting] = settings! {
    das, true, "Repeat delay (DAS)", "Milliseconds before a held move repeats; auto is 150.";
    arr, true, "Repeat interval (ARR)",
        "Milliseconds between repeats; 0 is instant, auto is 20 in modern, else 40.";
    soft_drop, true, "Soft drop",
        "Milliseconds a row while held; 0 is instant, auto is 20 in modern, else 30.";
    theme, false, "Theme", "How the pieces look.";
    ghost, false, "Ghost", "Show where the piece will land.";
    grid, false, "Grid", "Show a dot in each empty cell.";
    previews, false, "Previews", "Show the next pieces.";
    effects, false, "Effects", "Animate cleared rows.";
    rules, false, "Start with rules", "The rule set that a bare `modoki` starts.";
    mode, false, "Start with mode", "The mode that a bare `modoki` starts.";
    level, false, "Start at level", "The level that a bare `modoki` starts at.";
    opponent, false, "Start with opponent", "The bot's level in versus.";
    replay_limit, false, "Replays kept (MB)",
        "Megabytes of replays; past that the oldest ordinary ones go. Bests stay.";
    preset, false, "Keys", "The set of keys to start from.";
};
