//! What a FILE argument stands for.

use std::path::{Path, PathBuf};

use super::output::warn;
use crate::fumen;
use crate::replay::{self, Replay};
use crate::store::{Records, Store};
use crate::support::files;
use crate::support::text::{Remark, decode, in_file, quoted};

/// A replay file, `-`, a fumen or a link that holds one, or a file that holds either.
pub fn load(path: &Path) -> Result<Replay, String> {
    let open = |fumen: &str| fumen::position(fumen).map(Replay::from);
    let argument = path.to_string_lossy();
    if let Some(fumen) = fumen::find(&argument).filter(|_| !path.exists()) {
        return open(&fumen).map_err(|cause| format!("{}: {cause}", quoted(&argument)));
    }
    let bytes = files::read_bytes(path, replay::MAX_BYTES).map_err(|error| in_file(path, error))?;
    let text = decode(&bytes);
    replay::parse(&text).or_else(|mistake| match fumen::find_in_file(&text) {
        Some(found) => open(&found.fumen).map_err(|cause| Remark::new(found.line, cause).in_file(path)),
        None => Err(mistake.in_file(path)),
    })
}

/// Warns of what could not be read.
pub fn records() -> Records {
    let (records, warning) = Store::open().records();
    warn(warning);
    records
}

pub fn load_or_latest(path: Option<PathBuf>) -> Result<Replay, String> {
    let store = Store::open();
    let latest = || store.replay(&store.kept(&records()).next().ok_or("no game has been played yet")?.id);
    path.as_deref().map_or_else(latest, load)
}

pub fn load_or_waiting(path: Option<PathBuf>) -> Result<Replay, String> {
    let store = Store::open();
    let why_none = || match store.has_open_game() {
        true => "your unfinished game is open in another window",
        false => "no unfinished game is waiting",
    };
    let waiting = || store.replay(&store.waiting(&records()).ok_or_else(why_none)?.id);
    path.as_deref().map_or_else(waiting, load)
}
