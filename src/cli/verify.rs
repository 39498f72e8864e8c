//! `modoki verify`

use std::path::Path;

use serde::Serialize;

use super::output::{self, PieceJson, print, print_json, warn};
use super::source;
use crate::game::{Action, Game, Kind};
use crate::round::{Outcome, People, Round, Seat, Side};
use crate::support::text::{clock, counted, in_file};

#[derive(Serialize)]
struct RoundJson {
    rules: &'static str,
    mode: &'static str,
    ticks: u32,
    milliseconds: u64,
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
    /// Left out for a game alone, and null for a draw or an open round.
    #[serde(skip_serializing_if = "Option::is_none")]
    winner: Option<Option<usize>>,
    #[serde(flatten)]
    people: Option<PeopleJson>,
}

#[derive(Serialize)]
struct PeopleJson {
    /// Whose file it is.
    seat: usize,
    /// The host first, so that both files of a round give the same.
    players: Vec<PlayerJson>,
}

#[derive(Serialize)]
struct PlayerJson {
    name: String,
    score: u64,
    #[serde(flatten)]
    board: BoardJson,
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

pub fn run(path: &Path, as_json: bool) -> output::CommandResult {
    let replay = source::load(path)?;
    let (round, people) = (replay.play(), replay.people.as_ref());
    if as_json { print_json(&round_json(&round, people)) } else { print(to_text(&round, people)) }?;
    let Err(mismatch) = replay.claim.check(&round) else { return Ok(0) };
    warn([in_file(path, mismatch)]);
    Ok(1)
}

fn round_json(round: &Round, people: Option<&People>) -> RoundJson {
    let number_of = |side: Side| people.map_or(side as usize, |people| people.number_of(side));
    let Seat { game, tally, .. } = round.first();
    RoundJson {
        rules: game.rules.name,
        mode: game.mode.name,
        ticks: round.ticks,
        milliseconds: game.rules.time_of(round.ticks).as_millis() as u64,
        over: round.is_over(),
        won: round.result() == Some(Outcome::Won(Side::First)),
        score: game.score,
        level: game.level(),
        keys: tally.keys,
        faults: tally.faults,
        piece: game.piece().map(PieceJson::from),
        hold: game.rules.allows(Action::Hold).then_some(game.hold),
        own: board_json(round.first()),
        rival: round.second().map(board_json),
        winner: round.second().map(|_| round.outcome().and_then(Outcome::winner).map(number_of)),
        people: people.map(|people| people_json(round, people)),
    }
}

fn people_json(round: &Round, people: &People) -> PeopleJson {
    let player = |side: Side| PlayerJson {
        name: people.name(side).to_string(),
        score: round[side].game.score,
        board: board_json(&round[side]),
    };
    PeopleJson {
        seat: people.number_of(Side::First),
        players: [people.host, people.host.other()].map(player).into(),
    }
}

fn board_json(Seat { game, .. }: &Seat) -> BoardJson {
    let attack = game.has_attack().then_some(game.attack);
    let incoming = game.mode.has_rival().then_some(game.incoming.rows());
    BoardJson { pieces: game.pieces, lines: game.lines, board: game.board.to_text(), attack, incoming }
}

fn to_text(round: &Round, people: Option<&People>) -> String {
    let state = match (round.result(), people) {
        (Some(Outcome::Won(side)), Some(people)) => format!("won by {}", people.name(side)),
        (Some(Outcome::Won(Side::First)), None) => "won".to_owned(),
        (Some(Outcome::Won(Side::Second)), None) => "game over".to_owned(),
        (Some(Outcome::Drawn), _) => "drawn".to_owned(),
        (None, _) => "in play".to_owned(),
    };
    let (Game { rules, mode, .. }, ticks) = (&round.first().game, round.ticks);
    let mut lines = vec![format!(
        "{} {}: {state} at {} (tick {ticks})",
        rules.name,
        mode.name,
        clock(rules.time_of(ticks))
    )];
    for side in Side::BOTH.into_iter().take(if people.is_some() { 2 } else { 1 }) {
        let (game, name) = (&round[side].game, people.map(|people| format!("{}: ", people.name(side))));
        let (cleared, pieces) = (counted(game.lines, "line"), counted(game.pieces, "piece"));
        lines.push(format!(
            "{}score {}, {cleared}, level {}, {pieces}",
            name.unwrap_or_default(),
            game.score,
            game.level()
        ));
        lines.extend(game.board.to_text());
    }
    lines.join("\n")
}
