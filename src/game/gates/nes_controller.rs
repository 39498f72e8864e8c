//! Emulates how the NES game reads its controller and moves the falling piece, one *frame* (1/60 s) at a
//! time.
//!
//! The NES only sees which buttons are down at the start of each frame. A button counts as *newly pressed* if
//! it was up on the frame before. A new press of left or right *moves* the piece one column at once. If the
//! button stays down, a counter called the *DAS charge* (for delayed auto shift) runs up to 16, and then the
//! move repeats.
//!
//! Many terminals report only *taps*, which are key presses without releases. Taps are queued here, and each
//! becomes a press that lasts for one frame.

use crate::game::Action::{self, Left, Right, RotateCcw, RotateCw, SoftDrop};
use crate::game::{Board, Input, Piece, Rules};

/// The frames between the repeats of a held move.
const REPEAT_FRAMES: u32 = 6;
/// The frames for which the first piece of a game hangs in place, unless soft drop is pressed.
const FIRST_PIECE_WAIT_FRAMES: u32 = 96;
/// The frames that a soft drop takes for each row.
const SOFT_DROP_FRAMES: u32 = 2;

/// The most taps that are queued, counted separately for moves and for rotations. With more, a key that the
/// terminal repeats quickly would keep moving the piece long after its release.
const MAX_QUEUED_TAPS: usize = 10;
/// The most rows that taps of soft drop can add up to, for the same reason.
const MAX_QUEUED_SOFT_DROP_ROWS: u32 = 3;

/// A set of buttons, with one bit for each [`Action`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
struct Buttons(u16);

impl Buttons {
    fn bit(button: Action) -> u16 {
        1 << button as u16
    }

    fn contains(self, button: Action) -> bool {
        self.0 & Buttons::bit(button) != 0
    }

    fn insert(&mut self, button: Action) {
        self.0 |= Buttons::bit(button);
    }

    fn remove(&mut self, button: Action) {
        self.0 &= !Buttons::bit(button);
    }

    fn union(self, other: Buttons) -> Buttons {
        Buttons(self.0 | other.0)
    }

    fn difference(self, other: Buttons) -> Buttons {
        Buttons(self.0 & !other.0)
    }
}

/// The falling piece after one frame.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct FrameResult {
    pub piece: Piece,
    /// Whether the piece had to move down and could not, so that it locks.
    pub locks: bool,
}

/// The buttons, and the NES's counters for moving and falling. A bot tries out its inputs on a copy of this.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct NesController {
    /// The buttons that are down now, whether or not a frame has read them yet.
    held: Buttons,
    /// The buttons that were pressed since the last frame. The next frame sees them even if they are up
    /// again.
    pressed_since_last_frame: Buttons,
    /// The taps of moves and rotations that no frame has seen yet, oldest first.
    queued_taps: Vec<Action>,
    /// The rows that taps of soft drop have asked for, one for each tap, and that the piece has yet to drop.
    /// Soft drop counts as held until it has. Any press, or a tap of another key, sets this to 0.
    queued_soft_drop_rows: u32,
    /// The buttons that the latest frame saw down.
    sampled: Buttons,
    /// The DAS charge. It keeps its value when the button is released, and from one piece to the next.
    pub das_charge: u32,
    /// What is left of [`FIRST_PIECE_WAIT_FRAMES`].
    first_piece_wait_frames: u32,
    /// The frames since the piece last moved down.
    frames_since_fall: u32,
    /// Counts from 1 to [`SOFT_DROP_FRAMES`] for each row of a soft drop. It is 0 if there is no soft drop.
    soft_drop_frame: u32,
    /// The rows that the current soft drop has tried to move the piece, for which the player earns points. A
    /// try is counted even if the stack blocks it.
    soft_drop_rows: u32,
    /// Whether the piece has locked while overlapping the stack. The NES ends the game one frame later.
    has_topped_out: bool,
}

/// Creating and inspecting a controller.
impl NesController {
    /// The charge at which a held move repeats.
    pub const FULL_DAS_CHARGE: u32 = 16;
    /// The value to which each repeat sets the charge back.
    pub const DAS_CHARGE_AFTER_REPEAT: u32 = NesController::FULL_DAS_CHARGE - REPEAT_FRAMES;

    pub(super) fn at_start_of_game() -> NesController {
        NesController { first_piece_wait_frames: FIRST_PIECE_WAIT_FRAMES, ..NesController::default() }
    }

