//! The interface that the training screen uses for every kind of exercise.
//!
//! [`Exercise`] starts attempts, judges them and turns them into entries of the training log. It passes most of
//! that work on to the module for its kind.

use jiff::Timestamp;

use super::clearing::Clearing;
use super::instructions::{Word, parse_instructions};
use super::lesson::Lesson;
use super::opener::OpenerExercise;
use super::trial::{Deal, Standing, Stock, TryState, played_moves};
use super::{combo, finesse};
use crate::engine::Stack;
use crate::game::Setup;
use crate::replay::Recording;
use crate::store::{Entry, TrainingLog, Try, to_the_second};

/// What an exercise trains, with the data that this kind of exercise needs.
pub enum Subject {
    /// Reaching a goal from a fixed position, with a fixed queue of pieces.
    Lesson(Lesson),
    /// Building an opener, which is a known shape for the first pieces of a game.
    Opener(OpenerExercise),
    /// Emptying a board completely.
    PerfectClear(Clearing),
    /// Placing one piece at a time with the fewest key presses.
    Finesse,
    /// Clearing a line with every piece for as long as possible.
    Combo,
}

/// One thing that the player can practise.
pub struct Exercise {
    /// The name that attempts are saved under in the training log. Changing it would lose the player's results.
    pub id: String,
    pub title: String,
    /// The text that tells the player what to do.
    pub words: Vec<Word>,
    pub subject: Subject,
}

impl Exercise {
    /// Creates an exercise whose instructions are part of the program. Panics if a `{key}` placeholder in them
    /// is invalid.
    pub(super) fn new(id: &str, title: &str, instructions: &str, kind: Subject) -> Exercise {
        let instructions = parse_instructions(instructions).expect("built-in instructions are valid");
        Exercise { id: id.to_owned(), title: title.to_owned(), words: instructions, subject: kind }
    }

    /// Sets up the first attempt after the player has chosen the exercise.
    ///
    /// This is the same as [`Exercise::deal`], except for a board to clear that came with its own queue. If that
    /// queue can clear the board, the first attempt uses it.
    pub fn first_deal(&self, seed: u64, log: &TrainingLog) -> Deal {
        if let Subject::PerfectClear(perfect_clear) = &self.subject
            && let Some(setup) = perfect_clear.own_deal()
        {
            return setup.into();
        }
        self.deal(seed, log)
    }

    /// Sets up a new attempt. `seed` decides whatever is random, and `log` tells the finesse exercise which
    /// placements the player needs to practise most.
    pub fn deal(&self, seed: u64, log: &TrainingLog) -> Deal {
        match &self.subject {
            Subject::Lesson(lesson) => lesson.setup.clone().into(),
            Subject::Opener(opener) => opener.new_setup(seed).into(),
            Subject::PerfectClear(perfect_clear) => perfect_clear.deal(seed).into(),
            Subject::Finesse => finesse::new_attempt(seed, log.tries(&self.id)),
            Subject::Combo => combo::new_setup(seed).into(),
        }
    }

    /// Judges the attempt that began with `start` and has been played as far as `recording`. Call it whenever a
    /// piece has just spawned, including the first.
    pub fn standing(&self, start: &Deal, recording: &Recording) -> Standing {
        let game = recording.game();
        let moves = played_moves(&recording.replay);

        // A training game does not end when the stack reaches the top; its board is emptied instead. So a board
        // that is not what the last move left means that this has happened.
        let has_topped_out = moves.last().is_some_and(|last| last.after.stack != Stack::of(&game.board));
        if has_topped_out {
            return Standing::new(TryState::Failed, "The stack has reached the top.");
        }
        match &self.subject {
            Subject::Lesson(lesson) => lesson.status(recording, &moves),
            Subject::Opener(opener) => opener.status(game, &moves),
            Subject::PerfectClear(perfect_clear) => perfect_clear.standing(game),
            Subject::Finesse => finesse::status(start, recording, moves.first()),
            Subject::Combo => combo::status(recording),
        }
    }

    /// Returns the position that the attempt continues from after a piece, if the exercise adds rows to the
    /// board. Only the combo exercise does. `None` means that the current game just goes on.
    pub fn refilled(&self, recording: &Recording) -> Option<Setup> {
        match self.subject {
            Subject::Combo => Some(combo::position_with_rebuilt_walls(recording)),
            Subject::Lesson(_) | Subject::Opener(_) | Subject::PerfectClear(_) | Subject::Finesse => None,
        }
    }

    /// Returns how many of the exercise's pieces the attempt in `recording` has left.
    pub fn stock(&self, recording: &Recording) -> Stock {
        match self.subject {
            Subject::Lesson(_) | Subject::Finesse => {
                recording.undealt().map_or(Stock::Overdrawn, Stock::Left)
            }
            Subject::Opener(_) | Subject::PerfectClear(_) | Subject::Combo => Stock::Endless,
        }
    }

    /// Presses hold for the player if a lesson's queue has run out, so that its last piece comes out of hold in
    /// place of the random piece that the game has spawned. Otherwise this does nothing.
    pub fn take_last_from_hold(&self, recording: &mut Recording) {
        if let Subject::Lesson(_) = self.subject {
            recording.take_last_from_hold();
        }
    }

    /// Returns the entry for the training log of an attempt that has ended or has been given up.
    pub fn entry(&self, start: &Deal, status: &Standing, date: Timestamp) -> Try {
        // A combo that is long enough counts even if the player leaves before it ends.
        let has_reached_combo_goal = status.combo.is_some_and(|length| length >= combo::GOAL_COMBO);
        Try {
            version: Try::VERSION,
            exercise: self.id.clone(),
            date: to_the_second(date),
            solved: status.outcome == TryState::Solved || has_reached_combo_goal,
            place: start.target.map(finesse::placement_id),
            combo: status.combo,
        }
    }
}
