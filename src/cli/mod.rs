//! The command line: it parses the arguments, runs a subcommand and returns the exit status.
//!
//! [`args`] defines the arguments, and [`run_command`] dispatches on them. There are two kinds of subcommand.
//! Those that open a screen, including a plain `modoki`, are in [`launch`], and hand over to the main loop in
//! [`app`]. Those that only print something mostly have a module of the same name:
//!
//! - [`verify`] plays a *replay* (a file with a game's setup and key presses) and prints the outcome.
//! - [`review`] grades the moves of a game, and [`hint`] ranks the placements of one piece.
//! - [`import`] adds the games of TETR.IO and Jstris files to the saved games.
//! - [`solve`] counts the queues that allow a perfect clear.
//! - [`scores`] prints the high scores, and [`stats`] the player's progress.
//! - [`mod@bench`] measures the built-in bot, and [`tune`] improves its evaluation by self-play.
//!
//! Most of these print JSON when given `--json`. The names in that JSON are a released format, so the fields
//! of the structs that are serialised must not be renamed.
//!
//! [`input`] reads the replays and other files that the arguments name, and [`output`] prints. The player's
//! saved games are in the [`Store`]. A subcommand that fails returns a [`CliError`], which is printed on
//! standard error, and the exit status is then 2.

mod args;
mod bench;
mod error;
mod game_options; // Turns flags such as `--rules` and `--mode` into the game to be played.
mod help_text;
mod hint;
mod import;
mod input;
mod launch;
mod manual; // Generates `--help`, the man page and the shell completions.
mod output;
mod placement_json; // The form in which `hint`, `review` and `verify` print a piece's position.
mod review;
mod review_speed;
mod review_versus;
mod scores;
mod selection; // Applies `--round`, `--player` and `--seat`.
mod solve;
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
use args::{Cli, Command, ExportFormat};
use error::{CliError, CommandResult};
use launch::Launcher;
use output::{print, print_warning, print_warnings, write_stdout};

/// Runs the program with the process's arguments, and returns its exit status.
pub fn run() -> u8 {
    let cli = parse(env::args_os()).unwrap_or_else(|error| escape_control_codes(error).exit());
    let store = Store::open();
    // A journal is the file of a game in progress. Any that a crash has left behind become saved games first,
    // so that every command sees them.
    let recovery_warnings = store.recover_journals();
    print_warnings(&recovery_warnings);
    let first_warning = recovery_warnings.first().map(ToString::to_string);

    match run_command(cli, &store, first_warning) {
        Ok(status) => status,
        Err(CliError::Config(config::ConfigErrors(errors))) => {
            print_warnings(errors);
            app::ERROR_STATUS
        }
        Err(error) => {
            print_warning(error);
            app::ERROR_STATUS
        }
    }
}

fn parse(args: impl Iterator<Item = OsString>) -> Result<Cli, clap::Error> {
    let cli_with_custom_help = manual::command();
    let matches = cli_with_custom_help.try_get_matches_from(args)?;
    Cli::from_arg_matches(&matches)
}

/// Returns a version of `error` that is safe to print. clap quotes a rejected argument with any control codes
/// that it has, so the arguments are parsed again with those escaped.
fn escape_control_codes(error: clap::Error) -> clap::Error {
    let escaped_args = env::args_os().map(|arg| printable(&arg.to_string_lossy()).into());
    parse(escaped_args).err().unwrap_or(error)
}

/// Runs the subcommand, or starts a game if there is none. `startup_warning` has been printed already. A
/// subcommand that opens a screen shows it there again, because the screen covers the shell's text.
fn run_command(cli: Cli, store: &Store, startup_warning: Option<String>) -> CommandResult {
    let launcher = Launcher { store, startup_warning };
    let Some(command) = cli.command else { return launcher.play(cli) };
    match command {
        Command::Resume(args) => launcher.resume(args),
        // In a match, `selection` chooses the round and the player. `record` is the flag `--record`, which
        // names a file to write the replay to.
        Command::Watch { file, selection, record } => launcher.watch(file, &selection, record.path),
        Command::Review { file, selection, format } => launcher.review(file, &selection, format.json),
        Command::Import { paths, player } => import::run(store, &paths, player),
        Command::Host(args) => launcher.host(args),
        Command::Join(args) => launcher.join(args),
        // `train` offers exercises, and `drill` lets the player retry their own past mistakes.
        Command::Train { file } => launcher.train(file),
        Command::Drill => launcher.drill(),
        Command::Demo(args) => launcher.demo(args),
        Command::Hint { file, format } => hint::run(&file, format.json),
        Command::Solve(args) => solve::run(args),
        Command::Scores(format) => scores::run(store, format.json),
        Command::Stats(format) => stats::run(store, format.json),
        Command::Config => print_config(),
        Command::Export { file, to, selection } => {
            export(&input::load_game_or_latest(store, file.as_deref(), &selection)?, to)
        }
        Command::Verify { file, selection, format } => verify::run(&file, &selection, format.json),
        Command::Bot => serve_bot_protocol(),
        Command::Completions { shell } => print(manual::completions(shell).trim_end()),
        Command::Man => write_stdout(manual::write_man_page),
        Command::Bench(args) => bench::run(args),
        Command::Tune(args) => tune::run(args),
    }
}

/// Lets another program use the built-in bot through TBP, the standard protocol for falling-block bots.
fn serve_bot_protocol() -> CommandResult {
    write_stdout(|stdout| engine::tbp::serve(io::BufReader::new(io::stdin()), stdout))
}

fn export(replay: &Replay, format: ExportFormat) -> CommandResult {
    match format {
        ExportFormat::Fumen => print(fumen::export(replay)),
        // A cast is a terminal recording for the asciinema player. The settings decide how it looks.
        ExportFormat::Cast => {
            let settings = config::load()?;
            write_stdout(|stdout| app::write_cast(replay, &settings.config, stdout))
        }
    }
}

fn print_config() -> CommandResult {
    let path = config::path();
    let settings = config::load()?;
    print_warnings(settings.warnings.into_iter().map(|warning| warning.in_file(&path)));
    let printable_path = printable(&path.display().to_string());
    print(format!("# {printable_path}\n{}", config::to_commented_toml(&settings.config)))
}
