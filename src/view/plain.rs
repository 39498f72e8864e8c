//! The fixed look of the bare game: a wall, a board and a score.

use super::well::Tiles;
use super::{Canvas, Depth, Look, Rect, Scene, Size, Style, Theme, Tile};
use crate::game::{HEIGHT, WIDTH};

pub const SIZE: Size = Size::new(44, 23);
pub const WALL: Rect = Rect::new(2, 1, 2 * (WIDTH + 2), HEIGHT + 2);
const SCORE_COLUMN: i32 = 30;

fn paint(canvas: &mut Canvas, look: &Look, area: Rect, (indexed, basic, glyph): (u8, u8, char)) {
    let needs_glyph = look.abilities.depth == Depth::Mono || look.theme == Theme::Patterns;
    canvas.fill(area, if needs_glyph { glyph } else { ' ' }, Style::bg(look.ink(indexed, basic)));
}

/// All but the cells, whose area it gives.
pub fn draw_surround(canvas: &mut Canvas, look: &Look, scene: &Scene) -> Rect {
    paint(canvas, look, WALL, (244, 7, '+'));
    let mut lines = vec![(format!("SCORE:{:>8}", scene.game.score), Style::PLAIN), Default::default()];
    let extras = scene.stats.iter().filter(|(name, _)| scene.game.mode.has_purpose() && *name != "SCORE");
    lines.extend(extras.map(|(name, value)| (format!("{name}:{value:>0$}", 13 - name.len()), Style::PLAIN)));
    lines.extend(scene.notes.iter().map(|(note, tone)| (note.clone(), look.tone(*tone))));
    for (y, (line, style)) in (WALL.y..).zip(lines) {
        canvas.text(SCORE_COLUMN, y, &line, style);
    }
    WALL.inset(2, 1)
}

pub fn draw_tiles(canvas: &mut Canvas, look: &Look, tiles: &Tiles) {
    for cell in Tiles::cells(0) {
        let looks = match tiles.get(cell) {
            Tile::Falling(_) => (27, 4, '█'),
            Tile::Stack(_) => (34, 2, '▒'),
            Tile::Cursor { filled } => {
                if filled {
                    (226, 3, 'X')
                } else {
                    (231, 7, 'x')
                }
            }
            _ => (16, 0, ' '),
        };
        paint(canvas, look, Rect::new(WALL.x + 2 + 2 * cell.x, WALL.y + 1 + cell.y, 2, 1), looks);
    }
}
