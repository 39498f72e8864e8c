//! The goals that a training lesson can set: how each is written in a lesson file, how it is described to the
//! player, and how it is checked.

use std::str::FromStr;

use crate::coach::cell_set::CellSet;
use crate::coach::effect::MoveEffect;
use crate::game::{HEIGHT, QUAD_LINES, Spin};
use crate::support::text::{NumberError, count_with_noun, parse_number_in_range, quoted};

/// The names of the T-spins that clear one, two and three lines.
const T_SPIN_NAMES: [&str; 3] = ["single", "double", "triple"];
/// The most lines, and the longest combo, that a goal may ask for.
const MAX_COUNT: u32 = 100;

/// One of the things that an attempt at a lesson must do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LessonGoal {
    /// Fill every *mark*, which is an empty cell that the lesson highlights on the board.
    FillMarks,
    /// Clear at least this many lines in total.
    Lines(u32),
    /// Clear four lines with one piece.
    Quad,
    /// Clear at least this many lines with one T-spin. A mini T-spin does not count.
    TSpin { lines: u32 },
    /// Reach a combo of this length. The second line clear in a row is combo 1.
    Combo(u32),
    /// Empty the board.
    PerfectClear,
    /// End with no holes, which are empty cells that have a block above them.
    NoHoles,
    /// End with a stack that is at most this many rows high.
    MaxHeight(u32),
    /// Place every piece with the fewest possible key presses.
    Finesse,
}

/// What an attempt has done so far, which its goals are checked against.
pub struct AttemptProgress<'a> {
    /// What each piece did, in order.
    pub moves: &'a [MoveEffect],
    /// The marked cells that are still empty.
    pub unfilled_marks: CellSet,
    /// The number of key presses beyond the fewest that would have made the same placements.
    pub finesse_faults: u32,
}

/// A mistake in the value of a `goal` line.
#[derive(Debug, thiserror::Error)]
pub enum ParseGoalError {
    #[error(
        "unknown goal {}: use `fill`, `lines N`, `quad`, `spin single`, `spin double`, `spin triple`, \
         `combo N`, `perfect`, `clean`, `height N` or `finesse`",
        quoted(.text)
    )]
    Unknown { text: String },
    #[error(transparent)]
    InvalidNumber(#[from] NumberError),
}

impl FromStr for LessonGoal {
    type Err = ParseGoalError;

    /// Parses the value of a `goal` line in a lesson file, ignoring letter case.
    fn from_str(text: &str) -> Result<LessonGoal, ParseGoalError> {
        let parse_number =
            |word: &str, max: u32| parse_number_in_range("the number of a goal", word, 1..=max);
        let lowercase = text.to_ascii_lowercase();
        let words: Vec<&str> = lowercase.split_whitespace().collect();
        let goal = match words[..] {
            ["fill"] => LessonGoal::FillMarks,
            ["lines", count] => LessonGoal::Lines(parse_number(count, MAX_COUNT)?),
            ["quad"] => LessonGoal::Quad,
            ["spin", "single"] => LessonGoal::TSpin { lines: 1 },
            ["spin", "double"] => LessonGoal::TSpin { lines: 2 },
            ["spin", "triple"] => LessonGoal::TSpin { lines: 3 },
            ["combo", length] => LessonGoal::Combo(parse_number(length, MAX_COUNT)?),
            ["perfect"] => LessonGoal::PerfectClear,
            ["clean"] => LessonGoal::NoHoles,
            ["height", rows] => LessonGoal::MaxHeight(parse_number(rows, HEIGHT as u32)?),
            ["finesse"] => LessonGoal::Finesse,
            _ => return Err(ParseGoalError::Unknown { text: text.to_owned() }),
        };
        Ok(goal)
    }
}

impl LessonGoal {
    /// Returns whether this goal only restricts how the player plays, rather than asking for something to be
    /// achieved. A lesson normally ends as soon as all its goals are met. Constraints can hold before the
    /// first move, so a lesson that has nothing else goes on until its last piece.
    pub fn is_constraint(self) -> bool {
        match self {
            LessonGoal::NoHoles | LessonGoal::MaxHeight(_) | LessonGoal::Finesse => true,
            LessonGoal::FillMarks
            | LessonGoal::Lines(_)
            | LessonGoal::Quad
            | LessonGoal::TSpin { .. }
            | LessonGoal::Combo(_)
            | LessonGoal::PerfectClear => false,
        }
    }

