//! Measures text in terminal columns, and replaces the characters that a terminal cannot safely display.

use unicode_width::UnicodeWidthChar;

use crate::support::text::is_control_code;

/// Returns the number of columns that a text takes on screen.
pub fn text_width(text: &str) -> i32 {
    text.chars().map(glyph_width).sum()
}

/// Returns the number of columns that a character takes on screen: 0 for a combining mark, 2 for a wide
/// character such as `日`, and 1 for most others.
#[inline]
pub fn glyph_width(glyph: char) -> i32 {
    // Nearly every character of a frame is in these ranges, so testing them first saves a table lookup.
    let is_common = matches!(glyph, ' '..='·' | '←'..='↓' | '─'..='▟');
    // A control code is displayed as one replacement character.
    if is_common || is_control_code(glyph) {
        return 1;
    }
    glyph.width().unwrap_or(1) as i32
}

/// Returns the first of several wordings of a message that fits in `width` columns, or the last if none
/// does. List them from the longest to the shortest.
pub fn first_that_fits<'a>(wordings: &[&'a str], width: i32) -> &'a str {
    let fitting = wordings.iter().find(|wording| text_width(wording) <= width);
    fitting.or(wordings.last()).copied().unwrap_or_default()
}

/// Returns the character to display for `glyph`, which may come from untrusted text.
///
/// A control code becomes `?`, so that the terminal cannot act on it. Unless `allows_unicode` is set, every
/// other character outside ASCII is replaced too.
#[inline]
pub fn displayable_glyph(glyph: char, allows_unicode: bool) -> char {
    // Terminals disagree on whether a soft hyphen takes a column.
    const SOFT_HYPHEN: char = '\u{AD}';

    let is_printable_ascii = matches!(glyph, ' '..='~');
    if is_printable_ascii {
        glyph
    } else if glyph == SOFT_HYPHEN {
        '-'
    } else if allows_unicode && !is_control_code(glyph) {
        glyph
    } else {
        ascii_substitute(glyph)
    }
}

/// Returns an ASCII lookalike for a character that the views draw with, and `?` for any other.
fn ascii_substitute(glyph: char) -> char {
    match glyph {
        '·' | '…' => '.',
        '─' => '-',
        '│' => '|',
        '┌' | '┐' | '└' | '┘' => '+',
        '█' => '#',
        '▒' => '%',
        '▀' => '"',
        '▁'..='▃' => '_',
        '▄'..='▇' => 'o',
        '←' => '<',
        '→' => '>',
        '↑' => '^',
        '↓' => 'v',
        _ => '?',
    }
}
