//! Whether a file that does not read as a replay holds a fumen, or is a replay with a mistake.

use super::search::{find, start_of_fumen};
use crate::replay::{self, VERSION};

pub struct FumenInFile {
    /// The line on which it starts.
    pub line: usize,
    pub fumen: String,
}

/// None for a replay, whatever its comments mention. A line that starts with `#` is a comment in any file.
pub fn find_in_file(text: &str) -> Option<FumenInFile> {
    // Spares a large file without one the look at each line.
    start_of_fumen(text)?;
    if replay::is_replay(text) {
        return None;
    }
    // The header itself may be the mistake.
    let is_like_a_replay = replay::meaningful_lines(text).any(|(_, line)| is_replay_line(line));
    let mut kept = String::new();
    for line in text.lines() {
        if !line.trim_start().starts_with('#') {
            kept.push_str(if is_like_a_replay { before_comment(line) } else { line });
        }
        kept.push('\n');
    }
    let line = 1 + kept[..start_of_fumen(&kept)?].matches('\n').count();
    Some(FumenInFile { line, fumen: find(&kept)? })
}

fn is_replay_line(line: &str) -> bool {
    let names_the_game =
        line.split_whitespace().next().is_some_and(|word| word.eq_ignore_ascii_case("modoki"));
    names_the_game || replay::parse(&format!("modoki replay {VERSION}\n{line}")).is_ok()
}

/// A `#` within a link starts no comment.
fn before_comment(line: &str) -> &str {
    let Some((before, _)) = line.split_once('#') else { return line };
    let word = before.rsplit(char::is_whitespace).next().unwrap_or_default();
    if word.contains("://") { line } else { before }
}
