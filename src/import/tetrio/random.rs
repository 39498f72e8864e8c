//! TETR.IO's random numbers, and the order of the pieces that follows from them.

use crate::game::PieceKind::{self, *};

const MODULUS: i64 = 2_147_483_647;
const MULTIPLIER: i64 = 16_807;

/// The order of a bag before it is shuffled.
const UNSHUFFLED_BAG: [PieceKind; 7] = [Z, L, O, S, I, J, T];

/// The "minimal standard" generator of Park and Miller.
pub struct Generator {
    state: i64,
}

impl Generator {
    pub fn new(seed: i64) -> Generator {
        let state = seed % MODULUS;
        Generator { state: if state > 0 { state } else { state + MODULUS - 1 } }
    }

    /// Returns a number from 0 up to, but not including, 1.
    pub fn draw(&mut self) -> f64 {
        self.state = self.state * MULTIPLIER % MODULUS;
        (self.state - 1) as f64 / (MODULUS - 1) as f64
    }

    /// Returns a whole number from 0 up to, but not including, `bound`.
    pub fn draw_below(&mut self, bound: usize) -> usize {
        (self.draw() * bound as f64) as usize
    }
}

/// Returns the endless series of bags that a seed gives.
pub fn bags(seed: i64, avoids_szo_start: bool) -> impl Iterator<Item = [PieceKind; 7]> {
    let mut generator = Generator::new(seed);
    (0..).map(move |bag_index: usize| {
        let mut bag = UNSHUFFLED_BAG;
        for index in (1..bag.len()).rev() {
            bag.swap(index, generator.draw_below(index + 1));
        }
        while bag_index == 0 && avoids_szo_start && matches!(bag[0], S | Z | O) {
            bag.rotate_left(1);
        }
        bag
    })
}
