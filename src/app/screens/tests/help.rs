//! Tests of the help, as the menu and the help key open it.

use super::harness::TestHome;
use super::menu::{MENU_TEXT, open_menu_over, start_game};
use crate::app::screens::{HelpScreen, ScreenHelp, terms};
use crate::config::{Command, ConfigChange, ONE_PLAYER_BINDINGS};
use crate::game::rules::{CLASSIC, CONSOLE, MODERN};
use crate::terminal::Key;
use crate::view::{MIN_WINDOW_SIZE, Size};

const OPEN_HELP_FROM_MENU: &str = "home up up up enter";

#[test]
fn every_tab_fits() {
    let home = TestHome::new();
    let mut session = home.open(|_| HelpScreen::new(&MODERN));
    for name in ["help_how_to_play", "help_keys", "help_rules", "help_modes", "help_words"] {
        session.check_screen(name);
        session.press("right");
    }
}

#[test]
fn the_help_about_a_screen_has_its_keys_the_keys_of_the_piece_and_its_terms() {
    let home = TestHome::new();
    let help = ScreenHelp::new("Exercise", "Clear the board.", &[("r", "try again")]);
    let help = help.with_terms(&[terms::HOLE]).with_piece_keys(&CLASSIC);
    let mut session = home.open(|_| HelpScreen::about_screen(help));
    session.check_screen("help_about_screen");

    session.size = Size::new(80, 50);
    session.assert_shows("↑ or x");
    session.assert_shows("Hole");
    // The screen has its own keys in place of those of a game, and classic rules have no hold.
    session.assert_does_not_show("restart");
    session.assert_does_not_show("hold");
}

#[test]
fn the_help_key_pauses_a_game_opens_the_help_and_closes_it_again() {
    let home = TestHome::new();
    let mut session = start_game(&home);
    session.press("?");
    session.assert_shows("This screen");
    session.size = Size::new(80, 50);
    for text in ["hard drop", "pause and open the menu", "restart", "hint"] {
        session.assert_shows(text);
    }
    assert!(!session.has_wake_up_planned());
    session.press("?");
    session.assert_does_not_show("This screen");
    assert!(!session.has_exited());
}

#[test]
fn f1_opens_and_closes_the_help_if_the_question_mark_is_bound() {
    let home = TestHome::new();
    let mut session = open_menu_over(&home, |choice| choice);
    let hint = ONE_PLAYER_BINDINGS.iter().find(|binding| binding.command == Command::ShowHint).unwrap();
    session.app().change_config(ConfigChange::Bind(hint, Key::from_name("?").unwrap()));
    session.press("f1");
    session.check_screen("help_about_menu");
    session.press("f1");
    session.assert_shows(MENU_TEXT);
}

#[test]
fn the_keys_are_those_of_the_game_and_not_of_rules_that_were_only_moved_over() {
    let home = TestHome::new();
    let mut session = open_menu_over(&home, |choice| choice);
    session.press("down enter down ? right right");
    session.assert_shows("UNDER CLASSIC RULES");
    session.press("esc esc");
    session.press(OPEN_HELP_FROM_MENU);
    session.click("Keys");
    session.assert_shows("UNDER CLASSIC RULES");
    session.assert_does_not_show("hold");
}

#[test]
fn under_console_rules_down_drops_to_the_floor_and_up_rotates_left() {
    let home = TestHome::new();
    let mut session = home.open(|_| HelpScreen::new(&CONSOLE));
    session.press("tab");
    assert_eq!(session.row_with("drop the piece to the floor"), session.row_with(" ↓  "));
    assert_eq!(session.row_with("rotate left"), session.row_with("↑ or z"));
    for missing in ["soft drop", "hard drop", "hint"] {
        session.assert_does_not_show(missing);
    }
}

#[test]
fn the_text_scrolls_to_its_end_and_back_in_the_smallest_window() {
    let home = TestHome::new();
    let mut session = home.open(|_| HelpScreen::new(&CLASSIC));
    session.size = MIN_WINDOW_SIZE;
    session.press("shift+tab");
    session.assert_shows("Accuracy");
    session.press("end");
    let last_meaning = terms::ALL.last().unwrap().meaning;
    session.assert_shows(last_meaning.split(' ').next_back().unwrap());
    session.assert_does_not_show("Accuracy");
    let last_page = session.screen_text();
    session.press("up");
    assert_ne!(session.screen_text(), last_page);
    session.press("home");
    session.assert_shows("Accuracy");
}
