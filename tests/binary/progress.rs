//! Tests of what the coach, the part of the program that judges moves, remembers about a player, and of the
//! pages that show it.
//!
//! A *review* grades the moves of one saved game. The History screen and `modoki stats` summarise the
//! reviews and the records (the one-line results of all games). A *drill* replays the positions of past
//! mistakes, spaced like flash cards: a failed position is due again after 10 minutes, and a solved one
//! after 20 hours, then after about four days, and then never.

use std::fs;

use serde_json::{Value, json};

use crate::fixtures::{GameRecord, assert_contains, json_array, records_text};
use crate::home::{RECORDS_FILE, TestHome, saved_replay_file};
use crate::keys::{ENTER, ESC, HARD_DROP, PAUSE, RESTART, REVIEW, ROTATE_CLOCKWISE, SHIFT_LEFT, SPACE, YES};
use crate::scores::names_file;
use crate::steps::GAME_OVER_PROMPT;

/// The file with one line for each review, relative to the home directory.
const REVIEWS_FILE: &str = ".local/share/modoki/reviews.jsonl";

/// The file with one line for each drill result, relative to the home directory.
const DRILLS_FILE: &str = ".local/share/modoki/drills.jsonl";

/// The id of the game in [`home_with_one_mistake`].
const MISTAKE_GAME_ID: &str = "1";

/// The keys that repeat the mistake in [`home_with_one_mistake`].
const REPEAT_THE_MISTAKE: &[&str] = &[ROTATE_CLOCKWISE, ROTATE_CLOCKWISE, SPACE];

/// The keys of a better move, which lays the T flat against the left wall. Shift+Left moves it there.
const PLAY_A_BETTER_MOVE: &[&str] = &[SHIFT_LEFT, SPACE];

/// Returns a home with one saved game. Its only piece is a T that is dropped point down, making two holes.
fn home_with_one_mistake() -> TestHome {
    let home = TestHome::new();
    home.write(
        RECORDS_FILE,
        GameRecord { pieces: 1, ticks: 0, ..GameRecord::with_id_and_score(1, 0) }.to_line(),
    );
    // The replay gives its format version, the game's id and the first pieces. Each further line is a tick
    // and an input, where `cw` rotates clockwise.
    home.write(&saved_replay_file(MISTAKE_GAME_ID), "modoki replay 1\nid 1\nqueue TO\n0 cw\n0 cw\n0 drop\n");
    home
}

#[derive(PartialEq)]
enum Attempt {
    Solved,
    Failed,
}

/// Returns a line for [`DRILLS_FILE`] that records one attempt at the mistake in [`home_with_one_mistake`].
fn drill_result_line(date: &str, attempt: Attempt) -> String {
    let is_solved = attempt == Attempt::Solved;
    let result = json!({"version": 1, "id": MISTAKE_GAME_ID, "piece": 1, "date": date, "solved": is_solved});
    format!("{result}\n")
}

#[test]
fn games_are_reviewed_only_when_needed_and_restarts_are_not_counted_as_played() {
    let home = TestHome::new();
    let mut terminal = home.start_game(&["--seed", "1"]);
    // Four games are started: two are lost and two restarted.
    for _ in 0..2 {
        terminal.lose_game().send(YES).wait_until_gone(GAME_OVER_PROMPT);
    }
    // A restarted game can be resumed if it had enough pieces. The first has, and a notice says so.
    terminal.send(&HARD_DROP.repeat(6)).send(RESTART).wait_for_text("is saved");
    terminal.send(HARD_DROP).send(RESTART);
    terminal.quit();
    assert!(!home.path(REVIEWS_FILE).exists());
    assert_contains(&home.run(&["stats"]).stdout, "4 games (2 finished, 2 restarted).");

    // A drill needs the reviews of the recent games.
    home.launch(&["drill"]).wait_for_text("Find a better").quit();

    let stats = home.run_json(&["stats"]);
    // There is one entry for each combination of rules and mode, and only the default one has been played.
    let default_mode_stats = &stats["stats"][0];
    assert_eq!(default_mode_stats["games"], 4, "this count includes restarts");
    assert_eq!(default_mode_stats["played"], 2, "this count leaves out restarts");

    let overall = &stats["overall"];
    assert_eq!(overall["reviewed"], 2);
    assert_eq!(overall["finished_share"], 0.5);
    for measure in ["accuracy", "pieces_per_second", "finesse"] {
        assert!(overall[measure]["recent"].is_f64(), "{overall}");
        assert_eq!(json_array(&overall[measure]["over_time"]).len(), 2, "{overall}");
    }
    assert!(stats["weakness"]["sentence"].as_str().unwrap().starts_with("Your most common mistake is"));
}

