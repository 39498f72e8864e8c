//! Checks the parsing of patterns, the texts such as `T,*p4` that stand for a set of queues of pieces.
//!
//! `*` is the set of all kinds, `[SZ]` a set of those listed, and `[^SZ]` a set of all others. A set stands
//! for one of its pieces. After it, `p4` draws four different pieces in any order, and `!` draws all of them.
//! The pieces follow each other in the order written, and commas between them are optional.

use crate::engine::perfect_clear::Pattern;
use crate::game::PieceKind;

/// Returns all queues of a pattern, separated by spaces. They are sorted with the kinds in the order IOTSZJL.
fn list_queues(text: &str) -> String {
    let pattern: Pattern = text.parse().unwrap();
    let queues: Vec<String> =
        (0..pattern.queue_count()).map(|index| PieceKind::letters(&pattern.nth_queue(index))).collect();
    queues.join(" ")
}

fn count_queues(text: &str) -> u32 {
    text.parse::<Pattern>().unwrap().queue_count()
}

#[test]
fn letter_case_and_white_space_are_ignored() {
    assert_eq!(list_queues(" t i, [sz] ! "), "TISZ TIZS");
}

#[test]
fn several_draws_from_one_set_give_different_pieces() {
    assert_eq!(list_queues("[^IOTS]P2,O"), "ZJO ZLO JZO JLO LZO LJO");
}

#[test]
fn separate_sets_can_give_the_same_piece() {
    assert_eq!(list_queues("[TI],[TI]"), "II IT TI TT");
}

#[test]
fn the_number_of_queues_is_the_product_of_the_choices() {
    let orders_of_four_pieces = 7 * 6 * 5 * 4;
    let orders_of_seven_pieces = 7 * 6 * 5 * 4 * 3 * 2;
    assert_eq!(count_queues("*"), 7);
    assert_eq!(count_queues("*!"), orders_of_seven_pieces);
    assert_eq!(count_queues("*p7,*p4"), orders_of_seven_pieces * orders_of_four_pieces);
    assert_eq!(count_queues("I,*p4"), orders_of_four_pieces);
}

#[test]
fn a_malformed_or_oversized_pattern_is_rejected_with_the_reason() {
    // Each case is a pattern, and a part of the error message for it.
    let cases = [
        ("", "it is empty"),
        ("T,,I", "part 2"),
        ("TQ", "`Q` is not a piece"),
        ("*p8", "from 1 to 7"),
        ("[SZ]p", "from 1 to 2"),
        ("*p0", "from 1 to 7"),
        ("[SZ", "not closed"),
        ("[]", "no piece to choose from"),
        ("[^IOTSZJL]", "no piece to choose from"),
        ("[SS]", "twice"),
        // Only a set can take a count. After a single piece, `p` is read as the next piece's letter.
        ("Tp2", "`P` is not a piece"),
        // A terminal's escape sequence must not be printed as it is.
        ("\x1b[2J", "\\u{1b}"),
        // These two stand for too many queues, and the last for a queue that is too long.
        ("*!,*!", "limit of 5000000"),
        (&"*".repeat(90), "limit of 5000000"),
        (&"T".repeat(101), "limit of 100"),
    ];
    for (text, expected) in cases {
        let message = text.parse::<Pattern>().unwrap_err().to_string();
        assert!(message.contains(expected), "{message}");
    }
}
