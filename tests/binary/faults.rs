//! What terminals, shells and signals do to a game.

use std::time::{Duration, Instant};

use rustix::process::Signal;
use rustix::termios::Action::{OOff, OOn};

use crate::home::{Home, MODOKI};
use crate::window::*;

/// The actions that these bytes come to.
fn recorded(keys: impl FnOnce(&mut Window)) -> Vec<String> {
    let home = Home::new();
    let mut window = home.play(&["--record", "game"]);
    keys(&mut window);
    window.quit();
    home.actions("game")
}

fn time_played(home: &Home) -> Duration {
    Duration::from_millis(10 * home.json(&["verify", "game"])["ticks"].as_u64().unwrap())
}

#[test]
fn a_press_and_its_release_are_one_action_and_a_lone_release_is_none() {
    assert_eq!(recorded(|window| _ = window.send("\x1b[1;1:3C\x1b[1;1:1D\x1b[1;2:3D")), ["+left", "-left"]);
}

#[test]
fn an_arrow_in_two_reads_moves_and_a_lone_escape_pauses() {
    let home = Home::new();
    // The longer wait is for a busy machine, which can stretch the gap.
    let mut window =
        Window::open(&home, MODOKI, &["--record", "game"], &[("MODOKI_SLOW_ESCAPE", "")], (80, 24));
    window.until("SCORE").send("\x1b").until_read().send("[D").quit();
    assert_eq!(home.actions("game"), ["left"]);
    Home::new().play(&[]).send("\x1b").until("PAUSED");
}

#[test]
fn a_burst_gives_every_key_in_order_and_a_paste_gives_none() {
    assert_eq!(
        recorded(|window| _ = window.send(&[LEFT, RIGHT].concat().repeat(400))),
        ["left", "right"].repeat(400)
    );
    assert_eq!(recorded(|window| _ = window.send("\x1b[200~x z q\x1b[201~").send(LEFT)), ["left"]);
}

#[test]
fn a_held_space_is_one_drop_and_caps_lock_changes_no_key() {
    assert_eq!(recorded(|window| _ = window.send("       XZ")), ["drop", "cw", "ccw"]);
}

#[test]
fn losing_the_focus_pauses_and_lets_go_of_the_keys() {
    assert_eq!(
        recorded(|window| _ = window.send(RELEASES).send(DOWN).send("\x1b[O").until("PAUSED")),
        ["+down", "-down"]
    );
}

#[test]
fn a_pause_runs_no_clock_and_plays_no_key_back() {
    let (home, launch) = (Home::new(), Instant::now());
    let mut window = home.play(&["--record", "game"]);
    window.send("p").until("PAUSED");
    let before_the_pause = launch.elapsed();
    // Each key in the menu would let a running clock catch up.
    while launch.elapsed() < 3 * before_the_pause {
        window.send("xz").select("Quit").select("Resume");
    }
    let pause_ends = Instant::now();
    window.send("p").until_gone("PAUSED").quit();
    let outside_the_pause = before_the_pause + pause_ends.elapsed();
    assert!(time_played(&home) <= outside_the_pause && home.actions("game").is_empty());
}

#[test]
fn keys_of_play_leave_the_prompt_alone() {
    let home = Home::new();
    let mut window = home.play(&[]);
    let at_the_end = window.lose().until("Rank").text();
    window.send(&[DROP, LEFT, UP, DOWN, "xz\r"].concat().repeat(5));
    // The way to the replay and back shows that those keys have been dealt with.
    let afterwards = window.send("w").until("take over").send("\x1b").until(PROMPT).text();
    assert!(afterwards.lines().map(str::trim_end).eq(at_the_end.lines().map(str::trim_end)), "{afterwards}");
}

#[test]
fn every_way_out_restores_the_terminal_and_keeps_the_game() {
    let signals = [(Signal::TERM, 143), (Signal::INT, 130), (Signal::QUIT, 131), (Signal::HUP, 129)];
    let keys = [("q", 0), ("\x03", 0), ("\x1b[99;5u", 0), ("!", 101)]
        .into_iter()
        .filter(|way| way.1 == 0 || cfg!(debug_assertions));
    for (way, status) in signals
        .map(|(signal, status)| (Ok(signal), status))
        .into_iter()
        .chain(keys.map(|(key, status)| (Err(key), status)))
    {
        let home = Home::new();
        let mut window =
            Window::open(&home, MODOKI, &["--record", "game"], &[("MODOKI_PANIC_KEY", "!")], (80, 24));
        window.until("SCORE").send(DROP).send("p").until("PAUSED");
        match way {
            Ok(signal) => window.signal(signal),
            Err(key) => window.send(key),
        };
        assert_eq!(window.status(), status, "{way:?}");
        window.assert_restored();
        assert_eq!((home.actions("game"), home.scores().len()), (vec!["drop".to_owned()], 1), "{way:?}");
        assert_eq!(window.text().contains("\na panic that a test asked for"), status == 101);
    }
}

