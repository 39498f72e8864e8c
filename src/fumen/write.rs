//! A game as a fumen.

use super::field::*;
use crate::game::location::Location;
use crate::game::{Game, Row, WIDTH};
use crate::replay::Replay;

struct Writer {
    digits: Vec<usize>,
    /// Where the count of unchanged pages stands, while such pages follow each other.
    unchanged_at: Option<usize>,
    field: Field,
}

impl Writer {
    fn number(&mut self, number: usize, digits: usize) {
        self.digits.extend((0..digits).map(|place| number >> (6 * place) & 63));
    }

    fn write_field(&mut self, field: Field) {
        if let Some(at) = self.unchanged_at.filter(|&at| field == self.field && self.digits[at] < 63) {
            self.digits[at] += 1;
            return;
        }
        let differences: Vec<u8> = field.0.iter().zip(self.field.0).map(|(new, old)| new + 8 - old).collect();
        for run in differences.chunk_by(|a, b| a == b) {
            self.number(usize::from(run[0]) * CELLS + run.len() - 1, 2);
        }
        self.unchanged_at = (field == self.field).then_some(self.digits.len());
        self.digits.extend(self.unchanged_at.map(|_| 0));
    }

    fn write_page(&mut self, rows: &[Row], piece: Option<Location>) {
        let flags = if self.digits.is_empty() { COLOURED } else { 0 };
        let field = Field::from_rows(rows);
        self.write_field(field);
        let placed = piece.map_or(0, |Location { kind, orientation, x, y }| {
            let centre = to_centre(kind, orientation);
            let cell = (22 - (y - centre.y)) * WIDTH + x - centre.x;
            let facing = FACINGS.iter().position(|&facing| facing == orientation).unwrap_or(0);
            cell as usize * 32 + facing * 8 + usize::from(kind_number(kind))
        });
        self.number(flags * CELLS * 32 + placed, 3);
        self.field = field.after(piece, flags);
    }
}

/// A page for each piece, or the board alone if there is none. What is above a fumen's 23 rows is left out.
pub fn export(replay: &Replay) -> String {
    let mut writer = Writer { digits: Vec::new(), unchanged_at: None, field: Field::EMPTY };
    for played in replay.moves() {
        let piece = Location::of(&played.locked.piece);
        writer.write_page(played.before.board.stack(), fits(piece).then_some(piece));
    }
    if writer.digits.is_empty() {
        writer.write_page(Game::new(&replay.setup).board.stack(), None);
    }
    PREFIX.chars().chain(writer.digits.iter().map(|&digit| char::from(DIGITS[digit]))).collect()
}
