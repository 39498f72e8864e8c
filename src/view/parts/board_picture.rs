//! The lowest rows of a board in a frame, as an illustration or a preview.

use super::{FRAME_ROWS, draw_panel};
use crate::game::{HEIGHT, Point, WIDTH};
use crate::view::board::draw_cells;
use crate::view::geometry::cells_of_rectangle;
use crate::view::layout::Scale;
use crate::view::{Canvas, Rect, Size, TileGrid, Tone};

pub struct BoardPicture<'a> {
    pub tiles: &'a TileGrid,
    /// How many of the board's rows are shown, counted from the floor. It must be even, because at half size
    /// a character shows two rows.
    pub row_count: i32,
    pub title: &'a str,
    /// The colour of the frame.
    pub tone: Tone,
}

impl BoardPicture<'_> {
    /// Draws the picture as large as it fits, centred at the top of `area`. Returns the part of the area
    /// below it, which is all of it if the picture does not fit at all.
    pub fn draw(&self, canvas: &mut Canvas, area: Rect) -> Rect {
        let size_at =
            |scale: Scale| Size::new(scale.board_area_width(), scale.rows(self.row_count) + FRAME_ROWS);
        let fits = |scale: &Scale| area.size().is_at_least(size_at(*scale));
        let Some(scale) = [Scale::Double, Scale::Normal, Scale::Half].into_iter().find(fits) else {
            return area;
        };

        let frame = Rect { y: area.y, ..area.centred(size_at(scale)) };
        let inside = draw_panel(canvas, frame, self.title, self.tone);
        let first_row = Point::new(0, HEIGHT - self.row_count);
        let cells = cells_of_rectangle(0..WIDTH, 0..self.row_count);
        draw_cells(canvas, scale, Point::new(inside.x, inside.y), cells, |cell| {
            self.tiles.get(cell + first_row)
        });
        area.skip_rows(frame.height)
    }
}
