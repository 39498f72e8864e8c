//! Checks the importer against a folder of real files, which is not part of the project.
//!
//! ```sh
//! MODOKI_REAL_GAMES=FOLDER cargo test --release real_files -- --ignored --nocapture
//! ```
//!
//! Every replay directly in the folder must play back, and every one in its subfolder `refuse` must not. If
//! the folder has an `expected.json`, each game is also compared with its entry there.

use std::path::{Path, PathBuf};
use std::{env, fs};

use serde::Deserialize;

use super::placements;
use crate::game::imported::Step;
use crate::game::rules::TETRIO_ALL_MINI_PLUS;
use crate::import::{self, ImportError, ImportedFile};
use crate::replay::{self, Replay, Source};
use crate::round::{Event, Outcome, Side};

/// An entry of `expected.json`. The fields that are optional are null for a single-player game.
#[derive(Deserialize)]
struct Expected {
    file: String,
    round: Option<usize>,
    player: Option<String>,
    pieces: u32,
    lines: u32,
    attack: Option<u32>,
    milliseconds: u128,
    won: Option<bool>,
    /// Each is a piece's letter and its cells, sorted by column and then by row, as in `O 0,18 0,19 1,18
    /// 1,19`.
    placements: Vec<String>,
}

pub fn folder() -> PathBuf {
    env::var_os("MODOKI_REAL_GAMES").expect("set MODOKI_REAL_GAMES to a folder of replays").into()
}

fn read(path: &Path) -> Result<ImportedFile, ImportError> {
    import::read(&crate::support::text::decode(&fs::read(path).unwrap()))
}

/// Returns the result of reading each TETR.IO or Jstris file that is directly in a folder.
fn files_in(folder: &Path) -> Vec<(PathBuf, Result<ImportedFile, ImportError>)> {
    let paths = fs::read_dir(folder).into_iter().flatten().map(|entry| entry.unwrap().path());
    let files = paths.filter(|path| path.is_file()).map(|path| (path.clone(), read(&path)));
    files.filter(|(_, result)| !matches!(result, Err(ImportError::OtherKind))).collect()
}

/// Returns every game in the folder from each player's side, with a name for it.
fn all_games() -> Vec<(String, Replay)> {
    let mut games = Vec::new();
    let mut refusals = Vec::new();
    for (path, file) in files_in(&folder()) {
        let file = file.unwrap_or_else(|error| panic!("{}: {error}", path.display()));
        let side_count = if file.names.is_some() { 2 } else { 1 };
        for index in 0..file.game_count() {
            for side in Side::BOTH.into_iter().take(side_count) {
                match file.replay(index, side) {
                    Ok(replay) => games.push((format!("{} {} {side:?}", path.display(), index + 1), replay)),
                    Err(error) => refusals.push(format!("{}: {error}", path.display())),
                }
            }
        }
    }
    assert!(refusals.is_empty(), "{}", refusals.join("\n"));
    assert!(!games.is_empty(), "the folder has no replays");
    games
}

#[test]
#[ignore = "needs a folder of real files"]
fn every_game_plays_back_and_reads_the_same_after_it_is_saved() {
    let games = all_games();
    for (name, replay) in &games {
        assert!(replay::parse(&replay.to_string()).unwrap() == *replay, "{name}");
    }
    println!("{} games play back", games.len());
}

#[test]
#[ignore = "needs a folder of real files"]
fn every_game_matches_its_expected_placements() {
    let Ok(text) = fs::read_to_string(folder().join("expected.json")) else {
        println!("the folder has no expected.json");
        return;
    };
    let entries: Vec<Expected> = serde_json::from_str(&text).unwrap();
    for entries_of_file in entries.chunk_by(|first, second| first.file == second.file) {
        let file = read(&folder().join(&entries_of_file[0].file)).unwrap();
        for expected in entries_of_file {
            let name = format!("{} {:?} {:?}", expected.file, expected.round, expected.player);
            let side = expected.player.as_ref().map_or(Side::First, |name| file.side_of(name).unwrap());
            let replay = file.replay(expected.round.unwrap_or(1) - 1, side).unwrap();
            let round = replay.play_to_end();
            let game = &round.first_player().game;
            assert_eq!(placements(&replay), expected.placements, "{name}");
            assert_eq!((game.pieces_locked, game.lines), (expected.pieces, expected.lines), "{name}");
            assert_eq!(replay.length(&round).as_millis(), expected.milliseconds, "{name}");
            assert!(expected.attack.is_none_or(|attack| attack == game.attack), "{name}");
            let has_won = round.outcome() == Some(Outcome::Won(Side::First));
            assert!(expected.won.is_none_or(|won| won == has_won), "{name}");
        }
    }
    println!("{} games match", entries.len());
}

#[test]
#[ignore = "needs a folder of real files"]
fn the_league_rules_give_the_recorded_attack_of_every_clear_in_a_league_match() {
    let attacks = |replay: &Replay| -> Vec<u32> {
        replay.played_pieces().map(|played| played.locked_piece.clear.attack).collect()
    };
    let mut game_count = 0;
    for (name, recorded) in all_games() {
        let origin = recorded.origin.as_ref().unwrap();
        // Earlier matches had other rules.
        let is_from_2026 = origin.date.is_some_and(|date| date.to_string().starts_with("2026"));
        if origin.source != Source::TetrioLeague || !is_from_2026 {
            continue;
        }
        assert!(recorded.setup.rules == &TETRIO_ALL_MINI_PLUS && origin.has_surge, "{name}");
        let mut by_own_rules = recorded.clone();
        for timed in &mut by_own_rules.events {
            if let Event::Step(Step::Lock(lock)) = &mut timed.event {
                lock.attack = None;
            }
        }
        assert_eq!(attacks(&by_own_rules), attacks(&recorded), "{name}");
        game_count += 1;
    }
    println!("{game_count} league games have the same attack");
}

#[test]
#[ignore = "needs a folder of real files"]
fn every_file_in_the_subfolder_refuse_is_refused() {
    let Ok(entries) = fs::read_dir(folder().join("refuse")) else {
        println!("the folder has no subfolder `refuse`");
        return;
    };
    for path in entries.map(|entry| entry.unwrap().path()) {
        let cause = match read(&path) {
            Ok(file) => file.replay(0, Side::First).err().map(|error| error.cause),
            Err(error) => Some(error),
        };
        assert!(matches!(cause, Some(ImportError::Unsupported(_))), "{}: {cause:?}", path.display());
        println!("{}: {}", path.display(), cause.unwrap());
    }
}
