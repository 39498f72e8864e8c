//! The frame of a screen: its header, its tabs, a row for notices and a row of keys.
//!
//! ```text
//! modoki  History                       context
//!
//!  Progress    Best scores    All games
//! ━━━━━━━━━━───────────────────────────────────
//!  body
//!
//! A notice has this row to itself.
//! ↑↓ choose   enter watch   ? help   esc back
//! ```
//!
//! A short window leaves out the empty rows and the line under the tabs.

use super::{SMALL_LOGO_COLUMNS, TabBar, draw_small_logo};
use crate::view::legend::{RowAlignment, draw_key_row, key_row_width};
use crate::view::notes::{draw_notes, notes_height};
use crate::view::{Canvas, Click, LegendEntry, Rect, Size, Tone, text_width, truncate};

/// The width of a page in a very wide window. Longer rows would be hard to follow.
const MAX_COLUMNS: i32 = 132;
/// The empty columns on each side of a page, and the least width of a window that has them.
const MARGIN_COLUMNS: i32 = 2;
const MIN_COLUMNS_FOR_MARGINS: i32 = 60;
/// The least height of a window that has empty rows between the parts of a page.
const MIN_ROWS_FOR_GAPS: i32 = 20;
/// The least height of a window that has an empty row above and below the page.
const MIN_ROWS_FOR_MARGINS: i32 = 32;
/// The empty columns between the logo, the title and the context.
const HEADER_GAP_COLUMNS: i32 = 2;
/// The most rows that a long notice takes from the body.
const MAX_NOTICE_ROWS: i32 = 4;

pub struct Page {
    title: String,
    /// The text at the right of the header, which says what the page is about. It may be empty.
    context: String,
    /// The name of the key that a click on the context stands for, if any.
    context_key: Option<&'static str>,
    tabs: Option<TabBar>,
    /// The keys at the right of the tabs, which work on all of them.
    keys_beside_tabs: Vec<LegendEntry>,
    keys: Vec<LegendEntry>,
}

impl Page {
    /// Creates a page. A narrow window leaves out some of the `keys`, but never the last two.
    pub fn new(title: impl Into<String>, keys: Vec<LegendEntry>) -> Page {
        Page {
            title: title.into(),
            context: String::new(),
            context_key: None,
            tabs: None,
            keys_beside_tabs: Vec::new(),
            keys,
        }
    }

    /// Adds dim text at the right of the header, such as the game that is being reviewed.
    pub fn with_context(self, context: impl Into<String>) -> Page {
        Page { context: context.into(), ..self }
    }

    /// Adds a choice at the right of the header, as `‹ choice ›`. A click on it presses the key `key_name`,
    /// which should step to the next choice.
    pub fn with_choice(self, choice: &str, key_name: &'static str) -> Page {
        Page { context: format!("‹ {choice} ›"), context_key: Some(key_name), ..self }
    }

    pub fn with_tabs(self, tabs: TabBar) -> Page {
        Page { tabs: Some(tabs), ..self }
    }

    /// Adds keys at the right of the tabs. A narrow window leaves them out.
    pub fn with_keys_beside_tabs(self, keys_beside_tabs: Vec<LegendEntry>) -> Page {
        Page { keys_beside_tabs, ..self }
    }

    /// Draws the page over the whole window, and returns the area for its body. The bar of a selected row
    /// should span that area, and text should start one column inside it, as the titles of the tabs do.
    pub fn draw(&self, canvas: &mut Canvas) -> Rect {
        let gap_rows = if canvas.size.height >= MIN_ROWS_FOR_GAPS { 1 } else { 0 };
        let mut free = draw_page_footer(canvas, page_area(canvas), &self.keys);
        self.draw_header(canvas, free.first_rows(1));
        free = free.skip_rows(1 + gap_rows);
        let Some(tabs) = &self.tabs else { return free };
        let (tab_area, body) = free.split_top(1 + gap_rows);
        tabs.draw(canvas, tab_area);
        let (titles_area, key_area) = tab_area.split_right(key_row_width(&self.keys_beside_tabs).max(0));
        if tabs.full_width() <= titles_area.width {
            draw_key_row(canvas, key_area, &self.keys_beside_tabs, RowAlignment::Left);
        }
        body
    }

    fn draw_header(&self, canvas: &mut Canvas, mut row: Rect) {
        // In a narrow window the logo gives way first, and then the context is cut short.
        let logo_columns = SMALL_LOGO_COLUMNS + HEADER_GAP_COLUMNS;
        let title_columns = text_width(&self.title) + HEADER_GAP_COLUMNS;
        if logo_columns + title_columns + text_width(&self.context) <= row.width {
            draw_small_logo(canvas, row.x, row.y);
            row = row.skip_columns(logo_columns);
        }
        canvas.draw_line(row, 0, &truncate(&self.title, row.width), canvas.tone_style(Tone::Strong));

        let context = truncate(&self.context, row.width - title_columns);
        let (_, context_area) = row.split_right(text_width(&context));
        let tone = if self.context_key.is_some() { Tone::Accent } else { Tone::Dim };
        canvas.draw_line(context_area, 0, &context, canvas.tone_style(tone));
        if let Some(key_name) = self.context_key {
            canvas.add_click_target(context_area, Click::Key(key_name.to_owned()));
        }
    }
}

/// Returns the part of the window that a page takes, which leaves margins if there is room for them.
pub fn page_area(canvas: &Canvas) -> Rect {
    let Size { width, height } = canvas.size;
    let margin_columns = if width >= MIN_COLUMNS_FOR_MARGINS { MARGIN_COLUMNS } else { 0 };
    let margin_rows = if height >= MIN_ROWS_FOR_MARGINS { 1 } else { 0 };
    canvas.area().centred(Size::new((width - 2 * margin_columns).min(MAX_COLUMNS), height - 2 * margin_rows))
}

/// Draws a row of keys at the bottom of `area` and the notice, if there is one, above it. Returns the rest of
/// the area. Unless the window is short, one row is always left for a notice, so that the body does not move.
pub fn draw_page_footer(canvas: &mut Canvas, area: Rect, keys: &[LegendEntry]) -> Rect {
    let (above_keys, key_row) = area.split_bottom(1);
    draw_key_row(canvas, key_row, keys, RowAlignment::Left);

    let notice = canvas.notice.take();
    let min_notice_rows = if canvas.size.height >= MIN_ROWS_FOR_GAPS { 1 } else { 0 };
    let notice_rows = notes_height(notice.as_slice(), area.width).clamp(min_notice_rows, MAX_NOTICE_ROWS);
    let (rest, notice_area) = above_keys.split_bottom(notice_rows);
    draw_notes(canvas, notice_area, notice.as_slice());
    rest
}
