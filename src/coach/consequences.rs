//! Measures what a move really cost, by comparing the pieces that the player went on to place with the
//! coach's best line.
//!
//! A search of three pieces cannot tell a misdrop from the first move of a good plan, but the rest of the
//! game can. The [`Consequences`] of a move are the harm that did follow from it, less what the player gained
//! meanwhile. The [grading](super::grading) never charges more than the player could have foreseen, so pieces
//! and garbage that were not yet visible can lower the loss of a move, but cannot raise it above that.
//!
//! A *line* is a series of moves, and the *best line* is the one that the coach would have played. A cell is
//! *covered* if it is empty and has a block somewhere above it. It is *sealed* if no piece can slide
//! into it. A *burn* is a single, double or triple that is no spin. Costs are in hundredths of a *point*, the
//! coach's own unit, and a loss of two points is a mistake. The weights were fitted to model-labelled moves
//! from real games; `docs/figures.md` says how well they do on other games.

use super::beam_search::MoveSequence;
use super::board_cost::garbage_rows;
use super::cell_set::CellSet;
use super::effect::MoveEffect;
use super::grade::MIN_INACCURACY_LOSS;
use super::hole_cost::MAX_SHAFT_DEPTH;
use super::later_moves::LaterMoves;
use super::line_rating::{LineRating, rate_line};
use super::lookahead::LookaheadSearch;
use super::next_hole::NextHole;
use super::played_move::{PlayedMove, index_of_repair};
use crate::engine::SearchNode;

/// The number of moves, starting with the judged one, in which its harm is measured.
const HARM_MOVES: usize = 8;
/// The number of moves, starting with the judged one, whose clears count for or against it.
const PAYOFF_MOVES: usize = 10;

/// The cost of each move after which a cell that the judged move covered or sealed is sealed.
const SEALED_COST_PER_MOVE: i32 = 40;
/// The cost of each move after which such a cell is covered, but the player can still slide a piece into it.
const OVERHANG_COST_PER_MOVE: i32 = 8;
/// The percentage of those costs that counts if the rows of the cells had to be dug out anyway, on the way
/// down to garbage.
const ROW_WITH_OLD_HOLE_PERCENT: i32 = 50;
/// The cost of each burn that it took to reopen a deep hole that the judged move buried.
const DIGGING_COST_PER_BURN: i32 = 115;
const MAX_DIGGING_BURNS: usize = 3;
/// The number of moves after the judged one in which that hole may be reopened for free.
const QUICK_DIG_MOVES: usize = 2;
/// The number of rows by which the stack and its waiting garbage may exceed the safe height for free.
const DANGER_ALLOWANCE_ROWS: u32 = 3;
/// The cost of each further row that they reached.
const DANGER_COST_PER_ROW: i32 = 14;
/// The cost of each row of garbage that rose because the judged move cleared no line.
const COST_PER_ROW_LET_IN: i32 = 28;
const MAX_ROWS_LET_IN: u32 = 6;

// Falling behind the best line is measured in four ways, and a percentage of each is charged.

/// The percentage of the cost of the holes that the player had and the best line did not.
const EXTRA_HOLES_PERCENT: i32 = 16;
/// The percentage of the value of the clears that the best line made and the player did not.
const MISSED_VALUE_PERCENT: i32 = 64;
/// The percentage of the difference in net cost between the two boards at the end of the best line.
const BEHIND_PERCENT: i32 = 13;
/// The percentage of the same difference if the player had gone on with the best moves that were left.
const LASTING_LOSS_PERCENT: i32 = 20;
/// The greatest difference in net cost to which the last two percentages are applied.
const MAX_COUNTED_DIFFERENCE: i32 = 800;

/// The credit if the best line covers cells too, because it is then less clearly better than the player's.
const COVERING_LINE_CREDIT: i32 = 150;
/// The credit for each row by which the player's next moves cleared more than the best line. Players often
/// cover a cell in order to dig faster.
const EXTRA_CLEARED_ROW_CREDIT: i32 = 120;
const MAX_EXTRA_CLEARED_ROWS: u32 = 2;
/// The amount that is subtracted from the cost of every move, because the sound moves of good players are
/// often that much worse than the best line.
const TOLERATED_COST: i32 = 100;

/// The percentage of the value of the player's next clears that is credited. Burns have a negative value.
const PAYOFF_PERCENT: i32 = 40;
/// The most that the value of those burns may fall below zero.
const MAX_BURN_COST: i32 = 200;

/// The number of moves after the judged one in which the player may catch up with the best line.
const REORDERED_MOVES: usize = 2;
/// The cost by which the player's result may exceed the best line's and still count as just as good.
const SAME_RESULT_MARGIN: i32 = 60;

