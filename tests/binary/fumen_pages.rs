//! Tests of the viewer that `modoki watch` opens for a fumen.
//!
//! A fumen is the community's format for sharing diagrams: a string that starts with `v115@` and encodes
//! a series of *pages*, each with a board, a piece and a comment. A comment of the form
//! `#Q=[hold](current)next` is a *quiz*, which gives the held piece and the queue. The fumens here were
//! made with the npm package tetris-fumen.

use vt100::Color;

use crate::fixtures::{assert_contains, assert_not_contains};
use crate::home::TestHome;
use crate::keys::{DOWN, END_KEY, ENTER, ESC, HOME_KEY, LEFT, RIGHT, STEP_BACK, STEP_FORWARD, UP};
use crate::steps::{BOARD_BOTTOM_ROW, COLUMNS_PER_CELL};

/// A fumen of four pages. The first sets an English comment, the third a Japanese one, and the last an
/// empty one.
const FOUR_PAGES: &str = "v115@bhilQeRQYNAzOEXE0oo2AGD0dEOAAAAvhCTtB1pQxA?UYHDBQDxRA1dE6B0XHDBQpjRA1d0KBFY3JBmBhRA1d8UByX?fGBGQHSA1dkRBiAAAAAAPAA";

/// A fumen with the comment `#Q=[](T)IOSZ;#Q=[](L);Well done`. Its first page places the I, which puts the
/// T in the hold.
const QUIZ: &str = "v115@vhIxOY9AFLDmClcJSAVDEHBEooRBUoAVBJ3jFDl8ES?AysmSATGEHBCYP6BFbWVCFrwRATj0qDMD98AQWDKEFBAAAT?rfTrB1xB2pBUhB3iByfBAAA";

#[test]
fn keys_step_through_the_pages_and_a_comment_lasts_until_it_is_replaced() {
    // A digit jumps to that many tenths of the way through.
    const JUMP_HALFWAY: &str = "5";
    let home = TestHome::new();
    home.write("lesson.txt", format!("Try this:\n{FOUR_PAGES}\n"));
    let link = format!("https://example.org/?{FOUR_PAGES}");

    for source in [FOUR_PAGES, &link, "lesson.txt"] {
        let mut terminal = home.launch(&["watch", source]);
        terminal.wait_for_text("page 1 of 4").wait_for_text("Start flat.");
        // Left does nothing on the first page.
        terminal.send(LEFT).send(RIGHT).wait_for_text("page 2 of 4");
        assert_contains(&terminal.text(), "Start flat.");

        // `STEP_FORWARD` and `STEP_BACK` are `.` and `,`, which turn the pages just as the arrows do.
        terminal
            .send(STEP_FORWARD)
            .wait_for_text("page 3 of 4")
            .wait_for_text("Tスピンの形を作る")
            .wait_until_gone("Start flat.");
        terminal.send(END_KEY).wait_for_text("page 4 of 4").wait_until_gone("スピン");
        // A step forward does nothing on the last page.
        terminal.send_all(&[STEP_FORWARD, STEP_BACK]).wait_for_text("page 3 of 4");
        terminal.send(HOME_KEY).wait_for_text("page 1 of 4");
        terminal.send(JUMP_HALFWAY).wait_for_text("page 3 of 4");

        assert_eq!(terminal.send(ESC).wait_for_exit(), 0);
        terminal.assert_restored();
    }
    assert!(!home.has_saved_data());
}

#[test]
fn a_page_shows_its_blocks_and_its_piece_in_their_colours() {
    const BOARD_LEFT_COLUMN: u16 = 2;
    // These are indices in the terminal's palette of 256 colours.
    const ORANGE: Color = Color::Idx(208);
    const CYAN: Color = Color::Idx(45);
    const BRIGHT_YELLOW: Color = Color::Idx(220);

    let home = TestHome::new();
    let mut terminal = home.launch(&["watch", FOUR_PAGES]);
    terminal.wait_for_text("page 1 of 4");
    // The cells of a page's own piece are marked `[]`. On this page it is an O against the right wall.
    terminal.send(RIGHT).wait_for_text("page 2 of 4").wait_for_text("[][]│");

    let bottom_row_colour =
        |x: u16| terminal.background_at(BOARD_LEFT_COLUMN + COLUMNS_PER_CELL * x, BOARD_BOTTOM_ROW);
    assert_eq!(bottom_row_colour(0), ORANGE, "a block of the L");
    assert_eq!(bottom_row_colour(3), CYAN, "a block of the I");
    assert_eq!(bottom_row_colour(7), Color::Default, "an empty cell");
    assert_eq!(bottom_row_colour(8), BRIGHT_YELLOW, "the page's piece");
}

