//! The features of a board, by which the evaluation rates it.
//!
//! A feature is an index into one flat table of learnt weights, and a board's value is the sum of the weights
//! of its features. The table is divided into groups. Each group is a small lookup table of its own, indexed
//! by one to three measurements of the board. For example, a well three rows deep next to the wall selects
//! the entry `[0][3]` of [`WELL_DEPTH`]. A measurement that is too large for its table uses the last entry.
//!
//! A *covered* cell, or hole, is an empty one with a block somewhere above it. A *well* is a column that is
//! lower than both its neighbours. The *T wait* is the number of pieces that the queue will bring before its
//! next T. The *grade* of a T-spin slot is a number below [`SLOT_GRADE_COUNT`] that rises as the slot nears
//! completion, and is 0 if there is no slot.
//!
//! The files in `weights/` list the weights in this order, so any change to the groups needs new weights.

use super::bitboard::FULL_ROW;
use super::node::SearchNode;
use super::stack::{COLUMNS, Stack};
use super::t_slots::{SLOT_GRADE_COUNT, grade_t_slots};
use crate::game::PieceKind;

/// A range of the weight table that is a lookup table for one aspect of a board.
#[derive(Clone, Copy)]
pub struct FeatureGroup {
    /// The comment that precedes the group in a file of weights.
    pub heading: &'static str,
    /// The index of the group's first weight in the whole table.
    pub start: usize,
    /// The number of values that each of the group's measurements can take, in the order in which the group's
    /// description names them. Unused dimensions are 1.
    dimensions: [u32; 3],
}

impl FeatureGroup {
    /// Returns the number of weights in the group.
    pub const fn size(self) -> usize {
        (self.dimensions[0] * self.dimensions[1] * self.dimensions[2]) as usize
    }

    /// Returns the index just past the group's last weight.
    const fn end(self) -> usize {
        self.start + self.size()
    }

    /// Returns the feature for these measurements. One that is too large counts as the largest that fits.
    #[inline(always)]
    fn feature<const N: usize>(self, measurements: [u32; N]) -> usize {
        let mut entry = 0;
        for (measurement, dimension) in measurements.into_iter().zip(self.dimensions) {
            entry = entry * dimension + measurement.min(dimension - 1);
        }
        self.start + entry as usize
    }
}

/// The longest T wait that the features tell apart.
pub const MAX_T_WAIT: u32 = 6;
const T_WAITS: u32 = MAX_T_WAIT + 1;
/// The number of distances that a column can have from the nearer wall.
const WALL_DISTANCES: u32 = COLUMNS as u32 / 2;
/// The number of patterns that five cells can form.
const FIVE_CELL_PATTERNS: u32 = 1 << 5;
/// The value that stands for an empty hold, after those of the seven piece kinds.
pub const EMPTY_HOLD: u32 = PieceKind::ALL.len() as u32;

/// For each column: its distance from the nearer wall, the cells beside its top on the side of that wall (the
/// outer side), and those on the inner side. [`five_cells_beside_top`] says which cells they are.
const SURFACE: FeatureGroup = FeatureGroup {
    heading: "the five cells on each side of a column's top, by distance from the wall",
    start: 0,
    dimensions: [WALL_DISTANCES, FIVE_CELL_PATTERNS, FIVE_CELL_PATTERNS],
};
/// For each row: the exact pattern of its cells.
const ROW_PATTERN: FeatureGroup =
    FeatureGroup { heading: "the cells of a row", start: SURFACE.end(), dimensions: [1 << COLUMNS, 1, 1] };
