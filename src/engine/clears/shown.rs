//! A solution as a game that plays it, and as one picture.

use super::{AllowedMoves, Solution};
use crate::engine::{Placement, Shapes, keys_to_cells};
use crate::game::mode::PRACTICE;
use crate::game::{Board, HEIGHT, Phase, Point, Row, Rules, Setup};
use crate::replay::Recording;

impl Solution {
    /// A practice game that deals its queue first, and empties these rows with the fewest taps.
    ///
    /// The rule set's keys must act at once, and it must have a hard drop.
    pub fn played(&self, rows: Vec<Row>, moves: AllowedMoves) -> Recording {
        let queue = self.queue.as_slice().into();
        let mut recording =
            Recording::new(Setup { rules: moves.rules, mode: &PRACTICE, rows, queue, ..Setup::default() });
        for &placement in &self.placements {
            while matches!(recording.game().phase, Phase::BetweenPieces { .. }) {
                recording.tick();
            }
            recording.take_last_from_hold();
            let keys = keys_to_cells(recording.game(), placement, moves.half_turns);
            for key in keys.expect("the solver places pieces as the game does") {
                recording.tap(key);
            }
        }
        recording
    }
}

/// The cells of each piece as they lie on the first board, where rows that go on the way may split them.
pub fn spread_out(rules: &'static Rules, board: &Board, placements: &[Placement]) -> Vec<[Point; 4]> {
    let (mut board, mut pieces) = (board.clone(), Vec::new());
    // For each row that is left, from the floor, the row that it was.
    let mut was = Vec::from_iter((-HEIGHT..HEIGHT).rev());
    for piece in placements.iter().map(|&placement| Shapes::of(rules).piece(placement)) {
        pieces.push(piece.cells().map(|cell| Point { y: was[(HEIGHT - 1 - cell.y) as usize], ..cell }));
        board.freeze(&piece, HEIGHT);
        let (full, mut ys) = (board.close_full_rows(), (-HEIGHT..HEIGHT).rev());
        was.retain(|_| ys.next().is_some_and(|y| !full.contains(y)));
    }
    pieces
}
