//! The `nes` rules on screen, in files and between friends.

use serde_json::{Value, json};

use crate::friends::Player;
use crate::home::{CONFIG, Home, RECORDS};
use crate::window::*;

const CAVEAT: &str = "held keys cannot be exact";
const OVER_SIX_ROWS: &str = "modoki replay 4\nrules nes\nlevel 19\nqueue II\n";

fn lose(window: &mut Window) -> &mut Window {
    window.send(DOWN).until(PROMPT)
}

#[test]
fn the_screen_has_the_counts_and_the_charge_or_a_line_on_held_keys() {
    let home = Home::new();
    let mut window = home.play(&["--rules", "nes"]);
    let text = window.until(CAVEAT).text();
    for words in ["SCORE", "LINES", "LEVEL", "NEXT", "QUADS", "SINCE I", "│ J   "] {
        assert!(text.contains(words), "{words}\n{text}");
    }
    assert!(!text.contains("DAS") && !text.contains("drop"), "{text}");
    window.send(RELEASES).until_gone(CAVEAT).until("DAS").send("\x1b[1;1:1D").until("████████ 16");
    window.send("p").choose("Settings").until("Handling does not apply to nes");
    window.select("Ghost").until("The nes rules have none").quit();
}

#[test]
fn its_start_levels_are_its_own_in_flags_settings_and_the_menu() {
    let home = Home::new();
    for (args, words) in
        [(["--rules=nes", "--level=30"], "0 to 29"), (["--rules=classic", "--level=0"], "1 to 1000")]
    {
        let refused = home.run(&args);
        assert!(refused.status == 2 && refused.err.contains(words), "{refused:?}");
    }
    let mut window = home.write(CONFIG, "level = 40\nnes_level = 28").play(&[]);
    window
        .send("p")
        .select("Level")
        .send(RIGHT)
        .select("Rules")
        .send(&LEFT.repeat(2))
        .until("< nes >")
        .select("Level")
        .until("< 28 >");
    window
        .send(&RIGHT.repeat(3))
        .send(LEFT)
        .send(RIGHT)
        .until("< 29 >")
        .send(&LEFT.repeat(40))
        .until("< 0 >");
    window.select("Rules").send(&RIGHT.repeat(2)).until("< classic >").select("Level").until("< 41 >").quit();
}

#[test]
fn a_game_is_kept_in_version_4_and_everything_tells_its_true_time() {
    let home = Home::new();
    let mut window = home.write(CONFIG, "das = 50").play(&["--rules=nes", "--level=29"]);
    window.send(DOWN).until("SINCE I").until_a_fall().until_a_fall();
    lose(&mut window)
        .send("v")
        .until("Accuracy")
        .send("\x1b")
        .until(PROMPT)
        .send("w")
        .until("take over")
        .quit();
    let (record, score) = (serde_json::from_str::<Value>(&home.read(RECORDS)).unwrap(), &home.scores()[0]);
    let replay = format!(".local/share/modoki/replays/{}.replay", record["id"].as_str().unwrap());
    assert!(record["version"] == 4 && home.read(&replay).starts_with("modoki replay 4\n"));
    assert!(!home.read(&replay).contains("das"));
    let seconds = record["ticks"].as_f64().unwrap() / 60.0988;
    for told in [&record, score, &home.json(&["verify", &replay])] {
        assert!((told["milliseconds"].as_f64().unwrap() - 1000.0 * seconds).abs() <= 1.0, "{told}");
    }
    let cast = home.run(&["export", "--to", "cast"]).out;
    let last: Value = serde_json::from_str(cast.lines().last().unwrap()).unwrap();
    assert!((last[0].as_f64().unwrap() - 1.0 - seconds).abs() < 0.002, "the last frame stands for a second");
}