/// What really followed from a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Consequences {
    /// The harm that followed, less what the player gained meanwhile. It can be negative.
    pub cost: i32,
    /// Whether the next few moves reached as good a result as the best line, with nothing at risk on the way.
    pub has_same_result: bool,
}

impl Consequences {
    /// Measures the consequences of the first of `later`. `best` is the sequence that the coach would have
    /// played in its place, and `played` is the best that starts with it.
    pub fn measure(
        lookahead: &LookaheadSearch,
        best: &MoveSequence,
        played: &MoveSequence,
        later: LaterMoves,
    ) -> Consequences {
        let lines = TwoLines::new(lookahead, best, later);
        let holes_and_garbage_cost = lines.cost_of_covered_cells() + lines.cost_of_garbage_let_in();
        let harm = holes_and_garbage_cost + lines.cost_of_digging() + lines.cost_of_danger();
        let lasting_loss = (played.final_cost - best.final_cost).min(MAX_COUNTED_DIFFERENCE);
        let shortfall = lines.shortfall() + percent_of(lasting_loss, LASTING_LOSS_PERCENT);
        let credit =
            lines.payoff() + lines.credit_for_faster_digging() + lines.credit_if_best_line_covers_cells();
        let mut cost = harm + shortfall - credit - TOLERATED_COST;
        if leaves_usable_overhang(lookahead, played) {
            // The overhang only became a loss when a later piece spoilt it, so that one is blamed. The move
            // is still charged for the garbage that it let in.
            let let_in = lines.cost_of_garbage_let_in();
            cost = cost.min(if let_in > 0 { let_in + lines.cost_of_danger() } else { 0 });
        }

        let has_only_changed_order = lines.has_put_off_best_clear() && cost < MIN_INACCURACY_LOSS;
        let is_as_good =
            holes_and_garbage_cost == 0 && (has_only_changed_order || lines.reach_as_good_a_result());
        let has_same_result = is_as_good || lines.reach_same_board();
        Consequences { cost, has_same_result }
    }
}

/// Returns whether the first move of `sequence` leaves an overhang that is of use to this player: the next
/// piece can deal with it, or it is the roof of a T-spin slot.
fn leaves_usable_overhang(lookahead: &LookaheadSearch, sequence: &MoveSequence) -> bool {
    let effects = lookahead.effects(&sequence.placements);
    let first = &effects[0];
    let covered = first.newly_covered_cells;
    let is_overhang = !covered.is_empty() && !covered.overlaps(CellSet::sealed_in(&first.node_after.stack));
    let can_be_repaired = effects.get(1).is_some_and(|second| second.still_covered(covered).is_empty());
    let begins_t_spin = lookahead.shapes.rules.spin_rule.has_t_spins() && first.roofs_t_slot();
    lookahead.is_player_used_to_tucks && is_overhang && (can_be_repaired || begins_t_spin)
}

fn percent_of(cost: i32, percent: i32) -> i32 {
    cost * percent / 100
}

/// The player's line and the best line from one position.
struct TwoLines<'a> {
    lookahead: &'a LookaheadSearch,
    later: LaterMoves<'a>,
    best_line: Vec<MoveEffect>,
    /// The rating after each of the player's moves, as far as they could see the pieces.
    played_ratings: Vec<LineRating>,
    best_ratings: Vec<LineRating>,
}

