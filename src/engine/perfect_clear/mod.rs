//! An exact solver for perfect clears, which are line clears that leave the board empty.
//!
//! A [`Problem`] has a [`Field`], which is the lowest few rows of a board, and a [`Pattern`], which is a set
//! of queues of pieces. Its [`AllowedMoves`] give the rotation rules, and say whether hold may be used. Its
//! [`Answer`] says how many of the queues can fill the field, and gives one [`Solution`].
//!
//! Playing out every move for every queue would be far too slow, since a pattern can stand for millions of
//! queues. The solver asks two simpler questions instead:
//!
//! 1. In which ways can the empty cells be divided into the shapes of pieces? Each way is a *tiling*, and its
//!    shapes are [`tiles`]. This ignores the order of the pieces and how they would get there. The [`tiler`]
//!    lists the tilings, and [`piece_supply`] restricts it to sets of pieces that some queue contains.
//! 2. Which queues can build a given tiling? Each piece must come at a time when it has support and can be
//!    steered into position. [`build_order`] answers this for all queues at once, by walking the
//!    [`queue_tree`], in which queues that begin alike share a branch.
//!
//! ```text
//! field         a tiling      The L covers the J, so the J must be placed first.
//! X . . . X     X L L L X
//! X . . . X     X L J J X
//! X X . X X     X X J X X
//! X X . X X     X X J X X
//! ```
//!
//! A queue that has been solved is marked in the tree and never looked at again, and the search ends once no
//! queue is left. [`solver`] drives all this, so start reading there. [`jobs`] shares it among threads.
//!
//! A field that needs more than [`MAX_TILED_PIECES`] pieces has too many tilings, so its first pieces are
//! played out move by move, and only the rest is tiled.

mod bit_set;
mod build_order;
mod field;
mod jobs;
mod pattern;
mod piece_supply;
mod problem;
mod queue_tree;
mod solution;
mod solver;
#[cfg(test)]
mod tests;
mod tiler;
mod tiles;

pub use build_order::MAX_TILED_PIECES;
// `MAX_HEIGHT` is the most rows that a field can have.
pub use field::{Field, FieldError, MAX_HEIGHT};
pub use pattern::{MAX_QUEUE_LENGTH, Pattern, PatternError};
pub use problem::{AllowedMoves, Answer, Problem, QueueTooShort, SolverProgress};
// `cells_on_original_board` places a solution's pieces as if no line were removed, so that they can all be
// drawn in one picture.
pub use solution::{Solution, cells_on_original_board};
