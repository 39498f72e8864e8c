//! Keys as the game knows them.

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

    /// The action that goes the same way as far as it can.
    pub fn all_the_way(self) -> Action {
        match self {
            Action::Left => Action::Leftmost,
            Action::Right => Action::Rightmost,
            Action::Down => Action::Floor,
            other => other,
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

/// It shows as a replay writes it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display)]
pub enum Input {
    #[strum(to_string = "{0}")]
    Tap(Action),
    #[strum(to_string = "+{0}")]
    Press(Action),
    #[strum(to_string = "-{0}")]
    Release(Action),
}

impl Input {
    pub fn action(self) -> Action {
        let (Input::Tap(action) | Input::Press(action) | Input::Release(action)) = self;
        action
    }
}
