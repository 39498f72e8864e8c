//! Uses hindsight to tell which of a game's moves were part of a plan, so that the coach (the part of the
//! program that grades moves) does not blame them.
//!
//! A move that *covers* a cell (leaves it empty with a block above it) is usually a mistake. But good players
//! build such overhangs on purpose. This file follows each covered cell through the moves after it, and sees
//! whether it paid off, so a setup needs no name to be recognised. It also knows some *openers*, which are
//! well-known shapes for a game's first pieces.
//!
//! A [`MoveEffect`] is what one move does to the board. A [`ShapeTable`] is a rule set together with the
//! shapes of its pieces.

use std::ops::Range;

use super::cell_set::CellSet;
use super::effect::MoveEffect;
use super::opener_book::recognise_opener;
use super::played_move::{PlayedMove, index_of_repair};
use crate::engine::ShapeTable;
use crate::game::{AttackRule, PieceKind, Spin, WIDTH};

/// The most pieces from an overhang to its spin, if the player burns no lines in between. A *burn* is a
/// single, double or triple that is no spin. This is long enough for the third bag of an opener.
const MAX_PIECES_UNTIL_SPIN: usize = 21;
/// The most pieces from an overhang to a spin into it, even after a burn.
const MAX_PIECES_UNTIL_USED: usize = 10;
/// The most pieces from an overhang to a T-spin that does not use it, but clears it away, even after a burn.
const MAX_PIECES_UNTIL_CLEARED: usize = 7;
/// The most pieces from an overhang to the piece that slides under it.
const MAX_PIECES_UNTIL_TUCK: usize = 2;
/// The number of pieces, starting with an overhang, within which a perfect clear excuses that overhang.
const MAX_PIECES_UNTIL_PERFECT_CLEAR: usize = 15;
/// The fewest clears in a row that count as a combo that was worth building.
const MIN_COMBO_CLEARS: usize = 5;
/// The most pieces that it takes to build a combo, which is enough to fill the board beside a well.
const MAX_PIECES_UNTIL_COMBO: usize = 40;
/// The most pieces after a combo that it may take to clear away what is left of its foundation.
const MAX_PIECES_AFTER_COMBO: usize = 3;
/// The number of moves, from an empty board on, that are compared with the known openers.
const MAX_OPENER_MOVES: usize = 15;

const COLUMN_COUNT: usize = WIDTH as usize;

/// The reason why a move is excused.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Plan {
    /// The move is part of the opener with this name.
    Opener(&'static str),
    /// Its overhang was for a T-spin.
    Spin,
    /// Its overhang was for a spin of this piece, which is not the T. Only some rules have such spins.
    OtherSpin(PieceKind),
    /// The board was emptied soon afterwards.
    PerfectClear,
    /// It was played while stacking for a long combo, which is a run of pieces that each clear lines.
    Combo,
    /// A piece that the player could already see was slid under its overhang. Players call that a tuck.
    Tuck,
    /// The next piece, which the player could see, cleared the overhang away. Players call that a skim.
    Skim,
    /// It covers nothing itself, and was played between a planned overhang and its pay-off.
    WaitingForPayoff,
}

/// What an overhang led to.
struct Payoff {
    plan: Plan,
    /// The number of pieces after the overhang's own, up to and including the one that completed the plan. It
    /// is 0 if only the overhang itself is excused, and none of the moves after it.
    pieces_later: usize,
}

/// Returns the plan, if any, that each of `moves` was part of.
pub fn find_plans(shapes: &ShapeTable, moves: &[PlayedMove]) -> Vec<Option<Plan>> {
    let extended_moves = with_available_t_spins(shapes, moves);
    let mut plans = vec![None; extended_moves.len()];
    // Only rules with an attack table reward combos.
    if matches!(shapes.rules.attack, AttackRule::Table(_)) {
        mark_combos(moves, &mut plans);
    }
    mark_overhangs(shapes, &extended_moves, &mut plans);
    // The known openers are for games with T-spins. In other games their overhangs are only holes. An opener
    // is recognised by the cells that the moves filled, so the kicks of the rules do not matter.
    if shapes.rules.spin_rule.has_t_spins() {
        mark_openers(moves, &mut plans);
    }
    plans.truncate(moves.len());
    plans
}

