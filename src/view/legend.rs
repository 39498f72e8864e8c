//! A legend is a list of keys and what they do. This file draws one, either in columns or in a single row.
//!
//! ```text
//! in columns:   ← →   move   c hold        in a row:   h hint  u undo  esc back
//!               space drop   p pause
//! ```

use super::notes::{draw_notes, notes_height};
use super::{Canvas, Note, Rect, Tone, text_width};

/// The number of spaces between two columns of a legend.
const COLUMN_GAP: i32 = 2;
/// The number of entries at the end of a legend that are never left out of a row. Screens put the most
/// important keys there, such as the one that leaves the screen.
const ESSENTIAL_ENTRIES: usize = 2;

/// One entry of a legend.
#[derive(Clone)]
pub struct LegendEntry {
    /// The names of the keys, such as `← →`.
    pub keys: String,
    /// What the keys do, such as `move`.
    pub description: &'static str,
}

/// Builds a legend from pairs of key names and descriptions. A pair whose key names are empty, because no key
/// is bound to that action, is left out.
pub fn legend(entries: &[(&str, &'static str)]) -> Vec<LegendEntry> {
    let bound = entries.iter().filter(|(keys, _)| !keys.is_empty());
    bound.map(|&(keys, description)| LegendEntry { keys: keys.to_owned(), description }).collect()
}

/// Draws a legend in `area`, in as many columns as it needs. Returns `false`, and draws nothing, if the whole
/// legend does not fit.
pub fn draw_legend_if_it_fits(canvas: &mut Canvas, mut area: Rect, entries: &[LegendEntry]) -> bool {
    if area.height < 1 {
        return false;
    }
    let columns = entries.chunks(area.height as usize);
    if total_width(columns.clone()) > area.width {
        return false;
    }
    for column in columns {
        let descriptions = Rect { x: area.x + keys_width(column), ..area };
        for (row, entry) in (0..).zip(column) {
            canvas.draw_line(area, row, &entry.keys, canvas.tone_style(Tone::Plain));
            canvas.draw_line(descriptions, row, entry.description, canvas.tone_style(Tone::Dim));
        }
        area.x += column_width(column);
    }
    true
}

/// Draws a legend at the bottom of `area`, and returns the number of rows that it takes. If the names of the
/// keys are too long for a table, each entry is drawn as wrapped text instead.
pub fn draw_legend_at_bottom(canvas: &mut Canvas, area: Rect, entries: &[LegendEntry]) -> i32 {
    let table_rows = entries.len() as i32;
    if draw_legend_if_it_fits(canvas, area.last_rows(table_rows), entries) {
        return table_rows;
    }
    // Notes are short messages, which are wrapped to the width of their area.
    let to_note =
        |entry: &LegendEntry| Note::new(format!("{} {}", entry.keys, entry.description), Tone::Plain);
    let notes: Vec<Note> = entries.iter().map(to_note).collect();
    let text_rows = notes_height(&notes, area.width);
    draw_notes(canvas, area.last_rows(text_rows), &notes);
    text_rows
}

/// Draws a legend centred in the first row of `area`. If it is too long, entries are left out, starting with
/// the one before the last [`ESSENTIAL_ENTRIES`] and working backwards.
pub fn draw_legend_row(canvas: &mut Canvas, mut area: Rect, entries: &[LegendEntry]) {
    // A row is a table in which each entry has a column to itself.
    let mut columns: Vec<&[LegendEntry]> = entries.chunks(1).collect();
    while total_width(columns.iter().copied()) > area.width && columns.len() > ESSENTIAL_ENTRIES {
        columns.remove(columns.len() - ESSENTIAL_ENTRIES - 1);
    }
    let spare_width = (area.width - total_width(columns.iter().copied())).max(0);
    area.x += spare_width / 2;
    for column in columns {
        draw_legend_if_it_fits(canvas, Rect { width: column_width(column), ..area }, column);
        area.x += column_width(column);
    }
}

/// Draws a legend in the last row of the window, with as many entries as fit.
pub fn draw_legend_in_last_row(canvas: &mut Canvas, entries: &[LegendEntry]) {
    draw_legend_row(canvas, canvas.area().last_row(), entries);
}

/// Returns the width of the longest key names in a column, including the space after them.
fn keys_width(column: &[LegendEntry]) -> i32 {
    column.iter().map(|entry| text_width(&entry.keys) + 1).max().unwrap_or(0)
}

/// Returns the width of a column, including the gap after it.
fn column_width(column: &[LegendEntry]) -> i32 {
    let descriptions_width = column.iter().map(|entry| text_width(entry.description) + COLUMN_GAP).max();
    keys_width(column) + descriptions_width.unwrap_or(0)
}

/// Returns the width of several columns side by side, without a gap after the last.
fn total_width<'a>(columns: impl Iterator<Item = &'a [LegendEntry]>) -> i32 {
    columns.map(column_width).sum::<i32>() - COLUMN_GAP
}
