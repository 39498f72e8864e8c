//! What stands beside the board. Each part draws at the top of an area and gives back the rest.

use super::layout::{Scale, WIDE_PANEL};
use super::well::draw_cells;
use super::{Canvas, KeyHelp, Note, Rect, Stat, Tile, Tone, width_of};
use crate::game::{Block, Kind, Piece, Point};
use crate::support::text::wrap;

/// Between two columns of a legend.
const GAP: i32 = 2;

pub struct Panels<'a> {
    pub canvas: &'a mut Canvas,
    pub scale: Scale,
}

impl Panels<'_> {
    fn text(&mut self, area: Rect, row: i32, text: &str, tone: Tone) {
        self.canvas.line(area, row, text, self.canvas.tone(tone));
    }

    /// Draws a piece in the middle of the first rows of an area.
    pub fn piece(&mut self, area: Rect, piece: &Piece) {
        let bounds = piece.bounds();
        let (top_left, width) = (Point::new(bounds.left, bounds.top), bounds.right - bounds.left + 1);
        let origin = Point::new(area.x + (area.width - self.scale.columns(width)) / 2, area.y);
        let tile_at = |cell: Point| {
            let block = piece.blocks().find(|(at, _)| *at == cell + top_left);
            block.map_or(Tile::Blank, |(_, block)| Tile::Stack(block))
        };
        let cells = (0..2).flat_map(|y| (0..width).map(move |x| Point::new(x, y)));
        draw_cells(self.canvas, self.scale, origin, cells, tile_at);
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
        let height = pitch * room as i32 - self.scale.rows(1) + 2 + 2 * padding;
        let frame = Rect { width: self.scale.panel(), height, ..area };
        self.canvas.frame(frame, self.canvas.tone(Tone::Quiet));
        self.canvas.centred(frame, 0, &format!(" {title} "), self.canvas.tone(Tone::Quiet));
        for (slot, piece) in (0..room as i32).zip(pieces) {
            self.piece(frame.below(1 + padding + slot * pitch), piece);
        }
        area.below(frame.height)
    }

    /// A row for each kind: its letter, its count, and a bar that is longest for the commonest.
    pub fn counts(&mut self, area: Rect, counts: &[(Block, u32)]) -> Rect {
        const LABEL: i32 = 6;
        let most = counts.iter().map(|&(_, count)| count).fold(1, u32::max);
        let longest = (area.width.min(WIDE_PANEL) - LABEL) as u32;
        for (row, &(block, count)) in (0..).zip(counts) {
            self.text(area, row, &String::from_iter(block.kind.map(Kind::letter)), Tone::Quiet);
            self.text(Rect { x: area.x + 1, ..area }, row, &format!("{count:>4}"), Tone::Strong);
            let bar = "▄".repeat((count * longest).div_ceil(most.max(longest)) as usize);
            self.canvas.line(Rect { x: area.x + LABEL, ..area }, row, &bar, self.canvas.look.bar(block));
        }
        area.below(counts.len() as i32)
    }

    /// As airy as the room allows. What does not fit is left out, so the essentials come first.
    pub fn stats(&mut self, area: Rect, stats: &[Stat], spare_rows: i32) -> Rect {
        let room = area.height - spare_rows;
        let rows_each = room / (stats.len() as i32).max(1);
        let in_one_row = area.width >= WIDE_PANEL;
        let pitch = if in_one_row { rows_each.clamp(1, 2) } else { rows_each.clamp(2, 3) };
        let shown = stats.len().min((room / pitch).max(1) as usize);
        for (row, Stat { figure, value }) in (0..).step_by(pitch as usize).zip(&stats[..shown]) {
            self.text(area, row, figure.into(), Tone::Quiet);
            let x = if in_one_row { area.right() - width_of(value) } else { area.x };
            self.text(Rect { x, ..area }, row + i32::from(!in_one_row), value, Tone::Strong);
        }
        let used = pitch * shown as i32;
        area.below(used + i32::from(pitch == 1 && used < room))
    }

    pub fn notes(&mut self, mut area: Rect, notes: &[Note]) -> Rect {
        for note in notes {
            for line in wrap(&note.text, area.width as usize) {
                self.text(area, 0, &line, note.tone);
                area = area.below(1);
            }
        }
        area
    }

    /// Draws it in as many columns as it takes. False, with nothing drawn, if there is no room for all of it.
    pub fn legend(&mut self, mut area: Rect, legend: &[KeyHelp]) -> bool {
        let columns = legend.chunks(area.height.max(1) as usize);
        if area.height < 1 || columns.clone().map(column_width).sum::<i32>() - GAP > area.width {
            return false;
        }
        for column in columns {
            for (row, KeyHelp { keys, meaning }) in (0..).zip(column) {
                self.text(area, row, keys, Tone::Plain);
                self.text(Rect { x: area.x + keys_width(column), ..area }, row, meaning, Tone::Quiet);
            }
            area.x += column_width(column);
        }
        true
    }

    /// Draws them at the foot of an area, and gives back what is above. Long names of keys take more rows.
    pub fn own_keys(&mut self, whole: Rect, keys: &[KeyHelp]) -> Rect {
        let margin = i32::from(self.scale != Scale::Half);
        let area = Rect { x: whole.x + margin, width: whole.width - margin, ..whole };
        let foot = |rows: usize| area.below((area.height - rows as i32).max(0));
        let mut rows = keys.len();
        if !self.legend(foot(rows), keys) {
            let notes = Vec::from_iter(
                keys.iter().map(|key| Note::new(format!("{} {}", key.keys, key.meaning), Tone::Plain)),
            );
            rows = notes.iter().map(|note| wrap(&note.text, area.width as usize).len()).sum();
            self.notes(foot(rows), &notes);
        }
        Rect { height: whole.height - rows as i32, ..whole }
    }

    /// Draws in one row the entries that fit, of which the last two always.
    pub fn legend_row(&mut self, mut area: Rect, legend: &[KeyHelp]) {
        let width = |columns: &[&[KeyHelp]]| columns.iter().copied().map(column_width).sum::<i32>() - GAP;
        let mut columns: Vec<&[KeyHelp]> = legend.chunks(1).collect();
        while width(&columns) > area.width && columns.len() > 2 {
            columns.remove(columns.len() - 3);
        }
        area.x += (area.width - width(&columns)).max(0) / 2;
        for column in columns {
            self.legend(Rect { width: column_width(column), ..area }, column);
            area.x += column_width(column);
        }
    }
}

fn keys_width(column: &[KeyHelp]) -> i32 {
    column.iter().map(|entry| width_of(&entry.keys) + 1).max().unwrap_or(0)
}

fn column_width(column: &[KeyHelp]) -> i32 {
    keys_width(column) + column.iter().map(|entry| width_of(entry.meaning) + GAP).max().unwrap_or(0)
}
