//! Tests of the main menu, and of the ways from it to other screens and back.

use std::time::Duration;

use super::harness::{PIECES_IN_SHORT_GAME, Session, TestHome, play_game, play_lost_game, record_for};
use crate::app::GameChoice;
use crate::app::screens::PlayScreen;
use crate::game::mode::{ENDLESS, PRACTICE, SPRINT, VERSUS};
use crate::game::rules::{CLASSIC, CONSOLE, MODERN, NES};
use crate::game::{Mode, Setup};
use crate::replay::{self, Replay};
use crate::round::{Opponent, Side};
use crate::store::{Ending, Record};
use crate::view::{MIN_WINDOW_SIZE, Size};

// These keys lead from Resume to an entry.
const TO_NEW_GAME: &str = "down";
const TO_VERSUS: &str = "down down";
const TO_LEARN: &str = "down down down";
const TO_HISTORY: &str = "down down down down";
const TO_SETTINGS: &str = "up up up up";
const TO_HELP: &str = "up up up";

/// Text that shows that the menu is open.
pub const MENU_TEXT: &str = "Paused: ";

/// Starts the default game.
pub fn start_game(home: &TestHome) -> Session {
    home.open(|app| PlayScreen::new(app.game_choice.new_game(), app))
}

/// Starts the default game, and pauses it.
fn open_menu(home: &TestHome) -> Session {
    let mut session = start_game(home);
    session.press("esc");
    session
}

/// Starts a game as flags on the command line would, and pauses it.
pub fn open_menu_over(home: &TestHome, change: impl FnOnce(GameChoice) -> GameChoice) -> Session {
    let mut session = home.open(|app| {
        app.game_choice = change(app.game_choice);
        PlayScreen::new(app.game_choice.new_game(), app)
    });
    session.press("esc");
    session
}

/// Saves a game of modern rules in `mode`, which took 62.41 seconds and was won.
fn save_won_game(home: &TestHome, mode: &'static Mode) {
    let game = play_game("won", mode, PIECES_IN_SHORT_GAME);
    home.save_game_with_record(&game, Record { ending: Ending::Won, ticks: 6241, ..record_for(&game) });
}

#[test]
fn the_summary_shows_the_score_and_mentions_unfinished_games_only_if_there_are_any() {
    let home = TestHome::new();
    open_menu(&home).assert_does_not_show("unfinished");

    home.save_game(&play_game("unfinished", &ENDLESS, PIECES_IN_SHORT_GAME));
    let mut session = open_menu(&home);
    session.assert_shows("You also have 1 unfinished game");
    session.check_screen("menu_resume");
}

#[test]
fn the_summary_of_a_race_shows_its_time() {
    let home = TestHome::new();
    let session = open_menu_over(&home, |choice| GameChoice { mode: &SPRINT, ..choice.with_rules(&MODERN) });
    session.assert_shows("Paused: modern sprint, 0:00.00");
    session.assert_shows("TIME");
}

#[test]
fn the_menu_says_when_the_game_is_over() {
    let home = TestHome::new();
    let replay = play_lost_game("lost", &ENDLESS).to_replay_with_result();
    let mut session = home.open_boxed(|app| PlayScreen::resume(replay, app));
    session.press("esc");
    session.assert_shows("Game over: modern");
    session.assert_does_not_show("Resume");
    session.check_screen("menu_game_over");
}

#[test]
fn every_entry_has_a_panel() {
    let home = TestHome::new();
    let entries = [
        (TO_VERSUS, "menu_versus"),
        (TO_LEARN, "menu_learn"),
        (TO_HISTORY, "menu_history"),
        (TO_SETTINGS, "menu_settings"),
        (TO_HELP, "menu_help"),
        ("up", "menu_quit"),
    ];
    for (keys, name) in entries {
        let mut session = open_menu(&home);
        session.press(keys);
        session.check_screen(name);
    }
}

#[test]
fn new_game_shows_every_choice_and_the_best_result() {
    let home = TestHome::new();
    save_won_game(&home, &SPRINT);
    let mut session = open_menu(&home);
    session.press(TO_NEW_GAME);
    session.press("enter right");
    session.assert_shows("Your best 1:02.41");
    session.check_screen("menu_new_game");

    // A longer sprint has best times of its own.
    session.press("right up right");
    session.assert_shows("Clear 100 lines");
    session.assert_does_not_show("1:02.41");
    session.check_screen("menu_new_game_options");
}

