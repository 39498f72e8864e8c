//! A set of cells, six rows of ten to a word, the floor's row lowest.

use std::array::from_fn;
use std::ops::{BitAnd, BitOr, Not};

pub const ROW_BITS: i32 = 10;
pub const WORD_ROWS: usize = 6;
const WORD_BITS: u32 = 60;
const WORD: u64 = (1 << WORD_BITS) - 1;
pub const FULL_ROW: u16 = (1 << ROW_BITS) - 1;
/// The left cell of each row of a word.
const LEFT_CELLS: u64 = WORD / FULL_ROW as u64;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bits<const WORDS: usize>(pub [u64; WORDS]);

/// Room for all 40 rows. A low stack is searched in fewer words.
pub type Field = Bits<7>;

/// A word with this in each of its rows.
pub const fn in_each_row(row: u16) -> u64 {
    LEFT_CELLS * (row & FULL_ROW) as u64
}

impl<const WORDS: usize> Bits<WORDS> {
    pub const EMPTY: Self = Bits([0; WORDS]);

    #[inline(always)]
    pub fn lowest_rows(rows: usize) -> Self {
        Bits(from_fn(|word| {
            (1 << (ROW_BITS as usize * rows.saturating_sub(word * WORD_ROWS).min(WORD_ROWS))) - 1
        }))
    }

    /// These cells of one row.
    #[inline(always)]
    pub fn add_row(&mut self, y: usize, row: u16) {
        self.0[y / WORD_ROWS] |= u64::from(row) << (y % WORD_ROWS * ROW_BITS as usize);
    }

    pub fn row(&self, y: usize) -> u16 {
        (self.0[y / WORD_ROWS] >> (y % WORD_ROWS * ROW_BITS as usize)) as u16 & FULL_ROW
    }

    #[inline(always)]
    pub fn is_empty(self) -> bool {
        self.0.iter().fold(0, |all, word| all | word) == 0
    }

    #[inline(always)]
    pub fn in_columns(self, columns: u64) -> Self {
        Bits(self.0.map(|word| word & columns))
    }

    /// Ten bits are a row up. What leaves a row at its side enters the next, so callers mask that first.
    #[inline(always)]
    pub fn shifted(self, bits: i32) -> Self {
        let (words, by) = (self.0, bits.unsigned_abs());
        if bits >= 0 {
            Bits(from_fn(|at| {
                (words[at] << by | if at > 0 { words[at - 1] >> (WORD_BITS - by) } else { 0 }) & WORD
            }))
        } else {
            Bits(from_fn(|at| {
                (words[at] >> by | if at + 1 < WORDS { words[at + 1] << (WORD_BITS - by) } else { 0 }) & WORD
            }))
        }
    }

    /// With every cell that is under one of its own.
    #[inline(always)]
    pub fn shadow(mut self) -> Self {
        let mut from_above = 0;
        for word in self.0.iter_mut().rev() {
            *word |= *word >> ROW_BITS;
            *word |= *word >> (2 * ROW_BITS);
            *word |= *word >> (4 * ROW_BITS) | from_above;
            from_above = in_each_row(*word as u16);
        }
        self
    }

    #[inline(always)]
    pub fn has_full_row(self) -> bool {
        // Adding one to a row's lower nine cells carries into the tenth only if all are filled.
        const RIGHT_CELLS: u64 = LEFT_CELLS << (ROW_BITS - 1);
        !Bits(self.0.map(|word| ((word & !RIGHT_CELLS) + LEFT_CELLS) & word & RIGHT_CELLS)).is_empty()
    }
}

impl<const WORDS: usize> BitAnd for Bits<WORDS> {
    type Output = Self;

    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        Bits(from_fn(|at| self.0[at] & other.0[at]))
    }
}

impl<const WORDS: usize> BitOr for Bits<WORDS> {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        Bits(from_fn(|at| self.0[at] | other.0[at]))
    }
}

impl<const WORDS: usize> Not for Bits<WORDS> {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        Bits(self.0.map(|word| word ^ WORD))
    }
}
