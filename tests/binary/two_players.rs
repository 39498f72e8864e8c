//! Two people at one keyboard.

use serde_json::json;

use crate::friends::Player;
use crate::home::{CONFIG, Home};
use crate::window::*;

/// With a key between, as in [`DROP`].
const RIGHT_DROP: &str = "\r;";

#[test]
fn each_has_their_own_keys_and_a_match_keeps_its_score() {
    let mut player = Player::run(&["--players", "2", "--second-name", "bo", "--record", "game"]);
    let text = player.window.until_play().text();
    for words in ["a d   move", "← →   move", "z x   wall", ", .   wall", "ends the other's repeat", " bo "]
    {
        assert!(text.contains(words), "{words}\n{text}");
    }
    player.window.send("az ").send(UP).send(".").send(&RIGHT_DROP.repeat(30));
    player.window.until("player wins the round. Next round ?").until("1 : 0").send("y").until_play();
    player.window.send(&RIGHT_DROP.repeat(30)).until("player wins the match. Try Again ?").send("y");
    player.window.until("0 : 0").until("matches 1:0").quit().assert_restored();
    let first = &player.rounds()[0];
    assert_eq!(json!([first["winner"], first["keys"], first["players"][1]["name"]]), json!([0, 3, "bo"]));
    assert!(player.home.run(&["stats"]).out.contains("Rounds against bo: 2 won, 0 lost"));
}

#[test]
fn held_keys_of_both_repeat_at_once_where_releases_are_reported() {
    let home = Home::new();
    home.write(CONFIG, "second_arr = 0\n[two_players]\nfirst_left = 'g'");
    let mut window = home.open(&["--players", "2", "--record", "game"]);
    window.until("g d   move").send(RELEASES).until_gone("repeat").until_play();
    window
        .send("\x1b[103;1:1u\x1b[1;1:1C")
        .until("0:01.")
        .send("\x1b[32;1:1u\x1b[13;1:1u")
        .until_read()
        .quit();
    let round = home.json(&["verify", "game"]);
    let touches = |seat: usize, wall: &str| {
        let rows = round["players"][seat]["board"].as_array().unwrap().iter();
        rows.map(|row| format!("|{}|", row.as_str().unwrap())).any(|row| !row.contains(wall))
    };
    assert!(touches(0, "|.") && touches(1, ".|"), "{round}");
    assert!(home.read("game").contains("\nrival arr 0\n"));
}

#[test]
fn a_round_that_is_left_is_resumed_with_both_boards() {
    let mut player = Player::run(&["--players", "2", "--mode", "dig"]);
    player.window.until_play().send(RIGHT_DROP).until_read().quit();
    let mut window = player.home.open(&["resume"]);
    window
        .until("PAUSED")
        .send("\r")
        .until_play()
        .send(&" ;".repeat(30))
        .until("friend wins the round.")
        .quit();
    let rounds = player.rounds();
    assert_eq!(json!([rounds.len(), rounds[0]["winner"], rounds[0]["rival"]["pieces"]]), json!([1, 1, 1]));
}

#[test]
fn two_boards_are_double_size_in_a_large_window() {
    let mut player = Player::run(&["--players", "2"]);
    let floors = |window: &Window| {
        let text = window.text();
        let row = text.lines().find(|row| row.contains(" friend ")).unwrap_or_default();
        row.matches('─').count() + " player  friend ".len()
    };
    player.window.wait("two boards", |window| floors(window) == 40);
    player.window.resize(170, 50).wait("two large boards", |window| floors(window) == 80).quit();
}
