//! The sentences that the screens of a match between two humans show. The *peer* is the player at the other
//! end of a network connection, and a *round* is one game of the match.

use std::time::Instant;

use crate::app::App;
use crate::app::hud::{self, MatchHud};
use crate::app::live::{DisconnectReason, RemoteMatch};
use crate::game::{Action, Game, Goal, Mode, RankedBy, Rules, VersusRevision};
use crate::net::{LinkError, Outage, ProtocolViolation};
use crate::replay::{Recording, Replay};
use crate::round::{PlayerName, Round};
use crate::support::text::{capitalise, count_with_noun};
use crate::view::{FooterMessage, LegendEntry, Tone, legend};

pub const NEVER_PAUSES: &str = "A network match never pauses. If you leave a round, you lose it.";
pub const MATCH_CANNOT_BE_CONTINUED: &str = "You cannot continue it later.";
pub const ROUND_CANCELLED: &str = "The new round had not begun, so it has no result. This is the one before.";

/// Returns a few words that name a game and the length of its match, such as "Modern versus, first to 2".
pub fn describe_game(rules: &Rules, mode: &Mode, first_to: u32) -> String {
    format!("{} {}, first to {first_to}", rules.title, mode.name)
}

/// Returns a few words about the match that `round` belongs to, with its score once a round has been won.
pub fn describe_match(round: &Recording) -> String {
    let score = round.match_score();
    let game = describe_game(round.game().rules, round.game().mode, score.first_to);
    match score.rounds_won {
        [0, 0] => game,
        [first_wins, second_wins] => format!("{first_wins} : {second_wins}   {game}"),
    }
}

/// Returns sentences that say how two people play `mode` against each other.
pub fn describe_mode(mode: &Mode) -> String {
    if mode.is_versus() {
        "Clearing lines sends grey garbage lines to the other board, which push its stack up. The last \
         player standing wins."
            .to_owned()
    } else {
        format!("You race each other with the same pieces. {}", mode.summary)
    }
}

/// Returns advice for two players at one keyboard. A terminal that reports no key releases repeats only the
/// key that was pressed last, so that the two cannot both hold a key.
pub fn shared_keyboard_advice(rules: &Rules, app: &App) -> &'static str {
    if app.key_tracker.keyboard_support.expects_releases() {
        "The round starts after a countdown, when you are both ready."
    } else if rules.allows(Action::ToLeftWall) {
        "In this terminal only one of you can hold a key down at a time. Tap your keys instead, or use the \
         ones that move to a wall."
    } else {
        "In this terminal only one of you can hold a key down at a time. Tap your keys instead."
    }
}

/// Returns a sentence that says what wins a round of `game`.
pub fn how_to_win(game: &Game) -> String {
    if game.goal == Goal::OutlastOpponent {
        "The last player standing wins.".to_owned()
    } else if let Goal::Garbage(rows) = game.goal {
        format!("The first to clear {} of garbage wins.", count_with_noun(rows, "line"))
    } else if let Goal::Lines(lines) = game.goal
        && game.mode.ranked_by == RankedBy::Time
    {
        // This is a race. A marathon also has a goal in lines, but is played for points.
        format!("The first to clear {} wins.", count_with_noun(lines, "line"))
    } else {
        "The higher score wins.".to_owned()
    }
}

/// Returns a sentence with the start levels of the local player and the peer. `next_round` is a replay with
/// both players' settings and no events yet.
pub fn describe_start_levels(next_round: &Replay) -> String {
    let local_level = next_round.setup.level;
    // The local player is always the first player of their own replay, so the peer is the second.
    let peer_level = match &next_round.human_match {
        Some(human_match) => human_match.second_setup.level,
        // This only avoids a panic, since a round between two humans always has a `human_match`.
        None => local_level,
    };
    if local_level == peer_level {
        format!("You both start at level {local_level}.")
    } else {
        format!("You start at level {local_level} against {peer_level}.")
    }
}

/// Returns a sentence that explains the older rules of a match against an older program, or `None` if `game`
/// has the latest rules.
pub fn describe_older_rules(game: &Game, peer: &PlayerName) -> Option<String> {
    let has_older_rules = game.mode.is_versus() && game.versus_revision != VersusRevision::LATEST;
    has_older_rules.then(|| {
        format!("{peer} has an older modoki, so lines raise your level, and attacks that cross both arrive.")
    })
}

