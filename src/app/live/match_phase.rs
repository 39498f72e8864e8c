//! The stages of a network match, which is a series of rounds (single games) between the local player and the
//! *peer* (the player at the other machine). [`RemoteMatch`](super::RemoteMatch) makes the transitions, and
//! the screen draws whichever stage it is at.
//!
//! ```text
//!            both ready             round decided
//!   Lobby --------------> Playing -----------------> BetweenRounds
//!                          |   ^                          |
//!       local player quits |   +------- both ready -------+
//!                          v
//!                       Leaving
//!
//!   Lobby, Playing, BetweenRounds --- peer quits, cheats or is lost ---> Disconnected
//! ```
//!
//! A broken connection is not a phase. The network layer tries to reconnect by itself, and during that
//! *outage* the match stays in its phase with the clock stopped.

use super::goodbye::Goodbye;
use super::remote_round::RemoteRound;
use crate::net::{MatchTerms, ProtocolViolation};

/// The reason why the peer is no longer in the match.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum DisconnectReason {
    /// The peer has left, which forfeits a round in play.
    PeerQuit,
    /// The peer's program has broken the rules of the protocol, which forfeits a round in play.
    ProtocolViolation(ProtocolViolation),
    /// The connection broke and could not be restored. A round in play has no winner.
    LinkLost,
}

/// Who is ready for the next round. There is no variant for both, because the round then begins.
pub enum Readiness {
    Neither,
    LocalPlayer,
    /// The peer is ready, and has sent its settings for the round. Each player chooses their own start level,
    /// and the settings name both levels. If they have the local player's level wrong, as after a change that
    /// the peer has not seen yet, the peer does not count as ready.
    Peer(Box<MatchTerms>),
}

/// The stage that a match is at. The module's documentation shows how one leads to another.
pub enum MatchPhase {
    /// No round has been played yet.
    Lobby(Readiness),
    /// A round is counting down, running, or stopped by an outage.
    Playing(Box<RemoteRound>),
    /// The last round has been decided and saved.
    BetweenRounds { last_round: Box<RemoteRound>, readiness: Readiness },
    /// The local player has quit in mid-round. `goodbye` waits for the peer to confirm that, and receives the
    /// peer's last inputs meanwhile. The round is saved when that wait ends.
    Leaving { round: Box<RemoteRound>, goodbye: Goodbye },
    /// The peer is gone for good. The last round has been saved, and is `None` if none had begun.
    Disconnected { reason: DisconnectReason, last_round: Option<Box<RemoteRound>> },
}

impl MatchPhase {
    /// Returns the round that is in play or was played last, or `None` if none has begun.
    pub fn latest_round(&self) -> Option<&RemoteRound> {
        match self {
            MatchPhase::Lobby(_) => None,
            MatchPhase::Playing(round) | MatchPhase::Leaving { round, .. } => Some(round),
            MatchPhase::BetweenRounds { last_round, .. } => Some(last_round),
            MatchPhase::Disconnected { last_round, .. } => last_round.as_deref(),
        }
    }

    pub(super) fn latest_round_mut(&mut self) -> Option<&mut RemoteRound> {
        match self {
            MatchPhase::Lobby(_) => None,
            MatchPhase::Playing(round) | MatchPhase::Leaving { round, .. } => Some(round),
            MatchPhase::BetweenRounds { last_round, .. } => Some(last_round),
            MatchPhase::Disconnected { last_round, .. } => last_round.as_deref_mut(),
        }
    }

    pub(super) fn into_latest_round(self) -> Option<Box<RemoteRound>> {
        match self {
            MatchPhase::Lobby(_) => None,
            MatchPhase::Playing(round) | MatchPhase::Leaving { round, .. } => Some(round),
            MatchPhase::BetweenRounds { last_round, .. } => Some(last_round),
            MatchPhase::Disconnected { last_round, .. } => last_round,
        }
    }

    /// Returns the round that has begun and whose result has not been saved yet, if there is one.
    pub fn round_in_play(&self) -> Option<&RemoteRound> {
        match self {
            MatchPhase::Playing(round) | MatchPhase::Leaving { round, .. } => Some(round),
            MatchPhase::Lobby(_) | MatchPhase::BetweenRounds { .. } | MatchPhase::Disconnected { .. } => None,
        }
    }

    /// Returns who is ready for the next round, or `None` in the phases in which nobody can get ready.
    pub(super) fn readiness(&self) -> Option<&Readiness> {
        match self {
            MatchPhase::Lobby(readiness) | MatchPhase::BetweenRounds { readiness, .. } => Some(readiness),
            MatchPhase::Playing(_) | MatchPhase::Leaving { .. } | MatchPhase::Disconnected { .. } => None,
        }
    }

    /// Changes who is ready. It does nothing in the phases in which nobody can get ready.
    pub(super) fn set_readiness(&mut self, new_readiness: Readiness) {
        if let MatchPhase::Lobby(readiness) | MatchPhase::BetweenRounds { readiness, .. } = self {
            *readiness = new_readiness;
        }
    }

    /// Moves the phase out, so that its round can be moved into the next phase. This leaves a placeholder,
    /// which the caller must overwrite.
    pub(super) fn take(&mut self) -> MatchPhase {
        std::mem::replace(self, MatchPhase::Lobby(Readiness::Neither))
    }
}
