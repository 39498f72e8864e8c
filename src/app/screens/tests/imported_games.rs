//! Tests of how games from TETR.IO and Jstris are listed, charted, watched, reviewed, retried and shared.

use std::path::Path;
use std::time::Duration;

use super::harness::{Session, TestHome, play_game};
use super::past_games::open_history;
use super::review::review_text;
use super::rounds::short_round;
use crate::app::cast::write_cast;
use crate::app::screens::history::HistoryStart;
use crate::app::screens::{WatchScreen, start_drill};
use crate::coach::{Mistake, RECENT_GAME_COUNT, drill_cards};
use crate::config::Config;
use crate::game::mode::ENDLESS;
use crate::import::tests::jstris_builder::JstrisGame;
use crate::import::tests::samples::{imported_jstris_game, imported_match, imported_solo_game, match_rounds};
use crate::import::tests::tetrio_builder::{Container, TetrioGame, match_file};
use crate::import::{self, ImportedFile};
use crate::replay::{self, Replay};
use crate::round::Side;
use crate::store::Importer;
use crate::view::Size;

/// Jstris's number for its PC Mode, which is played for a score.
const JSTRIS_PC_MODE: u32 = 8 << 16;

fn home_with(files: &[ImportedFile]) -> TestHome {
    let home = TestHome::new();
    let mut importer = Importer::new(&home.store, "ann");
    for file in files {
        importer.import_file(file, Path::new("sample"));
    }
    assert!(importer.summary.failures.is_empty());
    home
}

fn read_match(rounds: &[[TetrioGame; 2]]) -> ImportedFile {
    import::read(&match_file(Container::New, rounds).to_string()).unwrap()
}

/// Returns a match of one round, in which `ann` drops her pieces on top of each other.
fn match_with_mistake() -> ImportedFile {
    let [_, opponent] = short_round();
    let ann = TetrioGame::league(7).place(". . . . . . . .").at(300.0).ends_with("winner");
    read_match(&[[ann, opponent]])
}

fn jstris_pc_mode() -> ImportedFile {
    import::read(&JstrisGame::new("modoki", JSTRIS_PC_MODE).place("<<< >>>").to_compressed()).unwrap()
}

fn watch(replay: Replay) -> Session {
    TestHome::new().open_boxed(|app| WatchScreen::open(replay, app))
}

fn first_game(file: &ImportedFile) -> Replay {
    file.replay(0, Side::First).unwrap()
}

/// Returns a game in which garbage with a well at the left wall rises to this height. The I piece that could
/// clear four lines there is then laid flat across the well.
fn blocked_well(height: i32) -> String {
    let garbage = "0 rise 0\n".repeat(height as usize);
    let lock_row = 18 - height;
    format!(
        "modoki replay 6\nrules league\nmode endless\nsource tetrio-custom\npieces IOOOOOOO\nmilliseconds 1000\n\
        {garbage}0 spawn 3 -3 0\n90 lock 0 {lock_row} 0\n100 win\n"
    )
}

#[test]
fn the_list_of_games_names_the_site_the_opponent_and_the_round() {
    let home = home_with(&[imported_match(), imported_solo_game(), imported_jstris_game()]);
    let mut session = open_history(&home, HistoryStart::AllGames, &ENDLESS);
    session.assert_does_not_show("resume");
    session.check_screen("history_imported_games");

    session.press("right");
    session.assert_shows("only TETR.IO Tetra League");
    session.assert_shows("2 games");
    session.size = Size::new(170, 50);
    session.canvas();
    session.wait(Duration::ZERO);
    session.assert_shows("round 2 vs bo");
    assert_eq!(session.row_with("Attack per minute"), session.row_with("32.1"));
    session.assert_does_not_show("Level");
    session.assert_does_not_show("Score");

    session.press("s");
    session.assert_shows("Send the replay file");
    assert!(session.clipboard_text().unwrap().starts_with("v115@"));
}

#[test]
fn the_progress_of_a_match_table_charts_wins_and_not_times() {
    let [ann, bo] = short_round();
    let lost_round = [ann.ends_with("topout").at(210.0), bo.ends_with("winner")];
    let home = home_with(&[read_match(&[lost_round, short_round()])]);
    let mut session = open_history(&home, HistoryStart::Progress, &ENDLESS);
    session.assert_shows("You have won 1 of 2 rounds against TETR.IO Tetra League players.");
    session.assert_shows("WIN RATE");
    session.assert_does_not_show("TIME");
    // The backlog has reviewed both rounds.
    let records = home.store.records().value;
    assert_eq!(home.store.coach_history().value.latest_reviews(&records).count(), 2);
    session.check_screen("history_imported_progress");
}

