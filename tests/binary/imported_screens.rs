//! Tests of which screen `watch` and `review` open for a file from TETR.IO or Jstris, and of a dropped file.

use crate::home::{CONFIG_FILE, TestHome};
use crate::keys::{ENTER, ESC, PAUSE};

const MATCH: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data/import/match.ttrm");
const JSTRIS_GAME: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data/import/jstris.txt");
const LIST_OF_ROUNDS: &str = "THEIR APM";

fn home_of(name: &str) -> TestHome {
    let home = TestHome::new();
    home.write(CONFIG_FILE, format!("name = \"{name}\"\n"));
    home
}

#[test]
fn a_match_opens_as_a_list_from_the_side_of_the_name_in_the_settings() {
    let home = home_of("Bo");
    let mut terminal = home.launch(&["watch", MATCH]);
    terminal.wait_for_text(LIST_OF_ROUNDS).wait_for_text("ann: 1.83");
    terminal.send(ENTER).wait_for_text("round 1").send(ESC).wait_for_text(LIST_OF_ROUNDS);

    home.launch(&["review", MATCH, "--player", "ann"])
        .wait_for_text("bo: 1.80")
        .wait_for_text("enter review");
}

#[test]
fn a_round_opens_directly_only_if_the_player_is_known_too() {
    let home = home_of("bo");
    let mut terminal = home.launch(&["watch", MATCH, "--round", "2"]);
    assert_eq!(terminal.wait_for_text("round 2").send(ESC).wait_for_exit(), 0);

    let home = home_of("someone");
    let mut terminal = home.launch(&["watch", MATCH, "--round", "2"]);
    terminal.wait_for_text(LIST_OF_ROUNDS).send(ENTER).wait_for_text("round 2");
    home.launch(&["watch", JSTRIS_GAME]).wait_for_text("Jstris sprint").wait_for_text("playing");
}

#[test]
fn a_file_that_is_dropped_on_history_is_imported() {
    let home = home_of("ann");
    home.write("my games/a.ttrm", std::fs::read(MATCH).unwrap());
    let mut terminal = home.start_game(&[]);
    terminal.send(PAUSE).open_from_menu(&["History", "All games"]).wait_for_text("No games yet");
    terminal.send("\x1b[200~~/my\\ games/a.ttrm \x1b[201~").wait_for_text("a.ttrm _");
    terminal.send(ENTER).wait_for_text("Added 2 games to History.");
    terminal.send(ENTER).wait_for_text("TETR.IO Tetra League vs bo");
}
