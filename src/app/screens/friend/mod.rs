//! The screens of a match between people.

mod keyboard;
mod menu;
mod setup;
mod words;

pub use {keyboard::KeyboardMatch, setup::MatchSetup};
