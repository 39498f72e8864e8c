//! Finds the best move that a player can reach in one position, and judges other moves against it.
//!
//! A [`MoveJudge`] lists the placements that the player can reach at their own speed, and uses the
//! [`LookaheadSearch`] to pick the best of them. To judge a move, it collects the [`MoveFacts`], lets the
//! [grading rules](super::grading) decide, and returns a [`Verdict`].
//!
//! A move *covers* a cell if it leaves that cell empty with a block above it, and is *clean* if it covers
//! none. A [`Plan`] is something that justifies covering cells, such as the T-spin that they were covered
//! for. A *perfect clear* empties the board. The *known pieces* are the falling one, the held one and the
//! previews. A *cost* rates the faults of the boards that a move leads to, and lower is better. An enclosed
//! hole costs about 300.
//!
//! A player's *habits* are their speed and their way of using the keys, as measured from the nearby pieces of
//! the game. They limit the placements that the player can reach.

use super::advice::Advice;
use super::effect::{MoveEffect, is_big_clear};
use super::flaw::{Flaw, find_flaw};
use super::grade::Grade;
use super::grading::{EVEN_TRADE_MARGIN, MoveFacts, MoveSummary, decide};
use super::habits::PlayerHabits;
use super::lookahead::{LookaheadSearch, MoveSequence};
use super::perfect_clear::PerfectClearFinder;
use super::plans::{Plan, PlayedMove, find_plans};
use super::purpose::describe_purpose;
use super::reach::reachable_placements;
use super::verdict::Verdict;
use crate::engine::{InputSequence, Placement};
use crate::game::{Action, Game, QUAD_LINES};

/// The number of moves, chosen by the board that they leave, that are searched further to find the best.
const CANDIDATE_COUNT: usize = 16;
/// The amount by which a move that covers cells must be cheaper than a clean one to be chosen as the best.
const COVERING_HANDICAP: i32 = 120;

/// What the rest of a game shows about one of its moves.
#[derive(Clone, Copy)]
pub struct Hindsight {
    /// The plan that the move turned out to be part of, or `None` if there was none.
    pub plan: Option<Plan>,
    /// Whether the game was lost without the stack ever being low again.
    pub never_recovered: bool,
    /// Whether the next piece covered cells that were not part of a plan.
    pub next_piece_covered_cells: bool,
}

impl Hindsight {
    /// The least favourable outcome: no plan paid off, and every risk that the move took went wrong.
    pub const WORST_CASE: Hindsight =
        Hindsight { plan: None, never_recovered: true, next_piece_covered_cells: true };
}

/// How a move affects the chance of a perfect clear with the known pieces.
enum PerfectClearStatus {
    /// There was no such chance, or the move is neither credited nor blamed for it.
    Irrelevant,
    /// This perfect clear starts with the move.
    Kept(Advice),
    /// This perfect clear starts with another move, and none starts with the one that was played.
    Missed(Advice),
}

/// The moves that one player can reach in one position, and the best of them.
pub struct MoveJudge {
    pub lookahead: LookaheadSearch,
    /// An input sequence for each placement that the player can reach. It is never empty.
    pub reachable: Vec<InputSequence>,
    /// Whether the piece has spawned overlapping the stack and the player is too slow to steer it clear.
    /// `reachable` then only holds the piece's current position.
    pub is_piece_stuck: bool,
    /// The best reachable move and the moves that follow it.
    best: MoveSequence,
    /// Whether some reachable move is clean and does not end the game.
    has_clean_move: bool,
    /// A finder of perfect clears, or `None` if the known pieces allow none.
    perfect_clear_finder: Option<PerfectClearFinder>,
}

impl MoveJudge {
    /// Creates a judge for the falling piece of `game`, or returns `None` if no piece is falling.
    pub fn new(game: &Game, habits: &PlayerHabits) -> Option<MoveJudge> {
        let lookahead = LookaheadSearch::new(game, habits)?;
        // Under the NES rules, the keys that are down and the DAS charge also decide where the piece can go.
        // Under all others, the player's speed is enough.
        let mut reachable = match &habits.nes_input_context {
            Some(nes_input) => nes_input.input_sequences(game),
            None => reachable_placements(game, &habits.pace, lookahead.position.uses_hold),
        };
        let is_piece_stuck = reachable.is_empty();
        if is_piece_stuck {
            // Only a faster player could do better, so leaving the piece where it is counts as the best move.
            reachable.push(without_keys(lookahead.position.falling_piece));
        }

        let effects: Vec<MoveEffect> =
            reachable.iter().map(|inputs| lookahead.effect(inputs.placement)).collect();
        let has_clean_move = effects
            .iter()
            .any(|effect| effect.newly_covered_cells.count() == 0 && !lookahead.ends_game(effect));
        let best = find_best_sequence(&lookahead, effects)?;
        let perfect_clear_finder = PerfectClearFinder::new(game, &lookahead.position, habits.pace.uses_180);
        Some(MoveJudge { lookahead, reachable, is_piece_stuck, best, has_clean_move, perfect_clear_finder })
    }

