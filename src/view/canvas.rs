//! The grid of styled characters that every view (the drawing code of a screen or a panel) draws on.
//!
//! A canvas holds one frame (one picture of the whole window), which the `terminal` module writes out
//! afterwards. Drawing is clipped to the canvas and control codes are replaced, so a view can draw any text
//! at any position.
//!
//! A canvas also carries two things that belong to a frame. The *notice* is a passing message that the screen
//! is to find room for. The *click targets* say what a click means in each part of the window.

use std::ops::Range;

use super::cell::{Cell, PackedCell};
use super::glyphs::{console_substitute, glyph_width, is_drawing_glyph, is_printable_ascii};
#[cfg(test)]
use super::overlaps::OverlapLog;
use super::piece_redraw::DrawnBoard;
use super::{Appearance, Click, Note, Rect, Size, Style, Tone, displayable_glyph, text_width};
use crate::game::Point;

/// One frame: a [`Cell`] for every position in the window.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Canvas {
    /// The size of the window. After changing it, call [`Canvas::clear`] before drawing.
    pub size: Size,
    /// The position of the terminal's cursor, or `None` to hide the cursor.
    pub cursor: Option<Point>,
    /// The passing message that has yet to be drawn in this frame. Whatever draws it takes it from here.
    pub notice: Option<Note>,
    /// The theme and the display settings that this frame is drawn with.
    pub appearance: Appearance,
    /// The cells, row by row from the top. Each is packed into an integer, which is faster to store and
    /// compare.
    cells: Vec<PackedCell>,
    /// Whether a character that is two columns wide has been drawn in this frame. From then on, every write
    /// must check whether it overwrites half of one.
    has_wide_characters: bool,
    /// The areas that can be clicked. Where two overlap, the later one counts.
    click_targets: Vec<(Rect, Click)>,
    /// The boards of the games in this frame, in the order in which they were drawn. One that is hidden, or
    /// partly covered, is `None`.
    pub(super) drawn_boards: Vec<Option<DrawnBoard>>,
    /// Where text has been covered or cut off, which tests check for.
    #[cfg(test)]
    pub overlap_log: OverlapLog,
}

impl Canvas {
    /// Creates a blank canvas.
    pub fn new(size: Size, appearance: Appearance) -> Canvas {
        let cells = vec![Cell::BLANK.pack(); (size.width * size.height) as usize];
        Canvas {
            size,
            cursor: None,
            notice: None,
            appearance,
            cells,
            has_wide_characters: false,
            click_targets: Vec::new(),
            drawn_boards: Vec::new(),
            #[cfg(test)]
            overlap_log: OverlapLog::default(),
        }
    }

    /// Makes the canvas blank for a new frame at its current size, reusing its memory.
    pub fn clear(&mut self, appearance: Appearance) {
        self.cursor = None;
        self.notice = None;
        self.has_wide_characters = false;
        self.click_targets.clear();
        self.drawn_boards.clear();
        #[cfg(test)]
        self.overlap_log.clear();
        self.appearance = appearance;
        self.cells.clear();
        self.cells.resize((self.size.width * self.size.height) as usize, Cell::BLANK.pack());
    }

    /// Returns the colour and attributes for a [`Tone`], which is the role of a text, such as a title or a
    /// warning.
    pub fn tone_style(&self, tone: Tone) -> Style {
        self.appearance.tone_style(tone)
    }

    /// Returns the style for lines and large digits in a [`Tone`].
    pub fn line_style(&self, tone: Tone) -> Style {
        self.appearance.line_style(tone)
    }

    /// Says what a click in `area` means, until the next frame.
    pub fn add_click_target(&mut self, area: Rect, click: Click) {
        self.click_targets.push((area, click));
    }

    /// Returns what a click at `position` means in this frame, if anything.
    pub fn click_at(&self, position: Point) -> Option<&Click> {
        let (_, click) = self.click_targets.iter().rfind(|(area, _)| area.contains(position))?;
        Some(click)
    }

    /// Returns the rectangle that covers the whole canvas.
    pub fn area(&self) -> Rect {
        Rect::new(0, 0, self.size.width, self.size.height)
    }

