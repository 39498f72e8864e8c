use super::Side::*;
use super::*;
use crate::game::Action::{self, *};
use crate::game::mode::{SPRINT, VERSUS};
use crate::game::rules::{CLASSIC, CONSOLE, MODERN};
use crate::game::tests::{setup, start};
use crate::game::{Input, Phase, RankedBy, Setup};

const QUAD: [Action; 3] = [Cw, Rightmost, Drop];

fn versus(queue: &str, rows: &[&str]) -> Setup {
    Setup { mode: &VERSUS, ..setup(&MODERN, queue, rows) }
}

/// Gives the rows that then wait at each seat.
fn tap(round: &mut Round, side: Side, keys: &[Action]) -> [u32; 2] {
    for &key in keys {
        round.apply(side, Event::Key(Input::Tap(key)));
    }
    Side::BOTH.map(|side| round[side].game.incoming.rows())
}

#[test]
fn an_attack_cancels_first_and_the_rest_waits_at_the_other_board_whichever_sends_it() {
    let mut round = Round::new(&versus("II", &["XXXXXXXXX."; 9]));
    assert_eq!(tap(&mut round, First, &QUAD), [0, 4]);
    assert_eq!(tap(&mut round, Second, &QUAD), [0, 0]);
    assert_eq!(tap(&mut round, Second, &QUAD), [5, 0]);
    assert_eq!(Side::BOTH.map(|side| round[side].tally.keys), [3, 6]);
}

#[test]
fn eight_rows_rise_after_a_piece_that_clears_nothing_and_a_seat_replays_from_its_own_events() {
    let setup = versus("II", &["XXXXXXXXX."; 9]);
    let mut round = Round::new(&setup);
    tap(&mut round, First, &QUAD.repeat(2));
    assert_eq!(tap(&mut round, Second, &[Drop]), [0, 1]);
    let (rows, mut alone) = (round[Second].game.rows(), Seat::new(&setup));
    for count in [4, 5] {
        alone.apply(Event::Garbage(count));
    }
    assert_eq!((alone.play([Drop]).rows(), rows.len()), (rows.clone(), 18));
}

#[test]
fn a_block_pushed_past_the_hidden_rows_or_a_forfeit_loses_and_the_other_wins() {
    for side in Side::BOTH {
        for event in [Event::Key(Input::Tap(Drop)), Event::Forfeit] {
            let mut round = Round::new(&versus("O", &["X........."; 38]));
            round.apply(side, Event::Garbage(3));
            round.apply(side, event);
            assert_eq!([side, side.other()].map(|side| round[side].game.phase), [Phase::Lost, Phase::Won]);
        }
    }
}

#[test]
fn a_seat_knows_how_long_nothing_will_change() {
    let sleep = |seat: &mut Seat| seat.ticks_until_change(150);
    assert_eq!(sleep(start(&CLASSIC, "T", &[]).wait(4)), 26, "a fall");
    assert_eq!(sleep(start(&CLASSIC, "T", &[]).press(Left).wait(4)), 11, "a repeat");
    assert_eq!(sleep(start(&CLASSIC, "O", &["XXXX..XXXX"]).play([Drop])), 20, "the end of a clear");
    assert_eq!(sleep(start(&CONSOLE, "T", &[]).wait(4).play([Left])), 11, "a pending key");
    assert_eq!(sleep(start(&MODERN, "T", &[]).play([Floor])), 50, "a lock");
    assert_eq!(start(&MODERN, "T", &[]).ticks_until_change(7), 7, "the limit");
}

#[test]
fn faults_are_the_keys_beyond_the_fewest() {
    let cases = [
        ("T", &[Left, Left, Left, Drop][..], 2, Some(&[Leftmost][..])),
        ("T", &[Cw, Cw, Cw, Drop], 2, Some(&[Ccw])),
        ("T", &[Cw, Cw, Drop], 0, None),
        ("J", &[Ccw, Ccw, Leftmost, Drop], 0, None),
        ("T", &[Half, Drop], 0, None),
        ("T", &[Half, Left, Right, Drop], 2, Some(&[Half])),
        ("S", &[Cw, Left, Drop], 1, Some(&[Ccw])),
        ("O", &[Cw, Drop], 1, Some(&[])),
        ("I", &[Leftmost, Right, Down, Down, Drop], 0, None),
        ("TO", &[Left, Right, Hold, Drop], 0, None),
    ];
    for (queue, taps, faults, shorter) in cases {
        let tally = start(&MODERN, queue, &[]).play(taps.to_vec()).tally.clone();
        assert_eq!((tally.faults, tally.shorter_keys, tally.keys), (faults, shorter, taps.len() as u32));
    }
}

