//! The files in `tests/golden` stand for what players have stored. They are never rewritten.

use std::fs;

use serde_json::{Value, json};

use crate::home::{Home, RECORDS};

const SPRINT: &str = include_str!("../golden/modern-sprint.replay");
const SLOT: &str = "v115@HhD8FeC8CeH8AeE8JeFLJvhBpoBAAA";

#[test]
fn each_golden_replay_gives_the_result_that_it_claims() {
    let paths = fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/golden"))
        .unwrap()
        .map(|entry| entry.unwrap().path());
    let replays: Vec<_> =
        paths.filter(|path| path.extension().is_some_and(|extension| extension == "replay")).collect();
    for path in &replays {
        let output = Home::new().run(&["verify", path.to_str().unwrap()]);
        assert!(
            output.status == 0 && fs::read_to_string(path).unwrap().contains("\nresult state="),
            "{output:?}"
        );
    }
    assert!(replays.len() >= 21);
}

#[test]
fn the_golden_records_give_their_scores_and_stats() {
    let home = Home::new();
    home.write(RECORDS, include_str!("../golden/records.jsonl"));
    let scores: Vec<Value> = home
        .scores()
        .iter()
        .map(|game| json!([game["mode"], game["rank"], game["score"], game["ticks"], game["seed"]]))
        .collect();
    assert_eq!(
        json!(scores),
        json!([
            ["endless", 1, 900, 21000, null],
            ["endless", 2, 40, 900, null],
            ["sprint", 1, 8000, 6520, null],
            ["sprint", 1, 8000, 5000, 7]
        ])
    );
    let stats = &home.json(&["stats"])["stats"];
    assert_eq!(
        json!([
            stats[0]["games"],
            stats[0]["best"],
            stats[0]["median"],
            stats[0]["progress"],
            stats[1]["best"]
        ]),
        json!([3, 900, 470, [40, 900], 6520])
    );
    assert!(
        home.run(&["stats"]).out.contains(
            "classic endless: 3 games (with 1 restart), best 900, median 470\n900 │        ████████"
        )
    );
    assert!(home.run(&["scores"]).out.contains("1:05.20    40         9  1.56  2026-01-04 10:00 resumed"));
}

#[test]
fn the_golden_records_of_version_2_keep_a_goal_apart_and_a_forfeit_unranked() {
    let home = Home::new();
    home.write(RECORDS, include_str!("../golden/records-2.jsonl"));
    let tables = home.run(&["stats"]).out;
    assert_eq!(
        Vec::from_iter(tables.lines()),
        [
            "modern sprint, 20 lines: 1 game, best 0:19.00, median 0:19.00",
            "Pieces a second, of late: 2.74",
            "Finesse faults in 100 pieces, of late: 6",
            "",
            "modern versus another bot: 1 game",
            "Pieces a second, of late: 0.33",
            "Finesse faults in 100 pieces, of late: 0",
            "",
            "Rounds against other bot: 1 won, 0 lost"
        ]
    );
}

#[test]
fn the_golden_records_of_version_3_count_against_a_friend_and_never_rank() {
    let home = Home::new();
    home.write(RECORDS, include_str!("../golden/records-3.jsonl"));
    assert_eq!(home.json(&["stats"])["friends"], json!([{"name": "ann", "wins": 0, "losses": 1}]));
    assert!(home.run(&["stats"]).out.contains("classic endless with friend, seed 9: 1 game"));
    assert_eq!(home.scores(), [] as [Value; 0]);
}

#[test]
fn the_golden_record_of_version_4_has_its_time_in_frames_and_its_levels() {
    let home = Home::new();
    home.write(RECORDS, include_str!("../golden/records-4.jsonl"));
    assert!(home.run(&["scores"]).out.contains("0:17.70    15  2026-12-27"));
    assert_eq!(home.scores()[0]["milliseconds"], 17704);
}

#[test]
fn a_changed_file_exits_with_1_and_says_what_differs() {
    for changed in [
        SPRINT.replace("score=8642", "score=9642"),
        SPRINT.replace("seed 1", "seed 2"),
        SPRINT.replacen(" drop\n", " cw\n", 1),
    ] {
        let output = Home::new().write("game", changed).run(&["verify", "game", "--json"]);
        assert!(
            output.status == 1
                && output.err.contains("but its keys give")
                && output.out.contains("\"score\""),
            "{output:?}"
        );
    }
}

