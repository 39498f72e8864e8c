//! Finds the TETR.IO and Jstris replays among files and folders, and reads them from the disk.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use super::{ImportError, ImportedFile, MAX_FILE_BYTES, RECOGNITION_BYTES, looks_importable, read};
use crate::support::error::FileError;
use crate::support::{files, text};

/// The reason why a file cannot be read at all.
#[derive(Debug, thiserror::Error)]
pub enum ReadError {
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error(transparent)]
    Invalid(#[from] ImportError),
}

/// Returns the files that `paths` name, with each folder replaced by all the files under it in order of name.
/// A folder that cannot be listed gives an error in its place.
///
/// Within a folder, hidden files and links to folders are left out, and so are devices and pipes.
pub fn list_files(paths: &[PathBuf]) -> Vec<Result<PathBuf, FileError<ReadError>>> {
    let mut found = Vec::new();
    for path in paths {
        if path.is_dir() {
            list_folder(path, &mut found);
        } else {
            found.push(Ok(path.clone()));
        }
    }
    found
}

fn list_folder(folder: &Path, found: &mut Vec<Result<PathBuf, FileError<ReadError>>>) {
    let entries: io::Result<Vec<fs::DirEntry>> = fs::read_dir(folder).and_then(Iterator::collect);
    let mut entries = match entries {
        Ok(entries) => entries,
        Err(error) => return found.push(Err(FileError::new(folder, error))),
    };
    entries.retain(|entry| !entry.file_name().to_string_lossy().starts_with('.'));
    entries.sort_by_key(fs::DirEntry::file_name);
    for entry in entries {
        let path = entry.path();
        if entry.file_type().is_ok_and(|file_type| file_type.is_dir()) {
            list_folder(&path, found);
        } else if path.is_file() {
            found.push(Ok(path));
        }
    }
}

/// Reads a file, or standard input if `path` is `-`. Returns `None` for a file of another kind, of which
/// only the start is read.
pub fn read_file(path: &Path) -> Result<Option<ImportedFile>, ReadError> {
    check_is_not_link(path)?;
    let result = if path.is_file() && !start_looks_importable(path)? {
        Err(ImportError::OtherKind)
    } else {
        check_size(path)?;
        read(&text::decode(&files::read_bytes(path, MAX_FILE_BYTES)?))
    };
    match result {
        Ok(file) => Ok(Some(file)),
        // A file with TETR.IO's extension but other contents is usually a failed download, so it is reported.
        Err(ImportError::OtherKind) if !has_tetrio_extension(path) => Ok(None),
        Err(error) => Err(error.into()),
    }
}

/// Fails if `path` is not a file but the address of a page of TETR.IO or Jstris.
pub fn check_is_not_link(path: &Path) -> Result<(), ImportError> {
    let text = path.to_string_lossy().to_ascii_lowercase();
    let is_link = text.contains("://") && (text.contains("tetr.io") || text.contains("jstris"));
    if is_link && !path.exists() { Err(ImportError::Link) } else { Ok(()) }
}

/// Fails if `path` is a TETR.IO or Jstris replay that is too large, without reading more than its start.
pub fn check_size(path: &Path) -> Result<(), ImportError> {
    let is_large = fs::metadata(path).is_ok_and(|metadata| metadata.len() > MAX_FILE_BYTES);
    if is_large && start_looks_importable(path).unwrap_or(false) {
        return Err(ImportError::TooLarge { max_bytes: MAX_FILE_BYTES });
    }
    Ok(())
}

fn start_looks_importable(path: &Path) -> io::Result<bool> {
    let mut start = Vec::new();
    File::open(path)?.take(RECOGNITION_BYTES as u64).read_to_end(&mut start)?;
    Ok(looks_importable(&text::decode(&start)))
}

/// Returns whether the name of a file says that it is from TETR.IO.
pub fn has_tetrio_extension(path: &Path) -> bool {
    let extension = path.extension().unwrap_or_default();
    extension.eq_ignore_ascii_case("ttr") || extension.eq_ignore_ascii_case("ttrm")
}
