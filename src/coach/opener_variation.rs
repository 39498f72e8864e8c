//! One way to build an opener: a place for each piece, in whatever order they come.

use std::collections::HashSet;

use super::effect::{CellSet, MoveEffect};
use crate::engine::{Node, Placement, Shapes, Stack, merge_cleared_rows};
use crate::game::rules::MODERN;
use crate::game::{PieceKind, Spin};

/// Four bags.
pub const MAX_PLANNED_PIECES: usize = 28;
/// A search gives up after so many dead ends. One that has a queue to follow meets a few dozen.
const MOST_DEAD_ENDS: usize = 5000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PlannedPiece {
    pub kind: PieceKind,
    /// On the first board, as if no row ever went.
    pub cells: CellSet,
    /// Counted from 0.
    pub bag: usize,
    /// The rows that it is to clear with a spin, if it is a pay-off.
    pub spin_lines: u32,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct OpenerVariation {
    pub pieces: Vec<PlannedPiece>,
}

/// How much of a blueprint stands.
#[derive(Clone, Copy, Default)]
pub struct BuildProgress {
    /// Parts, and rows of the first board, a bit each.
    placed: u32,
    gone: u64,
}

/// What a builder is asked to do with the pieces that are no pay-off.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum AllowedTechnique {
    HardDropsOnly,
    TucksAndSpins,
}

/// Whether blocks lie over some of these cells, so that no straight drop gets there.
pub fn is_under_overhang(cells: CellSet, stack: &Stack) -> bool {
    cells.intersection(CellSet::covered_in(stack)).count() > 0
}

/// The places in which the game's modern rules let a piece lock.
pub fn modern_placements(node: &Node, kind: PieceKind) -> Vec<Placement> {
    let (shapes, mut places) = (Shapes::for_rules(&MODERN), Vec::new());
    if let Some(start) = node.spawn(shapes, kind) {
        node.list_placements(shapes, start, 0, &mut places);
    }
    places
}

fn place_in(node: &Node, kind: PieceKind, cells: CellSet) -> Option<MoveEffect> {
    let shapes = Shapes::for_rules(&MODERN);
    let place = modern_placements(node, kind)
        .into_iter()
        .find(|&place| CellSet::from_placement(shapes, place) == cells)?;
    Some(MoveEffect::new(shapes, node, place))
}

/// What is left of a queue whose first two pieces are at hand, once one of them is played.
pub fn queue_after_playing(queue: &[PieceKind], played: PieceKind) -> Option<Vec<PieceKind>> {
    let at = queue.iter().take(2).position(|&kind| kind == played)?;
    Some([&queue[..at], &queue[at + 1..]].concat())
}

impl OpenerVariation {
    /// Adds pieces that come together. A T among them is a pay-off if, played last, it spins and clears rows.
    pub fn add_bag(&mut self, start: &Stack, pieces: &[(PieceKind, CellSet)], bag: usize) {
        let earlier = self.pieces.iter().map(|part| part.cells).chain(pieces.iter().map(|&(_, cells)| cells));
        let all = earlier.fold(CellSet(start.columns), CellSet::union);
        for &(kind, cells) in pieces {
            let others = all.difference(cells).0;
            let mut stack = Stack::from_rows(
                (0..u64::BITS)
                    .map(|y| others.iter().rfold(0, |row, column| row << 1 | (column >> y & 1) as u16)),
            );
            let gone = stack.clear_full_rows();
            let spun = place_in(&Node::new(stack), kind, cells.after_clearing(gone))
                .filter(|it| it.clear.spin == Spin::Full);
            self.pieces.push(PlannedPiece {
                kind,
                cells,
                bag,
                spin_lines: spun.map_or(0, |effect| effect.clear.lines),
            });
        }
    }

    pub fn mirrored(&self) -> OpenerVariation {
        let mirrored = |part: &PlannedPiece| {
            let mut cells = part.cells;
            cells.0.reverse();
            PlannedPiece { kind: part.kind.mirrored(), cells, ..*part }
        };
        OpenerVariation { pieces: self.pieces.iter().map(mirrored).collect() }
    }

