//! Plays one piece frame by frame under the NES rules, and records the presses and releases that it takes.
//!
//! The [frame search](super::frame_search) clones a [`Simulation`] to try out its plans. Each frame is run by
//! the game's own model of the controller, [`NesController`], so the recorded inputs do the same in the real
//! game. That includes DAS, the auto-repeat of a held key. Under these rules one tick of the game is one
//! frame.
//!
//! A *shift* is a move of one column to the left or right. A *tuck* is a shift or a rotation after the piece
//! has landed.

use std::collections::VecDeque;

use super::input_sequence::{InputSequence, InputStyle, ShiftMethod, TimedInput};
use super::shapes::Placement;
use crate::game::{Action, Board, Game, Input, NesController, Piece, Point, Rules};

/// The fewest frames that a player is assumed to need between two presses of a rotation key.
const FRAMES_BETWEEN_ROTATIONS: u32 = 6;
/// If gravity takes fewer frames per row than this, a piece is left to fall by itself before a tuck. It lands
/// soon enough, and a soft drop would lock it before the tuck.
const MIN_FRAMES_PER_ROW_FOR_SOFT_DROP: u32 = 8;
/// The keys of the controller, in the order in which changes on the same frame are recorded.
const CONTROLLER_KEYS: [Action; 5] =
    [Action::Left, Action::Right, Action::SoftDrop, Action::RotateCw, Action::RotateCcw];

/// What stays the same in all simulations of one piece.
pub struct Conditions<'a> {
    pub rules: &'static Rules,
    pub board: &'a Board,
    /// The number of frames that gravity takes for one row, or `None` if there is no gravity.
    frames_per_row: Option<u32>,
    /// What the player is able to do: use DAS, tap at a certain speed, or tuck.
    pub input_style: InputStyle,
}

impl<'a> Conditions<'a> {
    /// Takes the rules and the speed of gravity from `game`. The board need not be that game's.
    pub fn new(game: &Game, board: &'a Board, input_style: InputStyle) -> Conditions<'a> {
        Conditions { rules: game.rules, board, frames_per_row: game.ticks_per_row(), input_style }
    }

    /// Returns where a piece would come to rest if it fell straight down.
    pub fn landed(&self, piece: Piece) -> Piece {
        self.board.slide_until_blocked(piece, Point::DOWN)
    }
}

/// A piece on its way down, with the inputs that have brought it this far.
#[derive(Clone)]
pub struct Simulation<'a> {
    pub conditions: &'a Conditions<'a>,
    controller: NesController,
    pub piece: Piece,
    /// The game's tick count before the next frame.
    tick: u32,
    pub is_locked: bool,
    /// The rotation keys that are still to be pressed. Each is pressed as soon as it can be, along with
    /// whatever other key is down.
    pending_rotations: VecDeque<Action>,
    /// The first tick on which the player can press a rotation key again.
    next_rotation_tick: u32,
    /// The first tick on which the player can press left or right again.
    next_shift_tick: u32,
    /// How the piece has been shifted sideways before landing, if it has been.
    shift_method: Option<ShiftMethod>,
    /// A summary of what the piece has done, with one key for each rotation, column and drop.
    key_summary: Vec<Action>,
    inputs: Vec<TimedInput>,
}

