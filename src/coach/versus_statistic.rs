//! The statistics by which the two players of a round of versus are compared, and how each is written.

use super::versus::VersusPlayer;
use crate::support::text::per_minute;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum VersusStatistic {
    PiecesPerSecond,
    AttackPerMinute,
    AttackPerPiece,
    /// The rows of garbage that were sent to the player.
    Received,
    Cancelled,
    Cleared,
    Attack,
    /// The rows of the largest spike that the player received.
    LargestSpike,
}

impl VersusStatistic {
    pub fn format(self, player: &VersusPlayer) -> String {
        match self {
            VersusStatistic::PiecesPerSecond => format!("{:.2}", player.pieces_per_second()),
            VersusStatistic::AttackPerMinute => per_minute(player.attack, player.time),
            VersusStatistic::AttackPerPiece => format!("{:.2}", player.attack_per_piece()),
            VersusStatistic::Received => player.garbage_received.to_string(),
            VersusStatistic::Cancelled => player.garbage_cancelled.to_string(),
            VersusStatistic::Cleared => player.garbage_cleared.to_string(),
            VersusStatistic::Attack => player.attack.to_string(),
            VersusStatistic::LargestSpike => player.largest_spike.map_or(0, |spike| spike.rows).to_string(),
        }
    }
}
