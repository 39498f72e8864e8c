//! A small table in which each row has a label, a bar and a value.
//!
//! ```text
//! Time lost
//! Pauses          ━━━━━━━━━━━━────   2.8 s
//! Finesse faults  ━━──────────────   0.4 s
//! ```

use crate::view::{Canvas, Rect, Tone, draw_progress_bar, text_width, truncate};

/// The empty columns on each side of a bar.
const GAP_COLUMNS: i32 = 2;

pub struct Bar {
    pub label: String,
    pub amount: u32,
    pub value: String,
    pub tone: Tone,
}

/// Draws `bars` under `title`, and returns the part of `area` below them. A bar is full at `full_amount`.
pub fn draw_bars(canvas: &mut Canvas, area: Rect, title: &str, bars: &[Bar], full_amount: u32) -> Rect {
    canvas.draw_line(area, 0, &truncate(title, area.width), canvas.tone_style(Tone::Dim));
    let label_columns = bars.iter().map(|bar| text_width(&bar.label)).max().unwrap_or(0);
    let value_columns = bars.iter().map(|bar| text_width(&bar.value)).max().unwrap_or(0);
    let mut free = area.skip_rows(1);
    for bar in bars.iter().take(free.height.max(0) as usize) {
        let (row, below) = free.split_top(1);
        let (label_area, rest) = row.split_left(label_columns);
        let (bar_area, value_area) = rest.split_right(value_columns);
        canvas.draw_line(label_area, 0, &bar.label, canvas.tone_style(Tone::Plain));
        draw_progress_bar(
            canvas,
            bar_area.inset(GAP_COLUMNS, 0),
            bar.amount.into(),
            full_amount.into(),
            bar.tone,
        );
        canvas.draw_right_aligned(value_area, 0, &bar.value, canvas.tone_style(Tone::Strong));
        free = below;
    }
    free
}
