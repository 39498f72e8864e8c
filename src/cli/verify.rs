//! `modoki verify`, which plays a replay through without showing it, and prints how the round stands at its
//! end. A *round* is one player's game, or both players' games in one round of a match. The player who
//! recorded it is [`Side::First`].
//!
//! A replay may state its own result. If that differs from the result of playing it, the difference is
//! printed as a warning, and the exit status is 1.

use std::path::Path;

use serde::Serialize;

use super::args::SelectionArgs;
use super::input::OwnOrImported;
use super::output::{print, print_json, print_warning};
use super::placement_json::PieceJson;
use super::{CommandResult, input};
use crate::app::SUCCESS_STATUS;
use crate::game::{Action, Game, PieceKind};
use crate::replay::{Replay, ResultMismatch, Source};
use crate::round::{HumanMatch, Outcome, Round, Side};
use crate::support::error::FileError;
use crate::support::text::{count_with_noun, format_clock};

const RESULT_MISMATCH_STATUS: u8 = 1;

/// The end of a round. Unless they say otherwise, the fields describe the player who recorded the replay.
#[derive(Serialize)]
struct RoundJson {
    /// The program and the mode in which an imported game was played.
    #[serde(skip_serializing_if = "Option::is_none")]
    source: Option<Source>,
    /// The number of an imported round in its match, counted from 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    round: Option<u32>,
    rules: &'static str,
    mode: &'static str,
    /// The length of the round in ticks, the game's steps of time.
    ticks: u32,
    milliseconds: u64,
    over: bool,
    won: bool,
    score: u64,
    level: u32,
    /// The number of key presses.
    keys: u32,
    /// The finesse faults: the number of presses beyond the fewest that would have made the same placements.
    faults: u32,
    /// The falling piece, if there is one.
    piece: Option<PieceJson>,
    /// The held piece. The field is left out under rules that have no hold, and is null while hold is empty.
    #[serde(skip_serializing_if = "Option::is_none")]
    hold: Option<Option<PieceKind>>,
    #[serde(flatten)]
    board: BoardJson,
    #[serde(rename = "rival", skip_serializing_if = "Option::is_none")]
    opponent_board: Option<BoardJson>,
    /// The winner's index in `players`. Against a bot it is 0 for the player and 1 for the bot. The field is
    /// left out for a single-player game, and is null for a round that is drawn or unfinished.
    #[serde(skip_serializing_if = "Option::is_none")]
    winner: Option<Option<usize>>,
    #[serde(flatten)]
    human_match: Option<HumanMatchJson>,
}

/// The extra fields for a round between two humans.
#[derive(Serialize)]
struct HumanMatchJson {
    /// The index in `players` of the player who recorded the replay.
    #[serde(rename = "seat")]
    recording_player: usize,
    /// Both players, with the host of a network match first, so that the two players' replays of a round give
    /// the same list. At a shared keyboard the left player counts as the host.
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
    /// The number of pieces placed.
    pieces: u32,
    /// The number of lines cleared.
    lines: u32,
    /// The rows of the board as text, top row first.
    board: Vec<String>,
    /// The number of garbage rows that the player's line clears have earned. It is counted in a mode with an
    /// opponent, and under some rules in every mode.
    #[serde(skip_serializing_if = "Option::is_none")]
    attack: Option<u32>,
    /// The number of garbage rows that are waiting to be added to the board, in a mode with an opponent.
    #[serde(skip_serializing_if = "Option::is_none")]
    incoming: Option<u32>,
}

pub fn run(path: &Path, selection: &SelectionArgs, as_json: bool) -> CommandResult {
    let replay = match input::load_replay_or_import(path)? {
        OwnOrImported::Own(replay) => replay,
        OwnOrImported::Imported(file) => selection.choose_game(&file, path)?,
    };
    let round = replay.play_to_end();
    // A file's claim is about the player who recorded it, whichever side is printed.
    let claim_check = replay.claimed_result.check(&round);
    let shown = selection.choose_side(replay.clone())?;
    let shown_round = if shown == replay { round } else { shown.play_to_end() };
    if as_json {
        print_json(&round_json(&shown, &shown_round))?;
    } else {
        print(to_text(&shown, &shown_round))?;
    }
    if let Err(mismatch) = claim_check {
        print_warning(FileError::<ResultMismatch>::new(path, mismatch));
        return Ok(RESULT_MISMATCH_STATUS);
    }
    Ok(SUCCESS_STATUS)
}

