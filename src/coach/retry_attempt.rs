//! Judges one attempt at the position of a [`Mistake`], piece by piece.
//!
//! An attempt lasts for as many pieces as it takes the coach's *answer* to make its point, which is often
//! one. Each piece is judged afresh on the position that the player has made, and the attempt ends at the
//! first of these:
//!
//! 1. A piece is out of reach or ends the game, or the first one goes where it went in the game. That fails.
//! 2. The pieces have met the [`Aim`], by the coach's line or by any other. That solves the position.
//! 3. A piece is a mistake. That fails.
//! 4. Every piece has been placed. If there was an aim, that fails unless a sound first move began another
//!    plan. If there was none, it solves the position provided that the first move improves on the game.
//!
//! A move is *sound* if the coach finds nothing to correct in it. A move of the coach's own line always
//! counts as sound, even if a preview that has appeared since would allow a better one.

use super::advice::Advice;
use super::grade::Grade;
use super::habits::PlayerHabits;
use super::judge::MoveJudge;
use super::mistake::Mistake;
use super::retry_aim::{Aim, PlayedLine};
use super::review::placement_of;
use super::verdict::Verdict;
use crate::engine::{InputContext, Placement};
use crate::game::{Action, Game, LockedPiece, NesController, Phase};

/// One move, with the position in which it was made and the coach's verdict on it.
#[derive(Clone)]
pub struct JudgedMove {
    /// The game at the moment when the piece spawned.
    pub game_before: Game,
    pub verdict: Verdict,
    /// Whether the gravity of the real game would have prevented the move. This is only checked under rules
    /// that read the keys once per frame, as the NES does.
    pub is_out_of_reach: bool,
}

/// How an attempt has ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AttemptOutcome {
    Solved(Solution),
    Failed {
        failure: Failure,
        /// The index, among the moves of the attempt, of the one that is to blame.
        move_index: usize,
    },
}

/// The way in which an attempt has solved its position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Solution {
    /// Every move was the coach's own.
    CoachLine,
    /// Other moves have achieved as much as the coach's.
    EquallyGood,
    /// The aim was not met, but the moves follow another plan that is sound.
    OtherPlan,
    /// The moves are better than in the game, but not as good as the coach's.
    Improvement,
}

/// What is wrong with the move that an attempt has failed at.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Failure {
    SameAsInGame,
    OutOfReach,
    EndsGame,
    Mistake,
    /// The move is no mistake, but is no better than the one in the game either.
    NoImprovement,
    /// The move is no mistake, but the aim has not been met.
    MissesAim,
}

/// An attempt that is under way or has ended.
pub struct RetryAttempt {
    /// The verdict on the move that was made in the game.
    verdict_in_game: Verdict,
    answer: Advice,
    /// The number of pieces that the player may place.
    pub piece_count: usize,
    /// What those pieces are to achieve. It is `None` for a single piece, and if it is enough to stack well.
    pub aim: Option<Aim>,
    habits: PlayerHabits,
    line: PlayedLine,
    /// The moves so far. The advice in the verdict on the first is the answer to the whole position.
    pub moves: Vec<JudgedMove>,
    /// How the attempt has ended, or `None` while there are pieces to place.
    pub outcome: Option<AttemptOutcome>,
}

impl RetryAttempt {
    pub fn new(mistake: &Mistake) -> RetryAttempt {
        let answer = mistake.answer();
        let piece_count = answer.pieces_until_payoff.clamp(1, answer.placements.len());
        let aim = if piece_count > 1 {
            Aim::achieved_by(&mistake.game_before, &answer.placements[..piece_count])
        } else {
            None
        };
        RetryAttempt {
            verdict_in_game: mistake.verdict.clone(),
            answer,
            piece_count,
            aim,
            habits: mistake.habits.clone(),
            line: PlayedLine::starting_from(&mistake.game_before),
            moves: Vec::new(),
            outcome: None,
        }
    }

    /// Returns the game after the moves so far, with the mode, speed and waiting garbage of the real one.
    pub fn position(&self) -> &Game {
        &self.line.game
    }

    /// Judges the next move, in which a piece has locked as `locked`. `has_pressed_hold` says whether hold
    /// was used for it. It does nothing once the attempt has ended.
    pub fn place(&mut self, locked: &LockedPiece, has_pressed_hold: bool) {
        if self.outcome.is_some() {
            return;
        }
        let game_before = self.position().clone();
        let placement = placement_of(&game_before, locked);
        let uses_hold = has_pressed_hold || self.line.needs_hold(placement);
        // The coach considers moves that need hold only for a player who uses hold. This player does, even if
        // they never did in the real game.
        self.habits.uses_hold |= uses_hold;
        if !self.moves.is_empty() {
            self.assume_nes_key_is_held_for(placement);
        }
        let Some(judge) = MoveJudge::new(&game_before, &self.habits) else { return };
        let mut verdict = judge.verdict_without_later_moves(placement);
        let nes_input = self.habits.nes_input_context.as_ref();
        let mut is_out_of_reach = nes_input.is_some_and(|input| !can_reach(input, &game_before, placement));
        self.line.play(placement, uses_hold);
        verdict.ends_game |= self.position().phase == Phase::Lost;

        if self.is_coach_line_so_far() && self.answer.placements[self.moves.len()] == placement {
            verdict = without_blame(verdict);
            is_out_of_reach = false;
        } else if self.moves.is_empty() && placement == self.verdict_in_game.played_move {
            // The review knew more about this move, so its verdict stands.
            verdict = self.verdict_in_game.clone();
        } else if self.is_aim_met() && !verdict.is_sound() && !verdict.ends_game {
            verdict = without_blame(verdict);
        }
        if self.moves.is_empty() {
            verdict.advice = self.answer.clone();
        }
        self.moves.push(JudgedMove { game_before, verdict, is_out_of_reach });
        self.outcome = self.decide_outcome();
    }

