//! The interface that the training screen uses for every kind of exercise.
//!
//! [`Exercise`] starts attempts, judges them and turns them into entries of the *training log*, which is the
//! player's saved results. It passes most of that work on to the module for its kind.

use jiff::Timestamp;

use super::attempt::{AttemptOutcome, AttemptStart, AttemptStatus, PiecesLeft, played_moves};
use super::course::{CourseDetails, LessonBoard};
use super::glossary::Term;
use super::instructions::{InstructionPart, parse_instructions};
use super::lesson::Lesson;
use super::opener::OpenerExercise;
use super::perfect_clear::PerfectClearExercise;
use super::{combo, finesse};
use crate::engine::Stack;
use crate::game::Setup;
use crate::replay::Recording;
use crate::store::{JsonLinesEntry, TrainingAttempt, TrainingLog, truncate_to_seconds};

/// What an exercise trains, with the data that this kind of exercise needs.
pub enum ExerciseKind {
    /// Reaching a goal from a fixed position, with a fixed queue of pieces.
    Lesson(Lesson),
    /// Building an opener, which is a known shape for the first pieces of a game.
    Opener(OpenerExercise),
    /// Emptying a board completely.
    PerfectClear(PerfectClearExercise),
    /// Placing one piece at a time with the fewest key presses.
    Finesse,
    /// Clearing a line with every piece for as long as possible.
    Combo,
}

/// One thing that the player can practise.
pub struct Exercise {
    /// The name that attempts are saved under in the training log. Changing it would lose the player's
    /// results.
    pub id: String,
    pub title: String,
    /// The sentence that describes the exercise in the list.
    pub summary: &'static str,
    /// The terms that are explained before the instructions.
    pub terms: &'static [Term],
    /// The text that tells the player what to do.
    pub instructions: Vec<InstructionPart>,
    pub kind: ExerciseKind,
    /// This is `None` unless the exercise is a board of the course.
    pub course: Option<CourseDetails>,
    /// In a lesson of two boards, the board that has to be solved before this one.
    pub guided_board: Option<Box<Exercise>>,
}

/// What the player reads about an exercise whose text is part of the program.
#[derive(Clone, Copy)]
pub(super) struct Description<'a> {
    pub title: &'a str,
    pub summary: &'static str,
    pub terms: &'static [Term],
    /// The instructions, in which a name in braces stands for the player's key.
    pub instructions: &'static str,
}

impl Exercise {
    /// Creates an exercise that is not part of the course. Panics if a `{key}` placeholder in its
    /// instructions is invalid.
    pub(super) fn new(id: &str, description: Description, kind: ExerciseKind) -> Exercise {
        Exercise {
            id: id.to_owned(),
            title: description.title.to_owned(),
            summary: description.summary,
            terms: description.terms,
            instructions: parse_instructions(description.instructions)
                .expect("built-in instructions are valid"),
            kind,
            course: None,
            guided_board: None,
        }
    }

    pub fn is_lesson(&self) -> bool {
        matches!(self.kind, ExerciseKind::Lesson(_))
    }

    /// Returns which board of a lesson this is, or `None` if the exercise is not part of the course.
    pub fn lesson_board(&self) -> Option<LessonBoard> {
        self.course.as_ref().map(|details| details.board)
    }

    /// Returns the guided board if the exercise has one, and otherwise the exercise itself.
    pub fn first_board(&self) -> &Exercise {
        self.guided_board.as_deref().unwrap_or(self)
    }

    /// Returns whether an attempt counts as solved even if it used a hint or undo.
    pub fn allows_help(&self) -> bool {
        self.lesson_board() == Some(LessonBoard::Guided)
    }

    /// Returns whether `log` has a solved attempt. For a lesson of the course, this is its check mark.
    pub fn was_ever_solved(&self, log: &TrainingLog) -> bool {
        log.attempts(&self.id).iter().any(|attempt| attempt.solved)
    }

    /// Returns whether this is a lesson of two boards of which only the first has been solved.
    pub fn is_half_done(&self, log: &TrainingLog) -> bool {
        !self.was_ever_solved(log) && self.first_board().was_ever_solved(log)
    }

    /// Sets up the first attempt after the player has chosen the exercise.
    ///
    /// This is the same as [`Exercise::new_attempt`], except in a perfect-clear exercise whose board was
    /// supplied together with a queue of pieces. If those pieces can clear the board, the first attempt uses
    /// them.
    pub fn attempt_preferring_given_queue(&self, seed: u64, log: &TrainingLog) -> AttemptStart {
        if let ExerciseKind::PerfectClear(perfect_clear) = &self.kind
            && let Some(setup) = perfect_clear.given_setup()
        {
            return setup.into();
        }
        self.new_attempt(seed, log)
    }

