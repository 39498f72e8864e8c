//! Defines [`PlayerName`], the name of a human player.
//!
//! Names come from settings, the command line, replay files and the network. They are written back into
//! line-based files and messages, and shown on the terminal, so only harmless characters are allowed.

use std::fmt::{self, Display, Formatter};

use unicode_width::UnicodeWidthChar;

/// The characters that a name may contain besides letters, digits and spaces.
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

    /// Describes the valid names, as a phrase that completes "a name must be made ...".
    pub fn describe_valid_names() -> String {
        format!("of up to {} letters, digits, spaces and {ALLOWED_PUNCTUATION}", PlayerName::MAX_WIDTH)
    }

    /// Makes a name from any text, by dropping the characters that are not allowed, any extra spaces
    /// (leading, trailing or repeated) and whatever does not fit in [`PlayerName::MAX_WIDTH`] columns.
    pub fn new(text: &str) -> PlayerName {
        let mut name = String::new();
        let mut columns = 0;
        for character in text.chars().filter(|&character| is_allowed(character)) {
            let is_extra_space = character == ' ' && (name.is_empty() || name.ends_with(' '));
            if is_extra_space {
                continue;
            }
            // A zero-width character counts as one column, so that a name's length is limited too.
            columns += character.width().unwrap_or(1).max(1);
            if columns > PlayerName::MAX_WIDTH {
                break;
            }
            name.push(character);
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

    pub fn as_str(&self) -> &str {
        &self.0
    }
}

fn is_allowed(character: char) -> bool {
    character.is_alphanumeric() || character == ' ' || ALLOWED_PUNCTUATION.contains(character)
}

impl Display for PlayerName {
    fn fmt(&self, formatter: &mut Formatter) -> fmt::Result {
        formatter.pad(&self.0)
    }
}
