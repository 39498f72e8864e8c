//! Defines [`MatchScore`], the score of a match.
//!
//! A match is played in rounds, until one of the two players has won an agreed number of them. The players
//! can then start a rematch, so the score also counts the matches that each has won.

use super::{Outcome, Side};

/// The score of the current match, and of the matches that the same players played just before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MatchScore {
    /// The number of rounds that a player must win to win the match.
    pub first_to: u32,
    /// The number of rounds of the current match that each player has won, indexed by [`Side`].
    pub rounds_won: [u32; 2],
    /// The number of matches that each player has won, indexed by [`Side`].
    pub matches_won: [u32; 2],
}

impl Default for MatchScore {
    fn default() -> MatchScore {
        MatchScore::new(MatchScore::DEFAULT_FIRST_TO)
    }
}

impl MatchScore {
    /// The number of rounds that win a match unless the players choose another.
    pub const DEFAULT_FIRST_TO: u32 = 2;
    /// The highest number of rounds that the players can choose.
    pub const MAX_FIRST_TO: u32 = 99;

    /// Returns the score at the start of a first match, which goes to whoever wins `first_to` rounds.
    pub fn new(first_to: u32) -> MatchScore {
        MatchScore { first_to, rounds_won: [0; 2], matches_won: [0; 2] }
    }

    /// Returns the score after a round with this outcome. A draw, or an undecided round (`None`), changes
    /// nothing.
    pub fn after_round(mut self, outcome: Option<Outcome>) -> MatchScore {
        let Some(round_winner) = outcome.and_then(Outcome::winner) else { return self };
        self.rounds_won[round_winner as usize] += 1;
        if self.winner() == Some(round_winner) {
            self.matches_won[round_winner as usize] += 1;
        }
        self
    }

    /// Returns the winner of the current match, or `None` if nobody has won enough rounds yet.
    pub fn winner(&self) -> Option<Side> {
        Side::BOTH.into_iter().find(|&side| self.rounds_won[side as usize] >= self.first_to)
    }

    /// Returns the score with which the next round starts. If the match has been won, that round begins a
    /// rematch, so the rounds are counted from zero again.
    pub fn for_next_round(self) -> MatchScore {
        if self.winner().is_some() { MatchScore { rounds_won: [0; 2], ..self } } else { self }
    }
}
