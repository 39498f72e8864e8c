//! One attempt at a training exercise: the game in which it is played, its keys, undo, hints and its result.
//!
//! After each piece the [`Exercise`] judges the attempt, which is then in progress, solved or failed. The
//! result is saved once, when the attempt first ends or is given up. Undo and hints are *help*. Only what
//! the player achieved before their first help is saved, so solving an attempt with help does not count.
//! The exception is the first board of a lesson that has two, where help is free.
//!
//! Two kinds of exercise need special care. In an *opener* (a known shape to build from the first pieces),
//! the outline of the shape fades as the player learns it. In *finesse* (placing a piece with the fewest
//! keys), each attempt is a single piece, and the next attempt follows without a pause.
//!
//! A *lesson* is an exercise with a fixed board and queue, and the *combo* exercise asks for a long combo in
//! an endless well. The *outline* marks the cells that the player is to fill, and the [`TrainingLog`] holds
//! the results of all earlier attempts.

use std::time::Instant;

use jiff::Timestamp;

use crate::app::App;
use crate::app::live::{ClockStart, LiveRound, RoundOptions};
use crate::coach::training::{
    AttemptOutcome, AttemptStart, AttemptStatus, Exercise, ExerciseKind, Guidance, PiecesLeft,
};
use crate::config::Command;
use crate::engine::{Placement, ShapeTable};
use crate::game::Action;
use crate::replay::{Recording, Replay};
use crate::store::{DiskJob, TrainingAttempt, TrainingLog};
use crate::terminal::{KeyCode, KeyEvent};

/// The key that goes on to the next lesson when Enter would repeat this one.
const SKIP_KEY: KeyCode = KeyCode::Char('n');
pub const SKIP_KEY_NAME: &str = "n";

/// What the training screen is to do after the attempt has handled a key.
pub enum AttemptAction {
    Stay,
    /// Go on to the lesson's second board if this was its first, and otherwise to the next lesson.
    NextBoard,
    /// Change to the other board of the same lesson.
    SwitchBoard,
    BackToList,
    Quit,
}

/// The attempt as it was when a piece spawned. Undo goes back to one of these.
#[derive(Clone)]
struct UndoPoint {
    /// The starting position and the inputs so far, from which the game is rebuilt.
    replay: Replay,
    status: AttemptStatus,
}

pub struct Attempt {
    /// The game in which the attempt is played, with its clock and the recording of its inputs.
    pub live_round: LiveRound,
    /// The exercise's judgement after the last piece, with the message and the outline to show.
    pub status: AttemptStatus,
    /// In the finesse exercise, how the previous attempt ended. Its message is shown during this one.
    pub previous_result: Option<AttemptStatus>,
    /// How much is shown of the outline. [`Guidance::Colours`] is the most: every cell, in the colour of its
    /// piece.
    pub guidance: Guidance,
    /// Whether the next placement of a solution is shown.
    pub is_hint_shown: bool,
    /// The status just before the first undo or hint. It is `None` if the player has used neither, or if the
    /// exercise allows them.
    status_before_help: Option<AttemptStatus>,
    /// The board and the pieces that the attempt began with, from which it can be repeated.
    start: AttemptStart,
    /// One point for each piece that has been placed, and one for the current piece if the attempt is in
    /// progress. It is never empty.
    undo_points: Vec<UndoPoint>,
    /// Whether the attempt's result has yet to be saved.
    needs_saving: bool,
}

fn start_game(recording: Recording, app: &mut App) -> LiveRound {
    // These options differ from those of normal play. A training game is not listed among the saved games,
    // and never needs to pause, because its pieces do not fall.
    let options = RoundOptions {
        clock_start: ClockStart::Immediately,
        is_saved: false,
        can_pause: false,
        ..RoundOptions::NORMAL_GAME
    };
    let mut live_round = LiveRound::new(recording, options, app);
    live_round.start(Instant::now(), app);
    live_round
}

impl Attempt {
    /// Starts the first attempt after the player has chosen `exercise`. `log` has all earlier results.
    pub fn first(exercise: &Exercise, log: &TrainingLog, app: &mut App) -> Attempt {
        let seed = rand::random();
        Attempt::new(exercise.attempt_preferring_given_queue(seed, log), exercise, log, app)
    }

