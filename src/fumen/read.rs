//! A fumen as its pages.

use std::sync::Arc;

use super::escapes::unescape;
use super::field::*;
use crate::game::location::Location;
use crate::game::{Row, WIDTH};
use crate::support::text::quoted;

pub struct FumenPage {
    pub rows: Vec<Row>,
    pub piece: Option<Location>,
    /// Empty unless the page sets one, although an earlier page's may still stand.
    pub comment: String,
    /// Setting an empty one ends the comment that stood.
    pub sets_comment: bool,
    /// Its piece is part of the next page's board.
    pub locks: bool,
    /// How many of the fumen's digits come after it.
    pub digits_after: usize,
    /// A run of this page or an earlier one went past the field, which no encoder writes.
    pub has_overrun: bool,
}

/// Gives the pages in turn. A copy is cheap, and goes on from the same page.
#[derive(Clone)]
pub struct Reader {
    digits: Arc<[u8]>,
    digits_read: usize,
    pages_read: usize,
    /// Pages still to come that bring no field.
    unchanged: usize,
    /// How many of the field's cells the version stores. Those that it lacks are at the top.
    stored_cells: usize,
    has_overrun: bool,
    field: FumenField,
}

impl Reader {
    fn number(&mut self, count: usize) -> Result<usize, String> {
        let start = self.digits_read;
        self.digits_read = self.digits.len().min(start + count);
        let digits = self.digits.get(start..start + count).ok_or("it is cut short")?;
        Ok(digits.iter().rev().fold(0, |number, &digit| number * DIGITS.len() + usize::from(digit)))
    }

    fn digits_left(&self) -> usize {
        self.digits.len() - self.digits_read
    }

    fn read_field(&mut self) -> Result<(), String> {
        if self.unchanged > 0 {
            self.unchanged -= 1;
            return Ok(());
        }
        let mut at = CELLS - self.stored_cells;
        while at < CELLS {
            let run = self.number(2)?;
            let (difference, length) = ((run / self.stored_cells) as u8, run % self.stored_cells + 1);
            // Other readers let the last run go past the field.
            for cell in self.field.0[at..].iter_mut().take(length) {
                *cell = cell.wrapping_add(difference).wrapping_sub(NO_DIFFERENCE);
            }
            at += length;
            self.has_overrun |= at > CELLS;
            if difference == NO_DIFFERENCE && length == self.stored_cells {
                self.unchanged = self.number(1)?;
            }
        }
        Ok(())
    }

    fn read_comment(&mut self) -> Result<String, String> {
        let (length, mut comment) = (self.number(2)?, String::new());
        for _ in 0..length.div_ceil(4) {
            let four = self.number(5)?;
            let character = |place: u32| b' ' + (four / COMMENT_BASE.pow(place) % COMMENT_BASE) as u8;
            comment.extend((0..4).map(character).map(char::from));
        }
        comment.truncate(length);
        Ok(unescape(&comment))
    }

    fn read_page(&mut self, is_first: bool) -> Result<FumenPage, String> {
        self.read_field()?;
        // Later pages build on what a piece outside the field left, and programs differ in that.
        if is_first && !self.field.has_known_colours() {
            return Err("a cell has no colour".to_owned());
        }
        let action = self.number(3)?;
        let cell = (action / 32 % self.stored_cells + CELLS - self.stored_cells) as i32;
        let flags = action / 32 / self.stored_cells;
        let piece = (action % 8).checked_sub(1).map(|kind| {
            let (kind, orientation) = (KINDS[kind], FACINGS[action / 8 % 4]);
            let centre = to_centre(kind, orientation);
            Location { kind, orientation, x: cell % WIDTH + centre.x, y: 22 - cell / WIDTH + centre.y }
        });
        let sets_comment = flags & COMMENT != 0;
        let comment = if sets_comment { self.read_comment()? } else { String::new() };
        let page = FumenPage {
            rows: self.field.rows(),
            piece,
            comment,
            sets_comment,
            locks: flags & NO_LOCK == 0,
            digits_after: self.digits_left(),
            has_overrun: self.has_overrun,
        };
        self.field = self.field.after(piece, flags);
        Ok(page)
    }
}

impl Iterator for Reader {
    type Item = Result<FumenPage, String>;

    fn next(&mut self) -> Option<Self::Item> {
        let is_first = self.pages_read == 0;
        if !is_first && self.digits_left() == 0 {
            return None;
        }
        self.pages_read += 1;
        Some(
            self.read_page(is_first)
                .map_err(|cause| format!("page {} of the fumen: {cause}", self.pages_read)),
        )
    }
}

/// Takes a fumen from its version on, and gives at least one page or a fault.
pub fn pages(fumen: &str) -> Result<Reader, String> {
    let (version, data) = fumen.split_once('@').unwrap_or_default();
    let stored_cells = match version.get(1..) {
        Some("115") => CELLS,
        Some("110") => CELLS - 2 * COLUMNS,
        _ => return Err(format!("fumen {} is not supported, only v115 and v110", quoted(version))),
    };
    let digit =
        |c: char| digit_value(c).ok_or_else(|| format!("a fumen cannot hold {}", quoted(&c.to_string())));
    let digits: Vec<u8> = data.chars().filter(|&c| c != '?').map(digit).collect::<Result<_, _>>()?;
    Ok(Reader {
        digits: digits.into(),
        digits_read: 0,
        pages_read: 0,
        unchanged: 0,
        stored_cells,
        has_overrun: false,
        field: FumenField::EMPTY,
    })
}
