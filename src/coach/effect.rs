//! What one placement does to a board.

use crate::engine::{FULL_ROW, Node, Placement, Shapes, Stack, without_row};
use crate::game::{Clear, HEIGHT, PieceKind, Point, Spin};

/// Some cells of a board: a word for each column, with the floor's row lowest.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct CellSet(pub [u64; 10]);

impl CellSet {
    pub fn from_placement(shapes: &Shapes, placement: Placement) -> CellSet {
        let mut cells = CellSet::default();
        for cell in shapes.shape(placement).cells {
            cells.0[usize::from(placement.x) + cell.x as usize] |= 1 << (i32::from(placement.y) + cell.y);
        }
        cells
    }

    pub fn from_points(points: impl IntoIterator<Item = Point>) -> CellSet {
        let mut cells = CellSet::default();
        for point in points {
            cells.0[point.x as usize] |= 1 << (HEIGHT - 1 - point.y);
        }
        cells
    }

    pub fn points(self) -> impl Iterator<Item = Point> {
        let column = move |(x, column): (i32, u64)| {
            (0..u64::BITS as i32)
                .filter(move |y| column >> y & 1 == 1)
                .map(move |y| Point::new(x, HEIGHT - 1 - y))
        };
        (0..).zip(self.0).flat_map(column)
    }

    /// The empty cells that have a block over them.
    pub fn covered_in(stack: &Stack) -> CellSet {
        CellSet(
            stack.columns.map(|column| u64::MAX.checked_shr(column.leading_zeros()).unwrap_or(0) & !column),
        )
    }

    pub fn count(self) -> u32 {
        self.0.iter().map(|column| column.count_ones()).sum()
    }

    /// The most that are in one column.
    pub fn max_per_column(self) -> u32 {
        self.0.iter().map(|column| column.count_ones()).fold(0, u32::max)
    }

    pub fn intersection(self, other: CellSet) -> CellSet {
        CellSet(std::array::from_fn(|x| self.0[x] & other.0[x]))
    }

    pub fn union(self, other: CellSet) -> CellSet {
        CellSet(std::array::from_fn(|x| self.0[x] | other.0[x]))
    }

    pub fn difference(self, other: CellSet) -> CellSet {
        CellSet(std::array::from_fn(|x| self.0[x] & !other.0[x]))
    }

    /// Where they were before some rows, a bit each, went.
    pub fn before_clearing(mut self, rows: u64) -> CellSet {
        for below in (0..u64::BITS).filter(|y| rows >> y & 1 == 1).map(|y| (1 << y) - 1) {
            self.0 = self.0.map(|column| column & below | (column & !below) << 1);
        }
        self
    }

    /// Where they are once some rows, a bit each, have gone.
    pub fn after_clearing(mut self, rows: u64) -> CellSet {
        for y in (0..u64::BITS).rev().filter(|y| rows >> y & 1 == 1) {
            self.0 = self.0.map(|column| without_row(column, y));
        }
        self
    }
}

#[derive(Clone, Copy, Debug)]
pub struct MoveEffect {
    pub placement: Placement,
    pub cells: CellSet,
    pub clear: Clear,
    /// The rows that went, a bit each.
    pub cleared_rows: u64,
    pub after: Node,
    /// The cells that it leaves covered and that were not, and the reverse. Both are where they are afterwards.
    pub newly_covered: CellSet,
    pub uncovered: CellSet,
    /// How many covered cells it fills.
    pub covered_cells_filled: u32,
}

impl MoveEffect {
    pub fn new(shapes: &Shapes, before: &Node, placement: Placement) -> MoveEffect {
        let (cells, mut after) = (CellSet::from_placement(shapes, placement), *before);
        let full_rows =
            CellSet(before.stack.columns).union(cells).0.into_iter().fold(u64::MAX, |all, it| all & it);
        let clear = after.place(shapes, placement);
        // The full rows of a start board go with any piece.
        after.stack.clear_full_rows();
        if shapes.rules.hidden_rows == 0 && after.stack.height > HEIGHT as usize {
            after.stack = Stack::from_rows(after.stack.rows.into_iter().take(HEIGHT as usize));
        }
        let [was_covered, is_covered] = [&before.stack, &after.stack].map(CellSet::covered_in);
        let carried = was_covered.difference(cells).after_clearing(full_rows);
        let (covered, opened) = (is_covered.difference(carried), carried.difference(is_covered));
        MoveEffect {
            placement,
            cells,
            clear,
            cleared_rows: full_rows,
            after,
            newly_covered: covered,
            uncovered: opened,
            covered_cells_filled: was_covered.intersection(cells).count(),
        }
    }

    /// Where empty cells are afterwards, but for those that it fills.
    pub fn track_empty_cells(&self, cells: CellSet) -> CellSet {
        cells.difference(self.cells).after_clearing(self.cleared_rows)
    }

    /// The cells that it covers, less those that it opens or fills.
    pub fn net_covered_count(&self) -> u32 {
        self.newly_covered.count().saturating_sub(self.uncovered.count() + self.covered_cells_filled)
    }

    /// How many of its blocks stay in columns that had covered cells and still have.
    pub fn blocks_above_holes(&self) -> u32 {
        let holes = CellSet::covered_in(&self.after.stack).difference(self.newly_covered);
        let over_holes = self.cells.0.into_iter().zip(holes.0).filter(|&(_, holes)| holes != 0);
        over_holes.map(|(blocks, _)| (blocks & !self.cleared_rows).count_ones()).sum()
    }

    pub fn is_spin_clear(&self) -> bool {
        self.clear.spin != Spin::None && self.clear.lines > 0
    }

    /// The spin of two rows or more that a T could make now, if there is one.
    pub fn available_t_spin(shapes: &Shapes, node: &Node) -> Option<MoveEffect> {
        if !shapes.rules.spin_rule.has_t_spins() || !has_gap_for_t(&node.stack) {
            return None;
        }
        let mut places = Vec::new();
        node.list_placements(shapes, node.spawn(shapes, PieceKind::T)?, 0, &mut places);
        let spins = places.into_iter().filter(|place| place.spin == Spin::Full);
        let effects = spins.map(|place| MoveEffect::new(shapes, node, place));
        effects.filter(|effect| effect.clear.lines >= 2).max_by_key(|effect| effect.clear.lines)
    }
}

/// Two rows lack only the cells that a T has in them. It spares nearly every board the search for spins.
fn has_gap_for_t(stack: &Stack) -> bool {
    stack.rows[..stack.height].windows(2).any(|pair| {
        let gaps = [FULL_ROW ^ pair[0], FULL_ROW ^ pair[1]];
        let [point, body] = if gaps[0].is_power_of_two() { gaps } else { [gaps[1], gaps[0]] };
        let sides = [point << 1, point >> 1, point << 1 | point >> 1];
        point.is_power_of_two() && body != point && sides.contains(&(body ^ point))
    })
}

/// A clear that is worth building for.
pub fn is_valuable_clear(clear: &Clear) -> bool {
    clear.is_perfect || clear.lines >= 4 || clear.lines > 0 && clear.spin == Spin::Full
}
