//! The framed board of a training exercise, at the size that suits the window.
//!
//! Pieces spawn in the two rows above the playfield. The frame includes the lower of them. The upper one is
//! needed only when the stack is very high, so its blocks are drawn over the top of the frame.

use super::board::draw_cells;
use super::geometry::cells_of_rectangle;
use super::layout::{MAX_SPAWN_ROWS, Scale};
use super::{Canvas, FRAME_ROWS, Rect, Size, Tile, TileGrid, Tone, draw_panel};
use crate::game::{HEIGHT, Point, WIDTH};

/// A shortened board never leaves out this many rows at the top of the playfield. A piece reaches into them
/// when it rotates where it spawned, and that should not make other rows come and go.
const TOP_ROWS_ALWAYS_SHOWN: i32 = 2;

pub struct TrainingBoard<'a> {
    tiles: &'a TileGrid,
    pub scale: Scale,
    /// The `y` coordinates of the rows that are shown, from the top.
    rows: Vec<i32>,
}

impl<'a> TrainingBoard<'a> {
    /// Returns the board with all of its rows.
    pub fn whole(tiles: &'a TileGrid, scale: Scale) -> TrainingBoard<'a> {
        TrainingBoard { tiles, scale, rows: (-MAX_SPAWN_ROWS..HEIGHT).collect() }
    }

    /// Returns the board at normal size without its highest empty rows, so that it is at most `max_height`
    /// high. Returns `None` if too few rows are empty.
    pub fn shortened(tiles: &'a TileGrid, max_height: i32) -> Option<TrainingBoard<'a>> {
        let mut board = TrainingBoard::whole(tiles, Scale::Normal);
        while board.size().height > max_height {
            let can_go = |&y: &i32| y >= TOP_ROWS_ALWAYS_SHOWN && board.is_row_empty(y);
            let index = board.rows.iter().position(can_go)?;
            board.rows.remove(index);
        }
        Some(board)
    }

    /// Returns the size of the board with its frame.
    pub fn size(&self) -> Size {
        let rows_inside = self.rows.len() as i32 - self.rows_over_frame();
        Size::new(self.scale.board_area_width(), self.scale.rows(rows_inside) + FRAME_ROWS)
    }

    /// Returns how many of the board's rows lie on the top of the frame. At half size a character shows two.
    fn rows_over_frame(&self) -> i32 {
        match self.scale {
            Scale::Half => 2,
            Scale::Normal | Scale::Double => 1,
        }
    }

    fn is_row_empty(&self, y: i32) -> bool {
        (0..WIDTH).all(|x| matches!(self.tiles.get(Point::new(x, y)), Tile::Blank | Tile::GridDot))
    }

    /// Draws the board in `area`, which must have its [`size`](TrainingBoard::size). `tone` is the colour of
    /// the frame. The title is left out if a block would cover it.
    pub fn draw(&self, canvas: &mut Canvas, area: Rect, title: &str, tone: Tone) {
        let rows_over_frame = self.rows_over_frame();
        let is_top_free = self.rows[..rows_over_frame as usize].iter().all(|&y| self.is_row_empty(y));
        let inside = draw_panel(canvas, area, if is_top_free { title } else { "" }, tone);

        let origin = Point::new(inside.x, inside.y - self.scale.rows(rows_over_frame));
        let tile_at = |cell: Point| self.tiles.get(Point::new(cell.x, self.rows[cell.y as usize]));
        let cells = cells_of_rectangle(0..WIDTH, 0..self.rows.len() as i32);
        let visible_cells = cells.filter(|&cell| cell.y >= rows_over_frame || tile_at(cell) != Tile::Blank);
        draw_cells(canvas, self.scale, origin, visible_cells, tile_at);
    }
}
