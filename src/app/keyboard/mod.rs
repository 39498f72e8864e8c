//! From a key as the terminal tells it to a key of a screen, and to an input of a game.

mod meaning;
#[cfg(all(test, unix))]
mod tests;
mod tracker;

pub use {meaning::KeyUse, tracker::Control, tracker::KeyTracker};
