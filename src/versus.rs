//! The other game of a match, and the garbage between the two.

use crate::game::random::{Purpose, Stream};
use crate::game::{Game, Phase, Setup, WIDTH};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    Player,
    Rival,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Versus {
    pub rival: Game,
    holes: Stream,
}

impl Versus {
    /// The rival has the same pieces.
    pub fn new(setup: &Setup) -> Versus {
        Versus { rival: Game::new(setup), holes: Stream::new(setup.seed, Purpose::Garbage) }
    }

    /// After any change to either game: attacks cross over, and when one game is lost the other is won.
    pub fn settle(&mut self, player: &mut Game) {
        Versus::pass(player, &mut self.rival, &mut self.holes);
        Versus::pass(&mut self.rival, player, &mut self.holes);
    }

    fn pass(from: &mut Game, to: &mut Game, holes: &mut Stream) {
        if let rows @ 1.. = std::mem::take(&mut from.outgoing) {
            to.incoming.add(rows, holes.below(WIDTH as usize));
        }
        if from.phase == Phase::Lost && !to.is_over() {
            to.phase = Phase::Won;
        }
    }
}