#[test]
fn a_large_window_describes_every_choice_of_a_column_at_once() {
    let home = TestHome::new();
    let mut session = open_menu(&home);
    session.size = Size::new(170, 50);
    session.press(TO_NEW_GAME);
    session.press("enter");
    session.assert_shows("Multicoloured pieces");
    session.press("right");
    session.assert_shows("Take your time");
    session.press("esc down 1");
    session.assert_shows("10 Champion");
}

#[test]
fn nes_rules_have_a_start_level_of_their_own_which_stops_at_both_ends() {
    let home = TestHome::new();
    let mut session =
        open_menu_over(&home, |choice| GameChoice { level: 40, level_for_other_rules: 28, ..choice });
    session.press(TO_NEW_GAME);
    session.press("enter shift+tab up right tab down down down shift+tab up");
    session.assert_shows("‹ 28 ›");
    session.press("right right right");
    session.assert_shows("‹ 29 ›");
    session.press(&["left"; 40].join(" "));
    session.assert_shows("‹ 0 ›");
    session.press("tab home shift+tab up");
    session.assert_shows("‹ 41 ›");
    session.assert_shows("not count as a best score");
}

#[test]
fn enter_starts_the_chosen_game_and_leaves_the_default_alone() {
    let home = TestHome::new();
    let mut session = open_menu(&home);
    session.press(TO_NEW_GAME);
    session.press("right down right down down right up right up right enter");
    session.assert_does_not_show(MENU_TEXT);
    let GameChoice { rules, mode, goal, level, .. } = session.app().game_choice;
    assert_eq!((rules, mode, goal, level), (&MODERN, &SPRINT, Some(100), 2));
    assert_eq!(session.app().config.rules, &CLASSIC);
}

#[test]
fn esc_leaves_the_panel_and_then_the_menu_while_the_pause_key_resumes_from_anywhere() {
    let home = TestHome::new();
    let mut session = open_menu(&home);
    session.press(TO_VERSUS);
    session.press("enter enter");
    session.assert_shows("Computer level");
    session.press("esc");
    session.assert_shows("Host a match");
    session.press("esc");
    session.assert_shows("esc resume");
    session.press("esc");
    session.assert_does_not_show(MENU_TEXT);

    session.press("p down enter p");
    session.assert_does_not_show(MENU_TEXT);
}

#[test]
fn the_restart_key_ignores_choices_that_were_not_started_and_the_quit_key_quits() {
    let home = TestHome::new();
    let mut session = open_menu(&home);
    session.press(TO_NEW_GAME);
    session.press("enter down r");
    session.assert_does_not_show(MENU_TEXT);
    assert_eq!(session.app().game_choice.rules, &CLASSIC);

    session.press("esc down enter q");
    assert!(session.has_exited());
}

#[test]
fn the_arrows_and_enter_make_a_choice_the_default() {
    let home = TestHome::new();
    let mut session = open_menu(&home);
    session.press(TO_NEW_GAME);
    session.assert_shows("Your default");
    session.press("enter down down down right down right up right right down down");
    session.assert_shows("Make default");
    session.press("enter");
    session.assert_shows("NES marathon now starts when you open modoki.");
    session.assert_shows("Your default");
    session.press("esc");
    session.assert_does_not_show("now starts");

    let config = &session.app().config;
    assert_eq!((config.rules, config.mode.name), (&NES, "marathon"));
    assert_eq!((config.nes_level.number, config.level.number), (2, 1));
}

#[test]
fn a_key_makes_a_match_against_the_computer_the_default() {
    let home = TestHome::new();
    let mut session = open_menu(&home);
    session.press(TO_VERSUS);
    session.press("1 right right d");
    let config = &session.app().config;
    assert_eq!((config.rules, config.mode, config.opponent.number), (&MODERN, &VERSUS, 3));
}

#[test]
fn the_last_choice_is_offered_again_after_a_new_start_of_the_program() {
    let home = TestHome::new();
    save_won_game(&home, &SPRINT);
    // The default game starts by itself, so a few pieces in it do not make it the last choice.
    let mut session = start_game(&home);
    session.press("space r esc");
    session.assert_shows("Paused: classic");
    session.press(TO_NEW_GAME);
    session.assert_shows("● Modern");
    session.assert_shows("● Sprint");

    // Choosing the default game on purpose does count.
    session.press("enter home right home enter esc");
    session.press(TO_NEW_GAME);
    session.assert_shows("● Classic");
    session.assert_shows("● Endless");
}

#[test]
fn a_game_from_the_command_line_comes_before_the_saved_ones() {
    let home = TestHome::new();
    save_won_game(&home, &SPRINT);
    let mut session = open_menu_over(&home, |choice| choice.with_rules(&NES));
    session.press(TO_NEW_GAME);
    session.assert_shows("● NES");
    session.assert_shows("● Endless");
}

