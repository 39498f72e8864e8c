//! Tests of held keys, gravity and locking. Unless a test says otherwise, the DAS is 8 frames and the ARR is
//! 0, and the first piece is a T whose box starts in column 3 at a height of 22.04.

use super::*;

fn game() -> TetrioGame {
    TetrioGame::new(SEED_TJS)
}

/// Returns the column of the piece's box if it is hard-dropped at this time.
fn column_at(game: &TetrioGame, frames: f64) -> i8 {
    simulate(game.clone().at(frames).tap("hardDrop")).last_lock().position.x
}

fn height_at(game: TetrioGame, frames: f64) -> i8 {
    simulate(game.at(frames)).last_height()
}

/// Returns a game in which the T falls a row in each frame, so that it first fails to fall in frame 22.
fn fast_game() -> TetrioGame {
    game().options(json!({"g": 1}))
}

fn first_lock_frame(game: TetrioGame) -> u32 {
    let (tick, _) = simulate(game.at(100.0)).timed_locks()[0];
    (f64::from(tick) * 0.6).round() as u32
}

fn tap_often(game: TetrioGame, key: &str, count: usize) -> TetrioGame {
    (0..count).fold(game, |game, _| game.tap(key))
}

#[test]
fn a_held_key_steps_at_once_then_after_the_das_and_then_after_each_arr() {
    let held = game().handling(json!({"arr": 2})).press("moveRight");
    assert_eq!(
        [0.0, 7.9, 8.0, 9.9, 10.0, 12.0, 30.0].map(|time| column_at(&held, time)),
        [4, 4, 5, 5, 6, 7, 7]
    );
}

#[test]
fn an_arr_below_one_frame_makes_several_steps_in_a_frame() {
    let held = game().handling(json!({"arr": 0.5})).tap("moveLeft").tap("moveLeft").press("moveRight");
    assert_eq!([8.0, 9.0].map(|time| column_at(&held, time)), [3, 5]);
}

#[test]
fn subframes_count_towards_the_das() {
    let held = game().handling(json!({"das": 7.25})).at(0.5).press("moveRight");
    assert_eq!([7.7, 7.8].map(|time| column_at(&held, time)), [4, 7]);
}

#[test]
fn a_key_that_was_down_before_the_game_is_charged_apart_from_the_das_cut() {
    let data = json!({"key": "moveRight", "subframe": 0, "hoisted": true});
    let held = game().handling(json!({"dcd": 2})).event("keydown", data);
    assert_eq!([1.0, 2.0].map(|time| column_at(&held, time)), [4, 7]);
}

#[test]
fn releasing_one_move_key_gives_the_other_its_charge_back_unless_cancel_is_on() {
    let columns = |cancels: bool| {
        let held = game().handling(json!({"cancel": cancels})).press("moveLeft");
        let held = held.at(10.0).press("moveRight").at(12.0).release("moveRight");
        [12.0, 13.0, 19.0, 20.0].map(|time| column_at(&held, time))
    };
    assert_eq!(columns(false), [1, 0, 0, 0]);
    assert_eq!(columns(true), [1, 1, 1, 0]);
}

#[test]
fn the_das_cut_delays_a_key_that_is_held_against_a_wall_after_a_spawn_or_a_rotation() {
    let held = game().handling(json!({"dcd": 3})).press("moveRight").at(10.0);
    let after_spawn = held.clone().tap("hardDrop");
    assert_eq!([12.0, 13.0].map(|time| column_at(&after_spawn, time)), [3, 7]);
    let after_rotation = held.tap("rotateCCW");
    assert_eq!([12.0, 13.0].map(|time| column_at(&after_rotation, time)), [7, 8]);
}

#[test]
fn the_das_cut_leaves_a_key_alone_that_has_not_reached_a_wall() {
    let held = game().handling(json!({"dcd": 3})).press("moveRight").at(7.0).tap("hardDrop");
    assert_eq!(column_at(&held, 8.0), 7);
}

#[test]
fn gravity_lowers_the_piece_by_fractions_of_a_row() {
    // After two frames the height would be exactly 22, which counts as just below it. So it is under 21 after
    // fifty more. In its first row, a piece is shown one row lower.
    assert_eq!([1.0, 2.0, 51.0, 52.0].map(|time| height_at(game(), time)), [21, 21, 21, 20]);
}

#[test]
fn gravity_rises_after_its_margin() {
    let rising = game().options(json!({"g": 0, "gincrease": 60, "gmargin": 10}));
    assert_eq!([11.0, 12.0, 13.0].map(|time| height_at(rising.clone(), time)), [21, 21, 19]);
}

