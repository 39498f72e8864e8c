//! Tests of the `nes` rules, which reproduce the NES game frame by frame, on the screen and in files.
//!
//! These rules have no hard drop, hold or ghost piece, and their own start levels from 0 to 29. A *tick*
//! of their clock is one NES frame. A held move starts to repeat when its *DAS* (delayed auto shift)
//! counter has charged to 16. That can be exact only if the terminal reports key releases, as those with the
//! [`kitty`] keyboard protocol do. Sending [`ENABLE_KEY_RELEASES`] makes the game believe that it does.
//!
//! Despite its name, `classic` is not the NES game: it is this program's own default rule set.

use serde_json::Value;

use crate::fixtures::{BOARD_HEIGHT, assert_contains, assert_not_contains, board_cell, json_array};
use crate::home::{CONFIG_FILE, RECORDS_FILE, TestHome, saved_replay_file};
use crate::keys::{
    DOWN, ENABLE_KEY_RELEASES, ENTER, ESC, HINT, PAUSE, REVIEW, RIGHT, SPACE, TAB, WATCH, kitty,
};
use crate::match_player::MatchPlayer;
use crate::pty_session::PtySession;
use crate::steps::{GAME_OVER_PROMPT, MAIN_MENU, REPLAY_VIEWER_LEGEND};

/// The warning that shows until the terminal has reported a key release.
const NO_RELEASES_WARNING: &str = "cannot tell when a key is held";

const NES_FRAMES_PER_SECOND: f64 = 60.0988;

/// The start of a replay at a fast level, whose first two pieces are I pieces. A replay is a text file of a
/// game's setup and inputs. The 4 is its format version, the first that supports the `nes` rules.
const LEVEL_19_SETUP: &str = "modoki replay 4\nrules nes\nlevel 19\nqueue II\n";

/// A replay's line for one row of the starting board, which is full except for its rightmost cell.
const ROW_WITH_RIGHT_WELL: &str = "row XXXXXXXXX.\n";

/// Loses a game at a fast level. The first piece of a game hangs for 96 frames unless Down is pressed, so
/// this presses Down and lets gravity do the rest.
fn lose_by_gravity(terminal: &mut PtySession) -> &mut PtySession {
    terminal.send(DOWN).wait_for_text(GAME_OVER_PROMPT)
}

#[test]
fn the_screen_shows_the_nes_statistics_and_either_the_das_charge_or_a_warning() {
    let home = TestHome::new();
    let mut terminal = home.start_game(&["--rules", "nes"]);
    let screen = terminal.wait_for_text(NO_RELEASES_WARNING).text();
    // "SINCE I" counts the pieces since the last I. The last of these is one row of the panel that counts the
    // pieces of each kind.
    for label in ["SCORE", "LINES", "LEVEL", "NEXT", "QUAD RATE", "SINCE I", "│  J   "] {
        assert_contains(&screen, label);
    }
    assert_not_contains(&screen, "DAS");
    // The list of keys on the screen must not offer a hard drop.
    assert_not_contains(&screen, "hard drop");

    terminal.send(ENABLE_KEY_RELEASES).wait_until_gone(NO_RELEASES_WARNING).wait_for_text("DAS");
    // The charge stays full once the held key has pushed the piece against the wall.
    terminal.send(kitty::LEFT_PRESS).wait_for_statistic("DAS CHARGE", "16");

    // The settings explain why the DAS settings ("Handling") and the ghost have no effect.
    terminal.send(PAUSE).choose("Settings").wait_for_text("Block edges");
    terminal.select_menu_item("Ghost").wait_for_text("no ghost piece");
    terminal.send(&TAB.repeat(2)).wait_for_text("fixed timing");
    terminal.quit();
}

#[test]
fn the_level_flag_is_checked_against_the_range_of_the_chosen_rules() {
    let home = TestHome::new();
    home.run(&["--rules=nes", "--level=30"]).assert_rejected("0 to 29");
    home.run(&["--rules=classic", "--level=0"]).assert_rejected("1 to 1000");
}

#[test]
fn the_settings_and_the_menu_keep_a_separate_start_level_for_nes() {
    let home = TestHome::new();
    home.write(CONFIG_FILE, "level = 40\nnes_level = 28");
    let mut terminal = home.start_game(&[]);
    terminal
        .send(PAUSE)
        .set_up_new_game("NES", "Endless")
        .select_menu_item("Start level")
        .wait_for_text("‹ 28 ›");
    terminal.set_up_new_game("Classic", "Endless").select_menu_item("Start level").wait_for_text("‹ 40 ›");
    terminal.quit();
}

