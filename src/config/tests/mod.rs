//! Unit tests of the settings, and the helpers that they share.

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

/// Returns the binding, for one player or for two, that has this name in the file.
fn binding_named(name: &str) -> &'static Binding {
    KeySet::ALL.into_iter().flat_map(KeySet::bindings).find(|binding| binding.name == name).unwrap()
}

fn setting_named(name: &str) -> &'static Setting {
    SETTINGS.iter().find(|setting| setting.name == name).unwrap()
}
