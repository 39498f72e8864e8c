//! A rule set's pieces and kicks as shifts of a bitboard, derived from the game's own tables.
//!
//! Here y is up from the floor, and a piece is at the bottom left corner of the box around its cells.

use std::array::from_fn;
use std::sync::OnceLock;

use super::bits::{FULL_ROW, Shift, in_each_row};
use crate::game::rotation::{LAST_KICK, Turn, corners, kicks};
use crate::game::{Board, HEIGHT, Kind, Piece, Point, Rules, Spin};

/// A piece somewhere on the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Placement {
    pub kind: Kind,
    pub orientation: u8,
    pub x: u8,
    pub y: u8,
    pub spin: Spin,
}

/// One orientation of a piece.
pub struct Shape {
    pub cells: [Point; 4],
    /// The cells of each row, from the bottom.
    pub rows: [u16; 4],
    pub height: u8,
}

pub struct Turning {
    pub quarters: usize,
    /// Each kick, with the step that undoes it.
    pub kicks: Vec<(Shift, Shift)>,
    /// Its last kick makes any spin full.
    pub ends_in_full_spin: bool,
}

/// How a piece moves, for all four orientations at once.
pub struct Motion {
    /// The steps from each of its cells to its corner.
    pub from_cells: [Shift; 4],
    /// The columns in which its corner keeps it between the walls.
    pub columns: [u64; 4],
    pub heights: [u8; 4],
    /// After so many orientations the cells repeat.
    pub distinct: usize,
    pub turns: Vec<Turning>,
    /// Only where spins count: from the corners around a T, the pointing side first.
    pub from_corners: Option<[Shift; 4]>,
}

pub struct Shapes {
    motions: [Motion; 7],
    pub rules: &'static Rules,
    shapes: [[Shape; 4]; 7],
    pub starts: [Placement; 7],
}

fn y_up(cell: Point) -> Point {
    Point::new(cell.x, HEIGHT - 1 - cell.y)
}

fn corner_of(piece: &Piece) -> Point {
    let bounds = piece.bounds();
    y_up(Point::new(bounds.left, bounds.bottom))
}

fn cells_of(piece: &Piece) -> [Point; 4] {
    let corner = corner_of(piece);
    piece.place().map(|cell| Point::new(cell.x - corner.x, HEIGHT - 1 - cell.y - corner.y))
}

/// A new piece after so many clockwise turns in place.
fn turned(rules: &Rules, kind: Kind, turns: u8) -> Piece {
    (0..turns).fold(rules.new_piece(kind), |piece, _| rules.pivot.turn(piece, Turn::Clockwise))
}

impl Placement {
    pub fn of(piece: &Piece, spin: Spin) -> Placement {
        let corner = corner_of(piece);
        let (x, y) = (corner.x as u8, corner.y as u8);
        Placement { kind: piece.kind, orientation: piece.orientation, x, y, spin }
    }
}

