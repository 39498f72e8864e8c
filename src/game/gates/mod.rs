//! When keys and gravity act on a game. Each way in which keys wait has a file.

mod counter;
mod open;
mod timed;

use super::rules::Gating;
use super::{Game, Input, Setup};
use open::OpenGates;
use timed::TimedGates;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Gates {
    Open(Box<OpenGates>),
    Timed(TimedGates),
}

impl Gates {
    pub fn new(setup: &Setup) -> Gates {
        match setup.rules.gating {
            Gating::Open(own) => {
                Gates::Open(Box::new(OpenGates::new(own.tuned(setup.tuning), setup.aids, setup.charged)))
            }
            Gating::Timed(intervals) => Gates::Timed(TimedGates::new(intervals)),
        }
    }

    /// Takes a key, between two ticks.
    pub fn input(&mut self, game: &mut Game, input: Input) {
        match self {
            _ if game.is_over() || !game.rules.allows(input.action()) => {}
            Gates::Open(gates) => gates.input(game, input),
            Gates::Timed(gates) => gates.input(input),
        }
    }

    /// Runs one tick of a game that is not over.
    pub fn tick(&mut self, game: &mut Game) {
        game.ticks += 1;
        match self {
            Gates::Open(gates) => gates.tick(game),
            Gates::Timed(gates) => gates.tick(game),
        }
        game.end_if_time_is_up();
    }
}
