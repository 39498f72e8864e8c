//! Attack: the rows of garbage that a line clear sends to the opponent's board.
//!
//! Each rule set holds one [`AttackRule`]. A [`Clear`] describes what one piece achieved when it locked. A
//! clear is *difficult* if it is a quad or a spin, and difficult clears in a row make a *back-to-back chain*.
//!
//! The game uses no floating-point numbers, so fractions of a row are counted in millionths here.

use std::time::Duration;

use super::Clear;
use super::scoring::{ByLines, BySpinAndLines, lines_index};

const MILLION: u64 = 1_000_000;

/// The number of attacks into which a surge is split.
const SURGE_PARTS: usize = 3;

/// The attacks of one clear in the order in which they are sent: the parts of a surge, the clear itself and
/// a perfect clear. Each has a hole of its own. Those that the clear does not make have 0 rows.
pub type SeparateAttacks = [u32; SURGE_PARTS + 2];

/// How a rule set turns line clears into attack.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AttackRule {
    /// A clear only attacks when two people play versus. The array gives the rows that it sends, indexed by
    /// its number of lines (0 to 4). A single-player game counts no attack, and the bot does not aim for any.
    VersusOnly(ByLines),
    /// Attack is worked out from this table in every mode, even when there is no opponent to receive it.
    Table(AttackTable),
}

/// An attack table. Unless they say otherwise, its values are rows of garbage.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct AttackTable {
    /// The rows for the clear itself, indexed by its kind of spin (none, mini or full) and then by its number
    /// of lines. [`lines_index`] counts more than four lines, which a custom board allows, as four.
    pub clears: BySpinAndLines,
    /// The extra rows for a clear that is back to back.
    pub back_to_back: u32,
    /// What a combo makes of the sum of those two.
    pub combos: ComboAttack,
    /// The extra rows for a difficult clear that removes a row of garbage. Nothing multiplies them.
    pub garbage_clear: u32,
    /// The extra rows for a perfect clear.
    pub perfect_clear: u32,
    /// The rows that a long back-to-back chain stores, or `None` if it stores none.
    pub surge: Option<Surge>,
    /// How all attacks grow in a long round of versus, or `None` if they do not.
    pub growth: Option<AttackGrowth>,
    /// Whether each attack keeps a hole of its own, and a surge and a perfect clear count as separate
    /// attacks. Otherwise a clear makes one attack, and attacks that come over a network at the same moment
    /// are joined into one.
    pub sends_separate_attacks: bool,
}

/// How a combo raises an attack. Each list is indexed by the combo count, which is 0 for the first clear of a
/// run, and its last entry also applies to all longer combos.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ComboAttack {
    /// These rows are added.
    Added(&'static [u32]),
    /// The attack grows by this percentage for each step of the combo. A clear that would send less than the
    /// minimum, such as a single, sends the minimum.
    Multiplied { percent_per_step: u32, minimum_millionths: &'static [u32] },
}

/// A *surge* is the attack that a back-to-back chain stores, and sends with the clear that breaks the chain.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Surge {
    /// The fewest difficult clears in a row that store a surge.
    pub min_chain: u32,
    /// The rows that such a chain stores. Each further difficult clear adds one.
    pub first_rows: u32,
}

/// A steady rise in all attacks, which brings a long round to an end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct AttackGrowth {
    pub starts_after: Duration,
    /// The rise in each second after that, in millionths of the normal attack.
    pub millionths_per_second: u32,
}

impl AttackRule {
    /// Returns whether attack is counted in every mode, from a full table.
    pub fn has_table(&self) -> bool {
        matches!(self, AttackRule::Table(_))
    }

    pub fn surge(&self) -> Option<Surge> {
        match self {
            AttackRule::VersusOnly(_) => None,
            AttackRule::Table(table) => table.surge,
        }
    }

    /// Returns whether every attack keeps a hole of its own, even if several are delivered at once.
    pub fn sends_separate_attacks(&self) -> bool {
        match self {
            AttackRule::VersusOnly(_) => false,
            AttackRule::Table(table) => table.sends_separate_attacks,
        }
    }

    /// Returns the rows of the surge that a chain of this many difficult clears would send, if it were broken
    /// after `time` in a round of versus.
    pub fn surge_rows(&self, chain: u32, time: Duration) -> u32 {
        match self {
            AttackRule::VersusOnly(_) => 0,
            AttackRule::Table(table) => table.surge_rows(chain, table.multiplier_millionths(time)),
        }
    }

