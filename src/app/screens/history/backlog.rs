//! Reviews, in the background, the games that the Progress tab charts but that have no review yet, and those
//! whose review was made by an older method.
//!
//! A *review* is the grading of every move in a game, and gives the game's accuracy and its mistakes.
//! The Progress tab opens without waiting for the missing reviews, and fills in as each one finishes.
//! Games are reviewed one at a time on a worker thread, starting with the latest.

use crate::app::player_history::{PlayerHistory, review_saved_game};
use crate::app::{App, Task};
use crate::store::SavedReview;

/// The number of pieces between two updates of the progress bar. Each update redraws the screen, so it
/// should not happen too often.
const PIECES_PER_PROGRESS_UPDATE: u32 = 200;

/// The games that are waiting for a review.
pub struct ReviewBacklog {
    /// The ids of the games, the oldest first. The last is being reviewed, and is removed once that is done.
    waiting_game_ids: Vec<String>,
    /// The number of games that were waiting at the start.
    initial_count: usize,
    /// The number of games that were given up because their replay could not be read.
    pub unreadable_count: u32,
    /// The review that is running, if any. Its result is `None` if the replay could not be read.
    task: Option<Task<Option<SavedReview>>>,
}

/// How far the reviews have got.
pub struct BacklogProgress {
    pub games_done: u32,
    pub game_count: u32,
    /// How much of the current game has been reviewed, from 0 to 100.
    pub current_game_percent: u32,
}

impl ReviewBacklog {
    /// Finds the games that need a review in `history`, the player's saved games and reviews. This reads the
    /// disk, so it must run on a worker thread.
    pub fn new(history: &PlayerHistory) -> ReviewBacklog {
        let waiting_game_ids = history.ids_of_games_to_review();
        ReviewBacklog {
            initial_count: waiting_game_ids.len(),
            waiting_game_ids,
            unreadable_count: 0,
            task: None,
        }
    }

    /// Adds a review that has finished to `history` and saves it, and starts the next if none is running. It
    /// also shows any warnings about damaged files that were found when `history` was loaded. Returns whether
    /// a review has finished.
    pub fn advance(&mut self, history: &mut PlayerHistory, app: &mut App) -> bool {
        let finished_review = self.task.as_ref().and_then(Task::take_result);
        let has_review_finished = finished_review.is_some();
        if let Some(result) = finished_review {
            self.task = None;
            self.waiting_game_ids.pop();
            match result {
                Some(review) => history.add_review(review),
                None => self.unreadable_count += 1,
            }
        }
        if self.task.is_none()
            && let Some(game_id) = self.waiting_game_ids.last()
        {
            self.task = Some(spawn_review(game_id.clone(), history, app));
        }
        history.save_reviews_and_show_warnings(app);
        has_review_finished
    }

    /// Cancels the running review by dropping its task. The next call of [`ReviewBacklog::advance`] starts it
    /// again.
    pub fn cancel_current_review(&mut self) {
        self.task = None;
    }

    /// Returns whether games are waiting but none is being reviewed, so that [`ReviewBacklog::advance`]
    /// should be called at once.
    pub fn is_ready_to_start_review(&self) -> bool {
        self.task.is_none() && !self.waiting_game_ids.is_empty()
    }

    /// Returns `None` once no game is waiting.
    pub fn progress(&self) -> Option<BacklogProgress> {
        if self.waiting_game_ids.is_empty() {
            return None;
        }
        Some(BacklogProgress {
            games_done: (self.initial_count - self.waiting_game_ids.len()) as u32,
            game_count: self.initial_count as u32,
            current_game_percent: self.task.as_ref().map_or(0, Task::percent),
        })
    }
}

fn spawn_review(game_id: String, history: &PlayerHistory, app: &App) -> Task<Option<SavedReview>> {
    let store = history.store.clone();
    app.workers.start(move |progress| {
        // This returns `false` once the task has been cancelled, which stops the review.
        let report_progress = |pieces_done: u32, piece_count| {
            // Only a change in the reported progress causes a redraw.
            let rounded_down = pieces_done - pieces_done % PIECES_PER_PROGRESS_UPDATE;
            progress.report(rounded_down, piece_count)
        };
        review_saved_game(&store, &game_id, &report_progress)
    })
}
