//! What is kept on disk: a record and a replay of each game, and a journal while it is played.

mod directory;
mod disk_worker;
mod journal;
mod json_lines;
mod last_game;
mod notebook;
mod prune;
mod record;
mod records;
mod recovery;
mod salvage;
mod stats;
mod table;
#[cfg(test)]
mod tests;
mod training;

pub use directory::{Store, new_id};
pub use disk_worker::{DiskWorker, Job, Report};
pub use json_lines::{Entry, to_the_second};
pub use last_game::{LastGame, LastGameFile};
pub use notebook::{DrillResult, KeptMistake, KeptReview, Notebook, Weakness};
pub use prune::UNFINISHED_KEPT;
pub use record::{Ending, Record};
pub use records::{Placing, Records};
pub use stats::{Summary, TOP, median, score_heading, score_row, thinned};
pub use table::Table;
pub use training::{TrainingLog, Try};
