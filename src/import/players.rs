//! Finds a player of a match by name.

use crate::round::{PlayerName, Side};

/// The error for a name that neither player of a match has.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the players of this match are {} and {}", .names[0], .names[1])]
pub struct UnknownPlayer {
    pub names: [PlayerName; 2],
}

/// Returns the side that has the `wanted` name. The lookup ignores letter case, and any characters that a
/// name cannot hold.
pub fn find_player(names: &[PlayerName; 2], wanted: &str) -> Result<Side, UnknownPlayer> {
    let wanted = PlayerName::new(wanted);
    let side = Side::BOTH.into_iter().find(|&side| names[side as usize].matches(&wanted));
    side.ok_or_else(|| UnknownPlayer { names: names.clone() })
}
