//! Tests of the `modern` rules.
//!
//! A board is written as rows from the top down, with `X` for a block and the last row on the floor. A queue
//! is a word of piece letters. Positions are `(column, row)`, and the visible rows are 0 (the top) to 19.
//! `piece_row` and `piece_column` give the falling piece's top row and leftmost column.
//!
//! A [`Player`] is a game together with the state of its keys. `tap` makes each key act once and lets no time
//! pass, whereas `press` holds a key down. A tick is 10 ms.
//!
//! A piece that has landed locks after a *lock delay* of 50 ticks, which up to 15 moves or rotations can
//! restart. *Attack* is the rows of garbage that a line clear would send to an opponent. A *quad* clears four
//! lines.

use super::*;
use crate::game::Action::*;
use crate::game::rules::MODERN;

/// A gap under an overhang, in which a T that is rotated into place clears two lines.
const T_SPIN_DOUBLE_SLOT: [&str; 3] = ["XXXX......", "XXX...XXXX", "XXXX.XXXXX"];
const KEYS_INTO_SLOT: [Action; 4] = [RotateCw, ToFloor, RotateCw, HardDrop];

fn modern_game(queue: &str, rows: &[&str]) -> Player {
    start_game(&MODERN, queue, rows)
}

fn game_at_level(level: u32) -> Player {
    Player::new(&Setup { level, ..custom_setup(&MODERN, "I", &[]) })
}

/// The time between the repeats of held keys.
struct Intervals {
    move_ticks: u32,
    soft_drop_ticks: u32,
}

/// Starts a game in which a held move starts to repeat after 5 ticks.
fn game_with_intervals(queue: &str, intervals: Intervals) -> Player {
    let repeat_timing_overrides = RepeatTimingOverrides {
        move_delay_ticks: Some(5),
        move_interval: Some(MODERN.duration_of(intervals.move_ticks)),
        soft_drop_interval: Some(MODERN.duration_of(intervals.soft_drop_ticks)),
    };
    Player::new(&Setup { repeat_timing_overrides, ..custom_setup(&MODERN, queue, &[]) })
}

/// What a clear is expected to earn.
struct Reward {
    points: u32,
    attack: u32,
}

#[track_caller]
fn assert_last_clear(game: &Game, name: &str, expected: Reward) {
    let clear = game.last_locked.unwrap().clear;
    assert_eq!(clear.title(), name);
    assert_eq!(clear.points, expected.points);
    assert_eq!(clear.attack, expected.attack);
}

#[test]
fn a_piece_spawns_above_the_top_row_and_drops_one_row_if_it_can() {
    assert_eq!(modern_game("T", &[]).piece_cells(), [(4, -1), (3, 0), (4, 0), (5, 0)]);
    // A tower of 20 blocks reaches row 0 and stops the drop. One of 21 leaves no room to spawn.
    assert_eq!(modern_game("T", &["....X....."; 20]).piece_cells(), [(4, -2), (3, -1), (4, -1), (5, -1)]);
    assert!(modern_game("T", &["....X....."; 21]).is_over());
}

#[test]
fn locking_entirely_above_the_top_row_ends_the_game_unless_it_clears_a_line() {
    assert!(modern_game("O", &["XXXXXX...."; 20]).tap([ToLeftWall, HardDrop]).is_over());

    let mut rows = vec!["XXXXXXXXX."; 21];
    rows[0] = "XXX....XXX";
    assert!(!modern_game("I", &rows).tap([HardDrop]).is_over());
}

#[test]
fn the_table_of_fall_speeds_follows_the_guideline_formula() {
    for level in 1..=20 {
        let seconds_per_row = (0.8 - 0.007 * f64::from(level - 1)).powi(level as i32 - 1);
        assert_eq!(MODERN.fall_interval_nanos(level), (seconds_per_row * 1e9).round() as u32);
    }
}

