//! The player's games: the records in memory, and the way to the disk's thread.

use std::cell::RefCell;
use std::sync::mpsc::{self, Receiver, Sender};

use crate::replay::{Recording, Replay};
use crate::store::{Job, LastGame, LastGameFile, Placing, Record, Records, Table};

pub struct Library {
    /// Without the earlier games until the disk has answered.
    records: Records,
    /// The standing last asked for, by its game's id. Every frame wants it, and there may be many records.
    standing: RefCell<Option<(String, Placing)>>,
    last_game: Option<LastGame>,
    disk: Sender<Job>,
}

impl Library {
    pub fn new(disk: Sender<Job>) -> Library {
        Library { records: Records::default(), standing: RefCell::new(None), last_game: None, disk }
    }

    pub fn records(&self) -> &Records {
        &self.records
    }

    /// Puts the games that were read from disk before those that have ended meanwhile.
    pub fn add_earlier(&mut self, earlier: Records) {
        for record in std::mem::replace(&mut self.records, earlier).games {
            self.records.add(record);
        }
        self.standing.take();
    }

    pub fn standing(&self, replay: &Replay) -> Placing {
        let (id, mut known) = (replay.id.clone().unwrap_or_default(), self.standing.borrow_mut());
        known.take_if(|(known_id, _)| *known_id != id);
        known.get_or_insert_with(|| (id.clone(), self.records.standing(Table::of(replay), &id))).1.clone()
    }

    /// Records a game, and saves it with the replays held to so many megabytes.
    pub fn keep(&mut self, recording: &Recording, mut record: Record, megabytes: u32) {
        let best = self.standing(&recording.replay).best.and_then(|best| best.merit());
        if record.merit().is_none_or(|merit| best.is_some_and(|best| best <= merit)) {
            record.splits.clear();
        }
        self.records.add(record.clone());
        self.standing.take();
        self.send(Job::Keep {
            record: record.into(),
            replay: recording.sealed(),
            limit: u64::from(megabytes) << 20,
        });
    }

    /// Takes note of a game that has ended or was left, whether it is kept or not.
    pub fn note_last_game(&mut self, recording: &Recording) {
        LastGame::follow(&mut self.last_game, recording);
    }

    pub fn write_last_game(&mut self, file: LastGameFile) {
        if let Some(game) = self.last_game.take() {
            self.send(Job::WriteLastGame(file, game));
        }
    }

    /// If the disk's thread has died, the player is told at the end.
    pub fn send(&self, job: Job) {
        let _ = self.disk.send(job);
    }

    /// Waits until the disk has done all that it was asked.
    pub fn wait(&self) {
        let _ = self.confirmation().recv();
    }

    /// It hangs up once the disk has done all that it was asked so far.
    pub fn confirmation(&self) -> Receiver<()> {
        let (done, waiting) = mpsc::channel();
        self.send(Job::Confirm(done));
        waiting
    }
}
