//! Arguments in, exit status out.

mod args;
mod bench;
mod coach;
mod scores;
mod source;
mod stats;
mod tune;
mod verify;

use std::fmt::Display;
use std::io::{self, BufWriter, ErrorKind, Write};
use std::path::{Path, PathBuf};

use clap::Parser;

use crate::app::{self, App, Choice, Demo, Drill, Play, ReviewScreen, Screen, Watch};
use crate::config::{self, Config, Setting};

use crate::game::mode::{MARATHON, VERSUS};
use crate::game::rules::MODERN;
use crate::game::{Mode, Rules};
use crate::store::Store;
use crate::text::{in_file, printable};
use crate::view::Tone;
use crate::{bot, files, fumen, terminal};
use args::{Cli, Command, Export, PlayArgs};

/// The exit status, or why the command could not be carried out.
type Outcome = Result<u8, String>;
const REFUSED: u8 = 2;

pub fn run() -> u8 {
    let cli = Cli::parse();
    cli.command.map_or_else(|| play(cli.play), carry_out).unwrap_or_else(|cause| {
        warn(cause);
        REFUSED
    })
}

fn carry_out(command: Command) -> Outcome {
    match command {
        Command::Resume { file, record, opponent_command } => {
            let replay = source::load_or_waiting(file.as_deref())?;
            show(settings()?, record.path, |app| {
                if replay.setup.opponent == 0 && opponent_command.is_none() {
                    app.notify(
                        "Opponent 10 stands in for the other bot; see --opponent-command.".to_owned(),
                        Tone::Plain,
                    );
                }
                app.opponent_command = opponent_command;
                Box::new(Play::resume(replay, app))
            })
        }
        Command::Watch { file, record } => {
            let replay = source::load_or_latest(file.as_deref())?;
            show(settings()?, record.path, |_| Box::new(Watch::new(replay)))
        }
        Command::Scores(format) => scores::run(format.json),
        Command::Stats(format) => stats::run(format.json),
        Command::Config => print_config(),
        Command::Tune(args) => tune::run(args),
        Command::Bench(args) => bench::run(args),
        Command::Bot => write_out(|out| bot::tbp::serve(io::BufReader::new(io::stdin()), out)),
        Command::Hint { file, format } => coach::hint(&file, format.json),
        Command::Review { file, format } => review(file.as_deref(), format.json),
        Command::Drill => drill(),
        Command::Demo(args) => demo(args),
        Command::Export { file, to } => export(&file, to),
        Command::Verify { file, format } => verify::run(&file, format.json),
    }
}

/// The settings, and what is worth saying about their file.
type Loaded = (Config, Vec<String>);

fn settings() -> Result<Loaded, String> {
    config::load(&config::path())
}

fn export(path: &Path, to: Export) -> Outcome {
    let replay = source::load(path)?;
    match to {
        Export::Fumen => print(fumen::export(&replay)),
        Export::Cast => {
            settings().and_then(|(config, _)| write_out(|out| app::write_cast(&replay, &config, out)))
        }
    }
}

fn print_config() -> Outcome {
    let (path, (config, warnings)) = (config::path(), settings()?);
    warnings.iter().for_each(warn);
    print(format!("# {}\n{}", printable(&path.display().to_string()), config::describe(&config)))
}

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
        level: args.level.unwrap_or(config.get(Setting::Level)),
        seed: args.seed,
        opponent: if args.opponent_command.is_some() {
            0
        } else {
            args.opponent.unwrap_or(config.get(Setting::Opponent))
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

fn play(args: PlayArgs) -> Outcome {
    let loaded = settings()?;
    let choice = choose(&args, &loaded.0, loaded.0.rules(), loaded.0.mode())?;
    show(loaded, args.record.path, |app| {
        (app.tells_of_waiting_game, app.opponent_command) = (true, args.opponent_command);
        Box::new(Play::new(choice, app))
    })
}

fn demo(args: PlayArgs) -> Outcome {
    let loaded = settings()?;
    let choice = choose(&args, &loaded.0, &MODERN, &MARATHON)?;
    bot::check(choice.rules)?;
    show(loaded, args.record.path, |app| {
        app.opponent_command = args.opponent_command;
        Box::new(Demo::new(choice, app))
    })
}

/// On a screen if there is one to show it on.
fn review(path: Option<&Path>, as_json: bool) -> Outcome {
    let replay = source::load_or_latest(path)?;
    bot::check(replay.setup.rules)?;
    if as_json || terminal::check().is_err() {
        return coach::print_review(&replay, as_json);
    }
    show(settings()?, None, |app| Box::new(ReviewScreen::new(replay, app)))
}

fn drill() -> Outcome {
    const RECENT: usize = 10;
    let (store, records) = (Store::open(), source::records());
    let is_coached = |name: &str| Rules::named(name).is_some_and(|rules| bot::check(rules).is_ok());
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
            .map_err(|error| in_file(path, None, format!("cannot record here: {error}")))?;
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

fn print(text: impl Display) -> Outcome {
    write_out(|out| writeln!(out, "{text}"))
}

/// A reader that has seen enough and left, like `head`, is no failure.
fn write_out(write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Outcome {
    let mut out = BufWriter::new(io::stdout().lock());
    match write(&mut out).and_then(|()| out.flush()) {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => {
            Err(format!("cannot write the output: {error}"))
        }
        _ => Ok(0),
    }
}

fn warn(text: impl Display) {
    let _ = writeln!(io::stderr(), "modoki: {text}");
}
