use super::*;
use crate::game::rules::{CLASSIC, MAX_LEVEL};
use Action::*;

fn classic(queue: &str, rows: &[&str]) -> Player {
    start_game(&CLASSIC, queue, rows)
}

#[test]
fn pieces_start_in_column_three_with_their_top_cells_in_row_zero() {
    let shapes = [
        ("I", vec!["...IIII..."]),
        ("O", vec!["....OO....", "....OO...."]),
        ("T", vec!["....T.....", "...TTT...."]),
        ("S", vec!["....SS....", "...SS....."]),
        ("Z", vec!["...ZZ.....", "....ZZ...."]),
        ("J", vec!["...J......", "...JJJ...."]),
        ("L", vec![".....L....", "...LLL...."]),
    ];
    for (letter, rows) in shapes {
        let mut game = classic(letter, &[]);
        assert_eq!(game.piece_row(), 0);
        assert_eq!(game.tap([HardDrop]).board_text(), rows);
    }
}

#[test]
fn turns_go_both_ways_and_may_leave_the_top() {
    assert_eq!(
        classic("T", &[]).tap([RotateCw, HardDrop]).board_text(),
        ["....T.....", "....TT....", "....T....."]
    );
    assert_eq!(
        classic("T", &[]).tap([RotateCcw, HardDrop]).board_text(),
        ["....T.....", "...TT.....", "....T....."]
    );
    assert_eq!(classic("I", &[]).tap([RotateCw]).piece_cells(), [(5, -1), (5, 0), (5, 1), (5, 2)]);
    assert_eq!(classic("O", &[]).tap([RotateCw]).piece_cells(), classic("O", &[]).piece_cells());
}

#[test]
fn a_turn_at_the_wall_is_not_kicked() {
    let mut game = classic("T", &[]);
    let upright = game.tap([RotateCw, ToLeftWall]).piece_cells();
    assert_eq!(game.tap([RotateCw]).piece_cells(), upright);
}

#[test]
fn actions_that_it_lacks_do_nothing() {
    assert_eq!(*classic("T", &[]).tap([Rotate180, Hold]), classic("T", &[]));
}

#[test]
fn rows_that_are_apart_clear_together() {
    let mut game = classic("I", &["XXXXXXXXX.", "X.XXXXXXX.", "XXXXXXXXX."]);
    game.tap([RotateCw, Right, Right, Right, Right, HardDrop]).run_ticks(20);
    assert_eq!(game.board_text(), [".........I", "X.XXXXXXXI"]);
    assert_eq!((game.lines, game.score), (2, 40));
}

#[test]
fn rows_empty_at_once_and_close_in_the_twentieth_tick() {
    let mut game = classic("OT", &["XXXXXXXX.."]);
    game.tap([ToRightWall, HardDrop, Left, HardDrop]).run_ticks(19);
    let found = (game.board_text(), game.piece(), game.score);
    assert_eq!(found, (vec!["........OO".into(), "..........".into()], None, 10));
    game.run_ticks(1);
    assert_eq!(
        (game.board_text(), game.piece_column(), game.pieces_locked),
        (vec!["........OO".into()], 3, 1)
    );
}

#[test]
fn a_key_held_through_a_clear_moves_the_next_piece() {
    let mut game = classic("OT", &["XXXXXXXX.."]);
    assert_eq!(game.tap([ToRightWall, HardDrop]).press(Left).run_ticks(23).piece_column(), 2);
}

#[test]
fn rows_score_squares_times_the_level_before_the_clear() {
    for (rows, points) in [(1, 10), (2, 40), (3, 90), (4, 160)] {
        let mut game =
            Player::new(&Setup { level: 3, ..custom_setup(&CLASSIC, "I", &["XXXXXXXXX."].repeat(rows)) });
        game.game.lines = 9;
        game.tap([RotateCw, ToRightWall, HardDrop]);
        assert_eq!((game.score, game.level()), (3 * points, 4));
    }
}

#[test]
fn a_score_stops_at_the_end_of_its_type() {
    let mut game = classic("O", &["XXXXXXXX.."]);
    game.game.score = u64::MAX - 1;
    assert_eq!(game.tap([ToRightWall, HardDrop]).score, u64::MAX);
}

#[test]
fn each_level_has_its_fall_interval() {
    let cases = (1..).zip([30, 26, 22, 19, 16, 14, 12, 10, 9, 8, 7, 6, 5, 4, 3, 3]).chain([(MAX_LEVEL, 3)]);
    for (level, ticks) in cases {
        let mut game = Player::new(&Setup { level, ..Setup::default() });
        assert_eq!(
            [game.run_ticks(ticks - 1).piece_row(), game.run_ticks(1).piece_row()],
            [0, 1],
            "level {level}"
        );
    }
}

#[test]
fn a_soft_drop_restarts_the_fall_counter_only_if_it_moves() {
    let mut game = classic("O", &[]);
    assert_eq!(game.run_ticks(29).tap([SoftDrop]).run_ticks(29).piece_row(), 1);
    assert_eq!(game.tap([ToFloor]).run_ticks(29).tap([SoftDrop]).pieces_locked, 0);
    assert_eq!((game.run_ticks(1).pieces_locked, game.score), (1, 0));
}

#[test]
fn held_keys_repeat_by_their_interval_counters() {
    let mut game = classic("T", &[]);
    game.press(Right);
    assert_eq!([0, 14, 1, 3, 1].map(|ticks| game.run_ticks(ticks).piece_column()), [4, 4, 5, 5, 6]);
    let mut game = classic("T", &[]);
    game.press(SoftDrop);
    assert_eq!([0, 2, 1, 3].map(|ticks| game.run_ticks(ticks).piece_row()), [1, 1, 2, 3]);
    let mut game = classic("T", &[]);
    game.press(RotateCw);
    assert_eq!([0, 24, 1, 25].map(|ticks| game.run_ticks(ticks).piece().unwrap().orientation), [1, 1, 2, 3]);
}

#[test]
fn the_later_of_left_and_right_wins_until_it_is_released() {
    let mut game = classic("T", &[]);
    assert_eq!(game.press(Left).press(Right).run_ticks(19).piece_column(), 5);
    assert_eq!(game.release(Right).run_ticks(8).piece_column(), 3);
    assert_eq!(game.release(Left).run_ticks(20).piece_column(), 3);
}

#[test]
fn a_move_off_a_ledge_just_before_a_fall_step_falls_and_does_not_lock() {
    let mut game = classic("O", &["XXXXX....."]);
    game.tap([ToFloor]).run_ticks(29).tap([Right]).run_ticks(1);
    assert_eq!((game.pieces_locked, game.piece_row()), (0, 18));
}

#[test]
fn cells_locked_above_the_top_vanish() {
    let mut game = classic("I", &["X........."].repeat(17));
    assert_eq!(game.tap([RotateCw, ToLeftWall, HardDrop]).board_text().concat().matches('I').count(), 3);
    assert!(!game.is_over());
}

#[test]
fn the_game_is_over_when_a_new_piece_overlaps_and_then_stands_still() {
    let mut game = classic("OO", &["....X....."].repeat(18));
    assert!(game.run_ticks(100).tap([HardDrop]).is_over());
    assert_eq!((game.ticks, game.pieces_locked), (30, 1));
}