impl Shapes {
    pub fn of(rules: &'static Rules) -> &'static Shapes {
        static SHAPES: [OnceLock<Shapes>; Rules::ALL.len()] = [const { OnceLock::new() }; _];
        SHAPES[rules.number()].get_or_init(|| Shapes::new(rules, true))
    }

    /// Other programs play without the 180.
    pub fn new(rules: &'static Rules, half_turns: bool) -> Shapes {
        let mut turns: Vec<Turn> = rules.actions.iter().filter_map(|action| action.turn()).collect();
        turns.retain(|&turn| half_turns || turn != Turn::Half);
        let pieces: [[Piece; 4]; 7] = Kind::ALL.map(|kind| from_fn(|turns| turned(rules, kind, turns as u8)));
        Shapes {
            rules,
            motions: pieces.map(|pieces| Motion::new(rules, &pieces, &turns)),
            shapes: pieces.map(|pieces| pieces.each_ref().map(Shape::new)),
            starts: Kind::ALL.map(|kind| Placement::of(&rules.new_piece(kind), Spin::None)),
        }
    }

    #[inline(always)]
    pub fn motion(&self, kind: Kind) -> &Motion {
        &self.motions[kind as usize]
    }

    #[inline(always)]
    pub fn shape(&self, placement: Placement) -> &Shape {
        &self.shapes[placement.kind as usize][usize::from(placement.orientation) % 4]
    }

    pub fn without_spins(mut self) -> Shapes {
        self.motions[Kind::T as usize].from_corners = None;
        self
    }

    /// The game's piece at this place.
    pub fn piece(&self, placement: Placement) -> Piece {
        let piece = turned(self.rules, placement.kind, placement.orientation);
        let corner = corner_of(&piece);
        piece.moved(Point::new(i32::from(placement.x) - corner.x, corner.y - i32::from(placement.y)))
    }

    /// The placement that fills these cells, given in reading order, if they are on the board.
    pub fn covering(&self, kind: Kind, place: [Point; 4], spin: Spin) -> Option<Placement> {
        let aligned = |orientation: u8| {
            let piece = self.piece(Placement { kind, orientation, x: 0, y: 0, spin });
            piece.moved(Point::new(place[0].x - piece.place()[0].x, place[0].y - piece.place()[0].y))
        };
        let piece = (0..4).map(aligned).find(|piece| piece.place() == place)?;
        (!place.into_iter().any(Board::is_wall)).then(|| self.canonical(&piece, spin))
    }

    /// As the move generator names it: of orientations with the same cells, the first.
    pub fn canonical(&self, piece: &Piece, spin: Spin) -> Placement {
        let placement = Placement::of(piece, spin);
        Placement { orientation: placement.orientation % self.motion(piece.kind).distinct as u8, ..placement }
    }
}

impl Shape {
    fn new(piece: &Piece) -> Shape {
        let cells = cells_of(piece);
        let rows = from_fn(|y| cells.iter().filter(|cell| cell.y == y as i32).map(|cell| 1 << cell.x).sum());
        Shape { cells, rows, height: rows.iter().filter(|&&row| row != 0).count() as u8 }
    }
}

impl Motion {
    fn new(rules: &Rules, pieces: &[Piece; 4], turns: &[Turn]) -> Motion {
        let kind = pieces[0].kind;
        // From each orientation's corner to some point, and back.
        let steps = |point_of: &dyn Fn(&Piece) -> Point| {
            let ends = pieces.map(|piece| (corner_of(&piece), point_of(&piece)));
            let there = Shift::new(ends.map(|(corner, point)| (point.x - corner.x, point.y - corner.y)));
            (there, Shift::new(ends.map(|(corner, point)| (corner.x - point.x, corner.y - point.y))))
        };
        let turning = |&turn: &Turn| {
            let kicked = |piece: &Piece, number: usize| {
                let kick = kicks(kind, piece.orientation, turn).nth(number);
                corner_of(&kick.map_or(*piece, |kick| rules.pivot.turn(*piece, turn).moved(kick)))
            };
            let count = if rules.kicks { kicks(kind, 0, turn).count() } else { 1 };
            let kicks = (0..count).map(|number| steps(&|piece| kicked(piece, number))).collect();
            Turning { quarters: turn as usize, kicks, ends_in_full_spin: count == LAST_KICK + 1 }
        };
        let spin_corner =
            |piece: &Piece, number: usize| y_up(piece.position + corners(piece.orientation)[number]);
        Motion {
            from_cells: from_fn(|number| steps(&|piece| y_up(piece.cells()[number])).1),
            columns: pieces
                .map(|piece| in_each_row(FULL_ROW >> (piece.bounds().right - piece.bounds().left))),
            heights: pieces.map(|piece| Shape::new(&piece).height),
            distinct: (1..4).find(|&turns| cells_of(&pieces[turns]) == cells_of(&pieces[0])).unwrap_or(4),
            turns: turns.iter().filter(|_| kind != Kind::O).map(turning).collect(),
            from_corners: (kind == Kind::T && rules.spins)
                .then(|| from_fn(|number| steps(&|piece| spin_corner(piece, number)).1)),
        }
    }
}