    /// Sets the state of the NES controller for a piece after the first, for which the real game has none. As
    /// in the coach's own lookahead, the player is assumed to be holding whichever key `placement` needs.
    fn assume_nes_key_is_held_for(&mut self, placement: Placement) {
        let Some(input) = &mut self.habits.nes_input_context else { return };
        for key in [Action::Left, Action::Right] {
            input.controller = NesController::with_key_held(key, NesController::DAS_CHARGE_AFTER_REPEAT);
            if can_reach(input, &self.line.game, placement) {
                return;
            }
        }
    }

    fn is_coach_line_so_far(&self) -> bool {
        let played = self.moves.iter().map(|judged| judged.verdict.played_move);
        played.eq(self.answer.placements[..self.moves.len()].iter().copied())
    }

    fn is_aim_met(&self) -> bool {
        self.aim.as_ref().is_some_and(|aim| aim.is_met_by(&self.line))
    }

    /// Returns how the latest move ends the attempt, or `None` if the attempt goes on.
    fn decide_outcome(&self) -> Option<AttemptOutcome> {
        if let Some(failure) = self.failure_of_latest_move() {
            return Some(AttemptOutcome::Failed { failure, move_index: self.moves.len() - 1 });
        }
        let has_reached_goal = self.position().phase == Phase::Won;
        let has_pieces_left = self.moves.len() < self.piece_count && !has_reached_goal;
        if has_pieces_left && !self.is_aim_met() {
            return None;
        }
        let outcome = if self.is_coach_line_so_far() {
            AttemptOutcome::Solved(Solution::CoachLine)
        } else if self.is_aim_met() {
            AttemptOutcome::Solved(Solution::EquallyGood)
        } else if let Some(aim) = &self.aim {
            self.outcome_with_unmet_aim(aim)
        } else {
            self.outcome_without_aim()
        };
        Some(outcome)
    }

    /// Returns what is wrong with the latest move, if that is enough to fail the attempt at once.
    fn failure_of_latest_move(&self) -> Option<Failure> {
        let JudgedMove { verdict, is_out_of_reach, .. } = self.moves.last()?;
        let is_first_move = self.moves.len() == 1;
        let aims_for_perfect_clear = self.aim.as_ref().is_some_and(Aim::is_perfect_clear);
        if is_first_move && verdict.played_move == self.verdict_in_game.played_move {
            Some(Failure::SameAsInGame)
        } else if *is_out_of_reach {
            Some(Failure::OutOfReach)
        } else if verdict.ends_game {
            Some(Failure::EndsGame)
        } else if verdict.is_mistake() {
            Some(Failure::Mistake)
        } else if is_first_move && verdict.was_already_lost {
            // Even the best move tops out within the next few pieces, so no move improves on the game.
            Some(Failure::NoImprovement)
        } else if aims_for_perfect_clear && verdict.misses_perfect_clear && !verdict.is_sound() {
            // The solver has proved that the remaining pieces cannot meet the aim, so they are not asked for.
            Some(Failure::MissesAim)
        } else {
            None
        }
    }

    /// Judges a finished attempt that has no mistake in it, but has not met `aim`.
    fn outcome_with_unmet_aim(&self, aim: &Aim) -> AttemptOutcome {
        let first = &self.moves[0].verdict;
        let follows_other_plan = first.is_sound() && first.played_move != self.answer.recommended_placement();
        let mut flaws = self.moves.iter().map(|judged| judged.verdict.flaw.as_ref());
        let blamed_index = if follows_other_plan {
            // A small error matters to another plan only if it passes up the same kind of gain as the aim.
            flaws.position(|flaw| flaw.is_some_and(|flaw| flaw.weakness == aim.weakness_if_missed()))
        } else {
            let last_index = self.moves.len() - 1;
            Some(flaws.position(|flaw| flaw.is_some()).unwrap_or(last_index))
        };
        match blamed_index {
            Some(move_index) => AttemptOutcome::Failed { failure: Failure::MissesAim, move_index },
            None => AttemptOutcome::Solved(Solution::OtherPlan),
        }
    }

    /// Judges a finished attempt that has no mistake in it, and only had to improve on the game.
    fn outcome_without_aim(&self) -> AttemptOutcome {
        // A better grade compares as less.
        if self.moves[0].verdict.grade >= self.verdict_in_game.grade {
            AttemptOutcome::Failed { failure: Failure::NoImprovement, move_index: 0 }
        } else if self.moves.iter().all(|judged| judged.verdict.is_sound()) {
            AttemptOutcome::Solved(Solution::EquallyGood)
        } else {
            AttemptOutcome::Solved(Solution::Improvement)
        }
    }
}

fn can_reach(input: &InputContext, game: &Game, placement: Placement) -> bool {
    input.input_sequences(game).iter().any(|inputs| inputs.placement == placement)
}

/// Returns the verdict for a move that does what the retry asks for, whatever else was possible.
fn without_blame(verdict: Verdict) -> Verdict {
    Verdict { grade: Grade::Best, loss: 0, flaw: None, ..verdict }
}
