//! Keys as the game knows them, and how fast they may repeat.

use strum::{Display, IntoStaticStr, VariantArray};

use super::Point;
use super::rotation::Turn;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Display, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "lowercase")]
pub enum Action {
    Left,
    Right,
    Down,
    Drop,
    Cw,
    Ccw,
    #[strum(serialize = "180")]
    Half,
    Hold,
    Leftmost,
    Rightmost,
    Floor,
}

impl Action {
    /// Which way it moves the piece.
    pub fn step(self) -> Option<Point> {
        match self {
            Action::Left | Action::Leftmost => Some(Point::LEFT),
            Action::Right | Action::Rightmost => Some(Point::RIGHT),
            Action::Down | Action::Floor => Some(Point::DOWN),
            _ => None,
        }
    }

    pub fn goes_all_the_way(self) -> bool {
        matches!(self, Action::Leftmost | Action::Rightmost | Action::Floor)
    }

    pub fn turn(self) -> Option<Turn> {
        match self {
            Action::Cw => Some(Turn::Clockwise),
            Action::Ccw => Some(Turn::CounterClockwise),
            Action::Half => Some(Turn::Half),
            _ => None,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Input {
    Tap(Action),
    Press(Action),
    Release(Action),
}

impl Input {
    pub fn action(self) -> Action {
        let (Input::Tap(action) | Input::Press(action) | Input::Release(action)) = self;
        action
    }
}

/// How held keys repeat, in ticks. An interval of 0 goes all the way at once.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Handling {
    pub move_delay: u32,
    pub move_interval: u32,
    pub drop_interval: u32,
    pub rotate_interval: Option<u32>,
}

impl Handling {
    pub fn tuned(self, tuning: Tuning) -> Handling {
        Handling {
            move_delay: tuning.move_delay.unwrap_or(self.move_delay),
            move_interval: tuning.move_interval.unwrap_or(self.move_interval),
            drop_interval: tuning.drop_interval.unwrap_or(self.drop_interval),
            ..self
        }
    }
}

/// The parts of a rule set's [`Handling`] that a player has changed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tuning {
    pub move_delay: Option<u32>,
    pub move_interval: Option<u32>,
    pub drop_interval: Option<u32>,
}

/// A key waits for a tick whose number its interval divides.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Intervals {
    pub moves: u32,
    pub rotations: u32,
}