    pub fn best_move(&self) -> Placement {
        self.best.first_placement()
    }

    pub fn can_reach(&self, placement: Placement) -> bool {
        self.reachable.iter().any(|inputs| inputs.placement == placement)
    }

    /// Returns the advice to play `placement`: its keys, a phrase that says what it is good for, and the
    /// moves that should follow it.
    pub fn advice_for(&self, placement: Placement) -> Advice {
        let sequence = self.sequence_from(placement);
        let plan = self.plan_within(&sequence);
        let purpose = describe_purpose(&self.lookahead, &sequence, plan, self.has_clean_move);
        let effects = self.lookahead.effects(&sequence);
        let big_clear_index = effects.iter().position(|effect| is_big_clear(&effect.clear));
        let pieces_in_point = big_clear_index.map_or(1, |index| index + 1);
        Advice {
            placements: sequence.placements,
            pieces_in_point,
            inputs: self.inputs_for(placement),
            purpose,
        }
    }

    /// Judges a move from a recorded game, in the light of what happened after it.
    pub fn verdict(&self, played: Placement, hindsight: Hindsight) -> Verdict {
        self.judge_sequence(&self.sequence_from(played), hindsight)
    }

    /// Judges a move whose later moves are not known, such as a hint or a second attempt at a position. The
    /// move is credited with any plan that the search's own next moves would carry out, and every risk that
    /// it takes is assumed to go wrong.
    pub fn verdict_without_later_moves(&self, played: Placement) -> Verdict {
        let sequence = self.sequence_from(played);
        let plan = if self.perfect_clear_from(&[played]).is_some() {
            Some(Plan::PerfectClear)
        } else {
            self.plan_within(&sequence)
        };
        self.judge_sequence(&sequence, Hindsight { plan, ..Hindsight::WORST_CASE })
    }

    /// Judges the first move of `sequence`.
    fn judge_sequence(&self, sequence: &MoveSequence, hindsight: Hindsight) -> Verdict {
        let played = sequence.first_placement();
        let effect = self.lookahead.effect(played);
        let is_best_move = played == self.best_move();
        let plan = hindsight.plan.filter(|&plan| self.is_excused_by(plan, sequence));
        let perfect_clear = self.perfect_clear_status(&effect, plan);
        // A visible flaw is a way in which the move is worse than the best one that the player can see on the
        // board, such as a covered cell.
        let visible_flaw = if is_best_move || plan.is_some() {
            None
        } else {
            find_flaw(&self.lookahead, sequence, &self.best)
        };

        let soft_drop_to_floor = Action::ToFloor;
        let facts = MoveFacts {
            played: self.summarise(sequence),
            best: self.summarise(&self.best),
            is_best_move,
            plan,
            has_visible_flaw: visible_flaw.is_some(),
            keeps_perfect_clear: matches!(perfect_clear, PerfectClearStatus::Kept(_)),
            misses_perfect_clear: matches!(perfect_clear, PerfectClearStatus::Missed(_)),
            forces_hole: hindsight.next_piece_covered_cells && !self.lookahead.has_clean_follow_up(&effect),
            never_recovered: hindsight.never_recovered,
            best_needs_soft_drop: self.inputs_for(self.best_move()).keys.contains(&soft_drop_to_floor),
            is_played_for_quads: self.lookahead.is_played_for_quads(),
        };
        let decision = decide(&facts);

        let flaw = if facts.misses_perfect_clear {
            // Another flaw is only worth naming beside the perfect clear if it makes the move a mistake.
            Some(Flaw::missed_perfect_clear(visible_flaw.filter(|_| decision.grade >= Grade::Mistake)))
        } else {
            visible_flaw.filter(|_| decision.grade >= Grade::Inaccuracy)
        };
        let advice = match perfect_clear {
            PerfectClearStatus::Kept(advice) | PerfectClearStatus::Missed(advice) => advice,
            PerfectClearStatus::Irrelevant => self.advice_for(self.best_move()),
        };
        Verdict {
            played_move: played,
            grade: decision.grade,
            loss: decision.loss,
            deciding_rule: decision.rule,
            flaw,
            plan,
            ends_game: self.lookahead.ends_game(&effect),
            advice,
            was_already_lost: self.best.is_loss_unavoidable,
            misses_perfect_clear: facts.misses_perfect_clear,
        }
    }

