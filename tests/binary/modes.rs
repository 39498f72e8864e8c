//! Modern rules, the modes and the sizes of window.

use crate::home::{CONFIG, Home, MODOKI};
use crate::window::*;

const SPRINT: &str = include_str!("../golden/modern-sprint.replay");
const SPRINT_ARGS: [&str; 8] = ["--rules", "modern", "--mode", "sprint", "--seed", "1", "--record", "game"];

/// The keys of the golden sprint, as taps or as presses and releases.
pub fn sprint_keys(releases: bool) -> String {
    let key = |line: &str| match (line.split_once(' ')?.1, releases) {
        ("left", false) => Some(LEFT),
        ("right", false) => Some(RIGHT),
        ("cw", false) => Some("x"),
        ("drop", false) => Some(DROP),
        ("left", true) => Some("\x1b[D\x1b[1;1:3D"),
        ("right", true) => Some("\x1b[C\x1b[1;1:3C"),
        ("cw", true) => Some("\x1b[120u\x1b[120;1:3u"),
        ("drop", true) => Some("\x1b[32u\x1b[32;1:3u"),
        _ => None,
    };
    SPRINT.lines().filter_map(key).collect()
}

impl Window {
    pub fn after_countdown(&mut self) -> &mut Window {
        self.wait("the clock to run", |window| {
            window.text().contains("TIME") && !window.text().contains("0:00.0")
        })
    }

    /// In pieces small enough that neither side's buffer fills.
    pub fn type_slowly(&mut self, keys: &str) -> &mut Window {
        let parts: Vec<&str> = keys.split_inclusive(['u', '.']).collect();
        for chunk in parts.chunks(20) {
            self.send(&chunk.concat()).until_read();
        }
        self
    }
}

#[test]
fn a_sprint_is_won_with_releases_and_without_and_the_next_races_it() {
    let home = Home::new();
    for (releases, rank) in [(false, "of 1"), (true, "of 2")] {
        let mut window = home.play(&SPRINT_ARGS);
        window
            .send(if releases { RELEASES } else { "" })
            .after_countdown()
            .type_slowly(&sprint_keys(releases));
        let text = window.until("YOU WIN! Try Again ? [y/n] ").until(rank).text();
        assert!(
            ["PIECES/S", "KEYS/PIECE", "FINESSE"].iter().all(|words| text.contains(words))
                && !text.contains("GAME OVER")
        );
        assert_eq!(text.contains("AHEAD") || text.contains("BEHIND"), releases);
        assert_eq!(window.send("n").until("Goal reached in").status(), 0);
        assert_eq!(home.json(&["verify", "game"])["won"], true);
    }
    assert!(home.scores().iter().all(|score| score["seed"] == 1));

    // A chosen seed competes with no other. The word of a waiting game comes with the records.
    home.play(&[]).send(DROP).quit();
    let has_best = |args| home.play(args).until("A game is waiting").text().contains("BEST");
    assert_eq!([has_best(&SPRINT_ARGS[..]), has_best(&SPRINT_ARGS[..4])], [true, false]);
}

#[test]
fn a_key_charges_in_the_countdown_and_the_handling_is_in_the_replay() {
    let home = Home::new();
    home.write(CONFIG, "das = 200\narr = 0\nsoft_drop = 14");
    home.play(&SPRINT_ARGS).send(RELEASES).send("\x1b[120u").send(LEFT).after_countdown().quit();
    let game = home.read("game");
    assert!(
        game.contains("das 20\narr 0\nsoft-drop 14ms\ndrop-guard 10\nsoft-drop-first 1\ncharged ")
            && game.contains("\n0 +cw\n0 +left\n"),
        "{game}"
    );
    assert_eq!(
        home.json(&["verify", "game"])["piece"]["cells"]
            .as_array()
            .unwrap()
            .iter()
            .map(|cell| cell[0].as_u64())
            .min(),
        Some(Some(0))
    );
}

