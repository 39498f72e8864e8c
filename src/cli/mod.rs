//! Arguments in, exit status out.

mod args;
mod scores;
mod verify;

use std::fmt::Display;
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use clap::Parser;

use crate::app::{self, App, Choice, Play, Screen};
use crate::game::rules::CLASSIC;
use crate::replay::{self, Replay};
use crate::text::in_file;
use crate::{files, terminal};
use args::{Cli, Command, PlayArgs};

/// The exit status, or why the command could not be carried out.
type Outcome = Result<u8, String>;
const REFUSED: u8 = 2;

pub fn run() -> u8 {
    let cli = Cli::parse();
    let outcome = match cli.command {
        None => play(cli.play),
        Some(Command::Scores(format)) => scores::run(format.json),
        Some(Command::Verify { file, format }) => verify::run(&file, format.json),
    };
    outcome.unwrap_or_else(|cause| {
        warn(cause);
        REFUSED
    })
}

fn play(args: PlayArgs) -> Outcome {
    let choice =
        Choice { rules: args.rules.unwrap_or(&CLASSIC), level: args.level.unwrap_or(1), seed: args.seed };
    show(args.record, |_| Box::new(Play::new(choice)))
}

/// Runs a screen on the terminal.
fn show(record_to: Option<PathBuf>, first: impl FnOnce(&mut App) -> Box<dyn Screen>) -> Outcome {
    terminal::check()?;
    if let Some(path) = &record_to {
        files::check_replaceable(path)
            .map_err(|error| in_file(path, None, format!("cannot record here: {error}")))?;
    }
    let farewell = app::run(record_to, first).map_err(|error| format!("cannot start: {error}"))?;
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
