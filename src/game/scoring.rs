//! What a locked piece earns.

use serde::{Deserialize, Serialize};

#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, strum::Display,
)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Spin {
    None,
    Mini,
    Full,
}

/// What one clear passes on to the next.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Streak {
    /// How many pieces in a row have cleared something.
    pub clears: u32,
    /// The last clear was a difficult one.
    pub back_to_back: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Clear {
    pub rows: u32,
    pub spin: Spin,
    pub back_to_back: bool,
    pub combo: u32,
    pub perfect: bool,
    /// Before the level multiplies them.
    pub points: u32,
    pub attack: u32,
}

/// A figure for no spin, a mini and a full one; within each, for 0 to 4 rows.
type BySpinAndRows = [[u32; 5]; 3];

#[derive(Debug, PartialEq, Eq)]
pub struct Scoring {
    pub points: BySpinAndRows,
    /// Points for each row dropped, at any level.
    pub soft_drop: u32,
    pub hard_drop: u32,
    /// Without them no clear is a combo, back to back or perfect.
    pub bonuses: Option<Bonuses>,
    pub attack: Option<Attack>,
}

/// Extra points. Back to back is always worth half as much again.
#[derive(Debug, PartialEq, Eq)]
pub struct Bonuses {
    pub combo: u32,
    /// By the number of rows.
    pub perfect: [u32; 5],
    /// For a perfect quad that is back to back.
    pub perfect_back_to_back: u32,
}

/// The rows of garbage that a clear sends.
#[derive(Debug, PartialEq, Eq)]
pub struct Attack {
    pub clears: BySpinAndRows,
    /// The last holds for all longer combos.
    pub combos: [u32; 13],
    pub back_to_back: u32,
    pub perfect: u32,
}

impl Scoring {
    pub const fn by_rows(points: [u32; 5]) -> Scoring {
        Scoring { points: [points; 3], soft_drop: 0, hard_drop: 0, bonuses: None, attack: None }
    }

    /// A quad is worth so many more than four singles that a game for points is a game for quads.
    pub fn is_all_about_quads(&self) -> bool {
        let [_, single, _, _, quad] = self.points[Spin::None as usize];
        quad > 5 * 4 * single
    }

    /// Scores one lock, and moves the streak on. `perfect` says that it left the board empty.
    #[inline]
    pub fn clear(&self, streak: &mut Streak, rows: u32, spin: Spin, perfect: bool) -> Clear {
        // A start board may hold full rows, so more than four can go.
        let size = rows.min(4) as usize;
        let points = self.points[spin as usize][size];
        let Some(bonuses) = self.bonuses.as_ref().filter(|_| rows > 0) else {
            streak.clears = 0;
            return Clear { rows, spin, back_to_back: false, combo: 0, perfect: false, points, attack: 0 };
        };
        let is_difficult = size == 4 || spin != Spin::None;
        let (back_to_back, combo) = (is_difficult && streak.back_to_back, streak.clears);
        *streak = Streak { clears: combo + 1, back_to_back: is_difficult };

        let for_perfect =
            if back_to_back && size == 4 { bonuses.perfect_back_to_back } else { bonuses.perfect[size] };
        let extras = u32::from(back_to_back) * points / 2 + u32::from(perfect) * for_perfect;
        let points = (points + extras).saturating_add(bonuses.combo.saturating_mul(combo));
        let attack = self.attack.as_ref().map_or(0, |attack| {
            attack.clears[spin as usize][size]
                + attack.combos[(combo as usize).min(attack.combos.len() - 1)]
                + u32::from(back_to_back) * attack.back_to_back
                + u32::from(perfect) * attack.perfect
        });
        Clear { rows, spin, back_to_back, combo, perfect, points, attack }
    }
}

impl Clear {
    /// "spin double", "quad"; empty if the piece did nothing to speak of.
    pub fn name(&self) -> String {
        let spin = ["", "mini spin ", "spin "][self.spin as usize];
        let rows = ["", "single", "double", "triple", "quad"][self.rows.min(4) as usize];
        format!("{spin}{rows}").trim_end().to_owned()
    }
}
