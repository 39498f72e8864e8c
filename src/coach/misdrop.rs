//! A *misdrop*, which is a mistake that damages the board, together with the pieces that its repair took.
//!
//! A mistake that only misses a clear leaves nothing to repair, so it is not a misdrop. Pieces are identified
//! by their index, counted from 0.

use std::ops::{Range, RangeInclusive};

use super::incident::Incident;
use super::review::Review;
use crate::store::Weakness;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Misdrop {
    /// The pieces from the misdropped one to the last of its repair.
    pub pieces: RangeInclusive<usize>,
}

impl Misdrop {
    /// Returns the misdrops of a game in order of play. No two of them share a piece.
    pub fn list(review: &Review) -> Vec<Misdrop> {
        let damages_board = |incident: &&Incident| {
            let flaw = review.verdicts[incident.blamed_piece].flaw.as_ref();
            flaw.is_none_or(|flaw| flaw.weakness != Weakness::MissedClears)
        };
        let incidents = review.incidents.iter().filter(damages_board);
        Misdrop::without_overlaps(incidents.map(|incident| incident.pieces.clone()).collect())
    }

    /// Sorts the pieces of some misdrops. One that is made during the repair of another is joined to that
    /// one.
    fn without_overlaps(mut spans: Vec<RangeInclusive<usize>>) -> Vec<Misdrop> {
        spans.sort_by_key(|span| *span.start());
        let mut misdrops: Vec<Misdrop> = Vec::new();
        for pieces in spans {
            match misdrops.last_mut().filter(|earlier| earlier.pieces.contains(pieces.start())) {
                Some(earlier) => earlier.pieces = earlier.piece()..=*pieces.end().max(earlier.pieces.end()),
                None => misdrops.push(Misdrop { pieces }),
            }
        }
        misdrops
    }

    /// Returns the pieces of the repair, without the misdropped one.
    pub fn later_pieces(&self) -> Range<usize> {
        self.piece() + 1..self.pieces.end() + 1
    }

    /// Returns the piece that was misdropped.
    pub fn piece(&self) -> usize {
        *self.pieces.start()
    }
}
