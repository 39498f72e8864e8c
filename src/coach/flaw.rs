//! Why one move is worse than another, in words that can be checked on the board.

use super::damage::{Damage, SECOND_WELL, WELL_DEPTH, middle_height, wells};
use super::effect::{Effect, is_prize};
use super::outlook::{DEAD, Line, Outlook};
use super::words::{in_words, mending, name_of};
use crate::engine::Stack;
use crate::store::Weakness::{self, *};

/// A smaller difference in damage does not show on the board.
const VISIBLE: i32 = 45;
/// So much more danger is named beside the cells that a move covers.
const ALARMING: i32 = 150;
/// What a quad or a spin that hold would have brought weighs against other faults: less than a hole.
const PRIZE_IN_HOLD: i32 = 200;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Flaw {
    pub weakness: Weakness,
    pub words: String,
    /// About the damage that it accounts for.
    weight: i32,
}

impl Flaw {
    /// Missing one, besides what else the move does wrong.
    pub fn of_perfect_clear(other: Option<&Flaw>) -> Flaw {
        match other {
            Some(flaw) if flaw.weakness != Chances => {
                Flaw { words: format!("{}, and misses a perfect clear", flaw.words), ..*flaw }
            }
            _ => Flaw { weakness: Chances, words: "a perfect clear was there".to_owned(), weight: VISIBLE },
        }
    }
}

fn flaw_if(holds: bool, weight: i32, weakness: Weakness, words: impl Into<String>) -> Option<Flaw> {
    (holds && weight >= VISIBLE).then(|| Flaw { weakness, words: words.into(), weight })
}

/// A move, with what follows it.
struct Aftermath<'a> {
    line: &'a Line,
    first: Effect,
    second: Option<Effect>,
    damage: Damage,
}

struct Contrast<'a> {
    outlook: &'a Outlook,
    stack: &'a Stack,
    damage: Damage,
    played: Aftermath<'a>,
    better: Aftermath<'a>,
}

/// What matters most of all that the played line does worse. None if nothing on the board tells the two apart.
pub fn flaw<'a>(outlook: &Outlook, played: &'a Line, better: &'a Line) -> Option<Flaw> {
    let [played, better] = [played, better].map(|line| {
        let effects = outlook.effects(line);
        Aftermath {
            line,
            first: effects[0],
            second: effects.get(1).copied(),
            damage: outlook.damage(&effects[0].after),
        }
    });
    let before = &outlook.position.node;
    let contrast = Contrast { outlook, stack: &before.stack, damage: outlook.damage(before), played, better };
    // Of two that weigh the same, the earlier is named.
    let checks = [
        Contrast::ending,
        Contrast::missed_goal,
        Contrast::missed_prize,
        Contrast::covering,
        Contrast::missed_mending,
        Contrast::burying,
        Contrast::height,
        Contrast::forced_hole,
        Contrast::surface,
    ];
    checks.into_iter().filter_map(|check| check(&contrast)).rev().max_by_key(|flaw| flaw.weight)
}

/// It roofs the gap that rows wait at.
fn blocks_well(effect: &Effect) -> bool {
    let rows = effect.after.stack.rows;
    let waits_at = |column: u64, y: usize| column >> y & 1 == 1 && rows[y].count_ones() == 9;
    let waiting = |column: u64| (0..rows.len()).filter(|&y| waits_at(column, y)).count() as u32;
    effect.covered.0.into_iter().any(|column| waiting(column) >= WELL_DEPTH)
}

