//! What is said of a round between people that has ended.

use crate::app::App;
use crate::app::hud::keys::label;
use crate::config::Command;
use crate::replay::Recording;
use crate::round::{Outcome, Series};
use crate::view::{KeyHelp, legend};

/// With this round counted.
pub fn series_after(Recording { replay, round }: &Recording) -> Series {
    replay.people.as_ref().map(|people| people.series).unwrap_or_default().after(round.outcome())
}

/// None while it is open.
pub fn verdict(recording: &Recording) -> Option<String> {
    let Outcome::Won(side) = recording.round.outcome()? else { return Some("A draw.".to_owned()) };
    let prize = if series_after(recording).winner().is_some() { "match" } else { "round" };
    Some(format!("{} wins the {prize}.", recording.replay.people.as_ref()?.name(side)))
}

/// One line for the shell.
pub fn summary(recording: &Recording) -> Option<String> {
    let ([first, second], series) = (&recording.replay.people.as_ref()?.names, series_after(recording));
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
