//! Tests of how hints and reviews treat *perfect clears*, which empty the board.
//!
//! The *coach* gives a hint for the falling piece, and in a *review* it gives a verdict on each move of a
//! game. The *purpose* of its advice is the phrase that tells the player what the move is good for. A
//! review's *accuracy* is a percentage, which is 100 if no move was penalised.

use super::{record_taps, review_replay};
use crate::coach::{Grade, HintRequester, Review, hint};
use crate::engine::Stack;
use crate::engine::perfect_clear::{AllowedMoves, Field, Pattern};
use crate::engine::tests::play_placement;
use crate::game::mode::PRACTICE;
use crate::game::rules::{CLASSIC, MODERN};
use crate::game::tests::{custom_setup, parse_rows};
use crate::game::{Action, Board, PieceKind, Rules, Setup};
use crate::replay::Recording;

/// A board that five pieces can clear. `X` is a block, and the last row lies on the floor.
const BOARD: [&str; 4] = ["XX.....XXX", "XXX.....XX", "XXX....XXX", "XXXX......"];

/// Returns a sample of the queues of six different pieces with which the solver can clear [`BOARD`].
fn solvable_queues(rules: &'static Rules) -> Vec<Vec<PieceKind>> {
    let any_six_of_a_bag: Pattern = "*p6".parse().unwrap();
    let stack = Stack::from_board(&Board::new(&parse_rows(&BOARD)));
    // The field is the four rows that the solver has to fill.
    let field = Field::at_default_height(&stack).unwrap();
    let moves = AllowedMoves { rules, hold: true, rotate_180: true };
    let never_stop = || false;
    // A prime step spreads the sample over the 5,040 queues.
    const SAMPLE_STEP: usize = 199;
    let sample = (0..any_six_of_a_bag.queue_count())
        .step_by(SAMPLE_STEP)
        .map(|number| any_six_of_a_bag.nth_queue(number));
    sample.filter(|queue| moves.solve_queue(field, queue, &never_stop).is_some()).collect()
}

fn follow_hints_until_board_is_empty(rules: &'static Rules, queue: &[PieceKind]) -> Recording {
    let setup = Setup { mode: &PRACTICE, ..custom_setup(rules, &PieceKind::letters(queue), &BOARD) };
    let mut recording = Recording::new(setup);
    // A hint also runs a general search for good moves. That is stopped at once, to show that the perfect
    // clear is found without its help.
    let stop_at_once = || true;
    while !recording.game().board.stack().is_empty() {
        let hint =
            hint(&recording.replay, recording.round.first_player(), HintRequester::Player, &stop_at_once)
                .unwrap();
        let advice = &hint.suggestions[0];
        assert!(advice.purpose.contains("perfect clear"), "{queue:?}: {}", advice.purpose);
        play_placement(&mut recording, advice.recommended_placement());
    }
    recording
}

#[test]
fn hints_lead_to_every_perfect_clear_within_the_previews_and_the_review_finds_no_fault() {
    // The coach sees all six pieces of a queue only if there are five previews.
    let is_suitable = |rules: &Rules| rules.scoring.rewards_perfect_clears() && rules.previews >= 5;
    for &rules in Rules::REGISTERED.iter().filter(|rules| is_suitable(rules)) {
        let queues = solvable_queues(rules);
        assert!(queues.len() >= 12, "only {} queues are tested under {}", queues.len(), rules.name);
        for queue in queues {
            let recording = follow_hints_until_board_is_empty(rules, &queue);
            assert_eq!(recording.game().pieces_locked, 5, "{queue:?}");
            assert_eq!(review_replay(&recording.replay).accuracy(), Some(100), "{queue:?}");
        }
    }
}

/// Reviews a game of one move, which drops a J at the left wall. That makes no hole, but it gives up the
/// perfect clear that J, O and J would have made in the gap on the right.
fn review_missed_perfect_clear(rules: &'static Rules) -> Review {
    let setup = custom_setup(rules, "JOJSZS", &["XXXX......"; 2]);
    review_replay(&record_taps(setup, &[Action::ToLeftWall, Action::HardDrop]).replay)
}

#[test]
fn a_missed_perfect_clear_is_pointed_out_but_is_not_a_mistake() {
    let review = review_missed_perfect_clear(&MODERN);
    let first_piece = 0;
    assert_eq!(review.missed_perfect_clear(), Some(first_piece));
    assert!(review.listed_mistakes.is_empty());
    assert_eq!(review.accuracy(), Some(100));

    let verdict = &review.verdicts[0];
    // As in chess, an inaccuracy is one grade milder than a mistake.
    assert_eq!(verdict.grade, Grade::Inaccuracy);
    assert_eq!(verdict.reason().unwrap(), "misses a perfect clear");
    assert_eq!(verdict.advice.purpose, "leads to a perfect clear in three pieces");
}

#[test]
fn a_missed_perfect_clear_is_not_pointed_out_under_rules_that_give_nothing_for_it() {
    // `CLASSIC`, this program's own default rule set, has no bonus for a perfect clear.
    let review = review_missed_perfect_clear(&CLASSIC);
    assert_eq!(review.missed_perfect_clear(), None);
    assert!(review.listed_mistakes.is_empty());
}
