//! The versions of the network protocol, all of which this program speaks.
//!
//! A guest asks for the latest version, and asks again for an earlier one if the host refuses. A host answers
//! in the version that the guest has asked for.

use std::fmt::{self, Display, Formatter};

use crate::game::{Rules, VersusRevision};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, strum::FromRepr)]
#[repr(u32)]
pub enum ProtocolVersion {
    First = 1,
    /// This version plays the second revision of versus, and has a player who quits say whether the answer
    /// came in time.
    Second = 2,
    /// This version has the same messages as the second. It shows that a program has the `league` rules.
    Third = 3,
}

impl ProtocolVersion {
    pub const LATEST: ProtocolVersion = ProtocolVersion::Third;

    pub fn number(self) -> u32 {
        self as u32
    }

    /// Returns the latest revision of the versus mode that a program with this version can play.
    pub fn latest_versus_revision(self) -> VersusRevision {
        match self {
            ProtocolVersion::First => VersusRevision::First,
            ProtocolVersion::Second | ProtocolVersion::Third => VersusRevision::Second,
        }
    }

    /// Returns whether a program with this version has a rule set.
    pub fn has_rules(self, rules: &Rules) -> bool {
        let latest_replay_format_version = match self {
            ProtocolVersion::First => 4,
            ProtocolVersion::Second => 5,
            ProtocolVersion::Third => 6,
        };
        rules.min_format_version <= latest_replay_format_version
    }

    /// Returns whether a program with this version may start a round from an offer that has been withdrawn.
    pub fn may_accept_withdrawn_offer(self) -> bool {
        self == ProtocolVersion::First
    }

    /// Returns whether a player who quits goes on to send `confirmed` or `unconfirmed`.
    pub fn reports_whether_quit_was_answered(self) -> bool {
        self >= ProtocolVersion::Second
    }
}

impl Display for ProtocolVersion {
    fn fmt(&self, formatter: &mut Formatter) -> fmt::Result {
        self.number().fmt(formatter)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A host would otherwise turn away every guest. A new rule set needs a new version of the protocol.
    #[test]
    fn the_latest_version_has_every_rule_set() {
        for rules in Rules::REGISTERED {
            assert!(ProtocolVersion::LATEST.has_rules(rules), "{}", rules.name);
        }
    }
}
