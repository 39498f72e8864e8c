//! Tests of the settings screen: its tabs, its pictures, typed numbers, dimmed rows and key bindings.

use super::harness::{Session, TestHome};
use crate::app::screens::settings::SettingsScreen;
use crate::config::{Command, Config, KeySet, SETTINGS};
use crate::game::rules::{CLASSIC, CONSOLE, MODERN, NES};
use crate::game::{Action, Input, PieceKind, Rules, Setup, WIDTH};
use crate::replay::Recording;
use crate::round::{Event, Side};
use crate::terminal::{Key, KeyboardSupport};
use crate::view::{ColourDepth, Size, Theme, Tone};

const NO_EFFECT: &str = "No effect";
const TAB_COUNT: usize = 5;

/// Opens the screen in a terminal that reports key releases.
fn open_for(key_set: KeySet, rules: &'static Rules, home: &TestHome) -> Session {
    home.open(|app| {
        app.key_tracker.keyboard_support = KeyboardSupport { reports_releases: true, ..Default::default() };
        SettingsScreen::new(key_set, rules)
    })
}

fn open(rules: &'static Rules, home: &TestHome) -> Session {
    open_for(KeySet::OnePlayer, rules, home)
}

fn stop_reporting_releases(session: &mut Session) {
    session.app().key_tracker.keyboard_support = KeyboardSupport::default();
}

/// Returns whether the label of a row that is not selected is dim.
fn is_dimmed(session: &Session, label: &str) -> bool {
    const LABEL_COLUMN: usize = 3;
    let canvas = session.canvas();
    let index = session.row_with(label) * canvas.size.width as usize + LABEL_COLUMN;
    canvas.cells()[index].style == canvas.tone_style(Tone::Dim)
}

fn keys_for(action: Action, session: &mut Session) -> Vec<String> {
    session.app().config.keys.keys_for(Command::Piece(action)).iter().copied().map(Key::name).collect()
}

#[test]
fn the_look_tab_opens_first_and_never_wakes_the_loop() {
    let home = TestHome::new();
    let mut session = open(&MODERN, &home);
    session.check_screen("settings_look");
    assert!(!session.has_wake_up_planned());
}

#[test]
fn a_tall_window_describes_every_setting_once() {
    let home = TestHome::new();
    let mut session = open(&MODERN, &home);
    session.assert_does_not_show("Shows a dot");
    session.size = Size::new(170, 50);
    session.click("Grid");
    session.assert_shows("Shows where the piece will land");
    assert_eq!(session.screen_text().matches("Shows a dot").count(), 1);
}

#[test]
fn the_keys_tab_shows_a_keyboard_and_waits_for_a_new_key() {
    let home = TestHome::new();
    let mut session = open(&MODERN, &home);
    session.press("tab down down down down");
    session.check_screen("settings_keys");
    stop_reporting_releases(&mut session);
    session.press("enter");
    session.check_screen("settings_new_key");
}

#[test]
fn the_handling_tab_shows_a_time_line_and_takes_typed_numbers() {
    let home = TestHome::new();
    let mut session = open(&MODERN, &home);
    session.press("tab tab");
    session.check_screen("settings_handling");
    session.press("1 2");
    session.check_screen("settings_typing");
}

#[test]
fn the_game_tab_describes_the_first_game() {
    let home = TestHome::new();
    let mut session = open(&CLASSIC, &home);
    session.press("tab tab tab");
    session.check_screen("settings_game");
    session.press("right");
    session.assert_shows("Modern rules");
}

#[test]
fn two_players_start_on_their_keys_and_are_told_of_a_terminal_that_stops_held_keys() {
    let home = TestHome::new();
    let mut session = open_for(KeySet::TwoPlayers, &MODERN, &home);
    session.assert_does_not_show("a held key stops");
    stop_reporting_releases(&mut session);
    session.check_screen("settings_two_players");

    session.press("enter g");
    let move_left = Command::SharedKeyboard(Side::First, Action::Left);
    assert_eq!(session.app().config.two_player_keys.keys_for(move_left), [Key::from_name("g").unwrap()]);
}

#[test]
fn every_setting_but_the_names_can_be_changed_even_if_it_is_dimmed() {
    const MAX_SETTINGS_ON_A_TAB: usize = 8;
    let home = TestHome::new();
    let mut session = open(&CONSOLE, &home);
    let defaults = Config::default();
    let mut unchanged: Vec<_> = SETTINGS.iter().collect();
    for _ in 0..TAB_COUNT {
        session.press("home");
        for _ in 0..MAX_SETTINGS_ON_A_TAB {
            for key in ["left", "right", "right"] {
                session.press(key);
                let config = &session.app().config;
                unchanged.retain(|setting| setting.value(config).label() == setting.value(&defaults).label());
            }
            session.press("down");
        }
        session.press("tab");
    }
    let names: Vec<&str> = unchanged.iter().map(|setting| setting.name).collect();
    assert_eq!(names, ["name", "second_name"]);
}

