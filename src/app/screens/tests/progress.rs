//! Tests of the Progress tab of the History screen.

use std::fs;

use super::harness::{Session, TestHome, play_lost_game};
use super::past_games::{
    endless, home_with_many_games, home_with_records, lost_sprint, open_history, round_against_computer,
    sprint,
};
use crate::app::screens::history::HistoryStart;
use crate::game::mode::{ENDLESS, SPRINT};
use crate::store::{Ending, Record};
use crate::view::Size;

fn open_progress(home: &TestHome) -> Session {
    open_history(home, HistoryStart::Progress, &SPRINT)
}

#[track_caller]
fn assert_headline(games: Vec<Record>, headline: &str) {
    let home = home_with_records(games);
    open_progress(&home).assert_shows(headline);
}

#[test]
fn without_games_the_tab_says_how_to_fill_it() {
    let home = TestHome::new();
    let mut session = open_progress(&home);
    session.press("down right m enter");
    session.check_screen("history_progress_empty");
}

#[test]
fn each_subject_has_a_report() {
    let home = home_with_many_games();
    let mut session = open_progress(&home);
    session.check_screen("history_progress_sprint");
    session.press("home");
    session.check_screen("history_progress_all_modes");
    session.press("end");
    session.check_screen("history_progress_opponents");
    session.press("up up");
    session.assert_shows("You have won 2 of 3 rounds against computer level 3.");
    assert!(!session.has_wake_up_planned());
}

#[test]
fn the_headline_compares_the_latest_results_with_as_many_earlier_ones() {
    let sprints = |times: &[f64]| times.iter().copied().map(sprint).collect();
    assert_headline(sprints(&[65.2]), "Your first time is 1:05.20.");
    assert_headline(sprints(&[90.0, 70.0, 65.0]), "Your last time was 5.0 s faster than the previous one.");
    assert_headline(
        sprints(&[60.0, 62.0, 63.0, 65.0]),
        "last 2 times averaged 3.0 s slower than the previous 2.",
    );
    assert_headline(sprints(&[60.0, 60.2]), "Your last time was about the same as the previous one.");
    let improving = [vec![sprint(80.0); 190], vec![sprint(72.6); 10]].concat();
    assert_headline(improving, "Your last 10 times averaged 7.4 s faster than the previous 10.");
    assert_headline(vec![endless(900), endless(2400)], "Your last score was 1,500 points higher than");
    assert_headline(vec![endless(900), endless(0)], "Your last score was 900 points lower than");
}

#[test]
fn the_headline_says_why_there_is_no_result() {
    assert_headline(vec![Record { hints: true, ..sprint(60.0) }], "None of these games counts");
    assert_headline(vec![Record { ending: Ending::Restarted, ..sprint(5.0) }], "without restarting");
    let unfinished_round = Record { mode: "versus".to_owned(), ending: Ending::Quit, ..sprint(5.0) };
    assert_headline(vec![unfinished_round], "You have not won a round yet.");
}

#[test]
fn a_lost_sprint_is_counted_as_lost_and_has_no_time() {
    let home = home_with_records(vec![lost_sprint(9), lost_sprint(25), lost_sprint(12)]);
    let mut session = open_progress(&home);
    session.assert_shows("You have not reached the goal yet. Your best try cleared 25 lines.");
    session.assert_shows("3 games (all lost).");
    session.check_screen("history_progress_lost_sprints");

    assert_headline(vec![sprint(70.0), sprint(75.0), lost_sprint(3)], "Your last time was 5.0 s slower");
}

#[test]
fn a_difference_of_one_second_looks_small() {
    let home = home_with_records(vec![sprint(66.0), sprint(65.0)]);
    let mut session = open_progress(&home);
    let text = session.screen_text();
    let rows_with_dots: Vec<usize> =
        (0..).zip(text.lines()).filter(|(_, line)| line.contains('•')).map(|(row, _)| row).collect();
    assert!(rows_with_dots.last().unwrap() - rows_with_dots[0] <= 1, "{text}");
    session.check_screen("history_progress_two_games");
}

#[test]
fn the_selected_measure_is_explained_and_charted() {
    let home = home_with_many_games();
    let mut session = open_progress(&home);
    session.press("right");
    session.assert_shows("How close your moves came to the coach's");
    session.assert_shows("% ┤");
    session.click("EXTRA KEYS");
    session.assert_shows("Needless key presses per 100 pieces");
    session.press("?");
    session.assert_shows("How your play has changed");
}

#[test]
fn a_versus_table_has_tiles_for_attack_per_minute_and_per_piece() {
    let round = |attack| Record { attack: Some(attack), ..round_against_computer("3", Ending::Won) };
    let quicker_round = Record { ticks: 6000, ..round(51) };
    let home = home_with_records(vec![round(170), quicker_round]);
    let mut session = open_progress(&home);
    session.click("APP");
    session.assert_shows("Attack per piece in your last round.");
    session.assert_shows("▼ was 1.67");
    session.check_screen("history_progress_attack_per_piece");
}

#[test]
fn a_wide_window_lists_the_modes_to_click_on() {
    let home = home_with_many_games();
    let mut session = open_progress(&home);
    session.size = Size::new(170, 50);
    session.click("modern endless");
    session.assert_shows("‹ modern endless ›");
    session.assert_shows("SCORE");
}

#[test]
fn old_games_are_reviewed_once_the_tab_is_shown_and_enter_drills_their_mistakes() {
    let home = TestHome::new();
    home.save_game(&play_lost_game("lost", &ENDLESS));
    let review_count =
        || home.store.coach_history().value.latest_reviews(&home.store.records().value).count();
    let mut session = open_history(&home, HistoryStart::AllGames, &ENDLESS);
    assert_eq!(review_count(), 0);

    session.press("tab");
    assert_eq!(review_count(), 1);
    session.assert_shows("Your most common mistake is");
    session.press("enter");
    session.assert_shows("Find a better");
    session.press("esc");
    session.assert_shows("Your most common mistake is");
}

#[test]
fn a_replay_that_cannot_be_reviewed_is_reported() {
    let home = TestHome::new();
    home.save_game(&play_lost_game("lost", &ENDLESS));
    fs::write(home.store.replay_path("lost"), "not a replay").unwrap();
    open_progress(&home).assert_shows("The coach could not read the replay of 1 game.");
}

#[test]
fn the_typical_score_is_that_of_the_best_scores_and_an_endless_game_is_not_called_lost() {
    let restarted = Record { ending: Ending::Quit, restarted: true, ..endless(1000) };
    let home = home_with_records(vec![endless(3000), restarted, endless(8000)]);
    let mut session = open_progress(&home);
    session.assert_shows("3 games (2 finished, 1 restarted). Best 8,000, typical 5,500.");
    session.press("tab");
    let row_of_values = session.row_with("TYPICAL") + 1;
    assert_eq!(session.row_with("5,500"), row_of_values);
}

#[test]
fn one_key_changes_the_mode_on_every_tab() {
    let home = home_with_many_games();
    for start in [HistoryStart::Progress, HistoryStart::BestScores, HistoryStart::AllGames] {
        let mut session = open_history(&home, start, &ENDLESS);
        session.assert_shows("m mode");
        session.assert_shows("tab next tab");
        session.press(if start == HistoryStart::AllGames { "m m" } else { "m" });
        session.assert_shows("sprint ›");
    }
}
