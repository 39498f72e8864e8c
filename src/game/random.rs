//! What a seed deals. Replays depend on every draw here, so none of it can ever change.

use std::collections::VecDeque;
use std::sync::Arc;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};

use super::rules::{Colouring, DieFace, Randomiser, Rules};
use super::{Piece, PieceKind, Setup};

/// Each purpose draws from a stream of its own, so that one cannot shift another.
#[derive(Clone, Copy)]
pub enum StreamPurpose {
    Pieces = 0,
    Colours = 1,
    Garbage = 2,
}

/// Only the raw output of a named generator is used: rand's shuffles and ranges may change.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RandomStream(Xoshiro256PlusPlus);

impl RandomStream {
    pub fn new(seed: u64, purpose: StreamPurpose) -> RandomStream {
        let offset = (purpose as u64).wrapping_mul(0xD1B5_4A32_D192_ED03);
        RandomStream(Xoshiro256PlusPlus::seed_from_u64(seed ^ offset))
    }

    pub fn next_below(&mut self, bound: usize) -> usize {
        ((u128::from(self.0.next_u64()) * bound as u128) >> 64) as usize
    }
}

/// Deals the pieces that were asked for, then the seed's.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PieceQueue {
    rules: &'static Rules,
    pieces: RandomStream,
    colours: RandomStream,
    bag: Vec<PieceKind>,
    /// The piece that was drawn or lined up last.
    last: Option<PieceKind>,
    upcoming: VecDeque<Piece>,
    queue: Arc<[PieceKind]>,
    /// How many of the queue have been lined up.
    queued: usize,
    /// How many the seed has dealt.
    pub drawn_count: u32,
}

impl PieceQueue {
    pub fn new(setup: &Setup) -> PieceQueue {
        let Setup { rules, seed, .. } = *setup;
        let mut dealer = PieceQueue {
            rules,
            pieces: RandomStream::new(seed, StreamPurpose::Pieces),
            colours: RandomStream::new(seed, StreamPurpose::Colours),
            bag: Vec::new(),
            last: None,
            upcoming: VecDeque::new(),
            queue: setup.queue.clone(),
            queued: 0,
            drawn_count: 0,
        };
        for _ in 0..setup.skipped_pieces {
            dealer.draw();
        }
        dealer
    }

    pub fn take_next(&mut self) -> Piece {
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
    pub fn remaining_bag(&self) -> &[PieceKind] {
        if self.bag.is_empty() { &PieceKind::ALL } else { &self.bag }
    }

    /// Every piece to come that is settled already.
    pub fn known_pieces(&self) -> impl Iterator<Item = PieceKind> {
        self.upcoming.iter().map(|piece| piece.kind).chain(self.queue[self.queued..].iter().copied())
    }

    fn draw(&mut self) -> PieceKind {
        self.drawn_count += 1;
        let kind = match self.rules.randomiser {
            Randomiser::SecondRoll(faces) => self.roll(faces),
            Randomiser::Bags | Randomiser::Uniform => self.take_from_bag(),
        };
        *self.last.insert(kind)
    }

    fn roll(&mut self, faces: &[DieFace]) -> PieceKind {
        // Both are always rolled, so that so many pieces take the stream equally far, whichever came before.
        let [first, second] = [0; 2].map(|_| self.pieces.next_below(faces.len() + 1));
        match faces.get(first) {
            Some(face) if Some(face.kind) != self.last => face.kind,
            _ => {
                let last = faces.iter().find(|face| Some(face.kind) == self.last);
                faces[(second + last.map_or(0, |last| last.id)) % faces.len()].kind
            }
        }
    }

    fn take_from_bag(&mut self) -> PieceKind {
        if self.bag.is_empty() || self.rules.randomiser == Randomiser::Uniform {
            self.bag.clear();
            self.bag.extend(PieceKind::ALL);
        }
        self.bag.remove(self.pieces.next_below(self.bag.len()))
    }

    fn line_up(&mut self, kind: PieceKind) {
        self.last = Some(kind);
        let mut piece = self.rules.spawn_piece(kind);
        if self.rules.colouring == Colouring::Mixed {
            let mut unused = PieceKind::ALL.map(PieceKind::colour).to_vec();
            piece.sprite.colours.fill_with(|| unused.remove(self.colours.next_below(unused.len())));
        }
        self.upcoming.push_back(piece);
    }
}