#[test]
fn a_row_need_not_take_a_whole_number_of_ticks() {
    // A row takes 100 ticks at level 1, 79.3 at level 2, and 0.7 at level 15.
    assert_eq!([99, 100].map(|ticks| game_at_level(1).run_ticks(ticks).piece_row()), [0, 1]);
    assert_eq!([79, 80, 792, 793].map(|ticks| game_at_level(2).run_ticks(ticks).piece_row()), [0, 1, 9, 10]);
    assert_eq!(game_at_level(15).run_ticks(3).piece_row(), 4);
    // Beyond the last level of the table, a piece falls all the way in one tick.
    assert_eq!(game_at_level(1000).run_ticks(1).piece_row(), 19);
}

#[test]
fn a_landed_piece_locks_on_the_fiftieth_tick_after_its_last_move_or_rotation() {
    let mut player = modern_game("T", &[]);
    player.tap([ToFloor]).run_ticks(49);
    player.tap([Left]).run_ticks(49);
    player.tap([RotateCw, ToFloor]).run_ticks(49);
    assert_eq!(player.pieces_locked, 0);
    assert_eq!(player.run_ticks(1).pieces_locked, 1);
}

#[test]
fn a_blocked_move_does_not_restart_the_lock_delay() {
    let mut player = modern_game("T", &[]);
    player.tap([ToLeftWall, ToFloor]).run_ticks(49).tap([Left]).run_ticks(1);
    assert_eq!(player.pieces_locked, 1);
}

#[test]
fn after_fifteen_restarts_of_the_lock_delay_a_landed_piece_locks_on_the_next_tick() {
    let mut player = modern_game("O", &[]);
    player.tap([ToFloor]).run_ticks(1);
    assert_eq!(player.tap([Left, Right].repeat(7)).run_ticks(1).pieces_locked, 0);
    assert_eq!(player.tap([Left]).run_ticks(1).pieces_locked, 1);
}

#[test]
fn reaching_a_lower_row_allows_fifteen_more_restarts_of_the_lock_delay() {
    let mut player = modern_game("O", &["XXXXX....."]);
    player.tap([ToFloor]).run_ticks(1).tap([Left, Right].repeat(7));
    // The fifteenth move takes the piece off the ledge.
    player.tap([Right]).run_ticks(10).tap([SoftDrop]).run_ticks(1);

    assert_eq!(player.tap([Right, Left].repeat(7)).run_ticks(49).pieces_locked, 0);
    assert_eq!(player.run_ticks(1).pieces_locked, 1);
}

#[test]
fn no_repeating_pattern_of_keys_stops_a_piece_from_ever_locking() {
    let max_pattern_length = 4;
    let actions = [RotateCw, RotateCcw, Rotate180, Left, Right, ToFloor];
    for letter in ["I", "T", "S", "J", "O"] {
        for seed in 0..300 {
            let mut rng = seeded_rng(seed);
            let pattern_length = 1 + rng.next_below(max_pattern_length);
            let pattern: Vec<Action> =
                (0..pattern_length).map(|_| actions[rng.next_below(actions.len())]).collect();

            let mut player = modern_game(letter, &[]);
            while player.pieces_locked == 0 {
                assert!(player.ticks < 20_000, "{letter} never locks with {pattern:?}");
                player.tap(pattern.clone()).run_ticks(1);
            }
        }
    }
}

#[test]
fn hold_works_once_for_each_piece_and_the_held_piece_spawns_again_at_the_top() {
    let mut player = modern_game("TOI", &[]);
    player.tap([RotateCw, Left, SoftDrop, Hold, Hold]);
    assert_eq!(player.hold, Some(PieceKind::T));
    assert_eq!(player.piece().unwrap().kind, PieceKind::O);

    assert_eq!(player.tap([HardDrop, Hold]).piece_cells(), modern_game("T", &[]).piece_cells());
    // Taking a piece into the empty hold has not shortened the preview.
    assert_eq!(player.queue.previews().count(), 5);
}

