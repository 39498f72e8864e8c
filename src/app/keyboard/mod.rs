//! Turns the keys that the terminal reports into key events for screens, and into inputs for a game.
//!
//! ```text
//!   raw key ---- KeyTracker::track ----> key event ---- KeyTracker::input_for_game ----> game input
//! ```
//!
//! [`resolve`] decides which key the player means, whatever their layout and the modifiers that they hold.
//! [`tracker`] remembers which keys are down, which tells presses from repeats. On a terminal that reports no
//! releases, each key is a *tap*: an input that acts once and is never held.

mod resolve;
#[cfg(all(test, unix))]
mod tests;
mod tracker;

pub use resolve::KeyContext;
pub use tracker::{KeyTracker, PlayerAction};
