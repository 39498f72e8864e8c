//! Tests of how the coach (the part of the program that grades moves) judges another attempt at a position
//! in which the player made a mistake.
//!
//! The coach's *answer* is its own line from that position, and the *aim* is what that line achieves. Most
//! tests supply the answer themselves, so that they do not depend on which of several good lines the coach
//! prefers.
//!
//! A player's *habits* are their speed and their way of using the keys, as measured from the nearby pieces of
//! the game. They limit the placements that the player can reach.

use super::{record_taps, review_replay};
use crate::coach::judge::MoveJudge;
use crate::coach::pace::PlayerPace;
use crate::coach::reach::reachable_placements;
use crate::coach::retry_aim::PlayedLine;
use crate::coach::{Aim, AttemptOutcome, Failure, Grade, Mistake, RetryAttempt, Solution};
use crate::engine::{Placement, ShapeTable};
use crate::game::mode::{SPRINT, VERSUS};
use crate::game::rules::{CLASSIC, MODERN, NES};
use crate::game::tests::custom_setup;
use crate::game::{Action, Clear, Game, PieceKind, Setup, Spin};
use crate::replay::{Recording, Replay};
use crate::round::Player;

/// A [`Mistake`] stores the seed of its game's randomiser, which plays no part in judging an attempt.
const UNUSED_SEED: u64 = 0;

/// A board on which two O pieces, in either order, prepare a quad in the last column.
const QUAD_BOARD: [&str; 5] = ["XXX.......", "XXXXX.....", "XXXXX.....", "XXXXXXXXX.", "XXXXXXXXX."];
const LEFT_O: Placement = flat(PieceKind::O, 5, 2);
const RIGHT_O: Placement = flat(PieceKind::O, 7, 2);
const I_IN_WELL: Placement = upright_i(9, 0);
const QUAD_LINE: [Placement; 3] = [LEFT_O, RIGHT_O, I_IN_WELL];

/// Returns a piece in its spawn orientation, with its corner in column `x` and `y` rows above the floor.
const fn flat(kind: PieceKind, x: u8, y: u8) -> Placement {
    Placement { kind, orientation: 0, x, y, spin: Spin::None }
}

const fn upright_i(x: u8, y: u8) -> Placement {
    Placement { orientation: 1, ..flat(PieceKind::I, x, y) }
}

/// Returns the first move of `replay` as a blunder, so that no attempt fails for being no better.
fn first_move_as_mistake(replay: &Replay) -> Mistake {
    let review = review_replay(replay);
    let mut verdict = review.verdicts[0].clone();
    verdict.grade = Grade::Blunder;
    let game_before = replay.played_pieces().next().unwrap().game_before;
    Mistake { game_before, seed: UNUSED_SEED, habits: review.habits[0].clone(), verdict }
}

/// Returns the mistake of dropping the first piece of `setup` where it spawns.
fn misdrop(setup: Setup) -> Mistake {
    first_move_as_mistake(&record_taps(setup, &[Action::HardDrop]).replay)
}

fn with_answer(mut mistake: Mistake, answer: &[Placement]) -> Mistake {
    mistake.verdict.advice.placements = answer.to_vec();
    mistake.verdict.advice.pieces_until_payoff = answer.len();
    mistake
}

fn missed_quad_setup() -> Mistake {
    with_answer(misdrop(custom_setup(&MODERN, "OOIJLTSZ", &QUAD_BOARD)), &QUAD_LINE)
}

fn place(attempt: &mut RetryAttempt, placement: Placement) {
    assert_eq!(attempt.outcome, None, "the attempt ended before {placement:?}");
    let mut game = attempt.position().clone();
    let piece = ShapeTable::for_rules(game.rules).to_piece(placement);
    assert!(game.board.fits(&piece), "{placement:?}");
    let has_pressed_hold = false;
    game.place_without_rising_garbage(piece, placement.spin, has_pressed_hold);
    attempt.place(&game.last_locked.unwrap(), has_pressed_hold);
}