#[test]
fn a_game_is_saved_in_format_version_4_and_every_output_reports_its_real_duration() {
    let home = TestHome::new();
    // The `nes` rules have a fixed DAS, so they must ignore this setting.
    home.write(CONFIG_FILE, "das = 50");
    let mut terminal = home.start_game(&["--rules=nes", "--level=29"]);
    terminal.send(DOWN).wait_for_text("SINCE I");
    terminal.wait_for_piece_to_fall().wait_for_piece_to_fall();
    lose_by_gravity(&mut terminal);
    // From the game-over prompt, open the review that grades the game's moves, and then the replay viewer.
    terminal.send(REVIEW).wait_for_text("Accuracy");
    terminal.send(ESC).wait_for_text(GAME_OVER_PROMPT);
    terminal.send(WATCH).wait_for_text(REPLAY_VIEWER_LEGEND);
    terminal.quit();

    // A game is saved as a record, which is one line of JSON with its result, and as a replay.
    let record: Value = serde_json::from_str(&home.read(RECORDS_FILE)).unwrap();
    assert_eq!(record["version"], 4);
    let replay_file = saved_replay_file(record["id"].as_str().unwrap());
    let replay = home.read(&replay_file);
    assert!(replay.starts_with("modoki replay 4\n"), "{replay}");
    assert_not_contains(&replay, "das");

    let seconds = record["ticks"].as_f64().unwrap() / NES_FRAMES_PER_SECOND;
    let high_score = &home.high_scores()[0];
    // `modoki verify` plays a replay through, and reports its result and its final board.
    let outcome = home.run_json(&["verify", &replay_file]);
    for report in [&record, high_score, &outcome] {
        let error_ms = report["milliseconds"].as_f64().unwrap() - 1000.0 * seconds;
        assert!(error_ms.abs() <= 1.0, "{report}");
    }

    // A cast is a recording for the asciinema player. Each of its events starts with a time in seconds,
    // and the last comes one second after the game's end so that the final frame stays visible.
    let cast = home.run(&["export", "--to", "cast"]).stdout;
    let last_event: Value = serde_json::from_str(cast.lines().last().unwrap()).unwrap();
    let game_end_in_cast = last_event[0].as_f64().unwrap() - 1.0;
    let tolerance_seconds = 0.002;
    assert!((game_end_in_cast - seconds).abs() < tolerance_seconds, "{last_event}");
}

#[test]
fn the_hint_command_gives_timed_inputs_that_reach_each_placement() {
    let home = TestHome::new();
    let game_so_far = format!("{LEVEL_19_SETUP}{}", ROW_WITH_RIGHT_WELL.repeat(6));
    let hint = home.write("game", &game_so_far).run_json(&["hint", "game"]);
    let placements = json_array(&hint["placements"]);

    // The best move is the quad (four lines at once). Timing matters under these rules, so a placement has
    // `inputs` with their ticks in place of the usual list of `keys`.
    let best = &placements[0];
    assert_eq!(best["lines"], 4, "{best}");
    assert!(best.get("keys").is_none(), "{best}");

    // An I has 17 placements, and the first piece of a game hangs long enough to reach all of them.
    let other_placements: Vec<&Value> =
        placements.iter().filter(|placement| placement["lines"] == 0).collect();
    assert_eq!(other_placements.len(), 16);

    for placement in other_placements {
        // Each input is a `[tick, action]` pair, which becomes one line of the replay.
        let to_replay_line = |input: &Value| format!("{} {}\n", input[0], input[1].as_str().unwrap());
        let input_lines: String = json_array(&placement["inputs"]).iter().map(to_replay_line).collect();
        let outcome =
            home.write("played", format!("{game_so_far}{input_lines}")).run_json(&["verify", "played"]);
        for cell in json_array(&placement["cells"]) {
            assert_eq!(board_cell(&outcome["board"], cell), 'I', "{placement}");
        }
    }
}

#[test]
fn a_piece_that_spawns_inside_the_stack_and_cannot_escape_has_no_hint() {
    let home = TestHome::new();
    home.write("game", format!("{LEVEL_19_SETUP}{}", ROW_WITH_RIGHT_WELL.repeat(BOARD_HEIGHT.into())));
    assert_eq!(home.run(&["hint", "game"]).stdout.trim(), "The piece cannot reach any placement.");
}

