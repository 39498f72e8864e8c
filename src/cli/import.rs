//! `modoki import`, which adds the games of TETR.IO and Jstris files to the saved games.

use std::path::PathBuf;

use super::CommandResult;
use super::output::{ProgressLine, print, print_warning, print_warnings};
use super::selection::own_name;
use crate::app::{ERROR_STATUS, SUCCESS_STATUS};
use crate::store::{ImportFailure, Importer, Store};

/// Imports every file under `paths`. Of a match it takes the side of the player with this name, or by
/// default the one with the name in the settings.
pub fn run(store: &Store, paths: &[PathBuf], player_name: Option<String>) -> CommandResult {
    let player_name = match player_name {
        Some(name) => name,
        None => own_name()?,
    };
    let mut importer = Importer::new(store, &player_name);
    let progress_line = ProgressLine::new();
    importer.import_paths(paths, &|files_done, file_count| {
        progress_line.show(&format!("Importing file {} of {file_count}", files_done + 1));
        true
    });
    progress_line.erase();

    let summary = importer.summary;
    print_warnings(&summary.failures);
    if summary.failures.iter().any(|failure| matches!(failure.cause, ImportFailure::Player(_))) {
        print_warning("to import a match, say which player you are with --player NAME");
    }
    print(summary.to_text())?;
    Ok(if summary.failures.is_empty() { SUCCESS_STATUS } else { ERROR_STATUS })
}
