//! The thread that reads and writes for a running game, so that no key waits for the disk.

use std::io;
use std::sync::mpsc::{self, Sender};
use std::thread::{self, JoinHandle};

use super::{Record, Records, Store};

pub enum Job {
    Keep(Record),
    /// Any other write.
    Run(Box<dyn FnOnce() -> Result<(), String> + Send>),
}

pub enum Report {
    Loaded(Records),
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
            report(Report::Loaded(records));
            if let Some(warning) = warning.filter(|warning| store.is_news(warning)) {
                report(Report::Trouble(warning));
            }
            // What could not be saved is tried again with each later job, and at the end.
            let mut unsaved: Vec<Record> = Vec::new();
            let mut failure = None;
            for job in queue {
                match job {
                    Job::Keep(record) => unsaved.push(record),
                    Job::Run(write) => {
                        failure = write().inspect_err(|error| report(Report::Trouble(error.clone()))).err()
                    }
                }
                unsaved.retain(|record| {
                    store.add_record(record).map_err(|error| report(Report::Trouble(error))).is_err()
                });
            }
            unsaved.iter().filter_map(|record| store.add_record(record).err()).chain(failure).collect()
        })?;
        Ok(Keeper { jobs, thread })
    }

    pub fn send(&self, job: Job) {
        let _ = self.jobs.send(job);
    }

    /// Waits for the disk, and says what could not be saved.
    pub fn finish(self) -> Vec<String> {
        drop(self.jobs);
        self.thread.join().unwrap_or_else(|_| vec!["The game may not have been saved.".to_owned()])
    }
}
