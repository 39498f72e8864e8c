//! The mistakes that a lesson file can have, with the messages that its author sees.
//!
//! A *lesson* is a training puzzle for `modoki train`, where `modoki` is this program. Each line of its file
//! starts with a *keyword*. `say` gives the instructions, `goal` what the player must achieve, `pieces` how
//! many pieces they may place, and `keys` the author's own *solution*. The [`POSITION_KEYWORDS`], such as
//! `row` and `queue`, give the starting position. In a `row`, `X` is a block, and a [`MARK`] is an empty cell
//! where a piece should go. The goal `fill` is to fill all such cells.

use super::{
    MARK, MAX_INSTRUCTION_CHARS, MAX_LINES, MAX_QUEUE_PIECES, MAX_SOLUTION_KEYS, MAX_TITLE_CHARS,
    POSITION_KEYWORDS, VERSION,
};
use crate::coach::training::goal::ParseGoalError;
use crate::coach::training::instructions::PlaceholderError;
use crate::game::{Action, HEIGHT};
use crate::replay::ParseError;
use crate::support::names::UnknownName;
use crate::support::text::quoted;

/// A mistake in a lesson file.
#[derive(Debug, thiserror::Error)]
pub enum LessonError {
    /// The message mentions fumens (shared board diagrams), because `modoki train` accepts those too.
    #[error("not a lesson or a fumen: a lesson starts with `modoki lesson 1`")]
    NotALesson,
    #[error("lesson version {version} is newer than this modoki, which reads version {VERSION}")]
    NewerVersion { version: u64 },
    #[error("a lesson has at most {MAX_LINES} lines")]
    TooManyLines,

    #[error(
        "unknown line {}: use one of title, say, goal, pieces, keys, {}",
        quoted(.keyword),
        POSITION_KEYWORDS.join(", ")
    )]
    UnknownKeyword { keyword: String },
    #[error("`{keyword}` needs a value")]
    MissingValue { keyword: String },
    #[error("`{keyword}` is already given")]
    RepeatedLine { keyword: &'static str },
    #[error("the lesson needs a `{keyword}` line")]
    MissingLine { keyword: &'static str },

    #[error("a title has at most {MAX_TITLE_CHARS} characters")]
    TitleTooLong,
    #[error("the `say` lines may have at most {MAX_INSTRUCTION_CHARS} characters in all")]
    InstructionsTooLong,
    /// A placeholder in the instructions is wrong. A valid one, such as `{hold}`, is shown as the key that
    /// the player has bound to that action.
    #[error(transparent)]
    InvalidPlaceholder(#[from] PlaceholderError),
    #[error(transparent)]
    InvalidGoal(#[from] ParseGoalError),
    #[error("`goal fill` needs cells marked `{MARK}` in a row")]
    NoMarksToFill,
    #[error("`pieces` must be from 1 to the {available} that the lesson has, not {}", quoted(.value))]
    InvalidPieceLimit { value: String, available: u32 },

    /// A line of the position is wrong. Replay files have the same lines, so their parser reads them.
    #[error(transparent)]
    InvalidPosition(#[from] ParseError),
    #[error("a lesson has at most {HEIGHT} rows")]
    TooManyRows,
    #[error("a row is 10 of `.`, `{MARK}`, `X` or a piece's letter, not {}", quoted(.row))]
    InvalidRow { row: String },
    #[error("this row is full already")]
    FullRow,
    #[error("a lesson's queue has at most {MAX_QUEUE_PIECES} pieces")]
    QueueTooLong,
    #[error("the stack leaves the first piece no room to spawn")]
    NoRoomToSpawn,

    /// A word of a `keys` line is not the name of an action.
    #[error(transparent)]
    UnknownAction(#[from] UnknownName),
    #[error("a solution has at most {MAX_SOLUTION_KEYS} keys")]
    SolutionTooLong,
    /// The solution presses hold when there is no other piece to swap in.
    #[error("these keys hold the last piece, and no other is left")]
    SolutionHoldsLastPiece,
    /// The lesson would count as failed before the player had made a move. In this and the next two variants,
    /// `status` is the message that a player would see at that point.
    #[error("the lesson cannot be solved. {status}")]
    Unsolvable { status: String },
    #[error("these keys come after the lesson has ended with: {status}")]
    KeysAfterEnd { status: String },
    /// If the solution fails on finesse, `shorter_keys` are the fewest keys for the piece on which it wasted
    /// some. Otherwise there are none.
    #[error("the keys do not solve the lesson. {status}{}", with_leading_spaces(.shorter_keys))]
    SolutionFails { status: String, shorter_keys: Vec<Action> },
}

/// Returns the names of the keys, each with a space before it.
fn with_leading_spaces(keys: &[Action]) -> String {
    keys.iter().map(|key| format!(" {key}")).collect()
}
