//! Reads an opener from a fumen.
//!
//! An opener is a shape to build from the first pieces of a game. A fumen is a series of board diagrams,
//! called pages, in the format that players share. A page has coloured or grey cells, and may have one piece
//! in play. The result is a list of variations, each of which is one complete way to place the opener's
//! pieces.
//!
//! A fumen does not say how its pages relate, so that is worked out from their cells. Each page must be an
//! earlier board, called a [`Stage`], plus whole pieces. Those are drawn in their colours or are the page's
//! piece in play:
//!
//! ```text
//!   page 1        page 2        page 3
//!   L.........    X.........    .........J
//!   L.........    X.......OO    .........J
//!   LL.IIII...    XX.XXXX.OO    ...IIII.JJ
//! ```
//!
//! Page 2 continues page 1, whose pieces it shows in grey, and adds an O. Page 3 continues only the empty
//! board, so it begins another way to build the opener. In the end, the stages with the most pieces are the
//! variations.

use strum::VariantArray;

use super::opener::OpenerExercise;
use crate::coach::cell_set::CellSet;
use crate::coach::opener_book::Opener;
use crate::coach::opener_variation::{MAX_PLANNED_PIECES, OpenerVariation};
use crate::engine::{ShapeTable, Stack, merge_cleared_row_masks};
use crate::fumen::{FumenDocument, FumenPage};
use crate::game::rules::MODERN;
use crate::game::srs_location::{Orientation, SrsLocation};
use crate::game::{Block, Board, CELLS_PER_PIECE, HEIGHT, PieceKind, Point, Row, WIDTH};

const MAX_PAGES: usize = 200;
/// The most pieces of one kind that a page may add as coloured cells. This bounds the search that splits the
/// cells into pieces.
const MAX_ADDED_PIECES_PER_KIND: usize = 8;
/// The greatest height of an opener. A higher stack would leave a piece no room to move in.
const MAX_ROWS: usize = 16;

/// The reason why a fumen cannot be trained as an opener.
#[derive(Debug, thiserror::Error)]
pub enum OpenerError {
    #[error("an opener has at most {MAX_PAGES} pages, and this fumen has {page_count}")]
    TooManyPages { page_count: usize },
    /// `page` is counted from 1.
    #[error("page {page} of the fumen: {cause}")]
    InvalidPage { page: usize, cause: PageError },
    #[error("the pages of the fumen place no piece")]
    NoPieces,
    #[error("the pieces of the fumen cannot reach their cells in any order")]
    Unbuildable,
}

/// The reason why one page cannot be part of an opener.
#[derive(Debug, thiserror::Error)]
pub enum PageError {
    #[error("an opener is at most {MAX_ROWS} rows high")]
    TooHigh,
    #[error("it is not an earlier page with whole pieces added in their colours")]
    ContinuesNoStage,
    #[error("an opener has at most {MAX_PLANNED_PIECES} pieces")]
    TooManyPieces,
    #[error("its {kind} overlaps other blocks")]
    PieceOverlaps { kind: PieceKind },
}

/// A piece at its place on a page: its kind and its four cells.
type PlacedPiece = (PieceKind, CellSet);

/// Reads all pages of a fumen as one opener.
pub fn read_opener(document: &FumenDocument) -> Result<OpenerExercise, OpenerError> {
    if document.page_count > MAX_PAGES {
        return Err(OpenerError::TooManyPages { page_count: document.page_count });
    }
    let starting_rows = find_starting_rows(&document.page(0));
    let first_stage = Stage::new(&starting_rows);
    // A `Stack` is the engine's form of a board, which only knows which cells are filled.
    let starting_stack = Stack::from_board(&first_stage.board);
    let mut stages = vec![first_stage];
    for index in 0..document.page_count {
        add_stages_of_page(&mut stages, &document.page(index), &starting_stack)
            .map_err(|cause| OpenerError::InvalidPage { page: index + 1, cause })?;
    }

    let most_pieces = stages.iter().map(Stage::piece_count).max().unwrap_or(0);
    if most_pieces == 0 {
        return Err(OpenerError::NoPieces);
    }
    stages.retain(|stage| stage.piece_count() == most_pieces);
    let mut variations: Vec<OpenerVariation> = stages.into_iter().map(|stage| stage.variation).collect();
    // The stages before and after a line clear have the same variation.
    variations.dedup();

    // The name is a placeholder. It is never shown, because the exercise has a title of its own.
    let opener = Opener { name: "your", variations, ends_in_perfect_clear: false };
    let exercise = OpenerExercise { opener, starting_rows };
    if exercise.find_build_order().is_none() {
        return Err(OpenerError::Unbuildable);
    }
    Ok(exercise)
}

