//! Does the disk work of a running game on a thread of its own, so that input never waits for the disk.
//!
//! The game sends [`DiskJob`]s through a channel, and the [`DiskWorker`] carries them out in order. While a
//! game is played, it is saved every few seconds to a *journal*, from which it can be recovered after a
//! crash. When it ends, its *record* (the result) and its *replay* (the key presses) are saved and the
//! journal is deleted. If that fails, the worker tries again after each later game, and once more on exit.
//!
//! The [`Store`] is the directory that holds these files. Records, reviews and the results of drills and
//! training are *entries*, which are appended as lines to one file for each kind.

use std::collections::HashMap;
use std::error::Error;
use std::path::PathBuf;
use std::sync::mpsc::{Receiver, Sender};
use std::{env, fs, io};

use super::directory::{game_file_name, new_id};
use super::game_in_progress::GameInProgress;
use super::journal::{Journal, JournalError};
use super::last_game::LastGameError;
use super::prune::prune_replays;
use super::{
    DrillResult, LastGame, LastGameFile, Record, Records, SavedReview, Store, StoreError, TrainingAttempt,
};
use crate::replay::{Replay, ReplayUpdate};
use crate::support::error::FileError;
use crate::support::files;
use crate::support::text::printable;

/// Old replays are pruned (deleted to save space) after the first game since the program started, and then at
/// this interval or when a game cannot be saved. Pruning has to inspect every replay file, which is too slow
/// to do after each game.
const GAMES_BETWEEN_PRUNES: u32 = 20;

/// The error of saving the settings. It is boxed because the settings module is in a layer above this one.
type SettingsError = Box<dyn Error + Send + Sync>;

/// A request to the [`DiskWorker`].
pub enum DiskJob {
    /// Saves a game in progress to its journal. The worker keeps a copy of the game's replay until the game
    /// is saved, so this job and the next need only hold what has changed since the last checkpoint.
    Checkpoint(ReplayUpdate),
    /// Saves a game that has ended or was left. Old replays may then be deleted, if all the saved replays
    /// together exceed `replay_limit_bytes`.
    SaveGame { record: Box<Record>, replay: ReplayUpdate, replay_limit_bytes: u64 },
    /// Removes these games, which must be imported ones.
    RemoveImportedGames(Vec<Record>),
    /// Saves the summary of a review, which is an analysis of a game's mistakes.
    AddReview(SavedReview),
    /// Saves the result of a drill, in which the player tries to correct one of those mistakes.
    AddDrillResult(DrillResult),
    /// Saves the result of an attempt at a training exercise.
    AddTrainingAttempt(TrainingAttempt),
    /// Runs a function that writes the settings file.
    SaveSettings(Box<dyn FnOnce() -> Result<(), SettingsError> + Send>),
    /// Writes the last game to the file that the `--record` flag names.
    WriteLastGame(LastGameFile, LastGame),
    /// Only drops this sender. Whoever holds its receiver can thus wait until all earlier jobs have finished.
    Barrier(Sender<()>),
}

/// A message from the [`DiskWorker`] to the game.
pub enum DiskReport {
    /// The records of earlier games have been read. This is always the first message.
    Loaded { records: Records, has_game_to_resume: bool },
    /// A message for the player about a file that could not be read or written.
    Warning(String),
}

/// A job that failed. The messages are shown to the player.
#[derive(Debug, thiserror::Error)]
enum JobError {
    #[error("The game is not being saved: {0}")]
    Checkpoint(FileError<JournalError>),

    #[error("This game was also opened elsewhere, so your play here is saved as a separate game.")]
    GameSeparated,

    #[error("The game was not saved: {0}")]
    Game(StoreError),

    /// The game could not be saved in the store, but its replay was written to the temporary directory.
    #[error("The game was not saved: {cause}. A copy is in {}", printable(&.copy_path.to_string_lossy()))]
    GameCopiedElsewhere { cause: StoreError, copy_path: PathBuf },

    #[error("A game could not be removed from the disk: {0}")]
    Removal(StoreError),

    #[error("The review was not saved: {0}")]
    Review(StoreError),

    #[error("The drill result was not saved: {0}")]
    DrillResult(StoreError),