#[test]
fn a_hint_gives_inputs_that_lock_the_piece_there_when_added_to_the_file() {
    let (home, start) = (Home::new(), OVER_SIX_ROWS.to_owned() + &"row XXXXXXXXX.\n".repeat(6));
    let places = home.write("game", &start).json(&["hint", "game"])["placements"].clone();
    assert!(places[0].get("keys").is_none() && places[0]["lines"] == 4, "{}", places[0]);
    let others = Vec::from_iter(places.as_array().unwrap().iter().filter(|place| place["lines"] == 0));
    assert_eq!(others.len(), 16, "the first piece hangs long enough to get anywhere");
    for place in others {
        let line = |pair: &Value| format!("{} {}\n", pair[0], pair[1].as_str().unwrap());
        let inputs: String = place["inputs"].as_array().unwrap().iter().map(line).collect();
        let outcome = home.write("played", start.clone() + &inputs).json(&["verify", "played"]);
        let board = outcome["board"].as_array().unwrap();
        for cell in place["cells"].as_array().unwrap() {
            let [x, y] = [0, 1].map(|axis| cell[axis].as_u64().unwrap() as usize);
            assert_eq!(&board[y + board.len() - 20].as_str().unwrap()[x..=x], "I", "{place}");
        }
    }
}

#[test]
fn its_progress_has_no_finesse() {
    let home = Home::new();
    lose(&mut home.play(&["--rules=nes", "--level=29"])).quit();
    let mut window = home.play(&["--rules=nes", "--level=18"]);
    let progress = window.send("p").ask_coach("Progress").until("Pieces a second").text();
    assert!(!progress.contains("Finesse"), "{progress}");
    window.quit();
}

#[test]
fn a_match_with_a_friend_starts_from_the_chosen_rules_until_it_has_been_set_up() {
    let home = Home::new();
    let mut window = home.play(&["--rules=nes", "--level=18"]);
    window.send("p").choose("Play a friend").select("Level").until("< 18 >");
    window.select("Rules").until("< nes >").send(RIGHT).until_gone("< nes >");
    let set_up = window.select("Play at this keyboard").text();
    assert_eq!(window.send("\x1b").until("PAUSED").send("\r").until("PLAY A FRIEND").text(), set_up);
    window.quit();
}

#[test]
fn a_piece_that_cannot_get_off_the_blocks_under_it_has_no_hint() {
    let home = Home::new();
    home.write("game", OVER_SIX_ROWS.to_owned() + &"row XXXXXXXXX.\n".repeat(20));
    assert_eq!(home.run(&["hint", "game"]).out.trim(), "The piece has no place in reach.");
}

#[test]
fn a_hint_turns_first_and_holds_a_key_only_where_releases_are_reported() {
    let (home, rows) = (Home::new(), "row ..XXXXXXX.\n".to_owned() + &"row .XXXXXXXX.\n".repeat(2));
    home.write("game", "modoki replay 4\nrules nes\nmode practice\nqueue JOT\n".to_owned() + &rows);
    let mut window = home.open(&["resume", "game"]);
    window.until("PAUSED").send("\r").until(CAVEAT).send("h").until("z, tap ← 5 times");
    window.send(RELEASES).send("h").until("z, hold ← for 5").quit();
}

#[test]
fn a_game_is_resumed_and_two_race_at_one_keyboard() {
    let home = Home::new();
    home.write("game", OVER_SIX_ROWS.to_owned() + "0 +down\n50 -down\n");
    lose(home.open(&["resume", "game"]).until("PAUSED").send("\r")).quit();
    let mut player =
        Player::run(&["--players=2", "--rules=nes", "--mode=endless", "--level=29", "--first-to=1"]);
    player
        .window
        .until_play()
        .until("QUADS")
        .until(CAVEAT)
        .send(RELEASES)
        .send("\x1b[115;1:1u")
        .until("player wins the match")
        .quit();
    assert_eq!(json!([player.rounds()[0]["rules"], player.rounds()[0]["winner"]]), json!(["nes", 0]));
}

#[test]
fn the_demo_goes_on_after_a_pause_that_let_go_of_its_keys() {
    let home = Home::new();
    let mut window = home.open(&["demo", "--rules=nes", "--mode=practice"]);
    window.until("DAS alone").send(" ").until("go on").send(" ").until("PIECES           2").quit();
}