    /// Returns the controller as it is when a piece spawns while `button` is already being held.
    pub fn with_key_held(button: Action, das_charge: u32) -> NesController {
        let mut held = Buttons::default();
        held.insert(button);
        NesController { held, sampled: held, das_charge, ..NesController::default() }
    }

    pub fn is_down(&self, button: Action) -> bool {
        self.held.contains(button)
    }

    /// Returns whether the latest frame saw `button` down. If so, a frame must see it up before it can be
    /// newly pressed again.
    pub fn was_down_last_frame(&self, button: Action) -> bool {
        self.sampled.contains(button)
    }

    pub fn is_soft_dropping(&self) -> bool {
        self.soft_drop_frame > 0
    }

    pub(super) fn has_topped_out(&self) -> bool {
        self.has_topped_out
    }

    /// Returns the move button that the latest frame saw down. Right wins if it saw both.
    fn move_direction(&self) -> Option<Action> {
        [Right, Left].into_iter().find(|&button| self.sampled.contains(button))
    }
}

/// Reading the buttons.
impl NesController {
    /// Records an input, which takes effect on a later frame.
    pub fn handle_input(&mut self, input: Input) {
        match input {
            Input::Press(button) => {
                self.held.insert(button);
                self.pressed_since_last_frame.insert(button);
                self.queued_soft_drop_rows = 0;
            }
            Input::Release(button) => self.held.remove(button),
            Input::Tap(SoftDrop) => {
                self.queued_soft_drop_rows = (self.queued_soft_drop_rows + 1).min(MAX_QUEUED_SOFT_DROP_ROWS);
            }
            Input::Tap(button) => {
                self.queue_tap(button);
                self.queued_soft_drop_rows = 0;
            }
        }
    }

    fn queue_tap(&mut self, button: Action) {
        let is_rotation = button.rotation().is_some();
        let taps_of_same_kind = self.queued_taps.iter().filter(|tap| tap.rotation().is_some() == is_rotation);
        if taps_of_same_kind.count() < MAX_QUEUED_TAPS {
            self.queued_taps.push(button);
        }
    }

    /// Samples the buttons for a new frame, and returns those that are newly pressed.
    fn sample_buttons(&mut self) -> Buttons {
        let previous = self.sampled;
        self.sampled = self.held.union(self.pressed_since_last_frame);
        self.pressed_since_last_frame = Buttons::default();

        // One frame can take one move and one rotation.
        self.press_oldest_tap([Left, Right], previous);
        self.press_oldest_tap([RotateCw, RotateCcw], previous);

        // The NES ignores moves while soft drop is down, so a tapped soft drop waits for the other taps.
        let can_start_soft_drop =
            !previous.contains(SoftDrop) && self.queued_taps.is_empty() && self.move_direction().is_none();
        if self.queued_soft_drop_rows > 0 && (self.is_soft_dropping() || can_start_soft_drop) {
            self.sampled.insert(SoftDrop);
        }
        self.sampled.difference(previous)
    }

    /// Presses the oldest queued tap of one of `buttons` for this frame. If its button was down on the
    /// `previous` frame, the tap waits, because it would not count as a new press.
    fn press_oldest_tap(&mut self, buttons: [Action; 2], previous: Buttons) {
        if let Some(index) = self.queued_taps.iter().position(|tap| buttons.contains(tap))
            && !previous.contains(self.queued_taps[index])
        {
            let button = self.queued_taps.remove(index);
            self.sampled.insert(button);
        }
    }
}

/// Moving the piece.
impl NesController {
    /// Runs one frame for a falling piece, in the NES's order: move sideways, rotate, move down.
    /// `frames_per_row` is the speed of gravity, or `None` for no gravity.
    pub fn run_frame(
        &mut self,
        rules: &Rules,
        board: &Board,
        mut piece: Piece,
        frames_per_row: Option<u32>,
    ) -> FrameResult {
        if self.has_topped_out {
            return FrameResult { piece, locks: true };
        }
        let try_action = |piece: Piece, action: Action| {
            rules.apply_action(board, piece, action).map(|(moved, _spin)| moved)
        };
        let newly_pressed = self.sample_buttons();

        if let Some(direction) = self.advance_das(newly_pressed) {
            match try_action(piece, direction) {
                Some(moved) => piece = moved,
                // A blocked move charges DAS fully. Players use this trick, and call it a wall charge.
                None => self.das_charge = NesController::FULL_DAS_CHARGE,
            }
        }
        if let Some(rotation) =
            [RotateCw, RotateCcw].into_iter().find(|&button| newly_pressed.contains(button))
        {
            piece = try_action(piece, rotation).unwrap_or(piece);
        }
        let must_move_down = self.advance_fall(newly_pressed, frames_per_row);
        if !must_move_down {
            return FrameResult { piece, locks: false };
        }
        match try_action(piece, SoftDrop) {
            Some(lower) => FrameResult { piece: lower, locks: false },
            None => {
                self.has_topped_out = !board.fits(&piece);
                FrameResult { piece, locks: true }
            }
        }
    }

