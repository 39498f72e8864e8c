//! `modoki bench`, a hidden subcommand that measures the speed and the strength of the built-in bot.
//!
//! It has three measurements:
//!
//! - `--perft` times the move generator, by counting all the ways to place a sequence of pieces.
//! - `--against` plays matches against an external bot, which is another program that speaks TBP, the
//!   community's standard protocol for bots.
//! - `--ladder` plays each difficulty level of the bot against the level below, to check that it is stronger.
//!   These levels are the *opponents* that a player can choose in versus mode.

use std::io;
use std::ops::Range;
use std::sync::Mutex;
use std::time::{Duration, Instant};

use clap::{ArgGroup, Args, value_parser};
use serde::Serialize;

use super::CommandResult;
use super::args::OutputFormat;
use super::output::{print, print_warning};
use crate::engine::bot_match::{Contender, play_match};
use crate::engine::tbp::{BotError, BotProcess};
use crate::engine::{BuiltInBot, OPPONENTS, TimedSearch, perft};
use crate::game::rules::{LEAGUE, MODERN};
use crate::game::{PieceKind, Rules};
use crate::round::Side;
use crate::support::sync::lock;
use crate::support::text::{parse_milliseconds, quoted};
use crate::terminal::{self, TerminalEvent};

const MAX_PERFT_PIECES: usize = 9;
const MAX_THINKING_MILLIS: u64 = u16::MAX as u64;

// The doc comments of the fields are the text of `--help`.
#[derive(Args)]
#[command(group(ArgGroup::new("measure").required(true)))]
pub struct BenchArgs {
    /// Count every sequence of placements of these pieces, such as IOLJSZ
    #[arg(long, value_name = "PIECES", group = "measure")]
    perft: Option<String>,
    /// Play the bot that this command starts, with equal speed and thinking time
    #[arg(long, value_name = "CMD", group = "measure")]
    against: Option<String>,
    /// Play each computer level against the level below it
    #[arg(long, group = "measure")]
    ladder: bool,
    /// Play the matches under the league rules instead of the modern ones
    #[arg(long, conflicts_with = "perft")]
    league: bool,
    /// How many matches to play
    #[arg(long, value_name = "N", default_value_t = 100, value_parser = value_parser!(u32).range(1..))]
    matches: u32,
    /// The thinking time for each piece, in milliseconds
    #[arg(long, value_name = "N", default_value_t = 20, value_parser = parse_thinking_time)]
    ms: u64,
    /// The random seed of the first match
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u32,
    #[command(flatten)]
    format: OutputFormat,
}

#[derive(Debug, thiserror::Error)]
#[error("it must be a number of milliseconds from 0 to {MAX_THINKING_MILLIS}")]
struct InvalidThinkingTime;

fn parse_thinking_time(text: &str) -> Result<u64, InvalidThinkingTime> {
    let resolution = 1;
    parse_milliseconds(text, MAX_THINKING_MILLIS, resolution).ok_or(InvalidThinkingTime)
}

#[derive(Debug, thiserror::Error)]
pub enum BenchError {
    #[error("--perft needs 1 to {MAX_PERFT_PIECES} of the letters I, O, T, S, Z, J and L, not {}", quoted(.letters))]
    InvalidPerftPieces { letters: String },
    #[error(transparent)]
    CannotWatchSignals(io::Error),
    #[error(transparent)]
    CannotLaunchBot(BotError),
    #[error("the external bot forfeits before its first move: {0}")]
    BotNeverMoved(BotError),
}

#[derive(Serialize)]
#[serde(untagged)]
enum Measurement {
    /// `nodes` is the number of ways to place the pieces.
    Perft {
        nodes: u64,
        seconds: f64,
    },
    Against(MatchTotals),
    Ladder {
        matches: u32,
        wins_of_levels_2_to_10: Vec<usize>,
    },
}

/// The results of the built-in bot against an external one, summed over all their matches. Each match is a
/// single game.
#[derive(Default, Serialize)]
struct MatchTotals {
    matches: u32,
    wins: u32,
    losses: u32,
    draws: u32,
    /// How many of the wins came from a failure of the external bot, such as an illegal move.
    forfeits: u32,
    /// The number of pieces that the built-in bot placed.
    pieces: u32,
    /// The number of garbage rows that the built-in bot sent.
    attack: u32,
    /// The number of garbage rows that the external bot sent.
    their_attack: u32,
}

