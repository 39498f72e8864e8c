//! `modoki verify`

use serde_json::json;

use crate::home::Home;

const SAMPLE: &str = "modoki replay 1\nqueue OT\nrow XXXXXXXX..\nrow XXXXXXXX..\n0 right\n0 right\n3 +right\n40 -right\n41 drop\nend 100\n";

#[test]
fn it_prints_the_outcome() {
    let outcome = Home::new().write("game", SAMPLE).json(&["verify", "game"]);
    let expected = json!({"ticks": 100, "over": false, "score": 40, "lines": 2, "level": 1, "pieces": 1, "board": [],
        "piece": {"kind": "T", "cells": [[4, 1], [3, 2], [4, 2], [5, 2]]}});
    for (name, value) in expected.as_object().unwrap() {
        assert_eq!(&outcome[name], value, "{name}");
    }
}

#[test]
fn standard_input_with_a_bom_and_crlf_reads_the_same() {
    let home = Home::new();
    let piped = home.feed(&["verify", "-"], &format!("\u{feff}{}", SAMPLE.replace('\n', "\r\n")));
    assert!(piped.out.contains("score 40, 2 lines"));
    assert_eq!(piped.out, home.write("game", SAMPLE).run(&["verify", "game"]).out);
}

#[test]
fn what_cannot_be_read_exits_with_2_and_names_file_line_and_cause() {
    let home = Home::new();
    home.write("typo", "modoki replay 1\n\n3 jump\n");
    std::fs::File::create(home.path("huge")).unwrap().set_len(300 << 20).unwrap();
    for (file, message) in [
        ("typo", "typo:3: unknown action `jump`"),
        ("missing", "missing: "),
        ("huge", "limit of 256 MiB"),
        (".", ".: "),
    ] {
        let output = home.run(&["verify", file]);
        assert!(output.status == 2 && output.out.is_empty() && output.err.contains(message), "{output:?}");
    }
}

#[test]
fn control_codes_in_an_argument_that_is_refused_are_spelt_out() {
    const CODES: &str = "\x1b[2J\u{9b}\x07";
    let flag = format!("--{CODES}");
    for args in [
        &[CODES][..],
        &[&flag],
        &["--rules", CODES],
        &["--seed", CODES],
        &["verify", CODES],
        &["tune", CODES],
    ] {
        let output = Home::new().run(args);
        let is_clean = !output.err.contains(|c: char| c.is_control() && c != '\n');
        assert!(output.status == 2 && is_clean && output.err.contains(r"\u{1b}[2J\u{9b}"), "{output:?}");
    }
}
