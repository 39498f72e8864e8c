//! Pieces, and the blocks that they are made of.
//!
//! A [`Piece`] is a [`Sprite`] (a 4x4 box with four filled cells) and the position of that box on the board.
//! Moving a piece changes only the position, and rotating it in place changes only the sprite.

use std::ops::Add;

use serde::{Deserialize, Serialize};
use strum::VariantArray;

use crate::support::text::quoted;

/// The width and height of a [`Sprite`], in cells.
pub const SPRITE_SIZE: i32 = 4;
/// The number of cells that a piece fills.
pub const CELLS_PER_PIECE: u32 = 4;

/// A position or an offset, in columns to the right and rows down. On the board, row 0 is the top visible
/// row.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Point {
    pub x: i32,
    pub y: i32,
}

impl Point {
    pub const LEFT: Point = Point::new(-1, 0);
    pub const RIGHT: Point = Point::new(1, 0);
    pub const UP: Point = Point::new(0, -1);
    pub const DOWN: Point = Point::new(0, 1);

    pub const fn new(x: i32, y: i32) -> Point {
        Point { x, y }
    }
}

impl Add for Point {
    type Output = Point;

    fn add(self, offset: Point) -> Point {
        Point::new(self.x + offset.x, self.y + offset.y)
    }
}

/// One of the seven shapes. Each is named after the letter that it looks like.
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
    /// All kinds. The randomiser draws from this list, so a change to its order would change every saved
    /// replay.
    pub const ALL: [PieceKind; 7] =
        [PieceKind::I, PieceKind::O, PieceKind::T, PieceKind::S, PieceKind::Z, PieceKind::J, PieceKind::L];

    pub fn letter(self) -> char {
        b"IOTSZJL"[self as usize] as char
    }

    /// Returns the letters of `kinds` as one word, such as `TIO`.
    pub fn letters(kinds: &[PieceKind]) -> String {
        kinds.iter().map(|kind| kind.letter()).collect()
    }

    /// Returns the kind that a letter in either case stands for.
    pub fn from_letter(letter: char) -> Option<PieceKind> {
        PieceKind::ALL.into_iter().find(|kind| kind.letter() == letter.to_ascii_uppercase())
    }

    /// Returns the kind whose shape is the mirror image of this one.
    pub fn mirrored(self) -> PieceKind {
        match self {
            PieceKind::S => PieceKind::Z,
            PieceKind::Z => PieceKind::S,
            PieceKind::J => PieceKind::L,
            PieceKind::L => PieceKind::J,
            PieceKind::I | PieceKind::O | PieceKind::T => self,
        }
    }

    /// Returns the standard colour of this kind.
    pub const fn colour(self) -> BlockColour {
        BlockColour::VARIANTS[self as usize]
    }

    /// Returns the cells that this kind fills in its sprite, in the standard spawn orientation.
    pub const fn shape(self) -> [Point; 4] {
        cells_in_drawing(match self {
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

/// Returns the positions of the four `X`s in a drawing of the top two rows of a sprite.
const fn cells_in_drawing(rows: [&str; 2]) -> [Point; 4] {
    let mut cells = [Point::new(0, 0); 4];
    let mut cells_found = 0;
    let mut index = 0;
    // A `const fn` cannot use iterators.
    while cells_found < cells.len() {
        let cell = Point::new(index % SPRITE_SIZE, index / SPRITE_SIZE);
        if rows[cell.y as usize].as_bytes()[cell.x as usize] == b'X' {
            cells[cells_found] = cell;
            cells_found += 1;
        }
        index += 1;
    }
    cells
}

/// The error for a letter that does not name a piece kind.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{} is not a piece: use I, O, T, S, Z, J or L", quoted(&.letter.to_string()))]
pub struct ParsePieceError {
    letter: char,
}

impl TryFrom<char> for PieceKind {
    type Error = ParsePieceError;

    fn try_from(letter: char) -> Result<PieceKind, ParsePieceError> {
        PieceKind::from_letter(letter).ok_or(ParsePieceError { letter })
    }
}

/// The colour of a block. The first seven are those of the piece kinds, in the order of [`PieceKind::ALL`].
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

/// What fills one cell of the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Block {
    /// The kind of piece that the block came from, or `None` for a grey block, which came from no piece.
    pub kind: Option<PieceKind>,
    pub colour: BlockColour,
}

impl Block {
    pub const GREY: Block = Block { kind: None, colour: BlockColour::Grey };

    /// Returns a block of this kind in its standard colour.
    pub const fn from_kind(kind: PieceKind) -> Block {
        Block { kind: Some(kind), colour: kind.colour() }
    }
}

/// Four coloured cells in a 4x4 box.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Sprite {
    /// The filled cells, relative to the top left corner of the box.
    pub cells: [Point; 4],
    /// The colour of each of those cells. Only the rule set named `space` mixes colours within a piece.
    pub colours: [BlockColour; 4],
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Piece {
    pub kind: PieceKind,
    pub sprite: Sprite,
    /// The position on the board of the sprite's top left corner.
    pub position: Point,
    /// The number of clockwise quarter rotations from the spawn orientation, from 0 to 3.
    pub orientation: u8,
}

/// The outermost columns and rows in which a piece has a cell.
pub struct Bounds {
    pub left: i32,
    pub top: i32,
    pub right: i32,
    pub bottom: i32,
}

/// Sorts cells from the top row to the bottom row, and from left to right within a row.
pub fn in_reading_order(mut cells: [Point; 4]) -> [Point; 4] {
    cells.sort_unstable_by_key(|cell| (cell.y, cell.x));
    cells
}

impl Piece {
    /// Returns the cells of the board that the piece covers.
    pub fn cells(&self) -> [Point; 4] {
        self.sprite.cells.map(|cell| cell + self.position)
    }

    /// Returns the piece's cells in a fixed order. Two pieces that cover the same cells give the same result,
    /// even if their orientations differ.
    pub fn sorted_cells(&self) -> [Point; 4] {
        in_reading_order(self.cells())
    }

    /// Returns each of the piece's cells with the block that it leaves there when it locks.
    pub fn blocks(&self) -> impl Iterator<Item = (Point, Block)> {
        let blocks = self.sprite.colours.map(|colour| Block { kind: Some(self.kind), colour });
        self.cells().into_iter().zip(blocks)
    }

    pub fn bounds(&self) -> Bounds {
        let [first, others @ ..] = self.cells();
        let mut bounds = Bounds { left: first.x, top: first.y, right: first.x, bottom: first.y };
        for cell in others {
            bounds.left = bounds.left.min(cell.x);
            bounds.top = bounds.top.min(cell.y);
            bounds.right = bounds.right.max(cell.x);
            bounds.bottom = bounds.bottom.max(cell.y);
        }
        bounds
    }

    pub fn moved_by(self, offset: Point) -> Piece {
        Piece { position: self.position + offset, ..self }
    }
}
