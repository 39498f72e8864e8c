//! From flags to what is played. Flags win over the defaults.

use super::args::{GameArgs, MatchArgs, PlayArgs};
use crate::app::{Choice, MatchPlan};
use crate::config::Config;
use crate::game::Rules;
use crate::game::mode::{SPRINT, VERSUS};
use crate::round::Opponent;

/// A goal asks for a race.
fn of_flags(args: &GameArgs, defaults: Choice) -> Result<Choice, String> {
    let lacks_goal = args.goal.is_some() && defaults.mode.usual_goal().is_none();
    let mode = args.mode.unwrap_or(if lacks_goal { &SPRINT } else { defaults.mode });
    if args.goal.is_some() && mode.usual_goal().is_none() {
        return Err(format!("{} takes no --goal; use --mode sprint or --mode dig", mode.name));
    }
    if mode.daily && args.seed.is_some() {
        let advice = "for a seed of your own use --mode sprint";
        return Err(format!("the daily sprint takes its seed from the date; {advice}"));
    }
    let choice = defaults.under(args.rules.unwrap_or(defaults.rules));
    Ok(Choice { mode, goal: mode.unusual_goal(args.goal), seed: args.seed, ..choice })
}

/// Only once the rules are settled, since they say which levels there are.
fn at_level(level: Option<u32>, choice: Choice) -> Result<Choice, String> {
    check_level("--level", level, choice.rules)?;
    Ok(Choice { level: level.unwrap_or(choice.level), ..choice })
}

fn check_level(flag: &str, level: Option<u32>, rules: &Rules) -> Result<(), String> {
    let Some(level) = level.filter(|level| !rules.start_levels().contains(level)) else { return Ok(()) };
    let Rules { name, first_level, highest_start, .. } = rules;
    Err(format!("{flag} is {first_level} to {highest_start} under {name} rules, not {level}"))
}

/// An opponent asks for a match, and a match for rules with attack.
pub fn game(args: &PlayArgs, defaults: Choice) -> Result<Choice, String> {
    let program = args.opponent_command.as_ref().map(|_| Opponent::Program);
    let opponent = program.or(args.opponent.map(Opponent::Bot));
    let mode = args.game.mode.or(opponent.map(|_| &VERSUS));
    let choice = of_flags(&GameArgs { mode, ..args.game }, defaults)?;
    if let Some(rules) = args.game.rules {
        choice.mode.check(rules)?;
    }
    if opponent.is_some() && !choice.mode.has_rival() {
        return Err(format!("{} has no opponent; use --mode versus", choice.mode.name));
    }
    at_level(args.game.level, Choice { opponent: opponent.unwrap_or(defaults.opponent), ..choice }.suited())
}

/// Rounds to win ask for a match against the bot.
pub fn game_alone(args: &PlayArgs, first_to: Option<u32>, config: &Config) -> Result<Choice, String> {
    let Some(first_to) = first_to else { return game(args, config.into()) };
    let choice = game(args, Choice { mode: &VERSUS, first_to, ..config.into() })?;
    if !choice.mode.has_rival() {
        return Err(format!(
            "{} alone has no rounds to win; use --mode versus or --players 2",
            choice.mode.name
        ));
    }
    Ok(choice)
}

pub fn match_plan(game: &GameArgs, match_args: MatchArgs, config: &Config) -> Result<MatchPlan, String> {
    let MatchPlan { choice: usual, names: [own, second], .. } = config.into();
    let choice = of_flags(game, Choice { first_to: match_args.first_to.unwrap_or(usual.first_to), ..usual })?;
    let choice = at_level(game.level, choice)?;
    check_level("--second-level", match_args.second_level, choice.rules)?;
    choice.mode.check_for_people(choice.rules)?;
    if match_args.second_level.is_some() && !choice.mode.has_rival() {
        return Err("a race has one level for both; --second-level is for --mode versus".to_owned());
    }
    Ok(MatchPlan {
        choice,
        names: [match_args.own.name.unwrap_or(own), second],
        second_level: match_args.second_level,
    })
}
