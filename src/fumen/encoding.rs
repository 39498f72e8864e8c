//! Describes how a fumen encodes its pages of boards, and holds the parts of the encoding that the reader
//! and the writer share.
//!
//! # Numbers
//!
//! After a prefix such as `v115@`, a fumen is a sequence of numbers. Each has a fixed count of base-64
//! [`DIGITS`], with the least significant first. For example, `bh` is 27 + 33 × 64 = 2139. A `?` may appear
//! anywhere, and is ignored.
//!
//! # Pages
//!
//! A page consists of three parts:
//!
//! 1. **The field**, which is the board: 240 cells, row by row from the top left (see [`super::field`]). The
//!    last row is under the floor, and holds garbage that can rise. A cell is 0 if empty, 1 to 7 for the
//!    colour of a piece, and 8 for grey. The field is stored as the difference from the one that the previous
//!    page left behind, in runs of cells that all changed by the same amount. A run has two digits:
//!    `(difference + 8) × 240 + (length − 1)`.
//!
//!    If nothing changed, the single run `vh` (240 cells with a difference of 0) is followed by one more
//!    digit. It counts how many of the next pages are also unchanged, and those have no field part at all.
//! 2. **The action**, which is the page's piece and its flags, in three digits (see [`PageAction`]).
//! 3. **The comment**, only if a flag says so. It has two digits for its length, then five digits for every
//!    four characters. The text is first escaped to printable ASCII (see [`super::escapes`]).
//!
//! # Example
//!
//! `v115@bhJ8JeAgl` is one page with a full grey row at the bottom of the board:
//!
//! ```text
//! bh     2139 =  8 × 240 + 219    220 cells are unchanged, and so empty
//! J8     3849 = 16 × 240 + 9      10 cells change by 8, from empty to grey
//! Je     1929 =  8 × 240 + 9      the last 10 cells, under the floor, are unchanged
//! Agl  153600 = 20 × 240 × 4 × 8  no piece, and the flags 20 = 4 (colours) + 16 (no lock)
//! ```
//!
//! Version 110 differs only in its field, which lacks the top two rows. It has 220 in place of each 240.

use super::field::{BOARD_ROWS, FIELD_CELLS, PIECE_KINDS, kind_to_number};
use crate::game::srs_location::{Orientation, SrsLocation};
use crate::game::{PieceKind, Point, WIDTH};

/// The base-64 digits, in order of value.
pub const DIGITS: &[u8; BASE] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
pub const BASE: usize = 64;

// The number of digits in each kind of number.
pub const RUN_DIGITS: usize = 2;
pub const REPEAT_COUNT_DIGITS: usize = 1;
pub const ACTION_DIGITS: usize = 3;
pub const COMMENT_LENGTH_DIGITS: usize = 2;
pub const COMMENT_GROUP_DIGITS: usize = 5;

/// The amount that is added to the difference of a run, so that it is never negative.
pub const DIFFERENCE_BIAS: u8 = 8;

/// The number of a comment's characters that are packed into one number.
pub const COMMENT_GROUP_LENGTH: usize = 4;
/// The characters of a group are the digits of a number in this base, with the least significant first. The
/// value of a character is its distance from the space in ASCII.
pub const COMMENT_CHARACTER_BASE: usize = 96;

/// The number of values that an action's piece kind can have: 0 for no piece, and 1 to 7 for the kinds.
const KIND_NUMBER_COUNT: usize = 8;
/// The orientations in the order in which the format numbers them: counter-clockwise from upside down.
/// `North` is the orientation in which a piece spawns.
const ORIENTATIONS: [Orientation; 4] =
    [Orientation::South, Orientation::East, Orientation::North, Orientation::West];
/// The `y` of the field's top row in a [`SrsLocation`], which counts rows upwards from 0 at the floor.
const TOP_ROW_Y: i32 = BOARD_ROWS as i32 - 1;

/// Returns the value of a base-64 digit, or `None` if the character is not one.
pub fn digit_value(character: char) -> Option<u8> {
    let value = DIGITS.iter().position(|&digit| char::from(digit) == character)?;
    Some(value as u8)
}

/// The flags of a page, as a set of bits.
#[derive(Clone, Copy, Debug, Default)]
pub struct PageFlags(usize);