/// Returns the sentence for a host who has had to turn away a guest with an older program.
pub fn guest_lacks_rules(guest: &PlayerName, rules: &Rules) -> String {
    format!("{guest} cannot join: their modoki is too old for {} rules.", rules.title)
}

/// Returns the message for the row under the boards of a running round, or `None` if that row lists the keys.
pub fn during_round(match_hud: &MatchHud, round: &Round, app: &App) -> Option<FooterMessage> {
    // In a race for score in which one game has ended, this says how many points the other needs to win.
    let points_needed =
        match_hud.points_needed_message().map(|text| FooterMessage::new([text], Tone::Strong));
    points_needed.or_else(|| hud::key_release_warning(round, app))
}

/// Returns a sentence that says why the connection is interrupted.
pub fn describe_outage(cause: LinkError, peer: &PlayerName) -> String {
    match cause {
        LinkError::Closed => format!("The connection to {peer} has broken."),
        LinkError::TimedOut => format!("{peer}'s game is not answering."),
        LinkError::InvalidMessage => format!("{peer}'s game sent an invalid message."),
        LinkError::RateLimitExceeded => format!("{peer}'s game sent too many messages."),
        LinkError::PeerNotReading => format!("{peer}'s game is not receiving messages."),
        LinkError::PeerTooFarBehind => format!("{peer}'s game has fallen behind."),
        // This program did not run for several seconds, for example after Ctrl-Z.
        LinkError::LocalStall => "Your game was suspended.".to_owned(),
    }
}

/// Returns a sentence that says for how much longer both games try to restore the connection.
pub fn outage_countdown(outage: Outage) -> String {
    let time_left = outage.deadline.saturating_duration_since(Instant::now());
    // The seconds are rounded up, so that the countdown ends on 1.
    format!("Waiting {} s more.", time_left.as_secs() + 1)
}

/// Returns what the local player is offered once the peer is gone, in lower case.
fn offer_after_disconnection(remote_match: &RemoteMatch, reason: DisconnectReason) -> &'static str {
    if remote_match.is_host() {
        "wait for a friend"
    } else if reason == DisconnectReason::LinkLost {
        "join again"
    } else {
        "main menu"
    }
}

/// Returns the answers to [`prompt_after_disconnection`], with what each of them does.
pub fn answers_after_disconnection(remote_match: &RemoteMatch, reason: DisconnectReason) -> Vec<LegendEntry> {
    legend(&[("y", offer_after_disconnection(remote_match, reason)), ("n", "quit")])
}

/// Returns why the peer is gone, followed by the question of what the local player does next.
pub fn prompt_after_disconnection(remote_match: &RemoteMatch, reason: DisconnectReason) -> String {
    let question = capitalise(offer_after_disconnection(remote_match, reason));
    hud::yes_no_prompt(&describe_disconnection(reason, &remote_match.peer_name()), &question)
}

/// Returns a sentence that says why the connection has ended and will not be restored.
pub fn describe_disconnection(reason: DisconnectReason, peer: &PlayerName) -> String {
    match reason {
        DisconnectReason::LocalPlayerQuit => "You have left.".to_owned(),
        DisconnectReason::PeerQuit => format!("{peer} has left."),
        DisconnectReason::LinkLost => format!("The connection to {peer} is lost."),
        DisconnectReason::ProtocolViolation(violation) => {
            format!("{peer}'s game is disqualified: {}.", describe_violation(violation))
        }
    }
}

/// Describes something that the peer's program did, and that an unmodified one never does.
fn describe_violation(violation: ProtocolViolation) -> &'static str {
    match violation {
        ProtocolViolation::TickWentBack => "its clock ran backwards",
        ProtocolViolation::TickTooFarAhead => "its clock ran ahead",
        ProtocolViolation::GarbageNotTaken => "it ignored your garbage",
        ProtocolViolation::GarbageNotSent => "it reported garbage you never sent",
        ProtocolViolation::DifferentGame => "it changed the rules",
    }
}

/// Returns the score of the match after `last_round`, as a line to print when the program ends. It is `None`
/// if the round is not part of a match.
pub fn final_score(last_round: &Recording) -> Option<String> {
    // The heads-up display of a match knows the players' names and their wins.
    let score = MatchHud::new(&last_round.replay, &last_round.round)?.final_score()?;
    let is_saved_unfinished = !last_round.round.is_over() && last_round.round.has_human_placed_piece();
    Some(if is_saved_unfinished { format!("{score} The last round is saved as unfinished.") } else { score })
}
