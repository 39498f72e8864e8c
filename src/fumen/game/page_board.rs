//! Defines [`PageBoard`], which finds out how the board on a page follows from the board before it.
//!
//! A page may show full rows that are about to be cleared, or that were cleared several moves ago. Boards are
//! therefore compared without their full rows. In this file, the *level* of a row is the number of rows below
//! it.

use strum::VariantArray;

use super::{MoveError, reaches_spawn_rows};
use crate::fumen::field::BOARD_ROWS;
use crate::game::board::EMPTY_ROW;
use crate::game::srs_location::{Orientation, SrsLocation};
use crate::game::{Block, Board, CELLS_PER_PIECE, HEIGHT, PieceKind, Point, Row, SPRITE_SIZE, WIDTH};

const VISIBLE_ROWS: usize = HEIGHT as usize;

/// How a page's board follows from the board before it.
pub enum BoardChange {
    /// This many rows of garbage have risen. It is 0 if the blocks are unchanged.
    Garbage { row_count: u32 },
    /// A piece has been drawn in, and then this many rows of garbage have risen.
    PieceThenGarbage { piece: SrsLocation, row_count: u32 },
    /// This many rows of garbage have risen, which gave `board`, and a piece has been drawn into their holes.
    GarbageThenPiece { board: Box<PageBoard>, row_count: u32, piece: SrsLocation },
    /// The stack had reached the top and is gone, as happens in practice mode.
    Emptied,
}

/// The board of a game between two moves.
#[derive(Clone)]
pub struct PageBoard {
    /// The blocks. No row is full.
    pub blocks: Board,
    /// The number of rows, from the floor up, that the next page must have too. It is all of them unless the
    /// stack has reached the top. Some rules erase the blocks above the visible rows, and others keep more
    /// than a fumen can hold, which come back into view after a clear.
    certain_rows: usize,
}

impl PageBoard {
    /// Returns the board of a page that has these rows.
    pub fn new(rows: &[Row]) -> PageBoard {
        let mut board = PageBoard { blocks: Board::new(rows), certain_rows: BOARD_ROWS };
        board.clear_full_rows();
        board
    }

    /// Adds a piece and clears lines. Returns the number of those.
    pub fn lock(&mut self, piece: SrsLocation) -> u32 {
        self.draw(piece);
        self.clear_full_rows()
    }

    fn draw(&mut self, piece: SrsLocation) {
        for cell in piece.sorted_cells() {
            self.blocks.set_block(cell, Some(Block::from_kind(piece.kind)));
        }
    }

    fn clear_full_rows(&mut self) -> u32 {
        let reaches_top = self.height() >= VISIBLE_ROWS;
        let lines = self.blocks.clear_full_rows().count();
        self.certain_rows =
            if reaches_top { VISIBLE_ROWS.saturating_sub(lines as usize) } else { BOARD_ROWS };
        lines
    }

    fn height(&self) -> usize {
        self.blocks.stack().len()
    }

    /// Returns whether a block or the floor is under one of the piece's cells.
    pub fn supports(&self, piece: SrsLocation) -> bool {
        piece.sorted_cells().into_iter().any(|cell| !self.blocks.is_free(cell + Point::DOWN))
    }

    pub fn has_same_blocks_as(&self, page_rows: &[Row]) -> bool {
        self.risen_rows_in(&PageBoard::new(page_rows), BOARD_ROWS) == Some(0)
    }

    /// Finds out what has happened between this board and a page that has these rows.
    pub fn change_to(&self, page_rows: &[Row]) -> Result<BoardChange, MoveError> {
        let page = PageBoard::new(page_rows);
        if let Some(row_count) = self.risen_rows_in(&page, self.certain_rows) {
            return Ok(BoardChange::Garbage { row_count });
        }
        if let Some((piece, row_count)) = self.find_piece_and_garbage(page_rows) {
            return Ok(BoardChange::PieceThenGarbage { piece, row_count });
        }
        if let Some(change) = self.find_garbage_and_piece(page_rows) {
            return Ok(change);
        }
        if page_rows.is_empty() && reaches_spawn_rows(self.height()) {
            return Ok(BoardChange::Emptied);
        }
        Err(self.describe_difference(page_rows))
    }

    /// Returns the number of rows of garbage that turn this board into `page`, or `None` if no number does.
    /// Only the lowest `compared_rows` rows of this board count.
    fn risen_rows_in(&self, page: &PageBoard, compared_rows: usize) -> Option<u32> {
        let own_rows = self.blocks.stack();
        let page_rows = page.blocks.stack();
        let garbage_row_count = page_rows.iter().rev().take_while(|row| is_garbage(row)).count();
        let matches_above = |risen_rows: &usize| {
            let mut levels = 0..compared_rows.min(BOARD_ROWS - risen_rows);
            levels.all(|level| filled_cells(own_rows, level) == filled_cells(page_rows, level + risen_rows))
        };
        // Some rows must be left to compare, or any page that is full of garbage would match.
        let most_risen_rows = garbage_row_count.min(BOARD_ROWS - 1);
        (0..=most_risen_rows).find(matches_above).map(|risen_rows| risen_rows as u32)
    }

    /// Returns the piece whose move turns this board into a page, with no garbage.
    pub fn find_drawn_piece(&self, page_rows: &[Row]) -> Option<SrsLocation> {
        let (piece, risen_rows) = self.find_piece_and_garbage(page_rows)?;
        (risen_rows == 0).then_some(piece)
    }

