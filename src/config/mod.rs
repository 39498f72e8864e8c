//! The player's settings, and `config.toml`.

mod bindings;
mod keymap;
mod read;
mod settings;
#[cfg(test)]
pub mod tests;
mod value;
mod write;

pub use bindings::{BINDINGS, Binding, Command, KeySet};
pub use keymap::Keymap;
pub use read::{Loaded, load, path};
pub use settings::{BotNumber, Change, Config, Rounds, SETTINGS, Setting, Topic};
pub use value::Value;
pub use write::{describe, save};
