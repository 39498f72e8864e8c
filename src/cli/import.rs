//! `modoki import`, which adds the games of TETR.IO and Jstris files to the saved games.

use std::path::PathBuf;

use super::CommandResult;
use super::output::{ProgressLine, print, print_warning, print_warnings};
use super::selection::own_name;
use crate::app::{ERROR_STATUS, SUCCESS_STATUS};
use crate::store::{ImportFailure, Importer, Store};
use crate::support::error::FileError;
use crate::support::text::count_with_noun;

/// Imports every file under `paths`. Of a match it takes the side of the player with this name, or by
/// default the one with the name in the settings.
pub fn run(store: &Store, paths: &[PathBuf], player_name: Option<String>) -> CommandResult {
    let has_player_flag = player_name.is_some();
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
    if has_player_flag {
        print_warnings(&summary.failures);
    } else {
        print_failures_and_names(&summary.failures);
    }
    print(summary.to_text())?;
    Ok(if summary.failures.is_empty() { SUCCESS_STATUS } else { ERROR_STATUS })
}

/// Prints the failures of an import for which no player was named. The matches that failed for that reason
/// share one warning.
fn print_failures_and_names(failures: &[FileError<ImportFailure>]) {
    let mut match_count: u32 = 0;
    let mut names: Vec<&str> = Vec::new();
    for failure in failures {
        let ImportFailure::Player(unknown) = &failure.cause else {
            print_warning(failure);
            continue;
        };
        match_count += 1;
        for name in &unknown.names {
            if !names.contains(&name.as_str()) {
                names.push(name.as_str());
            }
        }
    }
    if match_count > 0 {
        let matches = count_with_noun(match_count, "match");
        let names = names.join(", ");
        print_warning(format!("to import {matches}, say with --player NAME which of these you are: {names}"));
    }
}
