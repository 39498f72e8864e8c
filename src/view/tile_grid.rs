//! Works out what each cell of a board shows: its blocks, the falling piece, and the ghost, which marks where
//! that piece would land.
//!
//! What one cell shows is a [`Tile`], and the result is a [`TileGrid`]. It does not depend on the size of the
//! window. A screen can add tiles of its own, such as a hint, before `board.rs` draws the grid.

use super::geometry::cells_of_rectangle;
use super::layout::MAX_SPAWN_ROWS;
use super::{Appearance, Tile};
use crate::game::rules::Colouring;
use crate::game::{Block, Board, Game, HEIGHT, Phase, Piece, Point, WIDTH};

/// A [`Tile`] for each cell of a board.
///
/// Cells have the board's coordinates: `y` is 0 in the top row of the playfield (the 10 by 20 main cells) and
/// grows downwards. The grid also has [`MAX_SPAWN_ROWS`] rows above the playfield, where `y` is negative.
#[derive(Clone)]
pub struct TileGrid([[Tile; WIDTH as usize]; (MAX_SPAWN_ROWS + HEIGHT) as usize]);

impl TileGrid {
    pub const BLANK: TileGrid = TileGrid([[Tile::Blank; _]; _]);

    /// Returns the tiles for the blocks of a board, with no falling piece.
    pub fn from_board(board: &Board, appearance: &Appearance) -> TileGrid {
        let mut tiles = TileGrid::BLANK;
        for cell in TileGrid::cells() {
            tiles.set(cell, board.block_at(cell).map_or(empty_tile(cell, appearance), Tile::Locked));
        }
        tiles
    }

    /// Returns the tiles for a board like [`TileGrid::from_board`], but in the colours of the level that
    /// `game` is at, if its rules change the colours with the level.
    pub fn from_board_recoloured(game: &Game, board: &Board, appearance: &Appearance) -> TileGrid {
        let mut tiles = TileGrid::from_board(board, appearance);
        if let Colouring::ByLevel(_) = game.rules.colouring {
            for tile in tiles.0.as_flattened_mut() {
                if let Tile::Locked(block) = tile {
                    *block = appearance.recolour_block(game, *block);
                }
            }
        }
        tiles
    }

    /// Returns the tiles for a game in play: its board, the ghost and the piece.
    pub fn from_game(game: &Game, appearance: &Appearance) -> TileGrid {
        let mut tiles = if let Phase::BetweenPieces { cleared_rows, .. } = game.phase
            && !appearance.shows_effects
        {
            // The NES rules animate a clear by erasing its lines from the board a few cells at a time. The
            // player has turned animations off, so the lines are shown as empty from the start.
            let mut board = game.board.clone();
            board.erase_rows(cleared_rows);
            TileGrid::from_board_recoloured(game, &board, appearance)
        } else {
            TileGrid::from_board_recoloured(game, &game.board, appearance)
        };
        let [piece, ghost] = piece_and_ghost(game, appearance);
        if let Some(ghost) = ghost {
            tiles.add_piece(&ghost, |block| Tile::Ghost(block.colour));
        }
        if let Some(piece) = piece {
            tiles.add_piece(&piece, Tile::Falling);
        }
        tiles
    }

    /// Returns the coordinates of every cell of the grid, row by row from the top.
    pub fn cells() -> impl Iterator<Item = Point> {
        cells_of_rectangle(0..WIDTH, -MAX_SPAWN_ROWS..HEIGHT)
    }

    /// Returns the tile in a cell. Panics if the cell is outside the grid.
    pub fn get(&self, cell: Point) -> Tile {
        self.0[(cell.y + MAX_SPAWN_ROWS) as usize][cell.x as usize]
    }

    /// Sets the tile in a cell. A cell above the grid is ignored, since a piece can be higher than is shown.
    pub fn set(&mut self, cell: Point, tile: Tile) {
        if cell.y >= -MAX_SPAWN_ROWS {
            self.0[(cell.y + MAX_SPAWN_ROWS) as usize][cell.x as usize] = tile;
        }
    }

    /// Sets the tile in a cell, unless the cell is outside the grid or shows more than a dot of the grid.
    pub(super) fn set_if_empty(&mut self, cell: Point, tile: Tile) {
        let is_in_grid = (-MAX_SPAWN_ROWS..HEIGHT).contains(&cell.y);
        if is_in_grid && matches!(self.get(cell), Tile::Blank | Tile::GridDot) {
            self.set(cell, tile);
        }
    }

    /// Turns every block grey.
    pub fn grey_out(&mut self) {
        for tile in self.0.as_flattened_mut() {
            if let Tile::Locked(_) = tile {
                *tile = Tile::Greyed;
            }
        }
    }

    /// Sets each cell of `piece` to the tile that `to_tile` makes from its block.
    pub fn add_piece(&mut self, piece: &Piece, to_tile: fn(Block) -> Tile) {
        for (cell, block) in piece.blocks() {
            self.set(cell, to_tile(block));
        }
    }
}

/// Returns what a cell shows when nothing is in it.
pub(super) fn empty_tile(cell: Point, appearance: &Appearance) -> Tile {
    let is_in_playfield = cell.y >= 0;
    if appearance.shows_grid && is_in_playfield { Tile::GridDot } else { Tile::Blank }
}

/// Returns the falling piece and its ghost. Each is `None` if it is not to be shown.
pub(super) fn piece_and_ghost(game: &Game, appearance: &Appearance) -> [Option<Piece>; 2] {
    // Like the board, the piece takes the level's colours under rules that have them.
    let piece = game.piece().map(|piece| appearance.recolour_piece(game, piece));
    let shows_ghost = game.rules.has_ghost && appearance.shows_ghost;
    let ghost = piece.filter(|_| shows_ghost).map(|piece| game.board.slide_until_blocked(piece, Point::DOWN));
    [piece, ghost]
}
