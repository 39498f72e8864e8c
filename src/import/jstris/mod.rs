//! Reads the replays of Jstris.
//!
//! A replay is a JSON object with a [`header`] and a stream of [`actions`]. The site shows it compressed,
//! which [`lz_string`] undoes. The actions are the effects of the player's keys and of gravity, so the
//! [`simulator`] needs no timing of its own. [`random`] deals the pieces.
//!
//! A replay has no totals and no final board. It is checked against the length in its header, and a race must
//! reach its goal with its last piece.

mod actions;
mod bit_reader;
mod header;
mod lz_string;
mod random;
mod simulator;
#[cfg(test)]
mod tests;

use std::time::Duration;

use serde::Deserialize;
use serde_json::value::RawValue;

use super::assemble::solo_replay;
use super::json::{is_object, parse_file, parse_part};
use super::limits::MAX_JSTRIS_BYTES;
use super::members::Members;
use super::{GameError, ImportError, ImportedFile};
use crate::replay::{Replay, Source};
use actions::{Action, TimedAction};
use header::Header;

/// What `{"` becomes when it is compressed, and so the start of every compressed replay.
pub const COMPRESSED_PREFIX: &str = "N4Ig";

/// By how much the last action may miss the end of a game that ends with a piece. Real files are within a few
/// milliseconds.
const MAX_LENGTH_ERROR: Duration = Duration::from_secs(1);
/// For how long a game that can end at any moment may go on after its last action.
const MAX_TIME_AFTER_LAST_ACTION: Duration = Duration::from_secs(30);

#[derive(Deserialize)]
struct TopLevel<'a> {
    #[serde(rename = "c", borrow)]
    header: Option<&'a RawValue>,
    /// The actions, as a string of base64.
    #[serde(rename = "d", borrow)]
    actions: Option<&'a RawValue>,
}

/// Returns whether the start of a JSON object looks like that of a Jstris replay.
pub fn looks_like_replay(members: &str) -> bool {
    let has_header = members.contains("\"softDropId\"") || members.contains("\"gameStart\"");
    // If the actions come first, the header may lie beyond the start that is inspected.
    let value_of_actions = members.strip_prefix("\"d\"").and_then(|rest| rest.trim_start().strip_prefix(':'));
    let actions = value_of_actions.and_then(|value| value.trim_start().strip_prefix('"'));
    let has_only_actions = actions.is_some_and(|actions| !actions.contains('"'));
    (has_header && members.contains("\"c\"")) || has_only_actions
}

pub fn read_compressed(text: &str) -> Result<ImportedFile, ImportError> {
    check_size(text)?;
    read_json(&lz_string::decompress(text, MAX_JSTRIS_BYTES)?)
}

pub fn read_json(text: &str) -> Result<ImportedFile, ImportError> {
    check_size(text)?;
    let TopLevel { header, actions } = parse_file(text)?;
    // Other programs write JSON with such short keys too, and compress it in the same way.
    let header = header.filter(|header| is_object(header)).ok_or(ImportError::OtherKind)?;
    let header = Members::parse(header, "the header")?;
    if header.raw("seed").is_none() && actions.is_none() {
        return Err(ImportError::OtherKind);
    }
    let game = read_game(&header, actions).map_err(|cause| GameError { round: None, player: None, cause });
    Ok(ImportedFile { names: None, games: vec![game] })
}

fn check_size(text: &str) -> Result<(), ImportError> {
    if text.len() as u64 > MAX_JSTRIS_BYTES {
        return Err(ImportError::TooLarge { max_bytes: MAX_JSTRIS_BYTES });
    }
    Ok(())
}

fn read_game(header: &Members, actions: Option<&RawValue>) -> Result<Replay, ImportError> {
    let header = Header::parse(header)?;
    let encoded: String =
        parse_part(actions.ok_or(ImportError::damaged("it has no actions"))?, "its actions")?;
    let actions = actions::parse(&encoded)?;
    check_length(&header, &actions)?;
    solo_replay(header.kind, simulator::play(&header, &actions)?)
}

/// Checks that the actions last for as long as the header says, which shows that none are missing at the end.
fn check_length(header: &Header, actions: &[TimedAction]) -> Result<(), ImportError> {
    let Some(recorded) = header.length else { return Ok(()) };
    let played = actions.last().map_or(Duration::ZERO, |last| last.time);
    // It is not known for certain how the short times of the actions go on after idle time.
    let idle_count = actions.iter().filter(|timed| timed.action == Action::Idle).count() as u32;
    let max_error = MAX_LENGTH_ERROR + Duration::from_millis(actions::TIME_MODULUS) * idle_count;
    let can_end_at_any_moment =
        matches!(header.kind.source, Source::JstrisUltra | Source::JstrisFreePlay | Source::JstrisSurvival);
    let time_after_last_action =
        if can_end_at_any_moment { MAX_TIME_AFTER_LAST_ACTION } else { Duration::ZERO };
    if recorded <= played + time_after_last_action + max_error && played <= recorded + max_error {
        return Ok(());
    }
    Err(ImportError::wrong_length(recorded, played))
}