/// For each row: its blocks, its covered cells, and its empty cells directly under a block.
const ROW_HOLES: FeatureGroup = FeatureGroup {
    heading: "a row's blocks, its covered cells and those with a block right over them",
    start: ROW_PATTERN.end(),
    dimensions: [11, 5, 4],
};
/// For each column: its covered cells, and the blocks on top of the highest of them.
const COLUMN_HOLES: FeatureGroup = FeatureGroup {
    heading: "a column's covered cells, and the blocks over the highest",
    start: ROW_HOLES.end(),
    dimensions: [6, 8, 1],
};
/// For each two neighbouring columns: the difference between their heights.
const HEIGHT_DIFFERENCE: FeatureGroup = FeatureGroup {
    heading: "the step between two columns",
    start: COLUMN_HOLES.end(),
    dimensions: [10, 1, 1],
};
/// For each column: its distance from the wall, and its depth as a well, which is 0 if it is none.
const WELL_DEPTH: FeatureGroup = FeatureGroup {
    heading: "the depth of a well, by distance from the wall",
    start: HEIGHT_DIFFERENCE.end(),
    dimensions: [WALL_DISTANCES, 12, 1],
};
/// The height of the stack.
const STACK_HEIGHT: FeatureGroup =
    FeatureGroup { heading: "the highest column", start: WELL_DEPTH.end(), dimensions: [28, 1, 1] };
/// The height of the stack in the four middle columns, where pieces spawn.
const SPAWN_AREA_HEIGHT: FeatureGroup = FeatureGroup {
    heading: "the highest of the columns where pieces spawn",
    start: STACK_HEIGHT.end(),
    dimensions: [28, 1, 1],
};
/// The consecutive rows that lack only their cell in the lowest column, and whether an I is in hold.
const ROWS_READY_FOR_I: FeatureGroup = FeatureGroup {
    heading: "rows that wait for an I over the lowest column, and whether one is in hold",
    start: SPAWN_AREA_HEIGHT.end(),
    dimensions: [9, 2, 1],
};
/// The grade of the slot for a T-spin double, and the T wait, which here is 0 if a T is in hold.
const T_SPIN_DOUBLE: FeatureGroup = FeatureGroup {
    heading: "the best slot for a T-spin double, by the wait for a T",
    start: ROWS_READY_FOR_I.end(),
    dimensions: [SLOT_GRADE_COUNT, T_WAITS, 1],
};
/// Like [`T_SPIN_DOUBLE`], but for a T-spin triple.
const T_SPIN_TRIPLE: FeatureGroup = FeatureGroup {
    heading: "the best slot for a T-spin triple, by the wait for a T",
    start: T_SPIN_DOUBLE.end(),
    dimensions: [SLOT_GRADE_COUNT, T_WAITS, 1],
};
/// The grades of the slots for a T-spin double and for a triple, each divided by [`GRADES_PER_COARSE_GRADE`].
const BOTH_T_SLOTS: FeatureGroup =
    FeatureGroup { heading: "both slots together", start: T_SPIN_TRIPLE.end(), dimensions: [8, 8, 1] };
/// The piece in hold, and the T wait.
const HELD_PIECE: FeatureGroup = FeatureGroup {
    heading: "the piece in hold, by the wait for a T",
    start: BOTH_T_SLOTS.end(),
    dimensions: [EMPTY_HOLD + 1, T_WAITS, 1],
};
/// The length of the combo, whether back-to-back is active, and half the number of nearly full rows.
const STREAK: FeatureGroup = FeatureGroup {
    heading: "the combo and back-to-back, by the rows that are nearly full",
    start: HELD_PIECE.end(),
    dimensions: [8, 2, 4],
};
/// The height of a stack that is low enough to aim for a perfect clear, and half the number of its blocks.
const LOW_STACK: FeatureGroup = FeatureGroup {
    heading: "the blocks of a low stack, which may become a perfect clear",
    start: STREAK.end(),
    dimensions: [MAX_LOW_STACK_HEIGHT + 1, 32, 1],
};
/// The rows of garbage that a dig mode asks the player to clear, and the rows on top of them.
const DIG_PROGRESS: FeatureGroup = FeatureGroup {
    heading: "rows left to dig, and the rows over them",
    start: LOW_STACK.end(),
    dimensions: [11, 8, 1],
};