#[test]
fn soft_drop_multiplies_gravity_or_is_instant() {
    let held = |gravity: f64, factor: u32| {
        game().options(json!({"g": gravity})).handling(json!({"sdf": factor})).press("softDrop")
    };
    assert_eq!(height_at(held(0.1, 10), 4.0), 18);
    assert_eq!(height_at(held(0.1, 41), 1.0), 1);
}

#[test]
fn the_least_distance_of_a_soft_drop_applies_to_each_span_between_keys() {
    let held = game().handling(json!({"sdf": 10})).press("softDrop");
    assert_eq!(height_at(held.clone(), 4.0), 20);
    let interrupted = [0.5, 1.5, 2.5, 3.5].into_iter().fold(held, |game, time| game.at(time).press("chat"));
    assert_eq!(height_at(interrupted, 4.0), 18);
}

#[test]
fn at_20g_a_piece_falls_between_two_steps() {
    // The J starts on top of the O. If it falls when it has moved off the O, it cannot move back.
    let column = |options: Value, handling: Value| {
        let game = TetrioGame::new(SEED_OJI).options(options).handling(handling);
        let game = game.press("softDrop").tap("hardDrop");
        column_at(&tap_often(tap_often(game, "moveLeft", 2), "moveRight", 2), 0.0)
    };
    assert_eq!(column(json!({"g": 21}), json!({})), 1);
    assert_eq!(column(json!({"g": 20}), json!({})), 3);
    assert_eq!(column(json!({"g": 21, "gravitymay20g": false}), json!({})), 3);
    assert_eq!(column(json!({}), json!({"may20g": true})), 1);
    assert_eq!(column(json!({}), json!({})), 3);
    assert_eq!(column(json!({"g": 0.6}), json!({"may20g": true, "sdf": 40})), 1);
    assert_eq!(column(json!({"g": 0.5}), json!({"may20g": true, "sdf": 40})), 3);
}

#[test]
fn a_piece_locks_when_it_has_rested_for_longer_than_the_lock_time() {
    assert_eq!(first_lock_frame(fast_game()), 52);
    assert_eq!(first_lock_frame(fast_game().options(json!({"locktime": 10}))), 32);
}

#[test]
fn a_step_resets_the_lock_timer_until_the_fifteenth() {
    let lock_frame = |step_count: u32| {
        let add_step = |game: TetrioGame, index: u32| {
            game.at(f64::from(30 + index)).tap(["moveLeft", "moveRight"][index as usize % 2])
        };
        first_lock_frame((0..step_count).fold(fast_game(), add_step))
    };
    assert_eq!([1, 14, 15].map(lock_frame), [61, 74, 45]);
}

#[test]
fn safe_lock_ignores_a_hard_drop_until_time_has_passed_seven_times() {
    let lock_count =
        |game: TetrioGame, time: f64| simulate(game.at(time).tap("hardDrop")).timed_locks().len();
    let safe = fast_game().handling(json!({"safelock": true}));
    assert_eq!(lock_count(fast_game(), 52.0), 2);
    assert_eq!(lock_count(safe.clone(), 58.0), 1);
    assert_eq!(lock_count(safe.clone(), 59.0), 2);
    let with_other_keys = safe.at(56.2).press("chat").at(56.4).press("chat");
    assert_eq!(lock_count(with_other_keys, 56.6), 2);
}

#[test]
fn each_rotation_beyond_thirty_pushes_the_piece_down() {
    let height = |count| height_at(tap_often(game().options(json!({"g": 0})), "rotateCW", count), 1.0);
    // The count stops at 63.
    assert_eq!([30, 32, 36, 100].map(height), [21, 21, 19, 5]);
}

#[test]
fn a_kick_lifts_the_piece_within_its_row_unless_it_has_rotated_over_thirty_times() {
    let height = |rotation_count| {
        let game = tap_often(game().options(json!({"g": 0.8})), "rotateCW", rotation_count);
        let at_wall = tap_often(game.at(1.0).tap("rotateCW"), "moveLeft", 4);
        height_at(at_wall.tap("rotateCCW"), 2.0)
    };
    // The kick takes the first from 21.24 to 21.9, and leaves the second at 20.24. Both then fall by 0.8.
    assert_eq!([28, 32].map(height), [21, 19]);
}

#[test]
fn a_piece_can_lock_in_the_rest_of_the_last_frame_if_the_totals_count_it() {
    let lock_count = |total: u32| {
        simulate(fast_game().at(51.0).totals(json!({"piecesplaced": total}))).timed_locks().len()
    };
    assert_eq!([0, 1].map(lock_count), [0, 1]);
}
