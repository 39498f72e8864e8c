//! No game is lost: resuming, kills, undo and the limit on replays.

use std::fs;
use std::io::Read;
use std::os::unix::fs::MetadataExt;
use std::path::PathBuf;

use rustix::process::Signal;
use serde_json::json;

use crate::home::{CONFIG, Home, RECORDS};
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

    /// The text of the game in progress.
    pub fn journal(&self) -> String {
        self.stored("playing").iter().filter_map(|path| fs::read_to_string(path).ok()).collect()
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
    window.send(DROP).send(RELEASES).send(LEFT).wait("a checkpoint", |_| home.journal().contains("+left"));
    assert_eq!(home.run(&["resume"]).err, "modoki: your unfinished game is open in another window\n");
    window.signal(Signal::KILL).status();
    home.open(&["resume", "--record", "game"]).until("PAUSED").quit();
    assert_eq!(
        (home.actions("game"), home.stored("playing")),
        (["drop", "+left", "-left"].map(String::from).into(), vec![])
    );
}

#[test]
fn a_game_that_is_paused_already_is_not_saved_again() {
    let home = Home::new();
    let mut window = home.play(&PRACTICE[..4]);
    window.send(DROP).send(&"\x1b[O".repeat(5)).until("PAUSED").send("p").send(LEFT).send("p");
    window.wait("the second pause", |_| home.journal().contains("left"));
    let journal = fs::read_to_string(&home.stored("playing")[0]).unwrap();
    assert_eq!(journal.split("left").next().unwrap().matches("# tick").count(), 2, "{journal}");
}

/// Plays one game to its end, and another to its first checkpoint. Gives that one's journal.
fn second_game(home: &Home) -> (Window, PathBuf) {
    home.play(&[]).lose().quit();
    let mut window = home.play(&[]);
    window.send(DROP).wait("a checkpoint", |_| home.journal().contains("drop"));
    (window, home.stored("playing").remove(0))
}

fn records_and_replays(home: &Home) -> [usize; 2] {
    let is_replay = |path: &&PathBuf| path.extension().is_some_and(|extension| extension == "replay");
    [home.read(RECORDS).lines().count(), home.stored("replays").iter().filter(is_replay).count()]
}

/// Any command will do, even one that has no use for the records.
fn assert_the_next_command_recovers(home: &Home) {
    assert_eq!(home.run(&["config"]).status, 0);
    assert_eq!((records_and_replays(home), home.stored("playing").len()), ([2, 2], 0));
    for path in home.stored("replays") {
        assert_eq!(home.json(&["verify", path.to_str().unwrap()])["over"], true);
    }
}

#[test]
fn a_kill_that_meets_the_write_of_the_record_loses_nothing() {
    let home = Home::new();
    let (mut window, _) = second_game(&home);
    // The game's write waits for this lock, and the kernel lists who waits.
    let records = fs::File::open(home.path(RECORDS)).unwrap();
    records.lock().unwrap();
    let file = format!(":{} ", records.metadata().unwrap().ino());
    window.lose().wait("the write", |_| {
        let locks = fs::read_to_string("/proc/locks").unwrap();
        locks.lines().any(|lock| lock.contains("->") && lock.contains(&file))
    });
    assert_eq!((window.signal(Signal::KILL).status(), records_and_replays(&home)), (-9, [1, 1]));
    records.unlock().unwrap();
    assert_the_next_command_recovers(&home);
}

