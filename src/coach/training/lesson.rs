//! Judges an attempt at a lesson, which is a training exercise with a fixed board, a fixed queue of pieces
//! and one or more goals. `lesson_file/` reads a lesson from its text.
//!
//! Most goals are something to achieve, such as a T-spin. A *constraint* is a goal that only restricts how
//! the player plays, such as leaving no holes, so it can be met before the first move.

use super::attempt::{AttemptOutcome, AttemptStatus, GoalStatus, outline_cells};
use super::goal::{AttemptProgress, LessonGoal};
use super::perfect_clear::{ALL_MODERN_MOVES, NO_PERFECT_CLEAR_MESSAGE};
use crate::coach::cell_set::CellSet;
use crate::coach::effect::MoveEffect;
use crate::engine::perfect_clear::{Field, MAX_HEIGHT, MAX_TILED_PIECES};
use crate::engine::{Placement, Stack};
use crate::game::{Action, Block, CELLS_PER_PIECE, Game, Setup, WIDTH};
use crate::replay::Recording;
use crate::support::text::count_with_noun;

pub struct Lesson {
    /// The board and the pieces that every attempt starts with.
    pub setup: Setup,
    /// The goals, all of which must be met.
    pub goals: Vec<LessonGoal>,
    /// The *marks*, which are empty cells that are outlined on the board to show where the pieces should go.
    pub marks: CellSet,
    /// The most pieces that an attempt may place.
    pub max_pieces: u32,
    /// The moves of the author's solution. This is empty if the lesson gives none.
    pub solution: Vec<MoveEffect>,
    /// Whether hints move a piece one column at a time. They do if the author's solution never uses the keys
    /// that move a piece straight to a wall, since the player may not have learnt those yet.
    pub hints_use_single_steps: bool,
}

impl Lesson {
    /// Judges the attempt in `recording`. `moves` has one entry for each piece that has been placed so far.
    pub fn status(&self, recording: &Recording, moves: &[MoveEffect]) -> AttemptStatus {
        // A mark disappears when it is filled, and moves down when a line below it is cleared.
        let unfilled_marks = moves.iter().fold(self.marks, |marks, effect| effect.still_empty_cells(marks));
        let finesse_faults = recording.round.first_player().stats.finesse_faults;
        let progress = AttemptProgress { moves, unfilled_marks, finesse_faults };

        let mut status = self.check_goals(recording, &progress);
        status.target_outline = outline_cells(unfilled_marks, Block::GREY).collect();
        status.goals = self.goal_statuses(status.outcome, &progress);
        status
    }

    fn goal_statuses(&self, outcome: AttemptOutcome, progress: &AttemptProgress) -> Vec<GoalStatus> {
        let to_status = |goal: &LessonGoal| {
            // A constraint that holds so far can still be broken by a later piece.
            let is_settled = !goal.is_constraint() || outcome == AttemptOutcome::Solved;
            GoalStatus { description: goal.description(), is_achieved: is_settled && goal.is_met(progress) }
        };
        self.goals.iter().map(to_status).collect()
    }

    /// Returns a sentence that names everything that a successful attempt has achieved.
    fn success_message(&self) -> String {
        let achievements: Vec<String> = self.goals.iter().map(|goal| goal.achievement()).collect();
        format!("You {}.", achievements.join(" and "))
    }

    fn check_goals(&self, recording: &Recording, progress: &AttemptProgress) -> AttemptStatus {
        // A finesse fault cannot be made up for. If the lesson forbids them, the first ends the attempt.
        if self.has_unmet_goal(LessonGoal::Finesse, progress) {
            let mut status =
                AttemptStatus::new(AttemptOutcome::Failed, LessonGoal::Finesse.failure_message(progress));
            let shorter_keys =
                recording.round.first_player().stats.optimal_keys_after_fault.unwrap_or_default();
            // Those are the fewest keys that steer the last piece to the same place. They leave out the drop.
            status.suggested_keys = [shorter_keys, &[Action::HardDrop]].concat();
            return status;
        }

        let pieces_left = self.max_pieces.saturating_sub(progress.moves.len() as u32);
        let first_unmet_goal = self.goals.iter().find(|goal| !goal.is_met(progress));
        // A lesson that has nothing but constraints goes on until its last piece.
        let has_only_constraints = self.goals.iter().all(|goal| goal.is_constraint());
        let may_end_now = pieces_left == 0 || !has_only_constraints;
        if first_unmet_goal.is_none() && may_end_now {
            return AttemptStatus::new(AttemptOutcome::Solved, self.success_message());
        }
        if let Some(unmet_goal) = first_unmet_goal
            && pieces_left == 0
        {
            return AttemptStatus::new(AttemptOutcome::Failed, unmet_goal.failure_message(progress));
        }
        if let Some(reason) = self.reason_for_dead_end(recording.game(), progress, pieces_left) {
            return AttemptStatus::new(AttemptOutcome::Failed, reason);
        }
        self.status_in_progress(progress.moves, pieces_left)
    }

