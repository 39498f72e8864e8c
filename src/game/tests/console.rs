use super::*;
use crate::game::rules::CONSOLE;
use Action::*;

fn console(queue: &str, rows: &[&str]) -> Seat {
    start(&CONSOLE, queue, rows)
}

#[test]
fn a_key_waits_for_its_tick_and_a_newer_one_replaces_it() {
    let mut game = console("T", &[]);
    assert_eq!(game.play([Right, Left]).wait(14).column(), 3);
    assert_eq!(game.wait(1).column(), 2);
    assert_eq!(game.wait(30).column(), 2);
}

#[test]
fn the_bar_has_two_states() {
    let mut game = console("I", &[]);
    assert_eq!(game.cells(), [(4, 0), (4, 1), (4, 2), (4, 3)]);
    assert_eq!(game.play([Ccw]).wait(15).cells(), [(3, 1), (4, 1), (5, 1), (6, 1)]);
    assert_eq!(game.play([Ccw]).wait(15).cells(), [(4, 1), (4, 2), (4, 3), (4, 4)]);
}

#[test]
fn one_down_drops_a_row_each_tick_until_the_piece_locks() {
    let mut game = console("OT", &["XXXX..XXXX"]);
    assert_eq!(game.play([Down]).wait(18).row(), 18);
    game.wait(1);
    assert_eq!((game.rows(), game.score), (vec!["....OO....".into()], 10));
    assert_eq!(game.wait(10).row(), 0);
    assert_eq!(game.wait(1).row(), 1, "the fall keeps to the game's ticks, not the piece's");
}

#[test]
fn a_held_key_does_not_repeat_and_others_wait_for_its_release() {
    let mut game = console("T", &[]);
    assert_eq!(game.press(Left).wait(15).press(Right).wait(30).column(), 2);
    assert_eq!(game.release(Left).wait(15).column(), 3);
    assert_eq!(game.press(Left).release(Left).release(Right).wait(15).column(), 3);
}

#[test]
fn a_lock_forgets_the_pending_key() {
    let mut game = console("OT", &["XXXXXX...."].repeat(18));
    game.game.board.set(Point::new(4, 2), None);
    game.wait(29).play([Right]).wait(1);
    assert_eq!((game.pieces, &game.rows()[0][..]), (1, "....OO...."));
}

#[test]
fn it_has_no_drop_no_other_turn_and_no_levels() {
    assert_eq!(console("T", &[]).play([Drop, Cw, Floor]).wait(15).cells(), console("T", &[]).cells());
    assert_eq!(Seat::new(&Setup { level: 9, ..setup(&CONSOLE, "", &[]) }).level(), 1);
}
