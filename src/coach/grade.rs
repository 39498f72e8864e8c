//! The grades that moves get in the review of a game, and the loss at which each grade begins.
//!
//! The review gives each board a *cost*, which is higher for a worse board. The *loss* of a move is how much
//! more it costs than the best move that the player could have made. The player sees losses in *points* of
//! [`COST_PER_POINT`] each, which have nothing to do with the game's score. An enclosed hole costs about
//! three points.

use serde::Serialize;

use super::board_cost::COST_PER_POINT;

/// The least loss at which a move is only [`Grade::Good`], and no longer [`Grade::Best`].
pub const MIN_GOOD_LOSS: i32 = COST_PER_POINT / 5;
pub const MIN_INACCURACY_LOSS: i32 = COST_PER_POINT;
pub const MIN_MISTAKE_LOSS: i32 = 2 * COST_PER_POINT;
pub const MIN_BLUNDER_LOSS: i32 = 5 * COST_PER_POINT;
/// The greatest loss that one move is charged with, even if it loses the game.
pub const MAX_LOSS: i32 = 20 * COST_PER_POINT;

/// The quality of a move, in the terms of chess analysis. A worse grade compares as greater.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, strum::Display)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Grade {
    Best,
    Good,
    /// The move is part of a known opener, which is a fixed way to stack the first pieces of a game.
    #[strum(to_string = "opener")]
    Book,
    Inaccuracy,
    Mistake,
    Blunder,
}

impl Grade {
    /// Returns the grade for a loss. It is never [`Grade::Book`], which does not depend on the loss.
    pub fn from_loss(loss: i32) -> Grade {
        match loss {
            ..MIN_GOOD_LOSS => Grade::Best,
            MIN_GOOD_LOSS..MIN_INACCURACY_LOSS => Grade::Good,
            MIN_INACCURACY_LOSS..MIN_MISTAKE_LOSS => Grade::Inaccuracy,
            MIN_MISTAKE_LOSS..MIN_BLUNDER_LOSS => Grade::Mistake,
            MIN_BLUNDER_LOSS.. => Grade::Blunder,
        }
    }
}
