//! The player's settings, and `config.toml`.

mod keymap;
mod read;
mod settings;
#[cfg(test)]
pub mod tests;
mod value;
mod write;

pub use keymap::{BINDINGS, Binding, Command, Keymap};
pub use read::{Loaded, load, path};
pub use settings::{BotNumber, Config, SETTINGS, Setting, StartLevel};
pub use value::Value;
pub use write::{describe, save};
