//! A rule set's pieces and kicks as shifts of a bitboard, derived from the game's own tables.
//!
//! Here y is up from the floor, and a piece is at the bottom left corner of the box around its cells.

use std::array::from_fn;
use std::sync::OnceLock;

use super::bits::{FULL_ROW, ROW_BITS, in_each_row};
use crate::game::rotation::{LAST_KICK, Turn, corners, kicks};
use crate::game::{Action, Board, HEIGHT, Kind, Piece, Point, Rules, Spin, WIDTH};

/// A piece somewhere on the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Placement {
    pub kind: Kind,
    pub orientation: u8,
    pub x: u8,
    pub y: u8,
    pub spin: Spin,
}

#[derive(Clone, Copy)]
pub struct Step {
    pub shift: i32,
    /// Those from which it stays between the walls.
    pub columns: u64,
}

pub struct Turning {
    pub to: usize,
    pub kicks: Vec<Step>,
    /// The kick that makes any spin full.
    pub full_spin_kick: Option<usize>,
}

pub struct Shape {
    pub cells: [Point; 4],
    /// The cells of each row, from the bottom.
    pub rows: [u16; 4],
    pub height: u8,
    /// Those in which it is between the walls.
    pub columns: u64,
    /// The first orientation with the same cells.
    pub twin: usize,
    pub turns: Vec<Turning>,
    /// Only where spins count: the corners around a T, the pointing side first.
    pub corners: Option<[Step; 4]>,
}

pub struct Shapes {
    pub rules: &'static Rules,
    shapes: [[Shape; 4]; 7],
    pub starts: [Placement; 7],
}

pub fn step(right: i32, up: i32) -> Step {
    Step {
        shift: up * ROW_BITS + right,
        columns: in_each_row(if right >= 0 { FULL_ROW >> right } else { FULL_ROW << -right }),
    }
}

fn corner_of(piece: &Piece) -> Point {
    let (top_left, bottom_right) = piece.bounds();
    Point::new(top_left.x, HEIGHT - 1 - bottom_right.y)
}

fn cells_of(piece: &Piece) -> [Point; 4] {
    let corner = corner_of(piece);
    piece.place().map(|cell| Point::new(cell.x - corner.x, HEIGHT - 1 - cell.y - corner.y))
}

impl Placement {
    pub fn of(piece: &Piece, spin: Spin) -> Placement {
        let corner = corner_of(piece);
        Placement {
            kind: piece.kind,
            orientation: piece.orientation,
            x: corner.x as u8,
            y: corner.y as u8,
            spin,
        }
    }
}

impl Shapes {
    pub fn of(rules: &'static Rules) -> &'static Shapes {
        static SHAPES: [OnceLock<Shapes>; Rules::ALL.len()] = [const { OnceLock::new() }; _];
        SHAPES[rules.number()].get_or_init(|| Shapes::new(rules, true))
    }

    /// Other programs play without the 180.
    pub fn new(rules: &'static Rules, half_turns: bool) -> Shapes {
        let actions =
            [Action::Cw, Action::Ccw, Action::Half].into_iter().filter(|&action| rules.allows(action));
        let turns: Vec<Turn> =
            actions.filter_map(Action::turn).filter(|&turn| half_turns || turn != Turn::Half).collect();
        let shapes = Kind::ALL.map(|kind| {
            let pieces: [Piece; 4] = from_fn(|turns| {
                (0..turns).fold(rules.new_piece(kind), |piece, _| rules.pivot.turn(piece, Turn::Clockwise))
            });
            pieces.map(|piece| Shape::new(rules, &piece, &pieces, if kind == Kind::O { &[] } else { &turns }))
        });
        Shapes {
            rules,
            shapes,
            starts: Kind::ALL.map(|kind| Placement::of(&rules.new_piece(kind), Spin::None)),
        }
    }

    #[inline(always)]
    pub fn orientations(&self, kind: Kind) -> &[Shape; 4] {
        &self.shapes[kind as usize]
    }

    #[inline(always)]
    pub fn shape(&self, placement: Placement) -> &Shape {
        &self.orientations(placement.kind)[usize::from(placement.orientation) % 4]
    }

    pub fn without_spins(mut self) -> Shapes {
        self.shapes.as_flattened_mut().iter_mut().for_each(|shape| shape.corners = None);
        self
    }

    /// The game's piece at this place.
    pub fn piece(&self, placement: Placement) -> Piece {
        let turn = |piece: Piece, _| self.rules.pivot.turn(piece, Turn::Clockwise);
        let piece = (0..placement.orientation).fold(self.rules.new_piece(placement.kind), turn);
        let corner = corner_of(&piece);
        piece.moved(Point::new(i32::from(placement.x) - corner.x, corner.y - i32::from(placement.y)))
    }

    /// The placement that fills these cells, given in reading order, if they are on the board.
    pub fn covering(&self, kind: Kind, place: [Point; 4], spin: Spin) -> Option<Placement> {
        let aligned = |orientation: u8| {
            let piece = self.piece(Placement { kind, orientation, x: 0, y: 0, spin });
            piece.moved(Point::new(place[0].x - piece.place()[0].x, place[0].y - piece.place()[0].y))
        };
        let piece = (0..4)
            .map(aligned)
            .find(|piece| piece.place() == place && !place.into_iter().any(Board::is_wall))?;
        Some(self.canonical(&piece, spin))
    }

    /// As the move generator names it: of orientations with the same cells, the first.
    pub fn canonical(&self, piece: &Piece, spin: Spin) -> Placement {
        let placement = Placement::of(piece, spin);
        Placement { orientation: self.shape(placement).twin as u8, ..placement }
    }
}

impl Shape {
    fn new(rules: &Rules, piece: &Piece, orientations: &[Piece; 4], turns: &[Turn]) -> Shape {
        let (cells, corner) = (cells_of(piece), corner_of(piece));
        let from_corner = |to: Point| step(to.x - corner.x, to.y - corner.y);
        let turning = |&turn: &Turn| {
            let turned = rules.pivot.turn(*piece, turn);
            let offsets =
                kicks(piece.kind, piece.orientation, turn).take(if rules.kicks { usize::MAX } else { 1 });
            let kicks = offsets.map(|offset| from_corner(corner_of(&turned.moved(offset)))).collect();
            Turning {
                to: turned.orientation.into(),
                kicks,
                full_spin_kick: (turn != Turn::Half).then_some(LAST_KICK),
            }
        };
        let spin_corners = corners(piece.orientation)
            .map(|at| from_corner(Point::new(piece.position.x + at.x, HEIGHT - 1 - piece.position.y - at.y)));
        let (right, top) =
            cells.iter().fold((0, 0), |(right, top), cell| (cell.x.max(right), cell.y.max(top)));
        Shape {
            cells,
            rows: from_fn(|y| cells.iter().filter(|cell| cell.y == y as i32).map(|cell| 1 << cell.x).sum()),
            height: top as u8 + 1,
            columns: in_each_row((1 << (WIDTH - right)) - 1),
            twin: orientations.iter().position(|other| cells_of(other) == cells).unwrap_or(0),
            turns: turns.iter().map(turning).collect(),
            corners: (piece.kind == Kind::T && rules.scoring.bonuses).then_some(spin_corners),
        }
    }
}
