//! Tests of the high scores, and of the records file that they are read from.
//!
//! The file `records.jsonl` has one line of JSON, called a record, for each game. The program only ever
//! appends to it, and must keep working whatever state it is in. A game is *ranked* if it counts for the high
//! scores. `classic` (the default), `space` and `modern` are rule sets.

use std::fs;

use serde_json::Value;

use crate::fixtures::{GameRecord, as_windows_text, assert_contains, assert_not_contains, records_text};
use crate::home::{RECORDS_FILE, TestHome};
use crate::keys::{HARD_DROP, NO};
use crate::pty_session::PtySession;

/// Returns whether a notice has this file name in it. A long notice is wrapped in the column left of the
/// board, which may break a path anywhere.
pub fn names_file(terminal: &PtySession, file_name: &str) -> bool {
    let screen = terminal.text();
    let left_of_board = screen.lines().filter_map(|line| line.split('│').next());
    left_of_board.map(str::trim).collect::<String>().contains(file_name)
}

#[test]
fn each_rule_set_has_its_own_high_scores_which_the_game_shows() {
    let home = TestHome::new();
    assert_eq!(home.run(&["scores"]).stdout, "No scores yet.\n");

    // The third record replaces the first, because it has the same id.
    let classic_games = [
        GameRecord::with_id_and_score(1, 10),
        GameRecord::with_id_and_score(2, 4321),
        GameRecord::with_id_and_score(1, 70),
    ];
    home.write(RECORDS_FILE, records_text(classic_games));
    // The game shows the high score. It is then lost with a score of 0, which has no rank on screen.
    home.start_game(&[]).wait_for_text("4,321").lose_game().wait_for_text("Not ranked: no points").quit();

    // Other rules do not show that high score. The records load in the background, so the check must wait for
    // them. Once they have loaded, the program announces any game that can be resumed, so the test first
    // leaves one unfinished.
    home.start_game(&["--rules", "space"]).send(HARD_DROP).quit();
    let screen = home.start_game(&["--rules", "space"]).wait_for_text("You have an unfinished game").text();
    assert_not_contains(&screen, "4,321");

    let high_scores = home.high_scores();
    let classic_scores: Vec<&Value> =
        high_scores.iter().filter(|game| game["rules"] == "classic").map(|game| &game["score"]).collect();
    assert_eq!(classic_scores, [4321, 70, 0]);
}

#[test]
fn a_game_without_points_is_listed_only_in_json() {
    let home = TestHome::new();
    home.write(RECORDS_FILE, GameRecord::with_id_and_score(1, 0).to_line());
    assert_eq!(home.run(&["scores"]).stdout, "No scores yet.\n");
    assert_not_contains(&home.run(&["stats"]).stdout, "Best");

    assert_eq!(home.high_scores()[0]["rank"], 1);
    let table = &home.run_json(&["stats"])["stats"][0];
    assert_eq!(table["ranked"], 1);
    assert_eq!(table["best"], 0);
}

#[test]
fn a_damaged_records_file_keeps_its_content_and_causes_one_warning() {
    let valid_record = GameRecord::with_id_and_score(1, 50);
    let bytes_before_cut = 40;
    let truncated_line = &GameRecord::with_id_and_score(2, 60).to_line()[..bytes_before_cut];
    let ends_in_truncated_line = valid_record.to_line() + truncated_line;
    let unknown_format_version = 7;
    let from_a_future_release = GameRecord { version: unknown_format_version, ..valid_record }.to_line();
    // Each case is the file's content, and the number of records in it that can be read.
    let cases: [(&[u8], usize); 4] = [
        (b"", 0),
        (ends_in_truncated_line.as_bytes(), 1),
        (b"\xFF\xFE\0", 0),
        (from_a_future_release.as_bytes(), 0),
    ];

    for (content, readable_count) in cases {
        let home = TestHome::new();
        home.write(RECORDS_FILE, content);
        let mut terminal = home.start_game(&[]);
        terminal
            .wait_until("a warning that names the file", |terminal| names_file(terminal, "records.jsonl"));
        terminal.send(HARD_DROP).quit();
        assert!(fs::read(home.path(RECORDS_FILE)).unwrap().starts_with(content));
        // The game that has just been played adds one score.
        assert_eq!(home.high_scores().len(), readable_count + 1);

        // The next run does not warn. One thread first loads the records, with any warning, and then saves
        // the game in progress to a file called a journal. So once that file exists and another frame has
        // been drawn, a warning would have appeared.
        let mut terminal = home.start_game(&[]);
        terminal.send(HARD_DROP).wait_until("the game to be saved", |_| !home.journal_files().is_empty());
        terminal.wait_for_piece_to_fall();
        assert!(!names_file(&terminal, "records.jsonl"), "{}", terminal.text());
    }
}

