//! Large digits for a score or a clock, and the few large letters that call-outs need.
//!
//! Each character is a picture that is five pixels high. At normal size a pixel is half of a character, so
//! the digits take three rows:
//!
//! ```text
//! ▀▀█ █ █ █▀█ █▀█
//! █▀▀ ▀▀█ █▀█ █ █
//! ▀▀▀   ▀ ▀▀▀ ▀▀▀
//! ```

use crate::view::{Canvas, Rect, Tone, text_width};

/// The rows of one character at normal size. All three have the same width.
type Picture = [&'static str; 3];

const DIGITS: [Picture; 10] = [
    ["█▀█", "█ █", "▀▀▀"],
    ["▄█ ", " █ ", "▀▀▀"],
    ["▀▀█", "█▀▀", "▀▀▀"],
    ["▀▀█", " ▀█", "▀▀▀"],
    ["█ █", "▀▀█", "  ▀"],
    ["█▀▀", "▀▀█", "▀▀▀"],
    ["█▀▀", "█▀█", "▀▀▀"],
    ["▀▀█", "  █", "  ▀"],
    ["█▀█", "█▀█", "▀▀▀"],
    ["█▀█", "▀▀█", "▀▀▀"],
];

fn picture_of(character: char) -> Option<Picture> {
    match character {
        ':' => Some(["▄", "▄", " "]),
        '.' => Some([" ", " ", "▀"]),
        '%' => Some(["▀ █", "▄▀ ", "▀ ▀"]),
        '-' => Some(["  ", "▀▀", "  "]),
        // These are the letters in the names of clears.
        'A' => Some(["▄▀▄", "█▀█", "▀ ▀"]),
        'B' => Some(["█▀▄", "█▀▄", "▀▀ "]),
        'D' => Some(["█▀▄", "█ █", "▀▀ "]),
        'E' => Some(["█▀▀", "█▀ ", "▀▀▀"]),
        'G' => Some(["▄▀▀", "█ █", " ▀▀"]),
        'I' => Some(["▀█▀", " █ ", "▀▀▀"]),
        'L' => Some(["█  ", "█  ", "▀▀▀"]),
        'N' => Some(["█▄ █", "█ ▀█", "▀  ▀"]),
        'O' => Some(["▄▀▄", "█ █", " ▀ "]),
        'P' => Some(["█▀▄", "█▀ ", "▀  "]),
        'Q' => Some(["▄▀▀▄", "█ ▄█", " ▀▀▀"]),
        'R' => Some(["█▀▄", "█▀▄", "▀ ▀"]),
        'S' => Some(["▄▀▀", " ▀▄", "▀▀ "]),
        'T' => Some(["▀█▀", " █ ", " ▀ "]),
        'U' => Some(["█ █", "█ █", "▀▀▀"]),
        ' ' => Some(["", "", ""]),
        _ => Some(DIGITS[character.to_digit(10)? as usize]),
    }
}

/// How large the pixels of large digits are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DigitSize {
    /// A pixel is one column by half a row.
    Normal,
    /// A pixel is two columns by one row.
    Double,
}

impl DigitSize {
    pub fn rows(self) -> i32 {
        match self {
            DigitSize::Normal => 3,
            DigitSize::Double => 5,
        }
    }

    pub fn columns_per_pixel(self) -> i32 {
        match self {
            DigitSize::Normal => 1,
            DigitSize::Double => 2,
        }
    }
}

/// A text that is known to fit in large digits.
#[derive(Clone, Copy)]
pub struct BigText<'a> {
    text: &'a str,
    pub size: DigitSize,
    /// The number of columns that the text takes.
    pub width: i32,
}

impl<'a> BigText<'a> {
    /// Returns `text` at the largest size up to `max_size` that fits in `area`.
    ///
    /// Returns `None` if no size fits, if the terminal has no block characters, or if a character has no
    /// large form. The caller should then write it in ordinary bold. Commas are left out.
    pub fn fit(text: &'a str, max_size: DigitSize, area: Rect, canvas: &Canvas) -> Option<BigText<'a>> {
        if !canvas.appearance.allows_unicode() {
            return None;
        }
        // An empty column of pixels separates each character from the next.
        let mut pixels = -1;
        for character in text.chars().filter(|&character| character != ',') {
            pixels += text_width(picture_of(character)?[0]) + 1;
        }
        let candidates = [max_size, DigitSize::Normal].map(|size| BigText {
            text,
            size,
            width: pixels * size.columns_per_pixel(),
        });
        candidates.into_iter().find(|big| big.width <= area.width && big.size.rows() <= area.height)
    }

    /// Draws the text at the top of `area`, centred between its sides.
    pub fn draw_centred(&self, canvas: &mut Canvas, area: Rect, tone: Tone) {
        self.draw(canvas, area.x + (area.width - self.width) / 2, area.y, tone);
    }

    /// Draws the text with its top left corner in column `x` and row `y`.
    pub fn draw(&self, canvas: &mut Canvas, mut x: i32, y: i32, tone: Tone) {
        let style = canvas.line_style(tone);
        for picture in self.text.chars().filter_map(picture_of) {
            for (row, glyphs) in (0..).zip(picture) {
                match self.size {
                    DigitSize::Normal => canvas.draw_text(x, y + row, glyphs, style),
                    DigitSize::Double => {
                        canvas.draw_text(x, y + 2 * row, &enlarge_half(glyphs, '▀'), style);
                        // The lower half of the last row is always empty.
                        if 2 * row + 1 < self.size.rows() {
                            canvas.draw_text(x, y + 2 * row + 1, &enlarge_half(glyphs, '▄'), style);
                        }
                    }
                }
            }
            x += (text_width(picture[0]) + 1) * self.size.columns_per_pixel();
        }
    }
}

/// Returns the pixels in one half of a row at double size. `half_block` is the character that fills that
/// half.
fn enlarge_half(glyphs: &str, half_block: char) -> String {
    glyphs.chars().map(|glyph| if glyph == '█' || glyph == half_block { "██" } else { "  " }).collect()
}
