use super::*;
use crate::game::Action::*;
use crate::round::{Round, Side};

/// A game from the lines of a replay.
fn tuned(lines: &str) -> Player {
    Player::new(
        &crate::replay::parse(&format!("modoki replay 2\n{}", lines.replace(", ", "\n"))).unwrap().setup,
    )
}

#[test]
fn a_repeat_carries_its_remainder_so_that_milliseconds_mean_what_they_say() {
    for (millis, ticks, rows) in [(4, 1, 2), (4, 4, 10), (17, 16, 9), (17, 17, 10), (33, 32, 9), (33, 33, 10)]
    {
        let mut game = tuned(&format!("mode practice, queue O, soft-drop {millis}ms"));
        assert_eq!(
            game.press(SoftDrop).run_ticks(ticks).piece_row(),
            1 + rows,
            "{millis} ms for {ticks} ticks"
        );
    }
    let columns = |arr| {
        let mut game = tuned(&format!("mode practice, queue O, das 2, arr {arr}"));
        game.tap([ToLeftWall]).press(Right);
        [0; 8].map(|_| game.run_ticks(1).piece_column())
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
            game.tap([ToFloor]).run_ticks(ticks_to_lock).run_ticks(wait).tap([HardDrop]).pieces_locked
        };
        assert_eq!([pieces(10, 0), pieces(10, 9), pieces(10, 10), pieces(0, 0)], [1, 1, 2, 2], "{rules}");
        assert_eq!(tuned(&format!("rules {rules}, drop-guard 10")).tap([HardDrop; 4]).pieces_locked, 4);
    }
}

#[test]
fn a_bot_has_no_guard() {
    let aids = HandlingOptions { drop_guard_ticks: 10, ..HandlingOptions::default() };
    let round = Round::new(&Setup {
        mode: &mode::VERSUS,
        handling_options: aids,
        ..custom_setup(&rules::MODERN, "", &[])
    });
    assert_eq!(
        Side::BOTH.map(|side| round[side].clone().tap([ToFloor]).run_ticks(50).tap([HardDrop]).pieces_locked),
        [1, 2]
    );
}

#[test]
fn the_das_cut_pauses_a_held_move_after_a_turn_or_a_new_piece_but_not_a_fresh_one() {
    let mut game = tuned("rules modern, queue TTIT, arr 0, das-cut 5");
    assert_eq!(game.press(Left).run_ticks(15).piece_column(), 0);
    assert_eq!([game.tap([RotateCw]).run_ticks(4).piece_column(), game.run_ticks(1).piece_column()], [1, 0]);
    for new_piece in [HardDrop, Hold] {
        assert_eq!(
            [game.tap([new_piece]).run_ticks(4).piece_column(), game.run_ticks(1).piece_column()],
            [3, 0]
        );
    }
    assert_eq!(game.tap([HardDrop]).press(Right).piece_column(), 4);
    assert_eq!(
        tuned("rules modern, arr 1, das-cut 5, queue TT")
            .press(Left)
            .run_ticks(20)
            .tap([HardDrop])
            .run_ticks(5)
            .piece_column(),
        2
    );
}

#[test]
fn initial_keys_hold_and_turn_each_new_piece_for_as_long_as_they_are_down() {
    let state = |game: &Player| (game.piece().unwrap().kind, game.piece().unwrap().orientation, game.hold);
    let mut game = tuned("rules modern, queue TJLSZ, initial-keys 1");
    assert_eq!(state(game.press(RotateCcw).tap([HardDrop])), (PieceKind::J, 3, None));
    assert_eq!(state(game.press(Hold)), (PieceKind::L, 3, Some(PieceKind::J)));
    assert_eq!(state(game.tap([ToFloor]).run_ticks(50)), (PieceKind::J, 3, Some(PieceKind::S)));
    assert_eq!(
        state(game.release(RotateCcw).release(Hold).tap([HardDrop])),
        (PieceKind::Z, 0, Some(PieceKind::S))
    );
    assert_eq!(
        state(tuned("rules modern, queue TJ").press(RotateCcw).tap([HardDrop])),
        (PieceKind::J, 0, None)
    );
}

#[test]
fn with_soft_drop_first_a_quick_move_falls_into_a_gap() {
    const BOARD: &str = "rules modern, queue O, row X..XXXXXXX, row X..XXXXXXX";
    for handling in ["arr 0, soft-drop 0", "arr 0", "arr 4ms", "arr 4ms, soft-drop 0"] {
        let place = |first| {
            let mut game = tuned(&format!("{BOARD}, {handling}, soft-drop-first {first}"));
            game.tap([ToRightWall]).press(SoftDrop).run_ticks(40).press(Left).run_ticks(25).piece_cells()[0]
        };
        assert_eq!(place(1), (1, 18), "{handling}");
        assert!(handling != "arr 0" || place(0) == (0, 16));
    }
    let mut game = tuned(&format!("{BOARD}, soft-drop 0, soft-drop-first 1"));
    assert_eq!(game.press(SoftDrop).tap([ToLeftWall]).piece_cells()[0], (1, 18));
    assert_eq!(
        tuned(&format!("{BOARD}, soft-drop-first 1")).tap([ToFloor, ToLeftWall]).piece_cells()[0],
        (0, 16)
    );
}
