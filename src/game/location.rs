//! A piece's place as other programs name it: by its centre under SRS, with y up from the floor.

use serde::{Deserialize, Serialize};
use strum::VariantArray;

use super::piece::in_reading_order;
use super::{HEIGHT, Piece, PieceKind, Point};

/// Each is a clockwise quarter turn on from the one before.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, VariantArray)]
#[serde(rename_all = "lowercase")]
pub enum Orientation {
    North,
    East,
    South,
    West,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Location {
    #[serde(rename = "type")]
    pub kind: PieceKind,
    pub orientation: Orientation,
    pub x: i32,
    pub y: i32,
}

impl Location {
    /// Its cells in the game's coordinates, in reading order.
    pub fn sorted_cells(self) -> [Point; 4] {
        in_reading_order(self.kind.shape().map(|cell| {
            let from_centre = Point::new(cell.x - 1, cell.y - 1);
            let turned = (0..self.orientation as u8).fold(from_centre, |cell, _| Point::new(-cell.y, cell.x));
            turned + Point::new(self.x, HEIGHT - 1 - self.y)
        }))
    }

    /// Goes by the cells, because not every rule set turns as SRS does.
    pub fn from_piece(piece: &Piece) -> Location {
        let place = piece.sorted_cells();
        let aligned = |turns: u8| {
            let orientation = Orientation::VARIANTS[usize::from(piece.orientation + turns) % 4];
            let origin = Location { kind: piece.kind, orientation, x: 0, y: 0 };
            let first = origin.sorted_cells()[0];
            Location { x: place[0].x - first.x, y: first.y - place[0].y, ..origin }
        };
        (0..4).map(aligned).find(|location| location.sorted_cells() == place).unwrap_or(aligned(0))
    }
}
