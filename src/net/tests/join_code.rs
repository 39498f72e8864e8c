//! Tests of join codes, the passwords with which a guest joins a network match.

use std::collections::BTreeSet;

use crate::net::join_code::{JoinCode, JoinCodeError, WORD_LIST};

fn parse_code(text: &str) -> JoinCode {
    text.parse().unwrap()
}

#[test]
fn the_word_list_has_256_different_lower_case_words() {
    let words: Vec<&str> = WORD_LIST.split_whitespace().collect();
    let distinct_words: BTreeSet<&str> = words.iter().copied().collect();
    assert_eq!(words.len(), 256);
    assert_eq!(distinct_words.len(), 256);
    for word in words {
        assert!(word.bytes().all(|letter| letter.is_ascii_lowercase()), "{word}");
    }
}

/// Codes are compared without their dashes. If one word could start another, two different sequences of words
/// might be equal. A generated code, which is five of the 256 words, would then be easier to guess.
#[test]
fn no_word_is_the_start_of_another() {
    for word in WORD_LIST.split_whitespace() {
        let words_starting_with_it = WORD_LIST.split_whitespace().filter(|other| other.starts_with(word));
        assert_eq!(words_starting_with_it.count(), 1, "{word}");
    }
}

#[test]
fn a_generated_code_is_five_random_words_from_the_list() {
    let words: BTreeSet<&str> = WORD_LIST.split_whitespace().collect();
    let code = JoinCode::generate();
    assert_eq!(code.to_string().split('-').filter(|word| words.contains(word)).count(), 5);
    assert_ne!(code, JoinCode::generate());
}

#[test]
fn codes_are_equal_whatever_their_letter_case_and_separators() {
    for typed in ["RED-Fox", "red fox", " redfox. ", "red_fox"] {
        assert_eq!(parse_code(typed), parse_code("red-fox"));
    }
    assert_ne!(parse_code("red-fix"), parse_code("red-fox"));
}

#[test]
fn a_code_that_has_no_letter_or_digit_or_is_over_64_characters_is_rejected() {
    for typed in ["", "--", &"a".repeat(65)] {
        assert_eq!(typed.parse::<JoinCode>(), Err(JoinCodeError), "{typed}");
    }
}