pub fn run(args: BenchArgs) -> CommandResult {
    let first_seed = u64::from(args.seed);
    let seeds = first_seed..first_seed + u64::from(args.matches);
    let rules = if args.league { &LEAGUE } else { &MODERN };
    let measurement = if let Some(letters) = &args.perft {
        time_perft(letters)?
    } else if let Some(command) = &args.against {
        let thinking_time = Duration::from_millis(args.ms);
        Measurement::Against(play_external_bot(command, rules, seeds, thinking_time)?)
    } else {
        Measurement::Ladder { matches: args.matches, wins_of_levels_2_to_10: play_ladder(rules, &seeds) }
    };

    let json = serde_json::to_value(measurement)?;
    if args.format.json {
        return print(json);
    }
    let fields = json.as_object().into_iter().flatten();
    let lines: Vec<String> = fields.map(|(name, value)| format!("{name}: {value}")).collect();
    print(lines.join("\n"))
}

fn time_perft(letters: &str) -> Result<Measurement, BenchError> {
    let pieces: Option<Vec<PieceKind>> = letters.chars().map(PieceKind::from_letter).collect();
    let Some(pieces) = pieces.filter(|pieces| (1..=MAX_PERFT_PIECES).contains(&pieces.len())) else {
        return Err(BenchError::InvalidPerftPieces { letters: letters.to_owned() });
    };
    let start = Instant::now();
    let nodes = perft(&pieces);
    Ok(Measurement::Perft { nodes, seconds: start.elapsed().as_secs_f64() })
}

/// Returns, for each level from the second, the number of seeds with which it beats the level below.
fn play_ladder(rules: &'static Rules, seeds: &Range<u64>) -> Vec<usize> {
    let mut wins_by_level = Vec::new();
    // `OPPONENTS` has the built-in bot at each level, from the weakest up.
    for (weaker, stronger) in OPPONENTS.iter().zip(&OPPONENTS[1..]) {
        wins_by_level.push(seeds.clone().filter(|&seed| beats(stronger, weaker, rules, seed)).count());
    }
    wins_by_level
}

fn beats(first: &BuiltInBot, second: &BuiltInBot, rules: &'static Rules, seed: u64) -> bool {
    let contenders = [Contender::Opponent(first), Contender::Opponent(second)];
    // Each level searches a fixed amount, however long that takes.
    let unused_thinking_time = Duration::ZERO;
    play_match(rules, contenders, seed, unused_thinking_time).winner() == Some(Side::First)
}

/// Stores the process of the external bot, and ends the previous one by dropping it.
///
/// The process is held in a global so that the signal handler can end it. It runs in a process group of its
/// own, so Ctrl-C does not reach it.
fn set_running_bot(process: Option<BotProcess>) {
    static RUNNING_BOT: Mutex<Option<BotProcess>> = Mutex::new(None);
    *lock(&RUNNING_BOT) = process;
}

fn handle_signal(event: TerminalEvent) {
    if let TerminalEvent::Terminated(exit_status) = event {
        set_running_bot(None);
        std::process::exit(exit_status.into());
    }
    if event == TerminalEvent::Suspend {
        terminal::suspend_process();
    }
}

/// Plays one match for each seed against the bot that the shell command starts.
fn play_external_bot(
    command: &str,
    rules: &'static Rules,
    seeds: Range<u64>,
    thinking_time: Duration,
) -> Result<MatchTotals, BenchError> {
    terminal::watch_signals(handle_signal).map_err(BenchError::CannotWatchSignals)?;
    // The built-in bot plays at full strength, and searches for as long as the thinking time allows.
    let mut our_bot = TimedSearch::default();
    let mut totals = MatchTotals::default();
    for seed in seeds {
        let (process, mut connection) = BotProcess::launch(command).map_err(BenchError::CannotLaunchBot)?;
        set_running_bot(Some(process));
        let contenders = [Contender::FullStrength(&mut our_bot), Contender::External(&mut connection)];
        let result = play_match(rules, contenders, seed, thinking_time);
        set_running_bot(None);

        let winner = result.winner();
        // A round holds the games of both sides, here as they stood at the end of the match.
        let final_state = &result.round;
        let our_game = &final_state[Side::First].game;
        let their_game = &final_state[Side::Second].game;
        if let Some(cause) = result.forfeit {
            // A failure at the very start means that the command is wrong, so further matches are pointless.
            if totals.matches == 0 && our_game.pieces_locked == 0 {
                return Err(BenchError::BotNeverMoved(cause));
            }
            print_warning(format!("seed {seed}: the external bot forfeits: {cause}"));
            totals.forfeits += 1;
        }
        match winner {
            Some(Side::First) => totals.wins += 1,
            Some(Side::Second) => totals.losses += 1,
            None => totals.draws += 1,
        }
        totals.matches += 1;
        totals.pieces += our_game.pieces_locked;
        totals.attack += our_game.attack;
        totals.their_attack += their_game.attack;
    }
    Ok(totals)
}
