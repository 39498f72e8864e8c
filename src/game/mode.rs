//! The *modes*, which say what a game is played for: the highest score, the fastest 40 lines, and so on.
//!
//! A mode is independent of the rule set, which says how pieces move. *Garbage* is grey rows that rise from
//! the floor, a *race* is a mode that is played for the shortest time, and a *match* is played against an
//! opponent.

use std::time::Duration;

use super::Rules;
use crate::support::text::count_with_noun;

/// The largest number of lines or rows that a player can choose as the goal of a race.
pub const MAX_GOAL: u32 = 1000;

/// What wins a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Goal {
    /// The game cannot be won.
    None,
    /// The player must clear this many lines.
    Lines(u32),
    /// The player must survive for this long.
    Time(Duration),
    /// The player must clear this many rows of garbage.
    Garbage(u32),
    /// The player must survive for longer than an opponent.
    OutlastOpponent,
}

/// What the high scores of a mode are sorted by.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RankedBy {
    Score,
    /// The shortest time is best, and only games that reach the goal are ranked. In versus, that is the
    /// quickest win.
    Time,
    /// The mode has no high scores.
    Nothing,
}

#[derive(Debug, PartialEq, Eq)]
pub struct Mode {
    /// The name by which flags, settings and saved files refer to the mode.
    pub name: &'static str,
    /// The name that people see, such as "Endless".
    pub title: &'static str,
    /// One or two sentences that tell a beginner what the mode is like, for the menu and the help.
    pub summary: &'static str,
    pub goal: Goal,
    pub ranked_by: RankedBy,
    /// Whether the level rises, and with it the speed. Clearing lines raises it, unless the
    /// [`VersusRevision`](super::VersusRevision) says otherwise.
    pub has_level_ups: bool,
    /// Whether the game starts with a countdown and shows a clock.
    pub is_timed: bool,
    /// Whether the random seed is today's date, so that everyone gets the same pieces.
    pub is_daily: bool,
    /// Whether there is no gravity and no losing. A board that fills up is emptied.
    pub is_practice: bool,
    /// Whether a piece that has landed stays movable until it is hard-dropped.
    pub locks_only_on_hard_drop: bool,
}

pub const ENDLESS: Mode = Mode {
    name: "endless",
    title: "Endless",
    summary: "Play for a high score until the stack reaches the top.",
    goal: Goal::None,
    ranked_by: RankedBy::Score,
    has_level_ups: true,
    is_timed: false,
    is_daily: false,
    is_practice: false,
    locks_only_on_hard_drop: false,
};

pub const MARATHON: Mode = Mode {
    name: "marathon",
    title: "Marathon",
    summary: "Clear 150 lines and score as many points as you can.",
    goal: Goal::Lines(150),
    ..ENDLESS
};

pub const SPRINT: Mode = Mode {
    name: "sprint",
    title: "Sprint",
    summary: "Clear 40 lines as fast as you can.",
    goal: Goal::Lines(40),
    ranked_by: RankedBy::Time,
    has_level_ups: false,
    is_timed: true,
    ..ENDLESS
};

pub const ULTRA: Mode = Mode {
    name: "ultra",
    title: "Ultra",
    summary: "Score as many points as you can in 2 minutes.",
    goal: Goal::Time(Duration::from_secs(120)),
    is_timed: true,
    ..ENDLESS
};

pub const DIG: Mode = Mode {
    name: "dig",
    title: "Dig",
    summary: "Clear 18 lines of garbage as fast as you can. Each is a grey row with one gap to fill.",
    goal: Goal::Garbage(18),
    has_level_ups: true,
    ..SPRINT
};

pub const DAILY: Mode = Mode {
    name: "daily",
    title: "Daily",
    summary: "Everyone gets the same pieces, which change each day. Clear 40 lines as fast as you can.",
    is_daily: true,
    ..SPRINT
};

pub const PRACTICE: Mode = Mode {
    name: "practice",
    title: "Practice",
    summary: "Take your time: pieces do not fall by themselves, you can undo moves, and you cannot lose.",
    ranked_by: RankedBy::Nothing,
    is_practice: true,
    ..ENDLESS
};

