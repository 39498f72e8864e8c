//! The timing of the `nes` rule set, which reproduces that of the NES game exactly. A *gate* is code that
//! lets a step of the game happen or holds it back. [`NesGates`] decides on which *frame* (1/60 s, and one
//! tick of the game's clock) each move, fall, lock and spawn happens.
//!
//! The [`NesController`] moves the falling piece. This file times what happens between two pieces, where
//! `points` is the frame on which the score and the line count change:
//!
//! ```text
//!   no lines:   lock --- entry delay ---------------------------> points -- 4 frames --> spawn
//!   with lines: lock --- entry delay and line clear animation --> points -- 5 frames --> spawn
//! ```
//!
//! The *entry delay* is the pause before the next piece, and includes those last frames. The animation
//! empties the full rows from the middle outwards, two columns at a time.

use super::nes_controller::{FrameResult, NesController};
use crate::game::rotation::PIVOT_CELL;
use crate::game::{Game, HEIGHT, Phase, Piece, RowSet, Spin, WIDTH};

/// The number of steps in the line clear animation.
const ANIMATION_STEPS: u32 = WIDTH as u32 / 2;
const FRAMES_PER_ANIMATION_STEP: u32 = 4;
/// The last step of the animation comes at least this many frames after the entry delay would have ended.
const MIN_ANIMATION_FRAMES: u32 = 12;

const FRAMES_FROM_POINTS_TO_SPAWN_WITHOUT_LINES: u32 = 4;
const FRAMES_FROM_POINTS_TO_SPAWN_WITH_LINES: u32 = 5;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct NesGates {
    pub controller: NesController,
    /// The value of the console's frame counter when the game started. The line clear animation keeps in step
    /// with that counter.
    initial_frame_counter: u32,
}

impl NesGates {
    pub fn new(initial_frame_counter: u32) -> NesGates {
        NesGates { controller: NesController::at_start_of_game(), initial_frame_counter }
    }

    pub fn tick(&mut self, game: &mut Game) {
        match game.phase {
            Phase::Falling(piece) => self.tick_falling_piece(game, piece),
            Phase::BetweenPieces { cleared_rows, ticks_left } => {
                self.tick_between_pieces(game, cleared_rows, ticks_left - 1)
            }
            Phase::Lost | Phase::Won => {}
        }
        // A goal of playing for a set time can be reached between a lock and its points. That ends the game,
        // so the points are awarded early.
        if let Phase::BetweenPieces { cleared_rows, ticks_left } = game.phase
            && game.remaining_to_goal() == Some(0)
            && ticks_left > frames_from_points_to_spawn(cleared_rows)
        {
            self.award_points(game, cleared_rows);
        }
    }

    fn tick_falling_piece(&mut self, game: &mut Game, piece: Piece) {
        // The piece locked overlapping the stack on the previous frame, and the console ends the game now.
        if self.controller.has_topped_out() {
            self.controller.run_idle_frame();
            self.controller.reset_after_top_out();
            // In practice mode, which cannot be lost, the game continues on an empty board, with a new piece
            // rather than this one.
            let piece_to_respawn = None;
            game.top_out(piece_to_respawn);
            return;
        }
        let FrameResult { piece, locks } =
            self.controller.run_frame(game.rules, &game.board, piece, game.ticks_per_row());
        game.set_piece(piece, Spin::None);
        // A piece that locks overlapping the stack tops out. It is not added, and the next frame ends the
        // game.
        if locks && !self.controller.has_topped_out() {
            self.lock(game, piece);
        }
    }

