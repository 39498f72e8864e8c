use super::*;
use crate::game::HandlingOverrides;
use crate::game::rules::MODERN;
use Action::*;

const SLOT: [&str; 3] = ["XXXX......", "XXX...XXXX", "XXXX.XXXXX"];
const SPIN_IN: [Action; 4] = [RotateCw, ToFloor, RotateCw, HardDrop];

fn modern(queue: &str, rows: &[&str]) -> Player {
    start_game(&MODERN, queue, rows)
}

fn tuned(queue: &str, move_interval: u32, drop_interval: u32) -> Player {
    let [move_interval, drop_interval] =
        [move_interval, drop_interval].map(|ticks| Some(MODERN.duration_of(ticks)));
    let tuning =
        HandlingOverrides { move_delay_ticks: Some(5), move_interval, soft_drop_interval: drop_interval };
    Player::new(&Setup { handling_overrides: tuning, ..custom_setup(&MODERN, queue, &[]) })
}

fn last_clear(game: &Game) -> (String, u32, u32) {
    let clear = game.last_locked.unwrap().clear;
    (clear.name(), clear.points, clear.attack)
}

#[test]
fn a_piece_starts_above_the_top_and_drops_a_row_if_it_can() {
    assert_eq!(modern("T", &[]).piece_cells(), [(4, -1), (3, 0), (4, 0), (5, 0)]);
    assert_eq!(modern("T", &["....X....."; 20]).piece_cells(), [(4, -2), (3, -1), (4, -1), (5, -1)]);
    assert!(modern("T", &["....X....."; 21]).is_over());
}

#[test]
fn locking_wholly_above_the_top_ends_the_game_unless_it_clears() {
    assert!(modern("O", &["XXXXXX...."; 20]).tap([ToLeftWall, HardDrop]).is_over());
    let mut rows = vec!["XXXXXXXXX."; 21];
    rows[0] = "XXX....XXX";
    assert!(!modern("I", &rows).tap([HardDrop]).is_over());
}

#[test]
fn the_fall_table_is_the_formula_and_its_remainder_carries() {
    for level in 1..=20 {
        let seconds = (0.8 - 0.007 * f64::from(level - 1)).powi(level as i32 - 1);
        assert_eq!(MODERN.fall_interval_nanos(level), (seconds * 1e9).round() as u32);
    }
    let at = |level| Player::new(&Setup { level, ..custom_setup(&MODERN, "I", &[]) });
    assert_eq!([99, 100].map(|ticks| at(1).run_ticks(ticks).piece_row()), [0, 1]);
    assert_eq!([79, 80, 792, 793].map(|ticks| at(2).run_ticks(ticks).piece_row()), [0, 1, 9, 10]);
    assert_eq!([at(15).run_ticks(3).piece_row(), at(1000).run_ticks(1).piece_row()], [4, 19]);
}

#[test]
fn a_resting_piece_locks_in_the_fiftieth_tick_and_a_move_restarts_the_count() {
    let mut game = modern("T", &[]);
    assert_eq!(
        game.tap([ToFloor])
            .run_ticks(49)
            .tap([Left])
            .run_ticks(49)
            .tap([RotateCw])
            .tap([ToFloor])
            .run_ticks(49)
            .pieces_locked,
        0
    );
    assert_eq!(game.run_ticks(1).pieces_locked, 1);
    let found =
        modern("T", &[]).tap([ToLeftWall, ToFloor]).run_ticks(49).tap([Left]).run_ticks(1).pieces_locked;
    assert_eq!(found, 1, "a blocked move");
}

#[test]
fn with_fifteen_restarts_used_it_locks_as_soon_as_it_rests() {
    let mut game = modern("O", &[]);
    assert_eq!(game.tap([ToFloor]).run_ticks(1).tap([Left, Right].repeat(7)).run_ticks(1).pieces_locked, 0);
    assert_eq!(game.tap([Left]).run_ticks(1).pieces_locked, 1);
}

#[test]
fn a_new_lowest_row_gives_the_restarts_back() {
    let mut game = modern("O", &["XXXXX....."]);
    game.tap([ToFloor]).run_ticks(1).tap([Left, Right].repeat(7)).tap([Right]).run_ticks(10).tap([SoftDrop]);
    assert_eq!(game.run_ticks(1).tap([Right, Left].repeat(7)).run_ticks(49).pieces_locked, 0);
    assert_eq!(game.run_ticks(1).pieces_locked, 1);
}

#[test]
fn no_loop_of_keys_keeps_a_piece_alive() {
    let keys = [RotateCw, RotateCcw, Rotate180, Left, Right, ToFloor];
    for (letter, seed) in
        ["I", "T", "S", "J", "O"].into_iter().flat_map(|letter| (0..300).map(move |seed| (letter, seed)))
    {
        let mut dice = seeded_rng(seed);
        let taps: Vec<Action> =
            (0..1 + dice.next_below(4)).map(|_| keys[dice.next_below(keys.len())]).collect();
        let mut game = modern(letter, &[]);
        assert!(
            (0..20_000).any(|_| game.tap(taps.clone()).run_ticks(1).pieces_locked > 0),
            "{letter} {taps:?}"
        );
    }
}

