//! `modoki verify`

use std::path::Path;

use serde::Serialize;

use super::output::{Outcome, PieceJson, print, print_json, warn};
use super::source;
use crate::game::{Action, Game, Kind, Phase};
use crate::round::{Round, Seat};
use crate::support::text::{clock, counted, in_file};

#[derive(Serialize)]
struct RoundJson {
    rules: &'static str,
    mode: &'static str,
    ticks: u32,
    over: bool,
    won: bool,
    score: u64,
    level: u32,
    keys: u32,
    faults: u32,
    piece: Option<PieceJson>,
    /// Left out under rules with no hold, and null while it is empty.
    #[serde(skip_serializing_if = "Option::is_none")]
    hold: Option<Option<Kind>>,
    #[serde(flatten)]
    own: BoardJson,
    #[serde(skip_serializing_if = "Option::is_none")]
    rival: Option<BoardJson>,
}

#[derive(Serialize)]
struct BoardJson {
    pieces: u32,
    lines: u32,
    board: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    attack: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    incoming: Option<u32>,
}

pub fn run(path: &Path, as_json: bool) -> Outcome {
    let replay = source::load(path)?;
    let round = replay.play();
    if as_json { print_json(&round_json(&round)) } else { print(to_text(&round.first().game)) }?;
    let Err(mismatch) = replay.claim.check(&round.first().game) else { return Ok(0) };
    warn([in_file(path, mismatch)]);
    Ok(1)
}

fn round_json(round: &Round) -> RoundJson {
    let Seat { game, tally, .. } = round.first();
    RoundJson {
        rules: game.rules.name,
        mode: game.mode.name,
        ticks: game.ticks,
        over: game.is_over(),
        won: game.phase == Phase::Won,
        score: game.score,
        level: game.level(),
        keys: tally.keys,
        faults: tally.faults,
        piece: game.piece().map(PieceJson::from),
        hold: game.rules.allows(Action::Hold).then_some(game.hold),
        own: board_json(round.first()),
        rival: round.second().map(board_json),
    }
}

fn board_json(Seat { game, .. }: &Seat) -> BoardJson {
    let attack = game.rules.scoring.attack.is_some().then_some(game.attack);
    let incoming = game.mode.has_rival().then_some(game.incoming.rows());
    BoardJson { pieces: game.pieces, lines: game.lines, board: game.board.to_text(), attack, incoming }
}

fn to_text(game: &Game) -> String {
    let state = match game.phase {
        Phase::Won => "won",
        Phase::Lost => "game over",
        _ => "in play",
    };
    let (lines, pieces, time) =
        (counted(game.lines, "line"), counted(game.pieces, "piece"), clock(game.time()));
    let heading = format!("{} {}: {state} at {time} (tick {})", game.rules.name, game.mode.name, game.ticks);
    let figures = format!("score {}, {lines}, level {}, {pieces}", game.score, game.level());
    [vec![heading, figures], game.board.to_text()].concat().join("\n")
}
