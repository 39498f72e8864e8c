//! A round is one game for a single player, or two games that are played against each other.
//!
//! The `game` module simulates one board. This module adds what lies around the boards: it feeds each
//! player's keys to their game, passes garbage (the grey rows with which one player attacks the other)
//! between the two, collects statistics and decides who has won. A match is a series of rounds.
//!
//! A round is deterministic. After it has been created from its setup (its rules, mode, seed and starting
//! board) it changes in only two ways: [`Round::tick`] advances time by one tick, the game's fixed time step,
//! and [`Round::apply`] applies an [`Event`], such as a key press, to one player. The same setup and the same
//! events at the same ticks therefore always give the same round. Replays, undo and network play all rely on
//! that.
//!
//! The main types are:
//!
//! - [`Round`], which holds one or two players and is indexed by [`Side`] (the first or the second player).
//!   Start reading there.
//! - [`Player`], the state of one player: their game, their held keys and their statistics.
//! - [`Outcome`], which says who has won a round, and [`MatchScore`], the score of a match.
//! - [`Opponent`] and [`HumanMatch`], which describe who plays in a match against a bot and in a match
//!   between two humans. [`Venue`] says whether those share a keyboard or play over a network.

mod event;
mod finesse; // The fewest keys for each placement, against which wasted keys are counted.
mod highlights; // The latest moments of a game that the screen reacts to.
mod human_match;
mod match_score;
mod name;
mod opponent;
mod outcome;
mod player;
mod side;
mod state; // `Round` itself.
mod stats;
#[cfg(test)]
mod tests;

pub use event::Event;
pub use finesse::FINESSE_KEYS;
pub use highlights::{RecentClear, RecentHardDrop};
pub use human_match::{HumanMatch, Venue};
pub use match_score::MatchScore;
pub use name::{InvalidName, PlayerName};
pub use opponent::Opponent;
pub use outcome::Outcome;
pub use player::Player;
pub use side::Side;
pub use state::Round;