#[test]
fn a_key_held_to_the_wall_is_one_key() {
    let mut seat = start(&MODERN, "T", &[]);
    seat.press(Left).wait(30).release(Left).play([Drop]);
    assert_eq!((seat.tally.keys, seat.tally.faults, seat.rows()[1].as_str()), (2, 0, "TTT......."));
}

#[test]
fn a_tuck_is_not_judged() {
    let mut seat = start(&MODERN, "I", &["XX........", ".........X"]);
    seat.play([Right, Left, Floor, Left, Left, Left, Drop]);
    assert_eq!((seat.tally.faults, seat.rows()[1].as_str()), (0, "IIII.....X"));
}

#[test]
fn the_lead_compares_the_same_line() {
    let mut seat = Seat::new(&Setup { mode: &SPRINT, ..setup(&MODERN, "O", &["XXXX..XXXX"; 2]) });
    let tally = &seat.play([Drop]).tally;
    assert_eq!([&[50, 70, 90][..], &[]].map(|best| tally.lead_over(best, RankedBy::Time)), [Some(70), None]);
}

fn between_people(setup: &Setup) -> Round {
    Round::between_people(setup, setup.personal())
}

fn outcome_after(round: &mut Round, side: Side, keys: &[Action]) -> Option<Outcome> {
    tap(round, side, keys);
    round.close_tick();
    round.outcome()
}

#[test]
fn rules_with_no_attack_of_their_own_send_0_1_2_and_4_rows() {
    for (lines, rows) in [(1, 0), (2, 1), (3, 2), (4, 4)] {
        let mut round =
            between_people(&Setup { mode: &VERSUS, ..setup(&CLASSIC, "I", &vec!["XXXXXXXXX."; lines]) });
        tap(&mut round, First, &[Down, Down, Cw, Rightmost, Drop]);
        (0..30).for_each(|_| round.tick());
        assert_eq!((round[First].game.lines, round[First].game.outgoing), (lines as u32, rows));
    }
}

#[test]
fn a_race_for_time_goes_to_the_first_at_the_goal_and_a_top_out_loses_it() {
    let race = between_people(&Setup { mode: &SPRINT, goal: Some(4), ..versus("I", &["XXXXXXXXX."; 5]) });
    assert_eq!(outcome_after(&mut race.clone(), Second, &QUAD), Some(Outcome::Won(Second)));
    assert_eq!(outcome_after(&mut race.clone(), Second, &[Drop; 30]), Some(Outcome::Won(First)));
    let mut level = race.clone();
    assert_eq!(tap(&mut level, First, &QUAD), [0, 0]);
    assert_eq!(outcome_after(&mut level, Second, &QUAD), Some(Outcome::Drawn));
}

#[test]
fn a_race_for_score_goes_on_until_one_has_ended_and_the_other_is_ahead() {
    let mut race = between_people(&setup(&MODERN, "I", &["XXXXXXXXX."; 5]));
    assert_eq!(outcome_after(&mut race, First, &[Drop; 30]), None);
    assert_eq!(outcome_after(&mut race.clone(), Second, &[Drop; 30]), Some(Outcome::Drawn));
    assert_eq!(outcome_after(&mut race, Second, &QUAD), Some(Outcome::Won(Second)));
}

#[test]
fn a_draw_counts_for_nobody_and_a_rematch_keeps_the_matches_won() {
    let mut series = Series::first_to(2);
    for outcome in [Outcome::Won(Second), Outcome::Drawn, Outcome::Won(First), Outcome::Won(Second)] {
        assert_eq!(series.winner(), None);
        series = series.after(Some(outcome));
    }
    assert_eq!((series.wins, series.winner()), ([1, 2], Some(Second)));
    assert_eq!(series.going_on(), Series { first_to: 2, wins: [0, 0], matches: [0, 1] });
}

#[test]
fn a_name_is_cut_to_its_columns_and_holds_no_code_or_path() {
    for (given, kept) in [
        ("  Zoë  O'Neil ", "Zoë O'Neil"),
        ("a\x1b]0;b\x07\u{202E}/c\\#", "a0bc"),
        ("山田山田山田山田山田", "山田山田山田山田"),
        ("\x1b", "friend"),
    ] {
        assert_eq!(Name::of_friend(given).as_str(), kept);
    }
}
