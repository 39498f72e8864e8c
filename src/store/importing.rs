//! Adds the games of TETR.IO and Jstris files to the saved games, and removes them again.
//!
//! An imported game is saved like any other, as a replay and a [`Record`]. Its id follows from its
//! placements, so a game that is imported again is recognised and left as it is.

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};

use jiff::Timestamp;

use super::{Ending, Record, Store, StoreError};
use crate::import::{self, GameError, ImportedFile, ReadError, UnknownPlayer};
use crate::replay::{ProgressCallback, Recording, Replay};
use crate::round::Side;
use crate::support::error::FileError;
use crate::support::files;
use crate::support::text::count_with_noun;

/// What a failure calls a replay that was given as text.
pub const PASTED_REPLAY_NAME: &str = "the pasted replay";

/// The reason why a file, or a game in it, was not imported.
#[derive(Debug, thiserror::Error)]
pub enum ImportFailure {
    #[error(transparent)]
    File(#[from] ReadError),
    #[error(transparent)]
    Game(#[from] GameError),
    /// The file is a match, and neither of its players is the one whose games are imported.
    #[error(transparent)]
    Player(#[from] UnknownPlayer),
    #[error("a game could not be saved: {0}")]
    Saving(#[from] StoreError),
}

/// What an import has done.
#[derive(Debug, Default)]
pub struct ImportSummary {
    /// The ids of the games that were added, in the order of the files.
    pub added_ids: Vec<String>,
    /// The number of games that had been imported before.
    pub known_count: u32,
    /// The number of files that are not from TETR.IO or Jstris.
    pub skipped_file_count: u32,
    pub failures: Vec<FileError<ImportFailure>>,
}

/// An import in progress.
pub struct Importer<'a> {
    store: &'a Store,
    /// The name of the player whose side of each match is saved.
    player_name: &'a str,
    /// The ids of the games that have a record.
    recorded_ids: HashSet<String>,
    pub summary: ImportSummary,
}

impl<'a> Importer<'a> {
    pub fn new(store: &'a Store, player_name: &'a str) -> Importer<'a> {
        let recorded_ids = store.records().value.games.into_iter().map(|game| game.id).collect();
        Importer { store, player_name, recorded_ids, summary: ImportSummary::default() }
    }

    /// Imports files, and all the files under folders. One that fails does not stop the others.
    ///
    /// `report_progress` is called with the number of files done and their total. If it returns `false`, the
    /// remaining files are left.
    pub fn import_paths(&mut self, paths: &[PathBuf], report_progress: ProgressCallback) {
        let files = import::list_files(paths);
        let file_count = files.len() as u32;
        for (files_done, file) in (0..).zip(files) {
            if !report_progress(files_done, file_count) {
                return;
            }
            match file {
                Ok(path) => self.import_path(&path),
                Err(error) => self.add_failure(&error.path, error.cause),
            }
        }
    }

    fn import_path(&mut self, path: &Path) {
        let argument = path.to_string_lossy();
        if import::looks_importable(&argument) && !path.exists() {
            return self.import_text(&argument);
        }
        match import::read_file(path) {
            Ok(Some(file)) => self.import_file(&file, path),
            Ok(None) => self.summary.skipped_file_count += 1,
            Err(error) => self.add_failure(path, error),
        }
    }

    /// Imports a replay whose text has been given in place of a path.
    fn import_text(&mut self, text: &str) {
        let name = Path::new(PASTED_REPLAY_NAME);
        match import::read(text) {
            Ok(file) => self.import_file(&file, name),
            Err(error) => self.add_failure(name, ReadError::from(error)),
        }
    }

    /// Imports the games of a file that has been read already. `path` is what a failure calls the file.
    pub fn import_file(&mut self, file: &ImportedFile, path: &Path) {
        // The rules of a match are the same in every round, so a reason to refuse them is given only once.
        if let Some(cause) = file.common_error() {
            return self.add_failure(path, ReadError::from(cause));
        }
        let side = match file.side_of(self.player_name) {
            Ok(side) => side,
            Err(error) => return self.add_failure(path, error),
        };
        for index in 0..file.game_count() {
            if let Err(failure) = self.import_game(file, index, side) {
                let is_disk_at_fault = matches!(failure, ImportFailure::Saving(_));
                self.add_failure(path, failure);
                if is_disk_at_fault {
                    return;
                }
            }
        }
    }

    fn import_game(&mut self, file: &ImportedFile, index: usize, side: Side) -> Result<(), ImportFailure> {
        let replay = file.replay(index, side)?;
        let id = replay.id.clone().unwrap_or_default();
        let has_record = self.recorded_ids.contains(&id);
        if has_record && self.store.has_replay(&id) {
            self.summary.known_count += 1;
            return Ok(());
        }
        // The replay comes first, so that an interruption cannot leave a record without one.
        self.store.save_replay(&id, &replay)?;
        if !has_record {
            self.store.append_entry(&record_of(replay))?;
        }
        self.recorded_ids.insert(id.clone());
        self.summary.added_ids.push(id);
        Ok(())
    }

    fn add_failure(&mut self, path: &Path, cause: impl Into<ImportFailure>) {
        self.summary.failures.push(FileError::new(path, cause));
    }
}

impl Store {
    /// Marks an imported game as removed, and deletes its replay. Its review and its drill results stay in
    /// their files, where they count only while the game has a record.
    pub(super) fn remove_imported_game(&self, game: Record) -> Result<(), StoreError> {
        let replay_path = self.replay_path(&game.id);
        // The mark comes first, so that an interruption cannot leave a listed game without a replay.
        self.append_entry(&Record { removed: true, ..game })?;
        match fs::remove_file(&replay_path) {
            Err(error) if !files::is_missing(&error) => Err(StoreError::io(&replay_path, error)),
            Ok(()) | Err(_) => Ok(()),
        }
    }
}

/// Returns the record of an imported game. It has the date on which the game was played, if that is known.
fn record_of(replay: Replay) -> Record {
    let now = Timestamp::now();
    // A date in the future would make this the player's last game for ever.
    let date = replay.origin.as_ref().and_then(|origin| origin.date).map_or(now, |date| date.min(now));
    // An imported game is always over, so this ending is never used.
    let ending_if_unfinished = Ending::Lost;
    let record = Record::from_recording(&Recording::new(replay), ending_if_unfinished, date);
    // Splits are for a game in play to be compared with, and such a game is never in an imported one's table.
    Record { splits: Vec::new(), ..record }
}

impl ImportSummary {
    /// Adds the summary of a later part of the same import.
    pub fn merge(&mut self, later: ImportSummary) {
        self.added_ids.extend(later.added_ids);
        self.known_count += later.known_count;
        self.skipped_file_count += later.skipped_file_count;
        self.failures.extend(later.failures);
    }

    /// Describes the import in a few short sentences.
    pub fn to_text(&self) -> String {
        let added_count = self.added_ids.len() as u32;
        let mut sentences = Vec::new();
        if added_count > 0 {
            sentences.push(format!("Added {} to History.", count_with_noun(added_count, "game")));
        } else if self.known_count > 0 || !self.failures.is_empty() {
            sentences.push("No games were added.".to_owned());
        } else {
            sentences.push("No replay from TETR.IO or Jstris was found.".to_owned());
        }
        if self.known_count > 0 {
            let verb = if self.known_count == 1 { "was" } else { "were" };
            sentences.push(format!("{} {verb} there already.", count_with_noun(self.known_count, "game")));
        }
        if self.skipped_file_count > 0 {
            sentences.push(format!("Skipped {}.", count_with_noun(self.skipped_file_count, "other file")));
        }

        let is_round = |failure: &&FileError<ImportFailure>| matches!(failure.cause, ImportFailure::Game(_));
        let round_count = self.failures.iter().filter(is_round).count() as u32;
        let file_count = self.failures.len() as u32 - round_count;
        let counts =
            [(file_count, "file"), (round_count, "round")].into_iter().filter(|&(count, _)| count > 0);
        let failed: Vec<String> = counts.map(|(count, noun)| count_with_noun(count, noun)).collect();
        if !failed.is_empty() {
            sentences.push(format!("Could not import {}.", failed.join(" and ")));
        }
        sentences.join(" ")
    }
}