#[test]
fn a_restart_has_nothing_left_of_the_game_before() {
    let home = Home::new();
    let args = ["--rules", "modern", "--mode", "practice", "--seed", "2"];
    let mut window = home.play(&args);
    let fresh = window.until("quit").screen().contents_formatted();
    window
        .send(&["c", DROP, SHIFT_LEFT, DROP, DROP].concat())
        .wait("a change", |window| window.screen().contents_formatted() != fresh);
    let cells = |window: &Window| {
        (0..24 * 80)
            .map(|at| {
                format!(
                    "{:?}",
                    window
                        .screen()
                        .cell(at / 80, at % 80)
                        .map(|cell| (cell.bgcolor(), cell.contents().trim().to_owned()))
                )
            })
            .collect::<Vec<_>>()
    };
    let expected = cells(Home::new().play(&args).until("quit"));
    window.send("r").wait("a fresh game", |window| cells(window) == expected);
}

#[test]
fn practice_shows_the_shorter_keys_and_shift_goes_to_the_wall() {
    let home = Home::new();
    let mut window = home.play(&["--rules", "modern", "--mode", "practice", "--record", "game"]);
    window.send(&(LEFT.repeat(5) + DROP)).until("Fewer keys:").until("shift+←, space");
    window.send("\x1b[1;2C\x1b[1;2B").send(DROP).until_gone("Fewer keys:").quit();
    assert_eq!(home.actions("game")[6..], ["rightmost", "floor", "drop"]);
    assert!(home.scores().is_empty());
}

#[test]
fn the_daily_sprint_takes_no_seed() {
    let output = Home::new().run(&["--mode", "daily", "--seed", "1"]);
    assert!(output.status == 2 && output.err.contains("seed from the date"));
}

#[test]
fn the_board_follows_the_window_without_a_pause() {
    let home = Home::new();
    let mut window = Window::open(&home, MODOKI, &["--rules", "modern"], &[], (80, 23));
    window.until("HOLD").wait("the new piece", |window| {
        (24..44).any(|x| window.screen().cell(1, x).unwrap().bgcolor() != vt100::Color::Default)
    });
    for (columns, rows, floor) in [(120, 50, 40), (34, 24, 20), (80, 12, 10), (22, 12, 10)] {
        let is_floor = |line: &str| {
            line.split('└')
                .any(|rest| rest.contains("modern") && rest.chars().position(|c| c == '┘') == Some(floor))
        };
        window.resize(columns, rows).wait("the board", |window| {
            window.text().lines().any(is_floor) && window.text().contains("SCORE")
        });
        assert!(!window.text().contains("PAUSED"));
    }
}

#[test]
fn a_goal_has_its_own_table_and_a_version_that_an_older_build_skips() {
    let home = Home::new();
    let mut window = home.play(&[&SPRINT_ARGS[..], &["--goal", "20"]].concat());
    window.until("0/20").after_countdown().type_slowly(&sprint_keys(false)).until("YOU WIN!").quit();
    let (game, score) = (home.json(&["verify", "game"]), home.scores().remove(0));
    assert!(
        (20..24).contains(&game["lines"].as_u64().unwrap()) && score["goal"] == 20 && score["version"] == 2
    );
    assert!(home.run(&["scores"]).out.starts_with("modern sprint, 20 lines, seed 1\n"));

    home.play(&["--goal", "40"]).until("classic sprint").after_countdown().send(DROP).quit();
    assert!(home.read(crate::home::RECORDS).lines().last().unwrap().starts_with("{\"version\":1,"));
    let mut window = home.play(&["--mode", "dig", "--goal", "100"]);
    window
        .until(" 100 ")
        .send("p")
        .select("Goal")
        .send(LEFT)
        .until("40 rows")
        .send("\r")
        .until_gone("PAUSED")
        .until(" 40 ");
    assert!(home.run(&["--mode", "daily", "--goal", "9"]).err.contains("daily takes no --goal"));
}
