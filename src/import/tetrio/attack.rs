//! Works out the attacks of a line clear as TETR.IO does, under any of the options that a match can have.
//!
//! The `league` rule set has the same rules for one set of options, in whole numbers. This version uses
//! TETR.IO's floating-point arithmetic, because a single row of difference would change the board.

use super::options::{AttackOptions, Rounding};
use super::random::Generator;
use crate::game::{LockFacts, QUAD_LINES, Spin};

/// The rows for 0 to 4 lines.
const PLAIN_ROWS: [f64; 5] = [0.0, 0.0, 1.0, 2.0, 4.0];
const FULL_SPIN_ROWS: [f64; 5] = [0.0, 2.0, 4.0, 6.0, 10.0];

/// What a mini spin that clears four lines is worth.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum MiniQuad {
    LikeQuad,
    LikeFullSpin,
}

/// The combo and the back-to-back chain, as TETR.IO counts them. Each is -1 when there is none, and 0 after
/// its first clear.
#[derive(Clone, Copy)]
pub struct Streak {
    pub combo: i32,
    pub back_to_back: i32,
}

impl Streak {
    pub const NONE: Streak = Streak { combo: -1, back_to_back: -1 };

    /// Returns the streak after a piece has locked.
    pub fn after(self, lock: &LockFacts, options: &AttackOptions) -> Streak {
        if lock.lines == 0 {
            return Streak { combo: -1, ..self };
        }
        let back_to_back = if lock.empties_board && options.perfect_clear_chain > 0 {
            self.back_to_back.saturating_add(options.perfect_clear_chain.into())
        } else if is_difficult(lock) {
            self.back_to_back.saturating_add(1)
        } else {
            -1
        };
        Streak { combo: self.combo + 1, back_to_back }
    }
}

/// Returns whether a line clear is a quad or a spin.
fn is_difficult(lock: &LockFacts) -> bool {
    lock.lines >= QUAD_LINES || lock.spin != Spin::None
}

/// The rules of attack at one moment of a game.
pub struct AttackCalculator<'a> {
    pub options: &'a AttackOptions,
    /// The factor by which attacks have grown by now.
    pub multiplier: f64,
    pub mini_quad: MiniQuad,
}

impl AttackCalculator<'_> {
    /// Returns the attacks of a line clear in the order in which they are sent, without those of 0 rows.
    /// `generator` is the one that chooses the holes, which random rounding uses too.
    pub fn attacks(
        &self,
        lock: &LockFacts,
        before: Streak,
        after: Streak,
        generator: &mut Generator,
    ) -> Vec<u32> {
        let mut attacks = Vec::new();
        if after.back_to_back < 0 {
            attacks.extend(self.surge(before.back_to_back));
        }
        attacks.push(self.round(self.main_attack(lock, after), generator));
        if lock.empties_board {
            attacks.push(self.round(self.options.perfect_clear_rows * self.multiplier, generator));
        }
        attacks.retain(|&rows| rows > 0);
        attacks
    }

    /// Returns the three attacks that breaking a chain with this back-to-back count sends.
    fn surge(&self, back_to_back: i32) -> [u32; 3] {
        let beyond_start = back_to_back - i32::from(self.options.surge_start);
        if !self.options.has_surge || beyond_start < 0 {
            return [0; 3];
        }
        let stored_rows = f64::from(beyond_start) + f64::from(self.options.surge_base) + 1.0;
        let total = (stored_rows * self.multiplier).floor();
        let third = (total / 3.0).round();
        [third, third, total - 2.0 * third].map(|rows| rows as u32)
    }

    fn main_attack(&self, lock: &LockFacts, streak: Streak) -> f64 {
        let is_full_spin = match lock.spin {
            Spin::None => false,
            Spin::Mini => lock.lines == QUAD_LINES && self.mini_quad == MiniQuad::LikeFullSpin,
            Spin::Full => true,
        };
        let by_lines = if is_full_spin { FULL_SPIN_ROWS } else { PLAIN_ROWS };
        let mut rows = by_lines[lock.lines as usize] + self.back_to_back_bonus(streak.back_to_back);

        let combo = f64::from(streak.combo);
        rows *= 1.0 + combo / 4.0;
        if streak.combo >= 2 {
            rows = rows.max((1.25 * combo).ln_1p());
        }
        rows *= self.multiplier;
        if self.options.has_garbage_bonus && lock.clears_garbage && is_difficult(lock) {
            rows += 1.0;
        }
        rows
    }

    fn back_to_back_bonus(&self, back_to_back: i32) -> f64 {
        if back_to_back < 1 {
            return 0.0;
        }
        if !self.options.has_growing_bonus {
            return 1.0;
        }
        let logarithm = (0.8 * f64::from(back_to_back)).ln_1p();
        let fraction = if back_to_back > 1 { (1.0 + logarithm.fract()) / 3.0 } else { 0.0 };
        (1.0 + logarithm).floor() + fraction
    }

    fn round(&self, rows: f64, generator: &mut Generator) -> u32 {
        let fraction = rows.fract();
        let is_rounded_up =
            self.options.rounding == Rounding::Random && fraction != 0.0 && generator.draw() < fraction;
        (if is_rounded_up { rows.ceil() } else { rows.floor() }) as u32
    }
}
