//! Four bitboards, one for each orientation of a piece, that are operated on together.
//!
//! A [`Bitboard`] is a set of cells with one bit per cell and six rows per 64-bit word. The move generator
//! applies the same operation to four of them at a time. [`BitboardX4`] therefore interleaves their words, so
//! that the compiler can put each group of four in one 256-bit vector register:
//!
//! ```text
//!                      orientation 0   1     2     3
//! word 0 (rows 0 to 5)         [ u64, u64, u64, u64 ]
//! word 1 (rows 6 to 11)        [ u64, u64, u64, u64 ]
//! ```
//!
//! A row takes 10 bits, so a word has 60 cells ([`CELLS_PER_WORD`]) and four unused bits at its high end.
//! [`FULL_ROW`] and [`FULL_WORD`] are the masks of all the cells in a row and in a word.
//!
//! Every function here is inlined, so that it is compiled with the vector instructions that its caller
//! enables.

use std::ops::{BitAnd, BitOr, Not};

use super::bitboard::{BITS_PER_ROW, Bitboard, CELLS_PER_WORD, FULL_ROW, FULL_WORD, repeat_row};

/// An offset by which to move the cells of a [`BitboardX4`], which may differ for each orientation.
///
/// Its arrays are indexed by orientation. For each one, at most one of the two shift distances is not zero.
#[derive(Clone, Copy)]
pub struct Shift {
    /// The distance to shift a word towards its high end, in bits.
    bits_higher: [u64; 4],
    /// The distance to shift a word towards its low end, in bits.
    bits_lower: [u64; 4],
    /// The cells of a word that are still between the walls after the shift. The others would wrap around
    /// into another row.
    staying_cells: [u64; 4],
}

impl Shift {
    /// Takes the offset for each orientation as (columns to the right, rows up). Each must move a cell by
    /// less than the six rows of a word, so that the cell gets no further than a neighbouring word.
    #[inline(always)]
    pub fn new(offsets: [(i32, i32); 4]) -> Shift {
        let bit_offsets = offsets.map(|(right, up)| up * BITS_PER_ROW + right);
        // A row has its left column in the lowest bit. `repeat_row` below copies the row's mask into all six
        // rows of a word, and ignores any bits beyond the row.
        let staying_cells_of_row =
            |right: i32| if right >= 0 { FULL_ROW >> right } else { FULL_ROW << -right };
        Shift {
            bits_higher: bit_offsets.map(|bits| bits.max(0) as u64),
            bits_lower: bit_offsets.map(|bits| (-bits).max(0) as u64),
            staying_cells: offsets.map(|(right, _)| repeat_row(staying_cells_of_row(right))),
        }
    }

    /// Returns a shift that is the same for all four orientations.
    #[inline(always)]
    pub fn uniform(columns_right: i32, rows_up: i32) -> Shift {
        Shift::new([(columns_right, rows_up); 4])
    }
}

/// The lowest `WORDS` words of four bitboards, indexed by word and then by orientation.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BitboardX4<const WORDS: usize> {
    pub words: [[u64; 4]; WORDS],
}

impl<const WORDS: usize> BitboardX4<WORDS> {
    pub const EMPTY: Self = BitboardX4 { words: [[0; 4]; WORDS] };

    /// Builds the bitboards by calling `make_word` with each word index and each orientation.
    #[inline(always)]
    pub fn from_fn(make_word: impl Fn(usize, usize) -> u64) -> Self {
        let mut boards = Self::EMPTY;
        for (word, vector) in boards.words.iter_mut().enumerate() {
            *vector = [make_word(word, 0), make_word(word, 1), make_word(word, 2), make_word(word, 3)];
        }
        boards
    }

    /// Returns four copies of one bitboard.
    #[inline(always)]
    pub fn splat(board: &Bitboard) -> Self {
        Self::from_fn(|word, _| board.words[word])
    }

    #[inline(always)]
    pub fn is_empty(self) -> bool {
        let mut union = [0; 4];
        for vector in self.words {
            union = [union[0] | vector[0], union[1] | vector[1], union[2] | vector[2], union[3] | vector[3]];
        }
        union == [0; 4]
    }

    /// Counts the cells that are set in the bitboards of the first `orientation_count` orientations.
    #[inline(always)]
    pub fn count_cells(self, orientation_count: usize) -> u32 {
        let mut count = 0;
        for vector in &self.words {
            for word in &vector[..orientation_count] {
                count += word.count_ones();
            }
        }
        count
    }

    /// Moves every cell. Cells that cross a wall, the floor or the top of the last word are dropped.
    #[inline(always)]
    pub fn shifted(self, shift: &Shift) -> Self {
        let source = Self::from_fn(|word, orientation| {
            self.words[word][orientation] & shift.staying_cells[orientation]
        });
        Self::from_fn(|word, orientation| {
            let higher = shift.bits_higher[orientation];
            let lower = shift.bits_lower[orientation];
            // Cells come in from the word below in a shift upwards, and from the word above in one downwards.
            // For a distance of zero, all 60 cells of that neighbour are shifted out or masked off.
            let from_word_below =
                if word > 0 { source.words[word - 1][orientation] >> (CELLS_PER_WORD - higher) } else { 0 };
            let from_word_above = if word + 1 < WORDS {
                source.words[word + 1][orientation] << (CELLS_PER_WORD - lower)
            } else {
                0
            };
            let from_same_word = (source.words[word][orientation] << higher) >> lower;
            (from_same_word | from_word_below | from_word_above) & FULL_WORD
        })
    }

    /// Reorders the four bitboards, so that each orientation gets the bitboard of the orientation that is
    /// `quarter_rotations` further clockwise. The count must be 1, 2 or 3.
    #[inline(always)]
    pub fn cycle_orientations(self, quarter_rotations: usize) -> Self {
        // With a constant in each arm, the reordering compiles to a single shuffle per word.
        match quarter_rotations {
            1 => Self::from_fn(|word, orientation| self.words[word][(orientation + 1) % 4]),
            2 => Self::from_fn(|word, orientation| self.words[word][(orientation + 2) % 4]),
            _ => Self::from_fn(|word, orientation| self.words[word][(orientation + 3) % 4]),
        }
    }

    /// Undoes [`BitboardX4::cycle_orientations`] for the same count.
    #[inline(always)]
    pub fn cycle_orientations_back(self, quarter_rotations: usize) -> Self {
        self.cycle_orientations(4 - quarter_rotations)
    }
}

impl<const WORDS: usize> BitAnd for BitboardX4<WORDS> {
    type Output = Self;

    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        Self::from_fn(|word, orientation| self.words[word][orientation] & other.words[word][orientation])
    }
}

impl<const WORDS: usize> BitOr for BitboardX4<WORDS> {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        Self::from_fn(|word, orientation| self.words[word][orientation] | other.words[word][orientation])
    }
}

impl<const WORDS: usize> Not for BitboardX4<WORDS> {
    type Output = Self;

    /// Inverts the cells, and leaves the four unused bits of each word at zero.
    #[inline(always)]
    fn not(self) -> Self {
        Self::from_fn(|word, orientation| self.words[word][orientation] ^ FULL_WORD)
    }
}
