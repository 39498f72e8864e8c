//! What the coach remembers: a line for each review, and one for each try at a drill.

use std::collections::HashMap;

use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use super::json_lines::Entry;
use super::{Record, Records, Store};

/// The kinds of mistake.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::VariantArray)]
#[serde(rename_all = "lowercase")]
pub enum Weakness {
    Holes,
    Well,
    Digging,
    Height,
    Surface,
    Chances,
}

/// The rest of a review follows from the replay again.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct KeptReview {
    pub version: u32,
    pub id: String,
    /// How far the game had got. One that is resumed needs another review.
    pub pieces: u32,
    pub ticks: u32,
    /// None for a game with no piece.
    pub accuracy: Option<u8>,
    /// Those that the review lists.
    pub mistakes: Vec<KeptMistake>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct KeptMistake {
    /// Counted from 1.
    pub piece: u32,
    pub weakness: Weakness,
}

/// The first try at a position, each time that a drill deals it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct DrillResult {
    pub version: u32,
    /// The game, and its piece.
    pub id: String,
    pub piece: u32,
    pub date: Timestamp,
    pub solved: bool,
}

impl Entry for KeptReview {
    const FILE: &str = "reviews.jsonl";
    const NOUN: &str = "review";
    const VERSION: u32 = 1;

    fn version(&self) -> u32 {
        self.version
    }
}

impl Entry for DrillResult {
    const FILE: &str = "drills.jsonl";
    const NOUN: &str = "drill result";
    const VERSION: u32 = 1;

    fn version(&self) -> u32 {
        self.version
    }
}

#[derive(Default)]
pub struct Notebook {
    reviews: HashMap<String, KeptReview>,
    /// Oldest first.
    pub attempts: Vec<DrillResult>,
}

impl Notebook {
    /// Takes the place of an earlier review of the same game.
    pub fn add(&mut self, review: KeptReview) {
        self.reviews.insert(review.id.clone(), review);
    }

    /// Those of the games on record, the latest first.
    pub fn latest_reviews<'a>(&'a self, records: &'a Records) -> impl Iterator<Item = &'a KeptReview> {
        records.games.iter().rev().filter_map(|game| self.review_of(game))
    }

    /// Only if it is of the game as it now stands.
    pub fn review_of(&self, game: &Record) -> Option<&KeptReview> {
        self.reviews.get(&game.id).filter(|review| (review.pieces, review.ticks) == (game.pieces, game.ticks))
    }
}

impl Store {
    /// So that looking at a review again adds no line.
    pub fn lacks(&self, review: &KeptReview) -> bool {
        self.notebook().0.reviews.get(&review.id) != Some(review)
    }

    /// Gives a warning too for each of its files that holds anything else.
    pub fn notebook(&self) -> (Notebook, Vec<String>) {
        let ((reviews, of_reviews), (attempts, of_attempts)) = (self.entries(), self.entries());
        let mut notebook = Notebook { attempts, ..Notebook::default() };
        for review in reviews.into_iter().filter(|review: &KeptReview| review.accuracy <= Some(100)) {
            notebook.add(review);
        }
        (notebook, of_reviews.into_iter().chain(of_attempts).collect())
    }
}
