//! Arguments in, exit status out.

mod args;
mod scores;
mod source;
mod stats;
mod verify;

use std::fmt::Display;
use std::io::{self, BufWriter, ErrorKind, Write};
use std::path::{Path, PathBuf};

use clap::Parser;

use crate::app::{self, App, Choice, Play, Screen, Watch};
use crate::config::{self, Config, Setting};

use crate::text::{in_file, printable};
use crate::view::Tone;
use crate::{files, fumen, terminal};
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
        Command::Resume { file, record } => {
            let replay = source::load_or_waiting(file.as_deref())?;
            show(settings()?, record.path, |app| Box::new(Play::resume(replay, app)))
        }
        Command::Watch { file, record } => {
            let replay = source::load_or_latest(file.as_deref())?;
            show(settings()?, record.path, |_| Box::new(Watch::new(replay)))
        }
        Command::Scores(format) => scores::run(format.json),
        Command::Stats(format) => stats::run(format.json),
        Command::Config => print_config(),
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

fn play(args: PlayArgs) -> Outcome {
    let loaded = settings()?;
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
    show(loaded, args.record.path, |app| {
        app.tells_of_waiting_game = true;
        Box::new(Play::new(choice, app))
    })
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
