//! Patterns, which stand for a set of queues of pieces, in the notation that perfect-clear tools share.
//!
//! | text | meaning |
//! |---|---|
//! | `T` | that piece |
//! | `*` | any piece |
//! | `[SZ]` | one of those pieces |
//! | `[^T]` | any piece but those |
//! | `*p4`, `[SZT]p2` | that many different pieces from the set, in any order |
//! | `*!`, `[SZ]!` | all pieces of the set, in any order |
//!
//! These can follow each other, with or without commas. So `T,[SZ]!` stands for the queues TSZ and TZS.
//! Letter case and white space are ignored.
//!
//! A set of piece kinds is a `u8` here, with a bit for each kind in the order of [`PieceKind::ALL`].

use std::str::FromStr;

use super::bit_set::set_bits;
use crate::game::PieceKind;
use crate::support::text::quoted;

/// The most queues that a pattern may stand for. It is enough for the first eleven pieces of a game,
/// `*p7,*p4`.
pub const MAX_QUEUES: u32 = 5_000_000;
/// The most pieces that a queue may have.
pub const MAX_QUEUE_LENGTH: usize = 100;
const ALL_KINDS: u8 = (1 << PieceKind::ALL.len()) - 1;
const SYNTAX_HINT: &str = "write a pattern such as `TIO`, `*p4` or `[SZ]!`, as `modoki help solve` explains";

/// A set of queues that all have the same length.
///
/// The queues are numbered from 0 in dictionary order, where the kinds are ordered as in [`PieceKind::ALL`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Pattern {
    pub(super) slots: Vec<Slot>,
}

/// One position in the queues of a pattern. `*p3` makes three slots that draw from the same set of kinds,
/// without putting any back.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Slot {
    /// The set of kinds that the piece is drawn from.
    pub kinds: u8,
    /// The number of slots directly before this one that have drawn from the same set.
    pub earlier_draws: u8,
}

impl Slot {
    /// Returns the number of kinds that the slot can hold once the slots before it are fixed.
    pub fn choice_count(self) -> u32 {
        self.kinds.count_ones() - u32::from(self.earlier_draws)
    }

    /// Returns the kinds that the slot can hold once the slots before it are fixed. The first draw from a set
    /// can give any of its kinds. A later draw can give only `undrawn_kinds`, which the earlier ones left.
    #[inline(always)]
    pub fn possible_kinds(self, undrawn_kinds: u8) -> u8 {
        if self.earlier_draws == 0 { self.kinds } else { undrawn_kinds }
    }
}

/// The reason why a text is not a [`Pattern`]. Each variant holds the whole text.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum PatternError {
    /// One of the parts between commas is malformed. They are numbered from 1.
    #[error("part {number} of the pattern {}: {cause}", quoted(.text))]
    InvalidPart { text: String, number: usize, cause: PartError },
    #[error("the pattern {} is longer than the limit of {MAX_QUEUE_LENGTH} pieces", quoted(.text))]
    TooLong { text: String },
    #[error("the pattern {} matches more than the limit of {MAX_QUEUES} queues", quoted(.text))]
    TooManyQueues { text: String },
}

/// The reason why one comma-separated part of a pattern is malformed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum PartError {
    #[error("it is empty; {SYNTAX_HINT}")]
    Empty,
    #[error("{} is not a piece; {SYNTAX_HINT}", quoted(&.letter.to_string()))]
    UnknownPiece { letter: char },
    #[error("its `[` is not closed")]
    UnclosedBracket,
    #[error("{letter} appears twice in the brackets")]
    RepeatedPiece { letter: char },
    #[error("the brackets leave no piece to choose from")]
    EmptySet,
    #[error("`p` needs a number from 1 to {max} after it")]
    InvalidCount { max: u8 },
}

impl Pattern {
    /// Returns the pattern that stands for just this queue.
    pub fn from_queue(queue: &[PieceKind]) -> Pattern {
        let slots = queue.iter().map(|&kind| Slot { kinds: 1 << kind as u8, earlier_draws: 0 });
        Pattern { slots: slots.collect() }
    }

    /// Returns the number of pieces in each queue.
    pub fn queue_length(&self) -> usize {
        self.slots.len()
    }

    /// Returns the number of queues, or [`u32::MAX`] if there are more than that.
    pub fn queue_count(&self) -> u32 {
        self.slots.iter().fold(1, |count, slot| count.saturating_mul(slot.choice_count()))
    }

