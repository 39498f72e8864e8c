//! No game is lost: resuming, kills, undo and the limit on replays.

use std::fs;
use std::path::PathBuf;

use rustix::process::Signal;
use serde_json::json;

use crate::home::{Home, RECORDS};
use crate::scores::record;
use crate::window::*;

const PRACTICE: [&str; 8] = ["--rules", "modern", "--mode", "practice", "--seed", "1", "--record", "game"];

impl Home {
    pub fn stored(&self, directory: &str) -> Vec<PathBuf> {
        fs::read_dir(self.path(".local/share/modoki").join(directory))
            .into_iter()
            .flatten()
            .map(|entry| entry.unwrap().path())
            .collect()
    }

    fn journal_holds(&self, words: &str) -> bool {
        self.stored("playing")
            .iter()
            .any(|path| fs::read_to_string(path).is_ok_and(|text| text.contains(words)))
    }
}

#[test]
fn a_game_that_was_quit_waits_resumes_from_a_pause_and_counts_once() {
    let home = Home::new();
    assert!(home.run(&["resume"]).err.contains("no unfinished game"));
    home.play(&["--record", "copy"]).send(DROP).send(DROP).quit();
    home.play(&[]).until("A game is waiting: modoki resume").quit();
    home.open(&["resume", "copy"]).until("PAUSED").send("\r").send(DROP).quit();
    assert_eq!(json!(home.scores().iter().map(|game| &game["pieces"]).collect::<Vec<_>>()), json!([3]));
    home.open(&["resume"]).until("PAUSED").send("\r").lose().quit();
    assert_eq!((home.scores().len(), home.stored("replays").len(), home.run(&["resume"]).status), (1, 1, 2));

    home.open(&["resume", "copy"]).until("PAUSED").quit();
    let endings: Vec<_> = home.scores().iter().map(|game| game["ending"].clone()).collect();
    assert_eq!(endings, ["lost", "quit"], "an old copy does not write over the finished game");
}

#[test]
fn a_game_with_no_piece_placed_leaves_nothing_but_its_recording() {
    let home = Home::new();
    home.play(&["--record", "game"]).send("x").send("p").until("PAUSED").quit();
    assert!(!home.path(".local").exists() && home.read("game").contains("\nresult state=playing "));
}

#[test]
fn a_timed_game_that_was_resumed_is_marked() {
    let home = Home::new();
    home.play(&["--mode", "dig"]).after_countdown().send(DROP).quit();
    home.open(&["resume", "--record", "game"]).until("PAUSED").quit();
    assert!(
        home.read("game").contains("mark interrupted") && home.read(RECORDS).contains("\"interrupted\":true")
    );
}

#[test]
fn a_killed_game_comes_back_with_no_key_held_but_not_while_it_is_played() {
    let home = Home::new();
    let mut window = home.play(&PRACTICE[..4]);
    window.send(DROP).send(RELEASES).send(LEFT).wait("a checkpoint", |_| home.journal_holds("+left"));
    assert_eq!(home.run(&["resume"]).err, "modoki: no unfinished game is waiting\n");
    window.signal(Signal::KILL).status();
    home.open(&["resume", "--record", "game"]).until("PAUSED").quit();
    assert_eq!(
        (home.actions("game"), home.stored("playing")),
        (["drop", "+left", "-left"].map(String::from).into(), vec![])
    );
}

#[test]
fn kills_at_any_moment_lose_no_earlier_game_and_leave_only_files_that_open() {
    let home = Home::new();
    home.play(&[]).lose().quit();
    let mut games = 1;
    for millis in 0..12 {
        let mut window = home.play(&[]);
        window.send(&(DROP.repeat(30) + "y").repeat(3));
        std::thread::sleep(std::time::Duration::from_millis(2 * millis));
        window.signal(Signal::KILL).status();
        let now = home.json(&["stats"])["stats"][0]["games"].as_u64().unwrap() as usize;
        assert!(now >= std::mem::replace(&mut games, now) && home.run(&["scores"]).err.is_empty());
    }
    assert_eq!(home.stored("replays").len(), games);
    assert!(
        home.stored("replays").iter().all(|path| home.run(&["verify", path.to_str().unwrap()]).status == 0)
    );
}

#[test]
fn where_the_home_cannot_be_written_a_copy_goes_to_the_temporary_directory() {
    let home = Home::new();
    home.write(".local", "a file in the way").play(&[]).lose().quit().until("A copy is in");
    let copy = fs::read_dir(home.path(""))
        .unwrap()
        .map(|entry| entry.unwrap().file_name().into_string().unwrap())
        .find(|name| name.starts_with("modoki-"));
    assert_eq!(home.json(&["verify", &copy.unwrap()])["over"], true);
}

#[test]
fn past_the_limit_the_oldest_ordinary_replays_go_and_all_records_stay() {
    let home = Home::new();
    let score = |id| if (2..12).contains(&id) { 100 } else { 0 };
    home.write(
        RECORDS,
        record(0, 0).replace("lost", "quit") + &(1..15).map(|id| record(id, score(id))).collect::<String>(),
    );
    (0..16).for_each(|id| {
        _ = home.write(&format!(".local/share/modoki/replays/{id}.replay"), vec![b'#'; 73_000])
    });
    home.write(".config/modoki/config.toml", "replay_limit = 1").play(&[]).lose().quit();
    let gone: Vec<u32> = (0..16)
        .filter(|id| !home.path(&format!(".local/share/modoki/replays/{id}.replay")).exists())
        .collect();
    assert_eq!((gone, home.read(RECORDS).lines().count()), (vec![1, 12], 16));
}

#[test]
fn undo_and_redo_go_piece_by_piece_until_another_is_placed() {
    let home = Home::new();
    home.play(&PRACTICE).send(&[DROP, LEFT, DROP, RIGHT, DROP, "uuuuiiu", "x", DROP, "i"].concat()).quit();
    assert_eq!(home.actions("game"), ["drop", "cw", "drop"]);
    assert_eq!(home.stored("replays").len(), 1);
}

#[test]
fn the_board_and_the_queue_are_edited_with_keys_and_an_edit_can_be_undone() {
    let edit = ["e", RIGHT, "f", UP, " ", "sl\x7fz", "\r"].concat();
    let home = Home::new();
    home.play(&PRACTICE).send(&edit).send(DROP).send("r").quit();
    assert!(
        home.read("game").contains("queue SZ")
            && home.read("game").contains("row .X........\nrow X.XXXXXXXX\n")
    );
    home.play(&PRACTICE).send(DROP).send(&edit).send("u").quit();
    assert!(!home.read("game").contains("row") && home.actions("game") == ["drop"]);
}
