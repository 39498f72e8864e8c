//! Arguments in, exit status out.

mod args;
mod bench;
mod choosing;
mod coach;
mod manual;
mod output;
mod scores;
mod screens;
mod solve;
mod source;
mod stats;
mod tune;
mod verify;

use std::ffi::OsString;
use std::{env, io};

use clap::FromArgMatches;

use crate::replay::Replay;
use crate::store::Store;
use crate::support::text::printable;
use crate::{app, config, engine, fumen};
use args::{Cli, Export, Verb};
use output::{CommandResult, print, warn, write_out};
use screens::Launcher;

pub fn run() -> u8 {
    let cli = parse(env::args_os()).unwrap_or_else(|error| with_codes_spelt_out(error).exit());
    let store = Store::open();
    let news = store.recover_journals();
    warn(&news);
    carry_out(cli, &store, news.first().map(ToString::to_string)).unwrap_or_else(|cause| {
        warn([cause]);
        app::ERROR_STATUS
    })
}

fn parse(args: impl Iterator<Item = OsString>) -> Result<Cli, clap::Error> {
    Cli::from_arg_matches(&manual::command().try_get_matches_from(args)?)
}

/// clap repeats an argument that it refuses as it is, so the refusal of a printable copy is shown.
fn with_codes_spelt_out(error: clap::Error) -> clap::Error {
    parse(env::args_os().map(|arg| printable(&arg.to_string_lossy()).into())).err().unwrap_or(error)
}

/// Runs the command. `notice` is a warning for the first screen to repeat, if the command opens one.
fn carry_out(cli: Cli, store: &Store, notice: Option<String>) -> CommandResult {
    let screens = Launcher { store, notice };
    let Some(verb) = cli.verb else { return screens.play(cli) };
    match verb {
        Verb::Resume(args) => screens.resume(args),
        Verb::Watch { file, seat, record } => screens.watch(file, seat.seat, record.path),
        Verb::Review { file, seat, format } => screens.review(file, seat.seat, format.json),
        Verb::Host(args) => screens.host(args),
        Verb::Join(args) => screens.join(args),
        Verb::Train { file } => screens.train(file),
        Verb::Drill => screens.drill(),
        Verb::Demo(args) => screens.demo(args),
        Verb::Hint { file, format } => coach::hint(&file, format.json),
        Verb::Solve(args) => solve::run(args),
        Verb::Scores(format) => scores::run(store, format.json),
        Verb::Stats(format) => stats::run(store, format.json),
        Verb::Config => print_config(),
        Verb::Export { file, to, seat } => {
            export(&source::from_seat(source::load_or_latest(store, file)?, seat.seat)?, to)
        }
        Verb::Verify { file, format } => verify::run(&file, format.json),
        Verb::Bot => write_out(|out| engine::tbp::serve(io::BufReader::new(io::stdin()), out)),
        Verb::Completions { shell } => print(manual::completions(shell).trim_end()),
        Verb::Man => write_out(manual::write_man_page),
        Verb::Bench(args) => bench::run(args),
        Verb::Tune(args) => tune::run(args),
    }
}

fn export(replay: &Replay, to: Export) -> CommandResult {
    match to {
        Export::Fumen => print(fumen::export(replay)),
        Export::Cast => {
            let settings = config::load()?;
            write_out(|out| app::write_cast(replay, &settings.config, out))
        }
    }
}

fn print_config() -> CommandResult {
    let (path, settings) = (&config::path(), config::load()?);
    warn(settings.warnings.iter().map(|warning| warning.clone().in_file(path).to_string()));
    print(format!("# {}\n{}", printable(&path.display().to_string()), config::describe(&settings.config)))
}
