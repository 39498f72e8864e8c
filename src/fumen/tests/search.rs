//! Tests of finding a fumen (a string that encodes boards, starting with `v115@`) in links and in prose.
//!
//! The `115` is the version of the format. `T_SPIN_FUMEN` is a valid example, and `error_message` returns the
//! text with which the parser rejects a fumen.

use super::{T_SPIN_FUMEN, error_message};
use crate::fumen::{find, parse_practice_setup};

#[test]
fn a_fumen_is_found_in_a_link() {
    // A link may have `m` in place of the first `v`, which only tells the web editor how to show the fumen.
    // It may also percent-encode any character, here the `@` and each later `v`.
    let percent_encoded = T_SPIN_FUMEN.replacen("v115@", "m115%40", 1).replace('v', "%76");
    let links =
        [format!("https://example.org/?{T_SPIN_FUMEN}#top"), format!("see x/#?d={percent_encoded}&a=1")];
    // The fumen that is found keeps its `m`, so the boards and pieces are compared, and not the text.
    for link in links {
        assert_eq!(parse_practice_setup(&find(&link).unwrap()), parse_practice_setup(T_SPIN_FUMEN));
    }
}

#[test]
fn a_version_without_an_at_sign_is_not_a_fumen() {
    assert_eq!(find("game-v115.replay"), None);
}

#[test]
fn white_space_can_split_a_fumen_anywhere() {
    for split_offset in "v115@".len()..T_SPIN_FUMEN.len() {
        let (first_part, second_part) = T_SPIN_FUMEN.split_at(split_offset);
        // The web editor inserts a `?`, which carries no data. The last three gaps are an ideographic space,
        // a byte order mark and a percent-encoded line break.
        for gap in [" ", "\n", "?\r\n  ", "\n\n", "\t", "\u{3000}", "\u{feff}", "%0A"] {
            for suffix in ["", "&a=1", "\nFind the spin.\nGood luck"] {
                let text = format!("{first_part}{gap}{second_part}{suffix}");
                assert_eq!(find(&text).as_deref(), Some(T_SPIN_FUMEN), "{text:?}");
            }
        }
    }
}

#[test]
fn text_around_a_fumen_is_not_taken_for_part_of_it() {
    // The letters of English prose are all valid in a fumen. The third suffix is a second, valid fumen.
    for suffix in [" is my board", "\nfind the spin\nand win", "\nv115@vhAAgH", "\nこれ", ") and more"] {
        // The fumen of version 110 comes first, but version 115 is preferred.
        let text = format!("v110@7eAA4G or {T_SPIN_FUMEN}{suffix}");
        assert_eq!(find(&text).as_deref(), Some(T_SPIN_FUMEN), "{suffix:?}");
    }
}

#[test]
fn the_error_for_a_damaged_fumen_is_about_the_damage_and_not_about_the_prose_after_it() {
    // The first two fumens lack their ends. The third contains a `*`, which is not a character of the format.
    for (text, message_part) in [
        ("v115@HhD8FeC8\nFind the spin.", "cut short"),
        ("v115@bhD8\nZeAgH\nGood luck!", "cut short"),
        ("v115@HhD8\nFeC8CeH8Ae*8JeFLJvhBpoBAAA", "`*`"),
    ] {
        assert!(error_message(&find(text).unwrap()).contains(message_part), "{text:?}");
    }
}