#[test]
fn wins_and_losses_are_counted_for_each_bot_opponent() {
    let game_against = |opponent, id, ending| GameRecord {
        rules: "modern",
        mode: "versus",
        opponent: Some(opponent),
        ending,
        ..GameRecord::with_id_and_score(id, 0)
    };
    let games = [
        // opponent's strength, game id, ending
        game_against(1, 1, "won"),
        game_against(1, 2, "lost"),
        game_against(1, 3, "won"),
        game_against(7, 4, "lost"),
        game_against(7, 5, "restarted"),
    ];
    let home = TestHome::new();
    home.write(RECORDS_FILE, records_text(games));

    let expected = json!([{"opponent": 1, "wins": 2, "losses": 1}, {"opponent": 7, "wins": 0, "losses": 1}]);
    assert_eq!(home.run_json(&["stats"])["opponents"], expected);
    assert_contains(&home.run(&["stats"]).stdout, "You have won 2 of 3 rounds against computer level 1.");
}

#[test]
fn the_chart_of_stats_draws_a_difference_of_one_second_small() {
    let sprint = |id, ticks| GameRecord {
        rules: "modern",
        mode: "sprint",
        ending: "won",
        ticks,
        ..GameRecord::with_id_and_score(id, 0)
    };
    let home = TestHome::new();
    home.write(RECORDS_FILE, records_text([sprint(1, 6600), sprint(2, 6500)]));

    let stats = home.run(&["stats"]).stdout;
    assert_contains(&stats, "Your last time was 1.0 s faster than the previous one.");
    // A game is a dot, which is a star in ASCII.
    let rows_with_games: Vec<usize> =
        (0..).zip(stats.lines()).filter(|(_, line)| line.contains(['•', '*'])).map(|(row, _)| row).collect();
    assert!(rows_with_games.last().unwrap() - rows_with_games[0] <= 1, "{stats}");
}

#[test]
fn a_failed_drill_position_returns_at_the_end_of_the_session_and_after_ten_minutes() {
    let home = home_with_one_mistake();
    let mut terminal = home.launch(&["drill"]);
    // The screen shows the number of the current position, and how many the session has.
    terminal.wait_for_text("1 of 1");
    terminal.send_all(REPEAT_THE_MISTAKE).wait_for_text("The same place");
    terminal.send(ENTER).wait_for_text("REPEAT");
    terminal.send_all(PLAY_A_BETTER_MOVE).wait_for_text("the coach's move");
    // The session ends with its score, for which only the first attempt counts.
    terminal.send(ENTER).wait_for_text("0 of 1").send(ENTER).wait_for_exit();

    let results: Vec<Value> =
        home.read(DRILLS_FILE).lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert_eq!(results.len(), 1);
    assert_eq!(results[0]["solved"], false);
    home.launch(&["drill"]).wait_for_text("returns in 10 minutes");
}

/// Runs a drill in which the position of [`home_with_one_mistake`] must be due, and solves it.
#[track_caller]
fn solve_the_due_position(home: &TestHome) {
    let mut terminal = home.launch(&["drill"]);
    terminal.wait_for_text("1 of 1");
    terminal.send_all(PLAY_A_BETTER_MOVE).wait_for_text("the coach's move");
    terminal.quit();
}

#[test]
fn a_solved_drill_position_returns_the_next_day() {
    let home = home_with_one_mistake();
    home.write(DRILLS_FILE, drill_result_line("2020-01-01T00:00:00Z", Attempt::Failed));
    solve_the_due_position(&home);
    home.launch(&["drill"]).wait_for_text("returns in 20 hours");
}

#[test]
fn a_drill_position_retires_after_three_successes_on_schedule() {
    let home = home_with_one_mistake();
    // The third of these came before the position was due again, and so does not count.
    let success_dates = ["2020-01-01T00:00:00Z", "2020-01-02T00:00:00Z", "2020-01-03T00:00:00Z"];
    home.write(DRILLS_FILE, success_dates.map(|date| drill_result_line(date, Attempt::Solved)).concat());
    solve_the_due_position(&home);
    home.launch(&["drill"]).wait_for_text("no mistakes left");
}

