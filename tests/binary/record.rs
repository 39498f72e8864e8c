//! Tests of the `--record FILE` flag, which writes the last game to a replay file when the program ends.
//!
//! The flag must never destroy something that the player would miss, whether an unrelated file or the
//! recording of a real game. The tests run the program in a [`TestHome`], a temporary directory to which all
//! their paths are relative. They check a file with `modoki verify`, which plays it and reports how the game
//! stands at its end.

use crate::home::{EXIT_BAD_INPUT, TestHome};
use crate::keys::{HARD_DROP, RESTART, YES};
use crate::steps::GAME_OVER_PROMPT;

#[test]
fn a_path_that_cannot_be_written_or_holds_other_text_is_rejected_before_the_game() {
    // A replay's header in a comment does not make a file a replay.
    const NOTES: &str = "# modoki replay 1\nbuy milk\n";
    let home = TestHome::new();
    home.write("notes.txt", NOTES);
    // These are a file in a missing directory, a missing directory, an existing one, and an unrelated file.
    for path in ["missing/game", "new/", ".", "notes.txt"] {
        let mut terminal = home.launch(&["--record", path]);
        terminal.wait_for_text(&format!("{path}: cannot save a replay here"));
        assert_eq!(terminal.wait_for_exit(), EXIT_BAD_INPUT);
    }
    assert_eq!(home.read("notes.txt"), NOTES);
}

#[test]
fn a_blank_file_is_overwritten() {
    let home = TestHome::new();
    home.write("empty", "\n");
    home.start_game(&["--record", "empty"]).quit();
    assert_eq!(home.run_json(&["verify", "empty"])["pieces"], 0);
}

#[test]
fn a_game_with_no_piece_placed_does_not_replace_a_recording() {
    let home = TestHome::new();

    // The player loses, agrees to try again, and quits at the start of the new game. The lost game is the one
    // recorded.
    let mut terminal = home.start_game(&["--record", "game"]);
    terminal.lose_game().send(YES).wait_until_gone(GAME_OVER_PROMPT);
    terminal.quit();
    assert_eq!(home.run_json(&["verify", "game"])["over"], true);

    // The player resumes a game of one piece, restarts it, and quits. The resumed game is recorded, so the
    // file's only input is the hard drop, which replays call `drop`.
    home.start_game(&["--record", "game"]).send(HARD_DROP).quit();
    let mut terminal = home.launch(&["resume", "game", "--record", "game"]);
    terminal.wait_for_text("PAUSED");
    terminal.send(RESTART).wait_until_gone("PAUSED");
    terminal.quit();
    assert_eq!(home.replay_actions("game"), ["drop"]);

    // The player starts the program and quits at once. The file is left alone, with a message.
    let replay_before = home.read("game");
    home.start_game(&["--record", "game"]).quit().wait_for_text("game: the file was not changed");
    assert_eq!(home.read("game"), replay_before);
}