    #[error("The training result was not saved: {0}")]
    TrainingAttempt(StoreError),

    #[error("The setting was not saved: {0}")]
    Settings(SettingsError),
}

/// A game that has ended but is not saved yet.
struct UnsavedGame {
    record: Record,
    is_record_saved: bool,
    replay: Replay,
    /// The game's journal, if one could be written. It stays on the disk until the game is saved.
    journal: Option<Journal>,
}

/// The state of the thread that does the disk work.
pub struct DiskWorker {
    store: Store,
    /// The games in progress, by their ids. There is usually at most one.
    games_in_progress: HashMap<Option<String>, GameInProgress>,
    unsaved_games: Vec<UnsavedGame>,
    /// The number of games that have ended during this run of the program.
    finished_game_count: u32,
    /// Whether the player has been told that a checkpoint failed. They are told only once.
    has_reported_checkpoint_failure: bool,
    /// The message about the latest save of the settings, if that failed. It is repeated on exit.
    settings_failure: Option<String>,
    /// The error of writing the `--record` file. That file is written as the program exits, so the error is
    /// printed afterwards and not shown in the game.
    last_game_error: Option<FileError<LastGameError>>,
}

impl DiskWorker {
    /// Reads the records, then carries out jobs until the channel closes. Returns a message for the player
    /// about each thing that is still not saved by then.
    pub fn run(store: &Store, jobs: Receiver<DiskJob>, send_report: impl Fn(DiskReport)) -> Vec<String> {
        let loaded = store.records();
        let has_game_to_resume = store.game_to_resume(&loaded.value).is_some();
        send_report(DiskReport::Loaded { records: loaded.value, has_game_to_resume });
        // A damaged line stays in its file, so the store remembers which warnings earlier runs have shown.
        let unseen_warnings = store.take_unseen_warnings(&loaded.warnings);
        for warning in unseen_warnings {
            send_report(DiskReport::Warning(warning));
        }

        let mut worker = DiskWorker::new(store.clone());
        for job in jobs {
            if let Err(error) = worker.run_job(job) {
                send_report(DiskReport::Warning(error.to_string()));
            }
        }
        worker.finish()
    }

    fn new(store: Store) -> DiskWorker {
        DiskWorker {
            store,
            games_in_progress: HashMap::new(),
            unsaved_games: Vec::new(),
            finished_game_count: 0,
            has_reported_checkpoint_failure: false,
            settings_failure: None,
            last_game_error: None,
        }
    }

    /// Carries out one job. Returns an error only if the player should be told about it at once.
    fn run_job(&mut self, job: DiskJob) -> Result<(), JobError> {
        match job {
            DiskJob::Checkpoint(update) => self.save_checkpoint(update),
            DiskJob::SaveGame { record, replay, replay_limit_bytes } => {
                self.save_finished_game(*record, replay, replay_limit_bytes)
            }
            DiskJob::RemoveImportedGames(games) => games
                .into_iter()
                .try_for_each(|game| self.store.remove_imported_game(game))
                .map_err(JobError::Removal),
            DiskJob::AddReview(review) => self.store.append_entry(&review).map_err(JobError::Review),
            DiskJob::AddDrillResult(result) => {
                self.store.append_entry(&result).map_err(JobError::DrillResult)
            }
            DiskJob::AddTrainingAttempt(attempt) => {
                self.store.append_entry(&attempt).map_err(JobError::TrainingAttempt)
            }
            DiskJob::SaveSettings(save) => {
                let result = save().map_err(JobError::Settings);
                self.settings_failure = result.as_ref().err().map(JobError::to_string);
                result
            }
            DiskJob::WriteLastGame(file, game) => {
                self.last_game_error = file.write(&game).err();
                Ok(())
            }
            DiskJob::Barrier(sender) => {
                drop(sender);
                Ok(())
            }
        }
    }

    /// Makes a last attempt to save any unsaved games, and returns the messages to print on exit.
    fn finish(mut self) -> Vec<String> {
        let mut messages: Vec<String> = self.save_unsaved_games().iter().map(JobError::to_string).collect();
        messages.extend(self.settings_failure);
        messages.extend(self.last_game_error.map(|error| error.to_string()));
        messages
    }

