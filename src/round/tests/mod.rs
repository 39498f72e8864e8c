//! Tests of rounds: garbage between two players, statistics, outcomes, match scores and names.
//!
//! A round is one game for each of its players, and a match is a series of rounds. `Round::new` with a versus
//! setup makes a round against a bot, but the tests press both players' keys themselves.
//!
//! A setup is given as a queue of piece letters and as board rows from top to bottom, in which `X` is a
//! filled cell and `.` an empty one. Garbage is the grey rows with which one player attacks the other, a quad
//! is a clear of four lines, and a finesse fault is a key press beyond the fewest that a placement needs.
//! Times are in ticks of 10 ms. `stack_rows_as_text` returns the rows of the stack only, also from the top.
//!
//! Of the rule sets, [`MODERN`] has hold, kicks and spins. [`CLASSIC`] is this program's plain default, which
//! has none of them. [`CONSOLE`] is a barer form of that, in which keys act only at fixed intervals.

mod league;

use super::Side::{First, Second};
use super::*;
use crate::game::Action::{self, *};
use crate::game::mode::{SPRINT, VERSUS};
use crate::game::rules::{CLASSIC, CONSOLE, MODERN};
use crate::game::tests::{custom_setup, start_game};
use crate::game::{Input, Phase, RankedBy, Setup, VersusRevision};

/// A row that is full except for its rightmost cell. A stack of them has a well for an upright I piece.
const ROW_WITH_WELL: &str = "XXXXXXXXX.";
/// The keys that drop an upright I piece into that well.
const QUAD: [Action; 3] = [RotateCw, ToRightWall, HardDrop];
/// Enough hard drops to stack pieces up to the top of the board, which loses the game.
const TOP_OUT: [Action; 30] = [HardDrop; 30];

fn versus_setup(queue: &str, rows: &[&str]) -> Setup {
    Setup { mode: &VERSUS, ..custom_setup(&MODERN, queue, rows) }
}

/// Creates a round between two humans who have the same level and key handling.
fn round_between_humans(setup: &Setup) -> Round {
    Round::between_humans(setup, setup.player_setup())
}

fn tap(round: &mut Round, side: Side, keys: &[Action]) {
    for &key in keys {
        round.apply(side, Event::Key(Input::Tap(key)));
    }
}

/// Returns the number of garbage rows that wait to rise, for the first player and for the second.
fn waiting_garbage(round: &Round) -> [u32; 2] {
    Side::BOTH.map(|side| round[side].game.incoming_garbage.row_count())
}

/// Taps the keys for one player, and returns the round's outcome. A round between humans is decided only when
/// a tick is declared finished, so that both players can still act in the same tick.
fn outcome_after(round: &mut Round, side: Side, keys: &[Action]) -> Option<Outcome> {
    tap(round, side, keys);
    round.finish_tick();
    round.outcome()
}

#[test]
fn attacks_that_cross_cancel_each_other_from_the_second_revision_of_versus() {
    let garbage = |rows| Some(Event::Garbage(rows));
    // The first player attacks with a quad and a back-to-back quad, and the second with one quad.
    for (versus_revision, expected) in
        [(VersusRevision::First, [garbage(4), garbage(9)]), (VersusRevision::Second, [None, garbage(5)])]
    {
        let setup = Setup { versus_revision, ..versus_setup("II", &[ROW_WITH_WELL; 9]) };
        let mut round = round_between_humans(&setup);
        tap(&mut round, First, &[QUAD, QUAD].concat());
        tap(&mut round, Second, &QUAD);
        let due_garbage =
            |round: &Round| Side::BOTH.map(|side| round[side].garbage_from(&round[side.other()]));
        assert_eq!(due_garbage(&round), expected);

        for (side, event) in Side::BOTH.into_iter().zip(expected) {
            if let Some(event) = event {
                round.apply(side, event);
            }
        }
        assert_eq!(due_garbage(&round), [None, None]);
    }
}

