//! The seven pieces side by side in the player's theme, with the letters that they are known by.

use crate::game::{Block, PieceKind, Point};
use crate::view::board::draw_cells;
use crate::view::geometry::cells_of_rectangle;
use crate::view::layout::Scale;
use crate::view::{Canvas, Rect, Tile, Tone};

/// The height of the highest piece, in cells.
const PIECE_HEIGHT_CELLS: i32 = 2;
/// The gaps between the pieces.
const GAP_COUNT: i32 = PieceKind::ALL.len() as i32 - 1;
/// The widest gap between two pieces, in cells.
const MAX_GAP_CELLS: i32 = 2;

#[derive(Clone, Copy)]
pub struct PieceChart {
    has_letters: bool,
}

impl PieceChart {
    pub const WITH_LETTERS: PieceChart = PieceChart { has_letters: true };
    pub const WITHOUT_LETTERS: PieceChart = PieceChart { has_letters: false };

    /// Returns the number of rows that the chart takes in an area that is `width` columns wide. It is 0 if the
    /// chart does not fit.
    pub fn height(self, width: i32) -> i32 {
        largest_scale(width).map_or(0, |scale| scale.rows(PIECE_HEIGHT_CELLS) + i32::from(self.has_letters))
    }

    /// Draws the chart as large as it fits, centred at the top of `area`. Returns the part of the area below it,
    /// which is all of it if the chart does not fit.
    pub fn draw(self, canvas: &mut Canvas, area: Rect) -> Rect {
        let height = self.height(area.width);
        let Some(scale) = largest_scale(area.width).filter(|_| height <= area.height) else { return area };
        let spare_columns = area.width - columns_of_all_pieces(scale);
        let gap = (spare_columns / GAP_COUNT).min(scale.columns(MAX_GAP_CELLS));
        let mut free = area.skip_columns((spare_columns - gap * GAP_COUNT) / 2);

        for kind in PieceKind::ALL {
            let cells = cells_of(kind);
            let (slot, rest) = free.split_left(scale.columns(width_in_cells(kind)));
            let box_cells = cells_of_rectangle(0..width_in_cells(kind), 0..PIECE_HEIGHT_CELLS);
            draw_cells(canvas, scale, Point::new(slot.x, slot.y), box_cells, |cell| {
                if cells.contains(&cell) { Tile::Locked(Block::from_kind(kind)) } else { Tile::Blank }
            });
            if self.has_letters {
                let style = canvas.tone_style(Tone::Block(kind.colour()));
                canvas.draw_centred(slot, height - 1, &kind.letter().to_string(), style);
            }
            free = rest.skip_columns(gap);
        }
        area.skip_rows(height)
    }
}

/// Returns the largest scale at which the pieces fit in `width` columns, with a column between them.
fn largest_scale(width: i32) -> Option<Scale> {
    [Scale::Normal, Scale::Half].into_iter().find(|&scale| columns_of_all_pieces(scale) + GAP_COUNT <= width)
}

fn columns_of_all_pieces(scale: Scale) -> i32 {
    scale.columns(PieceKind::ALL.into_iter().map(width_in_cells).sum())
}

fn width_in_cells(kind: PieceKind) -> i32 {
    cells_of(kind).iter().map(|cell| cell.x + 1).fold(0, i32::max)
}

/// Returns the cells of a piece, moved into the bottom left corner of a box that is as high as the highest piece.
fn cells_of(kind: PieceKind) -> [Point; 4] {
    let shape = kind.shape();
    let left = shape.iter().map(|cell| cell.x).fold(i32::MAX, i32::min);
    let bottom = shape.iter().map(|cell| cell.y).fold(i32::MIN, i32::max);
    shape.map(|cell| Point::new(cell.x - left, cell.y - bottom + PIECE_HEIGHT_CELLS - 1))
}
