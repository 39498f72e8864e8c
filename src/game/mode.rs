//! The modes: what a game is played for.

use std::time::Duration;

use super::Rules;
use crate::support::text::count_with_noun;

pub const MAX_GOAL: u32 = 1000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Goal {
    None,
    Lines(u32),
    Time(Duration),
    /// Rows of garbage to clear.
    Garbage(u32),
    /// A rival, whose game must be lost first.
    Outlast,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RankedBy {
    Score,
    /// Only games that reach the goal rank.
    Time,
    Nothing,
}

#[derive(Debug, PartialEq, Eq)]
pub struct Mode {
    pub name: &'static str,
    pub summary: &'static str,
    pub goal: Goal,
    pub ranked_by: RankedBy,
    pub has_level_ups: bool,
    /// Starts with a countdown and shows a clock.
    pub is_timed: bool,
    /// The seed is the date.
    pub is_daily: bool,
    /// Nothing falls by itself, and a full board is emptied instead of ending the game.
    pub is_sandbox: bool,
    /// A piece that rests does not lock until it is dropped.
    pub waits_for_drop: bool,
}

pub const ENDLESS: Mode = Mode {
    name: "endless",
    summary: "play until the board is full",
    goal: Goal::None,
    ranked_by: RankedBy::Score,
    has_level_ups: true,
    is_timed: false,
    is_daily: false,
    is_sandbox: false,
    waits_for_drop: false,
};

pub const MARATHON: Mode =
    Mode { name: "marathon", summary: "150 lines, for score", goal: Goal::Lines(150), ..ENDLESS };

pub const SPRINT: Mode = Mode {
    name: "sprint",
    summary: "40 lines, for time",
    goal: Goal::Lines(40),
    ranked_by: RankedBy::Time,
    has_level_ups: false,
    is_timed: true,
    ..ENDLESS
};

pub const ULTRA: Mode = Mode {
    name: "ultra",
    summary: "2 minutes, for score",
    goal: Goal::Time(Duration::from_secs(120)),
    is_timed: true,
    ..ENDLESS
};

pub const DIG: Mode = Mode {
    name: "dig",
    summary: "18 rows of garbage, for time",
    goal: Goal::Garbage(18),
    has_level_ups: true,
    ..SPRINT
};

pub const DAILY: Mode =
    Mode { name: "daily", summary: "today's sprint, the same for everyone", is_daily: true, ..SPRINT };

pub const PRACTICE: Mode = Mode {
    name: "practice",
    summary: "no gravity and no end",
    ranked_by: RankedBy::Nothing,
    is_sandbox: true,
    ..ENDLESS
};

/// No file holds such a game, so it is not among [`Mode::ALL`].
pub const TRAINING: Mode = Mode { name: "training", waits_for_drop: true, ..PRACTICE };
pub const VERSUS: Mode = Mode {
    name: "versus",
    summary: "outlast a bot or a friend",
    goal: Goal::Outlast,
    has_level_ups: true,
    ..SPRINT
};

/// The reason why a mode cannot be played as a match under some rule set. The fields hold names.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ModeError {
    #[error("{mode} has no winner, so it makes no match; use versus or a race")]
    NoWinner { mode: &'static str },
    #[error("{rules} is for one player; any other rules make a match")]
    SinglePlayerRules { rules: &'static str },
    #[error("{mode} needs modern rules against the bot: {rules} has no attack to send")]
    NoAttackTable { mode: &'static str, rules: &'static str },
}

impl strum::VariantArray for &'static Mode {
    const VARIANTS: &'static [Self] = &Mode::ALL;
}

impl From<&Mode> for &'static str {
    fn from(mode: &Mode) -> &'static str {
        mode.name
    }
}

impl Mode {
    pub const ALL: [&'static Mode; 8] =
        [&ENDLESS, &MARATHON, &SPRINT, &ULTRA, &DIG, &DAILY, &PRACTICE, &VERSUS];

    pub fn is_versus(&self) -> bool {
        self.goal == Goal::Outlast
    }

    /// Its own lines or rows, if it is a race in which a player may choose another number.
    pub fn default_goal_size(&self) -> Option<u32> {
        match self.goal {
            Goal::Lines(count) | Goal::Garbage(count)
                if self.ranked_by == RankedBy::Time && !self.is_daily =>
            {
                Some(count)
            }
            _ => None,
        }
    }

    /// A chosen goal as a game holds it: None if the mode takes none, or has that one anyway.
    pub fn normalise_custom_goal(&self, chosen: Option<u32>) -> Option<u32> {
        chosen.filter(|&goal| self.default_goal_size().is_some_and(|usual| usual != goal))
    }

    /// "20 lines" or "100 rows".
    pub fn format_goal(&self, count: u32) -> String {
        count_with_noun(count, if matches!(self.goal, Goal::Garbage(_)) { "row" } else { "line" })
    }

    /// It is for more than playing until the board is full.
    pub fn has_goal_or_is_sandbox(&self) -> bool {
        self.goal != Goal::None || self.is_sandbox
    }

    /// Two people can play it under these rules, for garbage or as a race.
    pub fn check_rules_for_two_humans(&self, rules: &Rules) -> Result<(), ModeError> {
        if self.ranked_by == RankedBy::Nothing {
            return Err(ModeError::NoWinner { mode: self.name });
        }
        if !rules.allows_two_players() {
            return Err(ModeError::SinglePlayerRules { rules: rules.name });
        }
        Ok(())
    }

    /// A match against a bot needs rules with attack.
    pub fn check_rules_for_one_human(&self, rules: &Rules) -> Result<(), ModeError> {
        if self.is_versus() && !rules.attack.has_table() {
            return Err(ModeError::NoAttackTable { mode: self.name, rules: rules.name });
        }
        Ok(())
    }
}