#[test]
fn damaged_review_and_drill_files_cause_a_warning_and_are_only_appended_to() {
    let truncated_line: &[u8] = b"{\"version\":1,\"id\":";
    let invalid_utf8: &[u8] = b"\xFF\0\n";
    let unknown_version: &[u8] = b"{\"version\":9}\n";
    for damaged_content in [truncated_line, invalid_utf8, unknown_version] {
        let home = home_with_one_mistake();
        home.write(REVIEWS_FILE, damaged_content).write(DRILLS_FILE, damaged_content);

        // The game is reviewed afresh and drilled, which adds a line to each file.
        let mut terminal = home.launch(&["drill"]);
        // A warning names the damaged file and the line number.
        terminal.wait_until("a warning", |terminal| names_file(terminal, "reviews.jsonl:1"));
        terminal.wait_for_text("Find a better");
        terminal.send(HARD_DROP).wait_until_gone("Find a better");
        terminal.quit();

        let output = home.run(&["stats", "--json"]);
        assert_eq!(output.exit_code, 0, "{output:?}");
        assert_contains(&output.stderr, "drills.jsonl:1");
        assert_eq!(home.run_json(&["stats"])["overall"]["reviewed"], 1);
        for file in [REVIEWS_FILE, DRILLS_FILE] {
            assert!(fs::read(home.path(file)).unwrap().starts_with(damaged_content), "{file}");
        }
    }
}

#[test]
fn review_and_drill_files_from_an_earlier_release_are_read() {
    let home = home_with_one_mistake();
    // These hold a review with an accuracy of 12, and enough successes to retire its one mistake.
    home.write(REVIEWS_FILE, include_str!("../golden/reviews.jsonl"));
    home.write(DRILLS_FILE, include_str!("../golden/drills.jsonl"));

    // The review is made again, and its mistake stays retired.
    home.launch(&["drill"]).wait_for_text("no mistakes left");
    assert_eq!(home.read(REVIEWS_FILE).lines().count(), 2);
    assert_eq!(home.read(DRILLS_FILE), include_str!("../golden/drills.jsonl"));
    assert_eq!(home.run_json(&["stats"])["weakness"]["kind"], "holes");
}

