//! Tests of the sentences that sum up a player's saved games.

use serde_json::json;

use crate::coach::GameHistory;
use crate::store::{CoachHistory, Record, Records};

/// Returns the sentence about finished games for a player who has played `mode` once for each of `endings`.
fn describe_finished_games(mode: &str, endings: &[&str]) -> String {
    let to_record = |(index, ending): (usize, &&str)| -> Record {
        let line = json!({
            "version": 1, "id": index.to_string(), "date": "2026-01-01T10:00:00Z", "rules": "modern",
            "mode": mode, "ending": ending, "score": 900, "lines": 40, "level": 1, "pieces": 100,
            "ticks": 8000, "keys": 300, "faults": 4,
        });
        serde_json::from_value(line).unwrap()
    };
    let records = Records::from_lines(endings.iter().enumerate().map(to_record).collect());
    GameHistory::overall(&records, &CoachHistory::default()).describe_finished_runs()
}

#[test]
fn only_won_games_reach_the_goal() {
    let sentence = describe_finished_games("sprint", &["won", "lost"]);
    assert_eq!(sentence, "You reached the goal in 1 of 2 attempts (50%)");
}

#[test]
fn lost_games_without_a_goal_were_played_to_the_end() {
    let sentence = describe_finished_games("endless", &["lost", "lost", "lost"]);
    assert_eq!(sentence, "You played to the end in 3 of 3 attempts (100%)");
}