#[test]
fn the_preview_follows_each_setting() {
    const FIRST_PREVIEW_COLUMN: usize = 42;
    let preview = |session: &Session| {
        let canvas = session.canvas();
        let cells = canvas.cells();
        let rows = cells.chunks(canvas.size.width as usize).skip(session.row_with("preview"));
        let rows_above_keys = rows.rev().skip(1);
        rows_above_keys.flat_map(|row| row[FIRST_PREVIEW_COLUMN..].to_vec()).collect::<Vec<_>>()
    };
    let home = TestHome::new();
    let mut session = open(&MODERN, &home);
    let labels =
        ["Theme", "Background", "Block edges", "Ghost", "Grid", "Effects", "Next", "Live statistics"];
    for label in labels {
        let before = preview(&session);
        session.press("left");
        assert_ne!(preview(&session), before, "{label}");
        session.press("backspace");
        assert_eq!(preview(&session), before, "{label}");
        session.press("down");
    }
}

#[test]
fn a_typed_number_is_accepted_rounded_refused_or_cancelled() {
    let home = TestHome::new();
    let mut session = open(&MODERN, &home);
    let das_after = |keys: &str, session: &mut Session| {
        session.press(keys);
        session.app().config.das.custom.map(|time| time.duration.as_millis())
    };
    assert_eq!(das_after("tab tab 1 2 9 backspace 0 enter", &mut session), Some(120));
    assert_eq!(das_after("9 0 esc", &mut session), Some(120));
    assert_eq!(das_after("enter enter", &mut session), Some(120));

    // The quit key and the help key are only text while a number is typed.
    for keys in ["1 0 0 1 enter", "1 . . 5 enter", "enter - 1 enter", "enter q ? enter"] {
        assert_eq!(das_after(keys, &mut session), Some(120));
        session.assert_shows("Repeat delay (DAS) must be a number");
        session.assert_shows("from 0 to 1000 ms");
    }

    assert_eq!(das_after("8 3 enter", &mut session), Some(80));
    session.assert_shows("83 ms was rounded to 80 ms");
    assert_eq!(das_after("1 6 . 7 enter", &mut session), Some(20));
    session.assert_shows("16.7 ms was rounded to 20 ms");
    assert_eq!(das_after("7 0 space m s enter", &mut session), Some(70));
    session.assert_does_not_show("rounded");
    assert_eq!(das_after("enter a u t o enter", &mut session), None);

    session.press("tab end 2 5 0 enter");
    session.assert_shows("250 MB");
}

#[test]
fn the_time_from_wall_to_wall_is_what_a_piece_takes_in_a_game() {
    let home = TestHome::new();
    let mut session = open(&MODERN, &home);
    session.press("tab tab 1 2 0 enter down 3 0 enter");
    // Without block characters, the time is written in ordinary digits.
    session.app().display_capabilities.unicode = false;

    let new_game = |seed| {
        let setup = Setup { rules: &MODERN, seed, ..Setup::default() };
        Recording::new(session.app().config.apply_handling(setup))
    };
    let starts_with_t = |recording: &Recording| recording.game().piece().unwrap().kind == PieceKind::T;
    let mut recording = (0..).map(new_game).find(starts_with_t).unwrap();
    recording.apply(Side::First, Event::Key(Input::Tap(Action::ToLeftWall)));
    recording.apply(Side::First, Event::Key(Input::Press(Action::Right)));
    while recording.game().piece().unwrap().bounds().right < WIDTH - 1 {
        recording.tick();
    }
    session.assert_shows(&format!("{} ms from wall to wall", recording.game().time().as_millis()));
}

#[test]
fn settings_for_held_keys_are_dimmed_in_a_terminal_that_reports_no_releases() {
    let home = TestHome::new();
    let mut session = open(&CLASSIC, &home);
    session.press("tab tab");
    assert!(!is_dimmed(&session, "Soft drop interval"));

    stop_reporting_releases(&mut session);
    assert!(is_dimmed(&session, "Soft drop interval"));
    assert!(!is_dimmed(&session, "Hard drop protection"));
    session.check_screen("settings_no_effect");
}

#[test]
fn what_the_rules_ignore_is_dimmed_with_the_reason() {
    let cases: [(&Rules, &str, &str, &str); 7] = [
        (&NES, "Handling", "Hard drop protection", "fixed timing"),
        (&NES, "Look", "Ghost piece", "no ghost"),
        (&CLASSIC, "Look", "Next pieces", "only one next piece"),
        (&CONSOLE, "Look", "Next pieces", "no next piece"),
        (&CONSOLE, "Look", "Grid", "bare look"),
        (&CLASSIC, "Keys", "Hold", "this move"),
        (&CONSOLE, "Keys", "Hard drop", "this move"),
    ];
    let home = TestHome::new();
    for (rules, tab, label, reason) in cases {
        let mut session = open(&MODERN, &home);
        session.click(tab);
        assert!(!is_dimmed(&session, label), "{label}");

        let mut session = open(rules, &home);
        session.click(tab);
        assert!(is_dimmed(&session, label), "{label}");
        session.click(label);
        // In a wide, short window the sentence is in one row.
        session.size = Size::new(170, 15);
        session.assert_shows(reason);
    }
}

