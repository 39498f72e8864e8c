//! The screens of a match between people.

mod invitation;
mod match_menu;
mod network;
mod network_view;
mod one_keyboard;
mod setup;
mod words;

use std::time::Duration;

pub use {network::NetworkMatch, one_keyboard::KeyboardMatch, setup::MatchSetup};

/// For so long after a round's end, a key that plays is still meant for that round.
const AFTERPLAY: Duration = Duration::from_secs(1);
