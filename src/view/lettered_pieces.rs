//! Draws pieces together with the letters that they are named after, for a player who is still learning them.

use super::board::draw_cells;
use super::geometry::cells_of_rectangle;
use super::layout::Scale;
use super::{Canvas, Rect, Size, Tile, Tone, draw_panel, text_width};
use crate::game::rules::MODERN;
use crate::game::{Block, PieceKind, Point};

/// The size, in cells, that every piece fits in when it spawns.
const PIECE_CELLS: Size = Size::new(4, 2);
/// The order of the gallery, in which each piece that has a mirror image is beside it.
const GALLERY_ORDER: [PieceKind; 7] =
    [PieceKind::I, PieceKind::O, PieceKind::T, PieceKind::S, PieceKind::Z, PieceKind::J, PieceKind::L];
/// The ways to split the gallery into rows, which keep those pairs together.
const GALLERY_ROWS: [&[usize]; 2] = [&[7], &[3, 4]];

/// Draws a piece as it spawns, centred at the top of `area`.
fn draw_shape(canvas: &mut Canvas, area: Rect, scale: Scale, kind: PieceKind) {
    let piece = MODERN.spawn_piece(kind);
    let bounds = piece.bounds();
    let width_in_cells = bounds.right - bounds.left + 1;
    let origin = Point::new(area.x + (area.width - scale.columns(width_in_cells)) / 2, area.y);
    // Every piece rests on the lower of the two rows, including the flat I.
    let top_left = Point::new(bounds.left, bounds.bottom + 1 - PIECE_CELLS.height);
    let tile_at = |offset: Point| {
        let is_filled = piece.cells().contains(&(top_left + offset));
        if is_filled { Tile::Locked(Block::from_kind(kind)) } else { Tile::Blank }
    };
    draw_cells(canvas, scale, origin, cells_of_rectangle(0..width_in_cells, 0..PIECE_CELLS.height), tile_at);
}

fn draw_letter(canvas: &mut Canvas, area: Rect, kind: PieceKind) {
    let style = canvas.tone_style(Tone::Block(Block::from_kind(kind).colour));
    canvas.draw_centred(area, 0, &kind.letter().to_string(), style);
}

/// Draws the seven pieces over their letters, as large as they fit, centred at the top of `area`. Returns the
/// part of the area below them, which is all of it if they do not fit at all.
pub fn draw_piece_gallery(canvas: &mut Canvas, area: Rect) -> Rect {
    for scale in [Scale::Double, Scale::Normal, Scale::Half] {
        let shape_rows = scale.rows(PIECE_CELLS.height);
        // A slot has a cell's width between the pieces, and a row for the letter.
        let slot = Size::new(scale.columns(PIECE_CELLS.width + 1), shape_rows + 1 + scale.gap());
        let fits = |row_lengths: &&[usize]| {
            let longest_row = row_lengths.iter().copied().max().unwrap_or(0) as i32;
            let height = slot.height * row_lengths.len() as i32 - scale.gap();
            area.size().is_at_least(Size::new(slot.width * longest_row, height))
        };
        let Some(row_lengths) = GALLERY_ROWS.into_iter().find(fits) else { continue };

        let mut kinds = GALLERY_ORDER.into_iter();
        let mut free = area;
        for &length in row_lengths {
            let row = Rect { y: free.y, ..free.centred(Size::new(slot.width * length as i32, slot.height)) };
            for (slot_area, kind) in row.split_evenly(length).into_iter().zip(&mut kinds) {
                draw_shape(canvas, slot_area, scale, kind);
                draw_letter(canvas, slot_area.skip_rows(shape_rows), kind);
            }
            free = free.skip_rows(slot.height);
        }
        return free;
    }
    area
}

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

    /// Draws as many pieces as fit one above the other, in a frame at the top of `area`. Returns the part of the
    /// area below the frame.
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

    /// Draws the title and as many half-size pieces as fit in the first row of `area`, and returns the part of
    /// the area below that row.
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
