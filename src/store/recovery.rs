//! What a crash left behind becomes records and replays.

use std::cell::LazyCell;
use std::fs;
use std::path::Path;

use jiff::Timestamp;

use super::directory::as_id;
use super::journal::Journal;
use super::salvage::{Salvage, salvage};
use super::{Ending, Record, Records, Store};
use crate::replay::{Recording, Replay};
use crate::support::files;
use crate::support::text::{Remark, counted};

impl Store {
    /// Oldest first. Gives a sentence for each that was damaged.
    pub fn recover_journals(&self) -> Vec<String> {
        let date_of = |path: &Path| fs::metadata(path).ok()?.modified().ok()?.try_into().ok();
        let mut journals =
            Vec::from_iter(self.journal_paths().filter_map(|path| Some((date_of(&path)?, path))));
        journals.sort_unstable();
        let (known, mut news) = (LazyCell::new(|| self.records().0), Vec::new());
        for (date, path) in journals {
            let Some((journal, text)) = Journal::adopt(&path) else { continue };
            let Some(Salvage { replay, damage }) = salvage(&text) else { continue };
            let recording = replay.map(|replay| Recording::new(named_after(&path, replay)));
            let recording =
                recording.filter(|recording| damage.is_none() || self.gains_by(&recording.replay));
            // What cannot be saved now stays for the next command.
            if recording.as_ref().is_some_and(|recording| self.recover(recording, date, &known).is_err()) {
                continue;
            }
            match damage {
                None => journal.remove(),
                Some(damage) => news.push(self.set_aside(&path, &damage, recording.as_ref())),
            }
        }
        news
    }

    /// What is left of a damaged journal must not take the place of a replay that holds more.
    fn gains_by(&self, salvaged: &Replay) -> bool {
        let stored = self.replay(salvaged.id.as_deref().unwrap_or_default()).ok();
        stored.is_none_or(|old| old.setup == salvaged.setup && salvaged.events.starts_with(&old.events))
    }

    fn recover(&self, recording: &Recording, date: Timestamp, known: &Records) -> Result<(), String> {
        let new = Record::of(recording, Ending::Quit, date);
        self.save_replay(&new.id, &recording.sealed())?;
        let is_same = |old: &Record| (&old.id, old.ticks, old.pieces) == (&new.id, new.ticks, new.pieces);
        if known.games.iter().any(is_same) { Ok(()) } else { self.add(&new) }
    }

    /// Moves a damaged journal to where no command reads it again, and says so.
    fn set_aside(&self, path: &Path, damage: &Remark, recovered: Option<&Recording>) -> String {
        let aside = self.new_damaged_path();
        let is_moved = files::create_parent_dirs(&aside).and_then(|()| fs::rename(path, &aside)).is_ok();
        let outcome = match recovered {
            Some(recording) => format!(
                "{} could be recovered without the bad line",
                counted(recording.game().pieces, "piece")
            ),
            None => "nothing could be recovered".to_owned(),
        };
        let remark = damage.in_file(if is_moved { &aside } else { path });
        format!("A game's journal was damaged, and {outcome}. It is kept: {remark}")
    }
}

/// A journal's name is its game's id, in case that line is lost.
fn named_after(path: &Path, replay: Replay) -> Replay {
    let name = path.file_stem().unwrap_or_default().to_string_lossy().to_lowercase();
    Replay { id: replay.id.or(Some(as_id(&name))), ..replay }
}
