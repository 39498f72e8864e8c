//! What is kept on disk.

mod keeper;
mod listing;
mod record;
mod records_file;

use std::fs;
use std::path::PathBuf;

pub use keeper::{Job, Keeper, Report};
pub use listing::{TOP, score_heading, score_row};
pub use record::{Ending, Record, Records, Standing, Table, VERSION};

use crate::files;
use crate::text::in_file;

#[derive(Clone, Debug)]
pub struct Store {
    directory: PathBuf,
}

impl Store {
    pub fn open() -> Store {
        Store { directory: files::data_directory() }
    }

    fn records_path(&self) -> PathBuf {
        self.directory.join("records.jsonl")
    }

    /// With a warning if the file holds anything else.
    pub fn records(&self) -> (Records, Option<String>) {
        records_file::read(&self.records_path())
    }

    pub fn add_record(&self, record: &Record) -> Result<(), String> {
        let path = self.records_path();
        records_file::append(&path, record)
            .map_err(|error| format!("The score was not saved: {}", in_file(&path, None, error)))
    }

    /// Damaged lines stay in the file for good, so the game speaks of them only the first time.
    fn is_news(&self, warning: &str) -> bool {
        let path = self.directory.join("last-warning.txt");
        let is_news = fs::read_to_string(&path).ok().as_deref() != Some(warning);
        if is_news {
            let _ = files::replace(&path, warning);
        }
        is_news
    }
}
