//! The menu rows with which the player chooses a game: its rules, mode, level and so on.
//!
//! The pause menu and the screen that sets up a match both have these rows. Each row shows one field of a
//! [`GameChoice`], which describes the game that is to be played, and Left and Right step through its values.

use crate::app::GameChoice;
use crate::config::{BotLevel, RoundsToWin, SettingValue};
use crate::engine::BuiltInBot;
use crate::game::Mode;
use crate::round::Opponent;
use crate::support::text::per_second;

/// The goals that the menu offers besides the mode's default, as numbers of lines to clear.
const PRESET_GOALS: [u32; 5] = [10, 20, 40, 100, 1000];

/// One row of a menu. Converting it to a `&str` gives its label.
#[derive(Clone, Copy, PartialEq, Eq, strum::IntoStaticStr)]
pub enum GameOption {
    Rules,
    Mode,
    /// The number of lines that finish a race, such as a sprint. Other modes do not have this row.
    Goal,
    /// The level to start at.
    Level,
    /// The bot to play against.
    Opponent,
    /// The number of rounds (single games) that a player must win to win a match.
    #[strum(serialize = "First to")]
    FirstTo,
}

impl GameOption {
    /// Returns the options of a game in `mode`, apart from `Opponent` and `FirstTo`, which are for matches.
    pub fn for_mode(mode: &Mode) -> Vec<GameOption> {
        let mut options = vec![GameOption::Rules, GameOption::Mode];
        let has_adjustable_goal = mode.default_goal_size().is_some();
        if has_adjustable_goal {
            options.push(GameOption::Goal);
        }
        options.push(GameOption::Level);
        options
    }

    /// Changes this option in `choice` to its next value if `forward` is true, or else to its previous value.
    pub fn step(self, choice: &mut GameChoice, forward: bool) {
        match self {
            GameOption::Rules => {
                let mut rules = choice.rules;
                SettingValue::step(&mut rules, forward);
                // If the new rules have another range of levels, this also restores the start level that was
                // last chosen for that range.
                *choice = choice.with_rules(rules);
            }
            GameOption::Mode => {
                SettingValue::step(&mut choice.mode, forward);
                // The new mode starts with its own default goal.
                choice.goal = None;
            }
            GameOption::Goal => choice.goal = step_goal(choice, forward),
            GameOption::Level => choice.level = choice.rules.adjacent_start_level(choice.level, forward),
            GameOption::Opponent => choice.opponent = step_opponent(choice.opponent, forward),
            GameOption::FirstTo => choice.first_to = RoundsToWin::stepped(choice.first_to, forward),
        }
    }

    /// Returns the text that the row shows for this option's value in `choice`.
    pub fn value_text(self, choice: GameChoice) -> String {
        match self {
            GameOption::Rules => choice.rules.name.to_owned(),
            GameOption::Mode => choice.mode.name.to_owned(),
            GameOption::Goal => effective_goal(&choice).unwrap_or(0).to_string(),
            GameOption::Level => choice.level.to_string(),
            GameOption::Opponent => match choice.opponent {
                Opponent::ExternalBot => "bot".to_owned(),
                Opponent::Bot(strength) => strength.to_string(),
            },
            GameOption::FirstTo => choice.first_to.to_string(),
        }
    }

    /// Returns a phrase that explains this option's value in `choice`, or `None` if there is nothing to say.
    pub fn description(self, choice: GameChoice) -> Option<String> {
        let description = match self {
            GameOption::Rules => choice.rules.summary.to_owned(),
            GameOption::Mode => choice.mode.summary.to_owned(),
            GameOption::Goal => {
                let goal = effective_goal(&choice)?;
                // Each size of goal has a separate high-score table.
                format!("{}, with scores of its own", choice.mode.format_goal(goal))
            }
            GameOption::Level => {
                // Above the fastest level the points keep growing although the game gets no harder, so a game
                // that starts there is left out of the high scores.
                if choice.rules.is_too_high_to_rank(choice.level) {
                    format!("as fast as {}, and not ranked", choice.rules.fastest_level())
                } else {
                    "the level to start at".to_owned()
                }
            }
            GameOption::Opponent => match choice.opponent {
                // An external bot is a separate program, whose speed is not known.
                Opponent::ExternalBot => return None,
                Opponent::Bot(strength) => {
                    let time_per_piece = BuiltInBot::opponent(strength).time_per_piece;
                    let piece_count = 1;
                    let pieces_per_second = per_second(piece_count, time_per_piece);
                    format!("{pieces_per_second} pieces a second")
                }
            },
            GameOption::FirstTo => "the rounds that win a match".to_owned(),
        };
        Some(description)
    }
}

/// Returns the goal that the player has chosen, or else the mode's default. It is `None` if there is neither.
fn effective_goal(choice: &GameChoice) -> Option<u32> {
    choice.goal.or(choice.mode.default_goal_size())
}

/// Returns the next higher goal if `forward` is true, or else the next lower one, stopping at either end.
/// As in [`GameChoice::goal`], `None` stands for the mode's default.
fn step_goal(choice: &GameChoice, forward: bool) -> Option<u32> {
    let current = effective_goal(choice)?;
    let offered_goals = PRESET_GOALS.into_iter().chain(choice.mode.default_goal_size());
    let adjacent = if forward {
        offered_goals.filter(|&goal| goal > current).min()
    } else {
        offered_goals.filter(|&goal| goal < current).max()
    };
    // Normalising turns a goal that equals the mode's default into `None`.
    choice.mode.normalise_custom_goal(adjacent.or(choice.goal))
}

/// Steps through the built-in bots, which are numbered from 1 by strength, stopping at either end.
fn step_opponent(opponent: Opponent, forward: bool) -> Opponent {
    match opponent {
        Opponent::Bot(strength) => Opponent::Bot(BotLevel::stepped(strength, forward)),
        // An external bot can only be chosen on the command line, so the menu never steps back to it.
        Opponent::ExternalBot => Opponent::Bot(Opponent::MIN_BOT_STRENGTH),
    }
}
