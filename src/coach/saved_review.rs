//! Turns a [`Review`] into the summary that is saved to disk.

use super::Review;
// The trait `JsonLinesEntry` supplies `SavedReview::VERSION`, the version of the file format.
use crate::store::{JsonLinesEntry, SavedMistake, SavedReview};

impl Review {
    /// Returns the summary of this review that is saved to disk for the game with the id `game_id`. Of each
    /// listed mistake it keeps only the piece's number and the *weakness*, which is the category of mistake.
    pub fn to_saved(&self, game_id: &str) -> SavedReview {
        let to_saved_mistake = |&piece: &usize| {
            let flaw = self.verdicts[piece].flaw.as_ref()?;
            Some(SavedMistake { piece: piece as u32 + 1, weakness: flaw.weakness })
        };
        SavedReview {
            version: SavedReview::VERSION,
            id: game_id.to_owned(),
            pieces: self.final_state.game.pieces_locked,
            ticks: self.final_state.game.ticks,
            accuracy: self.accuracy(),
            mistakes: self.listed_mistakes.iter().filter_map(to_saved_mistake).collect(),
        }
    }
}
