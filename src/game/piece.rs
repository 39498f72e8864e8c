//! A piece is a 4x4 sprite and the position of its top left corner.

use std::ops::Add;

use serde::{Deserialize, Serialize};
use strum::VariantArray;

use crate::support::text::quoted;

/// A column and a row. Row 0 is the top of the field, and rows above it are negative.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Point {
    pub x: i32,
    pub y: i32,
}

impl Point {
    pub const LEFT: Point = Point::new(-1, 0);
    pub const RIGHT: Point = Point::new(1, 0);
    pub const DOWN: Point = Point::new(0, 1);

    pub const fn new(x: i32, y: i32) -> Point {
        Point { x, y }
    }
}

impl Add for Point {
    type Output = Point;

    fn add(self, step: Point) -> Point {
        Point::new(self.x + step.x, self.y + step.y)
    }
}

#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, strum::Display,
)]
#[serde(try_from = "char")]
pub enum PieceKind {
    I,
    O,
    T,
    S,
    Z,
    J,
    L,
}

impl PieceKind {
    /// Seeds deal by this order, so it can never change.
    pub const ALL: [PieceKind; 7] =
        [PieceKind::I, PieceKind::O, PieceKind::T, PieceKind::S, PieceKind::Z, PieceKind::J, PieceKind::L];

    pub fn letter(self) -> char {
        b"IOTSZJL"[self as usize] as char
    }

    pub fn letters(kinds: &[PieceKind]) -> String {
        kinds.iter().map(|kind| kind.letter()).collect()
    }

    pub fn from_letter(letter: char) -> Option<PieceKind> {
        PieceKind::ALL.into_iter().find(|kind| kind.letter() == letter.to_ascii_uppercase())
    }

    /// The piece that it is in a mirror.
    pub fn mirrored(self) -> PieceKind {
        match self {
            PieceKind::S => PieceKind::Z,
            PieceKind::Z => PieceKind::S,
            PieceKind::J => PieceKind::L,
            PieceKind::L => PieceKind::J,
            same => same,
        }
    }

    pub const fn colour(self) -> BlockColour {
        BlockColour::VARIANTS[self as usize]
    }

    /// The cells that a new piece fills in its sprite.
    pub const fn shape(self) -> [Point; 4] {
        drawn(match self {
            PieceKind::I => ["....", "XXXX"],
            PieceKind::O => [".XX.", ".XX."],
            PieceKind::T => [".X..", "XXX."],
            PieceKind::S => [".XX.", "XX.."],
            PieceKind::Z => ["XX..", ".XX."],
            PieceKind::J => ["X...", "XXX."],
            PieceKind::L => ["..X.", "XXX."],
        })
    }
}

/// A letter does not name a piece kind.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{} is no piece: use I, O, T, S, Z, J or L", quoted(&.letter.to_string()))]
pub struct ParsePieceError {
    letter: char,
}

impl TryFrom<char> for PieceKind {
    type Error = ParsePieceError;

    fn try_from(letter: char) -> Result<PieceKind, ParsePieceError> {
        PieceKind::from_letter(letter).ok_or(ParsePieceError { letter })
    }
}

const fn drawn(rows: [&str; 2]) -> [Point; 4] {
    let mut cells = [Point::new(0, 0); 4];
    let (mut found, mut at) = (0, 0);
    while found < cells.len() {
        if rows[at / 4].as_bytes()[at % 4] == b'X' {
            cells[found] = Point::new(at as i32 % 4, at as i32 / 4);
            found += 1;
        }
        at += 1;
    }
    cells
}

/// The first seven are in the order of [`PieceKind::ALL`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, VariantArray)]
pub enum BlockColour {
    Cyan,
    Yellow,
    Purple,
    Green,
    Red,
    Blue,
    Orange,
    Grey,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Block {
    /// The piece that it came from; none for grey.
    pub kind: Option<PieceKind>,
    pub colour: BlockColour,
}

impl Block {
    pub const GREY: Block = Block { kind: None, colour: BlockColour::Grey };

    pub const fn from_kind(kind: PieceKind) -> Block {
        Block { kind: Some(kind), colour: kind.colour() }
    }
}

pub const SPRITE_SIZE: i32 = 4;

/// Four coloured cells in a 4x4 box.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Sprite {
    pub cells: [Point; 4],
    pub colours: [BlockColour; 4],
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Piece {
    pub kind: PieceKind,
    pub sprite: Sprite,
    pub position: Point,
    /// Clockwise quarter turns since it started, 0 to 3.
    pub orientation: u8,
}

/// The outermost columns and rows in which a piece has a cell.
pub struct Bounds {
    pub left: i32,
    pub top: i32,
    pub right: i32,
    pub bottom: i32,
}

pub fn in_reading_order(mut cells: [Point; 4]) -> [Point; 4] {
    cells.sort_unstable_by_key(|cell| (cell.y, cell.x));
    cells
}

impl Piece {
    pub fn cells(&self) -> [Point; 4] {
        self.sprite.cells.map(|cell| cell + self.position)
    }

    /// Its cells, each with the block that it leaves there.
    pub fn blocks(&self) -> impl Iterator<Item = (Point, Block)> {
        let kind = Some(self.kind);
        self.cells().into_iter().zip(self.sprite.colours.map(|colour| Block { kind, colour }))
    }

    pub fn bounds(&self) -> Bounds {
        let [xs, ys] = [self.cells().map(|cell| cell.x), self.cells().map(|cell| cell.y)];
        let [left, top] = [xs, ys].map(|all| all.into_iter().fold(i32::MAX, i32::min));
        let [right, bottom] = [xs, ys].map(|all| all.into_iter().fold(i32::MIN, i32::max));
        Bounds { left, top, right, bottom }
    }

    /// Its cells in reading order: equal for two pieces in the same place, however they are turned.
    pub fn sorted_cells(&self) -> [Point; 4] {
        in_reading_order(self.cells())
    }

    pub fn moved_by(self, step: Point) -> Piece {
        Piece { position: self.position + step, ..self }
    }
}
