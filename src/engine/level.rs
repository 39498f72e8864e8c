//! The ten opponents.

use std::time::Duration;

use super::{Budget, Placement, Position, Search, Shapes, Style};
use crate::game::Game;
use crate::game::random::{Purpose, Stream};

#[derive(Clone, Copy)]
pub struct Level {
    /// The time for each piece.
    pub pace: Duration,
    budget: Budget,
    /// The lowest levels only clear rows.
    attacks: bool,
    /// Of 100 pieces, how many go to a careless place.
    slips: usize,
}

const fn level(millis: u64, depth: usize, width: usize, attacks: bool, slips: usize) -> Level {
    Level { pace: Duration::from_millis(millis), budget: Budget { width, depth }, attacks, slips }
}

pub const LEVELS: [Level; 10] = [
    level(2000, 1, 1, false, 45),
    level(1600, 1, 1, false, 25),
    level(1250, 1, 1, false, 8),
    level(1000, 2, 4, true, 8),
    level(800, 2, 8, true, 3),
    level(650, 3, 8, true, 0),
    level(550, 4, 16, true, 0),
    level(450, 6, 30, true, 0),
    level(380, 6, 120, true, 0),
    level(300, 6, 600, true, 0),
];

/// A slip picks among so many of the best.
const CARELESS: usize = 12;

impl Level {
    /// Plays for the game's mode as well as it can, at this pace.
    pub const fn strongest(pace: Duration) -> Level {
        Level { pace, ..level(0, 6, 300, true, 0) }
    }

    /// Places in the order of its liking.
    pub fn plan(&self, game: &Game, stop: &dyn Fn() -> bool) -> Vec<Placement> {
        let Some(mut position) = Position::of(game) else { return Vec::new() };
        if !self.attacks {
            (position.style, position.caution) = (Style::Sprint, 0);
        }
        let search = Search::new(Shapes::of(game.rules), &position, self.budget);
        let mut plan: Vec<Placement> =
            search.among(&search.first_moves(), stop).moves.iter().map(|rated| rated.placement).collect();
        let mut dice = Stream::new(position.node.stack.hash() ^ u64::from(game.pieces), Purpose::Garbage);
        if dice.below(100) < self.slips {
            plan.drain(..dice.below(plan.len().min(CARELESS)));
        }
        plan
    }
}
