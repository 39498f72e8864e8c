//! Tests of the question that the program asks the terminal about the colour of its background (OSC 11).
//!
//! The answer decides which colours of text can be read. It arrives among the keys, if it arrives at all. The
//! emulator in these tests never answers by itself.

use vt100::Color;

use crate::fixtures::assert_contains;
use crate::home::TestHome;
use crate::keys::{LEFT, RIGHT};
use crate::pty_session::PtySession;

const BACKGROUND_QUESTION: &str = "\x1b]11;?\x1b\\";

// An answer ends with either `ESC \` or BEL. Taken for keys, the letters in these would restart the game
// (`r`), hold the piece (`c`) and open the editor (`e`).
const LIGHT_ANSWER: &str = "\x1b]11;rgb:fcfc/eeee/dddd\x1b\\";
const DARK_ANSWER: &str = "\x1b]11;rgb:0c0c/0e0e/1a1a\x07";

/// Returns the colour of every letter on the screen.
fn letter_colours(terminal: &PtySession) -> Vec<Color> {
    let letters = terminal.cells().filter(|cell| cell.contents().starts_with(char::is_alphabetic));
    letters.map(|cell| cell.fgcolor()).collect()
}

#[test]
fn the_game_starts_without_an_answer_and_a_later_one_recolours_the_text_and_is_not_played_as_keys() {
    let home = TestHome::new();
    // Practice has no gravity and no clock, so nothing else changes the text.
    let mut terminal = home.start_game(&["--rules", "modern", "--mode", "practice", "--record", "game"]);
    terminal.wait_for_text("all keys").send(LEFT).wait_until_input_is_read();
    assert_contains(&terminal.raw_output_text(), BACKGROUND_QUESTION);

    let mut earlier_colours = vec![letter_colours(&terminal)];
    for answer in [LIGHT_ANSWER, DARK_ANSWER] {
        terminal.send(answer).wait_until("the same letters in new colours", |terminal| {
            let colours = letter_colours(terminal);
            colours.len() == earlier_colours[0].len() && !earlier_colours.contains(&colours)
        });
        earlier_colours.push(letter_colours(&terminal));
    }

    terminal.send(RIGHT).quit();
    assert_eq!(home.replay_actions("game"), ["left", "right"]);
}
