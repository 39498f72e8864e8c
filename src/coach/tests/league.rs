//! Tests of hints and reviews under the `league` rules, in which pieces other than the T can spin too.

use super::{hint_at_end, record_taps, review_replay};
use crate::coach::{Advice, HintRequester};
use crate::engine::{BuiltInBot, ShapeTable, find_keys};
use crate::game::Action::*;
use crate::game::rules::LEAGUE;
use crate::game::tests::league::{KEYS_INTO_S_SLOT, S_SPIN_DOUBLE_SLOT};
use crate::game::tests::{custom_setup, random_rows, seeded_rng};
use crate::game::{Board, Game, Mode, PieceKind, Rules, Setup, Spin};
use crate::replay::Recording;

/// Checks that the advised keys lock the piece in the advised place, with the advised spin.
fn check_keys(game: &Game, advice: &Advice) {
    let mut game = game.clone();
    for &key in &advice.inputs.keys {
        game.perform(key);
    }
    let locked = game.last_locked.unwrap_or_else(|| panic!("no piece has locked: {advice:?}"));
    let placement = ShapeTable::for_rules(game.rules).canonical_placement(&locked.piece, locked.clear.spin);
    assert_eq!(placement, advice.recommended_placement(), "{advice:?}");
}

#[test]
fn a_hint_names_the_spin_of_another_piece_and_its_keys_make_that_spin() {
    let recording = Recording::new(custom_setup(&LEAGUE, "SSOOOO", &S_SPIN_DOUBLE_SLOT));
    let hint = hint_at_end(&recording, HintRequester::Player).unwrap();
    assert_eq!(hint.suggestions[0].purpose, "scores an S-spin double");
    check_keys(recording.game(), &hint.suggestions[0]);
}

#[test]
fn an_overhang_for_the_spin_of_another_piece_is_excused_under_the_name_of_that_spin() {
    // The I completes the slot, by covering the cell at its bottom left.
    let setup = custom_setup(&LEAGUE, "IS", &["......LLLL", "......LLLL", "LLL..LLLLL"]);
    let keys = [&[ToLeftWall, HardDrop][..], &KEYS_INTO_S_SLOT].concat();
    let review = review_replay(&record_taps(setup, &keys).replay);
    assert_eq!(review.verdicts[1].played_move.spin, Spin::Mini);
    assert_eq!(review.verdicts[0].reason().unwrap(), "leaves an overhang that sets up an S-spin");
}

#[test]
fn on_boards_full_of_gaps_every_hint_has_keys_that_work() {
    let mut other_spin_count = 0;
    let rule_sets = [&[&LEAGUE; 4][..], Rules::TETRIO_VARIANTS].concat();
    for (seed, &rules) in (0..18).zip(rule_sets.iter().cycle()) {
        let rows = random_rows(4, 7, &mut seeded_rng(seed));
        let rows = Board::new(&rows).stack_without_full_rows();
        let recording = Recording::new(Setup { rules, seed, rows, ..Setup::default() });
        let suggestions = hint_at_end(&recording, HintRequester::Player).unwrap().suggestions;
        assert!(!suggestions[0].inputs.keys.is_empty(), "seed {seed}");
        // An alternative has no keys if they are too hard to recommend.
        for advice in suggestions.into_iter().filter(|advice| !advice.inputs.keys.is_empty()) {
            check_keys(recording.game(), &advice);
            let placement = advice.recommended_placement();
            other_spin_count += usize::from(placement.kind != PieceKind::T && placement.spin != Spin::None);
        }
    }
    assert!(other_spin_count > 0, "the boards should have some such spins");
}

#[test]
fn in_every_mode_a_bot_plays_and_the_review_advises_keys_that_work() {
    const PIECE_COUNT: usize = 8;
    let bot = BuiltInBot::opponent(5);
    let never_stop = || false;
    for (seed, mode) in (0..).zip(Mode::ALL) {
        let mut recording = Recording::new(Setup::new(&LEAGUE, mode, seed));
        let mut games_before = Vec::new();
        for _ in 0..PIECE_COUNT {
            let game = recording.game().clone();
            for key in find_keys(&game, bot.plan(&game, &never_stop)[0]).unwrap() {
                recording.tap(key);
            }
            games_before.push(game);
        }
        let verdicts = review_replay(&recording.replay).verdicts;
        assert_eq!(verdicts.len(), PIECE_COUNT, "{}", mode.name);
        for (game, verdict) in games_before.iter().zip(&verdicts) {
            check_keys(game, &verdict.advice);
        }
    }
}
