//! What two people have asked to play, and the rounds that come of it.

use std::env;

use super::Choice;
use crate::config::Config;
use crate::game::mode::VERSUS;
use crate::game::rules::{CLASSIC, MODERN};
use crate::game::{Personal, Setup};
use crate::net::Terms;
use crate::replay::Replay;
use crate::round::{Name, People, Series, Side, Venue};

#[derive(Clone)]
pub struct MatchPlan {
    pub choice: Choice,
    /// An empty one stands for the usual.
    pub names: [Name; 2],
    /// None for the same as the first player's.
    pub second_level: Option<u32>,
}

impl From<&Config> for MatchPlan {
    fn from(config: &Config) -> MatchPlan {
        let choice = Choice { mode: &VERSUS, ..Choice::from(config).under(&MODERN) };
        MatchPlan { choice, names: [config.name.clone(), config.second_name.clone()], second_level: None }
    }
}

impl MatchPlan {
    pub fn of(replay: &Replay, people: &People) -> MatchPlan {
        let (seed, first_to) = (replay.chosen_seed(), people.series.first_to);
        let choice = Choice { seed, first_to, ..Choice::from(&Config::default()).as_in(&replay.setup) };
        MatchPlan { choice, names: people.names.clone(), second_level: Some(people.second.level) }
    }

    /// Takes the rules and level that a player has chosen for themselves, unless a match has been set up already.
    /// The plain game's are no choice.
    pub fn follow(&mut self, alone: Choice, config: &Config) {
        let is_untouched = self.choice == MatchPlan::from(config).choice;
        if is_untouched && alone.rules != &CLASSIC && alone.rules.seats_two() {
            self.choice = Choice { level: alone.level, ..self.choice.under(alone.rules) };
        }
    }

    /// The host's game, under this plan's own name. A level of one's own counts only in versus.
    pub fn as_guest(&self, host: &Terms, own_level: Option<u32>) -> MatchPlan {
        let Setup { rules, mode, level: hosts_level, .. } = host.setup;
        let level = if mode.has_rival() {
            rules.start_level_near(own_level.unwrap_or(host.rival_level))
        } else {
            hosts_level
        };
        let choice = Choice { level, seed: None, first_to: host.first_to, ..self.choice.as_in(&host.setup) };
        MatchPlan {
            choice,
            names: [self.name(Side::First), host.name.clone()],
            second_level: Some(hosts_level),
        }
    }

    /// What the other side is told of one of this plan's rounds.
    pub fn terms(&self, round: &Replay) -> Terms {
        let (name, first_to) = (self.name(Side::First), self.choice.first_to);
        Terms { setup: round.setup.clone(), name, first_to, rival_level: self.second_level() }
    }

    pub fn name(&self, side: Side) -> Name {
        let login = || env::var(if cfg!(windows) { "USERNAME" } else { "USER" }).unwrap_or_default();
        match side {
            Side::First => self.names[0].or(&login()).or("player"),
            Side::Second => Name::of_friend(self.names[1].as_str()),
        }
    }

    pub fn second_level(&self) -> u32 {
        let Choice { rules, mode, level, .. } = self.choice;
        rules.start_level_near(self.second_level.filter(|_| mode.has_rival()).unwrap_or(level))
    }

    pub fn series(&self) -> Series {
        Series::first_to(self.choice.first_to)
    }

    /// A round that has not begun, with the first seat as its host and the rule set's own handling.
    pub fn round(&self, venue: Venue, series: Series) -> Replay {
        let alone = self.choice.dealt();
        let second = Personal { level: self.second_level(), ..alone.setup.personal() };
        let names = Side::BOTH.map(|side| self.name(side));
        Replay {
            opponent: None,
            people: Some(People { venue, host: Side::First, names, second, series }),
            ..alone
        }
    }
}
