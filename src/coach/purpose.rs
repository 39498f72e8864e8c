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

use super::beam_search::MoveSequence;
use super::board_cost::spawn_area_height;
use super::effect::{MoveEffect, is_big_clear};
use super::later_moves::LaterMoves;
use super::lookahead::LookaheadSearch;
use super::next_hole::NextHole;
use super::plans::Plan;
use super::played_move::{PlayedMove, index_of_repair};
use super::wording::{count_in_words, describe_clear, describe_repair};
use crate::game::Clear;

/// The height in rows from which the stack gets in the way of a piece that has just spawned.
const CRAMPED_HEIGHT: u32 = 16;
/// The least fall in the `surface` cost at which the stack looks smoother. For scale, one enclosed hole costs
/// about 300.
const MIN_VISIBLE_SURFACE_GAIN: i32 = 22;

/// What a recommended move is good for.
pub struct Purpose {
    pub phrase: String,
    /// The number of moves, starting with the recommended one, that it takes to do what the phrase says.
    pub piece_count: usize,
}

impl Purpose {
    /// Creates a purpose that the recommended move fulfils by itself.
    fn immediate(phrase: impl Into<String>) -> Purpose {
        Purpose { phrase: phrase.into(), piece_count: 1 }
    }

    /// Creates a purpose that is fulfilled by the later move with this index, where 0 is the next move.
    fn by_later_move(phrase: String, later_index: usize) -> Purpose {
        Purpose { phrase, piece_count: later_index + 2 }
    }
}

/// Describes what the first move of `sequence` is good for.
///
/// `plan` is what the move covers cells for, such as a T-spin later in the sequence, if anything.
/// `has_clean_move` says whether the player can reach any move that covers no cell and does not lose.
/// `played` has the moves that were made instead, if any. A later clear that they made too is no merit.
pub fn describe_purpose(
    lookahead: &LookaheadSearch,
    sequence: &MoveSequence,
    plan: Option<Plan>,
    has_clean_move: bool,
    played: Option<LaterMoves>,
) -> Purpose {
    let effects = lookahead.effects(&sequence.placements);
    let recommendation = Recommendation { lookahead, sequence, first: &effects[0], later: &effects[1..] };
    let first = recommendation.first;
    if first.node_after.is_won() {
        Purpose::immediate("reaches the goal")
    } else if lookahead.ends_game(first) {
        Purpose::immediate("ends the game")
    } else if sequence.is_loss_unavoidable {
        Purpose::immediate("only delays the game over")
    } else if first.newly_covered_cells.count() > 0 {
        let later_purpose = recommendation.purpose_of_overhang(plan);
        later_purpose.unwrap_or_else(|| Purpose::immediate(recommendation.justify_holes(has_clean_move)))
    } else if sequence.reaches_goal {
        let piece_count = effects.len();
        let phrase = format!("reaches the goal in {}", count_in_words(piece_count as u32, "piece"));
        Purpose { phrase, piece_count }
    } else if let Some(gain) = recommendation.describe_immediate_gain() {
        Purpose::immediate(gain)
    } else {
        let later_purpose = recommendation.later_gain(&effects, played);
        later_purpose.unwrap_or_else(|| Purpose::immediate(recommendation.describe_clean_move()))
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
    /// Says what a later piece does with the move's overhang. Returns `None` if it is of no use.
    fn purpose_of_overhang(&self, plan: Option<Plan>) -> Option<Purpose> {
        let set_up = |clear: &Clear| format!("leaves an overhang to set up {}", describe_clear(clear));
        if matches!(plan, Some(Plan::Spin | Plan::OtherSpin(_) | Plan::PerfectClear)) {
            let is_payoff = |effect: &MoveEffect| effect.is_spin_clear() || effect.clear.is_perfect_clear;
            if let Some(index) = self.later.iter().position(is_payoff) {
                return Some(Purpose::by_later_move(set_up(&self.later[index].clear), index));
            }
            // The slot is ready, but its T is further off than the sequence reaches.
            if let Some(spin) = MoveEffect::available_t_spin(self.lookahead.shapes, &self.first.node_after) {
                return Some(Purpose::immediate(set_up(&spin.clear)));
            }
        }
        let index = self.index_of_repair()?;
        let repair = &self.later[index];
        if repair.covered_cells_filled == 0 {
            return None;
        }
        let phrase = format!("leaves an overhang for the {} to slide under", repair.placement.kind);
        Some(Purpose::by_later_move(phrase, index))
    }

    /// Says that the move makes holes, and why it is recommended even so.
    fn justify_holes(&self, has_clean_move: bool) -> String {
        let covered_count = self.first.newly_covered_cells.count();
        let holes = count_in_words(covered_count, "hole");
        if let Some(gain) = self.describe_immediate_gain() {
            format!("{gain}, which is worth making {holes}")
        } else if self.sequence.reaches_goal {
            format!("makes {holes}, but the goal is near")
        } else if self.index_of_repair().is_some() {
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

    /// Describes the big clear that the later moves make, or else the hole that they open. `effects` are
    /// those of the whole sequence. Returns `None` if they do neither.
    fn later_gain(&self, effects: &[MoveEffect], played: Option<LaterMoves>) -> Option<Purpose> {
        let was_played_too =
            |clear: &Clear| played.is_some_and(|moves| moves.includes_clear(clear, self.lookahead));
        let is_gain = |effect: &MoveEffect| is_big_clear(&effect.clear) && !was_played_too(&effect.clear);
        if let Some(index) = self.later.iter().position(is_gain) {
            let phrase = format!("sets up {}", describe_clear(&self.later[index].clear));
            return Some(Purpose::by_later_move(phrase, index));
        }
        let hole = NextHole::find(&self.lookahead.position.root_node)?;
        let piece_count = hole.index_of_opening(effects)? + 1;
        let pieces = count_in_words(piece_count as u32, "piece");
        Some(Purpose {
            phrase: format!("{} in {pieces}", hole.describe_opening(&effects[piece_count - 1], "s")),
            piece_count,
        })
    }

    /// Names the greatest merit of a move that covers no cell and leads to nothing in particular.
    fn describe_clean_move(&self) -> String {
        let before = &self.lookahead.position.root_node;
        let cost_before = self.lookahead.board_cost(before);
        let cost_after = self.lookahead.board_cost(&self.first.node_after);
        let clears_lines = self.first.clear.lines > 0;
        let is_smoother = cost_before.surface - cost_after.surface >= MIN_VISIBLE_SURFACE_GAIN;
        if clears_lines && before.stack.count_covered_cells() > 0 {
            "digs towards a hole".to_owned()
        } else if clears_lines {
            format!("clears {} and makes no holes", count_in_words(self.first.clear.lines, "line"))
        } else if spawn_area_height(&before.stack) >= CRAMPED_HEIGHT {
            "leaves room for the next piece".to_owned()
        } else if is_smoother && before.stack.height > 0 {
            "makes the stack flatter".to_owned()
        } else if self.first.node_after.stack.count_covered_cells() == 0 {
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

    /// Returns the index of the later move that fills or uncovers the last of the cells that the recommended
    /// move covers. Returns `None` if some stay covered.
    fn index_of_repair(&self) -> Option<usize> {
        index_of_repair(self.first.newly_covered_cells, &PlayedMove::hypothetical_line(self.later))
    }
}
