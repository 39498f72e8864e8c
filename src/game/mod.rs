//! The game itself: one board, its falling piece, and the rules that move it.
//!
//! This module is *pure*. It reads no clock, does no I/O and uses no floating-point numbers, so the same
//! setup and the same inputs give the same game on every machine. Replays and network matches depend on that.
//!
//! A [`Game`] is the state of one board. It is created from a [`Setup`], which names a rule set ([`Rules`]),
//! a [`Mode`] and a random seed. The locked blocks are on a [`Board`]. The falling [`Piece`] is a [`Sprite`]
//! (a 4x4 box with four filled cells) and the position of that box.
//!
//! A rule set says how a piece rotates in place ([`Pivot`]), where it goes if that is blocked
//! ([`KickTable`]) and when it locks ([`LockRule`]). What a piece achieves as it locks, even if that is no
//! lines, is a [`Clear`]. The rule set decides whether that counts as a spin ([`SpinRule`]), how many points
//! it earns ([`Scoring`]) and how much garbage it sends ([`AttackRule`]). A [`ClearStreak`] carries the combo
//! and the back-to-back state from one clear to the next.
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
mod exchange; // Sending attacks to an opponent, and receiving theirs.
pub mod garbage;
mod gates;
mod handling; // DAS, ARR and optional protection against slips of the fingers.
pub mod imported; // Following a game that was played in another program.
mod input;
pub mod kicks;
mod lock;
pub mod mode;
mod piece;
mod placing; // Placing a piece without keys or time.
pub mod random;
pub mod rotation;
pub mod rules;
mod scoring;
pub mod setup;
pub mod spin;
pub mod srs_location; // A piece's position in the coordinates that other programs use.
mod state;
mod steps;
#[cfg(test)]
pub mod tests;
pub mod versus;

pub use attack::AttackRule;
pub use board::{BUFFER_ROWS, Board, HEIGHT, Row, RowSet, WIDTH};
pub use garbage::MAX_RISING_ROWS;
// `NesController` holds the buttons and the counters for moving and falling under the NES rules.
pub use gates::{Gates, NesController};
// `KeyPollingIntervals` is for rules under which a key acts only on every nth tick.
pub use handling::{HandlingOptions, KeyPollingIntervals, RepeatTiming, RepeatTimingOverrides};
pub use input::{Action, Input};
pub use kicks::KickTable;
pub use lock::LockRule;
// A mode has a `Goal`, which wins the game, and `RankedBy` says what its high scores are sorted by.
pub use mode::{Goal, Mode, RankedBy};
pub use piece::{
    Block, BlockColour, CELLS_PER_PIECE, ParsePieceError, Piece, PieceKind, Point, SPRITE_SIZE, Sprite,
};
pub use rotation::Pivot;
pub use rules::Rules;
pub use scoring::{Clear, ClearStreak, LockFacts, QUAD_LINES, Scoring};
// `PlayerSetup` is the part of a setup that can differ between the two players of a match.
pub use setup::{PlayerSetup, Setup};
pub use spin::{Spin, SpinRule};
// `Phase` says whether a game has a falling piece, is between pieces or has ended.
pub use state::{Game, LockedPiece, Phase};
pub use versus::VersusRevision;
