//! [`Record`], the summary of one game that is saved as a line of `records.jsonl`.
//!
//! The game's inputs are saved separately, in its *replay*. Games are ranked against each other only if they
//! have the same rules, mode, goal, chosen seed and opponent, and each such group is a [`ScoreTable`].
//!
//! The names of the fields in JSON are a released file format and must not change.

use std::ops::Not;
use std::time::Duration;

use jiff::Timestamp;
use jiff::tz::TimeZone;
use serde::{Deserialize, Serialize};

use super::ScoreTable;
use super::json_lines::{JsonLinesEntry, truncate_to_seconds};
use crate::game::RankedBy;
use crate::replay::{Recording, ReplayFlag, Source};
use crate::round::{Opponent, Outcome, Side, Venue};

/// The first version of the format of a record.
const INITIAL_VERSION: u32 = 1;
/// The format version that introduced the fields `goal` and `forfeit`.
const VERSION_WITH_GOAL_AND_FORFEIT: u32 = 2;
/// The format version that introduced games against another person.
const VERSION_WITH_HUMAN_OPPONENT: u32 = 3;
/// The format version that introduced the field `damaged`. The one before it introduced the NES rules.
const VERSION_WITH_DAMAGED: u32 = 5;
/// The format version that introduced games against a bot in which the level rises with the time. Earlier
/// releases work out the start level from the final level and the lines, and would rank such a game wrongly.
const VERSION_WITH_TIMED_LEVELS: u32 = 5;
/// The format version that introduced imported games, which an earlier release would rank among its own.
const VERSION_WITH_SOURCE: u32 = 6;
const NEWEST_VERSION: u32 = 6;

/// How a game ended, from the point of view of the player who saved it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::Display)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Ending {
    Lost,
    /// The player reached the goal of the mode, or beat the opponent.
    Won,
    Drawn,
    /// The player left before the end, and may resume the game.
    #[strum(to_string = "unfinished")]
    Quit,
    /// The player gave the game up to start another. It cannot be resumed.
    #[strum(to_string = "given up")]
    Restarted,
}

/// The result of one game, with all that is needed to rank it without loading its replay.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Record {
    /// The lowest format version that has everything this record uses. A release skips a record whose version
    /// is too new for it, because it might rank that game wrongly.
    pub version: u32,
    /// The game's id, which is also the name of its replay file.
    pub id: String,
    /// When the game ended or was left.
    pub date: Timestamp,
    /// The program and the mode in which the game was played, or `None` if it was played here.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub source: Option<Source>,
    /// The number of an imported round in its match, counted from 1.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub round: Option<u32>,
    /// The name of the rule set, such as `modern`.
    pub rules: String,
    /// The name of the mode, such as `sprint`.
    pub mode: String,
    /// The number of lines to clear in a race (a mode that is ranked by time), or `None` if that is the
    /// mode's usual number.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub goal: Option<u32>,
    /// The seed of the piece sequence if the player chose it, or `None` if it was random.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub seed: Option<u64>,
    /// The bot that the game was played against, if any.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub opponent: Option<Opponent>,
    /// The name of the person that the game was played against, if any.
    #[serde(rename = "friend", default, skip_serializing_if = "Option::is_none")]
    pub human_opponent: Option<String>,
    /// Whether the game was played over a network.
    #[serde(default, skip_serializing_if = "Not::not")]
    pub network: bool,
    pub ending: Ending,
    pub score: u64,
    /// The number of lines cleared.
    pub lines: u32,
    /// The level at the start. Records from older releases lack it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub start_level: Option<u32>,
    /// The level at the end.
    pub level: u32,
    /// The number of pieces placed.
    pub pieces: u32,
    /// The length of the game in ticks, the steps of time whose length depends on the rule set.
    pub ticks: u32,
    /// The same time as `ticks`, for other programs that do not know the length of a tick. Records from
    /// older releases lack it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub milliseconds: Option<u64>,
    /// The number of key presses.
    #[serde(default)]
    pub keys: u32,
    /// The number of finesse faults: key presses beyond the fewest that would have placed the same pieces.
    #[serde(default)]
    pub faults: u32,
    /// The lines of attack that the player made, including those that cancelled garbage. Only a game in
    /// versus mode has it, and records from older releases lack it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub attack: Option<u32>,
    /// Whether the game started from a board or a queue of pieces that the player chose.
    #[serde(default, skip_serializing_if = "Not::not")]
    pub custom: bool,
    /// Whether the player asked for a hint.
    #[serde(default, skip_serializing_if = "Not::not")]
    pub hints: bool,
    /// Whether the game was recovered from a damaged journal, so that some of it may be missing or wrong.
    #[serde(default, skip_serializing_if = "Not::not")]
    pub damaged: bool,
    /// Whether one of two players gave up, or an opposing bot failed.
    #[serde(default, skip_serializing_if = "Not::not")]
    pub forfeit: bool,
    /// Whether the game was left and later resumed, in a timed mode such as sprint or ultra.
    #[serde(default, skip_serializing_if = "Not::not")]
    pub interrupted: bool,
    /// Whether the player left the game to start another, but it was saved as [`Ending::Quit`] so that it can
    /// still be resumed. That is done for a game with many pieces placed, in case the restart was an
    /// accident, and for one whose custom board would otherwise be lost.
    #[serde(default, skip_serializing_if = "Not::not")]
    pub restarted: bool,
    /// Whether this line marks an imported game as removed. [`Records`](super::Records) never holds such a
    /// record.
    #[serde(default, skip_serializing_if = "Not::not")]
    pub removed: bool,
    /// The progress during the game, for a later game to compare its pace with. In a race, each value is the
    /// tick at which a line was cleared. In a mode with a time limit, the values are the score at regular
    /// intervals. They are saved only for a new personal best.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub splits: Vec<u64>,
}