    /// Sets up a new attempt. `seed` decides whatever is random, and `log` tells the finesse exercise which
    /// placements the player needs to practise most.
    pub fn new_attempt(&self, seed: u64, log: &TrainingLog) -> AttemptStart {
        match &self.kind {
            ExerciseKind::Lesson(lesson) => lesson.setup.clone().into(),
            ExerciseKind::Opener(opener) => opener.new_setup(seed).into(),
            ExerciseKind::PerfectClear(perfect_clear) => perfect_clear.new_setup(seed).into(),
            ExerciseKind::Finesse => finesse::new_attempt(seed, log.attempts(&self.id)),
            ExerciseKind::Combo => combo::new_setup(seed).into(),
        }
    }

    /// Judges the attempt that began with `start` and has been played as far as `recording`. Call it whenever
    /// a piece has just spawned, including the first.
    pub fn status(&self, start: &AttemptStart, recording: &Recording) -> AttemptStatus {
        let game = recording.game();
        let moves = played_moves(&recording.replay);

        // A training game does not end when the stack reaches the top; its board is emptied instead. That has
        // happened if the board differs from the stack that the last move left, which is in `node_after`.
        let has_topped_out =
            moves.last().is_some_and(|last| last.node_after.stack != Stack::from_board(&game.board));
        if has_topped_out {
            return AttemptStatus::new(AttemptOutcome::Failed, "The stack has reached the top.");
        }
        match &self.kind {
            ExerciseKind::Lesson(lesson) => lesson.status(recording, &moves),
            ExerciseKind::Opener(opener) => opener.status(game, &moves),
            ExerciseKind::PerfectClear(perfect_clear) => perfect_clear.status(game),
            ExerciseKind::Finesse => finesse::status(start, recording, moves.first()),
            ExerciseKind::Combo => combo::status(recording),
        }
    }

    /// Returns the position that the attempt continues from after a piece, if the exercise adds blocks to the
    /// board. Only the combo exercise does: it is played in a well between two walls of blocks, and builds
    /// them up again as line clears lower them. `None` means that the current game just goes on.
    pub fn position_after_refill(&self, recording: &Recording) -> Option<Setup> {
        match self.kind {
            ExerciseKind::Combo => Some(combo::position_with_rebuilt_walls(recording)),
            ExerciseKind::Lesson(_)
            | ExerciseKind::Opener(_)
            | ExerciseKind::PerfectClear(_)
            | ExerciseKind::Finesse => None,
        }
    }

    /// Returns how many of the exercise's pieces the attempt in `recording` has left. Lessons and the
    /// finesse exercise have a fixed queue, which is *exceeded* once the game spawns a random piece after it.
    pub fn pieces_left(&self, recording: &Recording) -> PiecesLeft {
        match self.kind {
            ExerciseKind::Lesson(_) | ExerciseKind::Finesse => {
                recording.unspawned_queue_length().map_or(PiecesLeft::PastEndOfQueue, PiecesLeft::Remaining)
            }
            ExerciseKind::Opener(_) | ExerciseKind::PerfectClear(_) | ExerciseKind::Combo => {
                PiecesLeft::Unlimited
            }
        }
    }

    /// Presses hold for the player if a lesson's queue has run out, so that its last piece comes out of hold
    /// in place of the random piece that the game has spawned. Otherwise this does nothing.
    pub fn take_last_from_hold(&self, recording: &mut Recording) {
        if let ExerciseKind::Lesson(_) = self.kind {
            recording.take_last_from_hold();
        }
    }

    /// Returns the entry for the training log of an attempt that has ended or has been given up.
    pub fn log_entry(
        &self,
        start: &AttemptStart,
        status: &AttemptStatus,
        date: Timestamp,
    ) -> TrainingAttempt {
        // A combo that is long enough counts even if the player leaves before it ends.
        let has_reached_combo_goal = status.combo.is_some_and(|length| length >= combo::GOAL_COMBO);
        TrainingAttempt {
            version: TrainingAttempt::VERSION,
            exercise: self.id.clone(),
            date: truncate_to_seconds(date),
            solved: status.outcome == AttemptOutcome::Solved || has_reached_combo_goal,
            // Only the finesse exercise has a target, the placement that the player was asked to reach.
            placement: start.target.map(finesse::placement_id),
            combo: status.combo,
        }
    }
}
