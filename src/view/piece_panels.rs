//! Draws the parts of a side panel that are about pieces: the held piece, the next pieces, and how many
//! pieces of each kind have spawned.
//!
//! A *cell* is one square of the board or of a piece, while *columns* and *rows* are the terminal's. The
//! [`Scale`] converts between them: a cell is 1 column by half a row at half size, 2 by 1 at normal size and
//! 4 by 2 at double size.

use super::board::draw_cells;
use super::geometry::cells_of_rectangle;
use super::layout::{Scale, WIDE_PANEL_COLUMNS};
use super::{Canvas, FRAME_ROWS, Rect, Tile, Tone, draw_panel};
use crate::game::{Block, Piece, PieceKind, Point};

/// The greatest width, in cells, of a piece in the orientation that it spawns in.
pub const PIECE_WIDTH_CELLS: i32 = 4;
/// The greatest height, in cells, of a piece in the orientation that it spawns in.
pub const PIECE_HEIGHT_CELLS: i32 = 2;

/// A titled list of pieces, such as `HOLD` or `NEXT`.
pub struct PieceList<'a> {
    pub title: &'a str,
    /// The number of pieces that the frame has room for. It keeps its size when `pieces` has fewer.
    pub slots: usize,
    pub pieces: &'a [Piece],
}

impl PieceList<'_> {
    /// Draws the list at the top of `area`, and returns the part of the area below it.
    pub fn draw(&self, canvas: &mut Canvas, area: Rect, scale: Scale) -> Rect {
        match scale {
            Scale::Half => self.draw_in_one_row(canvas, area),
            Scale::Normal | Scale::Double => self.draw_in_frame(canvas, area, scale),
        }
    }

    /// Returns the number of pieces that a frame in `area` has room for, at normal or double size.
    pub fn slots_that_fit(area: Rect, scale: Scale) -> usize {
        let rows_between_pieces = scale.rows(1);
        let rows_per_slot = scale.rows(PIECE_HEIGHT_CELLS) + rows_between_pieces;
        ((area.height - FRAME_ROWS + rows_between_pieces) / rows_per_slot).max(0) as usize
    }

    /// Draws the title and then as many half-size pieces as fit beside it, followed by an empty row.
    fn draw_in_one_row(&self, canvas: &mut Canvas, area: Rect) -> Rect {
        // The longest title has four letters, and a space follows it.
        const TITLE_COLUMNS: i32 = 5;

        canvas.draw_line(area, 0, self.title, canvas.tone_style(Tone::Dim));
        let mut slot =
            Rect { x: area.x + TITLE_COLUMNS, width: Scale::Half.columns(PIECE_WIDTH_CELLS), ..area };
        for piece in self.pieces {
            if slot.right() > area.right() {
                break;
            }
            draw_piece(canvas, slot, Scale::Half, piece);
            slot.x += slot.width + 1;
        }
        area.skip_rows(2)
    }

    /// Draws the pieces one above the other in a frame, with the title in its top edge.
    fn draw_in_frame(&self, canvas: &mut Canvas, area: Rect, scale: Scale) -> Rect {
        const BORDER_ROWS: i32 = 1;

        let rows_between_pieces = scale.rows(1);
        let rows_per_slot = scale.rows(PIECE_HEIGHT_CELLS) + rows_between_pieces;
        let content_rows = rows_per_slot * self.slots as i32 - rows_between_pieces;
        // A frame with one slot is wide and flat, so it gets an empty row above and below its piece. Only
        // double size has the rows to spare for that.
        let padding_rows = if self.slots == 1 && scale == Scale::Double { 1 } else { 0 };
        let margin_rows = BORDER_ROWS + padding_rows;
        let frame = Rect {
            width: scale.panel_width().min(area.width),
            height: content_rows + 2 * margin_rows,
            ..area
        };

        draw_panel(canvas, frame, self.title, Tone::Faint);
        let mut slot = frame.skip_rows(margin_rows);
        for piece in self.pieces.iter().take(self.slots) {
            draw_piece(canvas, slot, scale, piece);
            slot = slot.skip_rows(rows_per_slot);
        }
        area.skip_rows(frame.height)
    }
}

/// Draws a piece at the top of `area`, centred between its sides.
pub fn draw_piece(canvas: &mut Canvas, area: Rect, scale: Scale, piece: &Piece) {
    let bounds = piece.bounds();
    let top_left = Point::new(bounds.left, bounds.top);
    let width_in_cells = bounds.right - bounds.left + 1;
    let origin = Point::new(area.x + (area.width - scale.columns(width_in_cells)) / 2, area.y);

    let offsets = cells_of_rectangle(0..width_in_cells, 0..PIECE_HEIGHT_CELLS);
    draw_cells(canvas, scale, origin, offsets, |offset| tile_of_piece_at(piece, top_left + offset));
}

/// Returns what a picture of `piece` shows in `cell`: its block there, drawn like a locked one, or nothing.
fn tile_of_piece_at(piece: &Piece, cell: Point) -> Tile {
    match piece.blocks().find(|&(block_cell, _)| block_cell == cell) {
        Some((_, block)) => Tile::Locked(block),
        None => Tile::Blank,
    }
}

/// How many pieces of one kind have spawned.
pub struct PieceCount {
    /// A block of that kind, which gives the row its letter and its colour.
    pub block: Block,
    pub count: u32,
}

/// Draws a bar chart of piece counts at the top of `area`, and returns the part of the area below it.
///
/// ```text
/// PIECES
/// T  12 ▄▄▄▄▄▄▄▄▄▄▄▄
/// J   5 ▄▄▄▄▄
/// ```
pub fn draw_piece_counts(canvas: &mut Canvas, area: Rect, counts: &[PieceCount]) -> Rect {
    // A letter, four digits and a space come before each bar.
    const LABEL_COLUMNS: i32 = 6;

    canvas.draw_line(area, 0, "PIECES", canvas.tone_style(Tone::Dim));
    let area = area.skip_rows(1);

    // The chart is never wider than a panel that shows a statistic's name and value in one row.
    let chart_columns = area.width.min(WIDE_PANEL_COLUMNS);
    let max_bar_columns = (chart_columns - LABEL_COLUMNS) as u32;
    // This is at least 1, so that the division below is never by zero.
    let highest_count = counts.iter().map(|entry| entry.count).fold(1, u32::max);
    // Each piece adds a column until the longest bar is full. After that, the bars are scaled down.
    let count_of_full_bar = highest_count.max(max_bar_columns);

    let numbers = Rect { x: area.x + 1, ..area };
    let bars = Rect { x: area.x + LABEL_COLUMNS, ..area };
    for (row, &PieceCount { block, count }) in (0..).zip(counts) {
        // Only a grey block has no kind, and none is counted here.
        let letter = block.kind.map(PieceKind::letter).map(String::from).unwrap_or_default();
        canvas.draw_line(area, row, &letter, canvas.tone_style(Tone::Dim));
        canvas.draw_line(numbers, row, &format!("{count:>4}"), canvas.tone_style(Tone::Strong));
        let bar_columns = (count * max_bar_columns).div_ceil(count_of_full_bar);
        canvas.draw_line(
            bars,
            row,
            &"▄".repeat(bar_columns as usize),
            canvas.appearance.line_style(Tone::Block(block.colour)),
        );
    }
    area.skip_rows(counts.len() as i32)
}
