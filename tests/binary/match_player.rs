//! Helpers for tests of matches between two humans: a running game together with its saved files, and the
//! countdown that comes before each round. A *round* is one game of a match.

use serde_json::Value;

use crate::home::{RECORDS_FILE, TestHome, saved_replay_file};
use crate::keys::{DOWN, ENTER, SPACE};
use crate::large_digits::shows_large_digits;
use crate::pty_session::PtySession;

/// The top of the frame around the large digit of a countdown. No other frame without a title has this width.
const COUNTDOWN_FRAME: &str = "╭───────╮";

/// A running `modoki` with a home directory of its own.
pub struct MatchPlayer {
    pub terminal: PtySession,
    pub home: TestHome,
}

impl MatchPlayer {
    pub fn run(args: &[&str]) -> MatchPlayer {
        let home = TestHome::new();
        MatchPlayer { terminal: home.launch(args), home }
    }

    /// Returns the *record* of each round, which is the line of JSON in which its result is saved, oldest
    /// first. Saving a round again appends another line with the same id, and only the last is returned.
    pub fn records(&self) -> Vec<Value> {
        let mut records: Vec<Value> = Vec::new();
        for line in self.home.read(RECORDS_FILE).lines() {
            let record: Value = serde_json::from_str(line).unwrap();
            records.retain(|earlier| earlier["id"] != record["id"]);
            records.push(record);
        }
        records
    }

    /// Plays the replay of each saved round with `modoki verify --json`, and returns the reports.
    pub fn verify_rounds(&self) -> Vec<Value> {
        let verify = |record: &Value| {
            let replay_file = saved_replay_file(record["id"].as_str().unwrap());
            self.home.run_json(&["verify", &replay_file])
        };
        self.records().iter().map(verify).collect()
    }
}

impl PtySession {
    /// Waits for the page with the keys of two players at one keyboard, and makes both ready.
    #[track_caller]
    pub fn get_both_players_ready(&mut self) -> &mut PtySession {
        let has_hard_drop = self.wait_for_text("right player ready").text().contains("hard drop");
        let soft_drop_keys = ["s", DOWN];
        self.send_all(&if has_hard_drop { [SPACE, ENTER] } else { soft_drop_keys })
    }

    /// Returns whether the large digits say that the players have won these numbers of rounds.
    pub fn shows_score(&self, left_wins: usize, right_wins: usize) -> bool {
        shows_large_digits(&self.text(), &format!("{left_wins} : {right_wins}"))
    }

    #[track_caller]
    pub fn wait_for_score(&mut self, left_wins: usize, right_wins: usize) -> &mut PtySession {
        self.wait_until("the score of the match", |terminal| terminal.shows_score(left_wins, right_wins))
    }

    pub fn shows_countdown(&self) -> bool {
        self.text().contains(COUNTDOWN_FRAME)
    }

    pub fn wait_for_countdown(&mut self) -> &mut PtySession {
        self.wait_until("a countdown", |terminal| terminal.shows_countdown())
    }

    pub fn wait_until_no_countdown(&mut self) -> &mut PtySession {
        self.wait_until("the end of the countdown", |terminal| !terminal.shows_countdown())
    }

    /// Waits until a countdown has appeared and ended, after which keys move the piece.
    pub fn wait_through_countdown(&mut self) -> &mut PtySession {
        self.wait_for_countdown().wait_until_no_countdown()
    }
}
