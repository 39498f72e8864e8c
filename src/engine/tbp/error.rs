//! The ways in which an external bot can fail. An external bot is another program that plays through TBP,
//! the community's bot protocol, on its standard input and output.
//!
//! Each message calls the bot "it", because the caller prints it after words that name the bot.

use std::io;
use std::time::Duration;

use super::messages::ReplyKind;
use crate::support::text::quoted;

/// The reason why an external bot could not be started, or why it forfeits its game.
#[derive(Debug, thiserror::Error)]
pub enum BotError {
    #[error("its command is empty")]
    EmptyCommand,
    #[error("it could not be started: {0}")]
    Launch(io::Error),
    /// The bot did not send a reply that was due.
    #[error("{cause}{}", describe_error_output(.error_output.as_deref()))]
    NoReply {
        cause: ReplyError,
        /// The last lines that the bot wrote to its standard error, or `None` if it wrote none.
        error_output: Option<String>,
    },
    /// The bot's `suggestion` message, which is its reply to a request for moves, was incomplete.
    #[error("its suggestion had no list of moves")]
    NoMoveList,
    #[error("it offered no legal move")]
    NoLegalMove,
    /// The bot was asked for a move while no piece was falling.
    #[error("it was asked to move while no piece was falling")]
    NoPiece,
}

/// What happened in place of a reply that an external bot was expected to send.
#[derive(Debug, thiserror::Error)]
pub enum ReplyError {
    /// The bot sent the protocol's `error` message.
    #[error("it reported the error {}", quoted(.reason))]
    Reported { reason: String },
    #[error("it did not send `{expected}` within {} s", .timeout.as_secs())]
    TimedOut { expected: ReplyKind, timeout: Duration },
    #[error("it exited before sending `{expected}`")]
    Exited { expected: ReplyKind },
}

/// Returns the clause that quotes a bot's standard error at the end of a message, if there is one to quote.
fn describe_error_output(last_lines: Option<&str>) -> String {
    match last_lines {
        Some(last_lines) => format!("; its last error output was: {last_lines}"),
        None => String::new(),
    }
}