fn attempt_with(mistake: &Mistake, placements: &[Placement]) -> RetryAttempt {
    let mut attempt = RetryAttempt::new(mistake);
    for &placement in placements {
        place(&mut attempt, placement);
    }
    attempt
}

fn solved(solution: Solution) -> Option<AttemptOutcome> {
    Some(AttemptOutcome::Solved(solution))
}

fn failed(failure: Failure, move_index: usize) -> Option<AttemptOutcome> {
    Some(AttemptOutcome::Failed { failure, move_index })
}

/// Returns whether `line` meets the aim that `answer` sets, when both are played from `setup`.
fn achieves_as_much(setup: &Setup, answer: &[Placement], line: &[Placement]) -> bool {
    let game = Game::new(setup);
    let mut played = PlayedLine::starting_from(&game);
    for &placement in line {
        played.play(placement, played.needs_hold(placement));
    }
    Aim::achieved_by(&game, answer).unwrap().is_met_by(&played)
}

#[test]
fn an_attempt_goes_on_until_the_point_of_the_answer_is_made() {
    let mistake = missed_quad_setup();
    let mut attempt = attempt_with(&mistake, &[LEFT_O, RIGHT_O]);
    assert_eq!(attempt.piece_count, 3);
    assert_eq!(attempt.aim.as_ref().unwrap().describe(), "score a quad");
    place(&mut attempt, I_IN_WELL);
    assert_eq!(attempt.outcome, solved(Solution::CoachLine));
}

#[test]
fn the_same_clear_by_another_line_solves_the_position() {
    let attempt = attempt_with(&missed_quad_setup(), &[RIGHT_O, LEFT_O, I_IN_WELL]);
    assert_eq!(attempt.outcome, solved(Solution::EquallyGood));
}

#[test]
fn an_attempt_stops_at_its_first_mistake_and_judges_it_on_the_board_that_the_player_made() {
    // This O rests on the first one and covers the well. On the coach's board it would be in mid-air.
    let o_over_well = flat(PieceKind::O, 8, 4);
    let attempt = attempt_with(&missed_quad_setup(), &[RIGHT_O, o_over_well]);
    assert_eq!(attempt.outcome, failed(Failure::Mistake, 1));
    assert!(attempt.moves[1].verdict.flaw.is_some());
}

#[test]
fn repeating_the_move_of_the_game_fails_at_once() {
    let mistake = missed_quad_setup();
    let attempt = attempt_with(&mistake, &[mistake.verdict.played_move]);
    assert_eq!(attempt.outcome, failed(Failure::SameAsInGame, 0));
}

#[test]
fn a_right_start_does_not_excuse_a_last_piece_that_passes_up_the_aim() {
    let mistake = missed_quad_setup();
    let i_on_top_of_stack = flat(PieceKind::I, 3, 4);
    let outcome = attempt_with(&mistake, &[LEFT_O, RIGHT_O, i_on_top_of_stack]).outcome;
    assert!([failed(Failure::Mistake, 2), failed(Failure::MissesAim, 2)].contains(&outcome), "{outcome:?}");
}

#[test]
fn the_line_of_the_answer_is_never_called_a_mistake() {
    let o_over_well = flat(PieceKind::O, 8, 4);
    let line = [RIGHT_O, o_over_well];
    let attempt = attempt_with(&with_answer(missed_quad_setup(), &line), &line);
    assert_eq!(attempt.outcome, solved(Solution::CoachLine));
    assert!(attempt.moves[1].verdict.flaw.is_none());
}

#[test]
fn a_sound_line_with_another_plan_solves_the_position() {
    // The answer takes the I out of hold. This player does not use hold, so their best line has no quad.
    let setup = Setup { hold: Some(PieceKind::I), ..custom_setup(&MODERN, "OOOOOOOOO", &QUAD_BOARD) };
    let mut mistake = misdrop(setup);
    mistake.habits.uses_hold = false;
    let best_move = |game: &Game| {
        let judge = MoveJudge::new(game, &mistake.habits).unwrap();
        let any_move = game.piece().map(|piece| Placement::from_piece(&piece, Spin::None)).unwrap();
        judge.verdict_without_later_moves(any_move).advice.recommended_placement()
    };
    let starts_on_left = best_move(&mistake.game_before) == LEFT_O;
    let answer = if starts_on_left { [RIGHT_O, LEFT_O, I_IN_WELL] } else { QUAD_LINE };

    let mut attempt = RetryAttempt::new(&with_answer(mistake.clone(), &answer));
    for _ in answer {
        let placement = best_move(attempt.position());
        place(&mut attempt, placement);
    }
    assert_eq!(attempt.outcome, solved(Solution::OtherPlan));
}

