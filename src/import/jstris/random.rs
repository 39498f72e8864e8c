//! Jstris's random numbers, and the order of the pieces that follows from them.

use crate::game::PieceKind::{self, *};
use crate::replay::Source;

const TWO_TO_THE_32: f64 = 4_294_967_296.0;

/// The order of a bag before any piece has been drawn from it.
const FULL_BAG: [PieceKind; 7] = [I, O, T, L, J, S, Z];

/// From this version on, only a sprint has its first pieces changed.
const VERSION_WITH_PLAIN_START: f64 = 3.3;

/// Returns the whole part of a number modulo 2 to the power of 32, as JavaScript's `>>> 0` does.
fn to_32_bits(number: f64) -> f64 {
    number.trunc().rem_euclid(TWO_TO_THE_32)
}

/// The hash function with which [`Alea`] is seeded. Each result also depends on all earlier texts.
struct Mash {
    state: f64,
}

impl Mash {
    const INITIAL_STATE: u32 = 0xefc8_249d;
    const FACTOR: f64 = 0.025_196_032_824_169_38;

    /// Returns a number from 0 up to, but not including, 1.
    fn hash(&mut self, text: &str) -> f64 {
        for code_unit in text.encode_utf16() {
            let scaled = Mash::FACTOR * (self.state + f64::from(code_unit));
            let scaled_whole = to_32_bits(scaled);
            let product = (scaled - scaled_whole) * scaled_whole;
            let product_whole = to_32_bits(product);
            self.state = product_whole + (product - product_whole) * TWO_TO_THE_32;
        }
        to_32_bits(self.state) / TWO_TO_THE_32
    }
}

/// Johannes Baagøe's generator Alea.
struct Alea {
    /// The last three results, the oldest first.
    state: [f64; 3],
    carry: f64,
}

impl Alea {
    const MULTIPLIER: f64 = 2_091_639.0;

    fn new(seed: &str) -> Alea {
        let mut mash = Mash { state: Mash::INITIAL_STATE.into() };
        let mut state = [(); 3].map(|()| mash.hash(" "));
        for value in &mut state {
            *value -= mash.hash(seed);
            if *value < 0.0 {
                *value += 1.0;
            }
        }
        Alea { state, carry: 1.0 }
    }

    /// Returns a number from 0 up to, but not including, 1.
    fn draw(&mut self) -> f64 {
        let sum = Alea::MULTIPLIER * self.state[0] + self.carry / TWO_TO_THE_32;
        self.carry = sum.floor();
        self.state = [self.state[1], self.state[2], sum - self.carry];
        self.state[2]
    }
}

/// Returns the endless series of bags of a game with this seed, mode and version of Jstris.
pub fn bags(seed: &str, source: Source, version: f64) -> impl Iterator<Item = [PieceKind; 7]> + use<> {
    let mut generator = Alea::new(seed);
    (0..).map(move |bag_index: usize| {
        let mut left = FULL_BAG.to_vec();
        let mut bag = FULL_BAG.map(|_| left.remove((generator.draw() * left.len() as f64) as usize));
        if bag_index == 0 {
            avoid_awkward_start(&mut bag, source, version);
        }
        bag
    })
}

/// Swaps an S or a Z at the start with a later piece, in the modes in which Jstris does so.
fn avoid_awkward_start(bag: &mut [PieceKind; 7], source: Source, version: f64) {
    let is_s_or_z = |kind: PieceKind| matches!(kind, S | Z);
    if !is_s_or_z(bag[0]) {
        return;
    }
    if source == Source::JstrisSprint {
        let other_index = if is_s_or_z(bag[1]) { 2 } else { 1 };
        bag.swap(0, other_index);
    } else if source != Source::JstrisFreePlay && version < VERSION_WITH_PLAIN_START && is_s_or_z(bag[1]) {
        bag.swap(0, 2);
    }
}
