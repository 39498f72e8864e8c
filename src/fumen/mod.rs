//! Fumen v115, the strings in which players pass boards around.
//!
//! Numbers are base 64, lowest digit first. A page is its field, as runs of differences from the
//! field that the page before left, then a piece with flags, then perhaps a comment.

mod read;
#[cfg(test)]
mod tests;
mod write;

pub use read::{find, position};
pub use write::export;

use crate::game::location::Location;
use crate::game::{Block, HEIGHT, Kind, Point, Row, WIDTH};

const PREFIX: &str = "v115@";
const DIGITS: &[u8; 64] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
/// Numbered from 1; 0 is empty and 8 is grey.
const KINDS: [Kind; 7] = [Kind::I, Kind::L, Kind::O, Kind::Z, Kind::T, Kind::J, Kind::S];
const GREY: u8 = 8;
const COLUMNS: usize = WIDTH as usize;
/// 23 rows, top first, then one under the floor that can rise.
const CELLS: usize = 24 * COLUMNS;
const FLOOR: usize = CELLS - COLUMNS;
/// One run of no difference over the whole field. A digit after it counts further such pages.
const UNCHANGED: usize = 9 * CELLS - 1;
const RISE: usize = 1;
const MIRROR: usize = 2;
const COLOURED: usize = 4;
const COMMENT: usize = 8;
const NO_LOCK: usize = 16;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Field([u8; CELLS]);

fn kind_number(kind: Kind) -> u8 {
    1 + KINDS.iter().position(|&other| other == kind).unwrap_or(0) as u8
}

/// The format counts orientations from upside down, counter-clockwise. This converts both ways.
fn other_orientation(orientation: u8) -> u8 {
    (6 - orientation) % 4
}

/// From the cell by which the format names a piece to its SRS centre, y up.
fn to_centre(kind: Kind, orientation: u8) -> (i32, i32) {
    match (kind, orientation) {
        (Kind::O, 3) => (1, -1),
        (Kind::O | Kind::I, 2) | (Kind::Z, 3) => (1, 0),
        (Kind::O | Kind::S | Kind::Z, 0) | (Kind::I, 3) => (0, -1),
        (Kind::S, 1) => (-1, 0),
        _ => (0, 0),
    }
}

/// None outside the 23 rows.
fn index(cell: Point) -> Option<usize> {
    let from_top = usize::try_from(cell.y + 23 - HEIGHT).ok().filter(|&row| row < 23)?;
    (0..WIDTH).contains(&cell.x).then(|| from_top * COLUMNS + cell.x as usize)
}

fn fits(piece: Location) -> bool {
    piece.place().into_iter().all(|cell| index(cell).is_some())
}

impl Field {
    const EMPTY: Field = Field([0; CELLS]);

    fn from_rows(rows: &[Row]) -> Field {
        let mut field = Field::EMPTY;
        for (number, cell) in field.0[..FLOOR].iter_mut().rev().zip(rows.as_flattened().iter().rev()) {
            *number = cell.map_or(0, |block| block.kind.map_or(GREY, kind_number));
        }
        field
    }

    /// From the highest filled row to the floor.
    fn rows(&self) -> Vec<Row> {
        let block = |number: u8| {
            number
                .checked_sub(1)
                .map(|kind| KINDS.get(usize::from(kind)).map_or(Block::GREY, |&kind| Block::of(kind)))
        };
        self.0[..FLOOR]
            .as_chunks::<COLUMNS>()
            .0
            .iter()
            .skip_while(|row| **row == [0; COLUMNS])
            .map(|row| row.map(block))
            .collect()
    }

    /// What a page leaves to the next.
    fn after(mut self, piece: Option<Location>, flags: usize) -> Field {
        if flags & NO_LOCK != 0 {
            return self;
        }
        if let Some(piece) = piece {
            piece
                .place()
                .into_iter()
                .filter_map(index)
                .for_each(|index| self.0[index] = kind_number(piece.kind));
        }
        let mut next = Field::from_rows(
            &self.rows().into_iter().filter(|row| row.contains(&None)).collect::<Vec<Row>>(),
        );
        next.0[FLOOR..].copy_from_slice(&self.0[FLOOR..]);
        if flags & RISE != 0 {
            next.0.copy_within(COLUMNS.., 0);
            next.0[FLOOR..].fill(0);
        }
        if flags & MIRROR != 0 {
            next.0[..FLOOR].chunks_mut(COLUMNS).for_each(<[u8]>::reverse);
        }
        next
    }
}
