//! Decodes a fumen, a string that encodes pages of boards, one page after the other.
//!
//! Each page stores a *field* (the board, with one more row under its floor), an *action* (the piece and some
//! flags) and perhaps a comment. A field's cells go row by row from the top left, and each is a number: 0 for
//! empty, or 1 to 8 for a colour. A page stores only the *difference* between each number and the one that
//! the previous page left behind, in *runs* of consecutive cells that have the same difference.
//!
//! [`super::encoding`] describes the format in full.

use std::sync::Arc;

use super::encoding::{
    ACTION_DIGITS, BASE, COMMENT_CHARACTER_BASE, COMMENT_GROUP_DIGITS, COMMENT_GROUP_LENGTH,
    COMMENT_LENGTH_DIGITS, DIFFERENCE_BIAS, PageAction, PageFlags, REPEAT_COUNT_DIGITS, RUN_DIGITS,
    digit_value,
};
use super::error::{FumenError, PageError};
use super::escapes::unescape;
use super::field::{COLUMNS, FIELD_CELLS, Field};
use crate::game::Row;
use crate::game::srs_location::SrsLocation;

/// The number of cells in a field of version 110, which lacks the top two rows.
const VERSION_110_FIELD_CELLS: usize = FIELD_CELLS - 2 * COLUMNS;

/// A page as it is stored, without the comment that it may inherit from an earlier page.
pub struct RawPage {
    /// The board, from the highest row that has a block down to the floor. The piece is not part of it.
    pub rows: Vec<Row>,
    /// The kind, orientation and position of the page's piece, if it has one.
    pub piece: Option<SrsLocation>,
    /// Whether the piece locks, and so becomes part of the next page's board.
    pub locks_piece: bool,
    /// The comment that this page sets, or `None` if the previous page's comment still applies. An empty
    /// string removes that comment.
    pub new_comment: Option<String>,
}

/// An iterator over the pages of a fumen. It yields at least one page or one error.
///
/// A clone is cheap, and continues from the same page.
#[derive(Clone)]
pub struct PageReader {
    /// The value of each base-64 digit of the fumen.
    digits: Arc<[u8]>,
    digits_read: usize,
    pages_read: usize,
    /// The number of cells in a field of this fumen's version. Any that it lacks are at the top.
    stored_cell_count: usize,
    /// The field that the previous page left behind, to which the next page's differences apply.
    field: Field,
    /// The number of coming pages that store no field, because theirs is unchanged.
    unchanged_pages_left: usize,
    /// Whether any run of cells so far has gone past the end of the field.
    has_overrun_field: bool,
}

impl PageReader {
    /// Creates a reader for a fumen that starts with its version, as in `v115@...`, and has no white space.
    pub fn new(fumen: &str) -> Result<PageReader, FumenError> {
        let (version, data) = fumen.split_once('@').unwrap_or_default();
        // The letter before the number only tells fumen's web editor how to show the pages.
        let stored_cell_count = match version.get(1..) {
            Some("115") => FIELD_CELLS,
            Some("110") => VERSION_110_FIELD_CELLS,
            _ => return Err(FumenError::UnsupportedVersion { version: version.to_owned() }),
        };
        // The web editor inserts a `?` at regular intervals, which carries no data.
        let digits = data
            .chars()
            .filter(|&character| character != '?')
            .map(|character| digit_value(character).ok_or(FumenError::InvalidCharacter { character }))
            .collect::<Result<_, _>>()?;
        Ok(PageReader {
            digits,
            digits_read: 0,
            pages_read: 0,
            stored_cell_count,
            field: Field::EMPTY,
            unchanged_pages_left: 0,
            has_overrun_field: false,
        })
    }

    /// Returns the number of digits that have not been read yet.
    pub fn digits_left(&self) -> usize {
        self.digits.len() - self.digits_read
    }

    /// Returns whether any page so far had a run of cells that went past the end of the field. No encoder
    /// writes such a run, but other programs accept it, and so does this one.
    pub fn has_overrun_field(&self) -> bool {
        self.has_overrun_field
    }

