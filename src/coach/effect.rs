//! Works out what one move does to a board: which lines it clears, and which cells it covers or uncovers.
//!
//! A cell is *covered*, and is called a *hole*, if it is empty and has a block somewhere above it. A *T-spin*
//! is a T that is rotated into a tight gap, which earns a bonus.
//!
//! A [`SearchNode`] is the state of a game between two pieces, of which the `stack` is the locked blocks. A
//! [`ShapeTable`] is a rule set together with the shapes of its pieces.

use super::cell_set::CellSet;
use crate::engine::{FULL_ROW, Placement, SearchNode, ShapeTable, Stack};
use crate::game::{Clear, HEIGHT, PieceKind, Spin, WIDTH};

/// What one placement does to a board.
#[derive(Clone, Copy, Debug)]
pub struct MoveEffect {
    pub placement: Placement,
    /// The cells that the piece fills, before any lines are cleared.
    pub cells: CellSet,
    /// What the move scores: its lines, spin, points and attack.
    pub clear: Clear,
    /// The rows that the move clears, with bit 0 for the bottom row.
    pub cleared_rows: u64,
    /// The state of the game after the move.
    pub node_after: SearchNode,
    /// The cells that are covered after the move and were not before. They refer to the board after the move.
    pub newly_covered_cells: CellSet,
    /// The cells that were covered before the move, and are empty and open after it. They too refer to the
    /// board after the move.
    pub uncovered_cells: CellSet,
    /// The number of covered cells that the piece fills, by sliding or rotating under an overhang.
    pub covered_cells_filled: u32,
}

impl MoveEffect {
    pub fn new(shapes: &ShapeTable, before: &SearchNode, placement: Placement) -> MoveEffect {
        let cells = CellSet::from_placement(shapes, placement);
        let cleared_rows = CellSet::blocks_in(&before.stack).union(cells).full_rows();

        let mut after = *before;
        let clear = after.place(shapes, placement);
        // A custom starting board can have rows that are already full. The first piece clears them, wherever
        // it goes.
        after.stack.clear_full_rows();
        // Hidden rows are those above the visible board in which the rules keep locked blocks.
        let loses_blocks_above_top = shapes.rules.hidden_rows == 0;
        if loses_blocks_above_top && after.stack.height > HEIGHT as usize {
            after.stack = Stack::from_rows(after.stack.rows.into_iter().take(HEIGHT as usize));
        }

        let covered_before = CellSet::covered_in(&before.stack);
        let covered_after = CellSet::covered_in(&after.stack);
        let previously_covered_and_unfilled = covered_before.difference(cells).after_clearing(cleared_rows);
        MoveEffect {
            placement,
            cells,
            clear,
            cleared_rows,
            node_after: after,
            newly_covered_cells: covered_after.difference(previously_covered_and_unfilled),
            uncovered_cells: previously_covered_and_unfilled.difference(covered_after),
            covered_cells_filled: covered_before.intersection(cells).count(),
        }
    }

    /// Returns the best T-spin of at least two lines that a T could make on the board of `node`, if there is
    /// one.
    pub fn available_t_spin(shapes: &ShapeTable, node: &SearchNode) -> Option<MoveEffect> {
        if !shapes.rules.spin_rule.has_t_spins() || !has_t_shaped_gap(&node.stack) {
            return None;
        }
        let mut placements = Vec::new();
        // There is no spin if the T has no room to spawn.
        let spawned = node.spawn_placement(shapes, PieceKind::T)?;
        let rows_fallen_before_input = 0;
        node.list_placements(shapes, spawned, rows_fallen_before_input, &mut placements);
        let spins = placements.into_iter().filter(|placement| placement.spin == Spin::Full);
        let effects = spins.map(|placement| MoveEffect::new(shapes, node, placement));
        effects.filter(|effect| effect.clear.lines >= 2).max_by_key(|effect| effect.clear.lines)
    }

    /// Returns where some cells that were empty before the move are after it. Those that it fills are left
    /// out.
    pub fn still_empty_cells(&self, empty_cells: CellSet) -> CellSet {
        empty_cells.difference(self.cells).after_clearing(self.cleared_rows)
    }

    /// Returns where some cells that were covered before the move are after it. Those that it fills or
    /// uncovers are left out.
    pub fn still_covered(&self, covered: CellSet) -> CellSet {
        self.still_empty_cells(covered).difference(self.uncovered_cells)
    }

    /// Returns the cells under an overhang of `stack_before` that the move seals, so that no piece can slide
    /// into them any more. They refer to the board after the move.
    pub fn newly_sealed_cells(&self, stack_before: &Stack) -> CellSet {
        let open_before = CellSet::covered_in(stack_before).difference(CellSet::sealed_in(stack_before));
        self.still_covered(open_before).intersection(CellSet::sealed_in(&self.node_after.stack))
    }

