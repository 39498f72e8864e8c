//! Tests of how garbage arrives, is cancelled and rises.

use jiff::Timestamp;

use super::super::events::IncomingAttack;
use super::super::garbage::Garbage;
use super::*;
use crate::import::tests::tetrio_builder::CONFIRMATION_FRAMES;

/// This seed's first numbers are 0.007, 0.800, 0.116, 0.567, 0.832, 0.397, 0.138, 0.222 and 0.655.
const SEED: i64 = 1002;
const BEFORE_NEWER_HOLE_RULE: &str = "2025-05-06T18:59:59Z";
const WITH_NEWER_HOLE_RULE: &str = "2025-05-06T19:00:00Z";
/// By this frame every confirmed attack is ready.
const LATE_FRAME: f64 = 1000.0;

fn attack(id: u64, rows: u32) -> IncomingAttack {
    IncomingAttack { id, rows, acknowledged: None, hole_column: None }
}

/// Returns the garbage of a player for whom attacks of these sizes wait, all confirmed in frame 0.
fn waiting<'a>(options: &'a Options, date: &str, sizes: &[u32]) -> Garbage<'a> {
    let mut garbage = Garbage::new(&options.garbage, SEED, Some(date.parse::<Timestamp>().unwrap()));
    for (id, &rows) in (1..).zip(sizes) {
        garbage.receive(attack(id, rows));
        garbage.confirm(id, 0);
    }
    garbage
}

#[test]
fn the_hole_changes_as_the_messiness_and_the_date_say() {
    let holes =
        |changes: Value, date: &str| waiting(&options(changes), date, &[2, 2]).take_rising_rows(LATE_FRAME);
    assert_eq!(holes(json!({}), WITH_NEWER_HOLE_RULE), [0, 0, 5, 5]);
    assert_eq!(holes(json!({}), BEFORE_NEWER_HOLE_RULE), [0, 0, 5, 5]);
    assert_eq!(holes(json!({"messiness_change": 0}), WITH_NEWER_HOLE_RULE), [0, 0, 0, 0]);
    assert_eq!(holes(json!({"messiness_inner": 1}), WITH_NEWER_HOLE_RULE), [0, 1, 8, 2]);
    assert_eq!(holes(json!({"messiness_inner": 1}), BEFORE_NEWER_HOLE_RULE), [0, 1, 1, 6]);
}

#[test]
fn cancelling_a_whole_attack_draws_a_hole_only_under_the_newer_rule() {
    let options = options(json!({}));
    for (date, hole) in [(BEFORE_NEWER_HOLE_RULE, 0), (WITH_NEWER_HOLE_RULE, 8)] {
        let mut garbage = waiting(&options, date, &[1, 2]);
        garbage.attack(2, 1);
        assert_eq!(garbage.take_rising_rows(LATE_FRAME), [hole], "{date}");
    }
}

#[test]
fn no_more_rows_rise_at_once_than_the_cap() {
    for (changes, counts) in [(json!({}), [8, 3]), (json!({"garbagecap": 6}), [6, 5])] {
        let options = options(changes);
        let mut garbage = waiting(&options, WITH_NEWER_HOLE_RULE, &[5, 6]);
        assert_eq!([(); 2].map(|()| garbage.take_rising_rows(LATE_FRAME).len()), counts);
    }
}

#[test]
fn attacks_rise_in_the_order_of_their_confirmations_once_they_have_waited() {
    let options = options(json!({}));
    let mut garbage = waiting(&options, WITH_NEWER_HOLE_RULE, &[]);
    for id in 1..=3 {
        garbage.receive(IncomingAttack { hole_column: Some(id as usize), ..attack(id, 1) });
    }
    garbage.confirm(3, 10);
    garbage.confirm(2, 11);
    assert!(garbage.take_rising_rows(29.0).is_empty());
    assert_eq!(garbage.take_rising_rows(30.0), [3]);
    assert_eq!(garbage.take_rising_rows(LATE_FRAME), [2]);
    // The attack that is not confirmed cannot rise, but it can be cancelled.
    garbage.attack(1, 1);
    assert_eq!(garbage.waiting_rows(), 0);
}

#[test]
fn an_attack_is_offset_against_those_that_crossed_it() {
    let options = options(json!({}));
    let rows_left = |acknowledged: Option<u64>| {
        let mut garbage = waiting(&options, WITH_NEWER_HOLE_RULE, &[1]);
        // The first attack only cancels, and so has no number.
        for rows in [1, 2, 4] {
            garbage.attack(rows, 1);
        }
        [2, 3].map(|id| garbage.receive(IncomingAttack { acknowledged, ..attack(id, 5) }))
    };
    assert_eq!(rows_left(Some(0)), [0, 4]);
    assert_eq!(rows_left(Some(1)), [1, 5]);
    assert_eq!(rows_left(Some(2)), [5, 5]);
    assert_eq!(rows_left(None), [5, 5]);
}

#[test]
fn the_opener_phase_doubles_cancelling_and_was_once_a_piece_shorter() {
    let options = options(json!({"openerphase": 14}));
    let rows_left = |date: &str| {
        [13, 14, 15].map(|piece_number| {
            let mut garbage = waiting(&options, date, &[5]);
            garbage.attack(2, piece_number);
            garbage.waiting_rows()
        })
    };
    assert_eq!(rows_left("2025-02-16T00:00:00Z"), [1, 1, 3]);
    assert_eq!(rows_left("2025-02-15T23:59:59Z"), [1, 3, 3]);
}

#[test]
fn the_opener_phase_needs_as_many_rows_waiting_as_were_sent() {
    let options = options(json!({"openerphase": 14}));
    let rows_left = |waiting_rows: u32| {
        let mut garbage = waiting(&options, WITH_NEWER_HOLE_RULE, &[]);
        // The extra power of this attack is not sent.
        garbage.attack(4, 1);
        garbage.receive(attack(1, waiting_rows));
        garbage.attack(1, 2);
        garbage.waiting_rows()
    };
    assert_eq!([3, 4].map(rows_left), [2, 2]);
}

fn is_rise(step: &Step) -> bool {
    matches!(step, Step::Rise { .. })
}

#[test]
fn garbage_waits_a_frame_longer_after_a_piece_that_locks_by_itself() {
    // Either piece locks in frame 52.
    let confirmed_at =
        |frame: u32| TetrioGame::new(SEED_TJS).attack_at(frame - CONFIRMATION_FRAMES, 1, 0).at(52.0);
    let after_hard_drop = |frame| simulate(confirmed_at(frame).tap("hardDrop")).count(is_rise);
    let after_delay = |frame| simulate(confirmed_at(frame).options(json!({"g": 1}))).count(is_rise);
    assert_eq!([31, 32, 33].map(after_hard_drop), [1, 1, 0]);
    assert_eq!([31, 32, 33].map(after_delay), [1, 0, 0]);
}

#[test]
fn no_garbage_rises_after_a_line_clear() {
    let game = TetrioGame::new(SEED_ITS).attack_at(0, 3, 0);
    let rows = ["XXX....XXX", "XXXXXXXXX."];
    assert_eq!(simulate_on(&rows, game.clone().place(".")).count(is_rise), 0);
    assert_eq!(simulate_on(&rows, game.place(". .")).count(is_rise), 3);
}
