//! The menu, the settings and their file.

use crate::home::{CONFIG, Home, RECORDS};
use crate::scores::record;
use crate::window::*;

impl Window {
    /// Moves down a list until this row is selected.
    pub fn select(&mut self, label: &str) -> &mut Window {
        let selected = |window: &Window| -> String {
            let cells = (0..24 * 80).filter_map(|at| window.screen().cell(at / 80, at % 80));
            cells.filter(|cell| cell.inverse()).map(|cell| cell.contents()).collect()
        };
        self.wait("a list", |window| !selected(window).is_empty());
        for _ in 0..50 {
            let before = selected(self);
            if before.trim_start().starts_with(label) {
                return self;
            }
            self.send(DOWN).wait("the next row", |window| selected(window) != before);
        }
        panic!("no row {label}:\n{}", self.text())
    }

    pub fn choose(&mut self, label: &str) -> &mut Window {
        self.select(label).send("\r")
    }

    pub fn ask_coach(&mut self, label: &str) -> &mut Window {
        self.choose("Coach").until("COACH").choose(label)
    }
}

#[test]
fn arrows_enter_and_esc_do_everything_also_from_the_prompt() {
    let home = Home::new();
    let mut window = home.play(&["--record", "game"]);
    window.send("\x1b").until("PAUSED").send("\r").until_gone("PAUSED").lose().send("\x1b").until("MENU");
    window
        .select("Rules")
        .send(LEFT)
        .select("Mode")
        .send(RIGHT)
        .select("Level")
        .send(RIGHT)
        .send("\r")
        .until("modern marathon");
    window
        .send(DROP)
        .send("\x1b")
        .choose("Help")
        .until("hard drop")
        .send("\x1b")
        .until("PAUSED")
        .choose("Quit");
    assert_eq!(window.status(), 0);
    assert!(home.read("game").contains("rules modern/1\nmode marathon\nlevel 2\n"));
    assert!(!home.path(CONFIG).exists(), "a bare modoki stays the plain game");
}

#[test]
fn a_setting_is_saved_at_once_beside_the_players_comments() {
    let home = Home::new();
    let mut window = home.write(CONFIG, "# mine\r\ndas = 100 # quick\r\nsound = 1\r\n").play(&[]);
    window
        .until("config.toml:3: unknown setting `sound`")
        .send("p")
        .choose("Settings")
        .until("does not report key releases");
    window.send(RIGHT).select("Start with rules").send(LEFT).quit();
    assert_eq!(home.read(CONFIG), "# mine\r\ndas = 110 # quick\r\nsound = 1\r\nrules = \"modern\"\r\n");
    home.play(&[]).until("HOLD");
    home.play(&["--rules", "space"]).until(" space ─");
    assert!(
        !home
            .play(&[])
            .send(RELEASES)
            .send("p")
            .choose("Settings")
            .until("Ghost")
            .text()
            .contains("releases")
    );
}

#[test]
fn a_key_is_rebound_by_pressing_it_and_the_legend_shows_it() {
    let home = Home::new();
    let mut window = home.play(&["--record", "game"]);
    window
        .send("p")
        .choose("Settings")
        .choose("hard drop")
        .until("press a key")
        .send("\t")
        .until_gone("press a key");
    window.send("\x1b").until("PAUSED").send("p").until("tab drop").send(" \t").quit();
    assert_eq!(
        (home.actions("game"), home.read(CONFIG)),
        (vec!["drop".to_owned()], "[keys]\ndrop = \"tab\"\n".to_owned())
    );
}

#[test]
fn the_scores_mark_the_latest_game_however_low_it_ranks() {
    let home = Home::new();
    let mut window =
        home.write(RECORDS, (1..=12).map(|id| record(id, 10 * id)).collect::<String>()).play(&[]);
    let text = window.lose().send("\x1b").choose("Scores").until("latest").text();
    assert!(text.lines().any(|line| line.contains("  13  ") && line.contains("latest")), "{text}");
}

#[test]
fn a_mistake_in_the_file_is_named_and_the_file_is_untouched() {
    let home = Home::new();
    assert_eq!(
        home.write(CONFIG, "\narr = 0.5\n").open(&[]).until("config.toml:2: `arr` must be").status(),
        2
    );
    assert_eq!((home.run(&["config"]).status, home.read(CONFIG)), (2, "\narr = 0.5\n".to_owned()));
}

#[test]
fn config_prints_its_path_and_the_settings() {
    let home = Home::new();
    let printed = home.write(CONFIG, "\u{feff}ARR = 0\r\n").run(&["config"]).out;
    assert!(
        printed.lines().next().unwrap().ends_with(CONFIG)
            && printed.contains("0 is instant")
            && printed.contains("\narr = 0\n")
    );
}

