//! Deletes old replays when they take more disk space than the `replay_limit` setting allows.
//!
//! Only the replay file, which holds a game's key presses, is deleted. The game's record, the line that
//! holds its result, always stays.

use std::collections::{HashMap, HashSet};
use std::fs;
use std::path::PathBuf;

use super::{MAX_HIGH_SCORES, Record, Records, Store, TableSummary};

/// The number of most recent unfinished games whose replays are never deleted, so that they can be resumed.
pub const PROTECTED_UNFINISHED_GAME_COUNT: usize = 50;
/// The unit in which most file systems allocate space. Even a tiny replay takes this much.
const DISK_BLOCK_BYTES: u64 = 4096;

/// Deletes replays, the oldest first, until they take at most `limit_bytes` or no more may be deleted.
///
/// The replays of the best games, of recent unfinished games, of the latest game and of imported games stay.
/// So do files that belong to no record.
pub fn prune_replays(store: &Store, limit_bytes: u64) {
    let sizes = replay_sizes_on_disk(store);
    let mut total_bytes: u64 = sizes.values().sum();
    if total_bytes <= limit_bytes {
        return;
    }

    // Any warnings about damaged records were reported when the program first loaded them.
    let records = store.records().value;
    let protected_ids = protected_game_ids(&records);
    let games_oldest_first = &records.games;
    for game in games_oldest_first {
        if total_bytes <= limit_bytes {
            break;
        }
        if protected_ids.contains(game.id.as_str()) {
            continue;
        }
        let path = store.replay_path(&game.id);
        let Some(size) = sizes.get(&path) else { continue };
        if fs::remove_file(&path).is_ok() {
            total_bytes -= size;
        }
    }
}

/// Returns the number of bytes that each file in the directory of replays takes on the disk.
fn replay_sizes_on_disk(store: &Store) -> HashMap<PathBuf, u64> {
    let mut sizes = HashMap::new();
    let Ok(entries) = fs::read_dir(store.replay_directory()) else { return sizes };
    for entry in entries.filter_map(Result::ok) {
        let length = entry.metadata().map_or(0, |metadata| metadata.len());
        sizes.insert(entry.path(), length.next_multiple_of(DISK_BLOCK_BYTES));
    }
    sizes
}

/// Returns the ids of the games whose replays must not be deleted.
fn protected_game_ids(records: &Records) -> HashSet<&str> {
    let unfinished_latest_first = records.unfinished();
    let mut protected: Vec<&Record> = unfinished_latest_first.take(PROTECTED_UNFINISHED_GAME_COUNT).collect();
    let latest_game = records.games.iter().rfind(|game| !game.is_imported());
    protected.extend(latest_game);
    // The player has chosen to bring these, and may no longer have the original files.
    protected.extend(records.games.iter().filter(|game| game.is_imported()));
    let high_score_tables = TableSummary::all(records);
    for high_scores in high_score_tables {
        // Every game that a table shows is protected. However, each seed that the player has chosen has its
        // own table, and there can be very many of those, so they protect only their best game.
        let best_count = if high_scores.table.seed.is_some() { 1 } else { MAX_HIGH_SCORES };
        protected.extend(high_scores.best_first_including_zero_scores().into_iter().take(best_count));
    }
    protected.into_iter().map(|game| game.id.as_str()).collect()
}
