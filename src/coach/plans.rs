//! What a run of moves shows to have been a plan: an opener, or an overhang that paid off.

use super::effect::{CellSet, MoveEffect};
use super::opener_book;
use crate::engine::{Node, Shapes, Stack};
use crate::game::WIDTH;

/// The most pieces from an overhang to the spin or the 4-wide that uses it, to a spin that lifts it off
/// again, and to a perfect clear.
const UNTIL_SPIN: usize = 21;
const UNTIL_LIFTED: usize = 10;
const UNTIL_PERFECT_CLEAR: usize = 15;
/// A clear may leave a roof that one of so many next pieces clears.
const UNTIL_SKIMMED: usize = 2;
/// A tuck was planned only if its piece showed, and was among so many.
const UNTIL_TUCK: usize = 3;
const BLOCKS_IN_GARBAGE: u32 = WIDTH as u32 - 1;
/// So many clears in a row are a combo, in which each leaves an overhang for the next.
const COMBO: usize = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Plan {
    Opener(&'static str),
    Spin,
    PerfectClear,
    Combo,
    Skim,
    Tuck,
    /// No plan, but no harm either: what it covers is open again at once.
    TemporaryHole,
    /// It covers nothing, and comes between an overhang and its pay-off.
    WaitingForPayoff,
}

/// One of a run of moves.
#[derive(Clone, Copy)]
pub struct PlayedMove {
    pub effect: MoveEffect,
    /// The rows of garbage that rose before it.
    pub risen_garbage: u32,
    pub starts_empty: bool,
}

impl PlayedMove {
    pub fn new(before: &Node, effect: MoveEffect, last: Option<&PlayedMove>) -> PlayedMove {
        let added = last.map_or(0, |last| {
            before.stack.count_blocks().saturating_sub(last.effect.after.stack.count_blocks())
        });
        PlayedMove {
            effect,
            risen_garbage: added / BLOCKS_IN_GARBAGE,
            starts_empty: before.stack.height == 0,
        }
    }
}

/// For each step. A slot that is ready after the last counts as used.
pub fn find_plans(shapes: &Shapes, steps: &[PlayedMove]) -> Vec<Option<Plan>> {
    let mut all = steps.to_vec();
    while let Some(effect) =
        all.last().and_then(|last| MoveEffect::available_t_spin(shapes, &last.effect.after))
    {
        all.push(PlayedMove { effect, risen_garbage: 0, starts_empty: false });
    }
    let mut plans = vec![None; all.len()];
    let mut start = 0;
    for run in all.chunk_by(|one, next| one.effect.clear.lines > 0 && next.effect.clear.lines > 0) {
        if run.len() >= COMBO {
            plans[start..start + run.len()].fill(Some(Plan::Combo));
        }
        start += run.len();
    }
    for first in (0..all.len()).filter(|&first| all[first].effect.newly_covered.count() > 0) {
        let is_news = |&(plan, _): &(Plan, usize)| plan != Plan::TemporaryHole || plans[first].is_none();
        let Some((plan, later)) = pay_off(shapes, &all[first..]).filter(is_news) else { continue };
        plans[first] = Some(plan);
        for (meanwhile, step) in plans.iter_mut().zip(&all).skip(first + 1).take(later) {
            if step.effect.newly_covered.count() == 0 {
                *meanwhile = Some(Plan::WaitingForPayoff);
            }
        }
    }
    // The book's openers are a repertoire for games with T-spins. In other games their overhangs are only holes.
    let has_openers = shapes.rules.spin_rule.has_t_spins();
    for first in (0..steps.len()).filter(|&first| has_openers && steps[first].starts_empty) {
        let moves = Vec::from_iter(steps[first..].iter().take(UNTIL_PERFECT_CLEAR).map(|step| step.effect));
        if let Some((name, count)) = opener_book::recognise_opener(&moves) {
            plans[first..first + count].fill(Some(Plan::Opener(name)));
        }
    }
    plans.truncate(steps.len());
    plans
}

/// What became of the cells that the first step covers, if it was good, and how many pieces later.
fn pay_off(shapes: &Shapes, steps: &[PlayedMove]) -> Option<(Plan, usize)> {
    if let Some(later) = steps.iter().take(UNTIL_PERFECT_CLEAR).position(|step| step.effect.clear.is_perfect)
    {
        return Some((Plan::PerfectClear, later));
    }
    let first = &steps[0].effect;
    let (mut cells, mut was_tucked) = (first.newly_covered, false);
    if MoveEffect::available_t_spin(shapes, &first.after)
        .is_some_and(|spin| way_in(spin.cells).intersection(cells).count() > 0)
    {
        let later = steps.iter().take(UNTIL_LIFTED).position(|step| step.effect.is_spin_clear());
        return Some((Plan::Spin, later.unwrap_or(0)));
    }
    for (later, PlayedMove { effect, risen_garbage: risen, .. }) in
        steps.iter().enumerate().skip(1).take(UNTIL_SPIN)
    {
        cells.0 = cells.0.map(|column| column << risen);
        let is_filled = effect.cells.intersection(cells).count() > 0;
        let is_used = effect.is_spin_clear() && way_in(effect.cells).intersection(cells).count() > 0;
        cells = effect.track_empty_cells(cells).difference(effect.uncovered);
        was_tucked |= is_filled;
        let is_mended = cells.count() == 0;
        let plan = match later {
            _ if is_used || effect.is_spin_clear() && is_mended && later <= UNTIL_LIFTED => Plan::Spin,
            ..=UNTIL_TUCK if is_mended && was_tucked && later <= shapes.rules.previews => Plan::Tuck,
            ..=UNTIL_SKIMMED if is_mended && first.clear.lines > 0 => Plan::Skim,
            ..=UNTIL_TUCK if is_mended => return Some((Plan::TemporaryHole, 0)),
            _ if is_mended => return None,
            _ if is_in_four_wide(&effect.after.stack, cells) => Plan::Combo,
            _ => continue,
        };
        return Some((plan, later));
    }
    None
}

/// The cells of a spun T, and those beside and over it through which it is kicked in.
fn way_in(t: CellSet) -> CellSet {
    let beside =
        |x: usize| t.0[x.saturating_sub(1)..10.min(x + 2)].iter().fold(0, |all, column| all | column);
    CellSet(std::array::from_fn(|x| t.0[x] | beside(x) << 1 | beside(x) << 2))
}

/// Whether the cells are at the foot of a well of four columns, where a combo needs a few blocks:
///
/// ```text
/// XXXXXX....
/// XXXXXX....
/// XXXXXXXX..
/// XXXXXXX...   <- the cell under the overhang
/// ```
fn is_in_four_wide(stack: &Stack, cells: CellSet) -> bool {
    const DEPTH: u32 = 3;
    const MOST_BLOCKS: u32 = 6;
    let (heights, lowest) =
        (stack.column_heights(), cells.0.iter().fold(0, |all, column| all | column).trailing_zeros());
    (0..=6).map(|left| left..left + 4).any(|well| {
        let top = heights[well.clone()].iter().copied().fold(0, u32::max);
        let solid = (1 << (top + DEPTH)) - (1 << lowest.min(top));
        let is_wall = |x: usize| cells.0[x] == 0 && stack.columns[x] & solid == solid;
        let blocks: u32 =
            stack.columns[well.clone()].iter().map(|column| (column >> lowest).count_ones()).sum();
        blocks <= MOST_BLOCKS && (0..10).filter(|x| !well.contains(x)).all(is_wall)
    })
}
