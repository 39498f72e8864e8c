//! Spin rules, which say when a piece that has rotated into a tight spot earns a bonus as it locks.
//!
//! Each rule set holds one [`SpinRule`]. The game applies it to one piece at a time with
//! [`SpinRule::classify`]. The bots' move generator tests many positions of a piece at once, so it has its
//! own implementation of the rule, for which it calls [`t_corners`] and [`SpinRule::full_spin_kick`].

use serde::{Deserialize, Serialize};

use super::rotation::Rotation;
use super::{Board, Piece, PieceKind, Point};

/// The kind of spin that a piece locks as. The variants are ordered from the least valuable to the most.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    Serialize,
    Deserialize,
    strum::IntoStaticStr,
    strum::VariantArray,
)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Spin {
    None,
    Mini,
    Full,
}

impl Spin {
    /// Returns the name of this spin by a piece of this kind, such as "mini T-spin" or "S-spin". It is `None`
    /// if there is no spin.
    pub fn title(self, kind: PieceKind) -> Option<String> {
        match self {
            Spin::None => None,
            Spin::Mini if kind == PieceKind::T => Some("mini T-spin".to_owned()),
            // Every spin of another piece is a mini, so its name need not say so.
            Spin::Mini | Spin::Full => Some(format!("{kind}-spin")),
        }
    }
}

/// The test that decides whether a piece whose last movement was a rotation has made a spin.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SpinRule {
    NoSpins,
    /// A T spins if at least three of the four cells diagonal to its centre are blocks, wall or floor. The
    /// spin is full if these include both corners on the side to which the T points, and otherwise a mini.
    /// The field `immobile` adds spins to those.
    ///
    /// It needs a rule set whose T rotates within a 3x3 box; see [`t_corners`].
    ThreeCorners {
        full_spin_kick: FullSpinKick,
        immobile: ImmobileSpins,
    },
}

/// The kick after which a T-spin that would be a mini counts as full. It never applies to a 180.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct FullSpinKick {
    /// Kicks are numbered in the order that they are tried, and 0 is the rotation in place.
    pub number: usize,
    /// Whether it only applies to a T that was flat before the rotation, and so is upright after it.
    pub only_from_flat: bool,
}

/// The pieces that make a mini spin by being *immobile*: unable to move left, right, up or down. Its string
/// form is TETR.IO's name for the resulting spin rule, which replay files use too.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr, strum::VariantArray)]
pub enum ImmobileSpins {
    #[strum(serialize = "t-spins")]
    None,
    #[strum(serialize = "all-mini")]
    AllButT,
    /// This includes a T that has too few filled corners for a T-spin.
    #[strum(serialize = "all-mini+")]
    AllPieces,
}

impl SpinRule {
    /// Returns whether pieces of this kind can spin.
    pub fn can_spin(self, kind: PieceKind) -> bool {
        match self {
            SpinRule::NoSpins => false,
            SpinRule::ThreeCorners { .. } => kind == PieceKind::T || self.spins_when_immobile(kind),
        }
    }

    /// Returns whether T-spins count, and so are worth building for.
    pub fn has_t_spins(self) -> bool {
        self.can_spin(PieceKind::T)
    }

    pub fn immobile_spins(self) -> ImmobileSpins {
        match self {
            SpinRule::NoSpins => ImmobileSpins::None,
            SpinRule::ThreeCorners { immobile, .. } => immobile,
        }
    }

    /// Returns whether a piece of this kind makes at least a mini if a rotation leaves it immobile.
    pub fn spins_when_immobile(self, kind: PieceKind) -> bool {
        // A rotation does not move an O, so it cannot take one into a place that it could not leave.
        if kind == PieceKind::O {
            return false;
        }
        match self.immobile_spins() {
            ImmobileSpins::None => false,
            ImmobileSpins::AllButT => kind != PieceKind::T,
            ImmobileSpins::AllPieces => true,
        }
    }

    /// Returns the kick that upgrades a mini T-spin to a full one, if this rotation has such a kick.
    pub fn full_spin_kick(self, rotation: Rotation) -> Option<FullSpinKick> {
        match self {
            SpinRule::NoSpins => None,
            SpinRule::ThreeCorners { full_spin_kick, .. } => {
                (rotation != Rotation::By180).then_some(full_spin_kick)
            }
        }
    }

    /// Returns the spin that a piece would lock as, just after the rotation and the kick that put it there.
    pub fn classify(self, board: &Board, piece: &Piece, rotation: Rotation, kick_number: usize) -> Spin {
        if piece.kind == PieceKind::T && self.has_t_spins() {
            let t_spin = self.classify_by_corners(board, piece, rotation, kick_number);
            if t_spin != Spin::None {
                return t_spin;
            }
        }
        if self.spins_when_immobile(piece.kind) && is_immobile(board, piece) {
            Spin::Mini
        } else {
            Spin::None
        }
    }

    fn classify_by_corners(
        self,
        board: &Board,
        piece: &Piece,
        rotation: Rotation,
        kick_number: usize,
    ) -> Spin {
        let is_filled = t_corners(piece.orientation).map(|corner| !board.is_free(piece.position + corner));
        let filled_corners = is_filled.iter().filter(|&&filled| filled).count();
        let are_front_corners_filled = is_filled[0] && is_filled[1];
        let used_full_spin_kick = self
            .full_spin_kick(rotation)
            .is_some_and(|kick| kick.number == kick_number && kick.applies_when_ending_in(piece.orientation));
        if filled_corners < 3 {
            Spin::None
        } else if are_front_corners_filled || used_full_spin_kick {
            Spin::Full
        } else {
            Spin::Mini
        }
    }
}

impl FullSpinKick {
    /// Returns whether the kick makes a spin full if the rotation leaves the T in this orientation.
    pub fn applies_when_ending_in(self, orientation: u8) -> bool {
        let is_upright = !orientation.is_multiple_of(2);
        is_upright || !self.only_from_flat
    }
}

fn is_immobile(board: &Board, piece: &Piece) -> bool {
    let directions = [Point::LEFT, Point::RIGHT, Point::UP, Point::DOWN];
    directions.into_iter().all(|direction| board.try_move(*piece, direction).is_none())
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
