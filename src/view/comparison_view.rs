//! The view of two boards side by side, which the review of a game uses to compare the player's move with
//! the one that the program's coach advises.
//!
//! ```text
//! │         │ │          │  NOW  ▄█▄       HOLD ██
//! │  first  │ │  second  │  NEXT ▀█▄  ▄▄█  ▄▄▄▄
//! │  board  │ │  board   │
//! │         │ │          │  Paragraphs of notes.
//! └─ title ─┘ └─ title ──┘
//!              legend of the keys
//! ```
//!
//! A small window has the boards at *half size*, with two cells in each character. The pieces are then shown
//! above the boards, if there is room for them at all.

use std::collections::VecDeque;

use super::board::{draw_border, draw_tiles};
use super::layout::Scale;
use super::legend::{draw_legend_if_it_fits, draw_legend_row};
use super::notes::draw_notes;
use super::piece_panels::PieceList;
use super::{Canvas, Layout, LegendEntry, MIN_WINDOW_SIZE, Note, Rect, Size, TileGrid};
use crate::game::{Piece, PieceKind, Rules};

/// The smallest window that a comparison can be shown in.
pub const MIN_COMPARISON_SIZE: Size = Size::new(2 * MIN_WINDOW_SIZE.width, MIN_WINDOW_SIZE.height);
/// The greatest width of the text beside the boards.
const MAX_TEXT_COLUMNS: i32 = 36;
/// The least height that the pieces can be shown in: a row for the current piece and one for the next pieces.
const MIN_PIECES_ROWS: i32 = 2;
/// The least height in which an empty row separates the current piece from the next pieces.
const MIN_SPACED_PIECES_ROWS: i32 = 4;
/// The distance in columns from the label of the current piece to the label of the held piece.
const HOLD_OFFSET_COLUMNS: i32 = 15;

/// The pieces that the player can see in a position.
pub struct VisiblePieces {
    /// The piece to be placed, or `None` once all of the visible pieces have been used.
    pub current: Option<PieceKind>,
    pub hold: Option<PieceKind>,
    pub next: VecDeque<PieceKind>,
}

/// Everything that is shown of a comparison between two boards.
pub struct ComparisonView<'a> {
    pub rules: &'a Rules,
    pub visible_pieces: VisiblePieces,
    /// The title and the tiles (what each cell shows) of the left board and of the right one. A title that is
    /// too long for its board loses everything from its first comma, such as `, 1 of 3`.
    pub boards: [(String, TileGrid); 2],
    /// The paragraphs of text beside the boards. Each [`Note`] is a short message that starts on a new row.
    /// The most important paragraph comes first, since a small window leaves out the last.
    pub notes: Vec<Vec<Note>>,
    /// The keys, with the most important last, since a small window leaves out the first.
    pub legend: Vec<LegendEntry>,
}

