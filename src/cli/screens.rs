//! The commands that open a screen.

use std::path::{Path, PathBuf};

use super::args::PlayArgs;
use super::{Loaded, Outcome, coach, print, settings, source, warn};
use crate::app::{self, App, Choice, Demo, Drill, Play, ReviewScreen, Screen, Watch};
use crate::config::Config;
use crate::game::mode::{MARATHON, VERSUS};
use crate::game::rules::MODERN;
use crate::game::{Mode, Rules};
use crate::store::Store;
use crate::support::files;
use crate::support::text::in_file;
use crate::terminal;
use crate::view::Tone;

/// Flags win over the defaults. An opponent asks for a match, and a match for rules with attack.
fn choose(
    args: &PlayArgs,
    config: &Config,
    rules: &'static Rules,
    mode: &'static Mode,
) -> Result<Choice, String> {
    let names_opponent = args.opponent.is_some() || args.opponent_command.is_some();
    let choice = Choice {
        rules: args.rules.unwrap_or(rules),
        mode: args.mode.unwrap_or(if names_opponent { &VERSUS } else { mode }),
        level: args.level.unwrap_or(config.level.0),
        seed: args.seed,
        opponent: if args.opponent_command.is_some() {
            0
        } else {
            args.opponent.unwrap_or(config.opponent.0)
        },
    };
    args.rules.map(|rules| choice.mode.check(rules)).transpose()?;
    match () {
        () if names_opponent && !choice.mode.has_rival() => {
            Err(format!("{} has no opponent; use --mode versus", choice.mode.name))
        }
        () if choice.mode.daily && choice.seed.is_some() => {
            Err("the daily sprint takes its seed from the date; for a seed of your own use --mode sprint"
                .to_owned())
        }
        () => Ok(choice.suited()),
    }
}

pub fn play(args: PlayArgs) -> Outcome {
    let loaded = settings()?;
    let choice = choose(&args, &loaded.0, loaded.0.rules, loaded.0.mode)?;
    show(loaded, args.record.path, |app| {
        (app.tells_of_waiting_game, app.opponent_command) = (true, args.opponent_command);
        Box::new(Play::new(choice, app))
    })
}

pub fn demo(args: PlayArgs) -> Outcome {
    let loaded = settings()?;
    let choice = choose(&args, &loaded.0, &MODERN, &MARATHON)?;
    crate::coach::check(choice.rules)?;
    show(loaded, args.record.path, |app| {
        app.opponent_command = args.opponent_command;
        Box::new(Demo::new(choice, app))
    })
}

pub fn resume(path: Option<&Path>, record_to: Option<PathBuf>, opponent_command: Option<String>) -> Outcome {
    let replay = source::load_or_waiting(path)?;
    show(settings()?, record_to, |app| {
        if replay.opponent == Some(crate::round::Opponent::Program) && opponent_command.is_none() {
            app.notify(
                "Opponent 10 stands in for the other bot; see --opponent-command.".to_owned(),
                Tone::Plain,
            );
        }
        app.opponent_command = opponent_command;
        Box::new(Play::resume(replay, app))
    })
}

pub fn watch(path: Option<&Path>, record_to: Option<PathBuf>) -> Outcome {
    let replay = source::load_or_latest(path)?;
    show(settings()?, record_to, |_| Box::new(Watch::new(replay)))
}

/// On a screen if there is one to show it on.
pub fn review(path: Option<&Path>, as_json: bool) -> Outcome {
    let replay = source::load_or_latest(path)?;
    crate::coach::check(replay.setup.rules)?;
    if as_json || terminal::check().is_err() {
        return coach::print_review(&replay, as_json);
    }
    show(settings()?, None, |app| Box::new(ReviewScreen::new(replay, app)))
}

pub fn drill() -> Outcome {
    const RECENT: usize = 10;
    let (store, records) = (Store::open(), source::records());
    let is_coached = |name: &str| {
        crate::support::names::find::<&Rules>(name).is_some_and(|rules| crate::coach::check(rules).is_ok())
    };
    let games: Vec<String> = store
        .kept(&records)
        .filter(|game| is_coached(&game.rules))
        .take(RECENT)
        .map(|game| game.id.clone())
        .collect();
    if games.is_empty() {
        return Err("there is no game to drill yet; play one first".to_owned());
    }
    show(settings()?, None, |app| Box::new(Drill::new(games, app)))
}

/// Runs a screen on the terminal.
fn show(
    (config, warnings): Loaded,
    record_to: Option<PathBuf>,
    first: impl FnOnce(&mut App) -> Box<dyn Screen>,
) -> Outcome {
    terminal::check()?;
    if let Some(path) = &record_to {
        files::check_replaceable(path)
            .map_err(|error| in_file(path, format!("cannot record here: {error}")))?;
    }
    warnings.iter().skip(1).for_each(warn);
    let first = |app: &mut App| {
        warnings.into_iter().take(1).for_each(|warning| app.notify(warning, Tone::Bad));
        first(app)
    };
    let farewell = app::run(config, record_to, first).map_err(|error| format!("cannot start: {error}"))?;
    // The window may be gone.
    let _ = farewell.summary.map(print);
    farewell.troubles.iter().for_each(warn);
    Ok(farewell.status)
}
