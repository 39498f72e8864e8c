//! What the evaluation looks at. A position's worth is the sum of one weight for each feature it has.

use super::bits::FULL_ROW;
use super::node::Node;
use crate::game::Kind;

/// A range of weights. A feature is one entry of a group.
#[derive(Clone, Copy)]
pub struct Group {
    pub name: &'static str,
    pub start: usize,
    pub length: usize,
}

impl Group {
    const fn next(self, name: &'static str, length: usize) -> Group {
        Group { name, start: self.start + self.length, length }
    }

    #[inline(always)]
    fn at(self, entry: u32) -> usize {
        debug_assert!((entry as usize) < self.length, "{}", self.name);
        self.start + entry as usize
    }
}

const SURFACE: Group = Group { name: "", start: 0, length: 0 }
    .next("the five cells on each side of a column's top, by distance from the wall", 5 << 10);
const ROW: Group = SURFACE.next("the cells of a row", 1 << 10);
const HOLES: Group =
    ROW.next("a row's blocks, its covered cells and those with a block right over them", 11 * 5 * 4);
const COVER: Group = HOLES.next("a column's covered cells, and the blocks over the highest", 6 * 8);
const STEP: Group = COVER.next("the step between two columns", 10);
const WELL: Group = STEP.next("the depth of a well, by distance from the wall", 5 * 12);
const HEIGHT: Group = WELL.next("the highest column", 28);
const MIDDLE: Group = HEIGHT.next("the highest of the columns where pieces start", 28);
const READY: Group =
    MIDDLE.next("rows that wait for an I over the lowest column, and whether one is in hold", 9 * 2);
const DOUBLE: Group = READY.next("the best slot for a spin double, by the wait for a T", SLOT_WEIGHTS);
const TRIPLE: Group = DOUBLE.next("the best slot for a spin triple, by the wait for a T", SLOT_WEIGHTS);
const SLOTS: Group = TRIPLE.next("both slots together", 8 * 8);
const RESERVE: Group = SLOTS.next("the piece in hold, by the wait for a T", 8 * WAITS as usize);
const STREAK: Group = RESERVE.next("the combo and back to back, by the rows that are nearly full", 8 * 2 * 4);
const NEARLY_EMPTY: Group =
    STREAK.next("the blocks of a low stack, which may become a perfect clear", 7 * 32);
const GARBAGE: Group = NEARLY_EMPTY.next("rows left to dig, and the rows over them", 11 * 8);

#[rustfmt::skip]
pub const GROUPS: [Group; 16] = [
    SURFACE, ROW, HOLES, COVER, STEP, WELL, HEIGHT, MIDDLE,
    READY, DOUBLE, TRIPLE, SLOTS, RESERVE, STREAK, NEARLY_EMPTY, GARBAGE,
];
pub const FEATURES: usize = (GARBAGE.start + GARBAGE.length).next_power_of_two();
/// Pieces before the next T, from 0 to this less one.
pub const WAITS: u32 = 7;
/// None; then without its roof and with it, each from 7 or more cells missing from its rows to none.
const SLOT_STATES: u32 = 17;
const SLOT_WEIGHTS: usize = (SLOT_STATES * WAITS) as usize;

