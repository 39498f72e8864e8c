//! The error that ends a subcommand. It gathers the errors of all the modules that the subcommands call.

use std::io;

use super::bench::BenchError;
use super::game_options::OptionError;
use super::input::InputError;
use super::solve::SolveError;
use super::tune::WeightsFileError;
use crate::coach;
use crate::config::ConfigError;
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
    #[error(transparent)]
    Options(#[from] OptionError),
    #[error(transparent)]
    Input(#[from] InputError),
    #[error(transparent)]
    Config(#[from] FileError<ConfigError>),
    #[error(transparent)]
    RecordFile(#[from] FileError<LastGameError>),
    #[error(transparent)]
    WeightsFile(#[from] FileError<WeightsFileError>),

    // Errors in starting a match over the network.
    #[error(transparent)]
    JoinCode(#[from] JoinCodeError),
    #[error(transparent)]
    Listen(#[from] ListenError),
    #[error(transparent)]
    Join(#[from] JoinError),

    // Errors of particular subcommands.
    #[error(transparent)]
    Coach(#[from] coach::error::Error),
    #[error(transparent)]
    Solve(#[from] SolveError),
    #[error(transparent)]
    Bench(#[from] BenchError),
    #[error("a round over a network cannot be resumed; `modoki watch` shows it")]
    CannotResumeNetworkRound,
    #[error("there is no game to drill yet; play one first")]
    NothingToDrill,
    #[error("the game could not be reviewed")]
    ReviewFailed,

    // Errors of the terminal and of standard output.
    #[error(transparent)]
    Terminal(#[from] UnusableTerminal),
    #[error("cannot start: {0}")]
    CannotStart(io::Error),
    #[error("cannot write the output: {0}")]
    CannotWriteOutput(io::Error),
    #[error(transparent)]
    Json(#[from] serde_json::Error),
}
