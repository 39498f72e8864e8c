//! Prints the coach's review of a game, for `modoki review` with `--json` or without a terminal.
//!
//! The *coach* is the part of the program that judges moves. Its *verdict* on a move has a grade, a better
//! move, and a *loss*: how much worse the move is than the best that the player could have made. A loss is in
//! the coach's own points, which are not those of the score.
//!
//! In this file a move is identified by the index of its piece, counted from 0. The output counts pieces
//! from 1.

use std::collections::{HashMap, HashSet};

use serde::Serialize;

use super::help_text::{ACCURACY_EXPLANATION, FINESSE_EXPLANATION};
use super::output::{ProgressLine, print, print_json, print_warning};
use super::placement_json::{PieceJson, PlacementJson, planned_pieces};
use super::review_speed::{SpeedJson, speed_lines};
use super::review_versus::{VersusJson, versus_lines};
use super::{CliError, CommandResult};
use crate::coach::{self, GameAnalysis, Grade, Review};
use crate::engine::TimedInput;
use crate::game::PieceKind;
use crate::replay::{PlayedPiece, Replay};
use crate::round::Side;
use crate::store::Store;
use crate::support::text::{count_with_noun, percent};

/// A game with fewer pieces than this is reviewed too quickly to need a progress line.
const MIN_PIECES_TO_SHOW_PROGRESS: u32 = 1000;
const PIECES_PER_PROGRESS_UPDATE: u32 = 100;

#[derive(Serialize)]
struct ReviewJson<'a> {
    /// One sentence that names what cost the most.
    summary: &'a str,
    /// This is `None` if the game has no timing, or no piece was placed.
    speed: Option<SpeedJson>,
    /// This is `None` unless the game is a round of versus.
    versus: Option<VersusJson>,
    /// The number of pieces that were placed.
    pieces: u32,
    /// The overall grade as a percentage, or `None` if no move counts towards it.
    accuracy: Option<u8>,
    /// Both counts are 0 if the game has no timing, and so no keys.
    finesse: FinesseJson,
    /// How well the game stood after each piece, from 0 (lost) to 100.
    #[serde(rename = "worth")]
    standings: Vec<u64>,
    /// The few mistakes that mattered most.
    mistakes: Vec<&'a MistakeJson>,
    /// The first move of every incident, starting with those of `mistakes`.
    all_mistakes: Vec<&'a MistakeJson>,
    /// Each move that gave up a chance to empty the board.
    missed_perfect_clears: Vec<&'a MistakeJson>,
    moves: Vec<MoveJson>,
}

/// How economically the player used the keys, which players call finesse.
#[derive(Serialize)]
struct FinesseJson {
    /// The number of key presses.
    keys: u32,
    /// The number of presses beyond the fewest that would have made the same placements.
    faults: u32,
}

#[derive(Serialize)]
struct MoveJson {
    /// The number of the piece, counted from 1.
    piece: usize,
    kind: PieceKind,
    /// The cells in which the piece locked, each as a column and a row.
    cells: [[i32; 2]; 4],
    /// When the piece spawned.
    milliseconds: u64,
    loss: f64,
    grade: Grade,
    reason: Option<String>,
    /// The number of the piece that is blamed for the incident that this move belongs to, if there is one.
    incident: Option<usize>,
}

#[derive(Serialize)]
struct MistakeJson {
    /// The number of the piece, counted from 1.
    piece: usize,
    /// When the piece spawned, in ticks (the game's steps of time).
    tick: u32,
    /// The same time in milliseconds.
    milliseconds: u64,
    grade: Grade,
    /// Whether this is the mistake from which a lost game never recovered.
    turning_point: bool,
    loss: f64,
    reason: Option<String>,
    /// The board before the move, top row first.
    board: Vec<String>,
    played: PlacementJson,
    better: PlacementJson,
    /// The pieces that the coach would place after the better move.
    #[serde(rename = "line")]
    later_pieces: Vec<PieceJson>,
}

