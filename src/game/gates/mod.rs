//! When keys and gravity act on a game. Each way in which keys wait has a file.

mod counter;
mod nes;
mod open;
mod timed;

use super::rules::{Gating, MAX_TICKS};
use super::{Game, Input, Phase, Setup};
use nes::NesGates;
use open::OpenGates;
use timed::TimedGates;

pub use nes::Pad;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Gates {
    Open(Box<OpenGates>),
    Timed(TimedGates),
    Nes(NesGates),
}

impl Gates {
    pub fn new(setup: &Setup) -> Gates {
        match setup.rules.gating {
            Gating::Open(own) => {
                Gates::Open(Box::new(OpenGates::new(own.tuned(setup.tuning), setup.aids, setup.charged)))
            }
            Gating::Timed(intervals) => Gates::Timed(TimedGates::new(intervals)),
            Gating::Nes => Gates::Nes(NesGates::new(setup.frame_offset)),
        }
    }

    /// None unless the rules sample keys.
    pub fn pad(&self) -> Option<&Pad> {
        if let Gates::Nes(gates) = self { Some(&gates.pad) } else { None }
    }

    /// Takes a key, between two ticks.
    pub fn input(&mut self, game: &mut Game, input: Input) {
        match self {
            _ if game.is_over() || !game.rules.allows(input.action()) => {}
            Gates::Open(gates) => gates.input(game, input),
            Gates::Timed(gates) => gates.input(input),
            Gates::Nes(gates) => gates.pad.input(input),
        }
    }

    /// Runs one tick of a game that is not over.
    pub fn tick(&mut self, game: &mut Game) {
        game.ticks += 1;
        match self {
            Gates::Open(gates) => gates.tick(game),
            Gates::Timed(gates) => gates.tick(game),
            Gates::Nes(gates) => gates.tick(game),
        }
        game.end_if_goal_is_reached();
        if game.ticks == MAX_TICKS && !game.is_over() {
            game.phase = Phase::Lost;
        }
    }
}
