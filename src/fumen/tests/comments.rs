//! Tests of the comments in fumens, the strings that encode pages of boards.
//!
//! A comment can start with a quiz, `#Q=[hold](current)next`, which gives the hold piece and the queue. A `;`
//! ends a quiz, and another quiz or plain text may follow. A *remark* is text that follows the pieces with no
//! `;` before it. A *practice setup* is the position from which the player practises a page.

use super::decode_pages;
use crate::fumen::comment::Comment;
use crate::fumen::escapes::{escape, unescape};
use crate::fumen::quiz::Quiz;
use crate::fumen::{FumenDocument, FumenError, FumenPage, parse_practice_setup};
use crate::game::PieceKind;

/// A fumen of four pages, made with the npm package tetris-fumen. The first and the third set a comment, and
/// the fourth sets an empty one.
const CHANGING_COMMENTS: &str = "v115@bhilQeRQYNAzOEXE0oo2AGD0dEOAAAAvhCTtB1pQxA?UYHDBQDxRA1dE6B0XHDBQpjRA1d0KBFY3JBmBhRA1d8UByX?fGBGQHSA1dkRBiAAAAAAPAA";
/// A fumen made with the same package, with the comment `#Q=[](T)IOSZ;#Q=[](L);Well done`. Its pages place
/// I, an O that does not lock, O, T, J, Z, S and L, and the last page has no piece.
const TWO_QUIZZES: &str = "v115@vhIxOY9AFLDmClcJSAVDEHBEooRBUoAVBJ3jFDl8ES?AysmSATGEHBCYP6BFbWVCFrwRATj0qDMD98AQWDKEFBAAAT?rfTrB1xB2pBUhB3iByfBAAA";

/// Returns the pages of a fumen, each with the comment that applies to it, even if an earlier page set it.
fn all_pages(fumen: &str) -> Vec<FumenPage> {
    let document = FumenDocument::parse(fumen).unwrap();
    (0..document.page_count).map(|index| document.page(index)).collect()
}

fn quiz_in(comment: &str) -> Result<Option<Quiz>, FumenError> {
    Ok(Comment::parse(comment).quiz()?.cloned())
}

#[test]
fn a_quiz_gives_a_practice_game_its_hold_piece_and_its_queue() {
    // The comment of this fumen is `#Q=[O](T)SZ`.
    let setup = parse_practice_setup("v115@vhAAgWXAFLDmClcJSAVjiSAVG88AYe88A5sDCA").unwrap();
    assert_eq!(setup.hold, Some(PieceKind::O));
    assert_eq!(*setup.queue, [PieceKind::T, PieceKind::S, PieceKind::Z]);
}

#[test]
fn a_quiz_is_understood_despite_spaces_lower_case_and_remarks() {
    let expected = Quiz { hold: Some(PieceKind::L), queue: vec![PieceKind::S, PieceKind::I, PieceKind::Z] };
    for comment in [
        "#Q=[L](S)IZ find it",
        "#Q=[L](S)IZ it is easy",
        "#Q=[L](S)IZ T-spin",
        "#Q=[L](S)IZ;it",
        "#Q=[L](S)IZ, then clear",
        "#Q=[L](S)IZを置く",
        "#Q=[L](S)IZ\u{3000}Tスピン",
        "#Q=[L](S) IZ find it",
        "#Q= [ L ] ( S ) I Z ",
        "#Q=[l](s)i z",
        "#Q=[l](s)iz find it",
        "#Q=[L]()SIZ",
        "#Q=[L]SIZ",
        // The first quiz that has any pieces is the one that counts.
        "#Q=[]();#Q=[L](S)IZ;#Q=[](T)",
    ] {
        assert_eq!(quiz_in(comment), Ok(Some(expected.clone())), "{comment}");
    }
}

#[test]
fn a_comment_has_no_quiz_unless_it_starts_with_one_that_has_pieces() {
    for comment in ["", "it", "#Q=[]()", "#Q=[]();it", "see #Q=[L](S)"] {
        assert_eq!(quiz_in(comment), Ok(None), "{comment}");
    }
}