#[test]
fn an_attack_cancels_waiting_garbage_before_it_reaches_the_opponent() {
    let mut round = Round::new(&versus_setup("II", &[ROW_WITH_WELL; 9]));

    tap(&mut round, First, &QUAD);
    assert_eq!(waiting_garbage(&round), [0, 4]);
    tap(&mut round, Second, &QUAD);
    assert_eq!(waiting_garbage(&round), [0, 0]);
    // A back-to-back quad sends one more row as a bonus.
    tap(&mut round, Second, &QUAD);
    assert_eq!(waiting_garbage(&round), [5, 0]);

    assert_eq!(round[First].stats.key_presses, 3);
    assert_eq!(round[Second].stats.key_presses, 6);
}

/// Returns a round in which the first player has sent attacks of 4 and 5 rows, and the second player has
/// then dropped one piece without clearing a line.
fn round_after_two_attacks(setup: &Setup) -> Round {
    let mut round = Round::new(setup);
    tap(&mut round, First, &QUAD.repeat(2));
    tap(&mut round, Second, &[HardDrop]);
    round
}

#[test]
fn at_most_eight_garbage_rows_rise_after_one_piece() {
    let round = round_after_two_attacks(&versus_setup("II", &[ROW_WITH_WELL; 9]));
    assert_eq!(waiting_garbage(&round), [0, 1]);
    // The stack has the 9 rows of the setup, 1 for the flat I piece and 8 of garbage.
    assert_eq!(round[Second].game.stack_rows_as_text().len(), 18);
}

#[test]
fn a_players_board_can_be_reproduced_from_their_own_events_alone() {
    let setup = versus_setup("II", &[ROW_WITH_WELL; 9]);
    let round = round_after_two_attacks(&setup);

    let mut player = Player::new(&setup);
    for attack_rows in [4, 5] {
        player.apply(Event::Garbage(attack_rows));
    }
    player.tap([HardDrop]);

    assert_eq!(player.game.stack_rows_as_text(), round[Second].game.stack_rows_as_text());
}

#[test]
fn a_top_out_from_garbage_or_a_forfeit_makes_the_opponent_win() {
    for loser in Side::BOTH {
        for losing_event in [Event::Key(Input::Tap(HardDrop)), Event::Forfeit] {
            // The board has room for 40 rows. The 3 rows of garbage rise when the hard drop locks a piece,
            // and push this tower off the top.
            let mut round = Round::new(&versus_setup("O", &["X........."; 38]));
            round.apply(loser, Event::Garbage(3));
            round.apply(loser, losing_event);
            assert_eq!(round[loser].game.phase, Phase::Lost);
            assert_eq!(round[loser.other()].game.phase, Phase::Won);
        }
    }
}

#[test]
fn a_player_predicts_the_ticks_until_the_next_visible_change() {
    // The limit is beyond every change that is expected here.
    const MAX_TICKS: u32 = 150;
    let ticks_until_change = |player: &mut Player| player.ticks_until_change(MAX_TICKS);

    let mut falling = start_game(&CLASSIC, "T", &[]);
    assert_eq!(ticks_until_change(falling.run_ticks(4)), 26, "the piece falls a row at tick 30");

    let mut holding_left = start_game(&CLASSIC, "T", &[]);
    assert_eq!(ticks_until_change(holding_left.press(Left).run_ticks(4)), 11, "the key repeats at tick 15");

    let mut clearing = start_game(&CLASSIC, "O", &["XXXX..XXXX"]);
    assert_eq!(ticks_until_change(clearing.tap([HardDrop])), 20, "the line clear takes 20 ticks");

    // Under the console rules, a move can act only once in 15 ticks.
    let mut delayed_key = start_game(&CONSOLE, "T", &[]);
    assert_eq!(ticks_until_change(delayed_key.run_ticks(4).tap([Left])), 11, "the key only acts at tick 15");

    let mut resting = start_game(&MODERN, "T", &[]);
    assert_eq!(ticks_until_change(resting.tap([ToFloor])), 50, "the lock delay is 50 ticks");
}

