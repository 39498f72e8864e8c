//! Playing, from launch to the shell.

use std::collections::HashSet;

use vt100::Color;

use crate::home::{Home, MODOKI};
use crate::window::*;

#[test]
fn each_rule_set_plays_from_launch_through_y_to_n() {
    for args in [&[][..], &["--rules", "console"], &["--rules", "space"]] {
        let home = Home::new();
        let mut window = home.play(args);
        window.lose().until("Rank 1 of 1");
        assert_eq!(window.text().lines().last(), Some(PROMPT));
        assert_eq!(window.screen().cursor_position(), (23, PROMPT.len() as u16));
        window.send("Y").until_gone("GAME OVER").lose().until(" of 2");
        assert_eq!(window.send("n").status(), 0);
        window.assert_restored();
        assert!(window.text().contains("Score 0"), "{}", window.text());
    }
}

#[test]
fn everything_shows_in_the_23_rows_of_tmux_and_in_a_window_of_no_size() {
    for size in [(80, 23), (0, 0)] {
        let home = Home::new();
        let mut window = Window::open(&home, MODOKI, &[], &[], size);
        for words in [
            "SCORE",
            "HIGH SCORE",
            "LEVEL",
            "LINES",
            "NEXT",
            "░░░░",
            "move",
            "quit",
            "└────────────────────┘",
        ] {
            window.until(words);
        }
    }
}

#[test]
fn the_recorded_game_is_the_one_on_screen() {
    let home = Home::new();
    let mut window = home.play(&["--record", "game", "--seed", "5"]);
    window.send(&[LEFT, LEFT, UP, DROP, RIGHT, "z", DROP].concat()).lose();
    let is_block =
        |x: u16, y: u16| window.screen().cell(1 + y + 1, 30 + 2 * x).unwrap().bgcolor() != Color::Default;
    let shown: Vec<Vec<bool>> = (0..20).map(|y| (0..10).map(|x| is_block(x, y)).collect()).collect();
    window.quit();
    let board = home.json(&["verify", "game"])["board"].as_array().unwrap().clone();
    let verified: Vec<Vec<bool>> =
        board.iter().map(|row| row.as_str().unwrap().chars().map(|cell| cell != '.').collect()).collect();
    assert_eq!(shown[20 - verified.len()..], verified);
}

#[test]
fn a_pause_hides_the_board_and_a_restart_starts_afresh() {
    let home = Home::new();
    let mut window = home.play(&["--record", "game"]);
    window.send(DROP).send("p").until("PAUSED");
    assert!(!window.text().contains("░░"));
    window.send("p").until("░░").send("r").send(LEFT).send(DROP).quit();
    assert_eq!(home.actions("game"), ["left", "drop"]);
}

#[test]
fn a_held_key_repeats_by_the_games_own_counter() {
    let home = Home::new();
    let mut window = home.play(&["--record", "game"]);
    window.send(RELEASES).send(LEFT).until("│░░").send("\x1b[1;1:2D\x1b[1;1:3D").quit();
    assert_eq!(home.actions("game"), ["+left", "-left"]);
}

#[test]
fn console_keeps_its_plain_look() {
    let home = Home::new();
    let mut window = home.play(&["--rules", "console"]);
    let colour = |window: &Window, x, y| window.screen().cell(y, x).unwrap().bgcolor();
    assert_eq!(window.screen().contents_between(1, 30, 1, 80), "SCORE:       0");
    assert_eq!(
        [(2, 1), (25, 1), (2, 22), (25, 22)].map(|(x, y)| colour(&window, x, y)),
        [Color::Idx(244); 4]
    );
    assert_eq!(
        [(1, 1), (26, 1), (2, 0), (4, 21)].map(|(x, y)| colour(&window, x, y)),
        [Color::Default, Color::Default, Color::Default, Color::Idx(16)]
    );
    window
        .send(DOWN)
        .wait("a green block", |window| (4..24).any(|x| colour(window, x, 21) == Color::Idx(34)));
}

#[test]
fn piece_ghost_stack_and_wall_differ_on_every_terminal() {
    for env in [("NO_COLOR", "1"), ("TERM", "linux"), ("LANG", "C"), ("TERM", "xterm-256color")] {
        let home = Home::new();
        let mut window = Window::open(&home, MODOKI, &["--seed", "1"], &[env], (80, 24));
        window.until_any(&["░░", "└┘", "[]"]).send(DROP).wait("five looks", |window| {
            let look = |x, y| {
                window.screen().cell(y, x).map(|cell| format!("{}{:?}", cell.contents(), cell.bgcolor()))
            };
            (2..22).flat_map(|y| (29..50).step_by(2).map(move |x| look(x, y))).collect::<HashSet<_>>().len()
                == 5
        });
        let output = String::from_utf8_lossy(&window.output);
        assert_eq!(output.is_ascii(), env.0 == "LANG");
        assert_eq!(output.contains("8;5;"), env.0 != "NO_COLOR");
    }
}

#[test]
fn the_seven_pieces_have_seven_of_the_linux_consoles_eight_backgrounds() {
    let home = Home::new();
    home.write("game", "modoki replay 1\nrow IOTSZJL...");
    let mut window = Window::open(&home, MODOKI, &["watch", "game"], &[("TERM", "linux")], (80, 24));
    let screen = window.until("SCORE").screen();
    let colours = [0, 1, 2, 3, 4, 5, 6].map(|x| screen.cell(21, 30 + 2 * x).unwrap().bgcolor());
    // The console shows the first eight of the 256 colours as they are, and rounds any other background.
    assert_eq!(colours, [6, 3, 5, 2, 1, 4, 7].map(Color::Idx));
}

#[test]
fn without_a_terminal_it_says_so() {
    let home = Home::new();
    let output = home.run(&[]);
    assert!(output.status == 2 && output.err.contains("needs a terminal") && output.out.is_empty());
    assert_eq!(
        Window::open(&home, MODOKI, &[], &[("TERM", "dumb")], (80, 24)).until("TERM is dumb").status(),
        2
    );
}
