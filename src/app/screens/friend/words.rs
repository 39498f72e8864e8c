//! What is said of a match between people.

use crate::app::App;
use crate::app::hud::keys::label;
use crate::app::live::Parting;
use crate::config::Command;
use crate::net::{Foul, Trouble};
use crate::replay::{Recording, Replay};
use crate::round::{Name, Outcome};
use crate::view::{KeyHelp, legend};

/// None while it is open.
pub fn verdict(recording: &Recording) -> Option<String> {
    let Outcome::Won(side) = recording.round.outcome()? else { return Some("A draw.".to_owned()) };
    let prize = if recording.series_after().winner().is_some() { "match" } else { "round" };
    Some(format!("{} wins the {prize}.", recording.replay.people.as_ref()?.name(side)))
}

pub fn what_next(recording: &Recording) -> &'static str {
    if recording.series_after().winner().is_some() { "Try Again" } else { "Next round" }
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

pub fn parting(parting: Parting, friend: &Name) -> String {
    let fault = match parting {
        Parting::Quit => return format!("{friend} has left."),
        Parting::Lost => return format!("The link to {friend} is lost."),
        Parting::Foul(Foul::TicksBack) => "its clock went back",
        Parting::Foul(Foul::TicksAhead) => "its clock ran ahead",
        Parting::Foul(Foul::GarbageNotTaken) => "it took no garbage",
        Parting::Foul(Foul::GarbageNotSent) => "it made up garbage",
        Parting::Foul(Foul::OtherGame) => "it changed the rules",
    };
    format!("{friend}'s game forfeits: {fault}.")
}

/// One line for the shell.
pub fn final_score(recording: &Recording) -> Option<String> {
    let ([first, second], series) = (&recording.replay.people.as_ref()?.names, recording.series_after());
    let matches = match series.matches {
        [0, 0] => String::new(),
        [won, lost] => format!(", and {won} : {lost} in matches"),
    };
    Some(format!("{first} {} : {} {second}{matches}.", series.wins[0], series.wins[1]))
}

pub fn keys_after_round(app: &App) -> Vec<KeyHelp> {
    let [review, watch] = [Command::Review, Command::Watch].map(|command| label(&[command], app));
    legend(&[(&review, "review"), (&watch, "watch"), ("esc", "menu")])
}
