//! The coach's conclusion about one move: its grade, the reason for it, and a better move.
//!
//! The coach is the built-in adviser, and a *move* is the placement of one piece. The [judge](super::judge)
//! produces a [`Verdict`] by comparing the move with the best one that the player could have steered the
//! piece to at their own speed. The coach's review of a whole game holds one verdict for each piece.

use super::advice::Advice;
use super::board_cost::COST_PER_POINT;
use super::flaw::Flaw;
use super::grade::Grade;
use super::grading::GradingRule;
use super::plans::Plan;
use super::wording::with_article;
use crate::engine::Placement;

/// The coach's conclusion about one move.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Verdict {
    /// The placement that the player made.
    pub played_move: Placement,
    /// The quality of the move, in the terms of chess: best, good, book (part of a known opener), inaccuracy,
    /// mistake or blunder. A worse grade compares as greater.
    pub grade: Grade,
    /// How much worse the move is than the best one, as a *cost*, which is in hundredths of a point. A point
    /// is the coach's own unit, in which an enclosed hole costs about three.
    pub loss: i32,
    /// Which of the coach's rules for grading set the loss and the grade. It is never saved.
    pub deciding_rule: GradingRule,
    /// What is wrong with the move. It is `Some` exactly if the grade is an inaccuracy or worse.
    pub flaw: Option<Flaw>,
    /// The plan that the move turned out to be part of, or `None` if there was none. A plan excuses a move
    /// that would otherwise look bad, as a later T-spin excuses the overhang that was built for it.
    pub plan: Option<Plan>,
    /// Whether the move loses the game at once.
    pub ends_game: bool,
    /// The move that the coach would have made, which may be the one that was played.
    pub advice: Advice,
    /// Whether the position was already lost: even the best move would not have survived the next pieces.
    pub was_already_lost: bool,
    /// Whether the move gives up a chance to empty the board with the falling piece, the held one and the
    /// previews. If so, `advice` shows how.
    pub misses_perfect_clear: bool,
}

impl Verdict {
    /// Returns whether the move is graded as a mistake or a blunder.
    pub fn is_mistake(&self) -> bool {
        self.grade >= Grade::Mistake
    }

    /// Returns whether the move is better than an inaccuracy and does not end the game.
    pub fn is_sound(&self) -> bool {
        self.grade < Grade::Inaccuracy && !self.ends_game
    }

    /// Returns the loss in points, rounded down to a tenth.
    pub fn loss_in_points(&self) -> f64 {
        let tenths = self.loss * 10 / COST_PER_POINT;
        f64::from(tenths) / 10.0
    }

    /// Returns a phrase that says what is wrong with the move or what excuses it, or `None` if the move needs
    /// no comment.
    pub fn reason(&self) -> Option<String> {
        if let Some(flaw) = &self.flaw {
            Some(flaw.explanation.clone())
        } else if self.grade == Grade::Good && self.deciding_rule == GradingRule::SameResult {
            Some("leads to as good a result as the coach's move".to_owned())
        } else if self.grade == Grade::Good && self.deciding_rule == GradingRule::TooLate {
            Some("comes too late to change the result".to_owned())
        } else if self.ends_game {
            Some("ends the game, but so would any other move".to_owned())
        } else {
            self.plan.and_then(describe_plan)
        }
    }
}

/// Says how `plan` excuses a move. Returns `None` for a move that made no overhang itself, and was played
/// between a planned overhang and its pay-off.
fn describe_plan(plan: Plan) -> Option<String> {
    let description = match plan {
        Plan::Opener(name) => format!("follows the {name} opener, a well-known way to start"),
        Plan::Spin => "leaves an overhang that sets up a T-spin".to_owned(),
        Plan::OtherSpin(kind) => {
            format!("leaves an overhang that sets up {}", with_article(&format!("{kind}-spin")))
        }
        Plan::PerfectClear => "leaves an overhang that sets up a perfect clear".to_owned(),
        Plan::Combo => "is part of a long combo".to_owned(),
        Plan::Skim => "leaves an overhang that the next line clear removes".to_owned(),
        Plan::Tuck => "leaves an overhang that a later piece slides under".to_owned(),
        Plan::WaitingForPayoff => return None,
    };
    Some(description)
}