#[test]
fn a_kill_that_meets_the_write_of_the_replay_loses_nothing_and_counts_the_game_once() {
    let home = Home::new();
    let (mut window, journal) = second_game(&home);
    // A pipe in the place of the draft holds up the write of a replay that is longer than it.
    let id = journal.file_stem().unwrap().display();
    let draft = home.path(&format!(".local/share/modoki/replays/.{id}.replay.draft"));
    assert!(std::process::Command::new("mkfifo").arg(&draft).status().unwrap().success());
    let mut pipe = fs::File::options().read(true).write(true).open(&draft).unwrap();
    for _ in 0..20 {
        window.send(&"x".repeat(1000)).until_read();
    }
    window.lose().wait("the write", |_| rustix::io::ioctl_fionread(&pipe).unwrap() > 0);
    assert_eq!((window.signal(Signal::KILL).status(), records_and_replays(&home)), (-9, [2, 1]));
    let mut written = vec![0; rustix::io::ioctl_fionread(&pipe).unwrap() as usize];
    pipe.read_exact(&mut written).unwrap();
    assert!(written.starts_with(b"modoki replay") && !String::from_utf8_lossy(&written).contains("\nend "));
    fs::remove_file(&draft).and_then(|()| fs::write(&draft, written)).unwrap();
    assert_the_next_command_recovers(&home);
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
    home.write(CONFIG, "replay_limit = 1").play(&[]).lose().quit();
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

#[test]
fn a_damaged_journal_is_told_of_on_the_screen() {
    let home = Home::new();
    let journal = "modoki replay 1\nrules classic\nmode endless\nlevel 1\nseed 1\n1 drop\n?\n2 drop\n";
    home.write(".local/share/modoki/playing/game.journal", journal);
    home.open(&["resume"]).until("PAUSED").until("2 pieces could be").quit();
    assert_eq!((home.stored("damaged").len(), home.run(&["scores"]).err), (1, String::new()));
}

#[test]
fn a_fumen_gets_a_new_bag_each_time_unless_a_seed_is_chosen_and_passes_no_seed_on() {
    let home = Home::new();
    let seeds = |more: &[&str]| {
        let mut window = home.open(&[&["resume", "v115@HhD8FeC8CeH8AeE8JeAgH"], more].concat());
        window.until("PAUSED").send("\r").send(DROP).send("r").send(DROP).send("p");
        window.select("Mode").send(RIGHT).send(RIGHT).send("\r").send(DROP).quit();
        let seed_of =
            |path| Some(fs::read_to_string(&path).ok()?.split("\nseed ").nth(1)?.lines().next()?.to_owned());
        let seeds: std::collections::HashSet<String> =
            home.stored("replays").into_iter().filter_map(seed_of).collect();
        let table = home.scores().remove(0)["seed"].clone();
        fs::remove_dir_all(home.path(".local")).unwrap();
        (seeds.len(), table)
    };
    assert_eq!([seeds(&[]), seeds(&["--seed", "7"])], [(3, json!(null)), (1, json!(7))]);
}

#[test]
fn an_edited_board_waits_through_restarts_and_further_edits_as_one_game() {
    let home = Home::new();
    home.play(&PRACTICE[..4]).send("ef\r").send("r").send(&["e", UP, "f\r"].concat()).quit();
    home.open(&["resume", "--record", "game"]).until("PAUSED").quit();
    assert_eq!(home.json(&["verify", "game"])["board"], json!([".XXXXXXXXX", ".XXXXXXXXX"]));
    assert_eq!(home.stored("replays").len(), 1);
}

#[test]
fn a_game_comes_before_a_later_practice_board_which_its_pause_offers() {
    let home = Home::new();
    home.play(&["--mode", "marathon"]).send(DROP).quit();
    home.play(&PRACTICE).send(DROP).quit();
    let mut window = home.open(&["resume"]);
    window.until("0/150").until("Unfinished     1");
    assert!(!window.choose("Unfinished").until("modern practice").text().contains("marathon"));
    window.send("\r").until("PAUSED").send("\r").until("modern practice");
}

#[test]
fn a_restart_deep_in_an_untimed_game_leaves_it_to_be_resumed() {
    let home = Home::new();
    home.play(&[]).send(DROP).send("r").quit();
    home.play(&["--mode", "ultra"]).after_countdown().send(&DROP.repeat(5)).send("r").quit();
    assert_eq!(home.run(&["resume"]).status, 2);
    home.play(&[]).send(&DROP.repeat(5)).send("r").until("is kept: resume it").quit();
    home.open(&["resume", "--record", "game"]).until("PAUSED").quit();
    assert_eq!(home.actions("game").len(), 5);
}

#[test]
fn a_game_that_is_open_in_another_window_is_said_to_be() {
    let home = Home::new();
    home.play(&["--record", "game"]).send(DROP).quit();
    let mut first = home.open(&["resume"]);
    first.until("PAUSED").wait("its journal", |_| !home.journal().is_empty());
    home.play(&[])
        .send("p")
        .until("Unfinished")
        .choose("Unfinished")
        .send("\r")
        .until("open in another window");
    home.open(&["resume", "game"]).until("open in another window, so this is a copy").quit();
    home.open(&["resume"]).until("One game is open in another window");
}

#[test]
fn a_fumen_is_played_with_the_players_handling_and_a_replay_keeps_its_own_and_its_seed() {
    let home = Home::new();
    home.write(CONFIG, "das = 50").write("file", "modoki replay 1\nmode practice\nseed 0");
    home.open(&["resume", "v115@vhAAgH", "--record", "fumen"]).until("PAUSED").quit();
    home.open(&["resume", "file", "--record", "game"]).until("PAUSED").quit();
    assert!(home.read("fumen").contains("\ndas 5\n") && home.read("game").contains("\nseed 0\nmark"));
}

#[test]
fn an_edited_board_waits_however_it_is_left() {
    for keys in
        ["ef".to_owned(), format!("ef\r{DROP}uu"), format!("ef\r{DROP}p{DOWN}{DOWN}{DOWN}{RIGHT}{RIGHT}\r")]
    {
        let home = Home::new();
        home.play(&PRACTICE[..4]).send(&keys).quit();
        home.open(&["resume", "--record", "game"]).until("PAUSED").quit();
        assert!(home.read("game").contains("row .XXXXXXXXX"), "{keys:?}");
    }
}
