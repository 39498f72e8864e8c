//! Everything that is random in a game, all of which follows from its seed.
//!
//! A replay stores only the seed, so the numbers that are drawn here, and their order, must never change.

use std::collections::VecDeque;
use std::sync::Arc;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};

use super::rules::{Colouring, DieFace, Randomiser, Rules};
use super::{Piece, PieceKind, Setup};

/// An arbitrary large odd number, which makes the seeds of a game's streams differ in many bits.
const STREAM_SEED_MULTIPLIER: u64 = 0xD1B5_4A32_D192_ED03;

/// What a [`RandomStream`] is used for. Each purpose has its own stream, so that an extra draw for one
/// purpose does not change the results of another.
#[derive(Clone, Copy)]
pub enum StreamPurpose {
    Pieces = 0,
    Colours = 1,
    Garbage = 2,
}

impl StreamPurpose {
    /// The stream for a bot's deliberate mistakes. It can be an alias of `Garbage` without repeating the
    /// garbage's random numbers, because a bot makes its seed from the board and does not use the game's.
    pub const BOT_MISTAKES: StreamPurpose = StreamPurpose::Garbage;
}

/// A sequence of random numbers that is the same in every release.
///
/// It uses only the raw output of one fixed algorithm, xoshiro256++. The results of `rand`'s default
/// generator, ranges and shuffles may change between versions of that crate.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RandomStream(Xoshiro256PlusPlus);

impl RandomStream {
    pub fn new(seed: u64, purpose: StreamPurpose) -> RandomStream {
        let purpose_bits = (purpose as u64).wrapping_mul(STREAM_SEED_MULTIPLIER);
        RandomStream(Xoshiro256PlusPlus::seed_from_u64(seed ^ purpose_bits))
    }

    /// Returns a number from 0 up to, but not including, `bound`.
    pub fn next_below(&mut self, bound: usize) -> usize {
        // This treats the random bits as a fraction between 0 and 1, and multiplies the bound by it.
        let product = u128::from(self.0.next_u64()) * bound as u128;
        (product >> u64::BITS) as usize
    }
}

/// The endless supply of a game's pieces: first the *fixed queue*, which is the pieces that its [`Setup`]
/// lists, if any, and then random ones.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PieceQueue {
    rules: &'static Rules,
    piece_stream: RandomStream,
    colour_stream: RandomStream,
    /// The kinds that are left in the current *bag*, a set of all seven kinds that is used up before the
    /// next.
    bag: Vec<PieceKind>,
    /// The latest kind, whether it was random or from the fixed queue. [`PieceQueue::roll_die`] makes a
    /// repeat of it less likely.
    previous_kind: Option<PieceKind>,
    /// The next pieces, which the player sees as previews.
    upcoming: VecDeque<Piece>,
    fixed_queue: Arc<[PieceKind]>,
    /// The number of pieces of the fixed queue that have been moved to `upcoming`.
    fixed_queue_position: usize,
    /// The number of random pieces that have been drawn, including those that the setup skips.
    pub drawn_count: u32,
}

impl PieceQueue {
    pub fn new(setup: &Setup) -> PieceQueue {
        let mut queue = PieceQueue {
            rules: setup.rules,
            piece_stream: RandomStream::new(setup.seed, StreamPurpose::Pieces),
            colour_stream: RandomStream::new(setup.seed, StreamPurpose::Colours),
            bag: Vec::new(),
            previous_kind: None,
            upcoming: VecDeque::new(),
            fixed_queue: setup.queue.clone(),
            fixed_queue_position: 0,
            drawn_count: 0,
        };
        // A game that starts from the middle of another discards the pieces that the other has already drawn.
        for _ in 0..setup.skipped_pieces {
            queue.draw_random_kind();
        }
        queue
    }

    /// Removes the next piece, and returns it in its spawn position.
    pub fn take_next(&mut self) -> Piece {
        while self.upcoming.len() <= self.rules.previews {
            let kind = self.take_from_fixed_queue().unwrap_or_else(|| self.draw_random_kind());
            self.push_upcoming(kind);
        }
        self.upcoming.pop_front().expect("the queue was just filled")
    }

    /// Returns the next pieces that the rules let the player see.
    pub fn previews(&self) -> impl Iterator<Item = &Piece> {
        self.upcoming.iter().take(self.rules.previews)
    }

    /// Returns the pieces to come that no longer depend on chance: the previews and the rest of the fixed
    /// queue.
    pub fn known_pieces(&self) -> impl Iterator<Item = PieceKind> {
        let rest_of_fixed_queue = self.fixed_queue[self.fixed_queue_position..].iter().copied();
        self.upcoming.iter().map(|piece| piece.kind).chain(rest_of_fixed_queue)
    }

    /// Returns the kinds that the piece after the [known ones](PieceQueue::known_pieces) is drawn from.
    pub fn remaining_bag(&self) -> &[PieceKind] {
        if self.bag.is_empty() { &PieceKind::ALL } else { &self.bag }
    }

    fn take_from_fixed_queue(&mut self) -> Option<PieceKind> {
        let kind = *self.fixed_queue.get(self.fixed_queue_position)?;
        self.fixed_queue_position += 1;
        Some(kind)
    }

    fn draw_random_kind(&mut self) -> PieceKind {
        let kind = match self.rules.randomiser {
            Randomiser::Bags => self.draw_from_bag(),
            Randomiser::Uniform => {
                // Drawing from a new bag each time makes every kind equally likely.
                self.bag.clear();
                self.draw_from_bag()
            }
            Randomiser::SecondRoll(faces) => self.roll_die(faces),
        };
        self.drawn_count += 1;
        self.previous_kind = Some(kind);
        kind
    }

    fn draw_from_bag(&mut self) -> PieceKind {
        if self.bag.is_empty() {
            self.bag.extend(PieceKind::ALL);
        }
        let index = self.piece_stream.next_below(self.bag.len());
        self.bag.remove(index)
    }

    /// Chooses a kind as the NES game does, by rolling a die that has one of `faces` for each kind and a
    /// blank face. If the first roll gives the blank or the previous kind, the second roll decides.
    fn roll_die(&mut self, faces: &[DieFace]) -> PieceKind {
        // The second roll is made even if it is not needed. Every piece then uses two numbers of the stream,
        // so a game can be continued in the middle from just the count of its pieces.
        let face_count_with_blank = faces.len() + 1;
        let first_roll = self.piece_stream.next_below(face_count_with_blank);
        let second_roll = self.piece_stream.next_below(face_count_with_blank);

        if let Some(face) = faces.get(first_roll)
            && Some(face.kind) != self.previous_kind
        {
            return face.kind;
        }
        // The NES game adds the previous piece's `id` to the second roll. That is the number by which the
        // console's code knows the piece.
        let previous_face = faces.iter().find(|face| Some(face.kind) == self.previous_kind);
        let previous_id = previous_face.map_or(0, |face| face.id);
        faces[(second_roll + previous_id) % faces.len()].kind
    }

    fn push_upcoming(&mut self, kind: PieceKind) {
        self.previous_kind = Some(kind);
        let mut piece = self.rules.spawn_piece(kind);
        if self.rules.colouring == Colouring::Mixed {
            // Each cell of the piece gets a different random colour.
            let mut unused_colours = PieceKind::ALL.map(PieceKind::colour).to_vec();
            for colour in &mut piece.sprite.colours {
                let index = self.colour_stream.next_below(unused_colours.len());
                *colour = unused_colours.remove(index);
            }
        }
        self.upcoming.push_back(piece);
    }
}
