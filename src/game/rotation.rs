//! How a piece rotates in place, before any kick moves it.
//!
//! A piece is a sprite, a 4x4 box that holds its four cells, and rotating it moves the cells within that
//! box. A rule set's [`Pivot`] says how. If the rotated piece overlaps something, the rule set's
//! [`KickTable`](super::KickTable) says where else it may go. Within a sprite, x grows to the right and y
//! grows downwards.

use super::{Piece, PieceKind, Point, SPRITE_SIZE};

/// The direction of a rotation. Its discriminant is the number of clockwise quarter rotations that it equals.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rotation {
    Clockwise = 1,
    /// A rotation by 180 degrees.
    By180 = 2,
    CounterClockwise = 3,
}

/// The way in which pieces rotate within their sprites, which also decides where in them they spawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pivot {
    /// The I rotates within the whole sprite, the O does not change, and the other pieces rotate within
    /// the top left 3x3 cells. This is how pieces rotate in SRS.
    Centre,
    /// Like [`Pivot::Centre`], except that the I has only two states: upright in column 1, which is how it
    /// spawns, and flat in row 1. Columns and rows count from 0.
    TwoStateI,
    /// Every piece rotates within the whole sprite. All but the I spawn one row lower in it than under
    /// [`Pivot::Centre`].
    WholeSprite,
    /// As on the NES, pieces rotate around [`PIVOT_CELL`], and spawn with their top cells in its row. The I,
    /// S and Z have only two states, and the O does not change.
    Cell,
}

/// The cell of the sprite around which pieces rotate under [`Pivot::Cell`].
pub const PIVOT_CELL: Point = Point::new(2, 2);

/// The side of the square, in cells, within which [`Pivot::Centre`] rotates the T, S, Z, J and L.
const SMALL_BOX_SIZE: i32 = 3;
/// The side of the square, in cells, that starts at the sprite's top left and has [`PIVOT_CELL`] at its
/// centre. Rotating within that square is the same as rotating around the cell.
const PIVOT_CELL_BOX_SIZE: i32 = 2 * PIVOT_CELL.x + 1;

impl Pivot {
    /// Returns the cells that a piece fills in its sprite when it spawns.
    pub fn spawn_cells(self, kind: PieceKind) -> [Point; 4] {
        kind.shape().map(|cell| self.spawn_cell(kind, cell))
    }

    /// Returns where one cell of [`PieceKind::shape`] lies in the sprite when the piece spawns. That shape is
    /// the standard spawn orientation, in the top two rows of the sprite.
    fn spawn_cell(self, kind: PieceKind, cell: Point) -> Point {
        match self {
            Pivot::Centre => cell,
            Pivot::TwoStateI if kind == PieceKind::I => transposed(cell),
            Pivot::TwoStateI => cell,
            Pivot::WholeSprite if kind == PieceKind::I => cell,
            Pivot::WholeSprite => cell + Point::DOWN,
            // Each offset puts the piece's top cells in the row of `PIVOT_CELL`.
            Pivot::Cell => match kind {
                PieceKind::I => cell + Point::DOWN,
                PieceKind::O => cell + Point::new(0, 2),
                PieceKind::S | PieceKind::Z => cell + Point::new(1, 2),
                // These spawn upside down, with their flat side on top.
                PieceKind::T | PieceKind::J | PieceKind::L => {
                    Point::new(SPRITE_SIZE - 1 - cell.x, SPRITE_SIZE - 1 - cell.y)
                }
            },
        }
    }

    /// Returns the piece rotated in place, whether or not it has room there.
    pub fn rotate(self, mut piece: Piece, rotation: Rotation) -> Piece {
        for _ in 0..rotation as u8 {
            piece.sprite.cells = piece.sprite.cells.map(|cell| self.rotate_cell_clockwise(&piece, cell));
            piece.orientation = (piece.orientation + 1) % 4;
        }
        piece
    }

    /// Returns where one cell of a piece's sprite goes when the piece rotates clockwise.
    fn rotate_cell_clockwise(self, piece: &Piece, cell: Point) -> Point {
        match self {
            Pivot::TwoStateI if piece.kind == PieceKind::I => transposed(cell),
            Pivot::Centre | Pivot::TwoStateI => match piece.kind {
                PieceKind::I => clockwise_in_box(cell, SPRITE_SIZE),
                PieceKind::O => cell,
                PieceKind::T | PieceKind::S | PieceKind::Z | PieceKind::J | PieceKind::L => {
                    clockwise_in_box(cell, SMALL_BOX_SIZE)
                }
            },
            Pivot::WholeSprite => clockwise_in_box(cell, SPRITE_SIZE),
            Pivot::Cell => {
                let is_flat = piece.orientation.is_multiple_of(2);
                match piece.kind {
                    PieceKind::I => transposed(cell),
                    PieceKind::O => cell,
                    // Their only upright state is counter-clockwise from the flat one.
                    PieceKind::S | PieceKind::Z if is_flat => {
                        counter_clockwise_in_box(cell, PIVOT_CELL_BOX_SIZE)
                    }
                    PieceKind::S | PieceKind::Z | PieceKind::T | PieceKind::J | PieceKind::L => {
                        clockwise_in_box(cell, PIVOT_CELL_BOX_SIZE)
                    }
                }
            }
        }
    }
}

/// Swaps a cell's column and row, which takes a flat I to an upright one and back.
fn transposed(cell: Point) -> Point {
    Point::new(cell.y, cell.x)
}

/// Rotates a cell clockwise within a square of `size` cells a side, at the top left of the sprite.
fn clockwise_in_box(cell: Point, size: i32) -> Point {
    Point::new(size - 1 - cell.y, cell.x)
}

/// Undoes [`clockwise_in_box`].
fn counter_clockwise_in_box(cell: Point, size: i32) -> Point {
    Point::new(cell.y, size - 1 - cell.x)
}