#[test]
fn stats_redoes_an_outdated_review_once_even_if_an_earlier_release_adds_it_again() {
    const OUTDATED_REVIEW: &str = include_str!("../golden/reviews.jsonl");
    let home = home_with_one_mistake();
    let accuracy =
        home_with_one_mistake().run_json(&["review", &saved_replay_file(MISTAKE_GAME_ID)])["accuracy"]
            .as_f64();
    let outdated_review = OUTDATED_REVIEW.replace(r#""accuracy":12"#, r#""accuracy":100"#);
    assert!(accuracy.is_some_and(|accuracy| accuracy < 100.0));

    let mut saved_lines = String::new();
    for expected_line_count in [2, 3] {
        saved_lines += &outdated_review;
        home.write(REVIEWS_FILE, &saved_lines);
        let overall = &home.run_json(&["stats"])["overall"];
        assert_eq!(overall["accuracy"]["over_time"], json!([accuracy]));
        assert_eq!(overall["outdated_reviews"], 0);
        home.run(&["review"]);

        assert!(home.read(REVIEWS_FILE).starts_with(&saved_lines));
        saved_lines = home.read(REVIEWS_FILE);
        assert_eq!(saved_lines.lines().count(), expected_line_count);
    }
}

#[test]
fn an_outdated_review_without_a_replay_keeps_its_mistakes_but_has_no_accuracy() {
    let home = home_with_one_mistake();
    home.write(REVIEWS_FILE, include_str!("../golden/reviews.jsonl"));
    fs::remove_file(home.path(&saved_replay_file(MISTAKE_GAME_ID))).unwrap();

    let stats = home.run_json(&["stats"]);
    assert_eq!(stats["overall"]["accuracy"], json!({"recent": null, "earlier": null, "over_time": []}));
    assert_eq!(stats["overall"]["reviewed"], 1);
    assert_eq!(stats["overall"]["outdated_reviews"], 1);
    assert_eq!(stats["weakness"]["kind"], "holes");
    assert_contains(
        &home.run(&["stats"]).stdout,
        "Accuracy leaves out 1 game that only an older modoki has graded.",
    );
    assert_eq!(home.read(REVIEWS_FILE), include_str!("../golden/reviews.jsonl"));
}

#[test]
fn a_version_2_review_is_read() {
    let home = TestHome::new();
    let game = GameRecord { pieces: 2, ticks: 0, ..GameRecord::with_id_and_score(1, 0) };
    home.write(RECORDS_FILE, game.to_line());
    home.write(REVIEWS_FILE, include_str!("../golden/reviews-2.jsonl"));

    let output = home.run(&["stats", "--json"]);
    assert_eq!(output.stderr, "");
    let stats: Value = serde_json::from_str(&output.stdout).unwrap();
    assert_eq!(stats["overall"]["reviewed"], 1);
    assert_eq!(stats["weakness"]["kind"], "well");
    // When the method changes again, this review is outdated and its accuracy is left out.
    assert_eq!(stats["overall"]["accuracy"]["recent"], json!(34.0));
}

#[test]
fn a_review_is_saved_once_and_becomes_out_of_date_when_the_game_is_resumed() {
    let home = TestHome::new();
    let reviewed_game_count = || home.run_json(&["stats"])["overall"]["reviewed"].clone();
    home.start_game(&[]).send(HARD_DROP).quit();

    let first_review = home.run_json(&["review"]);
    let second_review = home.run_json(&["review"]);
    assert_eq!(first_review, second_review);
    assert_eq!(reviewed_game_count(), 1);
    assert_eq!(home.read(REVIEWS_FILE).lines().count(), 1);

    let mut terminal = home.launch(&["resume"]);
    terminal.wait_for_text("PAUSED");
    terminal.send(ENTER).send(HARD_DROP).quit();
    assert_eq!(reviewed_game_count(), 0);
}

#[test]
fn the_list_of_games_filters_reviews_and_shares_them() {
    const HIDE_RESTARTS: &str = "r";
    const NEXT_FILTER: &str = "m";
    const SHARE: &str = "s";
    // This is the escape sequence that sets the clipboard (OSC 52), followed by the start of `v115@` in base
    // 64. Every fumen (the community's format for boards) begins with that text.
    const SET_CLIPBOARD_TO_A_FUMEN: &str = "\x1b]52;c;djExNU";

    let home = home_with_one_mistake();
    let earlier_games = records_text([
        GameRecord { ending: "restarted", ..GameRecord::with_id_and_score(2, 22) },
        GameRecord { mode: "ultra", ..GameRecord::with_id_and_score(3, 33) },
    ]);
    home.write(RECORDS_FILE, earlier_games + &home.read(RECORDS_FILE));

    let mut terminal = home.start_game(&[]);
    // The list describes a restarted game as "given up".
    terminal.send(PAUSE).open_from_menu(&["History", "All games"]).wait_for_text("given up");
    terminal.send(HIDE_RESTARTS).wait_until_gone("given up").wait_for_text("classic ultra");
    // The list names a game by its rules and its mode. The first filter keeps the default mode, endless.
    terminal.send(NEXT_FILTER).wait_for_text("only endless");
    terminal.wait_for_text("classic endless").wait_until_gone("classic ultra");

    // Only the game with the mistake is left.
    terminal.send(REVIEW).wait_for_text("T piece makes two holes");
    terminal.send(ESC).wait_for_text("only endless");
    terminal.send(SHARE).wait_for_text("replays/1.replay").wait_for_text("clipboard");
    terminal.quit();
    assert!(terminal.raw_output_text().contains(SET_CLIPBOARD_TO_A_FUMEN));

    // Without arguments, `export` prints the latest game as a fumen.
    let explicit_export = home.run(&["export", &saved_replay_file(MISTAKE_GAME_ID), "--to", "fumen"]);
    assert_eq!(home.run(&["export"]).stdout, explicit_export.stdout);
}

#[test]
fn the_learn_menu_says_when_there_is_no_game_to_review_or_drill() {
    let home = TestHome::new();
    let mut terminal = home.start_game(&[]);
    terminal.send(PAUSE).open_from_menu(&["Learn", "Review"]).wait_for_text("no game to review");
    terminal.choose("Drill").wait_for_text("no game to drill");
    terminal.quit();
}

#[test]
fn a_drill_and_a_review_open_from_the_learn_menu_and_return_to_it() {
    let home = home_with_one_mistake();
    let mut terminal = home.start_game(&[]);
    terminal.send(PAUSE).open_from_menu(&["Learn", "Drill"]).wait_for_text("Find a better");
    terminal.send(ESC).wait_for_text("LEARN");
    terminal.choose("Review").wait_for_text("ACCURACY");
    terminal.send(ESC).wait_for_text("LEARN");
    terminal.quit();
}

#[test]
fn stats_weights_attack_per_piece_by_pieces_and_attack_per_minute_by_time() {
    let round = |id, pieces, ticks, attack: u32| {
        let game = GameRecord {
            rules: "modern",
            mode: "versus",
            opponent: Some(1),
            pieces,
            ticks,
            ..GameRecord::with_id_and_score(id, 0)
        };
        let mut line: Value = serde_json::from_str(&game.to_line()).unwrap();
        line["attack"] = attack.into();
        format!("{line}\n")
    };
    let home = TestHome::new();
    // id, pieces, ticks of 10 ms, attack
    home.write(RECORDS_FILE, round(1, 100, 6000, 20) + &round(2, 25, 6000, 30));

    let table = &home.run_json(&["stats"])["stats"][0];
    assert_eq!(table["attack_per_piece"], json!({"recent": 0.4, "earlier": null, "over_time": [0.2, 1.2]}));
    assert_eq!(
        table["attack_per_minute"],
        json!({"recent": 25.0, "earlier": null, "over_time": [20.0, 30.0]})
    );
    assert_contains(&home.run(&["stats"]).stdout, "Attack per piece (recent average): 0.40\n");
}