#[test]
fn only_the_start_level_of_the_default_rules_is_in_effect() {
    let home = TestHome::new();
    let mut session = open(&CLASSIC, &home);
    let dimmed_levels =
        |session: &Session| ["Start level  ", "NES start"].map(|label| is_dimmed(session, label));
    session.click("Game");
    assert_eq!(dimmed_levels(&session), [false, true]);
    session.press("right right right");
    assert_eq!(dimmed_levels(&session), [true, false]);
}

#[test]
fn without_colour_a_setting_that_has_no_effect_is_in_brackets() {
    let home = TestHome::new();
    let mut session = open(&MODERN, &home);
    session.app().display_capabilities.colour_depth = ColourDepth::Mono;
    session.assert_shows("(default)");
    assert_eq!(session.row_with("(auto)"), session.row_with("Background"));
    assert_eq!(session.row_with("(on)"), session.row_with("Block edges"));
    session.assert_shows(NO_EFFECT);

    session.press("left");
    session.assert_shows("< ascii >");
    session.assert_does_not_show(NO_EFFECT);
}

#[test]
fn binding_a_key_that_is_in_use_swaps_the_two_and_a_reset_swaps_them_back() {
    let home = TestHome::new();
    let mut session = open(&MODERN, &home);
    session.press("tab down enter c");
    session.assert_shows("That was the key for \"hold\"");
    session.assert_shows("c *");
    assert_eq!(keys_for(Action::Hold, &mut session), ["left"]);

    session.press("enter esc");
    assert_eq!(keys_for(Action::Left, &mut session), ["c"]);
    session.press("backspace");
    assert_eq!(keys_for(Action::Hold, &mut session), ["c"]);

    // The help key can be bound too.
    session.press("enter ?");
    assert_eq!(keys_for(Action::Left, &mut session), ["?"]);
}

#[test]
fn the_arrows_alone_reach_every_tab() {
    let home = TestHome::new();
    let mut session = open(&MODERN, &home);
    session.press("up right");
    session.check_screen("settings_tabs_in_focus");
    session.press("down right");
    session.assert_shows("‹ wasd ›");
    assert_eq!(session.app().config.theme, Theme::Default);
}

#[test]
fn clicks_choose_tabs_and_rows_and_change_values() {
    let home = TestHome::new();
    let mut session = open(&MODERN, &home);
    session.click("›");
    assert_eq!(session.app().config.theme, Theme::Pastel);
    session.click("Grid");
    assert!(session.app().config.grid);
    session.click("Grid");
    assert!(!session.app().config.grid);

    session.click("Game");
    session.click("Countdown");
    session.click("Countdown");
    session.press("0");
    session.click("accept");
    assert!(session.app().config.countdown.duration.is_zero());
}

#[test]
fn the_help_describes_the_screen_and_esc_goes_back() {
    let home = TestHome::new();
    let mut session = open(&MODERN, &home);
    session.press("?");
    session.assert_shows("Every change is saved");
    session.press("esc");
    session.assert_shows("Block edges");
    session.press("esc");
    assert!(session.has_exited());
}

#[test]
fn the_preview_shows_only_the_ghost_and_the_next_pieces_that_the_rules_have() {
    const GHOST: &str = "░░";
    const BLOCK: char = '▕';
    const BLOCKS_PER_PIECE: usize = 4;
    let home = TestHome::new();
    let block_count = |rules| open(rules, &home).screen_text().matches(BLOCK).count();
    let hidden_previews = MODERN.previews - CLASSIC.previews;
    assert_eq!(block_count(&MODERN) - block_count(&CLASSIC), hidden_previews * BLOCKS_PER_PIECE);
    assert_eq!(block_count(&NES), block_count(&CLASSIC));

    open(&CLASSIC, &home).assert_shows(GHOST);
    open(&NES, &home).assert_does_not_show(GHOST);
    open(&CONSOLE, &home).assert_does_not_show("─ next ─");
}

#[test]
fn the_smallest_window_shows_whole_labels_with_their_values() {
    let home = TestHome::new();
    let mut session = open(&MODERN, &home);
    session.size = Size::new(22, 12);
    assert_eq!(session.row_with("Background"), session.row_with("auto"));
    session.press("end");
    assert_eq!(session.row_with("‹ off ›"), session.row_with("Live statistics") + 1);
}

#[test]
fn the_usual_rotation_names_its_direction_and_the_mark_of_a_custom_key_is_explained() {
    const EXPLANATION: &str = "A * marks a key";
    let home = TestHome::new();
    for (rules, direction) in [(&CONSOLE, "is left under Console"), (&MODERN, "is right under Modern")] {
        let mut session = open(rules, &home);
        session.press("tab");
        session.click("Rotate the usual way");
        session.assert_shows(direction);
        session.assert_does_not_show(EXPLANATION);
        session.press("enter b down");
        session.assert_shows(EXPLANATION);
    }
}
