//! The question that the solver of perfect clears is asked, and its answer.
//!
//! A perfect clear is a line clear that leaves the board empty. The *field* is the lowest rows of the board,
//! all of which must be cleared, and a *pattern* is a set of queues of pieces. [`Problem::solve`] turns a
//! [`Problem`] into an [`Answer`].

use super::field::Field;
use super::pattern::Pattern;
use super::solution::Solution;
use crate::engine::ShapeTable;
use crate::game::rules::RulesCache;
use crate::game::{PieceKind, Rules};
use crate::support::text::count_with_noun;

/// The most unsolvable queues that an [`Answer`] lists.
pub const MAX_LISTED_UNSOLVABLE: usize = 100;

/// The question of which queues can fill and clear all rows of a field.
pub struct Problem<'a> {
    pub field: Field,
    /// The queues to try. Hold starts empty.
    pub pattern: &'a Pattern,
    pub allowed_moves: AllowedMoves,
    /// The most threads to use, including the caller's.
    pub threads: usize,
}

/// The moves that a solution may use. Gravity is always ignored.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct AllowedMoves {
    /// The rule set that says how pieces spawn, rotate and kick.
    pub rules: &'static Rules,
    /// Whether hold may be used. The caller must not set this under a rule set that has no hold.
    pub hold: bool,
    /// Whether pieces may rotate by 180 degrees in one step, if the rule set has a key for that.
    pub rotate_180: bool,
}

impl AllowedMoves {
    /// Returns the tables of piece shapes and rotations from which the solver works out where a piece can go
    /// with these moves. They are built once for each rule set and cached.
    pub fn shapes(self) -> &'static ShapeTable {
        static WITH_180: RulesCache<ShapeTable> = RulesCache::new();
        static WITHOUT_180: RulesCache<ShapeTable> = RulesCache::new();
        let cache = if self.rotate_180 { &WITH_180 } else { &WITHOUT_180 };
        // Only the cells that a piece fills matter here, and moves are generated faster without detecting
        // spins.
        cache.get_or_init(self.rules, || ShapeTable::new(self.rules, self.rotate_180).without_spins())
    }
}

#[derive(Debug)]
pub struct Answer {
    /// The number of queues that can clear the field.
    pub solvable_count: u32,
    /// The number of queues in the pattern.
    pub queue_count: u32,
    /// The first [`MAX_LISTED_UNSOLVABLE`] queues that cannot clear the field, in the pattern's order.
    pub unsolvable_queues: Vec<Vec<PieceKind>>,
    /// A solution for one of the solvable queues, if there is any.
    pub solution: Option<Solution>,
}

/// The queues of a problem hold fewer pieces than it takes to fill the field.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "the queue is too short: it has {}, but the perfect clear needs {}",
    count_with_noun(*.given as u64, "piece"),
    count_with_noun(*.needed as u64, "piece")
)]
pub struct QueueTooShort {
    pub(super) given: usize,
    pub(super) needed: usize,
}

/// A report on how far the solver has got.
#[derive(Clone, Copy)]
pub struct SolverProgress {
    /// The number of queues that have been solved so far.
    pub solvable_count: u32,
    /// An estimate of the fraction of the search that is done, from 0 to 1.
    pub fraction_searched: f64,
}
