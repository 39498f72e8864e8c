//! The ordered list of rules that turns the facts about a move into its loss and its grade.
//!
//! The [judge](super::judge) compares the move that was played with the best move that the player could have
//! reached at their own speed, and collects what it finds in [`MoveFacts`]. Each of the two moves has a
//! *cost*, which rates the faults of the boards that it leads to. Costs are in hundredths of a *point*, a
//! unit that is unrelated to the score: an enclosed hole costs about three points.
//!
//! The played move's *extra cost* over the best one is only an estimate, and it would blame a player for
//! matters of style. So [`decide`] goes through the variants of [`GradingRule`] in order, and the first one
//! that applies sets the *loss*: the amount that the move is charged with. The [`Grade`] follows from the
//! loss. In order of rising loss, the grades are best, good, inaccuracy, mistake and blunder.
//!
//! A move *covers* a cell if it leaves that cell empty with a block above it, and a stack with no covered
//! cell is *clean*. A *perfect clear* empties the board. A *quad* is a clear of four lines. A *race* is a
//! mode that ends after a number of lines. The *known pieces* are the falling one, the held one and the
//! previews.
//!
//! To add a rule, insert a variant at its place in the order, fill in the two `match` expressions below, and
//! add a test with an example board to `tests/grading.rs`.

use strum::VariantArray;

use super::grade::{Grade, MAX_LOSS, MIN_BLUNDER_LOSS, MIN_GOOD_LOSS, MIN_INACCURACY_LOSS, MIN_MISTAKE_LOSS};
use super::plans::Plan;

/// The difference in cost, in hundredths of a point, within which two moves count as about equally good.
pub const EVEN_TRADE_MARGIN: i32 = 60;

/// Everything that the grading rules know about a move.
#[derive(Clone, Copy, Debug)]
pub struct MoveFacts {
    /// What the move that was played does.
    pub played: MoveSummary,
    /// What the best move within the player's reach does.
    pub best: MoveSummary,
    /// Whether those two are the same move.
    pub is_best_move: bool,
    /// The plan that the move turned out to be part of, such as a T-spin, or `None` if there was none.
    pub plan: Option<Plan>,
    /// Whether the move is worse than the best one in a way that the player can see on the board.
    pub has_visible_flaw: bool,
    /// Whether the known pieces allow a perfect clear that starts with this move. It is `false` for a move
    /// that covers cells and has no `plan`, which is assumed to have kept the chance by accident.
    pub keeps_perfect_clear: bool,
    /// Whether the known pieces allowed a perfect clear, but only after some other move. It is `false` for a
    /// move of an opener.
    pub misses_perfect_clear: bool,
    /// Whether the next piece had no placement that covers no cell, and did go on to cover one.
    pub forces_hole: bool,
    /// Whether the game was lost, and the stack never came down to a safe height from this move on.
    pub never_recovered: bool,
    /// Whether the best move needs a soft drop, to slide or spin the piece under an overhang.
    pub best_needs_soft_drop: bool,
    /// Whether the game is played for a score that comes mostly from quads.
    pub is_played_for_quads: bool,
}

