//! Defines [`Outcome`], and the rules that decide who wins a round between two humans.
//!
//! A *round* is one game of a match, with a board for each [`Side`]. It is either a versus game, in which the
//! players attack each other until one of them tops out (runs out of room on their board), or a race on the
//! same pieces, for time or for score.

use std::cmp::Ordering;

use super::{Player, Side};
use crate::game::{Game, Phase, RankedBy};

/// How a round has ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    Won(Side),
    Drawn,
}

impl Outcome {
    /// Decides a round between two humans, or returns `None` if it is still undecided.
    ///
    /// Call it only after all the events of a tick have been applied. Otherwise the order of the two
    /// players' events could turn a draw into a win.
    pub(super) fn decide(first: &Player, second: &Player) -> Option<Outcome> {
        if first.has_forfeited && second.has_forfeited {
            return Some(Outcome::Drawn);
        }
        if first.has_forfeited {
            return Some(Outcome::Won(Side::Second));
        }
        if second.has_forfeited {
            return Some(Outcome::Won(Side::First));
        }
        // The rest of a disconnected player's game is unknown, so there is nothing to compare with.
        if first.is_disconnected || second.is_disconnected {
            return None;
        }
        if !first.game.is_over() && !second.game.is_over() {
            return None;
        }
        // A mode's high scores are ranked by score, by time or not at all. Versus is ranked by time.
        match first.game.mode.ranked_by {
            RankedBy::Score => Outcome::decide_by_score(&first.game, &second.game),
            // In versus and in a race for time, the first game to end decides the round.
            RankedBy::Time | RankedBy::Nothing => Some(Outcome::from_endings(&first.game, &second.game)),
        }
    }

    /// Decides a round by which game has reached its goal or topped out.
    pub(super) fn from_endings(first: &Game, second: &Game) -> Outcome {
        Outcome::from_comparison(GameStatus::from_game(first).cmp(&GameStatus::from_game(second)))
    }

    /// Decides a race for score in which at least one game is over. Returns `None` if the other game is
    /// still running and has not yet passed that game's score.
    fn decide_by_score(first: &Game, second: &Game) -> Option<Outcome> {
        let outcome = Outcome::from_comparison(first.score.cmp(&second.score));
        if first.is_over() && second.is_over() {
            return Some(outcome);
        }
        // A score never falls, so a player who is ahead and still playing cannot be overtaken.
        let still_playing = if first.is_over() { Side::Second } else { Side::First };
        (outcome == Outcome::Won(still_playing)).then_some(outcome)
    }

    /// Converts a comparison of the first player with the second, in which the greater wins.
    fn from_comparison(comparison: Ordering) -> Outcome {
        match comparison {
            Ordering::Greater => Outcome::Won(Side::First),
            Ordering::Less => Outcome::Won(Side::Second),
            Ordering::Equal => Outcome::Drawn,
        }
    }

    /// Returns the winner, or `None` for a draw.
    pub fn winner(self) -> Option<Side> {
        match self {
            Outcome::Won(side) => Some(side),
            Outcome::Drawn => None,
        }
    }
}

/// The state of one player's game, ordered from the worst for that player to the best.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum GameStatus {
    ToppedOut,
    StillPlaying,
    ReachedGoal,
}

impl GameStatus {
    fn from_game(game: &Game) -> GameStatus {
        match game.phase {
            Phase::Lost => GameStatus::ToppedOut,
            Phase::Falling(_) | Phase::BetweenPieces { .. } => GameStatus::StillPlaying,
            Phase::Won => GameStatus::ReachedGoal,
        }
    }
}
