//! Every setting: its type, its default and its meaning.

use super::bindings::{Binding, KeySet, Preset};
use super::keymap::Keymap;
use super::value::{Bounded, Millis, OrAuto, SetByName, UpTo, Value};
use crate::game::mode::ENDLESS;
use crate::game::rules::{CLASSIC, MAX_LEVEL, MODERN, NES, USUAL_TICK};
use crate::game::{Aids, Mode, Rules, Tuning};
use crate::replay::Replay;
use crate::round::{Name, Opponent, Series, Venue};
use crate::terminal::Key;
use crate::view::{Abilities, Look, Theme};

type StartLevel = Bounded<1, MAX_LEVEL>;
type NesLevel = Bounded<{ NES.first_level }, { NES.highest_start }>;
pub type BotNumber = Bounded<1, { Opponent::STRONGEST }>;
pub type Rounds = Bounded<1, { Series::LONGEST }>;
type Megabytes = Bounded<0, 1_000_000, 100>;
type Exact = Millis<1000, 1>;
type WholeTicks = Millis<1000, { USUAL_TICK.as_millis() as u64 }>;
const MOST_PREVIEWS: u32 = MODERN.previews as u32;

/// On which pieces a turn or hold acts that is held before they come.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr, strum::VariantArray)]
#[strum(serialize_all = "lowercase")]
pub enum InitialKeys {
    First,
    Every,
}

impl SetByName for InitialKeys {}
impl SetByName for Theme {}
impl SetByName for Preset {}
impl SetByName for &'static Rules {}
impl SetByName for &'static Mode {}

/// What the menu has more to say about.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Topic {
    /// It applies from the next game.
    Handling,
    /// As `Handling`, and only where releases are reported.
    HeldKeys,
    Keys,
    /// Some rules have none.
    Ghost,
    /// As `HeldKeys`, for the second player at one keyboard.
    SecondPlayer,
    /// It is typed, where a match is set up.
    Name,
}

/// A field of [`Config`] as the file and the menu present it.
pub struct Setting {
    pub name: &'static str,
    pub label: &'static str,
    pub meaning: &'static str,
    pub value: fn(&Config) -> &dyn Value,
    value_mut: fn(&mut Config) -> &mut dyn Value,
    copy: fn(to: &mut Config, from: &Config),
    pub topic: Option<Topic>,
}

/// Makes [`Config`], its default and [`SETTINGS`] from one list, so that they cannot disagree.
macro_rules! settings {
    ($($field:ident: $type:ty = $default:expr, $label:literal, $meaning:literal $(, $topic:ident)?;)*) => {
        #[derive(Clone, Debug, PartialEq, Eq)]
        pub struct Config { $(pub $field: $type,)* pub keys: Keymap, pub seat_keys: Keymap }

        impl Default for Config {
            fn default() -> Config {
                let [keys, seat_keys] = KeySet::BOTH.map(|set| Keymap::new(set, Preset::Arrows, Default::default()));
                Config { $($field: $default,)* keys, seat_keys }
            }
        }

        pub const SETTINGS: &[Setting] = &[$(Setting {
            name: stringify!($field), label: $label, meaning: $meaning,
            value: |config| &config.$field,
            value_mut: |config| &mut config.$field,
            copy: |to, from| to.$field.clone_from(&from.$field),
            topic: [$(Topic::$topic)?].first().copied(),
        }),*];
    };
}

// The name in the file and in `Config`, the type, the default, the label, the meaning and any topic.
settings! {
    das: OrAuto<WholeTicks, 150> = OrAuto(None), "Repeat delay (DAS)",
        "Milliseconds before a held move repeats, in steps of 10; auto is 150.", HeldKeys;
    arr: OrAuto<Exact, 20> = OrAuto(None), "Repeat interval (ARR)",
        "Milliseconds between repeats; 0 is instant, auto is 20 in modern, else 40.", HeldKeys;
    soft_drop: OrAuto<Exact, 20> = OrAuto(None), "Soft drop",
        "Milliseconds a row while held; 0 is instant, auto is 20 in modern, else 30.", HeldKeys;
    das_cut: WholeTicks = Millis::new(0), "DAS cut",
        "Milliseconds for which a held move pauses after a turn or a new piece; 0 is off.", HeldKeys;
    soft_drop_first: bool = true, "Soft drop first",
        "With soft drop held, an instant move falls into a gap instead of flying over it.", HeldKeys;
    initial_keys: InitialKeys = InitialKeys::First, "Initial turn and hold",
        "A turn or hold key that is kept down acts on the first piece after a countdown, or on every new piece.", HeldKeys;
    drop_guard: WholeTicks = Millis::new(100), "Drop guard",
        "Milliseconds for which a hard drop is ignored after a piece locks by itself; 0 is off.", Handling;
    countdown: Millis<5000, 100> = Millis::new(1500), "Countdown",
        "Milliseconds of 3, 2, 1 before a timed game, in steps of 100; 0 starts it at once.";
    theme: Theme = Theme::Default, "Theme", "How the pieces look.";
    ghost: bool = true, "Ghost", "Show where the piece will land.", Ghost;
    grid: bool = true, "Grid", "Show a dot in each empty cell.";
    previews: UpTo<MOST_PREVIEWS> = UpTo(Bounded(MOST_PREVIEWS)), "Previews",
        "How many of the next pieces show, at most: only modern has more than one.";
    effects: bool = true, "Effects", "Animate cleared rows.";
    rules: &'static Rules = &CLASSIC, "Start with rules", "The rule set that a bare `modoki` starts.";
    mode: &'static Mode = &ENDLESS, "Start with mode", "The mode that a bare `modoki` starts.";
    level: StartLevel = Bounded(1), "Start at level", "The level that a bare `modoki` starts at.";
    nes_level: NesLevel = Bounded(0), "Start nes at level",
        "The level that nes rules start at, whose levels are their own.";
    opponent: BotNumber = Bounded(1), "Start with opponent", "The bot's level in versus.";
    replay_limit: Megabytes = Bounded(500), "Replays kept (MB)",
        "Megabytes of replays; past that the oldest ordinary ones go. Bests stay.";
    name: Name = Name::default(), "Your name", "What a friend sees you as; if it is empty, your login name.", Name;
    second_name: Name = Name::default(), "Friend's name", "What the right player at one keyboard is called.", Name;
    second_das: OrAuto<WholeTicks, 150> = OrAuto(None), "Right player's DAS",
        "The repeat delay of the right player at one keyboard, in milliseconds.", SecondPlayer;
    second_arr: OrAuto<Exact, 20> = OrAuto(None), "Right player's ARR",
        "The repeat interval of the right player at one keyboard, in milliseconds.", SecondPlayer;
    second_soft_drop: OrAuto<Exact, 20> = OrAuto(None), "Right player's soft drop",
        "The soft drop of the right player at one keyboard, in milliseconds a row.", SecondPlayer;
    preset: Preset = Preset::Arrows, "Keys", "The set of keys to start from. Keys that you have chosen yourself stay as they are.", Keys;
}

