//! Unit tests of the settings, and the helpers that they share.
//!
//! `reading` tests the parsing of `config.toml`, and `writing` tests printing and saving it. `values` tests
//! how values are rounded, stepped in the menu and passed on to a game. `keymap` tests the built-in layouts
//! of keys, and the substitutes for keys that a terminal cannot send.

mod keymap;
mod reading;
mod values;
mod writing;

use super::read::parse;
use super::{Binding, Config, KeySet, SETTINGS, Setting};
use crate::terminal::Key;

/// Returns the settings that a `config.toml` with this text gives. Panics if the text has an error.
pub fn parse_config(text: &str) -> Config {
    parse(text).unwrap().config
}

fn key_named(name: &str) -> Key {
    Key::from_name(name).unwrap()
}

/// Returns the binding (a command with its default keys) that has this name in `config.toml`. It searches
/// both sets of keys: that of a single player, and that of two players at one keyboard.
fn binding_named(name: &str) -> &'static Binding {
    KeySet::ALL.into_iter().flat_map(KeySet::bindings).find(|binding| binding.name == name).unwrap()
}

/// Returns the description of the field of [`Config`] that has this name in `config.toml`.
fn setting_named(name: &str) -> &'static Setting {
    SETTINGS.iter().find(|setting| setting.name == name).unwrap()
}
