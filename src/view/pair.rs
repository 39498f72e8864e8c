//! Two boards side by side, to be compared.

use std::collections::VecDeque;

use super::layout::{Layout, SMALLEST, Scale};
use super::panels::Panels;
use super::well::{Tiles, draw_tiles, draw_wall};
use super::{Canvas, KeyHelp, Note, Rect, Size};
use crate::game::{Kind, Rules};

pub const PAIR_SMALLEST: Size = Size::new(2 * SMALLEST.width, SMALLEST.height);
/// A board at normal size with one panel.
const NARROW: i32 = 34;
const WORDS: i32 = 36;
const QUEUE_ROWS: i32 = 3;
const HOLD_COLUMN: i32 = 15;

/// The pieces that a player sees.
pub struct Queue {
    pub now: Option<Kind>,
    pub hold: Option<Kind>,
    pub next: VecDeque<Kind>,
}

/// Two boards with their titles, and a column beside them with the pieces to come and some words.
pub struct Pair<'a> {
    pub rules: &'a Rules,
    pub queue: Queue,
    pub boards: [(String, Tiles); 2],
    /// Each is a paragraph. The most important come first, since a small window drops the last.
    pub notes: Vec<Vec<Note>>,
    pub legend: Vec<KeyHelp>,
}

impl Pair<'_> {
    pub fn draw(&self, canvas: &mut Canvas) {
        let area = canvas.area();
        let width = if area.width >= 2 * NARROW { NARROW } else { SMALLEST.width };
        let mut layout = Layout::fit(Rect { width, ..area }, self.rules);
        let pitch = layout.wall.width + 1;
        let width = area.width.min(2 * pitch + 1 + WORDS);
        layout.wall.x = (area.width - width) / 2;
        let left = layout.wall.x;
        let mut words =
            Rect { x: layout.wall.x + 2 * pitch + 1, width: width - 2 * pitch - 1, ..layout.wall };
        for (title, tiles) in &self.boards {
            draw_wall(canvas, &layout, &[title, title.split(',').next().unwrap_or_default()]);
            draw_tiles(canvas, &layout, tiles, Tiles::cells());
            layout.wall.x += pitch;
        }
        canvas.has_footer = true;
        let mut panels = Panels { canvas, scale: Scale::Half };
        if layout.wall.bottom() < area.height {
            panels.legend_row(area.below(layout.wall.bottom()), &self.legend);
        } else {
            let last = &self.legend[self.legend.len().saturating_sub(layout.scale.rows(4) as usize)..];
            words.height -= last.len() as i32;
            panels.legend(Rect { y: words.bottom(), height: last.len() as i32, ..words }, last);
        }
        if layout.scale == Scale::Normal {
            words = self.draw_queue(&mut panels, words.below(1));
        } else if layout.wall.y >= QUEUE_ROWS - 1 {
            // Over the boards there is room that the words need not give up.
            self.draw_queue(&mut panels, Rect { x: left, y: 0, width, height: layout.wall.y });
        }
        for paragraph in &self.notes {
            words = panels.notes(words, paragraph).below(layout.scale.rows(1));
        }
    }

    /// Gives the area below it.
    fn draw_queue(&self, panels: &mut Panels, area: Rect) -> Rect {
        let Queue { now, hold, next } = &self.queue;
        let piece = |&kind: &Kind| self.rules.new_piece(kind);
        let rest = panels.pieces(area, "NOW", 1, now.as_ref().map(piece).as_slice());
        if let Some(hold) = hold {
            panels.pieces(Rect { x: area.x + HOLD_COLUMN, ..area }, "HOLD", 1, &[piece(hold)]);
        }
        // Under a low heading the pieces follow at once.
        let rest = if area.height <= QUEUE_ROWS { area.below(1) } else { rest };
        if next.is_empty() {
            rest.below(2)
        } else {
            panels.pieces(rest, "NEXT", next.len(), &Vec::from_iter(next.iter().map(piece)))
        }
    }
}
