//! The view of one page of a fumen. A fumen is a series of board diagrams with comments, in the format that
//! players of falling-block games use to share them.
//!
//! ```text
//! │          │  page 2 of 12
//! │          │
//! │  board   │  HOLD T    QUEUE IOSZ
//! │          │  (pictures of those pieces, if there is room)
//! │          │
//! │          │  The page's text, which
//! │          │  scrolls if it is long.
//! └─ fumen ──┘
//!          legend of the keys
//! ```

use super::board::{draw_border, draw_tiles};
use super::glyphs::first_that_fits;
use super::layout::Scale;
use super::legend::draw_legend_row;
use super::piece_panels::{PIECE_HEIGHT_CELLS, PIECE_WIDTH_CELLS, draw_piece};
use super::{Canvas, Layout, LegendEntry, Rect, TileGrid, Tone, text_width};
use crate::game::PieceKind;
use crate::game::rules::MODERN;
use crate::support::text::wrap;

/// The greatest width of the text beside the board. Longer lines are hard to read.
const MAX_TEXT_COLUMNS: i32 = 64;
/// In a space narrower than this, the view leaves out the margins, the pictures of the pieces, and all but
/// one entry of the legend.
const MIN_SPACIOUS_COLUMNS: i32 = 28;
/// The width of the margin on each side of the text.
const MARGIN_COLUMNS: i32 = 2;

/// Everything that is shown of one page of a fumen.
pub struct FumenPageView<'a> {
    /// What each cell of the board shows.
    pub tiles: TileGrid,
    /// The number of this page, counted from 1.
    pub page_number: usize,
    /// The number of pages in the fumen.
    pub page_count: usize,
    /// The piece in hold, if the page names one.
    pub hold: Option<PieceKind>,
    /// The pieces to come, if the page names any.
    pub queue: &'a [PieceKind],
    /// The text beside the board, such as the page's comment.
    pub text: String,
    /// The names of the keys that scroll the text, which are shown if it does not fit.
    pub scroll_keys: &'static str,
    /// The keys to list at the bottom, each with what it does. The last entry must be the one that leaves
    /// the screen.
    pub legend: Vec<LegendEntry>,
}