/// All groups, in the order of the weight table.
pub const GROUPS: [FeatureGroup; 16] = [
    SURFACE,
    ROW_PATTERN,
    ROW_HOLES,
    COLUMN_HOLES,
    HEIGHT_DIFFERENCE,
    WELL_DEPTH,
    STACK_HEIGHT,
    SPAWN_AREA_HEIGHT,
    ROWS_READY_FOR_I,
    T_SPIN_DOUBLE,
    T_SPIN_TRIPLE,
    BOTH_T_SLOTS,
    HELD_PIECE,
    STREAK,
    LOW_STACK,
    DIG_PROGRESS,
];
/// The number of weights in all groups together.
pub const FEATURE_COUNT: usize = DIG_PROGRESS.end();
/// The length of the weight table. It is padded to a power of two, so that an index is cheap to keep in
/// bounds.
pub const WEIGHT_TABLE_SIZE: usize = FEATURE_COUNT.next_power_of_two();

/// The highest stack, in rows, that [`LOW_STACK`] describes.
const MAX_LOW_STACK_HEIGHT: u32 = 6;
/// The entry of [`LOW_STACK`] that all higher stacks share. It would otherwise be unused, because it stands
/// for a stack of height 0 with 62 blocks.
const NOT_A_LOW_STACK: [u32; 2] = [0, 31];
/// The fewest blocks in a row that counts as nearly full, provided that it has no covered cell.
const NEARLY_FULL_ROW_BLOCKS: u32 = 6;
/// The height that a wall counts as, which is more than that of any column.
const WALL_HEIGHT: u32 = 63;
/// The number of consecutive grades that share an entry of [`BOTH_T_SLOTS`].
const GRADES_PER_COARSE_GRADE: u32 = 4;

/// Calls `visit` with each feature of `node`, the state of a game between two pieces. A feature that several
/// rows or columns have is visited for each.
#[inline(always)]
pub fn for_each_feature(node: &SearchNode, t_wait: u32, mut visit: impl FnMut(usize)) {
    let heights = node.stack.column_heights();
    // A column has bit `y` for row `y`. With a solid column added for each wall, column `x` is at index
    // `x + 1` and always has two neighbours.
    let mut walled_columns = [u64::MAX; COLUMNS + 2];
    walled_columns[1..=COLUMNS].copy_from_slice(&node.stack.columns);

    let lowest_height = visit_column_features(&walled_columns, &heights, &mut visit);
    let row_totals = visit_row_features(&node.stack, &mut visit);

    let height = node.stack.height as u32;
    // The search cannot know where the holes of future garbage will be, so it only counts the rows that rise
    // and leaves them out of the stack. They are added to the heights here.
    visit(STACK_HEIGHT.feature([height + node.risen_garbage]));
    let spawn_area_height = heights[3].max(heights[4]).max(heights[5]).max(heights[6]);
    visit(SPAWN_AREA_HEIGHT.feature([spawn_area_height + node.risen_garbage]));

    let rows_ready_for_i = (row_totals.rows_lacking_one_block >> lowest_height).trailing_ones();
    // The spare piece is the one that pressing hold would bring.
    let holds_i = node.spare_piece == Some(PieceKind::I);
    visit(ROWS_READY_FOR_I.feature([rows_ready_for_i, u32::from(holds_i)]));

    let held_piece = node.spare_piece.map_or(EMPTY_HOLD, |kind| kind as u32);
    visit(HELD_PIECE.feature([held_piece, t_wait]));

    let half_nearly_full_rows = row_totals.nearly_full_count / 2;
    visit(STREAK.feature([
        node.streak.consecutive_clears,
        u32::from(node.streak.was_last_clear_difficult()),
        half_nearly_full_rows,
    ]));

    let low_stack =
        if height <= MAX_LOW_STACK_HEIGHT { [height, row_totals.block_count / 2] } else { NOT_A_LOW_STACK };
    visit(LOW_STACK.feature(low_stack));

    let rows_over_garbage = if node.rows_to_dig > 0 { height.saturating_sub(node.rows_to_dig) } else { 0 };
    visit(DIG_PROGRESS.feature([node.rows_to_dig, rows_over_garbage]));

    let slot_grades = grade_t_slots(&node.stack, &walled_columns);
    let t_wait_with_hold = if node.spare_piece == Some(PieceKind::T) { 0 } else { t_wait };
    visit(T_SPIN_DOUBLE.feature([slot_grades.double, t_wait_with_hold]));
    visit(T_SPIN_TRIPLE.feature([slot_grades.triple, t_wait_with_hold]));
    let coarse_double = slot_grades.double.div_ceil(GRADES_PER_COARSE_GRADE);
    let coarse_triple = slot_grades.triple.div_ceil(GRADES_PER_COARSE_GRADE);
    visit(BOTH_T_SLOTS.feature([coarse_double, coarse_triple]));
}

