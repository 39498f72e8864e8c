//! The ten opponents.

use super::{Budget, Placement, Position, Search, Shapes, Style};
use crate::game::Game;
use crate::game::random::{Purpose, Stream};

#[derive(Clone, Copy)]
pub struct Level {
    /// Ticks for each piece.
    pub pace: u32,
    budget: Budget,
    /// The lowest levels only clear rows.
    attacks: bool,
    /// Of 100 pieces, how many go to a careless place.
    slips: usize,
}

const fn level(pace: u32, depth: usize, width: usize, attacks: bool, slips: usize) -> Level {
    Level { pace, budget: Budget { width, depth }, attacks, slips }
}

pub const LEVELS: [Level; 10] = [
    level(200, 1, 1, false, 45),
    level(160, 1, 1, false, 25),
    level(125, 1, 1, false, 8),
    level(100, 2, 4, true, 8),
    level(80, 2, 8, true, 3),
    level(65, 3, 8, true, 0),
    level(55, 4, 16, true, 0),
    level(45, 6, 30, true, 0),
    level(38, 6, 120, true, 0),
    level(30, 6, 600, true, 0),
];

/// A slip picks among so many of the best.
const CARELESS: usize = 12;

impl Level {
    /// Plays for the game's mode as well as it can, at this pace.
    pub const fn strongest(pace: u32) -> Level {
        level(pace, 6, 300, true, 0)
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
