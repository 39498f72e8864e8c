//! Bar charts and progress bars made of block characters.
//!
//! The functions return plain strings, so that both the full-screen interface and the commands that print
//! text can show them.

use std::iter::repeat_n;
use std::ops::RangeInclusive;

use super::{Size, text_width};

/// The heights of bars are measured in eighths of a row, which is the finest step that block characters have.
const EIGHTHS_PER_ROW: i32 = 8;
/// The character that is filled from the bottom by each number of eighths, from 0 to 8.
const BLOCK_BY_EIGHTHS: [char; 9] = [' ', '▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'];
/// The columns that [`bar_chart_with_axis`] reserves for its vertical axis and the labels on it.
pub const AXIS_WIDTH: i32 = 11;
/// The greatest width of one bar.
const MAX_BAR_COLUMNS: usize = 8;

/// Returns the rows of a chart that has one vertical bar for each value, with the top row first.
///
/// Every value must lie in `range`. Its start gives the shortest bar that is visible, and its end gives a bar
/// of the full height. The bars are as wide as `size` allows, but at least one column each.
pub fn bar_chart(values: &[u64], range: RangeInclusive<u64>, size: Size) -> Vec<String> {
    let columns_per_value = size.width.max(0) as usize / values.len().max(1);
    let bar_columns = columns_per_value.clamp(1, MAX_BAR_COLUMNS);

    let mut lines = Vec::new();
    for rows_below in (0..size.height).rev() {
        let mut line = String::new();
        for &value in values {
            let bar_eighths = bar_height_in_eighths(value, &range, size.height);
            let eighths_in_row = (bar_eighths - EIGHTHS_PER_ROW * rows_below).clamp(0, EIGHTHS_PER_ROW);
            let glyph = BLOCK_BY_EIGHTHS[eighths_in_row as usize];
            line.extend(repeat_n(glyph, bar_columns));
        }
        lines.push(line);
    }
    lines
}

/// Returns the height of the bar for `value`: from one eighth at the start of `range` to all of `chart_rows`
/// at its end. If the range holds only one value, the bar has half of the full height.
fn bar_height_in_eighths(value: u64, range: &RangeInclusive<u64>, chart_rows: i32) -> i32 {
    // Every bar has one eighth, so that it is visible. Only the extra ones depend on the value.
    let max_extra_eighths = (EIGHTHS_PER_ROW * chart_rows - 1) as u128;
    let range_length = u128::from(range.end() - range.start());
    let above_start = u128::from(value - range.start());
    let scaled = (above_start * max_extra_eighths).checked_div(range_length);
    let extra_eighths = scaled.unwrap_or(max_extra_eighths / 2);
    1 + extra_eighths as i32
}

/// Returns the rows of a bar chart with a vertical axis, with the top row first. The axis runs from the
/// lowest value to the highest, and `format_value` makes the labels for those two.
///
/// ```text
/// 900 │    ▃▃██
///     │  ▅▅████
/// 250 │▁▁██████
/// ```
pub fn bar_chart_with_axis(values: &[u64], size: Size, format_value: impl Fn(u64) -> String) -> Vec<String> {
    let highest = values.iter().copied().max().unwrap_or(0);
    let lowest = values.iter().copied().min().unwrap_or(0);
    let highest_label = format_value(highest);
    let lowest_label = format_value(lowest);
    let label_width = text_width(&highest_label).max(text_width(&lowest_label)) as usize;

    // If all values are equal, the bars reach halfway up and the only label is there.
    let highest_label_row = if highest == lowest { size.height / 2 } else { 0 };
    let label_for_row = |row: i32| {
        if row == highest_label_row {
            highest_label.as_str()
        } else if row == size.height - 1 && highest != lowest {
            lowest_label.as_str()
        } else {
            ""
        }
    };

    let bar_lines = bar_chart(values, lowest..=highest, Size { width: size.width - AXIS_WIDTH, ..size });
    (0..).zip(bar_lines).map(|(row, line)| format!("{:>label_width$} │{line}", label_for_row(row))).collect()
}

/// Returns a horizontal bar of `width` columns, of which the fraction `done / total` is filled, rounded down.
pub fn progress_bar(done: u32, total: u32, width: i32) -> String {
    let columns = width.max(0) as u64;
    let filled_columns = u64::from(done) * columns / u64::from(total.max(1));
    (0..columns).map(|column| if column < filled_columns { '█' } else { '─' }).collect()
}
