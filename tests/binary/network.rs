//! Matches between two real games, on loopback.

use std::time::Duration;

use rustix::process::Signal;
use serde_json::json;

use crate::friends::{CODE, Friends, Player, SEED, attack_keys};
use crate::home::TestHome;
use crate::proxy::Weather;
use crate::pty_session::*;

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
    friends.guest.window.send("\r");
    friends.host.window.wait_for_text("at level 1 against 3").send("\r");
    friends.until("ROUND TRIP").until_play().host.window.send(&attack_keys().concat());
    friends
        .guest
        .window
        .wait_until("garbage", |window| window.text().contains('█'))
        .send(&HARD_DROP.repeat(30));
    friends.until_won("ann", "round").until("Next round").host.window.wait_for_text("1 : 0");
    friends.guest.window.wait_for_text("0 : 1");
    friends.start_round().guest.window.send(&HARD_DROP.repeat(30));
    friends.until_won("ann", "match").until("MATCH WON").until("MATCH LOST").start_round().until("0 : 0");
    friends.host.window.wait_for_text("matches 1:0");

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
    assert_eq!(guest.home.run_json(&["stats"])["friends"], json!([{"name": "ann", "wins": 0, "losses": 2}]));
}

#[test]
fn a_race_goes_to_the_first_at_the_goal_and_is_watched_and_reviewed_from_either_seat() {
    let mut friends = in_play(&["--seed", SEED, "--mode", "sprint", "--goal", "4", "--first-to", "1"]);
    friends.host.window.send(HARD_DROP).wait_until_input_is_read();
    friends.guest.window.send(&attack_keys().concat());
    let round = friends.until_won("bo", "match").part().remove(0);
    assert_eq!(json!([round["winner"], round["pieces"], round["incoming"]]), json!([1, 1, null]));
    let home = &friends.host.home;
    for seat in [0, 1] {
        assert_eq!(
            home.run_json(&["review", "--seat", &seat.to_string()])["pieces"],
            round["players"][seat]["pieces"]
        );
    }
    let is_first = |window: &mut PtySession, name: &str, other: &str| {
        window.text().find(name).is_some_and(|at| Some(at) < window.text().find(other))
    };
    home.launch(&["watch"])
        .wait_until("ann's seat", |window| is_first(window, " ann ", " bo "))
        .send("\t")
        .wait_until("bo's seat", |window| is_first(window, " bo ", " ann "))
        .quit();
}

#[test]
fn a_cut_link_stops_both_and_is_mended_in_mid_round() {
    let mut friends = in_play(&[]);
    friends.host.window.send(HARD_DROP).wait_until_input_is_read();
    friends.proxy.cut();
    friends
        .until("has broken. Waiting")
        .until("STOPPED")
        .host
        .window
        .send(HARD_DROP)
        .wait_until_input_is_read();
    friends.proxy.mend();
    friends.until_play().guest.window.send(&HARD_DROP.repeat(30));
    let round = friends.until_won("ann", "round").part().remove(0);
    assert_eq!(round["players"][0]["pieces"], 1, "a key played while the link was broken");
}

#[test]
fn a_side_that_is_suspended_breaks_the_link_until_it_is_back() {
    let mut friends = in_play(&[]);
    friends.host.window.signal(Signal::STOP);
    friends.guest.window.wait_for_text("Nothing comes from ann.");
    friends.host.window.signal(Signal::CONT);
    friends.until_play().guest.window.send(&HARD_DROP.repeat(30));
    assert_eq!(friends.until_won("ann", "round").part()[0]["winner"], 0);
}

#[test]
fn the_menu_lies_over_a_round_that_goes_on_and_to_quit_is_to_forfeit() {
    let mut friends = in_play(&[]);
    friends.host.window.send(HARD_DROP).send("hr\x1b[O\x1b").wait_for_text("The round goes on.");
    let stood = friends.host.window.text();
    friends
        .host
        .window
        .wait_until("the clock to move", |window| window.text() != stood)
        .wait_for_text("The round goes on.");
    let round = friends.part().remove(0);
    assert_eq!(json!([round["winner"], round["pieces"]]), json!([1, 1]));
    let kept = &friends.guest.records()[0];
    assert_eq!(json!([kept["ending"], kept["forfeit"], kept["hints"]]), json!(["won", true, null]));
}

#[test]
fn after_a_kill_in_mid_round_both_keep_it_with_no_winner_and_neither_can_resume_it() {
    let mut friends = in_play(&[]);
    let Friends { host, guest, .. } = &mut friends;
    guest.window.send(HARD_DROP);
    guest.window.wait_until("a journal", |_| guest.home.journal().contains("drop\n"));
    guest.window.signal(Signal::KILL).wait_for_exit();
    host.window.wait_for_text("The link to bo has broken.").quit().assert_restored();
    for player in [host, guest] {
        let mut resumed = player.home.launch(&["resume"]);
        assert_eq!(resumed.wait_for_text("no unfinished game").wait_for_exit(), 2);
        let round = &player.rounds()[0];
        assert_eq!(json!([round["winner"], round["players"][1]["pieces"]]), json!([null, 1]));
    }
}