/// Appends the T-spins of two or more lines that a T could make on the final board, one after the other. They
/// count as pay-offs, because the player could have made them if the game had gone on.
fn with_available_t_spins(shapes: &ShapeTable, moves: &[PlayedMove]) -> Vec<PlayedMove> {
    let mut extended = moves.to_vec();
    while let Some(last) = extended.last()
        && let Some(effect) = MoveEffect::available_t_spin(shapes, &last.effect.node_after)
    {
        extended.push(PlayedMove::hypothetical(effect));
    }
    extended
}

fn mark_overhangs(shapes: &ShapeTable, moves: &[PlayedMove], plans: &mut [Option<Plan>]) {
    for index in 0..moves.len() {
        if moves[index].effect.newly_covered_cells.is_empty() {
            continue;
        }
        let Some(payoff) = find_payoff(shapes, &moves[index..]) else { continue };
        plans[index] = Some(payoff.plan);
        for later_index in index + 1..=index + payoff.pieces_later {
            if moves[later_index].effect.newly_covered_cells.is_empty() {
                plans[later_index] = Some(Plan::WaitingForPayoff);
            }
        }
    }
}

/// Marks the moves that built each long combo, which are those since the clear before it, and the moves of
/// the combo itself.
fn mark_combos(moves: &[PlayedMove], plans: &mut [Option<Plan>]) {
    let clears_lines = |played: &PlayedMove| played.effect.clear.lines > 0;
    let mut build_start = 0;
    let mut run_start = 0;
    // The runs alternate between moves that clear lines and moves that do not.
    for run in moves.chunk_by(|first, second| clears_lines(first) == clears_lines(second)) {
        let run_end = run_start + run.len();
        if clears_lines(&run[0]) && run.len() >= MIN_COMBO_CLEARS {
            let first_move = build_start.max(run_start.saturating_sub(MAX_PIECES_UNTIL_COMBO));
            mark_one_combo(moves, first_move..run_end, plans);
        }
        build_start = run_start;
        run_start = run_end;
    }
}

/// Marks the moves with these `indices`, which build and play one combo. A move is left out if it covers
/// cells that the combo did not open again.
fn mark_one_combo(moves: &[PlayedMove], indices: Range<usize>, plans: &mut [Option<Plan>]) {
    let repair_end = moves.len().min(indices.end + MAX_PIECES_AFTER_COMBO);
    for index in indices {
        let covered = moves[index].effect.newly_covered_cells;
        if covered.is_empty() || index_of_repair(covered, &moves[index + 1..repair_end]).is_some() {
            plans[index] = Some(Plan::Combo);
        }
    }
}

/// Looks for an opener wherever the board is empty: at the start, and after each perfect clear.
fn mark_openers(moves: &[PlayedMove], plans: &mut [Option<Plan>]) {
    for start in (0..moves.len()).filter(|&index| moves[index].starts_empty) {
        let following_moves = moves[start..].iter().take(MAX_OPENER_MOVES);
        let effects: Vec<MoveEffect> = following_moves.map(|played| played.effect).collect();
        if let Some(opener) = recognise_opener(&effects) {
            plans[start..start + opener.move_count].fill(Some(Plan::Opener(opener.name)));
        }
    }
}

/// Returns what the cells that the first of `moves` covers led to, or `None` if they were just holes.
fn find_payoff(shapes: &ShapeTable, moves: &[PlayedMove]) -> Option<Payoff> {
    let next_moves = |count: usize| moves.iter().take(count).map(|played| &played.effect);
    if let Some(pieces_later) =
        next_moves(MAX_PIECES_UNTIL_PERFECT_CLEAR).position(|effect| effect.clear.is_perfect_clear)
    {
        return Some(Payoff { plan: Plan::PerfectClear, pieces_later });
    }
    // An overhang that completes a T-spin slot is excused even if the player never uses the slot. The moves
    // after it are excused only if a T-spin does follow soon.
    let overhang = &moves[0].effect;
    if let Some(t_spin) = MoveEffect::available_t_spin(shapes, &overhang.node_after)
        && t_slot_with_entrance(t_spin.cells).overlaps(overhang.newly_covered_cells)
    {
        let pieces_later = next_moves(MAX_PIECES_UNTIL_USED).position(MoveEffect::is_t_spin_clear);
        return Some(Payoff { plan: Plan::Spin, pieces_later: pieces_later.unwrap_or(0) });
    }
    find_later_spin(moves).or_else(|| find_quick_repair(moves, shapes.rules.previews))
}

