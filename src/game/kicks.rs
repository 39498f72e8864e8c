//! Kick tables, which say where a rotating piece may go when it has no room to rotate in place.
//!
//! A kick is a small offset. The game tries the rotation in place, then each kick in order, and takes the
//! first position that is free. This file only defines the form of a table; each rule set holds its own.

use super::rotation::Rotation;
use super::{PieceKind, Point};

/// An offset in columns to the right and rows up, which is how kick tables are usually published.
///
/// Neither part may be more than three cells either way. The bots find their moves by shifting bit masks of
/// the board, and that code supports no larger shift. The tests check this for every rule set.
pub type Kick = (i32, i32);

/// The kicks of one direction of rotation, in the order in which they are tried.
///
/// The index is the orientation that the piece rotates from: the number of clockwise quarter rotations
/// since it spawned. The lists may differ in length.
pub type KicksByOrientation = [&'static [Kick]; 4];

/// The kicks of some piece kinds, for each direction of rotation.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PieceKicks {
    pub clockwise: KicksByOrientation,
    pub counter_clockwise: KicksByOrientation,
    pub rotate_180: KicksByOrientation,
}

impl PieceKicks {
    const NONE: PieceKicks =
        PieceKicks { clockwise: [&[]; 4], counter_clockwise: [&[]; 4], rotate_180: [&[]; 4] };
}

/// The kicks of all pieces under one rule set.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct KickTable {
    pub i_piece: PieceKicks,
    /// The kicks of the other pieces. The O never needs one, since rotating leaves its cells where they are.
    pub other_pieces: PieceKicks,
}

impl KickTable {
    /// The table under which a piece rotates in place or not at all.
    pub const NONE: KickTable = KickTable { i_piece: PieceKicks::NONE, other_pieces: PieceKicks::NONE };

    /// Returns the offsets that a rotation out of `orientation` tries, in order and in the board's
    /// coordinates, where y grows downwards.
    ///
    /// The first offset is (0, 0), the rotation in place, and the table's kicks follow it.
    #[inline]
    pub fn offsets(
        &self,
        kind: PieceKind,
        orientation: u8,
        rotation: Rotation,
    ) -> impl Iterator<Item = Point> + use<> {
        let piece_kicks = if kind == PieceKind::I { &self.i_piece } else { &self.other_pieces };
        let by_orientation = match rotation {
            Rotation::Clockwise => &piece_kicks.clockwise,
            Rotation::CounterClockwise => &piece_kicks.counter_clockwise,
            Rotation::By180 => &piece_kicks.rotate_180,
        };
        let kicks = by_orientation[usize::from(orientation)];
        [(0, 0)].iter().chain(kicks).map(|&(right, up)| Point::new(right, -up))
    }
}
