//! Tests of the settings for held keys, which are written here as in a replay file.
//!
//! `das` is the delay before a held move repeats, `arr` is the time between its repeats, and `soft-drop` is
//! the time for each row of a soft drop. They are in ticks of 10 ms unless they end in `ms`, and an interval
//! of 0 moves the piece all the way at once.
//!
//! `drop-guard` is the ticks for which a hard drop is ignored after a piece has locked by itself. `das-cut`
//! is the ticks for which a held move pauses after a rotation or a spawn. With `initial-keys 1`, a rotate or
//! hold key that is already down acts on each new piece. With `soft-drop-first 1`, a piece that moves
//! sideways during a soft drop falls into a gap, rather than flying over it.
//!
//! A [`Player`] is a game together with the state of its keys. `tap` makes a key act once, and `press` keeps
//! it down until `release`. Positions are `(column, row)` from the top left, and a piece's position is that
//! of its leftmost column and top row.

use super::*;
use crate::game::Action::*;
use crate::round::{Round, Side};

/// The ticks for which a piece rests on the stack before it locks by itself, under the modern rules.
const MODERN_LOCK_TICKS: u32 = 50;
/// The same under the classic rules (this program's own default), at level 1.
const CLASSIC_LOCK_TICKS: u32 = 30;

/// An O above a gap that it just fits into, whose top left cell is [`IN_THE_GAP`].
const BOARD_WITH_GAP: &str = "rules modern, queue O, row X..XXXXXXX, row X..XXXXXXX";
const IN_THE_GAP: (i32, i32) = (1, 18);
const AT_THE_WALL_BEYOND_THE_GAP: (i32, i32) = (0, 16);

/// Starts a game from the setting lines of a replay file, separated by commas. `queue` lists the first
/// pieces, each `row` is a row of the stack with `X` for a block, and `mode practice` has no gravity.
fn game_with(settings: &str) -> Player {
    let header_with_format_version = "modoki replay 2";
    let replay_text = format!("{header_with_format_version}\n{}", settings.replace(", ", "\n"));
    Player::new(&crate::replay::parse(&replay_text).unwrap().setup)
}

#[test]
fn a_soft_drop_interval_need_not_be_a_whole_number_of_ticks() {
    // Each case is the interval in milliseconds, the ticks to run, and the number of repeats in that time.
    let cases = [(4, 1, 2), (4, 4, 10), (17, 16, 9), (17, 17, 10), (33, 32, 9), (33, 33, 10)];
    for (interval_ms, ticks, repeats) in cases {
        let mut player = game_with(&format!("mode practice, queue O, soft-drop {interval_ms}ms"));
        player.press(SoftDrop).run_ticks(ticks);
        // The press itself moves the piece down one row.
        assert_eq!(player.piece_row(), 1 + repeats, "{interval_ms} ms for {ticks} ticks");
    }
}

#[test]
fn a_move_interval_need_not_be_a_whole_number_of_ticks() {
    let column_after_each_tick = |interval| {
        let mut player = game_with(&format!("mode practice, queue O, das 2, arr {interval}"));
        player.tap([ToLeftWall]).press(Right);
        (0..8).map(|_| player.run_ticks(1).piece_column()).collect::<Vec<_>>()
    };
    assert_eq!(column_after_each_tick("4ms"), [1, 2, 4, 7, 8, 8, 8, 8]);
    assert_eq!(column_after_each_tick("17ms"), [1, 2, 2, 3, 3, 4, 4, 5]);
    assert_eq!(column_after_each_tick("0ms"), [1, 8, 8, 8, 8, 8, 8, 8]);
}

#[test]
fn the_drop_guard_ignores_a_hard_drop_just_after_a_piece_has_locked_by_itself() {
    for (rules, lock_ticks) in [("modern", MODERN_LOCK_TICKS), ("classic", CLASSIC_LOCK_TICKS)] {
        let is_drop_accepted = |guard_ticks, ticks_since_lock| {
            let mut player = game_with(&format!("rules {rules}, drop-guard {guard_ticks}"));
            player.tap([ToFloor]).run_ticks(lock_ticks + ticks_since_lock);
            assert_eq!(player.pieces_locked, 1);
            player.tap([HardDrop]).pieces_locked == 2
        };
        let guard_ticks = 10;
        for ticks_since_lock in [0, guard_ticks - 1] {
            assert!(!is_drop_accepted(guard_ticks, ticks_since_lock), "{rules}");
        }
        for (guard_ticks, ticks_since_lock) in [(guard_ticks, guard_ticks), (0, 0)] {
            assert!(is_drop_accepted(guard_ticks, ticks_since_lock), "{rules}");
        }
    }
}

#[test]
fn the_drop_guard_does_not_ignore_a_hard_drop_just_after_another_hard_drop() {
    for rules in ["modern", "classic"] {
        let mut player = game_with(&format!("rules {rules}, drop-guard 10"));
        assert_eq!(player.tap([HardDrop; 4]).pieces_locked, 4, "{rules}");
    }
}

