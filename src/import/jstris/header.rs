//! The header of a Jstris replay, which gives its mode, its seed and its handling.

use std::time::Duration;

use jiff::Timestamp;

use crate::game::mode::{DIG, ENDLESS, SPRINT, ULTRA};
use crate::game::rules::MODERN;
use crate::import::ImportError;
use crate::import::assemble::GameKind;
use crate::import::members::Members;
use crate::replay::Source;

/// Earlier versions do not record gravity.
const OLDEST_VERSION: f64 = 3.0;

/// The lines of each variant of a sprint, and the rows of each variant of a cheese race, from variant 1.
const SPRINT_GOALS: [u32; 4] = [40, 20, 100, 1000];
const CHEESE_GOALS: [u32; 3] = [10, 18, 100];

/// The rows that a soft drop adds to each fall, for each of its speeds.
const SOFT_DROP_EXTRA_ROWS: [u32; 5] = [0, 0, 1, 2, 20];

/// The members that only an unsupported game has, each with what an error calls that game.
const UNSUPPORTED_MEMBERS: [(&str, &str); 3] = [
    ("bbs", "a game with other pieces than the usual seven"),
    ("rnd", "a game whose pieces do not come in bags of seven"),
    ("map", "a game on a map"),
];

/// The header of a game that the simulator can play.
pub struct Header {
    pub kind: GameKind,
    pub version: f64,
    pub seed: String,
    /// The rows that a soft drop adds to each fall.
    pub soft_drop_extra_rows: u32,
    /// The delay before a held key repeats.
    pub das: Option<Duration>,
    /// The length of the game, or `None` if the header does not give one.
    pub length: Option<Duration>,
}

impl Header {
    pub fn parse(header: &Members) -> Result<Header, ImportError> {
        let version = header.required("v", Members::number)?;
        check_rules(header, version)?;
        // The start and the end are in milliseconds since 1970.
        let start = header.number("gameStart")?;
        let end = header.number("gameEnd")?;
        let date = start.and_then(|start| Timestamp::from_millisecond(start as i64).ok());
        let ends_before_start = || ImportError::damaged("it ends before it starts");
        let length =
            start.zip(end).map(|(start, end)| from_milliseconds(end - start).ok_or_else(ends_before_start));
        Ok(Header {
            kind: game_kind(header.required("m", Members::whole)?, date)?,
            version,
            seed: header.text("seed").ok_or_else(|| header.missing("seed"))?,
            soft_drop_extra_rows: soft_drop_extra_rows(header.required("softDropId", Members::whole)?)?,
            das: header.number("das")?.and_then(from_milliseconds),
            length: length.transpose()?,
        })
    }
}

/// Returns what kind of game has this mode, which is in the upper 16 bits, with its variant in the lower.
fn game_kind(mode_and_variant: u32, date: Option<Timestamp>) -> Result<GameKind, ImportError> {
    let mode_number = mode_and_variant >> 16;
    let variant = (mode_and_variant & 0xffff) as usize;
    let unknown_mode = || ImportError::unsupported(format!("Jstris mode {mode_number}, variant {variant}"));
    let goal_among = |goals: &[u32]| {
        let goal = variant.checked_sub(1).and_then(|index| goals.get(index));
        goal.copied().ok_or_else(unknown_mode)
    };
    let (source, mode, goal) = match mode_number {
        0 | 1 => (Source::JstrisSprint, &SPRINT, Some(goal_among(&SPRINT_GOALS)?)),
        2 => (Source::JstrisFreePlay, &ENDLESS, None),
        3 => (Source::JstrisCheese, &DIG, Some(goal_among(&CHEESE_GOALS)?)),
        4 => (Source::JstrisSurvival, &ENDLESS, None),
        5 => (Source::JstrisUltra, &ULTRA, None),
        6 => return Err(ImportError::unsupported("a game on a map")),
        7 => (Source::JstrisTsd, &ENDLESS, None),
        8 => (Source::JstrisPcMode, &ENDLESS, None),
        _ => return Err(unknown_mode()),
    };
    // Jstris has the same kicks and spawn position as `modern`.
    Ok(GameKind { source, date, rules: &MODERN, mode, goal, has_surge: false })
}

fn check_rules(header: &Members, version: f64) -> Result<(), ImportError> {
    if version < OLDEST_VERSION {
        let what = format!("a replay from a Jstris older than version {OLDEST_VERSION}");
        return Err(ImportError::Unsupported(what));
    }
    // Rule set 0 is the standard one.
    if let Some(rule_set @ 1..) = header.whole::<u32>("r")? {
        return Err(ImportError::unsupported(format!("Jstris rule set {rule_set}")));
    }
    match UNSUPPORTED_MEMBERS.into_iter().find(|(key, _)| header.raw(key).is_some()) {
        Some((_, what)) => Err(ImportError::unsupported(what)),
        None => Ok(()),
    }
}

fn soft_drop_extra_rows(speed: usize) -> Result<u32, ImportError> {
    let rows = SOFT_DROP_EXTRA_ROWS.get(speed).copied();
    rows.ok_or_else(|| ImportError::unsupported(format!("soft drop speed {speed}")))
}

/// Returns `None` if the number is negative, or too large for a time.
fn from_milliseconds(milliseconds: f64) -> Option<Duration> {
    Duration::try_from_secs_f64(milliseconds / 1000.0).ok()
}
