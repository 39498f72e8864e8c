//! Describes a round between two humans: who they are, how they are connected and how their match stands.
//!
//! A *match* is a series of *rounds*, in each of which both players play one game. A replay stores this
//! description next to the round's setup (its rules, mode and seed), which covers only the first player's
//! game.

use super::{MatchScore, PlayerName, Side};
use crate::game::PlayerSetup;

/// How two humans play each other. A replay file stores it in the line that starts with `people`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr, strum::VariantArray)]
pub enum Venue {
    /// The players share one keyboard and one screen.
    #[strum(serialize = "keyboard")]
    Keyboard,
    /// Each player runs the game on their own machine.
    #[strum(serialize = "network")]
    Network,
    /// The round was played in another program.
    #[strum(serialize = "imported")]
    Imported,
}

/// What a round between two humans needs in addition to the setup of the first player's game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct HumanMatch {
    pub venue: Venue,
    /// The player who hosts a network match. At a shared keyboard, the player on the left counts as the host,
    /// and in an imported match the player whom its first round lists first.
    pub host: Side,
    /// The players' names, indexed by [`Side`].
    pub names: [PlayerName; 2],
    /// The second player's start level and settings for held keys, such as DAS. The first player's are in the
    /// round's setup.
    pub second_setup: PlayerSetup,
    /// How the match stood before this round, counted in rounds won.
    pub score: MatchScore,
}

impl HumanMatch {
    pub fn name(&self, side: Side) -> &PlayerName {
        &self.names[side as usize]
    }

    /// Returns 0 for the host and 1 for the other player.
    ///
    /// In a network match each player is [`Side::First`] in their own replay, whereas this number is the
    /// same in both replays. Replay files and the command line call it the player's `seat`.
    pub fn player_number(&self, side: Side) -> usize {
        if side == self.host { 0 } else { 1 }
    }
}
