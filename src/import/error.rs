//! The reasons why a file, or one game in it, cannot be imported.

use std::time::Duration;

use super::limits::{MAX_PIECES, MAX_ROUNDS, MAX_TOTAL_HOURS, MIB};
use crate::game::imported::ImpossibleStep;
use crate::round::PlayerName;

/// The reason why a file, or the game that was asked for, cannot be imported. Text from the file that it
/// quotes is escaped and of limited length.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ImportError {
    #[error("this is not a replay from TETR.IO or Jstris")]
    OtherKind,
    #[error("modoki cannot open a link; download the replay from TETR.IO, or copy its text from Jstris")]
    Link,
    #[error("the replay is cut short; download or copy it again")]
    Truncated,
    /// The text is not valid JSON, or lacks something that every replay has.
    #[error("the replay is damaged at line {line}, column {column}: {cause}")]
    InvalidJson { line: usize, column: usize, cause: String },
    #[error("the replay is damaged: {0}")]
    Damaged(String),
    #[error("the replay is larger than the limit of {} MiB", .max_bytes / MIB)]
    TooLarge { max_bytes: u64 },
    #[error("the match has more rounds than the limit of {MAX_ROUNDS}")]
    TooManyRounds,
    #[error("the replay is longer than the limit of {MAX_TOTAL_HOURS} hours of play")]
    TooLong,
    #[error("the replay has more pieces than the limit of {MAX_PIECES}")]
    TooManyPieces,
    /// The text completes the sentence, as in "a board of 10 by 50".
    #[error("modoki cannot play back {0}")]
    Unsupported(String),
    /// The text says how our playback differs from the file.
    #[error("the game does not play back as recorded: {0}")]
    Mismatch(String),
}

impl ImportError {
    pub(super) fn damaged(cause: impl Into<String>) -> ImportError {
        ImportError::Damaged(cause.into())
    }

    pub(super) fn unsupported(what: impl Into<String>) -> ImportError {
        ImportError::Unsupported(what.into())
    }

    /// Creates the error for a game whose stated length is not the one that it takes to play back.
    pub(super) fn wrong_length(recorded: Duration, played: Duration) -> ImportError {
        ImportError::Mismatch(format!(
            "the file says that it lasted {:.1} seconds, but its actions last {:.1}",
            recorded.as_secs_f64(),
            played.as_secs_f64()
        ))
    }

    /// Compares a total of the playback, such as its "lines", with the one in the file.
    pub(super) fn check_total(name: &str, recorded: u32, played: u32) -> Result<(), ImportError> {
        if recorded == played {
            return Ok(());
        }
        Err(ImportError::Mismatch(format!("the file has {recorded} {name}, but the playback has {played}")))
    }
}

impl From<ImpossibleStep> for ImportError {
    fn from(cause: ImpossibleStep) -> ImportError {
        ImportError::Mismatch(cause.to_string())
    }
}

/// The reason why one game of a file is refused, with its place in the file.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub struct GameError {
    /// The number of the round, counted from 1, or `None` for a single-player game.
    pub round: Option<u32>,
    /// The player whose side of the round is at fault, if that is known.
    pub player: Option<PlayerName>,
    pub cause: ImportError,
}

impl std::fmt::Display for GameError {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        match (self.round, &self.player) {
            (Some(round), Some(player)) => write!(formatter, "round {round}, {player}: {}", self.cause),
            (Some(round), None) => write!(formatter, "round {round}: {}", self.cause),
            (None, _) => self.cause.fmt(formatter),
        }
    }
}