/// Visits the features of each column, from left to right. Returns the height of the lowest column.
#[inline(always)]
fn visit_column_features(
    walled_columns: &[u64; COLUMNS + 2],
    heights: &[u32; COLUMNS],
    visit: &mut impl FnMut(usize),
) -> u32 {
    let mut walled_heights = [WALL_HEIGHT; COLUMNS + 2];
    walled_heights[1..=COLUMNS].copy_from_slice(heights);

    let mut lowest_height = WALL_HEIGHT;
    for x in 0..COLUMNS {
        let height = heights[x];
        let wall_distance = x.min(COLUMNS - 1 - x) as u32;

        // Ordering the neighbours as outer and inner, not left and right, lets mirror images share a weight.
        let left = five_cells_beside_top(walled_columns[x], height);
        let right = five_cells_beside_top(walled_columns[x + 2], height);
        let is_in_left_half = x < COLUMNS / 2;
        let outer = if is_in_left_half { left } else { right };
        let inner = if is_in_left_half { right } else { left };
        visit(SURFACE.feature([wall_distance, outer, inner]));

        let well_depth = walled_heights[x].min(walled_heights[x + 2]).saturating_sub(height);
        visit(WELL_DEPTH.feature([wall_distance, well_depth]));

        let rows_up_to_top = (1 << height) - 1;
        let covered_cells = !walled_columns[x + 1] & rows_up_to_top;
        let height_of_highest_hole = u64::BITS - covered_cells.leading_zeros();
        let blocks_over_hole = if covered_cells != 0 { height - height_of_highest_hole } else { 0 };
        visit(COLUMN_HOLES.feature([covered_cells.count_ones(), blocks_over_hole]));

        if x + 1 < COLUMNS {
            visit(HEIGHT_DIFFERENCE.feature([height.abs_diff(heights[x + 1])]));
        }
        lowest_height = lowest_height.min(height);
    }
    lowest_height
}

/// Returns five cells of `neighbour` as bits, starting beside the top block of a column that is `height` rows
/// high and going up. The floor counts as a block.
#[inline(always)]
fn five_cells_beside_top(neighbour: u64, height: u32) -> u32 {
    let with_floor = (neighbour << 1) | 1;
    (with_floor >> height) as u32 % FIVE_CELL_PATTERNS
}

/// What is counted on the way through the rows, for the features of the whole board.
struct RowTotals {
    block_count: u32,
    /// The rows that have exactly one empty cell, with bit `y` for row `y`.
    rows_lacking_one_block: u64,
    /// The number of rows that have at least [`NEARLY_FULL_ROW_BLOCKS`] and no covered cell.
    nearly_full_count: u32,
}

/// Visits the features of each row, from the top down.
#[inline(always)]
fn visit_row_features(stack: &Stack, visit: &mut impl FnMut(usize)) -> RowTotals {
    let mut totals = RowTotals { block_count: 0, rows_lacking_one_block: 0, nearly_full_count: 0 };
    let mut row_above = 0;
    let mut all_rows_above = 0;
    for &row in stack.rows[..stack.height].iter().rev() {
        visit(ROW_PATTERN.feature([u32::from(row & FULL_ROW)]));

        let block_count = row.count_ones();
        let covered_cells = all_rows_above & !row;
        let directly_covered_count = (row_above & !row).count_ones();
        visit(ROW_HOLES.feature([block_count, covered_cells.count_ones(), directly_covered_count]));

        let lacks_one_block = block_count == COLUMNS as u32 - 1;
        let is_nearly_full = block_count >= NEARLY_FULL_ROW_BLOCKS && covered_cells == 0;
        totals.rows_lacking_one_block = (totals.rows_lacking_one_block << 1) | u64::from(lacks_one_block);
        totals.nearly_full_count += u32::from(is_nearly_full);
        totals.block_count += block_count;
        row_above = row;
        all_rows_above |= row;
    }
    totals
}
