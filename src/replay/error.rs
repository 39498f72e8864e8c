//! Defines [`ParseError`], the reasons why a line of a replay file is rejected.

use super::FORMAT_VERSION;
use super::claimed_result::RESULT_FIELDS;
use super::parse::MAX_ID_LENGTH;
use crate::game::board::ParseRowError;
use crate::game::imported::ImpossibleStep;
use crate::game::mode::ModeError;
use crate::game::setup::MAX_QUEUE_LENGTH;
use crate::game::{ParsePieceError, Rules};
use crate::support::names::UnknownName;
use crate::support::text::{NumberError, quoted};

/// What is wrong with a line of a replay. The parser returns it together with the number of the line.
///
/// After the first, each line is a *setting* (a name and a value) or an *event* (a tick, which is the game's
/// fixed time step, and an action such as a key press). The messages refer to these settings and words:
///
/// - `row`, `queue` and `hold` give the position at the start, and `id` identifies a saved game.
/// - `goal` is the number of lines to clear in a sprint, or of garbage rows in a dig.
/// - `end` is the tick at which the replay stops, and `result` the outcome that playing it should give.
/// - `people` says that two humans play each other, and `opponent` gives the bot that a human plays against.
/// - `rival` makes a line apply to the second player, whether human or bot.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ParseError {
    // Errors in the first line, which names the format and its version.
    #[error("the file is empty; a replay starts with a line like `modoki replay 1`")]
    Empty,
    #[error("this is not a replay; a replay starts with a line like `modoki replay 1`")]
    NotAReplay,
    #[error("replay version {version} needs a newer modoki; this one reads up to version {FORMAT_VERSION}")]
    NewerVersion { version: u64 },

    // Errors in the form of a line.
    #[error("unknown line {}: expected a setting, or a tick and an action such as `12 left`", quoted(.name))]
    UnknownSetting { name: String },
    /// A `rival` line gives something other than the second player's name, start level or key timing.
    #[error("unknown line {}: `rival` can only set the opponent's name, level and key timing", quoted(.name))]
    UnknownRivalSetting { name: String },
    #[error("`{name}` is already given on line {first_line}")]
    DuplicateSetting { name: String, first_line: usize },
    #[error("{} needs a value", quoted(.name))]
    MissingValue { name: String },
    #[error("a tick number must be followed by an action, as in `12 left`")]
    MissingAction,
    #[error("unexpected {} at the end of the line", quoted(.word))]
    ExtraWord { word: String },

    // Errors in a value.
    /// The cause is boxed because it is much larger than the other variants.
    #[error(transparent)]
    InvalidNumber(Box<NumberError>),
    /// A word is not one of those allowed in its place, such as the names of the modes.
    #[error(transparent)]
    UnknownName(#[from] UnknownName),
    #[error(transparent)]
    InvalidPiece(#[from] ParsePieceError),
    #[error(transparent)]
    InvalidRow(#[from] ParseRowError),
    /// The rule set is known, but not this revision (version) of it. `latest` is its newest known revision.
    #[error("unknown version of the rules {}: the newest that this modoki knows is {}/{}", quoted(.word), .latest.name, .latest.revision)]
    UnknownRevision { word: String, latest: &'static Rules },
    #[error("an id must be up to {MAX_ID_LENGTH} letters, digits and hyphens, not {}", quoted(.word))]
    InvalidId { word: String },
    #[error("a date must look like 2026-04-29T18:30:00Z, not {}", quoted(.word))]
    InvalidDate { word: String },
    #[error("`hold` must be followed by one piece letter")]
    InvalidHold,
    #[error(
        "a result may give each of {} at most once, as in `score=40`, not {}",
        RESULT_FIELDS.join(", "),
        quoted(.word)
    )]
    InvalidResultField { word: String },
    #[error("a queue can have at most {MAX_QUEUE_LENGTH} pieces")]
    QueueTooLong,
    #[error("there are more rows than any board has")]
    TooManyRowsForAnyRules,

    // Lines that contradict each other.
    #[error("tick {tick} is listed after tick {previous_tick}, but ticks must be in order")]
    TickOutOfOrder { tick: u32, previous_tick: u32 },
    #[error("`end {end_tick}` is before the last action, which is at tick {last_event_tick}")]
    EndBeforeLastEvent { end_tick: u32, last_event_tick: u32 },
    #[error("too many rows: a {rules_name} board has only {max_rows}")]
    TooManyRows { rules_name: &'static str, max_rows: usize },
    /// The mode, the rules and the number of humans do not go together.
    #[error(transparent)]
    UnplayableMode(#[from] ModeError),
    #[error("the {rules_name} rules cannot have a `tetrio` line")]
    VariantNotAllowed { rules_name: &'static str },
    #[error("only an imported game or `mode practice` can have a `tetrio` line")]
    VariantNeedsPractice,
    #[error("under the {rules_name} rules, `back-to-back` must be 0 or 1")]
    ChainNotAllowed { rules_name: &'static str },
    #[error("only `mode sprint` and `mode dig` can have a goal")]
    GoalNotAllowed,
    #[error("only `mode versus` can have a `versus` line")]
    VersusRevisionNotAllowed,
    /// A game with one human has an `opponent` line or a `rival` event, but its mode is not versus.
    #[error("only `mode versus` can have an opponent")]
    OpponentNotAllowed,
    #[error("a match between two people cannot have an `opponent` line")]
    BotInHumanMatch,
    /// There is no `people` line, but this line only makes sense between two humans, as a forfeit or a
    /// player's name does.
    #[error("this line is for a match between two people; add `people keyboard` or `people network`")]
    NeedsHumanMatch,

    // Errors in a game that was imported from another program.
    #[error("this line is for an imported game, which needs a `source` line")]
    NeedsSource,
    #[error("an imported game cannot have this line")]
    NotForImportedGame,
    #[error("an imported match needs both `mode versus` and `people imported`")]
    ImportedMatchIsIncomplete,
    #[error("an imported game needs the modern or the league rules, and a mode other than practice")]
    UnsuitableForImport,
    #[error("this cannot happen here: {0}")]
    ImpossibleStep(#[from] ImpossibleStep),
}

impl From<NumberError> for ParseError {
    fn from(error: NumberError) -> ParseError {
        ParseError::InvalidNumber(Box::new(error))
    }
}
