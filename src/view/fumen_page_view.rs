//! The view of one page of a fumen. A fumen is a series of board diagrams with comments, in the format that
//! players of falling-block games use to share them.
//!
//! ```text
//! │          │  modoki  Fumen     page 2 of 12
//! │          │  ━━━━━━────────────────────────
//! │  board   │  HOLD T    QUEUE IOSZ
//! │          │  (pictures of those pieces, if there is room)
//! │          │
//! │          │  The page's text, which
//! │          │  scrolls if it is long.
//! ╰──────────╯  What a fumen is, or a notice.
//! legend of the keys
//! ```

use super::board::{draw_border, draw_tiles};
use super::glyphs::first_that_fits;
use super::layout::Scale;
use super::piece_panels::{PIECE_HEIGHT_CELLS, PIECE_WIDTH_CELLS, draw_piece};
use super::{
    Canvas, Layout, LegendEntry, Note, Rect, RowAlignment, SMALL_LOGO_COLUMNS, TileGrid, Tone, draw_key_row,
    draw_notes, draw_progress_bar, draw_small_logo, notes_height, text_width, truncate,
};
use crate::game::PieceKind;
use crate::game::rules::MODERN;
use crate::support::text::wrap;

const DEFINITION: &str = "A fumen is a code for boards, shared as a link.";
/// The greatest width of the text beside the board. Longer lines are hard to read.
const MAX_TEXT_COLUMNS: i32 = 64;
/// In a space narrower than this, the view leaves out the margins, the title and the pictures of the pieces.
const MIN_SPACIOUS_COLUMNS: i32 = 28;
/// The least height of the column beside the board that has room to say what a fumen is.
const MIN_ROWS_FOR_DEFINITION: i32 = 16;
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
        draw_border(canvas, &layout, &[]);
        draw_tiles(canvas, &layout, &self.tiles);

        let mut unused_area = layout.right_panel;
        let does_board_reach_last_row = layout.board_area.bottom() == window.bottom();
        let key_row = if does_board_reach_last_row {
            unused_area.height -= 1;
            layout.right_panel.last_row()
        } else {
            let below_board = window.skip_rows(layout.board_area.bottom()).first_rows(2);
            below_board.last_row().skip_columns(layout.board_area.x)
        };
        draw_key_row(canvas, key_row, &self.legend, RowAlignment::Left);
        unused_area = draw_notice_or_definition(canvas, unused_area);

        // The board is drawn at half, normal or double scale, to suit the window. At half scale space is
        // short, so the parts of the panel have no gap between them and the pieces no pictures.
        let gap_rows = layout.scale.gap();
        self.draw_header(canvas, unused_area.first_rows(1));
        if self.page_count > 1 {
            let bar_area = unused_area.skip_rows(1).first_rows(gap_rows);
            draw_progress_bar(
                canvas,
                bar_area,
                self.page_number as u64,
                self.page_count as u64,
                Tone::Accent,
            );
        }
        unused_area = unused_area.skip_rows(1 + 2 * gap_rows);
        if self.hold.is_some() || !self.queue.is_empty() {
            let has_room_for_pictures = layout.scale != Scale::Half
                && unused_area.width >= MIN_SPACIOUS_COLUMNS
                && unused_area.height > PIECE_HEIGHT_CELLS;
            let below_pieces = if has_room_for_pictures {
                self.draw_pieces_with_pictures(canvas, unused_area)
            } else {
                self.draw_pieces_as_letters(canvas, unused_area)
            };
            unused_area = below_pieces.skip_rows(gap_rows);
        }
        self.draw_scrolling_text(canvas, unused_area, scroll)
    }

    /// Draws the page number in `row`, after the logo and the title if there is room for them.
    fn draw_header(&self, canvas: &mut Canvas, row: Rect) {
        const TITLE: &str = "  Fumen  ";
        let long = format!("page {} of {}", self.page_number, self.page_count);
        let short = format!("{}/{}", self.page_number, self.page_count);
        let style = canvas.tone_style(Tone::Strong);
        let has_title =
            row.height > 0 && SMALL_LOGO_COLUMNS + text_width(TITLE) + text_width(&long) <= row.width;
        if has_title {
            draw_small_logo(canvas, row.x, row.y);
            canvas.draw_line(row.skip_columns(SMALL_LOGO_COLUMNS), 0, TITLE, style);
            canvas.draw_right_aligned(row, 0, &long, canvas.tone_style(Tone::Accent));
        } else {
            canvas.draw_line(row, 0, first_that_fits(&[&long, &short], row.width), style);
        }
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
            let short = "↑↓ scroll";
            let long =
                format!("{short}: lines {} to {} of {}", scroll + 1, scroll + visible_lines, lines.len());
            let help = first_that_fits(&[&long, short], area.width);
            canvas.draw_line(area, area.height - 1, help, canvas.tone_style(Tone::Dim));
        }
        max_scroll
    }
}

/// Draws the notice at the bottom of `area`, or else what a fumen is. Returns the part of the area above it.
fn draw_notice_or_definition(canvas: &mut Canvas, area: Rect) -> Rect {
    let has_room = area.width >= MIN_SPACIOUS_COLUMNS && area.height >= MIN_ROWS_FOR_DEFINITION;
    let definition = has_room.then(|| Note::new(DEFINITION, Tone::Dim));
    let Some(note) = canvas.notice.take().or(definition) else { return area };
    let notes = [note];
    let (above, note_area) = area.split_bottom(notes_height(&notes, area.width));
    draw_notes(canvas, note_area, &notes);
    let (above_gap, _) = above.split_bottom(1);
    above_gap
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
    canvas.draw_line(
        letters_area,
        0,
        &truncate(&letters, letters_area.width),
        canvas.tone_style(Tone::Strong),
    );
}
