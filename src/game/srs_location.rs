//! Describes where a piece is in the way that bots and other falling-block programs expect.
//!
//! They follow SRS (the Super Rotation System), and give the cell that a piece rotates around, with y counted
//! up from the floor. This game instead keeps the top left corner of a piece's 4x4 box, with y counted down.

use serde::{Deserialize, Serialize};
use strum::VariantArray;

use super::piece::in_reading_order;
use super::{HEIGHT, Piece, PieceKind, Point};

/// The cell that SRS rotates a piece around, within the 4x4 box in which [`PieceKind::shape`] draws it
/// pointing north. For the I it is the second cell from the left, and for the O the lower left cell.
const SHAPE_CENTRE: Point = Point::new(1, 1);

/// The direction in which a piece points. It spawns pointing north, and the variants are in clockwise order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, VariantArray)]
#[serde(rename_all = "lowercase")]
pub enum Orientation {
    North,
    East,
    South,
    West,
}

/// A piece and its position, with the JSON field names that bots use.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct SrsLocation {
    #[serde(rename = "type")]
    pub kind: PieceKind,
    pub orientation: Orientation,
    /// The column of the piece's centre, where 0 is the leftmost.
    pub x: i32,
    /// The row of the piece's centre, where 0 is the bottom row.
    pub y: i32,
}

impl SrsLocation {
    /// Returns the piece's cells in this game's coordinates, from top to bottom and then from left to right,
    /// as [`Piece::sorted_cells`] does.
    pub fn sorted_cells(self) -> [Point; 4] {
        let centre = Point::new(self.x, HEIGHT - 1 - self.y);
        let cells = self.kind.shape().map(|cell| {
            let mut offset = Point::new(cell.x - SHAPE_CENTRE.x, cell.y - SHAPE_CENTRE.y);
            // Each step is a clockwise quarter rotation.
            for _ in 0..self.orientation as u8 {
                offset = Point::new(-offset.y, offset.x);
            }
            centre + offset
        });
        in_reading_order(cells)
    }

    /// Returns the location that covers the same cells as `piece`.
    ///
    /// Not every rule set spawns and rotates pieces as SRS does, so `piece.orientation`, its number of
    /// clockwise rotations since it spawned, may not be its SRS orientation. All four are therefore tried,
    /// starting with that one.
    pub fn from_piece(piece: &Piece) -> SrsLocation {
        let cells = piece.sorted_cells();
        let candidates = [0, 1, 2, 3].map(|extra_rotations| {
            let clockwise_rotations = (piece.orientation + extra_rotations) % 4;
            let orientation = Orientation::VARIANTS[usize::from(clockwise_rotations)];
            SrsLocation::with_first_cell_at(piece.kind, orientation, cells[0])
        });
        // Every piece is some rotation of its kind's shape, so one of the candidates matches.
        candidates.into_iter().find(|location| location.sorted_cells() == cells).unwrap_or(candidates[0])
    }

    /// Returns the location at which the first of a piece's sorted cells is `first_cell`.
    fn with_first_cell_at(kind: PieceKind, orientation: Orientation, first_cell: Point) -> SrsLocation {
        let at_origin = SrsLocation { kind, orientation, x: 0, y: 0 };
        let first_cell_at_origin = at_origin.sorted_cells()[0];
        SrsLocation {
            x: first_cell.x - first_cell_at_origin.x,
            // A location's y grows upwards, and a cell's grows downwards.
            y: first_cell_at_origin.y - first_cell.y,
            ..at_origin
        }
    }
}
