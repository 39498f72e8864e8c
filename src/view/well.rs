//! The board inside its wall.

use super::{Canvas, Look, Rect, Tile};
use crate::game::{Block, Game, HEIGHT, Phase, Piece, Point, WIDTH};

/// What each cell of the board shows.
pub struct Tiles([[Tile; WIDTH as usize]; HEIGHT as usize]);

impl Tiles {
    pub const EMPTY: Tiles = Tiles([[Tile::Empty; WIDTH as usize]; HEIGHT as usize]);

    pub fn of(game: &Game) -> Tiles {
        let mut tiles = Tiles::EMPTY;
        for cell in Tiles::cells() {
            let stack = game.board.block(cell).map_or(Tile::Empty, Tile::Stack);
            tiles.set(cell, if sweeps(game, cell) { Tile::Cleared } else { stack });
        }
        if let Some(piece) = game.piece() {
            if game.rules.ghost {
                tiles.add(&game.board.slide(piece, Point::DOWN), |block| Tile::Ghost(block.colour));
            }
            tiles.add(&piece, Tile::Falling);
        }
        tiles
    }

    pub fn cells() -> impl Iterator<Item = Point> {
        (0..HEIGHT).flat_map(|y| (0..WIDTH).map(move |x| Point::new(x, y)))
    }

    pub fn get(&self, cell: Point) -> Tile {
        self.0[cell.y as usize][cell.x as usize]
    }

    fn set(&mut self, cell: Point, tile: Tile) {
        if cell.y >= 0 {
            self.0[cell.y as usize][cell.x as usize] = tile;
        }
    }

    fn add(&mut self, piece: &Piece, tile: fn(Block) -> Tile) {
        piece.blocks().for_each(|(cell, block)| self.set(cell, tile(block)));
    }
}

/// Ticks between two frames of an effect.
pub const EFFECT_FRAME: u32 = 3;

/// A cleared row shows a line that shrinks to its middle.
fn sweeps(game: &Game, cell: Point) -> bool {
    let Phase::Clearing { rows, ticks_left } = game.phase else { return false };
    let from_middle = (2 * cell.x + 1 - WIDTH).unsigned_abs() / 2;
    rows.contains(cell.y) && from_middle + 1 < ticks_left / EFFECT_FRAME
}

pub fn draw_well(canvas: &mut Canvas, look: &Look, wall: Rect, tiles: &Tiles) {
    for cell in Tiles::cells() {
        let (glyphs, style) = look.tile(tiles.get(cell));
        canvas.text(wall.x + 1 + 2 * cell.x, wall.y + 1 + cell.y, glyphs, style);
    }
}
