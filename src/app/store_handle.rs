//! The main loop's access to the player's saved games, which never waits for the disk.
//!
//! A *record* is the one-line summary of a game: its mode, result and date. [`StoreHandle`] holds all the
//! records in memory, so that screens can list and rank games. Writes are sent as jobs to the disk thread,
//! which carries them out in order. Other data, such as a replay, is read on a worker thread from the
//! [`Store`], which is the directory of saved games.
//!
//! The high scores have a separate *table* for each kind of game. A game is *ranked* if it counts for its
//! table, which a game played with hints, for example, does not.

use std::cell::RefCell;
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, Sender};

use crate::replay::{Recording, Replay, ReplayUpdate};
use crate::store::{DiskJob, LastGame, LastGameFile, Ranking, Record, Records, ScoreTable, Store};

const BYTES_PER_MEGABYTE: u64 = 1 << 20;

/// The records in memory, and the queue of jobs for the disk thread.
pub struct StoreHandle {
    store: Store,
    disk_jobs: Sender<DiskJob>,
    /// The records of all games. Those from before the program started are missing until the disk thread has
    /// read them.
    records: Arc<Records>,
    /// The latest result of [`StoreHandle::ranking`]. Every frame asks for it, and working it out means going
    /// through all the records.
    cached_ranking: RefCell<Option<CachedRanking>>,
    /// The game whose replay is written, when the program ends, to the file that the `--record` flag names.
    last_game: Option<LastGame>,
    /// Whether that flag was given. If not, no copy of the last game is made.
    pub remembers_last_game: bool,
}

struct CachedRanking {
    game_id: String,
    ranking: Ranking,
}

/// A store that a worker thread can read once the disk thread has finished some earlier writes.
pub struct PendingStore {
    store: Store,
    /// Nothing is sent on this channel. It closes when the writes have finished.
    writes_finished: Receiver<()>,
}

impl PendingStore {
    /// Blocks until the writes have finished, and returns the store. The main loop must not call this.
    pub fn wait(self) -> Store {
        let _ = self.writes_finished.recv();
        self.store
    }
}

impl StoreHandle {
    /// Creates a handle for `store`. `disk_jobs` must lead to a disk thread that writes to the same store.
    pub fn new(store: Store, disk_jobs: Sender<DiskJob>) -> StoreHandle {
        StoreHandle {
            store,
            disk_jobs,
            records: Arc::default(),
            cached_ranking: RefCell::new(None),
            last_game: None,
            remembers_last_game: false,
        }
    }

    pub fn records(&self) -> &Records {
        &self.records
    }

    /// Returns the records as they are now, for a worker thread. They are copied only if a game ends while
    /// that thread still has them.
    pub fn shared_records(&self) -> Arc<Records> {
        self.records.clone()
    }

    /// Adds the records that the disk thread has read. They go before those of games that ended meanwhile.
    pub fn add_loaded_records(&mut self, mut loaded: Records) {
        for ended_meanwhile in &self.records.games {
            loaded.add(ended_meanwhile.clone());
        }
        self.records = Arc::new(loaded);
        self.forget_cached_ranking();
    }

    /// Adds the records of imported games that a worker thread has saved, each at the place of its date.
    pub fn add_imported_records(&mut self, imported: Vec<Record>) {
        let all_games = self.records.games.iter().cloned().chain(imported).collect();
        self.records = Arc::new(Records::from_lines(all_games));
        self.forget_cached_ranking();
    }

    /// Takes imported games out of the records, and queues their removal from the disk.
    pub fn remove_imported_games(&mut self, games: Vec<Record>) {
        let is_removed = |saved: &Record| games.iter().any(|game| game.id == saved.id);
        Arc::make_mut(&mut self.records).games.retain(|saved| !is_removed(saved));
        self.forget_cached_ranking();
        self.send(DiskJob::RemoveImportedGames(games));
    }

    fn forget_cached_ranking(&mut self) {
        self.cached_ranking.take();
    }

    /// Returns how a game ranks in its table of high scores, and the best other game in that table.
    pub fn ranking(&self, replay: &Replay) -> Ranking {
        // A game that is not being saved has no id. The empty id matches no record.
        let game_id = replay.id.as_deref().unwrap_or_default();
        let mut cache = self.cached_ranking.borrow_mut();
        if let Some(cached) = cache.as_ref()
            && cached.game_id == game_id
        {
            return cached.ranking.clone();
        }
        let ranking = self.records.ranking(ScoreTable::for_game(replay), game_id);
        *cache = Some(CachedRanking { game_id: game_id.to_owned(), ranking: ranking.clone() });
        ranking
    }

    /// Adds a game to the records, and queues its record and the last update of its replay to be saved. Old
    /// replays are deleted when all of them together take more than `replay_limit_megabytes`.
    pub fn save_game(&mut self, mut record: Record, replay: ReplayUpdate, replay_limit_megabytes: u32) {
        // Splits are the times or scores at points along the game. Later games race only against those of the
        // personal best, so no others are worth saving.
        if !self.is_personal_best(&record, &replay.rest) {
            record.splits.clear();
        }
        Arc::make_mut(&mut self.records).add(record.clone());
        self.forget_cached_ranking();
        self.send(DiskJob::SaveGame {
            record: Box::new(record),
            replay,
            replay_limit_bytes: u64::from(replay_limit_megabytes) * BYTES_PER_MEGABYTE,
        });
    }

    /// Returns whether a game is ranked, and is better than every other game in its table.
    fn is_personal_best(&self, record: &Record, replay: &Replay) -> bool {
        // The high scores are sorted by this key, with the lowest first. A game that is not ranked has none.
        let Some(key) = record.rank_key() else { return false };
        let best_other_key = self.ranking(replay).best_other_game.and_then(|best| best.rank_key());
        best_other_key.is_none_or(|other_key| key < other_key)
    }

    /// Remembers a game that has ended or that the player has left, whether or not it is also saved in the
    /// store. A game in which no piece was placed does not replace one in which some were.
    /// [`StoreHandle::write_last_game`] writes it out.
    pub fn remember_last_game(&mut self, recording: &Recording) {
        if self.remembers_last_game {
            LastGame::update(&mut self.last_game, recording);
        }
    }

    /// Queues the last game, if there was one, to be written to the file that `--record` names.
    pub fn write_last_game(&mut self, file: LastGameFile) {
        if let Some(game) = self.last_game.take() {
            self.send(DiskJob::WriteLastGame(file, game));
        }
    }

    /// Queues a job for the disk thread.
    pub fn send(&self, job: DiskJob) {
        // Sending fails only if the disk thread has panicked, which is reported when the program ends.
        let _ = self.disk_jobs.send(job);
    }

    /// Returns the store for a worker thread that does not depend on the writes that are still queued.
    pub fn without_waiting_for_writes(&self) -> Store {
        self.store.clone()
    }

    /// Returns the store for a worker thread that must see every write queued so far, such as the replay
    /// of a game that has only just ended.
    pub fn after_queued_writes(&self) -> PendingStore {
        let (dropped_when_finished, writes_finished) = mpsc::channel();
        // The job does nothing but drop the sender, once the jobs before it are done.
        self.send(DiskJob::Barrier(dropped_when_finished));
        PendingStore { store: self.store.clone(), writes_finished }
    }
}
