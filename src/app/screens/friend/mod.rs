//! The screens of a match between people.

mod afterplay;
mod invitation;
mod look_back;
mod match_menu;
mod network;
mod network_view;
mod one_keyboard;
mod setup;
mod words;

pub use {network::NetworkMatch, one_keyboard::KeyboardMatch, setup::MatchSetup};
