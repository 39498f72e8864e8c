//! The view of a training exercise: a board with a column of text beside it.
//!
//! ```text
//!            wide                          medium                       narrow
//!
//!  HOLD ╭───────╮ NEXT  title     HOLD ╭───────╮  title        ╭───────╮ title
//!       │ board │       text      NEXT │ board │  text         │ board │ NEXT ▀█▄  ▄▄█
//!       │       │                      │       │               │       │ text
//!       ╰───────╯       play keys      ╰───────╯  play keys    ╰───────╯ play keys
//!  other keys                     other keys                   other keys
//! ```
//!
//! When an attempt has succeeded, a [`Card`] takes the place of the text.

use super::layout::Scale;
use super::legend::split_into_key_rows;
use super::lettered_pieces::LetteredPieces;
use super::training_board::TrainingBoard;
use super::{
    Canvas, Card, LegendEntry, Paragraph, Rect, RowAlignment, SMALL_LOGO_COLUMNS, Size, TileGrid, Tone,
    draw_key_row, draw_legend_if_it_fits, draw_notes, draw_paragraph_column, draw_small_logo, notes_height,
    text_width, truncate,
};
use crate::game::PieceKind;

/// The smallest window that an exercise can be shown in.
pub const MIN_TRAINING_SIZE: Size = Size::new(44, 12);
/// The least width of the text beside a board of normal size that has no panels.
const MIN_TEXT_COLUMNS: i32 = 28;
/// The least width of the text beside a board that has panels.
const COMFORTABLE_TEXT_COLUMNS: i32 = 38;
const MAX_TEXT_COLUMNS: i32 = 52;
/// The height of the text beside a board that is much taller.
const MAX_TEXT_ROWS: i32 = 32;
/// The least height of a window that has room for a shortened board, and for the title.
const MIN_ROWS_FOR_TITLE: i32 = 15;
/// The empty columns between a board and one of its panels.
const PANEL_GAP_COLUMNS: i32 = 1;
/// The empty columns between the logo and the title.
const LOGO_GAP_COLUMNS: i32 = 2;

/// Everything that is shown of a training exercise.
pub struct TrainingView<'a> {
    pub tiles: TileGrid,
    /// The text in the top of the board's frame.
    pub board_title: String,
    /// The colour of the board's frame.
    pub board_tone: Tone,
    /// The held piece, if any. It is `None` if the exercise shows no place for one.
    pub held: Option<Vec<PieceKind>>,
    pub next: Vec<PieceKind>,
    /// The name of the exercise.
    pub title: &'a str,
    /// The instructions, and how far the attempt has got.
    pub paragraphs: Vec<Paragraph>,
    /// The card that is shown in place of the paragraphs, if any.
    pub card: Option<Card>,
    /// The keys that move the piece. They are shown only if all of them fit under the text.
    pub play_keys: Vec<LegendEntry>,
    /// The keys for hints, undo and leaving, which are shown in the last row.
    pub other_keys: Vec<LegendEntry>,
}

/// Where the held and the next pieces are shown.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Panels {
    OnBothSides,
    OnTheLeft,
    /// They are drawn small, above the text.
    AboveText,
}

impl Panels {
    /// Returns the columns that the panels take to the left and to the right of a board.
    fn columns(self, scale: Scale) -> (i32, i32) {
        let one_panel = LetteredPieces::frame_width(scale) + PANEL_GAP_COLUMNS;
        match self {
            Panels::OnBothSides => (one_panel, one_panel),
            Panels::OnTheLeft => (one_panel, 0),
            Panels::AboveText => (0, 0),
        }
    }

    /// Returns the columns from the left of the first panel to the start of the text.
    fn columns_before_text(self, scale: Scale) -> i32 {
        let (left, right) = self.columns(scale);
        let gap = if self == Panels::AboveText { 1 } else { scale.columns(1) };
        left + scale.board_area_width() + right + gap
    }
}