    /// Returns all cells, row by row from the top.
    pub fn packed_cells(&self) -> &[PackedCell] {
        &self.cells
    }

    /// Returns whether `position` is on the canvas and nothing has been drawn there.
    pub fn is_blank_at(&self, position: Point) -> bool {
        self.area().contains(position)
            && self.cells[(position.y * self.size.width + position.x) as usize] == Cell::BLANK.pack()
    }

    #[cfg(test)]
    pub fn cells(&self) -> Vec<Cell> {
        self.cells.iter().copied().map(Cell::unpack).collect()
    }

    /// Draws one character of a picture. Nothing is drawn if it has no width, or if any part of it is outside
    /// the canvas.
    #[inline]
    pub fn draw_char(&mut self, x: i32, y: i32, glyph: char, style: Style) {
        #[cfg(test)]
        self.overlap_log.record_picture(Point::new(x, y), glyph);
        self.store_char(x, y, glyph, style);
    }

    /// Draws a row of characters that are part of a picture, such as a block, and each one column wide.
    /// Unlike text, a picture may be covered by what is drawn later.
    #[inline]
    pub fn draw_picture(&mut self, x: i32, y: i32, glyphs: &str, style: Style) {
        for (glyph_x, glyph) in (x..).zip(glyphs.chars()) {
            self.draw_char(glyph_x, y, glyph, style);
        }
    }

    #[inline]
    fn store_char(&mut self, x: i32, y: i32, glyph: char, style: Style) {
        if !(0..self.size.width).contains(&x) || !(0..self.size.height).contains(&y) {
            return;
        }
        let index = (y * self.size.width + x) as usize;
        if self.can_store_unchecked(glyph) {
            self.cells[index] = Cell { glyph, style }.pack();
            return;
        }
        let width = glyph_width(glyph);
        if width > 0 && x + width <= self.size.width {
            self.replace_cells(index..index + width as usize, glyph, style);
        }
    }

    /// Returns whether `glyph` can go into a cell as it is, without the checks of [`Canvas::replace_cells`].
    /// That is so for nearly all of a frame's characters. Their speed matters, because the effect of a key
    /// press shows only when the whole frame has been drawn.
    #[inline]
    fn can_store_unchecked(&self, glyph: char) -> bool {
        // The drawing glyphs are the dots, arrows, lines and blocks that the views use. All are one column
        // wide.
        let is_safe =
            is_printable_ascii(glyph) || (is_drawing_glyph(glyph) && self.appearance.allows_all_glyphs());
        is_safe && !self.has_wide_characters
    }

    /// Draws any character in the cells at `indices`, which must be as many as the character is wide.
    #[cold]
    fn replace_cells(&mut self, indices: Range<usize>, glyph: char, style: Style) {
        // A terminal cannot show half of a wide character, so overwriting either half erases the other.
        if self.is_wide_continuation(indices.start) {
            self.cells[indices.start - 1] = Cell::BLANK.pack();
        }
        if self.is_wide_continuation(indices.end) {
            self.cells[indices.end] = Cell::BLANK.pack();
        }

        // This substitutes ASCII for a control code, and for any other character that may not be shown.
        let mut displayed = displayable_glyph(glyph, self.appearance.allows_unicode());
        if !self.appearance.allows_all_glyphs() {
            displayed = console_substitute(displayed);
        }
        self.cells[indices.start] = Cell { glyph: displayed, style }.pack();
        // A wide character's second column holds a placeholder. If the character could not be displayed, its
        // substitute is narrow, and is repeated to fill the same columns.
        let filler = if displayed == glyph { Cell::WIDE_CONTINUATION } else { displayed };
        for index in indices.skip(1) {
            self.cells[index] = Cell { glyph: filler, style }.pack();
            self.has_wide_characters = true;
        }
    }

    /// Returns whether the cell at `index` is the second column of a wide character.
    fn is_wide_continuation(&self, index: usize) -> bool {
        self.cells.get(index).is_some_and(|&packed| Cell::unpack(packed).glyph == Cell::WIDE_CONTINUATION)
    }

