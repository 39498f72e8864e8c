//! Tests that a review does not criticise standard techniques that look like a mess on the way.
//!
//! An *opener* is a fixed way to stack the first pieces of a game, usually for a T-spin. The coach's *book*
//! describes each one by [`Blueprint`]s, which say where every piece goes. A *4-wide* is a well of four
//! columns, in which the player clears one line with each piece for a long combo.

use super::reviewed;
use crate::coach::Grade;
use crate::coach::blueprint::{Blueprint, Built, Technique};
use crate::coach::book::BOOK;
use crate::coach::effect::Effect;
use crate::engine::tests::play;
use crate::engine::{Budget, Position, Search, Shapes};
use crate::game::Setup;
use crate::game::mode::{ENDLESS, SPRINT, VERSUS};
use crate::game::rules::MODERN;
use crate::game::tests::rows_of;
use crate::replay::Recording;

/// Plays `blueprint` in a new game. Returns `None` if the order of the game's pieces does not allow it.
fn try_to_build(blueprint: &Blueprint, setup: Setup) -> Option<Recording> {
    /// Enough pieces for the longest opener, and one more to keep in hold.
    const QUEUE_LENGTH: usize = 16;

    let mut recording = Recording::new(setup);
    let board = Position::of(recording.game()).unwrap().node;
    let queue = recording.game().pieces_to_come(QUEUE_LENGTH);
    let nothing_built = Built::default();
    for effect in blueprint.finish(nothing_built, &board, Some(&queue), Technique::TucksAndSpins)? {
        play(&mut recording, effect.placement);
    }
    Some(recording)
}

/// Returns `count` games in which `blueprint` has been built, from the first seeds that allow it.
fn games_building(
    blueprint: &Blueprint,
    setup_for_seed: impl Fn(u64) -> Setup,
    count: usize,
) -> Vec<Recording> {
    let games: Vec<Recording> =
        (0..5000).filter_map(|seed| try_to_build(blueprint, setup_for_seed(seed))).take(count).collect();
    assert_eq!(games.len(), count, "{blueprint:?}");
    games
}

#[test]
fn every_move_of_every_opener_is_graded_as_book() {
    // The numbers of lines that each opener's T-spins clear, in the order of the book: TKI, DT cannon, MKO,
    // and PCO, which ends in a perfect clear instead.
    let spin_lines_by_opener: [&[u32]; 4] = [&[2], &[2, 3], &[2], &[]];
    assert_eq!(BOOK.len(), spin_lines_by_opener.len());
    let setup_for_seed = |seed: u64| {
        let modes = [&VERSUS, &ENDLESS, &SPRINT];
        Setup { rules: &MODERN, mode: modes[seed as usize % modes.len()], seed, ..Setup::default() }
    };

    for (opener, expected_spin_lines) in BOOK.iter().zip(spin_lines_by_opener) {
        for blueprint in opener.blueprints.iter().chain(&opener.mirrored().blueprints) {
            let spin_lines: Vec<u32> =
                blueprint.parts.iter().map(|part| part.spin_rows).filter(|&lines| lines > 0).collect();
            assert_eq!(spin_lines, expected_spin_lines, "{}", opener.name);

            for recording in games_building(blueprint, setup_for_seed, 3) {
                let review = reviewed(&recording.replay);
                assert!(
                    review.verdicts.iter().all(|verdict| verdict.grade == Grade::Book),
                    "{}",
                    opener.name
                );
                assert_eq!(review.accuracy(), Some(100));
                assert!(review.listed.is_empty(), "{:?}", review.listed);
            }
        }
    }
}

