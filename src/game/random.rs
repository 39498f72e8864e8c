//! What a seed deals. Replays depend on every draw here, so none of it can ever change.

use std::collections::VecDeque;
use std::sync::Arc;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};

use super::rules::{Colouring, Face, Randomizer, Rules};
use super::{Kind, Piece, Setup};

/// Each purpose draws from a stream of its own, so that one cannot shift another.
#[derive(Clone, Copy)]
pub enum Purpose {
    Pieces = 0,
    Colours = 1,
    Garbage = 2,
}

/// Only the raw output of a named generator is used: rand's shuffles and ranges may change.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Stream(Xoshiro256PlusPlus);

impl Stream {
    pub fn new(seed: u64, purpose: Purpose) -> Stream {
        let offset = (purpose as u64).wrapping_mul(0xD1B5_4A32_D192_ED03);
        Stream(Xoshiro256PlusPlus::seed_from_u64(seed ^ offset))
    }

    pub fn below(&mut self, bound: usize) -> usize {
        ((u128::from(self.0.next_u64()) * bound as u128) >> 64) as usize
    }
}

/// Deals the pieces that were asked for, then the seed's.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Dealer {
    rules: &'static Rules,
    pieces: Stream,
    colours: Stream,
    bag: Vec<Kind>,
    /// The piece that was drawn or lined up last.
    last: Option<Kind>,
    upcoming: VecDeque<Piece>,
    queue: Arc<[Kind]>,
    /// How many of the queue have been lined up.
    queued: usize,
    /// How many the seed has dealt.
    pub drawn: u32,
}

impl Dealer {
    pub fn new(setup: &Setup) -> Dealer {
        let Setup { rules, seed, .. } = *setup;
        let mut dealer = Dealer {
            rules,
            pieces: Stream::new(seed, Purpose::Pieces),
            colours: Stream::new(seed, Purpose::Colours),
            bag: Vec::new(),
            last: None,
            upcoming: VecDeque::new(),
            queue: setup.queue.clone(),
            queued: 0,
            drawn: 0,
        };
        for _ in 0..setup.skip {
            dealer.draw();
        }
        dealer
    }

    pub fn deal(&mut self) -> Piece {
        while self.upcoming.len() <= self.rules.previews {
            let queued = self.queue.get(self.queued).copied();
            self.queued += usize::from(queued.is_some());
            let kind = queued.unwrap_or_else(|| self.draw());
            self.line_up(kind);
        }
        self.upcoming.pop_front().expect("the queue was just filled")
    }

    pub fn previews(&self) -> impl Iterator<Item = &Piece> {
        self.upcoming.iter().take(self.rules.previews)
    }

    /// What the pieces after the settled ones are drawn from.
    pub fn bag(&self) -> &[Kind] {
        if self.bag.is_empty() { &Kind::ALL } else { &self.bag }
    }

    /// Every piece to come that is settled already.
    pub fn settled(&self) -> impl Iterator<Item = Kind> {
        self.upcoming.iter().map(|piece| piece.kind).chain(self.queue[self.queued..].iter().copied())
    }

    fn draw(&mut self) -> Kind {
        self.drawn += 1;
        let kind = match self.rules.randomizer {
            Randomizer::SecondRoll(faces) => self.roll(faces),
            Randomizer::Bags | Randomizer::Uniform => self.take_from_bag(),
        };
        *self.last.insert(kind)
    }

    fn roll(&mut self, faces: &[Face]) -> Kind {
        // Both are always rolled, so that so many pieces take the stream equally far, whichever came before.
        let [first, second] = [0; 2].map(|_| self.pieces.below(faces.len() + 1));
        match faces.get(first) {
            Some(face) if Some(face.kind) != self.last => face.kind,
            _ => {
                let last = faces.iter().find(|face| Some(face.kind) == self.last);
                faces[(second + last.map_or(0, |last| last.id)) % faces.len()].kind
            }
        }
    }

    fn take_from_bag(&mut self) -> Kind {
        if self.bag.is_empty() || self.rules.randomizer == Randomizer::Uniform {
            self.bag.clear();
            self.bag.extend(Kind::ALL);
        }
        self.bag.remove(self.pieces.below(self.bag.len()))
    }

    fn line_up(&mut self, kind: Kind) {
        self.last = Some(kind);
        let mut piece = self.rules.new_piece(kind);
        if self.rules.colouring == Colouring::Mixed {
            let mut unused = Kind::ALL.map(Kind::colour).to_vec();
            piece.sprite.colours.fill_with(|| unused.remove(self.colours.below(unused.len())));
        }
        self.upcoming.push_back(piece);
    }
}
