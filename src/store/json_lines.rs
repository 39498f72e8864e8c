//! Files with a line of JSON for each entry, only ever appended to.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom, Write};
use std::path::Path;

use jiff::Timestamp;
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::support::files;
use crate::support::text::{Remark, counted, in_file};

pub trait Entry: Serialize + DeserializeOwned {
    const FILE: &str;
    /// What one is called in a warning.
    const NOUN: &str;
    /// The newest that is read.
    const VERSION: u32;

    fn version(&self) -> u32;
}

/// Every entry that can be read, and a warning if there is anything else.
pub fn read<T: Entry>(path: &Path) -> (Vec<T>, Option<String>) {
    let mut entries = Vec::new();
    let warning = match read_lines(path, &mut entries) {
        Err(error) if files::is_missing(&error) => None,
        Err(error) => Some(in_file(path, format!("cannot read it: {error}"))),
        Ok(none) if none.is_empty() => entries.is_empty().then(|| in_file(path, "the file is empty")),
        Ok(faults) => {
            let skipped = counted(faults.len() as u64, "line");
            Some(format!("{}; skipped {skipped}, kept the rest", faults[0].in_file(path)))
        }
    };
    (entries, warning)
}

/// Gives a remark on each line that is no entry.
fn read_lines<T: Entry>(path: &Path, entries: &mut Vec<T>) -> io::Result<Vec<Remark>> {
    let file = File::open(path)?;
    // Some file systems have no locks, and a half-written line is only skipped.
    let _ = file.lock_shared();
    let mut faults = Vec::new();
    for (number, line) in (1..).zip(BufReader::new(file).split(b'\n')) {
        let line = line?;
        let (line, is_garbled) = encoding_rs::UTF_8.decode_with_bom_removal(&line);
        match serde_json::from_str::<T>(&line) {
            Ok(entry) if entry.version() <= T::VERSION && !is_garbled => entries.push(entry),
            _ if line.trim_ascii().is_empty() => {}
            _ if is_newer(&line, T::VERSION) => {
                faults.push(Remark::new(number, format!("a {} from a newer modoki", T::NOUN)))
            }
            _ => faults.push(Remark::new(number, format!("a damaged {}", T::NOUN))),
        }
    }
    Ok(faults)
}

fn is_newer(line: &str, than: u32) -> bool {
    #[derive(serde::Deserialize)]
    struct Versioned {
        version: u64,
    }
    serde_json::from_str(line).is_ok_and(|entry: Versioned| entry.version > than.into())
}

pub fn append(path: &Path, entry: &impl Entry) -> io::Result<()> {
    files::create_parent_dirs(path)?;
    let mut file = File::options().read(true).append(true).create(true).open(path)?;
    let _ = file.lock();
    let mut last = [b'\n'];
    if file.seek(SeekFrom::End(-1)).is_ok() {
        file.read_exact(&mut last)?;
    }
    // A line that was cut short must not swallow this one.
    let start = if last == [b'\n'] { "" } else { "\n" };
    let length = file.metadata()?.len();
    if let Err(error) = file.write_all(format!("{start}{}\n", serde_json::to_string(entry)?).as_bytes()) {
        // Windows does not cut short a file that was opened to append.
        let _ = File::options().write(true).open(path).and_then(|file| file.set_len(length));
        return Err(error);
    }
    let _ = file.unlock();
    file.sync_data()?;
    if length == 0 { files::sync_parent_dir(path) } else { Ok(()) }
}

/// A date as the files hold it.
pub fn to_the_second(date: Timestamp) -> Timestamp {
    Timestamp::from_second(date.as_second()).unwrap_or_default()
}
