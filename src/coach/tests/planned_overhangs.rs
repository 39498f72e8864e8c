//! Tests that the coach does not criticise standard techniques that plan for overhangs or a deep well.
//!
//! The *coach* is the part of the program that grades each move of a recorded game. The result is a *review*,
//! whose `listed_mistakes` are the few bad moves that the player is shown.
//!
//! An *opener* is a fixed way to stack the first pieces of a game, usually for a T-spin. The coach's *book*
//! describes each one by [`OpenerVariation`]s, which say where every piece goes. A move that follows one is
//! graded [`Grade::Book`]. A *4-wide* is a well of four columns, in which the player clears one line with
//! each piece for a long combo.

use super::review_replay;
use crate::coach::Grade;
use crate::coach::effect::MoveEffect;
use crate::coach::opener_book::OPENERS;
use crate::coach::opener_variation::{AllowedTechnique, BuildProgress, OpenerVariation};
use crate::engine::tests::play_placement;
use crate::engine::{Position, Search, SearchBudget, ShapeTable};
use crate::game::Setup;
use crate::game::mode::{ENDLESS, SPRINT, VERSUS};
use crate::game::rules::MODERN;
use crate::game::tests::parse_rows;
use crate::replay::Recording;

/// Plays `variation` in a new game. Returns `None` if the order of the game's pieces does not allow it.
fn try_to_build(variation: &OpenerVariation, setup: Setup) -> Option<Recording> {
    /// Enough pieces for the longest opener, and one more to keep in hold.
    const QUEUE_LENGTH: usize = 16;

    let mut recording = Recording::new(setup);
    let start_board = Position::from_game(recording.game()).unwrap().root_node;
    let queue = recording.game().upcoming_pieces(QUEUE_LENGTH);
    let nothing_built = BuildProgress::default();
    let opener_moves = variation.find_completion(
        nothing_built,
        &start_board,
        Some(&queue),
        AllowedTechnique::TucksAndSpins,
    )?;
    for opener_move in opener_moves {
        play_placement(&mut recording, opener_move.placement);
    }
    Some(recording)
}

/// Returns `count` games in which `variation` has been built, from the first seeds that allow it.
fn games_building(
    variation: &OpenerVariation,
    setup_for_seed: impl Fn(u64) -> Setup,
    count: usize,
) -> Vec<Recording> {
    const MAX_SEEDS: u64 = 5000;
    let games: Vec<Recording> =
        (0..MAX_SEEDS).filter_map(|seed| try_to_build(variation, setup_for_seed(seed))).take(count).collect();
    assert_eq!(games.len(), count, "{variation:?}");
    games
}

#[test]
fn every_move_of_every_opener_is_graded_as_book() {
    // The book's openers are called TKI, DT cannon, MKO and PCO. These are the numbers of lines that the
    // T-spins of each one clear. PCO, the perfect clear opener, has no T-spin.
    let spin_lines_by_opener: [&[u32]; 4] = [&[2], &[2, 3], &[2], &[]];
    assert_eq!(OPENERS.len(), spin_lines_by_opener.len());
    let setup_for_seed = |seed: u64| {
        // The mode varies with the seed, because the grade must not depend on it.
        let modes = [&VERSUS, &ENDLESS, &SPRINT];
        Setup { rules: &MODERN, mode: modes[seed as usize % modes.len()], seed, ..Setup::default() }
    };

    for (opener, expected_spin_lines) in OPENERS.iter().zip(spin_lines_by_opener) {
        for variation in opener.variations.iter().chain(&opener.mirrored().variations) {
            let spin_lines: Vec<u32> = variation
                .pieces
                .iter()
                .map(|planned| planned.spin_lines)
                .filter(|&lines| lines > 0)
                .collect();
            assert_eq!(spin_lines, expected_spin_lines, "{}", opener.name);

            let game_count = 3;
            for recording in games_building(variation, setup_for_seed, game_count) {
                let review = review_replay(&recording.replay);
                assert!(
                    review.verdicts.iter().all(|verdict| verdict.grade == Grade::Book),
                    "{}",
                    opener.name
                );
                assert_eq!(review.accuracy(), Some(100));
                assert!(review.listed_mistakes.is_empty(), "{:?}", review.listed_mistakes);
            }
        }
    }
}

