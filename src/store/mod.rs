//! What is kept on disk: a record and a replay of each game.

mod journal;
mod keeper;
mod listing;
mod prune;
mod record;
mod records_file;
mod stats;

use std::fs;
use std::path::PathBuf;

use jiff::Timestamp;

pub use keeper::{Job, Keeper, Report};
pub use listing::{TOP, score_heading, score_row};
pub use record::{Ending, Record, Records, Standing, Table};
pub use stats::Summary;

use crate::replay::{self, Recording, Replay};
use crate::support::files;
use crate::support::text::in_file;
use journal::Journal;

#[derive(Clone, Debug)]
pub struct Store {
    directory: PathBuf,
}

/// Unique, and in order of time.
pub fn new_id() -> String {
    format!("{}-{:08x}", Timestamp::now().strftime("%Y%m%d-%H%M%S"), rand::random::<u32>())
}

/// An id from a damaged record must not lead out of the directory.
fn file_name(id: &str, extension: &str) -> String {
    format!("{}.{extension}", id.replace(|c: char| !c.is_ascii_alphanumeric(), "-"))
}

impl Store {
    pub fn open() -> Store {
        Store { directory: files::data_directory() }
    }

    fn records_path(&self) -> PathBuf {
        self.directory.join("records.jsonl")
    }

    fn replays(&self) -> PathBuf {
        self.directory.join("replays")
    }

    fn journals(&self) -> PathBuf {
        self.directory.join("playing")
    }

    pub fn replay_path(&self, id: &str) -> PathBuf {
        self.replays().join(file_name(id, "replay"))
    }

    fn journal_path(&self, id: &str) -> PathBuf {
        self.journals().join(file_name(id, "journal"))
    }

    /// With the games that a crash cut short, and a warning if the file holds anything but records.
    pub fn records(&self) -> (Records, Option<String>) {
        let (mut records, warning) = records_file::read(&self.records_path());
        let mut journals: Vec<(Timestamp, PathBuf)> = fs::read_dir(self.journals())
            .into_iter()
            .flatten()
            .flatten()
            .filter_map(|entry| {
                Some((entry.metadata().ok()?.modified().ok()?.try_into().ok()?, entry.path()))
            })
            .collect();
        journals.sort();
        for (date, path) in journals {
            if let Some((journal, replay)) = Journal::adopt(&path)
                && self.recover(replay, date, &mut records).is_ok()
            {
                journal.remove();
            }
        }
        (records, warning)
    }

    fn recover(&self, replay: Replay, date: Timestamp, records: &mut Records) -> Result<(), String> {
        let recording = Recording::from_moment(replay, |_| false);
        let record = Record::of(&recording, Ending::Quit, date);
        self.save_replay(&record.id, &recording.sealed())?;
        if !records
            .games
            .iter()
            .any(|old| old.id == record.id && (old.ticks, old.pieces) == (record.ticks, record.pieces))
        {
            self.add_record(&record)?;
            records.add(record);
        }
        Ok(())
    }

    fn add_record(&self, record: &Record) -> Result<(), String> {
        let path = self.records_path();
        records_file::append(&path, record).map_err(|error| in_file(&path, error))
    }

    fn save_replay(&self, id: &str, replay: &Replay) -> Result<(), String> {
        let path = self.replay_path(id);
        files::make_room(&path)
            .and_then(|()| files::replace_alone(&path, &replay.to_string()))
            .map_err(|error| in_file(&path, error))
    }

    pub fn replay(&self, id: &str) -> Result<Replay, String> {
        let path = self.replay_path(id);
        let text = files::read_text(&path, replay::MAX_BYTES).map_err(|error| match error.kind() {
            std::io::ErrorKind::NotFound => "The replay of that game is no longer kept.".to_owned(),
            _ => in_file(&path, error),
        })?;
        replay::parse(&text).map_err(|mistake| mistake.in_file(&path))
    }

    /// The games whose replay is kept and that nobody is playing, the latest first.
    pub fn kept<'a>(&'a self, records: &'a Records) -> impl Iterator<Item = &'a Record> {
        records.games.iter().rev().filter(|game| self.is_kept(&game.id))
    }

    fn is_kept(&self, id: &str) -> bool {
        self.replay_path(id).exists()
            && !fs::metadata(self.journal_path(id)).is_ok_and(|journal| journal.len() > 0)
    }

    /// The latest game that was left unfinished.
    pub fn waiting<'a>(&self, records: &'a Records) -> Option<&'a Record> {
        records.games.iter().rev().find(|game| game.ending == Ending::Quit && self.is_kept(&game.id))
    }

    /// Whether going on with this replay continues a game of the player's, and writes over nothing else.
    pub fn owns(&self, replay: &Replay) -> bool {
        replay
            .id
            .as_ref()
            .is_some_and(|id| self.is_kept(id) && self.replay(id).is_ok_and(|kept| kept == *replay))
    }

    /// Damaged lines stay in the file for good, so the game speaks of them only the first time.
    fn is_news(&self, warning: &str) -> bool {
        let path = self.directory.join("last-warning.txt");
        let is_news = fs::read_to_string(&path).ok().as_deref() != Some(warning);
        if is_news {
            let _ = files::replace(&path, warning);
        }
        is_news
    }
}
