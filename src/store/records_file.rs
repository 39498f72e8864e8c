//! The records file: a line of JSON for each game, only ever appended to.

use std::collections::HashSet;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom, Write};
use std::path::Path;

use super::record::{Record, Records, VERSION};
use crate::support::files;
use crate::support::text::{Remark, counted, in_file};

/// Every record that can be read, and a warning if there is anything else.
pub fn read(path: &Path) -> (Records, Option<String>) {
    let mut records = Vec::new();
    let warning = match read_lines(path, &mut records) {
        Err(error) if files::is_missing(&error) => None,
        Err(error) => Some(in_file(path, format!("cannot read the scores: {error}"))),
        Ok(none) if none.is_empty() => records.is_empty().then(|| in_file(path, "the score file is empty")),
        Ok(faults) => {
            let skipped = counted(faults.len() as u64, "line");
            Some(format!("{}; skipped {skipped}, kept the rest", faults[0].in_file(path)))
        }
    };
    // A game's last line wins.
    let mut seen: HashSet<&str> = HashSet::with_capacity(records.len());
    let mut is_last: Vec<bool> = records.iter().rev().map(|record| seen.insert(&record.id)).collect();
    records.retain(|_| is_last.pop() == Some(true));
    (Records { games: records }, warning)
}

/// Gives a remark on each line that is no record.
fn read_lines(path: &Path, records: &mut Vec<Record>) -> io::Result<Vec<Remark>> {
    let file = File::open(path)?;
    // Some file systems have no locks, and a half-written line is only skipped.
    let _ = file.lock_shared();
    let mut faults = Vec::new();
    for (number, line) in (1..).zip(BufReader::new(file).split(b'\n')) {
        let line = line?;
        let (line, is_garbled) = encoding_rs::UTF_8.decode_with_bom_removal(&line);
        match serde_json::from_str::<Record>(&line) {
            Ok(record) if record.version <= VERSION && !is_garbled => records.push(record),
            _ if line.trim_ascii().is_empty() => {}
            _ if is_newer(&line) => faults.push(Remark::new(number, "a record from a newer modoki")),
            _ => faults.push(Remark::new(number, "a damaged record")),
        }
    }
    Ok(faults)
}

fn is_newer(line: &str) -> bool {
    #[derive(serde::Deserialize)]
    struct Versioned {
        version: u64,
    }
    serde_json::from_str(line).is_ok_and(|record: Versioned| record.version > VERSION.into())
}

pub fn append(path: &Path, record: &Record) -> io::Result<()> {
    files::make_room(path)?;
    let mut file = File::options().read(true).append(true).create(true).open(path)?;
    let _ = file.lock();
    let mut last = [b'\n'];
    if file.seek(SeekFrom::End(-1)).is_ok() {
        file.read_exact(&mut last)?;
    }
    // A line that was cut short must not swallow this one.
    let start = if last == [b'\n'] { "" } else { "\n" };
    let length = file.metadata()?.len();
    if let Err(error) = file.write_all(format!("{start}{}\n", serde_json::to_string(record)?).as_bytes()) {
        // Windows does not cut short a file that was opened to append.
        let _ = File::options().write(true).open(path).and_then(|file| file.set_len(length));
        return Err(error);
    }
    let _ = file.unlock();
    file.sync_data()?;
    if length == 0 { files::sync_directory_of(path) } else { Ok(()) }
}
