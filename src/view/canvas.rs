//! A grid of styled characters: what every view draws on.

use unicode_width::UnicodeWidthChar;

use super::{Look, Style, Tone};
use crate::game::Point;
use crate::support::text::is_code;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cell {
    pub glyph: char,
    pub style: Style,
}

impl Cell {
    pub const BLANK: Cell = Cell { glyph: ' ', style: Style::PLAIN };
    /// The glyph of the cell that a wide character to its left reaches into.
    pub const COVERED: char = '\0';

    pub fn is_wide(self) -> bool {
        columns_of(self.glyph) > 1
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Size {
    pub width: i32,
    pub height: i32,
}

impl Size {
    pub const fn new(width: i32, height: i32) -> Size {
        Size { width, height }
    }

    pub fn holds(self, other: Size) -> bool {
        self.width >= other.width && self.height >= other.height
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rect {
    pub x: i32,
    pub y: i32,
    pub width: i32,
    pub height: i32,
}

impl Rect {
    pub const fn new(x: i32, y: i32, width: i32, height: i32) -> Rect {
        Rect { x, y, width, height }
    }

    /// The first column past it.
    pub fn right(self) -> i32 {
        self.x + self.width
    }

    /// The first row below it.
    pub fn bottom(self) -> i32 {
        self.y + self.height
    }

    pub fn size(self) -> Size {
        Size::new(self.width, self.height)
    }

    pub fn contains(self, point: Point) -> bool {
        (self.x..self.right()).contains(&point.x) && (self.y..self.bottom()).contains(&point.y)
    }

    pub fn inset(self, columns: i32, rows: i32) -> Rect {
        Rect::new(self.x + columns, self.y + rows, self.width - 2 * columns, self.height - 2 * rows)
    }

    /// What is left under its first rows.
    pub fn below(self, rows: i32) -> Rect {
        Rect { y: self.y + rows, height: self.height - rows, ..self }
    }

    pub fn centre(self, size: Size) -> Rect {
        let (x, y) = (self.x + (self.width - size.width) / 2, self.y + (self.height - size.height) / 2);
        Rect::new(x, y, size.width, size.height)
    }
}

pub fn width_of(text: &str) -> i32 {
    text.chars().map(columns_of).sum()
}

/// Of the ways to say something, longest first, the first that fits. The last if none does.
pub fn fitting<'a>(forms: &[&'a str], width: i32) -> &'a str {
    forms.iter().find(|form| width_of(form) <= width).or(forms.last()).copied().unwrap_or_default()
}

fn columns_of(glyph: char) -> i32 {
    match glyph {
        // Nearly every cell of a frame is one of these, which spares it the tables.
        ' '..='·' | '←'..='↓' | '─'..='▟' => 1,
        _ if is_code(glyph) => 1,
        _ => glyph.width().unwrap_or(1) as i32,
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Canvas {
    pub size: Size,
    /// Where the terminal's cursor shows, if it does.
    pub cursor: Option<Point>,
    /// The last row holds words that a notice must not cover.
    pub has_footer: bool,
    pub look: Look,
    cells: Vec<Cell>,
}

impl Canvas {
    pub fn new(size: Size, look: Look) -> Canvas {
        let cells = vec![Cell::BLANK; (size.width * size.height) as usize];
        Canvas { size, cursor: None, has_footer: false, look, cells }
    }

    /// Makes it blank again, at its present size.
    pub fn clear(&mut self, look: Look) {
        self.cursor = None;
        self.has_footer = false;
        self.look = look;
        self.cells.clear();
        self.cells.resize((self.size.width * self.size.height) as usize, Cell::BLANK);
    }

    pub fn tone(&self, tone: Tone) -> Style {
        self.look.tone(tone)
    }

    pub fn area(&self) -> Rect {
        Rect::new(0, 0, self.size.width, self.size.height)
    }

    pub fn cells(&self) -> &[Cell] {
        &self.cells
    }

    /// What falls outside is left out, and so is a character of no width.
    pub fn put(&mut self, x: i32, y: i32, glyph: char, style: Style) {
        let columns = columns_of(glyph);
        if columns == 0 || x < 0 || x + columns > self.size.width || !(0..self.size.height).contains(&y) {
            return;
        }
        let first = (y * self.size.width + x) as usize;
        let past = first + columns as usize;
        // Half of a wide character cannot stay.
        if self.cells[first].glyph == Cell::COVERED {
            self.cells[first - 1] = Cell::BLANK;
        }
        if self.cells.get(past).is_some_and(|next| next.glyph == Cell::COVERED) {
            self.cells[past] = Cell::BLANK;
        }
        let shown = showable(glyph, self.look.unicode());
        self.cells[first] = Cell { glyph: shown, style };
        for index in first + 1..past {
            self.cells[index] = Cell { glyph: if shown == glyph { Cell::COVERED } else { shown }, style };
        }
    }

    pub fn text(&mut self, x: i32, y: i32, text: &str, style: Style) {
        self.line(Rect::new(x, y, self.size.width - x, 1), 0, text, style);
    }

    /// Text in one row of an area, cut to its width.
    pub fn line(&mut self, area: Rect, row: i32, text: &str, style: Style) {
        let mut x = area.x;
        for glyph in text.chars().filter(|_| (0..area.height).contains(&row)) {
            let next = x + columns_of(glyph);
            if next > area.right() {
                return;
            }
            self.put(x, area.y + row, glyph, style);
            x = next;
        }
    }

    pub fn centred(&mut self, area: Rect, row: i32, text: &str, style: Style) {
        self.line(area.inset(((area.width - width_of(text)) / 2).max(0), 0), row, text, style);
    }

    pub fn fill(&mut self, area: Rect, glyph: char, style: Style) {
        for y in area.y..area.bottom() {
            for x in area.x..area.right() {
                self.put(x, y, glyph, style);
            }
        }
    }

    /// A thin line along the edge of an area.
    pub fn frame(&mut self, area: Rect, style: Style) {
        let (right, bottom) = (area.right() - 1, area.bottom() - 1);
        for (y, first, last) in [(area.y, '┌', '┐'), (bottom, '└', '┘')] {
            self.fill(Rect { y, height: 1, ..area }, '─', style);
            self.put(area.x, y, first, style);
            self.put(right, y, last, style);
        }
        for x in [area.x, right] {
            self.fill(Rect::new(x, area.y + 1, 1, area.height - 2), '│', style);
        }
    }
}

/// A character that the terminal can show and will not obey, whatever text it came from.
pub fn showable(glyph: char, unicode: bool) -> char {
    match glyph {
        ' '..='~' => glyph,
        '\u{AD}' => '-',
        _ if unicode && !is_code(glyph) => glyph,
        '·' | '…' => '.',
        '─' => '-',
        '│' => '|',
        '┌' | '┐' | '└' | '┘' => '+',
        '█' => '#',
        '▒' => '%',
        '▀' => '"',
        '▁'..='▃' => '_',
        '▄'..='▇' => 'o',
        '←' => '<',
        '→' => '>',
        '↑' => '^',
        '↓' => 'v',
        _ => '?',
    }
}
