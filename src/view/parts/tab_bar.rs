//! The titles of a screen's tabs, with a line under them that marks the current one.
//!
//! ```text
//!  Progress    Best scores    All games
//! ━━━━━━━━━━────────────────────────────────
//! ```
//!
//! If the titles do not fit, only the current one is shown: `‹ Best scores › 2/3`.

use crate::view::{Canvas, Click, Rect, Tone, text_width, truncate};

/// The empty columns on each side of a title, which its underline includes.
const PADDING_COLUMNS: i32 = 1;
/// The columns between two tabs, if there is room for them.
const MAX_GAP_COLUMNS: i32 = 2;

pub struct TabBar {
    pub titles: Vec<String>,
    /// The index of the tab that is shown.
    pub current: usize,
    /// Whether the arrow keys act on the tabs, and not on a list below them.
    has_focus: bool,
}

impl TabBar {
    pub fn new(titles: impl IntoIterator<Item = impl Into<String>>, current: usize) -> TabBar {
        TabBar { titles: titles.into_iter().map(Into::into).collect(), current, has_focus: false }
    }

    /// Says whether the arrow keys act on the tabs. If they do, the current title is on a bar like a selected
    /// row.
    pub fn with_focus(self, has_focus: bool) -> TabBar {
        TabBar { has_focus, ..self }
    }

    /// Returns the columns that the titles take if there is plenty of room.
    pub(super) fn full_width(&self) -> i32 {
        self.titles.iter().map(|title| text_width(title) + 2 * PADDING_COLUMNS + MAX_GAP_COLUMNS).sum()
    }

    /// Draws the titles in the first row of `area`, and the line in its second row if it has one.
    pub fn draw(&self, canvas: &mut Canvas, area: Rect) {
        let line = area.skip_rows(1).first_rows(1);
        canvas.fill(line, '─', canvas.line_style(Tone::Faint));

        let tab_width = |title: &String| text_width(title) + 2 * PADDING_COLUMNS;
        let spare_columns = area.width - self.titles.iter().map(tab_width).sum::<i32>();
        if spare_columns < 0 {
            self.draw_current_only(canvas, area);
            return;
        }
        let gap = (spare_columns / self.titles.len().max(1) as i32).min(MAX_GAP_COLUMNS);
        let mut x = area.x;
        for (index, title) in self.titles.iter().enumerate() {
            let tab = Rect { x, width: tab_width(title), ..area };
            let is_current = index == self.current;
            let tone = if is_current { Tone::Accent } else { Tone::Dim };
            let mut style = canvas.tone_style(tone);
            if is_current && self.has_focus {
                style = canvas.appearance.filled_style(Tone::Accent);
                canvas.fill(tab.first_rows(1), ' ', style);
            }
            canvas.draw_line(tab.inset(PADDING_COLUMNS, 0), 0, title, style);
            if is_current {
                canvas.fill(Rect { x, width: tab.width, ..line }, '━', canvas.line_style(Tone::Accent));
            }
            canvas.add_click_target(tab, Click::Tab(index));
            x = tab.right() + gap;
        }
    }

    fn draw_current_only(&self, canvas: &mut Canvas, area: Rect) {
        let tab_count = self.titles.len();
        let number = format!(" {}/{tab_count}", self.current + 1);
        let (title_area, number_area) = area.split_right(text_width(&number));
        let title = truncate(&self.titles[self.current], title_area.width - text_width("‹  ›"));
        canvas.draw_line(title_area, 0, &format!("‹ {title} ›"), canvas.tone_style(Tone::Accent));
        canvas.draw_line(number_area, 0, &number, canvas.tone_style(Tone::Dim));

        let (previous_arrow, rest) = area.split_left(text_width("‹ "));
        canvas.add_click_target(previous_arrow, Click::Tab((self.current + tab_count - 1) % tab_count));
        canvas.add_click_target(rest, Click::Tab((self.current + 1) % tab_count));
    }
}
