//! Sets of cells, six rows of ten to a word, the floor's row lowest.

use std::array::from_fn;
use std::ops::{BitAnd, BitOr, Not};

pub const ROW_BITS: i32 = 10;
pub const WORD_ROWS: usize = 6;
const WORD_BITS: u64 = 60;
const WORD: u64 = (1 << WORD_BITS) - 1;
pub const FULL_ROW: u16 = (1 << ROW_BITS) - 1;
/// The left cell of each row of a word.
const LEFT_CELLS: u64 = WORD / FULL_ROW as u64;

/// A word with this in each of its rows.
pub const fn in_each_row(row: u16) -> u64 {
    LEFT_CELLS * (row & FULL_ROW) as u64
}

/// A set of cells, with room for all 40 rows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bitboard(pub [u64; 7]);

impl Bitboard {
    pub const EMPTY: Bitboard = Bitboard([0; _]);

    #[inline(always)]
    pub fn lowest_rows(rows: usize) -> Bitboard {
        Bitboard(from_fn(|word| {
            (1 << (ROW_BITS as usize * rows.saturating_sub(word * WORD_ROWS).min(WORD_ROWS))) - 1
        }))
    }

    #[inline(always)]
    pub fn add_row(&mut self, y: usize, row: u16) {
        self.0[y / WORD_ROWS] |= u64::from(row) << (y % WORD_ROWS * ROW_BITS as usize);
    }

    pub fn row(&self, y: usize) -> u16 {
        (self.0[y / WORD_ROWS] >> (y % WORD_ROWS * ROW_BITS as usize)) as u16 & FULL_ROW
    }

    /// Its lowest words, with every cell that is under one of its own.
    #[inline(always)]
    pub fn shadow(&self, words: usize) -> Bitboard {
        let (mut shadow, mut from_above) = (*self, 0);
        for word in shadow.0[..words].iter_mut().rev() {
            *word |= *word >> ROW_BITS;
            *word |= *word >> (2 * ROW_BITS);
            *word |= *word >> (4 * ROW_BITS) | from_above;
            from_above = in_each_row(*word as u16);
        }
        shadow
    }

    #[inline(always)]
    pub fn has_full_row(&self) -> bool {
        // Adding one to a row's lower nine cells carries into the tenth only if all are filled.
        const RIGHT_CELLS: u64 = LEFT_CELLS << (ROW_BITS - 1);
        self.0.iter().fold(0, |full, word| full | ((word & !RIGHT_CELLS) + LEFT_CELLS) & word) & RIGHT_CELLS
            != 0
    }
}

/// A move of each orientation's cells, by so many columns and rows.
#[derive(Clone, Copy)]
pub struct Shift {
    /// The shift in bits, either way. One of the two is 0.
    higher: [u64; 4],
    lower: [u64; 4],
    /// The columns from which it stays between the walls.
    columns: [u64; 4],
}

impl Shift {
    /// From the columns right and the rows up of each orientation.
    #[inline(always)]
    pub fn new(steps: [(i32, i32); 4]) -> Shift {
        let bits = steps.map(|(right, up)| up * ROW_BITS + right);
        let within_walls = |right: i32| if right >= 0 { FULL_ROW >> right } else { FULL_ROW << -right };
        let (higher, lower) = (bits.map(|bits| bits.max(0) as u64), bits.map(|bits| (-bits).max(0) as u64));
        Shift { higher, lower, columns: steps.map(|(right, _)| in_each_row(within_walls(right))) }
    }
}

/// The lowest words of four fields, one for each orientation, laid out so that one vector instruction works on all four.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Lanes<const WORDS: usize>(pub [[u64; 4]; WORDS]);

impl<const WORDS: usize> Lanes<WORDS> {
    pub const EMPTY: Self = Lanes([[0; 4]; WORDS]);

    /// From each word's number and each orientation.
    #[inline(always)]
    pub fn from_fn(word_of: impl Fn(usize, usize) -> u64) -> Self {
        let mut lanes = Self::EMPTY;
        for (word, four) in lanes.0.iter_mut().enumerate() {
            *four = [word_of(word, 0), word_of(word, 1), word_of(word, 2), word_of(word, 3)];
        }
        lanes
    }

    #[inline(always)]
    pub fn all(field: &Bitboard) -> Self {
        Self::from_fn(|word, _| field.0[word])
    }

    #[inline(always)]
    pub fn is_empty(self) -> bool {
        let mut any = [0; 4];
        for four in self.0 {
            any = [any[0] | four[0], any[1] | four[1], any[2] | four[2], any[3] | four[3]];
        }
        any == [0; 4]
    }

    /// What would cross a wall or the floor is gone.
    #[inline(always)]
    pub fn moved(self, step: &Shift) -> Self {
        let kept = Self::from_fn(|word, lane| self.0[word][lane] & step.columns[lane]);
        Self::from_fn(|word, lane| {
            let (higher, lower) = (step.higher[lane], step.lower[lane]);
            let from_below = if word > 0 { kept.0[word - 1][lane] >> (WORD_BITS - higher) } else { 0 };
            let from_above = if word + 1 < WORDS { kept.0[word + 1][lane] << (WORD_BITS - lower) } else { 0 };
            (kept.0[word][lane] << higher >> lower | from_below | from_above) & WORD
        })
    }

    /// Each orientation gets what the one so many quarter turns after it had.
    #[inline(always)]
    pub fn turned(self, quarters: usize) -> Self {
        match quarters {
            1 => Self::from_fn(|word, lane| self.0[word][(lane + 1) % 4]),
            2 => Self::from_fn(|word, lane| self.0[word][(lane + 2) % 4]),
            _ => Self::from_fn(|word, lane| self.0[word][(lane + 3) % 4]),
        }
    }
}

impl<const WORDS: usize> BitAnd for Lanes<WORDS> {
    type Output = Self;

    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        Self::from_fn(|word, lane| self.0[word][lane] & other.0[word][lane])
    }
}

impl<const WORDS: usize> BitOr for Lanes<WORDS> {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        Self::from_fn(|word, lane| self.0[word][lane] | other.0[word][lane])
    }
}

impl<const WORDS: usize> Not for Lanes<WORDS> {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        Self::from_fn(|word, lane| self.0[word][lane] ^ WORD)
    }
}