impl JsonLinesEntry for Record {
    const FILE_NAME: &str = "records.jsonl";
    const NOUN: &str = "record";
    const VERSION: u32 = NEWEST_VERSION;

    fn version(&self) -> u32 {
        self.version
    }
}

impl Record {
    /// Summarises a game for the player who saves it, who is [`Side::First`]. A [`Recording`] holds the state
    /// of play together with its replay. `ending_if_unfinished` is used if the game is not over.
    pub fn from_recording(recording: &Recording, ending_if_unfinished: Ending, date: Timestamp) -> Record {
        let replay = &recording.replay;
        let player = recording.round.first_player();
        let game = &player.game;
        let table = ScoreTable::for_game(replay);
        let forfeit = recording.round.players().iter().any(|player| player.has_forfeited);
        let damaged = replay.flags.contains(&ReplayFlag::Damaged);
        // A lost single-player game is reported as a win for `Side::Second`, although nobody is on that side.
        let ending = match recording.round.outcome_including_single_player() {
            Some(Outcome::Won(Side::First)) => Ending::Won,
            Some(Outcome::Won(Side::Second)) => Ending::Lost,
            Some(Outcome::Drawn) => Ending::Drawn,
            None => ending_if_unfinished,
        };
        let human_opponent =
            replay.human_match.as_ref().map(|human_match| human_match.name(Side::Second).to_string());
        let length = replay.imported_length().unwrap_or(game.time());
        let version_for_fields = if table.source.is_some() {
            VERSION_WITH_SOURCE
        } else if damaged {
            VERSION_WITH_DAMAGED
        } else if human_opponent.is_some() {
            // Such a game is never ranked, so it does not matter how its level rises.
            VERSION_WITH_HUMAN_OPPONENT
        } else if game.has_timed_levels() {
            VERSION_WITH_TIMED_LEVELS
        } else if table.goal.is_some() || forfeit {
            VERSION_WITH_GOAL_AND_FORFEIT
        } else {
            INITIAL_VERSION
        };
        let version_for_rules = game.rules.min_format_version;

        Record {
            version: version_for_fields.max(version_for_rules),
            id: replay.id.clone().unwrap_or_default(),
            date: truncate_to_seconds(date),
            source: table.source,
            round: replay.origin.as_ref().and_then(|origin| origin.round),
            rules: table.rules.to_owned(),
            mode: table.mode.to_owned(),
            goal: table.goal,
            seed: table.seed,
            opponent: table.opponent,
            human_opponent,
            network: replay.venue() == Some(Venue::Network),
            ending,
            score: game.score,
            lines: game.lines,
            start_level: Some(replay.setup.level),
            level: game.level(),
            pieces: game.pieces_locked,
            ticks: game.ticks,
            milliseconds: Some(length.as_millis() as u64),
            keys: player.stats.key_presses,
            faults: player.stats.finesse_faults,
            attack: game.mode.is_versus().then_some(game.attack),
            custom: replay.setup.has_custom_position(),
            hints: replay.flags.contains(&ReplayFlag::Hints),
            damaged,
            forfeit,
            interrupted: replay.flags.contains(&ReplayFlag::Interrupted),
            // The recording does not show how the game was left, so the caller sets this if it applies.
            restarted: false,
            removed: false,
            splits: player.stats.splits.clone(),
        }
    }

    /// Returns the high-score table that the game belongs to.
    pub fn score_table(&self) -> ScoreTable<'_> {
        ScoreTable {
            source: self.source,
            seed: self.seed,
            rules: &self.rules,
            mode: &self.mode,
            goal: self.goal,
            opponent: self.opponent,
            human_opponent: self.human_opponent.as_deref().filter(|_| !self.is_imported()),
        }
    }

    /// Returns whether the game was played in another program.
    pub fn is_imported(&self) -> bool {
        self.source.is_some()
    }

    /// Returns whether the game is unfinished and can be continued. A network game cannot, because it would
    /// need the other player.
    pub fn can_resume(&self) -> bool {
        self.ending == Ending::Quit && !self.network
    }

    /// Returns whether the player left the game to start another, whether or not it can be resumed.
    pub fn was_ended_by_restart(&self) -> bool {
        self.restarted || self.ending == Ending::Restarted
    }

    /// Returns the number that the game is judged by: its length in ticks in a race, and otherwise its score.
    pub fn result_value(&self) -> u64 {
        match self.score_table().ranked_by() {
            RankedBy::Time => u64::from(self.ticks),
            RankedBy::Score | RankedBy::Nothing => self.score,
        }
    }

    /// Formats [`Record::result_value`] as a time or a score.
    pub fn format_result(&self) -> String {
        self.score_table().format_result(self.result_value())
    }

    /// Returns the length of the game.
    pub fn time(&self) -> Duration {
        // The length of an imported game need not be a whole number of ticks.
        match self.milliseconds.filter(|_| self.is_imported()) {
            Some(milliseconds) => Duration::from_millis(milliseconds),
            None => self.score_table().duration_of(self.ticks),
        }
    }

    /// Formats the date in the local time zone, as `2025-01-31`.
    pub fn local_day(&self) -> String {
        self.date.to_zoned(TimeZone::system()).date().to_string()
    }

    /// Formats the date and the time of day in the local time zone, as `2025-01-31 23:59`.
    pub fn local_date_and_time(&self) -> String {
        self.date.to_zoned(TimeZone::system()).strftime("%Y-%m-%d %H:%M").to_string()
    }
}
