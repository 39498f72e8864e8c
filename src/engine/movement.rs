//! How one piece kind moves under a rule set, expressed as shifts of a bitboard (a set of cells, a bit each).
//!
//! The move generator keeps a bitboard of piece positions for each of the four orientations, and moves all of
//! them at once with a [`Shift`], which holds one offset per orientation. This file derives those shifts from
//! the rule set's pivot (how a piece rotates in place), kick table and spin rule. A kick is an offset that a
//! piece tries when it has no room to rotate in place.
//!
//! The position of a piece is its *corner*, the bottom left cell of the smallest box around its cells, and
//! y counts up from the floor. Arrays of four are indexed by orientation unless they say otherwise.

use std::array;

use super::bitboard::{FULL_ROW, FULL_WORD, repeat_row};
use super::bitboard_x4::Shift;
use super::shapes::{Shape, corner, offset_between, to_engine_coordinates};
use crate::game::rotation::Rotation;
use crate::game::spin::{FullSpinKick, t_corners};
use crate::game::{Piece, PieceKind, Point, Rules, SpinRule, WIDTH};

/// The height of the box in which a T rotates, whose corners decide whether it has made a T-spin.
const T_BOX_ROWS: i32 = 3;

/// Everything that the move generator needs to know about one piece kind.
pub struct PieceMovement {
    /// For each of the piece's four cells, the shift from that cell to the corner. Applied to the filled
    /// cells of a board, it gives the positions in which that cell of the piece would collide.
    pub cell_to_corner_shifts: [Shift; 4],
    /// The columns in which the corner can be with the piece between the walls. A bitboard packs six rows
    /// into each `u64`, so the mask is repeated for each of them.
    pub corner_column_masks: [u64; 4],
    /// The height of the piece in rows.
    pub heights: [u8; 4],
    /// The number of orientations that differ in shape: 1 for the O, 2 for I, S and Z, and otherwise 4.
    pub distinct_orientations: usize,
    /// The rotations that the piece can make.
    pub rotations: Vec<RotationShifts>,
    /// For each of the four cells diagonal to a T's centre, which decide whether a rotation is a T-spin, the
    /// shift from that cell to the piece's corner. The two on the side to which the T points come first. It
    /// is `None` unless the piece is a T and the rules have T-spins.
    pub diagonal_shifts: Option<[Shift; 4]>,
    /// Whether the piece makes at least a mini spin if a rotation leaves it unable to move in any direction.
    pub spins_when_immobile: bool,
    /// A piece that is at least this many rows above the stack is still above it after any one rotation.
    pub rotation_reach_rows: usize,
    /// The number of rows above the stack that the move generator must search. It saves time by ignoring all
    /// higher rows if the piece starts well above the stack. These rows hold every position to which a
    /// rotation from less than [`PieceMovement::rotation_reach_rows`] above the stack can lead.
    pub headroom_rows: usize,
}

/// One direction of rotation, with its kicks.
pub struct RotationShifts {
    /// The number of clockwise quarter rotations that it equals.
    pub quarter_rotations: usize,
    /// The positions that it tries, in order. The first is the rotation in place.
    pub kicks: Vec<KickShifts>,
    /// The kick, if any, after which a T-spin is a full one even where it would otherwise be a mini.
    pub full_spin_kick: Option<FullSpinKickMasks>,
}

/// A [`FullSpinKick`] in the form that the move generator applies to bitboards.
pub struct FullSpinKickMasks {
    /// The index of the kick in [`RotationShifts::kicks`].
    pub index: usize,
    /// For each orientation in which the rotation can end, a word with all cells set if the kick makes a spin
    /// full there, and otherwise 0.
    pub by_final_orientation: [u64; 4],
}

/// One of the positions that a rotation tries.
pub struct KickShifts {
    /// The shift from the corner before the rotation to the corner after it.
    pub to_destination: Shift,
    /// The shift that undoes [`KickShifts::to_destination`].
    pub to_source: Shift,
}

