//! When keys and gravity act on a game. Each way in which keys wait has a file.

mod counter;
mod immediate;
mod nes;
mod periodic;

use super::rules::{Gating, MAX_TICKS};
use super::{Game, Input, Phase, Setup};
use immediate::ImmediateGates;
use nes::NesGates;
use periodic::PeriodicGates;

pub use nes::Controller;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Gates {
    Immediate(Box<ImmediateGates>),
    Periodic(PeriodicGates),
    Nes(NesGates),
}

impl Gates {
    pub fn new(setup: &Setup) -> Gates {
        match setup.rules.gating {
            Gating::Immediate(own) => Gates::Immediate(Box::new(ImmediateGates::new(
                own.with_overrides(setup.handling_overrides),
                setup.handling_options,
                setup.das_charge_ticks,
            ))),
            Gating::Periodic(intervals) => Gates::Periodic(PeriodicGates::new(intervals)),
            Gating::Nes => Gates::Nes(NesGates::new(setup.frame_offset)),
        }
    }

    /// None unless the rules sample keys.
    pub fn controller(&self) -> Option<&Controller> {
        if let Gates::Nes(gates) = self { Some(&gates.pad) } else { None }
    }

    /// Takes a key, between two ticks.
    pub fn handle_input(&mut self, game: &mut Game, input: Input) {
        match self {
            _ if game.is_over() || !game.rules.allows(input.action()) => {}
            Gates::Immediate(gates) => gates.input(game, input),
            Gates::Periodic(gates) => gates.input(input),
            Gates::Nes(gates) => gates.pad.handle_input(input),
        }
    }

    /// Runs one tick of a game that is not over.
    pub fn tick(&mut self, game: &mut Game) {
        game.ticks += 1;
        match self {
            Gates::Immediate(gates) => gates.tick(game),
            Gates::Periodic(gates) => gates.tick(game),
            Gates::Nes(gates) => gates.tick(game),
        }
        game.end_if_goal_is_reached();
        if game.ticks == MAX_TICKS && !game.is_over() {
            game.phase = Phase::Lost;
        }
    }
}
