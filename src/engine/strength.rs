//! The ten opponents.

use std::time::Duration;

use super::{Aim, Budget, Placement, Position, Search, Shapes};
use crate::game::Game;
use crate::game::random::{Purpose, Stream};
use crate::round::Opponent;

#[derive(Clone, Copy)]
pub struct Strength {
    /// The time for each piece.
    pub pace: Duration,
    budget: Budget,
    /// The weakest only clear rows.
    attacks: bool,
    /// Of 100 pieces, how many go to a careless place.
    slips: usize,
}

const fn strength(millis: u64, depth: usize, width: usize, attacks: bool, slips: usize) -> Strength {
    Strength { pace: Duration::from_millis(millis), budget: Budget { width, depth }, attacks, slips }
}

pub const OPPONENTS: [Strength; Opponent::STRONGEST as usize] = [
    strength(2000, 1, 1, false, 45),
    strength(1600, 1, 1, false, 25),
    strength(1250, 1, 1, false, 8),
    strength(1000, 2, 4, true, 8),
    strength(800, 2, 8, true, 3),
    strength(650, 3, 8, true, 0),
    strength(550, 4, 16, true, 0),
    strength(450, 6, 30, true, 0),
    strength(380, 6, 120, true, 0),
    strength(300, 6, 600, true, 0),
];

/// A slip picks among so many of the best.
const CARELESS: usize = 12;

impl Strength {
    /// Opponents are numbered from 1.
    pub fn numbered(number: u32) -> Strength {
        OPPONENTS[number as usize - 1]
    }

    /// Plays for the game's mode as well as it can, at this pace.
    pub const fn strongest(pace: Duration) -> Strength {
        Strength { pace, ..strength(0, 6, 300, true, 0) }
    }

    /// Places in the order of its liking.
    pub fn plan(&self, game: &Game, stop: &dyn Fn() -> bool) -> Vec<Placement> {
        let Some(mut position) = Position::of(game) else { return Vec::new() };
        if !self.attacks {
            (position.aim, position.caution) = (Aim::Sprint, 0);
        }
        let mut plan = Search::new(Shapes::of(game.rules), &position, self.budget).run(stop).placements();
        let mut dice = Stream::new(position.node.stack.hash() ^ u64::from(game.pieces), Purpose::Garbage);
        if dice.below(100) < self.slips {
            plan.drain(..dice.below(plan.len().min(CARELESS)));
        }
        plan
    }
}
