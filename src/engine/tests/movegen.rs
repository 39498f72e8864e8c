//! Checks the move generator's counts of placements, the positions in which a piece can lock, against
//! reference values. The `MODERN` rules use the standard rotation system (SRS), and a [`ShapeTable`] holds
//! their piece shapes and kicks in the form that the generator needs.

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
    let allows_180_rotation = false;
    let shapes = ShapeTable::new(&MODERN, allows_180_rotation);
    // The file draws a block as `#`, but `start_game` expects `X`.
    let json = include_str!("../../../tests/golden/placements.json").replace('#', "X");
    for reference in serde_json::from_str::<Vec<ReferenceCounts>>(&json).unwrap() {
        let rows: Vec<&str> = reference.board.iter().map(String::as_str).collect();
        let placements = |piece_letter: &str| {
            let game_with_that_piece = start_game(&MODERN, piece_letter, &rows);
            falling_piece_placements(&shapes, &game_with_that_piece)
        };
        for (letter, &count) in &reference.counts {
            assert_eq!(placements(letter).len(), count, "{letter} on {rows:?}");
        }
        let count_t_spins =
            |spin: Spin| placements("T").iter().filter(|placement| placement.spin == spin).count();
        assert_eq!(count_t_spins(Spin::Mini), reference.t_spins.mini, "{rows:?}");
        assert_eq!(count_t_spins(Spin::Full), reference.t_spins.full, "{rows:?}");
    }
}

/// Perft ("performance test", a term from chess programming) counts the ways to place a sequence of pieces on
/// an empty board. The expected numbers are the reference values for these two sequences under SRS.
#[test]
fn perft_gives_the_known_counts() {
    assert_eq!(perft(&[I, O, L]), 5266);
    assert_eq!(perft(&[I, O, L, J, S]), 3_497_187);
}
