//! Parses the values of a replay file's settings, such as the `17ms` of `arr 17ms`.
//!
//! A handling setting controls how the game responds to held keys, for example how fast they repeat. A tick
//! is the game's fixed time step. Where a function takes a `setting_name`, it is for the error message.

use std::time::Duration;

use jiff::Timestamp;

use crate::game::rules::DEFAULT_TICK;
use crate::game::setup::MAX_QUEUE_LENGTH;
use crate::game::{PieceKind, Rules};
use crate::replay::ParseError;
use crate::support::names;
use crate::support::text::parse_number_in_range;

/// The largest number that a handling setting can have, whether it is in ticks or in milliseconds.
pub const MAX_HANDLING_VALUE: u32 = 1000;
/// The most characters that a replay's id can have.
pub const MAX_ID_LENGTH: usize = 64;

/// Parses a handling setting that is a number of ticks.
pub fn parse_handling_ticks(setting_name: &str, word: &str) -> Result<u32, ParseError> {
    Ok(parse_number_in_range(setting_name, word, 0..=MAX_HANDLING_VALUE)?)
}

/// Parses a handling setting that is on (`1`) or off (`0`).
pub fn parse_handling_flag(setting_name: &str, word: &str) -> Result<bool, ParseError> {
    let number: u32 = parse_number_in_range(setting_name, word, 0..=1)?;
    Ok(number == 1)
}

/// Parses a key repeat interval, which is a number of ticks or, as in `17ms`, of milliseconds. A tick counts
/// as a [`DEFAULT_TICK`] here, whatever the length of a tick in the replay's rules.
pub fn parse_interval(setting_name: &str, word: &str) -> Result<Duration, ParseError> {
    match word.to_ascii_lowercase().strip_suffix("ms") {
        Some(digits) => {
            let milliseconds = parse_number_in_range(setting_name, digits, 0..=MAX_HANDLING_VALUE)?;
            Ok(Duration::from_millis(milliseconds.into()))
        }
        None => Ok(DEFAULT_TICK * parse_handling_ticks(setting_name, word)?),
    }
}

/// Parses the name and revision (version) of a rule set, as in `modern/1`. A name alone means revision 1.
pub fn parse_rules(word: &str) -> Result<&'static Rules, ParseError> {
    let (name, revision) = word.split_once('/').unwrap_or((word, "1"));
    // Looking up the name alone gives its latest revision, or an error that lists the known rule sets.
    let latest: &Rules = names::parse("rules", name)?;
    let revision_number = revision.parse().ok();
    let rules = revision_number.and_then(|number| Rules::find(name, Some(number)));
    rules.ok_or_else(|| ParseError::UnknownRevision { word: word.to_owned(), latest })
}

/// Parses the id under which a replay is saved, and returns it in lower case. The id is used as a file name,
/// so it must not hold characters such as `/` or `.`.
pub fn parse_id(word: &str) -> Result<String, ParseError> {
    let is_allowed = |character: char| character.is_ascii_alphanumeric() || character == '-';
    if word.len() > MAX_ID_LENGTH || !word.chars().all(is_allowed) {
        return Err(ParseError::InvalidId { word: word.to_owned() });
    }
    Ok(word.to_ascii_lowercase())
}

/// Parses a moment in the format of RFC 3339, as in `2026-04-29T18:30:00Z`.
pub fn parse_date(word: &str) -> Result<Timestamp, ParseError> {
    word.parse().map_err(|_| ParseError::InvalidDate { word: word.to_owned() })
}

/// Parses a queue of piece letters, which may be split into several words.
pub fn parse_queue<'a>(words: impl Iterator<Item = &'a str>) -> Result<Vec<PieceKind>, ParseError> {
    let mut queue = Vec::new();
    for letter in words.flat_map(str::chars) {
        queue.push(PieceKind::try_from(letter)?);
        if queue.len() > MAX_QUEUE_LENGTH {
            return Err(ParseError::QueueTooLong);
        }
    }
    Ok(queue)
}

/// Parses the letter of the piece that is in hold at the start.
pub fn parse_hold(word: &str) -> Result<PieceKind, ParseError> {
    let letter: char = word.parse().map_err(|_| ParseError::InvalidHold)?;
    Ok(PieceKind::try_from(letter)?)
}
