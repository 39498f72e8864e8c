//! The check that the coach (hints, reviews and the practice of past mistakes) can work under a rule set, and
//! its error.

use crate::game::Rules;

/// Why the coach cannot help with a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Error {
    /// Under this rule set a key does not act when it is pressed, but only on every nth tick of the game's
    /// clock. The coach has to work out the keys that steer a piece, and cannot do so with such delays.
    #[error("Hints and reviews are not available under {name} rules, because keys act with a delay.")]
    UnsupportedRules {
        /// The name of the rule set.
        name: &'static str,
    },
}

/// Returns an error if the coach does not support `rules`.
pub fn check_rules_are_supported(rules: &Rules) -> Result<(), Error> {
    if rules.has_coach() { Ok(()) } else { Err(Error::UnsupportedRules { name: rules.name }) }
}

/// Returns the message that tells the player that the coach does not support `rules`.
pub fn unsupported_message(rules: &Rules) -> String {
    Error::UnsupportedRules { name: rules.name }.to_string()
}
