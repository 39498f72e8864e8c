//! Turns the facts about a move into its loss and its grade.
//!
//! The [judge](super::judge) measures a move twice. Its *foreseen cost* is how much worse it is than the best
//! move that the player could have reached, going by the pieces that they could see. Its
//! [consequences](super::consequences) are what it really cost as the game went on. The move's *loss* is the
//! smaller of the two, so a mistake is a move that was bad in a way that could be seen, and that did harm.
//! [`GradingRule::Flawed`] also sets a least loss, and a missed perfect clear has a fixed one. The [`Grade`]
//! follows from the loss. In order of rising loss, the grades are best, good, inaccuracy, mistake and
//! blunder.
//!
//! Costs are in hundredths of a *point*, a unit that is unrelated to the score: an enclosed hole costs about
//! three points. A *perfect clear* empties the board. A *race* is a mode that ends after a number of lines.
//!
//! [`decide`] goes through the variants of [`GradingRule`] in order, and the first that applies sets the
//! loss. Each is tested in `tests/grading.rs`.

use strum::VariantArray;

use super::consequences::Consequences;
use super::grade::{Grade, MAX_LOSS, MIN_GOOD_LOSS, MIN_INACCURACY_LOSS, MIN_MISTAKE_LOSS};
use super::plans::Plan;

/// The percentage of its foreseen cost that a flawed move is charged even if it did no harm. A move that
/// risked the game is thus a mistake although the player got away with it.
const RISK_PERCENT: i32 = 20;

/// Everything that the grading rules know about a move.
#[derive(Clone, Copy, Debug)]
pub struct MoveFacts {
    /// How much more the move and the best moves after it cost than the best line. It is zero for the best
    /// move, and can be negative because the search is not exhaustive.
    pub foreseen_cost: i32,
    /// What followed from the move, or `None` if that is not known, as for a hint.
    pub consequences: Option<Consequences>,
    /// The plan that the move turned out to be part of, such as a T-spin, or `None` if there was none.
    pub plan: Option<Plan>,
    /// Whether the move is worse than the best one in a way that the player can see on the board.
    pub has_visible_flaw: bool,
    /// Whether the visible pieces allow a perfect clear that starts with this move. It is `false` for a move
    /// that covers cells and has no `plan`, which is assumed to have kept the chance by accident.
    pub keeps_perfect_clear: bool,
    /// Whether the visible pieces allowed a perfect clear, but only after some other move. It is `false` for
    /// a move of an opener.
    pub misses_perfect_clear: bool,
    /// Whether the best line finishes a race and this move does not lose it, so that only a few pieces are at
    /// stake.
    pub is_goal_near: bool,
    /// Whether no other move would have changed the result. The game was lost anyway, or the player had
    /// stopped playing, or it was about to be won.
    pub is_too_late: bool,
}

/// A rule for grading a move. The variants are tried in the order in which they are declared, so each may
/// assume that none of the earlier ones applies.
#[derive(Clone, Copy, Debug, PartialEq, Eq, VariantArray)]
pub enum GradingRule {
    /// A move that is part of a known opener (a fixed way to stack the first pieces) has no loss, however
    /// untidy the board looks on the way. It has a grade of its own, [`Grade::Book`], as in chess.
    Opener,
    /// A move after which a perfect clear can still be made has no loss.
    KeepsPerfectClear,
    /// A move that could not have changed the result is at worst good.
    TooLate,
    /// A move that gives up a perfect clear is an inaccuracy, unless a later rule charges it more. It is no
    /// mistake by itself, because a perfect clear is hard to see and many sound plans ignore it.
    MissesPerfectClear,
    /// A move that belongs to a plan that paid off, such as the overhang for a T-spin, is at worst good.
    PlanPaidOff,
    /// A move with no visible flaw is at worst good, and is charged half of its foreseen cost.
    NoVisibleFlaw,
    /// A move is at worst good if the next moves reached as good a result as the best line.
    SameResult,
    /// Any other move is charged the smaller of its foreseen cost and the cost of its consequences. If it did
    /// little or no harm, it is still charged half of its foreseen cost, up to the worst inaccuracy, and
    /// never less than [`RISK_PERCENT`] of it.
    Flawed,
}

/// The result of grading a move.
#[derive(Clone, Copy, Debug)]
pub struct Decision {
    /// The first rule that applied.
    pub rule: GradingRule,
    /// The loss in hundredths of a point, from zero to [`MAX_LOSS`].
    pub loss: i32,
    pub grade: Grade,
}

/// Grades a move by the first rule that applies to it.
pub fn decide(facts: &MoveFacts) -> Decision {
    let first_that_applies = GradingRule::VARIANTS.iter().copied().find(|rule| rule.applies_to(facts));
    let rule = first_that_applies.expect("the last rule applies to every move");
    let loss = rule.loss(facts);
    let grade = if rule == GradingRule::Opener { Grade::Book } else { Grade::from_loss(loss) };
    Decision { rule, loss, grade }
}

impl GradingRule {
    fn applies_to(self, facts: &MoveFacts) -> bool {
        match self {
            GradingRule::Opener => matches!(facts.plan, Some(Plan::Opener(_))),
            GradingRule::KeepsPerfectClear => facts.keeps_perfect_clear,
            GradingRule::TooLate => facts.is_too_late,
            GradingRule::MissesPerfectClear => {
                facts.misses_perfect_clear && facts.loss_apart_from_perfect_clear() < MIN_INACCURACY_LOSS
            }
            GradingRule::PlanPaidOff => facts.plan.is_some(),
            GradingRule::NoVisibleFlaw => !facts.has_visible_flaw,
            GradingRule::SameResult => {
                facts.consequences.is_some_and(|consequences| consequences.has_same_result)
            }
            GradingRule::Flawed => true,
        }
    }

    /// Returns the loss of a move that this rule applies to.
    fn loss(self, facts: &MoveFacts) -> i32 {
        // A grade begins at its minimum loss, so one less is the greatest loss of the grade before it.
        const MAX_GOOD_LOSS: i32 = MIN_INACCURACY_LOSS - 1;
        const MAX_INACCURACY_LOSS: i32 = MIN_MISTAKE_LOSS - 1;

        let max_cost = if facts.is_goal_near { MAX_INACCURACY_LOSS } else { MAX_LOSS };
        let foreseen_cost = facts.foreseen_cost.clamp(0, max_cost);
        match self {
            GradingRule::Opener | GradingRule::KeepsPerfectClear => 0,
            GradingRule::MissesPerfectClear => MIN_INACCURACY_LOSS,
            GradingRule::TooLate | GradingRule::PlanPaidOff | GradingRule::SameResult => {
                foreseen_cost.min(MIN_GOOD_LOSS)
            }
            GradingRule::NoVisibleFlaw => (foreseen_cost / 2).min(MAX_GOOD_LOSS),
            GradingRule::Flawed => {
                // A move whose consequences are not known is assumed to do all the harm that it could.
                let real_cost = facts.consequences.map_or(foreseen_cost, |consequences| consequences.cost);
                let cost_if_harmless = (foreseen_cost / 2).min(MAX_INACCURACY_LOSS);
                let cost_of_risk = foreseen_cost * RISK_PERCENT / 100;
                real_cost.clamp(cost_if_harmless.max(cost_of_risk), foreseen_cost)
            }
        }
    }
}

impl MoveFacts {
    /// Returns the loss that the move would have if it had not given up a perfect clear.
    fn loss_apart_from_perfect_clear(&self) -> i32 {
        decide(&MoveFacts { misses_perfect_clear: false, ..*self }).loss
    }
}
