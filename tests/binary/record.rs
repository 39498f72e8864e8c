//! `--record`

use crate::home::Home;
use crate::window::*;

#[test]
fn a_place_that_cannot_take_the_recording_or_holds_other_text_is_refused_before_the_game() {
    let home = Home::new();
    home.write("notes.txt", "# modoki replay 1\nbuy milk\n");
    for place in ["missing/game", "new/", ".", "notes.txt"] {
        assert_eq!(
            home.open(&["--record", place]).until(&format!("{place}: cannot record here")).status(),
            2
        );
    }
    assert_eq!(home.read("notes.txt"), "# modoki replay 1\nbuy milk\n");
    home.write("empty", "\n").play(&["--record", "empty"]).quit();
    assert_eq!(home.json(&["verify", "empty"])["pieces"], 0);
}

#[test]
fn an_empty_game_takes_the_place_of_no_other() {
    let home = Home::new();
    home.play(&["--record", "game"]).lose().send("y").until_gone(PROMPT).quit();
    assert_eq!(home.json(&["verify", "game"])["over"], true);

    home.play(&["--record", "game"]).send(DROP).quit();
    home.open(&["resume", "game", "--record", "game"]).until("PAUSED").send("r").until_gone("PAUSED").quit();
    let game = home.read("game");
    assert_eq!(home.actions("game"), ["drop"]);
    home.play(&["--record", "game"]).quit().until("game: left as it was");
    assert_eq!(home.read("game"), game);
}
