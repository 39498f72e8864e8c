//! The error for reading and writing the files of saved games.

use std::io;
use std::path::Path;

use crate::replay::ParseError;
use crate::support::error::FileError;

/// A reason why something could not be loaded from the data directory or saved to it.
#[derive(Debug, thiserror::Error)]
pub enum StoreError {
    #[error(transparent)]
    Io(FileError<io::Error>),

    /// The game has no replay file, usually because old replays were deleted to save space.
    #[error("The replay of that game has been deleted.")]
    ReplayMissing,

    #[error(transparent)]
    InvalidReplay(Box<FileError<ParseError>>),
}

impl StoreError {
    pub(super) fn io(path: &Path, error: io::Error) -> StoreError {
        StoreError::Io(FileError::new(path, error))
    }
}
