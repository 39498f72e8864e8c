//! Gives access to any page of a fumen, which is a string that encodes pages of boards.
//!
//! Each page is stored as a difference from the one before, so pages can only be decoded in order. Keeping
//! them all would take too much memory: a page can be 3 bytes of text, but is hundreds of bytes once decoded.
//! A [`FumenDocument`] therefore keeps a copy of the decoder's state at regular intervals, and decodes a page
//! again from the nearest such checkpoint.

use super::FumenError;
use super::comment::Comment;
use super::read::{PageReader, RawPage};
use crate::game::Row;
use crate::game::srs_location::SrsLocation;

const PAGES_PER_CHECKPOINT: usize = 1024;
const ALREADY_CHECKED: &str = "every page was decoded when the document was created";

/// One page of a fumen, including the comment that it inherits from earlier pages.
pub struct FumenPage {
    /// The board, from the highest row that has a block down to the floor. The piece is not part of it.
    pub rows: Vec<Row>,
    /// The piece that the page shows, if any. It may lie outside the board.
    pub piece: Option<SrsLocation>,
    /// The page's caption, which can also list the pieces to play.
    pub comment: Comment,
}

/// A fumen whose pages are all known to be valid.
#[derive(Clone)]
pub struct FumenDocument {
    /// The decoder's state before page 0, before page [`PAGES_PER_CHECKPOINT`], and so on.
    checkpoints: Vec<PageCursor>,
    /// The number of pages, which is at least 1.
    pub page_count: usize,
}

impl FumenDocument {
    /// Parses a fumen that starts with its version, as in `v115@...`, and has no white space.
    ///
    /// Every page is decoded, so that a fumen that is damaged near its end is not taken for an intact one.
    pub fn parse(fumen: &str) -> Result<FumenDocument, FumenError> {
        let mut cursor = PageCursor { reader: PageReader::new(fumen)?, comment: Comment::default() };
        let mut checkpoints = vec![cursor.clone()];
        let mut page_count: usize = 0;
        while cursor.skip_page()? {
            page_count += 1;
            if page_count.is_multiple_of(PAGES_PER_CHECKPOINT) {
                checkpoints.push(cursor.clone());
            }
        }
        Ok(FumenDocument { checkpoints, page_count })
    }

    /// Returns the page with this index, counted from 0. An index past the end gives the last page.
    pub fn page(&self, index: usize) -> FumenPage {
        let index = index.min(self.page_count - 1);
        let mut cursor = self.checkpoints[index / PAGES_PER_CHECKPOINT].clone();
        for _ in 0..index % PAGES_PER_CHECKPOINT {
            cursor.skip_page().expect(ALREADY_CHECKED);
        }
        cursor.into_next_page().expect(ALREADY_CHECKED)
    }

    /// Returns all the pages in order, as they are stored.
    pub(super) fn raw_pages(&self) -> impl Iterator<Item = RawPage> {
        self.checkpoints[0].reader.clone().map(|page| page.expect(ALREADY_CHECKED))
    }
}

/// The state of decoding between two pages.
#[derive(Clone)]
struct PageCursor {
    reader: PageReader,
    /// The comment that the next page inherits, unless it sets its own.
    comment: Comment,
}

impl PageCursor {
    /// Moves past the next page. Returns `false` if there is none.
    fn skip_page(&mut self) -> Result<bool, FumenError> {
        let Some(page) = self.reader.next().transpose()? else { return Ok(false) };
        if let Some(text) = &page.new_comment {
            self.comment = Comment::parse(text);
        }
        // A comment can list the pieces to play. If this page locks its piece into the board, that piece is
        // removed from the list that the next page inherits.
        if page.locks_piece
            && let Some(piece) = page.piece
        {
            self.comment.consume_piece(piece.kind);
        }
        Ok(true)
    }

    /// Decodes the next page. Returns `None` if there is none, or if it is invalid.
    fn into_next_page(mut self) -> Option<FumenPage> {
        let page = self.reader.next()?.ok()?;
        let comment = match &page.new_comment {
            Some(text) => Comment::parse(text),
            None => self.comment,
        };
        Some(FumenPage { rows: page.rows, piece: page.piece, comment })
    }
}
