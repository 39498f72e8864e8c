//! Loads the game or board that a subcommand works on, from its FILE argument or from the saved games.
//!
//! A FILE argument is a path, or `-` for standard input. The file holds a *replay*, which is this program's
//! record of a game, or a *fumen*, which is the string that players of falling-block games use to share
//! boards. Some subcommands also take a file from TETR.IO or Jstris. The argument can also be a fumen itself,
//! a link that contains one, or the text of a Jstris replay.

use std::io;
use std::path::Path;

use super::CliError;
use super::args::SelectionArgs;
use super::output::print_warnings;
use super::selection::SelectionError;
use crate::coach::training::{Exercise, ExerciseError, is_lesson};
use crate::fumen::{self, FumenError};
use crate::import::{self, GameError, ImportError, ImportedFile};
use crate::replay::{self, ParseError, Replay};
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
    InvalidArgument { argument: String, cause: Box<ContentError> },
    #[error(transparent)]
    Store(#[from] StoreError),
    #[error("no game has been played yet")]
    NoSavedGame,
    #[error("there is no unfinished game to resume")]
    NoUnfinishedGame,
    #[error("your unfinished game is open in another window")]
    UnfinishedGameInUse,
}

/// What is wrong with the contents of a file, or with a fumen or a Jstris replay that was given as an
/// argument.
#[derive(Debug, thiserror::Error)]
pub enum ContentError {
    #[error(transparent)]
    Replay(#[from] ParseError),
    #[error(transparent)]
    Fumen(#[from] FumenError),
    #[error(transparent)]
    Exercise(#[from] ExerciseError),
    #[error(transparent)]
    Import(#[from] ImportError),
    #[error(transparent)]
    ImportedGame(#[from] GameError),
    #[error(transparent)]
    Selection(#[from] SelectionError),
    #[error(
        "this command cannot use a game from TETR.IO or Jstris; open it with `modoki watch`, where Enter plays on from any position"
    )]
    ImportNotUsable,
}

/// What a FILE argument turned out to be.
pub enum ReplayOrFumen<T> {
    Replay(Box<Replay>),
    /// A fumen, as converted by the subcommand's [`FumenParser`].
    Fumen(T),
}

/// What a FILE argument turned out to be, for a subcommand that also takes the files of other programs.
pub enum OwnOrImported<T> {
    Own(T),
    Imported(ImportedFile),
}

impl<T> OwnOrImported<T> {
    fn into_own(self, path: &Path) -> Result<T, InputError> {
        match self {
            OwnOrImported::Own(value) => Ok(value),
            OwnOrImported::Imported(_) => Err(invalid_whole_file(path, ContentError::ImportNotUsable)),
        }
    }
}

/// A function that parses a fumen into what a subcommand needs of it, such as its first board or all its
/// pages.
type FumenParser<T> = fn(&str) -> Result<T, FumenError>;

/// Reads a FILE argument as a replay. A fumen becomes a replay with no moves, which is a game in practice
/// mode that starts on the fumen's first board.
pub fn load_replay(path: &Path) -> Result<Replay, InputError> {
    load_replay_or_import(path)?.into_own(path)
}

/// Works like [`load_replay`], but also takes a file from TETR.IO or Jstris.
pub fn load_replay_or_import(path: &Path) -> Result<OwnOrImported<Replay>, InputError> {
    Ok(match load_any(path, fumen::parse_practice_setup)? {
        OwnOrImported::Own(ReplayOrFumen::Replay(replay)) => OwnOrImported::Own(*replay),
        OwnOrImported::Own(ReplayOrFumen::Fumen(setup)) => OwnOrImported::Own(Replay::from(setup)),
        OwnOrImported::Imported(file) => OwnOrImported::Imported(file),
    })
}

/// Loads the one game of a file that `selection` chooses, for a subcommand that only prints.
pub fn load_game(path: &Path, selection: &SelectionArgs) -> Result<Replay, CliError> {
    match load_replay_or_import(path)? {
        OwnOrImported::Own(replay) => Ok(selection.choose_side(replay)?),
        OwnOrImported::Imported(file) => selection.choose_game(&file, path),
    }
}

pub fn load_replay_or_fumen<T>(
    path: &Path,
    parse_fumen: FumenParser<T>,
) -> Result<ReplayOrFumen<T>, InputError> {
    load_any(path, parse_fumen)?.into_own(path)
}

/// Reads a FILE argument that may be a replay, a fumen, or a file from TETR.IO or Jstris.
pub fn load_any<T>(
    path: &Path,
    parse_fumen: FumenParser<T>,
) -> Result<OwnOrImported<ReplayOrFumen<T>>, InputError> {
    let from_fumen = |fumen: &str| parse_fumen(fumen).map(ReplayOrFumen::Fumen);
    let from_text = |text: &str| replay::parse(text).map(|replay| ReplayOrFumen::Replay(Box::new(replay)));
    load(path, from_fumen, from_text)
}

/// Reads a FILE argument as a training exercise. Here the file may also be a *lesson*: a text file with a
/// board, instructions and a goal.
pub fn load_exercise(path: &Path) -> Result<Exercise, InputError> {
    load(path, Exercise::from_fumen, Exercise::from_file)?.into_own(path)
}

/// Reads a FILE argument. An argument that holds a fumen, and is not the path of a file, goes to
/// `parse_fumen`. Unless a file is from TETR.IO or Jstris, its text goes to `parse_text`, and if that fails,
/// a fumen in it goes to `parse_fumen`.
fn load<T, F: Into<ContentError>, E: Into<ContentError>>(
    path: &Path,
    parse_fumen: impl Fn(&str) -> Result<T, F>,
    parse_text: impl Fn(&str) -> Result<T, LineError<E>>,
) -> Result<OwnOrImported<T>, InputError> {
    let argument = path.to_string_lossy();
    if !path.exists() {
        if let Some(fumen) = fumen::find(&argument) {
            return parse_fumen(&fumen)
                .map(OwnOrImported::Own)
                .map_err(|cause| invalid_argument(path, cause));
        }
        if let Some(file) = read_imported(&argument, path)? {
            return Ok(OwnOrImported::Imported(file));
        }
    }

    import::check_is_not_link(path).map_err(|cause| invalid_whole_file(path, cause))?;
    import::check_size(path).map_err(|cause| invalid_whole_file(path, cause))?;
    let bytes = files::read_bytes(path, replay::MAX_FILE_BYTES)
        .map_err(|error| InputError::UnreadableFile(FileError::new(path, error)))?;
    let text = decode_text_file(&bytes);
    if let Some(file) = read_imported(&text, path)? {
        return Ok(OwnOrImported::Imported(file));
    }
    let text_error = match parse_text(&text) {
        Ok(value) => return Ok(OwnOrImported::Own(value)),
        Err(error) => error,
    };

    // A lesson can contain a fumen. If the lesson has a mistake, that is reported, and the fumen is not used.
    if !is_lesson(&text)
        && let Some(found) = fumen::find_in_file(&text)
    {
        return parse_fumen(&found.fumen)
            .map(OwnOrImported::Own)
            .map_err(|cause| invalid_file(path, found.line, cause));
    }
    if import::has_tetrio_extension(path) && !replay::is_replay(&text) {
        return Err(invalid_whole_file(path, ImportError::OtherKind));
    }
    Err(invalid_file(path, text_error.line, text_error.cause))
}

/// Reads a text from TETR.IO or Jstris, and fails if none of its games can be used for the same reason.
/// Returns `None` for any other text.
fn read_imported(text: &str, path: &Path) -> Result<Option<ImportedFile>, InputError> {
    let file = match import::read(text) {
        Ok(file) => file,
        Err(ImportError::OtherKind) => return Ok(None),
        Err(cause) => return Err(invalid_whole_file(path, cause)),
    };
    match file.common_error() {
        Some(cause) => Err(invalid_whole_file(path, cause)),
        None => Ok(Some(file)),
    }
}

fn invalid_argument(argument: &Path, cause: impl Into<ContentError>) -> InputError {
    InputError::InvalidArgument {
        argument: argument.to_string_lossy().into_owned(),
        cause: Box::new(cause.into()),
    }
}

/// Returns an error about a FILE argument as a whole. If that is the text of a replay, and so very long, the
/// message has only its start.
pub fn invalid_whole_file(path: &Path, cause: impl Into<ContentError>) -> InputError {
    if !path.exists() && import::looks_importable(&path.to_string_lossy()) {
        return invalid_argument(path, cause);
    }
    InputError::InvalidFile(Box::new(FileError::new(path, cause)))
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

/// Works like [`load_game`], but takes the most recent saved game if there is no path.
pub fn load_game_or_latest(
    store: &Store,
    path: Option<&Path>,
    selection: &SelectionArgs,
) -> Result<Replay, CliError> {
    match path {
        Some(path) => load_game(path, selection),
        None => Ok(selection.choose_side(load_latest_game(store)?)?),
    }
}

pub fn load_latest_game(store: &Store) -> Result<Replay, InputError> {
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
