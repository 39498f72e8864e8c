//! Uses hindsight to tell which of a game's moves were part of a plan, so that the coach (the part of the
//! program that grades moves) does not blame them.
//!
//! A move that *covers* a cell (leaves it empty with a block above it) is usually a mistake. But good players
//! build such overhangs on purpose. This file follows each covered cell through the moves after it, and sees
//! whether it paid off. It also recognises *openers*, which are well-known shapes for a game's first pieces.
//!
//! A [`SearchNode`] is the state of a game between two pieces, and a [`MoveEffect`] is what one move does to
//! it. A [`ShapeTable`] is a rule set together with the shapes of its pieces.

use super::cell_set::CellSet;
use super::effect::MoveEffect;
use super::opener_book::recognise_opener;
use crate::engine::{SearchNode, ShapeTable, Stack};
use crate::game::{PieceKind, WIDTH};

/// The most pieces from an overhang to the T-spin or the combo that uses it.
const MAX_PIECES_UNTIL_USED: usize = 21;
/// The most pieces from an overhang to a T-spin that does not use it, but clears it away.
const MAX_PIECES_UNTIL_CLEARED_BY_SPIN: usize = 10;
/// The number of pieces, starting with an overhang, within which a perfect clear excuses that overhang.
const MAX_PIECES_UNTIL_PERFECT_CLEAR: usize = 15;
/// The most pieces from a line clear that leaves an overhang to the clear that removes it.
const MAX_PIECES_UNTIL_SKIM: usize = 2;
/// The most pieces from an overhang to a repair that counts as immediate.
const MAX_PIECES_UNTIL_REPAIR: usize = 3;
/// The least number of consecutive line clears that count as a planned combo.
const MIN_COMBO_LENGTH: usize = 3;
/// The number of moves, from an empty board on, that are compared with the known openers.
const MAX_OPENER_MOVES: usize = 15;

/// A row of garbage, which rises from the floor, is full apart from one hole.
const BLOCKS_PER_GARBAGE_ROW: u32 = WIDTH as u32 - 1;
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
    /// It is part of a run of line clears, or prepares one.
    Combo,
    /// It cleared a line and left an overhang, which one of the next clears removed. Players call that
    /// skimming.
    Skim,
    /// A piece that the player could already see was slid under its overhang. Players call that a tuck.
    Tuck,
    /// There was no plan, but no harm either, because the covered cells were open again almost at once.
    TemporaryHole,
    /// It covers nothing itself, and was played between a planned overhang and its pay-off.
    WaitingForPayoff,
}

/// One move of a game, with what happened to the board just before it.
#[derive(Clone, Copy)]
pub struct PlayedMove {
    pub effect: MoveEffect,
    /// The number of garbage rows that rose between the previous move and this one.
    pub risen_garbage: u32,
    /// Whether the board was empty before the move.
    pub starts_empty: bool,
}

impl PlayedMove {
    /// Describes a move that was played on the board `before`, and that followed the move `previous`.
    pub fn new(before: &SearchNode, effect: MoveEffect, previous: Option<&PlayedMove>) -> PlayedMove {
        // Blocks that have appeared since the previous move can only be garbage.
        let added_blocks = match previous {
            Some(previous) => {
                before.stack.count_blocks().saturating_sub(previous.effect.node_after.stack.count_blocks())
            }
            None => 0,
        };
        PlayedMove {
            effect,
            risen_garbage: added_blocks / BLOCKS_PER_GARBAGE_ROW,
            starts_empty: before.stack.height == 0,
        }
    }

