//! A row of small frames that each show one number.
//!
//! ```text
//! ╭───── TIME ──────╮╭─── ACCURACY ────╮
//! │     1:09.20     ││       95%       │
//! │ +6.8 s on best  ││   usually 91%   │
//! ╰─────────────────╯╰─────────────────╯
//! ```
//!
//! A narrow or short area shows each tile as one row of text instead.

use super::{BigText, Column, DigitSize, List, Row, TITLE_MARGIN_COLUMNS, draw_panel};
use crate::view::{Canvas, Click, ColourDepth, Note, Rect, Tone, first_that_fits, text_width, truncate};

/// The rows of a tile apart from its value: the top and the bottom of its frame, and its remark.
const ROWS_BESIDE_VALUE: i32 = 3;
/// The least height of an area whose tiles have large digits. It leaves room for a chart and a list.
const MIN_ROWS_FOR_BIG_VALUES: i32 = 28;

pub struct StatTile {
    /// The name of the statistic, in capitals.
    pub label: String,
    pub value: String,
    /// The unit of the value, which is written in the bottom of the frame. It is empty if the label says
    /// enough.
    pub unit: &'static str,
    /// A comparison or a short explanation, such as `usually 91%`. Its text may be empty.
    pub remark: Note,
}

/// Draws `tiles` side by side at the top of `area`, and returns the part of the area below them. The tile
/// with the index `selected` stands out.
pub fn draw_stat_tiles(canvas: &mut Canvas, area: Rect, tiles: &[StatTile], selected: Option<usize>) -> Rect {
    let tone_of = |index: usize, usual: Tone| if selected == Some(index) { Tone::Accent } else { usual };
    let slots = area.split_evenly(tiles.len());
    let all_fit = tiles.iter().zip(&slots).all(|(tile, slot)| {
        text_width(&tile.label).max(text_width(&tile.value)) + TITLE_MARGIN_COLUMNS <= slot.width
    });
    if !all_fit || area.height <= ROWS_BESIDE_VALUE {
        return draw_as_rows(canvas, area, tiles, selected);
    }

    // Either all values are large or none is, so that they can be compared at a glance.
    let big_values: Option<Vec<BigText>> = (tiles.iter().zip(&slots))
        .map(|(tile, slot)| BigText::fit(&tile.value, DigitSize::Normal, slot.inset(1, 1), canvas))
        .collect();
    let big_values = big_values.filter(|_| area.height >= MIN_ROWS_FOR_BIG_VALUES);
    let value_rows = if big_values.is_some() { DigitSize::Normal.rows() + 1 } else { 1 };
    let height = value_rows + ROWS_BESIDE_VALUE;

    for (index, (tile, slot)) in tiles.iter().zip(slots).enumerate() {
        let frame = slot.first_rows(height);
        // Without colour, nothing else would show which tile is selected.
        let needs_mark =
            selected == Some(index) && canvas.appearance.capabilities.colour_depth == ColourDepth::Mono;
        let label = if needs_mark { format!("▸ {}", tile.label) } else { tile.label.clone() };
        let inside = draw_panel(canvas, frame, &label, tone_of(index, Tone::Faint));
        if let Some(big_values) = &big_values {
            let big = big_values[index];
            big.draw_centred(canvas, inside.skip_rows(1), Tone::Plain);
        } else {
            canvas.draw_centred(inside, 0, &tile.value, canvas.tone_style(Tone::Strong));
        }
        let remark = truncate(&tile.remark.text, inside.width);
        canvas.draw_centred(inside, value_rows, &remark, canvas.line_style(tile.remark.tone));
        if !tile.unit.is_empty() {
            let bottom_edge = frame.last_row().inset(1, 0);
            let padded_unit = format!(" {} ", tile.unit);
            let unit =
                truncate(first_that_fits(&[&padded_unit, tile.unit], bottom_edge.width), bottom_edge.width);
            canvas.draw_centred(bottom_edge, 0, &unit, canvas.tone_style(Tone::Dim));
        }
        canvas.add_click_target(frame, Click::StatTile(index));
    }
    area.skip_rows(height)
}

fn draw_as_rows(canvas: &mut Canvas, area: Rect, tiles: &[StatTile], selected: Option<usize>) -> Rect {
    const COLUMNS: [Column; 4] =
        [Column::left(""), Column::right(""), Column::left("").optional(), Column::left("").optional()];
    let mut rows = Vec::new();
    for (index, tile) in tiles.iter().enumerate() {
        let label_tone = if selected == Some(index) { Tone::Accent } else { Tone::Dim };
        let value = Note::new(&tile.value, Tone::Strong);
        let unit = Note::new(tile.unit, Tone::Dim);
        rows.push(Row::Item(vec![Note::new(&tile.label, label_tone), value, tile.remark.clone(), unit]));
    }
    let below = List::new(rows).with_columns(&COLUMNS).draw(canvas, area);
    // These replace the list's own targets.
    for (index, y) in (area.y..below.y).enumerate() {
        canvas.add_click_target(Rect { y, height: 1, ..area }, Click::StatTile(index));
    }
    below
}
