//! Tests of the screen that adds games from TETR.IO and Jstris to History.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::{Arc, mpsc};
use std::time::Duration;

use tempfile::TempDir;

use super::harness::{Session, TestHome, play_lost_game};
use super::menu::start_game;
use super::past_games::open_history;
use super::rounds::short_round;
use crate::app::screens::history::HistoryStart;
use crate::game::mode::ENDLESS;
use crate::import::tests::samples;
use crate::import::tests::tetrio_builder::{Container, match_file};
use crate::round::PlayerName;
use crate::terminal::Paste;

const PROMPT: &str = "Drop files or a folder on this window";

/// Opens History for a player with this name in their settings.
fn open_history_as(home: &TestHome, name: &str) -> Session {
    let mut session = open_history(home, HistoryStart::Progress, &ENDLESS);
    session.app().config.name = PlayerName::new(name);
    session
}

fn paste(session: &mut Session, text: &str) {
    session.screens.handle_paste(Paste::Text(text.to_owned()));
    session.wait(Duration::ZERO);
}

/// Pastes a path in quotes, as a terminal does when a file is dropped on it.
fn drop_file(session: &mut Session, path: &Path) {
    paste(session, &format!("\"{}\" ", path.display()));
}

fn write_file(folder: &TempDir, name: &str, text: impl ToString) -> PathBuf {
    let path = folder.path().join(name);
    fs::write(&path, text.to_string()).unwrap();
    path
}

fn write_match(folder: &TempDir, [winner, loser]: [&str; 2], frames: f64) {
    let [first, second] = short_round();
    let round = [first.named(winner).at(frames), second.named(loser).at(frames)];
    write_file(folder, &format!("{winner}-{loser}.ttrm"), match_file(Container::New, &[round]));
}

#[test]
fn importing_is_eight_key_presses_from_a_running_game_and_every_tab_offers_it() {
    let home = TestHome::new();
    home.save_game(&play_lost_game("lost", &ENDLESS));
    let mut session = start_game(&home);
    session.press("esc down down down down enter enter i");
    session.assert_shows(PROMPT);
    for _tab in 0..3 {
        session.press("esc tab ?");
        session.assert_shows("import your games from TETR.IO or Jstris");
        session.press("esc");
        session.click("import games");
        session.assert_shows(PROMPT);
    }
}

#[test]
fn an_empty_history_says_how_to_import_and_the_screen_says_where_to_get_a_replay() {
    let mut session = open_history_as(&TestHome::new(), "ann");
    for _tab in 0..3 {
        session.assert_shows("If you play on TETR.IO or Jstris");
        session.press("tab");
    }
    session.press("i");
    session.check_screen("import_entry");
    session.press("? esc a ?");
    session.assert_shows("a?_");
}

#[test]
fn files_that_are_dropped_on_history_are_imported_and_shown_at_once() {
    let folder = TempDir::new().unwrap();
    let home = TestHome::new();
    home.save_game(&play_lost_game("lost", &ENDLESS));
    let mut session = open_history_as(&home, "Ann");
    drop_file(&mut session, &write_file(&folder, "my match.ttrm", samples::match_json()));
    drop_file(&mut session, &write_file(&folder, "solo.ttr", samples::solo_json()));
    session.press("enter");
    session.assert_shows("Added 3 games to History.");
    session.assert_does_not_show("remember name");

    session.press("enter");
    session.assert_shows("4 games");
    // The game that was played here is the latest, but an imported one is selected.
    assert!(session.row_with("modern endless") < session.row_with("TETR.IO"));
    session.press("enter");
    session.assert_shows("TETR.IO");
    session.assert_shows("playing");
}

