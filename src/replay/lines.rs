//! Splits the text of a replay file into lines and words, and recognises its first line.
//!
//! A `#` starts a comment that runs to the end of the line. The first line that is not blank or a comment
//! names this program, the format and its version, as in `modoki replay 1`. Lesson files, which describe
//! training exercises, follow the same conventions and start with `modoki lesson 1`.

use std::str::SplitWhitespace;

/// Returns the lines that are neither blank nor only a comment, each with its number, counted from 1.
pub fn meaningful_lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let numbered_lines = (1..).zip(text.lines());
    numbered_lines.filter(|(_, line)| {
        let content = line.trim_start();
        !content.is_empty() && !content.starts_with('#')
    })
}

pub(super) fn words_before_comment(line: &str) -> SplitWhitespace<'_> {
    let content = line.split_once('#').map_or(line, |(content, _comment)| content);
    content.split_whitespace()
}

/// Returns the word `VERSION` of a text whose first line is `modoki FORMAT VERSION`, or an empty string if
/// that line ends after the format. Returns `None` if the text is not of the given format.
pub fn unparsed_version<'a>(text: &'a str, format: &str) -> Option<&'a str> {
    let (_, first_line) = meaningful_lines(text).next()?;
    let mut words = words_before_comment(first_line);
    let program_word = words.next()?;
    let format_word = words.next()?;
    if !program_word.eq_ignore_ascii_case("modoki") || !format_word.eq_ignore_ascii_case(format) {
        return None;
    }
    Some(words.next().unwrap_or_default())
}

/// Returns the format version that a replay declares. Returns `None` unless the first line starts with
/// `modoki replay` and a whole number.
pub fn stated_version(text: &str) -> Option<u64> {
    unparsed_version(text, "replay")?.parse().ok()
}

/// Returns whether the first line starts with `modoki replay` and a whole number. That number need not be a
/// version that this program can read, and the rest of the text is not checked.
pub fn is_replay(text: &str) -> bool {
    stated_version(text).is_some()
}
