//! `modoki scores`

use serde_json::json;

use super::{Outcome, print, source};
use crate::store::{TOP, score_heading, score_row};

pub fn run(as_json: bool) -> Outcome {
    let records = source::records();
    let (mut lines, mut scores) = (Vec::new(), Vec::new());
    for (table, games) in records.tables() {
        lines.push(format!("\n{}\n{}", table.title(), score_heading(table)));
        for (rank, game) in (1..).zip(games).take(TOP) {
            lines.push(score_row(rank, game));
            let mut score = json!(game);
            score["rank"] = json!(rank);
            scores.push(score);
        }
    }
    match as_json {
        true => print(json!({ "scores": scores })),
        false if lines.is_empty() => print("No scores yet."),
        false => print(lines.join("\n").trim_start()),
    }
}
