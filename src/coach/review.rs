//! Reviews a whole game: grades every move, rates how the game stood, and picks the mistakes worth showing.
//!
//! [`review`] plays the replay twice. The first pass records what each move did and which keys made it. From
//! that the *coach*, the part of the program that judges moves, learns the player's speed, and which
//! overhangs later paid off as part of a *plan* such as a T-spin. The second pass asks a [`MoveJudge`] for a
//! [`Verdict`] on each move, with the benefit of that hindsight.
//!
//! A board's *cost* measures its faults, and a move's *loss* is how much worse it is than the best move. Both
//! are in hundredths of a *point*, a unit unrelated to the score: an enclosed hole costs about three points.
//! The *accuracy* of a game turns the mean loss into a percentage.
//!
//! Pieces are identified by their index, counted from 0. The player sees them numbered from 1.

use super::board_cost::COST_PER_POINT;
use super::effect::MoveEffect;
use super::habits::PlayerHabits;
use super::incident::Incident;
use super::judge::{Hindsight, MoveJudge};
use super::lookahead::is_stack_low;
use super::piece_inputs::PieceInputs;
use super::plans::{PlayedMove, find_plans};
use super::standing::StandingTracker;
use super::verdict::Verdict;
use super::worst_mistakes::{BoardSummary, WorstMistakes, select_worst_mistakes};
use crate::engine::{Placement, Position, ShapeTable};
use crate::game::{Game, LockedPiece, Phase};
use crate::replay::{ProgressCallback, Replay};
use crate::round::Player;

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
    let final_state = replay.play_to_end().first_player().clone();
    let piece_count = final_state.game.pieces_locked;
    let history = History::read(replay, &|| report_progress(0, piece_count))?;
    let hindsights = history.hindsights(ShapeTable::for_rules(replay.setup.rules), final_state.game.phase);
    // Hold never becomes empty again, so the end of the game shows whether the player ever used it.
    let uses_hold = final_state.game.hold.is_some();

    let mut verdicts = Vec::new();
    let mut habits_by_piece = Vec::new();
    let mut boards = Vec::new();
    let mut standings = Vec::new();
    let mut standing_tracker = StandingTracker::default();
    for (piece, played) in replay.played_pieces().enumerate() {
        if !report_progress(piece as u32, piece_count) {
            return None;
        }
        let nes_controller_at_spawn = played.controller.as_ref();
        let habits = PlayerHabits::estimate_near_piece(
            piece,
            &history.inputs,
            &replay.setup,
            nes_controller_at_spawn,
            uses_hold,
        );
        let judge = MoveJudge::new(&played.game_before, &habits)?;
        let effect = &history.moves[piece].effect;
        let verdict = judge.verdict(effect.placement, hindsights[piece]);

        let lookahead = &judge.lookahead;
        let board_before = &lookahead.position.root_node;
        let cost_before = lookahead.board_cost(board_before).total();
        let cost_after = lookahead.board_cost(&effect.node_after);
        boards.push(BoardSummary { cost: cost_before, height: board_before.stack.height });
        standings.push(standing_tracker.add_move(effect, cost_after, &verdict));
        habits_by_piece.push(habits);
        verdicts.push(verdict);
    }

    let WorstMistakes { listed, turning_point } =
        select_worst_mistakes(&verdicts, &boards, final_state.game.phase);
    let incidents = list_incidents(&verdicts, &listed);
    Some(Review {
        incidents,
        final_state,
        verdicts,
        habits: habits_by_piece,
        standings,
        listed_mistakes: listed,
        turning_point,
    })
}

/// Returns the `listed` mistakes, followed by all others from the worst down.
fn list_incidents(verdicts: &[Verdict], listed: &[usize]) -> Vec<Incident> {
    let is_other_mistake = |piece: &usize| {
        let verdict = &verdicts[*piece];
        verdict.is_mistake() && !verdict.was_already_lost && !listed.contains(piece)
    };
    let mut others: Vec<usize> = (0..verdicts.len()).filter(is_other_mistake).collect();
    others.sort_by_key(|&piece| std::cmp::Reverse(verdicts[piece].loss));
    let to_incident =
        |&piece: &usize| Incident { blamed_piece: piece, pieces: piece..=piece, loss: verdicts[piece].loss };
    listed.iter().chain(&others).map(to_incident).collect()
}

/// The result of the first pass over a replay. Each field has one entry for every piece.
struct History {
    /// What each move did to the board.
    moves: Vec<PlayedMove>,
    /// The keys that made each move.
    inputs: Vec<PieceInputs>,
}

impl History {
    /// Plays `replay` and records its moves. Returns `None` as soon as `should_continue` returns `false`.
    fn read(replay: &Replay, should_continue: &dyn Fn() -> bool) -> Option<History> {
        let shapes = ShapeTable::for_rules(replay.setup.rules);
        let mut moves: Vec<PlayedMove> = Vec::new();
        let mut inputs = Vec::new();
        for played in replay.played_pieces() {
            if !should_continue() {
                return None;
            }
            let board_before = Position::from_game(&played.game_before)?.root_node;
            let placement = placement_of(&played.game_before, &played.locked_piece);
            let effect = MoveEffect::new(shapes, &board_before, placement);
            // A comparison with the board that the previous move left shows how much garbage has risen.
            moves.push(PlayedMove::new(&board_before, effect, moves.last()));
            inputs.push(PieceInputs::new(&played, replay));
        }
        Some(History { moves, inputs })
    }

    /// Returns, for each move, what the rest of a game that ended in `final_phase` shows about it.
    fn hindsights(&self, shapes: &ShapeTable, final_phase: Phase) -> Vec<Hindsight> {
        let plan_by_piece = find_plans(shapes, &self.moves);
        let last_low_piece = self.moves.iter().rposition(|played| is_stack_low(&played.effect.node_after));
        let stays_high_from = |piece: usize| last_low_piece.is_none_or(|last_low| last_low < piece);
        let covers_cells_without_plan = |piece: usize| {
            let Some(played) = self.moves.get(piece) else { return false };
            played.effect.newly_covered_cells.count() > 0 && plan_by_piece[piece].is_none()
        };
        let hindsight = |piece: usize| Hindsight {
            plan: plan_by_piece[piece],
            never_recovered: final_phase == Phase::Lost && stays_high_from(piece),
            next_piece_covered_cells: covers_cells_without_plan(piece + 1),
        };
        (0..self.moves.len()).map(hindsight).collect()
    }
}

impl Review {
    /// Returns the blamed piece of every incident, starting with those that mattered most.
    pub fn all_mistakes(&self) -> Vec<usize> {
        self.incidents.iter().map(|incident| incident.blamed_piece).collect()
    }

    /// Returns the incident that a piece belongs to, if there is one.
    pub fn incident_of(&self, piece: usize) -> Option<&Incident> {
        self.incidents.iter().find(|incident| incident.pieces.contains(&piece))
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
    /// Returns `None` if no piece was placed.
    pub fn accuracy(&self) -> Option<u8> {
        if self.verdicts.is_empty() {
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
    // In a position that was already lost there was nothing to get right.
    !verdict.was_already_lost && !only_misses_perfect_clear
}