    /// Returns the goal as an instruction to the player, such as "clear 2 lines".
    pub fn description(self) -> String {
        match self {
            LessonGoal::FillMarks => "fill the marked cells".to_owned(),
            LessonGoal::Lines(lines) => format!("clear {}", count_with_noun(lines, "line")),
            LessonGoal::Quad => "make a quad".to_owned(),
            LessonGoal::TSpin { lines } => format!("make a T-spin {}", t_spin_name(lines)),
            LessonGoal::Combo(length) => format!("reach combo {length}"),
            LessonGoal::PerfectClear => "empty the board".to_owned(),
            LessonGoal::NoHoles => "leave no holes".to_owned(),
            LessonGoal::MaxHeight(rows) => format!("end at most {} high", count_with_noun(rows, "row")),
            LessonGoal::Finesse => "use the fewest keys".to_owned(),
        }
    }

    /// Returns what a player who has met the goal did, in words that follow "You".
    pub fn achievement(self) -> String {
        match self {
            LessonGoal::FillMarks => "filled every marked cell".to_owned(),
            LessonGoal::Lines(lines) => format!("cleared {}", count_with_noun(lines, "line")),
            LessonGoal::Quad => "made a quad".to_owned(),
            LessonGoal::TSpin { lines } => format!("made a T-spin {}", t_spin_name(lines)),
            LessonGoal::Combo(length) => format!("reached combo {length}"),
            LessonGoal::PerfectClear => "made a perfect clear".to_owned(),
            LessonGoal::NoHoles => "left no holes".to_owned(),
            LessonGoal::MaxHeight(_) => "kept the stack low".to_owned(),
            LessonGoal::Finesse => "wasted no keys".to_owned(),
        }
    }

    /// Returns whether the attempt meets this goal as it stands.
    pub fn is_met(self, progress: &AttemptProgress) -> bool {
        let mut clears = progress.moves.iter().map(|effect| effect.clear);
        match self {
            LessonGoal::FillMarks => progress.unfilled_marks.count() == 0,
            LessonGoal::Lines(lines) => progress.lines_cleared() >= lines,
            LessonGoal::Quad => clears.any(|clear| clear.lines >= QUAD_LINES),
            LessonGoal::TSpin { lines } => {
                clears.any(|clear| clear.spin == Spin::Full && clear.lines >= lines)
            }
            LessonGoal::Combo(length) => progress.longest_combo() >= length,
            LessonGoal::PerfectClear => clears.any(|clear| clear.is_perfect_clear),
            LessonGoal::NoHoles => progress.holes() == 0,
            LessonGoal::MaxHeight(rows) => progress.stack_height() <= rows,
            LessonGoal::Finesse => progress.finesse_faults == 0,
        }
    }

    /// Returns a message that tells the player why the attempt does not meet this goal.
    pub fn failure_message(self, progress: &AttemptProgress) -> String {
        match self {
            LessonGoal::FillMarks => {
                format!("{} still empty.", count_with_verb(progress.unfilled_marks.count(), "marked cell"))
            }
            LessonGoal::Lines(lines) => {
                let cleared = count_with_noun(progress.lines_cleared(), "line");
                format!("You cleared {cleared}, and the goal is {lines}.")
            }
            LessonGoal::Quad => "For a quad, one piece must clear four lines at once.".to_owned(),
            LessonGoal::TSpin { lines } => {
                let name = t_spin_name(lines);
                format!("For a T-spin {name}, the T's last move must be to rotate into its gap.")
            }
            LessonGoal::Combo(length) => {
                format!("Your combo reached {}, and the goal is {length}.", progress.longest_combo())
            }
            LessonGoal::PerfectClear => "Some blocks are still on the board.".to_owned(),
            LessonGoal::NoHoles => format!("That leaves {}.", count_with_noun(progress.holes(), "hole")),
            LessonGoal::MaxHeight(rows) => {
                format!("The stack is {} rows high, and the limit is {rows}.", progress.stack_height())
            }
            // The screen shows the shorter sequence of keys after this message.
            LessonGoal::Finesse => "There is a shorter way:".to_owned(),
        }
    }
}

impl AttemptProgress<'_> {
    fn lines_cleared(&self) -> u32 {
        self.moves.iter().map(|effect| effect.clear.lines).sum()
    }

    fn longest_combo(&self) -> u32 {
        self.moves.iter().map(|effect| effect.clear.combo).max().unwrap_or(0)
    }

    /// Returns the number of holes after the last move, or 0 before the first.
    fn holes(&self) -> u32 {
        self.moves.last().map_or(0, |last| last.node_after.stack.count_covered_cells())
    }

    /// Returns the height of the stack in rows after the last move, or 0 before the first.
    fn stack_height(&self) -> u32 {
        self.moves.last().map_or(0, |last| last.node_after.stack.height as u32)
    }
}

fn t_spin_name(lines: u32) -> &'static str {
    T_SPIN_NAMES[lines as usize - 1]
}

/// Returns the start of a sentence, such as "1 cell is" or "2 cells are".
fn count_with_verb(count: u32, noun: &str) -> String {
    let verb = if count == 1 { "is" } else { "are" };
    format!("{} {verb}", count_with_noun(count, noun))
}
