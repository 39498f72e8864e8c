//! The game itself: one board, its falling piece, and the rules that move it.
//!
//! This module is *pure*. It reads no clock, does no I/O and uses no floating-point numbers, so the same
//! setup and the same inputs give the same game on every machine. Replays and network matches depend on that.
//!
//! A [`Game`] is the state of one board. It is created from a [`Setup`], which names a rule set ([`Rules`]),
//! a [`Mode`] and a random seed. The locked blocks are on a walled [`Board`]. The falling [`Piece`] is a 4x4
//! [`Sprite`] with a position.
//!
//! Time passes in *ticks*, usually of 10 ms. The caller drives a game through its [`Gates`], which decide on
//! which tick gravity and each key take effect:
//!
//! ```text
//!   Input (tap, press, release) --> Gates::handle_input --+
//!                                                         +--> Game: move, rotate, fall, lock, clear, spawn
//!   the passing of one tick ------> Gates::tick ----------+
//! ```
//!
//! Start reading at [`state`]. Then [`steps`] has what can happen to a game, and [`gates`] has when it
//! happens.

pub mod attack;
pub mod board;
pub mod garbage;
mod gates;
mod handling;
mod input;
pub mod kicks;
mod lock;
pub mod mode;
mod piece;
pub mod random;
pub mod rotation;
pub mod rules;
mod scoring;
pub mod setup;
pub mod spin;
pub mod srs_location;
mod state;
mod steps;
#[cfg(test)]
pub mod tests;

pub use attack::AttackRule;
pub use board::{Board, HEIGHT, Row, RowSet, WIDTH};
pub use gates::{Gates, NesController};
pub use handling::{HandlingOptions, KeyPollingIntervals, RepeatTiming, RepeatTimingOverrides};
pub use input::{Action, Input};
pub use kicks::KickTable;
pub use lock::LockRule;
pub use mode::{Goal, Mode, RankedBy};
pub use piece::{Block, BlockColour, ParsePieceError, Piece, PieceKind, Point, SPRITE_SIZE, Sprite};
pub use rotation::Pivot;
pub use rules::Rules;
pub use scoring::{Clear, ClearStreak, Scoring};
pub use setup::{PlayerSetup, Setup};
pub use spin::{Spin, SpinRule};
pub use state::{Game, LockedPiece, Phase};