impl ComparisonView<'_> {
    /// Draws the comparison over the whole window.
    pub fn draw(&self, canvas: &mut Canvas) {
        let window = canvas.area();
        let mut layout = self.single_board_layout(window);
        // An empty column follows each board, and one more comes before the text.
        let columns_before_text = 2 * (layout.board_area.width + 1) + 1;
        let total_width = window.width.min(columns_before_text + MAX_TEXT_COLUMNS);
        layout.board_area.x = (window.width - total_width) / 2;
        let content = Rect { width: total_width, ..layout.board_area };

        self.draw_boards(canvas, layout);
        let mut free_area = self.draw_legend(canvas, &layout, content.skip_columns(columns_before_text));

        let above_boards = Rect { y: 0, height: content.y, ..content };
        if layout.scale == Scale::Normal {
            free_area = self.draw_pieces(canvas, free_area.skip_rows(1));
        } else if above_boards.height >= MIN_PIECES_ROWS {
            // Beside half-size boards, the notes need every row.
            self.draw_pieces(canvas, above_boards);
        }
        let rows_between_paragraphs = layout.scale.gap();
        for paragraph in &self.notes {
            free_area = draw_notes(canvas, free_area, paragraph).skip_rows(rows_between_paragraphs);
        }
    }

    /// Returns a layout that gives the scale and the vertical position of both boards. The scale is normal if
    /// the window has room for two boards of that size with a side panel each, and otherwise half.
    fn single_board_layout(&self, window: Rect) -> Layout {
        // `Layout::fit` lays out one board with its side panel, as large as the area allows. It is given an
        // area that is just wide enough for the wanted scale, so that it cannot choose a larger one.
        let normal_width = Scale::Normal.board_area_width() + Scale::Normal.panel_width();
        let width = if window.width >= 2 * normal_width { normal_width } else { MIN_WINDOW_SIZE.width };
        Layout::fit(Rect { width, ..window }, self.rules)
    }

    /// Draws the first board in `layout`, and the second to the right of it.
    fn draw_boards(&self, canvas: &mut Canvas, mut layout: Layout) {
        for (title, tiles) in &self.boards {
            let short_title = title.split(',').next().unwrap_or_default();
            let titles_by_preference = [title.as_str(), short_title];
            draw_border(canvas, &layout, &titles_by_preference);
            draw_tiles(canvas, &layout, tiles);
            layout.board_area.x += layout.board_area.width + 1;
        }
    }

    /// Draws the legend in the row under the boards. If the window has no such row, the last few entries go
    /// at the bottom of `text_area` instead. Returns the part of `text_area` that is still free.
    fn draw_legend(&self, canvas: &mut Canvas, layout: &Layout, mut text_area: Rect) -> Rect {
        // A temporary notice is normally drawn on the last row, where it would cover the legend. With a
        // footer, it goes at the top of the window.
        canvas.has_footer = true;
        let below_boards = canvas.area().skip_rows(layout.board_area.bottom());
        if below_boards.height > 0 {
            draw_legend_row(canvas, below_boards, &self.legend);
            return text_area;
        }
        // A half-size board is only half as high, and so is the text beside it.
        let max_entries = if layout.scale == Scale::Half { 2 } else { 4 };
        let entries = &self.legend[self.legend.len().saturating_sub(max_entries)..];
        let rows = entries.len() as i32;
        draw_legend_if_it_fits(canvas, text_area.last_rows(rows), entries);
        text_area.height -= rows;
        text_area
    }

    /// Draws the current, held and next pieces at half size, and returns the part of `area` below them.
    fn draw_pieces(&self, canvas: &mut Canvas, area: Rect) -> Rect {
        let below_current = self.draw_piece_row(canvas, area, "NOW", self.visible_pieces.current);
        if self.visible_pieces.hold.is_some() {
            let hold_area = Rect { x: area.x + HOLD_OFFSET_COLUMNS, ..area };
            self.draw_piece_row(canvas, hold_area, "HOLD", self.visible_pieces.hold);
        }
        let next_area = if area.height >= MIN_SPACED_PIECES_ROWS { below_current } else { area.skip_rows(1) };
        // Without next pieces the row stays empty, so that the notes below it do not move.
        let title = if self.visible_pieces.next.is_empty() { "" } else { "NEXT" };
        self.draw_piece_row(canvas, next_area, title, self.visible_pieces.next.iter().copied())
    }

    /// Draws a title and some half-size pieces in one row, and returns the part of `area` below them.
    fn draw_piece_row(
        &self,
        canvas: &mut Canvas,
        area: Rect,
        title: &str,
        kinds: impl IntoIterator<Item = PieceKind>,
    ) -> Rect {
        let pieces: Vec<Piece> = kinds.into_iter().map(|kind| self.rules.spawn_piece(kind)).collect();
        PieceList { title, slots: pieces.len(), pieces: &pieces }.draw(canvas, area, Scale::Half)
    }
}
