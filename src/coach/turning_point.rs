//! Finds the *turning point* of a lost game, which is the mistake from which the player did not recover, and
//! the piece from which the game could no longer be saved.
//!
//! A move is identified by the index of its piece, counted from 0. Its *loss* is how much worse it is than
//! the best move, and a board's *cost* measures its faults. Both are in hundredths of a *point*, a unit that
//! has nothing to do with the game's score. An enclosed hole costs about three points.

use std::cmp::Reverse;

use super::board_cost::COST_PER_POINT;
use super::defeat::{Defeat, DefeatCause};
use super::incident::Incident;
use super::misdrop::Misdrop;
use super::verdict::Verdict;
use super::versus::VersusRound;
use crate::replay::Replay;

/// The cost below which a board is tidy.
const TIDY_COST_LIMIT: i32 = 5 * COST_PER_POINT;
/// The cost from which a board is in trouble.
const TROUBLE_COST: i32 = 15 * COST_PER_POINT;
/// A game is past saving once every board until its end is both in trouble and at least this many rows high.
const HOPELESS_HEIGHT: usize = 15;
/// The length of the *decline*: the pieces just before the board got into trouble for the last time. The
/// turning point is most likely to be among them.
const DECLINE_LENGTH_PIECES: usize = 14;
/// In choosing the turning point, a mistake this many pieces away from the decline counts for half its loss.
const HALF_WEIGHT_DISTANCE_PIECES: usize = 6;

/// The state of the board when a piece spawned.
pub struct BoardSummary {
    /// The total cost of the board's faults, such as holes and height.
    pub cost: i32,
    /// The part of that cost which the game did not begin with. Its first garbage is not the player's fault.
    pub added_cost: i32,
    /// The height of the stack in rows.
    pub height: usize,
}

impl BoardSummary {
    pub fn is_in_trouble(&self) -> bool {
        self.added_cost >= TROUBLE_COST
    }
}

/// Returns the piece from which every board until the end of the game was past saving. `boards` has one entry
/// for every piece. The result is their number if there is no such piece, or if that is the very first one.
pub fn first_hopeless_piece(boards: &[BoardSummary]) -> usize {
    let can_be_saved = |board: &BoardSummary| board.cost < TROUBLE_COST || board.height < HOPELESS_HEIGHT;
    boards.iter().rposition(can_be_saved).map_or(boards.len(), |last_savable_piece| last_savable_piece + 1)
}

/// Returns the blamed piece of the incident that is most to blame for a lost game, or `None` if none is. In a
/// round of versus this agrees with the cause of the [`Defeat`], so a round that garbage decided has none.
pub fn find_turning_point(
    replay: &Replay,
    incidents: &[Incident],
    verdicts: &[Verdict],
    boards: &[BoardSummary],
) -> Option<usize> {
    let misdrops = Misdrop::list(incidents, verdicts.len());
    let defeat = VersusRound::measure(replay).and_then(|round| Defeat::explain(&round, &misdrops));
    match defeat.map(|defeat| defeat.cause) {
        Some(DefeatCause::Misdrop { piece }) => Some(piece),
        Some(DefeatCause::HighStack) | None => find_start_of_decline(incidents, verdicts, boards),
        Some(
            DefeatCause::Forfeit
            | DefeatCause::Disconnection
            | DefeatCause::EndedEarly
            | DefeatCause::Spike(_)
            | DefeatCause::Outpaced
            | DefeatCause::UnclearedGarbage,
        ) => None,
    }
}

/// Returns the blamed piece of the incident that did most to get the board into lasting trouble.
///
/// Incidents that ended before the board was last tidy do not qualify. Each is weighted by its loss, which
/// counts in full during the *decline*, the last pieces before the board got into trouble and stayed there,
/// and less the further it is from them:
///
/// ```text
///      last tidy board                last board not in trouble       game over
/// -----------|-----------[====== decline ======]--------------------------|
///   ignored   less weight       full weight             less weight
/// ```
///
/// The move that ended the game is only chosen if there is no other.
fn find_start_of_decline(
    incidents: &[Incident],
    verdicts: &[Verdict],
    boards: &[BoardSummary],
) -> Option<usize> {
    let last_board_below = |limit: i32| boards.iter().rposition(|board| board.added_cost < limit);
    let last_tidy = last_board_below(TIDY_COST_LIMIT)?;
    let decline_end = last_board_below(TROUBLE_COST)?;
    let decline_start = decline_end.saturating_sub(DECLINE_LENGTH_PIECES);

    let weight = |incident: &Incident| {
        let piece = incident.blamed_piece;
        let distance = piece.abs_diff(piece.clamp(decline_start, decline_end));
        incident.loss as usize * HALF_WEIGHT_DISTANCE_PIECES / (HALF_WEIGHT_DISTANCE_PIECES + distance)
    };
    let candidates = incidents.iter().filter(|incident| *incident.pieces.end() >= last_tidy);
    let worst = candidates
        .min_by_key(|incident| (verdicts[incident.blamed_piece].ends_game, Reverse(weight(incident))))?;
    Some(worst.blamed_piece)
}
