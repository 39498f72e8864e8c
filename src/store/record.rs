//! What is remembered of a game, and whether it ranks.

use std::ops::Not;
use std::time::Duration;

use jiff::Timestamp;
use jiff::tz::TimeZone;
use serde::{Deserialize, Serialize};

use super::json_lines::{Entry, to_the_second};
use super::table::Table;
use crate::game::{Mode, RankedBy, Rules};
use crate::replay::{Mark, Recording};
use crate::round::{Event, Opponent, Outcome, Seat, Side, Venue};
use crate::support::names;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::Display)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Ending {
    Lost,
    Won,
    Drawn,
    #[strum(to_string = "unfinished")]
    Quit,
    #[strum(to_string = "given up")]
    Restarted,
}

/// One line of the records file.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Record {
    pub version: u32,
    pub id: String,
    pub date: Timestamp,
    pub rules: String,
    pub mode: String,
    /// The lines or rows of a race, only if they are not the usual.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub goal: Option<u32>,
    /// The seed, only if the player chose it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub seed: Option<u64>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub opponent: Option<Opponent>,
    /// The name of the person in the second seat.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub friend: Option<String>,
    #[serde(default, skip_serializing_if = "Not::not")]
    pub network: bool,
    pub ending: Ending,
    pub score: u64,
    pub lines: u32,
    /// Older lines lack it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub start_level: Option<u32>,
    pub level: u32,
    pub pieces: u32,
    pub ticks: u32,
    /// The same time, for readers that do not know the rules' tick. Older lines lack it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub milliseconds: Option<u64>,
    #[serde(default)]
    pub keys: u32,
    #[serde(default)]
    pub faults: u32,
    /// It started from a chosen board or queue.
    #[serde(default, skip_serializing_if = "Not::not")]
    pub custom: bool,
    #[serde(default, skip_serializing_if = "Not::not")]
    pub hints: bool,
    /// One side gave up, or a bot broke down.
    #[serde(default, skip_serializing_if = "Not::not")]
    pub forfeit: bool,
    /// A timed game that was left and resumed.
    #[serde(default, skip_serializing_if = "Not::not")]
    pub interrupted: bool,
    /// It was left for a restart, though it can be resumed.
    #[serde(default, skip_serializing_if = "Not::not")]
    pub restarted: bool,
    /// Kept only for a game that was the best of its table.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub splits: Vec<u64>,
}

/// A record is written in the oldest version whose readers rank it rightly.
impl Entry for Record {
    const FILE: &str = "records.jsonl";
    const NOUN: &str = "record";
    const VERSION: u32 = 4;

    fn version(&self) -> u32 {
        self.version
    }
}

impl Record {
    /// `unfinished` is the ending of a game that is not over.
    pub fn of(Recording { replay, round }: &Recording, unfinished: Ending, date: Timestamp) -> Record {
        let (Seat { game, tally, .. }, table) = (round.first(), Table::of(replay));
        let forfeit = replay.events.iter().any(|timed| timed.event == Event::Forfeit);
        let of_fields = match table.friend {
            Some(_) => 3,
            None if table.goal.is_some() || forfeit => 2,
            None => 1,
        };
        Record {
            version: game.rules.format_version.max(of_fields),
            id: replay.id.clone().unwrap_or_default(),
            date: to_the_second(date),
            rules: table.rules.to_owned(),
            mode: table.mode.to_owned(),
            goal: table.goal,
            seed: table.seed,
            opponent: table.opponent,
            friend: table.friend.map(str::to_owned),
            network: replay.venue() == Some(Venue::Network),
            ending: match round.result() {
                Some(Outcome::Won(Side::First)) => Ending::Won,
                Some(Outcome::Won(Side::Second)) => Ending::Lost,
                Some(Outcome::Drawn) => Ending::Drawn,
                None => unfinished,
            },
            score: game.score,
            lines: game.lines,
            start_level: Some(replay.setup.level),
            level: game.level(),
            pieces: game.pieces,
            ticks: game.ticks,
            milliseconds: Some(game.time().as_millis() as u64),
            keys: tally.keys,
            faults: tally.faults,
            custom: replay.setup.is_custom(),
            hints: replay.marks.contains(&Mark::Hints),
            forfeit,
            interrupted: replay.marks.contains(&Mark::Interrupted),
            restarted: false,
            splits: tally.splits.clone(),
        }
    }

    pub fn table(&self) -> Table<'_> {
        Table {
            seed: self.seed,
            rules: &self.rules,
            mode: &self.mode,
            goal: self.goal,
            opponent: self.opponent,
            friend: self.friend.as_deref(),
        }
    }

    /// A round over a network would need the other side.
    pub fn can_resume(&self) -> bool {
        self.ending == Ending::Quit && !self.network
    }

    pub fn is_restart(&self) -> bool {
        self.restarted || self.ending == Ending::Restarted
    }

    /// It goes by the level at the end, since older lines do not have the one at the start.
    fn started_too_high(&self) -> bool {
        let (Some(rules), Some(mode)) =
            (names::find::<&Rules>(&self.rules), names::find::<&Mode>(&self.mode))
        else {
            return false;
        };
        let lines = if mode.level_rises { self.lines } else { 0 };
        let lowest_too_high = rules.fastest_level() + 1;
        rules.is_too_high_to_rank(lowest_too_high) && self.level >= rules.level_after(lowest_too_high, lines)
    }

    /// Whether a good enough result would put it in its table.
    pub fn could_rank(&self) -> bool {
        self.why_unranked().is_none() && self.table().ranked_by() != RankedBy::Nothing
    }

    /// What keeps it out of its table, whatever its result.
    pub(super) fn why_unranked(&self) -> Option<&'static str> {
        match self {
            Record { custom: true, .. } => Some("chosen board"),
            // It stops when it is decided, so its time or score says little.
            Record { friend: Some(_), .. } => Some("two players"),
            Record { hints: true, .. } => Some("hints"),
            Record { forfeit: true, .. } => Some("forfeit"),
            _ => self.started_too_high().then_some("start level"),
        }
    }

    /// Lower is better. None if the game does not rank.
    pub fn merit(&self) -> Option<u64> {
        match self.table().ranked_by() {
            _ if self.why_unranked().is_some() => None,
            RankedBy::Score => Some(u64::MAX - self.score),
            RankedBy::Time if self.ending == Ending::Won => Some(self.ticks.into()),
            _ => None,
        }
    }

    /// The figure that it ranks by.
    pub fn figure(&self) -> u64 {
        if self.table().ranked_by() == RankedBy::Time { self.ticks.into() } else { self.score }
    }

    pub fn time(&self) -> Duration {
        self.table().time_of(self.ticks)
    }

    pub fn result(&self) -> String {
        self.table().spell(self.figure())
    }

    pub fn local_day(&self) -> String {
        self.date.to_zoned(TimeZone::system()).date().to_string()
    }

    pub fn local_date(&self) -> String {
        self.date.to_zoned(TimeZone::system()).strftime("%Y-%m-%d %H:%M").to_string()
    }
}
