//! Reads the replay files of TETR.IO and Jstris, and turns each game in them into one of our own replays.
//!
//! Neither format records where a piece was placed. TETR.IO records key presses, and Jstris their effects.
//! Each therefore has a *simulator* here, which plays a game under that program's own rules and writes down
//! every [step](crate::game::imported::Step) in a [`GameLog`](game_log::GameLog). The result is checked
//! against whatever the file says about how the game ended, and a game that does not match is refused.
//!
//! ```text
//!   .ttr, .ttrm --> tetrio --+
//!                            +--> GameLog for each player --> Replay for each round --> ImportedFile
//!   JSON, N4Ig... -> jstris -+
//! ```
//!
//! The simulators use floating-point numbers, as the two programs do. They run only once, when a file is
//! read: the resulting [`Replay`](crate::replay::Replay) plays back without them.
//!
//! Start reading at [`read`], and then at [`ImportedFile`]. [`limits`] bounds the time and the memory that a
//! file can take.

mod assemble;
mod error;
mod file;
mod find;
mod game_log;
mod json;
mod jstris;
mod limits;
mod members;
mod piece_supply;
mod players;
#[cfg(test)]
pub mod tests;
mod tetrio;

pub use error::{GameError, ImportError};
pub use file::ImportedFile;
pub use find::{ReadError, check_is_not_link, check_size, has_tetrio_extension, list_files, read_file};
pub use limits::MAX_FILE_BYTES;
pub use players::{UnknownPlayer, find_player};

/// The number of bytes at the start of a file that are enough for [`looks_importable`].
const RECOGNITION_BYTES: usize = 64 * 1024;

/// The form of a file that this module reads.
#[derive(Clone, Copy)]
enum Format {
    Tetrio,
    JstrisJson,
    JstrisText,
}

impl Format {
    /// Recognises a file by its start alone, so that one which is cut short is reported as damaged.
    fn recognise(text: &str) -> Option<Format> {
        let end = (0..=RECOGNITION_BYTES.min(text.len())).rfind(|&index| text.is_char_boundary(index))?;
        let start = text[..end].trim_start();
        if start.starts_with(jstris::COMPRESSED_PREFIX) {
            return Some(Format::JstrisText);
        }
        let members = start.strip_prefix('{')?.trim_start();
        if jstris::looks_like_replay(members) {
            Some(Format::JstrisJson)
        } else if tetrio::looks_like_replay(members) {
            Some(Format::Tetrio)
        } else {
            None
        }
    }
}

/// Returns whether a file that starts with this text is worth passing to [`read`].
pub fn looks_importable(start_of_file: &str) -> bool {
    Format::recognise(start_of_file).is_some()
}

/// Reads the text of a TETR.IO or Jstris replay, and plays all of its games.
///
/// It fails if the file as a whole cannot be used. A game in it that cannot be used has its own error.
pub fn read(text: &str) -> Result<ImportedFile, ImportError> {
    let format = Format::recognise(text).ok_or(ImportError::OtherKind)?;
    if text.len() as u64 > MAX_FILE_BYTES {
        return Err(ImportError::TooLarge { max_bytes: MAX_FILE_BYTES });
    }
    match format {
        Format::Tetrio => tetrio::read(text),
        Format::JstrisJson => jstris::read_json(text),
        Format::JstrisText => jstris::read_compressed(text),
    }
}
