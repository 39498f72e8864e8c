//! Values line clears on the same scale as the faults of a board, so that the coach can weigh one against the
//! other.
//!
//! Values are in hundredths of a *point*, the coach's own unit, in which an enclosed hole costs about three
//! points. They depend on what the mode is played for.
//!
//! Where attack matters, every line on the board is worth some attack already, because the player could clear
//! it as part of a quad later. A clear is therefore only worth the attack that it sends beyond that, and a
//! single, double or triple is a small loss. Players call those clears *burns*. A back-to-back chain is worth
//! the attack that it will add. So making a quad now is hardly better than making it a few pieces later,
//! unless the stack is dangerously high.

use crate::engine::Objective;
use crate::game::{Clear, ClearStreak, QUAD_LINES, Rules};

/// The value of each row of garbage that a clear sends.
const ATTACK_ROW_VALUE: i32 = 50;
/// The value that each line has before it is cleared, which is three quarters of a row of attack.
pub const LINE_VALUE: i32 = 38;
/// The value of a back-to-back chain, apart from any *surge*, which is the garbage that a long chain stores
/// under the League rules.
const CHAIN_VALUE: i32 = 80;
/// The most that a perfect clear is worth. Its real attack is higher, but few players can plan for it.
const PERFECT_CLEAR_VALUE: i32 = 200;

/// The value of a quad under rules that only give points for lines.
const QUAD_VALUE: i32 = 130;
/// The cost of each line of a smaller clear under those rules.
const BURNT_LINE_COST: i32 = 12;
/// The factor on those two if the score comes mostly from quads, as on the NES.
const QUAD_SCORING_FACTOR: i32 = 3;

/// The way in which a game rewards line clears.
#[derive(Clone, Copy, Debug)]
pub enum ClearValues {
    /// The game is a race, in which it does not matter how the lines are cleared.
    Race,
    /// The game is played for attack under these rules, or for a score that rewards the same clears.
    Attack(&'static Rules),
    /// The game is played for quads. The values are multiplied by `factor`.
    Quads { factor: i32 },
}

impl ClearValues {
    pub fn new(objective: Objective, rules: &'static Rules) -> ClearValues {
        match objective {
            Objective::Sprint | Objective::Dig => ClearValues::Race,
            Objective::Attack | Objective::Score => ClearValues::Attack(rules),
            Objective::LineScore => {
                let factor = if rules.scoring.is_dominated_by_quads() { QUAD_SCORING_FACTOR } else { 1 };
                ClearValues::Quads { factor }
            }
        }
    }

    /// Returns how many times as much a quad is worth here as in other games.
    pub fn factor(self) -> i32 {
        match self {
            ClearValues::Race | ClearValues::Attack(_) => 1,
            ClearValues::Quads { factor } => factor,
        }
    }

    /// Returns the value of a clear, which is negative if its lines are wasted. It does not include the
    /// change in the back-to-back chain.
    #[inline(always)]
    pub fn of_clear(self, clear: &Clear) -> i32 {
        if clear.lines == 0 {
            return 0;
        }
        if clear.is_perfect_clear {
            return PERFECT_CLEAR_VALUE;
        }
        let lines = clear.lines as i32;
        match self {
            ClearValues::Race => 0,
            ClearValues::Attack(_) => ATTACK_ROW_VALUE * clear.attack as i32 - LINE_VALUE * lines,
            ClearValues::Quads { factor } => {
                if clear.lines >= QUAD_LINES {
                    factor * QUAD_VALUE
                } else {
                    -factor * BURNT_LINE_COST * lines
                }
            }
        }
    }

    /// Returns the value of the back-to-back chain in `streak`: its bonus for the next difficult clear, and
    /// any surge that it has stored.
    #[inline(always)]
    pub fn of_chain(self, streak: ClearStreak) -> i32 {
        let ClearValues::Attack(rules) = self else { return 0 };
        if !streak.was_last_clear_difficult() {
            return 0;
        }
        let surge_rows = rules.attack.surge().map_or(0, |surge| surge.stored_rows(streak.difficult_clears));
        CHAIN_VALUE + ATTACK_ROW_VALUE * surge_rows as i32
    }
}