impl Contrast<'_> {
    fn covers_more(&self) -> bool {
        self.played.first.net_covered() > self.better.first.covered.count()
    }

    fn clears_less(&self) -> bool {
        self.played.first.clear.rows < self.better.first.clear.rows
    }

    fn ending(&self) -> Option<Flaw> {
        let is_doomed = self.played.line.is_fatal && !self.better.line.is_fatal;
        flaw_if(self.outlook.ends_game(&self.played.first), DEAD, Height, "ends the game").or(flaw_if(
            is_doomed,
            DEAD,
            Height,
            "leaves the next pieces no room",
        ))
    }

    fn missed_goal(&self) -> Option<Flaw> {
        let (played, better) = (self.played.line, self.better.line);
        let pieces = better.placements.len() as u32;
        let (weight, words) = (
            if pieces == 1 { DEAD } else { VISIBLE },
            format!("the goal was {} away", in_words(pieces, "piece")),
        );
        flaw_if(better.reaches_goal && played.cost > better.cost, weight, Chances, words)
    }

    fn missed_prize(&self) -> Option<Flaw> {
        let (played, better) = (&self.played.first, &self.better.first);
        let weight = if played.placement.kind == better.placement.kind { DEAD / 2 } else { PRIZE_IN_HOLD };
        let is_missed = is_prize(&better.clear) && better.clear.points > played.clear.points;
        flaw_if(is_missed, weight, Chances, format!("a {} was there", name_of(&better.clear)))
    }

    fn covering(&self) -> Option<Flaw> {
        let weight = VISIBLE.max(self.played.damage.holes - self.better.damage.holes.max(self.damage.holes));
        let (weakness, mut words) = match blocks_well(&self.played.first) {
            true => (Well, "blocks the well".to_owned()),
            false => (Holes, format!("covers {}", in_words(self.played.first.covered.count(), "cell"))),
        };
        let height = self.played.first.after.stack.height;
        if height > self.stack.height && self.played.damage.danger - self.better.damage.danger >= ALARMING {
            words += &format!(", and builds to {height} rows");
        }
        flaw_if(self.covers_more(), weight, weakness, words)
    }

    fn missed_mending(&self) -> Option<Flaw> {
        let mends = mending(&self.better.first)?;
        let weight = self.played.damage.holes.min(self.damage.holes) - self.better.damage.holes;
        flaw_if(
            mending(&self.played.first) != Some(mends),
            weight,
            Digging,
            format!("misses a move that {mends}"),
        )
    }

    fn burying(&self) -> Option<Flaw> {
        let (played, better) = (&self.played, &self.better);
        let (piled, deeper) = (played.first.piled(), played.damage.burial - better.damage.burial);
        if self.clears_less() && self.damage.holes > 0 && piled < better.first.piled() + 3 {
            let words = format!("misses a {} that digs towards a hole", better.first.clear.name());
            let weight =
                played.damage.total() - better.damage.total() - (played.damage.holes - better.damage.holes);
            return flaw_if(!self.covers_more() && better.first.covered.count() == 0, weight, Digging, words);
        }
        let words = format!("piles {} over a hole", in_words(piled, "block"));
        flaw_if(!self.covers_more() && piled > better.first.piled(), deeper, Digging, words)
    }

    fn height(&self) -> Option<Flaw> {
        let [played, better] = [&self.played.first.after.stack, &self.better.first.after.stack];
        let words = if played.height > self.stack.height.max(better.height + 1) {
            format!("builds to {} rows where {} would do", played.height, better.height)
        } else if self.clears_less() {
            format!("the stack is high, and a {} was there", self.better.first.clear.name())
        } else if middle_height(played) > middle_height(better).max(middle_height(self.stack)) {
            "builds up where pieces start".to_owned()
        } else {
            return None;
        };
        // A cell that is covered stays so, while height passes.
        let danger = self.played.damage.danger - self.better.damage.danger;
        flaw_if(true, if self.covers_more() { danger / 2 } else { danger }, Height, words)
    }

    fn forced_hole(&self) -> Option<Flaw> {
        let (first, next) = (&self.played.first, self.played.second?);
        let covers =
            [first, &next, &self.better.first, &self.better.second?].map(|it| it.covered.count() > 0);
        let is_forced = covers == [false, true, false, false] && !self.outlook.has_clean_place(first);
        let words = format!("leaves no clean place for the {} that comes next", next.placement.kind);
        flaw_if(is_forced, self.outlook.damage(&next.after).holes - self.played.damage.holes, Surface, words)
    }

    fn surface(&self) -> Option<Flaw> {
        let [was, played, better] =
            [self.stack, &self.played.first.after.stack, &self.better.first.after.stack].map(wells);
        let rougher = self.played.damage.surface - self.better.damage.surface;
        if played > was.max(better).max(1) {
            return flaw_if(
                !self.covers_more(),
                rougher.max(SECOND_WELL),
                Surface,
                "leaves another gap that only an I fills",
            );
        }
        let is_rough = self.played.damage.surface - self.damage.surface >= VISIBLE;
        flaw_if(is_rough && !self.covers_more(), rougher, Surface, "leaves a jagged surface")
    }
}
