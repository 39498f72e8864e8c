//! What a locked piece earns.

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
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

#[derive(Debug, PartialEq, Eq)]
pub struct Scoring {
    /// By the number of rows.
    plain_points: [u32; 5],
    /// Spins, back to back, combos, perfect clears and attack count.
    pub bonuses: bool,
    /// For each row, at any level.
    pub soft_drop: u32,
    pub hard_drop: u32,
}

const MINI_POINTS: [u32; 5] = [100, 200, 400, 400, 400];
const FULL_POINTS: [u32; 5] = [400, 800, 1200, 1600, 1600];
const PERFECT_POINTS: [u32; 5] = [0, 800, 1200, 1800, 2000];
const PERFECT_BACK_TO_BACK_QUAD_POINTS: u32 = 3200;
const COMBO_POINTS: u32 = 50;
/// By spin, then by the number of rows.
const ATTACK: [[u32; 5]; 3] = [[0, 0, 1, 2, 4], [0, 0, 1, 1, 1], [0, 2, 4, 6, 6]];
const COMBO_ATTACK: [u32; 13] = [0, 0, 1, 1, 1, 2, 2, 3, 3, 4, 4, 4, 5];
const PERFECT_ATTACK: u32 = 10;

impl Scoring {
    pub const SQUARES: Scoring =
        Scoring { plain_points: [0, 10, 40, 90, 160], bonuses: false, soft_drop: 0, hard_drop: 0 };
    pub const MODERN: Scoring =
        Scoring { plain_points: [0, 100, 300, 500, 800], bonuses: true, soft_drop: 1, hard_drop: 2 };

    /// Scores one lock, and moves the streak on.
    #[inline]
    pub fn clear(&self, streak: &mut Streak, rows: u32, spin: Spin, empties_board: bool) -> Clear {
        // A start board may hold full rows, so more than four can go.
        let size = rows.min(4) as usize;
        let points = match spin {
            Spin::None => self.plain_points[size],
            Spin::Mini => MINI_POINTS[size],
            Spin::Full => FULL_POINTS[size],
        };
        let mut clear =
            Clear { rows, spin, back_to_back: false, combo: 0, perfect: false, points, attack: 0 };
        if rows == 0 || !self.bonuses {
            streak.clears = 0;
            return clear;
        }
        let difficult = size == 4 || spin != Spin::None;
        (clear.back_to_back, clear.combo, clear.perfect) =
            (difficult && streak.back_to_back, streak.clears, empties_board);
        *streak = Streak { clears: streak.clears + 1, back_to_back: difficult };

        clear.attack =
            ATTACK[spin as usize][size] + COMBO_ATTACK[(clear.combo as usize).min(COMBO_ATTACK.len() - 1)];
        if clear.back_to_back {
            clear.points += points / 2;
            clear.attack += 1;
        }
        if clear.perfect {
            clear.points += if clear.back_to_back && size == 4 {
                PERFECT_BACK_TO_BACK_QUAD_POINTS
            } else {
                PERFECT_POINTS[size]
            };
            clear.attack += PERFECT_ATTACK;
        }
        clear.points = clear.points.saturating_add(COMBO_POINTS.saturating_mul(clear.combo));
        clear
    }
}

impl Clear {
    /// "spin double", "quad"; empty if the piece did nothing to speak of.
    pub fn name(&self) -> String {
        let spin = ["", "mini spin ", "spin "][self.spin as usize];
        format!("{spin}{}", ["", "single", "double", "triple", "quad"][self.rows.min(4) as usize])
            .trim_end()
            .to_owned()
    }
}