impl TrainingView<'_> {
    /// Draws the exercise over the whole window.
    pub fn draw(&self, canvas: &mut Canvas) {
        let window = canvas.area();
        let (board, panels) = self.choose_layout(window.size());
        let columns_before_text = panels.columns_before_text(board.scale);
        let margin_columns = if panels == Panels::AboveText { 0 } else { 1 };
        let width = (window.width - 2 * margin_columns).min(columns_before_text + MAX_TEXT_COLUMNS);
        // The keys have a row under the board, and an empty row above that if there is room.
        let height = window.height.min(board.size().height.max(MIN_ROWS_FOR_TITLE) + 2);
        let content = window.centred(Size::new(width, height));
        let (above_keys, key_row) = content.split_bottom(1);

        let (left_columns, _) = panels.columns(board.scale);
        let Size { width: board_width, height: board_height } = board.size();
        let board_area = Rect::new(content.x + left_columns, content.y, board_width, board_height);
        board.draw(canvas, board_area, &self.board_title, self.board_tone);
        self.draw_panels(canvas, board_area, board.scale, panels);
        let mut text_area = above_keys.skip_columns(columns_before_text).first_rows(MAX_TEXT_ROWS);
        if board_area.bottom() > key_row.y {
            text_area = self.draw_other_keys_in_column(canvas, content.skip_columns(columns_before_text));
        } else {
            let alignment =
                if panels == Panels::OnBothSides { RowAlignment::Centre } else { RowAlignment::Left };
            draw_key_row(canvas, key_row, &self.other_keys, alignment);
        }
        self.draw_text_column(canvas, text_area, panels);
    }

    /// Draws the keys for hints and leaving in the last two rows of `column`, for a window whose last row the
    /// board needs. Returns the rest of the column.
    fn draw_other_keys_in_column(&self, canvas: &mut Canvas, column: Rect) -> Rect {
        let (above_keys, key_rows) = column.split_bottom(2);
        let first_row =
            split_into_key_rows(&self.other_keys, column.width).first().copied().unwrap_or_default();
        draw_key_row(canvas, key_rows, first_row, RowAlignment::Left);
        draw_key_row(canvas, key_rows.skip_rows(1), &self.other_keys[first_row.len()..], RowAlignment::Left);
        above_keys
    }

    /// Returns the largest board, and the most panels, that leave enough room for the text.
    fn choose_layout(&self, window: Size) -> (TrainingBoard<'_>, Panels) {
        let rows_above_keys = window.height - 1;
        let panels_that_fit = |scale: Scale| {
            let fits = |panels: &Panels| {
                window.width >= panels.columns_before_text(scale) + COMFORTABLE_TEXT_COLUMNS
            };
            [Panels::OnBothSides, Panels::OnTheLeft].into_iter().find(fits)
        };

        let large_board = TrainingBoard::whole(&self.tiles, Scale::Double);
        if large_board.size().height <= rows_above_keys
            && let Some(panels) = panels_that_fit(Scale::Double)
        {
            return (large_board, panels);
        }
        // The marked cells are hard to read at half size, so it is better to leave out some empty rows.
        let min_width = Panels::AboveText.columns_before_text(Scale::Normal) + MIN_TEXT_COLUMNS;
        if window.is_at_least(Size::new(min_width, MIN_ROWS_FOR_TITLE))
            && let Some(board) = TrainingBoard::shortened(&self.tiles, rows_above_keys)
        {
            return (board, panels_that_fit(Scale::Normal).unwrap_or(Panels::AboveText));
        }
        (TrainingBoard::whole(&self.tiles, Scale::Half), Panels::AboveText)
    }

    fn hold_panel(&self) -> Option<LetteredPieces<'_>> {
        self.held.as_deref().map(|kinds| LetteredPieces { title: "HOLD", kinds })
    }

    fn next_panel(&self) -> Option<LetteredPieces<'_>> {
        (!self.next.is_empty()).then_some(LetteredPieces { title: "NEXT", kinds: &self.next })
    }

    fn draw_panels(&self, canvas: &mut Canvas, board_area: Rect, scale: Scale, panels: Panels) {
        if panels == Panels::AboveText {
            return;
        }
        let width = LetteredPieces::frame_width(scale);
        let mut left = Rect { x: board_area.x - PANEL_GAP_COLUMNS - width, width, ..board_area };
        let right = Rect { x: board_area.right() + PANEL_GAP_COLUMNS, ..left };
        if let Some(hold) = self.hold_panel() {
            left = hold.draw_in_frame(canvas, left, scale);
        }
        if let Some(next) = self.next_panel() {
            next.draw_in_frame(canvas, if panels == Panels::OnBothSides { right } else { left }, scale);
        }
    }

    fn draw_text_column(&self, canvas: &mut Canvas, area: Rect, panels: Panels) {
        let notice = canvas.notice.take();
        let (mut free, notice_area) = area.split_bottom(notes_height(notice.as_slice(), area.width));
        draw_notes(canvas, notice_area, notice.as_slice());

        if canvas.size.height >= MIN_ROWS_FOR_TITLE {
            self.draw_title(canvas, free);
            free = free.skip_rows(1);
        }
        if let Some(card) = &self.card {
            card.draw(canvas, free);
            return;
        }
        if panels == Panels::AboveText {
            for pieces in [self.hold_panel(), self.next_panel()].into_iter().flatten() {
                free = pieces.draw_in_one_row(canvas, free);
            }
        }
        let below_text = draw_paragraph_column(canvas, free, &self.paragraphs);
        self.draw_play_keys(canvas, below_text);
    }

    fn draw_title(&self, canvas: &mut Canvas, mut area: Rect) {
        let logo_columns = SMALL_LOGO_COLUMNS + LOGO_GAP_COLUMNS;
        if area.height > 0 && logo_columns + text_width(self.title) <= area.width {
            draw_small_logo(canvas, area.x, area.y);
            area = area.skip_columns(logo_columns);
        }
        canvas.draw_line(area, 0, &truncate(self.title, area.width), canvas.tone_style(Tone::Strong));
    }

    /// Draws the keys as a table, or in a few rows if that is too tall. They are at the bottom of `area`, so
    /// that they do not move when the text above them gets longer.
    fn draw_play_keys(&self, canvas: &mut Canvas, area: Rect) {
        // An empty row separates these keys from those in the last row of the window.
        let (area, _) = area.split_bottom(1);
        if draw_legend_if_it_fits(canvas, area.last_rows(self.play_keys.len() as i32), &self.play_keys) {
            return;
        }
        let rows = split_into_key_rows(&self.play_keys, area.width);
        if rows.len() as i32 > area.height {
            return;
        }
        let mut free = area.last_rows(rows.len() as i32);
        for entries in rows {
            draw_key_row(canvas, free, entries, RowAlignment::Left);
            free = free.skip_rows(1);
        }
    }
}
