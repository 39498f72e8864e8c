//! Chooses one game, and one player's view of it, with the flags `--round`, `--player` and `--seat`.
//!
//! A TETR.IO file can hold all the rounds of a match. One of our own replays holds a single game or round,
//! which is seen by the player who recorded it unless a flag says otherwise.

use std::path::Path;

use super::CliError;
use super::args::SelectionArgs;
use super::input::{InputError, invalid_whole_file};
use crate::app::MatchPlan;
use crate::config;
use crate::import::{ImportedFile, UnknownPlayer, find_player};
use crate::replay::Replay;
use crate::round::Side;
use crate::support::text::count_with_noun;

/// The reason why the flags do not choose a game.
#[derive(Debug, thiserror::Error)]
pub enum SelectionError {
    /// `--seat` or `--player` was given for a game without two humans.
    #[error("{flag} only works with a match between two people, and this game is not one")]
    NeedsTwoHumans { flag: &'static str },
    #[error("there is no round {round}: the match has {}", count_with_noun(*.round_count, "round"))]
    NoSuchRound { round: u32, round_count: u32 },
    #[error("there is no round {round}: the file holds only one game")]
    OnlyOneGame { round: u32 },
    #[error("{0}; choose one of them with --player NAME")]
    Player(#[from] UnknownPlayer),
}

/// Returns the name in the settings, or its default.
pub fn own_name() -> Result<String, CliError> {
    Ok(MatchPlan::from(&config::load()?.config).name(Side::First).to_string())
}

impl SelectionArgs {
    /// Returns one of our own replays as the chosen player saw it.
    pub fn choose_side(&self, replay: Replay) -> Result<Replay, SelectionError> {
        let own_round = replay.origin.as_ref().and_then(|origin| origin.round);
        if let Some(round) = self.round.filter(|&round| round != 1 && Some(round) != own_round) {
            return Err(SelectionError::OnlyOneGame { round });
        }
        let Some(human_match) = &replay.human_match else {
            self.check_single_player(replay.origin.is_some())?;
            return Ok(replay);
        };
        let side = if let Some(seat) = self.seat {
            // A replay is always seen from `Side::First`, the player who recorded it, who may have either
            // seat.
            if human_match.player_number(Side::First) == usize::from(seat) {
                Side::First
            } else {
                Side::Second
            }
        } else if let Some(name) = &self.player {
            find_player(&human_match.names, name)?
        } else {
            Side::First
        };
        let swapped = if side == Side::Second { replay.with_players_swapped() } else { None };
        Ok(swapped.unwrap_or(replay))
    }

    /// Checks the flags for a game that has one player. An imported one takes any `--player`, so that the
    /// same flag can be given for all of a player's files.
    fn check_single_player(&self, is_imported: bool) -> Result<(), SelectionError> {
        if self.seat.is_some() {
            Err(SelectionError::NeedsTwoHumans { flag: "--seat" })
        } else if self.player.is_some() && !is_imported {
            Err(SelectionError::NeedsTwoHumans { flag: "--player" })
        } else {
            Ok(())
        }
    }

    /// Returns the index of the round that `--round` chooses in a file, or `None` if the flag is not given.
    pub fn round_index(&self, file: &ImportedFile) -> Result<Option<usize>, SelectionError> {
        let Some(round) = self.round else { return Ok(None) };
        let round_count = file.game_count() as u32;
        if round <= round_count {
            Ok(Some(round as usize - 1))
        } else if file.names.is_some() {
            Err(SelectionError::NoSuchRound { round, round_count })
        } else {
            Err(SelectionError::OnlyOneGame { round })
        }
    }

    /// Returns the player that the flags choose in a file, or `None` if it is a match and they choose none.
    pub fn side(&self, file: &ImportedFile) -> Result<Option<Side>, SelectionError> {
        if file.names.is_none() {
            let is_imported = true;
            self.check_single_player(is_imported)?;
            return Ok(Some(Side::First));
        }
        if let Some(seat) = self.seat {
            return Ok(Some(Side::BOTH[usize::from(seat)]));
        }
        Ok(self.player.as_deref().map(|name| file.side_of(name)).transpose()?)
    }

    /// Returns the game of a file that a command which only prints works on. By default that is the first
    /// round, as seen by the player whose name is in the settings.
    pub fn choose_game(&self, file: &ImportedFile, path: &Path) -> Result<Replay, CliError> {
        let in_file = |cause: SelectionError| invalid_whole_file(path, cause);
        let index = self.round_index(file).map_err(in_file)?.unwrap_or(0);
        let side = match self.side(file).map_err(in_file)? {
            Some(side) => side,
            None => file.side_of(&own_name()?).map_err(|unknown| in_file(unknown.into()))?,
        };
        Ok(game_of(file, index, side, path)?)
    }
}

/// Returns one game of a file, or the reason why it is refused.
pub fn game_of(file: &ImportedFile, index: usize, side: Side, path: &Path) -> Result<Replay, InputError> {
    file.replay(index, side).map_err(|cause| invalid_whole_file(path, cause))
}
