//! Groups the mistakes of a game into *incidents*, each of which is one mistake together with the bad moves
//! that followed from it.
//!
//! A mistake's *damage* is the cells that it covers (leaves empty with a block above them), or the hole that
//! it buries. The damage is *repaired* once those cells are filled or open again. Pieces are identified by
//! their index, counted from 0.

use std::ops::RangeInclusive;

use super::cell_set::CellSet;
use super::played_move::{PlayedMove, index_of_repair};
use super::verdict::Verdict;
use crate::store::Weakness;

/// The most pieces after a mistake that count as affected by its damage.
const MAX_AFFECTED_PIECES: usize = 15;
/// The most pieces by which a failure to dig, to clear or to keep low may follow another mistake, and count
/// as part of the same incident even if there is no damage left.
const MAX_GAP_PIECES: usize = 3;

/// What became of the damage that a mistake did.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Damage {
    /// The mistake only missed a chance or built too high, so there was nothing to repair.
    None,
    /// This piece completed the repair.
    RepairedBy(usize),
    /// The damage was still there when the game ended.
    NeverRepaired,
}

/// One mistake and its consequences. A review lists it as a single entry.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Incident {
    /// The piece that is blamed, which is the first of `pieces`.
    pub blamed_piece: usize,
    /// The pieces from the blamed one to the last mistake that followed from it. They go on for as long as
    /// the damage lasts, up to [`MAX_AFFECTED_PIECES`], but stop before the next incident.
    pub pieces: RangeInclusive<usize>,
    pub damage: Damage,
    /// The sum of the losses of its mistakes, in hundredths of a point.
    pub loss: i32,
}

/// An incident that later mistakes may still join.
struct OpenIncident {
    blamed_piece: usize,
    last_mistake: usize,
    loss: i32,
    /// The damaged cells, as they are on the board after the blamed move.
    damaged_cells: CellSet,
    damage: Damage,
}

impl OpenIncident {
    fn new(piece: usize, verdict: &Verdict, moves: &[PlayedMove]) -> OpenIncident {
        let damaged_cells = damaged_cells_of(&moves[piece], verdict);
        let damage = if damaged_cells.is_empty() {
            Damage::None
        } else {
            match index_of_repair(damaged_cells, &moves[piece + 1..]) {
                Some(index) => Damage::RepairedBy(piece + 1 + index),
                None => Damage::NeverRepaired,
            }
        };
        OpenIncident { blamed_piece: piece, last_mistake: piece, loss: verdict.loss, damaged_cells, damage }
    }

    /// Returns whether the damage was still there when this piece was played, and recent enough to affect it.
    fn affects(&self, piece: usize) -> bool {
        let is_still_damaged = match self.damage {
            Damage::None => false,
            Damage::RepairedBy(repairing_piece) => piece <= repairing_piece,
            Damage::NeverRepaired => true,
        };
        is_still_damaged && piece <= self.blamed_piece + MAX_AFFECTED_PIECES
    }

    /// Returns whether the mistake with this piece follows from the blamed one.
    fn has_caused(&self, piece: usize, verdicts: &[Verdict], moves: &[PlayedMove]) -> bool {
        let is_affected = self.affects(piece);
        let is_soon_after = piece <= self.last_mistake + MAX_GAP_PIECES;
        match weakness_of(&verdicts[piece]) {
            Some(Weakness::Holes | Weakness::Well) => {
                // A new misdrop is a mistake of its own, unless it soon lands on the damage and is not much
                // worse.
                let is_on_damage = moves[piece].effect.cells.shares_column_with(self.damaged_cells);
                let is_far_worse = verdicts[piece].loss > 2 * verdicts[self.blamed_piece].loss;
                is_affected && piece <= self.blamed_piece + MAX_GAP_PIECES && is_on_damage && !is_far_worse
            }
            Some(Weakness::Digging | Weakness::Height | Weakness::Surface) => is_affected || is_soon_after,
            Some(Weakness::MissedClears) | None => is_soon_after,
        }
    }

    /// Ends the incident. `end` is the piece at which the next one starts, or else the number of pieces.
    fn close(self, end: usize) -> Incident {
        let affected_pieces = (self.blamed_piece..end).take_while(|&piece| self.affects(piece));
        let last_piece = affected_pieces.fold(self.last_mistake, usize::max);
        Incident {
            blamed_piece: self.blamed_piece,
            pieces: self.blamed_piece..=last_piece,
            damage: self.damage,
            loss: self.loss,
        }
    }
}

/// Returns the incidents of a game in order of play. `verdicts` and `moves` each have one entry for every
/// piece. A mistake only starts a new incident if `is_worth_listing` accepts its piece.
pub fn find_incidents(
    verdicts: &[Verdict],
    moves: &[PlayedMove],
    is_worth_listing: impl Fn(usize) -> bool,
) -> Vec<Incident> {
    let mut incidents = Vec::new();
    let mut latest: Option<OpenIncident> = None;
    for (piece, verdict) in verdicts.iter().enumerate().filter(|(_, verdict)| verdict.is_mistake()) {
        if let Some(incident) = &mut latest
            && incident.has_caused(piece, verdicts, moves)
        {
            incident.last_mistake = piece;
            incident.loss += verdict.loss;
        } else if is_worth_listing(piece) {
            let previous = latest.replace(OpenIncident::new(piece, verdict, moves));
            incidents.extend(previous.map(|incident| incident.close(piece)));
        }
    }
    incidents.extend(latest.map(|incident| incident.close(verdicts.len())));
    incidents
}

fn weakness_of(verdict: &Verdict) -> Option<Weakness> {
    verdict.flaw.as_ref().map(|flaw| flaw.weakness)
}

/// Returns the cells that a mistake covers, seals or buries, on the board that it leaves.
fn damaged_cells_of(played: &PlayedMove, verdict: &Verdict) -> CellSet {
    let is_about_digging = weakness_of(verdict) == Some(Weakness::Digging);
    if played.damaged_cells.is_empty() && is_about_digging {
        played.buried_hole
    } else {
        played.damaged_cells
    }
}
