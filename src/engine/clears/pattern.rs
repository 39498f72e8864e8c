//! A set of queues, as players write it: `T,*p4` or `[SZ]!,[^T]`.

use std::str::FromStr;

use crate::game::Kind;
use crate::support::text::quoted;

/// Enough for the first eleven pieces of a game, `*p7,*p4`.
pub const MAX_QUEUES: u32 = 5_000_000;
pub const MAX_LENGTH: usize = 100;
const ALL: u8 = (1 << Kind::ALL.len()) - 1;
const FORMS: &str = "write letters, `*`, `[ABC]` or `[^A]`, the last three perhaps with `pN` or `!`";

/// What one place of a queue may hold. Kinds are bits, in the order of [`Kind::ALL`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Slot {
    pub kinds: u8,
    /// How many of them the slots before it have taken.
    pub taken: u8,
}

impl Slot {
    pub fn choices(self) -> u32 {
        self.kinds.count_ones() - u32::from(self.taken)
    }

    /// The kinds that it may hold, given those that the slot before has left.
    #[inline(always)]
    pub fn offer(self, left: u8) -> u8 {
        if self.taken == 0 { self.kinds } else { left }
    }
}

/// Its queues are numbered in the order of [`Kind::ALL`], by their first piece first.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Pattern {
    pub(super) slots: Vec<Slot>,
}

/// The reason why a text is not a [`Pattern`]. Each variant holds the whole text.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum PatternError {
    /// One of the parts between commas is malformed. They are numbered from 1.
    #[error("part {number} of the pattern {}: {cause}", quoted(.text))]
    InvalidPart { text: String, number: usize, cause: PartError },
    #[error("the pattern {} is longer than the limit of {MAX_LENGTH} pieces", quoted(.text))]
    TooLong { text: String },
    #[error("the pattern {} stands for more than the limit of {MAX_QUEUES} queues", quoted(.text))]
    TooManyQueues { text: String },
}

// TRANSITIONAL: remove when no caller returns `Result<_, String>`.
impl From<PatternError> for String {
    fn from(error: PatternError) -> String {
        error.to_string()
    }
}

/// The reason why one comma-separated part of a pattern is malformed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum PartError {
    #[error("it is empty; {FORMS}")]
    Empty,
    #[error("{} is no piece; {FORMS}", quoted(&.letter.to_string()))]
    UnknownPiece { letter: char },
    #[error("its `[` is not closed")]
    UnclosedBracket,
    #[error("{letter} stands twice in the brackets")]
    RepeatedPiece { letter: char },
    #[error("the brackets name no choice of pieces")]
    EmptySet,
    #[error("`p` needs a number from 1 to {max} after it")]
    InvalidCount { max: u8 },
}

/// The numbers of the bits that are set, lowest first.
#[inline(always)]
pub fn bits(set: impl Into<u64>) -> impl Iterator<Item = usize> {
    let mut left: u64 = set.into();
    std::iter::from_fn(move || {
        let bit = (left != 0).then(|| left.trailing_zeros() as usize)?;
        left &= left - 1;
        Some(bit)
    })
}

impl Pattern {
    pub fn of(queue: &[Kind]) -> Pattern {
        Pattern { slots: queue.iter().map(|&kind| Slot { kinds: 1 << kind as u8, taken: 0 }).collect() }
    }

    pub fn length(&self) -> usize {
        self.slots.len()
    }

    pub fn count(&self) -> u32 {
        self.slots.iter().fold(1, |count, slot| count.saturating_mul(slot.choices()))
    }

    pub fn queue(&self, number: u32) -> Vec<Kind> {
        let (mut queue, mut sharing, mut left) = (Vec::new(), self.count(), 0);
        for slot in &self.slots {
            sharing /= slot.choices();
            let rank = number / sharing % slot.choices();
            let kind = bits(slot.offer(left)).nth(rank as usize).expect("a slot offers all its choices");
            left = slot.offer(left) ^ 1 << kind;
            queue.push(Kind::ALL[kind]);
        }
        queue
    }
}

impl FromStr for Pattern {
    type Err = PatternError;

    fn from_str(text: &str) -> Result<Pattern, PatternError> {
        let (plain, mut slots) =
            (text.split_whitespace().collect::<String>().to_ascii_uppercase(), Vec::new());
        for (number, part) in (1..).zip(plain.split(',')) {
            read_part(part, &mut slots).map_err(|cause| PatternError::InvalidPart {
                text: text.to_owned(),
                number,
                cause,
            })?;
        }
        let pattern = Pattern { slots };
        if pattern.length() > MAX_LENGTH {
            Err(PatternError::TooLong { text: text.to_owned() })
        } else if pattern.count() > MAX_QUEUES {
            Err(PatternError::TooManyQueues { text: text.to_owned() })
        } else {
            Ok(pattern)
        }
    }
}

fn bit_of(letter: char) -> Result<u8, PartError> {
    let kind = Kind::from_letter(letter).ok_or(PartError::UnknownPiece { letter })?;
    Ok(1 << kind as u8)
}

/// What stands between brackets.
fn read_set(text: &str) -> Result<u8, PartError> {
    let (letters, mut kinds) = (text.strip_prefix('^').unwrap_or(text), 0);
    for letter in letters.chars() {
        let bit = bit_of(letter)?;
        if kinds & bit != 0 {
            return Err(PartError::RepeatedPiece { letter });
        }
        kinds |= bit;
    }
    let kinds = if letters == text { kinds } else { ALL ^ kinds };
    if letters.is_empty() || kinds == 0 { Err(PartError::EmptySet) } else { Ok(kinds) }
}

/// How many of a set of kinds are drawn, and the text after that.
fn read_count(text: &str, kinds: u8) -> Result<(u8, &str), PartError> {
    let most = kinds.count_ones() as u8;
    if let Some(rest) = text.strip_prefix('!') {
        return Ok((most, rest));
    }
    let Some(number) = text.strip_prefix('P') else { return Ok((1, text)) };
    let rest = number.trim_start_matches(|c: char| c.is_ascii_digit());
    match number[..number.len() - rest.len()].parse() {
        Ok(count) if (1..=most).contains(&count) => Ok((count, rest)),
        _ => Err(PartError::InvalidCount { max: most }),
    }
}

fn read_part(mut text: &str, slots: &mut Vec<Slot>) -> Result<(), PartError> {
    if text.is_empty() {
        return Err(PartError::Empty);
    }
    while let Some(first) = text.chars().next() {
        let (kinds, rest) = match (first, &text[first.len_utf8()..]) {
            ('*', rest) => (ALL, rest),
            ('[', rest) => {
                let (set, rest) = rest.split_once(']').ok_or(PartError::UnclosedBracket)?;
                (read_set(set)?, rest)
            }
            (letter, rest) => (bit_of(letter)?, rest),
        };
        let (count, rest) = if first.is_ascii_alphabetic() { (1, rest) } else { read_count(rest, kinds)? };
        slots.extend((0..count).map(|taken| Slot { kinds, taken }));
        text = rest;
    }
    Ok(())
}
