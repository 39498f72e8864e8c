//! Tests of the list of an imported match's rounds.

use serde_json::json;

use super::harness::{Session, TestHome};
use crate::app::screens::{MatchToList, OpenAs, RoundsScreen};
use crate::import::tests::samples::{imported_match, match_rounds};
use crate::import::tests::tetrio_builder::{Container, TetrioGame, match_file};
use crate::import::{self, ImportedFile};
use crate::round::{PlayerName, Side};
use crate::view::Size;

fn list_rounds(home: &TestHome, file: ImportedFile, action: OpenAs) -> Session {
    list_rounds_as(Some(Side::First), home, file, action)
}

fn list_rounds_as(own_side: Option<Side>, home: &TestHome, file: ImportedFile, action: OpenAs) -> Session {
    let names = file.names.clone().unwrap();
    let listed = MatchToList { file, names, path: "match.ttrm".into(), round_index: 0, own_side };
    home.open(|_app| RoundsScreen::new(listed, action))
}

fn read_match(rounds: &[[TetrioGame; 2]]) -> ImportedFile {
    import::read(&match_file(Container::New, rounds).to_string()).unwrap()
}

/// Returns a round with so few pieces that it is quick to review. `ann` wins it.
pub fn short_round() -> [TetrioGame; 2] {
    let ann = TetrioGame::league(7).place(". . .").at(200.0).ends_with("winner");
    [ann, TetrioGame::league(7).named("bo").place("<<< >>>").at(100.0)]
}

#[track_caller]
fn assert_has_row(session: &Session, words: &str) {
    let text = session.screen_text();
    let has_words = |line: &str| line.split_whitespace().eq(words.split_whitespace());
    assert!(text.lines().any(has_words), "no row reads {words:?}:\n{text}");
}

#[test]
fn each_round_has_its_result_and_both_players_rates_from_the_chosen_side() {
    let mut session = list_rounds(&TestHome::new(), imported_match(), OpenAs::Watch);
    assert_has_row(&session, "1 ✓ won 1 : 0 0:20.40 1.96 26.5 1.67 20.6");
    assert_has_row(&session, "2 ✗ lost 1 : 1 0:16.80 1.67 32.1 1.96 53.6");
    session.check_screen("rounds");

    session.press("right");
    assert_has_row(&session, "1 ✗ lost 0 : 1 0:20.40 1.67 20.6 1.96 26.5");
    session.click("ann");
    assert_has_row(&session, "1 ✓ won 1 : 0 0:20.40 1.96 26.5 1.67 20.6");
    session.size = Size::new(170, 50);
    session.assert_shows("─ bo ─");
}

#[test]
fn the_chosen_round_is_watched_from_the_chosen_side_and_esc_returns_to_the_list() {
    let mut session = list_rounds(&TestHome::new(), imported_match(), OpenAs::Watch);
    session.press("down tab enter");
    session.assert_shows("round 2");
    let text = session.screen_text();
    assert!(text.find(" bo ").unwrap() < text.find(" ann ").unwrap());
    session.press("esc");
    session.assert_shows("THEIR APM");
    session.press("esc");
    assert!(session.has_exited());
}

#[test]
fn a_review_is_saved_only_once_the_match_has_been_added_to_history() {
    let home = TestHome::new();
    let has_review = || {
        let records = home.store.records().value;
        home.store.coach_history().value.latest_reviews(&records).next().is_some()
    };
    let mut session = list_rounds(&home, read_match(&[short_round()]), OpenAs::Review);
    session.press("enter");
    session.assert_shows("ann vs bo, TETR.IO Tetra League, round 1");
    session.press("esc i");
    session.assert_shows("Added ann's side of 1 round to History.");
    assert_eq!(home.store.records().value.games[0].human_opponent.as_deref(), Some("bo"));
    assert!(!has_review());

    session.press("i");
    session.assert_shows("ann's side is in History already.");
    session.press("v");
    assert!(has_review());
}

#[test]
fn a_refused_round_shows_its_reason_and_cannot_be_opened() {
    let [[ann, bo], second_round] = match_rounds();
    let file = read_match(&[[ann.totals(json!({"lines": 9})), bo], second_round, short_round()]);
    let mut session = list_rounds(&TestHome::new(), file, OpenAs::Watch);
    session.assert_shows("Round 1, ann: the game does not play back as recorded");
    // The score still counts the refused round.
    assert_has_row(&session, "2 ✗ lost 1 : 1 0:16.80 1.67 32.1 1.96 53.6");
    session.check_screen("rounds_refused");
    for key in ["enter", "w", "v"] {
        session.press(key);
        session.assert_shows("That round cannot be opened.");
    }
}

fn saved_opponents(home: &TestHome) -> Vec<String> {
    home.store.records().value.games.into_iter().flat_map(|game| game.human_opponent).collect()
}

#[test]
fn a_player_whose_name_is_not_in_the_match_is_asked_which_side_to_add() {
    let home = TestHome::new();
    let mut session = list_rounds_as(None, &home, imported_match(), OpenAs::Review);
    session.app().config.name = PlayerName::new("zed");
    session.press("i");
    session.check_screen("rounds_which_player");
    session.press("esc i up enter");
    session.assert_shows("THEIR APM");
    assert!(saved_opponents(&home).is_empty());

    session.press("i down enter");
    session.assert_shows("Added bo's side of 2 rounds to History. Press r to save the name.");
    assert_eq!(saved_opponents(&home), ["ann", "ann"]);
    session.press("r");
    assert_eq!(session.app().config.name.as_str(), "bo");
    session.assert_does_not_show("remember name");
}

#[test]
fn the_second_side_of_a_match_is_added_only_after_a_warning() {
    let home = TestHome::new();
    let mut session = list_rounds(&home, imported_match(), OpenAs::Review);
    session.press("i right i");
    session.assert_shows("Which player are you?");
    session.press("down enter");
    session.check_screen("rounds_other_side_is_saved");
    session.press("enter");
    assert_eq!(saved_opponents(&home), ["bo", "bo"]);

    session.press("i down enter");
    session.assert_shows("Added bo's side of 2 rounds to History.");
    assert_eq!(saved_opponents(&home).len(), 4);
}
