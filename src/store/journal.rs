//! A game in progress on disk: a replay that only grows, locked for as long as its process lives.

use std::fs::{self, File};
use std::io::{self, Read, Seek, Write};
use std::path::{Path, PathBuf};

use crate::replay::Replay;
use crate::support::{files, text};

/// A comment that ends each addition, with the tick that the game had reached.
pub const REACHED: &str = "# tick ";

pub struct Journal {
    pub path: PathBuf,
    file: File,
    /// What the file holds. None if that is not known.
    written: Option<Replay>,
    has_unsynced_keys: bool,
}

/// An empty one is about to be locked by its maker.
fn open_unless_empty(path: &Path) -> Option<File> {
    File::open(path).ok().filter(|file| file.metadata().is_ok_and(|file| file.len() > 0))
}

impl Journal {
    pub fn create(path: PathBuf) -> io::Result<Journal> {
        files::create_parent_dirs(&path)?;
        // Not to append: Windows would then neither lock it nor cut it short.
        let file = File::options().write(true).create(true).truncate(false).open(&path)?;
        if let Err(fs::TryLockError::WouldBlock) = file.try_lock() {
            return Err(io::Error::other("another modoki is playing this game"));
        }
        files::sync_parent_dir(&path)?;
        Ok(Journal { path, file, written: None, has_unsynced_keys: false })
    }

    /// A journal that a crash left behind, and its text.
    pub fn adopt(path: &Path) -> Option<(Journal, String)> {
        let mut file = open_unless_empty(path)?;
        // One that is gone was finished meanwhile.
        if file.try_lock().is_err() || !path.exists() {
            return None;
        }
        let mut bytes = Vec::new();
        file.read_to_end(&mut bytes).ok()?;
        let text = text::decode(&bytes).into_owned();
        Some((Journal { path: path.to_owned(), file, written: None, has_unsynced_keys: false }, text))
    }

    pub fn is_in_use(path: &Path) -> bool {
        open_unless_empty(path)
            .is_some_and(|file| matches!(file.try_lock_shared(), Err(fs::TryLockError::WouldBlock)))
    }

    /// Adds what is new. After an undo or a failed write it starts again.
    pub fn write(&mut self, replay: &Replay) -> io::Result<()> {
        let is_earlier =
            |old: &Replay| replay.events.starts_with(&old.events) && old.heading() == replay.heading();
        let (old, mut text) = match self.written.take().filter(is_earlier) {
            Some(old) => (old, String::new()),
            None => (
                Replay::default(),
                self.file.set_len(0).and_then(|()| self.file.rewind()).map(|()| replay.heading())?,
            ),
        };
        text.extend(replay.marks.iter().skip(old.marks.len()).map(|mark| format!("{mark}\n")));
        text.extend(replay.events[old.events.len()..].iter().map(|timed| replay.line_of(timed) + "\n"));
        self.file.write_all(format!("{text}{REACHED}{}\n", replay.end).as_bytes())?;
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Setup;
    use crate::replay::tests::any_recording;

    #[test]
    fn a_journal_starts_again_after_an_undo_and_is_adopted_only_once_it_is_let_go() {
        let directory = tempfile::tempdir().unwrap();
        let path = directory.path().join("game");
        let stages = [200, 50, 100, 150].map(|steps| any_recording(Setup::default(), steps).replay);
        let mut journal = Journal::create(path.clone()).unwrap();
        for replay in &stages {
            journal.write(replay).and_then(|()| journal.sync()).unwrap();
        }
        assert!(
            Journal::adopt(&path).is_none()
                && Journal::is_in_use(&path)
                && Journal::create(path.clone()).is_err()
        );
        drop(journal);
        assert!(!Journal::is_in_use(&path));
        let (_, text) = Journal::adopt(&path).unwrap();
        assert_eq!(text.matches(REACHED).count(), 3);
        assert_eq!(crate::store::salvage::salvage(&text).unwrap().replay.as_ref(), Some(&stages[3]));
    }
}