#[test]
fn a_jstris_score_is_said_to_be_ours_wherever_it_is_shown() {
    let home = home_with(&[jstris_pc_mode()]);
    let mut session = open_history(&home, HistoryStart::Progress, &ENDLESS);
    session.assert_shows("by modoki's rules and not the site's");
    session.press("tab");
    session.assert_shows("Scored by modoki's rules, not the site's.");
    session.press("v");
    session.assert_shows("by modoki");
    session.press("esc enter");
    session.assert_shows("Jstris PC Mode");
    session.assert_shows("Scored by modoki's");
    session.assert_does_not_show("LEVEL");
}

#[test]
fn a_blitz_shows_its_own_level() {
    let blitz =
        TetrioGame::new(1).options(serde_json::json!({"objective": {"type": "timed", "time": 120_000}}));
    let file = blitz.place(". .").to_solo_file(Container::Old, "blitz");
    let session = watch(first_game(&import::read(&file.to_string()).unwrap()));
    session.assert_shows("TETR.IO Blitz");
    session.assert_shows("LEVEL");
    session.assert_does_not_show("modoki's");
}

#[test]
fn a_round_is_watched_with_its_names_its_origin_and_pieces_from_the_first_frame() {
    let mut session = watch(first_game(&imported_match()));
    session.press("space");
    session.check_screen("watch_imported_start");
    session.press("5");
    session.check_screen("watch_imported_garbage");
    session.press("end o");
    let text = session.screen_text();
    assert!(text.find("ROUND LOST").unwrap() < text.find("ROUND WON").unwrap());
}

#[test]
fn a_board_that_ends_before_the_other_shows_its_result_at_once() {
    let mut session = watch(first_game(&read_match(&[short_round()])));
    session.press("space 8");
    session.assert_shows("LOST");
    session.assert_does_not_show("WON");
    session.press("end");
    session.assert_shows("ROUND WON");
}

#[test]
fn a_recording_of_a_round_has_its_names_and_its_origin() {
    let mut cast = Vec::new();
    write_cast(&first_game(&read_match(&[short_round()])), &Config::default(), &mut cast).unwrap();
    let mut terminal = vt100::Parser::new(24.try_into().unwrap(), 80.try_into().unwrap(), 0);
    for line in String::from_utf8(cast).unwrap().lines().skip(1) {
        let (_seconds, _kind, output): (f64, String, String) = serde_json::from_str(line).unwrap();
        terminal.process(output.as_bytes());
    }
    let last_frame = terminal.screen().contents();
    for text in [" ann ", " bo ", "round 1", "TETR.IO", "ROUND WON"] {
        assert!(last_frame.contains(text), "{text:?} is missing:\n{last_frame}");
    }
}

#[test]
fn taking_over_keeps_the_board_and_the_pieces_unless_the_stack_is_too_high() {
    let replay = replay::parse(&blocked_well(19)).unwrap();
    let recorded = replay.played_pieces().next().unwrap().game_before;
    let mut session = watch(replay);
    session.press("enter");
    let practice = session.screens.top().unwrap().game_in_play(Side::First).unwrap();
    assert_eq!(practice.board, recorded.board);
    assert_eq!(practice.upcoming_pieces(8), recorded.upcoming_pieces(8));

    let mut session = watch(replay::parse(&blocked_well(21)).unwrap());
    session.press("enter");
    session.assert_shows("A piece has no room");
}

#[test]
fn a_mistake_is_retried_and_drilled_only_if_our_piece_has_room() {
    let first_piece = 1;
    let is_drilled =
        |height| Mistake::in_replay(&replay::parse(&blocked_well(height)).unwrap(), first_piece).is_some();
    let home = TestHome::new();

    assert!(is_drilled(18));
    let mut session = review_text(&home, &blocked_well(18));
    session.press("enter enter");
    session.assert_shows("Find a better");
    // The advised keys are those that work from our spawn position.
    session.size = Size::new(170, 50);
    session.press("space s");
    let text = session.screen_text().replace('←', "left");
    let (_, from_keys) = text.split_once("Keys: ").unwrap();
    let (keys, _) = from_keys.split_once("space").unwrap();
    let names: Vec<&str> = keys.split(", ").filter(|name| !name.is_empty()).collect();
    session.press(&format!("r {} space", names.join(" ")));
    session.assert_shows("You found the coach's move.");

    assert!(!is_drilled(21));
    let mut session = review_text(&home, &blocked_well(21));
    session.press("enter enter");
    session.assert_shows("This stack is too high to retry");
    session.assert_shows("Your move");
}

#[test]
fn an_old_imported_game_supplies_a_drill_however_many_games_have_been_played_since() {
    let home = home_with(&[match_with_mistake()]);
    let piece_count = 1;
    for number in 0..RECENT_GAME_COUNT {
        home.save_game(&play_game(&format!("own-{number}"), &ENDLESS, piece_count));
    }
    let mut session = home.open(|app| start_drill(None, app));
    session.press("space");
    assert!(home.store.coach_history().value.drill_results[0].id.starts_with("tetrio-league"));
}

