//! The two people of a round.

use super::{Name, Series, Side};
use crate::game::Personal;

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr, strum::VariantArray)]
#[strum(serialize_all = "lowercase")]
pub enum Venue {
    Keyboard,
    Network,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct People {
    pub venue: Venue,
    /// Who hosts, or sits on the left of the keyboard.
    pub host: Side,
    pub names: [Name; 2],
    /// The second seat's. The first seat's is in the round's setup.
    pub second: Personal,
    /// How the match stood before this round.
    pub series: Series,
}

impl People {
    pub fn name(&self, side: Side) -> &Name {
        &self.names[side as usize]
    }

    /// 0 for the host and 1 for the other, which is the same in the files of both.
    pub fn number_of(&self, side: Side) -> usize {
        usize::from(side != self.host)
    }
}
