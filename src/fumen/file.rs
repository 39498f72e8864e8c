//! Finds a fumen (a string that encodes boards, such as `v115@vhAAgH`) in the text of a file.
//!
//! Commands accept a file that holds either a replay (this program's text format for a recorded game) or a
//! fumen. They try it as a replay first, and look for a fumen if that fails. But a replay with a mistake in
//! it may mention a fumen in a comment. The user then wants to hear about the mistake, so fumens in comments
//! must not be found.

use super::search::{find as extract_fumen, find_start as find_fumen_start};
use crate::replay;

/// A fumen that was found in a file.
pub struct FumenInFile {
    /// The number of the line on which the fumen starts, counted from 1.
    pub line: usize,
    pub fumen: String,
}

/// Finds the fumen in a file, outside its comments. Returns `None` if there is none, or if the file starts
/// like a replay.
pub fn find_in_file(text: &str) -> Option<FumenInFile> {
    // This quick check saves parsing every line of a large file that has no fumen at all.
    let may_hold_fumen = find_fumen_start(text).is_some();
    if !may_hold_fumen || replay::is_replay(text) {
        return None;
    }
    let uncommented = without_comments(text);
    let start = find_fumen_start(&uncommented)?;
    let line = 1 + uncommented[..start].matches('\n').count();
    Some(FumenInFile { line, fumen: extract_fumen(&uncommented)? })
}

/// Removes the comments from a file, and keeps its line breaks so that line numbers stay the same.
///
/// A line that starts with `#` is a comment in any file. A `#` later in a line only starts one if the file
/// seems to be a replay whose first line is wrong or missing.
fn without_comments(text: &str) -> String {
    let mut non_blank_non_comment_lines = replay::meaningful_lines(text);
    let resembles_replay = non_blank_non_comment_lines.any(|(_line_number, line)| is_replay_line(line));
    let mut uncommented = String::new();
    for line in text.lines() {
        let is_comment_line = line.trim_start().starts_with('#');
        if !is_comment_line {
            uncommented.push_str(if resembles_replay { without_trailing_comment(line) } else { line });
        }
        uncommented.push('\n');
    }
    uncommented
}

/// Returns whether a line is valid in a replay, or looks like an attempt at a replay's first line.
fn is_replay_line(line: &str) -> bool {
    // A replay's first line is `modoki replay VERSION`, after the name of this program.
    let first_word = line.split_whitespace().next().unwrap_or_default();
    if first_word.eq_ignore_ascii_case("modoki") {
        return true;
    }
    let replay_of_only_this_line = format!("modoki replay {}\n{line}", replay::FORMAT_VERSION);
    replay::parse(&replay_of_only_this_line).is_ok()
}

/// Cuts a line off at its first `#`, unless that is part of a URL, where a fumen may follow it.
fn without_trailing_comment(line: &str) -> &str {
    let Some((before_hash, _)) = line.split_once('#') else { return line };
    let word_before_hash = before_hash.rsplit(char::is_whitespace).next().unwrap_or_default();
    let is_in_url = word_before_hash.contains("://");
    if is_in_url { line } else { before_hash }
}
