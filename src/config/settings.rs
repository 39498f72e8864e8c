//! The list of all settings, from which the [`Config`] struct and the [`SETTINGS`] table are generated.
//!
//! Many settings are about *handling*, which is how held keys behave. DAS (delayed auto shift) is the time
//! for which a move key must be held before it repeats, and ARR (auto repeat rate) is the time between the
//! repeats.

use super::bindings::{KeySet, Preset};
use super::keymap::Keymap;
use super::value::{Bounded, ChosenByName, CountUpTo, Megabytes, Millis, OrAuto, SettingValue};
use crate::game::mode::ENDLESS;
use crate::game::rules::{CLASSIC, DEFAULT_TICK, MAX_LEVEL, MODERN, NES};
use crate::game::{Mode, Rules};
use crate::round::{MatchScore, Opponent, PlayerName};
use crate::view::Theme;

// `Bounded<MIN, MAX, STEP>` is a whole number that the settings menu changes by `STEP`, which is optional.
// `Millis<MAX, RESOLUTION>` is a time in milliseconds. `CountUpTo<MAX>` is a count that may also be written
// as `true` (the maximum) or `false` (0). `OrAuto<T, START_MS>` is either a `T` or `auto`, which leaves the
// choice to the rule set.

/// The level of the built-in bot, from the weakest to the strongest.
pub type BotLevel = Bounded<{ Opponent::MIN_BOT_STRENGTH }, { Opponent::MAX_BOT_STRENGTH }>;
/// The number of rounds that a player must win to win a match.
pub type RoundsToWin = Bounded<1, { MatchScore::MAX_FIRST_TO }>;
type StartLevel = Bounded<1, MAX_LEVEL>;
/// The start level under the NES rules, which number their levels from 0.
type NesStartLevel = Bounded<{ NES.first_level }, { NES.max_start_level }>;
/// A time of up to a second, exact to the millisecond.
type ExactMillis = Millis<1000, 1>;
/// A time of up to a second, rounded to whole ticks. A tick is the game's step of 10 ms.
type TickMillis = Millis<1000, { DEFAULT_TICK.as_millis() as u64 }>;
/// A time of up to five seconds, rounded to tenths of a second.
type CountdownMillis = Millis<5000, 100>;

/// The largest number of upcoming pieces that any rule set shows.
const MAX_PREVIEWS: u32 = MODERN.previews as u32;
/// When the player raises or lowers a DAS of `auto` in the menu, it is treated as this many milliseconds.
const TYPICAL_DAS_MS: u64 = 150;
/// Like [`TYPICAL_DAS_MS`], but for the ARR and the soft drop interval.
const TYPICAL_REPEAT_MS: u64 = 20;

/// Which pieces are affected by a rotate or hold key that is already down when they spawn. Other games call
/// this IRS and IHS (the initial rotation and initial hold systems).
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr, strum::VariantArray)]
#[strum(serialize_all = "lowercase")]
pub enum InitialKeys {
    /// Only the first piece after a countdown.
    First,
    Every,
}

/// Which kind of background the colours of text are chosen for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr, strum::VariantArray)]
#[strum(serialize_all = "lowercase")]
pub enum BackgroundChoice {
    /// The one that the terminal reports.
    Auto,
    Dark,
    Light,
}

// This marker trait makes a type usable as a setting, whose value is one of a fixed list of names.
impl ChosenByName for InitialKeys {}
impl ChosenByName for BackgroundChoice {}
impl ChosenByName for Theme {}
impl ChosenByName for Preset {}
impl ChosenByName for &'static Rules {}
impl ChosenByName for &'static Mode {}

/// A group of related settings. Each is a tab of the settings screen, and a part of what `modoki config`
/// prints.
#[derive(Clone, Copy, PartialEq, Eq, strum::VariantArray)]
pub enum Section {
    Look,
    Keys,
    Handling,
    Game,
    /// The settings and keys of two players who share a keyboard.
    TwoPlayers,
}

impl Section {
    pub fn title(self) -> &'static str {
        match self {
            Section::Look => "Look",
            Section::Keys => "Keys",
            Section::Handling => "Handling",
            Section::Game => "Game",
            Section::TwoPlayers => "Two players",
        }
    }
}

