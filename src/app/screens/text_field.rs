//! A field in which the player types or pastes one line of text, such as a name or the address of a match.
//!
//! The cursor is always at the end. Backspace removes the last character as a reader sees it (see
//! [`erase_last`]), and Delete empties the field.

use crate::support::text::{
    clusters, count_clusters, erase_last, is_printable_after, printable, push_bounded,
};
use crate::terminal::{KeyCode, KeyEvent, KeyEventKind, Paste};
use crate::view::text_width;

/// The most clusters that a field usually holds. That is plenty for what a guest enters to join a network
/// match: the host's address and the code that lets the guest in.
const MAX_CLUSTERS: usize = 200;
const CURSOR: char = '_';

/// A field that holds at most `CAPACITY` clusters.
pub struct TextField<const CAPACITY: usize = MAX_CLUSTERS> {
    pub text: String,
}

impl<const CAPACITY: usize> TextField<CAPACITY> {
    /// Applies a key to the text. Returns `false` for a key that is not for typing, such as Enter or Esc, so
    /// that the screen can handle it. The release of any key is ignored, and returns `true`.
    pub fn handle_key(&mut self, event: KeyEvent) -> bool {
        if event.kind == KeyEventKind::Release {
            return true;
        }
        if let Some(character) = event.typed_character {
            self.append([character]);
        } else if event.key.code == KeyCode::Backspace {
            erase_last(&mut self.text);
        } else if event.key.code == KeyCode::Delete {
            self.text.clear();
        } else {
            return false;
        }
        true
    }

    /// Appends pasted text. It is trimmed, and any line breaks or tabs inside it become spaces. A paste
    /// that was too long to be read has no text, and is ignored.
    pub fn paste(&mut self, pasted: Paste) {
        if let Paste::Text(text) = pasted {
            let one_line = text.trim().replace(char::is_whitespace, " ");
            self.append(one_line.chars());
        }
    }

    /// Appends text with all its line breaks and unusual characters, which a path may need. It does nothing
    /// if that would make the text too long.
    pub fn append_verbatim(&mut self, text: &str) {
        let joined = format!("{}{text}", self.text);
        if !Self::is_too_long(&joined) {
            self.text = joined;
        }
    }

    fn is_too_long(text: &str) -> bool {
        // A cluster has at least one byte, so the slow count is seldom needed.
        text.len() > CAPACITY && count_clusters(text) > CAPACITY
    }

    /// Appends as many of the characters as fit, leaving out control codes.
    fn append(&mut self, characters: impl IntoIterator<Item = char>) {
        for character in characters {
            if !is_printable_after(&self.text, character) {
                continue;
            }
            push_bounded(&mut self.text, character);
            if Self::is_too_long(&self.text) {
                self.text.pop();
                return;
            }
        }
    }

    /// Returns the text followed by a cursor. If that is wider than `max_columns`, its start is cut off.
    /// A line break is shown as a space, and any other control code as an escape.
    pub fn visible_text(&self, max_columns: usize) -> String {
        let with_cursor = format!("{}{CURSOR}", printable(&self.text.replace('\n', " ")));
        let mut excess_columns = text_width(&with_cursor) - max_columns as i32;
        let is_cut_off = |cluster: &&str| {
            let is_too_wide = excess_columns > 0;
            excess_columns -= text_width(cluster);
            is_too_wide
        };
        clusters(&with_cursor).skip_while(is_cut_off).collect()
    }
}

#[cfg(test)]
mod tests {
    use std::time::Instant;

    use super::*;
    use crate::support::text::tests::{FAMILY, letter_with_marks};

    fn field_with(pasted: &str) -> TextField {
        let mut field = TextField { text: String::new() };
        field.paste(Paste::Text(pasted.to_owned()));
        field
    }

    fn after_backspace(text: &str) -> String {
        let mut field = field_with(text);
        assert_eq!(field.text, text);
        field.handle_key(KeyEvent::tap(KeyCode::Backspace.into(), Instant::now()));
        field.text
    }

    #[test]
    fn backspace_erases_a_whole_accented_letter_syllable_or_emoji() {
        for cluster in ["", "e\u{308}", "か\u{3099}", "\u{1112}\u{1161}\u{11AB}", "🇯🇵", "👍🏽", FAMILY]
        {
            assert_eq!(after_backspace(&cluster.repeat(2)), cluster);
        }
    }

    #[test]
    fn backspace_erases_one_mark_in_a_script_whose_marks_have_their_own_keys() {
        assert_eq!(after_backspace("ที่"), "ที");
        assert_eq!(after_backspace("हिं"), "हि");
        assert_eq!(after_backspace("\u{628}\u{64E}"), "\u{628}");
        assert_eq!(after_backspace("\u{645}\u{6CC}\u{200C}"), "\u{645}");
    }

    #[test]
    fn a_paste_is_limited_by_clusters_and_loses_invisible_characters() {
        assert_eq!(field_with(&"ที่".repeat(MAX_CLUSTERS + 1)).text, "ที่".repeat(MAX_CLUSTERS));
        assert_eq!(field_with(&letter_with_marks(500)).text, letter_with_marks(15));
        assert_eq!(field_with("\u{FEFF}red\u{2060}-\u{200D}fox").text, "red-fox");
    }

    #[test]
    fn a_long_text_is_cut_off_between_clusters() {
        let field = field_with("aहिंที่");
        assert_eq!([5, 4, 3, 1].map(|columns| field.visible_text(columns)), ["aहिंที่_", "हिंที่_", "ที่_", "_"]);
    }
}
