//! `modoki scores`

use serde::Serialize;

use super::output::{CommandResult, print, print_json};
use super::source;
use crate::store::{Record, Store, Summary, TOP, score_heading, score_row};

#[derive(Serialize)]
struct Listing {
    scores: Vec<Score>,
}

#[derive(Serialize)]
struct Score {
    rank: usize,
    #[serde(flatten)]
    game: Record,
}

pub fn run(store: &Store, as_json: bool) -> CommandResult {
    let records = source::records(store);
    let (mut lines, mut scores) = (Vec::new(), Vec::new());
    for summary in Summary::all(&records).iter().filter(|summary| !summary.ranked.is_empty()) {
        lines.push(format!("\n{}\n{}", summary.table.title(), score_heading(summary.table)));
        for (rank, game) in (1..=TOP).zip(summary.best_first()) {
            lines.push(score_row(rank, game));
            let milliseconds = Some(game.time().as_millis() as u64);
            scores.push(Score { rank, game: Record { milliseconds, ..game.clone() } });
        }
    }
    match as_json {
        true => print_json(&Listing { scores }),
        false if lines.is_empty() => print("No scores yet."),
        false => print(lines.join("\n").trim_start()),
    }
}
