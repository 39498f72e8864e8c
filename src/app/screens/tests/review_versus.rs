//! Tests of the review's Versus tab.

use super::harness::TestHome;
use super::review_speed::open_review;
use crate::coach::sample_games::{Script, round_lost_to_spike};
use crate::view::{ColourDepth, Size};

#[test]
fn the_versus_tab_compares_both_players_and_shows_the_cause_of_a_defeat() {
    let home = TestHome::new();
    let mut session = open_review(&home, round_lost_to_spike(), &[]);
    session.assert_shows("You lost to a spike of 22 lines");
    session.click("ATTACK");
    session.check_screen("review_versus_spike");
    session.press("enter");
    session.assert_shows("Garbage waiting: 14");
}

#[test]
fn the_two_stacks_differ_without_colour() {
    let home = TestHome::new();
    let mut session = open_review(&home, round_lost_to_spike(), &[]);
    session.click("Versus");
    session.assert_does_not_show("ooo");
    session.app().display_capabilities.colour_depth = ColourDepth::Mono;
    session.assert_shows("ooo");
}

#[test]
fn the_smallest_window_has_every_statistic() {
    let home = TestHome::new();
    let mut session = open_review(&home, round_lost_to_spike(), &[]);
    session.click("Versus");
    session.size = Size::new(22, 12);
    for text in ["PPS", "APM", "Received", "Cleared"] {
        session.assert_shows(text);
    }
}

#[test]
fn the_versus_tab_says_what_is_unknown_after_a_disconnection() {
    let home = TestHome::new();
    let opponent = Script::for_opponent().flat(2, 50).event("gone");
    let mut session =
        open_review(&home, Script::default().flat(4, 50).against(opponent).to_network_round(), &[]);
    session.click("Versus");
    session.check_screen("review_versus_disconnected");
}

#[test]
fn a_single_player_game_has_no_versus_tab() {
    let home = TestHome::new();
    open_review(&home, Script::default().flat(2, 50).to_sprint(), &[]).assert_does_not_show("Versus");
}
