//! The rows that a perfect clear has to fill, as one word.

use crate::engine::bits::{Bitboard, FULL_ROW, ROW_BITS, WORD_ROWS};
use crate::engine::moves::find_places;
use crate::engine::{Placement, Shapes, Stack};
use crate::game::Kind;
use crate::support::text::counted;

pub const MAX_HEIGHT: u32 = 8;
const ROW: u32 = ROW_BITS as u32;
const CELLS_A_PIECE: u32 = 4;
const LEFT_CELLS: u128 = ((1 << (ROW * MAX_HEIGHT)) - 1) / FULL_ROW as u128;
const RIGHT_CELLS: u128 = LEFT_CELLS << (ROW - 1);

/// It has no full row, and its empty cells are a multiple of four.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Field {
    /// Ten bits a row, the floor's row lowest.
    cells: u128,
    pub height: u32,
}

/// The reason why the lowest rows of a stack cannot be the field of a perfect clear. Heights are in rows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum FieldError {
    #[error("the stack is {stack_height} rows high, so a clear of {height} cannot empty it")]
    StackTooHigh { stack_height: usize, height: u32 },
    #[error("a clear of {height} rows is past the limit of {MAX_HEIGHT}")]
    HeightOverLimit { height: u32 },
    #[error("those rows are full already")]
    AlreadyFull,
    /// Whole pieces cannot fill the empty cells at this height.
    #[error(
        "a clear of {} leaves {} to fill, which is no multiple of 4",
        counted(*.height, "row"),
        counted(*.empty_cells, "cell")
    )]
    NotWholePieces { height: u32, empty_cells: u32 },
    /// Whole pieces cannot fill the empty cells at any height.
    #[error("the board has {}, so at no height are its empty cells a multiple of 4", counted(*.blocks, "block"))]
    OddBlockCount { blocks: u32 },
}

// TRANSITIONAL: remove when no caller returns `Result<_, String>`.
impl From<FieldError> for String {
    fn from(error: FieldError) -> String {
        error.to_string()
    }
}

/// The cells of a piece, as a [`Field`] holds them.
pub fn cells_of(shapes: &Shapes, placement: Placement) -> u128 {
    let rows = shapes.shape(placement).rows.iter().rfold(0, |cells, &row| cells << ROW | u128::from(row));
    rows << (ROW * u32::from(placement.y) + u32::from(placement.x))
}

impl Field {
    /// The lowest rows of a stack, less any that are full. An error says why they cannot be cleared.
    pub fn new(stack: &Stack, height: u32) -> Result<Field, FieldError> {
        if stack.height as u32 > height {
            return Err(FieldError::StackTooHigh { stack_height: stack.height, height });
        }
        if height > MAX_HEIGHT {
            return Err(FieldError::HeightOverLimit { height });
        }
        let cells = stack.rows[..stack.height].iter().rfold(0, |cells, &row| cells << ROW | u128::from(row));
        let field = Field { cells: 0, height }.with(cells).0;
        match field.empty_cells() {
            0 => Err(FieldError::AlreadyFull),
            empty if empty.is_multiple_of(CELLS_A_PIECE) => Ok(field),
            empty_cells => Err(FieldError::NotWholePieces { height, empty_cells }),
        }
    }

    /// Each height at which a stack could be cleared, the lowest first.
    pub fn all(stack: &Stack) -> impl Iterator<Item = Field> {
        (stack.height as u32..=MAX_HEIGHT).filter_map(|height| Field::new(stack, height).ok())
    }

    /// The least height from four up that can be cleared.
    pub fn usual(stack: &Stack) -> Result<Field, FieldError> {
        const USUAL_HEIGHT: u32 = 4;
        let least = USUAL_HEIGHT.max(stack.height as u32);
        let blocks = stack.blocks();
        if !blocks.is_multiple_of(2) {
            return Err(FieldError::OddBlockCount { blocks });
        }
        Field::new(stack, least)
            .or_else(|cause| if least < MAX_HEIGHT { Field::new(stack, least + 1) } else { Err(cause) })
    }

    fn empty_cells(self) -> u32 {
        ROW * self.height - self.cells.count_ones()
    }

    pub fn pieces_needed(self) -> usize {
        (self.empty_cells() / CELLS_A_PIECE) as usize
    }

    /// With more cells filled. Also gives the rows that went, a bit each.
    #[inline(always)]
    pub fn with(self, cells: u128) -> (Field, u8) {
        let (mut field, mut gone) = (Field { cells: self.cells | cells, ..self }, 0);
        // Adding one to a row's lower nine cells carries into the tenth only if all are filled.
        let mut full = ((field.cells & !RIGHT_CELLS) + LEFT_CELLS) & field.cells & RIGHT_CELLS;
        while full != 0 {
            let y = full.ilog2() / ROW;
            let below = (1 << (ROW * y)) - 1;
            field =
                Field { cells: field.cells & below | field.cells >> ROW & !below, height: field.height - 1 };
            (full, gone) = (full & below, gone | 1 << y);
        }
        (field, gone)
    }

    /// The empty cells, eight bits a column, the left column and the floor's row lowest.
    pub fn empty_by_columns(self) -> u128 {
        let empty = (0..ROW * self.height).filter(|cell| self.cells >> cell & 1 == 0);
        empty.fold(0, |columns, cell| columns | 1 << (cell % ROW * MAX_HEIGHT + cell / ROW))
    }

    /// Where two neighbouring columns are closed on every row no piece can cross, and each side needs whole pieces.
    pub fn has_uneven_parts(self) -> bool {
        let (columns, mut cells_so_far) = (self.empty_by_columns().to_le_bytes(), 0);
        columns.windows(2).any(|pair| {
            cells_so_far += pair[0].count_ones();
            pair[0] & pair[1] == 0 && !cells_so_far.is_multiple_of(CELLS_A_PIECE)
        })
    }

    #[inline(always)]
    pub fn carries(self, piece: u128) -> bool {
        piece & u128::from(FULL_ROW) != 0 || piece >> ROW & self.cells != 0
    }

    /// Every cell that is under a block.
    #[inline(always)]
    pub fn shadow(self) -> u128 {
        let shadow = self.cells >> ROW;
        [1, 2, 4].into_iter().fold(shadow, |shadow, rows| shadow | shadow >> (ROW * rows))
    }

    pub fn covered_cells(self) -> u32 {
        (self.shadow() & !self.cells).count_ones()
    }

    /// Every place where a piece can lock, some of which may stand out above the rows.
    pub fn list_places(self, shapes: &Shapes, kind: Kind, list: &mut Vec<Placement>) {
        const WORD_BITS: u32 = ROW * WORD_ROWS as u32;
        let mut board = Bitboard::EMPTY;
        (board.0[0], board.0[1]) =
            (self.cells as u64 & ((1 << WORD_BITS) - 1), (self.cells >> WORD_BITS) as u64);
        list.clear();
        find_places(shapes, &board, self.height as usize, shapes.starts[kind as usize], Some(list));
    }

    /// None if the piece stands out above the rows.
    pub fn after(self, shapes: &Shapes, placement: Placement) -> Option<Field> {
        let is_inside = u32::from(placement.y + shapes.shape(placement).height) <= self.height;
        is_inside.then(|| self.with(cells_of(shapes, placement)).0)
    }
}
