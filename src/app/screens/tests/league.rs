//! Tests of what the play screen shows under the `league` rules: spins of other pieces than the T, the
//! back-to-back chain with its surge, and garbage that cannot rise yet.

use std::time::Duration;

use super::harness::{Session, TestHome};
use crate::app::hud;
use crate::app::screens::PlayScreen;
use crate::game::imported::ImportedRules;
use crate::game::mode::VERSUS;
use crate::game::rules::LEAGUE;
use crate::game::tests::custom_setup;
use crate::game::tests::league::S_SPIN_DOUBLE_SLOT;
use crate::game::{ClearStreak, Setup};
use crate::replay::Replay;
use crate::round::{Opponent, Player, Round};
use crate::view::tests::default_appearance;

const COUNTDOWN: Duration = Duration::from_millis(1500);
/// This is longer than any call-out.
const A_WHILE: Duration = Duration::from_secs(3);

fn start(home: &TestHome, game: impl Into<Replay>) -> Session {
    let mut session = home.open(|app| PlayScreen::new(game.into(), app));
    // The game's clock began at the real time. A pause restarts it at the session's own.
    session.press("esc esc");
    session
}

fn in_chain(difficult_clears: u32, queue: &str, rows: &[&str]) -> Setup {
    Setup {
        streak: ClearStreak { consecutive_clears: 0, difficult_clears },
        ..custom_setup(&LEAGUE, queue, rows)
    }
}

#[test]
fn a_spin_is_named_after_its_piece_and_the_chain_stays_on_the_screen_with_its_surge() {
    let home = TestHome::new();
    let mut session = start(&home, in_chain(4, "S", &S_SPIN_DOUBLE_SLOT));
    session.assert_shows("B2B ×3");
    session.assert_does_not_show("SURGE");

    session.press("z right shift+down z space");
    session.assert_shows("S-SPIN DOUBLE");
    session.check_screen("league_spin");
    session.wait(A_WHILE);
    session.assert_does_not_show("S-SPIN");
    session.assert_shows("B2B ×4 SURGE 4");
}

#[test]
fn a_surge_is_announced_and_its_garbage_is_shaded_until_it_can_rise() {
    let home = TestHome::new();
    let setup = Setup { mode: &VERSUS, ..in_chain(8, "I", &["LLL....LLL", "LLLLLLLLL."]) };
    let mut session = start(&home, Replay { opponent: Some(Opponent::Bot(1)), ..Replay::from(setup) });
    session.wait(COUNTDOWN);
    session.press("space");
    session.assert_shows("SURGE SENT");
    session.assert_shows("+7 garbage");

    // Each attack that can rise has one of these at its top.
    let ready_attack_count = |session: &Session| session.screen_text().matches('▆').count();
    session.wait(Duration::from_millis(300));
    session.check_screen("league_surge");
    assert_eq!(ready_attack_count(&session), 0);
    session.wait(Duration::from_millis(50));
    assert_eq!(ready_attack_count(&session), 3);
}

#[test]
fn an_imported_game_shows_a_surge_only_if_it_had_one() {
    for (has_surge, expected) in [(false, "B2B ×7"), (true, "B2B ×7 SURGE 7")] {
        let rules = ImportedRules { hidden_rows: LEAGUE.hidden_rows, has_surge };
        let round = Round::imported(vec![Player::new_imported(&in_chain(8, "", &[]), rules)]);
        let callouts = hud::scene(&round, None, &default_appearance()).callouts;
        assert_eq!(callouts.iter().map(|callout| callout.note.text.as_str()).collect::<Vec<_>>(), [expected]);
    }
}
