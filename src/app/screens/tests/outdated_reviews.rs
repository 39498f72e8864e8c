//! Tests of what the screens do with saved reviews that an older method has made.

use std::fs;

use jiff::{SignedDuration, Timestamp};

use super::harness::{TestHome, play_game, play_lost_game, record_for};
use super::past_games::open_history;
use crate::app::missing_reviews::redo_outdated_reviews;
use crate::app::screens::history::HistoryStart;
use crate::app::screens::{start_drill, start_review};
use crate::coach::{self, RECENT_GAME_COUNT};
use crate::game::mode::ENDLESS;
use crate::replay::{self, Recording};
use crate::store::{DrillResult, REVIEW_METHOD, Record, SavedMistake, SavedReview, Weakness};

/// The accuracy of every outdated review. No game of pieces that are dropped where they spawn earns it.
const OUTDATED_ACCURACY: u8 = 99;

/// Returns a review by the previous method, which lists these pieces as too high.
fn outdated_review(game: &Record, mistakes: &[u32]) -> SavedReview {
    SavedReview {
        version: REVIEW_METHOD - 1,
        id: game.id.clone(),
        pieces: game.pieces,
        ticks: game.ticks,
        accuracy: Some(OUTDATED_ACCURACY),
        mistakes: mistakes.iter().map(|&piece| SavedMistake { piece, weakness: Weakness::Height }).collect(),
        other_mistakes: Vec::new(),
    }
}

fn save_with_outdated_review(home: &TestHome, game: &Recording, mistakes: &[u32]) {
    home.save_game(game);
    home.store.append_entry(&outdated_review(&record_for(game), mistakes)).unwrap();
}

/// Returns the ids of the games whose review is outdated.
fn outdated_ids(home: &TestHome) -> Vec<String> {
    let history = home.store.coach_history().value;
    let games = home.store.records().value.games;
    games.into_iter().filter(|game| history.has_outdated_review(game)).map(|game| game.id).collect()
}

fn fail_drill(home: &TestHome, game_id: &str, piece: u32, date: Timestamp) {
    let result = DrillResult { version: 1, id: game_id.to_owned(), piece, date, solved: false };
    home.store.append_entry(&result).unwrap();
}

/// Returns the game and the piece of each card.
fn cards(home: &TestHome) -> Vec<(String, u32)> {
    let cards = coach::drill_cards(&home.store.records().value, &home.store.coach_history().value);
    cards.into_iter().map(|card| (card.game_id, card.piece_number)).collect()
}

#[test]
fn progress_redoes_outdated_reviews_and_does_not_chart_one_without_a_replay() {
    let home = TestHome::new();
    save_with_outdated_review(&home, &play_lost_game("pruned", &ENDLESS), &[]);
    fs::remove_file(home.store.replay_path("pruned")).unwrap();
    let restarted = play_game("restarted", &ENDLESS, 2);
    home.save_game_with_record(&restarted, Record { restarted: true, ..record_for(&restarted) });
    home.store.append_entry(&outdated_review(&record_for(&restarted), &[])).unwrap();
    save_with_outdated_review(&home, &play_lost_game("kept", &ENDLESS), &[]);

    let mut session = open_history(&home, HistoryStart::Progress, &ENDLESS);
    session.press("right");
    session.assert_shows("in your last reviewed game.");
    session.assert_shows("Accuracy leaves");
    assert!(!session.screen_text().contains(&format!("{OUTDATED_ACCURACY}%")));
    assert_eq!(outdated_ids(&home), ["pruned"]);
}

#[test]
fn a_review_compares_its_accuracy_with_other_games_on_the_same_scale() {
    let home = TestHome::new();
    save_with_outdated_review(&home, &play_lost_game("earlier", &ENDLESS), &[]);
    let same_moves = play_lost_game("latest", &ENDLESS);
    home.save_game(&same_moves);

    let session = home.open(|app| start_review(same_moves.replay, app));
    let text = session.screen_text();
    // Both the accuracy and the speed are as usual.
    assert_eq!(text.matches("as usual").count(), 2, "{text}");
}

#[test]
fn a_drill_keeps_the_card_of_an_old_game_only_if_its_move_is_still_a_mistake() {
    let home = TestHome::new();
    // The first piece lies flat in a corner, and the second is a T that stands on its point.
    let text = "modoki replay 1\nid old\nqueue OTO\n0 leftmost\n0 drop\n0 cw\n0 cw\n0 right\n0 drop\n";
    let old_game = Recording::new(replay::parse(text).unwrap());
    save_with_outdated_review(&home, &old_game, &[1, 2]);
    let yesterday = Timestamp::now() - SignedDuration::from_hours(24);
    fail_drill(&home, "old", 1, yesterday);
    fail_drill(&home, "old", 2, yesterday);
    for index in 0..RECENT_GAME_COUNT {
        home.save_game(&play_game(&format!("later-{index}"), &ENDLESS, 1));
    }

    home.open(|app| start_drill(None, app)).assert_shows("Find a better");
    let old_cards: Vec<u32> =
        cards(&home).into_iter().filter(|card| card.0 == "old").map(|card| card.1).collect();
    assert_eq!(old_cards, [2]);
    assert_eq!(home.store.coach_history().value.drill_results.len(), 2);
}

#[test]
fn a_mistake_that_is_not_among_the_worst_is_a_card_only_once_it_has_been_attempted() {
    let home = TestHome::new();
    let game = play_game("game", &ENDLESS, 3);
    home.save_game(&game);
    let mut review =
        SavedReview { version: REVIEW_METHOD, ..outdated_review(&record_for(&game), &[1, 2, 3]) };
    review.other_mistakes = review.mistakes.split_off(1);
    home.store.append_entry(&review).unwrap();
    let date = Timestamp::UNIX_EPOCH;
    fail_drill(&home, "game", 3, date);

    assert_eq!(cards(&home), [("game".to_owned(), 3), ("game".to_owned(), 1)]);
    let first_card = &coach::drill_cards(&home.store.records().value, &home.store.coach_history().value)[0];
    assert_eq!(first_card.due, Some(date + SignedDuration::from_mins(10)));
}

#[test]
fn a_saved_review_has_every_mistake_and_not_only_the_worst() {
    let game = play_lost_game("game", &ENDLESS);
    let mut review = coach::review(&game.replay, &|_done, _total| true).unwrap();
    let mut all_mistakes: Vec<u32> = review.all_mistakes().iter().map(|&piece| piece as u32 + 1).collect();
    assert!(!all_mistakes.is_empty());
    review.listed_mistakes.clear();

    let saved = review.to_saved("game");
    all_mistakes.retain(|&piece| saved.other_mistakes.iter().all(|mistake| mistake.piece != piece));
    assert!(all_mistakes.is_empty(), "{all_mistakes:?} were not saved");
}

#[test]
fn the_reviews_that_were_finished_before_a_cancellation_stay_saved() {
    let home = TestHome::new();
    for game_id in ["earlier", "later"] {
        save_with_outdated_review(&home, &play_game(game_id, &ENDLESS, 2), &[]);
    }
    let records = home.store.records().value;
    let mut history = home.store.coach_history().value;
    let stop_halfway = |done, total| 2 * done < total;
    redo_outdated_reviews(&home.store, &records, &mut history, &stop_halfway).unwrap();
    assert_eq!(outdated_ids(&home), ["earlier"]);
}
