//! Everything that is saved in the user's data directory: past games, the game in progress, attempts at
//! training exercises, and the [`CoachHistory`]. That holds *reviews*, which list the mistakes of a game, and
//! the results of *drills*, in which the player retries those mistakes. A [`Weakness`] is a kind of mistake.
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
//! game does not call them. It sends each [`DiskJob`] to the [`DiskWorker`], which runs on its own thread
//! and sends [`DiskReport`]s back.
//!
//! An [`Importer`] adds games that were played in TETR.IO or Jstris.
//!
//! Games are ranked within a [`ScoreTable`], the group of games with the same rules, mode and opponent. A
//! [`TableSummary`] holds the statistics of one table, and a [`Ranking`] is one game's place in it.
//!
//! To survive a crash, a file is either appended to or replaced atomically. Data that cannot be read is
//! skipped, but never deleted. [`WithWarnings`] pairs what was read with the warnings about what was not.
//!
//! Start reading at [`directory`], which lists the files, and then at [`disk_worker`].

mod claim;
mod coach_history;
mod directory;
mod disk_worker;
mod error;
mod game_in_progress;
mod importing;
mod journal;
mod journal_writer;
mod json_lines; // Reads and appends to the files that have one JSON object on each line.
mod last_game; // Writes the replay of the last game played to the file that `--record` names.
mod line_checksum;
mod locks;
mod processes;
mod prune; // Deletes old replays to save space, but not those of the best or latest unfinished games.
mod ranking;
mod record; // Defines one game's record, including its `Ending`: won, lost, restarted and so on.
mod records; // Loads the list of all records.
mod recovery; // Turns the journals that a crash left behind into saved games.
mod replays;
mod salvage; // Reads as much as possible of one damaged journal, for `recovery`.
mod score_table;
mod score_text; // Formats the heading and the rows of a high-score table.
mod summary;
#[cfg(test)]
mod tests;
mod training;
mod warnings;

pub use coach_history::{CoachHistory, DrillResult, REVIEW_METHOD, SavedMistake, SavedReview, Weakness};
pub use directory::{Store, new_id};
pub use disk_worker::{DiskJob, DiskReport, DiskWorker};
pub use error::StoreError;
pub use importing::{ImportFailure, ImportSummary, Importer, PASTED_REPLAY_NAME};
pub use json_lines::{JsonLinesEntry, truncate_to_seconds};
pub use last_game::{LastGame, LastGameError, LastGameFile};
pub use prune::PROTECTED_UNFINISHED_GAME_COUNT;
pub use ranking::{Ranking, could_be_ranked};
pub use record::{Ending, Record};
pub use records::Records;
pub use score_table::ScoreTable;
pub use score_text::{score_column_headings, score_column_values, score_heading, score_row};
pub use summary::{MAX_HIGH_SCORES, TableSummary, downsample, median};
pub use training::{TrainingAttempt, TrainingLog};
pub use warnings::WithWarnings;
