//! Tests of the screen that shows the pages of a fumen.

use super::harness::{Session, TestHome, play_game};
use crate::app::screens::FumenViewerScreen;
use crate::fumen::{self, FumenDocument};
use crate::game::mode::ENDLESS;

/// A fumen with the comment `#Q=[](T)IOSZ;#Q=[](L);Well done`, which gives a queue.
const QUIZ: &str = "v115@vhIxOY9AFLDmClcJSAVDEHBEooRBUoAVBJ3jFDl8ES?AysmSATGEHBCYP6BFbWVCFrwRATj0qDMD98AQWDKEFBAAAT?rfTrB1xB2pBUhB3iByfBAAA";

fn open(home: &TestHome, fumen: &str) -> Session {
    home.open(|_| FumenViewerScreen::new(FumenDocument::parse(fumen).unwrap()))
}

#[test]
fn a_page_shows_its_pieces_and_says_what_a_fumen_is() {
    let home = TestHome::new();
    let mut session = open(&home, QUIZ);
    session.press("right right");
    session.check_screen("fumen_quiz");

    session.click("? help");
    session.assert_shows("Each page");
}

#[test]
fn a_long_comment_says_how_to_scroll() {
    let home = TestHome::new();
    // The fumen is one empty page. Its comment is 1,000 short words, each encoded as `BUYCA`, and then "END".
    let mut session = open(&home, &format!("v115@vhAAgWj+{}lFSBA", "BUYCA".repeat(1000)));
    session.press("down");
    session.check_screen("fumen_long_comment");
}

#[test]
fn the_pages_can_be_reviewed_as_a_game() {
    let home = TestHome::new();
    let three_dropped_pieces = fumen::export(&play_game("game", &ENDLESS, 3).replay);
    let mut session = open(&home, &three_dropped_pieces);
    session.press("v");
    session.assert_shows("ACCURACY");
    session.assert_shows("This fumen is judged as Modern Endless, without hold.");
    session.press("esc");
    session.assert_shows("play from here");
}

#[test]
fn the_review_of_pages_that_are_not_a_game_says_why_and_stays_in_the_viewer() {
    let home = TestHome::new();
    let two_empty_pages = "v115@vhBAgHAAA";
    let mut session = open(&home, two_empty_pages);
    session.press("v");
    session.assert_shows("The fumen is not a game: no move follows");
    session.assert_shows("play from here");
}