#[test]
fn a_clear_that_leaves_more_holes_than_the_answer_does_not_meet_the_aim() {
    let setup = custom_setup(&MODERN, "OOIOOOOO", &QUAD_BOARD);
    let o_on_floor = flat(PieceKind::O, 4, 0);
    let o_with_holes = flat(PieceKind::O, 2, 1);
    let answer = [&QUAD_LINE[..], &[flat(PieceKind::O, 8, 0)]].concat();
    assert!(achieves_as_much(&setup, &answer, &[&QUAD_LINE[..], &[o_on_floor]].concat()));
    assert!(!achieves_as_much(&setup, &answer, &[&QUAD_LINE[..], &[o_with_holes]].concat()));
}

#[test]
fn a_quad_is_as_good_as_a_t_spin_double_for_attack_but_not_for_points() {
    let rows = ["XXXXXXXXX."; 5];
    let solo = custom_setup(&MODERN, "IOOOOOO", &rows);
    let uses_hold = false;
    let game = Game::new(&solo);
    let mut quad = PlayedLine::starting_from(&game);
    quad.play(I_IN_WELL, uses_hold);
    let quad_clear = quad.game.last_locked.unwrap().clear;
    let t_spin_double = Clear { lines: 2, spin: Spin::Full, points: 1200, attack: 4, ..quad_clear };
    let aim = Aim::Score { clears: vec![t_spin_double], max_holes: 0 };
    assert!(!aim.is_met_by(&quad));

    let mut quad_in_versus = PlayedLine::starting_from(&Game::new(&Setup { mode: &VERSUS, ..solo }));
    quad_in_versus.play(I_IN_WELL, uses_hold);
    assert!(aim.is_met_by(&quad_in_versus));
}

#[test]
fn a_repair_is_met_by_any_line_that_leaves_no_more_holes() {
    let setup = custom_setup(&MODERN, "OOOOOOO", &["XXXXXX....", "X.XXXXXXXX"]);
    let o_at = |x| flat(PieceKind::O, x, 1);
    let answer = [o_at(6), o_at(8)];
    assert_eq!(Aim::achieved_by(&Game::new(&setup), &answer).unwrap().describe(), "leave no holes");
    assert!(achieves_as_much(&setup, &answer, &[o_at(8), o_at(6)]));
    assert!(!achieves_as_much(&setup, &answer, &[o_at(8), flat(PieceKind::O, 0, 2)]));
}

#[test]
fn the_end_of_a_race_is_met_by_any_clear_that_reaches_the_goal() {
    let setup =
        Setup { mode: &SPRINT, custom_goal: Some(2), ..custom_setup(&MODERN, "OOIJLTSZ", &QUAD_BOARD) };
    assert_eq!(Aim::achieved_by(&Game::new(&setup), &QUAD_LINE), Some(Aim::Finish));
    assert!(achieves_as_much(&setup, &QUAD_LINE, &[LEFT_O, I_IN_WELL]));
    assert!(!achieves_as_much(&setup, &QUAD_LINE, &[LEFT_O, RIGHT_O]));
}

#[test]
fn waiting_garbage_stays_through_an_attempt_until_a_clear_cancels_it() {
    let setup = Setup { mode: &VERSUS, ..custom_setup(&MODERN, "OOIJLTSZ", &QUAD_BOARD) };
    let mut mistake = with_answer(misdrop(setup), &QUAD_LINE);
    let hole_column = 0;
    mistake.game_before.receive_attack(6, hole_column);
    let mut attempt = attempt_with(&mistake, &[LEFT_O, RIGHT_O]);
    assert_eq!(attempt.position().incoming_garbage.row_count(), 6);
    place(&mut attempt, I_IN_WELL);
    assert_eq!(attempt.position().incoming_garbage.row_count(), 2);
}

