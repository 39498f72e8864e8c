//! A game is its setup plus its inputs. Recording, verifying and every later use play those.

mod parse;
#[cfg(test)]
mod tests;
mod write;

pub use parse::{MAX_BYTES, parse};

use crate::game::{Input, Setup};
use crate::round::Round;

pub const VERSION: u32 = 1;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TimedInput {
    /// It happens once this many ticks have run.
    pub tick: u32,
    pub input: Input,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Replay {
    pub setup: Setup,
    pub inputs: Vec<TimedInput>,
    /// The game runs until this many ticks have run.
    pub end: u32,
}

impl Replay {
    pub fn play(&self) -> Round {
        let mut playback = Playback::new(self);
        while playback.step(self) {}
        playback.round
    }
}

/// A moment in a replay.
#[derive(Clone)]
pub struct Playback {
    pub round: Round,
    /// How many inputs have been played.
    pub played: usize,
}

impl Playback {
    pub fn new(replay: &Replay) -> Playback {
        Playback { round: Round::new(&replay.setup), played: 0 }
    }

    /// Plays one input or one tick; false at the end.
    pub fn step(&mut self, replay: &Replay) -> bool {
        match replay.inputs.get(self.played) {
            _ if self.round.game.is_over() => return false,
            Some(next) if next.tick <= self.round.game.ticks => {
                self.round.input(next.input);
                self.played += 1;
            }
            _ if self.round.game.ticks < replay.end => self.round.tick(),
            _ => return false,
        }
        true
    }
}

/// A game in play, and the replay that gives it.
#[derive(Clone)]
pub struct Recording {
    pub replay: Replay,
    pub round: Round,
}

impl Recording {
    pub fn new(setup: Setup) -> Recording {
        Recording { round: Round::new(&setup), replay: Replay { setup, ..Replay::default() } }
    }

    pub fn tick(&mut self) {
        self.round.tick();
        self.replay.end = self.round.game.ticks;
    }

    pub fn input(&mut self, input: Input) {
        if !self.round.game.is_over() && self.round.game.rules.allows(input.action()) {
            self.replay.inputs.push(TimedInput { tick: self.round.game.ticks, input });
            self.round.input(input);
        }
    }
}
