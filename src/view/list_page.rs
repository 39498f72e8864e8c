//! A scrolling list in a frame, which is how menus, high scores and the help are shown.
//!
//! ```text
//! ┌──────────── TITLE ────────────┐
//! │ heading rows                  │
//! │ label                   value ↑    An arrow shows that there are
//! │ label                   value │    more rows in that direction.
//! │ label                   value ↓
//! │                               │
//! │ notes                         │
//! └─── enter start  esc back ─────┘
//! ```

use super::{Canvas, Rect, Size, Style, Tone, text_width};
use crate::support::text::wrap;

/// The size of a page in a large window, including its frame.
const MAX_SIZE: Size = Size::new(72, 34);
/// The least height of a page that has an empty row inside the top and the bottom of its frame.
const MIN_ROWS_FOR_MARGINS: i32 = 17;
/// The columns or rows that each edge of the frame takes.
const FRAME_THICKNESS: i32 = 1;
/// The empty columns inside each side of the frame.
const MARGIN_COLUMNS: i32 = 1;

/// One row of a list.
#[derive(Clone)]
pub struct ListRow {
    /// The text at the left edge. It is cut short if it would run into the value.
    pub label: String,
    /// The text at the right edge, which may be empty.
    pub value: String,
    /// The role of the text, which decides its colour.
    pub tone: Tone,
}

impl ListRow {
    pub fn new(label: impl Into<String>, value: impl Into<String>) -> ListRow {
        ListRow { label: label.into(), value: value.into(), tone: Tone::Plain }
    }

    /// Creates a row that has no value.
    pub fn text(label: impl Into<String>, tone: Tone) -> ListRow {
        ListRow { tone, ..ListRow::new(label, "") }
    }

    pub fn blank() -> ListRow {
        ListRow::new("", "")
    }

    /// Wraps a text into as many rows as it needs on a page that is drawn in `page_area`.
    pub fn wrapped(text: &str, tone: Tone, page_area: Rect) -> Vec<ListRow> {
        let lines = wrap(text, ListPage::inner_area(page_area).width as usize);
        lines.into_iter().map(|line| ListRow::text(line, tone)).collect()
    }

    /// Draws this row in the first row of `area`.
    fn draw(&self, canvas: &mut Canvas, area: Rect, style: Style) {
        let value_width = text_width(&self.value);
        let space_before_value = if value_width > 0 { 1 } else { 0 };
        let label_area = Rect { width: area.width - value_width - space_before_value, ..area };

        canvas.draw_line(label_area, 0, &self.label, style);
        let is_label_cut = text_width(self.label.trim_end()) > label_area.width;
        if is_label_cut && label_area.width > 0 && label_area.height > 0 {
            canvas.draw_char(label_area.right() - 1, area.y, '…', style);
        }
        canvas.draw_line(Rect { x: area.right() - value_width, ..area }, 0, &self.value, style);
    }
}

/// The contents of a framed list.
#[derive(Default)]
pub struct ListPage {
    pub title: &'static str,
    /// The rows above the list, which do not scroll.
    pub heading: Vec<ListRow>,
    pub rows: Vec<ListRow>,
    /// The index of the row that is highlighted and scrolled into view, if there is one.
    pub selected: Option<usize>,
    /// Sentences below the list. They may take about a third of the page, and are cut off after that.
    pub footnotes: Vec<String>,
    /// Help for the keys, such as `esc back`, in the bottom of the frame. If not all of it fits, only the
    /// last entry is shown.
    pub key_help: &'static [&'static str],
}