    /// Returns the cells that the move newly covers or seals, on the board after it.
    pub fn damaged_cells(&self, stack_before: &Stack) -> CellSet {
        self.newly_covered_cells.union(self.newly_sealed_cells(stack_before))
    }

    /// Returns by how much the move raises the number of covered cells, or zero if it does not raise it.
    pub fn net_covered_count(&self) -> u32 {
        self.newly_covered_cells
            .count()
            .saturating_sub(self.uncovered_cells.count() + self.covered_cells_filled)
    }

    /// Counts the blocks of the piece that are not cleared, and are in a column where a hole from before the
    /// move remains.
    pub fn blocks_above_holes(&self) -> u32 {
        let old_holes = CellSet::covered_in(&self.node_after.stack).difference(self.newly_covered_cells);
        let mut block_count = 0;
        for (piece_cells, holes) in self.cells.columns.into_iter().zip(old_holes.columns) {
            if holes != 0 {
                block_count += (piece_cells & !self.cleared_rows).count_ones();
            }
        }
        block_count
    }

    /// Returns whether the one cell that the move covers is the arm of a slot for a T-spin double. The rest
    /// of the slot's two rows need not be full yet, but may have no other covered cell.
    ///
    /// ```text
    /// X..      <- the roof
    /// ...      <- row y
    /// X.X
    /// ```
    pub fn roofs_t_slot(&self) -> bool {
        if self.newly_covered_cells.count() != 1 {
            return false;
        }
        let stack = &self.node_after.stack;
        let y = self.newly_covered_cells.occupied_rows().ilog2() as usize;
        let covered = CellSet::covered_in(stack).to_stack();
        if y == 0 || covered.rows[y].count_ones() > 1 || covered.rows[y - 1] != 0 {
            return false;
        }
        (0..=WIDTH - 3).any(|left_column| {
            let slot: u16 = 0b111 << left_column;
            let arms: u16 = 0b101 << left_column;
            stack.rows[y] & slot == 0 && stack.rows[y - 1] & slot == arms && covered.rows[y] & arms != 0
        })
    }

    /// Returns whether the move is a spin of any piece that clears lines.
    pub fn is_spin_clear(&self) -> bool {
        self.clear.spin != Spin::None && self.clear.lines > 0
    }

    /// Returns whether the move is a T-spin, full or mini, that clears lines.
    pub fn is_t_spin_clear(&self) -> bool {
        self.is_spin_clear() && self.clear.kind == PieceKind::T
    }
}

/// Returns whether two adjacent rows have gaps that one T would fill, so that both are cleared. This quick
/// test rules out nearly every board, which saves the search for spins. The T lies flat in the first of these
/// shapes. In the other two it stands upright, with its fourth cell in a third row. Each shape also counts
/// upside down:
///
/// ```text
/// X...X    XX..X    X..XX    <- the wide gap
/// XX.XX    XX.XX    XX.XX    <- the single gap
/// ```
fn has_t_shaped_gap(stack: &Stack) -> bool {
    let mut columns_with_block_above = 0;
    for y in (1..stack.height).rev() {
        let lower_gap = FULL_ROW ^ stack.rows[y - 1];
        let upper_gap = FULL_ROW ^ stack.rows[y];
        let is_gap_t_shaped = is_t_shaped(lower_gap, upper_gap) || is_t_shaped(upper_gap, lower_gap);
        // A T only needs to spin into a gap that is partly covered.
        let is_partly_covered =
            (lower_gap | upper_gap) & columns_with_block_above != 0 || lower_gap & !upper_gap != 0;
        if is_gap_t_shaped && is_partly_covered {
            return true;
        }
        columns_with_block_above |= stack.rows[y];
    }
    false
}

/// Returns whether `single_gap` is one cell, and `wide_gap` is that cell with one or both of its neighbours.
fn is_t_shaped(single_gap: u16, wide_gap: u16) -> bool {
    let right_neighbour = single_gap << 1;
    let left_neighbour = single_gap >> 1;
    let allowed_extra_cells = [left_neighbour, right_neighbour, left_neighbour | right_neighbour];
    single_gap.is_power_of_two()
        && wide_gap != single_gap
        && allowed_extra_cells.contains(&(wide_gap ^ single_gap))
}

/// Returns whether a clear is of a kind that players build for: an empty board, four lines, or a full T-spin.
pub fn is_big_clear(clear: &Clear) -> bool {
    let is_t_spin_clear = clear.lines > 0 && clear.spin == Spin::Full;
    clear.is_perfect_clear || clear.lines >= 4 || is_t_spin_clear
}
