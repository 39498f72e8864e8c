//! Saves and loads replays, and finds the saved games that can be watched or resumed.
//!
//! A replay holds the setup and the key presses of a game, while its [`Record`] holds only the result. A game
//! that is being played also has a [`Journal`], a file that grows as the game goes on, and so is more up to
//! date than its replay. The process that plays the game holds a lock on that file.

use std::fs;
use std::io::ErrorKind;

use super::journal::Journal;
use super::{Record, Records, Store, StoreError};
use crate::game::mode::PRACTICE;
use crate::replay::{self, Replay, ReplayFlag};
use crate::support::{files, text};

impl Store {
    pub(super) fn save_replay(&self, game_id: &str, replay: &Replay) -> Result<(), StoreError> {
        let path = self.replay_path(game_id);
        let io_error = |error| StoreError::io(&path, error);
        files::create_parent_dirs(&path).map_err(io_error)?;
        // This replaces the file atomically, provided that no other process writes it at the same time. None
        // does, because only the process that has locked the game's journal saves its replay.
        files::replace_as_sole_writer(&path, replay).map_err(io_error)
    }

    /// Loads the replay of a saved game.
    pub fn load_replay(&self, game_id: &str) -> Result<Replay, StoreError> {
        let path = self.replay_path(game_id);
        let bytes = files::read_bytes(&path, replay::MAX_FILE_BYTES).map_err(|error| match error.kind() {
            ErrorKind::NotFound => StoreError::ReplayMissing,
            _ => StoreError::io(&path, error),
        })?;
        // An editor may have saved the file as UTF-16 or with Windows line endings, which decoding undoes.
        replay::parse(&text::decode(&bytes))
            .map_err(|error| StoreError::InvalidReplay(Box::new(error.in_file(&path))))
    }

    /// Returns whether a running process, which may be this one, is playing the game.
    pub fn is_in_play(&self, game_id: &str) -> bool {
        Journal::is_in_use(self, &self.journal_path(game_id))
    }

    /// Returns whether a running process is playing any game.
    pub fn has_game_in_play(&self) -> bool {
        self.journal_paths().iter().any(|path| Journal::is_in_use(self, path))
    }

    /// Returns whether the game has a replay file that is up to date. The file is out of date while the game
    /// has a journal.
    pub fn has_replay(&self, game_id: &str) -> bool {
        self.replay_path(game_id).exists() && !self.has_journal(game_id)
    }

    /// Returns whether the game has a journal. An empty one, which a full disk can leave, does not count.
    pub(super) fn has_journal(&self, game_id: &str) -> bool {
        fs::metadata(self.journal_path(game_id)).is_ok_and(|journal| journal.len() > 0)
    }

    /// Returns whether `replay` has everything that the saved replay of the same game has, if there is one.
    pub(super) fn is_safe_to_overwrite_with(&self, replay: &Replay) -> bool {
        let game_id = replay.id.as_deref().unwrap_or_default();
        let Ok(saved) = self.load_replay(game_id) else { return true };
        let has_all_events = replay.events.starts_with(&saved.events) && replay.end_tick >= saved.end_tick;
        saved.setup == replay.setup && has_all_events
    }

    /// Returns the games whose replay is available (see [`Store::has_replay`]), the latest first.
    pub fn games_with_replays<'a>(&'a self, records: &'a Records) -> impl Iterator<Item = &'a Record> {
        records.games.iter().rev().filter(|game| self.has_replay(&game.id))
    }

    /// Returns the unfinished game that `modoki resume` continues. That is the latest one, except that a
    /// game in practice mode is chosen only if there is no other.
    pub fn game_to_resume<'a>(&self, records: &'a Records) -> Option<&'a Record> {
        let mut latest_practice_game = None;
        let unfinished_latest_first = records.unfinished();
        for game in unfinished_latest_first.filter(|game| self.has_replay(&game.id)) {
            if game.mode != PRACTICE.name {
                return Some(game);
            }
            latest_practice_game.get_or_insert(game);
        }
        latest_practice_game
    }

    /// Returns whether `replay` is identical to the up-to-date saved replay with the same id. That is not so
    /// for someone else's replay, an edited one, or an older copy of the player's own.
    pub fn has_identical_replay(&self, replay: &Replay) -> bool {
        let Some(game_id) = &replay.id else { return false };
        self.has_replay(game_id) && self.load_replay(game_id).is_ok_and(|saved| saved == *replay)
    }

    /// Removes the id of a replay that is not one of the player's saved games. The review of a replay with an
    /// id is saved, and counts towards their statistics.
    pub fn without_id_unless_saved(&self, replay: Replay) -> Replay {
        if self.has_identical_replay(&replay) { replay } else { Replay { id: None, ..replay } }
    }

    /// Prepares a replay for the player to continue.
    ///
    /// Only the player's own saved copy continues as the same game. Any other loses its id, and so becomes a
    /// new game. The player could already know which pieces will come in it. It therefore gets the same flag
    /// as a game whose random seed the player chose, which ranks it in a separate high-score table.
    pub fn prepare_to_resume(&self, mut replay: Replay) -> Replay {
        if !self.has_identical_replay(&replay) {
            replay.id = None;
            replay.add_flag(ReplayFlag::ChosenSeed);
        }
        replay
    }
}
