//! Handles the `result` line of a replay file, which states how the round (the game of one player, or the
//! games of two against each other) ended:
//!
//! ```text
//! result state=won ticks=5210 score=8400 lines=40 pieces=101 board=5d1c09e2
//! ```
//!
//! Playback does not need the line, since the result follows from the replay's events, which are mostly key
//! presses. It lets the command `modoki verify` check that they really give the result that the file claims.
//! The value of `board` is a checksum of the final board.

use std::fmt::{self, Display, Formatter};

use super::ParseError;
use crate::game::Game;
use crate::round::{Outcome, Round, Side};
use crate::support::text::{checksum, quoted};

/// The names of the fields of a `result` line, in the order in which they are written.
pub(super) const RESULT_FIELDS: [&str; 6] = ["state", "ticks", "score", "lines", "pieces", "board"];

/// The result that a replay claims for its first player. The default value claims nothing.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct ClaimedResult {
    /// The value of each of the [`RESULT_FIELDS`], or `None` where the file leaves it out. Values are
    /// compared as text.
    values: [Option<String>; RESULT_FIELDS.len()],
}

/// The result that a replay claims is not the one that its events give.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the file claims {}", join_with_semicolons(.fields))]
pub struct ResultMismatch {
    fields: Vec<FieldMismatch>,
}

fn join_with_semicolons(mismatches: &[FieldMismatch]) -> String {
    let descriptions: Vec<String> = mismatches.iter().map(ToString::to_string).collect();
    descriptions.join("; ")
}

/// One field of a claimed result that is wrong.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{name} {}, but replaying it gives {actual}", quoted(.claimed))]
struct FieldMismatch {
    name: &'static str,
    claimed: String,
    actual: String,
}

impl ClaimedResult {
    /// Returns the true result of a round as it stands, with every field filled in.
    pub(super) fn from_round(round: &Round) -> ClaimedResult {
        ClaimedResult { values: actual_values(round).map(Some) }
    }

    /// Parses the words that follow `result`, such as `score=40`.
    pub(super) fn parse<'a>(words: impl Iterator<Item = &'a str>) -> Result<ClaimedResult, ParseError> {
        let mut result = ClaimedResult::default();
        for word in words {
            let word = word.to_ascii_lowercase();
            // A word without `=` gets an empty name, and so is rejected as an unknown field.
            let (name, value) = word.split_once('=').unwrap_or_default();
            let Some(index) = RESULT_FIELDS.iter().position(|&field| field == name) else {
                return Err(ParseError::InvalidResultField { word });
            };
            let is_repeated = result.values[index].is_some();
            if is_repeated || value.is_empty() {
                return Err(ParseError::InvalidResultField { word });
            }
            result.values[index] = Some(value.to_owned());
        }
        Ok(result)
    }

    /// Returns whether nothing is claimed.
    pub(super) fn is_empty(&self) -> bool {
        self.values.iter().all(Option::is_none)
    }

    /// Checks every claimed field against the round that the replay's events give.
    pub fn check(&self, round: &Round) -> Result<(), ResultMismatch> {
        let mut fields = Vec::new();
        for (index, actual) in actual_values(round).into_iter().enumerate() {
            if let Some(claimed) = &self.values[index]
                && *claimed != actual
            {
                fields.push(FieldMismatch { name: RESULT_FIELDS[index], claimed: claimed.clone(), actual });
            }
        }
        if fields.is_empty() { Ok(()) } else { Err(ResultMismatch { fields }) }
    }
}

/// Returns the value of each of the [`RESULT_FIELDS`] for the first player of a round.
fn actual_values(round: &Round) -> [String; RESULT_FIELDS.len()] {
    let game = &round.first_player().game;
    // A single-player game that was lost counts as won by the second side.
    let state = match round.outcome_including_single_player() {
        Some(Outcome::Won(Side::First)) => "won",
        Some(Outcome::Won(Side::Second)) => "lost",
        Some(Outcome::Drawn) => "drawn",
        None => "playing",
    };
    [
        state.to_owned(),
        game.ticks.to_string(),
        game.score.to_string(),
        game.lines.to_string(),
        game.pieces_locked.to_string(),
        board_checksum(game),
    ]
}

/// Returns a hash of the board's rows and of the falling piece. Saved replays hold this value, so the text
/// that is hashed must never change.
fn board_checksum(game: &Game) -> String {
    let mut text = game.board.to_text_rows().concat();
    if let Some(piece) = game.piece() {
        text.push(piece.kind.letter());
        text.extend(piece.sorted_cells().map(|cell| format!(" {},{}", cell.x, cell.y)));
    }
    checksum(&text)
}

/// Writes the `result` line, without a line break.
impl Display for ClaimedResult {
    fn fmt(&self, formatter: &mut Formatter) -> fmt::Result {
        formatter.write_str("result")?;
        for (name, value) in RESULT_FIELDS.iter().zip(&self.values) {
            if let Some(value) = value {
                write!(formatter, " {name}={value}")?;
            }
        }
        Ok(())
    }
}
