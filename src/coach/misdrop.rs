//! A *misdrop*, which is a mistake that damages the board, together with the pieces that its repair took.
//!
//! A mistake that only misses a clear or builds too high leaves nothing to repair, so it is not a misdrop.
//! Pieces are identified by their index, counted from 0.

use std::ops::{Range, RangeInclusive};

use super::incident::{Damage, Incident};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Misdrop {
    /// The pieces from the misdropped one to the last of its repair, or to the last of the game.
    pub pieces: RangeInclusive<usize>,
    /// Whether the damage was gone before the game ended.
    pub is_repaired: bool,
    /// The number of further misdrops that were made during the repair, and are part of it.
    pub later_misdrop_count: u32,
}

impl Misdrop {
    /// Returns the misdrops among the incidents of a game of `piece_count` pieces, in order of play. One that
    /// is made during the repair of another is joined to that one, so no two of them share a piece.
    pub fn list(incidents: &[Incident], piece_count: usize) -> Vec<Misdrop> {
        let mut separate: Vec<Misdrop> =
            incidents.iter().filter_map(|incident| Misdrop::from_incident(incident, piece_count)).collect();
        separate.sort_by_key(Misdrop::piece);

        let mut joined: Vec<Misdrop> = Vec::new();
        for misdrop in separate {
            match joined.last_mut().filter(|earlier| earlier.pieces.contains(&misdrop.piece())) {
                Some(earlier) => {
                    earlier.pieces = earlier.piece()..=*misdrop.pieces.end().max(earlier.pieces.end());
                    earlier.is_repaired &= misdrop.is_repaired;
                    earlier.later_misdrop_count += 1;
                }
                None => joined.push(misdrop),
            }
        }
        joined
    }

    fn from_incident(incident: &Incident, piece_count: usize) -> Option<Misdrop> {
        let first = incident.blamed_piece;
        match incident.damage {
            Damage::None => None,
            Damage::RepairedBy(last) => {
                Some(Misdrop { pieces: first..=last, is_repaired: true, later_misdrop_count: 0 })
            }
            Damage::NeverRepaired => {
                Some(Misdrop { pieces: first..=piece_count - 1, is_repaired: false, later_misdrop_count: 0 })
            }
        }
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
