//! What the coach, the part of the program that analyses games, saves between runs.
//!
//! A *review* grades each placement of a saved game and lists the mistakes. A *drill* later sets up the
//! position of one of those mistakes, for the player to try again. Reviews are saved in `reviews.jsonl`, and
//! the results of drills in `drills.jsonl`. The names in JSON are a released format and must not change.
//!
//! The `version` of a review is the number of the method that graded it. Accuracies of different methods are
//! on different scales, so a review by an older method is *outdated*, and is made again while the game's
//! replay exists. A release skips the reviews of later methods, as it does any line of a later version. Two
//! releases can therefore share the file: each adds one line for a game, and neither replaces the other's.
//!
//! The games themselves are saved elsewhere. A [`Record`] is the result of one, and [`Records`] has them all.

use std::collections::{BTreeMap, HashMap};

use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use super::json_lines::JsonLinesEntry;
use super::{Record, Records, Store, WithWarnings};

/// The number of the method by which the coach grades moves. Raise it by one whenever a release changes the
/// accuracy or the mistakes of a game. Nothing else is needed for the saved reviews to be made again.
pub const REVIEW_METHOD: u32 = 2;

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
    /// The version of the file format, which is the [`REVIEW_METHOD`] of the release that made the review.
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
    /// The few worst mistakes, which the review lists first.
    pub mistakes: Vec<SavedMistake>,
    /// Every other move that is a mistake, in the order of the game. Version 1 does not have them.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub other_mistakes: Vec<SavedMistake>,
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
    const VERSION: u32 = REVIEW_METHOD;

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

/// The latest review of each game by each method, and the results of all drills.
#[derive(Default)]
pub struct CoachHistory {
    /// The reviews of each game, by the number of their method.
    reviews_by_game_id: HashMap<String, BTreeMap<u32, SavedReview>>,
    /// The results of drills, the oldest first.
    pub drill_results: Vec<DrillResult>,
}

impl CoachHistory {
    /// Adds a review, replacing any earlier review of the same game by the same method.
    pub fn add(&mut self, review: SavedReview) {
        self.reviews_by_game_id.entry(review.id.clone()).or_default().insert(review.version, review);
    }

    /// Returns whether adding this review would change nothing.
    pub fn contains(&self, review: &SavedReview) -> bool {
        let by_method = self.reviews_by_game_id.get(&review.id);
        by_method.and_then(|by_method| by_method.get(&review.version)) == Some(review)
    }

    /// Returns a review for each of the saved games in `records` that has one, even if it is outdated,
    /// starting with the latest game.
    pub fn latest_reviews<'a>(&'a self, records: &'a Records) -> impl Iterator<Item = &'a SavedReview> {
        records.games.iter().rev().filter_map(|game| self.review_by_latest_method(game))
    }

    /// Returns the review of a game by the current method, or `None` if it has none or has been played
    /// further since.
    pub fn review_of(&self, game: &Record) -> Option<&SavedReview> {
        self.review_by_latest_method(game).filter(|review| review.version == REVIEW_METHOD)
    }

    /// Returns whether a game has been reviewed, but only by an older method.
    pub fn has_outdated_review(&self, game: &Record) -> bool {
        self.review_by_latest_method(game).is_some_and(|review| review.version < REVIEW_METHOD)
    }

    /// Returns, of the reviews that cover the whole of a game, the one by the latest method.
    fn review_by_latest_method(&self, game: &Record) -> Option<&SavedReview> {
        let mut reviews = self.reviews_by_game_id.get(&game.id)?.values();
        reviews.rfind(|review| review.pieces == game.pieces && review.ticks == game.ticks)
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
        !self.coach_history().value.contains(review)
    }
}
