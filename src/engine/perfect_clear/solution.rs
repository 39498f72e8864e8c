//! A solution to a perfect clear, and two ways to show it: as a recorded game, and as a single picture.

use super::AllowedMoves;
use crate::engine::{Placement, ShapeTable, find_keys_ignoring_spin};
use crate::game::mode::PRACTICE;
use crate::game::{Board, HEIGHT, Phase, PieceKind, Point, Row, Rules, Setup};
use crate::replay::Recording;

/// A queue of pieces, and the moves with which it empties the board.
#[derive(Debug)]
pub struct Solution {
    pub queue: Vec<PieceKind>,
    /// The moves in the order in which they are played. Each is on the board that the earlier ones have left,
    /// after any line clears. None is marked as a spin, since the solver ignores spins.
    pub placements: Vec<Placement>,
}

impl Solution {
    /// Returns a recorded game in practice mode, which has no gravity. It starts with `rows` on the board and
    /// the solution's queue, and plays each move with the fewest taps.
    ///
    /// The taps are not timed, so the rule set in `allowed_moves` must apply each key as soon as it is
    /// pressed, without waiting for a tick. It must also have a hard drop.
    pub fn to_recording(&self, rows: Vec<Row>, allowed_moves: AllowedMoves) -> Recording {
        let queue = self.queue.as_slice().into();
        let setup = Setup { rules: allowed_moves.rules, mode: &PRACTICE, rows, queue, ..Setup::default() };
        let mut recording = Recording::new(setup);
        for &placement in &self.placements {
            while matches!(recording.game().phase, Phase::BetweenPieces { .. }) {
                recording.tick();
            }
            // Once the queue has run out, a random piece spawns and the solution's last piece is in hold.
            // This swaps the two in that case, and does nothing otherwise.
            recording.take_last_from_hold();
            let keys = find_keys_ignoring_spin(recording.game(), placement, allowed_moves.rotate_180);
            for key in keys.expect("the solver places pieces as the game does") {
                recording.tap(key);
            }
        }
        recording
    }
}

/// Returns the cells of each move as they would lie on the starting board if no line were ever removed, so
/// that all moves can be drawn in one picture. A piece that is placed across a cleared line appears split.
///
/// The cells are in the game's coordinates, in which y counts down from the top of the visible board.
pub fn cells_on_original_board(
    rules: &'static Rules,
    board: &Board,
    placements: &[Placement],
) -> Vec<[Point; 4]> {
    // This covers the visible board and as many rows again above it.
    let ys_from_floor = || (-HEIGHT..HEIGHT).rev();
    // For each row that has not been cleared, starting at the floor, this has its y on the starting board.
    let mut original_ys: Vec<i32> = ys_from_floor().collect();
    let mut board = board.clone();
    let mut cells_by_move = Vec::new();
    for &placement in placements {
        let piece = ShapeTable::for_rules(rules).to_piece(placement);
        cells_by_move.push(piece.cells().map(|cell| {
            let rows_above_floor = (HEIGHT - 1 - cell.y) as usize;
            Point::new(cell.x, original_ys[rows_above_floor])
        }));

        let rows_kept_above_board = HEIGHT;
        board.add_piece(&piece, rows_kept_above_board);
        let cleared_rows = board.clear_full_rows();
        let remaining_rows = ys_from_floor().zip(original_ys).filter(|&(y, _)| !cleared_rows.contains(y));
        original_ys = remaining_rows.map(|(_, original_y)| original_y).collect();
    }
    cells_by_move
}