/// What one move does to the board, and what it leads to over the next few pieces.
#[derive(Clone, Copy, Debug)]
pub struct MoveSummary {
    /// The cost of the move and the best moves after it, in hundredths of a point. Lower is better.
    pub cost: i32,
    /// Whether the game is lost within the next few pieces, however they are placed.
    pub is_fatal: bool,
    /// Whether the next few pieces can clear the last lines of a race.
    pub reaches_goal: bool,
    /// The number of cells that the move newly covers.
    pub covered_cells: u32,
    /// The same number less the covered cells that the move fills or uncovers, but at least zero.
    pub net_covered_cells: u32,
    /// Whether the stack is clean after the move. The overhang of a finished T-spin slot does not count.
    pub leaves_clean_stack: bool,
    /// The part of the board's cost after the move that is due to its height. It is zero for a safe stack.
    pub top_out_risk: i32,
    pub is_quad: bool,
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
    /// A move that gives up a perfect clear is an inaccuracy, unless a later rule charges it more. It is no
    /// mistake by itself, because a perfect clear is hard to see and many sound plans ignore it.
    MissesPerfectClear,
    /// The best move within the player's reach has no loss, even if it is a bad one.
    BestMove,
    /// A move that belongs to a plan that paid off, such as the overhang for a T-spin, is at worst good.
    PlanPaidOff,
    /// A move with no visible flaw is at worst good, and is charged half of its extra cost.
    NoVisibleFlaw,
    /// A move that loses the game within the next few pieces is charged its whole extra cost.
    LosesGame,
    /// A move that passes up a quad, in a game that is played for quads, is at least a mistake.
    MissesQuad,
    /// A move that covers cells when the best move covers none is at least a mistake. It is exempt if it is
    /// [the lesser evil](MoveFacts::is_lesser_evil), or if the race will be over before the cells matter.
    AvoidableHole,
    /// The choice between clean stacks is mostly a matter of style. So a move that leaves a clean stack is at
    /// worst an inaccuracy, and is charged half of its extra cost. The exception is a risk that went wrong:
    /// the move forced the next piece to cover a cell, or left a high stack that was never brought down.
    MatterOfStyle,
    /// A move is charged half of its extra cost if the best move has a drawback that not every good player
    /// would accept: it covers more cells, or it builds clearly higher than a move that covers none.
    BestMoveHasDrawback,
    /// A move that leaves a clean stack, but took a risk that went wrong, is at worst a mistake.
    RiskWentWrong,
    /// A move that covers no cell, and only misses a placement that needs a soft drop, is at worst a mistake.
    MissesSoftDrop,
    /// Any other move is charged its whole extra cost.
    FullCost,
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
        let MoveFacts { played, best, .. } = facts;
        match self {
            GradingRule::Opener => matches!(facts.plan, Some(Plan::Opener(_))),
            GradingRule::KeepsPerfectClear => facts.keeps_perfect_clear,
            GradingRule::MissesPerfectClear => {
                facts.misses_perfect_clear && facts.loss_apart_from_perfect_clear() < MIN_INACCURACY_LOSS
            }
            GradingRule::BestMove => facts.is_best_move,
            GradingRule::PlanPaidOff => facts.plan.is_some(),
            GradingRule::NoVisibleFlaw => !facts.has_visible_flaw,
            GradingRule::LosesGame => played.is_fatal,
            GradingRule::MissesQuad => facts.is_played_for_quads && best.is_quad && !played.is_quad,
            GradingRule::AvoidableHole => {
                let is_avoidable = played.net_covered_cells > 0 && best.covered_cells == 0;
                is_avoidable && !facts.is_lesser_evil() && !played.reaches_goal
            }
            GradingRule::MatterOfStyle => played.leaves_clean_stack && !facts.has_risk_gone_wrong(),
            GradingRule::BestMoveHasDrawback => {
                let best_covers_more = best.covered_cells > played.net_covered_cells;
                best_covers_more || (played.net_covered_cells == 0 && facts.is_best_clearly_higher())
            }
            GradingRule::RiskWentWrong => played.leaves_clean_stack,
            GradingRule::MissesSoftDrop => played.net_covered_cells == 0 && facts.best_needs_soft_drop,
            GradingRule::FullCost => true,
        }
    }

    /// Returns the loss of a move that this rule applies to.
    fn loss(self, facts: &MoveFacts) -> i32 {
        // A grade begins at its minimum loss, so one less is the greatest loss of the grade before it.
        const MAX_GOOD_LOSS: i32 = MIN_INACCURACY_LOSS - 1;
        const MAX_INACCURACY_LOSS: i32 = MIN_MISTAKE_LOSS - 1;
        const MAX_MISTAKE_LOSS: i32 = MIN_BLUNDER_LOSS - 1;

        let full_cost = facts.extra_cost().clamp(0, MAX_LOSS);
        // If the best move can finish the race within the next few pieces, another move that does not lose
        // the game only wastes a few pieces. Its extra cost then counts as an inaccuracy at most.
        let cost_at_stake =
            if facts.best.reaches_goal { full_cost.min(MAX_INACCURACY_LOSS) } else { full_cost };
        match self {
            GradingRule::Opener | GradingRule::KeepsPerfectClear | GradingRule::BestMove => 0,
            GradingRule::MissesPerfectClear => MIN_INACCURACY_LOSS,
            GradingRule::PlanPaidOff => full_cost.min(MIN_GOOD_LOSS),
            GradingRule::NoVisibleFlaw => (full_cost / 2).min(MAX_GOOD_LOSS),
            GradingRule::LosesGame => full_cost,
            GradingRule::MissesQuad | GradingRule::AvoidableHole => cost_at_stake.max(MIN_MISTAKE_LOSS),
            GradingRule::MatterOfStyle => (cost_at_stake / 2).min(MAX_INACCURACY_LOSS),
            GradingRule::BestMoveHasDrawback => cost_at_stake / 2,
            GradingRule::RiskWentWrong | GradingRule::MissesSoftDrop => cost_at_stake.min(MAX_MISTAKE_LOSS),
            GradingRule::FullCost => cost_at_stake,
        }
    }
}

impl MoveFacts {
    /// Returns how much more the played move costs than the best one. This can be negative, because the
    /// judge prefers a move that covers no cell to a slightly cheaper one that does.
    fn extra_cost(&self) -> i32 {
        self.played.cost - self.best.cost
    }

    /// Returns the loss that the move would have if it had not given up a perfect clear.
    fn loss_apart_from_perfect_clear(&self) -> i32 {
        decide(&MoveFacts { misses_perfect_clear: false, ..*self }).loss
    }

    fn is_best_clearly_higher(&self) -> bool {
        self.best.top_out_risk >= self.played.top_out_risk + EVEN_TRADE_MARGIN
    }

    /// Returns whether covering cells was a reasonable choice: it is clearly cheaper than the best move, or
    /// it costs about the same and keeps the stack clearly lower.
    fn is_lesser_evil(&self) -> bool {
        let max_extra_cost =
            if self.is_best_clearly_higher() { EVEN_TRADE_MARGIN } else { -EVEN_TRADE_MARGIN };
        self.extra_cost() <= max_extra_cost
    }

    /// Returns whether the move forced the next piece to cover a cell, or left a dangerously high stack that
    /// the player never brought down.
    fn has_risk_gone_wrong(&self) -> bool {
        self.forces_hole || (self.played.top_out_risk > 0 && self.never_recovered)
    }
}
