//! The limits on a file that is imported. They are far above any real file, and bound the time and the memory
//! that a damaged or malicious one can take. `docs/import.md` lists them for players.

use std::time::Duration;

pub const MIB: u64 = 1 << 20;

/// The size of the largest file. A long match has about 1.5 MiB.
pub const MAX_FILE_BYTES: u64 = 32 * MIB;

/// The size of the largest Jstris replay, both before and after any decompression. An hour of play has about
/// 60 KiB.
pub const MAX_JSTRIS_BYTES: u64 = 2 * MIB;

/// The most rounds in a match.
pub const MAX_ROUNDS: usize = 200;

/// The most time that the games of one file may last together. Each player of a round counts.
pub const MAX_TOTAL_HOURS: u64 = 24;
pub const MAX_TOTAL_TIME: Duration = Duration::from_secs(MAX_TOTAL_HOURS * 3600);

/// The most pieces that the games of one file may have together. A long match has about 2,500. It must stay
/// below [`MAX_QUEUE_LENGTH`](crate::game::setup::MAX_QUEUE_LENGTH), since a replay lists all of a game's
/// pieces.
pub const MAX_PIECES: u32 = 90_000;
