//! Phrases that the coach, which gives hints and reviews games, uses both to explain what is wrong with a
//! move and to say what a move is good for.

use super::effect::MoveEffect;
use super::surface_cost::MIN_WELL_DEPTH;
use crate::game::Clear;

/// Formats a count with its noun, spelling out the numbers from one to nine: "one hole", "two holes",
/// "12 holes".
pub fn count_in_words(count: u32, singular_noun: &str) -> String {
    const TWO_TO_NINE: [&str; 8] = ["two", "three", "four", "five", "six", "seven", "eight", "nine"];
    match count {
        1 => format!("one {singular_noun}"),
        2..=9 => format!("{} {singular_noun}s", TWO_TO_NINE[count as usize - 2]),
        _ => format!("{count} {singular_noun}s"),
    }
}

/// Puts "a" or "an" before the name of a clear or of a spin, as in "a quad" and "an S-spin double".
pub fn with_article(name: &str) -> String {
    // The names of these letters start with a vowel, and no other word for a clear does.
    let article = if name.starts_with(['I', 'L', 'O', 'S']) { "an" } else { "a" };
    format!("{article} {name}")
}

/// Returns the name of a line clear with its article, such as "a double", or "a perfect clear" if it leaves
/// the board empty.
pub fn describe_clear(clear: &Clear) -> String {
    if clear.is_perfect_clear { "a perfect clear".to_owned() } else { with_article(&clear.title()) }
}

/// Describes how a move repairs the stack, by uncovering or filling empty cells that had a block above them.
/// Returns `None` if it does neither.
pub fn describe_repair(effect: &MoveEffect) -> Option<&'static str> {
    let most_uncovered_in_one_column = effect.uncovered_cells.max_per_column();
    // A gap in one column counts as a well if it is so deep that only an I piece fills it.
    if most_uncovered_in_one_column >= MIN_WELL_DEPTH {
        Some("reopens the well")
    } else if most_uncovered_in_one_column > 0 {
        Some("uncovers a hole")
    } else if effect.covered_cells_filled > 0 {
        Some("fills the gap under an overhang")
    } else {
        None
    }
}
