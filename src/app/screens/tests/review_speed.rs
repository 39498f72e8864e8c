//! Tests of the review's Speed tab, and of the review of a game that has no timing.

use std::ops::RangeInclusive;

use super::harness::{Session, TestHome, record_for};
use crate::app::screens::review::{GameReport, ReviewScreen};
use crate::coach::FumenReplay;
use crate::coach::sample_games::{Script, review_with_misdrops};
use crate::fumen::{self, FumenDocument};
use crate::replay::{Recording, Replay, Timeline};
use crate::store::Record;
use crate::view::Size;

/// Opens the review of a game whose mistakes are taken to be these `misdrops`.
pub fn open_review(home: &TestHome, replay: Replay, misdrops: &[RangeInclusive<usize>]) -> Session {
    let review = review_with_misdrops(&replay, misdrops);
    let report = GameReport::new(review, Timeline::new(replay, &|_done, _total| true), &home.store);
    home.open(|_app| ReviewScreen::new(report))
}

/// Opens the Speed tab of a sprint with a pause at piece 3, a fault at piece 6 and a misdrop at piece 10. The
/// best run took half a second for every piece.
fn open_sprint(home: &TestHome) -> Session {
    let with_id =
        |script: Script, id: &str| Recording::new(Replay { id: Some(id.to_owned()), ..script.to_sprint() });
    let best = with_id(Script::default().flat(20, 50), "best");
    // Without splits in its record, those of the best run must come from its replay.
    home.save_game_with_record(&best, Record { splits: Vec::new(), custom: false, ..record_for(&best) });
    let script = Script::default().flat(2, 40).wait(200).flat(3, 40).piece(&["left"; 4], 55).flat(4, 40);
    let game = with_id(script.flat(5, 60).flat(5, 40), "game");
    home.save_game(&game);
    let mut session = open_review(home, game.replay, &[9..=14]);
    session.click("Speed");
    session
}

#[test]
fn the_speed_tab_has_the_splits_against_the_best_run_and_the_time_lost_to_each_cause() {
    let home = TestHome::new();
    let mut session = open_sprint(&home);
    session.assert_shows("+1.50");
    session.assert_shows("misdrop, 3.0 s to fix");
    session.check_screen("review_speed_sprint");
    session.press("c");
    session.assert_shows("Seconds per piece");
}

#[test]
fn each_delay_opens_on_its_board_and_escape_returns_to_the_tab() {
    let home = TestHome::new();
    let mut session = open_sprint(&home);
    session.press("enter");
    session.assert_shows("You waited 2.4 s before your");
    session.press("down down");
    session.assert_shows("Fewer keys:");
    session.assert_shows("Your keys: ←, ←, ←, ←");
    session.check_screen("review_speed_fault");
    session.press("esc");
    session.assert_shows("Pace in pieces per second");
}

#[test]
fn a_misdrop_shows_its_repair_and_leads_to_the_mistake() {
    let home = TestHome::new();
    let mut session = open_sprint(&home);
    session.press("down enter");
    session.assert_shows("It took 5 pieces and 3.0 s");
    session.assert_shows("at piece 15");
    session.press("enter");
    session.assert_shows("You took 0.4 s");
}

#[test]
fn a_click_on_a_split_selects_no_delay() {
    let home = TestHome::new();
    let mut session = open_sprint(&home);
    let screen_before = session.screen_text();
    session.click("+1.50");
    assert_eq!(session.screen_text(), screen_before);
}

#[test]
fn a_game_without_timing_has_no_speed_anywhere() {
    let home = TestHome::new();
    let code = fumen::export(&Script::default().flat(7, 50).to_replay(""));
    let replay = FumenReplay::new(&FumenDocument::parse(&code).unwrap()).unwrap().replay;
    let mut session = open_review(&home, replay, &[]);
    session.size = Size::new(120, 60);
    for keys in ["c", "tab", "tab", "?"] {
        session.press(keys);
        let text = session.screen_text().to_lowercase();
        for word in ["speed ", "pieces/s", "keys/piece", "finesse", "pause", "you took"] {
            assert!(!text.contains(word), "{word} in\n{text}");
        }
    }
}
