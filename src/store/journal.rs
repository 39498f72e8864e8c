//! A game in progress on disk: a replay that only grows, locked for as long as its process lives.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use crate::replay::{self, Replay};
use crate::support::{files, text};

/// A comment that ends each addition, with the tick that the game had reached.
const REACHED: &str = "\n# tick ";

pub struct Journal {
    pub path: PathBuf,
    file: File,
    /// What the file holds. None if that is not known.
    written: Option<Replay>,
    has_unsynced_keys: bool,
}

impl Journal {
    pub fn create(path: PathBuf) -> io::Result<Journal> {
        files::make_room(&path)?;
        let file = File::options().append(true).create(true).open(&path)?;
        if let Err(fs::TryLockError::WouldBlock) = file.try_lock() {
            return Err(io::Error::other("another modoki is playing this game"));
        }
        Ok(Journal { path, file, written: None, has_unsynced_keys: false })
    }

    /// A journal that a crash left behind, and its game up to the last whole addition.
    pub fn adopt(path: &Path) -> Option<(Journal, Replay)> {
        let mut file = File::open(path).ok()?;
        // An empty one is about to be locked by its maker; one that is gone was finished meanwhile.
        if file.metadata().ok()?.len() == 0 || file.try_lock().is_err() || !path.exists() {
            return None;
        }
        let mut bytes = Vec::new();
        file.read_to_end(&mut bytes).ok()?;
        let replay = whole_part(&text::decode(&bytes))?;
        Some((Journal { path: path.to_owned(), file, written: None, has_unsynced_keys: false }, replay))
    }

    /// Adds what is new. After an undo or a failed write it starts again.
    pub fn write(&mut self, replay: &Replay) -> io::Result<()> {
        let is_earlier = |old: &Replay| replay.events.starts_with(&old.events) && old.setup == replay.setup;
        let (old, mut text) = match self.written.take().filter(is_earlier) {
            Some(old) => (old, String::new()),
            None => (Replay::default(), self.file.set_len(0).map(|()| replay.heading())?),
        };
        text.extend(replay.marks.iter().skip(old.marks.len()).map(|mark| format!("{mark}\n")));
        text.extend(replay.events[old.events.len()..].iter().map(|event| format!("{event}\n")));
        self.file.write_all(format!("{text}{}{}\n", &REACHED[1..], replay.end).as_bytes())?;
        self.written = Some(replay.clone());
        self.has_unsynced_keys |= !text.is_empty();
        Ok(())
    }

    /// Waiting for the disk costs several wake-ups, which time without a key is not worth.
    pub fn sync(&mut self) -> io::Result<()> {
        if std::mem::take(&mut self.has_unsynced_keys) { self.file.sync_data() } else { Ok(()) }
    }

    pub fn remove(self) {
        let _ = fs::remove_file(&self.path);
    }
}

/// A full disk can leave one empty, and nobody would adopt that.
impl Drop for Journal {
    fn drop(&mut self) {
        if self.file.metadata().is_ok_and(|file| file.len() == 0) {
            let _ = fs::remove_file(&self.path);
        }
    }
}

fn whole_part(text: &str) -> Option<Replay> {
    text.rmatch_indices(REACHED).find_map(|(at, _)| {
        let (tick, _) = text[at + REACHED.len()..].split_once('\n')?;
        replay::parse(&format!("{}\nend {tick}", &text[..at])).ok()
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Setup;
    use crate::replay::tests::any_recording;

    #[test]
    fn a_journal_cut_anywhere_gives_its_last_whole_addition_but_not_while_it_is_in_use() {
        let directory = tempfile::tempdir().unwrap();
        let path = directory.path().join("game");
        let stages = [200, 50, 100, 150].map(|steps| any_recording(Setup::default(), steps).replay);
        let mut journal = Journal::create(path.clone()).unwrap();
        let lengths = stages.each_ref().map(|replay| {
            journal.write(replay).map(|()| fs::metadata(&path).unwrap().len() as usize).unwrap()
        });
        assert!(Journal::adopt(&path).is_none());
        let text = fs::read_to_string(&path).unwrap();
        for cut in 0..=text.len() {
            let expected = (1..4).rev().find(|&stage| lengths[stage] <= cut).map(|stage| &stages[stage]);
            assert_eq!(whole_part(&format!("{}\0\0", &text[..cut])).as_ref(), expected, "{cut}");
        }
    }
}
