//! Reads the player's saved games from the disk, together with what the coach has recorded about them.
//!
//! The *coach* grades the moves of a game, and the result is called a *review*. A summary of each review is
//! saved. The Progress tab charts those summaries, and a *drill* has the player retry the mistakes that
//! they list. Both screens start by loading a [`PlayerHistory`].
//!
//! Whatever reads the disk here must be called on a worker thread, because the main loop never waits.

use super::context::App;
use super::missing_reviews::{can_review, review_and_save};
use super::store_handle::PendingStore;
use crate::coach::{self, RECENT_GAME_COUNT};
use crate::game::Rules;
use crate::replay::{ProgressCallback, Replay};
use crate::store::{CoachHistory, DiskJob, Record, Records, SavedReview, Store, StoreError};
use crate::view::Tone;

/// Why the coach cannot work on a saved game.
#[derive(Debug, thiserror::Error)]
pub enum LoadError {
    #[error(transparent)]
    Store(#[from] StoreError),
    #[error("{}", coach::unsupported_message(.rules))]
    UnsupportedRules { rules: &'static Rules },
}

/// Reads the replay (the setup and every input) of a saved game, and checks that the coach supports its
/// rules.
pub fn load_replay_for_coach(store: &Store, game_id: &str) -> Result<Replay, LoadError> {
    let replay = store.load_replay(game_id)?;
    let rules = replay.setup.rules;
    if !rules.has_coach() {
        return Err(LoadError::UnsupportedRules { rules });
    }
    Ok(replay)
}

/// Reviews a saved game, and returns the summary to save. Returns `None` if the game cannot be loaded, or if
/// `report_progress` stops the review by returning `false`.
pub fn review_saved_game(
    store: &Store,
    game_id: &str,
    report_progress: ProgressCallback,
) -> Option<SavedReview> {
    let replay = load_replay_for_coach(store, game_id).ok()?;
    let review = coach::review(&replay, report_progress)?;
    Some(review.to_saved(game_id))
}

/// A snapshot of the player's saved games and reviews, to which new reviews can be added.
pub struct PlayerHistory {
    pub store: Store,
    /// The result of each game.
    pub records: Records,
    /// The summaries of reviews, and the results of drills.
    pub coach_history: CoachHistory,
    /// Warnings about damaged files that no run of the program has shown yet, and about failures to save.
    warnings: Vec<String>,
    /// The reviews that were added to `coach_history` but have yet to be saved.
    unsaved_reviews: Vec<SavedReview>,
}

impl PlayerHistory {
    /// Reads the history from the disk. It first waits until the writes that were queued before
    /// `pending_store` was made have finished, so that the latest game is included.
    pub fn load(pending_store: PendingStore) -> PlayerHistory {
        let store = pending_store.wait();
        // Each read gives the data as `value`, and warnings about any damaged lines. The warnings about the
        // records are dropped here, because they were shown when the program started.
        let records = store.records().value;
        let coach_history_read = store.coach_history();
        let warnings = store.take_unseen_warnings(&coach_history_read.warnings);
        PlayerHistory {
            store,
            records,
            coach_history: coach_history_read.value,
            warnings,
            unsaved_reviews: Vec::new(),
        }
    }

    /// Adds a review in memory. [`PlayerHistory::save_reviews_and_show_warnings`] saves it.
    pub fn add_review(&mut self, review: SavedReview) {
        if !self.coach_history.contains(&review) {
            self.coach_history.add(review.clone());
            self.unsaved_reviews.push(review);
        }
    }

    /// Queues the new reviews to be saved, and shows any warnings from loading in one notice. This does not
    /// wait for the disk, and is called on the main loop.
    pub fn save_reviews_and_show_warnings(&mut self, app: &mut App) {
        for review in self.unsaved_reviews.drain(..) {
            app.store.send(DiskJob::AddReview(review));
        }
        if !self.warnings.is_empty() {
            app.notify(self.warnings.join(". Also "), Tone::Bad);
            self.warnings.clear();
        }
    }

    /// Returns the games that the coach can review, the latest first.
    pub fn reviewable_games(&self) -> impl Iterator<Item = &Record> {
        self.records.games.iter().rev().filter(|game| can_review(&self.store, game))
    }

    /// Returns the ids of the games that the Progress tab reviews, the oldest first. They are those with an
    /// outdated review, and those that it charts but that have none. It does not chart restarted games, or
    /// modes without high scores, such as practice.
    pub fn ids_of_games_to_review(&self) -> Vec<String> {
        let needs_review = |game: &&Record| {
            let is_charted = coach::counts_towards_progress(game) && !game.was_ended_by_restart();
            let has_review = self.coach_history.review_of(game).is_some();
            (is_charted && !has_review) || self.coach_history.has_outdated_review(game)
        };
        // Most games have a review, so that is checked before the disk is asked for the replay.
        let games =
            self.records.games.iter().filter(needs_review).filter(|game| can_review(&self.store, game));
        games.map(|game| game.id.clone()).collect()
    }

    /// Makes and saves the reviews that a drill needs, unless they exist. They are those of the
    /// [`RECENT_GAME_COUNT`] latest games that were played here, of as many imported ones, and of any older
    /// game whose mistakes are being drilled. Restarted games and practice games are included, because their
    /// mistakes are worth drilling too.
    pub fn review_recent_games(&mut self, report_progress: ProgressCallback) {
        let mut needed_ids = coach::ids_of_games_being_drilled(&self.coach_history);
        for is_imported in [false, true] {
            let of_origin = self.records.games.iter().rev().filter(|game| game.is_imported() == is_imported);
            let recent_games = of_origin.filter(|game| can_review(&self.store, game)).take(RECENT_GAME_COUNT);
            needed_ids.extend(recent_games.map(|game| game.id.as_str()));
        }
        let lacks_needed_review = |game: &&Record| {
            needed_ids.contains(game.id.as_str())
                && self.coach_history.review_of(game).is_none()
                && can_review(&self.store, game)
        };
        let games: Vec<&Record> = self.records.games.iter().rev().filter(lacks_needed_review).collect();
        if let Err(error) = review_and_save(&self.store, &games, &mut self.coach_history, report_progress) {
            self.warnings.push(describe_failure_to_save(&error));
        }
    }
}

pub fn describe_failure_to_save(error: &StoreError) -> String {
    format!("The review was not saved: {error}")
}
