//! The held and the next pieces of a training exercise, with the letters that its instructions call them by.

use super::layout::Scale;
use super::parts::{draw_letter, draw_shape};
use super::{Canvas, Rect, Size, Tone, draw_panel, text_width};
use crate::game::PieceKind;

/// The size, in cells, that every piece fits in when it spawns.
const PIECE_CELLS: Size = Size::new(4, 2);

/// A titled list of pieces, such as `HOLD` or `NEXT`.
pub struct LetteredPieces<'a> {
    pub title: &'a str,
    pub kinds: &'a [PieceKind],
}

impl LetteredPieces<'_> {
    /// Returns the width of the frame that [`LetteredPieces::draw_in_frame`] draws.
    pub fn frame_width(scale: Scale) -> i32 {
        // The letter is as wide as a cell, and the frame and the space after the piece take three columns.
        scale.columns(PIECE_CELLS.width + 1) + 3
    }

    /// Draws as many pieces as fit one above the other, in a frame at the top of `area`. Returns the part of
    /// the area below the frame.
    pub fn draw_in_frame(&self, canvas: &mut Canvas, area: Rect, scale: Scale) -> Rect {
        const BORDER_ROWS: i32 = 2;
        let shape_rows = scale.rows(PIECE_CELLS.height);
        let slot_rows = shape_rows + scale.rows(1);
        let slots_that_fit = (area.height - BORDER_ROWS + scale.rows(1)) / slot_rows;
        let slots = (self.kinds.len().max(1) as i32).min(slots_that_fit);
        if slots < 1 {
            return area;
        }

        let frame = area.first_rows(slots * slot_rows - scale.rows(1) + BORDER_ROWS);
        let mut free = draw_panel(canvas, frame, self.title, Tone::Faint);
        for &kind in self.kinds.iter().take(slots as usize) {
            let (letter_area, shape_area) = free.split_left(scale.columns(1));
            draw_letter(canvas, letter_area.skip_rows(shape_rows - 1), kind);
            draw_shape(canvas, Rect { width: scale.columns(PIECE_CELLS.width), ..shape_area }, scale, kind);
            free = free.skip_rows(slot_rows);
        }
        area.skip_rows(frame.height)
    }

    /// Draws the title and as many half-size pieces as fit in the first row of `area`, and returns the part
    /// of the area below that row.
    pub fn draw_in_one_row(&self, canvas: &mut Canvas, area: Rect) -> Rect {
        canvas.draw_line(area, 0, self.title, canvas.tone_style(Tone::Dim));
        let shape_columns = Scale::Half.columns(PIECE_CELLS.width);
        let mut free = area.skip_columns(text_width(self.title) + 1);
        for &kind in self.kinds {
            if free.width < shape_columns {
                break;
            }
            draw_shape(canvas, Rect { width: shape_columns, ..free }, Scale::Half, kind);
            free = free.skip_columns(shape_columns + 1);
        }
        area.skip_rows(1)
    }
}