/// Reviews the game and prints the result. A replay has an id only if it is one of the player's own saved
/// games. A summary of its review is then saved too, and counts towards their statistics.
pub fn run(store: &Store, replay: Replay, as_json: bool) -> CommandResult {
    let review = review_with_progress(&replay).ok_or(CliError::ReviewFailed)?;
    if let Some(game_id) = &replay.id {
        save_review(store, &review, game_id);
    }
    let analysis = GameAnalysis::new(&replay, &review, store);
    if as_json {
        print_as_json(&replay, &review, &analysis)
    } else {
        print(to_text(&replay, &review, &analysis))
    }
}

/// Reviews a game, and shows the progress if that takes long.
fn review_with_progress(replay: &Replay) -> Option<Review> {
    let progress_line = ProgressLine::new();
    let review = coach::review(replay, &|pieces_done, total_pieces| {
        // The coach reports a count of 0 many times while it reads the replay, so the updates come at 1, 101
        // and so on.
        if total_pieces >= MIN_PIECES_TO_SHOW_PROGRESS && pieces_done % PIECES_PER_PROGRESS_UPDATE == 1 {
            progress_line.show(&format!("Reviewing: {}%", percent(pieces_done, total_pieces)));
        }
        // The review is never cancelled.
        true
    });
    progress_line.erase();
    review
}

/// Appends a summary of the review to the saved ones, unless the same summary is already there.
fn save_review(store: &Store, review: &Review, game_id: &str) {
    let summary = review.to_saved(game_id);
    if store.is_review_unsaved(&summary)
        && let Err(error) = store.append_entry(&summary)
    {
        print_warning(format!("the review was not saved: {error}"));
    }
}

fn to_text(replay: &Replay, review: &Review, analysis: &GameAnalysis) -> String {
    let game = &review.final_state.game;
    // Finesse faults are not counted under rules that poll the keys at intervals, as the NES does.
    let has_finesse = analysis.speed.is_some() && game.rules.applies_keys_on_arrival();
    let mut lines = vec![analysis.summary.clone()];
    lines.extend(describe_accuracy(review, has_finesse));
    if let Some(round) = &analysis.versus {
        lines.extend(versus_lines(round, analysis.defeat.as_ref()));
    } else if let Some(speed) = &analysis.speed {
        lines.extend(speed_lines(speed, game));
    }

    // These are the few mistakes that mattered most, and at most one missed perfect clear.
    let key_moments = review.key_moments();
    let mistakes = describe_mistakes(replay, review, &key_moments);
    if !key_moments.is_empty() {
        lines.push(String::new());
    }
    for piece_index in key_moments {
        let description = review.describe_move(piece_index);
        let severity = review.grade_label(piece_index);
        lines
            .push(format!("{description} ({severity}). Better: {}", mistakes[&piece_index].better.to_text()));
    }
    if review.accuracy().is_some() {
        lines.push(format!("\n{ACCURACY_EXPLANATION}"));
    }
    if has_finesse {
        lines.push(FINESSE_EXPLANATION.to_owned());
    }
    lines.join("\n")
}

/// Returns a line such as "Accuracy 87% over 120 pieces, 9 finesse faults", or `None` if there is no
/// accuracy.
fn describe_accuracy(review: &Review, has_finesse: bool) -> Option<String> {
    let player = &review.final_state;
    let pieces = count_with_noun(player.game.pieces_locked, "piece");
    let mut line = format!("Accuracy {}% over {pieces}", review.accuracy()?);
    if has_finesse {
        line += &format!(", {}", count_with_noun(player.stats.finesse_faults, "finesse fault"));
    }
    if player.game.rules.scoring.is_dominated_by_quads() {
        line += &format!(", {}% of lines cleared by quads", player.quad_rate_percent());
    }
    Some(line)
}

