//! Tests of the spins, the attack and the garbage of the `league` rules. Their kicks are tested in `kicks`.
//!
//! A board is written as rows from the top down, with the last row on the floor. `X` is a block of garbage,
//! and `L` is one of the player's own. A *chain* is difficult clears (quads and spins) in a row, and a
//! *surge* is the attack that a long chain stores. A tick is 10 ms.

use super::*;
use crate::game::Action::*;
use crate::game::mode::{ENDLESS, VERSUS};
use crate::game::rotation::Rotation;
use crate::game::rules::{LEAGUE, MODERN, TETRIO_ALL_MINI, TETRIO_ALL_MINI_PLUS, TETRIO_T_SPINS};

/// A gap in which an S that is rotated into place clears two lines.
pub const S_SPIN_DOUBLE_SLOT: [&str; 3] = ["......LLLL", "LLLL..LLLL", "LLL..LLLLL"];
pub const KEYS_INTO_S_SLOT: [Action; 5] = [RotateCcw, Right, ToFloor, RotateCcw, HardDrop];

const ROW_WITH_WELL: &str = "LLLLLLLLL.";
const QUAD: [Action; 3] = [RotateCw, ToRightWall, HardDrop];

/// Returns a clear of the player's own rows that leaves some blocks on the board.
fn clear_of(lines: u32, spin: Spin) -> LockFacts {
    LockFacts { kind: PieceKind::T, lines, spin, empties_board: false, clears_garbage: false }
}

fn chain_of(difficult_clears: u32) -> ClearStreak {
    ClearStreak { consecutive_clears: 0, difficult_clears }
}

fn attack_after(mut streak: ClearStreak, lock: LockFacts) -> u32 {
    LEAGUE.score_lock(&mut streak, lock).attack
}

/// Returns the separate attacks of a clear that is made after this many seconds of versus.
fn attacks_at(seconds: u64, mut streak: ClearStreak, lock: LockFacts) -> Vec<u32> {
    let clear = LEAGUE.score_lock(&mut streak, lock);
    let attacks = LEAGUE.attack.attacks_in_versus(&clear, Duration::from_secs(seconds));
    attacks.into_iter().filter(|&rows| rows > 0).collect()
}

fn versus_game(queue: &str, rows: &[&str]) -> Player {
    Player::new(&Setup { mode: &VERSUS, ..custom_setup(&LEAGUE, queue, rows) })
}

/// Returns the spin of a T that `keys` put in its place on an empty board, if it had been kicked there among
/// the blocks of `rows`.
fn t_spin(rules: &'static Rules, keys: &[Action], rows: &[&str], rotation: Rotation, kick: usize) -> Spin {
    let piece = start_game(rules, "T", &[]).tap(keys.iter().copied()).piece().unwrap();
    let board = Board::new(&parse_rows(rows));
    assert!(board.fits(&piece));
    rules.spin_rule.classify(&board, &piece, rotation, kick)
}

#[test]
fn another_piece_that_is_rotated_to_where_it_cannot_move_makes_a_mini_unless_only_the_t_spins() {
    for (rules, title, chain) in [
        (&LEAGUE, "S-spin double", 1),
        (&TETRIO_ALL_MINI, "S-spin double", 1),
        (&TETRIO_T_SPINS, "double", 0),
        (&MODERN, "double", 0),
    ] {
        let mut player = start_game(rules, "S", &S_SPIN_DOUBLE_SLOT);
        let clear = player.tap(KEYS_INTO_S_SLOT).last_locked.unwrap().clear;
        assert_eq!(clear.title(), title);
        assert_eq!(clear.attack, 1);
        assert_eq!(player.streak.difficult_clears, chain);
    }
}

#[test]
fn a_piece_that_could_still_move_up_does_not_spin() {
    // The upright I rotates 180 into the well, in which it can move neither sideways nor down.
    let mut player = start_game(&LEAGUE, "I", &[ROW_WITH_WELL; 5]);
    player.tap([RotateCw, ToRightWall, ToFloor, Rotate180]);
    assert_eq!(player.piece_orientation(), 3);
    assert_eq!(player.tap([HardDrop]).last_locked.unwrap().clear.title(), "quad");
}

