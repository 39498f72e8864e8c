//! The last game, and the file that `--record` names for it.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use crate::replay::{self, Recording, Replay};
use crate::support::files;
use crate::support::text::{decode, in_file};

/// A replay says what it is well within so many bytes.
const BEGINNING: u64 = 1 << 16;

pub struct LastGameFile(PathBuf);

/// The last game that had a piece placed, or the last of all if none had.
pub struct LastGame {
    replay: Replay,
    is_empty: bool,
}

impl LastGame {
    pub fn follow(last: &mut Option<LastGame>, recording: &Recording) {
        let is_empty = !recording.round.is_played();
        if !is_empty || last.as_ref().is_none_or(|last| last.is_empty) {
            *last = Some(LastGame { replay: recording.sealed(), is_empty });
        }
    }
}

/// The start of a plain file. Empty for anything else, which holds nothing that could be lost.
fn beginning(path: &Path) -> io::Result<String> {
    let mut bytes = Vec::new();
    if fs::metadata(path).is_ok_and(|file| file.is_file()) {
        File::open(path)?.take(BEGINNING).read_to_end(&mut bytes)?;
    }
    Ok(decode(&bytes).trim().to_owned())
}

impl LastGameFile {
    /// Refuses before the game what would fail after it, and a file that holds something else.
    pub fn new(path: PathBuf) -> Result<LastGameFile, String> {
        let cause = match files::check_replaceable(&path).and_then(|()| beginning(&path)) {
            Ok(text) if text.is_empty() || replay::is_replay(&text) => return Ok(LastGameFile(path)),
            Ok(_) => "it holds something that is no replay".to_owned(),
            Err(error) => error.to_string(),
        };
        Err(in_file(&path, format!("cannot record here: {cause}")))
    }

    pub fn write(&self, game: &LastGame) -> Result<(), String> {
        if game.is_empty && !beginning(&self.0).is_ok_and(|text| text.is_empty()) {
            return Err(in_file(&self.0, "left as it was, since no piece was placed"));
        }
        files::replace(&self.0, &game.replay.to_string()).map_err(|error| in_file(&self.0, error))
    }
}