#[test]
fn each_row_scores_one_point_in_a_soft_drop_and_two_in_a_hard_drop_at_any_level() {
    // The I is 19 rows above the floor, so 17 are left for the hard drop.
    assert_eq!(game_at_level(5).tap([SoftDrop, SoftDrop, HardDrop]).score, 2 + 2 * 17);
}

#[test]
fn a_t_that_is_rotated_into_a_slot_scores_a_t_spin() {
    let mut player = modern_game("T", &T_SPIN_DOUBLE_SLOT);
    player.tap(KEYS_INTO_SLOT);
    assert_last_clear(&player, "T-spin double", Reward { points: 1200, attack: 4 });
}

#[test]
fn a_t_that_falls_after_its_last_rotation_scores_no_t_spin() {
    let mut player = modern_game("T", &T_SPIN_DOUBLE_SLOT);
    player.tap([RotateCw, HardDrop]);
    assert_last_clear(&player, "single", Reward { points: 100, attack: 0 });
}

#[test]
fn a_t_spin_is_a_mini_if_a_corner_on_the_side_that_the_t_points_to_is_empty() {
    let mut player = modern_game("T", &[".XXXXXXXXX"]);
    player.tap([ToLeftWall, ToFloor, RotateCw, HardDrop]);
    assert_last_clear(&player, "mini T-spin single", Reward { points: 200, attack: 0 });
}

#[test]
fn a_t_spin_is_never_a_mini_if_the_rotation_needed_the_last_kick_of_the_table() {
    let mut player =
        modern_game("T", &["XX........", "X.........", "X.XXXXXXXX", "X..XXXXXXX", "X..XXXXXXX"]);
    player.tap([ToFloor, ToLeftWall, RotateCw, HardDrop]);
    assert_last_clear(&player, "T-spin double", Reward { points: 1200, attack: 4 });
}

#[test]
fn a_single_after_a_t_spin_continues_the_combo_but_ends_back_to_back() {
    let mut player = modern_game("TI", &[&T_SPIN_DOUBLE_SLOT[..], &["XXXXXXXXX."]].concat());
    player.tap(KEYS_INTO_SLOT).tap([RotateCw, ToRightWall, HardDrop]);
    // The first step of a combo adds 50 points.
    assert_last_clear(&player, "single", Reward { points: 100 + 50, attack: 0 });
    assert!(!player.streak.was_last_clear_difficult());
}

// A streak is the combo and the back-to-back chain that earlier clears have left.
fn lock_of_t(lines: u32, spin: Spin, empties_board: bool) -> LockFacts {
    LockFacts { kind: PieceKind::T, lines, spin, empties_board, clears_garbage: false }
}

const NO_STREAK: ClearStreak = ClearStreak { consecutive_clears: 0, difficult_clears: 0 };
const AFTER_QUAD_OR_SPIN: ClearStreak = ClearStreak { consecutive_clears: 0, difficult_clears: 1 };

/// Returns what a lock earns if it leaves blocks on the board.
fn points_and_attack(lines: u32, spin: Spin, mut streak: ClearStreak) -> (u32, u32) {
    let empties_board = false;
    let clear = MODERN.score_lock(&mut streak, lock_of_t(lines, spin, empties_board));
    (clear.points, clear.attack)
}

/// Returns what a lock earns if it empties the board.
fn perfect_clear_points_and_attack(lines: u32, mut streak: ClearStreak) -> (u32, u32) {
    let empties_board = true;
    let clear = MODERN.score_lock(&mut streak, lock_of_t(lines, Spin::None, empties_board));
    (clear.points, clear.attack)
}