#[test]
fn a_match_against_the_computer_has_a_strength_in_words() {
    let home = TestHome::new();
    let mut session = open_menu(&home);
    session.press(TO_VERSUS);
    session.press("enter enter right right");
    session.check_screen("menu_computer");
    session.press("down right enter");
    let GameChoice { rules, mode, opponent, first_to, .. } = session.app().game_choice;
    assert_eq!((rules, mode, opponent), (&MODERN, &VERSUS, Opponent::Bot(3)));
    assert!(first_to > GameChoice::from(&session.app().config).first_to);
}

#[test]
fn rules_that_the_computer_cannot_play_say_why_and_cannot_be_chosen() {
    let home = TestHome::new();
    let mut session = open_menu(&home);
    session.press(TO_VERSUS);
    session.press("1 tab up");
    session.assert_shows("● League");
    session.press("up");
    session.assert_shows("● Modern");
    session.click("Classic");
    session.assert_shows("You cannot play the computer under Classic rules.");
    session.check_screen("menu_computer_unplayable");
    session.click("▸ Start");
    assert_eq!(session.app().game_choice.title(), "Modern versus");
}

#[test]
fn over_a_match_the_computer_keeps_its_strength_and_new_game_offers_a_solo_mode() {
    let home = TestHome::new();
    let mut session = open_menu_over(&home, |choice| {
        GameChoice { mode: &VERSUS, opponent: Opponent::Bot(2), ..choice }.with_compatible_rules()
    });
    session.assert_shows("Paused: modern versus");
    session.press(TO_NEW_GAME);
    session.assert_shows("● Endless");
    session.press("down 1");
    session.assert_shows("2 Beginner");
}

#[test]
fn console_rules_have_no_level_and_no_demo() {
    let home = TestHome::new();
    let mut session = open_menu_over(&home, |choice| choice.with_rules(&CONSOLE));
    session.press(TO_NEW_GAME);
    session.press("enter right right up right");
    session.assert_shows("Console rules have only one speed");
    session.press("esc down down 5");
    session.assert_shows("The computer cannot play Console rules.");
    session.assert_shows("Choose other rules");
}

#[test]
fn review_and_drill_go_back_to_the_menu_if_there_is_no_game() {
    let home = TestHome::new();
    let mut session = open_menu(&home);
    session.press(TO_LEARN);
    session.press("enter down down enter");
    session.assert_shows("There is no game to review yet.");
    session.press("down enter");
    session.assert_shows("There is no game to drill yet.");
    session.assert_shows(MENU_TEXT);
}

#[test]
fn the_smallest_window_shows_every_entry_and_can_start_any_game() {
    let home = TestHome::new();
    let mut session = open_menu(&home);
    session.size = MIN_WINDOW_SIZE;
    for text in ["Paused", "Resume", "Quit"] {
        session.assert_shows(text);
    }
    session.press(TO_NEW_GAME);
    session.press("enter end");
    session.assert_shows("● Console");
    session.press("right end");
    session.assert_shows("● Practice");
    session.press("right up");
    session.assert_shows("Level");
    session.press("enter");
    assert_eq!(session.app().game_choice.title(), "Console practice");
}

#[test]
fn clicks_alone_start_a_game() {
    let home = TestHome::new();
    let mut session = open_menu(&home);
    for text in ["New game", "NES", "Ultra", "Start level", " ›", "▸ Start"] {
        session.click(text);
    }
    let choice = session.app().game_choice;
    assert_eq!((choice.title().as_str(), choice.level), ("NES ultra", 1));
}

#[test]
fn clicks_change_the_column_of_a_narrow_form() {
    let home = TestHome::new();
    let mut session = open_menu(&home);
    session.size = Size::new(40, 16);
    for text in ["New game", "New game", "Modern", "MODE", "Dig", "OPTIONS", "▸ Start"] {
        session.click(text);
    }
    assert_eq!(session.app().game_choice.title(), "Modern dig");
}

#[test]
fn the_menu_does_not_call_a_won_game_over() {
    let home = TestHome::new();
    let won_sprint = "modoki replay 1\nrules modern\nmode sprint\nqueue IO\nrow XXX....XXX\n";
    let mut replay = replay::parse(&format!("{won_sprint}0 drop\n")).unwrap();
    replay.setup.custom_goal = Some(1);
    let mut session = home.open_boxed(|app| PlayScreen::resume(replay, app));
    session.press("esc");
    session.assert_shows("Finished: modern sprint");
    session.assert_does_not_show("GAME OVER");
}

