//! The seven pieces side by side in the player's theme, with the letters that they are known by.

use crate::game::{Block, PieceKind, Point};
use crate::view::board::draw_cells;
use crate::view::geometry::cells_of_rectangle;
use crate::view::layout::Scale;
use crate::view::{Canvas, Rect, Tile, Tone};

/// The height of the highest piece, in cells.
const PIECE_HEIGHT_CELLS: i32 = 2;
/// Splitting the chart here keeps each piece that has a mirror image beside it.
const PIECES_IN_FIRST_OF_TWO_ROWS: usize = 3;
/// The widest gap between two pieces, in cells.
const MAX_GAP_CELLS: i32 = 2;

#[derive(Clone, Copy)]
pub struct PieceChart {
    has_letters: bool,
}

impl PieceChart {
    pub const WITH_LETTERS: PieceChart = PieceChart { has_letters: true };
    pub const WITHOUT_LETTERS: PieceChart = PieceChart { has_letters: false };

    /// Returns the number of rows that the chart takes in an area that is `width` columns wide. It is 0 if
    /// the chart does not fit.
    pub fn height(self, width: i32) -> i32 {
        largest_scale(width).map_or(0, |scale| scale.rows(PIECE_HEIGHT_CELLS) + i32::from(self.has_letters))
    }

    /// Draws the chart as large as it fits, centred at the top of `area`. Returns the part of the area below
    /// it, which is all of it if the chart does not fit.
    pub fn draw(self, canvas: &mut Canvas, area: Rect) -> Rect {
        let height = self.height(area.width);
        let Some(scale) = largest_scale(area.width).filter(|_| height <= area.height) else { return area };
        self.draw_row(canvas, area, scale, &PieceKind::ALL);
        area.skip_rows(height)
    }

    /// Works like [`PieceChart::draw`], but uses two rows of pieces and double size if that makes them
    /// larger. The part of the area that it returns starts after an empty row.
    pub fn draw_large(self, canvas: &mut Canvas, area: Rect) -> Rect {
        let (first_row, second_row) = PieceKind::ALL.split_at(PIECES_IN_FIRST_OF_TWO_ROWS);
        let arrangements: [&[&[PieceKind]]; 2] = [&[&PieceKind::ALL], &[first_row, second_row]];
        for scale in [Scale::Double, Scale::Normal, Scale::Half] {
            let row_height = scale.rows(PIECE_HEIGHT_CELLS) + i32::from(self.has_letters) + scale.gap();
            let fits = |rows: &&[&[PieceKind]]| {
                row_height * rows.len() as i32 - scale.gap() <= area.height
                    && rows.iter().all(|kinds| row_fits(kinds, scale, area.width))
            };
            let Some(rows) = arrangements.into_iter().find(fits) else { continue };
            let mut free = area;
            for kinds in rows {
                self.draw_row(canvas, free, scale, kinds);
                free = free.skip_rows(row_height);
            }
            return free;
        }
        area
    }

    /// Draws the pieces `kinds` side by side, centred at the top of `area`.
    fn draw_row(self, canvas: &mut Canvas, area: Rect, scale: Scale, kinds: &[PieceKind]) {
        let gap_count = kinds.len() as i32 - 1;
        let spare_columns = area.width - columns_of_pieces(kinds, scale);
        let gap = (spare_columns / gap_count).min(scale.columns(MAX_GAP_CELLS));
        let mut free = area.skip_columns((spare_columns - gap * gap_count) / 2);

        for &kind in kinds {
            let (slot, rest) = free.split_left(scale.columns(width_in_cells(kind)));
            draw_shape(canvas, slot, scale, kind);
            if self.has_letters {
                draw_letter(canvas, slot.skip_rows(scale.rows(PIECE_HEIGHT_CELLS)), kind);
            }
            free = rest.skip_columns(gap);
        }
    }
}

/// Draws a piece as it spawns, centred at the top of `area`.
pub fn draw_shape(canvas: &mut Canvas, area: Rect, scale: Scale, kind: PieceKind) {
    let cells = cells_of(kind);
    let origin = Point::new(area.x + (area.width - scale.columns(width_in_cells(kind))) / 2, area.y);
    let box_cells = cells_of_rectangle(0..width_in_cells(kind), 0..PIECE_HEIGHT_CELLS);
    draw_cells(canvas, scale, origin, box_cells, |cell| {
        if cells.contains(&cell) { Tile::Locked(Block::from_kind(kind)) } else { Tile::Blank }
    });
}

/// Draws the letter of a piece in its colour, centred at the top of `area`.
pub fn draw_letter(canvas: &mut Canvas, area: Rect, kind: PieceKind) {
    let style = canvas.tone_style(Tone::Block(kind.colour()));
    canvas.draw_centred(area, 0, &kind.letter().to_string(), style);
}

/// Returns the largest scale, up to normal size, at which all pieces fit side by side in `width` columns.
fn largest_scale(width: i32) -> Option<Scale> {
    [Scale::Normal, Scale::Half].into_iter().find(|&scale| row_fits(&PieceKind::ALL, scale, width))
}

/// Returns whether the pieces `kinds` fit in `width` columns, with a column between them.
fn row_fits(kinds: &[PieceKind], scale: Scale, width: i32) -> bool {
    let gap_count = kinds.len() as i32 - 1;
    columns_of_pieces(kinds, scale) + gap_count <= width
}

fn columns_of_pieces(kinds: &[PieceKind], scale: Scale) -> i32 {
    scale.columns(kinds.iter().copied().map(width_in_cells).sum())
}

fn width_in_cells(kind: PieceKind) -> i32 {
    cells_of(kind).iter().map(|cell| cell.x + 1).fold(0, i32::max)
}

/// Returns the cells of a piece, moved into the bottom left corner of a box that is as high as the highest
/// piece.
fn cells_of(kind: PieceKind) -> [Point; 4] {
    let shape = kind.shape();
    let left = shape.iter().map(|cell| cell.x).fold(i32::MAX, i32::min);
    let bottom = shape.iter().map(|cell| cell.y).fold(i32::MIN, i32::max);
    shape.map(|cell| Point::new(cell.x - left, cell.y - bottom + PIECE_HEIGHT_CELLS - 1))
}