impl PageFlags {
    /// After the piece locks, the row under the floor rises into the board.
    pub const RISE: PageFlags = PageFlags(1);
    /// After the piece locks, the board is mirrored left to right.
    pub const MIRROR: PageFlags = PageFlags(2);
    /// Editors show the pieces in their standard colours. Only the first page sets this.
    pub const STANDARD_COLOURS: PageFlags = PageFlags(4);
    /// A comment follows the action.
    pub const COMMENT: PageFlags = PageFlags(8);
    /// The piece does not lock and no lines are cleared, so the next page starts from the same field.
    pub const NO_LOCK: PageFlags = PageFlags(16);

    pub fn contains(self, flag: PageFlags) -> bool {
        self.0 & flag.0 != 0
    }

    pub fn insert(&mut self, flag: PageFlags) {
        self.0 |= flag.0;
    }
}

/// The piece and the flags of a page, which the format packs into one number:
///
/// ```text
/// ((flags × 240 + cell) × 4 + orientation) × 8 + kind
/// ```
///
/// `cell` is the index in the field of the piece's anchor (see [`anchor_to_centre`]).
#[derive(Clone, Copy)]
pub struct PageAction {
    pub piece: Option<SrsLocation>,
    pub flags: PageFlags,
}

impl PageAction {
    /// Unpacks an action. `stored_cell_count` is the number of cells in a field of the fumen's version.
    pub fn decode(number: usize, stored_cell_count: usize) -> PageAction {
        let mut rest = number;
        let mut take_part = |value_count: usize| {
            let part = rest % value_count;
            rest /= value_count;
            part
        };
        let kind_number = take_part(KIND_NUMBER_COUNT);
        let orientation = ORIENTATIONS[take_part(ORIENTATIONS.len())];
        let stored_anchor_cell = take_part(stored_cell_count);
        let flags = PageFlags(rest);
        if kind_number == 0 {
            return PageAction { piece: None, flags };
        }

        let kind = PIECE_KINDS[kind_number - 1];
        let cells_missing_at_top = FIELD_CELLS - stored_cell_count;
        let anchor_cell = (cells_missing_at_top + stored_anchor_cell) as i32;
        let offset = anchor_to_centre(kind, orientation);
        let x = anchor_cell % WIDTH + offset.x;
        let y = TOP_ROW_Y - anchor_cell / WIDTH + offset.y;
        PageAction { piece: Some(SrsLocation { kind, orientation, x, y }), flags }
    }

    /// Packs the action for version 115. Its piece must lie inside the field.
    pub fn encode(self) -> usize {
        let mut anchor_cell = 0;
        let mut orientation_number = 0;
        let mut kind_number = 0;
        if let Some(piece) = self.piece {
            let offset = anchor_to_centre(piece.kind, piece.orientation);
            let row_from_top = TOP_ROW_Y - (piece.y - offset.y);
            let column = piece.x - offset.x;
            anchor_cell = (row_from_top * WIDTH + column) as usize;
            orientation_number = ORIENTATIONS
                .iter()
                .position(|&orientation| orientation == piece.orientation)
                .expect("every orientation is listed");
            kind_number = usize::from(kind_to_number(piece.kind));
        }
        let flags_and_cell = self.flags.0 * FIELD_CELLS + anchor_cell;
        (flags_and_cell * ORIENTATIONS.len() + orientation_number) * KIND_NUMBER_COUNT + kind_number
    }
}

/// Returns the offset, with `y` upwards, from a piece's anchor to its centre.
///
/// The anchor is the cell by which a fumen gives the position of a piece. A [`SrsLocation`] uses the centre
/// of rotation in the Super Rotation System (SRS) instead. The two differ only for the symmetric pieces, to
/// which a fumen gives the same anchor in all the orientations that have the same shape.
fn anchor_to_centre(kind: PieceKind, orientation: Orientation) -> Point {
    use Orientation::{East, North, South, West};
    match (kind, orientation) {
        (PieceKind::O, West) => Point::new(1, -1),
        (PieceKind::O | PieceKind::I, South) | (PieceKind::Z, West) => Point::new(1, 0),
        (PieceKind::O | PieceKind::S | PieceKind::Z, North) | (PieceKind::I, West) => Point::new(0, -1),
        (PieceKind::S, East) => Point::new(-1, 0),
        (PieceKind::T | PieceKind::J | PieceKind::L, _)
        | (PieceKind::O | PieceKind::I | PieceKind::Z, East)
        | (PieceKind::I, North)
        | (PieceKind::S | PieceKind::Z, South)
        | (PieceKind::S, West) => Point::new(0, 0),
    }
}
