//! The fixed look of the bare game: a wall, a board and a score.

use super::well::Tiles;
use super::{Canvas, Depth, Look, Rect, Scene, Size, Style, Tile};
use crate::game::{HEIGHT, WIDTH};

pub const SIZE: Size = Size::new(44, 23);
const WALL: Rect = Rect::new(2, 1, 2 * (WIDTH + 2), HEIGHT + 2);
const SCORE_COLUMN: i32 = 30;

pub fn draw(canvas: &mut Canvas, look: &Look, scene: &Scene) {
    let paint = |canvas: &mut Canvas, area: Rect, indexed: u8, basic: u8, glyph: char| {
        let glyph = if look.abilities.depth == Depth::Mono { glyph } else { ' ' };
        canvas.fill(area, glyph, Style::bg(look.ink(indexed, basic)));
    };
    paint(canvas, WALL, 244, 7, '+');
    for cell in Tiles::cells() {
        let area = Rect::new(WALL.x + 2 + 2 * cell.x, WALL.y + 1 + cell.y, 2, 1);
        match scene.tiles.get(cell) {
            Tile::Falling(_) => paint(canvas, area, 27, 4, '█'),
            Tile::Stack(_) => paint(canvas, area, 34, 2, '▒'),
            _ => paint(canvas, area, 16, 0, ' '),
        }
    }
    canvas.text(SCORE_COLUMN, WALL.y, &format!("SCORE:{:>8}", scene.game.score), Style::PLAIN);
    for (y, (note, tone)) in (WALL.y + 2..).zip(&scene.notes) {
        canvas.text(SCORE_COLUMN, y, note, look.tone(*tone));
    }
    super::scene::draw_banner(canvas, look, WALL.inset(2, 1), &scene.banner);
}
