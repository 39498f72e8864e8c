//! What stands beside the board. Each part draws at the top of an area and gives back the rest.

use super::layout::{Scale, WIDE_PANEL};
use super::well::draw_cells;
use super::{Canvas, Line, Look, Rect, Tile, Tone, width_of};
use crate::game::{Piece, Point};
use crate::support::text::wrap;

pub type Stat = (&'static str, String);
/// Keys, and what they do.
pub type Legend = Vec<(String, &'static str)>;

pub fn legend(entries: &[(&str, &'static str)]) -> Legend {
    entries.iter().map(|&(keys, meaning)| (keys.to_owned(), meaning)).collect()
}

pub struct Panels<'a> {
    pub canvas: &'a mut Canvas,
    pub look: &'a Look,
    pub scale: Scale,
}

impl Panels<'_> {
    fn text(&mut self, area: Rect, row: i32, text: &str, tone: Tone) {
        self.canvas.line(area, row, text, self.look.tone(tone));
    }

    /// In the middle of the first rows of an area.
    fn piece(&mut self, area: Rect, piece: &Piece) {
        let bounds = piece.bounds();
        let (top_left, width) = (Point::new(bounds.left, bounds.top), bounds.right - bounds.left + 1);
        let origin = Point::new(area.x + (area.width - self.scale.columns(width)) / 2, area.y);
        let tile_at = |cell: Point| {
            piece
                .blocks()
                .find(|(at, _)| *at == cell + top_left)
                .map_or(Tile::Blank, |(_, block)| Tile::Stack(block))
        };
        let cells = (0..2).flat_map(|y| (0..width).map(move |x| Point::new(x, y)));
        draw_cells(self.canvas, self.look, self.scale, origin, cells, tile_at);
    }

    /// A frame with room for so many pieces, whether they are there or not.
    pub fn pieces(&mut self, area: Rect, title: &str, room: usize, pieces: &[Piece]) -> Rect {
        if self.scale == Scale::Half {
            self.text(area, 0, title, Tone::Quiet);
            for (x, piece) in (area.x + 5..area.right() - 3).step_by(5).zip(pieces) {
                self.piece(Rect { x, width: 4, ..area }, piece);
            }
            return area.below(2);
        }
        let pitch = self.scale.rows(3);
        let padding = i32::from(room == 1 && self.scale == Scale::Double);
        let frame = Rect {
            width: self.scale.panel(),
            height: pitch * room as i32 - self.scale.rows(1) + 2 + 2 * padding,
            ..area
        };
        self.canvas.frame(frame, self.look.tone(Tone::Quiet));
        self.canvas.centred(frame, 0, &format!(" {title} "), self.look.tone(Tone::Quiet));
        for (slot, piece) in (0..room as i32).zip(pieces) {
            self.piece(frame.below(1 + padding + slot * pitch), piece);
        }
        area.below(frame.height)
    }

    /// As airy as the room allows. What does not fit is left out, so the essentials come first.
    pub fn stats(&mut self, area: Rect, stats: &[Stat], spare_rows: i32) -> Rect {
        let rows_each = (area.height - spare_rows) / (stats.len() as i32).max(1);
        let in_one_row = area.width >= WIDE_PANEL;
        let pitch = if in_one_row { rows_each.clamp(1, 2) } else { rows_each.clamp(2, 3) };
        let shown = stats.len().min(((area.height - spare_rows) / pitch).max(1) as usize);
        for (row, (name, value)) in (0..).step_by(pitch as usize).zip(&stats[..shown]) {
            self.text(area, row, name, Tone::Quiet);
            let x = if in_one_row { area.right() - width_of(value) } else { area.x };
            self.text(Rect { x, ..area }, row + i32::from(!in_one_row), value, Tone::Strong);
        }
        area.below(pitch * shown as i32 + i32::from(in_one_row && pitch == 1))
    }

    pub fn notes(&mut self, area: Rect, notes: &[Line]) -> Rect {
        let lines = notes.iter().flat_map(|(text, tone)| {
            wrap(text, area.width as usize).into_iter().map(move |line| (line, *tone))
        });
        lines.fold(area, |rest, (line, tone)| {
            self.text(rest, 0, &line, tone);
            rest.below(1)
        })
    }

    /// In as many columns as it takes. False, with nothing drawn, if there is no room for all of it.
    pub fn legend(&mut self, area: Rect, legend: &Legend) -> bool {
        let columns: Vec<&[(String, &str)]> = legend.chunks(area.height.max(1) as usize).collect();
        let keys_width =
            |column: &[(String, &str)]| column.iter().map(|(keys, _)| width_of(keys) + 1).max().unwrap_or(0);
        let width = |column: &[(String, &str)]| {
            keys_width(column) + column.iter().map(|(_, meaning)| width_of(meaning) + 2).max().unwrap_or(0)
        };
        if area.height < 1 || columns.iter().map(|column| width(column)).sum::<i32>() - 2 > area.width {
            return false;
        }
        let mut x = area.x;
        for column in columns {
            for (row, (keys, meaning)) in (0..).zip(column) {
                self.text(Rect { x, ..area }, row, keys, Tone::Plain);
                self.text(Rect { x: x + keys_width(column), ..area }, row, meaning, Tone::Quiet);
            }
            x += width(column);
        }
        true
    }

    /// In one row: the entries that fit, of which the last two always.
    pub fn legend_row(&mut self, area: Rect, legend: &Legend) {
        let width = |entries: &Legend| {
            entries.iter().map(|(keys, meaning)| width_of(keys) + width_of(meaning) + 3).sum::<i32>() - 2
        };
        let mut entries = legend.clone();
        while width(&entries) > area.width && entries.len() > 2 {
            entries.remove(entries.len() - 3);
        }
        let mut x = area.x + (area.width - width(&entries)).max(0) / 2;
        for (keys, meaning) in &entries {
            self.text(Rect { x, ..area }, 0, keys, Tone::Plain);
            self.text(Rect { x: x + width_of(keys) + 1, ..area }, 0, meaning, Tone::Quiet);
            x += width_of(keys) + width_of(meaning) + 3;
        }
    }
}
