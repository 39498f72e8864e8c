//! The message that takes the place of a screen when the window is too small for it.

use super::{Canvas, Size, Style};
use crate::support::text::wrap;

/// Says that the window must have at least the size `needed`, and whether the game is paused meanwhile,
/// which a network match never is. The message gets shorter as the window gets smaller.
pub fn draw_too_small(canvas: &mut Canvas, needed: Size, is_paused: bool) {
    let size_text = format!("{}x{}", needed.width, needed.height);
    let state = if is_paused { "Paused" } else { "Not paused" };
    let long = format!("{state}. The window needs to be {size_text} or more.");
    let short = format!("{state}: needs {size_text}");

    let width = canvas.size.width as usize;
    let rows_for = |message: &str| wrap(message, width).len() as i32;
    let fits = |message: &&String| rows_for(message) <= canvas.size.height;
    let message = [&long, &short].into_iter().find(fits).unwrap_or(&size_text);
    for (y, line) in (0..).zip(wrap(message, width)) {
        canvas.draw_text(0, y, &line, Style::PLAIN);
    }
}
