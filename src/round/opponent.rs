//! Defines [`Opponent`], which says which bot a match is played against.

use std::fmt::{self, Display, Formatter};

use serde::{Deserialize, Serialize};

/// The number that stands for an external bot in saved files.
const EXTERNAL_BOT_NUMBER: u32 = 0;

/// The bot that is the second player of a match.
///
/// A replay stores the bot's keys like a human's, so it can be played back without running the bot. Saved
/// files hold an opponent as one number: the strength of the built-in bot, or 0 for an external bot.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(from = "u32", into = "u32")]
pub enum Opponent {
    /// An external bot: another program, which the game starts and asks for its moves.
    ExternalBot,
    /// The built-in bot, at a strength from 1 to [`Opponent::MAX_BOT_STRENGTH`].
    Bot(u32),
}

impl Opponent {
    /// The lowest strength of the built-in bot.
    pub const MIN_BOT_STRENGTH: u32 = 1;
    /// The highest strength of the built-in bot.
    pub const MAX_BOT_STRENGTH: u32 = 10;
}

/// Writes the name that is shown for the bot during a match.
impl Display for Opponent {
    fn fmt(&self, formatter: &mut Formatter) -> fmt::Result {
        match self {
            Opponent::ExternalBot => write!(formatter, "external bot"),
            Opponent::Bot(strength) => write!(formatter, "computer level {strength}"),
        }
    }
}

impl From<u32> for Opponent {
    fn from(number: u32) -> Opponent {
        if number == EXTERNAL_BOT_NUMBER { Opponent::ExternalBot } else { Opponent::Bot(number) }
    }
}

impl From<Opponent> for u32 {
    fn from(opponent: Opponent) -> u32 {
        match opponent {
            Opponent::ExternalBot => EXTERNAL_BOT_NUMBER,
            Opponent::Bot(strength) => strength,
        }
    }
}