    fn save_checkpoint(&mut self, update: ReplayUpdate) -> Result<(), JobError> {
        let game = self.games_in_progress.entry(update.rest.id.clone()).or_default();
        let result = game.update(update, &self.store).and_then(|journal| Ok(journal.sync()?));
        let Err(error) = result else {
            return if game.take_unreported_separation() { Err(JobError::GameSeparated) } else { Ok(()) };
        };
        if self.has_reported_checkpoint_failure {
            return Ok(());
        }
        self.has_reported_checkpoint_failure = true;
        Err(JobError::Checkpoint(FileError::new(&self.store.journal_directory(), error)))
    }

    fn save_finished_game(
        &mut self,
        mut record: Record,
        update: ReplayUpdate,
        replay_limit_bytes: u64,
    ) -> Result<(), JobError> {
        let mut game = self.games_in_progress.remove(&update.rest.id).unwrap_or_default();
        // Completing the journal is the quickest way to make the game safe. If the process is killed after
        // this, the next run recovers the whole game. A failure matters only if saving fails too.
        let _ = game.update(update, &self.store);
        let separation = game.take_unreported_separation().then_some(JobError::GameSeparated);
        let GameInProgress { replay, journal, separate_id, .. } = game;
        record.id = separate_id.unwrap_or(record.id);
        self.unsaved_games.push(UnsavedGame { record, is_record_saved: false, replay, journal });
        let mut latest_error = self.save_unsaved_games().pop();

        // A failure may mean that the disk is full, in which case pruning can make room for the game.
        let is_prune_due = self.finished_game_count.is_multiple_of(GAMES_BETWEEN_PRUNES);
        if is_prune_due || latest_error.is_some() {
            prune_replays(&self.store, replay_limit_bytes);
            latest_error = self.save_unsaved_games().pop();
        }
        self.finished_game_count += 1;
        latest_error.or(separation).map_or(Ok(()), Err)
    }

    /// Tries to save each unsaved game, the oldest first. Returns an error for each one that stays unsaved.
    fn save_unsaved_games(&mut self) -> Vec<JobError> {
        let mut errors = Vec::new();
        for mut game in std::mem::take(&mut self.unsaved_games) {
            game.separate_if_journal_is_lost();
            // Both are tried, because a full disk may have room for one.
            let record_result =
                if game.is_record_saved { Ok(()) } else { self.store.append_entry(&game.record) };
            game.is_record_saved = record_result.is_ok();
            let replay_result = self.store.save_replay(&game.record.id, &game.replay);
            match record_result.and(replay_result) {
                Ok(()) => game.remove_temporary_files(),
                Err(cause) => {
                    errors.push(match game.write_emergency_copy() {
                        Ok(copy_path) => JobError::GameCopiedElsewhere { cause, copy_path },
                        Err(_) => JobError::Game(cause),
                    });
                    self.unsaved_games.push(game);
                }
            }
        }
        errors
    }
}

impl UnsavedGame {
    /// Gives the game a new id if another process has taken its journal, and so may have played on from it.
    fn separate_if_journal_is_lost(&mut self) {
        if self.journal.take_if(|journal| journal.is_lost()).is_some() {
            self.record.id = new_id();
            self.replay.id = Some(self.record.id.clone());
            self.is_record_saved = false;
        }
    }

    /// Writes the replay to the system's temporary directory, which may be on another disk, and returns the
    /// path of the copy.
    fn write_emergency_copy(&self) -> io::Result<PathBuf> {
        let path = self.emergency_copy_path();
        files::replace(&path, &self.replay)?;
        Ok(path)
    }

    fn emergency_copy_path(&self) -> PathBuf {
        env::temp_dir().join(format!("modoki-{}", game_file_name(&self.record.id, "replay")))
    }

    /// Deletes the journal and any emergency copy, once the game has been saved.
    fn remove_temporary_files(self) {
        let copy_path = self.emergency_copy_path();
        if let Some(journal) = self.journal {
            journal.remove();
        }
        // There is usually no such copy.
        let _ = fs::remove_file(copy_path);
    }
}