#[test]
fn a_fumen_is_read_as_a_string_a_link_or_a_file() {
    let home = Home::new();
    home.write("board.txt", format!("\u{feff}\r\n{SLOT}\r\n"));
    for source in [SLOT, &format!("https://example.org/?{SLOT}"), "board.txt"] {
        let game = home.json(&["verify", source]);
        assert_eq!(
            json!([game["rules"], game["mode"], game["board"][1], game["piece"]["kind"]]),
            json!(["modern", "practice", "XXX...XXXX", "T"])
        );
    }
    let output = home.run(&["verify", "v115@vhAAg"]);
    assert!(output.status == 2 && output.err.contains("page 1"), "{output:?}");
}

#[test]
fn a_fumen_is_read_from_any_line_of_a_file() {
    let (start, end) = SLOT.split_at(12);
    for text in [
        format!("My board:\n{SLOT}\n"),
        format!("Puzzle #3: {SLOT}\nFind the spin.\nIt is easy\n"),
        format!("# was v115@vhAAgH\nMy board:\r\n{start}\r\n{end}\r\nGood luck!"),
        format!("level 3\nhttps://example.org/#?d={SLOT}&a=1\n"),
    ] {
        let game = Home::new().write("board.txt", &text).json(&["verify", "board.txt"]);
        assert_eq!(json!([game["board"][1], game["piece"]["kind"]]), json!(["XXX...XXXX", "T"]), "{text}");
    }
    let output = Home::new().write("board.txt", "My board:\n\nv115@vh\x1bAAgH").run(&["verify", "board.txt"]);
    assert!(
        output.status == 2 && output.err.contains(r"board.txt:3: a fumen cannot hold `\u{1b}`"),
        "{output:?}"
    );
}

#[test]
fn a_replay_that_mentions_a_fumen_reports_its_own_mistake() {
    for (text, mistake) in [
        (format!("modoki replay 1\n# {SLOT}\n0 jump"), "game:3: "),
        (format!("modoki replay 1\n0 jump # {SLOT}"), "game:2: "),
        (format!("modoki replay 1\n{SLOT}"), "game:2: unknown line"),
        (format!("modoki replay 9 # {SLOT}"), "game:1: replay version 9"),
        (format!("modoki reply 1 # {SLOT}"), "game:1: not a replay"),
        (format!("# {SLOT}\nrules modern\n0 drop#{SLOT}"), "game:2: not a replay"),
    ] {
        let output = Home::new().write("game", text).run(&["verify", "game"]);
        assert!(output.status == 2 && output.err.contains(mistake), "{output:?}");
    }
}

#[test]
fn a_quiz_with_words_after_it_opens_with_its_hold_and_piece() {
    // Its comment is `#Q=[L](S)IZ find it`.
    let game = Home::new().json(&["verify", "v115@vhAAgWjAFLDmClcJSAVzbSAVG88A4c88A5d7SAS414?DO388Awt+CA"]);
    assert_eq!(json!([game["hold"], game["piece"]["kind"]]), json!(["L", "S"]));
}

#[test]
fn an_exported_fumen_opens_again() {
    let home = Home::new();
    let fumen = home
        .write("game", "modoki replay 1\nqueue L\nrow XXX....XXZ\n0 drop")
        .run(&["export", "game", "--to", "fumen"])
        .out;
    let game = home.json(&["verify", fumen.trim()]);
    assert_eq!(json!([game["board"], game["piece"]["kind"]]), json!([["XXX....XXZ"], "L"]));
}

#[test]
fn a_cast_plays_to_the_games_last_frame() {
    let cast = Home::new().write("game", SPRINT).run(&["export", "game", "--to", "cast"]).out;
    let lines: Vec<Value> = cast.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert_eq!(json!([lines[0]["version"], lines[0]["width"], lines[0]["height"]]), json!([2, 80, 24]));
    assert!(lines[1..].is_sorted_by_key(|event| event[0].as_f64()) && lines.len() > 400);
    let mut terminal = vt100::Parser::new(24.try_into().unwrap(), 80.try_into().unwrap(), 0);
    lines[1..].iter().for_each(|event| terminal.process(event[2].as_str().unwrap().as_bytes()));
    assert!(
        ["0:37.20", "40/40", "Goal reached"].iter().all(|words| terminal.screen().contents().contains(words))
    );
}
