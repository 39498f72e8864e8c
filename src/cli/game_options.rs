//! Turns flags such as `--rules`, `--mode` and `--level` into the game or match that is to be played.
//!
//! [`GameArgs`] has the flags that apply to every game. [`PlayArgs`] adds those for a bot opponent, and
//! [`MatchArgs`] has those for a match between two people. The result is a [`GameChoice`] (the rules, mode
//! and options), which for two people is part of a [`MatchPlan`].
//!
//! A flag overrides the default from the settings file. Some flags also imply others: `--goal`, the number of
//! lines or garbage rows to clear, implies a mode in which that can be chosen, and `--opponent` implies the
//! versus mode. Flags that contradict each other are an error.
//!
//! A *round* is one game of a match. In the versus mode the players send garbage to each other. A match in
//! any other mode is a *race*, in which both play the same game side by side. The *second* player is the
//! guest in a network match, and the right player at a shared keyboard.

use super::args::{GameArgs, MatchArgs, PlayArgs};
use crate::app::{GameChoice, MatchPlan};
use crate::config::Config;
use crate::game::mode::{ModeError, SPRINT, VERSUS};
use crate::game::{Mode, Rules};
use crate::round::{Opponent, Side};

/// A combination of flags that does not describe a game.
#[derive(Debug, thiserror::Error)]
pub enum OptionError {
    #[error(transparent)]
    Mode(#[from] ModeError),
    #[error("--goal does not work in {mode} mode; use --mode sprint or --mode dig")]
    ModeHasNoGoal { mode: &'static str },
    #[error("the daily sprint always uses today's pieces; to choose a --seed, use --mode sprint")]
    SeedForDailySprint,
    #[error("{flag} must be from {lowest} to {highest} under {rules} rules, not {level}")]
    LevelOutOfRange { flag: &'static str, level: u32, lowest: u32, highest: u32, rules: &'static str },
    #[error("{mode} mode has no opponent; use --mode versus")]
    ModeHasNoOpponent { mode: &'static str },
    #[error("--first-to needs a match, but {mode} mode has no opponent; use --mode versus or --players 2")]
    ModeHasNoRounds { mode: &'static str },
    #[error("--second-level needs --mode versus; in other modes both players start at the same level")]
    SecondLevelInRace,
    #[error("--name, --second-name and --second-level are for two players; add --players 2")]
    NeedsTwoPlayers,
    #[error("--players 2 cannot be combined with --opponent or --opponent-command")]
    BotWithTwoPlayers,
}

/// Returns the game for one human player, starting from the defaults in `config`. `first_to` is the number of
/// rounds that win a match, and implies a match against the bot.
pub fn single_player_game(
    args: &PlayArgs,
    first_to: Option<u32>,
    config: &Config,
) -> Result<GameChoice, OptionError> {
    let defaults = GameChoice::from(config);
    let Some(first_to) = first_to else { return game_with_defaults(args, defaults) };
    let choice = game_with_defaults(args, GameChoice { mode: &VERSUS, first_to, ..defaults })?;
    if !choice.mode.is_versus() {
        return Err(OptionError::ModeHasNoRounds { mode: choice.mode.name });
    }
    Ok(choice)
}

/// Returns the game that the flags describe, in which `defaults` supplies whatever they leave open.
pub fn game_with_defaults(args: &PlayArgs, defaults: GameChoice) -> Result<GameChoice, OptionError> {
    // `--opponent-command` runs another program as the bot. `--opponent` is the built-in bot's strength.
    let opponent = if args.opponent_command.is_some() {
        Some(Opponent::ExternalBot)
    } else {
        args.opponent.map(Opponent::Bot)
    };
    let mut game_args = args.game;
    if opponent.is_some() {
        game_args.mode.get_or_insert(&VERSUS);
    }

    let mut choice = apply_game_flags(&game_args, defaults)?;
    // Versus against a bot needs rules that say how much garbage each line clear sends. Other rules are an
    // error if they were asked for. If they are only the default, `with_compatible_rules` replaces them.
    if let Some(rules) = game_args.rules {
        choice.mode.check_rules_for_one_human(rules)?;
    }
    if opponent.is_some() && !choice.mode.is_versus() {
        return Err(OptionError::ModeHasNoOpponent { mode: choice.mode.name });
    }
    choice.opponent = opponent.unwrap_or(defaults.opponent);
    apply_level_flag(game_args.level, choice.with_compatible_rules())
}

/// Returns the game, names and start levels of a match between two people, starting from the defaults in
/// `config`.
pub fn two_player_match(
    game_args: &GameArgs,
    match_args: MatchArgs,
    config: &Config,
) -> Result<MatchPlan, OptionError> {
    let mut plan = MatchPlan::from(config);
    if let Some(first_to) = match_args.first_to {
        plan.game.first_to = first_to;
    }
    let choice = apply_game_flags(game_args, plan.game)?;
    let choice = apply_level_flag(game_args.level, choice)?;
    check_level("--second-level", match_args.second_level, choice.rules)?;
    choice.mode.check_rules_for_two_humans(choice.rules)?;
    if match_args.second_level.is_some() && !choice.mode.is_versus() {
        return Err(OptionError::SecondLevelInRace);
    }

    plan.game = choice;
    plan.second_level = match_args.second_level;
    if let Some(name) = match_args.local_player.name {
        plan.names[Side::First as usize] = name;
    }
    Ok(plan)
}

/// Applies `--rules`, `--mode`, `--goal` and `--seed`.
fn apply_game_flags(args: &GameArgs, defaults: GameChoice) -> Result<GameChoice, OptionError> {
    let has_adjustable_goal = |mode: &Mode| mode.default_goal_size().is_some();
    let conflicts_with_goal = |mode: &Mode| args.goal.is_some() && !has_adjustable_goal(mode);
    let default_mode = if conflicts_with_goal(defaults.mode) { &SPRINT } else { defaults.mode };
    let mode = args.mode.unwrap_or(default_mode);
    if conflicts_with_goal(mode) {
        return Err(OptionError::ModeHasNoGoal { mode: mode.name });
    }
    if mode.is_daily && args.seed.is_some() {
        return Err(OptionError::SeedForDailySprint);
    }
    // `with_rules` also changes the start level if the new rules have a different range of levels.
    let choice = defaults.with_rules(args.rules.unwrap_or(defaults.rules));
    let non_default_goal = mode.normalise_custom_goal(args.goal);
    Ok(GameChoice { mode, goal: non_default_goal, seed: args.seed, ..choice })
}

/// Applies `--level`. The rules in `choice` must be final, because they decide which levels exist.
fn apply_level_flag(level: Option<u32>, choice: GameChoice) -> Result<GameChoice, OptionError> {
    check_level("--level", level, choice.rules)?;
    Ok(GameChoice { level: level.unwrap_or(choice.level), ..choice })
}

/// Checks that `level`, if the flag was given, is one at which a game under `rules` can start.
fn check_level(flag: &'static str, level: Option<u32>, rules: &Rules) -> Result<(), OptionError> {
    let Some(level) = level else { return Ok(()) };
    let start_levels = rules.start_levels();
    if start_levels.contains(&level) {
        return Ok(());
    }
    Err(OptionError::LevelOutOfRange {
        flag,
        level,
        lowest: *start_levels.start(),
        highest: *start_levels.end(),
        rules: rules.name,
    })
}
