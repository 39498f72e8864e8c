//! One player's part of a round, whose board plays out the same from its own events alone.

use super::Event;
use super::tally::Tally;
use crate::game::{Game, Gates, Phase, Setup};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Seat {
    pub game: Game,
    pub tally: Tally,
    /// Which keys repeat and when, by this player's handling.
    gates: Gates,
}

impl Seat {
    pub fn new(setup: &Setup) -> Seat {
        Seat { game: Game::new(setup), tally: Tally::default(), gates: Gates::new(setup) }
    }

    pub fn apply(&mut self, event: Event) {
        match event {
            Event::Key(input) => {
                self.tally.count_key(&self.game, input);
                self.gates.input(&mut self.game, input);
                self.tally.follow(&self.game);
            }
            Event::Garbage { rows, hole } => self.game.incoming.add(rows.into(), hole.into()),
            Event::Forfeit => self.game.phase = Phase::Lost,
        }
    }

    pub fn tick(&mut self) {
        if !self.game.is_over() {
            self.gates.tick(&mut self.game);
            self.tally.follow(&self.game);
        }
    }

    pub(super) fn ticks_until_change(&self, limit: u32) -> u32 {
        let mut ahead = self.clone();
        for ticks in 1..limit {
            ahead.tick();
            if (ahead.game.piece(), ahead.game.pieces) != (self.game.piece(), self.game.pieces) {
                return ticks;
            }
        }
        limit
    }
}
