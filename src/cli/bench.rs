//! `modoki bench`

use std::sync::Mutex;
use std::time::{Duration, Instant};

use clap::{ArgGroup, Args, value_parser};
use serde::Serialize;

use super::output::{CommandResult, Json, print, warn};
use crate::engine::arena::{Contender, play_match};
use crate::engine::tbp::Guest;
use crate::engine::{OPPONENTS, Strength, TimedSearch, perft};
use crate::game::Kind;
use crate::round::Side;
use crate::support::sync::lock;
use crate::support::text::quoted;
use crate::terminal::{self, TerminalEvent};

const DEEPEST_PERFT: usize = 9;

#[derive(Args)]
#[command(group(ArgGroup::new("measure").required(true)))]
pub struct BenchArgs {
    /// Count the ways to place these pieces, such as IOLJSZ
    #[arg(long, value_name = "PIECES", group = "measure")]
    perft: Option<String>,
    /// Play matches against a TBP bot, at equal pace and thinking time
    #[arg(long, value_name = "CMD", group = "measure")]
    against: Option<String>,
    /// Play each opponent against the one below
    #[arg(long, group = "measure")]
    ladder: bool,
    #[arg(long, value_name = "N", default_value_t = 100, value_parser = value_parser!(u32).range(1..))]
    matches: u32,
    /// Milliseconds of thinking for each piece
    #[arg(long, value_name = "N", default_value_t = 20)]
    ms: u16,
    /// The seed of the first match
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u32,
    #[command(flatten)]
    format: Json,
}

#[derive(Serialize)]
#[serde(untagged)]
enum Figures {
    Perft { nodes: u64, seconds: f64 },
    Against(Totals),
    Ladder { matches: u32, wins_of_levels_2_to_10: Vec<usize> },
}

#[derive(Default, Serialize)]
struct Totals {
    matches: u32,
    wins: u32,
    losses: u32,
    draws: u32,
    forfeits: u32,
    pieces: u32,
    attack: u32,
    their_attack: u32,
}

pub fn run(args: BenchArgs) -> CommandResult {
    let (matches, thinking) = (args.matches, Duration::from_millis(args.ms.into()));
    let seeds = (u64::from(args.seed)..).take(matches as usize);
    let wins = |pair: &[Strength]| seeds.clone().filter(|&seed| beats(&pair[1], &pair[0], seed)).count();
    let figures = match (&args.perft, &args.against) {
        (Some(letters), _) => time_perft(letters)?,
        (_, Some(command)) => Figures::Against(against(command, seeds, thinking)?),
        _ => Figures::Ladder { matches, wins_of_levels_2_to_10: OPPONENTS.windows(2).map(wins).collect() },
    };
    let figures = serde_json::to_value(figures).map_err(|error| error.to_string())?;
    let lines = figures.as_object().into_iter().flatten().map(|(name, value)| format!("{name}: {value}"));
    if args.format.json { print(&figures) } else { print(lines.collect::<Vec<String>>().join("\n")) }
}

fn time_perft(letters: &str) -> Result<Figures, String> {
    let pieces: Vec<Kind> = letters.chars().map(Kind::from_letter).collect::<Option<_>>().unwrap_or_default();
    if !(1..=DEEPEST_PERFT).contains(&pieces.len()) {
        let letters = quoted(letters);
        return Err(format!("--perft takes 1 to {DEEPEST_PERFT} of I, O, T, S, Z, J and L, not {letters}"));
    }
    let began = Instant::now();
    Ok(Figures::Perft { nodes: perft(&pieces), seconds: began.elapsed().as_secs_f64() })
}

fn beats(first: &Strength, second: &Strength, seed: u64) -> bool {
    play_match([first, second].map(Contender::Opponent), seed, Duration::ZERO).winner() == Some(Side::First)
}

/// Ends the guest that was running. It is global because a signal must end it too: Ctrl-C does not reach it.
fn replace_guest(guest: Option<Guest>) {
    static RUNNING: Mutex<Option<Guest>> = Mutex::new(None);
    *lock(&RUNNING) = guest;
}

fn against(command: &str, seeds: impl Iterator<Item = u64>, thinking: Duration) -> Result<Totals, String> {
    let on_signal = |event: TerminalEvent| match event {
        TerminalEvent::Terminated(status) => {
            replace_guest(None);
            std::process::exit(status.into())
        }
        TerminalEvent::Stop => terminal::stop_process(),
        _ => {}
    };
    terminal::watch_signals(on_signal).map_err(|error| error.to_string())?;
    let (mut search, mut totals) = (TimedSearch::default(), Totals::default());
    for seed in seeds {
        let (guest, mut link) = Guest::launch(command)?;
        replace_guest(Some(guest));
        let result = play_match([Contender::Timed(&mut search), Contender::Guest(&mut link)], seed, thinking);
        replace_guest(None);
        let [ours, theirs] = Side::BOTH.map(|side| &result.round[side].game);
        if let Some(cause) = &result.forfeit {
            if totals.matches == 0 && ours.pieces == 0 {
                return Err(format!("the other bot forfeits before its first move: {cause}"));
            }
            warn([format!("seed {seed}: the other bot forfeits: {cause}")]);
            totals.forfeits += 1;
        }
        match result.winner() {
            Some(Side::First) => totals.wins += 1,
            Some(Side::Second) => totals.losses += 1,
            None => totals.draws += 1,
        }
        totals.matches += 1;
        totals.pieces += ours.pieces;
        totals.attack += ours.attack;
        totals.their_attack += theirs.attack;
    }
    Ok(totals)
}
