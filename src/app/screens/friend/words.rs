//! What is said of a match between people.

use crate::app::hud::Rivals;
use crate::app::live::DisconnectReason;
use crate::game::{Game, Goal, RankedBy};
use crate::net::{Foul, Trouble};
use crate::replay::{Recording, Replay};
use crate::round::Name;
use crate::support::text::counted;

/// What wins a round.
pub fn aim(game: &Game) -> String {
    match (game.goal, game.mode.ranked_by) {
        (Goal::Outlast, _) => "The last one standing wins.".to_owned(),
        (Goal::Garbage(rows), _) => format!("The first to dig {} wins.", counted(rows, "row")),
        (Goal::Lines(lines), RankedBy::Time) => format!("The first to {} wins.", counted(lines, "line")),
        _ => "The higher score wins.".to_owned(),
    }
}

/// Words to follow a question, and none where both start alike.
pub fn levels(next: &Replay) -> String {
    match (next.setup.level, next.people.as_ref().map(|people| people.second.level)) {
        (own, Some(theirs)) if own != theirs => format!(" at level {own} against {theirs}"),
        _ => String::new(),
    }
}

pub fn trouble(trouble: Trouble, friend: &Name) -> String {
    match trouble {
        Trouble::Closed => format!("The link to {friend} has broken."),
        Trouble::Silence => format!("Nothing comes from {friend}."),
        Trouble::Nonsense => format!("{friend}'s game sends nonsense."),
        Trouble::Flood => format!("{friend}'s game sends too much."),
        Trouble::Deaf => format!("{friend}'s game does not listen."),
        Trouble::Behind => format!("{friend}'s game has fallen behind."),
        Trouble::Stalled => "This game stood still.".to_owned(),
    }
}

pub fn parting(parting: DisconnectReason, friend: &Name) -> String {
    let fault = match parting {
        DisconnectReason::Quit => return format!("{friend} has left."),
        DisconnectReason::Lost => return format!("The link to {friend} is lost."),
        DisconnectReason::Foul(Foul::TicksBack) => "its clock went back",
        DisconnectReason::Foul(Foul::TicksAhead) => "its clock ran ahead",
        DisconnectReason::Foul(Foul::GarbageNotTaken) => "it took no garbage",
        DisconnectReason::Foul(Foul::GarbageNotSent) => "it made up garbage",
        DisconnectReason::Foul(Foul::OtherGame) => "it changed the rules",
    };
    format!("{friend}'s game forfeits: {fault}.")
}

pub fn final_score(Recording { replay, round }: &Recording) -> Option<String> {
    Rivals::of(replay, round)?.final_score()
}
