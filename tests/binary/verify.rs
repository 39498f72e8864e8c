//! Tests of `modoki verify`, which plays a replay without a terminal and prints how the game stands at
//! its end.
//!
//! A replay is a text file with a game's setup, followed by one `TICK ACTION` line for each input. A tick
//! is 10 ms. A plain action is a key tap, `+right` is a key press and `-right` is its release. In the setup,
//! each `row` line is a row of the starting board. The `end` line gives the tick at which the replay stops.

use std::fs::File;

use serde_json::json;

use crate::fixtures::{as_windows_text, assert_contains};
use crate::home::TestHome;

/// A game in which an O is moved to the right wall and clears both rows, and a T then starts to fall.
const SAMPLE_REPLAY: &str = "\
modoki replay 1
queue OT
row XXXXXXXX..
row XXXXXXXX..
0 right
0 right
3 +right
40 -right
41 drop
end 100
";

#[test]
fn verify_prints_the_outcome_as_json() {
    let outcome = TestHome::new().write("game", SAMPLE_REPLAY).run_json(&["verify", "game"]);
    // Under the default rules, two lines score 40 at level 1. `pieces` counts the locked pieces, `board` has
    // the rows of the stack, and `piece` is the falling one. Cells are `[column, row]` from the top left.
    let expected = json!({
        "ticks": 100,
        "over": false,
        "score": 40,
        "lines": 2,
        "level": 1,
        "pieces": 1,
        "board": [],
        "piece": {"kind": "T", "cells": [[4, 1], [3, 2], [4, 2], [5, 2]]},
    });
    for (field, value) in expected.as_object().unwrap() {
        assert_eq!(&outcome[field], value, "{field}");
    }
}

#[test]
fn standard_input_with_a_byte_order_mark_and_crlf_reads_like_a_plain_file() {
    let home = TestHome::new();
    let from_stdin = home.run_with_stdin(&["verify", "-"], &as_windows_text(SAMPLE_REPLAY));
    assert_contains(&from_stdin.stdout, "score 40, 2 lines");

    let from_file = home.write("game", SAMPLE_REPLAY).run(&["verify", "game"]);
    assert_eq!(from_stdin.stdout, from_file.stdout);
}

#[test]
fn an_unreadable_file_is_rejected_with_its_name_line_and_cause() {
    const MIB: u64 = 1024 * 1024;
    let home = TestHome::new();
    home.write("typo", "modoki replay 1\n\n3 jump\n");
    // This file is sparse, so it takes no space on disk.
    File::create(home.path("huge")).unwrap().set_len(300 * MIB).unwrap();

    for (file, expected_error) in [
        ("typo", "typo:3: unknown action `jump`"),
        // The operating system words the cause for a missing file and for a directory.
        ("missing", "missing: "),
        (".", ".: "),
        ("huge", "limit of 256 MiB"),
    ] {
        let output = home.run(&["verify", file]);
        output.assert_rejected(expected_error);
        assert_eq!(output.stdout, "");
    }
}

#[test]
fn control_characters_in_a_rejected_argument_are_escaped_in_the_error() {
    // A terminal would act on these: "clear the screen", the 8-bit start of an escape sequence, and the
    // bell.
    const CONTROL_CODES: &str = "\x1b[2J\u{9b}\x07";
    let unknown_flag = format!("--{CONTROL_CODES}");
    let command_lines: [&[&str]; 6] = [
        &[CONTROL_CODES],
        &[&unknown_flag],
        &["--rules", CONTROL_CODES],
        &["--seed", CONTROL_CODES],
        &["verify", CONTROL_CODES],
        // This subcommand, which tunes the bot, takes the name of what the bot is to play for.
        &["tune", CONTROL_CODES],
    ];
    for args in command_lines {
        let output = TestHome::new().run(args);
        output.assert_rejected(r"\u{1b}[2J\u{9b}");
        let has_control_character = output.stderr.contains(|c: char| c.is_control() && c != '\n');
        assert!(!has_control_character, "{output:?}");
    }
}
