//! `modoki verify`

use std::path::Path;

use serde_json::{Value, json};

use super::{Outcome, print, source, warn};
use crate::game::{Game, Kind, Phase};
use crate::round::Round;
use crate::support::text::{clock, counted, in_file};

pub fn run(path: &Path, as_json: bool) -> Outcome {
    let replay = source::load(path)?;
    let round = replay.play();
    if as_json { print(to_json(&round)) } else { print(to_text(&round.first().game)) }?;
    let mismatch = replay.claim.check(&round.first().game).map_err(|cause| warn(in_file(path, cause)));
    Ok(mismatch.is_err().into())
}

fn to_json(round: &Round) -> Value {
    let game = &round.first().game;
    let piece = game.piece().map(
        |piece| json!({ "kind": piece.kind.letter(), "cells": piece.place().map(|cell| [cell.x, cell.y]) }),
    );
    let mut outcome = json!({
        "rules": game.rules.name,
        "mode": game.mode.name,
        "won": game.phase == Phase::Won,
        "keys": round.first().tally.keys,
        "faults": round.first().tally.faults,
        "ticks": game.ticks,
        "over": game.is_over(),
        "score": game.score,
        "lines": game.lines,
        "level": game.level(),
        "pieces": game.pieces,
        "board": game.board.to_text(),
        "piece": piece,
    });
    if game.rules.allows(crate::game::Action::Hold) {
        outcome["hold"] = json!(game.hold.map(Kind::letter));
    }
    if game.rules.scoring.attack.is_some() {
        outcome["attack"] = json!(game.attack);
    }
    if let Some(crate::round::Seat { game: rival, .. }) = round.second() {
        outcome["incoming"] = json!(game.incoming.rows());
        outcome["rival"] = json!({"pieces": rival.pieces, "lines": rival.lines, "attack": rival.attack, "incoming": rival.incoming.rows(), "board": rival.board.to_text()});
    }
    outcome
}

fn to_text(game: &Game) -> String {
    let state = match game.phase {
        Phase::Won => "won",
        Phase::Lost => "game over",
        _ => "in play",
    };
    let (lines, pieces) = (counted(game.lines, "line"), counted(game.pieces, "piece"));
    let heading = format!(
        "{} {}: {state} at {} (tick {})",
        game.rules.name,
        game.mode.name,
        clock(game.time()),
        game.ticks
    );
    let figures = format!("score {}, {lines}, level {}, {pieces}", game.score, game.level());
    [vec![heading, figures], game.board.to_text()].concat().join("\n")
}
