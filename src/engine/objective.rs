//! The objectives that the engine, which chooses the moves of bots and hints, can play for, and the reward
//! that each gives for a line clear.
//!
//! The search values a sequence of moves as the rewards along the way plus an estimate for the board at its
//! end. That estimate is a weighted sum of the board's features. Each objective has its own weights, which
//! the command `modoki tune` learns by self-play.

use crate::game::{Clear, Game, Goal, QUAD_LINES, RankedBy};

/// The value of one line of attack, which is one row of garbage sent to an opponent.
///
/// All rewards, weights and search values are integers on this scale, so that they are exact on every
/// machine.
pub const VALUE_UNIT: i32 = 256;

/// The denominator of a discount factor: a factor of this size leaves a value unchanged.
pub const DISCOUNT_SCALE: i32 = 1024;

/// The number of points that are worth one [`VALUE_UNIT`] under [`Objective::Score`].
const POINTS_PER_UNIT: i32 = 360;
/// The most points that are rewarded for one clear. Points are counted before the level multiplies them, so
/// only an extremely long combo reaches this.
const MAX_REWARDED_POINTS: u32 = 9999;
/// The reward for each line under [`Objective::Sprint`].
const SPRINT_LINE_REWARD: i32 = 4 * VALUE_UNIT;
/// The reward for each row of garbage under [`Objective::Dig`].
const DUG_ROW_REWARD: i32 = 3 * VALUE_UNIT;

/// What the engine tries to achieve. `strum` derives the name of each variant on the command line.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr, strum::VariantArray)]
#[strum(serialize_all = "lowercase")]
pub enum Objective {
    /// Send as much garbage as possible to an opponent.
    Attack,
    /// Score points under rules that reward T-spins and back-to-back clears.
    Score,
    /// Score points under rules that only reward lines, and most of all a quad (four lines at once).
    #[strum(serialize = "plain")]
    LineScore,
    /// Clear lines with as few pieces as possible.
    Sprint,
    /// Clear the rows of garbage at the bottom of the board.
    Dig,
}

impl Objective {
    /// Returns the objective that suits a game's mode and rule set.
    pub fn for_game(game: &Game) -> Objective {
        // The weights for attack and for score build T-spin slots, which are useless without T-spins.
        let has_t_spins = game.rules.spin_rule.has_t_spins();
        match game.mode.goal {
            // This is the goal of a versus match.
            Goal::OutlastOpponent => {
                // The search looks up a clear's attack in the rule set's attack table. Without one, every
                // reward under `Attack` would be 0.
                if has_t_spins && game.rules.attack.has_table() {
                    Objective::Attack
                } else {
                    Objective::LineScore
                }
            }
            Goal::Garbage(_) => Objective::Dig,
            Goal::None | Goal::Lines(_) | Goal::Time(_) => {
                let is_race_against_clock = game.mode.ranked_by == RankedBy::Time;
                if is_race_against_clock {
                    Objective::Sprint
                } else if has_t_spins {
                    Objective::Score
                } else {
                    Objective::LineScore
                }
            }
        }
    }

    /// Returns the reward for locking a piece. `dug_rows` is how many of the cleared lines were garbage that
    /// the mode asks the player to dig out.
    #[inline(always)]
    pub fn reward(self, clear: &Clear, dug_rows: u32) -> i32 {
        match self {
            Objective::Attack => VALUE_UNIT * clear.attack as i32,
            Objective::Score => {
                let points = clear.points.min(MAX_REWARDED_POINTS) as i32;
                VALUE_UNIT * points / POINTS_PER_UNIT
            }
            Objective::LineScore => {
                // The square makes a quad worth four units, and four singles only one.
                let lines_squared = clear.lines.min(QUAD_LINES).pow(2) as i32;
                VALUE_UNIT * lines_squared / QUAD_LINES as i32
            }
            Objective::Sprint => SPRINT_LINE_REWARD * clear.lines as i32,
            Objective::Dig => DUG_ROW_REWARD * dug_rows as i32,
        }
    }

    /// Returns the factor, out of [`DISCOUNT_SCALE`], by which a reward shrinks when it comes one piece
    /// later.
    pub fn discount_per_piece(self) -> i32 {
        match self {
            Objective::Attack | Objective::Score | Objective::LineScore => 1000,
            // These are races, in which a clear should not be put off.
            Objective::Sprint | Objective::Dig => 930,
        }
    }
}
