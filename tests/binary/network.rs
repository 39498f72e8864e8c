//! Matches between two real games, on loopback.

use std::time::Duration;

use rustix::process::Signal;
use serde_json::json;

use crate::friends::{CODE, Friends, Player, SEED, attack_keys};
use crate::home::Home;
use crate::proxy::Weather;
use crate::window::*;

fn in_play(host_flags: &[&str]) -> Friends {
    let mut friends = Friends::meet(host_flags, &[], Weather::default());
    friends.start_round();
    friends
}

#[test]
fn a_match_with_garbage_is_played_to_its_end_and_kept_alike_on_both_sides() {
    let (delay, jitter) = (Duration::from_millis(40), Duration::from_millis(30));
    let mut friends = Friends::meet(
        &["--seed", SEED],
        &["--level", "3"],
        Weather { delay, jitter, splits_writes: true, seed: 1 },
    );
    friends.until("ROUND TRIP").start_round().host.window.send(&attack_keys().concat());
    friends
        .guest
        .window
        .wait("garbage", |window| !window.text().contains("│ 0        0 │"))
        .send(&DROP.repeat(30));
    friends.until("ann wins the round.").until("Next round").host.window.until("1 : 0");
    friends.guest.window.until("0 : 1");
    friends.start_round().guest.window.send(&DROP.repeat(30));
    friends.until("ann wins the match.").until("MATCH WON").start_round().until("0 : 0");
    friends.host.window.until("matches 1:0");

    let rounds = friends.part();
    let (first, guest) = (&rounds[0], &friends.guest);
    assert_eq!(
        json!([rounds.len(), first["winner"], first["seat"], guest.rounds()[0]["seat"]]),
        json!([2, 0, 0, 1])
    );
    assert!(
        first["players"][0]["attack"].as_u64() > Some(0)
            && first["players"][1]["board"].to_string().contains('X')
    );
    assert_eq!(guest.records()[0]["level"], 3);
    assert_eq!(guest.home.json(&["stats"])["friends"], json!([{"name": "ann", "wins": 0, "losses": 2}]));
}

#[test]
fn a_race_goes_to_the_first_at_the_goal_and_is_watched_and_reviewed_from_either_seat() {
    let mut friends = in_play(&["--seed", SEED, "--mode", "sprint", "--goal", "4", "--first-to", "1"]);
    friends.host.window.send(DROP).until_read();
    friends.guest.window.send(&attack_keys().concat());
    let round = friends.until("bo wins the match.").part().remove(0);
    assert_eq!(json!([round["winner"], round["pieces"], round["incoming"]]), json!([1, 1, null]));
    let home = &friends.host.home;
    for seat in [0, 1] {
        assert_eq!(
            home.json(&["review", "--seat", &seat.to_string()])["pieces"],
            round["players"][seat]["pieces"]
        );
    }
    let is_first = |window: &mut Window, name: &str, other: &str| {
        window.text().find(name).is_some_and(|at| Some(at) < window.text().find(other))
    };
    home.open(&["watch"])
        .wait("ann's seat", |window| is_first(window, " ann ", " bo "))
        .send("\t")
        .wait("bo's seat", |window| is_first(window, " bo ", " ann "))
        .quit();
}

#[test]
fn a_cut_link_stops_both_and_is_mended_in_mid_round() {
    let mut friends = in_play(&[]);
    friends.guest.window.send(DROP).until_read();
    friends.proxy.cut();
    friends.until("has broken. Waiting").until("STOPPED").host.window.send(DROP).until_read();
    friends.proxy.mend();
    friends.until_play().host.window.send(&DROP.repeat(30));
    let round = friends.until("bo wins the round.").part().remove(0);
    assert_eq!(round["players"][1]["pieces"], 1);
}

#[test]
fn a_side_that_is_suspended_breaks_the_link_until_it_is_back() {
    let mut friends = in_play(&[]);
    friends.host.window.signal(Signal::STOP);
    friends.guest.window.until("Nothing comes from ann.");
    friends.host.window.signal(Signal::CONT);
    friends.until_play().guest.window.send(&DROP.repeat(30));
    assert_eq!(friends.until("ann wins the round.").part()[0]["winner"], 0);
}

#[test]
fn the_menu_lies_over_a_round_that_goes_on_and_to_quit_is_to_forfeit() {
    let mut friends = in_play(&[]);
    friends.host.window.send(DROP).send("hr\x1b[O\x1b").until("The round goes on.").until("0:02.");
    let round = friends.part().remove(0);
    assert_eq!(json!([round["winner"], round["pieces"]]), json!([1, 1]));
    let kept = &friends.guest.records()[0];
    assert_eq!(json!([kept["ending"], kept["forfeit"], kept["hints"]]), json!(["won", true, null]));
}

#[test]
fn after_a_kill_in_mid_round_both_keep_it_with_no_winner_and_neither_can_resume_it() {
    let mut friends = in_play(&[]);
    let Friends { host, guest, .. } = &mut friends;
    guest.window.send(DROP);
    let journals = guest.home.path(".local/share/modoki/playing");
    guest.window.wait("a journal", |_| {
        let holds_a_drop = |entry: std::fs::DirEntry| {
            std::fs::read_to_string(entry.path()).is_ok_and(|text| text.contains("drop\n"))
        };
        journals.read_dir().is_ok_and(|entries| entries.flatten().any(holds_a_drop))
    });
    guest.window.signal(Signal::KILL).status();
    host.window.until("The link to bo has broken.").quit().assert_restored();
    for player in [host, guest] {
        let mut resumed = player.home.open(&["resume"]);
        assert_eq!(resumed.until("no unfinished game").status(), 2);
        let round = &player.rounds()[0];
        assert_eq!(json!([round["winner"], round["players"][1]["pieces"]]), json!([null, 1]));
    }
}

#[test]
fn both_find_each_other_through_the_menu_with_one_pasted_line() {
    let [mut host, mut guest] = [0; 2].map(|_| Player::run(&[]));
    for player in [&mut host, &mut guest] {
        player.window.until("SCORE").send("p").choose("Play a friend").until("PLAY A FRIEND");
    }
    host.window.choose("Host on").send("127.0.0.1:0\r").until("127.0.0.1:0 ").choose("Host a match");
    let line = host.window.line_to_join().to_uppercase().replace("MODOKI JOIN", "modoki join");
    guest
        .window
        .choose("Join a match")
        .send(&format!("\x1b[200~{line}\x1b[201~\r"))
        .until("player is here")
        .quit();
    host.window.until("player has left.").until("WAITING FOR A FRIEND").quit();
}

#[test]
fn what_goes_wrong_before_a_match_gets_a_sentence_that_says_what_to_do() {
    let mut host = Player::host(&[]);
    let address = host.address().to_string();
    let refusal = |args: &[&str], sentence: &str| {
        let mut window = Window::open(&Home::new(), crate::home::MODOKI, args, &[], (200, 24));
        assert_eq!(window.until(sentence).status(), 2);
    };
    refusal(&["host", "--listen", &address], "is in use, perhaps by another match: listen on port 0");
    refusal(&["host", "--listen", "127.0.0.1:0", "--rules", "console"], "console is for one player");
    refusal(&["join", &address, "red-fix"], "that is not the host's code");
    let mut guest = Player::guest(host.address(), &[]);
    guest.window.until("ann is here");
    refusal(&["join", &address, CODE], "that match has its two players");
    host.window.until("bo is here").quit();
    refusal(&["join", &address, CODE], "nobody is hosting");
}