#[test]
fn a_terminal_that_has_stopped_reading_holds_up_no_saving() {
    for signal in [Some(Signal::TERM), Some(Signal::HUP), None] {
        let home = Home::new();
        let mut window = home.play(&["--rules", "modern", "--record", "game"]);
        window.flow(OOff).send(&DROP.repeat(8)).until_read().send("p").until_read();
        match signal {
            Some(signal) => window.signal(signal),
            None => window.send("\x03"),
        };
        window.wait("the recording", |_| home.path("game").exists());
        assert_eq!((home.actions("game").len(), &home.scores()[0]["pieces"]), (8, &8.into()), "{signal:?}");
        window.wait("raw mode to end", |window| window.has_its_settings()).flow(OOn).status();
        window.assert_restored();
    }
}

#[test]
fn a_screen_that_stands_still_pauses_the_game_and_catches_up_afterwards() {
    let home = Home::new();
    let mut window = home.play(&[]);
    window
        .flow(OOff)
        .send(DROP)
        .wait("the pause's checkpoint", |_| home.journal().matches("# tick").count() > 1);
    window.flow(OOn).until("PAUSED").send("p").until_gone("PAUSED").quit().assert_restored();
}

#[test]
fn a_closed_window_ends_the_process_with_nothing_lost() {
    // The last shell takes the signal itself and passes nothing on.
    for script in
        ["exec $0 --record game", "trap '' HUP; exec $0 --record game", "trap '' HUP; $0 --record game; true"]
    {
        for state in ["playing", "paused", "over"] {
            let home = Home::new();
            let mut window = home.script(script);
            window.until("SCORE").send(DROP).send("p").until("PAUSED");
            match state {
                "playing" => window.send("p").until_gone("PAUSED"),
                "over" => window.send("p").lose(),
                _ => &mut window,
            };
            window.hang_up().status();
            assert_eq!(
                (home.json(&["verify", "game"])["over"].as_bool(), home.scores().len()),
                (Some(state == "over"), 1)
            );
        }
    }
}

#[test]
fn ctrl_z_gives_the_shell_back_and_fg_returns_paused() {
    let home = Home::new();
    let mut window = Window::open(&home, "sh", &["-i"], &[("PS1", "ready> "), ("GAME", MODOKI)], (80, 24));
    window.until("ready>").send("$GAME\n").until("SCORE").send("\x1a").until("Stopped");
    window.assert_restored();
    window
        .send("echo $((6 * 7))x\n")
        .until("42x")
        .send("fg\n")
        .until("PAUSED")
        .send("p")
        .until("░░")
        .send("q")
        .until("Score 0");
    window.assert_restored();
}

#[test]
fn a_stopped_process_comes_back_paused_where_it_was() {
    // Only a stop of real time can show this. It is just over what the game takes for a hiccup.
    const STOP: Duration = Duration::from_millis(850);
    let (home, launch) = (Home::new(), Instant::now());
    let mut window = home.play(&["--record", "game", "--level", "15"]);
    window.signal(Signal::STOP);
    std::thread::sleep(STOP);
    window.signal(Signal::CONT).until("PAUSED");
    let outside_the_stop = launch.elapsed() - STOP;
    window.quit().assert_restored();
    assert!(time_played(&home) <= outside_the_stop);
}

#[test]
fn a_window_too_small_pauses_and_names_the_size_it_needs() {
    let home = Home::new();
    let mut window = home.play(&[]);
    window.resize(20, 5).until("22x12").resize(80, 24).until("PAUSED").until("HIGH SCORE");
    Window::open(&home, MODOKI, &[], &[], (10, 11)).until("22x12").resize(80, 24).until("PAUSED");
    Window::open(&home, MODOKI, &[], &[], (1, 1)).until("2").quit().assert_restored();
}

#[test]
fn no_key_outlives_a_release_that_comes_on_another_screen() {
    let home = Home::new();
    let mut window = home.play(&["--record", "game"]);
    window
        .lose()
        .send(RELEASES)
        .send(LEFT)
        .send("w")
        .until("take over")
        .send("\x1b[1;1:3D\x1b[27u")
        .until(PROMPT);
    window.send("y").until_gone(PROMPT).send(" ").quit();
    assert_eq!(home.actions("game"), ["+drop", "-drop"]);
}

#[test]
fn ctrl_c_works_on_a_russian_layout_and_alt_with_a_key_does_nothing() {
    let keys = "\x1b[1095::120u\x1br\x1b[113;9u\x1b[d";
    assert_eq!(recorded(|window| _ = window.send(keys)), ["cw", "leftmost"]);
    assert_eq!(Home::new().play(&[]).send("\x1b[1089::99;5u").status(), 0);
}
