//! Tests of how imported games are kept among the player's own.

use std::path::Path;

use tempfile::TempDir;

use crate::import;
use crate::replay::Source;
use crate::store::prune::prune_replays;
use crate::store::{Importer, Record, Records, Store};

const MATCH: &str = include_str!("../../../tests/data/import/match.ttrm");

fn record(id: &str, year: u32, source: Option<Source>) -> Record {
    let line = format!(
        r#"{{"version":1,"id":"{id}","date":"{year}-01-01T00:00:00Z","rules":"modern","mode":"endless",
            "ending":"lost","score":1,"lines":0,"level":1,"pieces":1,"ticks":1}}"#
    );
    Record { source, ..serde_json::from_str(&line).unwrap() }
}

#[test]
fn imported_games_are_listed_by_date_and_own_games_stay_in_their_order() {
    let imported = Some(Source::TetrioLeague);
    let lines = vec![
        record("own", 2022, None),
        record("own-after-clock-change", 2020, None),
        record("own-latest", 2025, None),
        record("round-1", 2024, imported),
        record("round-2", 2024, imported),
        record("newest", 2026, imported),
        record("oldest", 2019, imported),
    ];
    let ids: Vec<String> = Records::from_lines(lines).games.into_iter().map(|game| game.id).collect();
    assert_eq!(
        ids,
        ["oldest", "own", "own-after-clock-change", "round-1", "round-2", "own-latest", "newest"]
    );
}

#[test]
fn the_replay_of_an_imported_game_is_not_deleted_to_save_space() {
    let directory = TempDir::new().unwrap();
    let store = Store::in_directory(directory.path());
    let mut importer = Importer::new(&store, "ann");
    importer.import_file(&import::read(MATCH).unwrap(), Path::new("match.ttrm"));
    let ids = importer.summary.added_ids;
    assert_eq!(ids.len(), 2);

    prune_replays(&store, 0);
    assert!(ids.iter().all(|id| store.has_replay(id)));
}

#[test]
fn a_directory_that_cannot_be_written_fails_once_for_a_match() {
    let file_in_the_way = tempfile::NamedTempFile::new().unwrap();
    let store = Store::in_directory(file_in_the_way.path());
    let mut importer = Importer::new(&store, "ann");
    importer.import_file(&import::read(MATCH).unwrap(), Path::new("match.ttrm"));
    assert_eq!(importer.summary.to_text(), "No games were added. Could not import 1 file.");
    assert!(importer.summary.failures[0].to_string().starts_with("match.ttrm: a game could not be saved"));
}

#[test]
fn two_matches_with_the_same_date_and_opponent_are_not_taken_for_one() {
    let round =
        |id, year, number| Record { round: Some(number), ..record(id, year, Some(Source::TetrioLeague)) };
    let mut records =
        Records { games: vec![round("a1", 2024, 1), round("a2", 2024, 2), round("b1", 2025, 1)] };
    assert_eq!(records.rounds_of_same_match(&records.games[0]), records.games[..2]);
    records.add(round("c1", 2024, 1));
    assert!(records.rounds_of_same_match(&records.games[0]).is_empty());
}
