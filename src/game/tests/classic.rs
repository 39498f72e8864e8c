//! Tests of the `classic` rules, which are this program's default and not those of the NES game.
//!
//! At level 1 a piece falls one row every 30 ticks, and it locks when it is due to fall but cannot. Most
//! pieces spawn with their left edge in column 3.
//!
//! A board is written as its bottom rows, top first. `.` is an empty cell, `X` a grey block, and a piece's
//! letter a block of that piece. Columns and rows are counted from 0 at the top left, so the lowest row is
//! 19. `piece_column` and `piece_row` give the left and top edges of the falling piece.
//!
//! A [`Player`] is a game together with the state of its keys. `tap` applies each key once and takes no time,
//! while `press` holds a key down. `ToFloor` drops the piece all the way without locking it.

use super::*;
use crate::game::Action::*;
use crate::game::rules::{CLASSIC, MAX_LEVEL};

/// The ticks for which cleared rows are shown before the next piece spawns.
const CLEAR_TICKS: u32 = 20;

fn classic_game(queue: &str, rows: &[&str]) -> Player {
    start_game(&CLASSIC, queue, rows)
}

#[test]
fn pieces_spawn_in_the_middle_with_their_top_cells_in_row_zero() {
    let shapes = [
        ("I", vec!["...IIII..."]),
        ("O", vec!["....OO....", "....OO...."]),
        ("T", vec!["....T.....", "...TTT...."]),
        ("S", vec!["....SS....", "...SS....."]),
        ("Z", vec!["...ZZ.....", "....ZZ...."]),
        ("J", vec!["...J......", "...JJJ...."]),
        ("L", vec![".....L....", "...LLL...."]),
    ];
    for (letter, rows_after_drop) in shapes {
        let mut player = classic_game(letter, &[]);
        assert_eq!(player.piece_row(), 0);
        assert_eq!(player.tap([HardDrop]).stack_rows_as_text(), rows_after_drop);
    }
}

#[test]
fn a_piece_rotates_in_both_directions() {
    let after_clockwise = classic_game("T", &[]).tap([RotateCw, HardDrop]).stack_rows_as_text();
    assert_eq!(after_clockwise, ["....T.....", "....TT....", "....T....."]);
    let after_counter_clockwise = classic_game("T", &[]).tap([RotateCcw, HardDrop]).stack_rows_as_text();
    assert_eq!(after_counter_clockwise, ["....T.....", "...TT.....", "....T....."]);
}

#[test]
fn a_rotation_may_reach_above_the_top_row() {
    assert_eq!(classic_game("I", &[]).tap([RotateCw]).piece_cells(), [(5, -1), (5, 0), (5, 1), (5, 2)]);
}

#[test]
fn rotating_an_o_does_not_move_it() {
    assert_eq!(classic_game("O", &[]).tap([RotateCw]).piece_cells(), classic_game("O", &[]).piece_cells());
}

#[test]
fn a_rotation_that_the_wall_blocks_does_nothing() {
    let mut player = classic_game("T", &[]);
    let cells_at_wall = player.tap([RotateCw, ToLeftWall]).piece_cells();
    assert_eq!(player.tap([RotateCw]).piece_cells(), cells_at_wall);
}

#[test]
fn hold_and_rotating_by_180_do_nothing() {
    assert_eq!(*classic_game("T", &[]).tap([Rotate180, Hold]), classic_game("T", &[]));
}

#[test]
fn full_rows_that_are_not_adjacent_clear_together() {
    let mut player = classic_game("I", &["XXXXXXXXX.", "X.XXXXXXX.", "XXXXXXXXX."]);
    player.tap([RotateCw, Right, Right, Right, Right, HardDrop]).run_ticks(CLEAR_TICKS);
    assert_eq!(player.stack_rows_as_text(), [".........I", "X.XXXXXXXI"]);
    assert_eq!(player.lines, 2);
    assert_eq!(player.score, 40);
}

#[test]
fn a_full_row_is_emptied_at_once_and_removed_on_the_twentieth_tick() {
    let mut player = classic_game("OT", &["XXXXXXXX.."]);
    player.tap([ToRightWall, HardDrop]);
    // There is no falling piece during the clear, so these keys do nothing.
    player.tap([Left, HardDrop]).run_ticks(CLEAR_TICKS - 1);
    assert_eq!(player.stack_rows_as_text(), ["........OO", ".........."]);
    assert_eq!(player.piece(), None);
    assert_eq!(player.score, 10);

    player.run_ticks(1);
    assert_eq!(player.stack_rows_as_text(), ["........OO"]);
    assert_eq!(player.piece_column(), 3);
    assert_eq!(player.pieces_locked, 1);
}

#[test]
fn a_key_held_through_a_clear_moves_the_next_piece() {
    let mut player = classic_game("OT", &["XXXXXXXX.."]);
    // The key repeats on ticks 15, 19 and 23. Only the last of those comes after the clear.
    player.tap([ToRightWall, HardDrop]).press(Left).run_ticks(23);
    assert_eq!(player.piece_column(), 2);
}

