//! Loads the game or board that a subcommand works on, from its FILE argument or from the saved games.
//!
//! A FILE argument is a path, or `-` for standard input. The file holds a *replay*, which is this program's
//! record of a game, or a *fumen*, which is the string that players of falling-block games use to share
//! boards. The argument can also be a fumen itself, or a link that contains one.

use std::io;
use std::path::Path;

use super::output::print_warnings;
use crate::coach::training::{Exercise, ExerciseError, is_lesson};
use crate::fumen::{self, FumenError};
use crate::replay::{self, ParseError, Replay};
use crate::round::Side;
use crate::store::{Records, Store, StoreError};
use crate::support::error::{FileError, LineError};
use crate::support::files;
use crate::support::text::{decode as decode_text_file, quoted};

/// The reason why there is no game or board to work on.
#[derive(Debug, thiserror::Error)]
pub enum InputError {
    #[error(transparent)]
    UnreadableFile(FileError<io::Error>),
    #[error(transparent)]
    InvalidFile(Box<FileError<ContentError>>),
    #[error("{}: {cause}", quoted(.argument))]
    InvalidFumenArgument { argument: String, cause: Box<ContentError> },
    #[error(transparent)]
    Store(#[from] StoreError),
    #[error("no game has been played yet")]
    NoSavedGame,
    #[error("there is no unfinished game to resume")]
    NoUnfinishedGame,
    #[error("your unfinished game is open in another window")]
    UnfinishedGameInUse,
    /// The flag `--seat`, which chooses whose point of view to take, was given for a game without two humans.
    #[error("--seat only works with a match between two people, and this game is not one")]
    SeatNeedsTwoHumans,
}

/// What is wrong with the contents of a file, or with a fumen that was given as an argument.
#[derive(Debug, thiserror::Error)]
pub enum ContentError {
    #[error(transparent)]
    Replay(#[from] ParseError),
    #[error(transparent)]
    Fumen(#[from] FumenError),
    #[error(transparent)]
    Exercise(#[from] ExerciseError),
}

/// What a FILE argument turned out to be.
pub enum ReplayOrFumen<T> {
    Replay(Box<Replay>),
    /// A fumen, as converted by the subcommand's [`FumenParser`].
    Fumen(T),
}

/// A function that parses a fumen into what a subcommand needs of it, such as its first board or all its
/// pages.
type FumenParser<T> = fn(&str) -> Result<T, FumenError>;

/// Reads a FILE argument as a replay. A fumen becomes a replay with no moves, which is a game in practice
/// mode that starts on the fumen's first board.
pub fn load_replay(path: &Path) -> Result<Replay, InputError> {
    match load_replay_or_fumen(path, fumen::parse_practice_setup)? {
        ReplayOrFumen::Replay(replay) => Ok(*replay),
        ReplayOrFumen::Fumen(setup) => Ok(Replay::from(setup)),
    }
}

pub fn load_replay_or_fumen<T>(
    path: &Path,
    parse_fumen: FumenParser<T>,
) -> Result<ReplayOrFumen<T>, InputError> {
    let from_fumen = |fumen: &str| parse_fumen(fumen).map(ReplayOrFumen::Fumen);
    let from_text = |text: &str| replay::parse(text).map(|replay| ReplayOrFumen::Replay(Box::new(replay)));
    load(path, from_fumen, from_text)
}

/// Reads a FILE argument as a training exercise. Here the file may also be a *lesson*: a text file with a
/// board, instructions and a goal.
pub fn load_exercise(path: &Path) -> Result<Exercise, InputError> {
    load(path, Exercise::from_fumen, Exercise::from_file)
}

/// Reads a FILE argument. An argument that holds a fumen, and is not the path of a file, goes to
/// `parse_fumen`. A file's text goes to `parse_text`, and if that fails, a fumen in it goes to `parse_fumen`.
fn load<T, F: Into<ContentError>, E: Into<ContentError>>(
    path: &Path,
    parse_fumen: impl Fn(&str) -> Result<T, F>,
    parse_text: impl Fn(&str) -> Result<T, LineError<E>>,
) -> Result<T, InputError> {
    let argument = path.to_string_lossy();
    if let Some(fumen) = fumen::find(&argument)
        && !path.exists()
    {
        return parse_fumen(&fumen).map_err(|cause| InputError::InvalidFumenArgument {
            argument: argument.into_owned(),
            cause: Box::new(cause.into()),
        });
    }

    let bytes = files::read_bytes(path, replay::MAX_FILE_BYTES)
        .map_err(|error| InputError::UnreadableFile(FileError::new(path, error)))?;
    let text = decode_text_file(&bytes);
    let text_error = match parse_text(&text) {
        Ok(value) => return Ok(value),
        Err(error) => error,
    };

    // A lesson can contain a fumen. If the lesson has a mistake, that is reported, and the fumen is not used.
    if !is_lesson(&text)
        && let Some(found) = fumen::find_in_file(&text)
    {
        return parse_fumen(&found.fumen).map_err(|cause| invalid_file(path, found.line, cause));
    }
    Err(invalid_file(path, text_error.line, text_error.cause))
}

fn invalid_file(path: &Path, line: usize, cause: impl Into<ContentError>) -> InputError {
    InputError::InvalidFile(Box::new(LineError::new(line, cause).in_file(path)))
}

/// Loads the results of all saved games, and prints a warning about any that cannot be read.
pub fn load_records(store: &Store) -> Records {
    let records = store.records();
    print_warnings(records.warnings);
    records.value
}

/// Loads the replay at `path`, or that of the most recent saved game if there is no path.
pub fn load_replay_or_latest(store: &Store, path: Option<&Path>) -> Result<Replay, InputError> {
    if let Some(path) = path {
        return load_replay(path);
    }
    let records = load_records(store);
    let mut games_from_latest = store.games_with_replays(&records);
    let latest_game = games_from_latest.next().ok_or(InputError::NoSavedGame)?;
    Ok(store.load_replay(&latest_game.id)?)
}

/// Loads the replay of the unfinished game that `modoki resume` continues when it is given no file.
pub fn load_unfinished_game(store: &Store) -> Result<Replay, InputError> {
    let records = load_records(store);
    if let Some(game) = store.game_to_resume(&records) {
        Ok(store.load_replay(&game.id)?)
    } else if store.has_game_in_play() {
        // Another running copy of the program is playing it.
        Err(InputError::UnfinishedGameInUse)
    } else {
        Err(InputError::NoUnfinishedGame)
    }
}

/// Returns a game between two people from the point of view of one of them. `player_number` is the value of
/// the flag `--seat`. It is 0 for the host of a network match or the left player at a shared keyboard, and 1
/// for the other player. Without a number the replay is returned as it is.
pub fn as_seen_by_player(replay: Replay, player_number: Option<u8>) -> Result<Replay, InputError> {
    let Some(player_number) = player_number else { return Ok(replay) };
    let human_match = replay.human_match.as_ref().ok_or(InputError::SeatNeedsTwoHumans)?;
    // A replay is always seen from `Side::First`, the player who recorded it, who may have either number.
    let is_second_player = human_match.player_number(Side::Second) == usize::from(player_number);
    if is_second_player && let Some(swapped) = replay.with_players_swapped() {
        return Ok(swapped);
    }
    Ok(replay)
}
