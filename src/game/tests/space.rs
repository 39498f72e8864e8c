//! Tests of the rule set called `space`, under which a piece rotates within its whole 4x4 box and each of its
//! cells has its own colour.
//!
//! `start_game` takes the rules, the first pieces, and the bottom rows of the board, with `X` for a block.
//! Positions are `(column, row)`, and the visible rows are 0 (the top) to 19.

use super::*;
use crate::game::Action::*;
use crate::game::rules::SPACE;

#[test]
fn a_piece_spawns_with_its_lowest_cells_in_row_zero() {
    assert_eq!(start_game(&SPACE, "T", &[]).piece_cells(), [(4, -1), (3, 0), (4, 0), (5, 0)]);
    assert_eq!(start_game(&SPACE, "I", &[]).piece_cells(), [(3, 0), (4, 0), (5, 0), (6, 0)]);
}

#[test]
fn a_piece_rotates_within_its_whole_box_and_only_clockwise() {
    let mut player = start_game(&SPACE, "T", &[]);
    assert_eq!(player.tap([RotateCw]).piece_cells(), [(4, -2), (4, -1), (5, -1), (4, 0)]);
    // `RotateCcw` is ignored, so the T ends up rotated twice.
    assert_eq!(player.tap([RotateCw, RotateCcw]).piece_cells(), [(4, -1), (5, -1), (6, -1), (5, 0)]);
}

#[test]
fn colours_rotate_with_their_cells_and_survive_a_line_clear() {
    let mut player = start_game(&SPACE, "O", &["XXXX..XXXX"]);
    let [top_left, _, bottom_left, _] = player.piece().unwrap().sprite.colours;
    assert_ne!(top_left, bottom_left);

    let clear_delay_ticks = 20;
    // The rotation makes the left column of the O its top row, which is all that remains after the clear.
    player.tap([RotateCw, HardDrop]).run_ticks(clear_delay_ticks);
    let colours_on_floor = [4, 5].map(|x| player.board.block_at(Point::new(x, 19)).unwrap().colour);
    assert_eq!(colours_on_floor, [bottom_left, top_left]);
}