fn round_json(replay: &Replay, round: &Round) -> RoundJson {
    let human_match = replay.human_match.as_ref();
    let index_in_players = |side: Side| match human_match {
        Some(human_match) => human_match.player_number(side),
        None => side as usize,
    };
    // Only a round of two players has an `outcome`, and so a winner.
    let winner = round.outcome().and_then(Outcome::winner).map(index_in_players);
    let player = round.first_player();
    let game = &player.game;
    RoundJson {
        source: replay.origin.as_ref().map(|origin| origin.source),
        round: replay.origin.as_ref().and_then(|origin| origin.round),
        rules: game.rules.name,
        mode: game.mode.name,
        ticks: round.ticks,
        milliseconds: replay.length(round).as_millis() as u64,
        over: round.is_over(),
        won: round.outcome_including_single_player() == Some(Outcome::Won(Side::First)),
        score: game.score,
        level: game.level(),
        keys: player.stats.key_presses,
        faults: player.stats.finesse_faults,
        piece: game.piece().map(PieceJson::from),
        hold: game.rules.allows(Action::Hold).then_some(game.hold),
        board: board_json(game),
        opponent_board: round.second_player().map(|opponent| board_json(&opponent.game)),
        winner: round.second_player().is_some().then_some(winner),
        human_match: human_match.map(|human_match| human_match_json(round, human_match)),
    }
}

fn human_match_json(round: &Round, human_match: &HumanMatch) -> HumanMatchJson {
    let player_json = |side: Side| PlayerJson {
        name: human_match.name(side).to_string(),
        score: round[side].game.score,
        board: board_json(&round[side].game),
    };
    HumanMatchJson {
        recording_player: human_match.player_number(Side::First),
        players: vec![player_json(human_match.host), player_json(human_match.host.other())],
    }
}

fn board_json(game: &Game) -> BoardJson {
    BoardJson {
        pieces: game.pieces_locked,
        lines: game.lines,
        board: game.board.to_text_rows(),
        attack: game.tracks_attack().then_some(game.attack),
        incoming: game.mode.is_versus().then_some(game.incoming_garbage.row_count()),
    }
}

fn to_text(replay: &Replay, round: &Round) -> String {
    let human_match = replay.human_match.as_ref();
    let game = &round.first_player().game;
    let result = describe_result(round, human_match);
    let time = format_clock(replay.length(round));
    let heading = match &replay.origin {
        Some(origin) => format!("{}: {result} at {time}", origin.title()),
        None => format!("{} {}: {result} at {time} (tick {})", game.rules.name, game.mode.name, round.ticks),
    };
    let mut lines = vec![heading];

    if let Some(human_match) = human_match {
        for side in Side::BOTH {
            let game = &round[side].game;
            lines.push(format!("{}: {}", human_match.name(side), describe_totals(game)));
            lines.extend(game.board.to_text_rows());
        }
    } else {
        lines.push(describe_totals(game));
        lines.extend(game.board.to_text_rows());
    }
    lines.join("\n")
}

fn describe_result(round: &Round, human_match: Option<&HumanMatch>) -> String {
    let winner = match round.outcome_including_single_player() {
        None => return "unfinished".to_owned(),
        Some(Outcome::Drawn) => return "a draw".to_owned(),
        Some(Outcome::Won(winner)) => winner,
    };
    if let Some(human_match) = human_match {
        format!("won by {}", human_match.name(winner))
    } else if winner == Side::First && round.first_player().game.is_imported() {
        "completed".to_owned()
    } else if winner == Side::First {
        "won".to_owned()
    } else {
        // A lost single-player game also counts as a win for the other side.
        "game over".to_owned()
    }
}

fn describe_totals(game: &Game) -> String {
    let lines = count_with_noun(game.lines, "line");
    let pieces = count_with_noun(game.pieces_locked, "piece");
    format!("score {}, {lines}, level {}, {pieces}", game.score, game.level())
}
