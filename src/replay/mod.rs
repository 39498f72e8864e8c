//! A game is its setup plus its inputs. Saving, resuming, seeking and undoing all play those.

mod claim;
mod parse;
mod recording;
#[cfg(test)]
pub mod tests;
mod timeline;
mod write;

pub use parse::{MAX_BYTES, parse};
pub use recording::{Recording, held};
pub use timeline::Timeline;

use crate::game::{Game, Input, Locked, Setup};
use crate::round::Round;
use crate::round::versus::Side;
use claim::Claim;

pub const VERSION: u32 = 1;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TimedInput {
    /// It happens once this many ticks have run.
    pub tick: u32,
    pub side: Side,
    pub input: Input,
}

/// What happened to a game besides its keys.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr, strum::VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub enum Mark {
    ChosenSeed,
    Interrupted,
    Hints,
    /// The rival gave up at the end.
    Forfeit,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Replay {
    /// Ties it to its record. Only small letters, digits and hyphens, as it names a file too.
    pub id: Option<String>,
    pub marks: Vec<Mark>,
    pub setup: Setup,
    pub inputs: Vec<TimedInput>,
    /// The game runs until this many ticks have run.
    pub end: u32,
    pub claim: Claim,
}

/// One piece of a game.
pub struct Turn {
    /// When the piece had just started.
    pub before: Game,
    pub locked: Locked,
}

impl Replay {
    pub fn play(&self) -> Round {
        Playback::new(self).run(self, |_| false).round
    }

    pub fn mark(&mut self, mark: Mark) {
        if !self.marks.contains(&mark) {
            self.marks.push(mark);
        }
    }

    /// Each piece that locks, in order.
    pub fn turns(&self) -> impl Iterator<Item = Turn> {
        let mut playback = Playback::new(self);
        std::iter::from_fn(move || {
            while playback.round.game.piece().is_none() && playback.step(self) {}
            let before = playback.round.game.clone();
            while playback.round.game.pieces == before.pieces && playback.step(self) {}
            let after = &playback.round.game;
            Some(Turn { locked: after.last_locked.filter(|_| after.pieces > before.pieces)?, before })
        })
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
                self.round.input_of(next.side, next.input);
                self.played += 1;
            }
            _ if self.round.game.ticks < replay.end => self.round.tick(),
            _ if self.round.versus.is_some() && replay.marks.contains(&Mark::Forfeit) => self.round.forfeit(),
            _ => return false,
        }
        true
    }

    /// Plays until something holds, or to the end.
    pub fn run(mut self, replay: &Replay, until: impl Fn(&Playback) -> bool) -> Playback {
        while !until(&self) && self.step(replay) {}
        self
    }

    /// This many ticks have run, and the inputs of that tick too.
    pub fn is_at_tick(&self, replay: &Replay, tick: u32) -> bool {
        self.round.game.ticks >= tick && replay.inputs.get(self.played).is_none_or(|next| next.tick > tick)
    }

    /// This many pieces have locked, and the next has started.
    pub fn is_at_piece(&self, pieces: u32) -> bool {
        self.round.game.pieces >= pieces && self.round.game.piece().is_some()
    }
}
