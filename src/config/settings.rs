//! Every setting: its type, its default and its meaning.

use std::time::Duration;

use super::bindings::{Binding, Command, Preset};
use super::keymap::Keymap;
use super::value::{Bounded, Listed, Value};
use crate::game::mode::ENDLESS;
use crate::game::rules::{CLASSIC, MAX_LEVEL};
use crate::game::{Mode, Rules, Tuning};
use crate::replay::Replay;
use crate::round::Opponent;
use crate::terminal::Key;
use crate::view::{Abilities, Look, Theme};

pub type StartLevel = Bounded<1, MAX_LEVEL>;
pub type BotNumber = Bounded<1, { Opponent::STRONGEST }>;
type Megabytes = Bounded<0, 1_000_000, 100>;

impl Listed for Theme {}
impl Listed for Preset {}
impl Listed for &'static Rules {}
impl Listed for &'static Mode {}

/// A field of [`Config`] as the file and the menu present it.
pub struct Setting {
    pub name: &'static str,
    pub label: &'static str,
    pub meaning: &'static str,
    pub value: fn(&Config) -> &dyn Value,
    value_mut: fn(&mut Config) -> &mut dyn Value,
    /// What the menu says after the meaning.
    pub in_menu: &'static str,
}

/// Makes [`Config`], its default and [`SETTINGS`] from one list, so that they cannot disagree.
macro_rules! settings {
    ($($field:ident: $type:ty = $default:expr, $label:literal, $meaning:literal $(, $in_menu:literal)?;)*) => {
        #[derive(Clone, Debug, PartialEq, Eq)]
        pub struct Config { $(pub $field: $type,)* pub keys: Keymap }

        impl Default for Config {
            fn default() -> Config {
                Config { $($field: $default,)* keys: Keymap::new(Preset::Arrows, Default::default()) }
            }
        }

        pub const SETTINGS: &[Setting] = &[$(Setting {
            name: stringify!($field), label: $label, meaning: $meaning,
            value: |config| &config.$field,
            value_mut: |config| &mut config.$field,
            in_menu: concat!($(" ", $in_menu)?),
        }),*];
    };
}

// The name in the file and in `Config`, the type, the default, the label, the meaning and any more for the menu.
settings! {
    das: Option<Duration> = None, "Repeat delay (DAS)",
        "Milliseconds before a held move repeats; auto is 150.",
        "From the next game.";
    arr: Option<Duration> = None, "Repeat interval (ARR)",
        "Milliseconds between repeats; 0 is instant, auto is 20 in modern, else 40.",
        "From the next game.";
    soft_drop: Option<Duration> = None, "Soft drop",
        "Milliseconds a row while held; 0 is instant, auto is 20 in modern, else 30.",
        "From the next game.";
    theme: Theme = Theme::Default, "Theme", "How the pieces look.";
    ghost: bool = true, "Ghost", "Show where the piece will land.";
    grid: bool = true, "Grid", "Show a dot in each empty cell.";
    previews: bool = true, "Previews", "Show the next pieces.";
    effects: bool = true, "Effects", "Animate cleared rows.";
    rules: &'static Rules = &CLASSIC, "Start with rules", "The rule set that a bare `modoki` starts.";
    mode: &'static Mode = &ENDLESS, "Start with mode", "The mode that a bare `modoki` starts.";
    level: StartLevel = Bounded(1), "Start at level", "The level that a bare `modoki` starts at.";
    opponent: BotNumber = Bounded(1), "Start with opponent", "The bot's level in versus.";
    replay_limit: Megabytes = Bounded(500), "Replays kept (MB)",
        "Megabytes of replays; past that the oldest ordinary ones go. Bests stay.";
    preset: Preset = Preset::Arrows, "Keys", "The set of keys that your own lie over.";
}

/// One change in the menu. It is made again to the file, which something else may have changed meanwhile.
pub enum Change {
    /// To the value that a word of the file stands for.
    Set(&'static Setting, String),
    Bind(Command, Key),
    /// Back to the preset's keys.
    Reset(Command),
}

impl Config {
    /// None if the setting does not allow that word.
    pub fn set(&mut self, setting: &Setting, word: &str) -> Option<()> {
        (setting.value_mut)(self).read(&word.trim().to_lowercase())?;
        self.keys.set_preset(self.preset);
        Some(())
    }

    /// The change to a setting's next value, or to the one before.
    pub fn step(&self, setting: &'static Setting, forward: bool) -> Change {
        let mut stepped = self.clone();
        let value = (setting.value_mut)(&mut stepped);
        value.step(forward);
        Change::Set(setting, value.to_toml().to_string().replace('"', ""))
    }

    /// Gives the binding whose only key the change took, if it did.
    pub fn apply(&mut self, change: &Change) -> Option<&'static Binding> {
        match *change {
            Change::Set(setting, ref word) => _ = self.set(setting, word),
            Change::Bind(command, key) => return self.keys.bind(command, key),
            Change::Reset(command) => self.keys.reset(command),
        }
        None
    }

    /// A game that has not begun, with the player's handling.
    pub fn tuned(&self, game: impl Into<Replay>) -> Replay {
        let mut replay = game.into();
        let ticks = |time: Option<Duration>| Some(replay.setup.rules.ticks_in(time?));
        let [move_delay, move_interval, drop_interval] = [self.das, self.arr, self.soft_drop].map(ticks);
        replay.setup.tuning = Tuning { move_delay, move_interval, drop_interval };
        replay
    }

    pub fn look(&self, abilities: Abilities) -> Look {
        let Config { theme, ghost, grid, previews, effects, .. } = *self;
        Look { abilities, theme, ghost, grid, previews, effects }
    }
}
