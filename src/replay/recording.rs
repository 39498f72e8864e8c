//! A game in play, and the replay that gives it.

use super::{Claim, Mark, Playback, Replay, TimedInput};
use crate::game::{Action, Input, Setup};
use crate::round::Round;
use crate::round::versus::Side;

#[derive(Clone)]
pub struct Recording {
    pub replay: Replay,
    pub round: Round,
}

impl Recording {
    pub fn new(setup: Setup) -> Recording {
        Recording { round: Round::new(&setup), replay: Replay { setup, ..Replay::default() } }
    }

    /// Goes on from a moment of a replay, with no key held. What came after is forgotten.
    pub fn from_moment(mut replay: Replay, until: impl Fn(&Playback) -> bool) -> Recording {
        let Playback { round, played } = Playback::new(&replay).run(&replay, until);
        replay.inputs.truncate(played);
        (replay.end, replay.claim) = (round.game.ticks, Claim::default());
        let mut recording = Recording { replay, round };
        recording.let_go();
        recording
    }

    pub fn has_begun(&self) -> bool {
        self.replay.end > 0 || !self.replay.inputs.is_empty()
    }

    pub fn tick(&mut self) {
        self.round.tick();
        self.replay.end = self.round.game.ticks;
    }

    /// The rival gives up.
    pub fn forfeit(&mut self) {
        if !self.round.game.is_over() {
            self.replay.mark(Mark::Forfeit);
            self.round.forfeit();
        }
    }

    pub fn input(&mut self, input: Input) {
        self.input_of(Side::Player, input);
    }

    pub fn input_of(&mut self, side: Side, input: Input) {
        let game = &self.round.game;
        if !game.is_over() && game.rules.allows(input.action()) {
            self.replay.inputs.push(TimedInput { tick: game.ticks, side, input });
            self.round.input_of(side, input);
        }
    }

    pub fn let_go(&mut self) {
        for action in held(&self.replay.inputs) {
            self.input(Input::Release(action));
        }
    }

    /// The replay with its result.
    pub fn sealed(&self) -> Replay {
        Replay { claim: Claim::of(&self.round.game), ..self.replay.clone() }
    }
}

/// The player's keys that are down after these inputs, the latest first.
pub fn held(inputs: &[TimedInput]) -> Vec<Action> {
    let (mut settled, mut held) = ([false; <Action as strum::VariantArray>::VARIANTS.len()], Vec::new());
    for &TimedInput { input, .. } in inputs
        .iter()
        .rev()
        .filter(|timed| timed.side == Side::Player && !matches!(timed.input, Input::Tap(_)))
    {
        if !std::mem::replace(&mut settled[input.action() as usize], true) && matches!(input, Input::Press(_))
        {
            held.push(input.action());
        }
    }
    held
}