#[test]
fn an_ambiguous_or_malformed_quiz_is_rejected() {
    // Text after the queue is ambiguous if it starts with a word of piece letters, such as "it" or "I", and
    // so could be either more pieces or a remark.
    for (comment, message_part) in [
        ("#Q=[L](S)IZ it", "`it` could be either pieces or a comment"),
        ("#Q=[L](S)IZ T spin", "could be either pieces"),
        ("#Q=[L](S) I think", "could be either pieces"),
        ("#Q=[L](S)I,Z", "could be either pieces"),
        ("#Q=[L](S)IXZ", "`X` is not a piece"),
        ("#Q=[あ](S)", "`あ` is not a piece"),
        ("#Q=[\x1b](S)", r"`\u{1b}` is not a piece"),
        ("#Q=[LS](I)", "only one"),
        ("#Q=[L](SIZ", "must have the form"),
        ("#Q=[L]*S)IZ", "must have the form"),
        ("#Q=LSIZ", "must have the form"),
    ] {
        let message = quiz_in(comment).unwrap_err().to_string();
        assert!(message.contains(message_part), "{comment}: {message}");
    }
}

#[test]
fn the_text_of_a_comment_is_everything_except_its_valid_quizzes() {
    // The columns are the comment, its text, and whether asking for its quiz succeeds.
    for (raw_comment, text, is_quiz_ok) in [
        ("one; two", "one; two", true),
        ("#Q=[L](S)IZ find it;a;b", "find it\na;b", true),
        ("#Q=[L](S)IZ, then clear", "then clear", true),
        ("#Q=[L](S) I Z", "", true),
        // An invalid quiz stays in the text. It is an error only if no valid quiz comes before it.
        ("#Q=[L](S);#Q=?", "#Q=?", true),
        ("#Q=[LS](I) oops", "#Q=[LS](I) oops", false),
    ] {
        let comment = Comment::parse(raw_comment);
        assert_eq!(&*comment.text, text, "{raw_comment}");
        assert_eq!(comment.quiz().is_ok(), is_quiz_ok, "{raw_comment}");
    }
}

#[test]
fn a_comment_applies_to_later_pages_until_one_sets_another() {
    let texts: Vec<String> =
        all_pages(CHANGING_COMMENTS).iter().map(|page| page.comment.text.to_string()).collect();
    assert_eq!(texts, ["Start flat.", "Start flat.", "Tスピンの形を作る", ""]);
}

#[test]
fn a_quiz_loses_each_piece_that_locks_and_then_the_next_quiz_takes_over() {
    let mut pieces_left = Vec::new();
    for page in all_pages(TWO_QUIZZES) {
        assert_eq!(&*page.comment.text, "Well done");
        let setup = page.to_practice_setup().unwrap();
        let hold = PieceKind::letters(setup.hold.as_slice());
        let queue = PieceKind::letters(&setup.queue);
        pieces_left.push(format!("[{hold}]{queue}"));
    }
    // Each entry is `[hold]queue` at the start of a page. To play the I first, the player must have held the
    // T. The O that does not lock changes nothing, and neither does the J, which is not in the quiz. When the
    // queue runs out, the held piece moves into it.
    assert_eq!(pieces_left, ["[]TIOSZ", "[T]OSZ", "[T]OSZ", "[T]SZ", "[S]Z", "[S]Z", "[]S", "[]L", "[]"]);
}

#[test]
fn a_comment_can_hold_any_unicode_character() {
    let pages = decode_pages("v115@vhAAgWiAlvs2AUr78AwXrVBFbcRAV3WEByXf8BmjsR?ASonRAyfAAA");
    assert_eq!(pages[0].new_comment.as_deref(), Some("あ é 𠮷 5%"));
}

#[test]
fn escaping_writes_utf_16_code_units() {
    // A fumen stores its comments as JavaScript's `escape` function writes them.
    assert_eq!(escape("a+é あ𠮷"), "a+%E9%20%u3042%uD842%uDFB7");
}

#[test]
fn unescaping_keeps_invalid_escapes_and_replaces_half_a_surrogate_pair() {
    assert_eq!(unescape("%u30 %+1 %zz %%41 %uD842"), "%u30 %+1 %zz %A \u{fffd}");
}