#[test]
fn the_text_of_a_jstris_replay_can_be_pasted() {
    let mut session = open_history_as(&TestHome::new(), "ann");
    let text = samples::jstris_game().to_compressed();
    paste(&mut session, &text[..text.len() / 2]);
    session.press("enter");
    session.assert_shows("That text cannot be imported");
    session.assert_does_not_show("✓");
    session.press("backspace");
    session.assert_shows("for example");

    paste(&mut session, &format!("{text}\n"));
    session.assert_shows("A replay of");
    session.press("enter enter");
    session.assert_shows("Jstris sprint, 20 lines");
}

#[test]
fn a_path_that_does_not_exist_stays_in_the_field_to_be_corrected() {
    let folder = TempDir::new().unwrap();
    let path = write_file(&folder, "solo.ttr", samples::solo_json());
    let mut session = open_history_as(&TestHome::new(), "ann");
    paste(&mut session, &format!("{}\x1b", path.display()));
    session.press("enter");
    session.assert_shows("There is no file or folder at");
    assert!(!session.screen_text().contains('\x1b'));
    session.press("backspace");
    session.assert_does_not_show("There is no file");
    session.press("enter");
    session.assert_shows("Added 1 game to History.");
}

#[test]
fn the_player_says_who_they_are_in_matches_that_lack_their_name() {
    let folder = TempDir::new().unwrap();
    write_match(&folder, ["al", "zed"], 200.0);
    write_match(&folder, ["bo", "zed"], 210.0);
    write_match(&folder, ["cy", "di"], 220.0);
    write_file(&folder, "cut short.ttr", &samples::solo_json().to_string()[..300]);
    write_file(&folder, "notes.txt", "This is not a replay.");
    let home = TestHome::new();
    let mut session = open_history_as(&home, "ann");
    drop_file(&mut session, folder.path());
    session.press("enter");
    session.check_screen("import_which_player");

    session.press("enter");
    session.assert_shows("Nobody is called ann in 1 match.");
    session.assert_does_not_show("zed");
    session.press("up enter");
    session.check_screen("import_summary");
    let opponents: Vec<_> =
        home.store.records().value.games.into_iter().flat_map(|game| game.human_opponent).collect();
    assert_eq!(opponents, ["al", "bo"]);

    assert_eq!(session.app().config.name.as_str(), "ann");
    session.press("r");
    assert_eq!(session.app().config.name.as_str(), "zed");
    session.assert_does_not_show("remember name");
}

#[test]
fn a_long_list_of_refusals_scrolls() {
    let folder = TempDir::new().unwrap();
    for number in 10..40 {
        write_file(&folder, &format!("{number}.ttr"), "");
    }
    let mut session = open_history_as(&TestHome::new(), "ann");
    drop_file(&mut session, folder.path());
    session.press("enter");
    session.assert_shows("Could not import 30 files.");
    session.assert_does_not_show("39.ttr");
    for _ in 0..10 {
        session.press("pagedown");
        session.assert_shows(".ttr");
    }
    session.assert_shows("39.ttr");
}

#[test]
fn an_import_runs_in_the_background_and_esc_stops_it() {
    let folder = TempDir::new().unwrap();
    let mut session = open_history_as(&TestHome::new(), "ann");
    drop_file(&mut session, &write_file(&folder, "solo.ttr", samples::solo_json()));
    let (work_sender, queued_work) = mpsc::channel();
    session.app().workers.spawn = Arc::new(move |work, _priority| work_sender.send(work).unwrap());
    session.press("enter");
    session.check_screen("import_progress");

    session.press("esc");
    queued_work.try_recv().unwrap()();
    session.wait(Duration::ZERO);
    session.assert_shows("You stopped the import");
    assert!(session.app().store.records().games.is_empty());
}

#[test]
fn a_link_is_refused_with_what_to_give_instead() {
    for link in ["https://jstris.jezevec10.com/replay/12345", "https://tetr.io/#R:abc", "tetr.io/#R:abc"] {
        let mut session = open_history_as(&TestHome::new(), "ann");
        paste(&mut session, link);
        session.press("enter");
        session.assert_shows("Links cannot be opened. On TETR.IO, download the replay");
    }
}