impl<'a> TwoLines<'a> {
    fn new(lookahead: &'a LookaheadSearch, best: &MoveSequence, later: LaterMoves<'a>) -> TwoLines<'a> {
        let visible_moves = &later.moves[..later.moves.len().min(lookahead.visible_move_count())];
        let best_line = lookahead.effects(&best.placements);
        let best_moves = PlayedMove::hypothetical_line(&best_line);
        TwoLines {
            lookahead,
            later,
            best_line,
            played_ratings: rate_line(lookahead, visible_moves),
            best_ratings: rate_line(lookahead, &best_moves),
        }
    }

    fn judged_move(&self) -> &MoveEffect {
        &self.later.moves[0].effect
    }

    fn best_first_move(&self) -> &MoveEffect {
        &self.best_line[0]
    }

    fn board_before(&self) -> &SearchNode {
        &self.lookahead.position.root_node
    }

    /// Returns the player's rating beside the best line's after each move from the second on, or after the
    /// first if there is no other. Once the best line has ended, its last rating is repeated.
    fn paired_ratings(&self) -> impl Iterator<Item = (LineRating, LineRating)> {
        let last_best_index = self.best_ratings.len() - 1;
        let first_index = usize::from(self.played_ratings.len() > 1);
        (first_index..self.played_ratings.len())
            .map(move |index| (self.played_ratings[index], self.best_ratings[index.min(last_best_index)]))
    }

    /// Returns whether the best move clears lines, and one of the player's next moves made the same clear.
    fn has_put_off_best_clear(&self) -> bool {
        let best = self.best_first_move().clear;
        let mut next_clears =
            self.later.moves.iter().skip(1).take(REORDERED_MOVES).map(|played| played.effect.clear);
        best.lines > 0 && next_clears.any(|clear| clear.lines == best.lines && clear.spin == best.spin)
    }

    /// Returns whether one of the player's next moves left a result as good as the best line's.
    fn reach_as_good_a_result(&self) -> bool {
        let mut ratings = self.paired_ratings().take(REORDERED_MOVES);
        ratings.any(|(played, best)| played.net_cost() <= best.net_cost() + SAME_RESULT_MARGIN)
    }

    /// Returns whether the player's moves left the very board on which the best line ends, by as good clears.
    fn reach_same_board(&self) -> bool {
        let last_index = self.best_line.len() - 1;
        let Some(rating) = self.played_ratings.get(last_index) else { return false };
        self.later.moves[last_index].effect.node_after.stack == self.best_line[last_index].node_after.stack
            && rating.value >= self.best_ratings[last_index].value
    }

    fn credit_for_faster_digging(&self) -> i32 {
        let has_something_to_dig_out = self.board_before().stack.count_covered_cells() > 0;
        if !has_something_to_dig_out {
            return 0;
        }
        let played_moves = self.later.moves.iter().take(self.best_line.len());
        let played_rows: u32 = played_moves.map(|played| played.effect.clear.lines).sum();
        let best_rows: u32 = self.best_line.iter().map(|effect| effect.clear.lines).sum();
        EXTRA_CLEARED_ROW_CREDIT * played_rows.saturating_sub(best_rows).min(MAX_EXTRA_CLEARED_ROWS) as i32
    }

    fn credit_if_best_line_covers_cells(&self) -> i32 {
        let covers_cells = self.best_line.iter().any(|effect| !effect.newly_covered_cells.is_empty());
        if covers_cells { COVERING_LINE_CREDIT } else { 0 }
    }

    /// Returns the cost of falling behind the best line. Holes and clears count as they stood when the player
    /// came closest to it, so a chance that is only put off costs nothing.
    fn shortfall(&self) -> i32 {
        let shortfalls = self.paired_ratings().map(|(played, best)| {
            percent_of(played.hole_cost - best.hole_cost, EXTRA_HOLES_PERCENT)
                + percent_of(best.value - played.value, MISSED_VALUE_PERCENT)
        });
        let at_end_of_line = self.paired_ratings().take(REORDERED_MOVES).last();
        let behind = at_end_of_line.map_or(0, |(played, best)| played.net_cost() - best.net_cost());
        shortfalls.min().unwrap_or(0) + percent_of(behind.min(MAX_COUNTED_DIFFERENCE), BEHIND_PERCENT)
    }

    /// Returns the cost of the time for which the cells that the judged move needlessly covered or sealed
    /// stayed covered.
    fn cost_of_covered_cells(&self) -> i32 {
        let stack_before = &self.board_before().stack;
        let mut covered = self.judged_move().damaged_cells(stack_before);
        if covered.count() <= self.best_first_move().damaged_cells(stack_before).count() {
            return 0;
        }
        let mut cost_of_latest_move = self.cost_for_one_move(covered, self.judged_move());
        let mut cost = cost_of_latest_move;
        for index in 1..HARM_MOVES {
            if let Some(played) = self.later.moves.get(index) {
                covered = played.still_covered(covered);
                cost_of_latest_move = self.cost_for_one_move(covered, &played.effect);
            } else if self.later.ends_without_loss {
                break;
            }
            cost += cost_of_latest_move;
        }
        let is_digging_for_garbage = garbage_rows(self.board_before()) != 0;
        if is_digging_for_garbage && self.only_covers_cells_in_rows_with_holes() {
            percent_of(cost, ROW_WITH_OLD_HOLE_PERCENT)
        } else {
            cost
        }
    }

    /// Returns whether each cell that the judged move covered is in a row that had a covered cell already.
    fn only_covers_cells_in_rows_with_holes(&self) -> bool {
        let new_cells = self.judged_move().newly_covered_cells;
        let old_cells = CellSet::covered_in(&self.judged_move().node_after.stack).difference(new_cells);
        !new_cells.is_empty() && new_cells.occupied_rows() & !old_cells.occupied_rows() == 0
    }

    /// Returns the cost of one move, after which these cells are `covered`.
    fn cost_for_one_move(&self, covered: CellSet, effect: &MoveEffect) -> i32 {
        if covered.is_empty() {
            return 0;
        }
        let is_sealed = covered.overlaps(CellSet::sealed_in(&effect.node_after.stack));
        if is_sealed || !self.later.shows_tucks(self.lookahead) {
            SEALED_COST_PER_MOVE
        } else {
            OVERHANG_COST_PER_MOVE
        }
    }

    /// Returns the cost of the burns that it took to reopen the next hole, if the judged move needlessly
    /// buried it. It is zero if a quad or a spin did part of that work, as the player then stacked for those.
    fn cost_of_digging(&self) -> i32 {
        // Where quads bring most of the score, players rightly stack for the next one on top of an old hole.
        if self.lookahead.shapes.rules.scoring.is_dominated_by_quads() {
            return 0;
        }
        let Some(hole) = NextHole::find(self.board_before()).filter(NextHole::is_near_surface) else {
            return 0;
        };
        let buries_hole = |effect: &MoveEffect| hole.count_blocks_added_by(effect) > 0;
        if !buries_hole(self.judged_move()) || buries_hole(self.best_first_move()) {
            return 0;
        }
        // The best line is no faster if it does not dig either, or if the player went on to make its clear.
        let does_best_line_dig = self.best_line.iter().any(|effect| effect.clear.lines > 0);
        if !does_best_line_dig || self.has_put_off_best_clear() {
            return 0;
        }
        let moves = &self.later.moves[..self.later.moves.len().min(PAYOFF_MOVES)];
        let hole_after_move = self.judged_move().still_covered(hole.cell);
        let digging_moves = match index_of_repair(hole_after_move, &moves[1..]) {
            Some(index) if index < QUICK_DIG_MOVES => return 0,
            // The player was at most one move slower than the best line.
            Some(index) if hole.index_of_opening(&self.best_line).is_some_and(|best| index <= best) => {
                return 0;
            }
            Some(index) => &moves[..index + 2],
            None => moves,
        };
        let clears = digging_moves.iter().map(|played| played.effect.clear).filter(|clear| clear.lines > 0);
        if clears.clone().any(|clear| clear.is_difficult()) {
            return 0;
        }
        let burn_count = clears.count().min(MAX_DIGGING_BURNS) as i32;
        DIGGING_COST_PER_BURN * burn_count * hole.depth as i32 / MAX_SHAFT_DEPTH as i32
    }

    /// Returns the cost of the greatest height that the stack and its waiting garbage went on to reach.
    fn cost_of_danger(&self) -> i32 {
        let moves = self.later.moves.iter().take(HARM_MOVES);
        let peak_height =
            moves.map(|played| third_highest_column_height(&played.effect.node_after)).fold(0, u32::max);
        let excess_rows = peak_height.saturating_sub(self.lookahead.safe_height + DANGER_ALLOWANCE_ROWS);
        DANGER_COST_PER_ROW * excess_rows as i32
    }

    /// Returns the cost of the waiting garbage that rose, if the best move would have kept it out.
    fn cost_of_garbage_let_in(&self) -> i32 {
        if self.best_first_move().clear.lines == 0 {
            return 0;
        }
        COST_PER_ROW_LET_IN
            * self.later.rows_let_in(self.board_before(), &self.best_line).min(MAX_ROWS_LET_IN) as i32
    }

    /// Returns the credit for the player's next clears. A move that was followed by quads and spins was
    /// probably part of a plan, and one that was followed by burns probably made them necessary.
    fn payoff(&self) -> i32 {
        let moves = &self.later.moves[..self.later.moves.len().min(PAYOFF_MOVES)];
        let clear_values = self.lookahead.clear_values;
        let value_of_clears: i32 =
            moves.iter().map(|played| clear_values.of_clear(&played.effect.clear)).sum();
        let value_before = self.lookahead.rate(self.board_before()).value;
        let value_after = self.lookahead.rate(&moves[moves.len() - 1].effect.node_after).value;
        // Where quads are worth several times as much, so are the ordinary quads that follow any move.
        let value = (value_of_clears + value_after - value_before) / clear_values.factor();
        percent_of(value.max(-MAX_BURN_COST), PAYOFF_PERCENT)
    }
}

/// Returns the height in rows of the third highest column, plus the garbage that has risen or is waiting. The
/// two highest are ignored, because players often stack pieces at a wall to keep them out of the way.
fn third_highest_column_height(node: &SearchNode) -> u32 {
    const COLUMN_COUNT: usize = 3;
    let mut heights = node.stack.column_heights();
    heights.sort_unstable();
    heights[heights.len() - COLUMN_COUNT] + node.risen_garbage + node.incoming_garbage
}
