//! Defines [`Field`], a board in the form in which a fumen stores it. A fumen is a string that encodes a
//! series of *pages*. Each has a board, and may have one piece, which is given as a [`SrsLocation`]: its
//! kind, its orientation and the cell that it rotates around.
//!
//! ```text
//! cells   0 to   9    the top row of the board, 3 rows above the 20 that the game shows
//!      ...
//! cells 220 to 229    the bottom row of the board
//! ---------------- floor
//! cells 230 to 239    the garbage row, which a page can make rise into the board
//! ```
//!
//! Each cell is a number: 0 is empty, 1 to 7 are the colours of the [`PIECE_KINDS`], and 8 is grey.

use super::encoding::{PageAction, PageFlags};
use crate::game::srs_location::SrsLocation;
use crate::game::{Block, HEIGHT, PieceKind, Point, Row, WIDTH};

pub const COLUMNS: usize = WIDTH as usize;
/// The number of rows above the floor.
pub const BOARD_ROWS: usize = 23;
/// The number of cells above the floor, which is also the index of the first cell of the garbage row.
const BOARD_CELLS: usize = BOARD_ROWS * COLUMNS;
/// The number of cells including the garbage row.
pub const FIELD_CELLS: usize = BOARD_CELLS + COLUMNS;

const EMPTY_CELL: u8 = 0;
/// The piece kinds in the order in which the format numbers them, from 1.
pub const PIECE_KINDS: [PieceKind; 7] =
    [PieceKind::I, PieceKind::L, PieceKind::O, PieceKind::Z, PieceKind::T, PieceKind::J, PieceKind::S];
const GREY_CELL: u8 = 8;

/// The cells of one page of a fumen, row by row from the top left.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Field {
    pub cells: [u8; FIELD_CELLS],
}

impl Field {
    pub const EMPTY: Field = Field { cells: [EMPTY_CELL; FIELD_CELLS] };

    /// Creates a field from a stack of rows, of which the last lies on the floor. Any rows above the top of
    /// the field are left out.
    pub fn from_rows(rows: &[Row]) -> Field {
        let mut field = Field::EMPTY;
        let cells_from_bottom = field.cells[..BOARD_CELLS].iter_mut().rev();
        let blocks_from_bottom = rows.as_flattened().iter().rev();
        for (cell, &block) in cells_from_bottom.zip(blocks_from_bottom) {
            *cell = block_to_cell(block);
        }
        field
    }

    /// Returns the rows from the highest that has a block down to the floor.
    pub fn to_rows(self) -> Vec<Row> {
        let (board_rows, _) = self.cells[..BOARD_CELLS].as_chunks::<COLUMNS>();
        let stack_rows = board_rows.iter().skip_while(|&&row| row == [EMPTY_CELL; COLUMNS]);
        stack_rows.map(|row| row.map(cell_to_block)).collect()
    }

    /// Returns whether every cell of the board is empty or stands for a block. Only a damaged fumen has
    /// other numbers.
    pub fn has_only_valid_cells(&self) -> bool {
        self.cells[..BOARD_CELLS].iter().all(|&cell| cell <= GREY_CELL)
    }

    /// Returns the field that a page with this field and this action (its piece and flags) leaves behind for
    /// the next page.
    ///
    /// The piece locks, full rows are cleared, and then the garbage row rises and the board is mirrored if
    /// the flags say so. With [`PageFlags::NO_LOCK`], none of that happens.
    pub fn after_action(mut self, action: PageAction) -> Field {
        if action.flags.contains(PageFlags::NO_LOCK) {
            return self;
        }
        if let Some(piece) = action.piece {
            self.lock_piece(piece);
        }
        self.clear_full_rows();
        if action.flags.contains(PageFlags::RISE) {
            self.raise_garbage_row();
        }
        if action.flags.contains(PageFlags::MIRROR) {
            self.mirror_board();
        }
        self
    }

    /// Adds the cells of a piece, except for any that lie outside the board.
    fn lock_piece(&mut self, piece: SrsLocation) {
        for index in piece.sorted_cells().into_iter().filter_map(cell_index) {
            self.cells[index] = kind_to_number(piece.kind);
        }
    }

    fn clear_full_rows(&mut self) {
        let mut rows = self.to_rows();
        let has_empty_cell = |row: &Row| row.contains(&None);
        rows.retain(has_empty_cell);
        let cleared = Field::from_rows(&rows);
        self.cells[..BOARD_CELLS].copy_from_slice(&cleared.cells[..BOARD_CELLS]);
    }

    /// Moves every row up by one, which leaves the garbage row empty.
    fn raise_garbage_row(&mut self) {
        self.cells.copy_within(COLUMNS.., 0);
        self.cells[BOARD_CELLS..].fill(EMPTY_CELL);
    }

    fn mirror_board(&mut self) {
        for row in self.cells[..BOARD_CELLS].chunks_mut(COLUMNS) {
            row.reverse();
        }
    }
}

/// Returns the number, from 1 to 7, by which the format refers to a piece kind and to its colour.
pub fn kind_to_number(kind: PieceKind) -> u8 {
    let index = PIECE_KINDS.iter().position(|&listed| listed == kind).expect("every kind is listed");
    index as u8 + 1
}

fn block_to_cell(block: Option<Block>) -> u8 {
    match block {
        None => EMPTY_CELL,
        // A block that came from no piece, such as garbage, has no kind.
        Some(block) => block.kind.map_or(GREY_CELL, kind_to_number),
    }
}

/// Converts a cell's number to its block. An invalid number becomes a grey block.
fn cell_to_block(cell: u8) -> Option<Block> {
    if cell == EMPTY_CELL {
        return None;
    }
    let kind = PIECE_KINDS.get(usize::from(cell) - 1);
    Some(kind.map_or(Block::GREY, |&kind| Block::from_kind(kind)))
}

/// Returns whether all the cells of a piece lie on the field's board.
pub fn is_inside_board(piece: SrsLocation) -> bool {
    piece.sorted_cells().into_iter().all(|point| cell_index(point).is_some())
}

/// Converts a point of the game's board, where `y` counts downwards from the top visible row, to an index
/// into [`Field::cells`]. Returns `None` if the point is outside the field's board.
fn cell_index(point: Point) -> Option<usize> {
    let rows_above_visible = BOARD_ROWS as i32 - HEIGHT;
    let row = usize::try_from(point.y + rows_above_visible).ok()?;
    let column = usize::try_from(point.x).ok()?;
    (row < BOARD_ROWS && column < COLUMNS).then(|| row * COLUMNS + column)
}
