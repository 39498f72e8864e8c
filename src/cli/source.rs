//! What a FILE argument stands for.

use std::path::Path;

use super::warn_of;
use crate::fumen;
use crate::replay::{self, Replay};
use crate::store::{Records, Store};
use crate::support::files;
use crate::support::text::{Remark, in_file, quoted};

fn from_fumen(fumen: &str) -> Result<Replay, String> {
    fumen::position(fumen).map(Replay::from)
}

/// A replay file, `-`, a fumen or a link that holds one, or a file that holds either.
pub fn load(path: &Path) -> Result<Replay, String> {
    let argument = path.to_string_lossy();
    if let Some(fumen) = fumen::find(&argument).filter(|_| !path.exists()) {
        return from_fumen(&fumen).map_err(|cause| format!("{}: {cause}", quoted(&argument)));
    }
    let text = files::read_text(path, replay::MAX_BYTES).map_err(|error| in_file(path, error))?;
    replay::parse(&text).or_else(|mistake| {
        let first_line = replay::meaningful_lines(&text).next().filter(|&(line, _)| line == mistake.line);
        match first_line.and_then(|(_, content)| fumen::find(content)) {
            Some(fumen) => from_fumen(&fumen).map_err(|cause| Remark { cause, ..mistake }.in_file(path)),
            None => Err(mistake.in_file(path)),
        }
    })
}

/// Warns of what could not be read.
pub fn records() -> Records {
    let (records, warning) = Store::open().records();
    warn_of(warning);
    records
}

pub fn load_or_latest(path: Option<&Path>) -> Result<Replay, String> {
    let store = Store::open();
    path.map_or_else(
        || store.replay(&store.kept(&records()).next().ok_or("no game has been played yet")?.id),
        load,
    )
}

pub fn load_or_waiting(path: Option<&Path>) -> Result<Replay, String> {
    let store = Store::open();
    let records = records();
    path.map_or_else(
        || store.replay(&store.waiting(&records).ok_or("no unfinished game is waiting")?.id),
        load,
    )
}
