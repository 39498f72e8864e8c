//! The combo exercise. A combo is a run of pieces that each clear a line; the second of them is combo 1.
//!
//! The board is a well of four columns between two walls, with three blocks in it:
//!
//! ```text
//! XXX....XXX
//! XXX....XXX
//! XXXXXX.XXX
//! ```
//!
//! Each piece adds four blocks to the well and each cleared line takes four away, so three always remain.
//! After every piece, the training screen starts a new game from [`position_with_rebuilt_walls`], which makes
//! the well endless. The [`Recording`] that is judged here (a game together with its replay) therefore has at
//! most one move. Its [`Setup`], which is the starting position, carries the combo so far.

use std::ops::Range;

use super::attempt::{AttemptOutcome, AttemptStatus, PLAYABLE_PIECE_COUNT, training_setup};
use crate::coach::opener_variation::{placements_under_modern_rules, queue_after_playing};
use crate::engine::{Placement, SearchNode, ShapeTable};
use crate::game::mode::TRAINING;
use crate::game::rules::MODERN;
use crate::game::{Block, Game, PieceKind, Row, Setup, WIDTH};
use crate::replay::Recording;

/// The length of combo that counts as solving the exercise.
pub const GOAL_COMBO: u32 = 10;
/// The number of line clears in a row that make a combo of [`GOAL_COMBO`].
const GOAL_CLEARS: usize = GOAL_COMBO as usize + 1;
const WELL_COLUMNS: Range<usize> = 3..7;
const WALL_ROWS: usize = 14;
const BLOCKS_IN_WELL: usize = 3;
/// The most seeds that are tried in the search for a queue that can reach the goal.
const MAX_SEEDS: u64 = 1000;

/// Returns the board that every attempt starts with, from the top down.
pub fn starting_rows() -> Vec<Row> {
    let mut rows = with_full_height_walls(&[]);
    let bottom_of_well = &mut rows[WALL_ROWS - 1][WELL_COLUMNS];
    bottom_of_well[..BLOCKS_IN_WELL].fill(Some(Block::GREY));
    rows
}

/// Sets up an attempt, with the first seed from `seed` onwards whose pieces can reach the goal. If none of
/// the [`MAX_SEEDS`] seeds has such pieces, it uses `seed` anyway.
pub fn new_setup(seed: u64) -> Setup {
    let rows = starting_rows();
    for offset in 0..MAX_SEEDS {
        let setup = training_setup(&rows, seed.wrapping_add(offset));
        if best_continuation(&Game::new(&setup)).len() >= GOAL_CLEARS {
            return setup;
        }
    }
    training_setup(&rows, seed)
}

/// Returns the position that `recording` has reached, with its walls built up to their full height again.
pub fn position_with_rebuilt_walls(recording: &Recording) -> Setup {
    // `to_practice_setup` copies the current position, and with the same seed the queue goes on as it would
    // have. It also switches to practice mode, so the mode is set back to training.
    let position = recording.game().to_practice_setup(recording.replay.setup.seed);
    Setup { mode: &TRAINING, rows: with_full_height_walls(&position.rows), ..position }
}

/// Returns `rows`, which are given from the top down, with rows of wall added on top to make [`WALL_ROWS`].
fn with_full_height_walls(rows: &[Row]) -> Vec<Row> {
    let mut wall_row = [Some(Block::GREY); WIDTH as usize];
    wall_row[WELL_COLUMNS].fill(None);
    let mut all_rows = vec![wall_row; WALL_ROWS.saturating_sub(rows.len())];
    all_rows.extend_from_slice(rows);
    all_rows
}

/// Judges an attempt. It ends with the first piece that clears no line.
pub fn status(recording: &Recording) -> AttemptStatus {
    let game = recording.game();
    let before_move = &recording.replay.setup;
    // The game resets its count when a combo breaks, but the setup still has the count from before that move.
    let clears_in_a_row = game.streak.consecutive_clears.max(before_move.streak.consecutive_clears);
    let combo = clears_in_a_row.saturating_sub(1);

    let is_broken = game.pieces_locked > 0 && game.streak.consecutive_clears == 0;
    let mut status =
        if is_broken { final_status(before_move, combo) } else { status_in_progress(game, combo) };
    status.combo = Some(combo);
    status
}

fn status_in_progress(game: &Game, combo: u32) -> AttemptStatus {
    let has_started = game.streak.consecutive_clears > 0;
    let message = if has_started {
        format!("You are at combo {combo}.")
    } else {
        "Clear a line with every piece.".to_owned()
    };
    let mut status = AttemptStatus::new(AttemptOutcome::InProgress, message);
    status.hint_placements.extend(best_continuation(game).first());
    status
}

/// Returns the status after a move that broke the combo. It tells the player whether that was avoidable.
fn final_status(before_move: &Setup, combo: u32) -> AttemptStatus {
    let was_avoidable = !best_continuation(&Game::new(before_move)).is_empty();
    let explanation = if was_avoidable {
        "Another placement would have kept it going."
    } else {
        "Neither piece could have cleared a line."
    };
    let outcome = if combo >= GOAL_COMBO { AttemptOutcome::Solved } else { AttemptOutcome::Failed };
    AttemptStatus::new(outcome, format!("You reached combo {combo}. {explanation}"))
}

/// Returns the longest run of placements that each clear a line, looking at most [`GOAL_CLEARS`] pieces
/// ahead.
fn best_continuation(game: &Game) -> Vec<Placement> {
    // The search leaves one piece in hold, so it needs one more than it places.
    longest_run(&SearchNode::from_game(game), &game.upcoming_pieces(GOAL_CLEARS + 1))
}

/// Searches depth first for the longest run of placements that each clear a line, from the board in
/// `position`. Hold lets the player choose between the first two ([`PLAYABLE_PIECE_COUNT`]) pieces of
/// `queue`, and one piece is always left over in it.
fn longest_run(position: &SearchNode, queue: &[PieceKind]) -> Vec<Placement> {
    let mut best = Vec::new();
    if queue.len() < PLAYABLE_PIECE_COUNT {
        return best;
    }
    let longest_possible = queue.len() - 1;
    for &kind in &queue[..PLAYABLE_PIECE_COUNT] {
        // This is never `None`, because `kind` is one of the playable pieces.
        let remaining_queue = queue_after_playing(queue, kind).unwrap_or_default();
        let reachable_placements = placements_under_modern_rules(position, kind);
        for placement in reachable_placements {
            let mut next_position = *position;
            let clear = next_position.place(ShapeTable::for_rules(&MODERN), placement);
            if clear.lines == 0 {
                continue;
            }
            let mut run = vec![placement];
            run.extend(longest_run(&next_position, &remaining_queue));
            if run.len() == longest_possible {
                return run;
            }
            if run.len() > best.len() {
                best = run;
            }
        }
    }
    best
}
