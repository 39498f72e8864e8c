//! Checks the solution that a lesson file gives in its `keys` lines, by playing it as a player would.
//!
//! A *lesson* is a puzzle with a board, a queue of pieces and goals to meet. The solution is played in a
//! [`Recording`], which is a running game together with the replay of its inputs so far.

use super::LessonError;
use crate::coach::effect::MoveEffect;
use crate::coach::training::attempt::{AttemptOutcome, AttemptStatus, played_moves};
use crate::coach::training::lesson::Lesson;
use crate::game::Action;
use crate::replay::Recording;
use crate::support::error::LineError;

/// One key press of a solution.
#[derive(Clone, Copy)]
pub struct SolutionKey {
    /// The number of the `keys` line that it is in.
    pub line: usize,
    pub action: Action,
}

/// Fails if an attempt at the lesson would be declared lost before its first move, for example because it
/// has too few pieces to fill the cells that it asks for.
pub fn check_not_lost_at_start(lesson: &Lesson) -> Result<(), LessonError> {
    let status = attempt_status(lesson, &Recording::new(lesson.setup.clone()));
    if status.outcome == AttemptOutcome::Failed {
        return Err(LessonError::Unsolvable { status: status.message });
    }
    Ok(())
}

/// Plays `keys` from the start of the lesson, and returns what each piece did. The last key must solve the
/// lesson. A lesson need not have a solution, so it is no error if there are no keys.
pub fn play_solution(
    lesson: &Lesson,
    keys: &[SolutionKey],
) -> Result<Vec<MoveEffect>, LineError<LessonError>> {
    let Some(last_key) = keys.last() else { return Ok(Vec::new()) };
    let mut recording = Recording::new(lesson.setup.clone());
    let mut status = attempt_status(lesson, &recording);

    for &SolutionKey { line, action } in keys {
        if status.outcome != AttemptOutcome::InProgress {
            return Err(LineError::new(line, LessonError::KeysAfterEnd { status: status.message }));
        }
        // After the lesson's last piece the game goes on with random ones, and a hold would bring in one of
        // those.
        let is_last_piece = recording.game().hold.is_none() && recording.unspawned_queue_length() == Some(0);
        if action == Action::Hold && is_last_piece {
            return Err(LineError::new(line, LessonError::SolutionHoldsLastPiece));
        }
        recording.tap(action);
        // In training, only a hard drop locks a piece.
        if action == Action::HardDrop {
            status = attempt_status(lesson, &recording);
            // Once the queue has run out, the held piece comes out without a key press, as it does for a
            // player.
            recording.take_last_from_hold();
        }
    }

    if status.outcome != AttemptOutcome::Solved {
        let cause =
            LessonError::SolutionFails { status: status.message, shorter_keys: status.suggested_keys };
        return Err(LineError::new(last_key.line, cause));
    }
    Ok(played_moves(&recording.replay))
}

fn attempt_status(lesson: &Lesson, recording: &Recording) -> AttemptStatus {
    lesson.status(recording, &played_moves(&recording.replay))
}
