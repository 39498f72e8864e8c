//! Defines [`PlayerName`], the name of a human player.
//!
//! Names come from settings, the command line, replay files and the network. They are written back into
//! line-based files and messages, and shown on the terminal, so only harmless characters are allowed.
//!
//! An older modoki drops most combining marks from a name in a replay or a handshake, and accepts the rest of
//! the name. So names with marks need no new version of those formats.

use std::fmt::{self, Display, Formatter};

use crate::support::text::{
    clusters, display_width, is_control_code, is_mark, is_printable_after, push_bounded,
};

/// The characters that a name may contain besides letters with their marks, digits and spaces.
const ALLOWED_PUNCTUATION: &str = "-_.'";

/// A player's name, which is safe to put in a line of a file, in a network message and on a terminal.
///
/// It may be empty, which means that no name has been chosen.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct PlayerName(String);

/// The error that a caller reports when [`PlayerName::parse`] returns `None`.
#[derive(Debug, thiserror::Error)]
#[error("a name must be made {}", PlayerName::describe_valid_names())]
pub struct InvalidName;

impl PlayerName {
    /// The greatest width of a name in terminal columns. It is what fits in the border of a board.
    pub const MAX_WIDTH: usize = 16;

    /// The greatest length of a name in bytes. It is enough for a Thai name with two marks in every column,
    /// and keeps a handshake far below the limit on the length of a line.
    const MAX_BYTES: usize = 160;

    /// Describes the valid names, as a phrase that completes "a name must be made ...".
    pub fn describe_valid_names() -> String {
        format!("of up to {} letters, digits, spaces and {ALLOWED_PUNCTUATION}", PlayerName::MAX_WIDTH)
    }

    /// Makes a name from any text, by dropping the characters that are not allowed, any extra spaces
    /// (leading, trailing or repeated) and whatever does not fit in [`PlayerName::MAX_WIDTH`] columns. A
    /// letter is kept or dropped together with its marks.
    pub fn new(text: &str) -> PlayerName {
        let mut allowed = String::new();
        for character in text.chars() {
            if is_allowed_after(&allowed, character) {
                push_bounded(&mut allowed, character);
            }
            if allowed.len() > PlayerName::MAX_BYTES {
                break;
            }
        }

        let mut name = String::new();
        for cluster in clusters(&allowed) {
            // The name is measured after a space, as it stands in a border. A mark at its start then needs no
            // column for a placeholder.
            let width = display_width(&format!(" {name}{cluster}")) - 1;
            if width > PlayerName::MAX_WIDTH || name.len() + cluster.len() > PlayerName::MAX_BYTES {
                break;
            }
            name.push_str(cluster);
        }
        PlayerName(name.trim_end().to_owned())
    }

    /// Makes a name like [`PlayerName::new`], but returns `None` if anything but extra spaces would be
    /// dropped.
    pub fn parse(text: &str) -> Option<PlayerName> {
        let name = PlayerName::new(text);
        let has_same_words = name.0.split_whitespace().eq(text.split_whitespace());
        has_same_words.then_some(name)
    }

    /// Works like [`PlayerName::new`], but an empty name becomes "friend", the second player's default name.
    pub fn for_second_player(text: &str) -> PlayerName {
        PlayerName::new(text).or_fallback("friend")
    }

    /// Returns this name or, if it is empty, a name made from `fallback`.
    pub fn or_fallback(&self, fallback: &str) -> PlayerName {
        if self.0.is_empty() { PlayerName::new(fallback) } else { self.clone() }
    }

    /// Returns whether two names are the same, apart from letter case.
    pub fn matches(&self, other: &PlayerName) -> bool {
        self.0.to_lowercase() == other.0.to_lowercase()
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }
}

/// Returns whether `character` may follow `name`, which is the beginning of a name.
fn is_allowed_after(name: &str, character: char) -> bool {
    if character == ' ' {
        return !name.is_empty() && !name.ends_with(' ');
    }
    if character.is_alphanumeric() || ALLOWED_PUNCTUATION.contains(character) {
        return true;
    }
    // What remains are the marks and the joiners, which need a letter to act on.
    let last_base = name.chars().rfind(|&earlier| !is_mark(earlier) && !is_control_code(earlier));
    let is_mark_or_invisible = is_mark(character) || is_control_code(character);
    is_mark_or_invisible && last_base.is_some_and(char::is_alphabetic) && is_printable_after(name, character)
}

impl Display for PlayerName {
    fn fmt(&self, formatter: &mut Formatter) -> fmt::Result {
        formatter.write_str(&self.0)
    }
}

#[cfg(test)]
mod tests {
    use unicode_width::UnicodeWidthChar;

    use super::*;
    use crate::support::text::tests::letter_with_marks;

    #[test]
    fn a_name_keeps_its_marks_and_joiners_and_is_limited_by_its_width() {
        let persian = "\u{639}\u{644}\u{6CC}\u{200C}\u{631}\u{636}\u{627}";
        for text in ["Zoe\u{308}", "น้ำ", "लक्ष्मी", "ශ්\u{200D}රී", "葛\u{E0100}", persian, &"ที่".repeat(16)]
        {
            assert_eq!(PlayerName::parse(text).unwrap().as_str(), text);
        }
    }

    #[test]
    fn a_long_name_is_cut_between_clusters() {
        assert_eq!(PlayerName::new(&"ที่".repeat(17)).as_str(), "ที่".repeat(16));
        assert_eq!(PlayerName::new("abcdefghijklmnoहिं").as_str(), "abcdefghijklmno");
    }

    #[test]
    fn a_mark_or_joiner_is_dropped_unless_it_acts_on_a_letter() {
        assert_eq!(PlayerName::new("\u{301}a\u{200D}b \u{301}é\u{2060}\u{202E}-\u{301}👍🏽").as_str(), "ab é-");
    }

    #[test]
    fn marks_cannot_make_a_name_longer_than_its_limit_in_bytes() {
        // Each letter keeps 15 marks, and then has 31 bytes.
        let name = PlayerName::new(&letter_with_marks(500).repeat(16));
        assert_eq!(name.as_str(), letter_with_marks(15).repeat(5));
    }

    /// An older modoki allows any letters and digits, and counts at least one column for each `char`.
    #[test]
    fn the_longest_names_that_an_older_modoki_allows_are_still_valid() {
        let is_unusual =
            |letter: &char| letter.is_alphanumeric() && (letter.width() == Some(0) || is_mark(*letter));
        for letter in ('\0'..='\u{1FFFF}').filter(is_unusual).chain(['a', '山', '\u{115F}', '\u{1100}']) {
            let count = PlayerName::MAX_WIDTH / letter.width().unwrap().max(1);
            let text = letter.to_string().repeat(count);
            assert_eq!(PlayerName::new(&text).as_str(), text, "{letter:?}");
        }
    }
}
