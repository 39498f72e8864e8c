//! Rates how well a game stands after each piece, from 0 to 100. The review, which analyses the moves of a
//! game, plots these ratings.
//!
//! The rating sets the player's *form*, a decaying sum of rewards for recent line clears and sound moves,
//! against the cost of the faults on the board, such as holes and an uneven surface:
//!
//! ```text
//! strength = BASE_STRENGTH + form
//! weakness = BASE_WEAKNESS + cost of the board
//! standing = 100 * strength / (strength + weakness)
//! ```
//!
//! So a game starts at about two thirds, rises with each big clear, and falls as the stack gets worse. All
//! amounts are in hundredths of a *point*, the unit in which a review measures faults. It is unrelated to the
//! game's score. An enclosed hole costs about three points.

use super::board_cost::{BoardCost, COST_PER_POINT};
use super::effect::MoveEffect;
use super::verdict::Verdict;

const BASE_STRENGTH: i32 = 10 * COST_PER_POINT;
const BASE_WEAKNESS: i32 = 5 * COST_PER_POINT;
/// The reward for a sound move: one in which the review finds no fault, not even a minor one.
const SOUND_MOVE_REWARD: i32 = COST_PER_POINT / 2;
/// The reward for a clear, indexed by its number of lines. The lines of a T-spin count twice.
const CLEAR_REWARDS: [i32; 5] = [0, 50, 150, 300, 600];
/// With each piece, the form shrinks by itself divided by this number.
const FORM_DECAY_DIVISOR: i32 = 16;

/// Computes the standing after each move of a game, in order.
#[derive(Default)]
pub struct StandingTracker {
    form: i32,
}

impl StandingTracker {
    /// Takes the next move into account and returns the standing after it. `cost_after` is the cost of the
    /// board that the move leaves.
    pub fn add_move(&mut self, effect: &MoveEffect, cost_after: BoardCost, verdict: &Verdict) -> u64 {
        let lines = if effect.is_t_spin_clear() { 2 * effect.clear.lines } else { effect.clear.lines };
        let reward_index = (lines as usize).min(CLEAR_REWARDS.len() - 1);
        self.form -= self.form / FORM_DECAY_DIVISOR;
        self.form += CLEAR_REWARDS[reward_index];
        if verdict.is_sound() {
            self.form += SOUND_MOVE_REWARD;
        }
        if verdict.ends_game {
            return 0;
        }

        let mut weakness = BASE_WEAKNESS + cost_after.total();
        if verdict.plan.is_some() {
            // The later moves showed this one to be part of a plan, such as an overhang built for a T-spin.
            // The board's holes then count only half.
            weakness -= cost_after.holes / 2;
        }
        let strength = BASE_STRENGTH + self.form;
        (100 * strength / (strength + weakness)) as u64
    }
}