    fn read_page(&mut self, is_first_page: bool) -> Result<RawPage, PageError> {
        self.read_field()?;
        // A cell whose value is above 8 is a sign of damage, but only on the first page. Programs disagree on
        // what a piece that lies outside the board leaves behind. Another program may therefore have computed
        // a later page's differences from a field that is not the same as ours, and applying them here can
        // give such values although the fumen is intact.
        if is_first_page && !self.field.has_only_valid_cells() {
            return Err(PageError::InvalidCell);
        }
        let action = PageAction::decode(self.read_number(ACTION_DIGITS)?, self.stored_cell_count);
        let has_comment = action.flags.contains(PageFlags::COMMENT);
        let page = RawPage {
            rows: self.field.to_rows(),
            piece: action.piece,
            locks_piece: !action.flags.contains(PageFlags::NO_LOCK),
            new_comment: if has_comment { Some(self.read_comment()?) } else { None },
        };
        // The next page starts from this field after its piece has locked and its full rows have cleared,
        // unless the flags say otherwise.
        self.field = self.field.after_action(action);
        Ok(page)
    }

    /// Reads how a page's field differs from the one before, and applies that to the field.
    ///
    /// Each run is one number, in which a bias keeps the difference from being negative: `(difference +
    /// DIFFERENCE_BIAS) × stored_cell_count + (run_length − 1)`.
    fn read_field(&mut self) -> Result<(), PageError> {
        if self.unchanged_pages_left > 0 {
            self.unchanged_pages_left -= 1;
            return Ok(());
        }
        let mut next_cell = FIELD_CELLS - self.stored_cell_count;
        while next_cell < FIELD_CELLS {
            let run = self.read_number(RUN_DIGITS)?;
            let biased_difference = (run / self.stored_cell_count) as u8;
            let run_length = run % self.stored_cell_count + 1;
            for cell in self.field.cells[next_cell..].iter_mut().take(run_length) {
                // In a damaged fumen the result can be out of range, which must not cause a panic.
                *cell = cell.wrapping_add(biased_difference).wrapping_sub(DIFFERENCE_BIAS);
            }
            next_cell += run_length;
            if next_cell > FIELD_CELLS {
                self.has_overrun_field = true;
            }
            let is_field_unchanged =
                biased_difference == DIFFERENCE_BIAS && run_length == self.stored_cell_count;
            if is_field_unchanged {
                // An unchanged field is followed by the number of further pages that are unchanged too.
                self.unchanged_pages_left = self.read_number(REPEAT_COUNT_DIGITS)?;
            }
        }
        Ok(())
    }

    /// Reads a comment: its length, and then its characters in groups. A group is one number, whose digits in
    /// base [`COMMENT_CHARACTER_BASE`] are the characters. The result has its escapes, such as `%20`,
    /// decoded.
    fn read_comment(&mut self) -> Result<String, PageError> {
        let length = self.read_number(COMMENT_LENGTH_DIGITS)?;
        let mut escaped = String::new();
        for _ in 0..length.div_ceil(COMMENT_GROUP_LENGTH) {
            let mut group = self.read_number(COMMENT_GROUP_DIGITS)?;
            for _ in 0..COMMENT_GROUP_LENGTH {
                let distance_from_space = (group % COMMENT_CHARACTER_BASE) as u8;
                escaped.push(char::from(b' ' + distance_from_space));
                group /= COMMENT_CHARACTER_BASE;
            }
        }
        // The last group may be padded.
        escaped.truncate(length);
        Ok(unescape(&escaped))
    }

    /// Reads a number with this many digits, of which the first is the least significant.
    fn read_number(&mut self, digit_count: usize) -> Result<usize, PageError> {
        if self.digits_left() < digit_count {
            // Using up the last digits ends the iteration after this error.
            self.digits_read = self.digits.len();
            return Err(PageError::Truncated);
        }
        let digits = &self.digits[self.digits_read..][..digit_count];
        self.digits_read += digit_count;
        Ok(digits.iter().rev().fold(0, |number, &digit| number * BASE + usize::from(digit)))
    }
}

impl Iterator for PageReader {
    type Item = Result<RawPage, FumenError>;

    fn next(&mut self) -> Option<Self::Item> {
        // The first page is read even if there are no digits, so that an empty fumen gives an error.
        let is_first_page = self.pages_read == 0;
        if !is_first_page && self.digits_left() == 0 {
            return None;
        }
        self.pages_read += 1;
        let page_number = self.pages_read;
        Some(self.read_page(is_first_page).map_err(|cause| FumenError::InvalidPage { page_number, cause }))
    }
}