    /// Returns the piece whose move turns this board into a page, and the rows of garbage that follow it.
    ///
    /// If the page does not show the lines that were cleared, several moves may lead to it. The one that also
    /// gives the most of the page's colours is taken.
    fn find_piece_and_garbage(&self, page_rows: &[Row]) -> Option<(SrsLocation, u32)> {
        let page = PageBoard::new(page_rows);
        let mut candidates = Vec::new();
        for piece in self.free_locations().filter(|&piece| self.supports(piece)) {
            let mut after = self.clone();
            after.draw(piece);
            let shows_full_rows = after.blocks.stack() == page_rows;
            after.clear_full_rows();
            if let Some(risen_rows) = after.risen_rows_in(&page, BOARD_ROWS) {
                let other_colours = after.count_cells_unlike(&page, risen_rows as usize);
                candidates.push(((!shows_full_rows, other_colours), piece, risen_rows));
            }
        }
        let (_, piece, risen_rows) = candidates.into_iter().min_by_key(|&(unlikeness, _, _)| unlikeness)?;
        Some((piece, risen_rows))
    }

    /// Explains a page on which a piece has been drawn into the holes of garbage that is new too.
    fn find_garbage_and_piece(&self, page_rows: &[Row]) -> Option<BoardChange> {
        let mut rows = self.blocks.stack().to_vec();
        for (row_count, row) in (1..).zip(page_rows.iter().rev()) {
            let grey_part = row.map(|cell| cell.filter(|&block| block == Block::GREY));
            if !is_garbage(&grey_part) {
                break;
            }
            rows.insert(self.height(), grey_part);
            let board = PageBoard::new(&rows);
            if let Some(piece) = board.find_drawn_piece(page_rows) {
                return Some(BoardChange::GarbageThenPiece { board: Box::new(board), row_count, piece });
            }
        }
        None
    }

    /// Returns every location on or near the stack in which a piece has room.
    fn free_locations(&self) -> impl Iterator<Item = SrsLocation> {
        let levels = 0..(self.height() as i32 + SPRITE_SIZE).min(BOARD_ROWS as i32);
        all_locations(levels)
            .filter(|piece| piece.sorted_cells().iter().all(|&cell| self.blocks.is_free(cell)))
    }

    /// Counts the cells of this board that `page` has in another colour, above its rows of new garbage.
    fn count_cells_unlike(&self, page: &PageBoard, risen_rows: usize) -> usize {
        let own_cells = self.blocks.stack().as_flattened().iter().rev();
        let page_cells = page.blocks.stack().iter().rev().skip(risen_rows).flat_map(|row| row.iter().rev());
        own_cells.zip(page_cells).filter(|(own, on_page)| own != on_page).count()
    }

    /// Says why no move and no garbage turn this board into a page.
    fn describe_difference(&self, page_rows: &[Row]) -> MoveError {
        let page = Board::new(page_rows);
        let mut new_cells = Vec::new();
        for y in HEIGHT - BOARD_ROWS as i32..HEIGHT {
            for cell in (0..WIDTH).map(|x| Point::new(x, y)) {
                if page.is_free(cell) && !self.blocks.is_free(cell) {
                    return MoveError::MissingBlocks;
                }
                if !page.is_free(cell) && self.blocks.is_free(cell) {
                    new_cells.push(cell);
                }
            }
        }
        let is_drawn = |piece: &SrsLocation| piece.sorted_cells()[..] == new_cells;
        if let Some(piece) = all_locations(0..BOARD_ROWS as i32).find(is_drawn) {
            return MoveError::InMidAir { kind: piece.kind };
        }
        let cells_per_piece = CELLS_PER_PIECE as usize;
        if new_cells.len() > cells_per_piece && new_cells.len().is_multiple_of(cells_per_piece) {
            return MoveError::SeveralPieces { count: new_cells.len() / cells_per_piece };
        }
        MoveError::StrayBlocks
    }
}

/// Returns where a page's piece is once the page's full rows have been cleared. Fails unless the piece is on
/// the board, and outside those rows.
pub fn after_clearing_full_rows(piece: SrsLocation, page_rows: &[Row]) -> Result<SrsLocation, MoveError> {
    let cells = piece.sorted_cells();
    if cells.into_iter().any(Board::is_wall) {
        return Err(MoveError::OutsideBoard { kind: piece.kind });
    }
    let full_rows = Board::new(page_rows).full_rows();
    if cells.iter().any(|cell| full_rows.contains(cell.y)) {
        return Err(MoveError::Overlap { kind: piece.kind });
    }
    Ok(SrsLocation { y: piece.y - full_rows.count_lowest(piece.y as u32) as i32, ..piece })
}

/// Returns every location of every piece whose centre is at one of these levels.
fn all_locations(levels: std::ops::Range<i32>) -> impl Iterator<Item = SrsLocation> {
    let centres = levels.flat_map(|y| (0..WIDTH).map(move |x| (x, y)));
    centres.flat_map(|(x, y)| {
        PieceKind::ALL.into_iter().flat_map(move |kind| {
            Orientation::VARIANTS.iter().map(move |&orientation| SrsLocation { kind, orientation, x, y })
        })
    })
}

/// Returns which cells are filled in the row of a stack that is at `level`.
fn filled_cells(stack: &[Row], level: usize) -> [bool; WIDTH as usize] {
    stack.iter().rev().nth(level).unwrap_or(&EMPTY_ROW).map(|cell| cell.is_some())
}

/// Returns whether a row can be garbage: it is grey, and has more blocks than one piece could put into it.
fn is_garbage(row: &Row) -> bool {
    let mut blocks = row.iter().flatten();
    blocks.clone().count() > CELLS_PER_PIECE as usize && blocks.all(|&block| block == Block::GREY)
}