#[test]
fn the_prediction_of_the_next_change_stops_at_its_limit() {
    let max_ticks = 7;
    assert_eq!(start_game(&MODERN, "T", &[]).ticks_until_change(max_ticks), max_ticks);
}

#[test]
fn each_key_beyond_the_fewest_is_a_finesse_fault() {
    // The columns are the queue, the keys tapped, the number of faults and, if there are any, the fewest keys
    // that would have done before the hard drop.
    let cases = [
        ("T", &[Left, Left, Left, HardDrop][..], 2, Some(&[ToLeftWall][..])),
        ("T", &[RotateCw, RotateCw, RotateCw, HardDrop], 2, Some(&[RotateCcw])),
        // A player who does not use the key that rotates 180 degrees is not expected to.
        ("T", &[RotateCw, RotateCw, HardDrop], 0, None),
        ("J", &[RotateCcw, RotateCcw, ToLeftWall, HardDrop], 0, None),
        ("T", &[Rotate180, HardDrop], 0, None),
        ("T", &[Rotate180, Left, Right, HardDrop], 2, Some(&[Rotate180])),
        ("S", &[RotateCw, Left, HardDrop], 1, Some(&[RotateCcw])),
        ("O", &[RotateCw, HardDrop], 1, Some(&[])),
        // Soft drops are not judged, nor are the keys used on a piece that then goes into hold.
        ("I", &[ToLeftWall, Right, SoftDrop, SoftDrop, HardDrop], 0, None),
        ("TO", &[Left, Right, Hold, HardDrop], 0, None),
    ];
    for (queue, taps, faults, shorter_sequence) in cases {
        let mut player = start_game(&MODERN, queue, &[]);
        player.tap(taps.to_vec());
        assert_eq!(player.stats.finesse_faults, faults, "{taps:?}");
        assert_eq!(player.stats.optimal_keys_after_fault, shorter_sequence, "{taps:?}");
        assert_eq!(player.stats.key_presses, taps.len() as u32, "{taps:?}");
    }
}

#[test]
fn a_key_held_until_the_piece_reaches_the_wall_counts_once() {
    let mut player = start_game(&MODERN, "T", &[]);
    let ticks_to_reach_wall = 30;
    player.press(Left).run_ticks(ticks_to_reach_wall).release(Left).tap([HardDrop]);
    assert_eq!(player.game.stack_rows_as_text()[1], "TTT.......");
    assert_eq!(player.stats.key_presses, 2);
    assert_eq!(player.stats.finesse_faults, 0);
}

#[test]
fn a_piece_slid_under_an_overhang_has_no_finesse_faults() {
    let mut player = start_game(&MODERN, "I", &["XX........", ".........X"]);
    player.tap([Right, Left, ToFloor, Left, Left, Left, HardDrop]);
    assert_eq!(player.game.stack_rows_as_text()[1], "IIII.....X");
    assert_eq!(player.stats.finesse_faults, 0);
}

#[test]
fn the_lead_over_another_game_compares_the_times_to_clear_as_many_lines() {
    let mut player = Player::new(&Setup { mode: &SPRINT, ..custom_setup(&MODERN, "O", &["XXXX..XXXX"; 2]) });
    let other_games_tick_of_each_line = [50, 70, 90];
    // The player clears two lines at tick 0, and the other game cleared its second line at tick 70.
    player.tap([HardDrop]);
    assert_eq!(player.stats.lead_over(&other_games_tick_of_each_line, RankedBy::Time), Some(70));
    assert_eq!(player.stats.lead_over(&[], RankedBy::Time), None);
}

