//! `modoki bench`

use std::time::{Duration, Instant};

use clap::{ArgGroup, Args, value_parser};
use serde_json::{Value, json};

use super::args::Json;
use super::{Outcome, print, warn};
use crate::engine::arena::{self, Player, play_match};
use crate::engine::tbp::Guest;
use crate::engine::{OPPONENTS, Strength, Thinker, perft};
use crate::game::{Game, Kind};
use crate::round::Side;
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
    /// Of the first match
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u32,
    #[command(flatten)]
    format: Json,
}

pub fn run(args: BenchArgs) -> Outcome {
    let figures = match (&args.perft, &args.against) {
        (Some(letters), _) => time_perft(letters)?,
        (_, Some(command)) => against(command, &args)?,
        _ => ladder(&args),
    };
    let lines = figures.as_object().into_iter().flatten().map(|(name, value)| format!("{name}: {value}"));
    if args.format.json { print(&figures) } else { print(lines.collect::<Vec<String>>().join("\n")) }
}

fn time_perft(letters: &str) -> Result<Value, String> {
    let pieces = letters
        .chars()
        .map(Kind::from_letter)
        .collect::<Option<Vec<Kind>>>()
        .filter(|pieces| (1..=DEEPEST_PERFT).contains(&pieces.len()));
    let pieces = pieces.ok_or_else(|| {
        format!("--perft takes 1 to {DEEPEST_PERFT} of I, O, T, S, Z, J and L, not {}", quoted(letters))
    })?;
    let began = Instant::now();
    let nodes = perft(&pieces);
    Ok(json!({"nodes": nodes, "seconds": began.elapsed().as_secs_f64()}))
}

fn seeds(args: &BenchArgs) -> impl Iterator<Item = u64> {
    (u64::from(args.seed)..).take(args.matches as usize)
}

fn against(command: &str, args: &BenchArgs) -> Result<Value, String> {
    // The guest has a process group of its own, which Ctrl-C does not reach.
    let running = std::sync::Arc::new(std::sync::Mutex::new(None::<Guest>));
    let to_end = running.clone();
    let on_signal = move |event: TerminalEvent| match event {
        TerminalEvent::Terminated(status) => {
            drop(to_end.lock().map(|mut guest| guest.take()));
            std::process::exit(status.into())
        }
        TerminalEvent::Stop => terminal::stop(),
        _ => {}
    };
    terminal::watch_signals(on_signal).map_err(|error| error.to_string())?;
    let replace_guest = |guest: Option<Guest>| {
        drop(running.lock().map(|mut running| std::mem::replace(&mut *running, guest)))
    };

    let (mut thinker, mut outcomes) = (Thinker::default(), Vec::<arena::Outcome>::new());
    for seed in seeds(args) {
        let (guest, mut link) = Guest::launch(command)?;
        replace_guest(Some(guest));
        let outcome = play_match(
            [Player::Timed(&mut thinker), Player::Guest(&mut link)],
            seed,
            Duration::from_millis(args.ms.into()),
        );
        replace_guest(None);
        match &outcome.forfeit {
            Some(cause) if outcomes.is_empty() && outcome.round.first().game.pieces == 0 => {
                return Err(format!("the other bot forfeits before its first move: {cause}"));
            }
            Some(cause) => warn(format!("seed {seed}: the other bot forfeits: {cause}")),
            None => {}
        }
        outcomes.push(outcome);
    }
    let count = |winner: Option<Side>| outcomes.iter().filter(|outcome| outcome.winner == winner).count();
    let total = |side: Side, figure: fn(&Game) -> u32| {
        outcomes.iter().map(|outcome| figure(&outcome.round[side].game)).sum::<u32>()
    };
    Ok(json!({
        "matches": outcomes.len(),
        "wins": count(Some(Side::First)),
        "losses": count(Some(Side::Second)),
        "draws": count(None),
        "forfeits": outcomes.iter().filter(|outcome| outcome.forfeit.is_some()).count(),
        "pieces": total(Side::First, |game| game.pieces),
        "attack": total(Side::First, |game| game.attack),
        "their_attack": total(Side::Second, |game| game.attack),
    }))
}

fn ladder(args: &BenchArgs) -> Value {
    let wins = |pair: &[Strength]| {
        let beats = |&seed: &u64| {
            play_match([Player::Level(&pair[1]), Player::Level(&pair[0])], seed, Duration::ZERO).winner
                == Some(Side::First)
        };
        seeds(args).filter(beats).count()
    };
    json!({"matches": args.matches, "wins_of_levels_2_to_10": OPPONENTS.windows(2).map(wins).collect::<Vec<usize>>()})
}
