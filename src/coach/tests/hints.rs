//! Tests that the coach, the built-in adviser, is consistent. A *hint* suggests a move and states its
//! purpose. A *review* grades the moves of a whole game, and should find no mistake in one that followed the
//! hints.
//!
//! A move *covers* a cell if it leaves that cell empty with a block above it.

use super::{admits_covering_cells, hint_at_end, review_replay};
use crate::coach::HintRequester;
use crate::coach::effect::MoveEffect;
use crate::engine::tests::play_placement;
use crate::engine::{Position, ShapeTable};
use crate::game::Setup;
use crate::game::mode::SPRINT;
use crate::game::rules::MODERN;
use crate::replay::Recording;

#[test]
fn hints_rarely_cover_cells_say_so_when_they_do_and_pass_a_review() {
    const PIECE_COUNT: usize = 30;
    const MAX_COVERING_HINTS: usize = 5;

    let mut recording = Recording::new(Setup { rules: &MODERN, seed: 5, ..Setup::default() });
    let mut covering_hints = 0;
    for _ in 0..PIECE_COUNT {
        // The recording ends at the falling piece, so the hint is for that. Its best suggestion comes first.
        let mut hint = hint_at_end(&recording, HintRequester::Player).unwrap();
        let advice = hint.suggestions.remove(0);
        // The root node of a search holds the board as it is now.
        let board_before = Position::from_game(recording.game()).unwrap().root_node;
        let effect =
            MoveEffect::new(ShapeTable::for_rules(&MODERN), &board_before, advice.recommended_placement());

        let covers_cells = effect.newly_covered_cells.count() > 0;
        let mentions_covering = admits_covering_cells(&advice.purpose);
        assert_eq!(covers_cells, mentions_covering, "{advice:?}");
        if covers_cells {
            covering_hints += 1;
        }
        play_placement(&mut recording, advice.recommended_placement());
    }
    assert!(covering_hints <= MAX_COVERING_HINTS, "{covering_hints}");
    assert!(review_replay(&recording.replay).listed_mistakes.is_empty());
}

#[test]
fn following_the_hints_digs_out_of_the_holes_that_a_poor_move_every_few_pieces_makes() {
    const PIECES_PER_POOR_MOVE: u32 = 5;
    const POOR_MOVE_RANK: usize = 7;
    const TARGET_LINES: u32 = 20;

    let setup = Setup { rules: &MODERN, mode: &SPRINT, seed: 3, ..Setup::default() };
    let mut recording = Recording::new(setup);
    while recording.game().lines < TARGET_LINES {
        let hint = hint_at_end(&recording, HintRequester::CommandLine).expect("the game has not been lost");
        let is_poor_move = (recording.game().pieces_locked + 1).is_multiple_of(PIECES_PER_POOR_MOVE);
        let rank = if is_poor_move { POOR_MOVE_RANK.min(hint.suggestions.len() - 1) } else { 0 };
        play_placement(&mut recording, hint.suggestions[rank].recommended_placement());
    }
    assert!(!recording.game().is_over());
}
