//! The grid of locked blocks inside its wall.

use std::ops::Range;

use super::{Block, Piece, PieceKind, Point};
use crate::support::text::quoted;

pub const WIDTH: i32 = 10;
pub const HEIGHT: i32 = 20;
/// Rows above the top that a piece may move through.
pub const BUFFER_ROWS: i32 = 20;
const ROWS: usize = (BUFFER_ROWS + HEIGHT) as usize;

pub type Row = [Option<Block>; WIDTH as usize];
pub const EMPTY_ROW: Row = [None; WIDTH as usize];

/// A row as a file holds it: `.`, a piece's letter, or `X` for grey.
pub fn row_to_text(row: &Row) -> String {
    row.iter().map(|cell| cell.map_or('.', |block| block.kind.map_or('X', PieceKind::letter))).collect()
}

/// A text is not a row of the board as [`row_to_text`] writes it.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a row is 10 of `.`, `X` or a piece's letter, not {}", quoted(.text))]
pub struct ParseRowError {
    text: String,
}

pub fn row_from_text(text: &str) -> Result<Row, ParseRowError> {
    let cell = |letter: char| match letter {
        '.' => Some(None),
        'X' | 'x' => Some(Some(Block::GREY)),
        _ => PieceKind::from_letter(letter).map(|kind| Some(Block::from_kind(kind))),
    };
    let row = text.chars().map(cell).collect::<Option<Vec<_>>>().and_then(|cells| cells.try_into().ok());
    row.ok_or_else(|| ParseRowError { text: text.to_owned() })
}

/// Some rows of the board, a bit each, the floor's row lowest.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct RowSet(u64);

impl RowSet {
    pub fn contains(self, y: i32) -> bool {
        self.0 >> (HEIGHT - 1 - y) & 1 == 1
    }

    pub fn count(self) -> u32 {
        self.0.count_ones()
    }

    /// How many are among the board's lowest rows.
    pub fn count_lowest(self, rows: u32) -> u32 {
        (self.0 & ((1 << rows) - 1)).count_ones()
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Board {
    /// The hidden rows, then the field, top first.
    grid: [Row; ROWS],
}

impl Board {
    /// A board with these rows, top first, the last on the floor.
    pub fn new(stack: &[Row]) -> Board {
        let mut grid = [EMPTY_ROW; ROWS];
        for (row, given) in grid.iter_mut().rev().zip(stack.iter().rev()) {
            *row = *given;
        }
        Board { grid }
    }

    pub fn is_wall(cell: Point) -> bool {
        !(0..WIDTH).contains(&cell.x) || !(-BUFFER_ROWS..HEIGHT).contains(&cell.y)
    }

    pub fn block_at(&self, cell: Point) -> Option<Block> {
        if Board::is_wall(cell) { None } else { self.grid[(cell.y + BUFFER_ROWS) as usize][cell.x as usize] }
    }

    pub fn set_block(&mut self, cell: Point, block: Option<Block>) {
        self.grid[(cell.y + BUFFER_ROWS) as usize][cell.x as usize] = block;
    }

    pub fn is_free(&self, cell: Point) -> bool {
        !Board::is_wall(cell) && self.block_at(cell).is_none()
    }

    pub fn fits(&self, piece: &Piece) -> bool {
        piece.cells().into_iter().all(|cell| self.is_free(cell))
    }

    /// The piece one step on, if there is room.
    pub fn try_move(&self, piece: Piece, step: Point) -> Option<Piece> {
        Some(piece.moved_by(step)).filter(|moved| self.fits(moved))
    }

    /// The piece as far as it can go in one direction.
    pub fn slide(&self, mut piece: Piece, step: Point) -> Piece {
        while let Some(moved) = self.try_move(piece, step) {
            piece = moved;
        }
        piece
    }

    /// Nothing is over the piece, and the rows in which pieces turn at the start are empty.
    pub fn is_unobstructed(&self, piece: &Piece) -> bool {
        const TURNING_ROWS: i32 = 3;
        let is_uncovered = |cell: Point| (0..cell.y).all(|y| self.is_free(Point { y, ..cell }));
        self.stack().len() as i32 <= HEIGHT - TURNING_ROWS && piece.cells().into_iter().all(is_uncovered)
    }

    /// Makes a piece part of the stack. Its cells vanish if they are more than `hidden_rows` above the top.
    pub fn add_piece(&mut self, piece: &Piece, hidden_rows: i32) {
        for (cell, block) in piece.blocks().filter(|(cell, _)| cell.y >= -hidden_rows) {
            self.set_block(cell, Some(block));
        }
    }

    pub fn full_rows(&self) -> RowSet {
        RowSet(self.grid.iter().fold(0, |full, row| full << 1 | u64::from(!row.contains(&None))))
    }

    pub fn empty_rows(&mut self, rows: RowSet) {
        self.empty_columns(rows, 0..WIDTH as usize);
    }

    /// Empties some columns of some rows.
    pub fn empty_columns(&mut self, rows: RowSet, columns: Range<usize>) {
        for y in (-BUFFER_ROWS..HEIGHT).filter(|&y| rows.contains(y)) {
            self.grid[(y + BUFFER_ROWS) as usize][columns.clone()].fill(None);
        }
    }

    /// Takes the full rows out, and says which they were.
    pub fn clear_full_rows(&mut self) -> RowSet {
        let rows = self.full_rows();
        self.remove_rows(rows);
        rows
    }

    /// Takes rows out; those above move down whole.
    pub fn remove_rows(&mut self, rows: RowSet) {
        for y in (-BUFFER_ROWS..HEIGHT).filter(|&y| rows.contains(y)) {
            self.grid.copy_within(..(y + BUFFER_ROWS) as usize, 1);
            self.grid[0] = EMPTY_ROW;
        }
    }

    /// Puts a grey row under the stack. False if that pushed a block out of the top.
    pub fn push_garbage_row(&mut self, hole: usize) -> bool {
        let had_room = self.grid[0] == EMPTY_ROW;
        self.grid.copy_within(1.., 0);
        self.grid[ROWS - 1] = [Some(Block::GREY); WIDTH as usize];
        self.grid[ROWS - 1][hole] = None;
        had_room
    }

    /// From the highest filled row to the floor.
    pub fn stack(&self) -> &[Row] {
        let top = self.grid.iter().position(|row| row.iter().any(Option::is_some));
        &self.grid[top.unwrap_or(ROWS)..]
    }

    /// The stack without its full rows, which only a file or the editor can leave there.
    pub fn stack_without_full_rows(&self) -> Vec<Row> {
        self.stack().iter().copied().filter(|row| row.contains(&None)).collect()
    }

    pub fn to_text(&self) -> Vec<String> {
        self.stack().iter().map(row_to_text).collect()
    }
}