#[test]
fn both_find_each_other_through_the_menu_with_one_pasted_line() {
    let [mut host, mut guest] = [0; 2].map(|_| Player::run(&[]));
    for player in [&mut host, &mut guest] {
        player.window.wait_for_text("SCORE").send("p").choose("Play a friend").wait_for_text("PLAY A FRIEND");
    }
    host.window.choose("Host on").send("127.0.0.1:0\r").wait_for_text("127.0.0.1:0 ").choose("Host a match");
    let line = host.window.line_to_join().to_uppercase().replace("MODOKI JOIN", "modoki join");
    guest
        .window
        .choose("Join a match")
        .send(&format!("\x1b[200~{line}\x1b[201~\r"))
        .wait_for_text("player is here")
        .quit();
    host.window.wait_for_text("player has left.").wait_for_text("WAITING FOR A FRIEND").quit();
}

#[test]
fn what_goes_wrong_before_a_match_gets_a_sentence_that_says_what_to_do() {
    let mut host = Player::host(&[]);
    let address = host.address().to_string();
    let refusal = |args: &[&str], sentence: &str| {
        let mut window = PtySession::open(&TestHome::new(), crate::home::MODOKI, args, &[], (200, 24));
        assert_eq!(window.wait_for_text(sentence).wait_for_exit(), 2);
    };
    refusal(&["host", "--listen", &address], "is in use, perhaps by another match: listen on port 0");
    refusal(&["host", "--listen", "127.0.0.1:0", "--rules", "console"], "console is for one player");
    refusal(&["join", &address, "red-fix"], "that is not the host's code");
    let mut guest = Player::guest(host.address(), &[]);
    guest.window.wait_for_text("ann is here");
    refusal(&["join", &address, CODE], "that match has its two players");
    host.window.wait_for_text("bo is here").quit();
    // With a code of its own, in case another test has taken the port.
    refusal(&["join", &address, "old-owl"], "nobody is hosting");
}

#[test]
fn a_level_that_one_has_not_seen_must_be_agreed_to() {
    let mut friends = Friends::meet(&["--level", "5"], &[], Weather::default());
    friends.host.window.send("\r").wait_for_text("Waiting for bo.");
    friends.guest.window.wait_for_text("│  READY  │").send("--").wait_until_gone("│  READY  │").send("\r");
    friends
        .host
        .window
        .wait_for_text("bo has chosen level 3.")
        .wait_for_text("at level 5 against 3")
        .send("\r");
    friends.until_play().guest.window.send(&HARD_DROP.repeat(30));
    friends.until_won("ann", "round").part();
    assert_eq!([&friends.host, &friends.guest].map(|player| player.records()[0]["level"].clone()), [5, 3]);
}

#[test]
fn a_quit_reaches_a_side_that_is_suspended() {
    let mut friends = in_play(&[]);
    friends.host.window.send(HARD_DROP).wait_until_input_is_read();
    friends
        .guest
        .window
        .wait_until("the host's piece", |window| window.text().matches("0.00").count() == 1)
        .wait_until_gone("0:00.");
    friends.guest.window.signal(Signal::STOP);
    friends.host.window.quit();
    // Long enough to count as a stall.
    std::thread::sleep(Duration::from_secs(1));
    friends.guest.window.signal(Signal::CONT).wait_for_text("ann has left.").quit();
    assert_eq!([&friends.host, &friends.guest].map(|player| player.rounds()[0]["winner"].clone()), [1, 1]);
}

#[test]
fn in_a_race_for_score_both_are_told_what_the_one_who_plays_on_needs() {
    let mut friends = Friends::meet(&["--mode", "endless"], &[], Weather::default());
    friends
        .until("The higher score wins.")
        .start_round()
        .host
        .window
        .send(&HARD_DROP.repeat(30))
        .wait_for_text("FINISHED")
        .wait_for_text("bo plays on, and needs");
    friends.guest.window.wait_for_text("You need");
}

#[test]
fn to_watch_a_round_does_not_end_the_match() {
    let mut friends = in_play(&[]);
    friends.guest.window.send(&HARD_DROP.repeat(30));
    friends.until_won("ann", "round").host.window.send("w").wait_for_text("swap").send("\r\x1b");
    friends.until("Next round").start_round().host.window.wait_for_text("1 : 0");
}

#[test]
fn after_a_lost_link_the_round_is_kept_and_the_guest_can_join_again() {
    let mut friends = in_play(&[]);
    friends.host.window.send(HARD_DROP).wait_until_input_is_read();
    friends.guest.window.send(HARD_DROP).wait_until_input_is_read();
    friends.proxy.cut();
    // In three steps, since a test waits for no more than 20 s at a time.
    friends.until("Waiting 1").host.window.wait_until_gone("Waiting 1");
    friends.until("LINK LOST").until("is lost.");
    friends.host.window.wait_for_text("The round is kept. Wait for a friend ?");
    friends.proxy.mend();
    friends.guest.window.wait_for_text("Join again ?").send("y");
    friends.until("is here");
    for player in [&mut friends.guest, &mut friends.host] {
        player.window.quit();
        assert_eq!(player.rounds()[0]["winner"], json!(null));
    }
}
