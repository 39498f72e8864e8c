//! A game is its setup plus its inputs. Recording, verifying and every later use play those.

mod parse;
#[cfg(test)]
mod tests;
mod write;

pub use parse::{MAX_BYTES, parse};

use crate::game::{Game, Input, Setup};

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
    pub fn play(&self) -> Game {
        let mut playback = Playback::new(self);
        while playback.step(self) {}
        playback.game
    }
}

/// A moment in a replay.
#[derive(Clone)]
pub struct Playback {
    pub game: Game,
    /// How many inputs have been played.
    pub played: usize,
}

impl Playback {
    pub fn new(replay: &Replay) -> Playback {
        Playback { game: Game::new(&replay.setup), played: 0 }
    }

    /// Plays one input or one tick; false at the end.
    pub fn step(&mut self, replay: &Replay) -> bool {
        match replay.inputs.get(self.played) {
            _ if self.game.is_over() => return false,
            Some(next) if next.tick <= self.game.ticks => {
                self.game.input(next.input);
                self.played += 1;
            }
            _ if self.game.ticks < replay.end => self.game.tick(),
            _ => return false,
        }
        true
    }
}

/// A game in play, and the replay that gives it.
#[derive(Clone)]
pub struct Recording {
    pub replay: Replay,
    pub game: Game,
}

impl Recording {
    pub fn new(setup: Setup) -> Recording {
        Recording { game: Game::new(&setup), replay: Replay { setup, ..Replay::default() } }
    }

    pub fn tick(&mut self) {
        self.game.tick();
        self.replay.end = self.game.ticks;
    }

    pub fn input(&mut self, input: Input) {
        if !self.game.is_over() && self.game.rules.allows(input.action()) {
            self.replay.inputs.push(TimedInput { tick: self.game.ticks, input });
            self.game.input(input);
        }
    }
}
