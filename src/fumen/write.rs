//! Encodes a game or a single position as a fumen, a string that holds pages of boards.
//!
//! Each page stores a *field* (the board, with one more row under its floor), an *action* (the piece and some
//! flags) and perhaps a comment. [`super::encoding`] describes the format. Version 115 is written.

use super::encoding::{
    ACTION_DIGITS, BASE, COMMENT_CHARACTER_BASE, COMMENT_GROUP_DIGITS, COMMENT_GROUP_LENGTH,
    COMMENT_LENGTH_DIGITS, DIFFERENCE_BIAS, DIGITS, PageAction, PageFlags, REPEAT_COUNT_DIGITS, RUN_DIGITS,
};
use super::escapes::escape;
use super::field::{FIELD_CELLS, Field, is_inside_board};
use super::quiz::Quiz;
use crate::game::Setup;
use crate::game::srs_location::SrsLocation;
use crate::replay::{Playback, Replay};

const VERSION_PREFIX: &str = "v115@";
/// The most pieces of a queue that are written. The queue goes into a comment, which holds at most 4,095
/// characters including the escaped brackets around the pieces.
const MAX_QUEUE_LENGTH: usize = 4000;
/// The highest *repeat count*, which is a single digit that says how many further pages in a row leave the
/// field unchanged.
const MAX_REPEAT_COUNT: usize = BASE - 1;

const NO_PIECE: Option<SrsLocation> = None;
const NO_COMMENT: Option<&str> = None;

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
        let has_advanced = playback.step(replay);
        if !has_advanced {
            break;
        }
        let game = playback.game();
        if game.pieces_locked > pieces_before
            && let Some(locked) = game.last_locked
        {
            // A fumen locates a piece by its SRS centre of rotation. A piece that reaches above the field
            // cannot be written, so its page has none.
            let location = SrsLocation::from_piece(&locked.piece);
            let piece = is_inside_board(location).then_some(location);
            writer.write_page(Field::from_rows(board_before.stack()), piece, NO_COMMENT);
        }
    }

    // A viewer works out the board after a page by locking its piece and clearing lines. The real board can
    // differ, because garbage has risen or cells above the top have vanished. That takes another page.
    let final_field = Field::from_rows(playback.game().board_after_clear().stack());
    if writer.is_empty() || writer.field_after_last_page != final_field {
        writer.write_page(final_field, NO_PIECE, NO_COMMENT);
    }
    writer.finish()
}

/// Encodes the start of a game as one page. The hold piece and the queue go into its comment in fumen's
/// [`Quiz`] notation: `#Q=[L](S)IZ` has L in hold, S as the current piece, and then I and Z.
pub fn export_position(position: &Setup) -> String {
    let queue = position.queue.iter().copied().take(MAX_QUEUE_LENGTH).collect();
    let quiz = Quiz { hold: position.hold, queue };
    let comment = if quiz.is_empty() { None } else { Some(quiz.to_comment()) };
    let mut writer = PageWriter::new();
    writer.write_page(Field::from_rows(&position.rows), NO_PIECE, comment.as_deref());
    writer.finish()
}

/// Builds a fumen one page at a time.
struct PageWriter {
    /// The value of each base-64 digit so far.
    digits: Vec<usize>,
    /// The last page's field once its piece has locked and its lines have cleared. The next page is written
    /// as its difference from this.
    field_after_last_page: Field,
    /// The index in `digits` of the latest repeat count, or `None` unless the last page left the field
    /// unchanged.
    repeat_count_index: Option<usize>,
}

impl PageWriter {
    fn new() -> PageWriter {
        PageWriter { digits: Vec::new(), field_after_last_page: Field::EMPTY, repeat_count_index: None }
    }

    fn is_empty(&self) -> bool {
        self.digits.is_empty()
    }

    fn write_page(&mut self, field: Field, piece: Option<SrsLocation>, comment: Option<&str>) {
        let mut action = PageAction { piece, flags: PageFlags::default() };
        // The flag on the first page sets the colours of the whole fumen.
        if self.is_empty() {
            action.flags.insert(PageFlags::STANDARD_COLOURS);
        }
        if comment.is_some() {
            action.flags.insert(PageFlags::COMMENT);
        }
        // A game can start with full rows, and they stay until a piece locks. A page without a piece would
        // still clear them, unless it has `NO_LOCK`, which turns off both locking and clearing.
        if piece.is_none() && field.after_action(action) != field {
            action.flags.insert(PageFlags::NO_LOCK);
        }

        self.write_field(field);
        self.write_number(action.encode(), ACTION_DIGITS);
        if let Some(comment) = comment {
            self.write_comment(comment);
        }
        self.field_after_last_page = field.after_action(action);
    }

    /// Writes a page's field as its difference from the field that the last page left behind, in runs of
    /// cells that all change by the same amount.
    ///
    /// An unchanged field is followed by the count of further unchanged pages, which store no field at all.
    fn write_field(&mut self, field: Field) {
        let is_unchanged = field == self.field_after_last_page;
        if is_unchanged
            && let Some(index) = self.repeat_count_index
            && self.digits[index] < MAX_REPEAT_COUNT
        {
            self.digits[index] += 1;
            return;
        }

        // The bias keeps each difference from being negative.
        let new_and_old_cells = field.cells.iter().zip(self.field_after_last_page.cells);
        let biased_differences: Vec<u8> =
            new_and_old_cells.map(|(new, old)| new + DIFFERENCE_BIAS - old).collect();
        for run in biased_differences.chunk_by(|left, right| left == right) {
            let biased_difference = usize::from(run[0]);
            let packed_run = biased_difference * FIELD_CELLS + (run.len() - 1);
            self.write_number(packed_run, RUN_DIGITS);
        }

        if is_unchanged {
            self.repeat_count_index = Some(self.digits.len());
            let further_unchanged_pages = 0;
            self.write_number(further_unchanged_pages, REPEAT_COUNT_DIGITS);
        } else {
            self.repeat_count_index = None;
        }
    }

    /// Writes a comment, escaped to printable ASCII: its length, and then its characters, which are packed in
    /// groups into one number each.
    fn write_comment(&mut self, comment: &str) {
        let escaped = escape(comment);
        self.write_number(escaped.len(), COMMENT_LENGTH_DIGITS);
        for characters in escaped.as_bytes().chunks(COMMENT_GROUP_LENGTH) {
            let mut group = 0;
            for character in characters.iter().rev() {
                let distance_from_space = usize::from(character - b' ');
                group = group * COMMENT_CHARACTER_BASE + distance_from_space;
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
