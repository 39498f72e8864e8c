//! The inputs of a game. They say what a key does, and nothing about which key on the keyboard it is.

use strum::{Display, IntoStaticStr, VariantArray};

use super::Point;
use super::rotation::Rotation;

/// Something that a player can do to the falling piece. Its string form is its name in replay files.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Display, IntoStaticStr, VariantArray)]
pub enum Action {
    #[strum(serialize = "left")]
    Left,
    #[strum(serialize = "right")]
    Right,
    /// Moves the piece down by one row.
    #[strum(serialize = "down")]
    SoftDrop,
    /// Moves the piece all the way down, and locks it.
    #[strum(serialize = "drop")]
    HardDrop,
    /// Rotates the piece clockwise.
    #[strum(serialize = "cw")]
    RotateCw,
    /// Rotates the piece counter-clockwise.
    #[strum(serialize = "ccw")]
    RotateCcw,
    #[strum(serialize = "180")]
    Rotate180,
    /// Puts the piece aside, and continues with the one that was put aside before, or else with the next.
    #[strum(serialize = "hold")]
    Hold,
    #[strum(serialize = "leftmost")]
    ToLeftWall,
    #[strum(serialize = "rightmost")]
    ToRightWall,
    /// Moves the piece all the way down without locking it.
    #[strum(serialize = "floor")]
    ToFloor,
}

impl Action {
    /// Returns the direction in which the action moves the piece, or `None` for a rotation, hard drop or
    /// hold.
    pub fn direction(self) -> Option<Point> {
        match self {
            Action::Left | Action::ToLeftWall => Some(Point::LEFT),
            Action::Right | Action::ToRightWall => Some(Point::RIGHT),
            Action::SoftDrop | Action::ToFloor => Some(Point::DOWN),
            Action::HardDrop | Action::RotateCw | Action::RotateCcw | Action::Rotate180 | Action::Hold => {
                None
            }
        }
    }

    /// Turns a move by one cell into the move that goes as far as it can. Any other action stays as it is.
    pub fn to_wall_or_floor(self) -> Action {
        match self {
            Action::Left => Action::ToLeftWall,
            Action::Right => Action::ToRightWall,
            Action::SoftDrop => Action::ToFloor,
            Action::HardDrop
            | Action::RotateCw
            | Action::RotateCcw
            | Action::Rotate180
            | Action::Hold
            | Action::ToLeftWall
            | Action::ToRightWall
            | Action::ToFloor => self,
        }
    }

    pub fn goes_to_wall_or_floor(self) -> bool {
        matches!(self, Action::ToLeftWall | Action::ToRightWall | Action::ToFloor)
    }

    /// Returns the rotation that the action performs, if it is one.
    pub fn rotation(self) -> Option<Rotation> {
        match self {
            Action::RotateCw => Some(Rotation::Clockwise),
            Action::RotateCcw => Some(Rotation::CounterClockwise),
            Action::Rotate180 => Some(Rotation::By180),
            Action::Left
            | Action::Right
            | Action::SoftDrop
            | Action::HardDrop
            | Action::Hold
            | Action::ToLeftWall
            | Action::ToRightWall
            | Action::ToFloor => None,
        }
    }
}

/// What happens to the key of an action. It is displayed as replay files write it: `left`, `+left` or
/// `-left`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display)]
pub enum Input {
    /// The key acts once, and no release follows. Terminals that do not report releases can only send these.
    #[strum(to_string = "{0}")]
    Tap(Action),
    /// The key goes down, and stays down until its release.
    #[strum(to_string = "+{0}")]
    Press(Action),
    #[strum(to_string = "-{0}")]
    Release(Action),
}

impl Input {
    pub fn action(self) -> Action {
        match self {
            Input::Tap(action) | Input::Press(action) | Input::Release(action) => action,
        }
    }
}