#[test]
fn hold_works_once_for_each_lock_and_its_piece_starts_afresh() {
    let mut game = modern("TOI", &[]);
    game.tap([RotateCw, Left, SoftDrop, Hold, Hold]);
    assert_eq!((game.hold, game.piece().unwrap().kind), (Some(PieceKind::T), PieceKind::O));
    assert_eq!(game.tap([HardDrop, Hold]).piece_cells(), modern("T", &[]).piece_cells());
    assert_eq!(game.queue.previews().count(), 5);
}

#[test]
fn drops_score_by_the_row_at_any_level() {
    let found = Player::new(&Setup { level: 5, ..custom_setup(&MODERN, "I", &[]) })
        .tap([SoftDrop, SoftDrop, HardDrop])
        .score;
    assert_eq!(found, 2 + 2 * 17);
}

#[test]
fn a_spin_needs_a_turn_last_and_three_corners() {
    assert_eq!(last_clear(modern("T", &SLOT).tap(SPIN_IN)), ("spin double".into(), 1200, 4));
    assert_eq!(last_clear(modern("T", &SLOT).tap([RotateCw, HardDrop])), ("single".into(), 100, 0));
    let found = last_clear(modern("T", &[".XXXXXXXXX"]).tap([ToLeftWall, ToFloor, RotateCw, HardDrop]));
    assert_eq!(found, ("mini spin single".into(), 200, 0));
}

#[test]
fn the_last_kick_makes_a_spin_full() {
    let rows = ["XX........", "X.........", "X.XXXXXXXX", "X..XXXXXXX", "X..XXXXXXX"];
    let found = last_clear(modern("T", &rows).tap([ToFloor, ToLeftWall, RotateCw, HardDrop]));
    assert_eq!(found, ("spin double".into(), 1200, 4));
}

#[test]
fn a_plain_clear_after_a_spin_carries_nothing_of_it() {
    let mut game = modern("TI", &[&SLOT[..], &["XXXXXXXXX."]].concat());
    game.tap(SPIN_IN).tap([RotateCw, ToRightWall, HardDrop]);
    assert_eq!((last_clear(&game), game.streak.back_to_back), (("single".into(), 150, 0), false));
}

#[test]
fn clears_score_by_the_table() {
    let earned = |rows, spin, perfect, clears, back_to_back| {
        let clear =
            MODERN.score_lock(&mut Streak { consecutive_clears: clears, back_to_back }, rows, spin, perfect);
        (clear.points, clear.attack)
    };
    let plain = [0, 1, 2, 3, 4].map(|rows| earned(rows, Spin::None, false, 0, false));
    assert_eq!(plain, [(0, 0), (100, 0), (300, 1), (500, 2), (800, 4)]);
    let minis = [0, 1, 2].map(|rows| earned(rows, Spin::Mini, false, 0, false));
    assert_eq!(minis, [(100, 0), (200, 0), (400, 1)]);
    let spins_back_to_back = [0, 1, 2, 3].map(|rows| earned(rows, Spin::Full, false, 0, true));
    assert_eq!(spins_back_to_back, [(400, 0), (1200, 3), (1800, 5), (2400, 7)]);
    let perfect = [1, 2, 3, 4].map(|rows| earned(rows, Spin::None, true, 0, false));
    assert_eq!(perfect, [(900, 10), (1500, 11), (2300, 12), (2800, 14)]);
    assert_eq!(earned(4, Spin::None, true, 0, true), (1200 + 3200, 15));
    for (combo, attack) in (0..).zip([0, 0, 1, 1, 1, 2, 2, 3, 3, 4, 4, 4, 5, 5, 5]) {
        assert_eq!(earned(1, Spin::None, false, combo, true), (100 + 50 * combo, attack));
    }
}

#[test]
fn a_piece_that_clears_nothing_ends_a_combo_but_not_back_to_back() {
    let mut game = modern("IOI", &["XXXXXXXXX."; 8]);
    game.tap([RotateCw, ToRightWall, HardDrop, HardDrop, RotateCw, ToRightWall, HardDrop]);
    assert_eq!((last_clear(&game), game.attack), (("quad".into(), 1200, 5), 9));
}

#[test]
fn by_default_a_move_repeats_after_15_ticks_then_every_2_and_a_turn_never() {
    let mut game = modern("T", &[]);
    game.press(Right).press(RotateCw).press(Rotate180).release(Rotate180);
    assert_eq!([14, 1, 1, 1].map(|ticks| game.run_ticks(ticks).piece_column()), [4, 5, 5, 6]);
    assert_eq!(game.run_ticks(60).piece().unwrap().orientation, 3);
}

#[test]
fn an_interval_of_zero_goes_to_the_wall_and_carries_into_the_next_piece() {
    let mut game = tuned("TI", 0, 2);
    let found = [
        game.press(Left).run_ticks(4).piece_column(),
        game.run_ticks(1).piece_column(),
        game.tap([HardDrop]).piece_column(),
    ];
    assert_eq!(found, [2, 0, 0]);
    assert_eq!(tuned("I", 2, 0).press(SoftDrop).piece_row(), 19);
}

#[test]
fn a_key_charged_before_the_game_repeats_at_once() {
    let mut game = Player::new(&Setup { das_charge_ticks: 15, ..custom_setup(&MODERN, "T", &[]) });
    assert_eq!(game.press(Left).run_ticks(3).piece_column(), 0);
    assert_eq!(game.release(Left).press(Right).run_ticks(14).piece_column(), 1);
}
