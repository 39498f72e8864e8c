//! Hints, reviews, retries, drills and the demo.

use serde_json::{Value, json};

use crate::home::Home;
use crate::window::*;

const SLOT: &str =
    "modoki replay 1\nrules modern\nqueue TOSZLJ\nrow XXXX......\nrow XXX...XXXX\nrow XXXX.XXXXX\n";

#[test]
fn hint_lists_every_place_best_first_with_keys_that_get_there() {
    let home = Home::new();
    let places = home.write("game", format!("{SLOT}7 left\n")).json(&["hint", "game"])["placements"]
        .as_array()
        .unwrap()
        .clone();
    assert_eq!(json!([places.len(), places[0]["spin"], places[0]["lines"]]), json!([37, "full", 2]));
    for place in &places {
        let keys: String = place["keys"]
            .as_array()
            .unwrap()
            .iter()
            .map(|key| format!("7 {}\n", key.as_str().unwrap()))
            .collect();
        let after = home.write("after", format!("{SLOT}7 left\n{keys}")).json(&["verify", "after"]);
        let board = after["board"].as_array().unwrap();
        let is_t = |cell: &Value| {
            board[cell[1].as_u64().unwrap() as usize + board.len() - 20].as_str().unwrap().as_bytes()
                [cell[0].as_u64().unwrap() as usize]
                == b'T'
        };
        assert!(
            after["pieces"] == 1
                && after["lines"] == place["lines"]
                && (place["lines"] != 0 || place["cells"].as_array().unwrap().iter().all(is_t)),
            "{place}"
        );
    }
}

#[test]
fn console_is_refused_politely() {
    let home = Home::new();
    home.write("game", "modoki replay 1\nrules console");
    for args in [&["hint", "game"][..], &["review", "game"], &["demo", "--rules", "console"]] {
        let output = home.run(args);
        assert!(output.status == 2 && output.err.contains("no coach for console"), "{output:?}");
    }
    home.play(&["--rules", "console"]).send("h").until("no coach for console");
}

#[test]
fn a_hint_outlines_a_place_and_the_game_does_not_rank() {
    let home = Home::new();
    home.play(&[])
        .send("h")
        .until("▗▖")
        .until("Hint:")
        .send(DROP)
        .until_gone("Hint:")
        .lose()
        .until("Not ranked")
        .quit();
    assert_eq!((home.scores().len(), home.stored("replays").len()), (0, 1));
}

#[test]
fn a_review_names_the_mistake_and_a_retry_is_judged() {
    let home = Home::new();
    let review = home.write("game", format!("{SLOT}0 drop\n")).json(&["review", "game"]);
    let mistake = &review["mistakes"][0];
    assert_eq!(
        json!([mistake["piece"], mistake["reason"], mistake["better"]["spin"]]),
        json!([1, "a spin double was there", "full"])
    );
    assert!(
        review["accuracy"].as_u64() < Some(50)
            && home.run(&["review", "game"]).out.contains("Piece 1 (T): a spin double was there")
    );

    let mut window = home.open(&["review", "game"]);
    window
        .until("Accuracy")
        .send("\r")
        .until("better")
        .send("\r")
        .until("Find a better")
        .send(DROP)
        .until("The same place");
    window
        .send("r")
        .until("Find a better")
        .send("x\x1b[1;2Bx ")
        .until("The coach's move too")
        .send("\r")
        .until("try it")
        .quit();
}

#[test]
fn a_game_is_reviewed_from_its_prompt_and_drilled_later() {
    let home = Home::new();
    assert!(home.run(&["drill"]).err.contains("no game to drill"));
    home.play(&["--seed", "1"])
        .lose()
        .send("v")
        .until("Accuracy")
        .until("turning point")
        .until("covers")
        .send("\x1b")
        .until(PROMPT)
        .quit();
    let mut window = home.open(&["drill"]);
    window
        .until("1/5")
        .send(DROP)
        .until("The same place")
        .send("\r")
        .until("2/6")
        .quit()
        .until("Better than in the game: 0 of 1.");
}

#[test]
fn the_demo_plays_and_keeps_no_record() {
    let home = Home::new();
    let args = ["demo", "--mode", "dig", "--seed", "1", "--record", "game"];
    home.open(&args)
        .until("The bot plays")
        .send(&UP.repeat(3))
        .wait("a dug row", |window| !window.text().contains(" 18 "))
        .quit();
    assert!(home.json(&["verify", "game"])["lines"].as_u64() > Some(0) && !home.path(".local").exists());
}

#[test]
fn bench_counts_places() {
    let figures = Home::new().json(&["bench", "--perft", "iol"]);
    assert!(figures["nodes"] == 5266 && figures["seconds"].is_f64());
    assert_eq!(Home::new().run(&["bench", "--perft", "IQ"]).status, 2);
}

#[test]
fn in_a_timed_game_a_hint_takes_a_second_press() {
    let home = Home::new();
    let args = ["--mode", "ultra", "--record", "game"];
    for (keys, words, is_marked) in [("h", "Press h again", false), ("hh", "Hint:", true)] {
        home.play(&args).until("1:5").send(keys).until(words).send(DROP).quit();
        assert_eq!(home.read("game").contains("mark hints"), is_marked);
    }
}

#[test]
fn a_key_that_is_kept_down_is_not_called_hold() {
    let home = Home::new();
    let mut window = home.play(&["--rules", "modern", "--mode", "practice"]);
    window
        .send(RELEASES)
        .send(&"\x1b[D\x1b[1;1:3D".repeat(5))
        .send(" ")
        .until("Fewer keys:")
        .until("← to wall, space");
}

#[test]
fn a_review_grades_every_piece_and_steps_through_them_and_through_the_better_line() {
    let home = Home::new();
    let review = home.write("game", format!("{SLOT}0 drop\n9 leftmost\n9 drop\n")).json(&["review", "game"]);
    let moves = review["moves"].as_array().unwrap();
    assert_eq!(
        json!([moves.len(), moves[0]["grade"], moves[1]["piece"], moves[1]["loss"].is_f64()]),
        json!([2, "blunder", 2, true])
    );
    let mut window = home.open(&["review", "game"]);
    window
        .until("Every piece")
        .send("\r")
        .until("NEXT")
        .until("this T scores a spin")
        .until("better, 1 of 3");
    window
        .send(DOWN)
        .until("better, 2 of 3")
        .until("Then the")
        .send(".")
        .until("2 of 2")
        .until("Piece 2 (O)");
    window.send(LEFT).until("1 of 2: blunder").quit();
    assert!(!home.path(".local").exists(), "a file's review is not the player's own");
}