    /// Returns the facts about the first move of `sequence` that do not depend on any other move.
    fn summarise(&self, sequence: &MoveSequence) -> MoveSummary {
        let effect = self.lookahead.effect(sequence.first_placement());
        let board_cost = self.lookahead.board_cost(&effect.node_after);
        MoveSummary {
            cost: sequence.cost,
            is_fatal: sequence.is_loss_unavoidable,
            reaches_goal: sequence.reaches_goal,
            covered_cells: effect.newly_covered_cells.count(),
            net_covered_cells: effect.net_covered_count(),
            leaves_clean_stack: board_cost.holes == 0,
            top_out_risk: board_cost.top_out_risk,
            is_quad: effect.clear.lines >= QUAD_LINES,
        }
    }

    /// Returns whether `plan` is accepted as an excuse for the first move of `sequence`.
    fn is_excused_by(&self, plan: Plan, sequence: &MoveSequence) -> bool {
        if sequence.is_loss_unavoidable {
            return false;
        }
        // `TemporaryHole` only means that the covered cells were open again almost at once. That gains
        // nothing, so it excuses the move only if the move costs little more than the best one.
        plan != Plan::TemporaryHole || sequence.cost - self.best.cost < EVEN_TRADE_MARGIN
    }

    /// Finds out whether the move that has `effect` and belongs to `plan` keeps or misses a perfect clear.
    fn perfect_clear_status(&self, effect: &MoveEffect, plan: Option<Plan>) -> PerfectClearStatus {
        if let Some(advice) = self.perfect_clear_from(&[effect.placement]) {
            // A move that covers cells gets credit only if it was part of a plan. Otherwise the player is
            // assumed to have kept the perfect clear by accident.
            let is_credited = effect.newly_covered_cells.count() == 0 || plan.is_some();
            return if is_credited {
                PerfectClearStatus::Kept(advice)
            } else {
                PerfectClearStatus::Irrelevant
            };
        }
        // A move of an opener (a fixed way to stack the first pieces) is not blamed for a missed
        // perfect clear.
        if matches!(plan, Some(Plan::Opener(_))) {
            return PerfectClearStatus::Irrelevant;
        }
        let first_placements: Vec<Placement> = self.reachable.iter().map(|inputs| inputs.placement).collect();
        match self.perfect_clear_from(&first_placements) {
            Some(advice) => PerfectClearStatus::Missed(advice),
            None => PerfectClearStatus::Irrelevant,
        }
    }

    /// Returns the shortest perfect clear that starts with one of `first_placements`, if the known pieces
    /// allow one.
    fn perfect_clear_from(&self, first_placements: &[Placement]) -> Option<Advice> {
        let placements = self.perfect_clear_finder.as_ref()?.shortest_sequence(first_placements)?;
        let keys = self.inputs_for(placements[0]).keys;
        Some(Advice::for_perfect_clear(&self.lookahead, keys, placements))
    }

    /// Returns the best sequence that starts with `first_placement`. That of the best move is already known.
    fn sequence_from(&self, first_placement: Placement) -> MoveSequence {
        if first_placement == self.best_move() {
            self.best.clone()
        } else {
            self.lookahead.best_sequence_from(first_placement)
        }
    }

    /// Returns the plan that the first move of `sequence` belongs to, judging only by the sequence itself.
    fn plan_within(&self, sequence: &MoveSequence) -> Option<Plan> {
        let effects = self.lookahead.effects(sequence);
        let moves: Vec<PlayedMove> = effects.into_iter().map(PlayedMove::hypothetical).collect();
        let plan_by_move = find_plans(self.lookahead.shapes, &moves);
        plan_by_move[0]
    }

    /// Returns the input sequence for `placement`. It has no keys if the player cannot reach the placement.
    fn inputs_for(&self, placement: Placement) -> InputSequence {
        match self.reachable.iter().find(|inputs| inputs.placement == placement) {
            Some(inputs) => inputs.clone(),
            None => without_keys(placement),
        }
    }
}

fn without_keys(placement: Placement) -> InputSequence {
    InputSequence::untimed(placement, Vec::new())
}

/// Searches the most promising of `first_moves` further and returns the cheapest sequence, with a
/// preference for clean moves. Returns `None` if there are no moves.
fn find_best_sequence(lookahead: &LookaheadSearch, mut first_moves: Vec<MoveEffect>) -> Option<MoveSequence> {
    let handicap =
        |effect: &MoveEffect| if effect.newly_covered_cells.count() > 0 { COVERING_HANDICAP } else { 0 };
    first_moves.sort_by_cached_key(|effect| lookahead.immediate_cost(effect) + handicap(effect));
    first_moves.truncate(CANDIDATE_COUNT);

    let candidates =
        first_moves.iter().map(|effect| (effect, lookahead.best_sequence_from(effect.placement)));
    let (_, best) = candidates.min_by_key(|(effect, sequence)| sequence.cost + handicap(effect))?;
    Some(best)
}
