//! The screens of a match between two humans, which the menu calls "Play a friend".
//!
//! [`MatchSetupScreen`] chooses the game and the way to play. It leads to [`KeyboardMatchScreen`] for two
//! players at one keyboard, or to [`NetworkMatchScreen`] for a match over a network. The other modules are
//! parts of those screens.

mod finished_round;
mod input_cooldown;
mod invitation;
mod match_menu;
mod messages;
mod network;
mod network_view;
mod one_keyboard;
mod setup;
mod setup_row;

pub use network::NetworkMatchScreen;
pub use one_keyboard::KeyboardMatchScreen;
pub use setup::MatchSetupScreen;
