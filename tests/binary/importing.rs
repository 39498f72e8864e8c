//! Tests of the commands that read TETR.IO and Jstris files, without a terminal.
//!
//! The files in `tests/data/import` are games of our own in those formats. `match.ttrm` has two rounds
//! between ann and bo, of which ann wins the first. How a game is played back is tested in
//! `src/import/tests`.

use std::fs;

use serde_json::{Value, json};

use crate::fixtures::{SPRINT_REPLAY, as_windows_text, assert_contains, assert_not_contains, json_array};
use crate::home::{CONFIG_FILE, CommandOutput, EXIT_BAD_INPUT, RECORDS_FILE, TestHome};

const MATCH: &str = include_str!("../data/import/match.ttrm");
const SOLO: &str = include_str!("../data/import/solo.ttr");
const JSTRIS_JSON: &str = include_str!("../data/import/jstris.json");
const JSTRIS_TEXT: &str = include_str!("../data/import/jstris.txt");

/// Returns a home with the folder `games`, which has four different games of ann's and one other file.
fn home_with_games() -> TestHome {
    let home = TestHome::new();
    home.write("games/match.ttrm", MATCH).write("games/older/solo.ttr", SOLO);
    home.write("games/jstris.txt", JSTRIS_TEXT).write("games/notes.txt", "Practise the DT cannon.");
    home
}

fn import_games(home: &TestHome) -> CommandOutput {
    home.run(&["import", "games", "--player", "ann"])
}

