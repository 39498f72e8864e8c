//! Reviews a whole game: grades every move, rates how the game stood, and picks the mistakes worth showing.
//!
//! [`review`] makes two passes over the pieces. The first pass reads the [`GameMoves`], and the second gives
//! each move a [`Verdict`] with the benefit of that hindsight. The mistakes are then grouped into
//! [`Incident`]s.
//!
//! A board's *cost* measures its faults, and a move's *loss* is how much worse it is than the best move. Both
//! are in hundredths of a *point*, a unit unrelated to the score: an enclosed hole costs about three points.
//! The *accuracy* of a game turns the mean loss into a percentage.
//!
//! Pieces are identified by their index, counted from 0. The player sees them numbered from 1.

use std::cmp::Reverse;

use super::board_cost::COST_PER_POINT;
use super::game_moves::{GameMoves, JudgedPiece};
use super::grade::Grade;
use super::grading::GradingRule;
use super::habits::PlayerHabits;
use super::incident::{Incident, find_incidents};
use super::standing::StandingTracker;
use super::turning_point::{BoardSummary, find_turning_point, first_hopeless_piece};
use super::verdict::Verdict;
use crate::engine::{Placement, ShapeTable};
use crate::game::{Game, LockedPiece, Phase};
use crate::replay::{ProgressCallback, Replay};
use crate::round::Player;

/// The number of mistakes in the short list of a review.
const MAX_LISTED_MISTAKES: usize = 5;
/// The part of each move's loss that accuracy ignores as a matter of taste.
const ACCURACY_FREE_LOSS: i32 = COST_PER_POINT / 4;
/// The most that one move's loss counts towards accuracy.
const ACCURACY_MAX_LOSS: i32 = 7 * COST_PER_POINT;
/// The mean loss for which accuracy falls by a factor of e.
const ACCURACY_SCALE: f64 = 1.6 * COST_PER_POINT as f64;

/// The coach's analysis of one player's game.
pub struct Review {
    /// The player's game and statistics at the end of the replay.
    pub final_state: Player,
    /// The verdict on each piece's move.
    pub verdicts: Vec<Verdict>,
    /// The player's speed and use of the keys around each piece, which limit the placements they can reach.
    pub habits: Vec<PlayerHabits>,
    /// How well the game stood after each piece, from 0 (lost) to 100.
    pub standings: Vec<u64>,
    /// Every mistake with its consequences, starting with those that mattered most.
    pub incidents: Vec<Incident>,
    /// The pieces of the few mistakes that are shown: the turning point, and then the worst of the others.
    pub listed_mistakes: Vec<usize>,
    /// The piece of the mistake from which a lost game did not recover, if there is one.
    pub turning_point: Option<usize>,
    /// The piece at which the player stopped steering, if that and not an earlier mistake lost the
    /// game.
    pub first_abandoned_piece: Option<usize>,
    /// For each piece, the index in `incidents` of the one that it belongs to, if there is one.
    incident_indices: Vec<Option<usize>>,
}

/// Converts a piece that has locked in `game` to a [`Placement`], the form that the move search uses. Where
/// several orientations fill the same cells, they all give the same placement.
pub fn placement_of(game: &Game, locked: &LockedPiece) -> Placement {
    ShapeTable::for_rules(game.rules).canonical_placement(&locked.piece, locked.clear.spin)
}

/// Reviews the first player's game in `replay`.
///
/// `report_progress` is called with the number of pieces judged so far and their total. If it returns
/// `false`, the review is abandoned and the result is `None`.
pub fn review(replay: &Replay, report_progress: ProgressCallback) -> Option<Review> {
    let game_moves = GameMoves::read(replay, report_progress)?;
    let piece_count = game_moves.played().len();

    let mut verdicts = Vec::new();
    let mut habits_by_piece = Vec::new();
    let mut boards: Vec<BoardSummary> = Vec::new();
    let mut standings = Vec::new();
    let mut standing_tracker = StandingTracker::default();
    for (piece, played) in replay.played_pieces().enumerate() {
        if !report_progress(piece as u32, piece_count as u32) {
            return None;
        }
        let JudgedPiece { verdict, habits, judge } = game_moves.judge(piece, &played)?;
        let effect = &game_moves.played()[piece].effect;
        let lookahead = &judge.lookahead;
        let board_before = &lookahead.position.root_node;
        let cost_before = lookahead.board_cost(board_before).total();
        let cost_after = lookahead.board_cost(&effect.node_after);
        let added_cost = boards.first().map_or(0, |first| cost_before - first.cost);
        boards.push(BoardSummary { cost: cost_before, added_cost, height: board_before.stack.height });
        standings.push(standing_tracker.add_move(effect, cost_after, &verdict));
        habits_by_piece.push(habits);
        verdicts.push(verdict);
    }

    let is_lost = game_moves.final_state.game.phase == Phase::Lost;
    // Every move counts in a game that was not lost, however bad it looked.
    let hopeless_from = if is_lost { first_hopeless_piece(&boards) } else { piece_count };
    // In versus a stack that is high with garbage can come down within a few pieces, so blunders still count.
    let is_versus = replay.setup.mode.is_versus();
    let is_worth_listing =
        |piece: usize| piece < hopeless_from || (is_versus && verdicts[piece].grade == Grade::Blunder);
    let mut incidents = find_incidents(&verdicts, game_moves.played(), is_worth_listing);
    let first_abandoned_piece =
        game_moves.first_abandoned_piece.filter(|&piece| is_lost && !boards[piece].is_in_trouble());
    let turning_point = if is_lost && first_abandoned_piece.is_none() {
        find_turning_point(replay, &incidents, &verdicts, &boards)
    } else {
        None
    };
    incidents.sort_by_key(|incident| {
        let is_turning_point = Some(incident.blamed_piece) == turning_point;
        Reverse((is_turning_point, incident.loss))
    });

    let mut review = Review {
        listed_mistakes: Vec::new(),
        first_abandoned_piece,
        final_state: game_moves.final_state,
        verdicts,
        habits: habits_by_piece,
        standings,
        incidents: Vec::new(),
        incident_indices: Vec::new(),
        turning_point,
    };
    review.set_incidents(incidents);
    Some(review)
}

