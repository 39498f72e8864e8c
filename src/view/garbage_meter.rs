//! The bar beside a board that shows the garbage which is waiting to rise into it.
//!
//! It has a segment for each attack. The lowest is the oldest, and is red because it rises first. The others
//! alternate between two colours, and each ends in a small gap, so that they can be counted without colour
//! too. Under rules that make garbage wait, a segment is only shaded until its rows can rise.

use super::layout::Scale;
use super::{Canvas, Rect, Tone};
use crate::game::Game;

/// Draws the meter upwards from the bottom of `column`, which is one character wide and as high as the
/// playfield.
pub fn draw_garbage_meter(canvas: &mut Canvas, mut column: Rect, game: &Game, scale: Scale) {
    let mut ready_rows_left = game.ready_garbage_rows();
    for (index, garbage_rows) in game.incoming_garbage.attack_sizes().into_iter().enumerate() {
        // All the rows of an attack become ready together.
        let is_ready = ready_rows_left > 0;
        ready_rows_left = ready_rows_left.saturating_sub(garbage_rows);
        let tone = if index == 0 {
            Tone::Bad
        } else if index % 2 == 1 {
            Tone::Gold
        } else {
            Tone::Warning
        };
        // At half size, two rows of the board share a row of the terminal. A single one must still show.
        let terminal_rows = scale.rows(garbage_rows as i32).max(1);
        let (above, segment) = column.split_bottom(terminal_rows);
        if is_ready {
            let (top, rest) = segment.split_top(1);
            canvas.fill(top, '▆', canvas.line_style(tone));
            canvas.fill(rest, '█', canvas.line_style(tone));
        } else {
            canvas.fill(segment, '░', canvas.line_style(tone));
        }
        column = above;
    }
}
