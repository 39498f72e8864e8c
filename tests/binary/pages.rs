//! Stepping through the pages of a fumen. The strings were made with the npm package tetris-fumen.

use crate::home::{Home, MODOKI};
use crate::window::*;

const HOME: &str = "\x1b[H";
const END: &str = "\x1b[F";
/// Four pages, of which the first and the third set a comment, and the last an empty one.
const LESSON: &str = "v115@bhilQeRQYNAzOEXE0oo2AGD0dEOAAAAvhCTtB1pQxA?UYHDBQDxRA1dE6B0XHDBQpjRA1d0KBFY3JBmBhRA1d8UByX?fGBGQHSA1dkRBiAAAAAAPAA";
/// `#Q=[](T)IOSZ;#Q=[](L);Well done`, whose first page places the I.
const QUIZ: &str = "v115@vhIxOY9AFLDmClcJSAVDEHBEooRBUoAVBJ3jFDl8ES?AysmSATGEHBCYP6BFbWVCFrwRATj0qDMD98AQWDKEFBAAAT?rfTrB1xB2pBUhB3iByfBAAA";

#[test]
fn keys_step_through_the_pages_and_a_comment_stands_until_the_next() {
    let home = Home::new();
    home.write("lesson.txt", format!("Try this:\n{LESSON}\n"));
    for file in [LESSON, &format!("https://example.org/?{LESSON}"), "lesson.txt"] {
        let mut window = home.open(&["watch", file]);
        window.until("page 1 of 4").until("Start flat.").send(LEFT).send(RIGHT);
        assert!(window.until("page 2 of 4").text().contains("Start flat."));
        window.send(".").until("page 3 of 4").until("Tスピンの形を作る").until_gone("Start flat.");
        window.send(END).until("page 4 of 4").until_gone("スピン").send(".,").until("page 3 of 4");
        window.send(HOME).until("page 1 of 4").send("5").until("page 3 of 4");
        assert_eq!(window.send("\x1b").status(), 0);
        window.assert_restored();
    }
    assert!(!home.path(".local").exists());
}

#[test]
fn a_page_shows_its_stack_and_its_piece_in_their_colours() {
    let home = Home::new();
    let mut window = home.open(&["watch", LESSON]);
    window.until("page 1 of 4").send(RIGHT).until("page 2 of 4").until("[][]│");
    let floor = |x: u16| window.screen().cell(21, 2 + 2 * x).unwrap().bgcolor();
    let [orange, cyan, bright_yellow] = [172, 38, 220].map(vt100::Color::Idx);
    assert_eq!([0, 3, 7, 8].map(floor), [orange, cyan, vt100::Color::Default, bright_yellow]);
}

#[test]
fn enter_takes_over_the_page_with_what_is_left_of_its_quiz() {
    let home = Home::new();
    let mut window = home.open(&["watch", QUIZ, "--record", "game"]);
    window.until("QUEUE TIOSZ").until("Well done").send(RIGHT).until("HOLD T").until("QUEUE OSZ");
    assert!(!window.text().contains("#Q="));
    window.send("\r").until("modern practice").quit();
    let game = home.read("game");
    assert!(["queue OSZ\n", "hold T\n", "row IIII......\n"].iter().all(|line| game.contains(line)), "{game}");
}

#[test]
fn a_page_that_cannot_be_played_is_still_shown() {
    let home = Home::new();
    let mut window = home.open(&["watch", "v115@ZeA8UhRQJ"]);
    window.until("page 1 of 1").send("\r").until("leaves no room").quit();
    // Its second page has an I that reaches through the wall.
    home.open(&["watch", "v115@vhBAgHRrB"]).until("page 1 of 2").send(RIGHT).until("page 2 of 2").quit();
    let damaged = home.run(&["watch", &LESSON[..LESSON.len() - 1]]);
    assert!(damaged.status == 2 && damaged.err.contains("page 4 of the fumen: it is cut short"));
}

#[test]
fn control_codes_in_a_comment_are_spelled_out() {
    let home = Home::new();
    let mut window = home.open(&["watch", "v115@vhAAgWkAhYWzBl/89AqzkUBCIMOBlfq2AyHM2AhFdr?E0I8UBsOprD"]);
    window.until(r"a\u{1b}[2Jb\u{9b}\u{7}\u{202e}").until("  next line").quit();
    assert!(!String::from_utf8_lossy(&window.output).contains(['\x07', '\u{9b}', '\u{202e}']));
}

#[test]
fn a_long_comment_scrolls_to_its_end_in_any_window() {
    // 1,000 words, then "END".
    let fumen = format!("v115@vhAAgWj+{}lFSBA", "BUYCA".repeat(1000));
    let home = Home::new();
    for size in [(80, 24), (40, 23), (22, 12), (140, 30)] {
        let mut window = Window::open(&home, MODOKI, &["watch", &fumen], &[], size);
        assert!(!window.until("↑ ↓ scroll").until("esc back").text().contains("END"));
        window.send(&DOWN.repeat(600)).until("END").send(&(DOWN.repeat(3) + UP)).until_gone("END").quit();
    }
}

#[test]
fn the_last_of_a_great_many_pages_is_a_key_away() {
    let home = Home::new();
    home.write("long", format!("v115@{}", format!("vh/{}", "AgH".repeat(64)).repeat(5000)));
    let mut window = home.open(&["watch", "long"]);
    window.until("page 1 of 320000").send(END).send(LEFT).until("page 319999 of 320000").quit();
}

#[test]
fn resume_says_when_it_takes_only_the_first_of_several_pages() {
    let home = Home::new();
    let mut window = home.open(&["resume", LESSON]);
    window.until("only the first of the fumen's 4 pages").until("modoki watch").until("modoki train").quit();
    assert!(!home.open(&["resume", "v115@vhAAgH"]).until("PAUSED").text().contains("only the first"));
}