    /// Adds the piece to the stack, and works out how long it will be until the next one.
    fn lock(&mut self, game: &mut Game, piece: Piece) {
        // The result is `None` only if no piece is falling.
        let Some(cleared_rows) = game.add_piece_to_stack() else { return };
        // Taps that came too fast for one per frame are queued. Any that are left were meant for this piece.
        self.controller.discard_queued_taps();
        let mut frames_until_spawn = entry_delay_frames(piece);
        if cleared_rows.count() > 0 {
            // The animation only steps on the frames that the console's counter numbers 1, 5, 9 and so on.
            let current_frame = game.ticks + self.initial_frame_counter;
            let earliest_last_step = current_frame + frames_until_spawn + MIN_ANIMATION_FRAMES;
            let last_step = (earliest_last_step - 1).next_multiple_of(FRAMES_PER_ANIMATION_STEP) + 1;
            frames_until_spawn = last_step - current_frame + FRAMES_FROM_POINTS_TO_SPAWN_WITH_LINES;
        }
        game.phase = Phase::BetweenPieces { cleared_rows, ticks_left: frames_until_spawn };
    }

    fn tick_between_pieces(&mut self, game: &mut Game, cleared_rows: RowSet, frames_until_spawn: u32) {
        // On an idle frame the controller reads the buttons, but they have no piece to move.
        self.controller.run_idle_frame();
        game.phase = Phase::BetweenPieces { cleared_rows, ticks_left: frames_until_spawn };

        // Each step that is still to come leaves one column filled on each side.
        let frames_until_last_step =
            frames_until_spawn.saturating_sub(FRAMES_FROM_POINTS_TO_SPAWN_WITH_LINES);
        let steps_left = frames_until_last_step.div_ceil(FRAMES_PER_ANIMATION_STEP).min(ANIMATION_STEPS);
        let filled_columns_per_side = steps_left as usize;
        let emptied_columns = filled_columns_per_side..WIDTH as usize - filled_columns_per_side;
        game.board.erase_columns_in_rows(cleared_rows, emptied_columns);

        if frames_until_spawn == frames_from_points_to_spawn(cleared_rows) {
            self.award_points(game, cleared_rows);
        } else if frames_until_spawn == 0 {
            self.controller.reset_for_new_piece();
            // This spawns the next piece.
            game.finish_lock();
        }
    }

    fn award_points(&mut self, game: &mut Game, cleared_rows: RowSet) {
        game.score = add_soft_drop_points(game.score, self.controller.take_soft_dropped_rows());
        // The lines are counted first, so that a clear which raises the level is scored at the new level.
        game.count_cleared_lines(cleared_rows);
        game.score_last_lock();
    }
}

fn frames_from_points_to_spawn(cleared_rows: RowSet) -> u32 {
    if cleared_rows.count() > 0 {
        FRAMES_FROM_POINTS_TO_SPAWN_WITH_LINES
    } else {
        FRAMES_FROM_POINTS_TO_SPAWN_WITHOUT_LINES
    }
}

/// Returns the entry delay after `piece` has locked. It is 10 frames if the cell that the piece rotates
/// around is in the lowest two rows, and 2 more for every four rows above those, up to 18.
fn entry_delay_frames(piece: Piece) -> u32 {
    let pivot_row = piece.position.y + PIVOT_CELL.y;
    let rows_above_floor = (HEIGHT - 1 - pivot_row) as u32;
    let height_band = (rows_above_floor + 2) / 4;
    (10 + 2 * height_band).min(18)
}

/// Adds a point for each soft-dropped row, with the same bug as the console.
///
/// The console stores one decimal digit in each four bits, but adds the rows as a binary number. If the units
/// then overflow their four bits, 16 is carried as 10, so 6 points are lost. If the tens overflow, the units
/// are lost.
fn add_soft_drop_points(score: u64, rows: u32) -> u64 {
    let hundreds_and_above = score - score % 100;
    let tens = score % 100 - score % 10;
    let mut units = score % 10 + u64::from(rows);
    if units >= 16 {
        units -= 6;
    }
    let mut tens_and_units = tens + units;
    if tens_and_units >= 100 {
        tens_and_units -= tens_and_units % 10;
    }
    hundreds_and_above + tens_and_units
}
