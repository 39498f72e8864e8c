//! One board and its rules: no clock, no I/O and no floats. The caller passes time with [`Gates::tick`].

pub mod attack;
pub mod board;
pub mod garbage;
mod gates;
mod handling;
mod input;
pub mod kicks;
pub mod location;
mod lock;
pub mod mode;
mod piece;
pub mod random;
pub mod rotation;
pub mod rules;
mod scoring;
pub mod setup;
pub mod spin;
mod state;
#[cfg(test)]
pub mod tests;

pub use attack::AttackRule;
pub use board::{Board, HEIGHT, Row, RowSet, WIDTH};
pub use gates::{Controller, Gates};
pub use handling::{Handling, HandlingOptions, HandlingOverrides, KeyIntervals};
pub use input::{Action, Input};
pub use kicks::KickTable;
pub use mode::{Goal, Mode, RankedBy};
pub use piece::{Block, BlockColour, ParsePieceError, Piece, PieceKind, Point, SPRITE_SIZE, Sprite};
pub use scoring::{Clear, Scoring, Streak};
pub use spin::{Spin, SpinRule};
pub use state::{Game, LockedPiece, Phase};
pub use {lock::LockRule, rotation::Pivot, rules::Rules, setup::PlayerSetup, setup::Setup};
