//! A thin bar that shows how much of something is done.

use crate::view::{Canvas, ColourDepth, Rect, Tone};

/// Draws a bar in the first row of `area`, of which the fraction `done / total` is in the colour of `tone`.
/// The fraction is rounded down, so the bar is full only when everything is done.
pub fn draw_progress_bar(canvas: &mut Canvas, area: Rect, done: u64, total: u64, tone: Tone) {
    let bar = area.first_rows(1);
    let filled_columns = u128::from(done.min(total)) * bar.width.max(0) as u128 / u128::from(total.max(1));
    let (filled, rest) = bar.split_left(filled_columns as i32);
    // Without a faint grey, the rest of the bar must differ in its shape.
    let has_faint_grey = canvas.appearance.capabilities.colour_depth == ColourDepth::Full
        && canvas.appearance.allows_unicode();
    let rest_glyph = if has_faint_grey { '━' } else { '─' };
    canvas.fill(filled, '━', canvas.line_style(tone));
    canvas.fill(rest, rest_glyph, canvas.line_style(Tone::Faint));
}
