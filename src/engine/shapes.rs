//! A rule set's pieces in the form that the *engine* computes with. The engine is the search for moves behind
//! the bots and the hints, as distinct from the *game*, which is the code that runs actual play.
//!
//! [`ShapeTable`] is derived from a [`Rules`] value by asking the game's own code how each piece spawns and
//! rotates, so the engine has no piece tables of its own.
//!
//! The engine's coordinates differ from the game's. Here y counts up from the floor, and the position of a
//! piece is its *corner*: the bottom left cell of the smallest box around its cells, filled or not.
//!
//! ```text
//! X X X
//! c X .     c is the corner of this T
//! ```

use std::array;

use super::movement::PieceMovement;
use crate::game::rotation::Rotation;
use crate::game::rules::RulesCache;
use crate::game::{Board, HEIGHT, Piece, PieceKind, Point, Rules, Spin};

/// A piece at some position on the board, usually one in which it could lock.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Placement {
    pub kind: PieceKind,
    /// The number of clockwise quarter rotations from the spawn orientation, 0 to 3.
    pub orientation: u8,
    /// The column of the piece's corner.
    pub x: u8,
    /// The row of the piece's corner, counted up from the floor.
    pub y: u8,
    /// Whether locking here would count as a full T-spin, as a mini spin or as neither. Under some rules,
    /// other pieces than the T can make a mini.
    pub spin: Spin,
}

impl Placement {
    /// Converts one of the game's pieces, keeping its orientation. See also
    /// [`ShapeTable::canonical_placement`].
    pub fn from_piece(piece: &Piece, spin: Spin) -> Placement {
        let corner = corner(piece);
        Placement {
            kind: piece.kind,
            orientation: piece.orientation,
            x: corner.x as u8,
            y: corner.y as u8,
            spin,
        }
    }
}

/// The cells of one piece kind in one orientation.
pub struct Shape {
    /// The cells, in columns to the right of the corner and rows above it.
    pub cells: [Point; 4],
    /// The cells of each row as bits, with the bottom row first and the left column in the lowest bit.
    pub rows: [u16; 4],
    /// The number of rows in which the shape has cells.
    pub height: u8,
}

impl Shape {
    fn new(piece: &Piece) -> Shape {
        let corner = corner(piece);
        let cells = piece.sorted_cells().map(|cell| offset_between(corner, to_engine_coordinates(cell)));
        let mut rows = [0; 4];
        for cell in cells {
            rows[cell.y as usize] |= 1 << cell.x;
        }
        let height = rows.iter().filter(|&&row| row != 0).count() as u8;
        Shape { cells, rows, height }
    }
}

/// The shapes and the movement of all seven piece kinds under one rule set. Its arrays are indexed by
/// [`PieceKind`].
pub struct ShapeTable {
    /// How each kind collides, rotates and kicks, precomputed for the move generator, which lists the
    /// placements that a piece can reach.
    movements: [PieceMovement; 7],
    pub rules: &'static Rules,
    /// The shape of each kind in each orientation.
    shapes: [[Shape; 4]; 7],
    /// The position in which each kind spawns.
    pub spawns: [Placement; 7],
}

