//! What the player asks to play.

use jiff::Timestamp;
use jiff::tz::TimeZone;

use crate::config::Config;
use crate::game::rules::CLASSIC;
use crate::game::{Mode, Rules, Setup};
use crate::replay::{Mark, Replay};
use crate::round::{Opponent, Series};

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Choice {
    pub rules: &'static Rules,
    pub mode: &'static Mode,
    /// None for the mode's usual one.
    pub goal: Option<u32>,
    pub level: u32,
    /// The start level for rules whose levels are not these ones'.
    pub other_level: u32,
    /// Only the command line chooses one. None for fresh pieces in each game.
    pub seed: Option<u64>,
    pub opponent: Opponent,
    /// The rounds that win a match.
    pub first_to: u32,
}

impl From<&Config> for Choice {
    fn from(&Config { rules, mode, level, nes_level, opponent, .. }: &Config) -> Choice {
        let choice = Choice {
            rules: &CLASSIC,
            mode,
            goal: None,
            level: level.0,
            other_level: nes_level.0,
            seed: None,
            opponent: Opponent::Bot(opponent.0),
            first_to: Series::USUAL,
        };
        choice.under(rules)
    }
}

impl Choice {
    /// Under other rules. Its level stays, unless they have other levels.
    pub fn under(mut self, rules: &'static Rules) -> Choice {
        if rules.start_levels() != self.rules.start_levels() {
            std::mem::swap(&mut self.level, &mut self.other_level);
        }
        Choice { rules, ..self }
    }

    /// With the rules, mode, goal and level of a game.
    pub fn as_in(self, &Setup { rules, mode, goal, level, .. }: &Setup) -> Choice {
        Choice { mode, goal, level, ..self.under(rules) }
    }

    /// Becomes the choice of this game, but for its seed, which no other game should inherit.
    pub fn follow(&mut self, replay: &Replay) {
        let opponent = replay.opponent.unwrap_or(Opponent::Bot(1));
        *self = Choice { opponent, ..self.as_in(&replay.setup) };
    }

    /// The same again: a position from its start, or a new game. It has the same pieces only if they were chosen.
    pub fn again(self, replay: &Replay) -> Replay {
        let (setup, chosen) = (&replay.setup, replay.chosen_seed());
        if !setup.is_custom() {
            return Choice { seed: self.seed.or(chosen), ..self }.new_game();
        }
        // A position from the middle of a game goes on with that game's pieces.
        let seed = if chosen.is_some() || setup.skip > 0 { setup.seed } else { rand::random() };
        let marks = Vec::from_iter(chosen.map(|_| Mark::ChosenSeed));
        Replay { marks, opponent: replay.opponent, ..Setup { seed, charged: 0, ..setup.clone() }.into() }
    }

    /// With the first rules that the mode can be played under, if these do not suit it, and with
    /// a goal only if it makes a difference.
    pub fn suited(self) -> Choice {
        let rules = [self.rules].into_iter().chain(Rules::ALL).find(|rules| self.mode.check(rules).is_ok());
        Choice { goal: self.mode.unusual_goal(self.goal), ..self.under(rules.unwrap_or(self.rules)) }
    }

    /// A game that has not begun, with the rule set's own handling.
    pub fn new_game(self) -> Replay {
        self.suited().dealt()
    }

    /// As [`Choice::new_game`], under these rules whatever the mode.
    pub fn dealt(self) -> Replay {
        let Choice { rules, mode, goal, level, seed: chosen, opponent, .. } = self;
        let seed = if mode.daily { daily_seed(Timestamp::now()) } else { chosen.unwrap_or(rand::random()) };
        let marks = if chosen.is_some() && !mode.daily { vec![Mark::ChosenSeed] } else { Vec::new() };
        let setup = Setup { rules, mode, goal, level, seed, ..Setup::default() };
        Replay { marks, opponent: mode.has_rival().then_some(opponent), ..setup.into() }
    }
}

/// The UTC date as the number YYYYMMDD.
fn daily_seed(now: Timestamp) -> u64 {
    let date = now.to_zoned(TimeZone::UTC).date();
    date.year() as u64 * 10_000 + date.month() as u64 * 100 + date.day() as u64
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_daily_seed_is_the_date_in_utc() {
        assert_eq!(super::daily_seed("2027-03-01T01:00:00+09:00".parse().unwrap()), 20270228);
    }
}
