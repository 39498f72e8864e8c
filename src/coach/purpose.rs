//! Says in a few words what a recommended move is good for, such as "prepares a quad".
//!
//! The coach, which is the built-in adviser, shows the phrase with a hint, and with the move that it would
//! have preferred when it reviews a game. The phrase always starts with a verb whose subject is the move.
//!
//! A move *covers* a cell if it leaves that cell empty with a block above it. A *tuck* slides a piece under
//! an overhang. A *big clear* is a quad (four lines), a T-spin or a perfect clear. The *goal* is the number
//! of lines that ends a mode such as sprint.
//!
//! A board's *cost* rates its faults in parts, among them its covered cells (`holes`), the unevenness of its
//! `surface`, and a risky height (`top_out_risk`). A part is zero if the board does not have that fault.
//!
//! The *lookahead* is the coach's search over the next few pieces. It holds the position, and works out what
//! a placement does to the board. A *node* is one state in that search, and `root_node` is the current one.

use super::board_cost::spawn_area_height;
use super::effect::{MoveEffect, is_big_clear};
use super::lookahead::{LookaheadSearch, MoveSequence, has_reached_goal};
use super::plans::Plan;
use super::wording::{count_in_words, describe_clear, describe_repair};
use crate::game::Clear;

/// The height in rows from which the stack gets in the way of a piece that has just spawned.
const CRAMPED_HEIGHT: u32 = 16;
/// The least fall in the `surface` cost at which the stack looks smoother. For scale, one enclosed hole costs
/// about 300.
const MIN_VISIBLE_SURFACE_GAIN: i32 = 22;

/// Describes what the first move of `sequence` is good for.
///
/// `plan` is what the move covers cells for, such as a T-spin or a tuck later in the sequence, if anything.
/// `has_clean_move` says whether the player can reach any move that covers no cell and does not lose.
pub fn describe_purpose(
    lookahead: &LookaheadSearch,
    sequence: &MoveSequence,
    plan: Option<Plan>,
    has_clean_move: bool,
) -> String {
    let effects = lookahead.effects(sequence);
    let recommendation = Recommendation { lookahead, sequence, first: &effects[0], later: &effects[1..] };
    let first = recommendation.first;
    if has_reached_goal(&first.node_after) {
        "reaches the goal".to_owned()
    } else if lookahead.ends_game(first) {
        "ends the game".to_owned()
    } else if sequence.is_loss_unavoidable {
        "only delays the game over".to_owned()
    } else if first.newly_covered_cells.count() > 0 {
        recommendation.justify_covering(plan, has_clean_move)
    } else {
        recommendation.describe_clean_move()
    }
}

/// The recommended move and the moves that are expected to follow it.
struct Recommendation<'a> {
    lookahead: &'a LookaheadSearch,
    sequence: &'a MoveSequence,
    /// The effect of the recommended move.
    first: &'a MoveEffect,
    /// The effects of the remaining moves of the sequence.
    later: &'a [MoveEffect],
}

impl Recommendation<'_> {
    /// Says that the move makes holes or an overhang, and why it is recommended even so.
    fn justify_covering(&self, plan: Option<Plan>, has_clean_move: bool) -> String {
        let covered_count = self.first.newly_covered_cells.count();
        let holes = count_in_words(covered_count, "hole");

        if matches!(plan, Some(Plan::Spin | Plan::PerfectClear))
            && let Some(clear) = self.prepared_spin_or_perfect_clear()
        {
            return format!("leaves an overhang to set up {}", describe_clear(&clear));
        }
        if matches!(plan, Some(Plan::Tuck | Plan::Spin))
            && let Some(tuck) = self.later.iter().find(|effect| effect.covered_cells_filled > 0)
        {
            return format!("leaves an overhang for the {} to slide under", tuck.placement.kind);
        }
        if let Some(gain) = self.describe_immediate_gain() {
            format!("{gain}, which is worth making {holes}")
        } else if self.sequence.reaches_goal {
            format!("makes {holes}, but the goal is near")
        } else if self.are_covered_cells_gone_at_end() {
            let pronoun = if covered_count == 1 { "it" } else { "them" };
            format!("makes {holes}, but the next moves fix {pronoun}")
        } else if !has_clean_move {
            format!("makes {holes}, but every possible move makes at least one")
        } else if self.lookahead.board_cost(&self.first.node_after).top_out_risk > 0 {
            format!("makes {holes} to keep the stack low")
        } else {
            format!("makes {holes} to keep the stack flat")
        }
    }

    /// Names the greatest merit of a move that covers no cell.
    fn describe_clean_move(&self) -> String {
        if self.sequence.reaches_goal {
            let pieces = count_in_words(self.sequence.placements.len() as u32, "piece");
            return format!("reaches the goal in {pieces}");
        }
        if let Some(gain) = self.describe_immediate_gain() {
            return gain;
        }
        if let Some(big_clear) = self.later.iter().find(|effect| is_big_clear(&effect.clear)) {
            return format!("sets up {}", describe_clear(&big_clear.clear));
        }

        let before = &self.lookahead.position.root_node;
        let cost_before = self.lookahead.board_cost(before);
        let cost_after = self.lookahead.board_cost(&self.first.node_after);
        let clears_lines = self.first.clear.lines > 0;
        let is_smoother = cost_before.surface - cost_after.surface >= MIN_VISIBLE_SURFACE_GAIN;
        if clears_lines && cost_before.holes > 0 {
            "digs towards a hole".to_owned()
        } else if clears_lines {
            format!("clears {} and makes no holes", count_in_words(self.first.clear.lines, "line"))
        } else if spawn_area_height(&before.stack) >= CRAMPED_HEIGHT {
            "leaves room for the next piece".to_owned()
        } else if is_smoother && before.stack.height > 0 {
            "makes the stack flatter".to_owned()
        } else if cost_after.holes == 0 {
            "keeps the stack free of holes".to_owned()
        } else if self.first.blocks_above_holes() == 0 {
            "avoids burying the holes deeper".to_owned()
        } else {
            "makes no new holes".to_owned()
        }
    }

    /// Describes the big clear that the move itself makes, or its spin of another piece than the T, or else
    /// its *repair*: uncovering or filling cells that were covered. Returns `None` if it makes none of those.
    fn describe_immediate_gain(&self) -> Option<String> {
        let is_other_spin = self.first.is_spin_clear() && !self.first.is_t_spin_clear();
        if is_big_clear(&self.first.clear) || is_other_spin {
            Some(format!("scores {}", describe_clear(&self.first.clear)))
        } else {
            describe_repair(self.first).map(str::to_owned)
        }
    }

    /// Returns the first T-spin or perfect clear among the later moves. If there is none, it returns the
    /// T-spin whose slot is ready after the recommended move, if any.
    fn prepared_spin_or_perfect_clear(&self) -> Option<Clear> {
        match self.later.iter().find(|effect| effect.is_t_spin_clear() || effect.clear.is_perfect_clear) {
            Some(effect) => Some(effect.clear),
            None => MoveEffect::available_t_spin(self.lookahead.shapes, &self.first.node_after)
                .map(|spin| spin.clear),
        }
    }

    /// Returns whether the later moves fill or uncover every cell that the recommended move covers.
    fn are_covered_cells_gone_at_end(&self) -> bool {
        let mut still_covered = self.first.newly_covered_cells;
        for effect in self.later {
            // This drops the cells that the move fills, and shifts the rest down past any lines that it
            // clears.
            let still_empty = effect.still_empty_cells(still_covered);
            still_covered = still_empty.difference(effect.uncovered_cells);
        }
        still_covered.count() == 0
    }
}