/// One change in the menu. It is made again to the file, which something else may have changed meanwhile.
pub enum Change {
    /// To the value that it has in this config.
    Set(&'static Setting, Box<Config>),
    Bind(&'static Binding, Key),
    /// Back to the preset's keys.
    Reset(&'static Binding),
    /// For each of [`Keymap::copies`].
    ResetCopies,
}

impl Config {
    /// None if the setting does not allow that word. The keys are made once the whole file is read.
    pub(super) fn set(&mut self, setting: &Setting, word: &str) -> Option<()> {
        (setting.value_mut)(self).read(word.trim())
    }

    pub fn keymap(&self, set: KeySet) -> &Keymap {
        if set == KeySet::OnePlayer { &self.keys } else { &self.seat_keys }
    }

    pub(super) fn keymap_mut(&mut self, set: KeySet) -> &mut Keymap {
        if set == KeySet::OnePlayer { &mut self.keys } else { &mut self.seat_keys }
    }

    /// The change to what a player has typed. None if the setting does not allow that.
    pub fn typed(&self, setting: &'static Setting, word: &str) -> Option<Change> {
        let mut typed = Box::new(self.clone());
        typed.set(setting, word).map(|()| Change::Set(setting, typed))
    }

    /// The change to a setting's next value, or to the one before.
    pub fn step(&self, setting: &'static Setting, forward: bool) -> Change {
        let mut stepped = Box::new(self.clone());
        (setting.value_mut)(&mut stepped).step(forward);
        Change::Set(setting, stepped)
    }

    /// Gives another binding that the change took a key from, if the player should hear of that.
    pub fn apply(&mut self, change: &Change) -> Option<&'static Binding> {
        match change {
            Change::Set(setting, stepped) => {
                (setting.copy)(self, stepped);
                self.keys.set_preset(self.preset);
                None
            }
            Change::Bind(binding, key) => {
                self.keymap_mut(binding.command.key_set()).bind(binding.command, *key)
            }
            Change::Reset(binding) => self.keymap_mut(binding.command.key_set()).reset(binding),
            Change::ResetCopies => {
                self.keys.reset_copies();
                None
            }
        }
    }

    /// A game that has not begun, with the handling of each player at this keyboard.
    pub fn tuned(&self, game: impl Into<Replay>) -> Replay {
        let mut replay = game.into();
        let (rules, setup) = (replay.setup.rules, &mut replay.setup);
        if !rules.has_instant_keys() {
            return replay;
        }
        let tuning = |das: Option<WholeTicks>, arr: Option<Exact>, soft_drop: Option<Exact>| Tuning {
            move_delay: das.map(|time| rules.ticks_in(time.0)),
            move_interval: arr.map(|time| time.0),
            drop_interval: soft_drop.map(|time| time.0),
        };
        setup.tuning = tuning(self.das.0, self.arr.0, self.soft_drop.0);
        setup.aids = Aids {
            drop_guard: rules.ticks_in(self.drop_guard.0),
            das_cut: rules.ticks_in(self.das_cut.0),
            soft_drop_first: self.soft_drop_first,
            initial_keys: self.initial_keys == InitialKeys::Every,
        };
        if let Some(people) = replay.people.as_mut().filter(|people| people.venue == Venue::Keyboard) {
            people.second.tuning = tuning(self.second_das.0, self.second_arr.0, self.second_soft_drop.0);
            people.second.aids = setup.aids;
        }
        replay
    }

    pub fn look(&self, abilities: Abilities) -> Look {
        let Config { theme, ghost, grid, previews: UpTo(Bounded(previews)), effects, .. } = *self;
        Look { abilities, theme, ghost, grid, previews: previews as usize, effects }
    }
}
