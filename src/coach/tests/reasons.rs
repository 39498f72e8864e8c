//! Tests of the words with which a review explains a move, and of moves that it must not criticise.
//!
//! A *review* analyses a recorded game, and gives a *verdict* on each move: a grade, the reason for a bad
//! grade, and advice on what to play. As in chess, the bad grades are inaccuracy, mistake and blunder. A move
//! is *sound* if it gets none of those and does not end the game.
//!
//! `custom_setup(rules, queue, rows)` sets up a game with the given pieces on a board that is drawn top row
//! first. `first_verdict(setup, keys)` plays the keys in it, and returns the verdict on the first move.
//! [`CLASSIC`] is this program's default rule set, which has one preview and no hold, kicks or spins.
//!
//! A move *covers* a cell if it leaves that cell empty with a block above it. A *well* is a column that is
//! kept empty so that an I piece can clear four lines (a *quad*).

use super::scripted_players::{CAREFUL_PLAYER, ScriptedPlayer, Style};
use super::{admits_covering_cells, first_verdict, review_replay};
use crate::coach::Grade;
use crate::coach::judge::MoveJudge;
use crate::engine::tests::T_SPIN_DOUBLE_SLOT;
use crate::game::Action::{
    self, HardDrop, Left, Right, Rotate180, RotateCcw, RotateCw, ToFloor, ToLeftWall, ToRightWall,
};
use crate::game::Setup;
use crate::game::mode::SPRINT;
use crate::game::rules::{CLASSIC, MODERN};
use crate::game::tests::custom_setup;

const ROW_WITH_WELL: &str = "XXXXXXXXX.";

/// Asserts that the review gives `expected` as its reason for the first piece, which `keys` place.
#[track_caller]
fn assert_reason(start: Setup, keys: &[Action], expected: &str) {
    assert_eq!(first_verdict(start, keys).reason().as_deref(), Some(expected));
}

#[test]
fn a_t_that_points_down_on_a_flat_floor_is_said_to_cover_two_cells() {
    assert_reason(custom_setup(&CLASSIC, "TO", &[]), &[RotateCw, RotateCw, HardDrop], "makes two holes");
}

#[test]
fn a_t_that_ignores_a_ready_slot_is_told_of_the_t_spin() {
    assert_reason(
        custom_setup(&MODERN, "TOSZLJ", &T_SPIN_DOUBLE_SLOT),
        &[ToRightWall, Rotate180, HardDrop],
        "misses a T-spin double, and makes two holes",
    );
}

#[test]
fn a_piece_on_top_of_the_well_is_said_to_block_it() {
    assert_reason(
        custom_setup(&CLASSIC, "OT", &[ROW_WITH_WELL; 5]),
        &[ToRightWall, HardDrop],
        "blocks the well (the column left open for an I)",
    );
}

#[test]
fn a_move_that_leaves_the_well_blocked_is_told_that_it_could_have_opened_it() {
    let rows = [&["XXXX....XX"][..], &[ROW_WITH_WELL; 6]].concat();
    assert_reason(
        custom_setup(&CLASSIC, "IO", &rows),
        &[RotateCw, ToLeftWall, HardDrop],
        "misses a move that reopens the well",
    );
}

#[test]
fn an_upright_i_above_a_hole_is_said_to_pile_blocks_over_it() {
    let rows = ["XXXXX.....", "X.XXXXXXX.", "XX.XXXXXX."];
    assert_reason(
        custom_setup(&CLASSIC, "IO", &rows),
        &[RotateCw, ToLeftWall, Right, HardDrop],
        "stacks four blocks on top of the hole in column 2",
    );
}

#[test]
fn a_move_that_tops_out_is_blamed_for_that_and_not_for_the_cells_that_it_covers() {
    let rows = [&["....X....."; 2][..], &["XXXXXXX..."; 16]].concat();
    assert_reason(custom_setup(&CLASSIC, "OT", &rows), &[HardDrop], "ends the game");
}

#[test]
fn an_upright_i_one_column_from_the_wall_is_said_to_leave_a_second_well() {
    let start = custom_setup(&CLASSIC, "IO", &[ROW_WITH_WELL; 3]);
    assert_reason(
        start,
        &[RotateCw, ToLeftWall, Right, HardDrop],
        "leaves another gap that only an I can fill",
    );
}

