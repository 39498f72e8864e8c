//! Defines [`Side`], which identifies one of the two players of a round (one game of a match).

/// Identifies a player of a round. `side as usize` is the index into arrays that hold a value per player.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Side {
    /// The player from whose point of view the round is recorded. Their board is drawn on the left. A
    /// single-player round has only this side.
    First,
    /// The opponent, who is a bot or another human.
    Second,
}

impl Side {
    pub const BOTH: [Side; 2] = [Side::First, Side::Second];

    pub fn other(self) -> Side {
        match self {
            Side::First => Side::Second,
            Side::Second => Side::First,
        }
    }
}
