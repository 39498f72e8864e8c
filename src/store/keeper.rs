//! The thread that reads and writes for a running game, so that no key waits for the disk.

use std::sync::mpsc::{self, Sender};
use std::thread::{self, JoinHandle};
use std::{env, fs, io};

use super::journal::Journal;
use super::prune::prune;
use super::{Record, Records, Store, file_name};
use crate::replay::Replay;
use crate::support::files;
use crate::support::text::{in_file, printable};

/// Looking at every replay is too slow to do after every game.
const GAMES_BETWEEN_PRUNINGS: u32 = 20;

pub enum Job {
    /// Saves a game in progress.
    Checkpoint(Replay),
    /// Saves a game that has ended or was left. The replays are then held to so many bytes.
    Keep(Record, Replay, u64),
    /// Any other write.
    Run(Box<dyn FnOnce() -> Result<(), String> + Send>),
}

pub enum Report {
    Loaded { records: Records, is_game_waiting: bool },
    Trouble(String),
}

pub struct Keeper {
    jobs: Sender<Job>,
    thread: JoinHandle<Vec<String>>,
}

impl Keeper {
    pub fn start(store: Store, report: impl Fn(Report) + Send + 'static) -> io::Result<Keeper> {
        let (jobs, queue) = mpsc::channel();
        let thread = thread::Builder::new().spawn(move || {
            let (records, warning) = store.records();
            report(Report::Loaded { is_game_waiting: store.waiting(&records).is_some(), records });
            if let Some(warning) = warning.filter(|warning| store.is_news(warning)) {
                report(Report::Trouble(warning));
            }
            let mut worker = Worker {
                store,
                journal: None,
                unsaved: Vec::new(),
                kept: 0,
                has_warned: false,
                failed_write: None,
            };
            queue
                .iter()
                .filter_map(|job| worker.take(job).err())
                .for_each(|trouble| report(Report::Trouble(trouble)));
            worker.save_all().into_iter().chain(worker.failed_write).collect()
        })?;
        Ok(Keeper { jobs, thread })
    }

    pub fn send(&self, job: Job) {
        let _ = self.jobs.send(job);
    }

    /// Until every job so far is done.
    pub fn wait(&self) {
        let (done, waiting) = mpsc::channel::<()>();
        self.send(Job::Run(Box::new(move || done.send(()).or(Ok(())))));
        let _ = waiting.recv();
    }

    /// Waits for the disk, and says what could not be saved.
    pub fn finish(self) -> Vec<String> {
        drop(self.jobs);
        self.thread.join().unwrap_or_else(|_| vec!["The game may not have been saved.".to_owned()])
    }
}

struct Worker {
    store: Store,
    journal: Option<Journal>,
    /// Tried again after each later game, and at the end.
    unsaved: Vec<(Record, Replay, Option<Journal>)>,
    kept: u32,
    /// Of a failed checkpoint, which is said once.
    has_warned: bool,
    failed_write: Option<String>,
}

impl Worker {
    fn take(&mut self, job: Job) -> Result<(), String> {
        match job {
            Job::Checkpoint(replay) => match self.write_journal(&replay).and_then(Journal::sync) {
                Err(error) if !std::mem::replace(&mut self.has_warned, true) => {
                    Err(format!("The game is not being saved: {}", in_file(&self.store.journals(), error)))
                }
                _ => Ok(()),
            },
            Job::Keep(record, replay, limit) => {
                // The quickest way to safety: from the journal the next start can do the rest.
                let is_journalled = self.write_journal(&replay).is_ok();
                let journal = self.journal.take();
                self.unsaved.push((record, replay, journal));
                let trouble = self.save_all().pop();
                if is_journalled && self.kept.is_multiple_of(GAMES_BETWEEN_PRUNINGS) {
                    prune(&self.store, limit);
                }
                self.kept += 1;
                trouble.map_or(Ok(()), Err)
            }
            Job::Run(write) => {
                self.failed_write = write().err();
                self.failed_write.clone().map_or(Ok(()), Err)
            }
        }
    }

    fn write_journal(&mut self, replay: &Replay) -> io::Result<&mut Journal> {
        let path = self.store.journal_path(replay.id.as_deref().unwrap_or_default());
        let journal = self
            .journal
            .take()
            .filter(|journal| journal.path() == path)
            .map_or_else(|| Journal::create(path), Ok)?;
        let journal = self.journal.insert(journal);
        journal.write(replay).map(|()| journal)
    }

    /// Says what is still not saved.
    fn save_all(&mut self) -> Vec<String> {
        let mut troubles = Vec::new();
        for (record, replay, journal) in std::mem::take(&mut self.unsaved) {
            // Both are tried: a full disk may have room for one. A record that is there twice counts once.
            let saved = self.store.add_record(&record).and(self.store.save_replay(&record.id, &replay));
            let rescue = env::temp_dir().join(format!("modoki-{}", file_name(&record.id, "replay")));
            match saved {
                Ok(()) => {
                    journal.into_iter().for_each(Journal::remove);
                    let _ = fs::remove_file(rescue);
                }
                Err(cause) => {
                    let copy = files::replace(&rescue, &replay.to_string())
                        .map(|()| format!(". A copy is in {}", rescue.display()));
                    troubles.push(format!(
                        "The game was not saved: {cause}{}",
                        printable(&copy.unwrap_or_default())
                    ));
                    self.unsaved.push((record, replay, journal));
                }
            }
        }
        troubles
    }
}
