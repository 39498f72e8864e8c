//! Checks the moves that the search chooses, in single positions and over whole games.
//!
//! A position is given as a queue, with the falling piece first, and as rows in which `X` is a block.
//! `start_game` returns a [`Player`], which wraps the game and takes its keys. Every search has the same
//! *budget*, which is the number of boards that it may evaluate.
//!
//! Of the rule sets, `MODERN` has hold, T-spins and five previews. `CLASSIC` has no hold or spins and one
//! preview. It is this program's own default, and not the NES rules.

use strum::VariantArray;

use super::{SMALL_BUDGET, T_SPIN_DOUBLE_SLOT, play_placement};
use crate::engine::{Objective, Placement, Position, Search, ShapeTable, Stack, Weights, find_keys};
use crate::game::mode::{DIG, ENDLESS, SPRINT, VERSUS};
use crate::game::rules::{CLASSIC, MODERN, SPACE};
use crate::game::tests::start_game;
use crate::game::{Game, Mode, Phase, Rules, Setup};
use crate::replay::Recording;
use crate::round::Player;

/// Returns all moves in a game, best first.
fn ranked_moves(game: &Game) -> Vec<Placement> {
    let position = Position::from_game(game).unwrap();
    let never_stop = || false;
    Search::new(ShapeTable::for_rules(game.rules), &position, SMALL_BUDGET).run(&never_stop).placements()
}

fn play_best_move(player: &mut Player) {
    let best = ranked_moves(&player.game)[0];
    let keys = find_keys(&player.game, best).unwrap();
    player.tap(keys);
}

/// Plays the best move with each piece, until `piece_count` pieces are placed or the game is over. No time
/// passes while a piece is falling.
fn record_self_play(rules: &'static Rules, mode: &'static Mode, seed: u64, piece_count: u32) -> Recording {
    let mut recording = Recording::new(Setup { rules, mode, seed, ..Setup::default() });
    while recording.game().pieces_locked < piece_count && !recording.game().is_over() {
        let best = ranked_moves(recording.game())[0];
        play_placement(&mut recording, best);
    }
    recording
}

/// Returns the final state of such a game with a fixed seed. The tests' limits on pieces and thresholds for
/// results are loose bounds on what the engine achieves with that seed.
fn game_after_self_play(rules: &'static Rules, mode: &'static Mode, piece_count: u32) -> Game {
    let seed = 3;
    record_self_play(rules, mode, seed, piece_count).game().clone()
}

#[test]
fn the_built_in_weights_survive_being_written_and_read_back() {
    // The engine scores a board as a weighted sum. It has one set of weights for each objective, such as
    // attacking or digging.
    for &objective in Objective::VARIANTS {
        let weights = Weights::built_in(objective);
        assert_eq!(Weights::parse(&weights.to_text()).as_ref(), Some(weights));
    }
}

#[test]
fn a_search_with_a_fixed_budget_plays_the_same_game_on_every_machine() {
    // The expected text is the line of a replay file that states the result, with a checksum of the board. It
    // was recorded from the engine. Update it only after the weights of the evaluation have been trained
    // again with `modoki tune`. Any other difference is a bug.
    let seed = 1;
    let piece_count = 40;
    let replay = record_self_play(&MODERN, &ENDLESS, seed, piece_count).to_replay_with_result();
    let result_line = replay.claimed_result.to_string();
    assert_eq!(result_line, "result state=playing ticks=0 score=13221 lines=12 pieces=40 board=d6bc2bf0");
}

#[test]
fn pieces_past_the_previews_do_not_affect_the_ranking() {
    // The first six pieces are the falling one and the five previews.
    let followed_by_ts = start_game(&MODERN, "SZOLJITTTT", &T_SPIN_DOUBLE_SLOT);
    let followed_by_os = start_game(&MODERN, "SZOLJIOOOO", &T_SPIN_DOUBLE_SLOT);
    assert_eq!(ranked_moves(&followed_by_ts.game), ranked_moves(&followed_by_os.game));
}

#[test]
fn the_search_takes_a_t_spin_double() {
    let mut player = start_game(&MODERN, "TOSZLJ", &T_SPIN_DOUBLE_SLOT);
    play_best_move(&mut player);
    assert_eq!(player.game.last_locked.unwrap().clear.title(), "T-spin double");
}

