//! Makes untrusted text, such as the contents of a file or another player's name, safe to print.
//!
//! A terminal obeys the control codes that it is sent, so such text could otherwise clear the screen, move
//! the cursor or disguise a message.

/// The number of characters after which [`quoted`] cuts a word short.
const MAX_QUOTED_CHARS: usize = 40;

/// Returns whether a character is a control code, or one of the common zero-width and text-direction
/// characters, which can hide or reorder text.
///
/// This does not cover every invisible character. The word joiner (U+2060), the byte order mark (U+FEFF) and
/// the Arabic letter mark (U+061C), for example, are not included.
pub fn is_control_code(character: char) -> bool {
    let is_zero_width = matches!(character, '\u{200B}'..='\u{200F}');
    let changes_text_direction = matches!(character, '\u{202A}'..='\u{202E}' | '\u{2066}'..='\u{2069}');
    character.is_control() || is_zero_width || changes_text_direction
}

/// Returns `text` with each control code (see [`is_control_code`]) replaced by an escape such as `\u{1b}`.
pub fn printable(text: &str) -> String {
    let mut escaped = String::with_capacity(text.len());
    for character in text.chars() {
        if is_control_code(character) {
            escaped.extend(character.escape_default());
        } else {
            escaped.push(character);
        }
    }
    escaped
}

/// Puts a word from the user's input between backticks, for use in an error message. Control codes are
/// escaped, and a long word is cut short with `...`.
pub fn quoted(word: &str) -> String {
    let shown: String = word.chars().take(MAX_QUOTED_CHARS).collect();
    let ellipsis = if shown.len() < word.len() { "..." } else { "" };
    format!("`{}{ellipsis}`", printable(&shown))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn control_codes_are_escaped_and_letters_are_not() {
        assert_eq!(printable("a\x1b[2J\u{9b}\u{202e}é"), r"a\u{1b}[2J\u{9b}\u{202e}é");
    }
}
