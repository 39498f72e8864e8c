//! The records file.

use std::fs;

use crate::home::{Home, RECORDS};
use crate::window::*;

pub fn record(id: u32, score: u32) -> String {
    format!(
        r#"{{"version":1,"id":"{id}","date":"2026-01-02T03:04:05Z","rules":"classic","mode":"endless","ending":"lost","score":{score},"lines":4,"level":1,"pieces":30,"ticks":900}}"#
    ) + "\n"
}

#[test]
fn scores_are_kept_for_each_rule_set_and_shown_in_the_game() {
    let home = Home::new();
    assert_eq!(home.run(&["scores"]).out, "No scores yet.\n");
    home.write(RECORDS, record(1, 10) + &record(2, 4321) + &record(1, 70));
    home.play(&[]).until("4321").lose().until("Rank 3 of 3").quit();
    home.play(&["--rules", "space"]).send(DROP).quit();
    assert!(!home.play(&["--rules", "space"]).until("A game is waiting").text().contains("4321"));
    let scores: Vec<_> = home
        .scores()
        .iter()
        .filter(|score| score["rules"] == "classic")
        .map(|score| score["score"].clone())
        .collect();
    assert_eq!(scores, [4321, 70, 0]);
}

#[test]
fn a_damaged_file_is_kept_with_what_can_be_read_and_warns_once() {
    let cut = record(1, 50) + &record(2, 60)[..40];
    let newer = record(1, 50).replace(":1,", ":5,");
    for (content, readable) in [(&b""[..], 0), (cut.as_bytes(), 1), (b"\xFF\xFE\0", 0), (newer.as_bytes(), 0)]
    {
        let home = Home::new();
        home.write(RECORDS, content).play(&[]).until("records.jsonl").send(DROP).quit();
        assert!(fs::read(home.path(RECORDS)).unwrap().starts_with(content));
        assert_eq!(home.scores().len(), readable + 1);
        let mut window = home.play(&[]);
        // The disk reports on the records before it saves anything.
        window.send(DROP).wait("a checkpoint", |_| !home.stored("playing").is_empty()).until_a_fall();
        assert!(!String::from_utf8_lossy(&window.output).contains("records.jsonl"));
    }
}

#[test]
fn a_file_saved_by_an_editor_reads_like_a_clean_one() {
    let home = Home::new();
    home.write(RECORDS, format!("\u{feff}{}\n{}", record(1, 5), record(2, 6)).replace('\n', "\r\n"));
    assert_eq!((home.scores().len(), home.run(&["scores"]).err), (2, String::new()));
}

#[test]
fn on_a_full_disk_old_scores_survive_and_the_player_is_told() {
    let home = Home::new();
    let mut window = home.write(RECORDS, record(1, 50)).script("ulimit -f 0; exec $0");
    window.until("SCORE").lose().until("not saved").quit().until("not saved");
    assert_eq!(home.read(RECORDS), record(1, 50));
}

#[test]
fn a_home_that_cannot_be_written_still_plays_and_the_player_is_told() {
    let home = Home::new();
    home.write(".local", "a file in the way").play(&[]).lose().until("not saved").quit();
}

#[test]
fn games_that_end_at_once_are_all_recorded() {
    let home = Home::new();
    let mut windows: Vec<Window> = (0..6).map(|_| home.play(&[])).collect();
    windows.iter_mut().for_each(|window| _ = window.send(&(DROP.repeat(40) + "n")));
    assert!(windows.iter_mut().all(|window| window.status() == 0));
    assert_eq!(home.scores().len(), 6);
}

#[test]
fn a_start_above_the_fastest_level_does_not_rank_in_old_records_either() {
    let home = Home::new();
    let ending_at =
        |id, level, lines| record(id, id).replace("4,\"level\":1", &format!("{lines},\"level\":{level}"));
    let modern = ending_at(5, 20, 0).replace("classic", "modern");
    home.write(
        RECORDS,
        [ending_at(1, 15, 9), ending_at(2, 16, 9), ending_at(3, 45, 300), ending_at(4, 1000, 1), modern]
            .concat(),
    );
    home.play(&["--level", "1000"]).until("is not ranked").lose().until("Not ranked: start").quit();
    assert_eq!(home.scores().iter().map(|game| game["id"].clone()).collect::<Vec<_>>(), ["3", "1", "5"]);
}

#[test]
fn json_spells_out_the_control_codes_of_a_record() {
    let home = Home::new();
    home.write(RECORDS, record(1, 5).replace("classic", "a\u{9b}\u{7f}\u{202e}"));
    for verb in ["scores", "stats"] {
        assert!(home.run(&[verb, "--json"]).out.contains(r"a\u009b\u007f\u202e"));
        assert_eq!(home.json(&[verb])[verb][0]["rules"], "a\u{9b}\u{7f}\u{202e}");
    }
}
