//! The field of a perfect clear: the lowest rows of the board, all of which must be filled and cleared.
//!
//! A field is at most eight rows high, so a set of its cells fits in a `u128`. Such a *cell mask* has bit
//! `10 * y + x` for the cell in column `x` of row `y`, where rows count up from the floor.

use crate::engine::bitboard::{BITS_PER_ROW, Bitboard, CELLS_PER_WORD, FULL_ROW, FULL_WORD};
use crate::engine::movegen::generate_placements;
use crate::engine::{Placement, ShapeTable, Stack};
use crate::game::{CELLS_PER_PIECE, PieceKind};
use crate::support::text::count_with_noun;

/// The most rows that a field can have.
pub const MAX_HEIGHT: u32 = 8;
/// The height of the usual perfect clear, which takes ten pieces on an empty board.
const DEFAULT_HEIGHT: u32 = 4;
pub const CELLS_PER_ROW: u32 = BITS_PER_ROW as u32;
const ALL_CELLS: u128 = (1 << (CELLS_PER_ROW * MAX_HEIGHT)) - 1;
/// The cell mask of the leftmost column. The division turns each full row into a 1, as 999999 / 999 gives
/// 1001 in decimal.
const LEFT_COLUMN: u128 = ALL_CELLS / FULL_ROW as u128;
const RIGHT_COLUMN: u128 = LEFT_COLUMN << (CELLS_PER_ROW - 1);

/// The rows that are left to clear. None of them is full, and the number of empty cells is a multiple of
/// four.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Field {
    /// The filled cells, as a cell mask.
    blocks: u128,
    /// The number of rows.
    pub height: u32,
}

/// The result of [`Field::fill`].
pub struct FillOutcome {
    /// The field without the rows that became full.
    pub field: Field,
    /// Those rows, with bit `y` for row `y` of the field as it was before.
    pub cleared_rows: u8,
}

/// The reason why the lowest rows of a stack cannot be the field of a perfect clear. Heights are in rows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum FieldError {
    #[error(
        "the stack is {stack_height} rows high, so a perfect clear needs at least that many lines, not \
         {height}"
    )]
    StackTooHigh { stack_height: usize, height: u32 },
    #[error("a perfect clear of {height} lines is too tall to solve; the limit is {MAX_HEIGHT}")]
    HeightOverLimit { height: u32 },
    #[error("the lines to clear are full already")]
    AlreadyFull,
    /// Whole pieces cannot fill the empty cells at this height.
    #[error(
        "a perfect clear of {} has {} to fill, but pieces can only fill a multiple of 4",
        count_with_noun(*.height, "line"),
        count_with_noun(*.empty_cells, "cell")
    )]
    NotWholePieces { height: u32, empty_cells: u32 },
    /// Whole pieces cannot fill the empty cells at any height.
    #[error(
        "the board has an odd number of blocks ({}), but pieces can only fill a multiple of 4 cells, \
         so a perfect clear is impossible",
        .blocks
    )]
    OddBlockCount { blocks: u32 },
}

/// Returns the cell mask of a piece. A placement's `x` and `y` give the bottom left corner of the smallest
/// box around its cells.
pub fn piece_cells(shapes: &ShapeTable, placement: Placement) -> u128 {
    let at_origin = rows_to_cell_mask(&shapes.shape(placement).rows);
    let bit_offset = CELLS_PER_ROW * u32::from(placement.y) + u32::from(placement.x);
    at_origin << bit_offset
}

/// Joins rows, starting at the floor, into a cell mask. Each row has bit `x` for the cell in column `x`.
#[inline(always)]
fn rows_to_cell_mask(rows: &[u16]) -> u128 {
    rows.iter().rfold(0, |cells, &row| (cells << CELLS_PER_ROW) | u128::from(row))
}

impl Field {
    /// Returns the lowest `height` rows of a stack, without any that are full already.
    pub fn new(stack: &Stack, height: u32) -> Result<Field, FieldError> {
        if stack.height as u32 > height {
            return Err(FieldError::StackTooHigh { stack_height: stack.height, height });
        }
        if height > MAX_HEIGHT {
            return Err(FieldError::HeightOverLimit { height });
        }
        let empty_field = Field { blocks: 0, height };
        let field = empty_field.fill(rows_to_cell_mask(&stack.rows[..stack.height])).field;
        let empty_cells = field.count_empty_cells();
        if empty_cells == 0 {
            return Err(FieldError::AlreadyFull);
        }
        if !empty_cells.is_multiple_of(CELLS_PER_PIECE) {
            return Err(FieldError::NotWholePieces { height, empty_cells });
        }
        Ok(field)
    }

    /// Returns the field for each height at which whole pieces could fill a stack's rows, lowest first.
    pub fn at_every_height(stack: &Stack) -> impl Iterator<Item = Field> {
        (stack.height as u32..=MAX_HEIGHT).filter_map(|height| Field::new(stack, height).ok())
    }

    /// Returns the lowest field of at least four rows that contains the stack and that whole pieces could
    /// fill.
    pub fn at_default_height(stack: &Stack) -> Result<Field, FieldError> {
        let block_count = stack.count_blocks();
        // Rows and pieces both have an even number of cells, so no height makes up for an odd block.
        if !block_count.is_multiple_of(2) {
            return Err(FieldError::OddBlockCount { blocks: block_count });
        }
        // Each row adds ten cells, so one of any two consecutive heights gives a multiple of four.
        let lowest_height = DEFAULT_HEIGHT.max(stack.height as u32);
        let lowest_field = Field::new(stack, lowest_height);
        if lowest_field.is_err() && lowest_height < MAX_HEIGHT {
            return Field::new(stack, lowest_height + 1);
        }
        lowest_field
    }

