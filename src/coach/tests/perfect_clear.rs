//! Perfect clears in hints and reviews.

use super::reviewed;
use crate::coach::{Grade, HintRequester, hint};
use crate::engine::Stack;
use crate::engine::perfect_clear::{AllowedMoves, Field, Pattern};
use crate::engine::tests::play_placement;
use crate::game::mode::PRACTICE;
use crate::game::rules::{CLASSIC, MODERN};
use crate::game::tests::custom_setup;
use crate::game::{Action, Board, PieceKind, Rules, Setup};
use crate::replay::Recording;

const BOARD: [&str; 4] = ["XX.....XXX", "XXX.....XX", "XXX....XXX", "XXXX......"];

#[test]
fn following_the_hints_solves_every_perfect_clear_in_sight_and_the_review_finds_no_fault() {
    for &rules in Rules::REGISTERED.iter().filter(|rules| rules.scoring.rewards_perfect_clears()) {
        follow_hints_to_perfect_clears(rules);
    }
}

fn follow_hints_to_perfect_clears(rules: &'static Rules) {
    let (pattern, mut solved) = ("*p6".parse::<Pattern>().unwrap(), 0);
    for queue in (0..pattern.queue_count()).step_by(199).map(|number| pattern.nth_queue(number)) {
        let start = Setup { mode: &PRACTICE, ..custom_setup(rules, &PieceKind::letters(&queue), &BOARD) };
        let field = Field::at_default_height(&Stack::from_board(&Board::new(&start.rows))).unwrap();
        if (AllowedMoves { rules, hold: true, rotate_180: true })
            .solve_queue(field, &queue, &|| false)
            .is_none()
        {
            continue;
        }
        let mut recording = Recording::new(start);
        while !recording.game().board.stack().is_empty() {
            let advice = hint(&recording.replay, recording.round.first(), HintRequester::Player, &|| true)
                .unwrap()
                .placements
                .remove(0);
            assert!(advice.purpose.contains("perfect clear"), "{queue:?}: {}", advice.purpose);
            play_placement(&mut recording, advice.sequence[0]);
        }
        assert_eq!(
            (recording.game().pieces_locked, reviewed(&recording.replay).accuracy()),
            (5, Some(100)),
            "{queue:?}"
        );
        solved += 1;
    }
    assert!(solved >= 12, "{} {solved}", rules.name);
}

#[test]
fn a_perfect_clear_that_a_clean_move_gives_up_is_named_but_is_no_mistake() {
    for (rules, is_named) in [(&MODERN, true), (&CLASSIC, false)] {
        let mut recording = Recording::new(custom_setup(rules, "JOJSZS", &["XXXX......"; 2]));
        for action in [Action::ToLeftWall, Action::HardDrop] {
            recording.tap(action);
        }
        let review = reviewed(&recording.replay);
        assert_eq!(
            (review.missed_perfect_clear(), &review.listed_mistakes),
            (is_named.then_some(0), &vec![])
        );
        if is_named {
            let verdict = &review.verdicts[0];
            assert_eq!(
                (verdict.grade, verdict.reason().unwrap().as_str()),
                (Grade::Inaccuracy, "a perfect clear was there")
            );
            assert_eq!(verdict.advice.purpose, "leads to a perfect clear in three pieces");
            assert_eq!(review.accuracy(), Some(100));
        }
    }
}
