//! What the coach, the part of the program that analyses games, saves between runs.
//!
//! A *review* grades each placement of a saved game and lists the mistakes. A *drill* later sets up the
//! position of one of those mistakes, for the player to try again. Reviews are saved in `reviews.jsonl`, and
//! the results of drills in `drills.jsonl`. The names in JSON are a released format and must not change.
//!
//! The games themselves are saved elsewhere. A [`Record`] is the result of one, and [`Records`] has them all.

use std::collections::HashMap;

use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use super::json_lines::JsonLinesEntry;
use super::{Record, Records, Store, WithWarnings};

const MAX_ACCURACY_PERCENT: u8 = 100;

/// The kind of a mistake, which points to a weakness in the player's stacking.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::VariantArray)]
#[serde(rename_all = "lowercase")]
pub enum Weakness {
    /// The piece covers empty cells.
    Holes,
    /// The piece blocks the well, the column that is kept open for clearing four lines at once.
    Well,
    /// The piece buries existing holes deeper, or passes up a way to uncover them.
    Digging,
    /// The piece builds the stack dangerously high.
    Height,
    /// The piece leaves a surface on which the next pieces do not fit well.
    Surface,
    /// The piece passes up a valuable clear, such as four lines at once or a T-spin.
    #[serde(rename = "chances")]
    MissedClears,
}

/// The part of a review that is saved. The rest is worked out from the replay again when it is needed.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct SavedReview {
    /// The version of the file format.
    pub version: u32,
    /// The id of the game.
    pub id: String,
    /// The number of pieces in the game when it was reviewed. Together with `ticks` it shows whether the game
    /// has been resumed since, and so needs a new review.
    pub pieces: u32,
    /// The length of the game in ticks when it was reviewed.
    pub ticks: u32,
    /// The overall grade as a percentage, or `None` if no piece was placed.
    pub accuracy: Option<u8>,
    /// The mistakes that the review lists for the player.
    pub mistakes: Vec<SavedMistake>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct SavedMistake {
    /// The number of the piece within its game, counted from 1.
    pub piece: u32,
    pub weakness: Weakness,
}

/// The result of the player's first attempt at a position, each time that a drill presents it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct DrillResult {
    /// The version of the file format.
    pub version: u32,
    /// The id of the game that the position is from.
    pub id: String,
    /// The number of the piece within that game, counted from 1.
    pub piece: u32,
    pub date: Timestamp,
    /// Whether the player found a better placement that is not a mistake itself.
    pub solved: bool,
}

impl JsonLinesEntry for SavedReview {
    const FILE_NAME: &str = "reviews.jsonl";
    const NOUN: &str = "review";
    const VERSION: u32 = 1;

    fn version(&self) -> u32 {
        self.version
    }
}

impl JsonLinesEntry for DrillResult {
    const FILE_NAME: &str = "drills.jsonl";
    const NOUN: &str = "drill result";
    const VERSION: u32 = 1;

    fn version(&self) -> u32 {
        self.version
    }
}

/// The latest review of each game, and the results of all drills.
#[derive(Default)]
pub struct CoachHistory {
    reviews_by_game_id: HashMap<String, SavedReview>,
    /// The results of drills, the oldest first.
    pub drill_results: Vec<DrillResult>,
}

impl CoachHistory {
    /// Adds a review, replacing any earlier review of the same game.
    pub fn add(&mut self, review: SavedReview) {
        self.reviews_by_game_id.insert(review.id.clone(), review);
    }

    /// Returns the up-to-date reviews of the saved games in `records`, starting with the latest game.
    pub fn latest_reviews<'a>(&'a self, records: &'a Records) -> impl Iterator<Item = &'a SavedReview> {
        records.games.iter().rev().filter_map(|game| self.review_of(game))
    }

    /// Returns the review of a game, or `None` if it has none or has been played further since.
    pub fn review_of(&self, game: &Record) -> Option<&SavedReview> {
        let review = self.reviews_by_game_id.get(&game.id)?;
        let is_up_to_date = review.pieces == game.pieces && review.ticks == game.ticks;
        is_up_to_date.then_some(review)
    }
}

impl Store {
    /// Loads the reviews and the results of drills. A review with an impossible accuracy is left out.
    pub fn coach_history(&self) -> WithWarnings<CoachHistory> {
        let reviews = self.load_entries::<SavedReview>();
        let drill_results = self.load_entries::<DrillResult>();

        let mut history =
            CoachHistory { reviews_by_game_id: HashMap::new(), drill_results: drill_results.value };
        for review in reviews.value {
            let has_valid_accuracy = review.accuracy.is_none_or(|accuracy| accuracy <= MAX_ACCURACY_PERCENT);
            if has_valid_accuracy {
                history.add(review);
            }
        }

        let mut warnings = reviews.warnings;
        warnings.extend(drill_results.warnings);
        WithWarnings { value: history, warnings }
    }

    /// Returns whether `review` differs from the saved review of its game, or there is none. Callers check
    /// this so that opening the same review twice does not add a second line to the file.
    pub fn is_review_unsaved(&self, review: &SavedReview) -> bool {
        let history = self.coach_history().value;
        history.reviews_by_game_id.get(&review.id) != Some(review)
    }
}
