//! Tests of the screens on which the player only watches: a replay, and the demo.

use super::harness::{TestHome, play_lost_game};
use crate::app::GameChoice;
use crate::app::screens::{DemoScreen, WatchScreen};
use crate::game::mode::{ENDLESS, VERSUS};
use crate::game::rules::MODERN;
use crate::game::{Action, Setup};
use crate::replay::{Recording, Replay};
use crate::round::Opponent;

#[test]
fn a_replay_shows_its_keys_and_how_far_it_has_got() {
    let replay = play_lost_game("lost", &ENDLESS).to_replay_with_result();
    let mut session = TestHome::new().open_boxed(|app| WatchScreen::open(replay, app));
    session.press("home . . .");
    session.check_screen("watch");
    session.press("end");
    session.assert_shows("Game over");
}

#[test]
fn a_replay_of_a_match_says_where_its_keys_are() {
    let setup = Setup { rules: &MODERN, mode: &VERSUS, ..Setup::default() };
    let mut recording = Recording::new(Replay { opponent: Some(Opponent::Bot(3)), ..Replay::from(setup) });
    for _ in 0..3 {
        recording.tap(Action::HardDrop);
        recording.tick();
    }
    let mut session =
        TestHome::new().open_boxed(|app| WatchScreen::open(recording.to_replay_with_result(), app));
    session.press("home .");
    session.check_screen("watch_match");
    session.press("?");
    session.assert_shows("go back or forward one piece");
}

#[test]
fn the_demo_says_how_fast_the_computer_plays() {
    let mut session =
        TestHome::new().open(|app| DemoScreen::new(GameChoice { seed: Some(1), ..app.game_choice }, app));
    session.press("space up");
    session.check_screen("demo");
}
