//! The coach, which gives hints, reviews games, schedules drills, tracks progress and provides training.
//!
//! This module only computes. It reads replays and saved records, and returns values and phrases that the
//! screens and the command line present. Its entry points are:
//!
//! - [`review()`], which grades every move of a replay and returns a [`Review`];
//! - [`hint()`], which suggests a placement for the falling piece;
//! - [`Mistake`], which judges another attempt at a position in which the player went wrong;
//! - [`drill_cards()`], which decides which of those positions a *drill* (a session of such attempts) shows
//!   next;
//! - [`GameHistory`] and [`commonest_weakness`], which summarise the player's games over time;
//! - [`training`], which holds the lessons and exercises.
//!
//! # How a move is graded
//!
//! A move is not compared with the engine's choice, but with the best move that this player could have made.
//!
//! 1. [`piece_inputs`], [`pace`] and [`habits`] measure from the replay how fast the player is and which keys
//!    they use. From that, [`reach`] lists the placements that they can get to before gravity intervenes.
//! 2. [`lookahead`] follows a placement through the next two pieces, placed as [`later_pieces`] expects a
//!    person to place them. It scores the boards on the way with [`board_cost`].
//! 3. [`plans`] looks at the rest of the game for a plan that justifies an overhang: a T-spin, say, or an
//!    *opener* (a fixed way to stack the first pieces) from the [`opener_book`]. [`perfect_clear`] looks for
//!    a *perfect clear*, which empties the board.
//! 4. [`judge`] picks the best placement, and collects the facts about the one that was played.
//! 5. [`grading`] applies an ordered list of named rules to those facts, and the first that applies sets the
//!    move's loss and its [`Grade`].
//! 6. [`flaw`] puts into words what is wrong with the move, and [`purpose`] what the better move is good for.
//!    The result is a [`Verdict`].
//!
//! A review does this for every piece. It then rates the course of the game with [`standing`], and picks the
//! mistakes to show with [`key_mistakes`].
//!
//! Start reading at [`judge`], and then [`grading`]. `docs/coach.md` describes the behaviour for players.

mod advice;
mod board_cost;
mod cell_set;
mod drill_cards;
mod effect;
pub mod error;
mod flaw;
mod grade;
mod grading;
mod habits;
mod hint;
mod judge;
mod key_mistakes;
mod later_pieces;
mod lookahead;
mod mistake;
mod opener_book;
mod opener_variation;
mod pace;
mod perfect_clear;
mod piece_inputs;
mod plans;
mod progress;
mod purpose;
mod reach;
mod review;
mod standing;
#[cfg(test)]
mod tests;
pub mod training;
mod verdict;
mod weakness;
mod wording;

pub use advice::Advice;
pub use drill_cards::{DrillCard, drill_cards};
pub use error::{check_supported, unsupported_message};
pub use grade::Grade;
pub use hint::{Hint, HintRequester, hint};
pub use mistake::Mistake;
pub use progress::{
    GameHistory, Metric, RECENT_GAMES, RoundsAgainst, VersusOpponent, can_review, counts_towards_progress,
};
pub use review::{Review, review};
pub use verdict::Verdict;
pub use weakness::{CommonestWeakness, commonest_weakness};
