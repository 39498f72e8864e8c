//! Tests of reading and writing fumens, the strings in which players share pages of boards.
//!
//! - [`reading`] covers decoding a fumen, and opening it as a practice game.
//! - [`comments`] covers the text that a page can carry, which may give the hold piece and the queue.
//! - [`export`] covers writing games and positions as fumens.
//! - [`games`] covers reading the pages as the moves of a game.
//! - [`search`] covers finding a fumen inside a link or other text.

mod comments;
mod export;
mod games;
mod reading;
mod search;

use super::read::{PageReader, RawPage};
use crate::game::Row;
use crate::game::board::row_to_text;

/// A fumen of three pages. The first shows a grey stack with a slot for a T-spin, and a T piece.
const T_SPIN_FUMEN: &str = "v115@HhD8FeC8CeH8AeE8JeFLJvhBpoBAAA";

/// Decodes all the pages of a valid fumen, in order. They are raw in that each has only the comment that it
/// sets, and not one that it inherits from an earlier page.
fn decode_pages(fumen: &str) -> Vec<RawPage> {
    PageReader::new(fumen).unwrap().map(Result::unwrap).collect()
}

/// Returns the message with which a fumen is rejected as a position to practise.
fn error_message(fumen: &str) -> String {
    super::parse_practice_setup(fumen).unwrap_err().to_string()
}

/// Draws rows as text, with `.` for an empty cell, `X` for a grey one and a piece's letter for its colour.
fn rows_to_text(rows: &[Row]) -> Vec<String> {
    rows.iter().map(row_to_text).collect()
}