#[test]
fn under_the_classic_rules_1_to_4_lines_send_0_1_2_and_4_garbage_rows() {
    const TICKS_TO_FINISH_LINE_CLEAR: u32 = 30;
    for (lines, garbage_rows) in [(1, 0), (2, 1), (3, 2), (4, 4)] {
        let rows = vec![ROW_WITH_WELL; lines];
        let mut round = round_between_humans(&Setup { mode: &VERSUS, ..custom_setup(&CLASSIC, "I", &rows) });
        // Under the classic rules, the I piece has to move down before it has room to stand upright.
        tap(&mut round, First, &[SoftDrop, SoftDrop, RotateCw, ToRightWall, HardDrop]);
        for _ in 0..TICKS_TO_FINISH_LINE_CLEAR {
            round.tick();
        }
        assert_eq!(round[First].game.lines, lines as u32);
        assert_eq!(round[First].game.garbage_sent, garbage_rows);
    }
}

/// Returns a race to four lines, which one [`QUAD`] completes.
fn race_for_time() -> Round {
    let goal_lines = 4;
    round_between_humans(&Setup {
        mode: &SPRINT,
        custom_goal: Some(goal_lines),
        ..custom_setup(&MODERN, "I", &[ROW_WITH_WELL; 5])
    })
}

#[test]
fn the_first_player_to_reach_the_goal_wins_a_race_for_time() {
    assert_eq!(outcome_after(&mut race_for_time(), Second, &QUAD), Some(Outcome::Won(Second)));
}

#[test]
fn a_top_out_loses_a_race_for_time() {
    assert_eq!(outcome_after(&mut race_for_time(), Second, &TOP_OUT), Some(Outcome::Won(First)));
}

#[test]
fn reaching_the_goal_in_the_same_tick_is_a_draw() {
    let mut race = race_for_time();
    tap(&mut race, First, &QUAD);
    assert_eq!(waiting_garbage(&race), [0, 0], "a race has no garbage");
    assert_eq!(outcome_after(&mut race, Second, &QUAD), Some(Outcome::Drawn));
}

#[test]
fn a_race_for_score_goes_on_after_a_top_out_until_the_other_player_is_ahead_or_ends_too() {
    // The default mode is endless, which two humans play for score.
    let mut race = round_between_humans(&custom_setup(&MODERN, "I", &[ROW_WITH_WELL; 5]));
    assert_eq!(outcome_after(&mut race, First, &TOP_OUT), None);
    // The second player ends with the same keys, and so with the same score.
    assert_eq!(outcome_after(&mut race.clone(), Second, &TOP_OUT), Some(Outcome::Drawn));
    assert_eq!(outcome_after(&mut race, Second, &QUAD), Some(Outcome::Won(Second)));
}

#[test]
fn a_draw_counts_for_nobody_and_a_rematch_keeps_the_matches_won() {
    let rounds_to_win = 2;
    let mut score = MatchScore::new(rounds_to_win);
    for outcome in [Outcome::Won(Second), Outcome::Drawn, Outcome::Won(First), Outcome::Won(Second)] {
        assert_eq!(score.winner(), None);
        score = score.after_round(Some(outcome));
    }
    assert_eq!(score.rounds_won, [1, 2]);
    assert_eq!(score.winner(), Some(Second));
    // The match is over, so the next round begins a rematch.
    let rematch_score = MatchScore { first_to: rounds_to_win, rounds_won: [0, 0], matches_won: [0, 1] };
    assert_eq!(score.for_next_round(), rematch_score);
}

#[test]
fn a_name_loses_extra_spaces_unsafe_characters_and_whatever_does_not_fit() {
    for (text, expected_name) in [
        ("  Zoë  O'Neil ", "Zoë O'Neil"),
        // This has a terminal escape sequence, a right-to-left override and punctuation that is not allowed.
        ("a\x1b]0;b\x07\u{202E}/c\\#", "a0bc"),
        // A name may be 16 columns wide, and each of these characters takes two.
        ("山田山田山田山田山田", "山田山田山田山田"),
        // Nothing is left of this text, so the second player gets their default name.
        ("\x1b", "friend"),
    ] {
        assert_eq!(PlayerName::for_second_player(text).as_str(), expected_name);
    }
}
