//! The points that a piece earns when it locks.
//!
//! Each rule set holds one [`Scoring`] table. [`Scoring::score_lock`] applies it to a lock and describes the
//! result as a [`Clear`]. Bonuses that depend on earlier pieces are tracked in a [`ClearStreak`]. A quad is a
//! clear of four lines.

use super::{PieceKind, Spin};

/// The number of lines in a quad, the largest clear that one piece can complete.
pub const QUAD_LINES: u32 = 4;

/// A value for each number of lines cleared, from 0 to 4.
pub type ByLines = [u32; QUAD_LINES as usize + 1];
/// The values for a lock without a spin, for a mini spin and for a full spin. `spin as usize` is the index.
pub type BySpinAndLines = [ByLines; 3];

/// Returns the index in a [`ByLines`] table for a number of lines.
///
/// A custom starting board may hold rows that are already full, so one piece can clear more than four
/// lines. That counts as a quad.
#[inline]
pub(super) fn lines_index(lines: u32) -> usize {
    lines.min(QUAD_LINES) as usize
}

/// The state that earlier clears leave for the combo and back-to-back bonuses of the next.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ClearStreak {
    /// The number of consecutive pieces, up to the latest, that have each cleared lines.
    pub consecutive_clears: u32,
    /// The length of the back-to-back chain: the number of consecutive line clears, up to the latest, that
    /// have each been a quad or a spin, or under some rules a perfect clear. Rules without a surge count only
    /// up to 1.
    pub difficult_clears: u32,
}

impl ClearStreak {
    /// Returns whether a difficult clear would now be back to back.
    pub fn was_last_clear_difficult(&self) -> bool {
        self.difficult_clears > 0
    }
}

/// What a piece did to the board as it locked, from which a rule set works out its [`Clear`].
#[derive(Clone, Copy, Debug)]
pub struct LockFacts {
    pub kind: PieceKind,
    pub lines: u32,
    pub spin: Spin,
    pub empties_board: bool,
    /// Whether one of the lines is a row of garbage.
    pub clears_garbage: bool,
}

/// What one piece achieved when it locked. Every lock has one, even if it cleared no lines.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Clear {
    pub kind: PieceKind,
    /// The number of lines cleared.
    pub lines: u32,
    pub spin: Spin,
    /// Whether this line clear and the previous one are both part of a back-to-back chain.
    pub back_to_back: bool,
    /// The length of the back-to-back chain that this clear has ended by not being difficult, or else 0.
    pub broken_chain: u32,
    /// Whether one of the lines was a row of garbage.
    pub clears_garbage: bool,
    /// The combo count: how many pieces directly before this one also cleared lines.
    pub combo: u32,
    /// Whether this is a perfect clear, which leaves the board empty.
    pub is_perfect_clear: bool,
    /// The points earned, before the level multiplies them.
    pub points: u32,
    /// The rows of garbage sent to an opponent, before any are spent on cancelling incoming garbage.
    pub attack: u32,
}

/// A rule set's table of points.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Scoring {
    /// The points for a lock, before bonuses and before the level multiplies them.
    pub points: BySpinAndLines,
    /// The points for each row of a soft drop, at any level.
    pub soft_drop: u32,
    /// The points for each row of a hard drop, at any level.
    pub hard_drop: u32,
    /// If this is `None`, no clear counts as a combo, as back to back or as a perfect clear.
    pub bonuses: Option<Bonuses>,
}

/// The extra points for combos and perfect clears. Rules that have these also give 50% more points for a
/// back-to-back clear.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bonuses {
    /// The points that are multiplied by the combo count, [`Clear::combo`].
    pub combo: u32,
    /// The points for a perfect clear, by its number of lines.
    pub perfect_clear: ByLines,
    /// The points for a perfect clear that is a back-to-back quad, in place of the usual ones for four lines.
    pub back_to_back_quad_perfect_clear: u32,
    /// Whether a perfect clear counts towards the back-to-back chain even if it is no quad and no spin.
    pub perfect_clear_extends_chain: bool,
}

impl Scoring {
    /// Creates a table in which only the number of lines matters: spins, drops and streaks earn nothing.
    pub const fn by_lines(points: ByLines) -> Scoring {
        Scoring { points: [points; 3], soft_drop: 0, hard_drop: 0, bonuses: None }
    }

    /// Returns whether a quad is worth more than five times as much as four singles, as on the NES. A high
    /// score then comes almost entirely from quads.
    pub fn is_dominated_by_quads(&self) -> bool {
        const DOMINANT_RATIO: u32 = 5;
        let [_, single, _, _, quad] = self.points[Spin::None as usize];
        let four_singles = 4 * single;
        quad > DOMINANT_RATIO * four_singles
    }

    /// Returns whether a clear that empties the board counts as a perfect clear, and so is worth aiming for.
    pub fn rewards_perfect_clears(&self) -> bool {
        self.bonuses.is_some()
    }

    /// Scores one lock and updates the streak.
    ///
    /// The result's `attack` is left at 0. The caller, [`Rules::score_lock`](super::Rules::score_lock), fills
    /// it in.
    #[inline]
    pub(super) fn score_lock(&self, streak: &mut ClearStreak, lock: LockFacts) -> Clear {
        let LockFacts { kind, lines, spin, empties_board, clears_garbage } = lock;
        let table_index = lines_index(lines);
        let base_points = self.points[spin as usize][table_index];
        let mut clear = Clear {
            kind,
            lines,
            spin,
            back_to_back: false,
            broken_chain: 0,
            clears_garbage,
            combo: 0,
            is_perfect_clear: false,
            points: base_points,
            attack: 0,
        };
        let bonuses = match &self.bonuses {
            Some(bonuses) if lines > 0 => bonuses,
            Some(_) | None => {
                // Either no line was cleared, which ends a combo but not a back-to-back chain, or the rules
                // have no bonuses.
                streak.consecutive_clears = 0;
                return clear;
            }
        };

        let is_quad = table_index == lines_index(QUAD_LINES);
        clear.combo = streak.consecutive_clears;
        clear.is_perfect_clear = empties_board;
        streak.consecutive_clears += 1;
        let extends_chain = clear.is_difficult() || (empties_board && bonuses.perfect_clear_extends_chain);
        if extends_chain {
            clear.back_to_back = streak.was_last_clear_difficult();
            streak.difficult_clears += 1;
        } else {
            clear.broken_chain = streak.difficult_clears;
            streak.difficult_clears = 0;
        }

        if clear.back_to_back {
            clear.points += base_points / 2;
        }
        if clear.is_perfect_clear {
            let is_back_to_back_quad = clear.back_to_back && is_quad;
            clear.points += if is_back_to_back_quad {
                bonuses.back_to_back_quad_perfect_clear
            } else {
                bonuses.perfect_clear[table_index]
            };
        }
        let combo_points = bonuses.combo.saturating_mul(clear.combo);
        clear.points = clear.points.saturating_add(combo_points);
        clear
    }
}

impl Clear {
    /// Returns whether this is a quad, or a spin that cleared lines.
    #[inline]
    pub fn is_difficult(&self) -> bool {
        self.lines >= QUAD_LINES || (self.lines > 0 && self.spin != Spin::None)
    }

    /// Returns the name shown to the player, such as "T-spin double" or "quad". It is empty for a lock that
    /// neither cleared lines nor spun.
    pub fn title(&self) -> String {
        let spin = self.spin.title(self.kind).unwrap_or_default();
        let lines = ["", "single", "double", "triple", "quad"][lines_index(self.lines)];
        format!("{spin} {lines}").trim().to_owned()
    }
}
