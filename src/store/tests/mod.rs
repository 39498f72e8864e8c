//! Tests of saving games, and of recovering them after a crash. They need no terminal, so they run on every
//! platform.
//!
//! A journal is the file that holds a game in progress. Recovery turns one that a crash left behind into a
//! record (the game's result) and a replay (its key presses). Its first step, [`salvage`], extracts whatever
//! can still be read from the journal's text.

mod damage;
mod file_systems;
mod importing;

use std::cell::RefCell;
use std::fs;
use std::sync::mpsc;

use jiff::Timestamp;
use tempfile::TempDir;

use super::salvage::salvage;
use super::{DiskJob, DiskReport, DiskWorker, Ending, MAX_HIGH_SCORES, Record, Records, Store};
use crate::game::Setup;
use crate::game::mode::VERSUS;
use crate::game::rules::MODERN;
use crate::replay::{self, Recording, ReplayFlag};

/// The id of the game in [`JOURNAL`].
const GAME_ID: &str = "game";

/// An intact journal of a game in which three pieces are dropped, as the first release wrote it, without
/// checksums. A line such as `7 drop` is a key press with its tick, and the comments say which tick the game
/// had reached each time that it was saved. The numbers in `replay 1` and `modern/1` are the versions of the
/// file format and of the rules.
const JOURNAL: &str = "\
modoki replay 1
id game
rules modern/1
mode endless
level 1
seed 3
1 drop
# tick 5
6 left
7 drop
8 drop
# tick 20
";

/// Returns an empty store, and the temporary directory that must outlive it.
fn temporary_store() -> (Store, TempDir) {
    let directory = TempDir::new().unwrap();
    (Store::in_directory(directory.path().join("modoki")), directory)
}

/// Leaves a journal in the store as a crash would, runs the recovery, and returns its warnings.
fn recover(store: &Store, journal_text: &str) -> Vec<String> {
    fs::create_dir_all(store.journal_directory()).unwrap();
    fs::write(store.journal_path(GAME_ID), journal_text).unwrap();
    store.recover_journals().iter().map(ToString::to_string).collect()
}

/// Loads the results of all saved games, and ignores any warnings about their file.
fn load_records(store: &Store) -> Records {
    store.records().value
}

/// Returns the number of pieces in each saved game.
fn saved_piece_counts(store: &Store) -> Vec<u32> {
    load_records(store).games.iter().map(|game| game.pieces).collect()
}

/// Has a disk worker save this many games, with a limit of 0 bytes for their replays. Returns its warnings,
/// and its messages on exit.
fn save_games(store: &Store, game_count: usize) -> (Vec<String>, Vec<String>) {
    let (job_sender, job_receiver) = mpsc::channel();
    for number in 0..game_count {
        let text = JOURNAL.replace(GAME_ID, &number.to_string());
        // A recording is a replay together with the game that playing it leads to.
        let recording = Recording::new(replay::parse(&text).unwrap());
        // A game that ended in a restart cannot be resumed, which lets the worker delete its replay.
        let record = Box::new(Record::from_recording(&recording, Ending::Restarted, Timestamp::UNIX_EPOCH));
        // The first job writes the journal. The second saves the record, and a replay that states the result.
        job_sender.send(DiskJob::Checkpoint(recording.replay.clone().into())).unwrap();
        job_sender
            .send(DiskJob::SaveGame {
                record,
                replay: recording.to_replay_with_result().into(),
                replay_limit_bytes: 0,
            })
            .unwrap();
    }
    drop(job_sender);

    let warnings = RefCell::new(Vec::new());
    let failures = DiskWorker::run(store, job_receiver, |report| match report {
        DiskReport::Loaded { .. } => {}
        DiskReport::Warning(warning) => warnings.borrow_mut().push(warning),
    });
    (warnings.into_inner(), failures)
}

#[test]
fn the_disk_worker_saves_games_removes_their_journals_and_prunes_replays() {
    // The worker prunes (deletes old replays) after the first game, and again after twenty more. With a limit
    // of 0 bytes it keeps only those of the high scores, of the latest game and of games that can be resumed.
    let game_count = 21;
    let (store, _directory) = temporary_store();
    let (warnings, failures) = save_games(&store, game_count);
    assert!(warnings.is_empty(), "{warnings:?}");
    assert!(failures.is_empty(), "{failures:?}");

    let records = load_records(&store);
    assert_eq!(records.games.len(), game_count);
    assert!(store.journal_paths().is_empty());
    assert_eq!(
        store.games_with_replays(&records).count(),
        MAX_HIGH_SCORES + 1,
        "the replays of the best games and the last one stay"
    );
}

#[test]
fn replays_are_pruned_even_if_no_journal_can_be_written() {
    let (store, _directory) = temporary_store();
    fs::create_dir(&store.directory).unwrap();
    fs::write(store.journal_directory(), "a file in the way").unwrap();

    let (warnings, failures) = save_games(&store, 21);
    assert!(warnings[0].starts_with("The game is not being saved"), "{warnings:?}");
    assert!(failures.is_empty(), "{failures:?}");
    assert_eq!(store.games_with_replays(&load_records(&store)).count(), MAX_HIGH_SCORES + 1);
}

#[test]
fn an_intact_journal_is_recovered_silently_and_then_removed() {
    let (store, _directory) = temporary_store();
    let warnings = recover(&store, JOURNAL);

    assert!(warnings.is_empty(), "{warnings:?}");
    assert_eq!(
        store.load_replay(GAME_ID).unwrap().end_tick,
        20,
        "the game runs to the tick in the last comment"
    );
    assert!(store.journal_paths().is_empty());
    assert!(!store.damaged_journal_directory().exists());
}

