use super::*;
use crate::game::Action::*;
use crate::round::{Round, Side};

/// A game from the lines of a replay.
fn tuned(lines: &str) -> Seat {
    Seat::new(
        &crate::replay::parse(&format!("modoki replay 2\n{}", lines.replace(", ", "\n"))).unwrap().setup,
    )
}

#[test]
fn a_repeat_carries_its_remainder_so_that_milliseconds_mean_what_they_say() {
    for (millis, ticks, rows) in [(4, 1, 2), (4, 4, 10), (17, 16, 9), (17, 17, 10), (33, 32, 9), (33, 33, 10)]
    {
        let mut game = tuned(&format!("mode practice, queue O, soft-drop {millis}ms"));
        assert_eq!(game.press(Down).wait(ticks).row(), 1 + rows, "{millis} ms for {ticks} ticks");
    }
    let columns = |arr| {
        let mut game = tuned(&format!("mode practice, queue O, das 2, arr {arr}"));
        game.play([Leftmost]).press(Right);
        [0; 8].map(|_| game.wait(1).column())
    };
    assert_eq!(columns("4ms"), [1, 2, 4, 7, 8, 8, 8, 8]);
    assert_eq!(columns("17ms"), [1, 2, 2, 3, 3, 4, 4, 5]);
    assert_eq!(columns("0ms"), [1, 8, 8, 8, 8, 8, 8, 8]);
}

#[test]
fn the_guard_ignores_a_drop_just_after_a_piece_locked_by_itself_and_none_of_the_players_own() {
    for (rules, ticks_to_lock) in [("modern", 50), ("classic", 30)] {
        let pieces = |guard, wait| {
            let mut game = tuned(&format!("rules {rules}, drop-guard {guard}"));
            game.play([Floor]).wait(ticks_to_lock).wait(wait).play([Drop]).pieces
        };
        assert_eq!([pieces(10, 0), pieces(10, 9), pieces(10, 10), pieces(0, 0)], [1, 1, 2, 2], "{rules}");
        assert_eq!(tuned(&format!("rules {rules}, drop-guard 10")).play([Drop; 4]).pieces, 4);
    }
}

#[test]
fn a_bot_has_no_guard() {
    let aids = Aids { drop_guard: 10, ..Aids::default() };
    let round = Round::new(&Setup { mode: &mode::VERSUS, aids, ..setup(&rules::MODERN, "", &[]) });
    assert_eq!(Side::BOTH.map(|side| round[side].clone().play([Floor]).wait(50).play([Drop]).pieces), [1, 2]);
}

#[test]
fn the_das_cut_pauses_a_held_move_after_a_turn_or_a_new_piece_but_not_a_fresh_one() {
    let mut game = tuned("rules modern, queue TTIT, arr 0, das-cut 5");
    assert_eq!(game.press(Left).wait(15).column(), 0);
    assert_eq!([game.play([Cw]).wait(4).column(), game.wait(1).column()], [1, 0]);
    for new_piece in [Drop, Hold] {
        assert_eq!([game.play([new_piece]).wait(4).column(), game.wait(1).column()], [3, 0]);
    }
    assert_eq!(game.play([Drop]).press(Right).column(), 4);
    assert_eq!(
        tuned("rules modern, arr 1, das-cut 5, queue TT").press(Left).wait(20).play([Drop]).wait(5).column(),
        2
    );
}

#[test]
fn initial_keys_hold_and_turn_each_new_piece_for_as_long_as_they_are_down() {
    let state = |game: &Seat| (game.piece().unwrap().kind, game.piece().unwrap().orientation, game.hold);
    let mut game = tuned("rules modern, queue TJLSZ, initial-keys 1");
    assert_eq!(state(game.press(Ccw).play([Drop])), (Kind::J, 3, None));
    assert_eq!(state(game.press(Hold)), (Kind::L, 3, Some(Kind::J)));
    assert_eq!(state(game.play([Floor]).wait(50)), (Kind::J, 3, Some(Kind::S)));
    assert_eq!(state(game.release(Ccw).release(Hold).play([Drop])), (Kind::Z, 0, Some(Kind::S)));
    assert_eq!(state(tuned("rules modern, queue TJ").press(Ccw).play([Drop])), (Kind::J, 0, None));
}

#[test]
fn with_soft_drop_first_a_quick_move_falls_into_a_gap() {
    const BOARD: &str = "rules modern, queue O, row X..XXXXXXX, row X..XXXXXXX";
    for handling in ["arr 0, soft-drop 0", "arr 0", "arr 4ms", "arr 4ms, soft-drop 0"] {
        let place = |first| {
            let mut game = tuned(&format!("{BOARD}, {handling}, soft-drop-first {first}"));
            game.play([Rightmost]).press(Down).wait(40).press(Left).wait(25).cells()[0]
        };
        assert_eq!(place(1), (1, 18), "{handling}");
        assert!(handling != "arr 0" || place(0) == (0, 16));
    }
    let mut game = tuned(&format!("{BOARD}, soft-drop 0, soft-drop-first 1"));
    assert_eq!(game.press(Down).play([Leftmost]).cells()[0], (1, 18));
    assert_eq!(tuned(&format!("{BOARD}, soft-drop-first 1")).play([Floor, Leftmost]).cells()[0], (0, 16));
}