#[test]
fn the_help_explains_the_form_that_is_selected() {
    let home = TestHome::new();
    let mut session = open_menu(&home);
    session.press(TO_NEW_GAME);
    session.press("?");
    session.check_screen("help_about_new_game");

    session.size = Size::new(80, 50);
    for (keys, words) in [
        ("esc enter ?", ["Start level", "Lines", "Make default"]),
        ("esc esc down enter ?", ["Computer level", "Rounds to win", "Make default"]),
        ("esc enter ?", ["Computer level", "Rounds to win", "Make default"]),
    ] {
        session.press(keys);
        session.assert_shows("This screen");
        for word in words {
            session.assert_shows(word);
        }
    }
}

#[test]
fn the_level_and_the_lines_can_be_typed() {
    let home = TestHome::new();
    let mut session = open_menu(&home);
    session.press(TO_NEW_GAME);
    session.press("right down right down down right up 2 5 6 backspace");
    session.assert_shows("‹ 25 ›");
    // Another row starts a new number, and 0 is below the lowest level.
    session.press("up 0");
    session.assert_shows("‹ 1 ›");
    session.press("1 2 enter");
    let GameChoice { goal, level, .. } = session.app().game_choice;
    assert_eq!((goal, level), (Some(25), 12));
}

#[test]
fn a_digit_that_would_make_a_number_too_large_starts_a_new_one() {
    let home = TestHome::new();
    let mut session = open_menu(&home);
    session.press(TO_VERSUS);
    session.press("1 1 0");
    session.assert_shows("Computer level  ‹ 10 Champion ›");
    session.press("4");
    session.assert_shows("4 Casual");
}

#[test]
fn restart_reloads_a_custom_board_while_start_begins_on_an_empty_one() {
    let home = TestHome::new();
    let custom_board = "modoki replay 1\nrules modern\nmode practice\nrow XXX....XXX\n";
    let replay = replay::parse(custom_board).unwrap();
    let mut session = home.open_boxed(|app| PlayScreen::resume(replay, app));
    let is_board_empty = |session: &Session| {
        session.screens.top().unwrap().game_in_play(Side::First).unwrap().board.stack().is_empty()
    };
    session.press("up up enter");
    assert!(!is_board_empty(&session));

    session.press("esc down enter enter");
    assert!(is_board_empty(&session));
    assert_eq!(session.app().game_choice.mode, &PRACTICE);
}

#[test]
fn a_click_on_the_preview_of_the_settings_or_the_help_opens_them() {
    let home = TestHome::new();
    for (entry, preview, landmark) in
        [("Settings", "Ghost piece", "Block edges"), ("Help", "rotate", "How to play")]
    {
        let mut session = open_menu(&home);
        session.click(entry);
        session.assert_does_not_show(landmark);
        session.click(preview);
        session.assert_shows(landmark);
    }
}

#[test]
fn after_a_round_the_menu_shows_the_score_of_the_match_and_start_begins_another() {
    const COUNTDOWN: Duration = Duration::from_secs(3);
    const MAX_DROPS: usize = 40;
    let lose_round_and_open_menu = |session: &mut Session| {
        session.wait(COUNTDOWN);
        for _ in 0..MAX_DROPS {
            if session.screen_text().contains("[y/n]") {
                break;
            }
            // Without another key in between, the presses would count as one held key.
            session.press("space down");
            session.wait(Duration::from_millis(100));
        }
        session.press("esc");
    };
    let home = TestHome::new();
    let mut session = open_menu_over(&home, |choice| GameChoice { seed: Some(5), ..choice });
    session.press(TO_VERSUS);
    session.press("1 enter");
    lose_round_and_open_menu(&mut session);
    session.check_screen("menu_round_lost");

    session.press(TO_VERSUS);
    session.press("1 enter");
    lose_round_and_open_menu(&mut session);
    session.assert_shows("Round lost: modern versus, rounds 0:1");
    session.press("r");
    lose_round_and_open_menu(&mut session);
    session.assert_shows("Match lost: modern versus, rounds 0:2");
}

#[test]
fn the_summary_names_the_computer_that_stands_in_for_an_external_bot() {
    let home = TestHome::new();
    let setup = Setup { rules: &MODERN, mode: &VERSUS, ..Setup::default() };
    let replay = Replay { opponent: Some(Opponent::ExternalBot), ..Replay::from(setup) };
    let session = home.open_boxed(|app| PlayScreen::resume(replay, app));
    session.assert_shows("against computer level 10");
}
