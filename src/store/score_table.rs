//! Identifies the high-score tables, which decide which games compete with each other.

use std::time::Duration;

use serde::Serialize;

use crate::game::rules::CLASSIC;
use crate::game::{Mode, RankedBy, Rules};
use crate::replay::{Replay, Source};
use crate::round::{Opponent, Side};
use crate::support::names;
use crate::support::text::{format_clock, printable, with_commas};

/// The key of a high-score table. Two games are compared only if all of these fields are equal.
///
/// Tables are listed in the derived order. `source` and `seed` are the first fields so that the tables of
/// imported games come last, and those with a chosen seed after those without. The rules and the mode are
/// held by name, because a newer release may have saved ones that this one lacks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub struct ScoreTable<'a> {
    /// The program and the mode in which the games were played, or `None` if they were played here.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub source: Option<Source>,
    /// The seed of the piece sequence, if the player chose it. Games with random seeds share a table.
    pub seed: Option<u64>,
    pub rules: &'a str,
    pub mode: &'a str,
    /// The number of lines or garbage rows to clear in a race (a mode that is ranked by time), or `None` if
    /// that is the mode's usual number.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub goal: Option<u32>,
    /// The bot that the games were played against, if any.
    pub opponent: Option<Opponent>,
    /// The name of the person that the games were played against, if any. Imported matches are against
    /// many people, so they share a table that has no name here.
    #[serde(rename = "friend", skip_serializing_if = "Option::is_none")]
    pub human_opponent: Option<&'a str>,
}

impl ScoreTable<'_> {
    /// Returns the table that a game belongs to.
    pub fn for_game(replay: &Replay) -> ScoreTable<'_> {
        let human_match = replay.human_match.as_ref().filter(|_| replay.origin.is_none());
        let opponent_name = human_match.map(|human_match| human_match.name(Side::Second).as_str());
        ScoreTable { human_opponent: opponent_name, ..ScoreTable::without_human_opponent(replay) }
    }

    /// Works like [`ScoreTable::for_game`], but leaves out the name of any human opponent, so that the result
    /// does not borrow from the replay.
    pub fn without_human_opponent(replay: &Replay) -> ScoreTable<'static> {
        ScoreTable {
            source: replay.origin.as_ref().map(|origin| origin.source),
            seed: replay.chosen_seed(),
            rules: replay.setup.rules.name,
            mode: replay.setup.mode.name,
            goal: replay.setup.custom_goal,
            opponent: replay.opponent,
            human_opponent: None,
        }
    }

    /// Returns the table's rule set, or this program's default one, `classic`, if this release has none of
    /// that name.
    pub fn rule_set(&self) -> &'static Rules {
        names::find(self.rules).unwrap_or(&CLASSIC)
    }

    /// Returns what the table's games are ranked by. A mode that this release does not know has no ranking.
    pub fn ranked_by(&self) -> RankedBy {
        names::find::<&Mode>(self.mode).map_or(RankedBy::Nothing, |mode| mode.ranked_by)
    }

    /// Returns whether the table ranks imported games by a score that their own program did not give them.
    pub fn ranks_by_substitute_score(&self) -> bool {
        self.ranked_by() == RankedBy::Score && self.source.is_some_and(|source| !source.has_own_score())
    }

    /// Converts ticks, the steps in which a game counts time, into a duration under the table's rules.
    pub fn duration_of(&self, ticks: u32) -> Duration {
        self.rule_set().duration_of(ticks)
    }

    /// Formats the result of a game in this table, which is a number of ticks in a race and otherwise a
    /// score.
    pub fn format_result(&self, result: u64) -> String {
        match self.ranked_by() {
            RankedBy::Time => format_clock(self.duration_of(result as u32)),
            RankedBy::Score | RankedBy::Nothing => result.to_string(),
        }
    }

    /// Works like [`ScoreTable::format_result`], but writes a large score with commas.
    pub fn format_result_with_commas(&self, result: u64) -> String {
        match self.ranked_by() {
            RankedBy::Time => self.format_result(result),
            RankedBy::Score | RankedBy::Nothing => with_commas(result),
        }
    }

    /// Returns the table's heading, such as "modern sprint, 20 lines, seed 7". The names come from a file, so
    /// any control codes in them are escaped.
    pub fn title(&self) -> String {
        let mut title = match self.source {
            Some(source) => source.title().to_owned(),
            None => format!("{} {}", self.rules, self.mode),
        };
        // TETR.IO's custom games can have several kinds of goal.
        if self.source == Some(Source::TetrioCustom) {
            title += &format!(", {}", self.mode);
        }
        if let Some(opponent) = self.opponent {
            title += &format!(" {opponent}");
        }
        if let Some(name) = self.human_opponent {
            title += &format!(" with {name}");
        }
        if let Some(goal) = self.goal
            && let Some(mode) = names::find::<&Mode>(self.mode)
        {
            title += &format!(", {}", mode.format_goal(goal));
        }
        if let Some(seed) = self.seed {
            title += &format!(", seed {seed}");
        }
        printable(&title)
    }
}