#[test]
fn overhangs_that_leave_t_spins_ready_are_no_mistakes_even_outside_the_book() {
    // Build the DT cannon opener without playing its T-spins. It stands on one row of garbage, because the
    // coach only recognises an opener that starts on an empty board.
    let dt_cannon = OPENERS.iter().find(|opener| opener.name == "DT cannon").unwrap();
    let mut raised = dt_cannon.variations[0].clone();
    raised.pieces.retain(|planned| planned.spin_lines == 0);
    // Every piece must move up by one row, which is where it would be before a clear of the bottom row.
    let bottom_row_mask = 0b1;
    for planned in &mut raised.pieces {
        planned.cells = planned.cells.before_clearing(bottom_row_mask);
    }
    let setup_for_seed =
        |seed| Setup { rules: &MODERN, seed, rows: parse_rows(&["XX.XXXXXXX"]), ..Setup::default() };

    let game_count = 5;
    for recording in games_building(&raised, setup_for_seed, game_count) {
        let listed_mistakes = review_replay(&recording.replay).listed_mistakes;
        assert!(listed_mistakes.is_empty(), "{listed_mistakes:?}");
    }
}

/// The number of columns to the left of the 4-wide well.
const STACK_WIDTH: usize = 6;

/// Returns every placement of the falling piece, and of the piece that hold would swap in, each with its
/// effect on the board.
fn possible_moves(recording: &Recording) -> Vec<MoveEffect> {
    let shapes = ShapeTable::for_rules(&MODERN);
    let position = Position::from_game(recording.game()).unwrap();
    // The search is never run. It only lists the placements that it would try first.
    let unused_budget = SearchBudget::from_nodes(0);
    let placements = Search::new(shapes, &position, unused_budget).first_placements();
    placements.into_iter().map(|placement| MoveEffect::new(shapes, &position.root_node, placement)).collect()
}

/// Returns the lowest and flattest move that stays out of the well and leaves no hole, if there is one.
fn best_move_beside_well(recording: &Recording) -> Option<MoveEffect> {
    let is_acceptable = |effect: &MoveEffect| {
        let row_masks_in_well = &effect.cells.columns[STACK_WIDTH..];
        let stays_out_of_well = row_masks_in_well.iter().all(|&row_mask| row_mask == 0);
        stays_out_of_well && effect.newly_covered_cells.count() == 0
    };
    let cost = |effect: &MoveEffect| {
        let heights = effect.node_after.stack.column_heights();
        let roughness: u32 = heights[..STACK_WIDTH].windows(2).map(|pair| pair[0].abs_diff(pair[1])).sum();
        let landing_height = u32::from(effect.placement.y);
        roughness + landing_height
    };
    possible_moves(recording).into_iter().filter(is_acceptable).min_by_key(cost)
}

/// Returns the game after the longest run of single-line clears that its pieces allow, up to `max_length`.
fn play_longest_combo(recording: &Recording, max_length: u32) -> Recording {
    if max_length == 0 {
        return recording.clone();
    }
    let singles = possible_moves(recording).into_iter().filter(|effect| effect.clear.lines == 1);
    let continuations = singles.map(|single| {
        let mut continued = recording.clone();
        play_placement(&mut continued, single.placement);
        play_longest_combo(&continued, max_length - 1)
    });
    continuations.max_by_key(|end| end.game().pieces_locked).unwrap_or(recording.clone())
}

#[test]
fn no_move_of_a_four_wide_is_listed_as_a_mistake() {
    const STACKED_PIECES: u32 = 20;
    const COMBO_LENGTH: u32 = 5;

    let mut full_combos = 0;
    for seed in 0..12 {
        // A 4-wide combo needs three blocks at the bottom of the well.
        let rows = parse_rows(&["......XXX."]);
        let mut recording =
            Recording::new(Setup { rules: &MODERN, mode: &VERSUS, seed, rows, ..Setup::default() });
        while recording.game().pieces_locked < STACKED_PIECES {
            let Some(effect) = best_move_beside_well(&recording) else { break };
            play_placement(&mut recording, effect.placement);
        }
        if recording.game().pieces_locked < STACKED_PIECES {
            // The pieces of this seed could not be stacked without a hole.
            continue;
        }

        let after_combo = play_longest_combo(&recording, COMBO_LENGTH);
        if after_combo.game().pieces_locked == STACKED_PIECES + COMBO_LENGTH {
            full_combos += 1;
        }
        let listed_mistakes = review_replay(&after_combo.replay).listed_mistakes;
        assert!(listed_mistakes.is_empty(), "seed {seed}: {listed_mistakes:?}");
    }
    // The test would prove nothing if hardly any seed got as far as the combo.
    assert!(full_combos >= 3, "only {full_combos} seeds allowed the whole combo");
}
