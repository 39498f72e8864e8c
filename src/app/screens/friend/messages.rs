//! The sentences that the screens of a match between two humans show. The *peer* is the player at the other
//! end of a network connection, and a *round* is one game of the match.

use crate::app::hud::MatchHud;
use crate::app::live::DisconnectReason;
use crate::game::{Game, Goal, RankedBy};
use crate::net::{LinkError, ProtocolViolation};
use crate::replay::{Recording, Replay};
use crate::round::PlayerName;
use crate::support::text::count_with_noun;

/// Returns a sentence that says what wins a round of `game`.
pub fn how_to_win(game: &Game) -> String {
    if game.goal == Goal::OutlastOpponent {
        "The last one standing wins.".to_owned()
    } else if let Goal::Garbage(rows) = game.goal {
        format!("The first to dig {} wins.", count_with_noun(rows, "row"))
    } else if let Goal::Lines(lines) = game.goal
        && game.mode.ranked_by == RankedBy::Time
    {
        // This is a race. A marathon also has a goal in lines, but is played for points.
        format!("The first to {} wins.", count_with_noun(lines, "line"))
    } else {
        "The higher score wins.".to_owned()
    }
}

/// Returns the start levels of the local player and the peer, such as " at level 5 against 9", to append to a
/// prompt. It is empty if they are equal. `next_round` is a replay with both players' settings and no events
/// yet.
pub fn start_levels_suffix(next_round: &Replay) -> String {
    let local_level = next_round.setup.level;
    // The local player is always the first player of their own replay, so the peer is the second.
    let peer_level = match &next_round.human_match {
        Some(human_match) => human_match.second_setup.level,
        // This only avoids a panic, since a round between two humans always has a `human_match`.
        None => local_level,
    };
    if local_level == peer_level {
        String::new()
    } else {
        format!(" at level {local_level} against {peer_level}")
    }
}

/// Returns a sentence that says why the connection is interrupted.
pub fn describe_outage(cause: LinkError, peer: &PlayerName) -> String {
    match cause {
        LinkError::Closed => format!("The link to {peer} has broken."),
        LinkError::TimedOut => format!("Nothing comes from {peer}."),
        LinkError::InvalidMessage => format!("{peer}'s game sends nonsense."),
        LinkError::RateLimitExceeded => format!("{peer}'s game sends too much."),
        LinkError::PeerNotReading => format!("{peer}'s game does not listen."),
        LinkError::PeerTooFarBehind => format!("{peer}'s game has fallen behind."),
        // This program did not run for several seconds, for example after Ctrl-Z.
        LinkError::LocalStall => "This game stood still.".to_owned(),
    }
}

/// Returns a sentence that says why the connection has ended and will not be restored.
pub fn describe_disconnection(reason: DisconnectReason, peer: &PlayerName) -> String {
    match reason {
        DisconnectReason::PeerQuit => format!("{peer} has left."),
        DisconnectReason::LinkLost => format!("The link to {peer} is lost."),
        DisconnectReason::ProtocolViolation(violation) => {
            format!("{peer}'s game forfeits: {}.", describe_violation(violation))
        }
    }
}

/// Describes something that the peer's program did, and that an unmodified one never does.
fn describe_violation(violation: ProtocolViolation) -> &'static str {
    match violation {
        ProtocolViolation::TickWentBack => "its clock went back",
        ProtocolViolation::TickTooFarAhead => "its clock ran ahead",
        ProtocolViolation::GarbageNotTaken => "it took no garbage",
        ProtocolViolation::GarbageNotSent => "it made up garbage",
        ProtocolViolation::DifferentGame => "it changed the rules",
    }
}

/// Returns the score of the match after `last_round`, as a line to print when the program ends. It is `None`
/// if the round is not part of a match.
pub fn final_score(last_round: &Recording) -> Option<String> {
    // The heads-up display of a match knows the players' names and their wins.
    MatchHud::new(&last_round.replay, &last_round.round)?.final_score()
}