#[test]
fn an_immobile_t_with_two_filled_corners_is_a_mini_only_under_all_mini_plus() {
    let rows = ["....X.....", "..........", "..X...X..."];
    let spins = [&LEAGUE, &TETRIO_ALL_MINI, &TETRIO_T_SPINS]
        .map(|rules| t_spin(rules, &[ToFloor], &rows, Rotation::Clockwise, 0));
    assert_eq!(spins, [Spin::Mini, Spin::None, Spin::None]);
}

#[test]
fn the_last_kick_makes_a_t_spin_full_only_in_a_quarter_rotation_from_flat() {
    const LAST_KICK: usize = 4;
    // Each T has three filled corners, but only one of them is in front.
    let upright =
        |rotation, kick| t_spin(&LEAGUE, &[RotateCw, ToLeftWall, ToFloor], &[".X........"], rotation, kick);
    assert_eq!(upright(Rotation::Clockwise, LAST_KICK), Spin::Full);
    assert_eq!(upright(Rotation::Clockwise, LAST_KICK - 1), Spin::Mini);
    assert_eq!(upright(Rotation::By180, LAST_KICK), Spin::Mini);

    let flat =
        |rules| t_spin(rules, &[ToFloor], &["...X......", ".........."], Rotation::Clockwise, LAST_KICK);
    assert_eq!(flat(&LEAGUE), Spin::Mini);
    assert_eq!(flat(&MODERN), Spin::Full);
}

#[test]
fn each_clear_has_its_attack_and_a_difficult_one_sends_one_more_back_to_back() {
    let expected_attacks: [(Spin, &[u32]); 3] =
        [(Spin::None, &[0, 0, 1, 2, 4]), (Spin::Mini, &[0, 0, 1, 2, 4]), (Spin::Full, &[0, 2, 4, 6])];
    for (spin, by_lines) in expected_attacks {
        for (lines, &attack) in (0..).zip(by_lines) {
            let lock = clear_of(lines, spin);
            assert_eq!(attack_after(chain_of(0), lock), attack, "{lock:?}");
            let is_difficult = lines == 4 || (lines > 0 && spin != Spin::None);
            assert_eq!(attack_after(chain_of(3), lock), attack + u32::from(is_difficult), "{lock:?}");
        }
    }
}

#[test]
fn a_combo_adds_a_quarter_for_each_step_and_even_singles_send_a_minimum() {
    let by_combo = |difficult_clears: u32, lock: LockFacts| {
        [0, 1, 2, 3, 4, 5, 6, 15, 16].map(|consecutive_clears| {
            attack_after(ClearStreak { consecutive_clears, difficult_clears }, lock)
        })
    };
    assert_eq!(by_combo(0, clear_of(1, Spin::None)), [0, 0, 1, 1, 1, 1, 2, 2, 3]);
    assert_eq!(by_combo(0, clear_of(2, Spin::None)), [1, 1, 1, 1, 2, 2, 2, 4, 5]);
    assert_eq!(by_combo(0, clear_of(4, Spin::None)), [4, 5, 6, 7, 8, 9, 10, 19, 20]);
    // The combo multiplies the back-to-back bonus too.
    assert_eq!(by_combo(1, clear_of(2, Spin::Full)), [5, 6, 7, 8, 10, 11, 12, 23, 25]);
}

#[test]
fn the_minimum_of_a_combo_follows_its_formula_to_a_millionth() {
    let AttackRule::Table(table) = LEAGUE.attack else { panic!("the league rules have an attack table") };
    let attack::ComboAttack::Multiplied { minimum_millionths, .. } = table.combos else {
        panic!("their combos multiply")
    };
    for (combo, &minimum) in minimum_millionths.iter().enumerate().skip(2) {
        let exact = (1.0 + 1.25 * combo as f64).ln();
        assert_eq!(minimum, (exact * 1e6).round() as u32, "combo {combo}");
    }
}

