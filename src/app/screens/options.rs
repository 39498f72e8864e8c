//! The rows of a menu that say what is played.

use crate::app::Choice;
use crate::config::{BotNumber, Rounds, Value};
use crate::engine::Strength;
use crate::game::Mode;
use crate::round::Opponent;
use crate::support::text::per_second;

const GOALS: [u32; 5] = [10, 20, 40, 100, 1000];

/// Under the names that they show with.
#[derive(Clone, Copy, PartialEq, Eq, strum::IntoStaticStr)]
pub enum GameOption {
    Rules,
    Mode,
    Goal,
    Level,
    Opponent,
    #[strum(serialize = "First to")]
    FirstTo,
}

/// The next of the [`GOALS`] and the mode's usual one, or the one before.
fn stepped_goal(mode: &Mode, goal: Option<u32>, forward: bool) -> Option<u32> {
    let (now, all) = (goal.or(mode.usual_goal())?, GOALS.into_iter().chain(mode.usual_goal()));
    let stepped = if forward { all.filter(|&it| it > now).min() } else { all.filter(|&it| it < now).max() };
    mode.unusual_goal(stepped.or(goal))
}

impl GameOption {
    /// Those that any game of a mode has, whoever plays it.
    pub fn of_game(mode: &Mode) -> Vec<GameOption> {
        let mut options = vec![GameOption::Rules, GameOption::Mode];
        options.extend(mode.usual_goal().map(|_| GameOption::Goal));
        options.push(GameOption::Level);
        options
    }

    pub fn step(self, choice: &mut Choice, forward: bool) {
        let Choice { rules, mode, goal, level, opponent, first_to, .. } = choice;
        match (self, opponent) {
            (GameOption::Rules, _) => {
                let mut other = *rules;
                other.step(forward);
                *choice = choice.under(other);
            }
            (GameOption::Mode, _) => {
                mode.step(forward);
                *goal = None;
            }
            (GameOption::Goal, _) => *goal = stepped_goal(mode, *goal, forward),
            (GameOption::Level, _) => *level = rules.start_level_beside(*level, forward),
            (GameOption::FirstTo, _) => *first_to = Rounds::stepped(*first_to, forward),
            (GameOption::Opponent, Opponent::Bot(number)) => *number = BotNumber::stepped(*number, forward),
            (GameOption::Opponent, program) => *program = Opponent::Bot(1),
        }
    }

    pub fn value(self, choice: Choice) -> String {
        match (self, choice.opponent) {
            (GameOption::Rules, _) => choice.rules.name.to_owned(),
            (GameOption::Mode, _) => choice.mode.name.to_owned(),
            (GameOption::Goal, _) => choice.goal.or(choice.mode.usual_goal()).unwrap_or_default().to_string(),
            (GameOption::Level, _) => choice.level.to_string(),
            (GameOption::FirstTo, _) => choice.first_to.to_string(),
            (GameOption::Opponent, Opponent::Program) => "bot".to_owned(),
            (GameOption::Opponent, Opponent::Bot(number)) => number.to_string(),
        }
    }

    /// A few words on its value.
    pub fn about(self, Choice { rules, mode, goal, level, opponent, .. }: Choice) -> Option<String> {
        Some(match (self, opponent) {
            (GameOption::Rules, _) => rules.summary.to_owned(),
            (GameOption::Mode, _) => mode.summary.to_owned(),
            (GameOption::Goal, _) => {
                format!("{}, with scores of its own", mode.spell_goal(goal.or(mode.usual_goal())?))
            }
            (GameOption::Level, _) if rules.is_too_high_to_rank(level) => {
                format!("as fast as {}, and not ranked", rules.fastest_level())
            }
            (GameOption::Level, _) => "the level to start at".to_owned(),
            (GameOption::FirstTo, _) => "the rounds that win a match".to_owned(),
            (GameOption::Opponent, Opponent::Program) => return None,
            (GameOption::Opponent, Opponent::Bot(number)) => {
                format!("{} pieces a second", per_second(1, Strength::numbered(number).pace))
            }
        })
    }
}
