//! Attack: the rows of garbage that a line clear sends to the opponent's board.
//!
//! Each rule set holds one [`AttackRule`]. A [`Clear`] describes what one piece achieved when it locked.

use super::Clear;
use super::scoring::{ByLines, BySpinAndLines, lines_index};

/// How a rule set turns line clears into attack.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AttackRule {
    /// A clear only attacks when two people play versus. The array gives the rows that it sends, indexed by
    /// its number of lines (0 to 4). A single-player game counts no attack, and the bot does not aim for any.
    VersusOnly(ByLines),
    /// Attack is worked out from this table in every mode, even when there is no opponent to receive it.
    Table(AttackTable),
}

/// An attack table. All values are rows of garbage, and those that apply to a clear are added up.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct AttackTable {
    /// The rows for the clear itself, indexed by its kind of T-spin (none, mini or full) and then by its
    /// number of lines. [`lines_index`] counts more than four lines, which a custom board allows, as four.
    pub clears: BySpinAndLines,
    /// The extra rows, indexed by the combo count, which is 0 for the first clear of a run. The last entry
    /// also applies to all longer combos.
    pub combos: &'static [u32],
    /// The extra rows for a clear that is back to back.
    pub back_to_back: u32,
    /// The extra rows for a perfect clear.
    pub perfect_clear: u32,
}

impl AttackRule {
    /// Returns whether attack is counted in every mode, from a full table.
    pub fn has_table(&self) -> bool {
        matches!(self, AttackRule::Table(_))
    }

    /// Returns the rows of garbage that a clear sends in a versus game.
    pub fn rows_sent_in_versus(&self, clear: &Clear) -> u32 {
        match self {
            AttackRule::VersusOnly(by_lines) => by_lines[lines_index(clear.lines)],
            AttackRule::Table(table) => table.rows_sent(clear),
        }
    }
}

impl AttackTable {
    /// Returns the rows of garbage that a clear sends. A lock that clears no lines sends none.
    #[inline]
    pub fn rows_sent(&self, clear: &Clear) -> u32 {
        if clear.lines == 0 {
            return 0;
        }
        let mut rows = self.clears[clear.spin as usize][lines_index(clear.lines)];
        if let Some(combo_rows) = self.combos.get(clear.combo as usize).or(self.combos.last()) {
            rows += combo_rows;
        }
        if clear.back_to_back {
            rows += self.back_to_back;
        }
        if clear.is_perfect_clear {
            rows += self.perfect_clear;
        }
        rows
    }
}
