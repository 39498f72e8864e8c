//! Paints or erases the cells that the mouse passes over in the board editor while its button is held.

use crate::game::{Block, Board, Point};

/// One drag of the mouse, from the press of a button to its release.
pub struct BrushStroke {
    /// What every cell on the way is set to. It is `None` for a stroke that erases.
    contents: Option<Block>,
    /// The cell where the mouse was last reported. It may be off the board, since a stroke can leave the
    /// board and come back.
    last_cell: Point,
}

/// Returns whether a cell is in the visible part of the board. The hidden rows above it have a negative `y`.
pub fn is_paintable(cell: Point) -> bool {
    let is_outside_board = Board::is_wall(cell);
    !is_outside_board && cell.y >= 0
}

impl BrushStroke {
    /// Begins a stroke at `start`. Nothing is painted until [`BrushStroke::extend_to`] is called.
    pub fn new(start: Point, contents: Option<Block>) -> BrushStroke {
        BrushStroke { contents, last_cell: start }
    }

    /// Sets every cell on the straight line from the last cell to `end`, including both. A terminal does not
    /// report every cell that a fast mouse passes over, so setting only `end` would leave gaps.
    pub fn extend_to(&mut self, end: Point, board: &mut Board) {
        let start = self.last_cell;
        self.last_cell = end;

        let distance_x = end.x - start.x;
        let distance_y = end.y - start.y;
        // Each step advances one cell along the longer axis. The minimum of one step avoids dividing by zero
        // when the mouse has not moved.
        let step_count = distance_x.abs().max(distance_y.abs()).max(1);
        for step in 0..=step_count {
            let offset_at_step = |distance: i32| {
                let exact_offset = f64::from(distance) * f64::from(step) / f64::from(step_count);
                exact_offset.round() as i32
            };
            let cell = start + Point::new(offset_at_step(distance_x), offset_at_step(distance_y));
            if is_paintable(cell) {
                board.set_block(cell, self.contents);
            }
        }
    }
}
