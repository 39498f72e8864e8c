//! The rule sets: the variants of the game that a player can choose, such as `classic` and `modern`.
//!
//! A rule set is a value of type [`Rules`]. It holds everything in which the variants differ, including
//! the kick table, the spin rule and the attack table. Other code reads those values, and does not ask
//! which rule set it is playing. A table that is costly to derive from them is kept in a [`RulesCache`].
//!
//! Start reading at `rule_set.rs`, which defines [`Rules`]. `registry.rs` looks rule sets up by name and
//! *revision*, the version number of their gameplay. Each has a file of its own:
//!
//! - [`CLASSIC`] is this program's own default: one preview and a ghost, but no hold, kicks or spins.
//! - [`CONSOLE`] is the barest form of the game: one speed, and no preview, ghost or hard drop.
//! - [`SPACE`] has pieces whose cells differ in colour, and which rotate only clockwise.
//! - [`NES`] reproduces the game on the NES.
//! - [`MODERN`] has hold, five previews, SRS kicks, T-spins and attack.
//! - [`LEAGUE`] is `modern` with the kicks, spins, attack and garbage of TETR.IO's Tetra League.
//!
//! Among the parts of a rule set, [`Gating`] says whether a key acts at once or waits for a later tick,
//! [`PanelSet`] chooses the panels beside the board, and a [`DieFace`] is one outcome of a roll of the NES
//! randomiser. [`DEFAULT_TICK`] is the usual step of the game's clock, and no game lasts longer than
//! [`MAX_TICKS`].
//!
//! # Adding a rule set
//!
//! Write a module here that states how it differs from an existing rule set, and add it at the end of
//! [`Rules::REGISTERED`]:
//!
//! ```text
//! pub static BLIND: Rules =
//!     Rules { name: "blind", revision: 1, title: "Blind", summary: "...", previews: 1, ..MODERN };
//! ```
//!
//! The command-line flags, the menus, the engine (the bots' search) and the coach (hints and reviews) then
//! support it, and the tests that compare the engine with the game cover it.
//!
//! A saved replay must play the same for ever, so a released rule set is never changed. Register a second
//! value with the same name and a higher revision beside it.

mod cache;
mod classic;
mod console;
mod league;
mod modern;
mod nes;
mod registry;
mod rule_set;
mod space;

pub use cache::RulesCache;
pub use league::{LEAGUE, TETRIO_ALL_MINI, TETRIO_ALL_MINI_PLUS, TETRIO_T_SPINS};
pub use rule_set::{
    Colouring, DEFAULT_TICK, DieFace, Gating, LevelProgress, MAX_LEVEL, MAX_TICKS, PanelSet, Randomiser,
    Rules,
};
pub use {classic::CLASSIC, console::CONSOLE, modern::MODERN, nes::NES, space::SPACE};

impl Rules {
    /// Every revision of every rule set. Menus show the rule sets in this order. If the chosen rule set does
    /// not support the chosen mode (such as versus), the first one here that does is used instead.
    #[rustfmt::skip]
    pub const REGISTERED: &[&Rules] = &[
        &CLASSIC,
        &MODERN,
        &LEAGUE,
        &NES,
        &SPACE,
        &CONSOLE,
    ];

    /// The variants of `league` that top out as TETR.IO does, one for each of its spin rules. They keep the
    /// name `league`, and a player cannot choose them. They are for imported games, and for practice from a
    /// position of such a game.
    pub const TETRIO_VARIANTS: &[&Rules] = &[&TETRIO_T_SPINS, &TETRIO_ALL_MINI, &TETRIO_ALL_MINI_PLUS];
}
