//! A game or a position as a fumen.

use super::escapes::escape;
use super::field::*;
use super::quiz::Quiz;
use crate::game::location::Location;
use crate::game::{Setup, WIDTH};
use crate::replay::{Playback, Replay};

/// A comment holds 4,095 characters, of which the quiz's marks take some.
const LONGEST_QUEUE: usize = 4000;

struct Writer {
    digits: Vec<usize>,
    /// Where the count of unchanged pages stands, while such pages follow each other.
    unchanged_at: Option<usize>,
    field: FumenField,
}

impl Writer {
    fn new() -> Writer {
        Writer { digits: Vec::new(), unchanged_at: None, field: FumenField::EMPTY }
    }

    fn finish(self) -> String {
        PREFIX.chars().chain(self.digits.iter().map(|&digit| char::from(DIGITS[digit]))).collect()
    }

    fn number(&mut self, number: usize, digits: usize) {
        self.digits.extend((0..digits).map(|place| number >> (6 * place) & 63));
    }

    fn write_field(&mut self, field: FumenField) {
        if let Some(at) = self.unchanged_at.filter(|&at| field == self.field && self.digits[at] < 63) {
            self.digits[at] += 1;
            return;
        }
        let differences: Vec<u8> =
            field.0.iter().zip(self.field.0).map(|(new, old)| new + NO_DIFFERENCE - old).collect();
        for run in differences.chunk_by(|a, b| a == b) {
            self.number(usize::from(run[0]) * CELLS + run.len() - 1, 2);
        }
        self.unchanged_at = (field == self.field).then_some(self.digits.len());
        self.digits.extend(self.unchanged_at.map(|_| 0));
    }

    fn write_comment(&mut self, comment: &str) {
        let escaped = escape(comment);
        self.number(escaped.len(), 2);
        for four in escaped.as_bytes().chunks(4) {
            let number =
                four.iter().rev().fold(0, |number, byte| number * COMMENT_BASE + usize::from(byte - b' '));
            self.number(number, 5);
        }
    }

    fn write_page(&mut self, field: FumenField, piece: Option<Location>, comment: Option<&str>) {
        let mut flags = if self.digits.is_empty() { COLOURED } else { 0 };
        if comment.is_some() {
            flags |= COMMENT;
        }
        // Full rows of a start board stay until a piece locks.
        if piece.is_none() && field.after(None, flags) != field {
            flags |= NO_LOCK;
        }
        self.write_field(field);
        let placed = piece.map_or(0, |Location { kind, orientation, x, y }| {
            let centre = to_centre(kind, orientation);
            let cell = (22 - (y - centre.y)) * WIDTH + x - centre.x;
            let facing = FACINGS.iter().position(|&facing| facing == orientation).unwrap_or(0);
            cell as usize * 32 + facing * 8 + usize::from(kind_number(kind))
        });
        self.number(flags * CELLS * 32 + placed, 3);
        if let Some(comment) = comment {
            self.write_comment(comment);
        }
        self.field = field.after(piece, flags);
    }
}

/// A page for each piece, then the last board alone unless those pages lead to it. What is above a
/// fumen's 23 rows is left out.
pub fn export(replay: &Replay) -> String {
    let mut writer = Writer::new();
    let mut playback = Playback::new(replay);
    loop {
        // Taken at each step, since in practice a hold can empty the board while a piece is in play.
        let (board, pieces) = (playback.game().board.clone(), playback.game().pieces);
        if !playback.step(replay) {
            break;
        }
        let game = playback.game();
        if let Some(locked) = game.last_locked.filter(|_| game.pieces > pieces) {
            let piece = Location::of(&locked.piece);
            writer.write_page(FumenField::from_rows(board.stack()), fits(piece).then_some(piece), None);
        }
    }
    // A fumen only adds the piece and clears rows. A game also loses cells above its top and raises
    // garbage, which only a further page can show.
    let last = FumenField::from_rows(playback.game().settled_board().stack());
    if writer.digits.is_empty() || writer.field != last {
        writer.write_page(last, None, None);
    }
    writer.finish()
}

/// One page, with the hold and the queue as its quiz.
pub fn export_position(position: &Setup) -> String {
    let quiz =
        Quiz { hold: position.hold, queue: position.queue.iter().copied().take(LONGEST_QUEUE).collect() };
    let comment = (!quiz.is_empty()).then(|| quiz.to_comment());
    let mut writer = Writer::new();
    writer.write_page(FumenField::from_rows(&position.rows), None, comment.as_deref());
    writer.finish()
}