impl FumenPageView<'_> {
    /// Draws the page over the whole window, with its text scrolled down by `scroll` lines.
    ///
    /// Returns the greatest useful value of `scroll`, at which the last line is visible. A greater one is
    /// treated as that value.
    pub fn draw(&self, canvas: &mut Canvas, scroll: usize) -> usize {
        let window = canvas.area();
        let layout = layout_with_text_panel(window);
        draw_border(canvas, &layout, &["fumen"]);
        draw_tiles(canvas, &layout, &self.tiles);

        let mut unused_area = layout.right_panel;
        let does_board_reach_last_row = layout.board_area.bottom() == window.bottom();
        if does_board_reach_last_row {
            self.draw_legend(canvas, unused_area.last_row());
            unused_area.height -= 1;
        } else {
            self.draw_legend(canvas, window.last_row());
        }

        // The board is drawn at half, normal or double scale, to suit the window. At half scale space is
        // short, so the parts of the panel have no gap between them and the pieces no pictures.
        let gap_rows = layout.scale.gap();
        unused_area = self.draw_page_number(canvas, unused_area.skip_rows(gap_rows)).skip_rows(gap_rows);
        if self.hold.is_some() || !self.queue.is_empty() {
            let has_room_for_pictures =
                layout.scale != Scale::Half && unused_area.width >= MIN_SPACIOUS_COLUMNS;
            let below_pieces = if has_room_for_pictures {
                self.draw_pieces_with_pictures(canvas, unused_area)
            } else {
                self.draw_pieces_as_letters(canvas, unused_area)
            };
            unused_area = below_pieces.skip_rows(gap_rows);
        }
        self.draw_scrolling_text(canvas, unused_area, scroll)
    }

    /// Draws the legend in `row`. A narrow row shows only the key that leaves the screen.
    fn draw_legend(&self, canvas: &mut Canvas, row: Rect) {
        let first_entry =
            if row.width >= MIN_SPACIOUS_COLUMNS { 0 } else { self.legend.len().saturating_sub(1) };
        draw_legend_row(canvas, row, &self.legend[first_entry..]);
    }

    /// Draws the page number at the top of `area`, and returns the part of the area below it.
    fn draw_page_number(&self, canvas: &mut Canvas, area: Rect) -> Rect {
        let long = format!("page {} of {}", self.page_number, self.page_count);
        let short = format!("{}/{}", self.page_number, self.page_count);
        canvas.draw_line(
            area,
            0,
            first_that_fits(&[&long, &short], area.width),
            canvas.tone_style(Tone::Strong),
        );
        area.skip_rows(1)
    }

    /// Draws the held piece and the queue side by side, as letters with as many pictures under them as fit.
    /// Returns the part of `area` below them.
    fn draw_pieces_with_pictures(&self, canvas: &mut Canvas, area: Rect) -> Rect {
        let picture_width = Scale::Normal.columns(PIECE_WIDTH_CELLS);
        // A slot holds one picture and an empty cell after it.
        let slot_width = picture_width + Scale::Normal.columns(1);
        draw_piece_letters(canvas, area, "HOLD", self.hold.as_slice());
        draw_piece_letters(canvas, area.skip_columns(slot_width), "QUEUE", self.queue);

        // The first slot belongs to the held piece, even if there is none.
        let mut slot = Rect { width: picture_width, ..area.skip_rows(1) };
        if let Some(kind) = self.hold {
            draw_piece(canvas, slot, Scale::Normal, &MODERN.spawn_piece(kind));
        }
        for &kind in self.queue {
            slot.x += slot_width;
            if slot.right() > area.right() {
                break;
            }
            draw_piece(canvas, slot, Scale::Normal, &MODERN.spawn_piece(kind));
        }
        let letter_rows = 1;
        area.skip_rows(letter_rows + Scale::Normal.rows(PIECE_HEIGHT_CELLS))
    }

    /// Draws the held piece and the queue as a row of letters each. Returns the part of `area` below them.
    fn draw_pieces_as_letters(&self, canvas: &mut Canvas, area: Rect) -> Rect {
        draw_piece_letters(canvas, area, "HOLD", self.hold.as_slice());
        draw_piece_letters(canvas, area.skip_rows(1), "QUEUE", self.queue);
        area.skip_rows(2)
    }

    /// Draws the text, scrolled down by `scroll` lines, and returns the greatest useful value of `scroll`. If
    /// the text does not fit, the last row of `area` says how to scroll it.
    fn draw_scrolling_text(&self, canvas: &mut Canvas, area: Rect, scroll: usize) -> usize {
        let lines = wrap(&self.text, area.width as usize);
        let overflows = lines.len() as i32 > area.height;
        let text_rows = if overflows { area.height - 1 } else { area.height };
        let visible_lines = text_rows.max(1) as usize;
        let max_scroll = lines.len().saturating_sub(visible_lines);
        let scroll = scroll.min(max_scroll);

        for (row, line) in (0..).zip(lines.iter().skip(scroll).take(visible_lines)) {
            canvas.draw_line(area, row, line, canvas.tone_style(Tone::Plain));
        }
        if overflows {
            let short = format!("{} scroll", self.scroll_keys);
            let long =
                format!("{short}: lines {} to {} of {}", scroll + 1, scroll + visible_lines, lines.len());
            let help = first_that_fits(&[&long, &short], area.width);
            canvas.draw_line(area, area.height - 1, help, canvas.tone_style(Tone::Dim));
        }
        max_scroll
    }
}

/// Returns a layout whose board is as large as in a game, but is moved left to make room for a wide right
/// panel.
fn layout_with_text_panel(window: Rect) -> Layout {
    // Fumens assume the modern rules. Under those, pieces spawn above the 20 rows of the board, so the layout
    // has room for those rows too.
    let mut layout = Layout::fit(window, &MODERN);
    let spare_columns = window.width - layout.board_area.width;
    let margin = if spare_columns >= MIN_SPACIOUS_COLUMNS { MARGIN_COLUMNS } else { 0 };
    let panel_width = (spare_columns - 2 * margin).min(MAX_TEXT_COLUMNS);

    // The board, the margin after it and the text are centred together.
    layout.board_area.x = window.x + (spare_columns - margin - panel_width) / 2;
    layout.left_panel = None;
    layout.right_panel =
        Rect { x: layout.board_area.right() + margin, width: panel_width, ..layout.board_area };
    layout
}

/// Draws a label and the letters of some pieces, such as `QUEUE IOSZ`, in the first row of `area`.
fn draw_piece_letters(canvas: &mut Canvas, area: Rect, label: &str, kinds: &[PieceKind]) {
    let letters = if kinds.is_empty() { "-".to_owned() } else { PieceKind::letters(kinds) };
    let letters_area = area.skip_columns(text_width(label) + 1);
    canvas.draw_line(area, 0, label, canvas.tone_style(Tone::Dim));
    canvas.draw_line(letters_area, 0, &letters, canvas.tone_style(Tone::Strong));
    if text_width(&letters) > letters_area.width {
        canvas.draw_char(letters_area.right() - 1, letters_area.y, '…', canvas.tone_style(Tone::Strong));
    }
}
