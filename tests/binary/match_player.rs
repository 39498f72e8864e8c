//! Helpers for tests of matches between two humans: a running game together with its saved files, and the
//! countdown that comes before each round. A *round* is one game of a match.

use serde_json::Value;

use crate::home::{RECORDS_FILE, TestHome, saved_replay_file};
use crate::pty_session::PtySession;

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
    pub fn shows_countdown(&self) -> bool {
        let text = self.text();
        ["│  3  │", "│  2  │", "│  1  │"].iter().any(|banner| text.contains(banner))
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