fn records(home: &TestHome) -> Vec<Value> {
    home.read(RECORDS_FILE).lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

/// Returns the values of some fields of a JSON object.
fn fields(object: &Value, names: &[&str]) -> Value {
    names.iter().map(|&name| object[name].clone()).collect()
}

/// Returns the match with one line too many in the totals of ann's first round.
fn match_with_wrong_total() -> String {
    let mut file: Value = serde_json::from_str(MATCH).unwrap();
    let players = file["replay"]["rounds"][0].as_array_mut().unwrap();
    let ann = players.iter_mut().find(|player| player["username"] == "ann").unwrap();
    ann["replay"]["results"]["stats"]["lines"] = json!(9);
    file.to_string()
}

#[test]
fn verify_gives_the_totals_of_the_chosen_round_and_player() {
    let home = home_with_games();
    let totals = |flags: &[&str]| {
        let result = home.run_json(&[&["verify", "games/match.ttrm"], flags].concat());
        fields(&result, &["round", "pieces", "lines", "attack", "milliseconds", "won"])
    };
    assert_eq!(totals(&["--player", "ann"]), json!([1, 40, 8, 9, 20400, true]));
    assert_eq!(totals(&["--player", "BO", "--round", "1"]), json!([1, 34, 13, 7, 20400, false]));
    assert_eq!(totals(&["--player", "bo", "--round", "2"])[0], 2);
    for round in ["1", "2"] {
        assert_eq!(
            totals(&["--seat", "0", "--round", round]),
            totals(&["--player", "ann", "--round", round])
        );
        assert_eq!(totals(&["--seat", "1", "--round", round]), totals(&["--player", "bo", "--round", round]));
    }
}

#[test]
fn a_command_that_prints_takes_the_player_from_the_settings_or_lists_the_names() {
    let home = home_with_games();
    for command in ["verify", "review", "export"] {
        let output = home.run(&[command, "games/match.ttrm"]);
        output.assert_rejected("the players of this match are ann and bo");
        assert_contains(&output.stderr, "--player");
    }
    home.write(CONFIG_FILE, "name = \"Bo\"\n");
    assert_eq!(home.run_json(&["verify", "games/match.ttrm"])["pieces"], 34);
    assert_eq!(home.run(&["import", "games/match.ttrm"]).exit_code, 0);
    assert_eq!(records(&home)[0]["friend"], "ann");
}

#[test]
fn flags_that_choose_no_game_are_rejected() {
    let home = home_with_games();
    home.write("own.replay", SPRINT_REPLAY);
    let cases: [(&[&str], &str); 7] = [
        (&["games/match.ttrm", "--round", "0"], "rounds are counted from 1"),
        (&["games/match.ttrm", "--player", "ann", "--round", "3"], "no round 3: the match has 2 rounds"),
        (&["games/match.ttrm", "--player", "cy"], "are ann and bo; choose one of them"),
        (&["games/match.ttrm", "--player", "ann", "--seat", "1"], "cannot be used with"),
        (&["games/jstris.txt", "--round", "2"], "the file holds only one game"),
        (&["games/jstris.txt", "--seat", "0"], "--seat only works with a match"),
        (&["own.replay", "--player", "ann"], "--player only works with a match"),
    ];
    for (args, message) in cases {
        home.run(&[&["verify"], args].concat()).assert_rejected(message);
    }
}

#[test]
fn a_jstris_replay_reads_the_same_in_every_form() {
    let home = TestHome::new();
    home.write("as-json", JSTRIS_JSON).write("from-notepad", as_windows_text(&format!("{JSTRIS_TEXT}\n\n")));
    let expected = home.run_json(&["verify", "as-json"]);
    assert_eq!(fields(&expected, &["pieces", "lines", "won"]), json!([53, 20, true]));
    assert_eq!(home.run_json(&["verify", "from-notepad", "--player", "anyone"]), expected);
    assert_eq!(home.run_json(&["verify", JSTRIS_TEXT.trim()]), expected);
    assert_eq!(home.run(&["import", JSTRIS_TEXT.trim()]).stdout, "Added 1 game to History.\n");
    let from_stdin = home.run_with_stdin(&["verify", "-", "--json"], JSTRIS_TEXT);
    assert_eq!(serde_json::from_str::<Value>(&from_stdin.stdout).unwrap(), expected);
}

#[test]
fn json_that_only_holds_a_fumen_is_still_read_as_a_fumen() {
    let home = TestHome::new();
    for text in [
        r#"{"events": [], "data": "v115@RhH8BeH8LeTNJ"}"#,
        r#"{"gamemode": "x", "data": "v115@RhH8BeH8LeTNJ"}"#,
        "{\"replay\": \"v115@RhH8BeH8LeTNJ\"}\n{\"name\": \"b\"}",
    ] {
        home.write("setup.json", text);
        assert_eq!(json_array(&home.run_json(&["verify", "setup.json"])["board"]).len(), 2, "{text}");
    }
}

#[test]
fn json_of_other_programs_is_skipped_and_not_called_damaged() {
    let home = TestHome::new();
    home.write("other/log.jsonl", "{\"events\":[1]}\n{\"events\":[2]}");
    home.write("other/settings.json", "{\n// A comment.\n\"events\": true}");
    home.write("other/clicks.json", r#"{"ts":1712345678,"data":{"events":[{"name":"click"}]}}"#);
    home.write("other/short-keys.json", r#"{"c":{"seed":1},"x":2}"#);
    let output = home.run(&["import", "other"]);
    assert_eq!(output.exit_code, 0, "{output:?}");
    assert_eq!(output.stdout, "No replay from TETR.IO or Jstris was found. Skipped 4 other files.\n");
}

#[test]
fn review_gives_the_cells_and_the_spawn_time_of_every_move_of_any_game() {
    let home = home_with_games();
    home.write("own.replay", "modoki replay 1\nrules modern\nqueue OI\n20 drop\n50 drop\n");
    let own = home.run_json(&["review", "own.replay"]);
    assert_eq!(
        fields(&own["moves"][0], &["cells", "milliseconds"]),
        json!([[[4, 18], [5, 18], [4, 19], [5, 19]], 0])
    );
    assert_eq!(
        fields(&own["moves"][1], &["cells", "milliseconds"]),
        json!([[[3, 17], [4, 17], [5, 17], [6, 17]], 200])
    );

    let imported = home.run_json(&["review", "games/match.ttrm", "--player", "ann", "--round", "2"]);
    assert_eq!(json_array(&imported["moves"]).len(), 28);
    assert!(!json_array(&imported["mistakes"]).is_empty());
    for mistake in json_array(&imported["mistakes"]) {
        let same_move = &imported["moves"][mistake["piece"].as_u64().unwrap() as usize - 1];
        assert_eq!(same_move["cells"], mistake["played"]["cells"]);
        assert_eq!(same_move["milliseconds"], mistake["milliseconds"]);
    }
}

#[test]
fn a_round_is_exported_alike_from_the_file_and_from_its_saved_replay() {
    let home = home_with_games();
    let fumen = home.run(&["export", "games/match.ttrm", "--player", "ann"]).stdout;
    assert!(fumen.starts_with("v115@"), "{fumen}");
    assert_eq!(home.run(&["import", "games/match.ttrm", "--player", "ann"]).exit_code, 0);
    let first_round = home
        .data_files("replays")
        .into_iter()
        .find(|path| fs::read_to_string(path).unwrap().contains("\nround 1\n"));
    assert_eq!(home.run(&["export", first_round.unwrap().to_str().unwrap()]).stdout, fumen);
}

#[test]
fn import_adds_each_game_once_and_skips_other_files() {
    let home = home_with_games();
    let first = import_games(&home);
    assert_eq!((first.exit_code, first.stderr.as_str()), (0, ""));
    assert_eq!(first.stdout, "Added 4 games to History. Skipped 1 other file.\n");

    home.write("games/copy of the Jstris game", JSTRIS_JSON).write("games/.hidden.ttrm", "");
    let second = import_games(&home);
    assert_eq!(second.exit_code, 0, "{second:?}");
    assert_eq!(second.stdout, "No games were added. 5 games were there already. Skipped 1 other file.\n");
    assert_eq!(records(&home).len(), 4);
}

#[test]
fn an_imported_game_opens_without_its_original() {
    let home = home_with_games();
    let expected = home.run_json(&["verify", "games/match.ttrm", "--player", "bo"]);
    import_games(&home);
    fs::remove_dir_all(home.path("games")).unwrap();

    let first_round = records(&home).into_iter().find(|record| record["round"] == 1).unwrap();
    assert_eq!(
        fields(&first_round, &["version", "source", "friend", "ending"]),
        json!([6, "tetrio-league", "bo", "won"])
    );
    let path = home
        .data_files("replays")
        .into_iter()
        .find(|path| path.file_stem().unwrap() == first_round["id"].as_str().unwrap());
    let path = path.unwrap().to_str().unwrap().to_owned();
    assert_eq!(home.run_json(&["verify", &path, "--player", "bo"]), expected);
    home.run(&["resume", &path]).assert_rejected("an imported game cannot be resumed");
    home.assert_nothing_to_resume();
}

#[test]
fn a_date_in_the_future_becomes_the_date_of_the_import() {
    let home = TestHome::new();
    let mut file: Value = serde_json::from_str(SOLO).unwrap();
    file["ts"] = json!("9000-01-01T00:00:00Z");
    assert_eq!(home.write("game", file.to_string()).run(&["import", "game"]).exit_code, 0);
    assert!(records(&home)[0]["date"].as_str().unwrap().starts_with('2'));
}

#[test]
fn importing_again_restores_a_replay_that_was_deleted() {
    let home = home_with_games();
    import_games(&home);
    fs::remove_file(&home.data_files("replays")[0]).unwrap();
    assert_contains(&import_games(&home).stdout, "Added 1 game to History. 3 games were there already.");
    assert_eq!((records(&home).len(), home.data_files("replays").len()), (4, 4));
}

#[test]
fn a_bad_file_or_round_is_reported_and_the_rest_is_imported() {
    let home = home_with_games();
    home.write("games/match.ttrm", match_with_wrong_total());
    home.write("games/cut.ttrm", &MATCH[..MATCH.len() / 2]).write("games/empty.ttr", "");
    let output = home.run(&["import", "games", "missing.ttr", "--player", "ann"]);
    assert_eq!(output.exit_code, EXIT_BAD_INPUT);
    assert_eq!(
        output.stdout,
        "Added 3 games to History. Skipped 1 other file. Could not import 3 files and 1 round.\n"
    );
    assert_contains(&output.stderr, "cut.ttrm: the replay is cut short");
    assert_contains(&output.stderr, "empty.ttr: this is not a replay from TETR.IO or Jstris");
    assert_contains(&output.stderr, "missing.ttr: ");
    assert_contains(
        &output.stderr,
        "match.ttrm: round 1, ann: the game does not play back as recorded: the file has 9 lines, but the playback has 8",
    );
}

#[test]
fn a_time_or_a_win_that_the_game_does_not_bear_out_is_refused() {
    let verify_changed = |text: &str, change: &dyn Fn(&mut Value)| {
        let mut file: Value = serde_json::from_str(text).unwrap();
        change(&mut file);
        TestHome::new().write("game", file.to_string()).run(&["verify", "game"])
    };
    verify_changed(SOLO, &|file| file["endcontext"]["finalTime"] = json!(1000))
        .assert_rejected("the file says that it lasted 1.0 seconds");
    let raise_goal = |file: &mut Value| {
        let mut events = file["data"]["events"].as_array_mut().unwrap().iter_mut();
        let full_event = events.find(|event| event["type"] == "full").unwrap();
        full_event["data"]["options"]["objective"]["count"] = json!(100);
    };
    verify_changed(SOLO, &raise_goal).assert_rejected("it counts as won with 10 of its 100 lines");
    verify_changed(JSTRIS_JSON, &|file| file["c"]["gameEnd"] = json!(0))
        .assert_rejected("it ends before it starts");
    let abandoned_ultra = verify_changed(JSTRIS_JSON, &|file| file["c"]["m"] = json!(5 << 16));
    assert_contains(&abandoned_ultra.stdout, "Jstris ultra: game over");
}

#[test]
fn a_round_that_does_not_match_is_refused_for_both_players_and_the_others_still_open() {
    let home = TestHome::new();
    home.write("match.ttrm", match_with_wrong_total());
    for player in ["ann", "bo"] {
        let output = home.run(&["verify", "match.ttrm", "--player", player, "--json"]);
        output.assert_rejected("does not play back as recorded");
        assert_eq!(output.stdout, "");
        assert_eq!(home.run_json(&["verify", "match.ttrm", "--player", player, "--round", "2"])["round"], 2);
    }
}

#[test]
fn without_a_player_solo_games_are_imported_and_the_names_in_a_match_are_listed() {
    let home = home_with_games();
    let output = home.run(&["import", "games"]);
    output.assert_rejected("to import 1 match, say with --player NAME which of these you are: ann, bo");
    assert_contains(&output.stdout, "Added 2 games");
}

#[test]
fn imported_games_have_their_own_tables_and_count_in_the_statistics() {
    let home = home_with_games();
    let own_sprint = json!({
        "version": 2, "id": "own", "date": "2001-01-01T00:00:00Z", "rules": "modern", "mode": "sprint",
        "goal": 20, "ending": "won", "score": 1, "lines": 20, "level": 1, "pieces": 50, "ticks": 9000,
    });
    home.write(RECORDS_FILE, format!("{own_sprint}\n"));
    import_games(&home);

    // The Jstris game is a faster sprint of 20 lines under the same rules.
    let ranks: Vec<Value> = home.high_scores().iter().map(|game| fields(game, &["source", "rank"])).collect();
    assert_eq!(ranks, [json!([null, 1]), json!(["tetrio-custom", 1]), json!(["jstris-sprint", 1])]);
    let stats = home.run_json(&["stats"]);
    assert_eq!(stats["overall"]["played"], 5);
    assert_eq!(stats["imported"], json!([{"source": "tetrio-league", "wins": 1, "losses": 1}]));
    assert_eq!(stats["friends"], json!([]));
}

#[test]
fn a_score_that_jstris_did_not_give_is_explained() {
    let home = TestHome::new();
    let mut free_play: Value = serde_json::from_str(JSTRIS_JSON).unwrap();
    free_play["c"]["m"] = json!(2 << 16);
    home.write("sprint", JSTRIS_JSON).write("free-play", free_play.to_string());
    for (file, is_explained) in [("sprint", false), ("free-play", true)] {
        assert_eq!(home.run(&["import", file]).exit_code, 0);
        for command in ["scores", "stats"] {
            assert_eq!(
                home.run(&[command]).stdout.contains("holds no score"),
                is_explained,
                "{command} {file}"
            );
        }
    }
}

#[test]
fn games_that_an_earlier_release_imported_are_recognised() {
    let home = home_with_games();
    home.write(RECORDS_FILE, include_str!("../golden/records-6-imported.jsonl"));
    assert_eq!(home.high_scores().len(), 2);
    // The replays are saved again, but the ids are the same, so there are no new records.
    assert_eq!(import_games(&home).exit_code, 0);
    assert_eq!(records(&home).len(), 4);
}

#[test]
fn control_codes_in_a_name_do_not_reach_the_terminal() {
    let home = TestHome::new();
    home.write("match.ttrm", MATCH.replace("\"bo\"", "\"b\\u001b[2J\\u009bo\""));
    for args in
        [&["verify", "match.ttrm"][..], &["verify", "match.ttrm", "--seat", "0"], &["import", "match.ttrm"]]
    {
        let output = home.run(args);
        let printed = output.stdout + &output.stderr;
        assert_contains(&printed, "b2Jo");
        assert_not_contains(&printed, "\u{1b}");
        assert_not_contains(&printed, "\u{9b}");
    }
}

#[test]
fn a_link_or_a_failed_download_is_explained() {
    let home = TestHome::new();
    home.write("match.ttrm", "<html>Not found</html>");
    for command in ["verify", "import"] {
        home.run(&[command, "match.ttrm"]).assert_rejected("this is not a replay from TETR.IO or Jstris");
        home.run(&[command, "https://tetr.io/#R:abc"]).assert_rejected("modoki cannot open a link");
    }
}

#[test]
fn the_columns_of_a_game_of_over_an_hour_are_separated() {
    let home = TestHome::new();
    let long_game = json!({
        "version": 1, "id": "long", "date": "2001-01-01T00:00:00Z", "rules": "modern", "mode": "endless",
        "ending": "lost", "score": 1, "lines": 962, "level": 1, "pieces": 50, "ticks": 418352,
    });
    home.write(RECORDS_FILE, format!("{long_game}\n"));
    assert_contains(&home.run(&["scores"]).stdout, " 962 1:09:43.52");
}

#[test]
fn a_file_over_the_limit_is_refused() {
    let home = TestHome::new();
    home.write("huge.ttrm", &MATCH[..1000]);
    fs::File::options().write(true).open(home.path("huge.ttrm")).unwrap().set_len(1 << 30).unwrap();
    for command in ["verify", "import"] {
        home.run(&[command, "huge.ttrm"]).assert_rejected("larger than the limit of 32 MiB");
    }
}

#[test]
fn a_command_for_one_position_says_how_to_get_one_from_an_imported_game() {
    let home = home_with_games();
    for command in ["hint", "resume", "train"] {
        home.run(&[command, "games/jstris.txt"]).assert_rejected("open it with `modoki watch`");
    }
}

#[test]
fn stats_gives_the_attack_per_minute_of_matches_whose_records_have_it() {
    let home = home_with_games();
    assert_eq!(import_games(&home).exit_code, 0);
    assert_eq!(home.run(&["stats"]).stdout.matches("Attack per minute (recent average): ").count(), 1);
    let stats: serde_json::Value = serde_json::from_str(&home.run(&["stats", "--json"]).stdout).unwrap();
    let tables = stats["stats"].as_array().unwrap();
    let trends: Vec<_> = tables.iter().filter_map(|table| table.get("attack_per_minute")).collect();
    assert_eq!(trends.len(), 1);
    assert_eq!(trends[0]["over_time"], serde_json::json!([26.5, 32.1]));
    // The match has 18 lines of attack in 37.2 seconds.
    assert_eq!(trends[0]["recent"], 29.0);

    home.write(RECORDS_FILE, include_str!("../golden/records-6-imported.jsonl"));
    assert_not_contains(&home.run(&["stats"]).stdout, "Attack per minute");
    assert_not_contains(&home.run(&["stats", "--json"]).stdout, "attack_per_minute");
}
