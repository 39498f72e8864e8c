//! Invented records of past games, and a way to open the History screen on them.

use std::fs;

use jiff::SignedDuration;

use super::harness::{Session, TestHome, fixed_local_time, play_game, record_for};
use crate::app::screens::history::{HistoryScreen, HistoryStart};
use crate::game::Mode;
use crate::game::mode::{ENDLESS, SPRINT, VERSUS};
use crate::round::Opponent;
use crate::store::{Ending, JsonLinesEntry, REVIEW_METHOD, Record, SavedMistake, SavedReview, Weakness};

/// The id of the game that is being played. The screen is opened from that game's menu.
pub const CURRENT_GAME_ID: &str = "open";
const TICKS_PER_SECOND: f64 = 100.0;
const TIME_BETWEEN_GAMES: SignedDuration = SignedDuration::from_mins(14 * 60 + 7);

/// Opens the History screen as the menu of a game in `mode` would.
pub fn open_history(home: &TestHome, start: HistoryStart, mode: &'static Mode) -> Session {
    let paused_game = empty_record(mode);
    home.open(|app| HistoryScreen::new(start, paused_game.score_table(), CURRENT_GAME_ID, app))
}

fn empty_record(mode: &'static Mode) -> Record {
    let piece_count = 0;
    record_for(&play_game(CURRENT_GAME_ID, mode, piece_count))
}

/// Returns the record of a sprint that reached its goal in this time.
pub fn sprint(seconds: f64) -> Record {
    let ticks = (seconds * TICKS_PER_SECOND).round() as u32;
    Record {
        ending: Ending::Won,
        ticks,
        lines: 40,
        pieces: 102,
        keys: 350,
        faults: ticks / 200,
        ..empty_record(&SPRINT)
    }
}

pub fn lost_sprint(lines: u32) -> Record {
    Record { ending: Ending::Lost, lines, ..sprint(48.0) }
}

/// Returns the record of an endless game that was lost with this score.
pub fn endless(score: u64) -> Record {
    Record { mode: ENDLESS.name.to_owned(), ending: Ending::Lost, score, lines: 31, ..sprint(130.0) }
}

pub fn round_against_computer(level: &str, ending: Ending) -> Record {
    let opponent: Opponent = serde_json::from_str(level).unwrap();
    Record { mode: VERSUS.name.to_owned(), opponent: Some(opponent), ending, ..sprint(95.0) }
}

/// Returns a home with these records, the oldest first, and no replays. Each is given its position as its id,
/// and a date so that the last was played just now.
pub fn home_with_records(mut games: Vec<Record>) -> TestHome {
    let game_count = games.len();
    for (index, game) in games.iter_mut().enumerate() {
        game.id = index.to_string();
        game.date = fixed_local_time().timestamp() - TIME_BETWEEN_GAMES * (game_count - 1 - index) as i32;
    }
    let home = TestHome::new();
    write_entries(&home, &games);
    home
}

/// Returns a home with reviewed games of several modes and endings. Its 24 completed sprints get faster.
pub fn home_with_many_games() -> TestHome {
    const SCATTER_SECONDS: [f64; 5] = [1.5, -2.25, 3.1, -0.4, -3.0];
    let mut games: Vec<Record> = (0..24)
        .map(|index| sprint(88.0 - index as f64 + SCATTER_SECONDS[index % SCATTER_SECONDS.len()]))
        .collect();
    games.extend([endless(12_400), lost_sprint(18), endless(9150)]);
    games.extend([Ending::Won, Ending::Lost, Ending::Won].map(|ending| round_against_computer("3", ending)));
    games.push(round_against_computer("7", Ending::Lost));
    games.push(Record { ending: Ending::Restarted, ..endless(40) });
    games.push(Record { ending: Ending::Quit, ..endless(21_300) });
    games.push(Record { ending: Ending::Quit, restarted: true, ..lost_sprint(12) });
    games.push(endless(15_020));
    let home = home_with_records(games);

    let review = |(accuracy, game): (u8, &Record)| SavedReview {
        version: REVIEW_METHOD,
        id: game.id.clone(),
        pieces: game.pieces,
        ticks: game.ticks,
        accuracy: Some(accuracy),
        mistakes: vec![SavedMistake { piece: 1, weakness: Weakness::Holes }],
        other_mistakes: Vec::new(),
    };
    let reviews: Vec<SavedReview> = (60..).zip(&home.store.records().value.games).map(review).collect();
    write_entries(&home, &reviews);
    home
}

fn write_entries<T: JsonLinesEntry + serde::Serialize>(home: &TestHome, entries: &[T]) {
    let replay_path = home.store.replay_path(CURRENT_GAME_ID);
    let data_directory = replay_path.parent().unwrap().parent().unwrap();
    fs::create_dir_all(data_directory).unwrap();
    let lines: Vec<String> =
        entries.iter().map(|entry| serde_json::to_string(entry).unwrap() + "\n").collect();
    fs::write(data_directory.join(T::FILE_NAME), lines.concat()).unwrap();
}
