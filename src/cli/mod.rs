//! Arguments in, exit status out.

mod args;
mod scores;
mod verify;

use std::fmt::Display;
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use clap::Parser;

use crate::app::{self, App, Choice, Play, Screen};
use crate::config::{self, Config, Setting};
use crate::replay::{self, Replay};
use crate::text::{in_file, printable};
use crate::view::Tone;
use crate::{files, terminal};
use args::{Cli, Command, PlayArgs};

/// The exit status, or why the command could not be carried out.
type Outcome = Result<u8, String>;
const REFUSED: u8 = 2;

pub fn run() -> u8 {
    let cli = Cli::parse();
    let outcome = match cli.command {
        None => play(cli.play),
        Some(Command::Config) => print_config(),
        Some(Command::Scores(format)) => scores::run(format.json),
        Some(Command::Verify { file, format }) => verify::run(&file, format.json),
    };
    outcome.unwrap_or_else(|cause| {
        warn(cause);
        REFUSED
    })
}

/// The settings, and what is worth saying about their file.
type Loaded = (Config, Vec<String>);

fn print_config() -> Outcome {
    let path = config::path();
    let (config, warnings) = config::load(&path)?;
    warnings.iter().for_each(warn);
    print(format!("# {}\n{}", printable(&path.display().to_string()), config::describe(&config)))
}

fn play(args: PlayArgs) -> Outcome {
    let loaded = config::load(&config::path())?;
    let config = &loaded.0;
    let choice = Choice {
        rules: args.rules.unwrap_or(config.rules()),
        mode: args.mode.unwrap_or(config.mode()),
        level: args.level.unwrap_or(config.get(Setting::Level)),
        seed: args.seed,
    };
    if choice.mode.daily && choice.seed.is_some() {
        return Err(
            "the daily sprint takes its seed from the date; for a seed of your own use --mode sprint"
                .to_owned(),
        );
    }
    show(loaded, args.record, |app| Box::new(Play::new(choice, app)))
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

fn load(path: &Path) -> Result<Replay, String> {
    let text = files::read_text(path, replay::MAX_BYTES).map_err(|error| in_file(path, None, error))?;
    replay::parse(&text).map_err(|error| in_file(path, Some(error.line), error.cause))
}

/// A reader that has seen enough and left, like `head`, is no failure.
fn print(text: impl Display) -> Outcome {
    match writeln!(io::stdout(), "{text}") {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => {
            Err(format!("cannot write the output: {error}"))
        }
        _ => Ok(0),
    }
}

fn warn(text: impl Display) {
    let _ = writeln!(io::stderr(), "modoki: {text}");
}