#[test]
fn overhangs_that_leave_t_spins_ready_are_no_mistakes_even_outside_the_book() {
    // Build the DT cannon opener without playing its T-spins. It stands on one row of garbage, because the
    // coach only recognises an opener that starts on an empty board.
    let dt_cannon = BOOK.iter().find(|opener| opener.name == "DT cannon").unwrap();
    let mut raised = dt_cannon.blueprints[0].clone();
    raised.parts.retain(|part| part.spin_rows == 0);
    let bottom_row_mask = 0b1;
    for part in &mut raised.parts {
        part.cells = part.cells.with_rows(bottom_row_mask);
    }
    let setup_for_seed =
        |seed| Setup { rules: &MODERN, seed, rows: rows_of(&["XX.XXXXXXX"]), ..Setup::default() };

    for recording in games_building(&raised, setup_for_seed, 5) {
        let listed_mistakes = reviewed(&recording.replay).listed;
        assert!(listed_mistakes.is_empty(), "{listed_mistakes:?}");
    }
}

/// The number of columns to the left of the 4-wide well.
const STACK_WIDTH: usize = 6;

/// Returns the effect of every placement of the falling piece, and of the piece that hold would swap in.
fn possible_moves(recording: &Recording) -> Vec<Effect> {
    let shapes = Shapes::of(&MODERN);
    let position = Position::of(recording.game()).unwrap();
    let placements = Search::new(shapes, &position, Budget::nodes(0)).first_moves();
    placements.into_iter().map(|placement| Effect::of(shapes, &position.node, placement)).collect()
}

/// Returns the lowest and flattest move that stays out of the well and leaves no hole, if there is one.
fn best_move_beside_well(recording: &Recording) -> Option<Effect> {
    let is_acceptable = |effect: &Effect| {
        let blocks_by_column = effect.cells.0;
        blocks_by_column[STACK_WIDTH..] == [0; 4] && effect.covered.count() == 0
    };
    let cost = |effect: &Effect| {
        let heights = effect.after.stack.heights();
        let roughness: u32 = heights[..STACK_WIDTH].windows(2).map(|pair| pair[0].abs_diff(pair[1])).sum();
        roughness + u32::from(effect.placement.y)
    };
    possible_moves(recording).into_iter().filter(is_acceptable).min_by_key(cost)
}

/// Returns the game after the longest run of single-line clears that its pieces allow, up to `max_length`.
fn play_longest_combo(recording: &Recording, max_length: u32) -> Recording {
    if max_length == 0 {
        return recording.clone();
    }
    let singles = possible_moves(recording).into_iter().filter(|effect| effect.clear.rows == 1);
    let continuations = singles.map(|single| {
        let mut continued = recording.clone();
        play(&mut continued, single.placement);
        play_longest_combo(&continued, max_length - 1)
    });
    continuations.max_by_key(|end| end.game().pieces).unwrap_or(recording.clone())
}

#[test]
fn no_move_of_a_four_wide_is_listed_as_a_mistake() {
    const STACKED_PIECES: u32 = 20;
    const COMBO_LENGTH: u32 = 5;

    let mut full_combos = 0;
    for seed in 0..12 {
        // A 4-wide combo needs three blocks at the bottom of the well.
        let rows = rows_of(&["......XXX."]);
        let mut recording =
            Recording::new(Setup { rules: &MODERN, mode: &VERSUS, seed, rows, ..Setup::default() });
        while recording.game().pieces < STACKED_PIECES {
            let Some(effect) = best_move_beside_well(&recording) else { break };
            play(&mut recording, effect.placement);
        }
        if recording.game().pieces < STACKED_PIECES {
            // The pieces of this seed could not be stacked without a hole.
            continue;
        }

        let after_combo = play_longest_combo(&recording, COMBO_LENGTH);
        if after_combo.game().pieces == STACKED_PIECES + COMBO_LENGTH {
            full_combos += 1;
        }
        let listed_mistakes = reviewed(&after_combo.replay).listed;
        assert!(listed_mistakes.is_empty(), "seed {seed}: {listed_mistakes:?}");
    }
    assert!(full_combos >= 3, "only {full_combos} seeds allowed the whole combo");
}
