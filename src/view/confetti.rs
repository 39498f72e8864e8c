//! The confetti that falls through the window when the player has something to celebrate.

use std::time::Duration;

use super::scatter::scatter;
use super::{Canvas, Rect, Tone};
use crate::game::{PieceKind, Point};

/// The time between two frames of the confetti.
pub const CONFETTI_STEP: Duration = Duration::from_millis(60);
/// The number of steps after which the last piece of confetti has left the window.
pub const CONFETTI_STEP_COUNT: u32 = 44;

/// There is one piece of confetti for this many characters of the window, up to [`MAX_PIECES`].
const CHARACTERS_PER_PIECE: i32 = 16;
const MAX_PIECES: i32 = 300;
/// The fewest steps in which a piece falls through the window. The slowest take twice as long.
const MIN_FALL_STEPS: u32 = 14;
/// The steps after which a piece drifts to the other side.
const STEPS_PER_SWAY: u32 = 5;
const GLYPHS: [char; 4] = ['▀', '▄', '•', '*'];

/// Draws one step of the confetti in the blank parts of the window. It stays out of the area `card`.
pub fn draw_confetti(canvas: &mut Canvas, step: u32, card: Rect) {
    let window = canvas.area();
    let piece_count = (window.width * window.height / CHARACTERS_PER_PIECE).min(MAX_PIECES);
    for index in 0..piece_count as u32 {
        let [column, delay, slowness, look] = scatter(0, index);
        let fall_steps = MIN_FALL_STEPS + slowness % MIN_FALL_STEPS;
        let first_step = delay % (CONFETTI_STEP_COUNT - fall_steps);
        let Some(steps_fallen) = step.checked_sub(first_step) else { continue };

        let sway = (steps_fallen / STEPS_PER_SWAY % 2) as i32;
        let x = column as i32 % window.width + sway;
        let y = steps_fallen as i32 * window.height / fall_steps as i32;
        // A piece between two words would read as part of the text, so its neighbours must be blank too.
        let is_clear = (x - 1..=x + 1).all(|x| canvas.is_blank_at(Point::new(x, y)));
        if is_clear && !card.contains(Point::new(x, y)) {
            let colour = PieceKind::ALL[look as usize % PieceKind::ALL.len()].colour();
            let glyph = GLYPHS[look as usize % GLYPHS.len()];
            canvas.draw_char(x, y, glyph, canvas.line_style(Tone::Block(colour)));
        }
    }
}
