//! What the bot plays for.

use crate::game::{Clear, Game, Goal, RankedBy};

/// Values are in these parts of one attack, or of what an aim counts instead.
pub const UNIT: i32 = 256;

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr, strum::VariantArray)]
#[strum(serialize_all = "lowercase")]
pub enum Aim {
    Attack,
    /// Points, where spins and back to back count.
    Score,
    /// Points, where only rows count.
    Plain,
    Sprint,
    Dig,
}

impl Aim {
    pub fn of(game: &Game) -> Aim {
        // The weights for attack and for score build T-spin slots.
        let has_t_spins = game.rules.spin_rule.has_t_spins();
        match (game.mode.goal, game.mode.ranked_by) {
            (Goal::Outlast, _) if has_t_spins && game.rules.attack.has_table() => Aim::Attack,
            (Goal::Outlast, _) => Aim::Plain,
            (Goal::Garbage(_), _) => Aim::Dig,
            (_, RankedBy::Time) => Aim::Sprint,
            _ if has_t_spins => Aim::Score,
            _ => Aim::Plain,
        }
    }

    /// `dug` counts the rows of garbage among those cleared.
    #[inline(always)]
    pub fn reward(self, clear: &Clear, dug: u32) -> i32 {
        match self {
            Aim::Attack => UNIT * clear.attack as i32,
            Aim::Score => UNIT * clear.points.min(9999) as i32 / 360,
            Aim::Plain => UNIT * clear.rows.min(4).pow(2) as i32 / 4,
            Aim::Sprint => 4 * UNIT * clear.rows as i32,
            Aim::Dig => 3 * UNIT * dug as i32,
        }
    }

    /// What a reward keeps, of 1024, for coming one piece later.
    pub fn patience(self) -> i32 {
        if matches!(self, Aim::Sprint | Aim::Dig) { 930 } else { 1000 }
    }
}