    /// Describes a move that the coach only imagines. No garbage rises before it, and it starts no opener.
    pub fn hypothetical(effect: MoveEffect) -> PlayedMove {
        PlayedMove { effect, risen_garbage: 0, starts_empty: false }
    }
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
    // Each pass overrides the earlier ones.
    mark_combos(&extended_moves, &mut plans);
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

fn mark_combos(moves: &[PlayedMove], plans: &mut [Option<Plan>]) {
    let both_clear_lines =
        |one: &PlayedMove, next: &PlayedMove| one.effect.clear.lines > 0 && next.effect.clear.lines > 0;
    let mut run_start = 0;
    for run in moves.chunk_by(both_clear_lines) {
        let run_end = run_start + run.len();
        if run.len() >= MIN_COMBO_LENGTH {
            plans[run_start..run_end].fill(Some(Plan::Combo));
        }
        run_start = run_end;
    }
}

fn mark_overhangs(shapes: &ShapeTable, moves: &[PlayedMove], plans: &mut [Option<Plan>]) {
    for index in 0..moves.len() {
        if moves[index].effect.newly_covered_cells.is_empty() {
            continue;
        }
        let Some(payoff) = find_payoff(shapes, &moves[index..]) else { continue };
        // `TemporaryHole` is the weakest excuse, so it does not replace one that the move already has.
        if payoff.plan == Plan::TemporaryHole && plans[index].is_some() {
            continue;
        }
        plans[index] = Some(payoff.plan);
        for later_index in index + 1..=index + payoff.pieces_later {
            if moves[later_index].effect.newly_covered_cells.is_empty() {
                plans[later_index] = Some(Plan::WaitingForPayoff);
            }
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
        let pieces_later = next_moves(MAX_PIECES_UNTIL_CLEARED_BY_SPIN).position(MoveEffect::is_t_spin_clear);
        return Some(Payoff { plan: Plan::Spin, pieces_later: pieces_later.unwrap_or(0) });
    }
    track_covered_cells(shapes, moves)
}

/// Follows the cells that the first of `moves` covers, until they are used or are no longer covered.
fn track_covered_cells(shapes: &ShapeTable, moves: &[PlayedMove]) -> Option<Payoff> {
    let overhang = &moves[0].effect;
    let mut covered = overhang.newly_covered_cells;
    let mut was_any_cell_filled = false;

    for (pieces_later, played) in moves.iter().enumerate().skip(1).take(MAX_PIECES_UNTIL_USED) {
        let effect = &played.effect;
        let payoff = |plan: Plan| Some(Payoff { plan, pieces_later });

        covered = covered.moved_up(played.risen_garbage);
        if effect.is_t_spin_clear() && t_slot_with_entrance(effect.cells).overlaps(covered) {
            return payoff(Plan::Spin);
        }
        if effect.is_spin_clear() && effect.cells.overlaps(covered) {
            return payoff(Plan::OtherSpin(effect.clear.kind));
        }
        was_any_cell_filled |= effect.cells.overlaps(covered);
        // This drops the cells that the piece has filled, and moves the rest down past any cleared lines.
        let still_empty = effect.still_empty_cells(covered);
        covered = still_empty.difference(effect.uncovered_cells);
        if !covered.is_empty() {
            if is_at_bottom_of_combo_well(&effect.node_after.stack, covered) {
                return payoff(Plan::Combo);
            }
            continue;
        }

        // This move has repaired the last of the covered cells.
        let is_immediate = pieces_later <= MAX_PIECES_UNTIL_REPAIR;
        let was_piece_visible = pieces_later <= shapes.rules.previews;
        return if effect.is_t_spin_clear() && pieces_later <= MAX_PIECES_UNTIL_CLEARED_BY_SPIN {
            payoff(Plan::Spin)
        } else if is_immediate && was_any_cell_filled && was_piece_visible {
            payoff(Plan::Tuck)
        } else if pieces_later <= MAX_PIECES_UNTIL_SKIM && overhang.clear.lines > 0 {
            payoff(Plan::Skim)
        } else if is_immediate {
            Some(Payoff { plan: Plan::TemporaryHole, pieces_later: 0 })
        } else {
            None
        };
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

/// Returns whether the `covered` cells are at the bottom of a well that is four columns wide. Every piece can
/// clear a line in such a well, as long as it holds a few blocks, and players often arrange those as an
/// overhang:
///
/// ```text
/// XXXXXX....
/// XXXXXX....
/// XXXXXXXX..
/// XXXXXXX...   <- the covered cell is in this row
/// ```
fn is_at_bottom_of_combo_well(stack: &Stack, covered: CellSet) -> bool {
    const WELL_WIDTH: usize = 4;
    /// The walls must rise this many rows above the blocks in the well.
    const MIN_WELL_DEPTH: u32 = 3;
    const MAX_BLOCKS_IN_WELL: u32 = 6;

    let heights = stack.column_heights();
    // A column, like any set of rows, is a bit mask in which bit 0 is the bottom row.
    let lowest_covered_row = covered.occupied_rows().trailing_zeros();
    let blocks_from_covered_row_up = |x: usize| (stack.columns[x] >> lowest_covered_row).count_ones();
    (0..=COLUMN_COUNT - WELL_WIDTH).any(|left_column| {
        let well = left_column..left_column + WELL_WIDTH;
        let blocks_in_well: u32 = well.clone().map(blocks_from_covered_row_up).sum();

        let height_in_well = well.clone().map(|x| heights[x]).fold(0, u32::max);
        // The covered cells may be outside these columns and higher up, so `min` keeps the bottom of the
        // walls below their top.
        let wall_bottom = lowest_covered_row.min(height_in_well);
        let wall_top = height_in_well + MIN_WELL_DEPTH;
        // This has the bits of the rows in `wall_bottom..wall_top`.
        let wall_rows = (1 << wall_top) - (1 << wall_bottom);
        let is_solid_wall = |x: usize| covered.columns[x] == 0 && stack.columns[x] & wall_rows == wall_rows;

        blocks_in_well <= MAX_BLOCKS_IN_WELL
            && (0..COLUMN_COUNT).filter(|x| !well.contains(x)).all(is_solid_wall)
    })
}