/// Returns the rows that the opener is built on.
///
/// If the first page has no piece in play and its coloured cells are whole pieces, those pieces are for the
/// player to place, and only the grey cells are there from the start. Otherwise all of the page's cells are.
fn find_starting_rows(first_page: &FumenPage) -> Vec<Row> {
    let is_grey = |block: &Block| block.kind.is_none();
    let keep_grey = |row: &Row| row.map(|cell| cell.filter(is_grey));
    let grey_rows: Vec<Row> = first_page.rows.iter().map(keep_grey).collect();
    let grey_stage = Stage::new(&grey_rows);
    if first_page.piece.is_none() && grey_stage.pieces_added_by(&Board::new(&first_page.rows)).is_some() {
        grey_stage.board.stack().to_vec()
    } else {
        first_page.rows.clone()
    }
}

/// Appends the stages that a page leads to. The next page may show the board before or after this page's
/// piece is placed, and before or after full lines are cleared, so each of those is a stage.
fn add_stages_of_page(
    stages: &mut Vec<Stage>,
    page: &FumenPage,
    starting_stack: &Stack,
) -> Result<(), PageError> {
    if is_too_high(page) {
        return Err(PageError::TooHigh);
    }
    let page_board = Board::new(&page.rows);
    // Of the stages that the page could continue, it continues the one with the most pieces.
    let (earlier_stage, drawn_pieces) = stages
        .iter()
        .filter_map(|stage| stage.pieces_added_by(&page_board).map(|pieces| (stage, pieces)))
        .max_by_key(|(stage, _)| stage.piece_count())
        .ok_or(PageError::ContinuesNoStage)?;
    let pieces_in_play = if page.piece.is_some() { 1 } else { 0 };
    if earlier_stage.piece_count() + drawn_pieces.len() + pieces_in_play > MAX_PLANNED_PIECES {
        return Err(PageError::TooManyPieces);
    }

    let mut stage = earlier_stage.clone();
    stage.add_pieces(&drawn_pieces, starting_stack);
    if let Some(piece) = page.piece {
        let cells = piece.sorted_cells();
        if !cells.into_iter().all(|cell| page_board.is_free(cell)) {
            return Err(PageError::PieceOverlaps { kind: piece.kind });
        }
        stages.push(stage.clone());
        stage.add_pieces(&[(piece.kind, CellSet::from_points(cells))], starting_stack);
    }
    stages.push(stage.clone());
    stage.clear_full_lines();
    stages.push(stage);
    Ok(())
}

fn is_too_high(page: &FumenPage) -> bool {
    // `y` grows downwards.
    let highest_allowed_y = HEIGHT - MAX_ROWS as i32;
    let is_piece_too_high =
        page.piece.is_some_and(|piece| piece.sorted_cells().iter().any(|cell| cell.y < highest_allowed_y));
    page.rows.len() > MAX_ROWS || is_piece_too_high
}

/// A board that the pages so far have led to, together with the pieces that built it.
#[derive(Clone)]
struct Stage {
    board: Board,
    /// The pieces that have been added. Unlike on `board`, their cells are where they would be if cleared
    /// lines stayed in place.
    variation: OpenerVariation,
    /// The lines that have been cleared, with a bit for each row. Rows are numbered as in `variation`, and
    /// bit 0 is the bottom one.
    cleared_rows: u64,
}

impl Stage {
    /// Creates the stage before any piece has been added.
    fn new(rows: &[Row]) -> Stage {
        Stage { board: Board::new(rows), variation: OpenerVariation::default(), cleared_rows: 0 }
    }

    fn piece_count(&self) -> usize {
        self.variation.pieces.len()
    }

