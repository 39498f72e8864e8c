//! Perft ("performance test", a term from chess programming) counts the ways to place a sequence of pieces.
//!
//! The move generator lists the placements that a piece can reach. It is tested by comparing this count with
//! one from another program. Perft spends almost all its time in the generator, so it is also a benchmark.
//! The command `modoki bench --perft` runs it.

use super::bitboard::{Bitboard, FULL_ROW};
use super::movegen::generate_placements;
use super::shapes::{Placement, ShapeTable};
use crate::game::PieceKind;
use crate::game::rules::MODERN;

/// Enough room for the placements of one piece on most boards.
const TYPICAL_PLACEMENT_COUNT: usize = 64;

/// Returns the number of ways to place these pieces in order, starting on an empty board.
///
/// It uses the modern rules without hold and without rotation by 180 degrees. Ways that lead to the same
/// board all count, so the time grows exponentially with the number of pieces.
pub fn perft(pieces: &[PieceKind]) -> u64 {
    let with_180 = false;
    // Whether a placement is a T-spin does not affect the count, so detecting spins would only cost time.
    let shapes = ShapeTable::new(&MODERN, with_180).without_spins();
    count_ways(&shapes, &PerftBoard::EMPTY, pieces)
}

fn count_ways(shapes: &ShapeTable, board: &PerftBoard, pieces: &[PieceKind]) -> u64 {
    let Some((&kind, later_pieces)) = pieces.split_first() else { return 1 };
    let spawn = shapes.spawns[kind as usize];
    if later_pieces.is_empty() {
        // The last piece's placements are only counted, which is faster. `None` asks for no list of them.
        let placement_count = generate_placements(shapes, &board.blocks, board.height, spawn, None);
        return placement_count.into();
    }
    let mut placements = Vec::with_capacity(TYPICAL_PLACEMENT_COUNT);
    generate_placements(shapes, &board.blocks, board.height, spawn, Some(&mut placements));
    let mut total = 0;
    for placement in placements {
        let mut next_board = *board;
        next_board.place(shapes, placement);
        total += count_ways(shapes, &next_board, later_pieces);
    }
    total
}

/// A board that holds only what the move generator needs.
#[derive(Clone, Copy)]
struct PerftBoard {
    blocks: Bitboard,
    /// The number of rows from the floor up to and including the highest block.
    height: usize,
}

impl PerftBoard {
    const EMPTY: PerftBoard = PerftBoard { blocks: Bitboard::EMPTY, height: 0 };

    /// Locks a piece and clears any lines.
    #[inline(always)]
    fn place(&mut self, shapes: &ShapeTable, placement: Placement) {
        let shape = shapes.shape(placement);
        let bottom = usize::from(placement.y);
        self.height = self.height.max(bottom + usize::from(shape.height));
        // Each row of the shape is a mask of its columns, and the bottom row comes first.
        let piece_rows = &shape.rows[..shape.height.into()];
        let mut has_full_row = false;
        for (y, piece_row) in (bottom..).zip(piece_rows) {
            self.blocks.add_to_row(y, piece_row << placement.x);
            has_full_row |= self.blocks.row(y) == FULL_ROW;
        }
        if has_full_row {
            *self = self.without_full_rows();
        }
    }

    fn without_full_rows(&self) -> PerftBoard {
        let mut cleared = PerftBoard::EMPTY;
        for y in 0..self.height {
            let row = self.blocks.row(y);
            if row != FULL_ROW {
                cleared.blocks.add_to_row(cleared.height, row);
                cleared.height += 1;
            }
        }
        cleared
    }
}
