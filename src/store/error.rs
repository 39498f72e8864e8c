//! The error for reading and writing the files of saved games.

use std::io;
use std::path::Path;

use crate::replay::{self, Replay};
use crate::support::error::{FileError, LineError};

/// A reason why something could not be loaded from the data directory or saved to it.
#[derive(Debug, thiserror::Error)]
pub enum StoreError {
    #[error(transparent)]
    Io(FileError<io::Error>),

    /// The game has no replay file, usually because old replays were deleted to save space.
    #[error("The replay of that game is no longer kept.")]
    ReplayMissing,

    #[error(transparent)]
    InvalidReplay(FileError<ReplaySyntaxError>),
}

impl StoreError {
    pub(super) fn io(path: &Path, error: io::Error) -> StoreError {
        StoreError::Io(FileError::new(path, error))
    }
}

// TRANSITIONAL: remove when no caller returns `Result<_, String>`.
impl From<StoreError> for String {
    fn from(error: StoreError) -> String {
        error.to_string()
    }
}

// TRANSITIONAL: use the replay module's own error type, and call `replay::parse` directly.
pub type ReplaySyntaxError = Box<dyn std::error::Error + Send + Sync>;

pub fn parse_replay(text: &str) -> Result<Replay, LineError<ReplaySyntaxError>> {
    replay::parse(text).map_err(|error| LineError::new(error.line, error.cause))
}
