//! Runs an import on a worker thread.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use super::paths::PathSyntax;
use crate::app::{App, Task};
use crate::import::{self, ImportError, ImportedFile};
use crate::replay::ProgressCallback;
use crate::round::PlayerName;
use crate::store::{ImportSummary, Importer, PASTED_REPLAY_NAME, Record, Store};
use crate::support::text::printable;

/// The ways in which a link to a replay can start.
const LINK_PREFIXES: [&str; 5] = ["https://", "http://", "tetrio://", "tetr.io/", "jstris.jezevec10.com/"];

/// What is to be imported.
pub enum ImportRequest {
    /// The text that the player has entered: either paths, or a replay itself.
    Text(String),
    Paths(Vec<PathBuf>),
    /// A file that has been read already, and what a failure calls it.
    File(Arc<ImportedFile>, PathBuf),
}

/// The reason why the text that the player has entered names nothing to import.
#[derive(Debug, thiserror::Error)]
pub enum EntryError {
    #[error("There is no file or folder at {}", printable(&.0.to_string_lossy()))]
    NotFound(PathBuf),
    #[error(
        "Links cannot be opened. On TETR.IO, download the replay and drop the file here. On Jstris, copy the \
        replay's data, which starts with N4Ig, and paste it here."
    )]
    Link,
    #[error("That text cannot be imported: {0}.")]
    InvalidReplay(#[from] ImportError),
}

/// What the worker hands back.
struct JobOutput {
    summary: ImportSummary,
    /// The records of all the imported games, including those of earlier imports.
    imported_records: Vec<Record>,
}

/// An import that is running.
pub struct ImportJob {
    task: Task<Result<JobOutput, EntryError>>,
    /// Whether the remaining files are to be left. Dropping the task would also stop it, but then the games
    /// that it has added would not be reported.
    should_stop: Arc<AtomicBool>,
}

impl ImportJob {
    /// Starts to import. Of a match it takes the side of `player`.
    pub fn start(request: ImportRequest, player: PlayerName, app: &App) -> ImportJob {
        let should_stop = Arc::new(AtomicBool::new(false));
        let worker_should_stop = should_stop.clone();
        let pending_store = app.store.after_queued_writes();
        let task = app.workers.start(move |progress| {
            let report_progress =
                |done, total| progress.report(done, total) && !worker_should_stop.load(Relaxed);
            run(request, &player, &pending_store.wait(), &report_progress)
        });
        ImportJob { task, should_stop }
    }

    /// Makes the import end after the file that it is reading.
    pub fn stop(&self) {
        self.should_stop.store(true, Relaxed);
    }

    pub fn was_stopped(&self) -> bool {
        self.should_stop.load(Relaxed)
    }

    pub fn percent(&self) -> u32 {
        self.task.percent()
    }

    /// Returns the result once the import has ended, and adds the new games to those that the screens list.
    pub fn take_result(&self, app: &mut App) -> Option<Result<ImportSummary, EntryError>> {
        Some(self.task.take_result()?.map(|output| {
            app.store.add_imported_records(output.imported_records);
            output.summary
        }))
    }
}

fn run(
    request: ImportRequest,
    player: &PlayerName,
    store: &Store,
    report_progress: ProgressCallback,
) -> Result<JobOutput, EntryError> {
    let mut importer = Importer::new(store, player.as_str());
    match request {
        ImportRequest::Text(text) => {
            if import::looks_importable(&text) {
                importer.import_file(&import::read(&text)?, Path::new(PASTED_REPLAY_NAME));
            } else {
                importer.import_paths(&existing_paths_in(&text)?, report_progress);
            }
        }
        ImportRequest::Paths(paths) => importer.import_paths(&paths, report_progress),
        ImportRequest::File(file, path) => importer.import_file(&file, &path),
    }
    let mut imported_records = store.records().value.games;
    imported_records.retain(|game| game.is_imported());
    Ok(JobOutput { summary: importer.summary, imported_records })
}

/// Returns the paths in `text`, or an error about the first that is missing.
fn existing_paths_in(text: &str) -> Result<Vec<PathBuf>, EntryError> {
    // A device or a pipe does not count, because reading it could wait for ever or take the player's keys.
    let exists = |path: &Path| path.is_file() || path.is_dir();
    let mut paths = Vec::new();
    for path in PathSyntax::of_this_system().paths_in(text, exists) {
        if !exists(&path) {
            return Err(if is_link(&path) { EntryError::Link } else { EntryError::NotFound(path) });
        }
        // A relative path of `-` would be taken for standard input.
        paths.push(std::path::absolute(&path).unwrap_or(path));
    }
    Ok(paths)
}

fn is_link(path: &Path) -> bool {
    let text = path.to_string_lossy().to_ascii_lowercase();
    LINK_PREFIXES.iter().any(|prefix| text.starts_with(prefix))
}
