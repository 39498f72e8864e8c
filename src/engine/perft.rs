//! Counts the ways to place some pieces, to check and time the move generator.

use super::bits::{Bitboard, FULL_ROW};
use super::moves::find_places;
use super::shapes::Shapes;
use crate::game::Kind;
use crate::game::rules::MODERN;

/// From an empty board, with SRS and no 180, no hold and no cache.
pub fn perft(pieces: &[Kind]) -> u64 {
    count(&Shapes::new(&MODERN, false).without_spins(), &Bitboard::EMPTY, 0, pieces)
}

fn count(shapes: &Shapes, field: &Bitboard, height: usize, pieces: &[Kind]) -> u64 {
    let Some((&kind, rest)) = pieces.split_first() else { return 1 };
    let (start, mut total) = (shapes.starts[kind as usize], 0);
    if rest.is_empty() {
        return find_places(shapes, field, height, start, None).into();
    }
    let mut placements = Vec::with_capacity(64);
    find_places(shapes, field, height, start, Some(&mut placements));
    for placement in placements {
        let (shape, y) = (shapes.shape(placement), usize::from(placement.y));
        let (mut next, mut height) = (*field, height.max(y + usize::from(shape.height)));
        for (y, row) in (y..).zip(&shape.rows[..shape.height.into()]) {
            next.add_row(y, row << placement.x);
        }
        if next.has_full_row() {
            let rows: Vec<u16> = (0..height).map(|y| next.row(y)).filter(|&row| row != FULL_ROW).collect();
            (next, height) = (Bitboard::EMPTY, rows.len());
            for (y, row) in rows.into_iter().enumerate() {
                next.add_row(y, row);
            }
        }
        total += count(shapes, &next, height, rest);
    }
    total
}