/// Returns the tuck or the skim that removes the cells that the first of `moves` covers, if it follows at
/// once. The player could see `preview_count` pieces, and a repair with a later one would have been luck.
fn find_quick_repair(moves: &[PlayedMove], preview_count: usize) -> Option<Payoff> {
    let later_moves = &moves[1..moves.len().min(1 + MAX_PIECES_UNTIL_TUCK.min(preview_count))];
    let index = index_of_repair(moves[0].effect.newly_covered_cells, later_moves)?;
    let pieces_later = index + 1;
    if later_moves[index].effect.covered_cells_filled > 0 {
        Some(Payoff { plan: Plan::Tuck, pieces_later })
    } else if pieces_later == 1 {
        Some(Payoff { plan: Plan::Skim, pieces_later })
    } else {
        None
    }
}

/// Follows the cells that the first of `moves` covers, and returns the spin that uses them or that clears
/// their roof away. Returns `None` if they stay covered for too long, or are repaired in another way.
fn find_later_spin(moves: &[PlayedMove]) -> Option<Payoff> {
    let overhang = &moves[0].effect;
    let mut covered = overhang.newly_covered_cells;
    let mut roof = overhang.cells.after_clearing(overhang.cleared_rows).intersection(covered.moved_up(1));
    let mut has_burnt = false;

    for (pieces_later, played) in moves.iter().enumerate().skip(1).take(MAX_PIECES_UNTIL_SPIN) {
        let effect = &played.effect;
        let payoff = |plan: Plan| Some(Payoff { plan, pieces_later });
        has_burnt |= effect.clear.lines > 0 && !effect.clear.is_difficult();
        let is_in_time = |max_pieces: usize| pieces_later <= max_pieces || !has_burnt;

        covered = covered.moved_up(played.risen_garbage);
        roof = roof.moved_up(played.risen_garbage);
        let covered_after = effect.still_covered(covered);
        if effect.is_t_spin_clear() {
            let uses_overhang = t_slot_with_entrance(effect.cells).overlaps(covered);
            let clears_roof =
                effect.clear.spin == Spin::Full && roof.occupied_rows() & effect.cleared_rows != 0;
            if (uses_overhang && is_in_time(MAX_PIECES_UNTIL_USED))
                || (covered_after.is_empty() && is_in_time(MAX_PIECES_UNTIL_CLEARED))
                || (clears_roof && pieces_later <= MAX_PIECES_UNTIL_CLEARED)
            {
                return payoff(Plan::Spin);
            }
        } else if effect.is_spin_clear()
            && effect.cells.overlaps(covered)
            && is_in_time(MAX_PIECES_UNTIL_USED)
        {
            return payoff(Plan::OtherSpin(effect.clear.kind));
        }

        if covered_after.is_empty() {
            return None;
        }
        covered = covered_after;
        roof = roof.after_clearing(effect.cleared_rows);
    }
    None
}

/// Returns the cells of a T that has been spun into place, and those through which it may have come in: the
/// cells that are one or two rows above any of its own, in the same column or the next.
fn t_slot_with_entrance(t_cells: CellSet) -> CellSet {
    let mut widened = CellSet::default();
    for x in 0..COLUMN_COUNT {
        for neighbour in x.saturating_sub(1)..COLUMN_COUNT.min(x + 2) {
            widened.columns[x] |= t_cells.columns[neighbour];
        }
    }
    t_cells.union(widened.moved_up(1)).union(widened.moved_up(2))
}
