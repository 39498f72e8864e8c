//! Tests of the sentences that sum up a player's saved games.

use serde_json::json;

use crate::coach::GameHistory;
use crate::store::{CoachHistory, Record, Records};

/// Returns the totals for a player who has played `mode` once for each of `endings`.
fn describe_totals(mode: &str, endings: &[&str]) -> String {
    let to_record = |(index, ending): (usize, &&str)| -> Record {
        let line = json!({
            "version": 1, "id": index.to_string(), "date": "2026-01-01T10:00:00Z", "rules": "modern",
            "mode": mode, "ending": ending, "score": 900, "lines": 40, "level": 1, "pieces": 100,
            "ticks": 8000, "keys": 300, "faults": 4,
        });
        serde_json::from_value(line).unwrap()
    };
    let records = Records::from_lines(endings.iter().enumerate().map(to_record).collect());
    GameHistory::overall(&records, &CoachHistory::default()).totals()
}

#[test]
fn only_won_games_reach_the_goal() {
    let sentence = describe_totals("sprint", &["won", "lost"]);
    assert_eq!(sentence, "2 games (1 completed, 1 lost).");
}

#[test]
fn lost_games_without_a_goal_are_called_finished() {
    let sentence = describe_totals("endless", &["lost", "lost", "lost"]);
    assert_eq!(sentence, "3 games (all finished).");
}
