//! Encodes a game or a single position as a fumen, a string that holds pages of boards.
//!
//! [`super::encoding`] describes the format. Version 115 is written.

use super::encoding::{
    ACTION_DIGITS, BASE, COMMENT_CHARACTER_BASE, COMMENT_GROUP_DIGITS, COMMENT_GROUP_LENGTH,
    COMMENT_LENGTH_DIGITS, DIFFERENCE_BIAS, DIGITS, PageAction, PageFlags, REPEAT_COUNT_DIGITS, RUN_DIGITS,
};
use super::escapes::escape;
use super::field::{FIELD_CELLS, Field, is_inside_board};
use super::quiz::Quiz;
use crate::game::Setup;
use crate::game::location::Location;
use crate::replay::{Playback, Replay};

const VERSION_PREFIX: &str = "v115@";
/// The most pieces of a queue that are written. The queue goes into a comment, which holds at most 4,095
/// characters including the escaped brackets around the pieces.
const MAX_QUEUE_LENGTH: usize = 4000;
/// The highest count of unchanged pages that its single digit can hold.
const MAX_REPEAT_COUNT: usize = BASE - 1;

/// Encodes the first player's game, with a page for each piece that locks.
///
/// A last page without a piece is added if the final board does not follow from the pages before it.
/// Anything above the 23 rows that a fumen can hold is left out.
pub fn export(replay: &Replay) -> String {
    let mut writer = PageWriter::new();
    let mut playback = Playback::new(replay);
    loop {
        // The board is copied before every step, not once per piece, because it can change while a piece is
        // falling: practice mode empties it if a piece from hold has no room to spawn.
        let board_before = playback.game().board.clone();
        let pieces_before = playback.game().pieces_locked;
        if !playback.step(replay) {
            break;
        }
        let game = playback.game();
        if game.pieces_locked > pieces_before
            && let Some(locked) = game.last_locked
        {
            let location = Location::from_piece(&locked.piece);
            let piece = is_inside_board(location).then_some(location);
            writer.write_page(Field::from_rows(board_before.stack()), piece, None);
        }
    }

    // After a page, a fumen only adds the piece and clears lines. A game can also lose cells above its top
    // and raise garbage rows, which only another page can show.
    let final_field = Field::from_rows(playback.game().board_after_clear().stack());
    if writer.is_empty() || writer.field != final_field {
        writer.write_page(final_field, None, None);
    }
    writer.finish()
}

/// Encodes the start of a game as one page. The hold piece and the queue go into its comment, as a [`Quiz`].
pub fn export_position(position: &Setup) -> String {
    let queue = position.queue.iter().copied().take(MAX_QUEUE_LENGTH).collect();
    let quiz = Quiz { hold: position.hold, queue };
    let comment = if quiz.is_empty() { None } else { Some(quiz.to_comment()) };
    let mut writer = PageWriter::new();
    writer.write_page(Field::from_rows(&position.rows), None, comment.as_deref());
    writer.finish()
}

/// Builds a fumen one page at a time.
struct PageWriter {
    /// The value of each base-64 digit so far.
    digits: Vec<usize>,
    /// The field that the last page left behind, from which the next page's differences are taken.
    field: Field,
    /// The index in `digits` of the count of unchanged pages, or `None` unless the last page was unchanged.
    repeat_count_index: Option<usize>,
}

impl PageWriter {
    fn new() -> PageWriter {
        PageWriter { digits: Vec::new(), field: Field::EMPTY, repeat_count_index: None }
    }

    fn is_empty(&self) -> bool {
        self.digits.is_empty()
    }

    fn write_page(&mut self, field: Field, piece: Option<Location>, comment: Option<&str>) {
        let mut action = PageAction { piece, flags: PageFlags::default() };
        if self.is_empty() {
            action.flags.insert(PageFlags::STANDARD_COLOURS);
        }
        if comment.is_some() {
            action.flags.insert(PageFlags::COMMENT);
        }
        // A game can start with full rows, and they stay until a piece locks. A page without a piece would
        // clear them unless it is told not to.
        if piece.is_none() && field.after_action(action) != field {
            action.flags.insert(PageFlags::NO_LOCK);
        }

        self.write_field(field);
        self.write_number(action.encode(), ACTION_DIGITS);
        if let Some(comment) = comment {
            self.write_comment(comment);
        }
        self.field = field.after_action(action);
    }

    /// Writes a page's field as its difference from the field that the last page left behind.
    fn write_field(&mut self, field: Field) {
        let is_unchanged = field == self.field;
        if is_unchanged
            && let Some(index) = self.repeat_count_index
            && self.digits[index] < MAX_REPEAT_COUNT
        {
            self.digits[index] += 1;
            return;
        }

        let new_and_old_cells = field.cells.iter().zip(self.field.cells);
        let biased_differences: Vec<u8> =
            new_and_old_cells.map(|(new, old)| new + DIFFERENCE_BIAS - old).collect();
        for run in biased_differences.chunk_by(|left, right| left == right) {
            self.write_number(usize::from(run[0]) * FIELD_CELLS + run.len() - 1, RUN_DIGITS);
        }

        if is_unchanged {
            self.repeat_count_index = Some(self.digits.len());
            self.write_number(0, REPEAT_COUNT_DIGITS);
        } else {
            self.repeat_count_index = None;
        }
    }

    fn write_comment(&mut self, comment: &str) {
        let escaped = escape(comment);
        self.write_number(escaped.len(), COMMENT_LENGTH_DIGITS);
        for characters in escaped.as_bytes().chunks(COMMENT_GROUP_LENGTH) {
            let mut group = 0;
            for character in characters.iter().rev() {
                group = group * COMMENT_CHARACTER_BASE + usize::from(character - b' ');
            }
            self.write_number(group, COMMENT_GROUP_DIGITS);
        }
    }

    /// Writes a number with this many digits, of which the first is the least significant.
    fn write_number(&mut self, mut number: usize, digit_count: usize) {
        for _ in 0..digit_count {
            self.digits.push(number % BASE);
            number /= BASE;
        }
    }

    fn finish(self) -> String {
        let mut fumen = VERSION_PREFIX.to_owned();
        fumen.extend(self.digits.iter().map(|&value| char::from(DIGITS[value])));
        fumen
    }
}
