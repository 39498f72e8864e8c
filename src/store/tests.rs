//! The data directory with no terminal, so that these run on every system.

use std::fs;
use std::sync::mpsc;

use tempfile::TempDir;

use super::salvage::salvage;
use super::*;
use crate::replay::{Recording, parse};

const JOURNAL: &str = "modoki replay 1\nid game\nrules modern/1\nmode endless\nlevel 1\nseed 3\n\
    1 drop\n# tick 5\n6 left\n7 drop\n8 drop\n# tick 20\n";

fn store() -> (Store, TempDir) {
    let home = TempDir::new().unwrap();
    (Store { directory: home.path().join("modoki") }, home)
}

fn recover(store: &Store, journal: impl AsRef<[u8]>) -> Vec<String> {
    fs::create_dir_all(store.journals())
        .and_then(|()| fs::write(store.journal_path("game"), journal))
        .unwrap();
    store.recover_journals()
}

fn pieces(store: &Store) -> Vec<u32> {
    store.records().0.games.iter().map(|game| game.pieces).collect()
}

#[test]
fn games_are_journalled_kept_and_pruned() {
    let ((store, _home), (jobs, queue)) = (store(), mpsc::channel());
    for number in 0..21 {
        let recording = Recording::new(parse(&JOURNAL.replace("game", &number.to_string())).unwrap());
        let record = Record::of(&recording, Ending::Restarted, Default::default());
        jobs.send(Job::Checkpoint(recording.replay.clone())).unwrap();
        jobs.send(Job::Keep { record: record.into(), replay: recording.sealed(), limit: 0 }).unwrap();
    }
    drop(jobs);
    let troubles = DiskWorker::run(&store, queue, |report| assert!(matches!(report, Report::Loaded { .. })));
    let records = store.records().0;
    assert_eq!((troubles, records.games.len(), store.journal_paths().count()), (vec![], 21, 0));
    assert_eq!(store.kept(&records).count(), TOP + 1, "the best and the last");
}

#[test]
fn a_journal_cut_anywhere_after_its_heading_gives_its_whole_lines_and_is_not_damaged() {
    for cut in JOURNAL.find("1 drop").unwrap()..=JOURNAL.len() {
        let found = salvage(&format!("{}\0\0", &JOURNAL[..cut])).unwrap();
        let keys = JOURNAL[..cut].matches("drop\n").count() + JOURNAL[..cut].matches("left\n").count();
        assert_eq!((found.replay.unwrap().events.len(), found.damage), (keys, None), "{cut}");
    }
    let (store, _home) = store();
    assert_eq!((recover(&store, JOURNAL), store.replay("game").unwrap().end), (vec![], 20));
    assert!(store.journal_paths().next().is_none() && !store.directory.join("damaged").exists());
}

#[test]
fn of_a_damaged_journal_what_can_be_read_is_recovered_and_it_is_kept_and_told_of_once() {
    let cases = [
        ("6 left", "6 le\u{1b}t", ":9: unknown action", &[3][..]),
        ("modoki replay", "\0\0doki replay", ":1: not a replay", &[3]),
        ("modoki replay", "#odoki replay", ":2: not a replay", &[3]),
        ("id game", "id ?", ":2: an id", &[3]),
        ("6 left\n", &"?\n".repeat(50), ":9: unknown line", &[1]),
        ("seed 3", "seed ?", "nothing could be recovered", &[]),
        (JOURNAL, "words", "nothing could be recovered", &[]),
    ];
    for (sound, damaged, words, recovered) in cases {
        let ((store, _home), journal) = (store(), JOURNAL.replace(sound, damaged));
        let news = recover(&store, &journal).concat();
        assert!(news.contains(words) && !news.contains(char::is_control), "{news}");
        assert_eq!(
            (pieces(&store), store.replay("game").is_ok()),
            (recovered.to_vec(), !recovered.is_empty())
        );
        let kept = fs::read_dir(store.directory.join("damaged")).unwrap().next().unwrap().unwrap().path();
        assert_eq!((fs::read_to_string(kept).unwrap(), store.recover_journals()), (journal, vec![]));
    }
}

#[test]
fn keys_that_a_lost_one_sends_astray_are_left_out() {
    let spread: String =
        ["leftmost", "rightmost", "floor"].map(|key| format!("30 {key}\n30 drop\n")).concat();
    let journal = format!("{JOURNAL}?\n{}{spread}", "30 drop\n".repeat(20));
    assert_eq!(salvage(&journal).unwrap().replay, salvage(JOURNAL).unwrap().replay);
}

#[test]
fn a_damaged_journal_does_not_replace_a_longer_replay_and_a_newer_one_is_left_alone() {
    let (store, _home) = store();
    recover(&store, JOURNAL);
    assert_eq!((recover(&store, JOURNAL.replace("7 drop", "?")).len(), pieces(&store)), (1, vec![3]));
    assert_eq!(
        (recover(&store, JOURNAL.replace("replay 1", "replay 9")).len(), store.journal_paths().count()),
        (0, 1)
    );
}
