//! Which games compete with each other.

use std::time::Duration;

use serde::Serialize;

use crate::game::rules::CLASSIC;
use crate::game::{Mode, RankedBy, Rules};
use crate::replay::Replay;
use crate::round::{Opponent, Side};
use crate::support::names;
use crate::support::text::{clock, printable};

/// Games compete only within one table.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub struct Table<'a> {
    pub seed: Option<u64>,
    pub rules: &'a str,
    pub mode: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub goal: Option<u32>,
    pub opponent: Option<Opponent>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub friend: Option<&'a str>,
}

impl Table<'_> {
    pub fn of(replay: &Replay) -> Table<'_> {
        let friend = replay.people.as_ref().map(|people| people.name(Side::Second).as_str());
        Table { friend, ..Table::without_friend(replay) }
    }

    pub fn without_friend(replay: &Replay) -> Table<'static> {
        let (rules, mode) = (replay.setup.rules.name, replay.setup.mode.name);
        Table {
            seed: replay.chosen_seed(),
            rules,
            mode,
            goal: replay.setup.goal,
            opponent: replay.opponent,
            friend: None,
        }
    }

    /// Rules that this build does not know are taken for the plain game's.
    pub fn rule_set(&self) -> &'static Rules {
        names::find(self.rules).unwrap_or(&CLASSIC)
    }

    pub fn time_of(&self, ticks: u32) -> Duration {
        self.rule_set().time_of(ticks)
    }

    /// A score or a time.
    pub fn spell(&self, figure: u64) -> String {
        if self.ranked_by() == RankedBy::Time {
            clock(self.time_of(figure as u32))
        } else {
            figure.to_string()
        }
    }

    pub fn title(&self) -> String {
        let seed = self.seed.map(|seed| format!(", seed {seed}")).unwrap_or_default();
        let opponent = match self.opponent {
            Some(Opponent::Program) => " another bot".to_owned(),
            Some(Opponent::Bot(number)) => format!(" {number}"),
            None => String::new(),
        };
        let mode = names::find::<&Mode>(self.mode);
        let goal = mode
            .zip(self.goal)
            .map(|(mode, goal)| format!(", {}", mode.spell_goal(goal)))
            .unwrap_or_default();
        let friend = self.friend.map(|name| format!(" with {name}")).unwrap_or_default();
        printable(&format!("{} {}{opponent}{friend}{goal}{seed}", self.rules, self.mode))
    }

    pub fn ranked_by(&self) -> RankedBy {
        names::find::<&Mode>(self.mode).map_or(RankedBy::Nothing, |mode| mode.ranked_by)
    }
}
