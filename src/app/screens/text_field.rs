//! A field in which the player types or pastes one line of text, such as a name or the address of a match.
//!
//! The cursor is always at the end. Backspace removes the last character, and Delete empties the field.

use crate::support::text::is_control_code;
use crate::terminal::{KeyCode, KeyEvent, KeyEventKind, Paste};
use crate::view::text_width;

/// The most characters that a field holds. That is plenty for the longest input, which is what a guest enters
/// to join a network match: the host's address and the code that lets the guest in.
const MAX_CHARS: usize = 200;
const CURSOR: char = '_';

pub struct TextField {
    pub text: String,
}

impl TextField {
    /// Applies a key to the text. Returns `false` for a key that is not for typing, such as Enter or Esc, so
    /// that the screen can handle it. The release of any key is ignored, and returns `true`.
    pub fn handle_key(&mut self, event: KeyEvent) -> bool {
        if event.kind == KeyEventKind::Release {
            return true;
        }
        if let Some(character) = event.typed_character {
            self.append([character]);
        } else if event.key.code == KeyCode::Backspace {
            self.text.pop();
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

    /// Appends as many of the characters as fit, leaving out control codes.
    fn append(&mut self, characters: impl IntoIterator<Item = char>) {
        let free_chars = MAX_CHARS.saturating_sub(self.text.chars().count());
        let printable = characters.into_iter().filter(|&character| !is_control_code(character));
        self.text.extend(printable.take(free_chars));
    }

    /// Returns the text followed by a cursor. If that is wider than `max_columns`, its start is cut off.
    pub fn visible_text(&self, max_columns: usize) -> String {
        let with_cursor = format!("{}{CURSOR}", self.text);
        let mut endings = with_cursor.char_indices().map(|(start, _)| &with_cursor[start..]);
        endings.find(|ending| text_width(ending) as usize <= max_columns).unwrap_or_default().to_owned()
    }
}
