//! The format's numbers, and its field of cells.

use crate::game::location::{Facing, Facing::*, Location};
use crate::game::{Block, HEIGHT, Kind, Point, Row, WIDTH};

pub const PREFIX: &str = "v115@";
pub const DIGITS: &[u8; 64] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
/// Numbered from 1; 0 is empty and 8 is grey.
pub const KINDS: [Kind; 7] = [Kind::I, Kind::L, Kind::O, Kind::Z, Kind::T, Kind::J, Kind::S];
pub const GREY: u8 = 8;
pub const COLUMNS: usize = WIDTH as usize;
/// 23 rows, top first, then one under the floor that can rise.
pub const CELLS: usize = 24 * COLUMNS;
const FLOOR: usize = CELLS - COLUMNS;
/// Added to each difference. One run of it over the whole field is followed by a digit, which counts
/// further such pages.
pub const NO_DIFFERENCE: u8 = 8;
const RISE: usize = 1;
const MIRROR: usize = 2;
pub const COLOURED: usize = 4;
pub const COMMENT: usize = 8;
pub const NO_LOCK: usize = 16;
/// Four characters of a comment make a number in this base, each counted from the space.
pub const COMMENT_BASE: usize = 96;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct FumenField(pub [u8; CELLS]);

pub fn digit_value(letter: char) -> Option<u8> {
    DIGITS.iter().position(|&digit| char::from(digit) == letter).map(|value| value as u8)
}

pub fn kind_number(kind: Kind) -> u8 {
    1 + KINDS.iter().position(|&other| other == kind).unwrap_or(0) as u8
}

/// The format counts orientations from upside down, counter-clockwise.
pub const FACINGS: [Facing; 4] = [South, East, North, West];

/// From the cell by which the format names a piece to its SRS centre, y up.
pub fn to_centre(kind: Kind, facing: Facing) -> Point {
    match (kind, facing) {
        (Kind::O, West) => Point::new(1, -1),
        (Kind::O | Kind::I, South) | (Kind::Z, West) => Point::new(1, 0),
        (Kind::O | Kind::S | Kind::Z, North) | (Kind::I, West) => Point::new(0, -1),
        (Kind::S, East) => Point::new(-1, 0),
        _ => Point::new(0, 0),
    }
}

/// None outside the 23 rows.
fn index(cell: Point) -> Option<usize> {
    let from_top = usize::try_from(cell.y + 23 - HEIGHT).ok().filter(|&row| row < 23)?;
    (0..WIDTH).contains(&cell.x).then(|| from_top * COLUMNS + cell.x as usize)
}

pub fn fits(piece: Location) -> bool {
    piece.place().into_iter().all(|cell| index(cell).is_some())
}

impl FumenField {
    pub const EMPTY: FumenField = FumenField([0; CELLS]);

    pub fn from_rows(rows: &[Row]) -> FumenField {
        let mut field = FumenField::EMPTY;
        for (number, cell) in field.0[..FLOOR].iter_mut().rev().zip(rows.as_flattened().iter().rev()) {
            *number = cell.map_or(0, |block| block.kind.map_or(GREY, kind_number));
        }
        field
    }

    /// From the highest filled row to the floor.
    pub fn rows(&self) -> Vec<Row> {
        let block = |kind: u8| KINDS.get(usize::from(kind)).map_or(Block::GREY, |&kind| Block::of(kind));
        let rows = self.0[..FLOOR].as_chunks::<COLUMNS>().0.iter().skip_while(|row| **row == [0; COLUMNS]);
        rows.map(|row| row.map(|number| number.checked_sub(1).map(block))).collect()
    }

    /// Only damage leaves a number that stands for no block.
    pub fn has_known_colours(&self) -> bool {
        self.0[..FLOOR].iter().all(|&number| number <= GREY)
    }

    /// What a page leaves to the next.
    pub fn after(mut self, piece: Option<Location>, flags: usize) -> FumenField {
        if flags & NO_LOCK != 0 {
            return self;
        }
        if let Some(piece) = piece {
            for index in piece.place().into_iter().filter_map(index) {
                self.0[index] = kind_number(piece.kind);
            }
        }
        let kept: Vec<Row> = self.rows().into_iter().filter(|row| row.contains(&None)).collect();
        let mut next = FumenField::from_rows(&kept);
        next.0[FLOOR..].copy_from_slice(&self.0[FLOOR..]);
        if flags & RISE != 0 {
            next.0.copy_within(COLUMNS.., 0);
            next.0[FLOOR..].fill(0);
        }
        if flags & MIRROR != 0 {
            for row in next.0[..FLOOR].chunks_mut(COLUMNS) {
                row.reverse();
            }
        }
        next
    }
}