    /// Returns the attacks of a clear that is made after `time` in a round of versus.
    pub fn attacks_in_versus(&self, clear: &Clear, time: Duration) -> SeparateAttacks {
        match self {
            AttackRule::VersusOnly(by_lines) => single_attack(by_lines[lines_index(clear.lines)]),
            AttackRule::Table(table) => table.attacks(clear, table.multiplier_millionths(time)),
        }
    }
}

fn single_attack(rows: u32) -> SeparateAttacks {
    [0, 0, 0, rows, 0]
}

/// Multiplies an attack, and rounds it down to whole rows.
#[inline]
fn multiplied_rows(attack_millionths: u64, multiplier_millionths: u64) -> u32 {
    // The bots' search always takes this path, which spares it a slow division of 128 bits.
    if multiplier_millionths == MILLION {
        return (attack_millionths / MILLION) as u32;
    }
    let product = u128::from(attack_millionths) * u128::from(multiplier_millionths);
    (product / u128::from(MILLION * MILLION)) as u32
}

impl AttackTable {
    /// Returns the rows of garbage that a clear sends before attacks have begun to grow. A lock that clears
    /// no lines sends none.
    #[inline]
    pub fn rows_sent(&self, clear: &Clear) -> u32 {
        if clear.lines == 0 {
            return 0;
        }
        self.attacks(clear, MILLION).iter().sum()
    }

    /// Returns the factor for all attacks after `time` in a round of versus.
    fn multiplier_millionths(&self, time: Duration) -> u64 {
        MILLION + self.growth.map_or(0, |growth| growth.millionths_after(time))
    }

    fn surge_rows(&self, chain: u32, multiplier_millionths: u64) -> u32 {
        let stored_rows = self.surge.map_or(0, |surge| surge.stored_rows(chain));
        multiplied_rows(u64::from(stored_rows) * MILLION, multiplier_millionths)
    }

    /// Returns the attacks of a clear, after each has been multiplied and rounded down.
    fn attacks(&self, clear: &Clear, multiplier_millionths: u64) -> SeparateAttacks {
        if clear.lines == 0 {
            return single_attack(0);
        }
        let to_rows = |millionths: u64| multiplied_rows(millionths, multiplier_millionths);

        let mut main = to_rows(self.main_attack_millionths(clear));
        if clear.clears_garbage && clear.is_difficult() {
            main += self.garbage_clear;
        }
        let surge = self.surge_rows(clear.broken_chain, multiplier_millionths);
        let perfect_clear =
            if clear.is_perfect_clear { to_rows(u64::from(self.perfect_clear) * MILLION) } else { 0 };

        if !self.sends_separate_attacks {
            return single_attack(surge + main + perfect_clear);
        }
        // This rounds a third of the surge to the nearest whole row. The last part takes the rest.
        let third = (surge + 1) / SURGE_PARTS as u32;
        [third, third, surge - 2 * third, main, perfect_clear]
    }

    /// Returns the attack for the clear itself, with its back-to-back bonus and its combo.
    fn main_attack_millionths(&self, clear: &Clear) -> u64 {
        let mut rows = self.clears[clear.spin as usize][lines_index(clear.lines)];
        if clear.back_to_back {
            rows += self.back_to_back;
        }
        match self.combos {
            ComboAttack::Added(extra_rows) => u64::from(rows + entry_for_combo(extra_rows, clear)) * MILLION,
            ComboAttack::Multiplied { percent_per_step, minimum_millionths } => {
                let percent = 100 + u64::from(percent_per_step) * u64::from(clear.combo);
                let multiplied = u64::from(rows) * percent * (MILLION / 100);
                multiplied.max(entry_for_combo(minimum_millionths, clear).into())
            }
        }
    }
}

fn entry_for_combo(by_combo: &[u32], clear: &Clear) -> u32 {
    by_combo.get(clear.combo as usize).or(by_combo.last()).copied().unwrap_or(0)
}

impl Surge {
    /// Returns the rows that a chain of this many difficult clears has stored.
    pub fn stored_rows(&self, chain: u32) -> u32 {
        match chain.checked_sub(self.min_chain) {
            Some(further_clears) => self.first_rows + further_clears,
            None => 0,
        }
    }
}

impl AttackGrowth {
    /// Returns by how much attacks have grown after `time`, in millionths of the normal attack.
    fn millionths_after(&self, time: Duration) -> u64 {
        let milliseconds = time.saturating_sub(self.starts_after).as_millis() as u64;
        milliseconds * u64::from(self.millionths_per_second) / 1000
    }
}
