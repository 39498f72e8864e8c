//! Lays the menu out: the logo and the state of the game at the top, the entries at the left, the panel at
//! the right, and the keys at the bottom.
//!
//! A narrow window shows either the entries or the panel, whichever has the focus.

use super::entry::Entry;
use super::form::{MAKE_DEFAULT_KEY, OptionRow};
use super::{Focus, MenuList, PauseMenu};
use crate::app::App;
use crate::app::hud::keys::{help_key_label, screen_legend};
use crate::view::{
    Canvas, LOGO_SIZE, LegendEntry, Note, Rect, Row, SMALL_LOGO_COLUMNS, Size, Tone, draw_logo, draw_notes,
    draw_page_footer, draw_panel, draw_small_logo, first_that_fits, legend, notes_height, page_area,
    truncate,
};

/// The size of the menu in a large window, in the middle of which it is drawn.
const MAX_SIZE: Size = Size::new(108, 38);
/// The least size of a menu that has the large logo.
const MIN_SIZE_FOR_LOGO: Size = Size::new(40, 22);
/// The least height of a menu that has an empty row above the large logo.
const MIN_ROWS_FOR_TOP_MARGIN: i32 = 24;
/// The least width of a menu that shows the entries and the panel side by side.
const MIN_COLUMNS_FOR_PANEL: i32 = 56;
/// The share of the menu's width that the entries take, in percent.
const ENTRIES_PERCENT: i32 = 21;
/// The empty columns between the entries and the panel, and between the logo and the state of the game.
const GAP_COLUMNS: i32 = 2;
/// The least height of a list of entries that has an empty row between its groups, and after every entry.
const MIN_ROWS_FOR_GROUPS: i32 = 11;
const MIN_ROWS_FOR_DOUBLE_SPACING: i32 = 22;
/// The least height of a panel that has an empty row at its top.
const MIN_ROWS_FOR_PADDING: i32 = 17;

impl PauseMenu {
    pub fn draw(&self, canvas: &mut Canvas, app: &App) {
        let page = page_area(canvas);
        let area = page.centred(Size::new(page.width.min(MAX_SIZE.width), page.height.min(MAX_SIZE.height)));
        let above_footer = draw_page_footer(canvas, area, &self.legend(app));
        let body = self.draw_header(canvas, above_footer, area.size());

        if body.width >= MIN_COLUMNS_FOR_PANEL {
            let (entries_area, rest) = body.split_left(body.width * ENTRIES_PERCENT / 100);
            let frame = rest.skip_columns(GAP_COLUMNS);
            let has_focus = !matches!(self.focus, Focus::Entries);
            let tone = if has_focus { Tone::Accent } else { Tone::Faint };
            let padding_rows = if body.height >= MIN_ROWS_FOR_PADDING { 1 } else { 0 };
            let inside = draw_panel(canvas, frame, &self.panel_title(), tone);
            self.draw_entries(canvas, entries_area.skip_rows(1 + padding_rows));
            self.draw_panel_contents(canvas, inside.inset(1, 0).skip_rows(padding_rows), app);
        } else if matches!(self.focus, Focus::Entries) {
            let below = self.draw_entries(canvas, body).inset(1, 0).skip_rows(1);
            let sentence = [Note::new(self.entry().sentence(self.current_game.is_over), Tone::Dim)];
            if notes_height(&sentence, below.width) <= below.height {
                draw_notes(canvas, below, &sentence);
            }
        } else {
            self.draw_panel_contents(canvas, body, app);
        }
    }

    /// Draws the logo and the state of the game at the top of `area`, and returns the part below them.
    fn draw_header(&self, canvas: &mut Canvas, area: Rect, menu_size: Size) -> Rect {
        let mut header = area.inset(1, 0);
        let has_large_logo = menu_size.is_at_least(MIN_SIZE_FOR_LOGO);
        let status_row = if has_large_logo {
            if menu_size.height >= MIN_ROWS_FOR_TOP_MARGIN {
                header = header.skip_rows(1);
            }
            draw_logo(canvas, header.x, header.y);
            header.first_rows(LOGO_SIZE.height).last_row().skip_columns(LOGO_SIZE.width + GAP_COLUMNS)
        } else {
            draw_small_logo(canvas, header.x, header.y);
            header.first_rows(1).skip_columns(SMALL_LOGO_COLUMNS + GAP_COLUMNS)
        };
        let full_status = self.current_game.status();
        let status = first_that_fits(&[&full_status, self.current_game.state()], status_row.width);
        canvas.draw_right_aligned(
            status_row,
            0,
            &truncate(status, status_row.width),
            canvas.tone_style(Tone::Dim),
        );

        let gap_rows = if has_large_logo { 1 } else { 0 };
        area.skip_rows(status_row.bottom() - area.y + gap_rows)
    }

    /// Draws the list of entries, and returns the part of `area` below it.
    fn draw_entries(&self, canvas: &mut Canvas, area: Rect) -> Rect {
        let is_double_spaced = area.height >= MIN_ROWS_FOR_DOUBLE_SPACING;
        let mut rows = Vec::new();
        for entry in Entry::ALL {
            if is_double_spaced && !rows.is_empty() {
                rows.push(Row::blank());
            }
            if entry.starts_group() && area.height >= MIN_ROWS_FOR_GROUPS {
                rows.push(Row::blank());
            }
            rows.push(Row::label(entry.label(self.current_game.is_over)));
        }
        let list = self.selected_entry.list(rows).with_id(MenuList::Entries.id());
        list.with_focus(matches!(self.focus, Focus::Entries)).draw(canvas, area)
    }

    fn legend(&self, app: &App) -> Vec<LegendEntry> {
        let numbers = match self.entry().destinations().len() {
            0 => String::new(),
            count => format!("1-{count}"),
        };
        match &self.focus {
            Focus::Entries => legend(&[
                ("↑↓", "choose"),
                ("enter", "select"),
                (&numbers, "open"),
                (&help_key_label(app), "help"),
                ("esc", if self.current_game.is_over { "close" } else { "resume" }),
            ]),
            Focus::Destinations(_) => screen_legend(&[("↑↓", "choose"), ("enter", "open")], app),
            Focus::Form(form) => {
                let (sideways, enter) = match form.focused_row() {
                    Some(OptionRow::Value(_)) => (("←→ 0-9", "change"), "start"),
                    Some(OptionRow::MakeDefault) => (("←→", "column"), "save"),
                    Some(OptionRow::Start) | None => (("←→", "column"), "start"),
                };
                let keys = [("↑↓", "choose"), sideways, ("enter", enter), (MAKE_DEFAULT_KEY, "make default")];
                screen_legend(&keys, app)
            }
        }
    }
}