#[test]
fn the_opposing_bot_does_not_get_the_players_drop_guard() {
    let handling_options = HandlingOptions { drop_guard_ticks: 10, ..HandlingOptions::default() };
    // A round holds the games of both players. The first side is the human, and the second is the bot.
    let round = Round::new(&Setup {
        rules: &rules::MODERN,
        mode: &mode::VERSUS,
        handling_options,
        ..Setup::default()
    });
    let pieces_locked_after_late_drop = |side: Side| {
        round[side].clone().tap([ToFloor]).run_ticks(MODERN_LOCK_TICKS).tap([HardDrop]).pieces_locked
    };
    assert_eq!(pieces_locked_after_late_drop(Side::First), 1);
    assert_eq!(pieces_locked_after_late_drop(Side::Second), 2);
}

#[test]
fn the_das_cut_pauses_a_held_move_after_a_rotation_or_a_spawn_but_not_a_new_press() {
    let mut player = game_with("rules modern, queue TTIT, arr 0, das-cut 5");
    assert_eq!(player.press(Left).run_ticks(15).piece_column(), 0);

    // The rotated T is one column away from the wall.
    assert_eq!(player.tap([RotateCw]).run_ticks(4).piece_column(), 1);
    assert_eq!(player.run_ticks(1).piece_column(), 0);

    // A new piece waits in column 3, where it spawns, until the fifth tick.
    for action_that_spawns_a_piece in [HardDrop, Hold] {
        assert_eq!(player.tap([action_that_spawns_a_piece]).run_ticks(4).piece_column(), 3);
        assert_eq!(player.run_ticks(1).piece_column(), 0);
    }
    // A new press moves the piece at once.
    assert_eq!(player.tap([HardDrop]).press(Right).piece_column(), 4);
}

#[test]
fn repeats_that_fall_within_a_das_cut_are_not_made_up_for_later() {
    let mut player = game_with("rules modern, arr 1, das-cut 5, queue TT");
    player.press(Left).run_ticks(20).tap([HardDrop]).run_ticks(5);
    // The new piece spawns in column 3. On the fifth tick it moves by one column, and not by five.
    assert_eq!(player.piece_column(), 2);
}

#[test]
fn with_initial_keys_a_held_hold_or_rotate_key_acts_on_each_new_piece() {
    use PieceKind::{J, L, S, Z};
    let kind_orientation_and_hold =
        |player: &Player| (player.piece().unwrap().kind, player.piece_orientation(), player.hold);
    // An orientation counts clockwise quarter rotations, so one counter-clockwise rotation gives 3.
    let mut player = game_with("rules modern, queue TJLSZ, initial-keys 1");

    player.press(RotateCcw).tap([HardDrop]);
    assert_eq!(kind_orientation_and_hold(&player), (J, 3, None));
    player.press(Hold);
    assert_eq!(kind_orientation_and_hold(&player), (L, 3, Some(J)));
    player.tap([ToFloor]).run_ticks(MODERN_LOCK_TICKS);
    assert_eq!(kind_orientation_and_hold(&player), (J, 3, Some(S)));
    player.release(RotateCcw).release(Hold).tap([HardDrop]);
    assert_eq!(kind_orientation_and_hold(&player), (Z, 0, Some(S)));
}

#[test]
fn without_initial_keys_a_held_rotate_key_leaves_the_next_piece_alone() {
    let mut player = game_with("rules modern, queue TJ");
    player.press(RotateCcw).tap([HardDrop]);
    assert_eq!(player.piece().unwrap().kind, PieceKind::J);
    assert_eq!(player.piece_orientation(), 0);
}

#[test]
fn with_soft_drop_first_a_fast_held_move_falls_into_a_gap() {
    let final_position = |settings: &str| {
        let mut player = game_with(&format!("{BOARD_WITH_GAP}, {settings}"));
        player.tap([ToRightWall]).press(SoftDrop).run_ticks(40).press(Left).run_ticks(25);
        player.top_left_cell()
    };
    for intervals in ["arr 0, soft-drop 0", "arr 0", "arr 4ms", "arr 4ms, soft-drop 0"] {
        assert_eq!(final_position(&format!("{intervals}, soft-drop-first 1")), IN_THE_GAP, "{intervals}");
    }
    assert_eq!(final_position("arr 0, soft-drop-first 0"), AT_THE_WALL_BEYOND_THE_GAP);
}

#[test]
fn with_soft_drop_first_a_move_to_the_wall_falls_into_a_gap_only_while_soft_drop_is_held() {
    let mut player = game_with(&format!("{BOARD_WITH_GAP}, soft-drop 0, soft-drop-first 1"));
    assert_eq!(player.press(SoftDrop).tap([ToLeftWall]).top_left_cell(), IN_THE_GAP);

    let mut player = game_with(&format!("{BOARD_WITH_GAP}, soft-drop-first 1"));
    assert_eq!(player.tap([ToFloor, ToLeftWall]).top_left_cell(), AT_THE_WALL_BEYOND_THE_GAP);
}
