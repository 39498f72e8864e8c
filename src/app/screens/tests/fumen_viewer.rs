//! Tests of the screen that shows the pages of a fumen.

use super::harness::{Session, TestHome};
use crate::app::screens::FumenViewerScreen;
use crate::fumen::FumenDocument;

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
