//! [`MatchPlan`], the settings of a match between two humans, and how each of its rounds is made from them.
//!
//! A match is a series of *rounds*, each of which is one game for both players. The two play at one keyboard
//! or over a network, which is the match's [`Venue`]. A match is either *versus*, in which cleared lines
//! attack the other board, or a *race*, in which both play the same solo mode side by side. Only in versus
//! can the two start at different levels.

use std::env;

use super::GameChoice;
use crate::config::Config;
use crate::game::PlayerSetup;
use crate::game::mode::VERSUS;
use crate::game::rules::{CLASSIC, MODERN};
use crate::net::MatchTerms;
use crate::replay::Replay;
use crate::round::{HumanMatch, MatchScore, PlayerName, Side, Venue};

/// What a match is played with, and by whom. The first player is the user of this copy of the program, so in
/// a network match each machine has its own player first.
#[derive(Clone)]
pub struct MatchPlan {
    /// The rules, the mode, the first player's start level, and `first_to`, the number of rounds that win the
    /// match.
    pub game: GameChoice,
    /// The names as they were entered. [`MatchPlan::name`] replaces an empty one with a default.
    pub names: [PlayerName; 2],
    /// The second player's start level, or `None` for the same level as the first player's.
    pub second_level: Option<u32>,
}

/// The default match is versus under the modern rules.
impl From<&Config> for MatchPlan {
    fn from(config: &Config) -> MatchPlan {
        MatchPlan {
            game: GameChoice { mode: &VERSUS, ..GameChoice::from(config).with_rules(&MODERN) },
            names: [config.name.clone(), config.second_name.clone()],
            second_level: None,
        }
    }
}

impl MatchPlan {
    /// Returns the plan of the match that a saved round belongs to, so that the match can be continued.
    /// `human_match` is the part of `replay` that describes the two players and their score.
    pub fn from_saved_round(replay: &Replay, human_match: &HumanMatch) -> MatchPlan {
        let game = GameChoice::from(&Config::default()).with_settings_of(&replay.setup);
        MatchPlan {
            // The seed is kept only if a player chose it. With `None`, each round gets a random one.
            game: GameChoice { seed: replay.chosen_seed(), first_to: human_match.score.first_to, ..game },
            names: human_match.names.clone(),
            second_level: Some(human_match.second_setup.level),
        }
    }

    /// Copies the rules and level of the player's solo games, unless they have already changed the plan.
    ///
    /// [`CLASSIC`] is this program's default rule set for solo games. Playing it does not show that the
    /// player prefers it, so it is not copied.
    pub fn adopt_solo_choice(&mut self, solo: GameChoice, config: &Config) {
        let is_default_plan = self.game == MatchPlan::from(config).game;
        if is_default_plan && solo.rules != &CLASSIC && solo.rules.allows_two_players() {
            self.game = GameChoice { level: solo.level, ..self.game.with_rules(solo.rules) };
        }
    }

    /// Returns the plan of a guest who joins a network match. `offer` has the host's name, and the rules,
    /// mode and levels that the host has sent. Those replace the guest's own choices.
    ///
    /// In versus, the guest starts at `requested_level`, or else at the level that the host has proposed.
    pub fn adapted_to_host(&self, offer: &MatchTerms, requested_level: Option<u32>) -> MatchPlan {
        let level = if offer.setup.mode.is_versus() {
            offer.setup.rules.nearest_start_level(requested_level.unwrap_or(offer.opponent_level))
        } else {
            offer.setup.level
        };
        MatchPlan {
            game: GameChoice {
                level,
                // Every round uses the seed that the host sends for it.
                seed: None,
                first_to: offer.first_to,
                ..self.game.with_settings_of(&offer.setup)
            },
            names: [self.name(Side::First), offer.name.clone()],
            second_level: Some(offer.setup.level),
        }
    }

    /// Returns the settings that are sent over the network to propose `round` to the other player.
    pub fn terms_for_round(&self, round: &Replay) -> MatchTerms {
        MatchTerms {
            setup: round.setup.clone(),
            name: self.name(Side::First),
            first_to: self.game.first_to,
            opponent_level: self.effective_second_level(),
        }
    }

    /// Returns the name to show for a player. The first player's defaults to their login name.
    pub fn name(&self, side: Side) -> PlayerName {
        match side {
            Side::First => {
                let login_variable = if cfg!(windows) { "USERNAME" } else { "USER" };
                let login_name = env::var(login_variable).unwrap_or_default();
                self.names[0].or_fallback(&login_name).or_fallback("player")
            }
            Side::Second => PlayerName::for_second_player(self.names[1].as_str()),
        }
    }

    /// Returns the level at which the second player starts, given the mode and the levels that the rules
    /// offer.
    pub fn effective_second_level(&self) -> u32 {
        let separate_level = if self.game.mode.is_versus() { self.second_level } else { None };
        self.game.rules.nearest_start_level(separate_level.unwrap_or(self.game.level))
    }

    /// Returns the score of the match before its first round.
    pub fn initial_score(&self) -> MatchScore {
        MatchScore::new(self.game.first_to)
    }

    /// Returns a round that has not begun, as a replay with no events, in a match that stands at `score`. The
    /// first player is marked as the host, even at one keyboard, and both players have the rule set's default
    /// key handling (DAS and so on).
    pub fn new_round(&self, venue: Venue, score: MatchScore) -> Replay {
        // The rules must stay as they are, even if one person alone could not play this mode under them.
        let solo_game = self.game.new_game_with_chosen_rules();
        let human_match = HumanMatch {
            venue,
            host: Side::First,
            names: Side::BOTH.map(|side| self.name(side)),
            second_setup: PlayerSetup {
                level: self.effective_second_level(),
                ..solo_game.setup.player_setup()
            },
            score,
        };
        // `opponent` is only for a bot.
        Replay { opponent: None, human_match: Some(human_match), ..solo_game }
    }
}
