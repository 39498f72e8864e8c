//! [`OpenerVariation`], one exact way to build an *opener*, which is a well-known shape for a game's first
//! pieces.
//!
//! A variation gives each piece its cells, but not the order in which the pieces are placed. That depends on
//! the queue, which comes in *bags* of seven different pieces. This file matches a player's moves against a
//! variation, and searches for an order that completes it.
//!
//! Lines may be cleared while an opener is built. A variation's cells are given as if no row were ever
//! removed, and [`BuildProgress`] records the removed rows, so that the cells can be found on the real board.
//!
//! A [`SearchNode`] is the state of a game between two pieces, and a [`MoveEffect`] is what one move does to
//! it.

use std::collections::HashSet;

use super::cell_set::CellSet;
use super::effect::MoveEffect;
use crate::engine::{Placement, SearchNode, ShapeTable, Stack, merge_cleared_row_masks};
use crate::game::rules::MODERN;
use crate::game::{PieceKind, Spin};

/// The most pieces that a variation may have, which is four bags.
pub const MAX_PLANNED_PIECES: usize = 28;

/// The search for an order gives up after trying this many sets of placed pieces. If the queue is given, it
/// needs only a few dozen.
const MAX_SEARCH_STATES: usize = 5000;

/// A player can choose between the first two pieces of a queue, because one of them can be put in hold.
const PLAYABLE_PIECES: usize = 2;

/// One piece of a variation.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PlannedPiece {
    pub kind: PieceKind,
    pub cells: CellSet,
    /// The number of the bag that the piece comes from, counted from 0.
    pub bag: usize,
    /// The number of lines that the piece must clear with a T-spin, or 0 if it is an ordinary piece.
    pub spin_lines: u32,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct OpenerVariation {
    pub pieces: Vec<PlannedPiece>,
}

/// How much of a variation has been built.
#[derive(Clone, Copy, Default)]
pub struct BuildProgress {
    /// The pieces that have been placed, with one bit for each index in [`OpenerVariation::pieces`].
    placed_pieces: u32,
    /// The rows that have been cleared, numbered as if none had been removed. Bit 0 is the bottom row.
    cleared_rows: u64,
}

impl BuildProgress {
    fn is_placed(self, piece_index: usize) -> bool {
        self.placed_pieces & (1 << piece_index) != 0
    }

    fn mark_placed(&mut self, piece_index: usize) {
        self.placed_pieces |= 1 << piece_index;
    }

    fn placed_count(self) -> usize {
        self.placed_pieces.count_ones() as usize
    }
}

/// How the ordinary pieces of a variation may be placed. Its planned T-spins are always allowed.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum AllowedTechnique {
    /// Every piece must fall straight into place.
    HardDropsOnly,
    /// A piece may also be slid (*tucked*) or rotated under an overhang.
    TucksAndSpins,
}

/// Returns whether `stack` has a block above any of `cells`, so that no piece can fall straight into them.
pub fn is_under_overhang(cells: CellSet, stack: &Stack) -> bool {
    cells.overlaps(CellSet::covered_in(stack))
}

/// Returns every placement that a piece can reach under the modern rules, if it has unlimited time.
pub fn placements_under_modern_rules(node: &SearchNode, kind: PieceKind) -> Vec<Placement> {
    let shapes = ShapeTable::for_rules(&MODERN);
    let mut placements = Vec::new();
    if let Some(spawned) = node.spawn_placement(shapes, kind) {
        let rows_fallen_before_input = 0;
        node.list_placements(shapes, spawned, rows_fallen_before_input, &mut placements);
    }
    placements
}

/// Returns the move that puts a piece into exactly `cells`, or `None` if the piece cannot get there.
fn move_into_cells(node: &SearchNode, kind: PieceKind, cells: CellSet) -> Option<MoveEffect> {
    let shapes = ShapeTable::for_rules(&MODERN);
    let fills_cells = |&placement: &Placement| CellSet::from_placement(shapes, placement) == cells;
    let placement = placements_under_modern_rules(node, kind).into_iter().find(fills_cells)?;
    Some(MoveEffect::new(shapes, node, placement))
}

/// Returns `queue` without the piece that was `played`, or `None` if that is not one of its first two pieces.
pub fn queue_after_playing(queue: &[PieceKind], played: PieceKind) -> Option<Vec<PieceKind>> {
    let index = queue.iter().take(PLAYABLE_PIECES).position(|&kind| kind == played)?;
    let mut rest = queue.to_vec();
    rest.remove(index);
    Some(rest)
}

