//! Tests of the commands under the `league` rules, which need no terminal.

use crate::fixtures::assert_contains;
use crate::home::{RECORDS_FILE, TestHome};

#[test]
fn a_version_6_record_of_a_league_round_has_a_table_of_its_own() {
    let home = TestHome::new();
    home.write(RECORDS_FILE, include_str!("../golden/records-6-league.jsonl"));
    assert_contains(&home.run(&["stats"]).stdout, "league versus with bo, seed 5: 1 game (won).");
}

#[test]
fn a_hint_names_the_spin_of_an_s_after_that_piece() {
    let position =
        "modoki replay 6\nrules league\nqueue SSOOOO\nrow ......LLLL\nrow LLLL..LLLL\nrow LLL..LLLLL\n";
    let hints = TestHome::new().write("game", position).run(&["hint", "game"]).stdout;
    assert_contains(hints.lines().next().unwrap(), "; S-spin; clears 2 lines (scores an S-spin double)");
}

#[test]
#[cfg(unix)]
fn an_external_bot_plays_a_league_match_to_its_end() {
    let bot_command = format!("\"{}\" bot", env!("CARGO_BIN_EXE_modoki"));
    let args = ["bench", "--league", "--against", &bot_command, "--matches", "1", "--ms", "1"];
    let totals = TestHome::new().run_json(&args);
    assert_eq!(totals["forfeits"], 0);
    assert!(totals["their_attack"].as_u64().unwrap() > 0, "{totals}");
}