pub const VERSUS: Mode = Mode {
    name: "versus",
    title: "Versus",
    summary: "Outlast the computer or a friend. Clearing lines pushes grey garbage rows onto your \
              opponent's board.",
    goal: Goal::OutlastOpponent,
    has_level_ups: true,
    ..SPRINT
};

/// The mode in which training exercises and retries are played. It is not offered with the others and is
/// never saved, so it is not in [`Mode::ALL`].
pub const TRAINING: Mode =
    Mode { name: "training", title: "Training", locks_only_on_hard_drop: true, ..PRACTICE };

/// The reason why a mode cannot be played as a match under some rule set. The fields hold the names of the
/// mode and the rule set.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ModeError {
    #[error("{mode} has no winner, so two people cannot play it; choose a mode such as versus or sprint")]
    NoWinner { mode: &'static str },
    #[error("{rules} rules are for one player only; choose other rules for a match")]
    SinglePlayerRules { rules: &'static str },
    #[error("{mode} against the computer needs modern rules or league rules, not {rules}")]
    NoAttackTable { mode: &'static str, rules: &'static str },
}

// These two traits let flags, settings and menus list the modes and parse their names, as they do for the
// variants of an enum.
impl strum::VariantArray for &'static Mode {
    const VARIANTS: &'static [Self] = &Mode::ALL;
}

impl From<&Mode> for &'static str {
    fn from(mode: &Mode) -> &'static str {
        mode.name
    }
}

impl Mode {
    /// The modes that a player can choose, in the order of the menu.
    pub const ALL: [&'static Mode; 8] =
        [&ENDLESS, &MARATHON, &SPRINT, &ULTRA, &DIG, &DAILY, &PRACTICE, &VERSUS];

    pub fn is_versus(&self) -> bool {
        self.goal == Goal::OutlastOpponent
    }

    /// Returns the default number of lines or rows in a race whose length the player can choose, which is any
    /// race but the daily one. It is `None` for every other mode.
    pub fn default_goal_size(&self) -> Option<u32> {
        if self.ranked_by != RankedBy::Time || self.is_daily {
            return None;
        }
        match self.goal {
            Goal::Lines(size) | Goal::Garbage(size) => Some(size),
            Goal::None | Goal::Time(_) | Goal::OutlastOpponent => None,
        }
    }

    /// Returns the size of goal that a player has `chosen`, or `None` if the choice makes no difference
    /// because it is the default or the mode's goal is fixed. A sprint with a chosen goal of 40 lines thus
    /// counts as the same game as an ordinary sprint.
    pub fn normalise_custom_goal(&self, chosen: Option<u32>) -> Option<u32> {
        let default_size = self.default_goal_size()?;
        chosen.filter(|&size| size != default_size)
    }

    /// Formats the size of a goal with its unit, such as "20 lines" or "100 rows".
    pub fn format_goal(&self, size: u32) -> String {
        let unit = if matches!(self.goal, Goal::Garbage(_)) { "row" } else { "line" };
        count_with_noun(size, unit)
    }

    /// Returns whether this is the default mode, which has no goal and is not practice.
    pub fn is_endless(&self) -> bool {
        self.goal == Goal::None && !self.is_practice
    }

    /// Checks that two humans can play this mode against each other under `rules`.
    pub fn check_rules_for_two_humans(&self, rules: &Rules) -> Result<(), ModeError> {
        // A mode that ranks by neither score nor time gives no way to compare the two players.
        if self.ranked_by == RankedBy::Nothing {
            return Err(ModeError::NoWinner { mode: self.name });
        }
        if !rules.allows_two_players() {
            return Err(ModeError::SinglePlayerRules { rules: rules.name });
        }
        Ok(())
    }

    /// Checks that one human can play this mode under `rules`. Versus is then played against the bot, which
    /// needs rules that say how much garbage each kind of line clear sends.
    pub fn check_rules_for_one_human(&self, rules: &Rules) -> Result<(), ModeError> {
        if self.is_versus() && !rules.attack.has_table() {
            return Err(ModeError::NoAttackTable { mode: self.name, rules: rules.name });
        }
        Ok(())
    }
}
