//! Keeps the replays within their limit.

use std::collections::{HashMap, HashSet};
use std::fs;
use std::path::PathBuf;

use super::{Record, Store, Summary, TOP};

pub const UNFINISHED_KEPT: usize = 50;
/// The least that a file takes on most disks.
const BLOCK: u64 = 4096;

/// Removes the oldest ordinary replays. Bests, recent unfinished games, the latest game and files
/// that no record speaks of all stay, and so does every record.
pub fn prune(store: &Store, limit: u64) {
    let entries = fs::read_dir(store.replays()).into_iter().flatten().flatten();
    let size_of =
        |entry: &fs::DirEntry| entry.metadata().map_or(0, |file| file.len().next_multiple_of(BLOCK));
    let sizes: HashMap<PathBuf, u64> = entries.map(|entry| (entry.path(), size_of(&entry))).collect();
    let mut total: u64 = sizes.values().sum();
    if total <= limit {
        return;
    }
    let (records, _) = store.records();
    let mut protected: Vec<&Record> =
        records.unfinished().take(UNFINISHED_KEPT).chain(records.games.last()).collect();
    for summary in Summary::all(&records) {
        protected.extend(summary.best_first().iter().take(if summary.table.seed.is_some() {
            1
        } else {
            TOP
        }));
    }
    let protected: HashSet<&String> = protected.iter().map(|game| &game.id).collect();
    for game in records.games.iter().filter(|game| !protected.contains(&game.id)) {
        let path = store.replay_path(&game.id);
        if total > limit && sizes.contains_key(&path) && fs::remove_file(&path).is_ok() {
            total -= sizes[&path];
        }
    }
}