    fn new(start: AttemptStart, exercise: &Exercise, log: &TrainingLog, app: &mut App) -> Attempt {
        // The player's handling settings, such as DAS, apply in training too.
        let recording = Recording::new(app.config.apply_handling(start.setup.clone()));
        let status = exercise.status(&start, &recording);
        let first_undo_point = UndoPoint { replay: recording.replay.clone(), status: status.clone() };
        let is_opener = matches!(exercise.kind, ExerciseKind::Opener(_));
        let guidance = if is_opener {
            Guidance::for_next_attempt(log.attempts(&exercise.id))
        } else {
            Guidance::Colours
        };
        Attempt {
            live_round: start_game(recording, app),
            status,
            previous_result: None,
            guidance,
            is_hint_shown: false,
            status_before_help: None,
            start,
            undo_points: vec![first_undo_point],
            needs_saving: true,
        }
    }

    /// Replaces this attempt with one in which whatever the exercise leaves to chance is drawn afresh.
    fn restart_with_new_pieces(&mut self, exercise: &Exercise, log: &TrainingLog, app: &mut App) {
        let seed = rand::random();
        *self = Attempt::new(exercise.new_attempt(seed, log), exercise, log, app);
    }

    /// Replaces this attempt with one that has the same board and the same pieces.
    fn restart_with_same_pieces(&mut self, exercise: &Exercise, log: &TrainingLog, app: &mut App) {
        *self = Attempt::new(self.start.clone(), exercise, log, app);
    }

    pub fn is_in_progress(&self) -> bool {
        self.status.outcome == AttemptOutcome::InProgress
    }

    /// Returns whether the player has used undo or a hint where that stops the attempt from counting.
    pub fn has_used_help(&self) -> bool {
        self.status_before_help.is_some()
    }

    /// Returns whether this attempt has solved a lesson with help, so that its check mark is still to be
    /// earned.
    pub fn has_missed_check_mark(&self, exercise: &Exercise, log: &TrainingLog) -> bool {
        let is_solved_with_help = self.status.outcome == AttemptOutcome::Solved && self.has_used_help();
        is_solved_with_help && exercise.is_lesson() && !exercise.was_ever_solved(log)
    }

    /// Returns whether the player may use hold. They may not at the last piece of a fixed queue with nothing
    /// in hold, because that would bring a random piece which is not part of the exercise.
    pub fn can_hold(&self, exercise: &Exercise) -> bool {
        let is_last_piece = exercise.pieces_left(&self.live_round.recording) == PiecesLeft::Remaining(0);
        !is_last_piece || self.live_round.game().hold.is_some()
    }

    pub fn handle_key(
        &mut self,
        event: KeyEvent,
        exercise: &Exercise,
        log: &mut TrainingLog,
        app: &mut App,
    ) -> AttemptAction {
        let command = app.command_for(event.key);
        if command == Some(Command::Piece(Action::Hold)) && !self.can_hold(exercise) {
            return AttemptAction::Stay;
        }
        if self.is_in_progress() {
            let pieces_before = self.live_round.game().pieces_locked;
            let was_piece_key = self.live_round.handle_key(event, app);
            if was_piece_key {
                if self.live_round.game().pieces_locked > pieces_before {
                    self.judge_after_lock(exercise, log, app);
                }
                return AttemptAction::Stay;
            }
        }
        if !event.is_press() {
            return AttemptAction::Stay;
        }
        if event.key.code == KeyCode::Enter && !self.is_in_progress() {
            return self.continue_after_result(exercise, log, app);
        }
        if event.key.code == KeyCode::Tab && command.is_none() {
            return AttemptAction::SwitchBoard;
        }
        if event.key.code == SKIP_KEY && command.is_none() && self.has_missed_check_mark(exercise, log) {
            return AttemptAction::NextBoard;
        }
        match command {
            Some(Command::Restart) => self.give_up_and_restart(exercise, log, app),
            Some(Command::Undo) => self.undo(exercise, app),
            Some(Command::ShowHint) => self.toggle_hint(exercise, app),
            Some(Command::Pause) => return AttemptAction::BackToList,
            Some(Command::Quit) => return AttemptAction::Quit,
            Some(Command::Piece(_) | Command::RotateInDefaultDirection | Command::SharedKeyboard(..))
            | Some(Command::Redo | Command::EditBoard | Command::WatchReplay | Command::ReviewGame)
            | None => {}
        }
        AttemptAction::Stay
    }

