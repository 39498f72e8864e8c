//! [`GameChoice`], the game that the player has chosen in the menu or on the command line, and how a new game
//! is made from it.
//!
//! A [`Replay`] is a game's [`Setup`] (its rules, mode, seed and starting board) with the inputs that were
//! played. A new game is represented as a replay that has no inputs yet.

use jiff::Timestamp;
use jiff::tz::TimeZone;

use crate::config::Config;
use crate::game::rules::CLASSIC;
use crate::game::{Mode, Rules, Setup};
use crate::replay::{Replay, ReplayFlag};
use crate::round::{MatchScore, Opponent};

/// The rules, mode and options of the games to come.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct GameChoice {
    pub rules: &'static Rules,
    pub mode: &'static Mode,
    /// The size of the mode's goal, such as a number of lines, or `None` for the mode's default.
    pub goal: Option<u32>,
    /// The start level under the chosen rules.
    pub level: u32,
    /// The start level that is remembered for a change of rules. The `nes` rules have a different range of
    /// levels from all others, so the player has one start level for `nes` and one for the rest. `level`
    /// holds the one that applies now, and this holds the other.
    pub level_for_other_rules: u32,
    /// The random seed from the command line, or `None` to give each game a new one.
    pub seed: Option<u64>,
    /// The opponent in a versus game.
    pub opponent: Opponent,
    /// The number of games that a player must win to win a match against an opponent.
    pub first_to: u32,
}

impl From<&Config> for GameChoice {
    fn from(config: &Config) -> GameChoice {
        let bot_strength = config.opponent.number;
        // The two levels are first filled in for `CLASSIC`, which is this program's own default rule set and
        // not the NES rules. `with_rules` swaps them if the configured rules are `nes`.
        let under_classic_rules = GameChoice {
            rules: &CLASSIC,
            mode: config.mode,
            goal: None,
            level: config.level.number,
            level_for_other_rules: config.nes_level.number,
            seed: None,
            opponent: Opponent::Bot(bot_strength),
            first_to: MatchScore::DEFAULT_FIRST_TO,
        };
        under_classic_rules.with_rules(config.rules)
    }
}

impl GameChoice {
    /// Returns the name that people see for this kind of game, such as "Modern sprint".
    pub fn title(self) -> String {
        format!("{} {}", self.rules.title, self.mode.title.to_lowercase())
    }

    /// Returns this choice with other rules. If those have a different range of levels, the start level
    /// becomes the one that was last chosen for that range.
    ///
    /// One of the [`Rules::TETRIO_VARIANTS`], which practice from an imported game can have, is replaced by
    /// its ordinary rule set. The variant has the same name, so its games would otherwise rank beside the
    /// others.
    pub fn with_rules(mut self, rules: &'static Rules) -> GameChoice {
        let rules = rules.without_variant();
        if rules.start_levels() != self.rules.start_levels() {
            std::mem::swap(&mut self.level, &mut self.level_for_other_rules);
        }
        GameChoice { rules, ..self }
    }

    /// Returns this choice with the rules, mode, goal and level of `setup`.
    pub fn with_settings_of(self, setup: &Setup) -> GameChoice {
        GameChoice {
            mode: setup.mode,
            goal: setup.custom_goal,
            level: setup.level,
            ..self.with_rules(setup.rules)
        }
    }

    /// Changes this choice to the game of `replay`, so that a restart plays the same kind of game. The
    /// replay's seed is not taken over, because later games should have other pieces. If the replay has no
    /// bot, the chosen opponent stays as it is.
    pub fn update_from_replay(&mut self, replay: &Replay) {
        let opponent = replay.opponent.unwrap_or(self.opponent);
        *self = GameChoice { opponent, ..self.with_settings_of(&replay.setup) };
    }

    /// Returns the game that a restart of `current` begins.
    ///
    /// A game on a custom board starts again from that board, and any other is followed by a new game of this
    /// choice. The pieces are the same again if the player chose the seed.
    pub fn game_after_restart(self, current: &Replay) -> Replay {
        let setup = &current.setup;
        let chosen_seed = current.chosen_seed();
        if !setup.has_custom_position() {
            return GameChoice { seed: self.seed.or(chosen_seed), ..self }.new_game();
        }
        // If the board was taken from the middle of a game, its setup has that game's seed and the number of
        // pieces to skip, so that the same pieces follow. The seed is then kept.
        let is_from_mid_game = setup.skipped_pieces > 0;
        let seed = if chosen_seed.is_some() || is_from_mid_game { setup.seed } else { rand::random() };
        let flags = seed_flags(chosen_seed.is_some());
        // The DAS charge is how long a move key had been held when `current` began, which says nothing about
        // the new game.
        let new_setup = Setup { seed, das_charge_ticks: 0, ..setup.clone() };
        Replay { flags, opponent: current.opponent, ..Replay::from(new_setup) }
    }

