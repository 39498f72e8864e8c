//! Defines [`ImportedFile`], the games of one TETR.IO or Jstris file.

use std::fmt::Write;

use super::{GameError, ImportError, UnknownPlayer, find_player};
use crate::game::PieceKind;
use crate::game::imported::Step;
use crate::replay::{Recording, Replay};
use crate::round::{Event, PlayerName, Side};
use crate::support::text::long_checksum;

/// A single-player game, or the rounds of a match between two players.
pub struct ImportedFile {
    /// The players of a match, in the order of its first round, or `None` for a single-player game. The
    /// position of a player here is their [`Side`] in every round.
    pub names: Option<[PlayerName; 2]>,
    /// Each round, or the one game, or the reason why it is refused. The list is never empty.
    pub(super) games: Vec<Result<Replay, GameError>>,
}

impl ImportedFile {
    /// Returns the number of rounds in a match, or 1 for a single-player game.
    pub fn game_count(&self) -> usize {
        self.games.len()
    }

    /// Returns each round, or the one game, as the first player saw it. Unlike those of
    /// [`ImportedFile::replay`], these replays have no id and do not state their result.
    pub fn games(&self) -> &[Result<Replay, GameError>] {
        &self.games
    }

    /// Returns the side of the player with this name. A single-player game is anyone's.
    pub fn side_of(&self, name: &str) -> Result<Side, UnknownPlayer> {
        match &self.names {
            Some(names) => find_player(names, name),
            None => Ok(Side::First),
        }
    }

    /// Returns the reason why the whole file is of no use, if all of its games are refused for the same one.
    pub fn common_error(&self) -> Option<ImportError> {
        let first_cause = &self.games[0].as_ref().err()?.cause;
        let has_same_cause = |game: &Result<Replay, GameError>| {
            game.as_ref().is_err_and(|error| error.cause == *first_cause && error.player.is_none())
        };
        self.games.iter().all(has_same_cause).then(|| first_cause.clone())
    }

    /// Returns the ids that [`ImportedFile::replay`] gives the games of one player, without playing them.
    /// Games that are refused are left out.
    pub fn game_ids(&self, side: Side) -> Vec<String> {
        let side = if self.names.is_some() { side } else { Side::First };
        self.games.iter().flatten().map(|replay| game_id(replay, side)).collect()
    }

    /// Returns the game with this index, counted from 0, as one player saw it. A single-player game is the
    /// same for either `side`. Panics unless the index is less than [`ImportedFile::game_count`].
    ///
    /// The replay is ready to be saved. It states its result, and its id is the same whenever the same game
    /// is imported for the same player.
    pub fn replay(&self, index: usize, side: Side) -> Result<Replay, GameError> {
        let as_first_player = self.games[index].as_ref().map_err(GameError::clone)?;
        let swapped = if side == Side::Second { as_first_player.with_players_swapped() } else { None };
        let mut replay = swapped.unwrap_or_else(|| as_first_player.clone());
        replay.id = Some(game_id(&replay, Side::First));
        Ok(Recording::new(replay).to_replay_with_result())
    }
}

/// Returns an id that follows from one player's placements and their times. So it does not depend on
/// the name of the file or on how that was saved, nor on the names of the players, which can change.
///
/// A saved game is recognised by this id when it is imported again, so the text that is hashed must never
/// change.
fn game_id(replay: &Replay, side: Side) -> String {
    let mut text = String::new();
    for timed in replay.events.iter().filter(|timed| timed.side == side) {
        if let Event::Step(Step::Lock(lock)) = timed.event {
            let position = lock.position;
            let _ = write!(text, "{} {} {} {},", timed.tick, position.x, position.y, position.orientation);
        }
    }
    let Some(origin) = &replay.origin else { return long_checksum(&text) };
    let player = origin.player(side);
    let first_bags = &player.pieces[..player.pieces.len().min(2 * PieceKind::ALL.len())];
    let _ = write!(text, "{} {}", PieceKind::letters(first_bags), player.length.as_millis());
    format!("{}-{}", <&str>::from(origin.source), long_checksum(&text))
}