    /// Handles Enter after the attempt has ended.
    fn continue_after_result(
        &mut self,
        exercise: &Exercise,
        log: &TrainingLog,
        app: &mut App,
    ) -> AttemptAction {
        let is_solved = self.status.outcome == AttemptOutcome::Solved;
        if is_solved && exercise.is_lesson() && !self.has_missed_check_mark(exercise, log) {
            return AttemptAction::NextBoard;
        }
        if is_solved && !self.has_used_help() {
            self.restart_with_new_pieces(exercise, log, app);
        } else {
            self.restart_with_same_pieces(exercise, log, app);
        }
        AttemptAction::Stay
    }

    fn give_up_and_restart(&mut self, exercise: &Exercise, log: &mut TrainingLog, app: &mut App) {
        // A restart is saved as the end of the attempt only if the player has placed a piece.
        let is_past_first_piece = self.undo_points.len() > 1;
        if is_past_first_piece {
            self.save_result(exercise, log, app);
        }
        self.restart_with_new_pieces(exercise, log, app);
    }

    /// Shows or hides the hint. After a failure, it takes back the last piece and shows the hint for that.
    fn toggle_hint(&mut self, exercise: &Exercise, app: &mut App) {
        match self.status.outcome {
            AttemptOutcome::InProgress => {
                self.mark_help_used(exercise);
                self.is_hint_shown = !self.is_hint_shown;
            }
            AttemptOutcome::Failed => {
                self.undo(exercise, app);
                self.is_hint_shown = true;
            }
            AttemptOutcome::Solved => {}
        }
    }

    /// Has the exercise judge the attempt after a piece has locked, and acts on the outcome.
    fn judge_after_lock(&mut self, exercise: &Exercise, log: &mut TrainingLog, app: &mut App) {
        let new_status = exercise.status(&self.start, &self.live_round.recording);
        let status_before = std::mem::replace(&mut self.status, new_status);
        if self.is_in_progress() {
            self.keep_followed_solution(&status_before.hint_placements);
            self.prepare_next_piece(exercise, app);
            return;
        }

        self.save_result(exercise, log, app);
        if matches!(exercise.kind, ExerciseKind::Finesse) {
            self.start_next_finesse_attempt(exercise, log, app);
            return;
        }
        self.live_round.stop(app);
        if self.status.outcome == AttemptOutcome::Failed {
            self.show_what_was_wanted(status_before);
        }
    }

    /// Keeps the rest of `solution_before` as the hint, if the player has just made its first placement. The
    /// exercise searches afresh after each piece and may find another solution, but switching would confuse.
    fn keep_followed_solution(&mut self, solution_before: &[Placement]) {
        let game = self.live_round.game();
        let Some((&suggested, rest_of_solution)) = solution_before.split_first() else { return };
        let Some(locked) = game.last_locked else { return };
        let suggested_piece = ShapeTable::for_rules(game.rules).to_piece(suggested);
        let was_followed = suggested_piece.sorted_cells() == locked.piece.sorted_cells();
        if was_followed && !rest_of_solution.is_empty() {
            self.status.hint_placements = rest_of_solution.to_vec();
        }
    }

    /// Lets the exercise adjust the board and the piece that has spawned, and sets an undo point there.
    fn prepare_next_piece(&mut self, exercise: &Exercise, app: &mut App) {
        // The combo exercise rebuilds the walls of its well, and play goes on in a new game on that board.
        if let Some(position) = exercise.position_after_refill(&self.live_round.recording) {
            self.live_round = start_game(Recording::new(app.config.apply_handling(position)), app);
        }
        // If a lesson's queue has run out, this presses hold for the player to bring out its last piece.
        exercise.take_last_from_hold(&mut self.live_round.recording);
        self.undo_points.push(UndoPoint {
            replay: self.live_round.recording.replay.clone(),
            status: self.status.clone(),
        });
    }