    /// Draws a line of text that starts at `x`, `y`, and cuts it off at the edge of the canvas.
    pub fn draw_text(&mut self, x: i32, y: i32, text: &str, style: Style) {
        let rest_of_row = Rect::new(x, y, self.size.width - x, 1);
        self.draw_line(rest_of_row, 0, text, style);
    }

    /// Draws a line of text at the left edge of `area`, and cuts it off at the right edge. `row` is counted
    /// from the top of the area, and nothing is drawn if the area has no such row.
    pub fn draw_line(&mut self, area: Rect, row: i32, text: &str, style: Style) {
        let y = area.y + row;
        if !(0..area.height).contains(&row) || !(0..self.size.height).contains(&y) {
            return;
        }
        let right_edge = area.right().min(self.size.width);
        #[cfg(test)]
        self.overlap_log.record_text(Point::new(area.x, y), right_edge, text);
        let mut x = area.x;
        for glyph in text.chars() {
            if self.can_store_unchecked(glyph) && (0..right_edge).contains(&x) {
                self.cells[(y * self.size.width + x) as usize] = Cell { glyph, style }.pack();
                x += 1;
                continue;
            }
            let next_x = x + glyph_width(glyph);
            if next_x > right_edge {
                return;
            }
            self.store_char(x, y, glyph, style);
            x = next_x;
        }
    }

    /// Draws a line of text like [`Canvas::draw_line`], but centred in the row.
    pub fn draw_centred(&mut self, area: Rect, row: i32, text: &str, style: Style) {
        let margin = ((area.width - text_width(text)) / 2).max(0);
        self.draw_line(area.inset(margin, 0), row, text, style);
    }

    /// Draws a line of text like [`Canvas::draw_line`], but at the right edge of `area`.
    pub fn draw_right_aligned(&mut self, area: Rect, row: i32, text: &str, style: Style) {
        let margin = (area.width - text_width(text)).max(0);
        self.draw_line(area.skip_columns(margin), row, text, style);
    }

    pub fn fill(&mut self, area: Rect, glyph: char, style: Style) {
        for y in area.y..area.bottom() {
            for x in area.x..area.right() {
                self.draw_char(x, y, glyph, style);
            }
        }
    }

    /// Makes an area blank.
    pub fn erase(&mut self, area: Rect) {
        self.fill(area, ' ', Style::PLAIN);
    }

    /// Draws a thin box with rounded corners in the outermost rows and columns of `area`.
    pub fn draw_box(&mut self, area: Rect, style: Style) {
        self.draw_box_with(&THIN_BOX, area, style);
    }

    pub(super) fn draw_box_with(&mut self, glyphs: &BoxGlyphs, area: Rect, style: Style) {
        let last_x = area.right() - 1;
        let last_y = area.bottom() - 1;
        for (y, [left_corner, right_corner]) in
            [(area.y, glyphs.top_corners), (last_y, glyphs.bottom_corners)]
        {
            self.fill(Rect { y, height: 1, ..area }, glyphs.horizontal, style);
            self.draw_char(area.x, y, left_corner, style);
            self.draw_char(last_x, y, right_corner, style);
        }
        for x in [area.x, last_x] {
            self.fill(Rect::new(x, area.y + 1, 1, area.height - 2), glyphs.vertical, style);
        }
    }
}

/// The characters that a box is drawn with. Each pair of corners has the left one first.
pub(super) struct BoxGlyphs {
    horizontal: char,
    vertical: char,
    top_corners: [char; 2],
    bottom_corners: [char; 2],
}

pub(super) const THIN_BOX: BoxGlyphs =
    BoxGlyphs {
        horizontal: '─', vertical: '│', top_corners: ['╭', '╮'], bottom_corners: ['╰', '╯']
    };
pub(super) const HEAVY_BOX: BoxGlyphs =
    BoxGlyphs {
        horizontal: '━', vertical: '┃', top_corners: ['┏', '┓'], bottom_corners: ['┗', '┛']
    };
