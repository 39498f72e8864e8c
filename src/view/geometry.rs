//! Sizes and rectangles, measured in the terminal's columns and rows.
//!
//! The origin is the top left corner of the window, and `y` grows downwards. All values are signed, so that
//! layout code can subtract freely: an area whose width or height is negative simply has no room for text.

use std::ops::Range;

use crate::game::Point;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Size {
    pub width: i32,
    pub height: i32,
}

impl Size {
    pub const fn new(width: i32, height: i32) -> Size {
        Size { width, height }
    }

    /// Returns whether this size is at least as wide and as high as `other`.
    pub fn is_at_least(self, other: Size) -> bool {
        self.width >= other.width && self.height >= other.height
    }
}

/// A rectangle whose top left corner is in column `x` and row `y`.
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

    /// Returns the first column to the right of the rectangle.
    pub fn right(self) -> i32 {
        self.x + self.width
    }

    /// Returns the first row below the rectangle.
    pub fn bottom(self) -> i32 {
        self.y + self.height
    }

    pub fn size(self) -> Size {
        Size::new(self.width, self.height)
    }

    pub fn contains(self, point: Point) -> bool {
        (self.x..self.right()).contains(&point.x) && (self.y..self.bottom()).contains(&point.y)
    }

    /// Returns whether the two rectangles have a position in common.
    pub fn overlaps(self, other: Rect) -> bool {
        self.x.max(other.x) < self.right().min(other.right())
            && self.y.max(other.y) < self.bottom().min(other.bottom())
    }

    /// Shrinks the rectangle by `columns` on both sides, and by `rows` at both the top and the bottom.
    /// Negative amounts make it grow.
    pub fn inset(self, columns: i32, rows: i32) -> Rect {
        Rect::new(self.x + columns, self.y + rows, self.width - 2 * columns, self.height - 2 * rows)
    }

    /// Returns the rectangle without its first `rows` rows. A negative number extends it upwards.
    pub fn skip_rows(self, rows: i32) -> Rect {
        Rect { y: self.y + rows, height: self.height - rows, ..self }
    }

    /// Returns the rectangle without its first `columns` columns.
    pub fn skip_columns(self, columns: i32) -> Rect {
        Rect { x: self.x + columns, width: self.width - columns, ..self }
    }

    /// Returns the first `rows` rows of the rectangle, or all of it if it has fewer.
    pub fn first_rows(self, rows: i32) -> Rect {
        Rect { height: rows.min(self.height).max(0), ..self }
    }

    /// Returns the first `rows` rows, or as many as there are, and the rest of the rectangle below them.
    pub fn split_top(self, rows: i32) -> (Rect, Rect) {
        let top = self.first_rows(rows);
        (top, self.skip_rows(top.height))
    }

    /// Returns the rectangle without its last `rows` rows, and those rows, or as many as there are.
    pub fn split_bottom(self, rows: i32) -> (Rect, Rect) {
        self.split_top(self.height - rows)
    }

    /// Returns the first `columns` columns, or as many as there are, and the rest of the rectangle to their
    /// right.
    pub fn split_left(self, columns: i32) -> (Rect, Rect) {
        let left = Rect { width: columns.min(self.width).max(0), ..self };
        (left, self.skip_columns(left.width))
    }

    /// Returns the rectangle without its last `columns` columns, and those columns, or as many as there are.
    pub fn split_right(self, columns: i32) -> (Rect, Rect) {
        self.split_left(self.width - columns)
    }

    /// Splits the rectangle into `count` parts side by side, whose widths differ by at most one column.
    pub fn split_evenly(self, count: usize) -> Vec<Rect> {
        let count = count as i32;
        let edge = |index: i32| self.x + self.width * index / count;
        (0..count)
            .map(|index| Rect { x: edge(index), width: edge(index + 1) - edge(index), ..self })
            .collect()
    }

    pub fn last_row(self) -> Rect {
        self.skip_rows(self.height - 1)
    }

    /// Returns the last `rows` rows of the rectangle, or all of it if it has fewer.
    pub fn last_rows(self, rows: i32) -> Rect {
        self.skip_rows((self.height - rows).max(0))
    }

    /// Returns a rectangle of the given size that is centred in this one.
    pub fn centred(self, size: Size) -> Rect {
        let x = self.x + (self.width - size.width) / 2;
        let y = self.y + (self.height - size.height) / 2;
        Rect::new(x, y, size.width, size.height)
    }
}

/// Returns every point that is in one of `columns` and one of `rows`, row by row from the top. The views use
/// it for the cells of a board.
#[inline]
pub fn cells_of_rectangle(columns: Range<i32>, rows: Range<i32>) -> impl Iterator<Item = Point> {
    rows.flat_map(move |y| columns.clone().map(move |x| Point::new(x, y)))
}