#[test]
fn line_clears_and_t_spins_score_by_the_table() {
    let plain = [0, 1, 2, 3, 4].map(|lines| points_and_attack(lines, Spin::None, NO_STREAK));
    assert_eq!(plain, [(0, 0), (100, 0), (300, 1), (500, 2), (800, 4)]);
    let minis = [0, 1, 2].map(|lines| points_and_attack(lines, Spin::Mini, NO_STREAK));
    assert_eq!(minis, [(100, 0), (200, 0), (400, 1)]);
    let back_to_back_spins =
        [0, 1, 2, 3].map(|lines| points_and_attack(lines, Spin::Full, AFTER_QUAD_OR_SPIN));
    assert_eq!(back_to_back_spins, [(400, 0), (1200, 3), (1800, 5), (2400, 7)]);
}

#[test]
fn perfect_clears_score_by_the_table() {
    let plain = [1, 2, 3, 4].map(|lines| perfect_clear_points_and_attack(lines, NO_STREAK));
    assert_eq!(plain, [(900, 10), (1500, 11), (2300, 12), (2800, 14)]);
    let quad_lines = 4;
    // Back-to-back raises the quad's points to 1200, and the bonus for its perfect clear to 3200.
    assert_eq!(perfect_clear_points_and_attack(quad_lines, AFTER_QUAD_OR_SPIN), (1200 + 3200, 15));
}

#[test]
fn combos_score_by_the_table() {
    let attack_by_combo = [0, 0, 1, 1, 1, 2, 2, 3, 3, 4, 4, 4, 5, 5, 5];
    for (combo, attack) in (0..).zip(attack_by_combo) {
        let streak = ClearStreak { consecutive_clears: combo, difficult_clears: 1 };
        let lines = 1;
        assert_eq!(points_and_attack(lines, Spin::None, streak), (100 + 50 * combo, attack));
    }
}

#[test]
fn a_piece_that_clears_nothing_ends_a_combo_but_not_back_to_back() {
    let mut player = modern_game("IOI", &["XXXXXXXXX."; 8]);
    let quad_keys = [RotateCw, ToRightWall, HardDrop];
    player.tap(quad_keys).tap([HardDrop]).tap(quad_keys);
    assert_last_clear(&player, "quad", Reward { points: 1200, attack: 5 });
    // This is the total of the game: the first quad, and the second with its back-to-back bonus.
    assert_eq!(player.attack, 4 + 5);
}

#[test]
fn by_default_a_held_move_repeats_after_15_ticks_and_then_every_2_and_a_held_rotation_never() {
    let mut player = modern_game("T", &[]);
    player.press(Right).press(RotateCw).press(Rotate180).release(Rotate180);
    let columns = [14, 1, 1, 1].map(|more_ticks| player.run_ticks(more_ticks).piece_column());
    assert_eq!(columns, [4, 5, 5, 6]);
    // The two presses add up to three clockwise quarter rotations.
    assert_eq!(player.run_ticks(60).piece_orientation(), 3);
}

#[test]
fn with_a_move_interval_of_zero_a_held_key_takes_this_piece_and_the_next_to_the_wall() {
    let mut player = game_with_intervals("TI", Intervals { move_ticks: 0, soft_drop_ticks: 2 });
    assert_eq!(player.press(Left).run_ticks(4).piece_column(), 2);
    assert_eq!(player.run_ticks(1).piece_column(), 0);
    assert_eq!(player.tap([HardDrop]).piece_column(), 0);
}

#[test]
fn with_a_soft_drop_interval_of_zero_the_piece_reaches_the_floor_at_once() {
    let mut player = game_with_intervals("I", Intervals { move_ticks: 2, soft_drop_ticks: 0 });
    assert_eq!(player.press(SoftDrop).piece_row(), 19);
}

#[test]
fn a_move_key_that_was_held_before_the_game_repeats_without_its_delay() {
    // The key has already been held for the whole delay of 15 ticks.
    let mut player = Player::new(&Setup { das_charge_ticks: 15, ..custom_setup(&MODERN, "T", &[]) });
    assert_eq!(player.press(Left).run_ticks(3).piece_column(), 0);
    // A later press has the usual delay.
    assert_eq!(player.release(Left).press(Right).run_ticks(14).piece_column(), 1);
}
