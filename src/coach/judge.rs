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
use super::beam_search::MoveSequence;
use super::consequences::Consequences;
use super::effect::MoveEffect;
use super::flaw::{Flaw, find_flaw};
use super::grade::Grade;
use super::grading::{MoveFacts, decide};
use super::habits::PlayerHabits;
use super::later_moves::LaterMoves;
use super::lookahead::LookaheadSearch;
use super::perfect_clear::PerfectClearFinder;
use super::plans::{Plan, find_plans};
use super::played_move::PlayedMove;
use super::purpose::describe_purpose;
use super::reach::reachable_placements;
use super::verdict::Verdict;
use crate::engine::{InputSequence, Placement};
use crate::game::{Game, RankedBy};

/// The number of pieces at the end of a won or timed game in which a fault of the board no longer matters.
const HARMLESS_LAST_PIECES: usize = 4;
/// The number of pieces at the end of a lost game in which an unfinished plan does not excuse a missed clear.
const MAX_PIECES_UNTIL_TOP_OUT: usize = 10;

/// What the rest of a game shows about one of its moves.
#[derive(Clone, Copy)]
pub struct Hindsight<'a> {
    /// The move and those that followed it.
    pub later: LaterMoves<'a>,
    /// The plan that the move turned out to be part of, or `None` if there was none.
    pub plan: Option<Plan>,
    /// Whether the player had stopped playing, and steered neither this piece nor any after it.
    pub is_abandoned: bool,
    /// Whether the game was lost after the last of the later moves, without the player giving up.
    pub ends_in_top_out: bool,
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
    /// Whether the result of the game is its score, and not a time or a win.
    is_played_for_score: bool,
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

        let first_placements: Vec<Placement> = reachable.iter().map(|inputs| inputs.placement).collect();
        let mut effects = first_placements.iter().map(|&placement| lookahead.effect(placement));
        let has_clean_move =
            effects.any(|effect| effect.newly_covered_cells.is_empty() && !lookahead.ends_game(&effect));
        let best = lookahead.best_sequence(&first_placements)?;
        let perfect_clear_finder = PerfectClearFinder::new(game, &lookahead.position, habits.pace.uses_180);
        Some(MoveJudge {
            lookahead,
            reachable,
            is_piece_stuck,
            best,
            has_clean_move,
            is_played_for_score: game.mode.ranked_by == RankedBy::Score && !game.mode.is_versus(),
            perfect_clear_finder,
        })
    }

    pub fn best_move(&self) -> Placement {
        self.best.first_placement()
    }

    /// Returns whether the game is lost within the visible pieces after `placement`, whatever follows it.
    pub fn leads_to_top_out(&self, placement: Placement) -> bool {
        self.sequence_from(placement).is_loss_unavoidable
    }

    pub fn can_reach(&self, placement: Placement) -> bool {
        self.reachable.iter().any(|inputs| inputs.placement == placement)
    }

    /// Returns the advice to play `placement`: its keys, a phrase that says what it is good for, and the
    /// moves that should follow it.
    pub fn advice_for(&self, placement: Placement) -> Advice {
        self.advice_instead_of(placement, None)
    }

    /// Returns the advice to play `placement` in place of the first of the `played` moves, if there are any.
    fn advice_instead_of(&self, placement: Placement, played: Option<LaterMoves>) -> Advice {
        let sequence = self.sequence_from(placement);
        let moves = PlayedMove::hypothetical_line(&self.lookahead.effects(&sequence.placements));
        let plan = find_plans(self.lookahead.shapes, &moves)[0];
        let purpose = describe_purpose(&self.lookahead, &sequence, plan, self.has_clean_move, played);
        Advice {
            placements: sequence.placements,
            pieces_until_payoff: purpose.piece_count,
            inputs: self.inputs_for(placement),
            purpose: purpose.phrase,
        }
    }

    /// Returns the effects of `placement` and of the best moves after it, which are those of a perfect clear
    /// if the known pieces allow one.
    pub fn best_line_from(&self, placement: Placement) -> Vec<MoveEffect> {
        self.effects_preferring_perfect_clear(&self.sequence_from(placement))
    }

    /// Returns the effects of a perfect clear that starts like `sequence`, or else those of `sequence`
    /// itself.
    fn effects_preferring_perfect_clear(&self, sequence: &MoveSequence) -> Vec<MoveEffect> {
        match self.perfect_clear_from(&[sequence.first_placement()]) {
            Some(advice) => self.lookahead.effects(&advice.placements),
            None => self.lookahead.effects(&sequence.placements),
        }
    }

    /// Judges a move from a recorded game, in the light of what happened after it.
    pub fn verdict(&self, hindsight: Hindsight) -> Verdict {
        let sequence = self.sequence_from(hindsight.later.moves[0].effect.placement);
        let consequences = Consequences::measure(&self.lookahead, &self.best, &sequence, hindsight.later);
        self.judge(&sequence, hindsight, Some(consequences))
    }

    /// Judges a move whose later moves are not known, such as a hint or a second attempt at a position. The
    /// move is credited with whatever the coach's own next moves would achieve, but if those leave it worse
    /// than the best move, it is charged in full.
    pub fn verdict_without_later_moves(&self, played: Placement) -> Verdict {
        let sequence = self.sequence_from(played);
        let moves = PlayedMove::hypothetical_line(&self.effects_preferring_perfect_clear(&sequence));
        let later = LaterMoves { moves: &moves, ends_without_loss: false, is_next_move_real: false };
        let plan = find_plans(self.lookahead.shapes, &moves)[0];
        let consequences = Consequences::measure(&self.lookahead, &self.best, &sequence, later);
        let hindsight = Hindsight { later, plan, is_abandoned: false, ends_in_top_out: false };
        self.judge(&sequence, hindsight, consequences.has_same_result.then_some(consequences))
    }

    /// Judges the first move of `sequence`, which is also the first of the moves in `hindsight`.
    fn judge(
        &self,
        sequence: &MoveSequence,
        hindsight: Hindsight,
        consequences: Option<Consequences>,
    ) -> Verdict {
        let effect = &hindsight.later.moves[0].effect;
        let played = effect.placement;
        // The search expects all waiting garbage to rise, so the game can go on after a move that it thinks
        // is fatal.
        let ends_game = !hindsight.later.is_next_move_real && self.lookahead.ends_game(effect);
        let has_led_to_top_out = sequence.is_loss_unavoidable || self.missed_clear_before_top_out(hindsight);
        let plan = hindsight.plan.filter(|_| !has_led_to_top_out);
        let perfect_clear = self.perfect_clear_status(effect, plan);
        // A visible flaw is a way in which the move is worse than the best one that the player can see on the
        // board, such as a covered cell.
        let visible_flaw = if played == self.best_move() || plan.is_some() {
            None
        } else {
            find_flaw(&self.lookahead, sequence, &self.best, hindsight.later)
        };

        let was_already_lost = self.best.is_loss_unavoidable;
        let facts = MoveFacts {
            foreseen_cost: sequence.cost - self.best.cost,
            // The consequences are measured on the boards, which do not show that the game was lost.
            consequences: consequences.filter(|_| !sequence.is_loss_unavoidable),
            plan,
            has_visible_flaw: visible_flaw.is_some(),
            keeps_perfect_clear: matches!(perfect_clear, PerfectClearStatus::Kept(_)),
            misses_perfect_clear: matches!(perfect_clear, PerfectClearStatus::Missed(_)),
            is_goal_near: self.best.reaches_goal && !sequence.is_loss_unavoidable,
            is_too_late: was_already_lost
                || hindsight.is_abandoned
                || self.is_result_settled(hindsight.later),
        };
        let decision = decide(&facts);

        let misses_perfect_clear = facts.misses_perfect_clear && !facts.is_too_late;
        let flaw = if misses_perfect_clear {
            // Another flaw is only worth naming beside the perfect clear if it makes the move a mistake.
            Some(Flaw::missed_perfect_clear(visible_flaw.filter(|_| decision.grade >= Grade::Mistake)))
        } else {
            visible_flaw.filter(|_| decision.grade >= Grade::Inaccuracy)
        };
        let advice = match perfect_clear {
            PerfectClearStatus::Kept(advice) | PerfectClearStatus::Missed(advice) => advice,
            PerfectClearStatus::Irrelevant => {
                let criticised_moves = flaw.is_some().then_some(hindsight.later);
                self.advice_instead_of(self.best_move(), criticised_moves)
            }
        };
        Verdict {
            played_move: played,
            grade: decision.grade,
            loss: decision.loss,
            deciding_rule: decision.rule,
            flaw,
            plan,
            ends_game,
            advice,
            was_already_lost,
            misses_perfect_clear,
        }
    }

    /// Returns whether a move passed up the best move's clear, and the player topped out before any plan
    /// could pay off.
    fn missed_clear_before_top_out(&self, hindsight: Hindsight) -> bool {
        let moves = hindsight.later.moves;
        let is_end_near = hindsight.ends_in_top_out && moves.len() <= MAX_PIECES_UNTIL_TOP_OUT;
        is_end_near
            && moves[0].effect.clear.lines < self.lookahead.effect(self.best_move()).clear.lines
            && !moves.iter().any(|played| played.effect.clear.is_difficult())
    }

    /// Returns whether the game ended well so soon after a move that the best line would have made no
    /// difference: it would neither have finished a race, nor have scored more with the remaining pieces.
    fn is_result_settled(&self, later: LaterMoves) -> bool {
        if !later.ends_without_loss || later.moves.len() > HARMLESS_LAST_PIECES || self.best.reaches_goal {
            return false;
        }
        let best_line = self.lookahead.effects(&self.best.placements);
        let best_points: u32 =
            best_line.iter().take(later.moves.len()).map(|effect| effect.clear.points).sum();
        let played_points: u32 = later.moves.iter().map(|played| played.effect.clear.points).sum();
        !self.is_played_for_score || best_points <= played_points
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
