//! Prints the coach's review of a game, for `modoki review` with `--json` or without a terminal.
//!
//! The *coach* is the part of the program that judges moves. Its *verdict* on a move has a grade, a better
//! move, and a *loss*: how much worse the move is than the best that the player could have made. A loss is in
//! the coach's own points, which are not those of the score.
//!
//! In this file a move is identified by the index of its piece, counted from 0. The output counts pieces
//! from 1.

use serde::Serialize;

use super::help_text::{ACCURACY_EXPLANATION, FINESSE_EXPLANATION};
use super::output::{ProgressLine, print, print_json, print_warning};
use super::placement_json::{PieceJson, PlacementJson, planned_pieces};
use super::{CliError, CommandResult};
use crate::coach::{self, Grade, Review};
use crate::engine::TimedInput;
use crate::game::PieceKind;
use crate::replay::{Playback, Replay, Timeline};
use crate::round::Side;
use crate::store::Store;
use crate::support::text::percent;

/// A game with fewer pieces than this is reviewed too quickly to need a progress line.
const MIN_PIECES_TO_SHOW_PROGRESS: u32 = 1000;
const PIECES_PER_PROGRESS_UPDATE: u32 = 100;

#[derive(Serialize)]
struct ReviewJson {
    /// The number of pieces that were placed.
    pieces: u32,
    /// The overall grade as a percentage, or `None` if no piece was placed.
    accuracy: Option<u8>,
    finesse: FinesseJson,
    /// How well the game stood after each piece, from 0 (lost) to 100.
    #[serde(rename = "worth")]
    standings: Vec<u64>,
    /// The few mistakes that mattered most.
    mistakes: Vec<MistakeJson>,
    /// Every mistake, starting with those of `mistakes`.
    all_mistakes: Vec<MistakeJson>,
    /// Each move that gave up a chance to empty the board.
    missed_perfect_clears: Vec<MistakeJson>,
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
    let always_continue = |_done, _total| true;
    // A timeline can go back to the state of the game at the spawn of any piece.
    let timeline = Timeline::new(replay, &always_continue);
    if as_json { print_json(&to_json(&review, &timeline)) } else { print(to_text(&review, &timeline)) }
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

fn to_text(review: &Review, timeline: &Timeline) -> String {
    let mut lines = vec![review.headline()];
    // These are the few mistakes that mattered most, and at most one missed perfect clear.
    for piece_index in review.key_moments() {
        let at_spawn = timeline.at_piece(piece_index as u32);
        let better = PlacementJson::from_advice(at_spawn.game(), &review.verdicts[piece_index].advice);
        let description = review.describe_move(piece_index);
        let severity = review.grade_label(piece_index);
        lines.push(format!("{description} ({severity}). Better: {}", better.to_text()));
    }
    if review.accuracy().is_some() {
        lines.push(format!("\n{ACCURACY_EXPLANATION}"));
        if review.final_state.game.rules.applies_keys_on_arrival() {
            lines.push(FINESSE_EXPLANATION.to_owned());
        }
    }
    lines.join("\n")
}

fn to_json(review: &Review, timeline: &Timeline) -> ReviewJson {
    let mut moves = Vec::new();
    let mut missed_perfect_clears = Vec::new();
    let played_pieces = timeline.replay.played_pieces();
    for (piece_index, (verdict, played)) in review.verdicts.iter().zip(played_pieces).enumerate() {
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
        if verdict.misses_perfect_clear {
            missed_perfect_clears.push(mistake_json(review, piece_index, timeline));
        }
    }
    ReviewJson {
        pieces: review.final_state.game.pieces_locked,
        accuracy: review.accuracy(),
        finesse: FinesseJson {
            keys: review.final_state.stats.key_presses,
            faults: review.final_state.stats.finesse_faults,
        },
        standings: review.standings.clone(),
        mistakes: review.listed_mistakes.iter().map(|&index| mistake_json(review, index, timeline)).collect(),
        all_mistakes: review
            .all_mistakes()
            .iter()
            .map(|&index| mistake_json(review, index, timeline))
            .collect(),
        missed_perfect_clears,
        moves,
    }
}

fn mistake_json(review: &Review, piece_index: usize, timeline: &Timeline) -> MistakeJson {
    let verdict = &review.verdicts[piece_index];
    let at_spawn = timeline.at_piece(piece_index as u32);
    let game = at_spawn.game();
    MistakeJson {
        piece: piece_index + 1,
        tick: game.ticks,
        milliseconds: game.time().as_millis() as u64,
        grade: verdict.grade,
        turning_point: review.turning_point == Some(piece_index),
        loss: verdict.loss_in_points(),
        reason: verdict.reason(),
        board: game.board.to_text_rows(),
        played: PlacementJson::new(game, verdict.played_move, &inputs_for_piece(piece_index, timeline)),
        better: PlacementJson::from_advice(game, &verdict.advice),
        later_pieces: planned_pieces(game, &verdict.advice),
    }
}

/// Returns the inputs of the reviewed player, who is [`Side::First`], from the spawn of a piece to its lock.
fn inputs_for_piece(piece_index: usize, timeline: &Timeline) -> Vec<TimedInput> {
    let replay = &timeline.replay;
    let at_spawn = timeline.at_piece(piece_index as u32);
    let has_piece_locked = |playback: &Playback| playback.game().pieces_locked as usize > piece_index;
    let at_lock = at_spawn.clone().run_until(replay, has_piece_locked);

    let mut inputs = Vec::new();
    for event in &replay.events[at_spawn.events_played..at_lock.events_played] {
        if let Some(input) = event.key_input(Side::First) {
            inputs.push(TimedInput { tick: event.tick, input });
        }
    }
    inputs
}
