//! Watching replays.

use crate::home::{CONFIG, Home};
use crate::window::*;

const SPRINT: &str = include_str!("../golden/modern-sprint.replay");

#[test]
fn a_replay_ends_the_same_at_any_speed_under_any_settings_and_is_unchanged() {
    let home = Home::new();
    for (settings, faster) in [("", 3), ("das = 0\narr = 0\nrules = 'space'", 9)] {
        home.write("game", SPRINT).write(CONFIG, settings);
        home.open(&["watch", "game"])
            .until("playing")
            .send("7")
            .send(&UP.repeat(faster))
            .until(" end ")
            .until("40/40")
            .until("0:37.20 / 0:37.20")
            .quit();
        assert!(home.read("game") == SPRINT && !home.path(".local").exists());
    }
}

#[test]
fn it_seeks_by_time_and_by_piece_both_ways_and_one_key_takes_over() {
    let home = Home::new();
    let mut window = home.write("game", SPRINT).open(&["watch", "game", "--record", "taken"]);
    window.until("playing").send(" 0").send(RIGHT).send(RIGHT).send(LEFT).until("paused    1x 0:05.00 /");
    window
        .send(&DOWN.repeat(5))
        .until("1/4x")
        .send("0...,")
        .until("space")
        .send("\r")
        .until("modern practice")
        .quit();
    let two_pieces: String = SPRINT.split_inclusive(" drop\n").take(2).collect();
    let (expected, taken) =
        (home.write("two", two_pieces).json(&["verify", "two"]), home.json(&["verify", "taken"]));
    assert_eq!((&taken["board"], &taken["piece"]), (&expected["board"], &expected["piece"]));
}

#[test]
fn the_last_game_is_watched_from_the_prompt_the_lists_and_the_shell() {
    let home = Home::new();
    let mut window = home.play(&[]);
    window
        .lose()
        .send("w")
        .until("take over")
        .send("\x1b")
        .until(PROMPT)
        .wait("the disk", |_| home.stored("playing").is_empty() && home.stored("replays").len() == 1);
    for (list, title) in [("Scores", "SCORES"), ("Games", "GAMES")] {
        window
            .send(if list == "Scores" { "\x1b" } else { "" })
            .choose(list)
            .until(title)
            .send("\r")
            .until("take over");
        window.send("\x1b").until(title).send("\x1b").until("MENU");
    }
    window.ask_coach("Progress").until("1 game, best 0, median 0").quit();
    home.open(&["watch"]).until("take over").until("Keys:").quit();
}

#[test]
fn an_unfinished_game_is_resumed_from_the_list_of_games() {
    let home = Home::new();
    home.play(&["--rules", "space"]).send(DROP).quit();
    home.play(&[])
        .send("p")
        .choose("Games")
        .until("unfinished")
        .send(RIGHT)
        .until("PAUSED")
        .send("\r")
        .until(" space ─")
        .lose()
        .quit();
    assert_eq!(home.scores().len(), 1);
}

#[test]
fn a_very_long_game_shows_its_progress_and_can_be_left() {
    let home = Home::new();
    for verb in ["watch", "resume"] {
        home.write("game", "modoki replay 1\nmode practice\nend 100000000");
        home.open(&[verb, "game"]).until("Reading a long game").until_gone(" 0%").quit().assert_restored();
        home.write("game", "modoki replay 1\nmode practice\nend 1000000");
        home.open(&[verb, "game"]).until("PIECES").quit();
    }
}

#[test]
fn a_board_on_which_no_piece_can_start_is_not_taken_over_as_an_empty_one() {
    let home = Home::new();
    home.write("game", format!("modoki replay 1\n{}", "row .XXXXXXXXX\n".repeat(20)));
    home.open(&["watch", "game"]).until("take over").send("\r").until("No piece has room").until("take over");
}

#[test]
fn a_clear_is_named_under_any_rules_and_apart_from_the_keys() {
    let home = Home::new();
    for rules in ["classic", "modern"] {
        home.write(
            "game",
            format!("modoki replay 1\nrules {rules}\nqueue O\nrow X.........\nrow XXXX..XXXX\n0 drop"),
        );
        let text = home.open(&["watch", "game"]).until("SINGLE").until("Keys: space").text();
        assert!(
            text.lines().last().unwrap().contains("Keys:")
                && text.lines().rev().take(3).all(|row| !row.contains("SINGLE"))
        );
    }
}