#[test]
fn a_hint_rotates_first_and_advises_holding_a_key_only_if_releases_are_reported() {
    // The J fits the gap at the left wall, after one counter-clockwise rotation (the `z` key).
    const POSITION: &str = "\
modoki replay 4
rules nes
mode practice
queue JOT
row ..XXXXXXX.
row .XXXXXXXX.
row .XXXXXXXX.
";
    let home = TestHome::new();
    let mut terminal = home.write("game", POSITION).launch(&["resume", "game"]);
    terminal.wait_for_text("PAUSED");
    terminal.send(ENTER).wait_for_text(NO_RELEASES_WARNING);
    // Both hints move the piece five columns to the left.
    terminal.send(HINT).wait_for_text("z, tap ← 5 times");
    terminal.send(ENABLE_KEY_RELEASES).send(HINT).wait_for_text("z, hold ← for 5");
    terminal.quit();
}

#[test]
fn the_progress_page_leaves_out_finesse() {
    // Finesse, which is placing pieces with the fewest key presses, is not judged under these rules.
    let home = TestHome::new();
    lose_by_gravity(&mut home.start_game(&["--rules=nes", "--level=29"])).quit();

    let mut terminal = home.start_game(&["--rules=nes", "--level=18"]);
    terminal.send(PAUSE).open_from_menu(&["History", "Progress"]);
    let progress_page = terminal.wait_for_text("PIECES/S").text();
    assert_not_contains(&progress_page, "EXTRA KEYS");
    terminal.quit();
}

#[test]
fn the_match_setup_page_starts_from_the_current_rules_and_then_remembers_its_own() {
    let home = TestHome::new();
    let mut terminal = home.start_game(&["--rules=nes", "--level=18"]);
    terminal.send(PAUSE).open_from_menu(&["Versus", "A friend at this keyboard"]).wait_until_gone(MAIN_MENU);
    terminal.select_menu_item("Your level").wait_for_text("‹ 18 ›");
    terminal.select_menu_item("Rules").wait_for_text("‹ NES ›");

    // Change the rules, and go back to the item that the page opens on.
    terminal.send(RIGHT).wait_until_gone("‹ NES ›");
    let page_before = terminal.select_menu_item("Start the match").text();

    terminal.send(ESC).wait_for_text(MAIN_MENU);
    let page_after = terminal.send(ENTER).wait_for_text("Start the match").text();
    assert_eq!(page_after, page_before);
    terminal.quit();
}

#[test]
fn a_game_is_resumed_from_a_replay_and_played_to_its_end() {
    let home = TestHome::new();
    // In this replay, Down is held from tick 0 to tick 50.
    home.write("game", format!("{LEVEL_19_SETUP}0 +down\n50 -down\n"));
    let mut terminal = home.launch(&["resume", "game"]);
    terminal.wait_for_text("PAUSED").send(ENTER);
    lose_by_gravity(&mut terminal).quit();
}

#[test]
fn two_players_race_for_score_at_one_keyboard() {
    let mut program =
        MatchPlayer::run(&["--players=2", "--rules=nes", "--mode=endless", "--level=29", "--first-to=1"]);
    let terminal = &mut program.terminal;
    terminal
        .get_both_players_ready()
        .wait_through_countdown()
        .wait_for_text("QUAD RATE")
        .wait_for_text(NO_RELEASES_WARNING);
    // Gravity soon ends both games. The left player, who is named "player", holds their soft drop key and
    // so is the only one to score.
    terminal.send(ENABLE_KEY_RELEASES).send(kitty::S_PRESS).wait_for_text("player wins the match");
    terminal.quit();

    // This runs `modoki verify` on the saved replay of each game of the match.
    let first_game = &program.verify_rounds()[0];
    assert_eq!(first_game["rules"], "nes");
    assert_eq!(first_game["winner"], 0, "the left player has index 0");
}

#[test]
fn the_demo_continues_after_a_pause_has_released_the_bots_keys() {
    let home = TestHome::new();
    // In the demo a bot plays, and pausing releases its keys, so it has to press them again. Practice mode
    // has no gravity, so no piece would be placed if it did not.
    let mut terminal = home.launch(&["demo", "--rules=nes", "--mode=practice"]);
    // This note shows that the demo has started.
    terminal.wait_for_text("The computer moves by");
    // Space pauses the demo, and the list of keys then offers to resume it.
    terminal.send(SPACE).wait_for_text("space resume");
    terminal.send(SPACE).wait_for_statistic("PIECES", "2");
    terminal.quit();
}