    /// Returns the pieces that `page_board` has in addition to this stage's board.
    ///
    /// Returns `None` if the page does not continue this stage. To continue it, the page must have each of
    /// its blocks, in the same colour or in grey, and all other blocks must form whole pieces in their
    /// colours.
    fn pieces_added_by(&self, page_board: &Board) -> Option<Vec<PlacedPiece>> {
        let mut added_cells_by_kind: [Vec<Point>; PieceKind::ALL.len()] = Default::default();
        for point in (0..HEIGHT).flat_map(|y| (0..WIDTH).map(move |x| Point::new(x, y))) {
            let on_page = page_board.block_at(point);
            if let Some(existing) = self.board.block_at(point) {
                if on_page != Some(existing) && on_page != Some(Block::GREY) {
                    return None;
                }
            } else if let Some(added) = on_page {
                // A new grey block has no kind, so it cannot be part of a piece.
                let kind = added.kind?;
                added_cells_by_kind[kind as usize].push(point);
            }
        }

        let mut pieces = Vec::new();
        for (kind, added_cells) in PieceKind::ALL.into_iter().zip(added_cells_by_kind) {
            for cells in split_into_pieces(kind, &added_cells)? {
                pieces.push((kind, cells));
            }
        }
        Some(pieces)
    }

    /// Adds pieces to the board and to the variation. `starting_stack` is the board before the opener's first
    /// piece, which the variation needs to work out whether a T goes in with a T-spin.
    fn add_pieces(&mut self, pieces: &[PlacedPiece], starting_stack: &Stack) {
        let mut planned_pieces = Vec::new();
        for &(kind, cells) in pieces {
            for point in cells.points() {
                self.board.set_block(point, Some(Block::from_kind(kind)));
            }
            planned_pieces.push((kind, cells.before_clearing(self.cleared_rows)));
        }
        // A game's pieces come in bags of seven. The new pieces are taken to be from the first unfinished
        // bag.
        let bag = self.piece_count() / PieceKind::ALL.len();
        self.variation.add_bag(starting_stack, &planned_pieces, bag);
    }

    fn clear_full_lines(&mut self) {
        let full_row_mask = Stack::from_board(&self.board).clear_full_rows();
        // The mask numbers the rows of `board`, which lacks the lines that were cleared earlier. Merging
        // renumbers it to count those too.
        self.cleared_rows = merge_cleared_row_masks(self.cleared_rows, full_row_mask);
        self.board.clear_full_rows();
    }
}

/// Splits the cells that have the colour of `kind` into whole pieces, or returns `None` if that is
/// impossible. The cells must be in reading order: row by row from the top, and from left to right.
fn split_into_pieces(kind: PieceKind, cells: &[Point]) -> Option<Vec<CellSet>> {
    // Exactly four cells are one piece even if they are not connected. Diagrams often still show lines that
    // have been cleared, and such a line can cut a later piece in two.
    if cells.len() == CELLS_PER_PIECE as usize {
        return Some(vec![CellSet::from_points(cells.iter().copied())]);
    }
    if cells.len() > CELLS_PER_PIECE as usize * MAX_ADDED_PIECES_PER_KIND
        || !cells.len().is_multiple_of(CELLS_PER_PIECE as usize)
    {
        return None;
    }
    cover_with_pieces(kind, cells)
}

/// Searches for pieces of `kind` that cover exactly `cells`, which are in reading order.
///
/// The first cell must also be the first cell of its piece, so each orientation gives just one piece to try.
/// The cells that remain are then covered in the same way.
fn cover_with_pieces(kind: PieceKind, cells: &[Point]) -> Option<Vec<CellSet>> {
    let Some(first_cell) = cells.first() else { return Some(Vec::new()) };
    // Orientations with the same shape are tried once: an O has one, I, S and Z have two, and the others
    // four.
    let distinct_orientations = ShapeTable::for_rules(&MODERN).movement(kind).distinct_orientations;
    for &orientation in &Orientation::VARIANTS[..distinct_orientations] {
        // These are the piece's cells around the origin, also in reading order.
        let shape = SrsLocation { kind, orientation, x: 0, y: 0 }.sorted_cells();
        let offset = Point::new(first_cell.x - shape[0].x, first_cell.y - shape[0].y);
        let piece = shape.map(|cell| cell + offset);
        if !piece.iter().all(|cell| cells.contains(cell)) {
            continue;
        }
        let remaining: Vec<Point> = cells.iter().copied().filter(|cell| !piece.contains(cell)).collect();
        if let Some(mut pieces) = cover_with_pieces(kind, &remaining) {
            pieces.push(CellSet::from_points(piece));
            return Some(pieces);
        }
    }
    None
}
