//! A page of a fumen: a board, and beside it its pieces and as much of its words as fits.

use super::canvas::fitting;
use super::layout::{Layout, Scale};
use super::panels::Panels;
use super::well::{Tiles, draw_tiles, draw_wall};
use super::{Canvas, KeyHelp, Rect, Tone, width_of};
use crate::game::Kind;
use crate::game::rules::MODERN;
use crate::support::text::wrap;

/// Longer lines are hard to read.
const WIDEST_TEXT: i32 = 64;
/// With fewer columns than this beside the board, none goes to a margin, and pieces are only letters.
const ROOMY: i32 = 28;
const MARGIN: i32 = 2;
/// The columns and rows that a piece lies in before it is turned.
const PIECE_WIDTH: i32 = 4;
const PIECE_HEIGHT: i32 = 2;

pub struct Slide<'a> {
    pub tiles: Tiles,
    /// Counted from 1.
    pub number: usize,
    pub count: usize,
    pub hold: Option<Kind>,
    pub queue: &'a [Kind],
    pub words: String,
    pub scroll_keys: &'static str,
    pub legend: Vec<KeyHelp>,
}

/// The board at the size that it has in play, moved left to make room for text in its right panel.
fn fit(area: Rect) -> Layout {
    let layout = Layout::fit(area, &MODERN);
    let spare = area.width - layout.wall.width;
    let margin = if spare >= ROOMY { MARGIN } else { 0 };
    let width = (spare - 2 * margin).min(WIDEST_TEXT);
    let wall = Rect { x: area.x + (spare - margin - width) / 2, ..layout.wall };
    Layout { wall, left: None, right: Rect { x: wall.right() + margin, width, ..wall }, ..layout }
}

impl Slide<'_> {
    /// Leaves out the first lines of the words, but no more than it takes to show the last.
    /// Says how many that would be.
    pub fn draw(&self, canvas: &mut Canvas, scrolled: usize) -> usize {
        let (window, layout) = (canvas.area(), fit(canvas.area()));
        draw_wall(canvas, &layout, &["fumen"]);
        draw_tiles(canvas, &layout, &self.tiles, Tiles::cells());

        let mut rest = layout.right;
        let mut footer = window.below(window.height - 1);
        if layout.wall.bottom() == window.bottom() {
            footer = rest.below(rest.height - 1);
            rest.height -= 1;
        }
        self.draw_legend(canvas, footer);

        let gap = i32::from(layout.scale != Scale::Half);
        rest = self.draw_number(canvas, rest.below(gap)).below(gap);
        if self.hold.is_some() || !self.queue.is_empty() {
            let has_pictures = layout.scale != Scale::Half && rest.width >= ROOMY;
            rest =
                if has_pictures { self.draw_pieces(canvas, rest) } else { self.spell_pieces(canvas, rest) };
            rest = rest.below(gap);
        }
        self.draw_words(canvas, rest, scrolled)
    }

    /// Where not even its last two entries fit, only the way out.
    fn draw_legend(&self, canvas: &mut Canvas, row: Rect) {
        let first = if row.width >= ROOMY { 0 } else { self.legend.len().saturating_sub(1) };
        Panels { canvas, scale: Scale::Normal }.legend_row(row, &self.legend[first..]);
    }

    fn draw_number(&self, canvas: &mut Canvas, area: Rect) -> Rect {
        let Slide { number, count, .. } = self;
        let [long, short] = [format!("page {number} of {count}"), format!("{number}/{count}")];
        canvas.line(area, 0, fitting(&[&long, &short], area.width), canvas.tone(Tone::Strong));
        area.below(1)
    }

    fn draw_pieces(&self, canvas: &mut Canvas, area: Rect) -> Rect {
        let pitch = Scale::Normal.columns(PIECE_WIDTH + 1);
        let queue_area = Rect { x: area.x + pitch, width: area.width - pitch, ..area };
        spell(canvas, area, "HOLD", self.hold.as_slice());
        spell(canvas, queue_area, "QUEUE", self.queue);
        let mut panels = Panels { canvas, scale: Scale::Normal };
        let kinds = [self.hold].into_iter().chain(self.queue.iter().copied().map(Some));
        let width = Scale::Normal.columns(PIECE_WIDTH);
        for (x, kind) in (area.x..=area.right() - width).step_by(pitch as usize).zip(kinds) {
            if let Some(kind) = kind {
                panels.piece(Rect { x, width, ..area.below(1) }, &MODERN.new_piece(kind));
            }
        }
        area.below(1 + PIECE_HEIGHT)
    }

    fn spell_pieces(&self, canvas: &mut Canvas, area: Rect) -> Rect {
        spell(canvas, area, "HOLD", self.hold.as_slice());
        spell(canvas, area.below(1), "QUEUE", self.queue);
        area.below(2)
    }

    fn draw_words(&self, canvas: &mut Canvas, area: Rect, scrolled: usize) -> usize {
        let lines = wrap(&self.words, area.width as usize);
        let overflows = lines.len() as i32 > area.height;
        let room = (area.height - i32::from(overflows)).max(1) as usize;
        let furthest = lines.len().saturating_sub(room);
        let first = scrolled.min(furthest);
        for (row, line) in (0..).zip(lines.iter().skip(first).take(room)) {
            canvas.line(area, row, line, canvas.tone(Tone::Plain));
        }
        if overflows {
            let (keys, last, all) = (self.scroll_keys, first + room, lines.len());
            let short = format!("{keys} scroll");
            let long = format!("{short}: lines {} to {last} of {all}", first + 1);
            canvas.line(
                area,
                area.height - 1,
                fitting(&[&long, &short], area.width),
                canvas.tone(Tone::Quiet),
            );
        }
        furthest
    }
}

/// A name and the letters of some pieces, in one row.
fn spell(canvas: &mut Canvas, area: Rect, name: &str, kinds: &[Kind]) {
    let letters: String = if kinds.is_empty() { "-".into() } else { Kind::letters(kinds) };
    let indent = width_of(name) + 1;
    let rest = Rect { x: area.x + indent, width: area.width - indent, ..area };
    canvas.line(area, 0, name, canvas.tone(Tone::Quiet));
    canvas.line(rest, 0, &letters, canvas.tone(Tone::Strong));
    if width_of(&letters) > rest.width {
        canvas.put(rest.right() - 1, rest.y, '…', canvas.tone(Tone::Strong));
    }
}
