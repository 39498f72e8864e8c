//! Where files live, and how they are read and replaced.

use std::borrow::Cow;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process;

use etcetera::BaseStrategy;
use etcetera::base_strategy::choose_native_strategy;

use crate::support::text::{decode, read_limited, too_large};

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

/// The text of a file, or of standard input for `-`.
pub fn read_text(path: &Path, limit: u64) -> io::Result<String> {
    let bytes = if path == Path::new("-") {
        read_limited(io::stdin().lock(), limit)?
    } else {
        let file = File::open(path)?;
        if file.metadata()?.len() > limit {
            return Err(too_large(limit));
        }
        read_limited(file, limit)?
    };
    match decode(&bytes) {
        // A long game is not copied.
        Cow::Borrowed(text) if text.len() == bytes.len() => {
            String::from_utf8(bytes).map_err(io::Error::other)
        }
        text => Ok(text.into_owned()),
    }
}

/// Whatever happens meanwhile, the file holds all of its old text or all of the new.
pub fn replace(path: &Path, text: &str) -> io::Result<()> {
    replace_as(process::id(), path, text)
}

/// For a file that has one writer at a time, who then takes over any draft that a killed one left.
pub fn replace_alone(path: &Path, text: &str) -> io::Result<()> {
    replace_as(0, path, text)
}

fn replace_as(writer: u32, path: &Path, text: &str) -> io::Result<()> {
    // A rename would put a plain file in the place of a link or a device.
    let path = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    let old = fs::metadata(&path).ok();
    if old.as_ref().is_some_and(|old| !old.is_file()) {
        return fs::write(path, text);
    }
    let draft = draft_of(&path, writer);
    let write = || {
        let mut file = File::create(&draft)?;
        old.map(|old| file.set_permissions(old.permissions())).transpose()?;
        file.write_all(text.as_bytes())?;
        file.sync_data()?;
        fs::rename(&draft, &path)
    };
    write().inspect_err(|_| drop(fs::remove_file(&draft)))
}

/// Fails now if [`replace`] would fail later, and changes nothing.
pub fn check_replaceable(path: &Path) -> io::Result<()> {
    let draft = draft_of(path, process::id());
    match fs::metadata(path) {
        Ok(old) if old.is_dir() => Err(io::ErrorKind::IsADirectory.into()),
        Ok(old) if !old.is_file() => Ok(()),
        _ => File::create(&draft).and_then(|_| fs::remove_file(draft)),
    }
}

fn draft_of(path: &Path, writer: u32) -> PathBuf {
    path.with_file_name(format!(".{}.{writer}.draft", path.file_name().unwrap_or_default().display()))
}