impl ShapeTable {
    /// Returns the shapes of a rule set, with every rotation that it allows. They are built once and cached.
    pub fn for_rules(rules: &'static Rules) -> &'static ShapeTable {
        static CACHE: RulesCache<ShapeTable> = RulesCache::new();
        let with_180 = true;
        CACHE.get_or_init(rules, || ShapeTable::new(rules, with_180))
    }

    /// Builds the shapes of a rule set. If `with_180` is false, the rotation by 180 degrees is left out
    /// even where the rule set allows it, as it must be to compare results with programs that lack it.
    pub fn new(rules: &'static Rules, with_180: bool) -> ShapeTable {
        let mut directions: Vec<Rotation> =
            rules.actions.iter().filter_map(|action| action.rotation()).collect();
        if !with_180 {
            directions.retain(|&direction| direction != Rotation::By180);
        }
        let in_each_orientation =
            |kind| [0, 1, 2, 3].map(|orientation| spawned_piece(rules, kind, orientation));
        let pieces: [[Piece; 4]; 7] = PieceKind::ALL.map(in_each_orientation);
        let shapes = pieces.map(|orientations| orientations.each_ref().map(Shape::new));
        let movements =
            array::from_fn(|kind| PieceMovement::new(rules, &pieces[kind], &shapes[kind], &directions));
        let spawns = pieces.map(|orientations| Placement::from_piece(&orientations[0], Spin::None));
        ShapeTable { movements, rules, shapes, spawns }
    }

    /// Turns off the detection of spins, which speeds up searches that only care which cells are filled.
    pub fn without_spins(mut self) -> ShapeTable {
        for movement in &mut self.movements {
            movement.ignore_spins();
        }
        self
    }

    #[inline(always)]
    pub fn movement(&self, kind: PieceKind) -> &PieceMovement {
        &self.movements[kind as usize]
    }

    #[inline(always)]
    pub fn shape(&self, placement: Placement) -> &Shape {
        // The remainder changes nothing, but lets the compiler leave out a bounds check.
        &self.shapes[placement.kind as usize][usize::from(placement.orientation) % 4]
    }

    /// Converts a placement to one of the game's pieces.
    pub fn to_piece(&self, placement: Placement) -> Piece {
        let piece = spawned_piece(self.rules, placement.kind, placement.orientation);
        let corner = corner(&piece);
        let columns_right = i32::from(placement.x) - corner.x;
        let rows_down = corner.y - i32::from(placement.y);
        piece.moved_by(Point::new(columns_right, rows_down))
    }

    /// Returns the placement that fills these cells, which are in the game's coordinates and sorted as
    /// [`Piece::sorted_cells`] sorts them. Returns `None` if they are not the shape of `kind`, or not on the
    /// board.
    pub fn placement_with_cells(&self, kind: PieceKind, cells: [Point; 4], spin: Spin) -> Option<Placement> {
        let is_outside_board = cells.into_iter().any(Board::is_wall);
        if is_outside_board {
            return None;
        }
        let align_with_first_cell = |orientation: u8| {
            let piece = spawned_piece(self.rules, kind, orientation);
            piece.moved_by(offset_between(piece.sorted_cells()[0], cells[0]))
        };
        let piece = (0..4).map(align_with_first_cell).find(|piece| piece.sorted_cells() == cells)?;
        Some(self.canonical_placement(&piece, spin))
    }

    /// Converts one of the game's pieces to the placement that the move generator lists for its cells. Where
    /// several orientations fill the same cells, as with I, O, S and Z, the lowest-numbered one is used.
    pub fn canonical_placement(&self, piece: &Piece, spin: Spin) -> Placement {
        let distinct_orientations = self.movement(piece.kind).distinct_orientations as u8;
        Placement {
            orientation: piece.orientation % distinct_orientations,
            ..Placement::from_piece(piece, spin)
        }
    }
}

/// Converts a cell from the game's coordinates, in which y counts down from the top, to the engine's.
pub(super) fn to_engine_coordinates(cell: Point) -> Point {
    Point::new(cell.x, HEIGHT - 1 - cell.y)
}

/// Returns the corner of a piece, in the engine's coordinates.
pub(super) fn corner(piece: &Piece) -> Point {
    let bounds = piece.bounds();
    to_engine_coordinates(Point::new(bounds.left, bounds.bottom))
}

pub(super) fn offset_between(from: Point, to: Point) -> Point {
    Point::new(to.x - from.x, to.y - from.y)
}

/// Returns a piece that has spawned and then rotated in place to this orientation.
fn spawned_piece(rules: &Rules, kind: PieceKind, orientation: u8) -> Piece {
    let mut piece = rules.spawn_piece(kind);
    for _ in 0..orientation {
        // The pivot is the rule for rotating in place, without kicks.
        piece = rules.pivot.rotate(piece, Rotation::Clockwise);
    }
    piece
}
