use super::*;
use crate::game::rules::CONSOLE;
use Action::*;

fn console(queue: &str, rows: &[&str]) -> Player {
    start_game(&CONSOLE, queue, rows)
}

#[test]
fn a_key_waits_for_its_tick_and_a_newer_one_replaces_it() {
    let mut game = console("T", &[]);
    assert_eq!(game.tap([Right, Left]).run_ticks(14).piece_column(), 3);
    assert_eq!(game.run_ticks(1).piece_column(), 2);
    assert_eq!(game.run_ticks(30).piece_column(), 2);
}

#[test]
fn the_bar_has_two_states() {
    let mut game = console("I", &[]);
    assert_eq!(game.piece_cells(), [(4, 0), (4, 1), (4, 2), (4, 3)]);
    assert_eq!(game.tap([RotateCcw]).run_ticks(15).piece_cells(), [(3, 1), (4, 1), (5, 1), (6, 1)]);
    assert_eq!(game.tap([RotateCcw]).run_ticks(15).piece_cells(), [(4, 1), (4, 2), (4, 3), (4, 4)]);
}

#[test]
fn one_down_drops_a_row_each_tick_until_the_piece_locks() {
    let mut game = console("OT", &["XXXX..XXXX"]);
    assert_eq!(game.tap([SoftDrop]).run_ticks(18).piece_row(), 18);
    game.run_ticks(1);
    assert_eq!((game.board_text(), game.score), (vec!["....OO....".into()], 10));
    assert_eq!(game.run_ticks(10).piece_row(), 0);
    assert_eq!(game.run_ticks(1).piece_row(), 1, "the fall keeps to the game's ticks, not the piece's");
}

#[test]
fn a_held_key_does_not_repeat_and_others_wait_for_its_release() {
    let mut game = console("T", &[]);
    assert_eq!(game.press(Left).run_ticks(15).press(Right).run_ticks(30).piece_column(), 2);
    assert_eq!(game.release(Left).run_ticks(15).piece_column(), 3);
    assert_eq!(game.press(Left).release(Left).release(Right).run_ticks(15).piece_column(), 3);
}

#[test]
fn a_lock_forgets_the_pending_key() {
    let mut game = console("OT", &["XXXXXX...."].repeat(18));
    game.game.board.set_block(Point::new(4, 2), None);
    game.run_ticks(29).tap([Right]).run_ticks(1);
    assert_eq!((game.pieces_locked, &game.board_text()[0][..]), (1, "....OO...."));
}

#[test]
fn it_has_no_drop_no_other_turn_and_no_levels() {
    assert_eq!(
        console("T", &[]).tap([HardDrop, RotateCw, ToFloor]).run_ticks(15).piece_cells(),
        console("T", &[]).piece_cells()
    );
    assert_eq!(Player::new(&Setup { level: 9, ..custom_setup(&CONSOLE, "", &[]) }).level(), 1);
}