/// Returns the lines that a move clears with a full T-spin, which is 0 for any other move.
fn t_spin_lines(effect: &MoveEffect) -> u32 {
    if effect.clear.spin == Spin::Full { effect.clear.lines } else { 0 }
}

/// Defining a variation.
impl OpenerVariation {
    /// Adds the pieces of one bag. `initial_stack` is the board before the variation's first piece.
    ///
    /// A T is planned as a T-spin if it would make one when played last, after every other piece of this bag
    /// and the earlier ones.
    pub fn add_bag(&mut self, initial_stack: &Stack, new_pieces: &[(PieceKind, CellSet)], bag: usize) {
        let earlier_cells = self.pieces.iter().map(|piece| piece.cells);
        let new_cells = new_pieces.iter().map(|&(_, cells)| cells);
        let all_blocks =
            earlier_cells.chain(new_cells).fold(CellSet::blocks_in(initial_stack), CellSet::union);

        for &(kind, cells) in new_pieces {
            let mut stack_without_piece = all_blocks.difference(cells).to_stack();
            let cleared_rows = stack_without_piece.clear_full_rows();
            let as_last_move = move_into_cells(
                &SearchNode::new(stack_without_piece),
                kind,
                cells.after_clearing(cleared_rows),
            );
            let spin_lines = as_last_move.as_ref().map_or(0, t_spin_lines);
            self.pieces.push(PlannedPiece { kind, cells, bag, spin_lines });
        }
    }

    pub fn mirrored(&self) -> OpenerVariation {
        let mirror = |piece: &PlannedPiece| PlannedPiece {
            kind: piece.kind.mirrored(),
            cells: piece.cells.mirrored(),
            ..*piece
        };
        OpenerVariation { pieces: self.pieces.iter().map(mirror).collect() }
    }
}

/// Matching a player's moves against a variation.
impl OpenerVariation {
    /// Returns the pieces that may be placed next, each with its index, and with its cells as they lie on the
    /// real board. A piece is left out while one of the same kind from an earlier bag is still to be placed.
    pub fn remaining_pieces(&self, progress: BuildProgress) -> impl Iterator<Item = (usize, PlannedPiece)> {
        let unplaced = self.pieces.iter().enumerate().filter(move |&(index, _)| !progress.is_placed(index));
        unplaced.clone().filter_map(move |(index, piece)| {
            let must_wait =
                unplaced.clone().any(|(_, other)| other.kind == piece.kind && other.bag < piece.bag);
            if must_wait {
                return None;
            }
            Some((index, PlannedPiece { cells: piece.cells.after_clearing(progress.cleared_rows), ..*piece }))
        })
    }

    /// Returns the remaining piece whose cells a move fills, with its index.
    pub fn planned_piece_for(
        &self,
        progress: BuildProgress,
        effect: &MoveEffect,
    ) -> Option<(usize, PlannedPiece)> {
        let mut remaining = self.remaining_pieces(progress);
        remaining.find(|(_, piece)| piece.kind == effect.placement.kind && piece.cells == effect.cells)
    }

    /// Returns the progress after a move. It is `None` if the move is not part of this variation, or fills
    /// the cells of a planned T-spin without making that spin.
    pub fn progress_after(&self, mut progress: BuildProgress, effect: &MoveEffect) -> Option<BuildProgress> {
        let (index, piece) = self.planned_piece_for(progress, effect)?;
        if t_spin_lines(effect) < piece.spin_lines {
            return None;
        }
        progress.mark_placed(index);
        // `effect` numbers its rows as on the real board. The merge renumbers them as if no row had been
        // removed.
        progress.cleared_rows = merge_cleared_row_masks(progress.cleared_rows, effect.cleared_rows);
        Some(progress)
    }

    /// Follows `moves` for as long as they are part of this variation. Returns how many are, and the progress
    /// then.
    pub fn match_moves(&self, mut progress: BuildProgress, moves: &[MoveEffect]) -> (usize, BuildProgress) {
        for (matched_count, effect) in moves.iter().enumerate() {
            match self.progress_after(progress, effect) {
                Some(next_progress) => progress = next_progress,
                None => return (matched_count, progress),
            }
        }
        (moves.len(), progress)
    }