    /// The parts still to be placed with their numbers, and with their cells where they now lie. Those of a
    /// later bag wait for the ones of their kind before them.
    pub fn remaining_pieces(&self, built: BuildProgress) -> impl Iterator<Item = (usize, PlannedPiece)> {
        let unplaced =
            move || self.pieces.iter().enumerate().filter(move |(number, _)| built.placed >> number & 1 == 0);
        let left = unplaced().filter(move |(_, part)| {
            unplaced().all(|(_, other)| other.kind != part.kind || other.bag >= part.bag)
        });
        left.map(move |(number, part)| {
            (number, PlannedPiece { cells: part.cells.after_clearing(built.gone), ..*part })
        })
    }

    /// The part whose cells a move fills, with its number.
    pub fn planned_piece_for(
        &self,
        built: BuildProgress,
        effect: &MoveEffect,
    ) -> Option<(usize, PlannedPiece)> {
        self.remaining_pieces(built)
            .find(|(_, part)| (part.kind, part.cells) == (effect.placement.kind, effect.cells))
    }

    /// None if the move is none of its own.
    pub fn progress_after(&self, built: BuildProgress, effect: &MoveEffect) -> Option<BuildProgress> {
        let (number, part) = self.planned_piece_for(built, effect)?;
        let spun_rows = if effect.clear.spin == Spin::Full { effect.clear.lines } else { 0 };
        let built = BuildProgress {
            placed: built.placed | 1 << number,
            gone: merge_cleared_rows(built.gone, effect.cleared_rows),
        };
        (spun_rows >= part.spin_lines).then_some(built)
    }

    /// How many of some moves, from the first, are its own, and what stands after them.
    pub fn match_moves(&self, mut built: BuildProgress, moves: &[MoveEffect]) -> (usize, BuildProgress) {
        for (count, effect) in moves.iter().enumerate() {
            let Some(more) = self.progress_after(built, effect) else { return (count, built) };
            built = more;
        }
        (moves.len(), built)
    }

    /// As [`OpenerVariation::match_moves`], but the first bag's outline may be filled in any way.
    pub fn count_moves_matching_outline(&self, moves: &[MoveEffect]) -> usize {
        let (mut outline, mut built) = (CellSet::default(), BuildProgress::default());
        for (number, part) in
            self.pieces.iter().enumerate().filter(|(_, part)| part.bag == 0 && part.spin_lines == 0)
        {
            (outline, built.placed) = (outline.union(part.cells), built.placed | 1 << number);
        }
        match moves.split_at_checked(built.placed.count_ones() as usize) {
            Some((first, later))
                if first.iter().map(|it| it.cells).fold(CellSet::default(), CellSet::union) == outline =>
            {
                first.len() + self.match_moves(built, later).0
            }
            _ => self.match_moves(BuildProgress::default(), moves).0,
        }
    }

    /// The moves that complete it. The first two of a queue are at hand; with no queue, any piece is.
    pub fn find_completion(
        &self,
        built: BuildProgress,
        node: &Node,
        queue: Option<&[PieceKind]>,
        technique: AllowedTechnique,
    ) -> Option<Vec<MoveEffect>> {
        self.search(built, node, queue, technique, &mut HashSet::new())
    }

    fn search(
        &self,
        built: BuildProgress,
        node: &Node,
        queue: Option<&[PieceKind]>,
        technique: AllowedTechnique,
        dead_ends: &mut HashSet<u32>,
    ) -> Option<Vec<MoveEffect>> {
        if built.placed.count_ones() as usize == self.pieces.len() {
            return Some(Vec::new());
        }
        if dead_ends.len() == MOST_DEAD_ENDS || !dead_ends.insert(built.placed) {
            return None;
        }
        let mut parts = Vec::from_iter(self.remaining_pieces(built).map(|(_, part)| part));
        if technique == AllowedTechnique::HardDropsOnly {
            parts.retain(|part| part.spin_lines > 0 || !is_under_overhang(part.cells, &node.stack));
        }
        if let Some(queue) = queue {
            parts.retain(|part| queue.iter().take(2).any(|&kind| kind == part.kind));
            // The falling piece comes first, so that hold is advised only where it is needed.
            parts.sort_by_key(|part| Some(&part.kind) != queue.get(usize::from(node.reserve.is_some())));
        }
        parts.into_iter().find_map(|part| {
            let effect = place_in(node, part.kind, part.cells)?;
            let rest = queue.and_then(|queue| queue_after_playing(queue, part.kind));
            let later = self.search(
                self.progress_after(built, &effect)?,
                &effect.after,
                rest.as_deref(),
                technique,
                dead_ends,
            )?;
            Some([vec![effect], later].concat())
        })
    }
}