#[inline(always)]
pub fn features(node: &Node, t_wait: u32, mut visit: impl FnMut(usize)) {
    let (stack, heights) = (&node.stack, node.stack.heights());
    let mut walled = [u64::MAX; 12];
    let mut walled_heights = [63; 12];
    walled[1..11].copy_from_slice(&stack.columns);
    walled_heights[1..11].copy_from_slice(&heights);

    let mut lowest = 63;
    for x in 0..10 {
        let (height, from_wall) = (heights[x], x.min(9 - x) as u32);
        let side = |column: u64| ((column << 1 | 1) >> height & 31) as u32;
        let (outer, inner) = if x < 5 { (walled[x], walled[x + 2]) } else { (walled[x + 2], walled[x]) };
        visit(SURFACE.at(from_wall << 10 | side(outer) << 5 | side(inner)));
        let depth = walled_heights[x].min(walled_heights[x + 2]).saturating_sub(height);
        visit(WELL.at(from_wall * 12 + depth.min(11)));
        let covered = !stack.columns[x] & ((1 << height) - 1);
        let cover = (height + covered.leading_zeros() - 64).min(7) * u32::from(covered != 0);
        visit(COVER.at(covered.count_ones().min(5) * 8 + cover));
        if x < 9 {
            visit(STEP.at(height.abs_diff(heights[x + 1]).min(9)));
        }
        lowest = lowest.min(height);
    }

    let (mut above, mut shadow, mut blocks, mut one_short, mut nearly_full) = (0, 0, 0, 0_u64, 0);
    for &row in stack.rows[..stack.height].iter().rev() {
        let (count, covered) = (row.count_ones().min(10), shadow & !row);
        visit(ROW.at(u32::from(row & FULL_ROW)));
        visit(HOLES.at((count * 5 + covered.count_ones().min(4)) * 4 + (above & !row).count_ones().min(3)));
        one_short = one_short << 1 | u64::from(count == 9);
        nearly_full += u32::from(count >= 6 && covered == 0);
        (above, shadow, blocks) = (row, shadow | row, blocks + count);
    }

    let height = stack.height as u32;
    visit(HEIGHT.at((height + node.risen).min(27)));
    visit(MIDDLE.at((heights[3].max(heights[4]).max(heights[5]).max(heights[6]) + node.risen).min(27)));
    let ready = (one_short >> lowest).trailing_ones();
    visit(READY.at(ready.min(8) * 2 + u32::from(node.reserve == Some(Kind::I))));
    visit(RESERVE.at(node.reserve.map_or(7, |kind| kind as u32) * WAITS + t_wait));
    let streak = node.streak.clears.min(7) * 2 + u32::from(node.streak.back_to_back);
    visit(STREAK.at(streak * 4 + (nearly_full / 2).min(3)));
    visit(NEARLY_EMPTY.at(if height <= 6 { height * 32 + blocks / 2 } else { 31 }));
    let over_garbage = height.saturating_sub(node.garbage).min(7) * u32::from(node.garbage > 0);
    visit(GARBAGE.at(node.garbage.min(10) * 8 + over_garbage));

    let (double, triple) = best_slots(node, &walled);
    let wait = if node.reserve == Some(Kind::T) { 0 } else { t_wait };
    visit(DOUBLE.at(double * WAITS + wait));
    visit(TRIPLE.at(triple * WAITS + wait));
    visit(SLOTS.at(double.div_ceil(4).min(7) * 8 + triple.div_ceil(4).min(7)));
}

/// A bit of these masks is a row in which the T's centre could be.
#[inline(always)]
fn best_slots(node: &Node, walled: &[u64; 12]) -> (u32, u32) {
    // Nothing is over this row of the column.
    let open =
        |column: u64| if column == u64::MAX { 0 } else { u64::MAX << (u64::BITS - column.leading_zeros()) };
    let (mut double, mut roofed_double, mut triple, mut roofed_triple) = (0, 0, 0, 0);
    for x in 1..11 {
        let (left, middle, right) = (walled[x - 1], walled[x], walled[x + 1]);
        let (open_left, open_middle, open_right) = (open(left), open(middle), open(right));
        let slot = (left & right & open_middle) << 1 & !left & !right & (open_left | open_right);
        double |= slot;
        roofed_double |= slot & (left | right) >> 1;
        // Upright: its stem is in the middle column, and it comes in over its own point.
        let stem = !middle << 1 & !middle & !middle >> 1 & !middle >> 2 & (middle << 2 | 2);
        let notch = |side: u64, open_side: u64, back: u64| {
            stem & side << 1 & !side & side >> 1 & open_side >> 2 & back >> 1
        };
        for (slot, back) in [(notch(left, open_left, right), right), (notch(right, open_right, left), left)] {
            triple |= slot;
            roofed_triple |= slot & middle >> 3 & back >> 2;
        }
    }
    let state = |slots: u64, roofed: u64, rows: usize| {
        let (slots, base) = if roofed != 0 { (roofed, 9) } else { (slots, 1) };
        if slots == 0 {
            return 0;
        }
        let lowest = slots.trailing_zeros() as usize - 1;
        let blocks: u32 = node.stack.rows[lowest..lowest + rows].iter().map(|row| row.count_ones()).sum();
        base + 7 - (10 * rows as u32 - 4).saturating_sub(blocks).min(7)
    };
    (state(double, roofed_double, 2), state(triple, roofed_triple, 3))
}
