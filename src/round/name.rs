//! What a player is called.

use std::fmt::{self, Display, Formatter};

use unicode_width::UnicodeWidthChar;

/// Safe in a line of a file, in a message and on a terminal, wherever it came from. It may be empty.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Name(String);

impl Name {
    /// In columns, which a board's wall has room for.
    pub const LONGEST: usize = 16;

    pub fn rule() -> String {
        format!("of up to {} letters, digits, spaces and -_.'", Name::LONGEST)
    }

    pub fn refusal() -> String {
        format!("a name is made {}", Name::rule())
    }

    /// Keeps letters, digits, single spaces and `-_.'`, as far as they fit.
    pub fn new(text: &str) -> Name {
        let (mut name, mut columns) = (String::new(), 0);
        for glyph in text.chars().filter(|&glyph| glyph.is_alphanumeric() || " -_.'".contains(glyph)) {
            if glyph == ' ' && (name.is_empty() || name.ends_with(' ')) {
                continue;
            }
            columns += glyph.width().unwrap_or(1).max(1);
            if columns > Name::LONGEST {
                break;
            }
            name.push(glyph);
        }
        Name(name.trim_end().to_owned())
    }

    /// None if more than spare spaces would be lost.
    pub fn exactly(text: &str) -> Option<Name> {
        Some(Name::new(text))
            .filter(|name| name.0.split(' ').filter(|word| !word.is_empty()).eq(text.split_whitespace()))
    }

    /// For the other player, who is called something even if nothing is left of the text.
    pub fn of_friend(text: &str) -> Name {
        Name::new(text).or("friend")
    }

    pub fn or(&self, fallback: &str) -> Name {
        if self.0.is_empty() { Name::new(fallback) } else { self.clone() }
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl Display for Name {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        out.pad(&self.0)
    }
}