#[test]
fn a_journal_cut_anywhere_after_its_header_yields_its_complete_lines_and_is_not_damaged() {
    let header_length = JOURNAL.find("1 drop").unwrap();
    for length in header_length..=JOURNAL.len() {
        let written = &JOURNAL[..length];
        // After a power cut a file can end in zero bytes.
        let journal_text = format!("{written}\0\0");
        let salvaged = salvage(&journal_text).unwrap();

        let complete_key_lines = written.matches("drop\n").count() + written.matches("left\n").count();
        assert_eq!(salvaged.replay.unwrap().events.len(), complete_key_lines, "cut at byte {length}");
        assert!(salvaged.damage.is_none(), "cut at byte {length}");
    }
}

#[test]
fn a_damaged_journal_is_recovered_as_far_as_possible_then_moved_aside_and_reported_once() {
    struct Case<'a> {
        /// The part of [`JOURNAL`] that is damaged.
        original: &'a str,
        replacement: &'a str,
        /// A part of the expected warning. One such as `:9:` is the number of the bad line.
        warning_part: &'a str,
        /// The number of pieces in the recovered game, or `None` if there is no such game.
        pieces: Option<u32>,
    }
    // Recovery skips at most 20 bad lines. With more, it keeps only what comes before the first.
    let too_many_bad_lines = "?\n".repeat(50);
    let cases = [
        Case {
            original: "6 left",
            replacement: "6 le\u{1b}t",
            warning_part: ":9: unknown action",
            pieces: Some(3),
        },
        Case {
            original: "modoki",
            replacement: "\0\0doki",
            warning_part: ":1: this is not a replay",
            pieces: Some(3),
        },
        // The `#` makes the first line a comment, so the second is taken for the header.
        Case {
            original: "modoki",
            replacement: "#odoki",
            warning_part: ":2: this is not a replay",
            pieces: Some(3),
        },
        Case { original: "id game", replacement: "id ?", warning_part: ":2: an id", pieces: Some(3) },
        Case {
            original: "6 left\n",
            replacement: &too_many_bad_lines,
            warning_part: ":9: unknown line",
            pieces: Some(1),
        },
        // Without the seed, the key presses would play a different game.
        Case {
            original: "seed 3",
            replacement: "seed ?",
            warning_part: "nothing could be recovered",
            pieces: None,
        },
        Case {
            original: JOURNAL,
            replacement: "words",
            warning_part: "nothing could be recovered",
            pieces: None,
        },
    ];
    for case in cases {
        let (store, _directory) = temporary_store();
        let damaged_text = JOURNAL.replace(case.original, case.replacement);

        let warning = recover(&store, &damaged_text).concat();
        assert!(warning.contains(case.warning_part), "{warning}");
        assert!(!warning.contains(char::is_control), "{warning}");
        assert_eq!(saved_piece_counts(&store), case.pieces.as_slice());
        assert_eq!(store.load_replay(GAME_ID).is_ok(), case.pieces.is_some());

        let moved_journal = fs::read_dir(store.damaged_journal_directory()).unwrap().next().unwrap().unwrap();
        assert_eq!(fs::read_to_string(moved_journal.path()).unwrap(), damaged_text);
        assert!(store.recover_journals().is_empty(), "the warning is not repeated");
    }
}

#[test]
fn keys_after_a_bad_line_are_discarded_if_the_game_would_end_before_they_do() {
    // If the game ends while keys remain, the bad line hid a key that mattered, and the later pieces have
    // landed in the wrong places.
    let bad_line = "?\n";
    // Twenty pieces in the middle reach the top of the board, so the keys after them are never played.
    let drops_that_end_the_game = "30 drop\n".repeat(20);
    let unplayed_keys = "30 leftmost\n30 drop\n30 rightmost\n30 drop\n30 floor\n30 drop\n";
    let damaged_text = format!("{JOURNAL}{bad_line}{drops_that_end_the_game}{unplayed_keys}");
    let mut expected = salvage(JOURNAL).unwrap().replay.unwrap();
    expected.add_flag(ReplayFlag::Damaged);
    assert_eq!(salvage(&damaged_text).unwrap().replay, Some(expected));
}

#[test]
fn a_damaged_journal_does_not_replace_a_longer_saved_replay() {
    let (store, _directory) = temporary_store();
    recover(&store, JOURNAL);

    let warnings = recover(&store, &JOURNAL.replace("7 drop", "?"));
    assert_eq!(warnings.len(), 1);
    assert_eq!(saved_piece_counts(&store), [3]);
}

#[test]
fn a_journal_from_a_newer_release_is_left_alone() {
    let (store, _directory) = temporary_store();
    let warnings = recover(&store, &JOURNAL.replace("replay 1", "replay 9"));
    assert!(warnings.is_empty(), "{warnings:?}");
    assert_eq!(store.journal_paths().len(), 1);
}

#[test]
fn a_win_against_the_computer_is_ranked_however_high_the_time_has_raised_its_level() {
    let fastest_level = MODERN.fastest_level();
    let mut recording = Recording::new(Setup { level: fastest_level, ..Setup::new(&MODERN, &VERSUS, 1) });
    recording.tick();
    let unfinished = Record::from_recording(&recording, Ending::Quit, Timestamp::UNIX_EPOCH);
    let record = Record { ending: Ending::Won, level: fastest_level + 5, lines: 0, ..unfinished };
    assert_eq!(record.why_unranked(), None);
    // An older release would infer that this game started too high, so it must skip the record.
    assert_eq!(record.version, 5);
}
