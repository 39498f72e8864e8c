//! The board inside its wall.

use super::layout::{Layout, SKY_SHOWN, Scale};
use super::{Canvas, Look, Rect, Style, Tile, Tone, width_of};
use crate::game::rules::Colouring;
use crate::game::{Block, Board, Game, HEIGHT, Phase, Piece, Point, WIDTH};

use crate::support::text::wrap;

/// Ticks between two frames of an effect.
pub const EFFECT_FRAME: u32 = 3;

/// What each cell of the board shows.
pub struct Tiles([[Tile; WIDTH as usize]; (SKY_SHOWN + HEIGHT) as usize]);

impl Tiles {
    pub const BLANK: Tiles = Tiles([[Tile::Blank; _]; _]);

    pub fn of_board(board: &Board, look: &Look) -> Tiles {
        let mut tiles = Tiles::BLANK;
        for cell in Tiles::cells() {
            let empty = if look.grid && cell.y >= 0 { Tile::Dot } else { Tile::Blank };
            tiles.set(cell, board.block(cell).map_or(empty, Tile::Stack));
        }
        tiles
    }

    /// A board in the colours that a game has now.
    pub fn of_board_in(game: &Game, board: &Board, look: &Look) -> Tiles {
        let mut tiles = Tiles::of_board(board, look);
        if let Colouring::ByLevel(_) = game.rules.colouring {
            for tile in tiles.0.as_flattened_mut() {
                if let Tile::Stack(block) = tile {
                    *block = look.block_in(game, *block);
                }
            }
        }
        tiles
    }

    pub fn of(game: &Game, look: &Look) -> Tiles {
        let mut tiles = match game.phase {
            Phase::BetweenPieces { rows, .. } if !look.effects => {
                let mut board = game.board.clone();
                board.empty(rows);
                Tiles::of_board_in(game, &board, look)
            }
            _ => Tiles::of_board_in(game, &game.board, look),
        };
        for cell in Tiles::cells().filter(|&cell| look.effects && sweeps(game, cell)) {
            tiles.set(cell, Tile::Cleared);
        }
        if let Some(piece) = game.piece().map(|piece| look.piece_in(game, piece)) {
            if game.rules.ghost && look.ghost {
                tiles.add(&game.board.slide(piece, Point::DOWN), |block| Tile::Ghost(block.colour));
            }
            tiles.add(&piece, Tile::Falling);
        }
        tiles
    }

    /// The cells of the field, and of the rows that may show above it.
    pub fn cells() -> impl Iterator<Item = Point> {
        (-SKY_SHOWN..HEIGHT).flat_map(|y| (0..WIDTH).map(move |x| Point::new(x, y)))
    }

    pub fn get(&self, cell: Point) -> Tile {
        self.0[(cell.y + SKY_SHOWN) as usize][cell.x as usize]
    }

    pub fn set(&mut self, cell: Point, tile: Tile) {
        if cell.y >= -SKY_SHOWN {
            self.0[(cell.y + SKY_SHOWN) as usize][cell.x as usize] = tile;
        }
    }

    pub fn add(&mut self, piece: &Piece, tile: fn(Block) -> Tile) {
        for (cell, block) in piece.blocks() {
            self.set(cell, tile(block));
        }
    }
}

/// A row that shows empty has a line that shrinks to its middle.
fn sweeps(game: &Game, cell: Point) -> bool {
    let Phase::BetweenPieces { rows, ticks_left } = game.phase else { return false };
    let from_middle = (2 * cell.x + 1 - WIDTH).unsigned_abs() / 2;
    game.rules.clear_ticks > 0 && rows.contains(cell.y) && from_middle + 1 < ticks_left / EFFECT_FRAME
}

/// Draws some cells, with cell 0, 0 at `origin`. At half size each brings the other of its character.
pub fn draw_cells(
    canvas: &mut Canvas,
    scale: Scale,
    origin: Point,
    cells: impl Iterator<Item = Point>,
    tile_at: impl Fn(Point) -> Tile,
) {
    for mut cell in cells {
        cell.y -= if scale == Scale::Half { cell.y.rem_euclid(2) } else { 0 };
        let (x, y) = (origin.x + scale.columns(cell.x), origin.y + scale.rows(cell.y));
        match scale {
            Scale::Half => {
                let (glyph, style) = canvas.look.halves(tile_at(cell), tile_at(cell + Point::DOWN));
                canvas.put(x, y, glyph, style);
            }
            Scale::Normal => {
                let (glyphs, style) = canvas.look.tile(tile_at(cell));
                canvas.text(x, y, glyphs, style);
            }
            Scale::Double => {
                let ([upper, lower], style) = canvas.look.large_tile(tile_at(cell));
                canvas.text(x, y, &upper, style);
                canvas.text(x, y + 1, &lower, style);
            }
        }
    }
}

pub fn draw_tiles(canvas: &mut Canvas, layout: &Layout, tiles: &Tiles, cells: impl Iterator<Item = Point>) {
    let origin = Point::new(layout.field().x, layout.field().y);
    draw_cells(canvas, layout.scale, origin, cells.filter(|at| at.y >= -layout.sky), |at| tiles.get(at));
}

/// With the first title that fits. Where pieces start above the top, it is open and the title in the floor.
pub fn draw_wall(canvas: &mut Canvas, layout: &Layout, titles: &[&str]) {
    let (wall, quiet) = (layout.wall, canvas.tone(Tone::Quiet));
    canvas.frame(wall, quiet);
    if layout.sky > 0 {
        canvas.fill(Rect { height: layout.scale.rows(layout.sky), ..wall }, ' ', Style::PLAIN);
    }
    let fitting = titles.iter().find(|title| !title.is_empty() && width_of(title) <= wall.width - 4);
    // A player's name has no shorter form, so it is cut.
    let cut = || wrap(titles.first()?, wall.width as usize - 4).into_iter().next();
    if let Some(title) = fitting.map(|&title| title.to_owned()).or_else(cut) {
        canvas.centred(wall, if layout.sky > 0 { wall.height - 1 } else { 0 }, &format!(" {title} "), quiet);
    }
}
