//! A game with its panels.

use super::well::{Tiles, draw_well};
use super::{Canvas, Line, Look, Rect, Size, Tile, Tone, plain, width_of};
use crate::game::{Game, HEIGHT, Piece, WIDTH};

pub struct Scene<'a> {
    pub game: &'a Game,
    pub tiles: Tiles,
    pub title: String,
    pub stats: Vec<(&'static str, String)>,
    /// Keys, and what they do.
    pub legend: Vec<(String, &'static str)>,
    /// Beside the board.
    pub notes: Vec<Line>,
    /// Over the board.
    pub banner: Vec<Line>,
}

const PANEL: i32 = 16;
const WALL: Size = Size::new(2 * WIDTH + 2, HEIGHT + 2);

impl Scene<'_> {
    pub fn needs(game: &Game) -> Size {
        if game.rules.plain_look { plain::SIZE } else { Size::new(WALL.width + 2 * PANEL, WALL.height + 1) }
    }

    pub fn draw_tiles(canvas: &mut Canvas, look: &Look, tiles: &Tiles) {
        draw_well(canvas, look, canvas.area().centre(WALL), tiles);
    }

    pub fn draw(&self, canvas: &mut Canvas, look: &Look) {
        if self.game.rules.plain_look {
            return plain::draw(canvas, look, self);
        }
        let wall = canvas.area().centre(WALL);
        canvas.frame(wall, look.tone(Tone::Quiet));
        draw_well(canvas, look, wall, &self.tiles);
        canvas.centred(wall, 0, &format!(" {} ", self.title), look.tone(Tone::Quiet));
        draw_banner(canvas, look, wall.inset(1, 1), &self.banner);

        let left = Rect { x: wall.x - PANEL + 2, width: PANEL - 3, ..wall }.below(1);
        for (row, (name, value)) in (0..).step_by(3).zip(&self.stats) {
            canvas.line(left, row, name, look.tone(Tone::Quiet));
            canvas.line(left, row + 1, value, look.tone(Tone::Strong));
        }
        for (row, (note, tone)) in (3 * self.stats.len() as i32..).zip(&self.notes) {
            canvas.line(left, row, note, look.tone(*tone));
        }

        let right = Rect { x: wall.right() + 1, width: PANEL - 1, ..wall };
        let frame = Rect { width: 12, height: 6, ..right };
        canvas.frame(frame, look.tone(Tone::Quiet));
        canvas.centred(frame, 0, " NEXT ", look.tone(Tone::Quiet));
        if let Some(piece) = self.game.dealer.previews().next().filter(|_| self.banner.is_empty()) {
            draw_preview(canvas, look, frame.inset(1, 2), piece);
        }
        let keys_width = self.legend.iter().map(|(keys, _)| width_of(keys) + 1).max().unwrap_or(0);
        for (row, (keys, meaning)) in (frame.height + 1..).zip(&self.legend) {
            canvas.line(right, row, keys, look.tone(Tone::Plain));
            canvas.line(Rect { x: right.x + keys_width, ..right }, row, meaning, look.tone(Tone::Quiet));
        }
    }
}

fn draw_preview(canvas: &mut Canvas, look: &Look, area: Rect, piece: &Piece) {
    let (top_left, bottom_right) = piece.bounds();
    let x = area.x + area.width / 2 - (bottom_right.x - top_left.x + 1);
    for (cell, block) in piece.blocks() {
        let (glyphs, style) = look.tile(Tile::Stack(block));
        canvas.text(x + 2 * (cell.x - top_left.x), area.y + cell.y - top_left.y, glyphs, style);
    }
}

pub fn draw_banner(canvas: &mut Canvas, look: &Look, field: Rect, lines: &[Line]) {
    let Some(width) = lines.iter().map(|(text, _)| width_of(text)).max() else { return };
    let area = field.centre(Size::new((width + 4).min(field.width), lines.len() as i32 + 2));
    canvas.fill(area, ' ', look.tone(Tone::Plain));
    for (row, (text, tone)) in (1..).zip(lines) {
        canvas.centred(area, row, text, look.tone(*tone));
    }
}
