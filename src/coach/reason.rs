//! Why one place is worse than another, in words that can be checked on the board.

use crate::engine::{Node, Placement, Shapes, Stack};
use crate::game::{Clear, Spin};

const SHALLOWEST_WELL: u32 = 3;

/// What a placement does to a board.
pub struct Effect {
    clear: Clear,
    after: Stack,
    loses: bool,
    /// Cells that were open to the sky and no longer are.
    pub covered: u32,
    /// Those of them that no piece can slide into from the side.
    pub sealed: u32,
    /// Its blocks that stay over cells which were covered already.
    burying: u32,
    blocks_well: bool,
}

fn under_top(column: u64) -> u64 {
    u64::MAX.checked_shr(column.leading_zeros()).unwrap_or(0)
}

/// The lowest column, if it is a deep well.
fn well(stack: &Stack) -> Option<usize> {
    let heights = stack.heights();
    let x = (0..heights.len()).min_by_key(|&x| heights[x])?;
    let neighbours = [x.checked_sub(1), Some(x + 1)].into_iter().flatten().filter_map(|x| heights.get(x));
    (neighbours.min()? - heights[x] >= SHALLOWEST_WELL).then_some(x)
}

fn roughness(stack: &Stack) -> u32 {
    stack.heights().windows(2).map(|pair| pair[0].abs_diff(pair[1])).sum()
}

impl Effect {
    pub fn of(shapes: &Shapes, before: &Node, placement: Placement) -> Effect {
        let mut added = [0_u64; 10];
        for cell in shapes.shape(placement).cells {
            added[usize::from(placement.x) + cell.x as usize] |= 1 << (i32::from(placement.y) + cell.y);
        }
        let columns = || before.stack.columns.into_iter().zip(added);
        let full = columns().fold(u64::MAX, |full, (old, new)| full & (old | new));
        let covered = std::array::from_fn::<u64, 10, _>(|x| {
            under_top(added[x] & !full) & !under_top(before.stack.columns[x]) & !added[x]
        });
        let filled = std::array::from_fn::<u64, 10, _>(|x| before.stack.columns[x] | added[x]);
        let mut open = filled.map(|column| !under_top(column & !full) & !column);
        for (from, to) in (1..10).map(|x| (x - 1, x)).chain((1..10).rev().map(|x| (x, x - 1))) {
            open[to] |= open[from] & !filled[to];
        }
        let holed = columns().filter(|&(old, _)| old != under_top(old));
        let mut node = *before;
        let (clear, _) = node.place(shapes, placement);
        Effect {
            clear,
            after: node.stack,
            loses: before.is_locked_out(shapes, placement, &clear),
            covered: covered.iter().map(|cells| cells.count_ones()).sum(),
            sealed: covered.iter().zip(open).map(|(cells, open)| (cells & !open).count_ones()).sum(),
            burying: holed.map(|(old, new)| (new & !full & !under_top(old)).count_ones()).sum(),
            blocks_well: well(&before.stack).is_some_and(|x| added[x] & !full != 0 && clear.rows < 3),
        }
    }

    /// The gravest fault beside a better move. None if nothing that shows on the board tells the two apart.
    pub fn fault(&self, better: &Effect) -> Option<String> {
        let (ours, theirs) = (&self.clear, &better.clear);
        let is_prize = theirs.rows >= 4 || theirs.rows > 0 && theirs.spin != Spin::None;
        let missed_prize = is_prize && theirs.points > ours.points && theirs.name() != ours.name();
        let (height, better_height) = (self.after.height, better.after.height);
        let faults = [
            (self.loses && !better.loses, "locks above the top".to_owned()),
            (theirs.perfect && !ours.perfect, "a perfect clear was there".to_owned()),
            (missed_prize, format!("a {} was there", theirs.name())),
            (self.blocks_well && !better.blocks_well, "blocks the well".to_owned()),
            (self.covered > better.covered, format!("covers {}", in_words(self.covered, "cell"))),
            (theirs.rows > ours.rows, format!("a {} was there", theirs.name())),
            (self.burying > better.burying, format!("piles {} over a hole", in_words(self.burying, "block"))),
            (height >= better_height + 2, format!("builds to {height} rows where {better_height} would do")),
            (roughness(&self.after) >= roughness(&better.after) + 4, "leaves a rougher surface".to_owned()),
        ];
        faults.into_iter().find_map(|(holds, words)| holds.then_some(words))
    }
}

fn in_words(count: u32, noun: &str) -> String {
    match count {
        1 => format!("one {noun}"),
        2..=6 => format!("{} {noun}s", ["two", "three", "four", "five", "six"][count as usize - 2]),
        _ => format!("{count} {noun}s"),
    }
}
