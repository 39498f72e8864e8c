//! Who sits in a round, and what can happen to them.

use serde::{Deserialize, Serialize};

use crate::game::Input;

/// Which seat. The first is that of whoever keeps the round, and is drawn on the left.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Side {
    First,
    Second,
}

impl Side {
    pub const BOTH: [Side; 2] = [Side::First, Side::Second];

    pub fn other(self) -> Side {
        if self == Side::First { Side::Second } else { Side::First }
    }
}

/// Besides time, nothing else changes a seat's board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event {
    Key(Input),
    /// The rows of one attack, whose hole the seat draws from its own stream.
    Garbage(u8),
    Forfeit,
    /// Nothing more is known of this player, so their board stands still.
    Gone,
}

/// Which bot has the second seat of a match. Its keys are events, so a replay does not depend on this.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(from = "u32", into = "u32")]
pub enum Opponent {
    /// Another program, which speaks TBP.
    Program,
    /// Our bot, by its number from 1 to [`Opponent::STRONGEST`].
    Bot(u32),
}

impl Opponent {
    pub const STRONGEST: u32 = 10;
}

impl std::fmt::Display for Opponent {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        match self {
            Opponent::Program => write!(out, "other bot"),
            Opponent::Bot(number) => write!(out, "opponent {number}"),
        }
    }
}

/// Replays and records write another program as 0.
impl From<u32> for Opponent {
    fn from(number: u32) -> Opponent {
        if number == 0 { Opponent::Program } else { Opponent::Bot(number) }
    }
}

impl From<Opponent> for u32 {
    fn from(opponent: Opponent) -> u32 {
        if let Opponent::Bot(number) = opponent { number } else { 0 }
    }
}
