//! The board: a grid of locked blocks, with a wall on every side.
//!
//! Column 0 is on the left, and y grows downwards. The visible rows are 0 to 19. Above them lies a *buffer*
//! of hidden rows with negative numbers, in which pieces can spawn and rotate. The *stack* is the blocks on
//! the board. A block that came from no piece, as in garbage, is *grey*, and its `kind` is `None`.

use std::ops::Range;

use super::{Block, Piece, PieceKind, Point};
use crate::support::text::quoted;

pub const WIDTH: i32 = 10;
/// The number of visible rows.
pub const HEIGHT: i32 = 20;
/// The number of hidden rows above the visible ones.
pub const BUFFER_ROWS: i32 = 20;
const TOTAL_ROWS: usize = (BUFFER_ROWS + HEIGHT) as usize;

/// The number of rows at the top of the visible board that a piece needs in order to rotate after it has
/// spawned.
const SPAWN_AREA_ROWS: i32 = 3;

/// The cells of one row, from left to right. An empty cell is `None`.
pub type Row = [Option<Block>; WIDTH as usize];
pub const EMPTY_ROW: Row = [None; WIDTH as usize];

/// Writes a row as files store it: `.` for an empty cell, `X` for a grey block, and otherwise a piece's
/// letter.
pub fn row_to_text(row: &Row) -> String {
    let to_letter = |cell: &Option<Block>| match cell {
        Some(block) => block.kind.map_or('X', PieceKind::letter),
        None => '.',
    };
    row.iter().map(to_letter).collect()
}

/// The error for a text that is not a row as [`row_to_text`] writes it.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a row must have 10 cells, each `.`, `X` or a piece letter, not {}", quoted(.text))]
pub struct ParseRowError {
    text: String,
}

/// Parses a row that [`row_to_text`] has written. Letter case is ignored.
pub fn row_from_text(text: &str) -> Result<Row, ParseRowError> {
    let error = || ParseRowError { text: text.to_owned() };
    let mut cells = Vec::new();
    for letter in text.chars() {
        cells.push(match letter {
            '.' => None,
            'X' | 'x' => Some(Block::GREY),
            _ => Some(Block::from_kind(PieceKind::from_letter(letter).ok_or_else(error)?)),
        });
    }
    cells.try_into().map_err(|_| error())
}

/// A set of rows of the board. It has one bit for each row, and bit 0 is the bottom row.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct RowSet(u64);

impl RowSet {
    fn bit_for_row(y: i32) -> u64 {
        1 << (HEIGHT - 1 - y)
    }

    pub fn contains(self, y: i32) -> bool {
        self.0 & RowSet::bit_for_row(y) != 0
    }

    pub fn count(self) -> u32 {
        self.0.count_ones()
    }

