//! `modoki scores`, which prints the high-score tables. There is one for each combination of rules and mode.
//!
//! A [`Record`] is the saved result of one game. A [`TableSummary`] gathers the records that belong to one
//! table. A game is *ranked* if it counts for the high scores.

use serde::Serialize;

use super::help_text::JSTRIS_SCORE_EXPLANATION;
use super::output::{print, print_json};
use super::{CommandResult, input};
use crate::store::{MAX_HIGH_SCORES, Record, Store, TableSummary, score_heading, score_row};

/// The column headings that need explaining, each with the rest of the sentence that does so.
const COLUMN_EXPLANATIONS: [(&str, &str); 2] = [
    ("FAULTS", "counts finesse faults: key presses beyond the fewest needed."),
    ("PIECES/S", "means pieces per second."),
];

#[derive(Serialize)]
struct ScoresJson {
    /// The best games of all the tables, one table after another.
    scores: Vec<ScoreJson>,
}

#[derive(Serialize)]
struct ScoreJson {
    /// The game's position in its table, where 1 is the best.
    rank: usize,
    #[serde(flatten)]
    game: Record,
}

pub fn run(store: &Store, as_json: bool) -> CommandResult {
    let records = input::load_records(store);
    let mut summaries = TableSummary::all(&records);
    if as_json {
        return print_json(&to_json(&summaries));
    }
    summaries.retain(|summary| summary.best().is_some());
    print(to_text(&summaries))
}

fn to_json(summaries: &[TableSummary]) -> ScoresJson {
    let mut scores = Vec::new();
    for summary in summaries {
        // Unlike the text, the JSON also lists games without points, after the others.
        for (rank, game) in (1..=MAX_HIGH_SCORES).zip(summary.best_first_including_zero_scores()) {
            // Records from older releases have their time only in ticks, but the output always has both.
            let milliseconds = Some(game.time().as_millis() as u64);
            scores.push(ScoreJson { rank, game: Record { milliseconds, ..game.clone() } });
        }
    }
    ScoresJson { scores }
}

fn to_text(summaries: &[TableSummary]) -> String {
    if summaries.is_empty() {
        return "No scores yet.".to_owned();
    }
    let mut paragraphs: Vec<String> = summaries.iter().map(table_to_text).collect();
    let mut explanations = Vec::new();
    for (column, explanation) in COLUMN_EXPLANATIONS {
        if summaries.iter().any(|summary| score_heading(summary.table).contains(column)) {
            explanations.push(format!("{column} {explanation}"));
        }
    }
    if summaries.iter().any(|summary| summary.table.ranks_by_substitute_score()) {
        explanations.push(JSTRIS_SCORE_EXPLANATION.to_owned());
    }
    if !explanations.is_empty() {
        paragraphs.push(explanations.join("\n"));
    }
    paragraphs.join("\n\n")
}

fn table_to_text(summary: &TableSummary) -> String {
    let mut lines = vec![summary.table.title(), score_heading(summary.table)];
    for (rank, game) in (1..=MAX_HIGH_SCORES).zip(summary.best_first()) {
        lines.push(score_row(rank, game));
    }
    lines.join("\n")
}
