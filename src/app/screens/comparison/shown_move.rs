//! Turns one move into a board of a comparison, on which the piece and the holes that it makes are marked.

use crate::app::App;
use crate::engine::{Placement, ShapeTable};
use crate::game::{Block, Board, Game, HEIGHT, Piece, Point};
use crate::support::text::count_with_noun;
use crate::view::{ComparedBoard, Note, Tile, TileGrid, Tone};

/// A board with one move on it.
pub struct ShownMove {
    tiles: TileGrid,
    new_hole_count: u32,
    cleared_line_count: u32,
}

impl ShownMove {
    /// Shows the board of `game` after `earlier_placements` have been played, with `placement` on it. Only
    /// that piece has its colour, and the holes that it makes are marked. The lines that it completes are
    /// still shown.
    pub fn new(game: &Game, earlier_placements: &[Placement], placement: Placement, app: &App) -> ShownMove {
        // The table turns a placement, which is the coach's compact form of a move, into a piece on the
        // board.
        let shapes = ShapeTable::for_rules(game.rules);
        // This many rows above the visible board can hold blocks.
        let hidden_rows = game.rules.hidden_rows;
        let mut board = game.board.clone();
        for &earlier in earlier_placements {
            board.add_piece(&shapes.to_piece(earlier), hidden_rows);
            board.clear_full_rows();
        }

        let mut tiles = grey_tiles(&board, app);
        let piece = shapes.to_piece(placement);
        let holes = new_holes(&board, &piece, hidden_rows);
        for &cell in &holes {
            tiles.set(cell, Tile::NewHole);
        }
        // The piece has its standard colour, because some rules have colours that are close to grey.
        for (cell, _) in piece.blocks() {
            tiles.set(cell, Tile::Highlighted(Block::from_kind(piece.kind)));
        }
        board.add_piece(&piece, hidden_rows);
        ShownMove { tiles, new_hole_count: holes.len() as u32, cleared_line_count: board.full_rows().count() }
    }

    pub fn into_board(self, title: String, short_title: &'static str, tone: Tone) -> ComparedBoard {
        let holes = count_with_noun(self.new_hole_count, "hole");
        let lines = count_with_noun(self.cleared_line_count, "line");
        let (caption, short_caption) = if self.new_hole_count > 0 {
            (Note::new(format!("× {}", count_with_noun(self.new_hole_count, "new hole")), Tone::Bad), holes)
        } else if self.cleared_line_count > 0 {
            (Note::new(format!("clears {lines}"), Tone::Good), lines)
        } else {
            (Note::new("no new holes", Tone::Dim), holes)
        };
        ComparedBoard {
            title,
            short_title,
            tone,
            tiles: self.tiles,
            caption,
            short_caption,
            shows_garbage: true,
            click: None,
        }
    }
}

/// Returns the tiles of `board`, with every block in grey.
pub fn grey_tiles(board: &Board, app: &App) -> TileGrid {
    let mut tiles = TileGrid::from_board(board, &app.appearance());
    for cell in TileGrid::cells().filter(|&cell| board.block_at(cell).is_some()) {
        tiles.set(cell, Tile::Locked(Block::GREY));
    }
    tiles
}

/// Returns whether `board` has the mark of a new hole anywhere.
pub fn marks_new_holes(board: &ComparedBoard) -> bool {
    TileGrid::cells().any(|cell| board.tiles.get(cell) == Tile::NewHole)
}

/// Returns how many holes a board of `game` marks as new when it shows `placement`.
pub fn count_new_holes(game: &Game, placement: Placement) -> usize {
    let piece = ShapeTable::for_rules(game.rules).to_piece(placement);
    new_holes(&game.board, &piece, game.rules.hidden_rows).len()
}

/// Returns the cells that become holes when `piece` locks on `before`. `hidden_rows` is the number of rows
/// above the visible board in which blocks can stay.
fn new_holes(before: &Board, piece: &Piece, hidden_rows: i32) -> Vec<Point> {
    let mut after = before.clone();
    after.add_piece(piece, hidden_rows);
    // A completed line is about to be cleared, so it makes no holes below it. Such lines are emptied but not
    // removed, so that every cell keeps its row.
    let completed_lines = after.full_rows();
    after.erase_rows(completed_lines);

    let remaining_cells = TileGrid::cells().filter(|cell| !completed_lines.contains(cell.y));
    remaining_cells.filter(|&cell| is_hole(&after, cell) && !is_hole(before, cell)).collect()
}

/// Returns whether a cell is empty and has a block somewhere above it.
fn is_hole(board: &Board, cell: Point) -> bool {
    // `y` grows downwards. The range can extend above the visible board, where `y` is negative.
    let mut rows_above = (cell.y - HEIGHT)..cell.y;
    board.is_free(cell) && rows_above.any(|y| board.block_at(Point { y, ..cell }).is_some())
}
