//! `modoki stats`

use serde_json::{Value, json};

use super::{Outcome, print, source};
use crate::game::RankedBy;
use crate::store::Summary;
use crate::terminal;
use crate::view::{SCALE_WIDTH, Size, plot, showable};

const PLOT: Size = Size::new(71, 5);
const POINTS: usize = (PLOT.width - SCALE_WIDTH) as usize;

pub fn run(as_json: bool) -> Outcome {
    let records = source::records();
    let summaries = Summary::all(&records);
    match as_json {
        true => print(json!({ "stats": summaries.iter().map(to_json).collect::<Vec<Value>>() })),
        false if summaries.is_empty() => print("No games yet."),
        false => print(summaries.iter().map(to_text).collect::<Vec<String>>().join("\n\n")),
    }
}

fn to_json(summary: &Summary) -> Value {
    json!({
        "rules": summary.table.rules,
        "mode": summary.table.mode,
        "seed": summary.table.seed,
        "opponent": summary.table.opponent,
        "unit": if summary.table.ranked_by() == RankedBy::Time { "ticks" } else { "score" },
        "games": summary.games,
        "ranked": summary.ranked.len(),
        "best": summary.best(),
        "median": summary.median(),
        "progress": summary.progress(POINTS),
    })
}

fn to_text(summary: &Summary) -> String {
    let mut lines = vec![format!("{}: {}", summary.table.title(), summary.headline())];
    if summary.ranked.len() > 1 {
        let unicode = terminal::abilities().unicode;
        let plot = plot(&summary.progress(POINTS), PLOT, |figure| summary.table.spell(figure));
        lines.extend(
            plot.iter().map(|line| line.trim_end().chars().map(|glyph| showable(glyph, unicode)).collect()),
        );
        lines.extend(summary.caption());
    }
    lines.join("\n")
}
