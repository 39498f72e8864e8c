//! Reads and writes for a running game, on a thread of its own so that no key waits for the disk.

use std::sync::mpsc::{Receiver, Sender};
use std::{env, fs, io};

use super::directory::file_name;
use super::journal::Journal;
use super::prune::prune;
use super::{DrillResult, KeptReview, LastGame, LastGameFile, Record, Records, Store, Try};
use crate::replay::Replay;
use crate::support::files;
use crate::support::text::{in_file, printable};

/// Looking at every replay is too slow to do after every game.
const GAMES_BETWEEN_PRUNINGS: u32 = 20;

pub enum Job {
    /// Saves a game in progress.
    Checkpoint(Replay),
    /// Saves a game that has ended or was left. The replays are then held to so many bytes.
    Keep {
        record: Box<Record>,
        replay: Replay,
        limit: u64,
    },
    AddReview(KeptReview),
    AddDrillResult(DrillResult),
    AddTry(Try),
    SaveSettings(Box<dyn FnOnce() -> Result<(), String> + Send>),
    WriteLastGame(LastGameFile, LastGame),
    /// Tells its receiver, by being dropped, that every earlier job is done.
    Confirm(Sender<()>),
}

pub enum Report {
    Loaded { records: Records, is_game_waiting: bool },
    Trouble(String),
}

/// A game that could not be saved yet.
struct Unsaved {
    record: Record,
    replay: Replay,
    journal: Option<Journal>,
}

#[derive(Default)]
pub struct DiskWorker {
    journal: Option<Journal>,
    /// Tried again after each later game, and at the end.
    unsaved: Vec<Unsaved>,
    games_kept: u32,
    /// A failed checkpoint is told of only once.
    has_warned: bool,
    settings_trouble: Option<String>,
    last_game_trouble: Option<String>,
}

impl DiskWorker {
    /// Reads the records, then does jobs until no more can come. Says what could not be saved.
    pub fn run(store: &Store, jobs: Receiver<Job>, report: impl Fn(Report)) -> Vec<String> {
        let (records, warning) = store.records();
        report(Report::Loaded { is_game_waiting: store.waiting(&records).is_some(), records });
        if let Some(warning) = warning.filter(|warning| store.is_news(warning)) {
            report(Report::Trouble(warning));
        }
        let mut worker = DiskWorker::default();
        for trouble in jobs.iter().filter_map(|job| worker.carry_out(store, job)) {
            report(Report::Trouble(trouble));
        }
        worker
            .save_all(store)
            .into_iter()
            .chain(worker.settings_trouble)
            .chain(worker.last_game_trouble)
            .collect()
    }

    /// Says what went wrong, if the player should hear of it.
    fn carry_out(&mut self, store: &Store, job: Job) -> Option<String> {
        match job {
            Job::Checkpoint(replay) => {
                let error = self.write_journal(store, &replay).and_then(Journal::sync).err()?;
                let trouble = format!("The game is not being saved: {}", in_file(&store.journals(), error));
                (!std::mem::replace(&mut self.has_warned, true)).then_some(trouble)
            }
            Job::Keep { record, replay, limit } => {
                // The quickest way to safety: from the journal the next start can do the rest.
                let is_journalled = self.write_journal(store, &replay).is_ok();
                self.unsaved.push(Unsaved { record: *record, replay, journal: self.journal.take() });
                let trouble = self.save_all(store).pop();
                if is_journalled && self.games_kept.is_multiple_of(GAMES_BETWEEN_PRUNINGS) {
                    prune(store, limit);
                }
                self.games_kept += 1;
                trouble
            }
            Job::AddReview(review) => {
                store.add(&review).err().map(|cause| format!("The review was not kept: {cause}"))
            }
            Job::AddDrillResult(attempt) => {
                store.add(&attempt).err().map(|cause| format!("The drill was not noted: {cause}"))
            }
            Job::AddTry(entry) => {
                store.add(&entry).err().map(|cause| format!("The try was not noted: {cause}"))
            }
            Job::SaveSettings(write) => {
                self.settings_trouble =
                    write().err().map(|cause| format!("The setting was not saved: {cause}"));
                self.settings_trouble.clone()
            }
            Job::WriteLastGame(file, game) => {
                self.last_game_trouble = file.write(&game).err();
                None
            }
            Job::Confirm(_dropped_now) => None,
        }
    }

    fn write_journal(&mut self, store: &Store, replay: &Replay) -> io::Result<&mut Journal> {
        let path = store.journal_path(replay.id.as_deref().unwrap_or_default());
        let open = self.journal.take().filter(|journal| journal.path == path);
        let journal = self.journal.insert(open.map_or_else(|| Journal::create(path), Ok)?);
        journal.write(replay).map(|()| journal)
    }

    /// Says what is still not saved.
    fn save_all(&mut self, store: &Store) -> Vec<String> {
        let mut troubles = Vec::new();
        for game in std::mem::take(&mut self.unsaved) {
            let Unsaved { record, replay, .. } = &game;
            // Both are tried: a full disk may have room for one. A record that is there twice counts once.
            let saved = store.add(record).and(store.save_replay(&record.id, replay));
            let rescue = env::temp_dir().join(format!("modoki-{}", file_name(&record.id, "replay")));
            if let Err(cause) = saved {
                let copied = files::replace(&rescue, &replay.to_string());
                let copy = copied.map_or(String::new(), |()| format!(". A copy is in {}", rescue.display()));
                troubles.push(format!("The game was not saved: {cause}{}", printable(&copy)));
                self.unsaved.push(game);
                continue;
            }
            if let Some(journal) = game.journal {
                journal.remove();
            }
            let _ = fs::remove_file(rescue);
        }
        troubles
    }
}
