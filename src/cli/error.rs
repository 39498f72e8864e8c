//! The error that ends a subcommand. It gathers the errors of all the modules that the subcommands call.

use std::io;

use super::bench::BenchError;
use super::game_options::OptionError;
use super::input::InputError;
use super::selection::SelectionError;
use super::solve::SolveError;
use super::tune::WeightsFileError;
use crate::coach;
use crate::config::ConfigErrors;
use crate::net::{JoinCodeError, JoinError, ListenError};
use crate::store::LastGameError;
use crate::support::error::FileError;
use crate::terminal::UnusableTerminal;

/// The exit status of a subcommand that was carried out, or the reason why it could not be.
pub type CommandResult = Result<u8, CliError>;

/// The reason why a subcommand failed. Its message is what the user sees after `modoki: `.
#[derive(Debug, thiserror::Error)]
pub enum CliError {
    // Errors in the arguments, or in the files that they name.
    /// The flags that choose the rules, the mode and so on do not describe a valid game.
    #[error(transparent)]
    Options(#[from] OptionError),
    /// The replay or board that the subcommand is to work on cannot be loaded.
    #[error(transparent)]
    Input(#[from] InputError),
    /// The flags `--round`, `--player` and `--seat` do not choose a game.
    #[error(transparent)]
    Selection(#[from] SelectionError),
    #[error(transparent)]
    Config(#[from] ConfigErrors),
    /// `--record FILE` saves a replay of the last game that is played, and that file cannot be used.
    #[error(transparent)]
    RecordingDestination(#[from] FileError<LastGameError>),
    /// The file of the bot's evaluation weights, which `modoki tune` improves, cannot be read or written.
    #[error(transparent)]
    BotWeightsFile(#[from] FileError<WeightsFileError>),

    // Errors in starting a match over the network.
    /// The code that lets a guest into the host's match is malformed.
    #[error(transparent)]
    JoinCode(#[from] JoinCodeError),
    /// The host cannot open its port.
    #[error(transparent)]
    Listen(#[from] ListenError),
    /// The guest cannot reach the host, or is turned away.
    #[error(transparent)]
    Join(#[from] JoinError),

    // Errors of particular subcommands.
    /// The coach, which gives hints and grades the moves of a game, does not support the game's rules.
    #[error(transparent)]
    Coach(#[from] coach::error::Error),
    /// `modoki solve` cannot search for perfect clears with this board or queue.
    #[error(transparent)]
    Solve(#[from] SolveError),
    /// `modoki bench` cannot measure the bot.
    #[error(transparent)]
    Bench(#[from] BenchError),
    /// `modoki resume` was given one *round*, that is, one game of a match, which was played over a network.
    #[error("a network match cannot be resumed; use `modoki watch` to see its replay")]
    CannotResumeNetworkRound,
    #[error(
        "an imported game cannot be resumed; open it with `modoki watch`, where Enter plays on from any position"
    )]
    CannotResumeImportedGame,
    /// `modoki drill` lets the player retry their past mistakes, but no saved game can supply any.
    #[error("there are no mistakes to practise yet; play a game first")]
    NoGameToDrill,
    /// The coach could not grade the moves for `modoki review`.
    #[error("the game could not be reviewed")]
    ReviewFailed,

    // Errors in starting the interactive, full-screen interface.
    #[error(transparent)]
    Terminal(#[from] UnusableTerminal),
    /// The operating system refused something that the main loop needs, such as a thread or a signal handler.
    #[error("cannot start: {0}")]
    CannotStartMainLoop(io::Error),

    // Errors in printing a result.
    #[error("cannot write the output: {0}")]
    CannotWriteOutput(io::Error),
    #[error(transparent)]
    CannotSerialiseJson(#[from] serde_json::Error),
}