#[test]
fn an_attempt_that_ends_the_game_never_solves_the_position() {
    // A spike of blocks reaches up to where pieces spawn. Under `CLASSIC`, this program's default rules, they
    // spawn inside the visible board and not above it, so the spike is two rows shorter.
    let rows = [&["....X....."; 4][..], &["XXXXXXXXX."; 16]].concat();
    for start in [custom_setup(&MODERN, "JTOISZ", &rows), custom_setup(&CLASSIC, "JT", &rows[2..])] {
        let mut mistake = misdrop(start.clone());
        mistake.verdict.advice.pieces_until_payoff = 1;
        let player = Player::new(&start);

        let instant_pace = PlayerPace { reaction_ticks: 0, key_gap_ticks: 0, ..mistake.habits.pace };
        let with_hold = false;
        let mut fatal_attempts = 0;
        let mut solving_attempts = 0;
        for inputs in reachable_placements(&player.game, &instant_pace, with_hold) {
            let game_after = player.clone().tap(inputs.keys).game.clone();
            let mut attempt = RetryAttempt::new(&mistake);
            attempt.place(&game_after.last_locked.unwrap(), with_hold);
            assert_eq!(attempt.moves[0].verdict.ends_game, game_after.is_over());
            let is_solved = matches!(attempt.outcome.unwrap(), AttemptOutcome::Solved(_));
            if game_after.is_over() {
                assert!(!is_solved, "{:?}", inputs.placement);
                fatal_attempts += 1;
            } else if is_solved {
                solving_attempts += 1;
            }
        }
        assert!(fatal_attempts > 0);
        assert!(solving_attempts > 0);
    }
}

/// Returns the mistake of letting the first piece fall at level 19 of the NES rules, on to a stack whose last
/// column is empty. At a height of 11 rows, an I falls too fast to get there.
fn nes_misdrop(queue: &str, height: usize) -> Mistake {
    let mut recording =
        Recording::new(Setup { level: 19, ..custom_setup(&NES, queue, &vec!["XXXXXXXXX."; height]) });
    while recording.game().pieces_locked < 2 {
        recording.tick();
    }
    // The first piece of a game waits before it falls, so the second is the one that is retried.
    let review = review_replay(&recording.replay);
    let mut verdict = review.verdicts[1].clone();
    verdict.grade = Grade::Blunder;
    let game_before = recording.replay.played_pieces().nth(1).unwrap().game_before;
    Mistake { game_before, seed: UNUSED_SEED, habits: review.habits[1].clone(), verdict }
}

#[test]
fn an_nes_attempt_does_not_solve_the_position_if_gravity_would_have_prevented_it() {
    let mistake = nes_misdrop("OIT", 11);
    let best_reachable_move = mistake.verdict.advice.recommended_placement();
    let mistake = with_answer(mistake, &[flat(PieceKind::I, 0, 11)]);

    let unreachable_attempt = attempt_with(&mistake, &[I_IN_WELL]);
    // A sound move has a good grade and does not end the game.
    assert!(unreachable_attempt.moves[0].verdict.is_sound());
    assert_eq!(unreachable_attempt.outcome, failed(Failure::OutOfReach, 0));

    let mistake = with_answer(mistake, &[I_IN_WELL]);
    assert!(!attempt_with(&mistake, &[best_reachable_move]).moves[0].is_out_of_reach);
}

#[test]
fn reach_also_matters_for_the_later_pieces_of_an_nes_attempt() {
    for (height, is_out_of_reach) in [(4, false), (14, true)] {
        let o_at_left = flat(PieceKind::O, 0, height as u8);
        let answer = [o_at_left, upright_i(2, height as u8)];
        let attempt =
            attempt_with(&with_answer(nes_misdrop("OOIT", height), &answer), &[o_at_left, I_IN_WELL]);
        assert_eq!(attempt.outcome == failed(Failure::OutOfReach, 1), is_out_of_reach, "{height} rows");
    }
}
