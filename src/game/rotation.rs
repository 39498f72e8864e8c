//! How a piece turns.

use super::{Board, Kind, Piece, Point, Sprite};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Turn {
    Clockwise = 1,
    Half = 2,
    CounterClockwise = 3,
}

/// What a sprite turns within.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pivot {
    /// I within the 4x4, O not at all, the others within the top left 3x3.
    Centre,
    /// As `Centre`, but I has two states: upright in column 1, where it starts, and flat in row 1.
    TwoStateBar,
    /// The whole 4x4, in which every shape but I sits one row lower.
    WholeBox,
}

impl Pivot {
    pub fn start_cells(self, kind: Kind) -> [Point; 4] {
        kind.shape().map(|cell| match (self, kind) {
            (Pivot::TwoStateBar, Kind::I) => Point::new(cell.y, cell.x),
            (Pivot::WholeBox, _) if kind != Kind::I => cell + Point::DOWN,
            _ => cell,
        })
    }

    pub const fn clockwise(self, kind: Kind, cell: Point) -> Point {
        match (self, kind) {
            (Pivot::TwoStateBar, Kind::I) => Point::new(cell.y, cell.x),
            (Pivot::WholeBox, _) | (_, Kind::I) => Point::new(Sprite::SIZE - 1 - cell.y, cell.x),
            (_, Kind::O) => cell,
            _ => Point::new(2 - cell.y, cell.x),
        }
    }

    /// The piece turned where it is, room or not.
    pub fn turn(self, mut piece: Piece, turn: Turn) -> Piece {
        for _ in 0..turn as u8 {
            piece.sprite.cells = piece.sprite.cells.map(|cell| self.clockwise(piece.kind, cell));
        }
        piece.orientation = (piece.orientation + turn as u8) % 4;
        piece
    }

    /// The piece turned, if there is room where the turn ends.
    pub fn try_turn(self, board: &Board, piece: Piece, turn: Turn) -> Option<Piece> {
        Some(self.turn(piece, turn)).filter(|turned| board.fits(turned))
    }
}
