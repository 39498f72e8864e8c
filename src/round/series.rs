//! The score of a match, and of the matches before it.

use super::{Outcome, Side};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Series {
    /// So many rounds win a match.
    pub first_to: u32,
    /// The rounds of this match that each seat has won.
    pub wins: [u32; 2],
    pub matches: [u32; 2],
}

impl Default for Series {
    fn default() -> Series {
        Series::first_to(Series::USUAL)
    }
}

impl Series {
    pub const USUAL: u32 = 2;
    pub const LONGEST: u32 = 99;

    pub fn first_to(rounds: u32) -> Series {
        Series { first_to: rounds, wins: [0; 2], matches: [0; 2] }
    }

    /// With a round counted, if someone has won it.
    pub fn after(mut self, outcome: Option<Outcome>) -> Series {
        if let Some(side) = outcome.and_then(Outcome::winner) {
            self.wins[side as usize] += 1;
            self.matches[side as usize] += u32::from(self.winner() == Some(side));
        }
        self
    }

    pub fn winner(&self) -> Option<Side> {
        Side::BOTH.into_iter().find(|&side| self.wins[side as usize] >= self.first_to)
    }

    /// As the next round finds it: a match that has been won gives way to a rematch.
    pub fn going_on(self) -> Series {
        if self.winner().is_some() { Series { wins: [0; 2], ..self } } else { self }
    }
}