    /// Returns this choice with rules under which one person can play its mode. That person plays versus
    /// against a bot, which needs rules that send garbage. If the chosen rules do not suit the mode, the
    /// first rule set that does is taken. A goal that equals the mode's default becomes `None`.
    pub fn with_compatible_rules(self) -> GameChoice {
        let mut candidates = [self.rules].into_iter().chain(Rules::ALL);
        let rules =
            candidates.find(|rules| self.mode.check_rules_for_one_human(rules).is_ok()).unwrap_or(self.rules);
        GameChoice { goal: self.mode.normalise_custom_goal(self.goal), ..self.with_rules(rules) }
    }

    /// Returns a new game for one person. It has the rule set's default DAS and other handling settings, so
    /// the caller still has to apply the player's.
    pub fn new_game(self) -> Replay {
        self.with_compatible_rules().new_game_with_chosen_rules()
    }

    /// Like [`GameChoice::new_game`], but keeps the chosen rules even if one person cannot play the mode
    /// under them.
    pub fn new_game_with_chosen_rules(self) -> Replay {
        let GameChoice { rules, mode, goal, level, .. } = self;
        let seed =
            if mode.is_daily { daily_seed(Timestamp::now()) } else { self.seed.unwrap_or(rand::random()) };
        let has_chosen_seed = self.seed.is_some() && !mode.is_daily;
        let flags = seed_flags(has_chosen_seed);
        let opponent = mode.is_versus().then_some(self.opponent);
        let setup = Setup { custom_goal: goal, level, ..Setup::new(rules, mode, seed) };
        Replay { flags, opponent, ..Replay::from(setup) }
    }
}

/// Returns the flags for the replay of a new game. They note a chosen seed, because the player may then know
/// the pieces in advance.
fn seed_flags(has_chosen_seed: bool) -> Vec<ReplayFlag> {
    if has_chosen_seed { vec![ReplayFlag::ChosenSeed] } else { Vec::new() }
}

/// Returns the seed of the daily game, which is the same all over the world: the date in UTC, as YYYYMMDD.
fn daily_seed(now: Timestamp) -> u64 {
    let date = now.to_zoned(TimeZone::UTC).date();
    let year = date.year() as u64;
    let month = date.month() as u64;
    let day = date.day() as u64;
    year * 10_000 + month * 100 + day
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::app::MatchPlan;
    use crate::game::Game;
    use crate::game::mode::SPRINT;
    use crate::game::rules::LEAGUE;
    use crate::round::Venue;

    #[test]
    fn resuming_a_solo_game_keeps_the_chosen_opponent() {
        let mut choice = GameChoice { opponent: Opponent::Bot(7), ..GameChoice::from(&Config::default()) };
        choice.update_from_replay(&Replay::from(Setup::default()));
        assert_eq!(choice.opponent, Opponent::Bot(7));
    }

    #[test]
    fn practice_under_a_tetrio_variant_restarts_under_it_but_leads_to_no_other_game_under_it() {
        for &variant in Rules::TETRIO_VARIANTS {
            let practice = Replay::from(Game::new(&Setup::new(variant, &SPRINT, 1)).to_practice_setup(1));
            let config = Config::default();
            let mut choice = GameChoice::from(&config);
            choice.update_from_replay(&practice);
            assert_eq!(choice.game_after_restart(&practice).setup.rules, variant);
            assert_eq!(GameChoice { mode: &SPRINT, ..choice }.new_game().setup.rules, &LEAGUE);

            let mut plan = MatchPlan::from(&config);
            plan.adopt_solo_choice(choice, &config);
            assert_eq!(plan.new_round(Venue::Network, plan.initial_score()).setup.rules, &LEAGUE);
        }
    }

    #[test]
    fn the_daily_seed_is_the_date_in_utc() {
        let first_of_march_in_tokyo = "2027-03-01T01:00:00+09:00".parse().unwrap();
        assert_eq!(daily_seed(first_of_march_in_tokyo), 20270228);
    }
}