impl Review {
    /// Sets the incidents, which start with those that mattered most, and everything that depends on them.
    pub fn set_incidents(&mut self, incidents: Vec<Incident>) {
        self.incident_indices = vec![None; self.verdicts.len()];
        for (index, incident) in incidents.iter().enumerate() {
            self.incident_indices[incident.pieces.clone()].fill(Some(index));
        }
        let worst_incidents = incidents.iter().take(MAX_LISTED_MISTAKES);
        self.listed_mistakes = worst_incidents.map(|incident| incident.blamed_piece).collect();
        self.incidents = incidents;
    }

    /// Returns the blamed piece of every incident, starting with those that mattered most.
    pub fn all_mistakes(&self) -> Vec<usize> {
        self.incidents.iter().map(|incident| incident.blamed_piece).collect()
    }

    /// Returns the incident that a piece belongs to, if there is one.
    pub fn incident_of(&self, piece: usize) -> Option<&Incident> {
        self.incident_indices[piece].map(|index| &self.incidents[index])
    }

    /// Returns the piece that gave up the shortest perfect clear (a way to empty the board). Returns `None`
    /// if no piece gave one up, or if that piece is already among the listed mistakes.
    pub fn missed_perfect_clear(&self) -> Option<usize> {
        let misses = self.verdicts.iter().enumerate().filter(|(_, verdict)| verdict.misses_perfect_clear);
        let pieces_to_perfect_clear = |verdict: &Verdict| verdict.advice.placements.len();
        let (piece, _) = misses.min_by_key(|(_, verdict)| pieces_to_perfect_clear(verdict))?;
        if self.listed_mistakes.contains(&piece) { None } else { Some(piece) }
    }

    /// Returns the pieces to show to the player: the listed mistakes, and then a missed perfect clear.
    pub fn key_moments(&self) -> Vec<usize> {
        self.listed_mistakes.iter().copied().chain(self.missed_perfect_clear()).collect()
    }

    /// Returns the accuracy as a percentage, which falls exponentially with the mean loss of the moves.
    /// Returns `None` if no move could have changed the result, as when no piece was placed or steered.
    pub fn accuracy(&self) -> Option<u8> {
        if self.verdicts.iter().all(|verdict| verdict.deciding_rule == GradingRule::TooLate) {
            return None;
        }
        let counted_verdicts = self.verdicts.iter().filter(|verdict| counts_towards_accuracy(verdict));
        let counted_loss =
            |verdict: &Verdict| (verdict.loss - ACCURACY_FREE_LOSS).clamp(0, ACCURACY_MAX_LOSS);
        let losses: Vec<f64> = counted_verdicts.map(counted_loss).map(f64::from).collect();
        let mean_loss = losses.iter().sum::<f64>() / losses.len().max(1) as f64;
        let percent = 100.0 * (-mean_loss / ACCURACY_SCALE).exp();
        Some(percent.round() as u8)
    }

    /// Describes the move of one piece, as in "Piece 12 (T): makes one hole".
    pub fn describe_move(&self, piece: usize) -> String {
        let verdict = &self.verdicts[piece];
        let title = format!("Piece {} ({})", piece + 1, verdict.played_move.kind);
        match verdict.reason() {
            Some(reason) => format!("{title}: {reason}"),
            None => title,
        }
    }

    /// Returns "turning point" for the piece that is one, and the name of its grade for any other.
    pub fn grade_label(&self, piece: usize) -> String {
        if self.turning_point == Some(piece) {
            "turning point".to_owned()
        } else {
            self.verdicts[piece].grade.to_string()
        }
    }
}

fn counts_towards_accuracy(verdict: &Verdict) -> bool {
    // A low, flat stack offers more perfect clears than a high one. Counting the missed ones would lower the
    // accuracy of the better player.
    let only_misses_perfect_clear = verdict.misses_perfect_clear && !verdict.is_mistake();
    // A move that could not have changed the result says nothing about the player's skill.
    verdict.deciding_rule != GradingRule::TooLate && !only_misses_perfect_clear
}