    /// Returns the queue at `index` in dictionary order.
    pub fn nth_queue(&self, index: u32) -> Vec<PieceKind> {
        // The index is a mixed-radix number, with one digit for the choice in each slot.
        let mut place_value = self.queue_count();
        let mut undrawn_kinds = 0;
        let mut queue = Vec::new();
        for slot in &self.slots {
            place_value /= slot.choice_count();
            let choice = index / place_value % slot.choice_count();
            let possible_kinds = slot.possible_kinds(undrawn_kinds);
            let mut possible_kind_indices = set_bits(possible_kinds);
            let kind_index =
                possible_kind_indices.nth(choice as usize).expect("a slot offers all its choices");
            undrawn_kinds = possible_kinds ^ (1 << kind_index);
            queue.push(PieceKind::ALL[kind_index]);
        }
        queue
    }
}

impl FromStr for Pattern {
    type Err = PatternError;

    fn from_str(text: &str) -> Result<Pattern, PatternError> {
        let normalised = text.split_whitespace().collect::<String>().to_ascii_uppercase();
        let mut slots = Vec::new();
        for (number, part) in (1..).zip(normalised.split(',')) {
            if let Err(cause) = parse_part(part, &mut slots) {
                return Err(PatternError::InvalidPart { text: text.to_owned(), number, cause });
            }
        }
        let pattern = Pattern { slots };
        if pattern.queue_length() > MAX_QUEUE_LENGTH {
            Err(PatternError::TooLong { text: text.to_owned() })
        } else if pattern.queue_count() > MAX_QUEUES {
            Err(PatternError::TooManyQueues { text: text.to_owned() })
        } else {
            Ok(pattern)
        }
    }
}

/// Parses the upper-case text between two commas, and appends its slots.
fn parse_part(mut text: &str, slots: &mut Vec<Slot>) -> Result<(), PartError> {
    if text.is_empty() {
        return Err(PartError::Empty);
    }
    while let Some(first) = text.chars().next() {
        text = &text[first.len_utf8()..];
        let kinds = match first {
            '*' => ALL_KINDS,
            '[' => take_bracketed_set(&mut text)?,
            letter => parse_letter(letter)?,
        };
        let is_single_letter = first.is_ascii_alphabetic();
        let draw_count = if is_single_letter { 1 } else { take_draw_count(&mut text, kinds)? };
        slots.extend((0..draw_count).map(|earlier_draws| Slot { kinds, earlier_draws }));
    }
    Ok(())
}

/// Returns the set that holds only the kind with this letter.
fn parse_letter(letter: char) -> Result<u8, PartError> {
    let kind = PieceKind::from_letter(letter).ok_or(PartError::UnknownPiece { letter })?;
    Ok(1 << kind as u8)
}

/// Parses a set of kinds from just after its `[`, and advances `text` past its `]`.
fn take_bracketed_set(text: &mut &str) -> Result<u8, PartError> {
    let (contents, rest) = text.split_once(']').ok_or(PartError::UnclosedBracket)?;
    *text = rest;
    let is_negated = contents.starts_with('^');
    let letters = contents.strip_prefix('^').unwrap_or(contents);
    let mut listed_kinds = 0;
    for letter in letters.chars() {
        let kind_bit = parse_letter(letter)?;
        if listed_kinds & kind_bit != 0 {
            return Err(PartError::RepeatedPiece { letter });
        }
        listed_kinds |= kind_bit;
    }
    let kinds = if is_negated { ALL_KINDS ^ listed_kinds } else { listed_kinds };
    if letters.is_empty() || kinds == 0 { Err(PartError::EmptySet) } else { Ok(kinds) }
}

/// Parses the `!`, or the count such as `P4`, that may follow a set of `kinds`, and advances `text` past it.
/// Returns the number of pieces to draw from the set, which is 1 if neither follows.
fn take_draw_count(text: &mut &str, kinds: u8) -> Result<u8, PartError> {
    let max = kinds.count_ones() as u8;
    if let Some(rest) = text.strip_prefix('!') {
        *text = rest;
        return Ok(max);
    }
    let Some(after_p) = text.strip_prefix('P') else { return Ok(1) };
    let digit_count = after_p.bytes().take_while(u8::is_ascii_digit).count();
    let (digits, rest) = after_p.split_at(digit_count);
    *text = rest;
    let count = digits.parse().ok().filter(|count| (1..=max).contains(count));
    count.ok_or(PartError::InvalidCount { max })
}
