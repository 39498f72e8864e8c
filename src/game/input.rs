//! Keys as the game knows them.

use strum::{Display, IntoStaticStr, VariantArray};

use super::Point;
use super::rotation::Rotation;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Display, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "lowercase")]
pub enum Action {
    Left,
    Right,
    #[strum(serialize = "down")]
    SoftDrop,
    #[strum(serialize = "drop")]
    HardDrop,
    #[strum(serialize = "cw")]
    RotateCw,
    #[strum(serialize = "ccw")]
    RotateCcw,
    #[strum(serialize = "180")]
    Rotate180,
    Hold,
    #[strum(serialize = "leftmost")]
    ToLeftWall,
    #[strum(serialize = "rightmost")]
    ToRightWall,
    #[strum(serialize = "floor")]
    ToFloor,
}

impl Action {
    /// Which way it moves the piece.
    pub fn direction(self) -> Option<Point> {
        match self {
            Action::Left | Action::ToLeftWall => Some(Point::LEFT),
            Action::Right | Action::ToRightWall => Some(Point::RIGHT),
            Action::SoftDrop | Action::ToFloor => Some(Point::DOWN),
            _ => None,
        }
    }

    /// The action that goes the same way as far as it can.
    pub fn all_the_way(self) -> Action {
        match self {
            Action::Left => Action::ToLeftWall,
            Action::Right => Action::ToRightWall,
            Action::SoftDrop => Action::ToFloor,
            other => other,
        }
    }

    pub fn is_all_the_way(self) -> bool {
        matches!(self, Action::ToLeftWall | Action::ToRightWall | Action::ToFloor)
    }

    pub fn rotation(self) -> Option<Rotation> {
        match self {
            Action::RotateCw => Some(Rotation::Clockwise),
            Action::RotateCcw => Some(Rotation::CounterClockwise),
            Action::Rotate180 => Some(Rotation::By180),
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