impl ListPage {
    /// Creates a page that has no rows yet.
    pub fn new(title: &'static str, key_help: &'static [&'static str]) -> ListPage {
        ListPage { title, key_help, ..ListPage::default() }
    }

    /// Appends a row to the list, and makes it the selected row if `is_selected` is set.
    pub fn add(&mut self, row: ListRow, is_selected: bool) {
        if is_selected {
            self.selected = Some(self.rows.len());
        }
        self.rows.push(row);
    }

    /// Returns the usual area of a page: the whole window, or the middle of a large one.
    pub fn default_area(canvas: &Canvas) -> Rect {
        let width = canvas.size.width.min(MAX_SIZE.width);
        let height = canvas.size.height.min(MAX_SIZE.height);
        canvas.area().centred(Size::new(width, height))
    }

    /// Returns whether a page in `page_area` is tall enough to spend rows on margins.
    pub fn has_room_for_margins(page_area: Rect) -> bool {
        page_area.height >= MIN_ROWS_FOR_MARGINS
    }

    /// Returns the area inside the frame and its margins, where the heading, the list and the notes go.
    pub fn inner_area(page_area: Rect) -> Rect {
        let inside_frame = page_area.inset(FRAME_THICKNESS, FRAME_THICKNESS);
        let margin_rows = if ListPage::has_room_for_margins(page_area) { 1 } else { 0 };
        inside_frame.inset(MARGIN_COLUMNS, margin_rows)
    }

    /// Draws the page in its usual area, with a message in place of its rows.
    pub fn draw_empty(mut self, canvas: &mut Canvas, message: &str) {
        self.rows = vec![ListRow::text(message, Tone::Plain)];
        self.draw(canvas, ListPage::default_area(canvas));
    }

    /// Draws the page in `area`. Returns the part that is still empty, between the last row and the notes.
    pub fn draw(&self, canvas: &mut Canvas, area: Rect) -> Rect {
        canvas.erase(area);
        self.draw_frame(canvas, area);
        let mut free = self.draw_notes(canvas, ListPage::inner_area(area));
        for row in &self.heading {
            row.draw(canvas, free, canvas.tone_style(row.tone));
            free = free.skip_rows(1);
        }
        self.draw_list(canvas, free, area.right() - 1)
    }

    /// Draws the frame, with the title in its top edge and the help for the keys in its bottom edge.
    fn draw_frame(&self, canvas: &mut Canvas, area: Rect) {
        let frame_style = canvas.tone_style(Tone::Dim);
        canvas.draw_box(area, frame_style);
        let between_corners = area.inset(FRAME_THICKNESS, 0);
        canvas.draw_centred(
            between_corners,
            0,
            &format!(" {} ", self.title),
            canvas.tone_style(Tone::Strong),
        );

        let Some(&last_entry) = self.key_help.last() else { return };
        let all_entries = self.key_help.join("  ");
        let fits = |text: &&str| text_width(text) <= ListPage::inner_area(area).width;
        if let Some(key_help) = [all_entries.as_str(), last_entry].into_iter().find(fits) {
            canvas.draw_centred(area, area.height - 1, &format!(" {key_help} "), frame_style);
            // A temporary notice is then drawn at the top of the window, where it cannot cover the help.
            canvas.has_footer = true;
        }
    }

    /// Draws the notes at the bottom of `area`. Returns the part above them, less an empty row to separate
    /// them.
    fn draw_notes(&self, canvas: &mut Canvas, area: Rect) -> Rect {
        let max_lines = area.height as usize / 3 + 1;
        let all_lines = self.footnotes.iter().flat_map(|note| wrap(note, area.width as usize));
        let lines: Vec<String> = all_lines.take(max_lines).collect();
        if lines.is_empty() {
            return area;
        }
        let first_row = area.height - lines.len() as i32;
        for (row, line) in (first_row..).zip(&lines) {
            canvas.draw_line(area, row, line, canvas.tone_style(Tone::Dim));
        }
        Rect { height: first_row - 1, ..area }
    }

    /// Draws the rows that fit in `area`, and the scroll arrows in column `frame_x`, which is the right side
    /// of the frame. Returns the part of the area below the rows.
    fn draw_list(&self, canvas: &mut Canvas, area: Rect, frame_x: i32) -> Rect {
        // The list scrolls so that the selected row is in the middle, except near its two ends.
        let visible_rows = area.height.max(1) as usize;
        let max_scroll = self.rows.len().saturating_sub(visible_rows);
        let selected_index = self.selected.unwrap_or(0);
        let scroll = selected_index.saturating_sub(visible_rows / 2).min(max_scroll);

        let frame_style = canvas.tone_style(Tone::Dim);
        let top_glyph = if scroll > 0 { '↑' } else { '│' };
        let bottom_glyph = if scroll < max_scroll { '↓' } else { '│' };
        canvas.draw_char(frame_x, area.y, top_glyph, frame_style);
        canvas.draw_char(frame_x, area.bottom() - 1, bottom_glyph, frame_style);

        let mut free = area;
        for (index, row) in self.rows.iter().enumerate().skip(scroll).take(visible_rows) {
            if self.selected == Some(index) {
                // The highlight extends into the margins on both sides.
                let highlight = Style::PLAIN.reversed();
                let row_with_margins = Rect { height: 1, ..free.inset(-MARGIN_COLUMNS, 0) };
                canvas.fill(row_with_margins, ' ', highlight);
                row.draw(canvas, free, highlight);
            } else {
                row.draw(canvas, free, canvas.tone_style(row.tone));
            }
            free = free.skip_rows(1);
        }
        free
    }
}