#[test]
fn breaking_a_chain_of_five_or_more_sends_a_surge_in_three_parts_before_the_clear_itself() {
    let triple = clear_of(3, Spin::None);
    assert_eq!(attacks_at(0, chain_of(4), triple), [2]);
    assert_eq!(attacks_at(0, chain_of(5), triple), [1, 1, 2, 2]);
    assert_eq!(attacks_at(0, chain_of(6), triple), [2, 2, 1, 2]);
    assert_eq!(attacks_at(0, chain_of(7), triple), [2, 2, 2, 2]);
    assert_eq!(attacks_at(0, chain_of(11), triple), [3, 3, 4, 2]);
}

#[test]
fn a_chain_lasts_through_pieces_that_clear_nothing_and_its_surge_is_sent_once() {
    let mut streak = ClearStreak::default();
    let mut lock = |lines: u32| LEAGUE.score_lock(&mut streak, clear_of(lines, Spin::None)).attack;
    let lines_of_each_piece = [4, 0, 4, 0, 4, 0, 4, 0, 4, 0, 1, 0, 1, 0, 4];
    let attacks: Vec<u32> = lines_of_each_piece.map(&mut lock).into_iter().step_by(2).collect();
    assert_eq!(attacks, [4, 5, 5, 5, 5, 4, 0, 4]);
}

#[test]
fn a_difficult_clear_of_garbage_sends_one_more_row_which_nothing_multiplies() {
    let of_garbage = |lines, spin| LockFacts { clears_garbage: true, ..clear_of(lines, spin) };
    assert_eq!(attack_after(chain_of(0), of_garbage(3, Spin::None)), 2);
    assert_eq!(attack_after(chain_of(0), of_garbage(1, Spin::Mini)), 1);
    let long_combo = ClearStreak { consecutive_clears: 4, difficult_clears: 0 };
    assert_eq!(attack_after(long_combo, of_garbage(4, Spin::None)), 8 + 1);

    // Garbage that stays on the board earns nothing.
    let attack_of_quad = |rows: &[&str]| start_game(&LEAGUE, "I", rows).tap(QUAD).attack;
    assert_eq!(attack_of_quad(&[&[ROW_WITH_WELL; 4][..], &[".XXXXXXXXX"]].concat()), 4);
    assert_eq!(attack_of_quad(&[&[ROW_WITH_WELL; 4][..], &["XXXXXXXXX."]].concat()), 5);
}

#[test]
fn a_perfect_clear_sends_five_rows_of_its_own_and_extends_the_chain() {
    let perfect = |lines| LockFacts { empties_board: true, ..clear_of(lines, Spin::None) };
    assert_eq!(attacks_at(0, chain_of(0), perfect(1)), [5]);
    assert_eq!(attacks_at(0, chain_of(0), perfect(4)), [4, 5]);
    // The double gets the back-to-back bonus, and sends no surge.
    assert_eq!(attacks_at(0, chain_of(6), perfect(2)), [2, 5]);
    for lines in [2, 4] {
        let mut streak = chain_of(6);
        LEAGUE.score_lock(&mut streak, perfect(lines));
        assert_eq!(streak.difficult_clears, 7);
    }
}

#[test]
fn after_three_minutes_every_attack_grows_by_eight_thousandths_in_a_second() {
    let quad = clear_of(4, Spin::None);
    assert_eq!(
        [180, 211, 212, 305].map(|seconds| attacks_at(seconds, chain_of(0), quad)),
        [[4], [4], [5], [8]]
    );
    // After 305 seconds the factor is 2. It applies to all but the bonus for garbage.
    let perfect_quad_of_garbage = LockFacts { empties_board: true, clears_garbage: true, ..quad };
    assert_eq!(attacks_at(305, chain_of(0), perfect_quad_of_garbage), [9, 10]);
    assert_eq!(attacks_at(305, chain_of(5), clear_of(2, Spin::None)), [3, 3, 2, 2]);
    // The minimum of 1.558 rows is multiplied before it is rounded.
    let combo = ClearStreak { consecutive_clears: 3, difficult_clears: 0 };
    assert_eq!(attacks_at(305, combo, clear_of(1, Spin::None)), [3]);
}