    /// Goes on to a new target after a success, and repeats the same one after a failure.
    fn start_next_finesse_attempt(&mut self, exercise: &Exercise, log: &TrainingLog, app: &mut App) {
        let mut result = self.status.clone();
        if result.outcome == AttemptOutcome::Failed {
            self.restart_with_same_pieces(exercise, log, app);
            // Only the first attempt at a target counts.
            self.needs_saving = false;
        } else {
            if self.has_used_help() {
                result.message = "That was right, but it counts only without a hint.".to_owned();
            }
            self.restart_with_new_pieces(exercise, log, app);
        }
        self.previous_result = Some(result);
    }

    /// Shows the whole outline after a failure. `status_before` is the status before the piece that failed.
    fn show_what_was_wanted(&mut self, status_before: AttemptStatus) {
        self.guidance = Guidance::Colours;
        // Clearing a line moves the rows, so the earlier outline would be in the wrong place.
        let has_cleared_lines =
            self.live_round.game().last_locked.is_some_and(|locked| locked.clear.lines > 0);
        if self.status.target_outline.is_empty() && !has_cleared_lines {
            self.status.target_outline = status_before.target_outline;
        }
    }

    /// Takes back the use of hold if there has been one since the last piece locked, and otherwise that
    /// piece.
    fn undo(&mut self, exercise: &Exercise, app: &mut App) {
        // When the game spawns a piece from beyond a lesson's queue, hold is pressed automatically to bring
        // out the lesson's last piece. That is not the player's use of hold, so it is not undone.
        let is_past_end_of_queue =
            exercise.pieces_left(&self.live_round.recording) == PiecesLeft::PastEndOfQueue;
        let has_player_held = self.live_round.game().has_used_hold && !is_past_end_of_queue;
        // The last undo point is where the latest piece spawned. There are three cases:
        // - If that piece ended the attempt, returning to the point takes the piece back.
        // - If the player has used hold since then, returning to the point takes the hold back.
        // - If neither is true, the point is discarded, so that the piece before it is taken back.
        if self.is_in_progress() && !has_player_held {
            let is_first_piece = self.undo_points.len() == 1;
            if is_first_piece {
                return;
            }
            self.undo_points.pop();
        }
        self.mark_help_used(exercise);
        if let Some(point) = self.undo_points.last().cloned() {
            self.live_round = start_game(Recording::new(point.replay), app);
            self.status = point.status;
        }
    }

    fn mark_help_used(&mut self, exercise: &Exercise) {
        if exercise.allows_help() {
            // A failure may have been saved already, and a success after the undo must be saved as well.
            self.needs_saving = true;
        } else if self.status_before_help.is_none() {
            self.status_before_help = Some(self.status.clone());
        }
    }

    /// Returns the attempt's entry for the log of results.
    fn log_entry(&self, exercise: &Exercise) -> TrainingAttempt {
        let counted_status = self.status_before_help.as_ref().unwrap_or(&self.status);
        exercise.log_entry(&self.start, counted_status, Timestamp::now())
    }

    /// Adds the attempt's result to `log` and queues it for the disk, unless that has been done before.
    fn save_result(&mut self, exercise: &Exercise, log: &mut TrainingLog, app: &App) {
        if !self.needs_saving {
            return;
        }
        self.needs_saving = false;
        let entry = self.log_entry(exercise);
        app.store.send(DiskJob::AddTrainingAttempt(entry.clone()));
        log.add(entry);
    }

    /// Saves the result if it counts as solved, for when the player leaves the attempt. Leaving is not
    /// saved as a failure. The combo exercise can be solved while it is still in progress, because it goes on
    /// after the combo has reached the required length.
    pub fn save_result_if_solved(&mut self, exercise: &Exercise, log: &mut TrainingLog, app: &App) {
        if self.log_entry(exercise).solved {
            self.save_result(exercise, log, app);
        }
    }
}
