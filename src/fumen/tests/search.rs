//! Tests of finding a fumen (a string that encodes boards, starting with `v115@`) in links and in prose.

use super::{T_SPIN_FUMEN, error_message};
use crate::fumen::{find, parse_practice_setup};

#[test]
fn a_fumen_is_found_in_a_link() {
    // This form has another version letter, and percent-encodes the `@` and each later `v`.
    let percent_encoded = T_SPIN_FUMEN.replacen("v115@", "m115%40", 1).replace('v', "%76");
    let links =
        [format!("https://example.org/?{T_SPIN_FUMEN}#top"), format!("see x/#?d={percent_encoded}&a=1")];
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
    for suffix in [" is my board", "\nfind the spin\nand win", "\nv115@vhAAgH", "\nこれ", ") and more"] {
        // The fumen of version 110 comes first, but version 115 is preferred.
        let text = format!("v110@7eAA4G or {T_SPIN_FUMEN}{suffix}");
        assert_eq!(find(&text).as_deref(), Some(T_SPIN_FUMEN), "{suffix:?}");
    }
}

#[test]
fn the_error_for_a_damaged_fumen_is_about_the_damage_and_not_about_the_prose_after_it() {
    for (text, message_part) in [
        ("v115@HhD8FeC8\nFind the spin.", "cut short"),
        ("v115@bhD8\nZeAgH\nGood luck!", "cut short"),
        ("v115@HhD8\nFeC8CeH8Ae*8JeFLJvhBpoBAAA", "`*`"),
    ] {
        assert!(error_message(&find(text).unwrap()).contains(message_part), "{text:?}");
    }
}
