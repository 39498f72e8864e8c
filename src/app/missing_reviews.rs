//! Makes and saves the reviews that a command or a screen needs before it can go on.
//!
//! A *review* grades the moves of a saved game. One that was made by an older method is *outdated*, and is
//! made again from the game's replay when its accuracy or its mistakes are next needed. Each review is saved
//! as soon as it is ready, so work that is interrupted is not lost.
//!
//! Everything here reads and writes the disk, and must not be called on the main loop.

use super::player_history::review_saved_game;
use crate::coach::{self, RECENT_GAME_COUNT};
use crate::replay::{ProgressCallback, Replay};
use crate::store::{CoachHistory, Record, Records, ScoreTable, Store, StoreError};
use crate::support::text::percent;

/// Each game counts as 100 steps of the progress bar, one for each per cent of its pieces.
const PROGRESS_STEPS_PER_GAME: u32 = 100;
/// The most pieces of other games that are graded again before a review opens. That is enough for ten games
/// of ordinary length, and keeps longer ones from making the player wait.
const MAX_PIECES_REDONE_FOR_COMPARISON: u32 = 1500;

/// Returns whether the coach supports a game's rules, a piece was placed, and the replay is still on the
/// disk.
pub fn can_review(store: &Store, game: &Record) -> bool {
    coach::is_reviewable_game(game) && store.has_replay(&game.id)
}

/// Reviews `games` in order, adds the reviews to `coach_history` and saves them. A game whose replay cannot
/// be read is skipped. If some review cannot be saved, the others are still made, and the first error is
/// returned.
pub fn review_and_save(
    store: &Store,
    games: &[&Record],
    coach_history: &mut CoachHistory,
    report_progress: ProgressCallback,
) -> Result<(), StoreError> {
    let total_steps = games.len() as u32 * PROGRESS_STEPS_PER_GAME;
    let mut result = Ok(());
    for (games_done, game) in (0..).zip(games) {
        let steps_before = games_done * PROGRESS_STEPS_PER_GAME;
        if !report_progress(steps_before, total_steps) {
            break;
        }
        let report_progress_within_game = |pieces_done, piece_count| {
            report_progress(steps_before + percent(pieces_done, piece_count), total_steps)
        };
        if let Some(review) = review_saved_game(store, &game.id, &report_progress_within_game)
            && !coach_history.contains(&review)
        {
            result = result.and(store.append_entry(&review));
            coach_history.add(review);
        }
    }
    result
}

/// Makes every outdated review again, starting with the latest game, unless its replay has been deleted.
pub fn redo_outdated_reviews(
    store: &Store,
    records: &Records,
    coach_history: &mut CoachHistory,
    report_progress: ProgressCallback,
) -> Result<(), StoreError> {
    let is_to_be_redone = |game: &&Record| coach_history.has_outdated_review(game) && can_review(store, game);
    let games: Vec<&Record> = records.games.iter().rev().filter(is_to_be_redone).collect();
    review_and_save(store, &games, coach_history, report_progress)
}

/// Makes again the outdated reviews that a saved game's accuracy is compared with, which are those of the
/// latest other games in its score table. Any that would take too long are left for the next time.
pub fn redo_reviews_for_comparison(
    store: &Store,
    replay: &Replay,
    report_progress: ProgressCallback,
) -> Result<(), StoreError> {
    let Some(game_id) = &replay.id else { return Ok(()) };
    let records = store.records().value;
    let mut coach_history = store.coach_history().value;
    let table = ScoreTable::for_game(replay);
    let is_comparable =
        |game: &&Record| game.score_table() == table && game.id != *game_id && !game.was_ended_by_restart();
    let can_be_redone = |game: &Record| coach_history.has_outdated_review(game) && can_review(store, game);
    let can_have_accuracy = |game: &&Record| coach_history.review_of(game).is_some() || can_be_redone(game);
    let latest_games = records.games.iter().rev().filter(is_comparable).filter(can_have_accuracy);

    let mut games = Vec::new();
    let mut pieces_left = MAX_PIECES_REDONE_FOR_COMPARISON;
    for game in latest_games.take(RECENT_GAME_COUNT) {
        if coach_history.has_outdated_review(game) && game.pieces <= pieces_left {
            pieces_left -= game.pieces;
            games.push(game);
        }
    }
    review_and_save(store, &games, &mut coach_history, report_progress)
}