#[test]
fn stacking_for_a_quad_instead_of_clearing_lines_is_sound_even_in_a_sprint() {
    let rows = ["X.........", "XX.XXXXX..", "XXXXXXXX..", "XXXXXXXXX.", "XXXXXXXXX.", "XXXXXXXXX."];
    let start = Setup { mode: &SPRINT, ..custom_setup(&MODERN, "LZSTJI", &rows) };
    let verdict = first_verdict(start, &[RotateCcw, Right, Right, Right, Right, HardDrop]);
    assert!(verdict.is_sound(), "{verdict:?}");
}

#[test]
fn an_overhang_is_a_mistake_unless_a_later_piece_slides_under_it() {
    // The O lands on the single block at the left wall, and overhangs the cell beside it.
    let grade_of_o = |keys_for_i: &[Action]| {
        let keys = [&[ToLeftWall, HardDrop], keys_for_i].concat();
        first_verdict(custom_setup(&MODERN, "OIOOOO", &["X........."]), &keys).grade
    };
    let slide_under_overhang = [Left, ToFloor, Left, HardDrop];
    let drop_elsewhere = [ToRightWall, HardDrop];
    assert_eq!(grade_of_o(&slide_under_overhang), Grade::Good);
    assert_eq!(grade_of_o(&drop_elsewhere), Grade::Mistake);
}

#[test]
fn a_move_whose_own_line_clear_uncovers_the_cells_under_it_is_sound() {
    let rows = ["XXX...XXXX", "XXXXX.XXXX", "XX.XXXXXXX"];
    let verdict = first_verdict(custom_setup(&CLASSIC, "JO", &rows), &[RotateCw, RotateCw, HardDrop]);
    assert!(verdict.is_sound(), "{verdict:?}");
}

#[test]
fn the_better_move_does_not_build_on_a_tower_in_the_middle() {
    let rows = [&["....XX...."; 5][..], &["XXXXXXX.X.", "X.XXXXXXX.", "XXXXXXXX.X"]].concat();
    let better = first_verdict(custom_setup(&CLASSIC, "OT", &rows), &[ToLeftWall, HardDrop])
        .advice
        .recommended_placement();
    let tower_height = rows.len();
    // A placement's `y` is its lowest row, counted up from the floor.
    assert!(usize::from(better.y) < tower_height, "{better:?}");
}

#[test]
fn advice_says_so_if_the_recommended_move_covers_cells() {
    // A simulated player who tries to stack flat but misdrops often gets into awkward positions.
    let player = ScriptedPlayer { style: Style::Flat, misdrop_percent: 15, ..CAREFUL_PLAYER };
    let max_pieces = 60;
    let replay = player.play(Setup { seed: 3, ..Setup::default() }, max_pieces).recording.replay;
    let review = review_replay(&replay);

    let mut covering_moves_checked = 0;
    for (index, played) in replay.played_pieces().enumerate() {
        let verdict = &review.verdicts[index];
        // The judge is only needed to work out what the advised move does to the board.
        let player_speed_and_technique = &review.habits[index];
        let judge = MoveJudge::new(&played.game_before, player_speed_and_technique).unwrap();
        let advised_move = judge.lookahead.effect(verdict.advice.recommended_placement());
        if advised_move.newly_covered_cells.count() > 0 {
            // Where no move survives the next few pieces, the advice says that instead.
            assert!(
                admits_covering_cells(&verdict.advice.purpose) || verdict.was_already_lost,
                "{verdict:?}"
            );
            covering_moves_checked += 1;
        }
    }
    assert!(covering_moves_checked > 0);
}

#[test]
fn a_piece_that_closes_the_way_under_an_overhang_is_said_to_seal_the_gap() {
    let rows = ["XX........", "X.........", "X...XXXXXX"];
    let reason =
        first_verdict(custom_setup(&MODERN, "OJLISZ", &rows), &[Left, Left, HardDrop]).reason().unwrap();
    assert!(reason.contains("seals the gap under an overhang"), "{reason}");
}

#[test]
fn a_piece_that_fills_a_ready_slot_is_said_to_spoil_it() {
    let verdict = first_verdict(custom_setup(&MODERN, "OTSZLJ", &T_SPIN_DOUBLE_SLOT), &[HardDrop]);
    let reason = verdict.reason().unwrap();
    assert!(reason.starts_with("spoils the slot for a T-spin double"), "{reason}");
}
