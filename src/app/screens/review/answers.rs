//! Keeps track of which of the coach's answers the review hides, so that the player can find them first.

use super::report::GameReport;
use crate::app::screens::comparison::AnswerVisibility;

/// The visibility of the coach's answer for each piece of a game.
pub struct Answers {
    by_piece: Vec<AnswerVisibility>,
}

impl Answers {
    /// Hides the answer to every mistake that can be retried, and to the other moves that the Summary lists.
    /// The answers to smaller errors are shown, so that stepping through a game stays quick.
    pub fn new(report: &GameReport) -> Answers {
        let key_moments = report.review.key_moments();
        let is_puzzle = |piece: usize| {
            let is_important = report.review.verdicts[piece].is_mistake() || key_moments.contains(&piece);
            is_important && report.can_retry(piece)
        };
        let by_piece = (0..report.piece_count()).map(is_puzzle).map(AnswerVisibility::new).collect();
        Answers { by_piece }
    }

    pub fn for_piece(&self, piece: usize) -> AnswerVisibility {
        self.by_piece[piece].clone()
    }

    pub fn reveal_all(&self) {
        self.by_piece.iter().for_each(AnswerVisibility::reveal);
    }
}
