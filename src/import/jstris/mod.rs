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

use std::borrow::Cow;
use std::time::Duration;

use serde::Deserialize;

use super::assemble::solo_replay;
use super::json::parse_file;
use super::limits::MAX_JSTRIS_BYTES;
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
    header: Header<'a>,
    /// The actions in base64.
    #[serde(rename = "d", borrow)]
    actions: Cow<'a, str>,
}

/// Returns whether the start of a JSON object looks like that of a Jstris replay.
pub fn looks_like_replay(members: &str) -> bool {
    let starts_with_member = |key: &str, start_of_value: char| {
        let value = members.strip_prefix(key).and_then(|rest| rest.trim_start().strip_prefix(':'));
        value.is_some_and(|value| value.trim_start().starts_with(start_of_value))
    };
    starts_with_member("\"c\"", '{') || starts_with_member("\"d\"", '"') || members.contains("\"softDropId\"")
}

pub fn read_compressed(text: &str) -> Result<ImportedFile, ImportError> {
    read_json(&lz_string::decompress(text, MAX_JSTRIS_BYTES)?)
}

pub fn read_json(text: &str) -> Result<ImportedFile, ImportError> {
    if text.len() as u64 > MAX_JSTRIS_BYTES {
        return Err(ImportError::TooLarge { max_bytes: MAX_JSTRIS_BYTES });
    }
    let top_level: TopLevel = parse_file(text)?;
    let game = read_game(&top_level).map_err(|cause| GameError { round: None, player: None, cause });
    Ok(ImportedFile { names: None, games: vec![game] })
}

fn read_game(top_level: &TopLevel) -> Result<Replay, ImportError> {
    let header = &top_level.header;
    let kind = header.game_kind()?;
    let actions = actions::parse(&top_level.actions)?;
    check_length(header, kind.source, &actions)?;
    solo_replay(kind, simulator::play(header, kind, &actions)?)
}

/// Checks that the actions last for as long as the header says, which shows that none are missing at the end.
fn check_length(header: &Header, source: Source, actions: &[TimedAction]) -> Result<(), ImportError> {
    // It is not known for certain how Jstris counts idle time, so such a game cannot be checked.
    let has_idle_time = actions.iter().any(|timed| timed.action == Action::Idle);
    let Some(recorded) = header.length().filter(|_| !has_idle_time) else { return Ok(()) };
    let played = actions.last().map_or(Duration::ZERO, |last| last.time);
    let can_end_at_any_moment =
        matches!(source, Source::JstrisUltra | Source::JstrisFreePlay | Source::JstrisSurvival);
    let max_shortfall = if can_end_at_any_moment { MAX_TIME_AFTER_LAST_ACTION } else { MAX_LENGTH_ERROR };
    if played + max_shortfall >= recorded && played <= recorded + MAX_LENGTH_ERROR {
        return Ok(());
    }
    Err(ImportError::Mismatch(format!(
        "the file says that it lasted {:.1} seconds, but its actions last {:.1}",
        recorded.as_secs_f64(),
        played.as_secs_f64()
    )))
}