#[test]
fn the_search_uses_hold_to_empty_the_board() {
    let mut player = start_game(&MODERN, "SOSZSZ", &["XXXX..XXXX"; 2]);
    play_best_move(&mut player);
    assert!(player.game.board.stack().is_empty());
}

#[test]
fn the_search_clears_the_last_line_of_a_sprint_at_once() {
    let mut player = start_game(&MODERN, "S", &["XXXX..XXXX"]);
    player.game.mode = &SPRINT;
    player.game.goal = SPRINT.goal;
    // A sprint is 40 lines.
    player.game.lines = 39;
    play_best_move(&mut player);
    assert_eq!(player.game.phase, Phase::Won);
}

#[test]
fn the_search_cancels_incoming_garbage_that_would_end_the_game() {
    let mut player = start_game(&MODERN, "IOSZSZ", &["XXXXXXXXX."; 15]);
    player.game.mode = &VERSUS;
    let garbage_rows = 8;
    let hole_column = 0;
    player.game.receive_attack(garbage_rows, hole_column);
    play_best_move(&mut player);
    // Clearing four lines with the I cancels four rows.
    assert_eq!(player.game.incoming_garbage.row_count(), 4);
}

#[test]
fn the_search_leaves_out_placements_that_gravity_has_put_out_of_reach() {
    // The O must pass over this tower to reach the left wall, which it cannot once it has fallen two rows.
    let player = start_game(&CLASSIC, "O", &["..X......."; 17]);
    let leftmost_column = |fall_rows: u8| {
        let position =
            Position { rows_fallen_before_input: fall_rows, ..Position::from_game(&player.game).unwrap() };
        let placements_of_falling_piece =
            Search::new(ShapeTable::for_rules(&CLASSIC), &position, SMALL_BUDGET).first_placements();
        placements_of_falling_piece.iter().map(|placement| placement.x).min()
    };
    assert_eq!(leftmost_column(1), Some(0));
    assert_eq!(leftmost_column(2), Some(3));
}

#[test]
fn the_engine_finishes_a_sprint_with_few_spare_pieces() {
    // Forty lines take at least 100 pieces.
    let max_modern_pieces = 104;
    let max_classic_pieces = 110;
    assert_eq!(game_after_self_play(&MODERN, &SPRINT, max_modern_pieces).phase, Phase::Won);
    assert_eq!(game_after_self_play(&CLASSIC, &SPRINT, max_classic_pieces).phase, Phase::Won);
}

#[test]
fn the_engine_digs_out_all_garbage_within_70_pieces() {
    let max_pieces = 70;
    assert_eq!(game_after_self_play(&MODERN, &DIG, max_pieces).phase, Phase::Won);
}

#[test]
fn under_the_modern_rules_the_engine_prefers_clears_that_attack() {
    // Two hundred pieces are 80 lines, which would send only 80 rows if all were plain four-line clears.
    let piece_count = 200;
    assert!(game_after_self_play(&MODERN, &ENDLESS, piece_count).attack > 130);
}

#[test]
fn under_the_classic_rules_the_engine_scores_well_and_leaves_few_holes() {
    let piece_count = 300;
    let game = game_after_self_play(&CLASSIC, &ENDLESS, piece_count);
    assert!(game.score > 18_000);
    assert!(Stack::from_board(&game.board).count_covered_cells() < 4);
}

#[test]
fn under_the_space_rules_the_engine_survives_100_pieces() {
    // These rules are like the classic ones, but pieces come purely at random and only rotate clockwise.
    let piece_count = 100;
    assert!(!game_after_self_play(&SPACE, &ENDLESS, piece_count).is_over());
}

#[test]
fn the_engine_clears_lines_under_every_rule_set_whose_keys_act_at_once() {
    let seed = 1;
    let piece_count = 50;
    // Under the other rule sets a key waits for a tick, so the timing of the inputs would matter.
    for &rules in Rules::REGISTERED.iter().filter(|rules| rules.applies_keys_on_arrival()) {
        let recording = record_self_play(rules, &ENDLESS, seed, piece_count);
        // Fifty pieces are twenty lines' worth of cells.
        assert!(recording.game().lines >= 10, "{}", rules.name);
        assert!(!recording.game().is_over(), "{}", rules.name);
    }
}
