//! The game's name, with each letter in the colour of a piece.

use crate::game::BlockColour;
use crate::view::{Canvas, Size, Tone, text_width};

/// The size of the large logo.
pub const LOGO_SIZE: Size = Size::new(23, 3);
/// The width of the logo in ordinary letters.
pub const SMALL_LOGO_COLUMNS: i32 = LETTERS.len() as i32;

struct Letter {
    text: &'static str,
    /// The rows of the letter in the large logo.
    picture: [&'static str; 3],
    colour: BlockColour,
}

const LETTERS: [Letter; 6] = [
    Letter { text: "m", picture: ["     ", "█▀█▀█", "█ █ █"], colour: BlockColour::Red },
    Letter { text: "o", picture: ["   ", "█▀█", "█▄█"], colour: BlockColour::Orange },
    Letter { text: "d", picture: ["  █", "█▀█", "█▄█"], colour: BlockColour::Yellow },
    Letter { text: "o", picture: ["   ", "█▀█", "█▄█"], colour: BlockColour::Green },
    Letter { text: "k", picture: ["█  ", "█▄▀", "█ █"], colour: BlockColour::Cyan },
    Letter { text: "i", picture: ["▀", "█", "█"], colour: BlockColour::Purple },
];

/// Draws the large logo with its top left corner in column `x` and row `y`. A terminal that has no block
/// characters gets the small logo in the last of its rows.
pub fn draw_logo(canvas: &mut Canvas, mut x: i32, y: i32) {
    if !canvas.appearance.allows_unicode() {
        draw_small_logo(canvas, x, y + LOGO_SIZE.height - 1);
        return;
    }
    for letter in &LETTERS {
        let style = canvas.line_style(Tone::Block(letter.colour));
        for (row_y, glyphs) in (y..).zip(letter.picture) {
            canvas.draw_text(x, row_y, glyphs, style);
        }
        x += text_width(letter.picture[0]) + 1;
    }
}

/// Draws the logo in ordinary letters.
pub fn draw_small_logo(canvas: &mut Canvas, x: i32, y: i32) {
    for (letter_x, letter) in (x..).zip(&LETTERS) {
        canvas.draw_text(letter_x, y, letter.text, canvas.tone_style(Tone::Block(letter.colour)));
    }
}