#[test]
fn a_round_or_a_whole_match_is_removed_after_a_confirmation() {
    let home = home_with(&[imported_match(), imported_solo_game()]);
    let saved_rounds =
        || -> Vec<u32> { home.store.records().value.games.iter().flat_map(|game| game.round).collect() };
    let mut session = open_history(&home, HistoryStart::AllGames, &ENDLESS);
    session.press("right x");
    session.check_screen("history_remove_round");
    session.press("enter x down esc");
    assert_eq!(saved_rounds(), [1, 2]);

    session.press("down delete down enter");
    session.assert_shows("Removed 1 game from History.");
    session.assert_shows("vs bo");
    assert_eq!(saved_rounds(), [2]);

    Importer::new(&home.store, "ann").import_file(&imported_match(), Path::new("sample"));
    let mut session = open_history(&home, HistoryStart::AllGames, &ENDLESS);
    session.press("right x up enter");
    session.assert_shows("Removed 2 games from History.");
    session.assert_shows("all modes");
    assert!(saved_rounds().is_empty());
    assert_eq!(home.store.records().value.games.len(), 1);
}

#[test]
fn a_removed_game_has_no_replay_review_or_drill_until_it_is_imported_again() {
    let file = match_with_mistake();
    let id = first_game(&file).id.unwrap();
    let home = home_with(std::slice::from_ref(&file));
    let has_drills =
        || !drill_cards(&home.store.records().value, &home.store.coach_history().value).is_empty();
    let mut session = open_history(&home, HistoryStart::Progress, &ENDLESS);
    assert!(has_drills());

    session.press("tab tab x down enter tab");
    session.assert_shows("No games yet");
    assert!(!has_drills());
    assert!(!home.store.has_replay(&id));

    Importer::new(&home.store, "ann").import_file(&file, Path::new("sample"));
    assert!(has_drills());
    assert!(home.store.has_replay(&id));
}

#[test]
fn a_game_that_was_played_here_cannot_be_removed() {
    let home = TestHome::new();
    home.save_game(&play_game("own", &ENDLESS, 1));
    let mut session = open_history(&home, HistoryStart::AllGames, &ENDLESS);
    session.assert_does_not_show("remove");
    session.press("x");
    session.assert_shows("Only an imported game can be removed.");
}

#[test]
fn attack_per_minute_is_the_same_in_progress_and_in_the_review_as_in_the_list_of_rounds() {
    let [_, second_round] = match_rounds();
    let home = home_with(&[read_match(&[second_round])]);
    let mut session = open_history(&home, HistoryStart::AllGames, &ENDLESS);
    session.press("v");
    session.assert_shows("32.1 APM, lost");
    session.press("esc tab right");
    session.assert_shows("Attack per minute");
    assert_eq!(session.row_with("32.1"), session.row_with("APM") + 1);
}

#[test]
fn best_scores_says_where_imported_matches_are() {
    let session = open_history(&home_with(&[imported_match()]), HistoryStart::BestScores, &ENDLESS);
    session.assert_shows("Progress and All games");
    session.assert_does_not_show("download");
    assert_eq!(session.screen_text().matches("i import").count(), 1);
}

/// Returns the first round of the sample match, and the first of its pieces that spawned with garbage
/// waiting.
fn round_with_waiting_garbage() -> (Replay, usize, u32) {
    let replay = first_game(&imported_match());
    let waiting_rows = replay.played_pieces().map(|played| played.game_before.incoming_garbage.row_count());
    let (piece, rows) = waiting_rows.enumerate().find(|&(_, rows)| rows > 0).unwrap();
    (replay, piece, rows)
}

#[test]
fn the_boards_of_a_review_show_the_waiting_garbage() {
    let (replay, piece, rows) = round_with_waiting_garbage();
    let mut session = review_text(&TestHome::new(), &replay.to_string());
    session.click("Every piece");
    session.assert_does_not_show("Garbage waiting");
    for _ in 0..piece {
        session.press("down");
    }
    session.assert_shows(&format!("Garbage waiting: {rows}"));
    session.check_screen("review_waiting_garbage");
}

#[test]
fn taking_over_says_that_the_waiting_garbage_is_left_out() {
    let (replay, piece, _rows) = round_with_waiting_garbage();
    let mut session = watch(replay.clone());
    session.press("enter");
    session.assert_does_not_show("garbage");

    let mut session = watch(replay);
    for _ in 0..piece {
        session.press(".");
    }
    session.press("enter");
    session.assert_shows("garbage");
}

#[test]
fn enter_says_why_a_good_move_is_not_retried() {
    let mut session = review_text(&TestHome::new(), &blocked_well(4).replace("lock 0 14 0", "lock -2 16 1"));
    session.click("Every piece");
    session.press("enter");
    session.assert_shows("nothing to correct");
    session.press("down");
    session.assert_does_not_show("nothing to correct");
}