/// For each orientation that a rotation starts from, the offsets of the corner that it tries, in order.
type CornerOffsets = [Vec<Point>; 4];

impl PieceMovement {
    /// Derives the movement of one kind, which is given in each orientation as a piece and as a shape.
    /// `directions` lists the directions in which pieces may rotate.
    pub(super) fn new(
        rules: &Rules,
        pieces: &[Piece; 4],
        shapes: &[Shape; 4],
        directions: &[Rotation],
    ) -> PieceMovement {
        let kind = pieces[0].kind;
        let widths = pieces.map(|piece| piece.bounds().right - piece.bounds().left + 1);
        // Rotating an O never takes it anywhere.
        let directions = if kind == PieceKind::O { &[] } else { directions };

        let mut rotations = Vec::new();
        let mut travel = VerticalTravel::default();
        for &direction in directions {
            // The discriminant of a `Rotation` is its number of clockwise quarter rotations.
            let quarter_rotations = direction as usize;
            let offsets_by_orientation: CornerOffsets =
                pieces.map(|piece| corner_offsets(rules, &piece, direction));
            for (orientation, offsets) in offsets_by_orientation.iter().enumerate() {
                let rotated_width = widths[(orientation + quarter_rotations) % 4];
                travel.include(offsets, widths[orientation], rotated_width);
            }
            let full_spin_kick = rules.spin_rule.full_spin_kick(direction).filter(|_| kind == PieceKind::T);
            rotations.push(RotationShifts::new(quarter_rotations, &offsets_by_orientation, full_spin_kick));
        }

        // A row has its left column in the lowest bit, so this drops the columns nearest the right wall.
        let corner_columns_of_row = |width: i32| FULL_ROW >> (width - 1);
        let has_spawn_shape = |&orientation: &usize| shapes[orientation].cells == shapes[0].cells;
        PieceMovement {
            cell_to_corner_shifts: array::from_fn(|index| {
                shift_to_corner(pieces, |piece| piece.cells()[index])
            }),
            corner_column_masks: widths.map(|width| repeat_row(corner_columns_of_row(width))),
            heights: shapes.each_ref().map(|shape| shape.height),
            distinct_orientations: (1..4).find(has_spawn_shape).unwrap_or(4),
            rotations,
            diagonal_shifts: diagonal_shifts(rules.spin_rule, pieces),
            spins_when_immobile: rules.spin_rule.spins_when_immobile(kind),
            rotation_reach_rows: travel.unobstructed_drop as usize,
            headroom_rows: travel.headroom_rows(),
        }
    }

    /// Makes the move generator report every placement of this piece as no spin.
    pub(super) fn ignore_spins(&mut self) {
        self.diagonal_shifts = None;
        self.spins_when_immobile = false;
    }
}

impl RotationShifts {
    fn new(
        quarter_rotations: usize,
        offsets: &CornerOffsets,
        full_spin_kick: Option<FullSpinKick>,
    ) -> RotationShifts {
        let kick_count = offsets.iter().map(Vec::len).fold(0, usize::max);
        let kick_shifts = |index: usize| {
            // A shift needs an offset for every orientation, so a shorter list repeats its last one. That is
            // harmless, because an offset that has failed once fails again.
            let kick = offsets.each_ref().map(|list| list[index.min(list.len() - 1)]);
            KickShifts {
                to_destination: Shift::new(kick.map(|offset| (offset.x, offset.y))),
                to_source: Shift::new(kick.map(|offset| (-offset.x, -offset.y))),
            }
        };
        RotationShifts {
            quarter_rotations,
            kicks: (0..kick_count).map(kick_shifts).collect(),
            full_spin_kick: full_spin_kick
                .filter(|kick| kick.number < kick_count)
                .map(FullSpinKickMasks::new),
        }
    }
}