    /// Advances the DAS charge by one frame, and returns the sideways move that is due on this frame, if any.
    fn advance_das(&mut self, newly_pressed: Buttons) -> Option<Action> {
        if self.sampled.contains(SoftDrop) {
            return None;
        }
        let direction = self.move_direction()?;
        if newly_pressed.contains(Left) || newly_pressed.contains(Right) {
            self.das_charge = 0;
            return Some(direction);
        }
        self.das_charge += 1;
        if self.das_charge < NesController::FULL_DAS_CHARGE {
            return None;
        }
        self.das_charge = NesController::DAS_CHARGE_AFTER_REPEAT;
        Some(direction)
    }

    /// Advances gravity and the soft drop by one frame, and returns whether the piece must move down on this
    /// frame.
    fn advance_fall(&mut self, newly_pressed: Buttons, frames_per_row: Option<u32>) -> bool {
        self.frames_since_fall += 1;
        if newly_pressed.contains(SoftDrop) {
            self.first_piece_wait_frames = 0;
        }
        if self.first_piece_wait_frames > 0 {
            self.first_piece_wait_frames -= 1;
            return false;
        }
        let is_soft_drop_due = self.advance_soft_drop(newly_pressed);
        let is_gravity_due = frames_per_row.is_some_and(|frames| self.frames_since_fall >= frames);
        let must_move_down = is_soft_drop_due || is_gravity_due;
        if must_move_down {
            self.frames_since_fall = 0;
        }
        must_move_down
    }

    /// Advances the soft drop by one frame, and returns whether it moves the piece on this frame.
    fn advance_soft_drop(&mut self, newly_pressed: Buttons) -> bool {
        let wants_soft_drop = self.sampled.contains(SoftDrop) && self.move_direction().is_none();
        if !self.is_soft_dropping() {
            // Only a new press starts a soft drop, so holding the button does not drop the next piece too.
            if wants_soft_drop && newly_pressed.contains(SoftDrop) {
                self.soft_drop_frame = 1;
            }
            false
        } else if !wants_soft_drop {
            self.cancel_soft_drop();
            false
        } else if self.soft_drop_frame < SOFT_DROP_FRAMES {
            self.soft_drop_frame += 1;
            false
        } else {
            self.soft_drop_frame = 1;
            self.soft_drop_rows += 1;
            self.queued_soft_drop_rows = self.queued_soft_drop_rows.saturating_sub(1);
            true
        }
    }

    fn cancel_soft_drop(&mut self) {
        self.soft_drop_frame = 0;
        self.soft_drop_rows = 0;
    }
}

/// What happens between two pieces.
impl NesController {
    /// Runs a frame on which there is no falling piece. The buttons move nothing, but are still sampled, so
    /// one that goes down now is not newly pressed when the next piece spawns.
    pub(super) fn run_idle_frame(&mut self) {
        self.queued_soft_drop_rows = 0;
        self.sample_buttons();
    }

    /// Discards the taps that were meant for a piece that has locked.
    pub(super) fn discard_queued_taps(&mut self) {
        self.queued_taps.clear();
    }

    /// Returns the rows that the last piece was soft-dropped before it locked, and resets that count.
    pub(super) fn take_soft_dropped_rows(&mut self) -> u32 {
        // The last step of the drop was blocked, and does not count.
        std::mem::take(&mut self.soft_drop_rows).saturating_sub(1)
    }

    pub(super) fn reset_for_new_piece(&mut self) {
        self.frames_since_fall = 0;
        self.soft_drop_frame = 0;
    }

    /// Makes the controller usable again after a top-out, because practice mode continues on an empty board.
    pub(super) fn reset_after_top_out(&mut self) {
        self.has_topped_out = false;
        self.cancel_soft_drop();
    }
}
