//! Keeps the replays within their limit.

use std::collections::{HashMap, HashSet};
use std::fs;
use std::path::PathBuf;

use super::{Ending, Store, TOP, records_file};

const UNFINISHED_KEPT: usize = 50;
/// The least that a file takes on most disks.
const BLOCK: u64 = 4096;

/// Removes the oldest ordinary replays. Bests, recent unfinished games, the latest game and files
/// that no record speaks of all stay, and so does every record.
pub fn prune(store: &Store, limit: u64) {
    let entries = fs::read_dir(store.replays()).into_iter().flatten().flatten();
    let sizes: HashMap<PathBuf, u64> = entries
        .filter_map(|entry| Some((entry.path(), entry.metadata().ok()?.len().next_multiple_of(BLOCK))))
        .collect();
    let mut total: u64 = sizes.values().sum();
    if total <= limit {
        return;
    }
    let (records, _) = records_file::read(&store.records_path());
    let bests = records
        .tables()
        .into_iter()
        .flat_map(|(table, games)| games.into_iter().take(if table.seed.is_some() { 1 } else { TOP }));
    let unfinished =
        records.games.iter().rev().filter(|game| game.ending == Ending::Quit).take(UNFINISHED_KEPT);
    let protected: HashSet<&str> =
        bests.chain(unfinished).chain(records.games.last()).map(|game| game.id.as_str()).collect();
    for game in records.games.iter().filter(|game| !protected.contains(game.id.as_str())) {
        let path = store.replay_path(&game.id);
        if let Some(size) = sizes.get(&path).filter(|_| total > limit && fs::remove_file(&path).is_ok()) {
            total -= size;
        }
    }
}
