//! Tests that a mistake and the bad moves that follow from it are listed as one *incident*.
//!
//! A mistake's *damage* is the cells that it leaves empty with a block above them.

use super::scripted_players::{CAREFUL_PLAYER, ScriptedPlayer};
use super::{record_taps, review_replay};
use crate::coach::misdrop::Misdrop;
use crate::coach::{Damage, Review};
use crate::game::Action::{self, *};
use crate::game::Setup;
use crate::game::mode::{ENDLESS, VERSUS};
use crate::game::rules::{CLASSIC, MODERN};
use crate::game::tests::custom_setup;

/// Reviews a game of O pieces, which are placed with these keys and a hard drop each.
fn review_o_pieces(rows: &[&str], moves: &[&[Action]]) -> Review {
    let keys: Vec<Action> = moves.iter().flat_map(|keys| [keys, &[HardDrop][..]].concat()).collect();
    review_replay(&record_taps(custom_setup(&CLASSIC, &"O".repeat(30), rows), &keys).replay)
}

/// A board with a gap for an O in the middle, which an O that is moved one column to the left covers.
const GAP_FOR_O: [&str; 3] = ["XXXX..XXXX", "XXXX..XXXX", ".XXXXXXXXX"];

#[test]
fn a_misdrop_and_the_pieces_piled_on_it_are_one_entry() {
    let review = review_o_pieces(&GAP_FOR_O, &[&[Left], &[], &[Left]]);
    assert!(review.verdicts[..2].iter().all(|verdict| verdict.is_mistake()));
    assert_eq!(review.all_mistakes(), [0]);
    assert_eq!(review.incidents[0].pieces, 0..=2);
}

#[test]
fn misdrops_in_different_places_are_separate_entries_but_one_repair() {
    let rows = ["X....X....", "X....X...."];
    let review = review_o_pieces(&rows, &[&[ToLeftWall], &[Right]]);
    let mut mistakes = review.all_mistakes();
    mistakes.sort();
    assert_eq!(mistakes, [0, 1]);
    let misdrops = Misdrop::list(&review.incidents, review.verdicts.len());
    assert_eq!(misdrops, [Misdrop { pieces: 0..=1, is_repaired: false, later_misdrop_count: 1 }]);
}

#[test]
fn a_mistake_on_a_high_stack_is_listed_if_the_game_was_not_lost() {
    let text = "modoki replay 6\nrules league\nmode dig\nseed 248\n\
        10 cw\n10 cw\n10 left\n10 drop\n20 cw\n20 cw\n20 cw\n20 drop\n\
        30 cw\n30 cw\n30 cw\n30 right\n30 right\n30 right\n30 drop\n";
    let review = review_replay(&crate::replay::parse(text).unwrap());
    assert!(review.verdicts[2].is_mistake());
    assert!(review.incident_of(2).is_some());
}

#[test]
fn damage_that_stays_is_a_misdrop_that_lasts_until_the_end_of_the_game() {
    let review = review_o_pieces(&GAP_FOR_O, &[&[Left], &[ToLeftWall], &[ToRightWall], &[ToLeftWall]]);
    assert_eq!(review.incident_of(0).unwrap().damage, Damage::NeverRepaired);
    let misdrops = Misdrop::list(&review.incidents, review.verdicts.len());
    assert_eq!(misdrops, [Misdrop { pieces: 0..=3, is_repaired: false, later_misdrop_count: 0 }]);
}

#[test]
fn every_incident_starts_with_a_mistake_and_no_two_share_a_piece() {
    let player = ScriptedPlayer { misdrop_percent: 8, careless_percent: 5, ..CAREFUL_PLAYER };
    let max_pieces = 100;
    let mut repair_count = 0;
    for seed in 0..4 {
        let game = player.play(Setup { seed, ..Setup::default() }, max_pieces);
        let review = review_replay(&game.recording.replay);
        for incident in &review.incidents {
            assert!(review.verdicts[incident.blamed_piece].is_mistake());
            assert_eq!(*incident.pieces.start(), incident.blamed_piece);
            for piece in incident.pieces.clone() {
                assert_eq!(review.incident_of(piece), Some(incident));
            }
            if let Damage::RepairedBy(piece) = incident.damage {
                assert!(piece > incident.blamed_piece);
                repair_count += 1;
            }
        }
    }
    assert!(repair_count >= 4, "only {repair_count} repairs were checked");
}

#[test]
fn pieces_that_are_dropped_in_order_to_give_up_a_round_of_versus_are_not_listed() {
    let mistakes_in = |mode| {
        let keys = [&[ToLeftWall][..], &[HardDrop; 20]].concat();
        let recording = record_taps(Setup { rules: &MODERN, mode, ..Setup::default() }, &keys);
        review_replay(&recording.replay).all_mistakes()
    };
    assert!(mistakes_in(&VERSUS).is_empty());
    assert!(!mistakes_in(&ENDLESS).is_empty());
}
