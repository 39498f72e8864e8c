//! Tests of how the coach (the part of the program that grades moves) judges a second attempt at a position
//! in which the player made a mistake. A [`Verdict`] is its judgement of one move, and a *review* has a
//! verdict for each move of a game.
//!
//! An attempt *solves* the position if the player can reach it, it does not end the game, it is not itself a
//! mistake, and its grade is better than that of the move in the game. No later moves of the game exist for
//! an attempt, so it is graded without them.
//!
//! A player's *habits* are their speed and their way of using the keys, as measured from the nearby pieces of
//! the game. They limit the placements that the player can reach.

use super::{record_taps, review_replay};
use crate::coach::judge::MoveJudge;
use crate::coach::pace::PlayerPace;
use crate::coach::reach::reachable_placements;
use crate::coach::{Grade, Mistake, Verdict};
use crate::engine::Placement;
use crate::game::rules::{CLASSIC, MODERN, NES};
use crate::game::tests::custom_setup;
use crate::game::{Action, Setup};
use crate::replay::Recording;
use crate::round::Player;

/// A [`Mistake`] stores the seed of its game's randomiser, which plays no part in judging an attempt.
const UNUSED_SEED: u64 = 0;

#[test]
fn an_attempt_that_ends_the_game_never_solves_the_position() {
    // A spike of blocks reaches up to where pieces spawn. Under `CLASSIC`, this program's default rules, they
    // spawn inside the visible board and not above it, so the spike is two rows shorter.
    let rows = [&["....X....."; 4][..], &["XXXXXXXXX."; 16]].concat();
    for start in [custom_setup(&MODERN, "JTOISZ", &rows), custom_setup(&CLASSIC, "JT", &rows[2..])] {
        // The mistake is to drop the first piece straight onto the spike.
        let review = review_replay(&record_taps(start.clone(), &[Action::HardDrop]).replay);
        let player = Player::new(&start);
        let mistake = Mistake {
            game_before: player.game.clone(),
            seed: UNUSED_SEED,
            habits: review.habits[0].clone(),
            verdict: review.verdicts[0].clone(),
        };

        let instant_pace = PlayerPace { reaction_ticks: 0, key_gap_ticks: 0, ..mistake.habits.pace };
        let with_hold = false;
        let mut fatal_attempts = 0;
        let mut solving_attempts = 0;
        for attempt in reachable_placements(&player.game, &instant_pace, with_hold) {
            let game_after = player.clone().tap(attempt.keys).game.clone();
            let verdict = mistake.judge(&game_after.last_locked.unwrap()).unwrap();
            assert_eq!(verdict.ends_game, game_after.is_over());
            if game_after.is_over() {
                assert!(!mistake.is_solved_by(&verdict), "{verdict:?}");
                fatal_attempts += 1;
            } else if mistake.is_solved_by(&verdict) {
                solving_attempts += 1;
            }
        }
        assert!(fatal_attempts > 0);
        assert!(solving_attempts > 0);
    }
}

#[test]
fn an_nes_attempt_does_not_solve_the_position_if_gravity_would_have_prevented_it() {
    // At level 19 the I falls too fast to get over a stack of this height to the empty column on the right.
    let mut recording = Recording::new(Setup { level: 19, ..custom_setup(&NES, "OIT", &["XXXXXXXXX."; 11]) });
    while recording.game().pieces_locked < 2 {
        recording.tick();
    }
    let review = review_replay(&recording.replay);
    let index_of_i = 1;
    let mistake = Mistake {
        game_before: recording.replay.played_pieces().nth(index_of_i).unwrap().game_before,
        seed: UNUSED_SEED,
        habits: review.habits[index_of_i].clone(),
        // The move in the game is given the worst grade, so that a good attempt can fail only by being out of
        // reach.
        verdict: Verdict { grade: Grade::Blunder, ..review.verdicts[index_of_i].clone() },
    };
    let judge = MoveJudge::new(&mistake.game_before, &mistake.habits).unwrap();

    let spawned_i = judge.lookahead.position.falling_piece;
    // `orientation` counts clockwise rotations, and `y` counts rows up from the floor.
    let upright_in_empty_column = Placement { orientation: 1, x: 9, y: 0, ..spawned_i };
    let unreachable_attempt = judge.verdict_without_later_moves(upright_in_empty_column);
    // A sound move has a good grade and does not end the game.
    assert!(unreachable_attempt.is_sound());
    assert!(!mistake.is_solved_by(&unreachable_attempt));

    let best_reachable_attempt = judge.verdict_without_later_moves(judge.best_move());
    assert!(!mistake.is_out_of_reach(&best_reachable_attempt));
}