impl FullSpinKickMasks {
    fn new(kick: FullSpinKick) -> FullSpinKickMasks {
        let mask = |orientation: u8| if kick.applies_when_ending_in(orientation) { FULL_WORD } else { 0 };
        FullSpinKickMasks { index: kick.number, by_final_orientation: [0, 1, 2, 3].map(mask) }
    }
}

/// How far rotations can move a piece's corner up and down, in rows.
#[derive(Default)]
struct VerticalTravel {
    /// The furthest that a rotation lowers the corner when only the walls are in its way.
    unobstructed_drop: i32,
    /// The furthest that a rotation raises the corner when only the walls are in its way.
    unobstructed_rise: i32,
    /// The largest difference in height between two positions that one rotation tries.
    kick_spread: i32,
}

impl VerticalTravel {
    /// Takes account of one rotation, which tries these offsets and changes the piece's width as given.
    fn include(&mut self, offsets: &[Point], width: i32, rotated_width: i32) {
        for column in 0..=WIDTH - width {
            let fits_between_walls =
                |offset: &&Point| (0..=WIDTH - rotated_width).contains(&(column + offset.x));
            if let Some(taken) = offsets.iter().find(fits_between_walls) {
                self.unobstructed_drop = self.unobstructed_drop.max(-taken.y);
                self.unobstructed_rise = self.unobstructed_rise.max(taken.y);
            }
        }
        let highest = offsets.iter().map(|offset| offset.y).fold(i32::MIN, i32::max);
        let lowest = offsets.iter().map(|offset| offset.y).fold(i32::MAX, i32::min);
        self.kick_spread = self.kick_spread.max(highest - lowest);
    }

    /// Returns the value of [`PieceMovement::headroom_rows`].
    fn headroom_rows(&self) -> usize {
        // The move generator only tries rotations from less than `unobstructed_drop` rows above the stack,
        // because higher ones cannot reach it. The headroom is the largest of three needs:
        // - A rotation that only walls obstruct ends at most `unobstructed_rise` above where it began.
        // - One that the stack obstructs has tried a position below the stack's top, and ends at most
        //   `kick_spread` above that.
        // - The test for a T-spin looks at the rows of a T that rests on the top of the stack.
        let unobstructed = self.unobstructed_drop + self.unobstructed_rise;
        unobstructed.max(self.kick_spread).max(T_BOX_ROWS) as usize
    }
}

/// Returns the offsets of a piece's corner that one rotation tries, starting with the rotation in place.
fn corner_offsets(rules: &Rules, piece: &Piece, direction: Rotation) -> Vec<Point> {
    let in_place = offset_between(corner(piece), corner(&rules.pivot.rotate(*piece, direction)));
    let kicks = rules.kicks.offsets(piece.kind, piece.orientation, direction);
    // The kicks are in the game's coordinates, in which y counts down.
    kicks.map(|kick| Point::new(in_place.x + kick.x, in_place.y - kick.y)).collect()
}

/// Returns the value of [`PieceMovement::diagonal_shifts`].
fn diagonal_shifts(spin_rule: SpinRule, pieces: &[Piece; 4]) -> Option<[Shift; 4]> {
    if pieces[0].kind != PieceKind::T {
        return None;
    }
    match spin_rule {
        SpinRule::NoSpins => None,
        SpinRule::ThreeCorners { .. } => Some(array::from_fn(|index| {
            shift_to_corner(pieces, |piece| piece.position + t_corners(piece.orientation)[index])
        })),
    }
}

/// Returns the shift from some cell to the corner of the piece. `choose_cell` gives that cell for each
/// orientation, in the game's coordinates.
fn shift_to_corner(pieces: &[Piece; 4], choose_cell: impl Fn(&Piece) -> Point) -> Shift {
    Shift::new(pieces.map(|piece| {
        let offset = offset_between(to_engine_coordinates(choose_cell(&piece)), corner(&piece));
        (offset.x, offset.y)
    }))
}
