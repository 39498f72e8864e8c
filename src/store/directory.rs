//! The data directory: where each file is, and reading and writing them.

use std::fs;
use std::path::PathBuf;

use jiff::Timestamp;

use super::journal::Journal;
use super::json_lines::{self, Entry};
use super::{Record, Records};
use crate::game::mode::PRACTICE;
use crate::replay::{self, Mark, Replay};
use crate::support::text::{decode, in_file};
use crate::support::{directories, files};

/// More than there are files to warn of.
const WARNINGS_REMEMBERED: usize = 10;

#[derive(Clone, Debug)]
pub struct Store {
    pub(super) directory: PathBuf,
}

/// Unique, and in order of time.
pub fn new_id() -> String {
    format!("{}-{:08x}", Timestamp::now().strftime("%Y%m%d-%H%M%S"), rand::random::<u32>())
}

/// With a hyphen for each character that an id cannot have.
pub(super) fn as_id(name: &str) -> String {
    name.replace(|c: char| !c.is_ascii_alphanumeric(), "-")
}

/// An id from a damaged record must not lead out of the directory.
pub(super) fn file_name(id: &str, extension: &str) -> String {
    format!("{}.{extension}", as_id(id))
}

impl Store {
    /// Returns the store in the user's data directory.
    pub fn open() -> Store {
        Store::in_directory(directories::data_directory())
    }

    /// Returns a store that keeps its files in `directory`, which is created when the first file is saved.
    pub fn in_directory(directory: impl Into<PathBuf>) -> Store {
        Store { directory: directory.into() }
    }

    pub(super) fn replays(&self) -> PathBuf {
        self.directory.join("replays")
    }

    pub(super) fn journals(&self) -> PathBuf {
        self.directory.join("playing")
    }

    pub fn replay_path(&self, id: &str) -> PathBuf {
        self.replays().join(file_name(id, "replay"))
    }

    pub(super) fn journal_path(&self, id: &str) -> PathBuf {
        self.journals().join(file_name(id, "journal"))
    }

    pub(super) fn journal_paths(&self) -> impl Iterator<Item = PathBuf> {
        fs::read_dir(self.journals()).into_iter().flatten().flatten().map(|entry| entry.path())
    }

    pub(super) fn new_damaged_path(&self) -> PathBuf {
        self.directory.join("damaged").join(file_name(&new_id(), "journal"))
    }

    /// Some modoki is playing it.
    pub fn is_open(&self, id: &str) -> bool {
        Journal::is_in_use(&self.journal_path(id))
    }

    pub fn has_open_game(&self) -> bool {
        self.journal_paths().any(|path| Journal::is_in_use(&path))
    }

    /// Gives a warning too, if the file holds anything but records.
    pub fn records(&self) -> (Records, Option<String>) {
        let (lines, warning) = self.entries();
        (Records::of_lines(lines), warning)
    }

    pub(super) fn entries<T: Entry>(&self) -> (Vec<T>, Option<String>) {
        json_lines::read(&self.directory.join(T::FILE))
    }

    pub fn add<T: Entry>(&self, entry: &T) -> Result<(), String> {
        let path = self.directory.join(T::FILE);
        json_lines::append(&path, entry).map_err(|error| in_file(&path, error))
    }

    pub(super) fn save_replay(&self, id: &str, replay: &Replay) -> Result<(), String> {
        let path = self.replay_path(id);
        files::create_parent_dirs(&path)
            .and_then(|()| files::replace_as_sole_writer(&path, &replay.to_string()))
            .map_err(|error| in_file(&path, error))
    }

    pub fn replay(&self, id: &str) -> Result<Replay, String> {
        let path = self.replay_path(id);
        let bytes = files::read_bytes(&path, replay::MAX_BYTES).map_err(|error| match error.kind() {
            std::io::ErrorKind::NotFound => "The replay of that game is no longer kept.".to_owned(),
            _ => in_file(&path, error),
        })?;
        replay::parse(&decode(&bytes)).map_err(|mistake| mistake.in_file(&path).to_string())
    }

    /// The games whose replay is kept and that nobody is playing, the latest first.
    pub fn kept<'a>(&'a self, records: &'a Records) -> impl Iterator<Item = &'a Record> {
        records.games.iter().rev().filter(|game| self.is_kept(&game.id))
    }

    pub fn is_kept(&self, id: &str) -> bool {
        self.replay_path(id).exists()
            && !fs::metadata(self.journal_path(id)).is_ok_and(|journal| journal.len() > 0)
    }

    /// The latest game that was left unfinished. A board that was tried in practice comes after any other.
    pub fn waiting<'a>(&self, records: &'a Records) -> Option<&'a Record> {
        let mut waiting = records.unfinished().filter(|game| self.is_kept(&game.id)).peekable();
        let latest = waiting.peek().copied();
        waiting.find(|game| game.mode != PRACTICE.name).or(latest)
    }

    /// It is the player's own latest copy of a game on record.
    pub fn holds(&self, replay: &Replay) -> bool {
        replay
            .id
            .as_ref()
            .is_some_and(|id| self.is_kept(id) && self.replay(id).is_ok_and(|kept| kept == *replay))
    }

    /// Any other file goes on as a new game, whose pieces could be known.
    pub fn prepare_to_resume(&self, mut replay: Replay) -> Replay {
        if !self.holds(&replay) {
            replay.id = None;
            replay.mark(Mark::ChosenSeed);
        }
        replay
    }

    /// Damaged lines stay in their file for good, so a screen speaks of them only the first time.
    pub fn is_news(&self, warning: &str) -> bool {
        let path = self.directory.join("last-warning.txt");
        let told = fs::read_to_string(&path).unwrap_or_default();
        let is_news = !told.lines().any(|line| line == warning);
        if is_news {
            let latest = [warning].into_iter().chain(told.lines()).take(WARNINGS_REMEMBERED);
            let _ = files::replace(&path, &Vec::from_iter(latest).join("\n"));
        }
        is_news
    }
}