    /// Counts the `moves`, from an empty board, that are part of this variation. The ordinary pieces of the
    /// first bag may be arranged in any way that gives the same *outline*, which is all their cells together.
    pub fn count_moves_matching_outline(&self, moves: &[MoveEffect]) -> usize {
        let mut outline = CellSet::default();
        let mut progress_after_outline = BuildProgress::default();
        for (index, piece) in self.pieces.iter().enumerate() {
            if piece.bag == 0 && piece.spin_lines == 0 {
                outline = outline.union(piece.cells);
                progress_after_outline.mark_placed(index);
            }
        }

        let cells_filled_by = |moves: &[MoveEffect]| {
            moves.iter().map(|effect| effect.cells).fold(CellSet::default(), CellSet::union)
        };
        if let Some((first_placements, later_moves)) =
            moves.split_at_checked(progress_after_outline.placed_count())
            && cells_filled_by(first_placements) == outline
        {
            let (later_count, _) = self.match_moves(progress_after_outline, later_moves);
            return first_placements.len() + later_count;
        }
        // The outline is unfinished or different, so a move counts only if it matches a piece exactly.
        let (exact_count, _) = self.match_moves(BuildProgress::default(), moves);
        exact_count
    }
}

/// Completing a variation.
impl OpenerVariation {
    /// Returns moves that complete the variation on the board of `node`, or `None` if none are found.
    ///
    /// `queue` is the pieces to come, beginning with the one in hold. If it is `None`, any order is allowed.
    pub fn find_completion(
        &self,
        progress: BuildProgress,
        node: &SearchNode,
        queue: Option<&[PieceKind]>,
        technique: AllowedTechnique,
    ) -> Option<Vec<MoveEffect>> {
        CompletionSearch { variation: self, technique, visited: HashSet::new() }.search(progress, node, queue)
    }
}

/// A depth-first search for an order in which to place a variation's remaining pieces.
struct CompletionSearch<'a> {
    variation: &'a OpenerVariation,
    technique: AllowedTechnique,
    /// The sets of placed pieces that have been tried. Each gives the same board in whatever order it is
    /// reached.
    visited: HashSet<u32>,
}

impl CompletionSearch<'_> {
    fn search(
        &mut self,
        progress: BuildProgress,
        node: &SearchNode,
        queue: Option<&[PieceKind]>,
    ) -> Option<Vec<MoveEffect>> {
        if progress.placed_count() == self.variation.pieces.len() {
            return Some(Vec::new());
        }
        if self.visited.len() == MAX_SEARCH_STATES || !self.visited.insert(progress.placed_pieces) {
            return None;
        }
        for piece in self.candidates(progress, node, queue) {
            let Some(effect) = move_into_cells(node, piece.kind, piece.cells) else { continue };
            let Some(next_progress) = self.variation.progress_after(progress, &effect) else { continue };
            let rest_of_queue = queue.and_then(|queue| queue_after_playing(queue, piece.kind));
            if let Some(mut moves) = self.search(next_progress, &effect.node_after, rest_of_queue.as_deref())
            {
                moves.insert(0, effect);
                return Some(moves);
            }
        }
        None
    }

    /// Returns the pieces to try next, in the order in which to try them.
    fn candidates(
        &self,
        progress: BuildProgress,
        node: &SearchNode,
        queue: Option<&[PieceKind]>,
    ) -> Vec<PlannedPiece> {
        let mut pieces: Vec<PlannedPiece> =
            self.variation.remaining_pieces(progress).map(|(_, piece)| piece).collect();
        if self.technique == AllowedTechnique::HardDropsOnly {
            pieces.retain(|piece| piece.spin_lines > 0 || !is_under_overhang(piece.cells, &node.stack));
        }
        if let Some(queue) = queue {
            pieces.retain(|piece| queue.iter().take(PLAYABLE_PIECES).any(|&kind| kind == piece.kind));
            // The falling piece is tried first, so that hold is only advised where it is needed.
            // The node's spare piece is the one in hold.
            let queue_starts_with_held_piece = node.spare_piece.is_some();
            let falling_index = if queue_starts_with_held_piece { 1 } else { 0 };
            pieces.sort_by_key(|piece| queue.get(falling_index) != Some(&piece.kind));
        }
        pieces
    }
}
