//! Where files live, and how they are read and replaced.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use etcetera::BaseStrategy;
use etcetera::base_strategy::choose_native_strategy;
use tempfile::NamedTempFile;

/// Stands in where the system knows no home directory.
const HOMELESS: &str = ".modoki";

pub fn data_directory() -> PathBuf {
    choose_native_strategy().map_or_else(|_| HOMELESS.into(), |system| system.data_dir().join("modoki"))
}

pub fn config_directory() -> PathBuf {
    choose_native_strategy().map_or_else(|_| HOMELESS.into(), |system| system.config_dir().join("modoki"))
}

/// Creates the directory that a file is to be in.
pub fn make_room(path: &Path) -> io::Result<()> {
    path.parent().map_or(Ok(()), fs::create_dir_all)
}

/// The bytes of a file, or of standard input for `-`. More than `limit` of them are refused.
pub fn read_bytes(path: &Path, limit: u64) -> io::Result<Vec<u8>> {
    let too_large = || io::Error::other(format!("larger than the limit of {} MiB", limit >> 20));
    let source: Box<dyn Read> = match path.to_str() {
        Some("-") => Box::new(io::stdin()),
        _ if fs::metadata(path)?.len() > limit => return Err(too_large()),
        _ => Box::new(File::open(path)?),
    };
    let mut bytes = Vec::new();
    source.take(limit + 1).read_to_end(&mut bytes)?;
    if bytes.len() as u64 > limit { Err(too_large()) } else { Ok(bytes) }
}

pub fn is_missing(error: &io::Error) -> bool {
    matches!(error.kind(), io::ErrorKind::NotFound | io::ErrorKind::NotADirectory)
}

/// Random letters in a draft's name, which keep the drafts of two programs apart.
const DRAFT_LETTERS: usize = 8;

/// Whatever happens meanwhile, the file holds all of its old text or all of the new.
pub fn replace(path: &Path, text: &str) -> io::Result<()> {
    replace_by_draft(path, text, DRAFT_LETTERS)
}

/// For a file that has one writer at a time, who then takes over any draft that a killed one left.
pub fn replace_alone(path: &Path, text: &str) -> io::Result<()> {
    replace_by_draft(path, text, 0)
}

fn replace_by_draft(path: &Path, text: &str, letters: usize) -> io::Result<()> {
    // A rename would put a plain file in the place of a link or a device.
    let path = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    let old = fs::metadata(&path);
    if old.as_ref().is_ok_and(|old| !old.is_file()) {
        return fs::write(path, text);
    }
    let draft = draft_beside(&path, letters)?;
    if let Ok(old) = old {
        draft.as_file().set_permissions(old.permissions())?;
    }
    draft.as_file().write_all(text.as_bytes())?;
    draft.as_file().sync_data()?;
    Ok(draft.into_temp_path().persist(path)?)
}

/// Fails now if [`replace`] would fail later, and changes nothing.
pub fn check_replaceable(path: &Path) -> io::Result<()> {
    match fs::metadata(path) {
        Ok(old) if old.is_dir() => Err(io::ErrorKind::IsADirectory.into()),
        Ok(old) if !old.is_file() => Ok(()),
        _ => draft_beside(path, DRAFT_LETTERS)?.close(),
    }
}

/// Made by `File::create`, so that it has ordinary permissions and not those of a temporary file.
fn draft_beside(path: &Path, letters: usize) -> io::Result<NamedTempFile> {
    tempfile::Builder::new()
        .prefix(&format!(".{}.draft", path.file_name().unwrap_or_default().display()))
        .rand_bytes(letters)
        .make_in(path.parent().unwrap_or(path), |draft| File::create(draft))
}