#[test]
fn attack_and_the_stored_surge_grow_only_in_versus() {
    for (mode, factor) in [(&VERSUS, 2), (&ENDLESS, 1)] {
        let setup = Setup { mode, streak: chain_of(5), ..custom_setup(&LEAGUE, "I", &[ROW_WITH_WELL; 5]) };
        let mut player = Player::new(&setup);
        player.game.ticks = 30_500;
        assert_eq!(player.stored_surge_rows(), factor * 4);
        assert_eq!(player.tap(QUAD).attack, factor * 5);
    }
}

/// Makes a quad of four rows with this piece of the round, and returns the rows that still wait and the rows
/// that it has sent.
fn quad_against_garbage(piece_number: u32, waiting_rows: u8, rows_sent_before: u32) -> (u32, u32) {
    let mut player = versus_game("I", &[ROW_WITH_WELL; 5]);
    player.game.pieces_locked = piece_number - 1;
    player.game.garbage_sent = rows_sent_before;
    player.apply(Event::Garbage(waiting_rows));
    assert_eq!(player.tap(QUAD).attack, 4);
    (player.incoming_garbage.row_count(), player.garbage_sent - rows_sent_before)
}

#[test]
fn an_attack_by_one_of_the_first_14_pieces_cancels_twice_its_size() {
    assert_eq!(quad_against_garbage(14, 10, 0), (2, 0));
    assert_eq!(quad_against_garbage(15, 10, 0), (6, 0));
}

#[test]
fn the_extra_power_of_the_opener_phase_is_used_last_and_never_sent() {
    assert_eq!(quad_against_garbage(1, 6, 0), (0, 0));
    assert_eq!(quad_against_garbage(1, 1, 0), (0, 3));
}

#[test]
fn the_opener_phase_only_helps_a_player_who_has_sent_no_more_than_is_waiting() {
    assert_eq!(quad_against_garbage(10, 10, 10), (2, 0));
    assert_eq!(quad_against_garbage(10, 10, 11), (6, 0));
}

#[test]
fn each_attack_waits_for_33_ticks_before_it_can_rise() {
    let mut player = versus_game("IIII", &[]);
    player.apply(Event::Garbage(2));
    player.run_ticks(10).apply(Event::Garbage(3));
    let mut waiting_rows_after_drop =
        |ticks: u32| player.run_ticks(ticks).tap([HardDrop]).incoming_garbage.row_count();
    // These drops come on ticks 32, 33, 42 and 43.
    assert_eq!([22, 1, 9, 1].map(&mut waiting_rows_after_drop), [5, 3, 3, 0]);
}

#[test]
fn at_most_eight_rows_rise_after_one_piece() {
    let mut player = versus_game("I", &[]);
    player.apply(Event::Garbage(11));
    assert_eq!(player.run_ticks(33).tap([HardDrop]).incoming_garbage.row_count(), 3);
}

#[test]
fn only_the_tetrio_variant_survives_a_piece_that_locks_above_the_board() {
    for (rules, is_over) in [(&LEAGUE, true), (&TETRIO_ALL_MINI_PLUS, false)] {
        let mut player = start_game(rules, "OO", &[ROW_WITH_WELL; 20]);
        player.tap([ToLeftWall, HardDrop]);
        assert_eq!(player.is_over(), is_over);
    }
}

#[test]
fn in_the_tetrio_variant_a_piece_spawns_higher_only_after_a_clear() {
    for (consecutive_clears, has_room) in [(0, false), (1, true)] {
        let streak = ClearStreak { consecutive_clears, difficult_clears: 0 };
        let setup = Setup { streak, ..custom_setup(&TETRIO_ALL_MINI_PLUS, "O", &[ROW_WITH_WELL; 23]) };
        let bottom_row = Game::new(&setup).piece().map(|piece| piece.bounds().bottom);
        assert_eq!(bottom_row, has_room.then_some(-4));
    }
}