    /// Returns whether `goal` is one of the lesson's goals and is not met yet.
    fn has_unmet_goal(&self, goal: LessonGoal, progress: &AttemptProgress) -> bool {
        self.goals.contains(&goal) && !goal.is_met(progress)
    }

    /// Returns a message for the player if the goals can no longer be met. Only two cases that are quick to
    /// prove are detected, so `None` does not promise that there is a solution.
    fn reason_for_dead_end(
        &self,
        game: &Game,
        progress: &AttemptProgress,
        pieces_left: u32,
    ) -> Option<&'static str> {
        let cells_left = CELLS_PER_PIECE * pieces_left;
        if self.has_unmet_goal(LessonGoal::FillMarks, progress)
            && progress.unfilled_marks.count() > cells_left
        {
            return Some(if progress.moves.is_empty() {
                "There are too few pieces to fill the marked cells."
            } else {
                "That piece missed some marked cells, and too few pieces are left to fill them."
            });
        }
        if self.has_unmet_goal(LessonGoal::PerfectClear, progress)
            && self.is_perfect_clear_impossible(game, pieces_left as usize)
        {
            return Some(NO_PERFECT_CLEAR_MESSAGE);
        }
        None
    }

    /// Returns whether the solver can prove that the remaining pieces cannot empty the board.
    fn is_perfect_clear_impossible(&self, game: &Game, pieces_left: usize) -> bool {
        let stack = Stack::from_board(&game.board);
        let blocks_with_all_pieces = stack.count_blocks() + CELLS_PER_PIECE * pieces_left as u32;
        // The solver is made for up to `MAX_TILED_PIECES` pieces and `MAX_HEIGHT` rows. With more, it could
        // take too long to find a perfect clear, or miss one.
        let has_too_many_pieces = pieces_left > MAX_TILED_PIECES;
        let may_need_too_many_rows = blocks_with_all_pieces > MAX_HEIGHT * WIDTH as u32;
        if has_too_many_pieces || may_need_too_many_rows {
            return false;
        }

        // The solver gets all of the lesson's pieces that are not placed yet, including the held one and the
        // falling one.
        let unplaced_piece_count = self.setup.given_piece_count() - game.pieces_locked as usize;
        let queue = game.upcoming_pieces(unplaced_piece_count);
        let never_stop = || false;
        // Each field is the bottom of the board up to one of the heights that a perfect clear could have.
        // They come lowest first, so each needs more pieces than the one before.
        for field in Field::at_every_height(&stack) {
            if field.pieces_needed() > pieces_left {
                break;
            }
            // Every lesson is played under the modern rules, so a solution may use all that they allow,
            // including hold and 180-degree rotations.
            if ALL_MODERN_MOVES.solve_queue(field, &queue, &never_stop).is_some() {
                return false;
            }
        }
        true
    }

    /// Returns the status of an attempt that goes on, which has a hint if one is known.
    fn status_in_progress(&self, moves: &[MoveEffect], pieces_left: u32) -> AttemptStatus {
        let message = format!("You have {} left.", count_with_noun(pieces_left, "piece"));
        let mut status = AttemptStatus::new(AttemptOutcome::InProgress, message);
        status.hint_placements.extend(self.next_solution_move(moves));
        status
    }

    /// Returns the next placement of the author's solution, or `None` if the player has departed from it.
    fn next_solution_move(&self, moves: &[MoveEffect]) -> Option<Placement> {
        let has_departed =
            moves.iter().zip(&self.solution).any(|(played, wanted)| played.cells != wanted.cells);
        if has_departed {
            return None;
        }
        self.solution.get(moves.len()).map(|next| next.placement)
    }
}
