//! Reads a training lesson from a text file such as this one:
//!
//! ```text
//! modoki lesson 1
//! title A quad
//! say Fill the gap with the O, then stand the I upright with {turn}.
//! queue OI
//! row XXXXXX**X.
//! row XXXXXX**X.
//! row XXXXXXXXX.
//! row XXXXXXXXX.
//! goal quad
//! keys right right drop cw rightmost drop
//! ```
//!
//! The first line names this program, the format and its version. `say` gives the instructions, in which
//! `{turn}` is shown as the player's key for rotating. The `row` lines draw the bottom of the board: `X` is a
//! block, `.` an empty cell, and `*` a *mark*, an empty cell where a piece should go. `goal` is what the
//! player must achieve, here a clear of four lines. `keys` is the author's solution, in which `cw` rotates
//! clockwise and `rightmost` moves to the right wall. A `pieces` line can limit how many pieces are placed.
//!
//! Reading has three steps. First each line is checked on its own and collected in a [`Draft`], a partly read
//! lesson. Then the lines that describe the position, which are the same as in a replay file, are handed to
//! the replay parser. Last, the lesson is checked as a whole, which includes playing its solution
//! (`solution.rs`).

mod draft;
mod error;
mod solution;

pub use error::LessonError;

use super::attempt::{ARBITRARY_SEED, training_setup};
use super::instructions::InstructionPart;
use super::lesson::Lesson;
use crate::game::Setup;
use crate::replay::{self, meaningful_lines};
use crate::support::error::LineError;
use draft::Draft;

/// The version of the format, which the first line of a lesson states.
const VERSION: u64 = 1;
const MAX_LINES: usize = 1000;
const MAX_TITLE_CHARS: usize = 30;
/// The most characters that all `say` lines may have together.
const MAX_INSTRUCTION_CHARS: usize = 300;
const MAX_QUEUE_PIECES: usize = 100;
const MAX_SOLUTION_KEYS: usize = 2000;
/// The first words of the lines that describe the starting position, as they do in a replay.
const POSITION_KEYWORDS: [&str; 5] = ["row", "queue", "hold", "combo", "back-to-back"];
/// The character for a marked cell in a `row` line.
const MARK: char = '*';

/// The contents of a lesson file.
pub struct LessonFile {
    pub title: String,
    pub instructions: Vec<InstructionPart>,
    /// The starting position, the goals and the solution.
    pub lesson: Lesson,
    /// The text that identifies the lesson: all lines except `say` and `keys`, in lower case and without
    /// spaces or comments. The player's results are saved under a hash of it, so they still apply after the
    /// instructions or the solution are edited.
    pub identifying_text: String,
}

/// Returns whether a text starts like a lesson. It may still have mistakes, or be of an unknown version.
pub fn is_lesson(text: &str) -> bool {
    replay::unparsed_version(text, "lesson").is_some()
}

/// Parses and checks a lesson. Letter case is ignored, except in the text that is shown to the player.
pub fn parse(text: &str) -> Result<LessonFile, LineError<LessonError>> {
    // Blank lines and `#` comment lines are skipped, so the header need not be on line 1.
    let mut lines = meaningful_lines(text);
    let header_line = lines.next().map_or(1, |(number, _)| number);
    check_version(text).map_err(|cause| LineError::new(header_line, cause))?;

    let mut draft = Draft::default();
    let mut position_lines = PositionLines::new();
    for (number, line) in lines {
        if number > MAX_LINES {
            return Err(LineError::new(number, LessonError::TooManyLines));
        }
        let trimmed = line.trim();
        let (keyword, rest) = trimmed.split_once(char::is_whitespace).unwrap_or((trimmed, ""));
        draft.add_line(number, keyword, rest.trim()).map_err(|cause| LineError::new(number, cause))?;
        position_lines.add_if_relevant(number, keyword, line);
    }
    draft.finish(header_line, position_lines.parse()?)
}

fn check_version(text: &str) -> Result<(), LessonError> {
    let stated = replay::unparsed_version(text, "lesson").and_then(|word| word.parse::<u64>().ok());
    let Some(version) = stated else { return Err(LessonError::NotALesson) };
    if version > VERSION {
        Err(LessonError::NewerVersion { version })
    } else if version < VERSION {
        // There has never been an older version.
        Err(LessonError::NotALesson)
    } else {
        Ok(())
    }
}

/// The lines of a replay file that has a lesson's position and nothing else.
///
/// Each line stays at its own number and the lines between are empty, so that an error from the replay parser
/// points at the right line of the lesson.
struct PositionLines(Vec<String>);

impl PositionLines {
    fn new() -> PositionLines {
        let mut lines = vec![String::new(); MAX_LINES];
        lines[0] = "modoki replay 1".to_owned();
        PositionLines(lines)
    }

    /// Copies a line of the lesson if it describes the position. `number` is counted from 1.
    fn add_if_relevant(&mut self, number: usize, keyword: &str, line: &str) {
        if keyword.eq_ignore_ascii_case("row") {
            self.0[number - 1] = without_marks(line);
        } else if POSITION_KEYWORDS.iter().any(|known| known.eq_ignore_ascii_case(keyword)) {
            self.0[number - 1] = line.to_owned();
        }
    }

    /// Returns the setup of a training game that starts from the position.
    fn parse(&self) -> Result<Setup, LineError<LessonError>> {
        let replay =
            replay::parse(&self.0.join("\n")).map_err(|error| LineError::new(error.line, error.cause))?;
        // The streak is what the `combo` and `back-to-back` lines give.
        let Setup { rows, queue, hold, streak, .. } = replay.setup;
        // The seed only decides the random pieces after the queue, and a lesson does not depend on those.
        Ok(Setup { queue, hold, streak, ..training_setup(&rows, ARBITRARY_SEED) })
    }
}

/// Replaces the marks in a row with ordinary empty cells, which is how a replay would have the row.
fn without_marks(row: &str) -> String {
    row.replace(MARK, ".")
}
