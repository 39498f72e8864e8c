//! Everything that is saved in the user's data directory: past games, the game in progress, and the history
//! of reviews (analyses of a game's mistakes) and of training exercises.
//!
//! A game is saved in three forms:
//!
//! - A *replay* is a text file with the game's setup and every key press, from which it can be played again.
//! - A [`Record`] is one line of JSON with the game's result. High scores and statistics need only these.
//! - A *journal* is a replay that grows while the game is being played. When the game ends, its record and
//!   replay are saved and the journal is removed. If the program crashes first, the next run does the same
//!   with [`Store::recover_journals`].
//!
//! [`Store`] stands for the directory and has the methods that read and write it. They block, so a running
//! game does not call them. It sends each [`DiskJob`] to the [`DiskWorker`], which runs on its own thread.
//!
//! Games are ranked within a [`ScoreTable`], the group of games with the same rules, mode and opponent. A
//! [`TableSummary`] holds the statistics of one table.
//!
//! To survive a crash, a file is either appended to or replaced atomically. Data that cannot be read is
//! reported and skipped, but never deleted.
//!
//! Start reading at [`directory`], which lists the files, and then at [`disk_worker`].

mod coach_history;
mod directory;
mod disk_worker;
mod error;
mod journal;
mod json_lines;
mod last_game;
mod prune;
mod ranking;
mod record;
mod records;
mod recovery;
mod replays;
mod salvage;
mod score_table;
mod score_text;
mod summary;
#[cfg(test)]
mod tests;
mod training;
mod warnings;

pub use coach_history::{CoachHistory, DrillResult, SavedMistake, SavedReview, Weakness};
pub use directory::{Store, new_id};
pub use disk_worker::{DiskJob, DiskReport, DiskWorker};
pub use error::StoreError;
pub use json_lines::{JsonLinesEntry, truncate_to_seconds};
pub use last_game::{LastGame, LastGameError, LastGameFile};
pub use prune::PROTECTED_UNFINISHED_GAMES;
pub use ranking::Ranking;
pub use record::{Ending, Record};
pub use records::Records;
pub use score_table::ScoreTable;
pub use score_text::{score_heading, score_row};
pub use summary::{MAX_HIGH_SCORES, TableSummary, downsample, median};
pub use training::{TrainingAttempt, TrainingLog};
pub use warnings::WithWarnings;
