//! Tests of the rule set called `console`, which is the barest form of the game. A move or a rotation waits
//! for the next tick whose number is a multiple of 15, and a piece falls on every tick whose number is a
//! multiple of 30.
//!
//! A board is written as rows of text, with the last on the floor: `.` is empty, `X` is a grey block and any
//! other letter is a block of that piece. Cells are `(column, row)`, counted from 0 at the top left. A
//! piece's column and row are its leftmost and its top one, and a T spawns in column 3. A [`Player`] is a
//! game together with the state of its keys.

use super::*;
use crate::game::Action::*;
use crate::game::rules::CONSOLE;

fn console_game(queue: &str, rows: &[&str]) -> Player {
    start_game(&CONSOLE, queue, rows)
}

#[test]
fn a_key_waits_for_its_tick_and_a_newer_key_replaces_it() {
    let mut player = console_game("T", &[]);
    assert_eq!(player.tap([Right, Left]).run_ticks(14).piece_column(), 3);
    assert_eq!(player.run_ticks(1).piece_column(), 2);
    assert_eq!(player.run_ticks(30).piece_column(), 2);
}

#[test]
fn the_i_piece_has_only_two_orientations() {
    let mut player = console_game("I", &[]);
    assert_eq!(player.piece_cells(), [(4, 0), (4, 1), (4, 2), (4, 3)]);
    assert_eq!(player.tap([RotateCcw]).run_ticks(15).piece_cells(), [(3, 1), (4, 1), (5, 1), (6, 1)]);
    // By now the piece has also fallen one row.
    assert_eq!(player.tap([RotateCcw]).run_ticks(15).piece_cells(), [(4, 1), (4, 2), (4, 3), (4, 4)]);
}

#[test]
fn one_tap_of_soft_drop_moves_the_piece_down_on_every_tick_until_it_locks() {
    let mut player = console_game("OT", &["XXXX..XXXX"]);
    assert_eq!(player.tap([SoftDrop]).run_ticks(18).piece_row(), 18);
    player.run_ticks(1);
    assert_eq!(player.stack_rows_as_text(), ["....OO...."]);
    // The piece has cleared one line, which is worth 10 points.
    assert_eq!(player.score, 10);

    // The next piece falls on tick 30 of the game, and not 30 ticks after its spawn.
    assert_eq!(player.run_ticks(10).piece_row(), 0);
    assert_eq!(player.run_ticks(1).piece_row(), 1);
}

#[test]
fn a_held_key_does_not_repeat_and_other_keys_wait_for_its_release() {
    let mut player = console_game("T", &[]);
    assert_eq!(player.press(Left).run_ticks(15).press(Right).run_ticks(30).piece_column(), 2);
    assert_eq!(player.release(Left).run_ticks(15).piece_column(), 3);
    // Right is still held, so Left has to wait. It is released before Right is, and so never acts.
    assert_eq!(player.press(Left).release(Left).release(Right).run_ticks(15).piece_column(), 3);
}

#[test]
fn a_piece_locks_before_a_move_that_is_due_on_the_same_tick() {
    let mut player = console_game("OT", &["XXXXXX...."].repeat(18));
    // The O spawns directly on top of the stack, and the block under its left half is removed. It locks when
    // it fails to fall on tick 30, which is also the tick on which the move to the right would act.
    player.game.board.set_block(Point::new(4, 2), None);
    player.run_ticks(29).tap([Right]).run_ticks(1);
    assert_eq!(player.pieces_locked, 1);
    assert_eq!(player.stack_rows_as_text()[0], "....OO....");
}

#[test]
fn hard_drop_clockwise_rotation_and_the_move_to_the_floor_do_nothing() {
    let mut player = console_game("T", &[]);
    let cells_at_spawn = player.piece_cells();
    assert_eq!(player.tap([HardDrop, RotateCw, ToFloor]).run_ticks(15).piece_cells(), cells_at_spawn);
}

#[test]
fn every_game_is_at_level_1() {
    let player = Player::new(&Setup { level: 9, ..custom_setup(&CONSOLE, "", &[]) });
    assert_eq!(player.level(), 1);
}
