//! Loads text that was pasted into the board editor into the [`Draft`], the position that is being edited.
//!
//! The text must contain a *fumen*, which is the format in which players exchange boards. A fumen has one or
//! more pages, each with a board, a comment and perhaps a piece. A comment may have a *quiz*, which gives the
//! held piece and the queue.

use super::draft::Draft;
use crate::fumen::{self, FumenDocument, FumenError};
use crate::game::{Board, HEIGHT};
use crate::terminal::{MAX_PASTE_BYTES, Paste};

const BYTES_PER_KIB: usize = 1024;

/// Why pasted text cannot be used. Each message is written to follow "Nothing was pasted: ".
#[derive(Debug, thiserror::Error)]
pub enum PasteError {
    #[error("it is longer than {} KiB", MAX_PASTE_BYTES / BYTES_PER_KIB)]
    TooLong,
    #[error("it holds no fumen, which starts with v115@")]
    NoFumen,
    #[error(transparent)]
    InvalidFumen(#[from] FumenError),
    /// The fumen's stack is higher than the board, including any hidden rows above it.
    #[error("the fumen has {row_count} rows, and {rules_name} has {max_rows}")]
    TooTall { row_count: i32, rules_name: &'static str, max_rows: i32 },
}

/// Replaces the draft's board with the first page of the fumen in `pasted`, and returns a message for the
/// player about what was pasted. After an error the draft is unchanged.
///
/// A quiz also replaces the held piece and the queue. Without one, the page's piece becomes the whole queue.
pub fn paste_fumen(draft: &mut Draft, pasted: Paste) -> Result<String, PasteError> {
    let text = match pasted {
        Paste::Text(text) => text,
        Paste::TooLong => return Err(PasteError::TooLong),
    };
    let encoded = fumen::find(&text).ok_or(PasteError::NoFumen)?;
    let document = FumenDocument::parse(&encoded)?;
    let first_page = document.page(0);
    let quiz = first_page.comment.quiz()?;

    let rules = draft.rules();
    let row_count = first_page.rows.len() as i32;
    let max_rows = HEIGHT + rules.hidden_rows;
    if row_count > max_rows {
        return Err(PasteError::TooTall { row_count, rules_name: rules.name, max_rows });
    }

    draft.board = Board::new(&first_page.rows);
    let mut message = match document.page_count {
        1 => "Pasted the fumen.".to_owned(),
        page_count => format!("Pasted the first of the fumen's {page_count} pages."),
    };
    if let Some(quiz) = quiz {
        draft.replace_queue(&quiz.queue);
        // The held piece is discarded under rules that have no hold.
        draft.hold = if draft.allows_hold() { quiz.hold } else { None };
        if draft.hold != quiz.hold {
            message += &format!(" Its hold is left out: {} has none.", rules.name);
        }
    } else if let Some(piece) = first_page.piece {
        draft.replace_queue(&[piece.kind]);
    }
    Ok(message)
}