#[test]
fn enter_starts_a_practice_game_from_the_page_with_the_rest_of_its_quiz() {
    let home = TestHome::new();
    let mut terminal = home.launch(&["watch", QUIZ, "--record", "game"]);
    terminal.wait_for_text("QUEUE TIOSZ").wait_for_text("Well done");
    terminal.send(RIGHT).wait_for_text("HOLD T").wait_for_text("QUEUE OSZ");
    assert_not_contains(&terminal.text(), "#Q=");

    // The game's title names its rule set and its mode.
    terminal.send(ENTER).wait_for_text("modern practice");
    terminal.quit();
    // `--record` has written the practice game's setup to this file.
    let replay = home.read("game");
    for line in ["queue OSZ\n", "hold T\n", "row IIII......\n"] {
        assert_contains(&replay, line);
    }
}

#[test]
fn a_page_that_cannot_be_played_is_still_shown() {
    const PIECE_CANNOT_SPAWN: &str = "v115@ZeA8UhRQJ";
    const SECOND_PAGE_HAS_A_PIECE_IN_THE_WALL: &str = "v115@vhBAgHRrB";
    let home = TestHome::new();

    let mut terminal = home.launch(&["watch", PIECE_CANNOT_SPAWN]);
    terminal.wait_for_text("page 1 of 1");
    terminal.send(ENTER).wait_for_text("no room for its first piece");
    terminal.quit();

    let mut terminal = home.launch(&["watch", SECOND_PAGE_HAS_A_PIECE_IN_THE_WALL]);
    terminal.wait_for_text("page 1 of 2");
    terminal.send(RIGHT).wait_for_text("page 2 of 2");
    terminal.quit();
}

#[test]
fn a_fumen_whose_last_page_is_truncated_is_rejected() {
    let truncated = &FOUR_PAGES[..FOUR_PAGES.len() - 1];
    TestHome::new().run(&["watch", truncated]).assert_rejected("page 4 of the fumen: it is cut short");
}

#[test]
fn control_characters_in_a_comment_are_shown_escaped() {
    // The fumen's comment holds the escape sequence that clears the screen, the three characters below, and
    // a second line.
    const FUMEN: &str = "v115@vhAAgWkAhYWzBl/89AqzkUBCIMOBlfq2AyHM2AhFdr?E0I8UBsOprD";
    const BELL: char = '\x07';
    const CONTROL_SEQUENCE_INTRODUCER: char = '\u{9b}';
    const RIGHT_TO_LEFT_OVERRIDE: char = '\u{202e}';

    let home = TestHome::new();
    let mut terminal = home.launch(&["watch", FUMEN]);
    terminal.wait_for_text(r"a\u{1b}[2Jb\u{9b}\u{7}\u{202e}").wait_for_text("  next line");
    terminal.quit();
    assert!(!terminal.raw_output_text().contains([
        BELL,
        CONTROL_SEQUENCE_INTRODUCER,
        RIGHT_TO_LEFT_OVERRIDE
    ]));
}

#[test]
fn a_long_comment_scrolls_to_its_end_in_a_window_of_any_size() {
    // This is more than enough for the narrowest window.
    const PRESSES_TO_REACH_END: usize = 600;
    // The fumen is one empty page. Its comment is 1,000 short words, each encoded as `BUYCA`, and then "END".
    let fumen = format!("v115@vhAAgWj+{}lFSBA", "BUYCA".repeat(1000));
    let home = TestHome::new();
    for (columns, rows) in [(80, 24), (40, 23), (22, 12), (140, 30)] {
        let mut terminal = home.launch_with_size(&["watch", &fumen], columns, rows);
        terminal.wait_for_text("↑↓ scroll").wait_for_text("esc back");
        assert_not_contains(&terminal.text(), "END");

        terminal.send(&DOWN.repeat(PRESSES_TO_REACH_END)).wait_for_text("END");
        // Presses past the end do not build up, so a single Up scrolls back.
        terminal.send_all(&[&DOWN.repeat(3), UP]).wait_until_gone("END");
        terminal.quit();
    }
}

#[test]
fn one_key_jumps_to_the_end_of_a_very_long_fumen() {
    // `vh/` is an empty board that stands for 64 pages, and `AgH` is a page with no piece.
    let sixty_four_pages = format!("vh/{}", "AgH".repeat(64));
    let home = TestHome::new();
    let page_count = 320_000;
    home.write("long", format!("v115@{}", sixty_four_pages.repeat(page_count / 64)));

    let mut terminal = home.launch(&["watch", "long"]);
    terminal.wait_for_text("page 1 of 320000");
    terminal.send(END_KEY).send(LEFT).wait_for_text("page 319999 of 320000");
    terminal.quit();
}

#[test]
fn resume_says_when_it_uses_only_the_first_of_several_pages() {
    const ONE_EMPTY_PAGE: &str = "v115@vhAAgH";
    let home = TestHome::new();

    // Given a fumen, `resume` starts a paused game from its board.
    let mut terminal = home.launch(&["resume", FOUR_PAGES]);
    // The notice also names the two commands that use every page.
    terminal
        .wait_for_text("only the first of the fumen's 4 pages")
        .wait_for_text("modoki watch")
        .wait_for_text("modoki train");
    terminal.quit();

    let screen = home.launch(&["resume", ONE_EMPTY_PAGE]).wait_for_text("PAUSED").text();
    assert_not_contains(&screen, "only the first");
}
