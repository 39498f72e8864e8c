//! Makes training exercises from the player's own material: a lesson file, a replay, a board or a fumen.
//!
//! A lesson file is a text file with a board, a queue of pieces, goals, instructions and a solution.
//!
//! A fumen is a series of board diagrams, called pages, in the format that players of falling-block games
//! share. It can describe a board to clear, or an opener, which is a shape to build from the first pieces of
//! a game.

use super::exercise::{Description, Exercise, ExerciseKind};
use super::fumen_opener::{OpenerError, read_opener};
use super::glossary::Term;
use super::lesson_file::{self, LessonError};
use super::perfect_clear::{PerfectClearExercise, UnclearableBoard};
use crate::fumen::{FumenDocument, FumenError};
use crate::game::Setup;
use crate::replay::{self, ParseError};
use crate::support::error::LineError;
use crate::support::text::checksum;

/// The reason why the player's file or fumen cannot be an exercise.
#[derive(Debug, thiserror::Error)]
pub enum ExerciseError {
    #[error(transparent)]
    InvalidLesson(#[from] LessonError),
    #[error(transparent)]
    InvalidReplay(#[from] ParseError),
    #[error(transparent)]
    InvalidFumen(#[from] FumenError),
    #[error(transparent)]
    InvalidOpener(#[from] OpenerError),
    #[error(transparent)]
    UnclearableBoard(#[from] UnclearableBoard),
}

/// Returns the id of a custom exercise. It depends only on the content, so that the player's results still
/// apply after the file has been renamed or moved.
fn custom_id(content: &str) -> String {
    format!("own-{}", checksum(content))
}

impl Exercise {
    /// Makes an exercise from the text of a file. A replay gives a perfect clear of the board that it ends
    /// with, and any other text is read as a lesson.
    pub fn from_file(text: &str) -> Result<Exercise, LineError<ExerciseError>> {
        if !replay::is_replay(text) {
            return Exercise::from_lesson(text).map_err(|error| LineError::new(error.line, error.cause));
        }
        let replay = replay::parse(text).map_err(|error| LineError::new(error.line, error.cause))?;
        // The exercise chooses its own seed for each attempt.
        let unused_seed = 0;
        let final_position = replay.play_to_end().first_player().game.to_practice_setup(unused_seed);
        // No single line is at fault if the final board cannot be cleared, so the error points at the end.
        let last_line = text.lines().count();
        Exercise::from_board(&final_position).map_err(|cause| LineError::new(last_line, cause))
    }

    /// Makes an exercise from the text of a lesson file.
    pub(super) fn from_lesson(text: &str) -> Result<Exercise, LineError<LessonError>> {
        let file = lesson_file::parse(text)?;
        Ok(Exercise {
            // `identifying_text` is the file's text without its instructions, solution, comments and spaces,
            // so editing those keeps the id.
            id: custom_id(&file.identifying_text),
            title: file.title,
            summary: "This lesson comes from your own file.",
            terms: &[],
            instructions: file.instructions,
            kind: ExerciseKind::Lesson(file.lesson),
            course: None,
            guided_board: None,
        })
    }

    /// Makes an exercise from an encoded fumen. Several pages are an opener, and a single page is a board to
    /// clear. If that board cannot be cleared, it may still be the drawing of an opener.
    pub fn from_fumen(fumen: &str) -> Result<Exercise, ExerciseError> {
        let document = FumenDocument::parse(fumen)?;
        if document.page_count > 1 {
            return Ok(Exercise::from_opener_fumen(fumen, &document)?);
        }

        let page = document.page(0);
        let board_error = match Exercise::from_board(&page.to_practice_setup()?) {
            Ok(exercise) => return Ok(exercise),
            Err(error) => error,
        };
        // A page with a piece in play shows a position, not a finished shape.
        if page.piece.is_none()
            && let Ok(exercise) = Exercise::from_opener_fumen(fumen, &document)
        {
            return Ok(exercise);
        }
        Err(board_error.into())
    }

    /// Makes an opener exercise from `document`, which is the decoded form of `fumen`.
    fn from_opener_fumen(fumen: &str, document: &FumenDocument) -> Result<Exercise, OpenerError> {
        let opener = read_opener(document)?;
        let description = Description {
            title: "Your opener",
            summary: "Learn to build the shape that you supplied.",
            terms: &[Term::Opener],
            instructions: "Put each piece on the cells with its letter. If its cells are not ready yet, hold \
                           it with {hold}.",
        };
        Ok(Exercise::new(&custom_id(fumen), description, ExerciseKind::Opener(opener)))
    }

    /// Makes an exercise whose task is to empty the board of `position`.
    pub fn from_board(position: &Setup) -> Result<Exercise, UnclearableBoard> {
        let perfect_clear = PerfectClearExercise::from_position(position)?;
        let id = custom_id(&perfect_clear.board_as_text());
        let description = Description {
            title: "From your board",
            summary: "Empty the board that you supplied.",
            terms: &[Term::PerfectClear],
            instructions: "Make a perfect clear. The pieces that you get here can always do it.",
        };
        Ok(Exercise::new(&id, description, ExerciseKind::PerfectClear(perfect_clear)))
    }
}