impl<'a> Simulation<'a> {
    pub fn new(
        conditions: &'a Conditions,
        controller: NesController,
        piece: Piece,
        tick: u32,
    ) -> Simulation<'a> {
        Simulation {
            conditions,
            controller,
            piece,
            tick,
            is_locked: false,
            pending_rotations: VecDeque::new(),
            next_rotation_tick: 0,
            next_shift_tick: 0,
            shift_method: None,
            key_summary: Vec::new(),
            inputs: Vec::new(),
        }
    }

    /// Returns a copy that will press these rotation keys during its next frames.
    pub fn with_rotations(&self, rotation_keys: &[Action]) -> Simulation<'a> {
        Simulation { pending_rotations: rotation_keys.iter().copied().collect(), ..self.clone() }
    }

    /// Shifts the piece as far as it can go in one direction, and appends a copy of the simulation to
    /// `output` at each column that it reaches. Does nothing if the player cannot use this method.
    pub fn shift_through_each_column(
        mut self,
        direction: Action,
        method: ShiftMethod,
        output: &mut Vec<Simulation<'a>>,
    ) {
        let input_style = self.conditions.input_style;
        let can_use_method = match method {
            ShiftMethod::KeepHolding => input_style.uses_das && self.controller.is_down(direction),
            ShiftMethod::PressAndHold => input_style.uses_das,
            ShiftMethod::Tap => input_style.tap_interval_frames.is_some(),
        };
        if !can_use_method {
            return;
        }
        let mut needs_new_press = method != ShiftMethod::KeepHolding;
        while !self.is_locked && self.may_shift_further(direction) {
            let column_before = self.piece.position.x;
            if needs_new_press {
                self.press_shift_key(direction);
            } else {
                self.run_frame(Some(direction));
            }
            needs_new_press = method == ShiftMethod::Tap;
            if self.piece.position.x != column_before {
                output.push(Simulation { shift_method: Some(method), ..self.clone() });
            }
        }
    }

    /// Returns whether the piece has room to shift, or has a rotation to come that might give it room.
    fn may_shift_further(&self, direction: Action) -> bool {
        !self.pending_rotations.is_empty()
            || self.conditions.rules.apply_action(self.conditions.board, self.piece, direction).is_some()
    }

    /// Runs frames until every pending rotation has been pressed.
    pub fn finish_rotations(&mut self) {
        while !self.is_locked && !self.pending_rotations.is_empty() {
            self.run_frame(None);
        }
    }

    /// Moves the rotations to the front of the key summary, so that it also works if its keys are pressed one
    /// at a time. A piece that has not been rotated yet could meet the wall before its last shift.
    pub fn list_rotations_first(&mut self) {
        self.key_summary.sort_by_key(|key| key.rotation().is_none());
    }

    /// Lets the piece land, and then shifts or rotates it once with `key`.
    pub fn tuck(&mut self, key: Action) {
        let landed = self.conditions.landed(self.piece);
        let is_gravity_fast =
            self.conditions.frames_per_row.is_some_and(|frames| frames < MIN_FRAMES_PER_ROW_FOR_SOFT_DROP);
        while !self.is_locked && self.is_falling_towards(landed) {
            if is_gravity_fast {
                self.run_frame(None);
            } else {
                self.run_soft_drop_frame();
            }
        }
        // The controller has no such key. In the summary it stands for a fall that does not lock the piece.
        self.key_summary.push(Action::ToFloor);
        let is_rotation = key.rotation().is_some();
        if is_rotation {
            self.pending_rotations.push_back(key);
            self.finish_rotations();
        } else {
            self.press_shift_key(key);
        }
    }

    /// Returns whether the piece is still straight above `landed`. It may not be, because the controller
    /// queues key presses that come too fast for one per frame. Any that are left from before the simulation
    /// began still act, and can move the piece off its way there.
    fn is_falling_towards(&self, landed: Piece) -> bool {
        // In the game's coordinates y counts down.
        self.piece.position.y < landed.position.y && self.conditions.landed(self.piece) == landed
    }

    /// Holds the soft drop key until the piece has locked, and then releases every key.
    pub fn soft_drop_until_locked(&mut self) {
        while !self.is_locked {
            self.run_soft_drop_frame();
        }
        let no_keys = [None, None];
        self.hold_only(no_keys);
        let has_input_at_lock = self.inputs.last().is_some_and(|last| last.tick >= self.tick);
        if !has_input_at_lock {
            // No key was down. A harmless release makes anyone who replays the inputs run as far as the lock.
            self.inputs.push(TimedInput { tick: self.tick, input: Input::Release(Action::SoftDrop) });
        }
        self.key_summary.push(Action::SoftDrop);
    }

    /// Returns the record of a finished simulation, whose piece has locked at `placement`.
    pub fn into_input_sequence(self, placement: Placement) -> InputSequence {
        InputSequence {
            placement,
            keys: self.key_summary,
            timed_inputs: self.inputs,
            shift_method: self.shift_method,
            das_charge: self.controller.das_charge,
        }
    }

    /// Waits until the player can make a new press of left or right, and runs the frame of that press.
    fn press_shift_key(&mut self, direction: Action) {
        // A press only counts as new if the key was up on the frame before.
        while !self.is_locked
            && (self.controller.was_down_last_frame(direction) || self.tick < self.next_shift_tick)
        {
            self.run_frame(None);
        }
        self.next_shift_tick = self.tick + self.conditions.input_style.frames_between_presses();
        self.run_frame(Some(direction));
    }

    /// Runs a frame that starts or continues a soft drop.
    fn run_soft_drop_frame(&mut self) {
        // Only a new press starts a soft drop, so a key that is down without effect must come up for a frame.
        let must_release_first =
            !self.controller.is_soft_dropping() && self.controller.was_down_last_frame(Action::SoftDrop);
        self.run_frame(if must_release_first { None } else { Some(Action::SoftDrop) });
    }

    /// Runs one frame in which `held_key` is down, along with the next rotation key if that is due.
    fn run_frame(&mut self, held_key: Option<Action>) {
        if self.is_locked {
            return;
        }
        let rotation_key = self.take_due_rotation();
        self.hold_only([held_key, rotation_key]);
        let conditions = self.conditions;
        let frame = self.controller.run_frame(
            conditions.rules,
            conditions.board,
            self.piece,
            conditions.frames_per_row,
        );

        // A piece's sprite is the pattern of its cells, which only a rotation changes.
        let has_rotated = frame.piece.sprite != self.piece.sprite;
        if has_rotated {
            self.key_summary.extend(rotation_key);
        }
        let has_shifted = frame.piece.position.x != self.piece.position.x;
        if has_shifted {
            self.key_summary.extend(held_key);
            self.next_shift_tick = self.tick + conditions.input_style.frames_between_presses();
        }
        self.piece = frame.piece;
        self.is_locked = frame.locks;
        self.tick += 1;
    }

    /// Removes and returns the next pending rotation key, if it can be pressed on this frame.
    fn take_due_rotation(&mut self) -> Option<Action> {
        let key = *self.pending_rotations.front()?;
        if self.tick < self.next_rotation_tick || self.controller.was_down_last_frame(key) {
            return None;
        }
        self.next_rotation_tick = self.tick + FRAMES_BETWEEN_ROTATIONS;
        self.pending_rotations.pop_front()
    }

    /// Presses and releases keys so that exactly the `wanted_keys` are down, and records those inputs.
    fn hold_only(&mut self, wanted_keys: [Option<Action>; 2]) {
        for key in CONTROLLER_KEYS {
            let is_wanted = wanted_keys.contains(&Some(key));
            if is_wanted != self.controller.is_down(key) {
                let input = if is_wanted { Input::Press(key) } else { Input::Release(key) };
                self.controller.handle_input(input);
                self.inputs.push(TimedInput { tick: self.tick, input });
            }
        }
    }
}
