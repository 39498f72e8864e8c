//! Tests of the order of the pieces, and of what happens as one spawns.

use super::super::gravity::Gravity;
use super::super::random::{Generator, bags};
use super::*;
use crate::game::{PieceKind, Spin};
use crate::import::limits::MAX_PIECES;

fn first_two_bags(seed: i64, avoids_szo_start: bool) -> String {
    bags(seed, avoids_szo_start).take(2).map(|bag| PieceKind::letters(&bag)).collect()
}

/// Returns these rows on top of enough others that the lowest of them is row 20, just below a new piece.
fn at_the_top(rows: &[&'static str]) -> Vec<&'static str> {
    [rows, &["XXXXXXXXX."; 20]].concat()
}

#[test]
fn the_generator_is_that_of_park_and_miller() {
    let mut generator = Generator::new(1);
    for state in [16_807.0, 282_475_249.0, 1_622_650_073.0] {
        assert_eq!(generator.draw(), (state - 1.0) / 2_147_483_646.0);
    }
}

#[test]
fn any_seed_gives_its_bags() {
    assert_eq!(first_two_bags(42, false), "OTILJSZIJZLOST");
    assert_eq!(first_two_bags(2_147_483_647 + 42, false), "OTILJSZIJZLOST");
    assert_eq!(first_two_bags(0, false), "ZSIOLJTOSIZJLT");
    assert_eq!(first_two_bags(-5, false), "SJIZOLTZSOLITJ");
}

#[test]
fn no_szo_moves_such_pieces_to_the_end_of_the_first_bag_only() {
    assert_eq!(first_two_bags(0, true), "IOLJTZSOSIZJLT");
    assert_eq!(first_two_bags(SEED_TJS, true), "TJSILOZOLISJTZ");
}

#[test]
fn hold_works_once_for_each_placement() {
    let steps = simulate(TetrioGame::new(SEED_TJS).place("hh hhh"));
    assert_eq!(steps.count(|step| matches!(step, Step::Hold(_))), 2);
}

#[test]
fn the_options_can_turn_off_hold_and_hard_drop() {
    let game = TetrioGame::new(SEED_TJS).options(json!({"display_hold": false, "allow_harddrop": false}));
    assert_eq!(simulate(game.place("h")).count(|step| matches!(step, Step::Hold(_) | Step::Lock(_))), 0);
}

#[test]
fn the_initial_rotation_adds_up_the_keys_that_are_down() {
    let second_orientation = |setting: &str, keys: &[&str]| {
        let game = TetrioGame::new(SEED_TJS).handling(json!({"irs": setting}));
        simulate(keys.iter().fold(game, |game, key| game.press(key)).place(". ."))
            .last_lock()
            .position
            .orientation
    };
    assert_eq!(second_orientation("hold", &["rotateCW"]), 1);
    assert_eq!(second_orientation("hold", &["rotateCW", "rotate180"]), 3);
    assert_eq!(second_orientation("hold", &["rotateCCW", "rotate180"]), 1);
    assert_eq!(second_orientation("hold", &["rotateCW", "rotateCCW"]), 0);
    assert_eq!(second_orientation("tap", &["rotateCW"]), 0);
    assert_eq!(second_orientation("off", &["rotateCW"]), 0);
}

#[test]
fn the_initial_hold_swaps_each_new_piece_once_and_only_the_other_is_rotated() {
    let play = |setting: &str| {
        let game = TetrioGame::new(SEED_TJS).handling(json!({"ihs": setting, "irs": "hold"}));
        simulate(game.press("hold").press("rotateCW").place(". ."))
    };
    let is_hold = |step: &Step| matches!(step, Step::Hold(_));
    assert_eq!(play("hold").count(is_hold), 3);
    assert_eq!(play("hold").last_lock().position.orientation, 1);
    assert_eq!(play("tap").count(is_hold), 1);
}

#[test]
fn with_clutch_a_blocked_piece_spawns_higher_but_only_after_a_clear() {
    let play = |second_row: &'static str, has_clutch: bool| {
        let game = TetrioGame::new(SEED_ITS).options(json!({"clutch": has_clutch})).place(".");
        simulate_on(&at_the_top(&["...X......", second_row, "XXXXXXXXX."]), game)
    };
    let is_spawn = |step: &Step| matches!(step, Step::Spawn(_));
    assert_eq!(play("XXX....XXX", true).count(is_spawn), 2);
    assert_eq!(play("XXX....XXX", true).last_height(), 23);
    assert_eq!(play("XXX....XXX", false).count(is_spawn), 1);
    assert_eq!(play("XXX....XX.", true).count(is_spawn), 1);
}

#[test]
fn a_t_with_three_corners_is_a_full_spin_if_it_points_at_two_of_them() {
    let rows = at_the_top(&["...X......", "..........", "...X.X...."]);
    let spin = |keys: &str| {
        simulate_on(&rows, TetrioGame::new(SEED_TJS).options(json!({"g": 0})).place(keys)).last_lock().spin
    };
    assert_eq!(spin("f"), Spin::Full);
    assert_eq!(spin("c"), Spin::Mini);
    assert_eq!(spin("."), Spin::None);
    assert_eq!(spin("cf"), Spin::Full);
    assert_eq!(spin("ca>"), Spin::None);
}

#[test]
fn the_spin_rule_says_which_immobile_pieces_make_a_mini() {
    let rows = at_the_top(&["....X.....", "..........", "..........", "...X.X...."]);
    let spins = |rule: &str| {
        [SEED_TJS, SEED_JIT].map(|seed| {
            let game = TetrioGame::new(seed).options(json!({"g": 0, "spinbonuses": rule}));
            simulate_on(&rows, game.place("c")).last_lock().spin
        })
    };
    assert_eq!(spins("T-spins"), [Spin::None, Spin::None]);
    assert_eq!(spins("all-mini"), [Spin::None, Spin::Mini]);
    assert_eq!(spins("all-mini+"), [Spin::Mini, Spin::Mini]);
}

#[test]
fn the_levels_of_blitz_last_for_three_five_and_seven_lines_and_raise_the_gravity() {
    for base_key in ["levelgbase", "gbase"] {
        let options = options(json!({"levels": true, "levelspeed": 0.42, base_key: 0.65}));
        let mut gravity = Gravity::new(&options.movement);
        let mut level_after = |lines: u32| {
            gravity.add_lines(lines);
            (gravity.level, (gravity.rows_per_frame * 1e6).round())
        };
        assert_eq!(level_after(2), (1, 16_667.0));
        assert_eq!(level_after(4), (2, 25_920.0));
        assert_eq!(level_after(1), (2, 25_920.0));
        assert_eq!(level_after(1), (3, 41_204.0));
        assert_eq!(level_after(6).0, 3);
        assert_eq!(level_after(1).0, 4);
    }
}

#[test]
fn a_custom_game_can_have_levels_of_equal_length_from_any_level() {
    let options =
        options(json!({"levels": true, "levelstatic": true, "levelstaticspeed": 2, "startinglevel": 5}));
    let mut gravity = Gravity::new(&options.movement);
    gravity.add_lines(4);
    assert_eq!(gravity.level, 7);
}

#[test]
fn a_game_with_too_many_pieces_is_refused_even_if_the_last_locks_by_itself() {
    let game = TetrioGame::new(SEED_TJS).options(json!({"g": 1})).at(60.0);
    let error_after = |pieces: u32| try_simulate(&game, |simulator| simulator.totals.pieces = pieces).err();
    assert_eq!(error_after(MAX_PIECES - 1), None);
    assert_eq!(error_after(MAX_PIECES), Some(ImportError::TooManyPieces));
}