#[test]
fn a_records_file_saved_by_a_windows_editor_is_read_without_a_warning() {
    let first_line = GameRecord::with_id_and_score(1, 5).to_line();
    let second_line = GameRecord::with_id_and_score(2, 6).to_line();
    // Each line already ends in a newline.
    let with_a_blank_line = format!("{first_line}\n{second_line}");
    let home = TestHome::new();
    home.write(RECORDS_FILE, as_windows_text(&with_a_blank_line));

    assert_eq!(home.high_scores().len(), 2);
    assert_eq!(home.run(&["scores"]).stderr, "");
}

#[test]
fn on_a_full_disk_old_scores_survive_and_the_player_is_warned() {
    let old_records = GameRecord::with_id_and_score(1, 50).to_line();
    let home = TestHome::new();
    home.write(RECORDS_FILE, &old_records);

    // A file size limit of 0 makes every write to a file fail, as on a full disk. `$0` is the game.
    let mut terminal = home.launch_shell_script("ulimit -f 0; exec $0");
    // This label shows that the game has started.
    terminal.wait_for_text("SCORE");
    // The warning shows in the game, and again in the shell afterwards.
    terminal.lose_game().wait_for_text("not saved");
    terminal.quit().wait_for_text("not saved");
    assert_eq!(home.read(RECORDS_FILE), old_records);
}

#[test]
fn without_a_writable_data_directory_the_game_still_plays_and_warns() {
    let home = TestHome::new();
    // A file in place of `.local` stops the program from creating its data directory.
    home.write(".local", "a file in the way");
    home.start_game(&[]).lose_game().wait_for_text("not saved").quit();
}

#[test]
fn games_that_end_at_the_same_time_are_all_recorded() {
    const GAME_COUNT: usize = 6;
    const DROPS_TO_LOSE: usize = 40;
    let home = TestHome::new();
    let mut terminals: Vec<PtySession> = (0..GAME_COUNT).map(|_| home.start_game(&[])).collect();
    for terminal in &mut terminals {
        // The answer is to the question whether to play again.
        terminal.send_all(&[&HARD_DROP.repeat(DROPS_TO_LOSE), NO]);
    }
    for terminal in &mut terminals {
        assert_eq!(terminal.wait_for_exit(), 0);
    }
    assert_eq!(home.high_scores().len(), GAME_COUNT);
}

#[test]
fn a_game_that_starts_above_the_fastest_level_is_unranked_even_in_an_old_record() {
    // Gravity stops increasing at level 15 in `classic` and 20 in `modern`, so a higher start would only
    // multiply the score. A record from an older release has no start level, but that follows from its final
    // level, because every ten lines add one. Each game's score is its id.
    let game = |id, level, lines| GameRecord { level, lines, ..GameRecord::with_id_and_score(id, id) };
    let old_games = [
        // id, final level, lines
        game(1, 15, 9),
        game(2, 16, 9),   // This started at level 16, so it is unranked.
        game(3, 45, 300), // This started at level 15.
        game(4, 1000, 1), // This is unranked too.
        GameRecord { rules: "modern", ..game(5, 20, 0) },
    ];
    let home = TestHome::new();
    home.write(RECORDS_FILE, records_text(old_games));

    let mut terminal = home.start_game(&["--level", "1000"]);
    terminal.wait_for_text("is not ranked");
    terminal.lose_game().wait_for_text("Not ranked: start");
    terminal.quit();

    let ranked_ids: Vec<Value> = home.high_scores().iter().map(|game| game["id"].clone()).collect();
    assert_eq!(ranked_ids, ["3", "1", "5"]);
}

#[test]
fn json_output_escapes_control_characters_from_a_record() {
    // JSON allows these unescaped, but a terminal would act on them: the 8-bit start of an escape
    // sequence, Delete, and a right-to-left override.
    const RULES_NAME: &str = "a\u{9b}\u{7f}\u{202e}";
    let home = TestHome::new();
    home.write(
        RECORDS_FILE,
        GameRecord { rules: RULES_NAME, ..GameRecord::with_id_and_score(1, 5) }.to_line(),
    );

    for command in ["scores", "stats"] {
        assert_contains(&home.run(&[command, "--json"]).stdout, r"a\u009b\u007f\u202e");
        // Each command prints its list in a field that is named after it.
        assert_eq!(home.run_json(&[command])[command][0]["rules"], RULES_NAME);
    }
}