fn print_as_json(replay: &Replay, review: &Review, analysis: &GameAnalysis) -> CommandResult {
    let player = &review.final_state;
    let all_mistakes = review.all_mistakes();
    let misses_perfect_clear = |piece_index: &usize| review.verdicts[*piece_index].misses_perfect_clear;
    let missed_perfect_clears: Vec<usize> = (0..review.verdicts.len()).filter(misses_perfect_clear).collect();
    let described_pieces = [&review.listed_mistakes[..], &all_mistakes, &missed_perfect_clears].concat();
    let mistakes = describe_mistakes(replay, review, &described_pieces);
    let mistakes_at = |pieces: &[usize]| pieces.iter().map(|piece_index| &mistakes[piece_index]).collect();

    let finesse = FinesseJson { keys: player.stats.key_presses, faults: player.stats.finesse_faults };
    let to_versus_json = |round| VersusJson::new(round, analysis.defeat.as_ref(), player.game.rules);
    print_json(&ReviewJson {
        summary: &analysis.summary,
        speed: analysis.speed.as_ref().map(|speed| SpeedJson::new(speed, &player.game)),
        versus: analysis.versus.as_ref().map(to_versus_json),
        pieces: player.game.pieces_locked,
        accuracy: review.accuracy(),
        finesse,
        standings: review.standings.clone(),
        mistakes: mistakes_at(&review.listed_mistakes),
        all_mistakes: mistakes_at(&all_mistakes),
        missed_perfect_clears: mistakes_at(&missed_perfect_clears),
        moves: describe_moves(replay, review),
    })
}

fn describe_moves(replay: &Replay, review: &Review) -> Vec<MoveJson> {
    let mut moves = Vec::new();
    for (piece_index, (verdict, played)) in review.verdicts.iter().zip(replay.played_pieces()).enumerate() {
        moves.push(MoveJson {
            piece: piece_index + 1,
            kind: verdict.played_move.kind,
            cells: PieceJson::from(played.locked_piece.piece).cells,
            milliseconds: played.game_before.time().as_millis() as u64,
            loss: verdict.loss_in_points(),
            grade: verdict.grade,
            reason: verdict.reason(),
            incident: review.incident_of(piece_index).map(|incident| incident.blamed_piece + 1),
        });
    }
    moves
}

/// Plays the replay once, and returns the description of each of `pieces` by its index.
fn describe_mistakes(replay: &Replay, review: &Review, pieces: &[usize]) -> HashMap<usize, MistakeJson> {
    let wanted_pieces: HashSet<usize> = pieces.iter().copied().collect();
    let played_pieces = replay.played_pieces().enumerate();
    played_pieces
        .filter(|(piece_index, _)| wanted_pieces.contains(piece_index))
        .map(|(piece_index, played)| (piece_index, mistake_json(replay, review, piece_index, &played)))
        .collect()
}

fn mistake_json(replay: &Replay, review: &Review, piece_index: usize, played: &PlayedPiece) -> MistakeJson {
    let verdict = &review.verdicts[piece_index];
    let game = &played.game_before;
    MistakeJson {
        piece: piece_index + 1,
        tick: game.ticks,
        milliseconds: game.time().as_millis() as u64,
        grade: verdict.grade,
        turning_point: review.turning_point == Some(piece_index),
        loss: verdict.loss_in_points(),
        reason: verdict.reason(),
        board: game.board.to_text_rows(),
        played: PlacementJson::new(game, verdict.played_move, &inputs_for_piece(replay, played)),
        better: PlacementJson::from_advice(game, &verdict.advice),
        later_pieces: planned_pieces(game, &verdict.advice),
    }
}

/// Returns the inputs of the reviewed player, who is [`Side::First`], from the spawn of a piece to its lock.
fn inputs_for_piece(replay: &Replay, played: &PlayedPiece) -> Vec<TimedInput> {
    let events = replay.events[played.events.clone()].iter();
    events
        .filter_map(|event| Some(TimedInput { tick: event.tick, input: event.key_input(Side::First)? }))
        .collect()
}
