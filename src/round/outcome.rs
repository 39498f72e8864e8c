//! Who has won a round.

use std::cmp::Ordering;

use super::{Seat, Side};
use crate::game::{Phase, RankedBy};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    Won(Side),
    Drawn,
}

impl Outcome {
    /// What two people's seats decide, once all the events of a tick have come.
    pub(super) fn between(first: &Seat, second: &Seat) -> Option<Outcome> {
        let ended = [first, second].map(|seat| seat.game.is_over());
        if first.has_forfeited || second.has_forfeited {
            return Some(Outcome::by(second.has_forfeited.cmp(&first.has_forfeited)));
        }
        if first.is_gone || second.is_gone || ended == [false; 2] {
            return None;
        }
        if first.game.mode.ranked_by != RankedBy::Score {
            return Some(Outcome::by(standing(first).cmp(&standing(second))));
        }
        match Outcome::by(first.game.score.cmp(&second.game.score)) {
            outcome if ended == [true; 2] => Some(outcome),
            // A score never falls, so one that is still in play and ahead stays so.
            Outcome::Won(leader) if !ended[leader as usize] => Some(Outcome::Won(leader)),
            _ => None,
        }
    }

    /// By how the first seat compares with the second.
    fn by(comparison: Ordering) -> Outcome {
        match comparison {
            Ordering::Greater => Outcome::Won(Side::First),
            Ordering::Less => Outcome::Won(Side::Second),
            Ordering::Equal => Outcome::Drawn,
        }
    }

    pub fn winner(self) -> Option<Side> {
        if let Outcome::Won(side) = self { Some(side) } else { None }
    }
}

/// Reaching the goal beats playing on, which beats a top-out.
fn standing(seat: &Seat) -> i32 {
    i32::from(seat.game.phase == Phase::Won) - i32::from(seat.game.phase == Phase::Lost)
}