#[test]
fn a_modifier_is_bound_by_pressing_it_alone_and_where_it_cannot_come_the_screen_says_why() {
    let home = Home::new();
    let mut window = home.play(&["--rules", "modern"]);
    window.send(RELEASES).send("p").choose("Settings").choose("hold").until("press a key");
    window.send("\x1b[57443;3u\x1b[120;3u\x1b[57443;1:3u").until("That cannot be bound");
    window.send("\x1b[57441;2u\x1b[57441;1:3u").until("lshift *");
    window.choose("to the floor").send("\x1b[57442;5u\x1b[1;5B\x1b[57442;1:3u").until("ctrl+↓").quit();
    assert_eq!(home.read(CONFIG), "[keys]\nhold = \"lshift\"\nfloor = \"ctrl+down\"\n");

    let mut window = home.play(&["--rules", "modern"]);
    window.send("p").choose("Settings").select("hold").until("does not report Shift").until("c stands in");
    window.send("\x7f").until_gone("lshift").quit();
    assert_eq!(home.read(CONFIG), "[keys]\nfloor = \"ctrl+down\"\n");
}

#[test]
fn with_ctrl_bound_ctrl_c_plays_two_keys_and_still_quits_from_the_menu() {
    let home = Home::new();
    let mut window =
        home.write(CONFIG, "preset = 'guideline'").play(&["--rules", "modern", "--record", "game"]);
    window.send("\x1b[57442;5u\x1b[99;5u\x1b[112;5u").until("PAUSED");
    assert_eq!(window.send("\x1b[99;5:3u\x1b[99;5u").status(), 0);
    assert_eq!(home.actions("game")[..2], ["+ccw", "+hold"]);
}

#[test]
fn the_linux_console_is_offered_keys_that_it_can_send() {
    let home = Home::new();
    let args = ["--rules", "modern", "--record", "game"];
    let mut window = Window::open(&home, crate::home::MODOKI, &args, &[("TERM", "linux")], (80, 24));
    assert!(!window.until("s d   to wall").text().contains("shift"));
    window.send("sdf").quit();
    assert_eq!(home.actions("game"), ["leftmost", "rightmost", "floor"]);
}

#[test]
fn a_file_that_is_read_only_is_left_alone_and_the_player_is_told() {
    let home = Home::new();
    home.write(CONFIG, "das = 100\n");
    std::fs::set_permissions(home.path(CONFIG), std::os::unix::fs::PermissionsExt::from_mode(0o444)).unwrap();
    home.play(&[]).send("p").choose("Settings").send(RIGHT).until("read-only").quit();
    assert_eq!(home.read(CONFIG), "das = 100\n");
}

#[test]
fn no_notice_covers_the_legend_of_a_page_and_the_waiting_game_is_told_of_only_beside_the_game() {
    let home = Home::new();
    home.play(&[]).send(DROP).quit();
    let mut window = home.play(&[]);
    window.until("A game is waiting").send("p").until("PAUSED").until_gone("A game is waiting");
    assert!(!window.choose("Help").until("esc back").text().contains("is waiting"));
    let mut window = home.write(CONFIG, "sound = 1").play(&[]);
    assert!(
        window
            .send("p")
            .choose("Help")
            .until("hard drop")
            .text()
            .lines()
            .last()
            .unwrap()
            .contains("esc back")
    );
}

#[test]
fn japanese_shows_and_the_ascii_theme_sends_nothing_but_ascii() {
    let home = Home::new();
    home.write(CONFIG, "\"日本語\" = 1").play(&[]).until("`日本語`; `modoki");
    home.write(CONFIG, "\"日本語\" = 1\ntheme = 'ascii'").write(RECORDS, record(1, 5) + &record(2, 9));
    let mut window = home.play(&[]);
    window.send("h").until("Hint:").send("p");
    for page in ["Settings", "Scores", "Games", "Help"] {
        window.choose(page).until("esc back").until_gone("PAUSED").send("\x1b").until("PAUSED");
    }
    window.ask_coach("Progress").until("esc back").send("\x1b").until("COACH").choose("Back").until("PAUSED");
    window
        .send("p")
        .lose()
        .send("w")
        .until("take over")
        .send("\x1b")
        .until(PROMPT)
        .send("v")
        .until("Accuracy");
    assert!(window.output.is_ascii() && home.run(&["stats"]).out.is_ascii());
}

#[test]
fn backspace_gives_a_setting_its_default_and_guideline_warns_of_kittys_shortcuts() {
    let home = Home::new();
    let mut window = home.write(CONFIG, "preset = 'guideline'\n").play(&[]);
    window
        .send(RELEASES)
        .send("p")
        .choose("Settings")
        .send(LEFT)
        .until("140 ms")
        .send("\x7f")
        .until_gone("140 ms");
    window.select("Keys").until("kitty_mod").quit();
    assert_eq!(home.read(CONFIG), "preset = 'guideline'\ndas = \"auto\"\n");
}

#[test]
fn the_demo_is_in_the_menu_and_leaves_the_paused_game_as_it_was() {
    let home = Home::new();
    let mut window = home.play(&["--record", "game"]);
    window.send(DROP).send("p").ask_coach("Demo").until("The bot plays").send("\x1b").until("COACH").quit();
    assert_eq!((home.json(&["verify", "game"])["pieces"].as_u64(), home.scores().len()), (Some(1), 1));
}
