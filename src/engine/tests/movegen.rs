//! Checks the move generator's counts of placements, the positions in which a piece can lock, against
//! reference values.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::falling_piece_placements;
use crate::engine::{ShapeTable, perft};
use crate::game::PieceKind::{I, J, L, O, S};
use crate::game::Spin;
use crate::game::rules::MODERN;
use crate::game::tests::start_game;

/// The counts that Cold Clear 2, another bot, gives for one board.
#[derive(Deserialize)]
struct ReferenceCounts {
    /// The rows, top first.
    board: Vec<String>,
    /// The number of placements for each piece, by its letter.
    counts: BTreeMap<String, usize>,
    t_spins: SpinCounts,
}

/// How many of the T's placements are spins of each kind.
#[derive(Deserialize)]
struct SpinCounts {
    mini: usize,
    full: usize,
}

#[test]
fn the_counts_of_placements_match_those_of_cold_clear_2() {
    let with_180 = false;
    let shapes = ShapeTable::new(&MODERN, with_180);
    // The file draws a block as `#`.
    let json = include_str!("../../../tests/golden/placements.json").replace('#', "X");
    for reference in serde_json::from_str::<Vec<ReferenceCounts>>(&json).unwrap() {
        let rows: Vec<&str> = reference.board.iter().map(String::as_str).collect();
        let placements =
            |letter: &str| falling_piece_placements(&shapes, &start_game(&MODERN, letter, &rows));
        for (letter, &count) in &reference.counts {
            assert_eq!(placements(letter).len(), count, "{letter} on {rows:?}");
        }
        let count_t_spins =
            |spin: Spin| placements("T").iter().filter(|placement| placement.spin == spin).count();
        assert_eq!(count_t_spins(Spin::Mini), reference.t_spins.mini, "{rows:?}");
        assert_eq!(count_t_spins(Spin::Full), reference.t_spins.full, "{rows:?}");
    }
}

/// Perft counts the ways to place a sequence of pieces on an empty board. The expected numbers are the
/// reference values for these two sequences under the standard rotation system.
#[test]
fn perft_gives_the_known_counts() {
    assert_eq!(perft(&[I, O, L]), 5266);
    assert_eq!(perft(&[I, O, L, J, S]), 3_497_187);
}
