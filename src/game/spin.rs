//! Spin rules, which say when a piece that has rotated into a tight spot earns a bonus as it locks.
//!
//! Each rule set holds one [`SpinRule`]. The game applies it to one piece at a time with
//! [`SpinRule::classify`]. The bots' move generator tests many positions of a piece at once, so it has its
//! own implementation of the rule, for which it calls [`t_corners`] and [`SpinRule::full_spin_kick`].

use serde::{Deserialize, Serialize};

use super::rotation::Rotation;
use super::{Board, Piece, PieceKind, Point};

/// The kind of spin that a piece locks as. The variants are ordered from the least valuable to the most.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Spin {
    None,
    Mini,
    Full,
}

/// The test that decides whether a piece whose last movement was a rotation has made a spin.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SpinRule {
    NoSpins,
    /// A T spins if at least three of the four cells diagonal to its centre are blocks, wall or floor. The
    /// spin is full if these include both corners on the side to which the T points, and otherwise a mini.
    ///
    /// It needs a rule set whose T rotates within a 3x3 box; see [`t_corners`].
    ThreeCorners {
        /// A spin that would be a mini counts as full if its rotation used the kick with this number, unless
        /// it was a 180. Kicks are numbered in the order that they are tried, and 0 is the rotation in place.
        full_spin_kick: usize,
    },
}

impl SpinRule {
    /// Returns whether pieces of this kind can spin.
    pub fn can_spin(self, kind: PieceKind) -> bool {
        match self {
            SpinRule::NoSpins => false,
            SpinRule::ThreeCorners { .. } => kind == PieceKind::T,
        }
    }

    /// Returns whether T-spins count, and so are worth building for.
    pub fn has_t_spins(self) -> bool {
        self.can_spin(PieceKind::T)
    }

    /// Returns the number of the kick that upgrades a mini to a full spin, if this rotation has such a kick.
    pub fn full_spin_kick(self, rotation: Rotation) -> Option<usize> {
        match self {
            SpinRule::NoSpins => None,
            SpinRule::ThreeCorners { .. } if rotation == Rotation::By180 => None,
            SpinRule::ThreeCorners { full_spin_kick } => Some(full_spin_kick),
        }
    }

    /// Returns the spin that a piece would lock as, just after the rotation and the kick that put it there.
    pub fn classify(self, board: &Board, piece: &Piece, rotation: Rotation, kick_number: usize) -> Spin {
        if !self.can_spin(piece.kind) {
            return Spin::None;
        }
        let is_filled = t_corners(piece.orientation).map(|corner| !board.is_free(piece.position + corner));
        let filled_corners = is_filled.iter().filter(|&&filled| filled).count();
        let are_front_corners_filled = is_filled[0] && is_filled[1];
        if filled_corners < 3 {
            Spin::None
        } else if are_front_corners_filled || self.full_spin_kick(rotation) == Some(kick_number) {
            Spin::Full
        } else {
            Spin::Mini
        }
    }
}

/// Returns the four cells diagonal to the centre of a T that rotates within a 3x3 box, relative to the top
/// left of that box. The first two are the front corners, on the side to which the T points.
///
/// `orientation` counts clockwise quarter rotations from the spawn. The diagram shows each corner's index in
/// the result, for orientation 0 on the left and for orientation 1 on the right:
///
/// ```text
/// 0 T 1     3 T 0
/// T T T     . T T
/// 3 . 2     2 T 1
/// ```
#[inline]
pub fn t_corners(orientation: u8) -> [Point; 4] {
    const CLOCKWISE: [Point; 4] = [Point::new(0, 0), Point::new(2, 0), Point::new(2, 2), Point::new(0, 2)];
    [0, 1, 2, 3].map(|corner| CLOCKWISE[(corner + usize::from(orientation)) % 4])
}
