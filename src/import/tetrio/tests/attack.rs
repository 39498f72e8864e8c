//! Tests of what each line clear sends.

use super::super::attack::{AttackCalculator, Streak};
use super::super::random::Generator;
use super::*;
use crate::game::{LockFacts, PieceKind, Spin};

const fn lock(lines: u32, spin: Spin) -> LockFacts {
    LockFacts { kind: PieceKind::T, lines, spin, empties_board: false, clears_garbage: false }
}

const NO_CLEAR: LockFacts = lock(0, Spin::None);
const SINGLE: LockFacts = lock(1, Spin::None);
const DOUBLE: LockFacts = lock(2, Spin::None);
const QUAD: LockFacts = lock(4, Spin::None);
const PERFECT_DOUBLE: LockFacts = LockFacts { empties_board: true, ..DOUBLE };

/// Returns the attacks of each line clear, such as `4, -, 1+1+2`. The generator's first numbers are 0.0078
/// and 0.8009.
fn attacks_with(changes: Value, mini_quad: MiniQuad, locks: &[LockFacts]) -> String {
    let options = options(changes).attack;
    let calculator = AttackCalculator { options: &options, multiplier: options.multiplier, mini_quad };
    let mut generator = Generator::new(1002);
    let mut streak = Streak::NONE;
    let mut descriptions = Vec::new();
    for lock in locks {
        let before = streak;
        streak = before.after(lock, &options);
        if lock.lines > 0 {
            let rows = calculator.attacks(lock, before, streak, &mut generator);
            let rows: Vec<String> = rows.iter().map(u32::to_string).collect();
            descriptions.push(if rows.is_empty() { "-".to_owned() } else { rows.join("+") });
        }
    }
    descriptions.join(", ")
}

fn in_a_combo(changes: Value, locks: &[LockFacts]) -> String {
    attacks_with(changes, MiniQuad::LikeQuad, locks)
}

fn without_combo(changes: Value, locks: &[LockFacts]) -> String {
    in_a_combo(changes, &locks.iter().flat_map(|&lock| [lock, NO_CLEAR]).collect::<Vec<_>>())
}

#[test]
fn a_clear_is_worth_rows_by_its_lines_and_its_spin() {
    let rows = |spin: Spin| [1, 2, 3, 4].map(|lines| in_a_combo(json!({}), &[lock(lines, spin)]));
    assert_eq!(rows(Spin::None), ["-", "1", "2", "4"]);
    assert_eq!(rows(Spin::Mini), ["-", "1", "2", "4"]);
    assert_eq!(rows(Spin::Full), ["2", "4", "6", "10"]);
    assert_eq!(attacks_with(json!({}), MiniQuad::LikeFullSpin, &[lock(4, Spin::Mini)]), "10");
    assert_eq!(attacks_with(json!({}), MiniQuad::LikeFullSpin, &[lock(3, Spin::Mini)]), "2");
}

#[test]
fn back_to_back_adds_a_row_until_an_ordinary_clear_breaks_it() {
    assert_eq!(without_combo(json!({}), &[QUAD, lock(1, Spin::Mini), QUAD, DOUBLE, QUAD]), "4, 1, 5, 1, 4");
}

#[test]
fn with_chaining_the_bonus_grows_and_has_a_fraction() {
    // The bonuses are 0, 1, 1.652 and 2.408.
    assert_eq!(without_combo(json!({"b2bchaining": true}), &[QUAD; 4]), "4, 5, 5, 6");
    assert_eq!(
        without_combo(json!({"b2bchaining": true, "garbagemultiplier": 10}), &[QUAD; 4]),
        "40, 50, 56, 64"
    );
}

#[test]
fn a_combo_multiplies_the_attack_and_has_a_minimum() {
    assert_eq!(in_a_combo(json!({}), &[SINGLE; 7]), "-, -, 1, 1, 1, 1, 2");
    assert_eq!(in_a_combo(json!({}), &[DOUBLE; 5]), "1, 1, 1, 1, 2");
    assert_eq!(in_a_combo(json!({}), &[QUAD; 3]), "4, 6, 7");
}

#[test]
fn breaking_a_chain_of_five_or_more_sends_a_surge_in_three_parts_first() {
    let last_attacks = |quad_count: usize, multiplier: f64| {
        let options = json!({"b2bcharging": true, "b2bcharge_base": 3, "garbagemultiplier": multiplier});
        let all_attacks = without_combo(options, &[vec![QUAD; quad_count], vec![DOUBLE]].concat());
        all_attacks.rsplit(", ").next().unwrap().to_owned()
    };
    assert_eq!(last_attacks(4, 1.0), "1");
    assert_eq!(last_attacks(5, 1.0), "1+1+2+1");
    assert_eq!(last_attacks(6, 1.0), "2+2+1+1");
    assert_eq!(last_attacks(6, 1.5), "2+2+3+1");
    assert_eq!(without_combo(json!({}), &[QUAD, QUAD, QUAD, QUAD, QUAD, DOUBLE]), "4, 5, 5, 5, 5, 1");
}

#[test]
fn a_perfect_clear_is_a_separate_attack_and_can_extend_the_chain() {
    assert_eq!(without_combo(json!({}), &[QUAD, PERFECT_DOUBLE, QUAD]), "4, 1+10, 4");
    let league = json!({"allclear_garbage": 5, "allclear_b2b": 1});
    assert_eq!(without_combo(league, &[QUAD, PERFECT_DOUBLE, QUAD]), "4, 2+5, 5");
}

#[test]
fn a_difficult_clear_of_garbage_gets_a_row_that_is_not_multiplied() {
    let locks = [QUAD, DOUBLE].map(|lock| LockFacts { clears_garbage: true, ..lock });
    assert_eq!(without_combo(json!({"garbagespecialbonus": true, "garbagemultiplier": 2}), &locks), "9, 2");
    assert_eq!(without_combo(json!({"garbagemultiplier": 2}), &locks), "8, 2");
}

#[test]
fn random_rounding_draws_a_number_only_for_an_attack_with_a_fraction() {
    let locks = [QUAD, DOUBLE, DOUBLE];
    assert_eq!(without_combo(json!({"garbagemultiplier": 1.5, "roundmode": "rng"}), &locks), "6, 2, 1");
    assert_eq!(without_combo(json!({"garbagemultiplier": 1.5}), &locks), "6, 1, 1");
}

#[test]
fn the_multiplier_rises_after_its_margin() {
    let perfect_clear_attack = |time: f64| {
        let game = TetrioGame::new(SEED_ITS).options(json!({"garbageincrease": 60, "garbagemargin": 10}));
        simulate_on(&["XXX....XXX"], game.at(time).tap("hardDrop")).last_lock().attack.unwrap()
    };
    assert_eq!([10.0, 11.0, 12.0].map(perfect_clear_attack), [10, 20, 30]);
}
