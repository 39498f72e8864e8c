//! Arguments in, exit status out.

mod args;
mod bench;
mod coach;
mod scores;
mod screens;
mod source;
mod stats;
mod tune;
mod verify;

use std::fmt::Display;
use std::io::{self, BufWriter, ErrorKind, Write};
use std::path::Path;

use clap::Parser;

use crate::config::{self, Loaded};
use crate::support::text::printable;
use crate::{app, engine, fumen};
use args::{Cli, Command, Export};

/// The exit status, or why the command could not be carried out.
type Outcome = Result<u8, String>;
const REFUSED: u8 = 2;

pub fn run() -> u8 {
    let cli = Cli::parse();
    crate::store::Store::open().recover_journals();
    cli.command.map_or_else(|| screens::play(cli.play), carry_out).unwrap_or_else(|cause| {
        warn(cause);
        REFUSED
    })
}

fn carry_out(command: Command) -> Outcome {
    match command {
        Command::Resume { file, record, opponent_command } => {
            screens::resume(file.as_deref(), record.path, opponent_command)
        }
        Command::Watch { file, record } => screens::watch(file.as_deref(), record.path),
        Command::Scores(format) => scores::run(format.json),
        Command::Stats(format) => stats::run(format.json),
        Command::Config => print_config(),
        Command::Tune(args) => tune::run(args),
        Command::Bench(args) => bench::run(args),
        Command::Bot => write_out(|out| engine::tbp::serve(io::BufReader::new(io::stdin()), out)),
        Command::Hint { file, format } => coach::hint(&file, format.json),
        Command::Review { file, format } => screens::review(file.as_deref(), format.json),
        Command::Drill => screens::drill(),
        Command::Demo(args) => screens::demo(args),
        Command::Export { file, to } => export(&file, to),
        Command::Verify { file, format } => verify::run(&file, format.json),
    }
}

fn settings() -> Result<Loaded, String> {
    config::load(&config::path())
}

fn export(path: &Path, to: Export) -> Outcome {
    let replay = source::load(path)?;
    match to {
        Export::Fumen => print(fumen::export(&replay)),
        Export::Cast => settings()
            .and_then(|Loaded { config, .. }| write_out(|out| app::write_cast(&replay, &config, out))),
    }
}

fn print_config() -> Outcome {
    let (path, Loaded { config, warnings }) = (config::path(), settings()?);
    warn_of(warnings.iter().map(|warning| warning.in_file(&path)));
    print(format!("# {}\n{}", printable(&path.display().to_string()), config::describe(&config)))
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

fn warn_of(troubles: impl IntoIterator<Item = String>) {
    for trouble in troubles {
        warn(trouble);
    }
}

fn warn(text: impl Display) {
    let _ = writeln!(io::stderr(), "modoki: {text}");
}
