//! The menu rows with which the player chooses a game: its rules, mode, level and so on.
//!
//! The main menu has these rows, and the screen that sets up a match steps its values in the same way.
//! Each row shows one field of a [`GameChoice`], which describes the game that is to be played, and Left and
//! Right step through its values.

use std::ops::RangeInclusive;
use std::time::Duration;

use crate::app::GameChoice;
use crate::config::{BotLevel, RoundsToWin, SettingValue};
use crate::engine::BuiltInBot;
use crate::game::mode::MAX_GOAL;
use crate::round::{MatchScore, Opponent};
use crate::support::text::count_with_noun;

/// The goals that the menu offers besides the mode's default, as numbers of lines to clear.
const PRESET_GOALS: [u32; 5] = [10, 20, 40, 100, 1000];

/// One row of a menu. Converting it to a `&str` gives its label.
#[derive(Clone, Copy, PartialEq, Eq, strum::IntoStaticStr)]
pub enum GameOption {
    Rules,
    Mode,
    /// The number of lines that finish a race, such as a sprint. Other modes do not have this row.
    #[strum(serialize = "Lines")]
    Goal,
    /// The level to start at.
    #[strum(serialize = "Start level")]
    Level,
    /// The bot to play against.
    #[strum(serialize = "Computer level")]
    Opponent,
    /// The number of rounds (single games) that a player must win to win a match.
    #[strum(serialize = "Rounds to win")]
    FirstTo,
}

impl GameOption {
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

    /// Returns the numbers that this option accepts in `choice`, or `None` if its value is not a number.
    pub fn number_range(self, choice: GameChoice) -> Option<RangeInclusive<u32>> {
        match self {
            GameOption::Rules | GameOption::Mode => None,
            GameOption::Goal => Some(1..=MAX_GOAL),
            GameOption::Level => Some(choice.rules.start_levels()),
            GameOption::Opponent => Some(Opponent::MIN_BOT_STRENGTH..=Opponent::MAX_BOT_STRENGTH),
            GameOption::FirstTo => Some(1..=MatchScore::MAX_FIRST_TO),
        }
    }

    /// Sets this option in `choice` to `number`, which must be in its [`number_range`](Self::number_range).
    pub fn set_number(self, choice: &mut GameChoice, number: u32) {
        match self {
            GameOption::Rules | GameOption::Mode => {}
            GameOption::Goal => choice.goal = choice.mode.normalise_custom_goal(Some(number)),
            GameOption::Level => choice.level = number,
            GameOption::Opponent => choice.opponent = Opponent::Bot(number),
            GameOption::FirstTo => choice.first_to = number,
        }
    }

    pub fn label(self) -> &'static str {
        self.into()
    }

    /// Returns the text that the row shows for this option's value in `choice`.
    pub fn value_text(self, choice: GameChoice) -> String {
        match self {
            GameOption::Rules => choice.rules.title.to_owned(),
            GameOption::Mode => choice.mode.title.to_owned(),
            GameOption::Goal => effective_goal(&choice).unwrap_or(0).to_string(),
            GameOption::Level => choice.level.to_string(),
            GameOption::Opponent => match choice.opponent {
                Opponent::ExternalBot => "Your bot".to_owned(),
                Opponent::Bot(strength) => format!("{strength} {}", bot_strength(strength).name),
            },
            GameOption::FirstTo => choice.first_to.to_string(),
        }
    }

    /// Returns a sentence or two that explain this option's value in `choice`.
    pub fn description(self, choice: GameChoice) -> String {
        match self {
            GameOption::Rules => choice.rules.summary.to_owned(),
            GameOption::Mode => describe_mode(choice),
            GameOption::Goal => format!("{} Each goal has best times of its own.", describe_mode(choice)),
            GameOption::Level => describe_level(choice),
            GameOption::Opponent => describe_opponent(choice.opponent),
            GameOption::FirstTo => {
                format!("The first to win {} wins the match.", count_with_noun(choice.first_to, "round"))
            }
        }
    }
}

/// Returns the summary of the chosen mode, with the chosen goal in place of the default one.
fn describe_mode(choice: GameChoice) -> String {
    let summary = choice.mode.summary;
    match (choice.mode.default_goal_size(), choice.goal) {
        (Some(default_goal), Some(goal)) => {
            summary.replacen(&count_with_noun(default_goal, "line"), &count_with_noun(goal, "line"), 1)
        }
        _ => summary.to_owned(),
    }
}

fn describe_level(choice: GameChoice) -> String {
    let GameChoice { rules, level, .. } = choice;
    if rules.lines_per_level.is_none() {
        format!("{} rules have only one speed, so there is no level to choose.", rules.title)
    } else if rules.is_too_high_to_rank(level) {
        let fastest_level = rules.fastest_level();
        format!(
            "Level {level} is no faster than level {fastest_level}, so the game will not count as a best \
             score."
        )
    } else {
        "The game starts at this level. At higher levels, pieces fall faster and lines score more.".to_owned()
    }
}

fn describe_opponent(opponent: Opponent) -> String {
    let Opponent::Bot(strength) = opponent else {
        return "You play the program that you named with --opponent-command.".to_owned();
    };
    let pieces_per_minute =
        Duration::from_secs(60).div_duration_f64(BuiltInBot::opponent(strength).time_per_piece);
    format!("{} It places {pieces_per_minute:.0} pieces per minute.", describe_bot_manner(strength))
}

/// Returns a sentence about how the built-in bot plays at this strength.
pub fn describe_bot_manner(strength: u32) -> String {
    format!("The computer {}.", bot_strength(strength).manner)
}

/// How a strength of the built-in bot is put into words.
struct BotStrength {
    name: &'static str,
    /// The end of a sentence that starts with "The computer".
    manner: &'static str,
}

fn bot_strength(strength: u32) -> BotStrength {
    let (name, manner) = match strength {
        ..=1 => ("Harmless", "never attacks, and gets worse as the round goes on"),
        2 => ("Beginner", "makes many mistakes, and attacks only by chance"),
        3 => ("Easy", "makes some mistakes, and attacks only by chance"),
        4 => ("Casual", "attacks on purpose, but makes some mistakes"),
        5 => ("Medium", "attacks on purpose, and makes few mistakes"),
        6 => ("Skilled", "plans three pieces ahead"),
        7 => ("Hard", "plans four pieces ahead"),
        8 => ("Expert", "plans six pieces ahead"),
        9 => ("Master", "plans six pieces ahead, and compares many plans"),
        10.. => ("Champion", "plays as well as it can"),
    };
    BotStrength { name, manner }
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
