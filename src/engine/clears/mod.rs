//! The exact solver of perfect clears. It tiles the empty cells first, and only then asks in which orders
//! a tiling can be built, for all queues at once.

mod builder;
mod field;
mod pattern;
mod queues;
mod shown;
mod solver;
mod supply;
#[cfg(test)]
mod tests;
mod tiler;
mod tiles;

pub use builder::MOST_TILES;
pub use field::{Field, FieldError, MAX_HEIGHT};
pub use pattern::{MAX_LENGTH, Pattern, PatternError};
pub use shown::spread_out;
pub use solver::{AllowedMoves, Answer, Headway, Problem, QueueTooShort, Solution};
