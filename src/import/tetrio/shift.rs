//! TETR.IO's auto-repeat of the left and right keys.
//!
//! A held key first *charges* for the player's DAS, and then moves the piece once in every ARR. All times are
//! in frames, and can have a fraction.

use super::options::Handling;
use crate::game::{Point, WIDTH};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Direction {
    Left,
    Right,
}

impl Direction {
    pub fn offset(self) -> Point {
        match self {
            Direction::Left => Point::LEFT,
            Direction::Right => Point::RIGHT,
        }
    }

    fn opposite(self) -> Direction {
        match self {
            Direction::Left => Direction::Right,
            Direction::Right => Direction::Left,
        }
    }
}

#[derive(Clone, Copy, Default)]
struct MoveKey {
    is_held: bool,
    /// For how long the key has been held, up to the DAS.
    charge: f64,
    /// The time that has not been spent on repeats yet.
    repeat_counter: f64,
}

/// The state of the two move keys.
pub struct AutoShift {
    handling: Handling,
    /// The keys, indexed by [`Direction`].
    keys: [MoveKey; 2],
    /// The direction that repeats if both keys are held.
    pub active: Direction,
}

impl AutoShift {
    pub fn new(handling: Handling) -> AutoShift {
        AutoShift { handling, keys: [MoveKey::default(); 2], active: Direction::Left }
    }

    /// Notes a press. The caller makes the first step.
    pub fn press(&mut self, direction: Direction, was_held_at_start: bool) {
        let Handling { das, arr, dcd, .. } = self.handling;
        let charge = if was_held_at_start { das - dcd } else { 0.0 };
        self.keys[direction as usize] = MoveKey { is_held: true, charge, repeat_counter: arr };
        self.active = direction;
    }

    pub fn release(&mut self, direction: Direction) {
        let released = &mut self.keys[direction as usize];
        released.is_held = false;
        released.charge = 0.0;

        let opposite = &mut self.keys[direction.opposite() as usize];
        if opposite.is_held {
            self.active = direction.opposite();
        }
        if self.handling.cancels_das {
            opposite.charge = 0.0;
            opposite.repeat_counter = self.handling.arr;
        }
    }

    /// Lets time pass, and returns the number of steps that the piece makes in the active direction.
    pub fn advance(&mut self, frames: f64) -> u32 {
        let Handling { das, arr, .. } = self.handling;
        let key = &mut self.keys[self.active as usize];
        if !key.is_held {
            return 0;
        }
        let frames_after_charging = (frames - (das - key.charge).max(0.0)).max(0.0);
        key.charge = (key.charge + frames).min(das);
        if key.charge < das {
            return 0;
        }
        key.repeat_counter += frames_after_charging;
        if key.repeat_counter < arr {
            return 0;
        }
        let steps = if arr == 0.0 { f64::from(WIDTH) } else { (key.repeat_counter / arr).floor() };
        key.repeat_counter -= arr * steps;
        // Any further steps would be blocked by a wall.
        steps.min(WIDTH.into()) as u32
    }

    /// Sets both keys back by the DAS cut delay, if the player has one.
    pub fn cut(&mut self) {
        let Handling { das, arr, dcd, .. } = self.handling;
        if dcd == 0.0 {
            return;
        }
        for key in &mut self.keys {
            key.charge = key.charge.min(das - dcd);
            key.repeat_counter = arr;
        }
    }
}
