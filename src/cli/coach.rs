//! `modoki hint` and `modoki review`, printed.

use std::path::Path;

use serde_json::{Value, json};

use super::{Outcome, print, source};
use crate::coach::{Mistake, review};
use crate::engine::{self, Placement, Shapes};
use crate::game::Game;
use crate::replay::Replay;
use crate::support::text::counted;

const SPINS: [Option<&str>; 3] = [None, Some("mini"), Some("full")];

/// With the rows that it clears, and the keys that get there.
fn describe(game: &Game, placement: Placement) -> Value {
    let keys = engine::keys_to(game, placement).unwrap_or_default();
    let mut after = game.clone();
    keys.iter().for_each(|&key| after.act(key));
    json!({
        "kind": placement.kind.letter(),
        "cells": Shapes::of(game.rules).piece(placement).place().map(|cell| [cell.x, cell.y]),
        "spin": SPINS[placement.spin as usize],
        "lines": after.lines - game.lines,
        "keys": keys.into_iter().map(<&str>::from).collect::<Vec<_>>(),
    })
}

fn in_words(place: &Value) -> String {
    let keys: Vec<&str> = place["keys"].as_array().into_iter().flatten().filter_map(Value::as_str).collect();
    let spin = place["spin"].as_str().map(|spin| format!("{spin} spin"));
    let lines = place["lines"].as_u64().filter(|&lines| lines > 0).map(|lines| counted(lines, "line"));
    [Some(keys.join(" ")), spin, lines].into_iter().flatten().collect::<Vec<String>>().join(", ")
}

pub fn hint(path: &Path, as_json: bool) -> Outcome {
    let game = source::load(path)?.play().first().game.clone();
    crate::coach::check(game.rules)?;
    let places: Vec<Value> = crate::coach::hints(&game, false, &|| false)
        .into_iter()
        .map(|placement| describe(&game, placement))
        .collect();
    match as_json {
        true => print(json!({ "placements": places })),
        false if places.is_empty() => print("No piece is falling at the end of this file."),
        false => print(
            (1..)
                .zip(&places)
                .map(|(rank, place)| format!("{rank:>3}  {}", in_words(place)))
                .collect::<Vec<String>>()
                .join("\n"),
        ),
    }
}

fn mistake_json(mistake: &Mistake) -> Value {
    let Mistake { before, verdict, .. } = mistake;
    json!({
        "piece": before.pieces + 1,
        "tick": before.ticks,
        "grade": verdict.grade(),
        "loss": verdict.cost(),
        "reason": verdict.reason,
        "board": before.board.to_text(),
        "played": describe(before, verdict.played),
        "better": describe(before, verdict.best),
    })
}

pub fn print_review(replay: &Replay, as_json: bool) -> Outcome {
    let review = review(replay, &|_, _| true).ok_or("the game could not be reviewed")?;
    if as_json {
        return print(json!({
            "pieces": review.end.first().game.pieces,
            "accuracy": review.accuracy,
            "finesse": {"keys": review.end.first().tally.keys, "faults": review.end.first().tally.faults},
            "worth": review.worth,
            "mistakes": review.mistakes.iter().map(mistake_json).collect::<Vec<Value>>(),
        }));
    }
    let line = |mistake: &Mistake| {
        format!(
            "{mistake} ({}). Better: {}",
            mistake.verdict.grade(),
            in_words(&describe(&mistake.before, mistake.verdict.best))
        )
    };
    print(
        [review.headline()]
            .into_iter()
            .chain(review.mistakes.iter().map(line))
            .collect::<Vec<String>>()
            .join("\n"),
    )
}
