//! A grid of dots that is drawn with braille characters, each of which holds two columns by four rows of
//! them.

use crate::game::Point;
use crate::view::{Canvas, Rect, Tone};

pub const DOT_COLUMNS_PER_CHARACTER: i32 = 2;
pub const DOT_ROWS_PER_CHARACTER: i32 = 4;

/// The braille character with no dots. Each dot adds one bit to its code point.
const EMPTY_PATTERN: u32 = 0x2800;
/// The bit of each dot, by its row and its column in the character.
const DOT_BITS: [[u8; 2]; 4] = [[0x01, 0x08], [0x02, 0x10], [0x04, 0x20], [0x40, 0x80]];
const UPPER_HALF_BITS: u8 = 0x1b;

pub struct DotGrid {
    area: Rect,
    /// The dots of each character, row by row.
    patterns: Vec<u8>,
    /// The colour of each character.
    tones: Vec<Tone>,
}

impl DotGrid {
    pub fn new(area: Rect) -> DotGrid {
        let character_count = (area.width * area.height) as usize;
        DotGrid { area, patterns: vec![0; character_count], tones: vec![Tone::Plain; character_count] }
    }

    /// Sets the dots on a straight line between two dots, which are counted from the top left of the grid.
    pub fn add_line(&mut self, from: Point, to: Point, tone: Tone) {
        let steps = (to.x - from.x).abs().max((to.y - from.y).abs()).max(1);
        for step in 0..=steps {
            let fraction = f64::from(step) / f64::from(steps);
            let between = |start: i32, end: i32| start + (f64::from(end - start) * fraction).round() as i32;
            self.add_dot(Point::new(between(from.x, to.x), between(from.y, to.y)), tone);
        }
    }

    fn add_dot(&mut self, dot: Point, tone: Tone) {
        let index = dot.y / DOT_ROWS_PER_CHARACTER * self.area.width + dot.x / DOT_COLUMNS_PER_CHARACTER;
        let bit =
            DOT_BITS[(dot.y % DOT_ROWS_PER_CHARACTER) as usize][(dot.x % DOT_COLUMNS_PER_CHARACTER) as usize];
        // A character has only one colour, so it cannot show the dots of two lines.
        if self.tones[index as usize] != tone {
            self.patterns[index as usize] = 0;
        }
        self.patterns[index as usize] |= bit;
        self.tones[index as usize] = tone;
    }

    /// Draws the characters that have dots. A terminal without braille gets punctuation at about the same
    /// height.
    pub fn draw(&self, canvas: &mut Canvas) {
        let has_braille = canvas.appearance.allows_all_glyphs();
        for (index, &pattern) in (0..).zip(&self.patterns).filter(|(_, pattern)| **pattern != 0) {
            let glyph = if has_braille { braille_glyph(pattern) } else { ascii_glyph(pattern) };
            canvas.draw_char(
                self.area.x + index % self.area.width,
                self.area.y + index / self.area.width,
                glyph,
                canvas.line_style(self.tones[index as usize]),
            );
        }
    }
}

fn braille_glyph(pattern: u8) -> char {
    char::from_u32(EMPTY_PATTERN + u32::from(pattern)).expect("every pattern of eight dots is a character")
}

fn ascii_glyph(pattern: u8) -> char {
    let has_upper_dots = pattern & UPPER_HALF_BITS != 0;
    let has_lower_dots = pattern & !UPPER_HALF_BITS != 0;
    if has_upper_dots && has_lower_dots {
        ':'
    } else if has_upper_dots {
        '\''
    } else {
        '.'
    }
}