    /// Counts the rows of this set that are among the `row_count` lowest rows of the board.
    pub fn count_lowest(self, row_count: u32) -> u32 {
        let lowest_rows = (1 << row_count) - 1;
        (self.0 & lowest_rows).count_ones()
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Board {
    /// All rows from top to bottom, beginning with the hidden ones.
    grid: [Row; TOTAL_ROWS],
}

/// Returns the index in [`Board::grid`] of row `y`.
fn grid_index(y: i32) -> usize {
    (y + BUFFER_ROWS) as usize
}

/// Returns the numbers of all rows, from top to bottom.
fn all_rows() -> Range<i32> {
    -BUFFER_ROWS..HEIGHT
}

/// Reading the board.
impl Board {
    /// Creates a board from the rows of a `stack`, given from top to bottom. The last row lies on the floor.
    pub fn new(stack: &[Row]) -> Board {
        let mut grid = [EMPTY_ROW; TOTAL_ROWS];
        for (row, stack_row) in grid.iter_mut().rev().zip(stack.iter().rev()) {
            *row = *stack_row;
        }
        Board { grid }
    }

    /// Returns whether `cell` is outside the board: in a side wall, under the floor or above the buffer.
    pub fn is_wall(cell: Point) -> bool {
        !(0..WIDTH).contains(&cell.x) || !all_rows().contains(&cell.y)
    }

    /// Returns the block in `cell`, or `None` if the cell is empty or outside the board.
    pub fn block_at(&self, cell: Point) -> Option<Block> {
        if Board::is_wall(cell) { None } else { self.grid[grid_index(cell.y)][cell.x as usize] }
    }

    pub fn is_free(&self, cell: Point) -> bool {
        !Board::is_wall(cell) && self.block_at(cell).is_none()
    }

    pub fn fits(&self, piece: &Piece) -> bool {
        piece.cells().into_iter().all(|cell| self.is_free(cell))
    }

    /// Returns the piece moved by `offset`, or `None` if it has no room there.
    pub fn try_move(&self, piece: Piece, offset: Point) -> Option<Piece> {
        let moved = piece.moved_by(offset);
        self.fits(&moved).then_some(moved)
    }

    /// Returns the piece moved as far as it can go in `direction`.
    pub fn slide_until_blocked(&self, mut piece: Piece, direction: Point) -> Piece {
        while let Some(moved) = self.try_move(piece, direction) {
            piece = moved;
        }
        piece
    }

    /// Returns whether no block is above the piece, and the stack leaves the top rows free for moving and
    /// rotating. The keys that would place the piece there on an empty board then work on this one too, so
    /// its finesse can be judged.
    pub fn is_unobstructed(&self, piece: &Piece) -> bool {
        let is_spawn_area_free = self.stack().len() as i32 <= HEIGHT - SPAWN_AREA_ROWS;
        let has_nothing_above = |cell: Point| (0..cell.y).all(|y| self.is_free(Point::new(cell.x, y)));
        is_spawn_area_free && piece.cells().into_iter().all(has_nothing_above)
    }

    pub fn full_rows(&self) -> RowSet {
        let mut bits = 0;
        for (y, row) in all_rows().zip(&self.grid) {
            if is_full(row) {
                bits |= RowSet::bit_for_row(y);
            }
        }
        RowSet(bits)
    }

    /// Counts the full rows that are rows of garbage.
    pub fn count_full_garbage_rows(&self) -> u32 {
        self.stack().iter().filter(|row| is_full(row) && is_garbage_row(row)).count() as u32
    }

    /// Returns whether the board will be empty once its full rows have been cleared.
    pub fn has_only_full_rows(&self) -> bool {
        self.stack().iter().all(|row| is_full(row) || *row == EMPTY_ROW)
    }

    /// Returns the rows from the highest that has a block down to the floor.
    pub fn stack(&self) -> &[Row] {
        let top = self.grid.iter().position(|row| row.iter().any(Option::is_some));
        &self.grid[top.unwrap_or(TOTAL_ROWS)..]
    }

    /// Returns the stack without its full rows. A board from a file or from the board editor can start with
    /// some.
    pub fn stack_without_full_rows(&self) -> Vec<Row> {
        self.stack().iter().copied().filter(|row| !is_full(row)).collect()
    }

    /// Returns the rows of the stack as [`row_to_text`] writes them.
    pub fn to_text_rows(&self) -> Vec<String> {
        self.stack().iter().map(row_to_text).collect()
    }
}

/// Changing the board.
impl Board {
    /// Fills or empties a cell. Panics if the cell is outside the board.
    pub fn set_block(&mut self, cell: Point, block: Option<Block>) {
        self.grid[grid_index(cell.y)][cell.x as usize] = block;
    }

    /// Adds a piece's blocks to the stack. Only the lowest `kept_buffer_rows` rows of the buffer keep their
    /// blocks, and any that are higher are discarded.
    pub fn add_piece(&mut self, piece: &Piece, kept_buffer_rows: i32) {
        for (cell, block) in piece.blocks() {
            if cell.y >= -kept_buffer_rows {
                self.set_block(cell, Some(block));
            }
        }
    }

    /// Empties `rows`, and leaves the blocks above them where they are.
    pub fn erase_rows(&mut self, rows: RowSet) {
        self.erase_columns_in_rows(rows, 0..WIDTH as usize);
    }

    /// Empties all rows that are higher than row `y`.
    pub fn erase_rows_above(&mut self, y: i32) {
        self.grid[..grid_index(y)].fill(EMPTY_ROW);
    }

    /// Empties the cells of `rows` that lie in `columns`.
    pub fn erase_columns_in_rows(&mut self, rows: RowSet, columns: Range<usize>) {
        for y in all_rows().filter(|&y| rows.contains(y)) {
            self.grid[grid_index(y)][columns.clone()].fill(None);
        }
    }

    /// Removes the full rows, and returns which rows they were.
    pub fn clear_full_rows(&mut self) -> RowSet {
        let rows = self.full_rows();
        self.remove_rows(rows);
        rows
    }

    /// Removes `rows`, so that the rows above them move down.
    pub fn remove_rows(&mut self, rows: RowSet) {
        // Going from the top down means that no removal moves a row which is still to be removed.
        for y in all_rows().filter(|&y| rows.contains(y)) {
            self.grid.copy_within(..grid_index(y), 1);
            self.grid[0] = EMPTY_ROW;
        }
    }

    /// Pushes the stack up, and puts a grey row with one empty cell under it. Returns `false` if that pushed
    /// a block out of the top of the buffer.
    pub fn push_garbage_row(&mut self, hole_column: usize) -> bool {
        let had_room = self.grid[0] == EMPTY_ROW;
        let mut garbage_row = [Some(Block::GREY); WIDTH as usize];
        garbage_row[hole_column] = None;
        self.grid.copy_within(1.., 0);
        self.grid[TOTAL_ROWS - 1] = garbage_row;
        had_room
    }
}

/// Returns whether a row counts as garbage, which it does if it has a grey block.
pub fn is_garbage_row(row: &Row) -> bool {
    row.contains(&Some(Block::GREY))
}

fn is_full(row: &Row) -> bool {
    row.iter().all(Option::is_some)
}