    fn count_empty_cells(self) -> u32 {
        CELLS_PER_ROW * self.height - self.blocks.count_ones()
    }

    /// Returns the number of pieces that it takes to fill the field.
    pub fn pieces_needed(self) -> usize {
        (self.count_empty_cells() / CELLS_PER_PIECE) as usize
    }

    /// Fills the cells of a cell mask, and clears any rows that become full.
    #[inline(always)]
    pub fn fill(self, cells: u128) -> FillOutcome {
        let mut field = Field { blocks: self.blocks | cells, ..self };
        let mut cleared_rows = 0;
        // Adding one to the left nine cells of a row carries into the tenth only if all nine are filled.
        let carries = (field.blocks & !RIGHT_COLUMN) + LEFT_COLUMN;
        let mut last_cells_of_full_rows = carries & field.blocks & RIGHT_COLUMN;
        while last_cells_of_full_rows != 0 {
            // The highest row goes first, so that the others keep their numbers.
            let y = last_cells_of_full_rows.ilog2() / CELLS_PER_ROW;
            let cells_below = (1 << (CELLS_PER_ROW * y)) - 1;
            field.blocks = (field.blocks & cells_below) | ((field.blocks >> CELLS_PER_ROW) & !cells_below);
            field.height -= 1;
            last_cells_of_full_rows &= cells_below;
            cleared_rows |= 1 << y;
        }
        FillOutcome { field, cleared_rows }
    }

    /// Returns the empty cells in another layout, with a byte for each column: bit `8 * x + y` stands for the
    /// cell in column `x` of row `y`.
    pub fn empty_cells_by_column(self) -> u128 {
        let mut columns = 0;
        for cell in 0..CELLS_PER_ROW * self.height {
            let is_empty = (self.blocks >> cell) & 1 == 0;
            if is_empty {
                let x = cell % CELLS_PER_ROW;
                let y = cell / CELLS_PER_ROW;
                columns |= 1 << (x * u8::BITS + y);
            }
        }
        columns
    }

    /// Returns whether blocks split the field into a left and a right part that whole pieces cannot fill.
    ///
    /// No piece can span two neighbouring columns if no row is empty in both. The number of empty cells on
    /// each side must then be a multiple of four.
    pub fn has_unfillable_split(self) -> bool {
        let columns = self.empty_cells_by_column().to_le_bytes();
        let mut empty_cells_on_left = 0;
        for neighbours in columns.windows(2) {
            empty_cells_on_left += neighbours[0].count_ones();
            let is_split = neighbours[0] & neighbours[1] == 0;
            if is_split && !empty_cells_on_left.is_multiple_of(CELLS_PER_PIECE) {
                return true;
            }
        }
        false
    }

    /// Returns whether a piece with this cell mask would rest on the floor or on a block.
    #[inline(always)]
    pub fn can_support(self, cells: u128) -> bool {
        let floor_row = u128::from(FULL_ROW);
        let cells_one_row_down = cells >> CELLS_PER_ROW;
        cells & floor_row != 0 || cells_one_row_down & self.blocks != 0
    }

    /// Returns the cell mask of the cells, filled or not, that have a block somewhere above them.
    #[inline(always)]
    pub fn cells_under_blocks(self) -> u128 {
        // Each step doubles the distance that a block has been copied down, until it spans the field.
        let mut cells = self.blocks >> CELLS_PER_ROW;
        cells |= cells >> CELLS_PER_ROW;
        cells |= cells >> (2 * CELLS_PER_ROW);
        cells |= cells >> (4 * CELLS_PER_ROW);
        cells
    }

    /// Returns the number of empty cells that have a block somewhere above them.
    pub fn count_covered_cells(self) -> u32 {
        (self.cells_under_blocks() & !self.blocks).count_ones()
    }

    /// Replaces the contents of `output` with every position in which a new piece of this kind can lock.
    /// Some of them may stick out above the field.
    pub fn list_placements(self, shapes: &ShapeTable, kind: PieceKind, output: &mut Vec<Placement>) {
        // The move generator, which lists the placements, takes a bitboard. That has the layout of a cell
        // mask, but is split into 64-bit words of six rows each.
        let mut blocks = Bitboard::EMPTY;
        blocks.words[0] = self.blocks as u64 & FULL_WORD;
        blocks.words[1] = (self.blocks >> CELLS_PER_WORD) as u64;
        output.clear();
        generate_placements(
            shapes,
            &blocks,
            self.height as usize,
            shapes.spawns[kind as usize],
            Some(output),
        );
    }

    /// Returns the field after a piece has locked and any lines have cleared, or `None` if the piece sticks
    /// out above the field.
    pub fn after_placing(self, shapes: &ShapeTable, placement: Placement) -> Option<Field> {
        let piece_top = u32::from(placement.y + shapes.shape(placement).height);
        if piece_top > self.height {
            return None;
        }
        Some(self.fill(piece_cells(shapes, placement)).field)
    }
}