#[test]
fn a_clear_scores_ten_times_the_square_of_its_lines_times_the_level_before_it() {
    for (lines, points_at_level_1) in [(1, 10), (2, 40), (3, 90), (4, 160)] {
        let setup = Setup { level: 3, ..custom_setup(&CLASSIC, "I", &["XXXXXXXXX."].repeat(lines)) };
        let mut player = Player::new(&setup);
        // The level rises every ten lines, so this clear raises it.
        player.game.lines = 9;
        player.tap([RotateCw, ToRightWall, HardDrop]);
        assert_eq!(player.score, 3 * points_at_level_1);
        assert_eq!(player.level(), 4);
    }
}

#[test]
fn the_score_does_not_overflow() {
    let mut player = classic_game("O", &["XXXXXXXX.."]);
    player.game.score = u64::MAX - 1;
    assert_eq!(player.tap([ToRightWall, HardDrop]).score, u64::MAX);
}

#[test]
fn each_level_has_its_own_speed_up_to_level_15() {
    let ticks_per_row_from_level_1 = [30, 26, 22, 19, 16, 14, 12, 10, 9, 8, 7, 6, 5, 4, 3, 3];
    let highest_level_case = (MAX_LEVEL, 3);
    for (level, ticks_per_row) in (1..).zip(ticks_per_row_from_level_1).chain([highest_level_case]) {
        let mut player = Player::new(&Setup { rules: &CLASSIC, level, ..Setup::default() });
        assert_eq!(player.run_ticks(ticks_per_row - 1).piece_row(), 0, "level {level}");
        assert_eq!(player.run_ticks(1).piece_row(), 1, "level {level}");
    }
}

#[test]
fn a_soft_drop_restarts_the_time_until_the_next_fall_only_if_it_moves_the_piece() {
    let mut player = classic_game("O", &[]);
    player.run_ticks(29).tap([SoftDrop]).run_ticks(29);
    assert_eq!(player.piece_row(), 1);

    // On the floor the soft drop cannot move the piece, so it still locks 30 ticks after it landed.
    player.tap([ToFloor]).run_ticks(29).tap([SoftDrop]);
    assert_eq!(player.pieces_locked, 0);
    player.run_ticks(1);
    assert_eq!(player.pieces_locked, 1);
    assert_eq!(player.score, 0, "drops earn no points");
}

#[test]
fn a_held_move_repeats_after_15_ticks_and_then_every_4() {
    let mut player = classic_game("T", &[]);
    player.press(Right);
    let columns = [0, 14, 1, 3, 1].map(|more_ticks| player.run_ticks(more_ticks).piece_column());
    assert_eq!(columns, [4, 4, 5, 5, 6]);
}

#[test]
fn a_held_soft_drop_repeats_every_3_ticks() {
    let mut player = classic_game("T", &[]);
    player.press(SoftDrop);
    let rows = [0, 2, 1, 3].map(|more_ticks| player.run_ticks(more_ticks).piece_row());
    assert_eq!(rows, [1, 1, 2, 3]);
}

#[test]
fn a_held_rotation_repeats_every_25_ticks() {
    let mut player = classic_game("T", &[]);
    player.press(RotateCw);
    let orientations = [0, 24, 1, 25].map(|more_ticks| player.run_ticks(more_ticks).piece_orientation());
    assert_eq!(orientations, [1, 1, 2, 3]);
}

#[test]
fn the_later_of_left_and_right_wins_until_it_is_released() {
    let mut player = classic_game("T", &[]);
    // Each press moves the piece one column, so it is back in column 3. Right then repeats on ticks 15 and
    // 19.
    assert_eq!(player.press(Left).press(Right).run_ticks(19).piece_column(), 5);
    // Left takes over, and repeats twice without a new initial delay.
    assert_eq!(player.release(Right).run_ticks(8).piece_column(), 3);
    assert_eq!(player.release(Left).run_ticks(20).piece_column(), 3);
}

#[test]
fn a_piece_that_is_moved_off_a_ledge_one_tick_before_it_would_lock_falls_instead() {
    let mut player = classic_game("O", &["XXXXX....."]);
    player.tap([ToFloor]).run_ticks(29).tap([Right]).run_ticks(1);
    assert_eq!(player.pieces_locked, 0);
    assert_eq!(player.piece_row(), 18);
}

#[test]
fn cells_that_lock_above_the_top_row_vanish() {
    let mut player = classic_game("I", &["X........."].repeat(17));
    player.tap([RotateCw, ToLeftWall, HardDrop]);
    assert_eq!(player.stack_rows_as_text().concat().matches('I').count(), 3);
    assert!(!player.is_over());
}

#[test]
fn the_game_ends_when_a_new_piece_has_no_room_and_then_nothing_changes() {
    let mut player = classic_game("OO", &["....X....."].repeat(18));
    // The first O spawns on top of the tower, and locks there on tick 30.
    player.run_ticks(100).tap([HardDrop]);
    assert!(player.is_over());
    assert_eq!(player.ticks, 30);
    assert_eq!(player.pieces_locked, 1);
}
