//! Matches, against our bot and against other programs.

use serde_json::json;

use crate::home::{Home, MODOKI, RECORDS};
use crate::window::*;

/// Notes the process id of a child of its own, greets, and then does as told.
fn guest(then: &str) -> String {
    format!(
        r#"sleep 100 >/dev/null & echo $! > child; echo '{{"type":"info"}}'; echo '{{"type":"ready"}}'; {then}"#
    )
}

fn is_running(pid: &str) -> bool {
    std::fs::read_to_string(format!("/proc/{}/stat", pid.trim())).is_ok_and(|stat| !stat.contains(") Z"))
}

fn wait_for_rival(window: &mut Window) -> &mut Window {
    window.wait("the rival's first piece", |window| {
        (59..79).any(|x| window.screen().cell(21, x).unwrap().bgcolor() != vt100::Color::Default)
    })
}

#[test]
fn a_match_is_recorded_resumed_lost_watched_and_reviewed() {
    let home = Home::new();
    wait_for_rival(
        home.play(&["--mode", "versus", "--opponent", "9"]).until("opponent 9").until("space drop"),
    )
    .send(DROP)
    .quit();
    home.open(&["resume", "--record", "game"]).until("PAUSED").until("opponent 9").send("\r").lose().quit();
    let game = home.json(&["verify", "game"]);
    assert!(
        game["over"] == true && game["won"] == false && game["rival"]["pieces"].as_u64() > Some(0),
        "{game}"
    );
    home.open(&["watch"]).until("opponent 9").until("seek").quit();
    assert_eq!(home.json(&["review"])["pieces"], game["pieces"]);
}

#[test]
fn a_match_needs_modern_rules_and_an_opponent_needs_a_match() {
    for (args, cause) in [
        (["--mode", "versus", "--rules", "classic"], "needs modern rules"),
        (["--mode", "dig", "--opponent", "2"], "no opponent"),
    ] {
        assert!(Home::new().run(&args).err.contains(cause));
    }
}

#[test]
fn our_own_bot_plays_as_a_guest() {
    let home = Home::new();
    wait_for_rival(
        home.play(&["--opponent-command", &format!("{MODOKI} bot"), "--record", "game"]).until("other bot"),
    )
    .quit();
    assert!(home.read("game").contains(" rival drop\n") && !home.read("game").contains("forfeit"));
}

#[test]
fn a_guest_that_crashes_hangs_or_cheats_forfeits_and_is_not_left_running() {
    let floating = r#"echo '{"type":"suggestion","moves":[{"location":{"type":"T","orientation":"north","x":4,"y":9},"spin":"none"}]}'; wait"#;
    for (then, cause) in [("exit 1", "exited before"), ("wait", "within 3 s"), (floating, "no legal move")] {
        let home = Home::new();
        let mut window = home.play(&["--opponent-command", &guest(then), "--record", "game"]);
        window
            .until("You win the round.")
            .until(cause)
            .wait("its end", |_| !is_running(&home.read("child")))
            .quit();
        assert_eq!(home.json(&["verify", "game"])["won"], true);
    }
}

#[test]
fn a_win_by_forfeit_is_on_record_and_does_not_rank() {
    let home = Home::new();
    let mut window = home.play(&["--opponent-command", &guest("until [ -e go ]; do sleep 0.05; done")]);
    window.after_countdown().send(DROP).until_read();
    home.write("go", "");
    window.until("You win the round.").until("Not ranked").quit();
    assert!(home.scores().is_empty() && home.read(RECORDS).contains(r#""ending":"won""#));
}

#[test]
fn a_program_that_never_gets_ready_makes_no_match_and_its_last_words_are_told() {
    let commands = [
        ("nosuchbot", "nosuchbot: not found"),
        ("", "its command is empty"),
        (r"seq 9999 >&2; printf '\033[2Jno model' >&2", r"9999 / \u{1b}[2Jno model"),
    ];
    for (command, words) in commands {
        let home = Home::new();
        let mut window = Window::open(&home, MODOKI, &["--opponent-command", command], &[], (200, 24));
        assert_eq!(window.until("no match").until(words).status(), 2);
        assert!(!window.text().contains("Score") && !home.path(".local").exists());
    }
}

#[test]
fn a_guest_is_told_to_stop_and_quit_and_is_given_time_to() {
    let home = Home::new();
    let mut window = home.play(&["--opponent-command", &guest("cat > heard; sleep 0.1; touch left")]);
    window.after_countdown().quit();
    assert!(
        home.read("heard").ends_with("{\"type\":\"stop\"}\n{\"type\":\"quit\"}\n")
            && home.path("left").exists()
    );
}

#[test]
fn the_most_preferred_move_that_gravity_leaves_in_reach_is_made() {
    let home = Home::new();
    let at = |x| json!({"location": {"type": "O", "orientation": "north", "x": x, "y": 0}});
    let answer = json!({"type": "suggestion", "moves": [at(0), at(8)]});
    let bot = guest(&format!("while read line; do case $line in *suggest*) echo '{answer}';; esac; done"));
    let wall = "row ..X.......\n".repeat(12);
    home.write(
        "game",
        format!("modoki replay 1\nrules modern\nmode versus\nopponent 0\nlevel 20\nqueue OOOOOOO\n{wall}"),
    );
    let mut window = home.open(&["resume", "game", "--opponent-command", &bot, "--record", "match"]);
    window.until("PAUSED").send("\r").wait("the piece at the right wall", |window| {
        window.screen().cell(21, 77).unwrap().bgcolor() != vt100::Color::Default
    });
    window.quit();
    assert!(home.read("match").contains("rival rightmost"));
}

#[test]
fn without_a_command_opponent_10_stands_in_under_its_own_name() {
    let home = Home::new();
    home.write("game", "modoki replay 1\nrules modern\nmode versus\nopponent 0\n1 drop");
    let mut window = home.open(&["resume", "game", "--record", "game"]);
    window.until("stands in").until(" opponent 10 ").send("r").after_countdown().send(DROP).quit();
    assert!(home.read("game").contains("opponent 10\n"));
}

#[test]
fn a_guest_ends_with_the_game() {
    let home = Home::new();
    let has_started =
        |_: &mut Window| std::fs::read_to_string(home.path("child")).is_ok_and(|pid| pid.ends_with('\n'));
    home.play(&["--opponent-command", &guest("wait")])
        .wait("its start", has_started)
        .quit()
        .wait("its end", |_| !is_running(&home.read("child")));
}

#[test]
fn a_match_against_the_bot_goes_to_two_rounds_and_a_rematch_keeps_the_score() {
    let home = Home::new();
    let mut window = home.play(&["--mode", "versus"]);
    window.until("first to 2").until("ATTACK/MIN").until("PIECES/S").lose().until("0 : 1").until("ROUND WON");
    window
        .until("You lose the round. Next round ?")
        .send("y")
        .until_gone("ROUND WON")
        .lose()
        .until("0 : 2")
        .until("MATCH WON");
    window.until("You lose the match. Try Again ?").send("y").until("0 : 0").until("matches 0:1");
    window.after_countdown().send(DROP).send("r").until("0 : 1").quit().until("you 0 : 1 opponent 1");
}
