//! A legend is a list of keys and what they do. This file draws one, either as a table or in a single row.
//!
//! ```text
//! as a table:   ← →   move             in a row:   h hint   u undo   esc back
//!               space hard drop
//! ```

use super::{Canvas, Click, Rect, Size, Tone, text_width};

/// The number of spaces between two entries in a row. A row that is too long has the narrow gap.
const ROW_GAP_COLUMNS: i32 = 3;
const NARROW_ROW_GAP_COLUMNS: i32 = 2;
/// The number of entries at the end of a legend that are the last to be left out of a row. Screens put the
/// keys for help and for leaving there.
const ESSENTIAL_ENTRIES: usize = 2;

/// One entry of a legend.
#[derive(Clone)]
pub struct LegendEntry {
    /// The names of the keys, such as `← →`.
    pub keys: String,
    /// What the keys do, such as `move`.
    pub description: &'static str,
}

impl LegendEntry {
    /// An entry that is an empty row in a table, and is left out of a row.
    pub const GAP: LegendEntry = LegendEntry { keys: String::new(), description: "" };

    fn width(&self) -> i32 {
        text_width(&self.keys) + 1 + text_width(self.description)
    }
}

/// Where a row of keys goes in an area that is wider than it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum RowAlignment {
    Left,
    Centre,
}

/// Builds a legend from pairs of key names and descriptions. A pair whose key names are empty, because no key
/// is bound to that action, is left out.
pub fn legend(entries: &[(&str, &'static str)]) -> Vec<LegendEntry> {
    let bound = entries.iter().filter(|(keys, _)| !keys.is_empty());
    bound.map(|&(keys, description)| LegendEntry { keys: keys.to_owned(), description }).collect()
}

/// Returns the size that a legend takes as a table.
fn legend_table_size(entries: &[LegendEntry]) -> Size {
    let descriptions_width = entries.iter().map(|entry| text_width(entry.description)).max().unwrap_or(0);
    Size::new(keys_width(entries) + descriptions_width, entries.len() as i32)
}

/// Returns the width of the longest key names, including the space after them.
fn keys_width(entries: &[LegendEntry]) -> i32 {
    entries.iter().map(|entry| text_width(&entry.keys) + 1).max().unwrap_or(0)
}

/// Draws a legend as a table at the top left of `area`. Returns `false`, and draws nothing, if the whole
/// legend does not fit.
pub fn draw_legend_if_it_fits(canvas: &mut Canvas, area: Rect, entries: &[LegendEntry]) -> bool {
    if !area.size().is_at_least(legend_table_size(entries)) {
        return false;
    }
    let descriptions = area.skip_columns(keys_width(entries));
    let key_style = canvas.tone_style(Tone::Accent);
    let description_style = canvas.tone_style(Tone::Dim);
    for (row, entry) in (0..).zip(entries) {
        canvas.draw_line(area, row, &entry.keys, key_style);
        canvas.draw_line(descriptions, row, entry.description, description_style);
    }
    true
}

/// Returns the width of a legend in one row.
pub fn key_row_width(entries: &[LegendEntry]) -> i32 {
    width_with_gap(entries, ROW_GAP_COLUMNS)
}

fn width_with_gap<'a>(entries: impl IntoIterator<Item = &'a LegendEntry>, gap: i32) -> i32 {
    entries.into_iter().map(|entry| entry.width() + gap).sum::<i32>() - gap
}

/// Splits a legend into as few rows as possible that each fit in `width` columns.
pub fn split_into_key_rows(mut entries: &[LegendEntry], width: i32) -> Vec<&[LegendEntry]> {
    let mut rows = Vec::new();
    while !entries.is_empty() {
        let fits = |&count: &usize| width_with_gap(&entries[..count], NARROW_ROW_GAP_COLUMNS) <= width;
        let count = (1..=entries.len()).rfind(fits).unwrap_or(1);
        let (row, rest) = entries.split_at(count);
        rows.push(row);
        entries = rest;
    }
    rows
}

/// Draws a legend with several entries in each row of `area`. Returns `false`, and draws nothing, if that
/// takes more rows than the area has.
pub fn draw_legend_rows_if_they_fit(canvas: &mut Canvas, area: Rect, entries: &[LegendEntry]) -> bool {
    let rows = split_into_key_rows(entries, area.width);
    if rows.len() as i32 > area.height {
        return false;
    }
    for (y, row) in (0..).zip(rows) {
        draw_key_row(canvas, area.skip_rows(y), row, RowAlignment::Left);
    }
    true
}

/// Draws a legend in the first row of `area`. A click on an entry presses its key.
///
/// If the legend is too long, entries are left out, starting with the one before the last
/// [`ESSENTIAL_ENTRIES`] and working backwards.
pub fn draw_key_row(canvas: &mut Canvas, area: Rect, entries: &[LegendEntry], alignment: RowAlignment) {
    let mut shown: Vec<&LegendEntry> = entries.iter().filter(|entry| !entry.keys.is_empty()).collect();
    while width_with_gap(shown.iter().copied(), NARROW_ROW_GAP_COLUMNS) > area.width && !shown.is_empty() {
        shown.remove(shown.len().saturating_sub(ESSENTIAL_ENTRIES + 1));
    }
    let has_room_for_wide_gaps = width_with_gap(shown.iter().copied(), ROW_GAP_COLUMNS) <= area.width;
    let gap = if has_room_for_wide_gaps { ROW_GAP_COLUMNS } else { NARROW_ROW_GAP_COLUMNS };

    let mut free = area.first_rows(1);
    if alignment == RowAlignment::Centre {
        free = free.skip_columns((area.width - width_with_gap(shown.iter().copied(), gap)) / 2);
    }
    for entry in shown {
        let (entry_area, rest) = free.split_left(entry.width());
        let description_area = entry_area.skip_columns(text_width(&entry.keys) + 1);
        canvas.draw_line(entry_area, 0, &entry.keys, canvas.tone_style(Tone::Accent));
        canvas.draw_line(description_area, 0, entry.description, canvas.tone_style(Tone::Dim));
        canvas.add_click_target(entry_area, Click::Key(entry.keys.clone()));
        free = rest.skip_columns(gap);
    }
}
