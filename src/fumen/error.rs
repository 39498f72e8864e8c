//! Defines the errors of reading a fumen, which is a string that encodes one or more pages of boards.

use crate::game::{ParsePieceError, PieceKind};
use crate::support::text::quoted;

/// Why a fumen cannot be decoded, or why a game cannot be started from one of its pages.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum FumenError {
    #[error("fumen version {} is not supported; only v115 and v110 are", quoted(.version))]
    UnsupportedVersion { version: String },
    #[error("a fumen (a board shared as text) cannot contain {}", quoted(&.character.to_string()))]
    InvalidCharacter { character: char },
    /// The page with this number, counted from 1, cannot be decoded.
    #[error("page {page_number} of the fumen: {cause}")]
    InvalidPage { page_number: usize, cause: PageError },
    /// This text in a page's comment is marked as a quiz (see [`QuizError`]), but cannot be parsed as one.
    #[error("the fumen's piece queue {} is not valid: {cause}", quoted(.text))]
    InvalidQuiz { text: String, cause: QuizError },
    #[error("the fumen's stack leaves no room for its first piece, {kind}, to spawn")]
    NoRoomForFirstPiece { kind: PieceKind },
    #[error("the fumen's stack leaves no room for any piece to spawn")]
    NoRoomForAnyPiece,
}

/// Why a page of a fumen cannot be decoded.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum PageError {
    #[error("it is cut short; check that you copied all of it")]
    Truncated,
    /// A cell of the board has a number that stands for no kind of block.
    #[error("a cell has an unknown colour")]
    InvalidCell,
}

/// Why a quiz cannot be parsed. A quiz is a page's comment that gives the pieces to play. For example,
/// `#Q=[L](S)IZ` has an L in hold, an S as the current piece, and then an I and a Z.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum QuizError {
    #[error("it must have the form `#Q=[hold](current)next`")]
    MissingBrackets,
    #[error("only one piece can be held")]
    SeveralHoldPieces,
    #[error(transparent)]
    InvalidPiece(#[from] ParsePieceError),
    /// This text follows the queue, and could be read either as more piece letters or as prose.
    #[error("{} could be either pieces or a comment; put `;` after the last piece", quoted(.text))]
    AmbiguousText { text: String },
}
