//! The header of a Jstris replay, which gives its mode, its seed and its handling.

use std::borrow::Cow;
use std::time::Duration;

use jiff::Timestamp;
use serde::Deserialize;
use serde::de::IgnoredAny;

use crate::game::mode::{DIG, ENDLESS, SPRINT, ULTRA};
use crate::game::rules::MODERN;
use crate::import::ImportError;
use crate::import::assemble::GameKind;
use crate::replay::Source;

/// Earlier versions do not record gravity.
const OLDEST_VERSION: f64 = 3.0;

/// The lines of each variant of a sprint, and the rows of each variant of a cheese race, from variant 1.
const SPRINT_GOALS: [u32; 4] = [40, 20, 100, 1000];
const CHEESE_GOALS: [u32; 3] = [10, 18, 100];

/// The rows that a soft drop adds to each fall, for each of its speeds.
const SOFT_DROP_EXTRA_ROWS: [u32; 5] = [0, 0, 1, 2, 20];

#[derive(Deserialize)]
pub struct Header<'a> {
    #[serde(rename = "v")]
    pub version: f64,
    #[serde(borrow)]
    pub seed: Cow<'a, str>,
    /// The mode in the upper 16 bits, and its variant in the lower.
    #[serde(rename = "m")]
    mode: u32,
    /// The rule set, where 0 is the standard one.
    #[serde(rename = "r", default)]
    rule_set: u32,
    #[serde(rename = "softDropId")]
    soft_drop_speed: usize,
    /// The delay before a held key repeats, in milliseconds.
    pub das: Option<f64>,
    /// The start and the end of the game, in milliseconds since 1970.
    #[serde(rename = "gameStart")]
    start: Option<i64>,
    #[serde(rename = "gameEnd")]
    end: Option<i64>,

    // A game that has any of these is not supported.
    #[serde(rename = "bbs")]
    piece_set: Option<IgnoredAny>,
    #[serde(rename = "rnd")]
    randomiser: Option<IgnoredAny>,
    map: Option<IgnoredAny>,
}

impl Header<'_> {
    /// Returns what kind of game this is, or the reason why it is not supported.
    pub fn game_kind(&self) -> Result<GameKind, ImportError> {
        self.check_rules()?;
        let mode_number = self.mode >> 16;
        let variant = (self.mode & 0xffff) as usize;
        let unknown_mode =
            || ImportError::unsupported(format!("Jstris mode {mode_number}, variant {variant}"));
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
        let date = self.start.and_then(|milliseconds| Timestamp::from_millisecond(milliseconds).ok());
        // Jstris has the same kicks and spawn position as `modern`.
        Ok(GameKind { source, date, rules: &MODERN, mode, goal })
    }

    fn check_rules(&self) -> Result<(), ImportError> {
        let unsupported = if self.version < OLDEST_VERSION {
            format!("a replay from a Jstris older than version {OLDEST_VERSION}")
        } else if self.rule_set != 0 {
            format!("Jstris rule set {}", self.rule_set)
        } else if self.piece_set.is_some() {
            "a game with other pieces than the usual seven".to_owned()
        } else if self.randomiser.is_some() {
            "a game whose pieces do not come in bags of seven".to_owned()
        } else if self.map.is_some() {
            "a game on a map".to_owned()
        } else {
            return Ok(());
        };
        Err(ImportError::Unsupported(unsupported))
    }

    /// Returns the rows that a soft drop adds to each fall.
    pub fn soft_drop_extra_rows(&self) -> Result<u32, ImportError> {
        let rows = SOFT_DROP_EXTRA_ROWS.get(self.soft_drop_speed);
        rows.copied()
            .ok_or_else(|| ImportError::unsupported(format!("soft drop speed {}", self.soft_drop_speed)))
    }

    /// Returns the length of the game, or `None` if the header does not give one.
    pub fn length(&self) -> Option<Duration> {
        let milliseconds = self.end?.checked_sub(self.start?)?;
        Some(Duration::from_millis(milliseconds.try_into().ok()?))
    }
}
