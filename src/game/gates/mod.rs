//! The *gates*, which decide when gravity and the player's keys act on a game.
//!
//! A [`Game`] knows how to move, rotate and lock a piece, but not when. On each *tick* (one step of the
//! game's clock) a gate either lets an action through or holds it back. Rule sets do that in three different
//! ways:
//!
//! - [`immediate`]: a key acts at once, and repeats while it is held. Most rule sets work like this.
//! - [`periodic`]: a key waits for the next tick on which keys of its kind may act.
//! - [`nes`]: the keys are read once per tick, as the NES console reads its controller.
//!
//! A rule set's [`Gating`] says which of these it uses. [`counter`] times the repeats of a held key.
//! [`nes_controller`] emulates how the NES turns its buttons into movements of the piece.

mod counter;
mod immediate;
mod nes;
mod nes_controller;
mod periodic;

use immediate::ImmediateGates;
use nes::NesGates;
pub use nes_controller::NesController;
use periodic::PeriodicGates;

use super::rules::{Gating, MAX_TICKS};
use super::{Game, Input, Phase, Setup};

/// The state of one player's keys and of the counters that time them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Gates {
    Immediate(Box<ImmediateGates>),
    Periodic(PeriodicGates),
    Nes(NesGates),
}

impl Gates {
    /// Creates the gates for a game that starts from `setup`, which has its rules and the player's settings.
    pub fn new(setup: &Setup) -> Gates {
        match setup.rules.gating {
            Gating::Immediate(default_timing) => {
                let repeat_timing = default_timing.with_overrides(setup.repeat_timing_overrides);
                // The DAS charge is how long a move key was already held when the game started.
                let gates =
                    ImmediateGates::new(repeat_timing, setup.handling_options, setup.das_charge_ticks);
                Gates::Immediate(Box::new(gates))
            }
            Gating::Periodic(intervals) => Gates::Periodic(PeriodicGates::new(intervals)),
            // On the NES, the length of a line clear depends on the console's frame counter.
            Gating::Nes => Gates::Nes(NesGates::new(setup.initial_frame_counter)),
        }
    }

    /// Returns the emulated NES controller, or `None` under rules that have none.
    pub fn controller(&self) -> Option<&NesController> {
        match self {
            Gates::Nes(gates) => Some(&gates.controller),
            Gates::Immediate(_) | Gates::Periodic(_) => None,
        }
    }

    /// Handles an input that arrives between two ticks.
    pub fn handle_input(&mut self, game: &mut Game, input: Input) {
        if game.is_over() || !game.rules.allows(input.action()) {
            return;
        }
        match self {
            Gates::Immediate(gates) => gates.handle_input(game, input),
            Gates::Periodic(gates) => gates.handle_input(input),
            Gates::Nes(gates) => gates.controller.handle_input(input),
        }
    }

    /// Runs one tick. The game must not be over.
    pub fn tick(&mut self, game: &mut Game) {
        game.ticks += 1;
        match self {
            Gates::Immediate(gates) => gates.tick(game),
            Gates::Periodic(gates) => gates.tick(game),
            Gates::Nes(gates) => gates.tick(game),
        }
        // A tick can reach the mode's goal without any lock, if that goal is to play for a fixed time.
        game.win_if_goal_is_reached();
        // A game that reaches the greatest supported length ends as a loss.
        if game.ticks == MAX_TICKS && !game.is_over() {
            game.phase = Phase::Lost;
        }
    }
}
