//! Turns a [`Review`] into the summary that is saved to disk.

use super::Review;
use crate::store::{REVIEW_METHOD, SavedMistake, SavedReview};

impl Review {
    /// Returns the summary of this review that is saved to disk for the game with the id `game_id`. Of each
    /// mistake it keeps only the piece's number and the *weakness*, which is the category of mistake.
    pub fn to_saved(&self, game_id: &str) -> SavedReview {
        let to_saved_mistake = |piece: usize| {
            let flaw = self.verdicts[piece].flaw.as_ref()?;
            Some(SavedMistake { piece: piece as u32 + 1, weakness: flaw.weakness })
        };
        let is_other_mistake = |piece: &usize| {
            let verdict = &self.verdicts[*piece];
            verdict.is_mistake() && !verdict.was_already_lost && !self.listed_mistakes.contains(piece)
        };
        let other_mistakes = (0..self.verdicts.len()).filter(is_other_mistake);
        SavedReview {
            version: REVIEW_METHOD,
            id: game_id.to_owned(),
            pieces: self.final_state.game.pieces_locked,
            ticks: self.final_state.game.ticks,
            accuracy: self.accuracy(),
            mistakes: self.listed_mistakes.iter().copied().filter_map(to_saved_mistake).collect(),
            other_mistakes: other_mistakes.filter_map(to_saved_mistake).collect(),
        }
    }
}