/// Something that the terminal or the rules must offer for a setting to have an effect.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Requirement {
    /// A terminal that reports when a key is released.
    KeyReleases,
    /// A terminal that has the palette of 256 colours.
    FullColour,
    /// Either that palette, or a theme that does not rely on colours.
    ThemeColours,
    /// A terminal and a theme that can show the edges of blocks.
    BlockEdges,
    /// Rules that let the player change how keys repeat.
    AdjustableTiming,
    /// Rules that do not use the bare layout, whose look is fixed.
    FullLayout,
    /// Rules that show a ghost piece.
    Ghost,
    /// Rules that show enough next pieces for the setting to limit them.
    Previews,
    /// Default rules under which the default mode can be played.
    CompatibleMode,
    /// Default rules that have levels, numbered from 1.
    OrdinaryLevels,
    /// Default rules whose levels are numbered from 0.
    NesLevels,
}

/// The description of one field of [`Config`], through which `config.toml` and the menu access the field.
pub struct Setting {
    /// The name in `config.toml`, which is also the name of the field.
    pub name: &'static str,
    /// The name in the settings menu.
    pub label: &'static str,
    /// The help text in the menu and in the output of `modoki config`.
    pub description: &'static str,
    /// The setting's section, or `None` for a player's name, which is typed where a match is set up.
    pub section: Option<Section>,
    /// What the setting needs in order to have an effect.
    pub requirements: &'static [Requirement],
    get_field: fn(&Config) -> &dyn SettingValue,
    get_field_mut: fn(&mut Config) -> &mut dyn SettingValue,
    copy_field: fn(source: &Config, destination: &mut Config),
}

impl Setting {
    /// Returns the value that this setting has in `config`.
    pub fn value<'a>(&self, config: &'a Config) -> &'a dyn SettingValue {
        (self.get_field)(config)
    }

    pub(super) fn value_mut<'a>(&self, config: &'a mut Config) -> &'a mut dyn SettingValue {
        (self.get_field_mut)(config)
    }

    /// Gives this setting the same value in `destination` as it has in `source`.
    pub(super) fn copy_value(&self, source: &Config, destination: &mut Config) {
        (self.copy_field)(source, destination);
    }
}

/// Generates [`Config`], its default and [`SETTINGS`] from one list, so that they cannot disagree.
///
/// The name of each field is also its name in `config.toml`, so renaming one would break players' files.
macro_rules! define_settings {
    ($(
        $field:ident: $type:ty {
            default: $default:expr,
            label: $label:literal,
            description: $description:literal,
            section: $section:expr,
            requires: [$($requirement:ident),*],
        }
    )*) => {
        /// The value of every setting, and the key bindings.
        #[derive(Clone, Debug, PartialEq, Eq)]
        pub struct Config {
            $(
                #[doc = $description]
                pub $field: $type,
            )*
            /// The keys of a player who has the keyboard to themselves.
            pub keys: Keymap,
            /// The keys of two players who share a keyboard.
            pub two_player_keys: Keymap,
        }

        impl Default for Config {
            fn default() -> Config {
                Config {
                    $($field: $default,)*
                    keys: default_keymap(KeySet::OnePlayer),
                    two_player_keys: default_keymap(KeySet::TwoPlayers),
                }
            }
        }

        /// Every setting, in the order in which `modoki config` and each tab of the menu list them.
        pub const SETTINGS: &[Setting] = &[$(
            Setting {
                name: stringify!($field),
                label: $label,
                description: $description,
                section: $section,
                requirements: &[$(Requirement::$requirement),*],
                get_field: |config| &config.$field,
                get_field_mut: |config| &mut config.$field,
                copy_field: |source, destination| destination.$field.clone_from(&source.$field),
            },
        )*];
    };
}

