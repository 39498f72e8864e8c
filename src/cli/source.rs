//! What a FILE argument stands for.

use std::path::{Path, PathBuf};

use super::output::warn;
use crate::coach::training::{Exercise, is_lesson};
use crate::fumen;
use crate::replay::{self, Replay};
use crate::round::Side;
use crate::store::{Records, Store};
use crate::support::files;
use crate::support::text::{Remark, decode, in_file, quoted};

pub enum Source<T> {
    Replay(Box<Replay>),
    /// What the command has made of it. It has no seed and no handling of its own.
    Fumen(T),
}

/// Makes of a fumen what a command needs.
type OpenFumen<T> = fn(&str) -> Result<T, String>;

pub fn load(path: &Path) -> Result<Replay, String> {
    Ok(match read(path, |text| Ok(fumen::position(text)?))? {
        Source::Replay(replay) => *replay,
        Source::Fumen(position) => position.into(),
    })
}

/// A replay file, `-`, a fumen or a link that holds one, or a file that holds either.
pub fn read<T>(path: &Path, open_fumen: OpenFumen<T>) -> Result<Source<T>, String> {
    let open_replay = |text: &str| Ok(Source::Replay(replay::parse(text)?.into()));
    read_either(path, |fumen| open_fumen(fumen).map(Source::Fumen), open_replay)
}

/// A lesson, or what [`read`] takes.
pub fn exercise(path: &Path) -> Result<Exercise, String> {
    read_either(
        path,
        |fumen| Exercise::of_fumen(fumen).map_err(|error| error.to_string()),
        |text| Ok(Exercise::of_file(text)?),
    )
}

fn read_either<T>(
    path: &Path,
    open_fumen: impl Fn(&str) -> Result<T, String>,
    open_text: impl Fn(&str) -> Result<T, Remark>,
) -> Result<T, String> {
    let argument = path.to_string_lossy();
    if let Some(fumen) = fumen::find(&argument).filter(|_| !path.exists()) {
        return open_fumen(&fumen).map_err(|cause| format!("{}: {cause}", quoted(&argument)));
    }
    let bytes = files::read_bytes(path, replay::MAX_BYTES).map_err(|error| in_file(path, error))?;
    let text = decode(&bytes);
    open_text(&text).or_else(|mistake| match fumen::find_in_file(&text).filter(|_| !is_lesson(&text)) {
        Some(found) => open_fumen(&found.fumen).map_err(|cause| Remark::new(found.line, cause).in_file(path)),
        None => Err(mistake.in_file(path)),
    })
}

/// Warns of what could not be read.
pub fn records(store: &Store) -> Records {
    let records = store.records();
    warn(records.warnings);
    records.value
}

pub fn load_or_latest(store: &Store, path: Option<PathBuf>) -> Result<Replay, String> {
    let latest =
        || Ok(store.replay(&store.kept(&records(store)).next().ok_or("no game has been played yet")?.id)?);
    path.as_deref().map_or_else(latest, load)
}

/// A round between people as the player with that number saw it.
pub fn from_seat(replay: Replay, number: Option<u8>) -> Result<Replay, String> {
    let Some(number) = number else { return Ok(replay) };
    let people = replay.people.as_ref().ok_or("--seat is for a round between people, and this is none")?;
    let is_other = people.number_of(Side::Second) == usize::from(number);
    Ok(replay.for_other_seat().filter(|_| is_other).unwrap_or(replay))
}

pub fn read_or_waiting<T>(
    store: &Store,
    path: Option<&Path>,
    open_fumen: OpenFumen<T>,
) -> Result<Source<T>, String> {
    if let Some(path) = path {
        return read(path, open_fumen);
    }
    match store.waiting(&records(store)) {
        Some(game) => Ok(Source::Replay(store.replay(&game.id)?.into())),
        None if store.has_open_game() => Err("your unfinished game is open in another window".to_owned()),
        None => Err("no unfinished game is waiting".to_owned()),
    }
}
