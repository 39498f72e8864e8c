//! Tests of the pause menu, which is also the main menu, and of the ways from it to other screens and back.
//!
//! A *drill* shows the positions in which the player made mistakes in saved games, and asks for a better move
//! in each.

use super::harness::{PIECES_IN_SHORT_GAME, Session, TestHome, play_game, play_lost_game};
use crate::app::screens::PlayScreen;
use crate::game::mode::ENDLESS;

/// The keys that open the menu's second page, Coach, which has the screens that help the player to improve.
/// Its item is the fifth above Quit, which is the last.
const OPEN_COACH_PAGE: &str = "end up up up up up enter";

/// Starts a game with the default settings, and pauses it.
fn open_menu(home: &TestHome) -> Session {
    let mut session = home.open(|app| PlayScreen::new(app.game_choice.new_game(), app));
    session.press("esc");
    session
}

#[test]
fn unfinished_games_are_offered_only_if_there_are_any() {
    let home = TestHome::new();
    open_menu(&home).assert_does_not_show("Unfinished");

    let game_id = "unfinished";
    let unfinished_game = play_game(game_id, &ENDLESS, PIECES_IN_SHORT_GAME);
    home.save_game(&unfinished_game);
    open_menu(&home).assert_shows("Unfinished");
}

#[test]
fn esc_leads_from_the_coach_page_to_the_main_page_and_from_there_to_the_game() {
    let home = TestHome::new();
    let mut session = open_menu(&home);
    session.press(OPEN_COACH_PAGE);
    session.assert_shows("COACH");

    session.press("esc");
    session.assert_shows("PAUSED");

    session.press("esc");
    session.assert_does_not_show("PAUSED");
}

#[test]
fn a_drill_of_past_mistakes_goes_back_to_the_menu_if_there_is_no_game() {
    let home = TestHome::new();
    let mut session = open_menu(&home);
    session.press(OPEN_COACH_PAGE);
    // The page starts with Train, Review and Drill.
    session.press("down down enter");
    session.assert_shows("There is no game to drill yet.");
    session.assert_shows("COACH");
}

#[test]
fn a_drill_of_past_mistakes_reviews_a_saved_game_and_asks_for_a_better_move() {
    let home = TestHome::new();
    let game_id = "lost";
    home.save_game(&play_lost_game(game_id, &ENDLESS));
    let mut session = open_menu(&home);
    session.press(OPEN_COACH_PAGE);
    // The page starts with Train, Review and Drill.
    session.press("down down enter");
    session.assert_shows("Find a better");
}