define_settings! {
    theme: Theme {
        default: Theme::Default,
        label: "Theme",
        description: "Chooses the colours of the pieces and the menus. If colours are hard to tell apart, \
                      try colourblind, patterns or ascii.",
        section: Some(Section::Look),
        requires: [ThemeColours, FullLayout],
    }
    background: BackgroundChoice {
        default: BackgroundChoice::Auto,
        label: "Background",
        description: "Says whether your terminal is dark or light, so that text gets colours you can read. \
                      With auto, modoki asks the terminal.",
        section: Some(Section::Look),
        requires: [FullColour],
    }
    block_edges: bool {
        default: true,
        label: "Block edges",
        description: "Draws a thin line between blocks. Turn it off if your font shows gaps or stray \
                      marks.",
        section: Some(Section::Look),
        requires: [BlockEdges, FullLayout],
    }
    ghost: bool {
        default: true,
        label: "Ghost piece",
        description: "Shows where the piece will land.",
        section: Some(Section::Look),
        requires: [Ghost],
    }
    grid: bool {
        default: true,
        label: "Grid",
        description: "Shows a dot in each empty cell.",
        section: Some(Section::Look),
        requires: [FullLayout],
    }
    effects: bool {
        default: true,
        label: "Effects",
        description: "Animates line clears, hard drops and celebrations. This never changes the timing of \
                      the game.",
        section: Some(Section::Look),
        requires: [FullLayout],
    }
    previews: CountUpTo<MAX_PREVIEWS> {
        default: CountUpTo(Bounded { number: MAX_PREVIEWS }),
        label: "Next pieces",
        description: "Sets how many of the next pieces you see. Only Modern and League show more than one.",
        section: Some(Section::Look),
        requires: [Previews],
    }
    live_statistics: bool {
        default: false,
        label: "Live statistics",
        description: "Shows your pieces per second and your wasted key presses (finesse) in every \
                      game. Timed modes and matches always show them.",
        section: Some(Section::Look),
        requires: [FullLayout],
    }
    das: OrAuto<TickMillis, TYPICAL_DAS_MS> {
        default: OrAuto::AUTO,
        label: "Repeat delay (DAS)",
        description: "Sets how long you hold a move key before the piece starts to slide. It is in \
                      milliseconds, in steps of 10, and auto is 150.",
        section: Some(Section::Handling),
        requires: [AdjustableTiming, KeyReleases],
    }
    arr: OrAuto<ExactMillis, TYPICAL_REPEAT_MS> {
        default: OrAuto::AUTO,
        label: "Repeat interval (ARR)",
        description: "Sets the milliseconds between steps while you hold a move key. 0 slides to the wall \
                      at once. Auto is 20 in Modern and League, else 40.",
        section: Some(Section::Handling),
        requires: [AdjustableTiming, KeyReleases],
    }
    soft_drop: OrAuto<ExactMillis, TYPICAL_REPEAT_MS> {
        default: OrAuto::AUTO,
        label: "Soft drop interval",
        description: "Sets the milliseconds that a piece takes to fall one row while you hold soft drop. 0 \
                      is instant. Auto is 20 in Modern and League, else 30.",
        section: Some(Section::Handling),
        requires: [AdjustableTiming, KeyReleases],
    }
    das_cut: TickMillis {
        default: Millis::new(0),
        label: "Repeat pause (DAS cut)",
        description: "Pauses a held move key for this many milliseconds after you rotate or a new piece \
                      spawns, so that you do not overshoot. 0 turns it off.",
        section: Some(Section::Handling),
        requires: [AdjustableTiming, KeyReleases],
    }
    soft_drop_first: bool {
        default: true,
        label: "Soft drop before moving",
        description: "Lets a piece fall into a gap instead of sliding over it, when you hold soft drop and \
                      a move key with a repeat interval of 0.",
        section: Some(Section::Handling),
        requires: [AdjustableTiming, KeyReleases],
    }
    initial_keys: InitialKeys {
        default: InitialKeys::First,
        label: "Early rotate and hold",
        description: "Chooses whether a rotate or hold key that is already down acts only on the first \
                      piece after a countdown, or on every new piece.",
        section: Some(Section::Handling),
        requires: [AdjustableTiming, KeyReleases],
    }
    drop_guard: TickMillis {
        default: Millis::new(100),
        label: "Hard drop protection",
        description: "Ignores hard drop for this many milliseconds after a piece is fixed in place by \
                      itself, so that you do not drop the next one by accident. 0 turns it off.",
        section: Some(Section::Handling),
        requires: [AdjustableTiming],
    }
    // `CLASSIC` is this program's own plain rule set, with no hold or kicks. It is not the NES rules.
    rules: &'static Rules {
        default: &CLASSIC,
        label: "Default rules",
        description: "Chooses the rules of the game that starts when you open modoki.",
        section: Some(Section::Game),
        requires: [CompatibleMode],
    }
    mode: &'static Mode {
        default: &ENDLESS,
        label: "Default mode",
        description: "Chooses the mode of the game that starts when you open modoki.",
        section: Some(Section::Game),
        requires: [],
    }
    level: StartLevel {
        default: Bounded { number: 1 },
        label: "Start level",
        description: "Sets the level at which a game starts. Pieces fall faster at higher levels.",
        section: Some(Section::Game),
        requires: [OrdinaryLevels],
    }
    nes_level: NesStartLevel {
        default: Bounded { number: 0 },
        label: "NES start level",
        description: "Sets the level at which a game starts under NES rules, which count their levels from \
                      0.",
        section: Some(Section::Game),
        requires: [NesLevels],
    }
    opponent: BotLevel {
        default: Bounded { number: 1 },
        label: "Computer level",
        description: "Sets how well the computer plays against you in Versus, from 1 (easiest) to 10 \
                      (hardest).",
        section: Some(Section::Game),
        requires: [],
    }
    countdown: CountdownMillis {
        default: Millis::new(1500),
        label: "Countdown",
        description: "Sets how long the 3, 2, 1 before a timed game lasts. It is in milliseconds, in steps \
                      of 100, and 0 starts the game at once.",
        section: Some(Section::Game),
        requires: [],
    }
    replay_limit: Megabytes {
        default: Megabytes(Bounded { number: 500 }),
        label: "Replay storage",
        description: "Limits the megabytes that saved replays may use. Above the limit the oldest are \
                      deleted, but never those of your best games.",
        section: Some(Section::Game),
        requires: [],
    }
    name: PlayerName {
        default: PlayerName::default(),
        label: "Your name",
        description: "Sets the name that a friend sees in a match. If it is empty, your login name is used.",
        section: None,
        requires: [],
    }
    second_name: PlayerName {
        default: PlayerName::default(),
        label: "Friend's name",
        description: "Sets the name of the player on the right when two people share this keyboard.",
        section: None,
        requires: [],
    }
    second_das: OrAuto<TickMillis, TYPICAL_DAS_MS> {
        default: OrAuto::AUTO,
        label: "Repeat delay (DAS)",
        description: "Sets the milliseconds before a held move key starts to repeat (DAS), for the player \
                      on the right when two people share this keyboard.",
        section: Some(Section::TwoPlayers),
        requires: [AdjustableTiming, KeyReleases],
    }
    second_arr: OrAuto<ExactMillis, TYPICAL_REPEAT_MS> {
        default: OrAuto::AUTO,
        label: "Repeat interval (ARR)",
        description: "Sets the milliseconds between steps while a move key is held (ARR), for the player on \
                      the right when two people share this keyboard.",
        section: Some(Section::TwoPlayers),
        requires: [AdjustableTiming, KeyReleases],
    }
    second_soft_drop: OrAuto<ExactMillis, TYPICAL_REPEAT_MS> {
        default: OrAuto::AUTO,
        label: "Soft drop interval",
        description: "Sets the milliseconds that a soft drop takes for each row, for the player on the \
                      right when two people share this keyboard.",
        section: Some(Section::TwoPlayers),
        requires: [AdjustableTiming, KeyReleases],
    }
    preset: Preset {
        default: Preset::Arrows,
        label: "Key layout",
        description: "Chooses a ready-made set of keys. Keys that you have changed yourself stay as they \
                      are.",
        section: Some(Section::Keys),
        requires: [],
    }
}

fn default_keymap(set: KeySet) -> Keymap {
    let no_custom_keys = Default::default();
    Keymap::new(set, Preset::Arrows, no_custom_keys)
}

impl Config {
    /// Returns the keymap for one player or the one for two.
    pub fn keymap(&self, set: KeySet) -> &Keymap {
        match set {
            KeySet::OnePlayer => &self.keys,
            KeySet::TwoPlayers => &self.two_player_keys,
        }
    }

    pub(super) fn keymap_mut(&mut self, set: KeySet) -> &mut Keymap {
        match set {
            KeySet::OnePlayer => &mut self.keys,
            KeySet::TwoPlayers => &mut self.two_player_keys,
        }
    }
}
