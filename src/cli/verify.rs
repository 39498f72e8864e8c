//! `modoki verify`

use std::path::Path;

use serde_json::{Value, json};

use super::{Outcome, load, print};
use crate::game::Game;
use crate::text::{clock, counted};

pub fn run(path: &Path, as_json: bool) -> Outcome {
    let game = load(path)?.play();
    if as_json { print(to_json(&game)) } else { print(to_text(&game)) }
}

fn to_json(game: &Game) -> Value {
    let piece = game.piece().map(
        |piece| json!({ "kind": piece.kind.letter(), "cells": piece.place().map(|cell| [cell.x, cell.y]) }),
    );
    json!({
        "rules": game.rules.name,
        "ticks": game.ticks,
        "over": game.is_over(),
        "score": game.score,
        "lines": game.lines,
        "level": game.level(),
        "pieces": game.pieces,
        "board": game.board.to_text(),
        "piece": piece,
    })
}

fn to_text(game: &Game) -> String {
    let state = if game.is_over() { "game over" } else { "in play" };
    let (lines, pieces) = (counted(game.lines, "line"), counted(game.pieces, "piece"));
    let heading = format!("{}: {state} at {} (tick {})", game.rules.name, clock(game.ticks), game.ticks);
    let figures = format!("score {}, {lines}, level {}, {pieces}", game.score, game.level());
    [vec![heading, figures], game.board.to_text()].concat().join("\n")
}
