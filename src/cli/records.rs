//! `modoki scores` and `modoki stats`

use serde::Serialize;

use super::output::{Outcome, print, print_json};
use super::source;
use crate::game::RankedBy;
use crate::store::{Record, Summary, TOP, Table, score_heading, score_row};
use crate::view::{SCALE_WIDTH, Size, plot, showable};
use crate::{config, terminal};

const PLOT: Size = Size::new(71, 5);
const POINTS: usize = (PLOT.width - SCALE_WIDTH) as usize;

/// In JSON, an object with one list.
#[derive(Serialize)]
#[serde(rename_all = "lowercase")]
enum Listing<'a> {
    Scores(Vec<Score<'a>>),
    Stats(Vec<TableStats<'a>>),
}

#[derive(Serialize)]
struct Score<'a> {
    rank: usize,
    #[serde(flatten)]
    game: &'a Record,
}

#[derive(Serialize)]
struct TableStats<'a> {
    #[serde(flatten)]
    table: Table<'a>,
    unit: &'static str,
    games: u32,
    ranked: usize,
    best: Option<u64>,
    median: Option<u64>,
    progress: Vec<u64>,
}

pub fn scores(as_json: bool) -> Outcome {
    let records = source::records();
    let (mut lines, mut scores) = (Vec::new(), Vec::new());
    for summary in Summary::all(&records).iter().filter(|summary| !summary.ranked.is_empty()) {
        lines.push(format!("\n{}\n{}", summary.table.title(), score_heading(summary.table)));
        for (rank, game) in (1..=TOP).zip(summary.best_first()) {
            lines.push(score_row(rank, game));
            scores.push(Score { rank, game });
        }
    }
    match as_json {
        true => print_json(&Listing::Scores(scores)),
        false if lines.is_empty() => print("No scores yet."),
        false => print(lines.join("\n").trim_start()),
    }
}

pub fn stats(as_json: bool) -> Outcome {
    let records = source::records();
    let summaries = Summary::all(&records);
    match as_json {
        true => print_json(&Listing::Stats(summaries.iter().map(table_stats).collect())),
        false if summaries.is_empty() => print("No games yet."),
        false => {
            // A mistake in the settings does not keep the figures from being shown.
            let unicode = config::load().unwrap_or_default().config.look(terminal::abilities()).unicode();
            print(
                summaries
                    .iter()
                    .map(|summary| to_text(summary, unicode))
                    .collect::<Vec<String>>()
                    .join("\n\n"),
            )
        }
    }
}

fn table_stats<'a>(summary: &Summary<'a>) -> TableStats<'a> {
    let (table, games, ranked) = (summary.table, summary.games, summary.ranked.len());
    let unit = if table.ranked_by() == RankedBy::Time { "ticks" } else { "score" };
    let (best, median, progress) = (summary.best(), summary.median(), summary.progress(POINTS));
    TableStats { table, unit, games, ranked, best, median, progress }
}

fn to_text(summary: &Summary, unicode: bool) -> String {
    let mut lines = vec![format!("{}: {}", summary.table.title(), summary.headline())];
    if summary.ranked.len() > 1 {
        for line in plot(&summary.progress(POINTS), PLOT, |figure| summary.table.spell(figure)) {
            lines.push(line.trim_end().chars().map(|glyph| showable(glyph, unicode)).collect());
        }
        lines.extend(summary.caption());
    }
    lines.join("\n")
}
