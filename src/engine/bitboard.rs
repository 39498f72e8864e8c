//! A bitboard: a set of the board's cells, stored as one bit per cell.
//!
//! The move generator works on bitboards, because one shift then moves many cells at once. Each 64-bit word
//! holds six rows of ten cells, and its top four bits stay zero. Word 0 holds the lowest rows.
//!
//! ```text
//!          column 0  1  2  ..  9
//! row 5       bit 50 51 52 .. 59
//!  ..
//! row 1       bit 10 11 12 .. 19
//! row 0       bit  0  1  2 ..  9     the row on the floor
//! ```
//!
//! A single row is passed around as a `u16` with the left column in the lowest bit.

use std::array;

pub const BITS_PER_ROW: i32 = 10;
pub const ROWS_PER_WORD: usize = 6;
/// The number of bits of a word that stand for cells.
pub const CELLS_PER_WORD: u64 = BITS_PER_ROW as u64 * ROWS_PER_WORD as u64;
/// The number of words that it takes to hold a board: 20 visible rows, and 20 hidden ones above them.
pub const WORDS_PER_BOARD: usize = 7;

/// A row in which every cell is set.
pub const FULL_ROW: u16 = (1 << BITS_PER_ROW) - 1;
/// A word in which every cell is set.
pub const FULL_WORD: u64 = (1 << CELLS_PER_WORD) - 1;
/// A word in which the left cell of each row is set. The division turns each group of ten set bits into
/// `0000000001`, just as in decimal `999_999 / 999` is `001_001`.
const LEFT_COLUMN: u64 = FULL_WORD / FULL_ROW as u64;

/// Returns a word that has a copy of `row` in each of its six rows. Bits of `row` past the tenth are ignored.
pub const fn repeat_row(row: u16) -> u64 {
    LEFT_COLUMN * (row & FULL_ROW) as u64
}

/// A set of cells, as words from the floor up.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bitboard {
    pub words: [u64; WORDS_PER_BOARD],
}

impl Bitboard {
    pub const EMPTY: Bitboard = Bitboard { words: [0; _] };

    /// Returns the set of all cells in the lowest `row_count` rows.
    #[inline(always)]
    pub fn lowest_rows(row_count: usize) -> Bitboard {
        let words = array::from_fn(|word| {
            let rows_in_word = row_count.saturating_sub(word * ROWS_PER_WORD).min(ROWS_PER_WORD);
            let cells_in_word = BITS_PER_ROW as usize * rows_in_word;
            (1 << cells_in_word) - 1
        });
        Bitboard { words }
    }

    /// Adds `cells` to those that are already set in row `y`.
    #[inline(always)]
    pub fn add_to_row(&mut self, y: usize, cells: u16) {
        self.words[y / ROWS_PER_WORD] |= u64::from(cells) << first_bit_of_row(y);
    }

    pub fn row(&self, y: usize) -> u16 {
        (self.words[y / ROWS_PER_WORD] >> first_bit_of_row(y)) as u16 & FULL_ROW
    }

    /// Returns a copy in which every column is filled from its highest cell down to the floor.
    ///
    /// Only the lowest `word_count` words are processed, so the higher ones should be empty.
    #[inline(always)]
    pub fn filled_downwards(&self, word_count: usize) -> Bitboard {
        let mut filled = *self;
        let mut columns_filled_above = 0;
        for word in filled.words[..word_count].iter_mut().rev() {
            // Each step doubles the distance that a cell has been copied down, until it spans the word.
            *word |= *word >> BITS_PER_ROW;
            *word |= *word >> (2 * BITS_PER_ROW);
            *word |= (*word >> (4 * BITS_PER_ROW)) | columns_filled_above;
            // The cast also keeps part of the next row, which `repeat_row` ignores.
            let bottom_row = *word as u16;
            columns_filled_above = repeat_row(bottom_row);
        }
        filled
    }
}

/// Returns the position of row `y` within the word that holds it.
#[inline(always)]
fn first_bit_of_row(y: usize) -> usize {
    (y % ROWS_PER_WORD) * BITS_PER_ROW as usize
}
